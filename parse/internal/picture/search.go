package picture

import (
	"cmp"
	"image"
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
	isChance := s.size == Size{} && (best.mayBeChance() || best.mayBeAPart() || best.isSpacedOut())
	best.SizeUnsure = !best.fits() || isContested || isChance || slices.ContainsFunc(slices.Concat(s.found, s.rejected), best.isDetailOf)
	best.Unproven = best.Unproven || best.Game == "" && best.walls()+best.thinWalls() == 0 && s.size == Size{}
	return best.Board, nil
}

// addsNothingTo reports whether a frame is only a detail of a board that has been read, or the border round it.
func (c candidate) addsNothingTo(r reading) bool {
	board := r.grid.place()
	isBorder := r.grid.bordered && c.place.holds(board)
	return r.isWhole() && !board.apartFrom(c.place) && (r.grid.bordered || c.place.area() < 1.35*board.area()) || r.isStrong() && (isBorder || c.place.area() < board.area()/3)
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
	isSound := r.fits() || r.explainsCells() && r.evidence > 100
	return isSound && g.liesOver(r) && (isFiner || isClean) && g.coherence < r.grid.coherence+0.02
}
