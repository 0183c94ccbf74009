package picture

import (
	"cmp"
	"image"
	"math"
	"slices"
)

// maxWork bounds the time spent on a fine pattern, which fits many lattices.
const maxWork = MaxSide * MaxSide * 3 / 2

// work counts a cell that is large enough to have details as several.
func (l lattice) work() int { return l.cells() * int(min(max(l.pitch()*l.pitch()/2, 1), 12)) }

// A search is for the board in one picture.
type search struct {
	size     Size
	workLeft int
	found    []reading // the best first
	rejected []reading
}

// A reading is a board, with how well it accounts for the picture.
type reading struct {
	Board
	grid grid
	// evidence is the length, in sides of a cell, of the boundaries that the
	// reading accounts for. Faults is a like measure of what it does not.
	evidence, faults float64
	// isPerfect means that there is just one way between any two cells, as there seldom is by chance.
	isPerfect bool
}

// score is about the length in pixels of what a reading accounts for. A finer
// lattice accounts for whatever a coarser one does, so the coarser is favoured.
func (r reading) score() float64 {
	edge := float64(2*(r.Rows+r.Cols)) * oneIf(!r.isRinged()) // does as well as a ring
	score := (r.evidence + min(edge, r.evidence) - 2*r.faults) * math.Pow(r.grid.cellSize(), 1.2) * math.Sqrt(r.grid.coherence)
	switch {
	case r.SizeUnsure:
		return 0.5 * score
	case r.isPerfect:
		return 1.3 * score
	case r.Unproven && r.Game == "":
		return 0.8 * score
	}
	return score
}

// fits reports whether so little is unaccounted for that the lattice must be right.
func (r reading) fits() bool { return !r.SizeUnsure && 5*r.faults < r.evidence }

// isStrong reports whether no chart or icon would give a reading by chance.
func (r reading) isStrong() bool {
	return r.fits() && (r.Game != "" || !r.Unproven && (r.evidence-float64(len(r.Unsure)) > 60 && r.grid.coherence > 0.7 || r.grid.photograph))
}

// isWhole reports whether a photograph shows a tilting board, a ball and a goal, and nothing in doubt.
func (r reading) isWhole() bool {
	return r.grid.photograph && r.isStrong() && len(r.Unsure) == 0 && len(r.Marks) == 2 && countOf(r.Marks, Mark.isBall) == 1
}

// isFinal reports whether there is no need to look for the board in another way.
func (r reading) isFinal() bool {
	switch {
	case r.grid.noisy:
		return r.isStrong() && len(r.Unsure) == 0
	case r.Game == "" && len(r.Tiles) <= 200 && !r.HasThinWalls(): // it may be a clear photograph
		return r.fits() && len(r.Unsure) == 0 && len(r.Marks) != 1
	}
	return r.fits() && (r.isStrong() || !r.grid.fillsPicture())
}

// isBoard reports whether a reading is worth showing. The less of a picture it takes up, the more it must have.
func (r reading) isBoard(picture quad) bool {
	within := r.thinWalls() + r.walls() - int(oneIf(r.isRinged()))*2*(r.Rows+r.Cols-2)
	if r.Game == "" && len(r.Marks) < 2 && within < 2 && !r.grid.photograph && len(r.Tiles) > 25 {
		return false
	}
	if r.isStrong() || r.grid.bordered && r.evidence > r.faults {
		return true
	}
	share := r.grid.place().area() / picture.area()
	least := 5 / min(math.Sqrt(share), 0.7) / r.grid.coherence
	if !r.fits() {
		least *= 3
	}
	return min(r.Rows, r.Cols) >= 3 && r.evidence-2*r.faults-float64(len(r.Unsure))/3 > least && r.grid.coherence > 0.45 && (len(r.Marks) >= 2 || r.walls()+r.thinWalls() >= 3)
}

func (r reading) overlaps(other reading) bool { return !r.grid.place().apartFrom(other.grid.place()) }

// isTwinOf reports whether r is another board, of about the same weight.
func (r reading) isTwinOf(best reading) bool {
	return r.fits() && !r.overlaps(best) && r.score() > best.score()/2
}

// contests reports whether r divides the same place differently, and nearly as well.
func (r reading) contests(best reading) bool {
	isAnother := (r.Rows != best.Rows || r.Cols != best.Cols) && math.Abs(math.Log(r.grid.cellSize()/best.grid.cellSize())) > 0.015
	isCutUp := r.grid.cellSize() < 0.6*best.grid.cellSize() && len(best.Marks) == 2 && len(r.Unsure) > len(best.Unsure)
	return best.Game == "" && isAnother && !isCutUp && r.overlaps(best) && r.score() > 0.92*best.score()
}

// isDetailOf reports whether the same cells go on, just as clearly, well beyond r.
func (r reading) isDetailOf(whole reading) bool {
	isSame := math.Abs(math.Log(r.grid.cellSize()/whole.grid.cellSize())) < 0.03 && r.overlaps(whole) && !r.grid.photograph && r.Game == ""
	return isSame && whole.evidence > 1.6*r.evidence && len(whole.Tiles) > (r.Rows+2)*(r.Cols+2) && whole.grid.coherence > r.grid.coherence-0.08
}

func (s *search) read(r raster) (Board, error) {
	picture := quadOf(image.Rect(0, 0, r.w, r.h))
	for _, frames := range frameFinders(r) {
		for _, c := range frames() {
			if !slices.ContainsFunc(s.found, c.addsNothingTo) {
				s.readFrame(c.open(), picture)
			}
		}
		if len(s.found) > 0 && s.found[0].isFinal() {
			break
		}
	}
	if len(s.found) == 0 {
		return Board{}, ErrNoBoard
	}
	best := s.found[0]
	if slices.ContainsFunc(s.found, func(r reading) bool { return r.isTwinOf(best) }) {
		return Board{}, ErrTwoBoards
	}
	isContested := slices.ContainsFunc(s.found, func(r reading) bool { return r.contests(best) })
	isChance := !best.grid.photograph && !best.isPerfect && (best.grid.coherence < 0.62 && best.evidence < 60 || best.grid.coherence < 0.72 && best.evidence < 30 && best.grid.pitch() < minRoundPitch) && s.size == Size{}
	best.SizeUnsure = !best.fits() || isContested || isChance || slices.ContainsFunc(slices.Concat(s.found, s.rejected), best.isDetailOf)
	best.Unproven = best.Unproven || best.Game == "" && best.walls()+best.thinWalls() == 0 && s.size == Size{}
	return best.Board, nil
}

// addsNothingTo reports whether a frame is only a detail of a board that has been read, or the border round it.
func (c candidate) addsNothingTo(r reading) bool {
	board := r.grid.place()
	isBorder := r.grid.bordered && c.place.holds(board)
	return r.isWhole() && !board.apartFrom(c.place) || r.isStrong() && (isBorder || c.place.area() < board.area()/3)
}

func (s *search) readFrame(f frame, picture quad) {
	if f.photograph {
		if r, ok := f.readTilting(s.size); ok {
			if s.consider(r, picture); r.fits() && !r.Unproven {
				return
			}
		}
		if f.outline.isUpright() || slices.ContainsFunc(s.found, reading.isStrong) {
			return
		}
	}
	reserve := s.workLeft / 2 // for later frames
	for _, l := range f.lattices(s.size) {
		g := grid{f, l}
		if s.workLeft-l.work() < reserve && l.pitch() >= 3 && l.coherence < 0.8 || s.workLeft < l.work() || slices.ContainsFunc(s.found, g.addsNothingTo) {
			continue
		}
		s.workLeft -= l.work()
		if r, ok := g.read(); ok {
			s.consider(r, picture)
		}
	}
}

func (s *search) consider(r reading, picture quad) {
	if s.size != (Size{}) {
		if r.SizeUnsure = false; !r.hasSize(s.size) {
			return
		}
	}
	if !r.isBoard(picture) {
		s.rejected = append(s.rejected, r)
		return
	}
	s.found = append(s.found, r)
	slices.SortStableFunc(s.found, func(a, b reading) int { return cmp.Compare(b.score(), a.score()) })
}

// hasSize allows for a ring of walls that was not counted.
func (b Board) hasSize(size Size) bool {
	extra := b.Rows - size.Rows
	return b.Cols-size.Cols == extra && (extra == 0 || extra == 2 && b.walls() >= 2*(size.Rows+size.Cols))
}

// liesOver reports whether a board that has been read takes up a good part of a grid.
func (g grid) liesOver(r reading) bool {
	return !g.place().apartFrom(r.grid.place()) && 6*r.grid.place().area() > g.place().area()
}

// addsNothingTo reports whether a grid is no clearer than one over the same place that has been
// read, and either cuts up its cells or cannot account for more.
func (g grid) addsNothingTo(r reading) bool {
	isFiner := g.cellSize() < 0.75*r.grid.cellSize()
	isClean := r.isStrong() && 20*r.faults < r.evidence && r.Game == ""
	return r.fits() && g.liesOver(r) && (isFiner || isClean) && g.coherence < r.grid.coherence+0.02
}
