package picture

import (
	"cmp"
	"errors"
	"image"
	"slices"

	"github.com/rollbot/rollbot/solver"
)

// maxRooms bounds the memory of a net. It allows for MaxSide blocks each way.
const maxRooms = 70_000

// findMaze returns the perfect maze in a frame, or else a braid, or nil. If the frame's colours give no clear one, its strokes may.
func (f frame) findMaze(profiles [2]profile, pitches [][2]float64) *tree {
	t := f.mazeAt(profiles, pitches)
	if t != nil && (!t.isBraid() || t.gap > clearGap) {
		return t
	}
	strokes := f.strokeProfiles()
	own := first(pitchesOf(strokes), 2)
	if len(own) > 0 && len(pitches) > 0 && pitches[0][0] > 1.5*own[0][0] { // numbers have upright strokes too
		own = append(own, [2]float64{pitches[0][0], own[0][1]})
	}
	if other := f.mazeAt(strokes, own); other != nil && other.isHairline() {
		return clearer(t, other)
	}
	return t
}

func (f frame) mazeAt(profiles [2]profile, pitches [][2]float64) (braid *tree) {
	for _, pitch := range pitches {
		found := f.treesAt(profiles[0].rulings(pitch[0]), profiles[1].rulings(pitch[1]))
		braids, trees := only(found, (*tree).isBraid), only(found, func(t *tree) bool { return !t.isBraid() })
		// If the walls make a tree as well as the passages, the narrower are the walls.
		slices.SortFunc(trees, func(a, b *tree) int { return cmp.Compare(a.wallShare(), b.wallShare()) })
		if len(trees) == 1 || len(trees) > 1 && trees[0].wallShare()+0.15 < trees[1].wallShare() && !trees[0].isBlocks() {
			return trees[0]
		}
		if braid == nil && len(braids) > 0 { // the walls of one make another, with its ring for a corridor
			braid = slices.MinFunc(braids, func(a, b *tree) int { return areaOf(a.box) - areaOf(b.box) })
		}
	}
	return braid
}

func (f frame) treesAt(acrosses, downs [2]ruling) (trees []*tree) {
	for _, across := range acrosses {
		for _, down := range downs {
			if across.tone.dot(down.tone) <= 0 || max(across.share(), down.share()) > 0.75 || across.cells*down.cells > maxRooms {
				continue
			}
			t := f.net([2]ruling{across, down}).tree()
			if t == nil && min(across.share(), down.share()) > 0.3 && min(across.pitch, down.pitch) > 12 {
				// The wide lines may be only the bare floor between painted passages, with thin walls in it.
				t = f.net([2]ruling{across.narrowed(), down.narrowed()}).tree()
			}
			if t != nil {
				trees = append(trees, t)
			}
		}
	}
	return trees
}

// readMaze returns the board of a tree, if it is the one board that was asked for.
func (s *search) readMaze(t *tree) (reading, error) {
	m, ok := t.reading()
	switch {
	case !ok, !s.allows(m.Board), 20*m.grid.place().area() <= s.picture.area(): // a small maze may be a logo beside the board
		return reading{}, ErrNoBoard
	case m.hasCompany():
		return reading{}, ErrTwoBoards
	}
	return m, nil
}

// lookCloser returns the verdict, unless that is in doubt and some part of the picture, by itself, shows a perfect maze.
func (s *search) lookCloser(whole frame) (reading, error) {
	best, err := s.verdict()
	if errors.Is(err, ErrTwoBoards) || err == nil && !best.isInDoubt() {
		return best, err
	}
	boxes := slices.Clone(first(findBoxes(whole.pyramid)[1:], 3))
	if err == nil && !best.grid.photograph {
		boxes = append(boxes, best.grid.pixelsOf(best.grid.whole(), 0.7))
	}
	for _, box := range boxes {
		t := whole.mazeIn(box)
		if t == nil || t.isBraid() {
			continue
		}
		if m, fault := s.readMaze(t); !errors.Is(fault, ErrNoBoard) && !m.mayBeEdgesOf(best) {
			if len(best.Marks) > len(m.Marks) && slices.Equal(m.Tiles, best.Tiles) {
				m.Marks = best.Marks
			}
			return m, fault
		}
	}
	return best, err
}

// mayBeEdgesOf reports whether a maze's thin walls could be only parts of the blocks of another reading, with twice as many columns.
func (r reading) mayBeEdgesOf(other reading) bool {
	return r.HasThinWalls() && !other.HasThinWalls() && (other.Cols == 2*r.Cols-1 || other.Cols == 2*r.Cols+1)
}

// wallShare is how much of the pitch the walls take up.
func (t *tree) wallShare() float64 { return min(t.rulings[0].share(), t.rulings[1].share()) }

// squareAt returns where a link is when each line has a cell of its own.
func (t *tree) squareAt(sm seam) image.Point {
	return t.point(sm.before).Add(t.point(sm.cell)).Add(image.Pt(1, 1))
}

// isBlocks reports whether the walls are as wide as the rooms, or are tiles or letters, which look the same whichever way they run.
func (t *tree) isBlocks() bool {
	g := grid{t.frame, latticeOf(t.across.halved(), t.down.halved())}
	isWide := t.wallShare() > 0.45-0.5/t.pitch()
	if g.pitch() < 5 {
		return isWide
	}
	side := min(int(g.pitch()), 12)
	patch := func(sm seam) []colour { return g.averaged(g.number(t.squareAt(sm)), 0, side, nil) }
	usualWall := func(w way) []colour {
		return usual(each(spaced(only(t.walls, func(sm seam) bool { return sm.way == w }), 15), patch))
	}
	across := usualWall(0)
	floor := medianColour(slices.Concat(each(spaced(t.walls, 15), func(sm seam) []colour { return patch(seam{sm.before, sm.before, sm.way}) })...))
	room := slices.Repeat([]colour{floor}, len(across))
	// A wide route makes the rulings wide too, though the walls are thin.
	middle := across[side/2*side:][side/4 : side-side/4]
	core := middle[len(middle)/2]
	isFull := isWide && shareOf(middle, func(c colour) bool { return c.isNear(core, min(t.contrast, core.distance(floor))/2) }) > 0.6
	return isFull || difference(across, usualWall(1)) < 0.3*difference(across, room)
}

// reading puts the walls on a board, and finds the marks.
func (t *tree) reading() (reading, bool) {
	layOut, rim := t.blocks, patchRim
	if !t.isBlocks() {
		layOut, rim = t.thin, max(rim, (t.rulings[0].width/2+1.5)/t.across.pitch, (t.rulings[1].width/2+1.5)/t.down.pitch)
	}
	b := layOut()
	if b == nil {
		return reading{}, false
	}
	if r, ok := b.grid.readDrawn(); ok {
		return r, true
	}
	b.measureRooms()
	b.IsMaze = true
	s, open := b.sheet, only(b.cells, func(i int) bool { return *b.tile(i)&solver.Wall == 0 })
	floor := kindsOf(open, func(i int) look { return look{colour: s.squares[i].ground} }, s.tolerance())[0].cells
	if !b.HasThinWalls() {
		b.OtherWalls = each(floor, b.at)
	}
	b.findMarks(floor, rim, t.paint)
	return b.reading, true
}

// thin lays out a tree whose walls stand between its rooms. It returns nil if
// a room is of the walls' colour, and so hides any walls round it.
func (t *tree) thin() *layout {
	b := t.cropped(t.box).squared().plainLayout(image.Rectangle{Max: t.box.Size()})
	floor := b.sheet.groundOf(spaced(b.cells, 99))
	for k, room := range t.in(t.box) {
		if q := b.sheet.squares[k]; q.isPlain() && t.paint.offBlend(floor, q.colour) < min(t.contrast/8, sameLook/2) && !t.isShut(room) {
			return nil
		}
	}
	for _, sm := range t.walls {
		b.Tiles[b.grid.number(t.point(sm.before).Sub(t.box.Min))] |= sm.way.wall()
	}
	return b
}

// mazeIn looks in a part of a picture, whose periods the rest may have hidden.
func (f frame) mazeIn(box image.Rectangle) *tree {
	if box = box.Intersect(image.Rectangle{Max: f.size()}); box.Empty() {
		return nil
	}
	f = frame{pyramid: f.pyramid, box: box, outline: quadOf(box)}
	profiles := f.profiles()
	return f.findMaze(profiles, first(pitchesOf(profiles), 2))
}
