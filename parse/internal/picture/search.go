package picture

import (
	"cmp"
	"errors"
	"image"
	"math"
	"slices"
)

// maxWork bounds the time spent on a fine pattern, which fits many lattices.
const maxWork = MaxSide * MaxSide * 11 / 10

// work counts a cell that is large enough to have details as several.
func (l lattice) work() int {
	return l.cells() * int(min(max(l.pitch()*l.pitch()/2, 1), max(12, l.pitch()/3)))
}

// class is 0 for a fine lattice, 1 for a middling one and 2 for a coarse one.
func (l lattice) class() int {
	return int(oneIf(l.pitch() >= minInkPitch) + oneIf(l.pitch() >= minRoundPitch))
}

// A search is for the board in one picture.
type search struct {
	size    Size
	picture quad
	found   []reading // the best first
	unshown []reading // the sparse ones that are not worth showing, but may dispute a wall
	tried   []grid
	spent   [3]int // the work done on each class of lattice, so that none starves the others
}

func (s *search) read(r raster) (reading, error) {
	box := image.Rect(0, 0, r.w, r.h)
	s.picture = quadOf(box)
	whole := frame{pyramid: &pyramid{levels: []raster{r}}, box: box, outline: s.picture}
	profiles := whole.profiles()
	pitches := pitchesOf(profiles)
	if b := whole.findTyped(pitches); b != nil && b.isTwo {
		return reading{}, ErrTwoBoards
	} else if b != nil && s.allows(b.Board) {
		return b.reading, nil
	}
	t := whole.findMaze(profiles, pitches)
	if t != nil && t.isBraid() {
		if own := t.pixelsOf(t.box, 0.5); 10*areaOf(own) < 9*areaOf(box) { // a panel beside it may have moved its lines
			t = clearer(whole.mazeIn(own), t)
		}
	}
	if t != nil && !t.isBraid() {
		if b, err := s.readMaze(t); !errors.Is(err, ErrNoBoard) {
			return b, err
		}
	}
	for _, frames := range frameFinders(whole.pyramid) {
		if s.readFrames(frames()); s.bestIs(reading.isFinal) {
			break
		}
	}
	if !s.bestIs(reading.isEnough) && !s.bestIs(reading.isWhole) && s.size == (Size{}) {
		s.spent = [3]int{}
		for _, g := range whole.repeating(profiles, pitches) {
			s.try(g)
		}
	}
	if t == nil || !t.isBraid() {
		return s.lookCloser(whole)
	}
	return s.secondOpinion(t)
}

// allows reports whether a board is within the limit, and of the size that was given, if any.
func (s *search) allows(b Board) bool {
	return max(b.Rows, b.Cols) <= MaxSide && (s.size == Size{} || b.hasSize(s.size))
}

// verdict returns the best board that was found, with its doubts.
func (s *search) verdict() (reading, error) {
	isSized := s.size != Size{}
	if len(s.found) == 0 {
		return reading{}, ErrNoBoard
	}
	best := s.found[0]
	if i := slices.IndexFunc(s.found, func(r reading) bool { return r.mends(best) }); i >= 0 {
		best = s.found[i]
	}
	if best.isChance() && !isSized {
		return reading{}, ErrNoBoard
	}
	if i := slices.IndexFunc(s.found, func(r reading) bool { return r.includes(best) }); i >= 0 {
		best = s.found[i]
	}
	if best.hasCompany() || slices.ContainsFunc(s.found, func(r reading) bool { return r.isTwinOf(best) }) {
		return reading{}, ErrTwoBoards
	}
	best.SizeUnsure = !best.fits() || slices.ContainsFunc(s.found, func(r reading) bool { return r.contests(best) || r.adjoins(best) || r.underlies(best) })
	for _, r := range slices.Concat(s.found, s.unshown) {
		best.Board = best.doubting(r.disputes(best))
	}
	// A letter of a logo can be a small board, but not a clean maze.
	isDetail := 15*best.grid.place().area() < s.picture.area() && (8*best.faults > best.evidence || len(best.Marks) == 0 && !best.IsMaze && !best.isRuled && !best.HasThinWalls())
	best.Unproven = best.Unproven || (isDetail || best.isUnbounded || best.isEmpty() || best.isSlight()) && !isSized
	return best, nil
}

func (s *search) bestIs(test func(reading) bool) bool { return len(s.found) > 0 && test(s.found[0]) }

// readFrames tries the clearest lattice of each frame, which settles most pictures, and then the others.
func (s *search) readFrames(frames []candidate) {
	clarity := func(g grid) float64 { return g.worth() * g.coherence * g.coherence * min(g.pitch()/3, 1) }
	var grids []grid
	s.tried = nil
	for _, c := range frames {
		if slices.ContainsFunc(s.found, c.addsNothingTo) {
			continue
		}
		if own := s.gridsIn(c.open()); len(own) > 0 {
			grids = append(grids, own...)
			s.try(slices.MaxFunc(own, func(a, b grid) int { return cmp.Compare(clarity(a), clarity(b)) }))
		}
	}
	if len(grids) > 0 {
		s.tryMore(grids)
	}
}

// addsNothingTo reports whether a frame is only a detail of a board that has been read, or the border round it.
func (c candidate) addsNothingTo(r reading) bool {
	board := r.grid.place()
	ratio, overlaps := c.place.area()/board.area(), !board.apartFrom(c.place)
	switch {
	case r.mayBeTilted() && (!c.place.isUpright() || !r.isSettled() || 10*r.walls() < len(r.Tiles)):
		return false
	case r.isSettled() && overlaps && ratio < 4, r.isWhole() && overlaps && (r.grid.bordered || ratio < 1.35):
		return true
	}
	return r.isStrong() && (r.grid.bordered && c.place.holds(board) || 3*ratio < 1)
}

// gridsIn reads a photographed board or a chessboard that fills a frame, and otherwise returns the grids to try.
func (s *search) gridsIn(f frame) []grid {
	if f.photograph {
		if r, ok := f.readTilting(s.size); ok {
			s.consider(r)
			if r.fits() && !r.Unproven {
				return nil
			}
		}
		if f.outline.isUpright() || slices.ContainsFunc(s.found, reading.isStrong) {
			return nil
		}
	}
	grids := each(f.lattices(s.size), func(l lattice) grid { return grid{f, l} })
	// The squares of a wooden chessboard have too much grain to be found by their runs.
	for _, g := range append(only(grids, func(g grid) bool { return g.coherence > 0.7 }), grid{f, f.evenly(chessSide, chessSide)}) {
		if r, ok := g.readChess(); ok && g.stretch() < 3*nearlySquare {
			s.consider(r)
			return nil
		}
	}
	return grids
}

// tryMore tries the strongest grids, but few of any one size, since a fine texture has many that would crowd out that of the cells.
func (s *search) tryMore(grids []grid) {
	const most, faintest = 10, 0.3
	slices.SortStableFunc(grids, func(a, b grid) int { return cmp.Compare(b.worth(), a.worth()) })
	octaves, tries := map[int]int{}, 0
	for _, g := range grids {
		if tries == most || s.bestIs(reading.isEnough) {
			return
		}
		octave, isStrong := int(math.Log2(g.cellSize())), g.worth() > faintest*grids[0].worth() || g.pitch() <= 2
		if isStrong && octaves[octave] < 2+int(oneIf(g.stretch() < nearlySquare)) && s.try(g) {
			octaves[octave], tries = octaves[octave]+1, tries+1
		}
	}
}

// try reads a grid and any others that it hints at, and reports whether it was worth reading.
func (s *search) try(g grid) bool {
	class := g.class()
	isDear := s.spent[class] > 0 && s.spent[class]+g.work() > maxWork/(1+class)
	if isDear || slices.ContainsFunc(s.tried, g.repeats) || s.bestIs(func(r reading) bool { return r.rulesOut(g) }) {
		return false
	}
	s.tried, s.spent[class] = append(s.tried, g), s.spent[class]+g.work()
	rs := g.read(s.size)
	for _, r := range rs {
		if r.Game == "" {
			s.followHints(&r)
		}
		s.consider(r)
	}
	return true
}

func (g grid) repeats(other grid) bool {
	return other.pyramid == g.pyramid && other.coincides(g.lattice) && 10*other.cells() < 13*g.cells()
}

// followHints tries the lattices that a reading suggests, and marks it down if its cells are only parts of larger ones.
func (s *search) followHints(r *reading) {
	coarser, isFine := r.coarser()
	if r.faults < r.evidence && min(r.Rows, r.Cols) > 3 {
		if isFine && r.explainsCells() { // it must not use up the time that its own cells need
			s.spent[r.grid.class()] = 0
		}
		for _, l := range r.hints(coarser, isFine) {
			s.try(grid{r.grid.frame, l})
		}
	}
	if r.isRuled && !r.HasThinWalls() && r.evidence > 60 && 2*r.faults > r.evidence { // a chart's grid lines may cross the middles of its cells
		s.try(grid{r.grid.frame, lattice{r.grid.across.joined(1, 0.5), r.grid.down.joined(1, 0.5), r.grid.coherence}})
	}
	if !isFine || r.isRuled && r.grid.stretch() < 0.3 && r.thinWalls() < 60 || r.isVouchedFor() && r.grid.pitch() >= 10 {
		return
	}
	isRead := slices.ContainsFunc(s.found, func(other reading) bool {
		explainsAsMuch := other.evidence*other.grid.cellSize() > 0.4*r.evidence*r.grid.cellSize() && 6*other.weightOfFaults() < other.evidence
		isIt := other.grid.coincides(coarser) || other.Rows == coarser.down.cells && other.Cols == coarser.across.cells && other.overlaps(*r)
		return explainsAsMuch && other.grid.pitch() > 1.5 && other.grid.pyramid == r.grid.pyramid && isIt
	})
	if isRead || coarser.stretch() < r.grid.stretch()+nearlySquare {
		r.odds, r.SizeUnsure = r.odds*(0.6-0.35*oneIf(isRead)), true
	}
}

// read returns the boards that the grid may hold.
func (g grid) read(size Size) (found []reading) {
	if r, ok := g.readDrawn(); ok {
		return []reading{r}
	}
	s, box, ok := g.survey()
	if !ok {
		return nil
	}
	if r, ok := s.cropped(box).readChess(); ok && g.stretch() < 3*nearlySquare {
		return []reading{r}
	}
	s.wanted = size
	found = s.read(box)
	// The drawing that gave the lattice may be all of the board, and what lies beside it something else.
	if own := box.Intersect(s.within(g.box)); !box.In(own.Inset(-1)) && areaOf(own) >= 16 && !slices.ContainsFunc(found, reading.fits) && !s.isRuledPast(own) {
		found = append(found, only(s.read(own), reading.fits)...)
	}
	return found
}

// read returns the boards that a box may hold.
func (s *sheet) read(box image.Rectangle) (found []reading) {
	thinWalls := 0
	for _, read := range []func(image.Rectangle) (reading, bool){s.readBlocks, s.readThin, s.readBare} {
		if r, ok := read(box); ok {
			r.Unproven = r.Unproven || s.photograph
			if r.explainsCells() {
				thinWalls = max(thinWalls, r.thinWalls())
			}
			found = append(found, r)
			if r.isSettled() && r.IsMaze {
				break
			}
		}
	}
	// Grid lines count for every reading, so they must not hide that only one accounts for the walls.
	for i, r := range found {
		if !r.HasThinWalls() && thinWalls > 2+3*r.walls() {
			found[i].odds /= 3
		}
	}
	return found
}

func (s *search) consider(r reading) {
	if s.size != (Size{}) {
		r.SizeUnsure = false
		if !r.hasSize(s.size) {
			return
		}
	}
	// A button or a panel in a screenshot can pass for a small tray.
	isSmall := r.grid.outline.spanOf(s.picture) < 0.4
	r.Unproven = r.Unproven || isSmall && r.grid.photograph || r.grid.mayBeDrawn && !slices.ContainsFunc(r.Marks, Mark.isBall)
	if r.isBoard(s.picture) {
		s.found = append(s.found, r)
		slices.SortStableFunc(s.found, func(a, b reading) int { return cmp.Compare(b.score(), a.score()) })
	} else if r.isSparse() {
		s.unshown = append(s.unshown, r)
	}
}
