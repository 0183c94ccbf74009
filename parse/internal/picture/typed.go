package picture

import (
	"image"
	"math"
	"slices"

	"github.com/rollbot/rollbot/solver"
)

// findTyped returns a board of characters that has a ring of one of them, whatever other text there is, or nil.
func (f frame) findTyped(pitches [][2]float64) *layout {
	inks := [2][]float32{f.ink(0), f.ink(1)}
	var tried [][2]float64
	for _, own := range first(pitches, 3) {
		// Walls at every other place repeat at twice the pitch of the characters.
		for _, pitch := range [][2]float64{own, {own[0] / 2, own[1]}, {own[0], own[1] / 2}, {own[0] / 2, own[1] / 2}} {
			isSame := func(other [2]float64) bool { return math.Abs(other[0]/pitch[0]-1)+math.Abs(other[1]/pitch[1]-1) < 0.02 }
			if pitch[0] < 5 || pitch[1] < 8 || pitch[0] > 1.15*pitch[1] || pitch[1] > 2.7*pitch[0] || slices.ContainsFunc(tried, isSame) {
				continue
			}
			tried = append(tried, pitch)
			if b := (grid{f, latticeOf(spacedAxis(inks[0], pitch[0]), spacedAxis(inks[1], pitch[1]))}).typed(); b != nil {
				return b
			}
		}
	}
	return nil
}

// typed tries the characters that are most often stacked, as few are in prose, for the walls.
func (g grid) typed() *layout {
	if g.cells() > maxRooms/4 {
		return nil
	}
	s := g.cropped(g.whole().Inset(-1)).squared()
	stacked := only(s.in(s.whole().Inset(1)), func(i int) bool {
		q, below := s.squares[i], s.squares[i+s.cols()]
		return q.spread > sameLook/2 && below.kind != nil && difference(q.patch, below.patch) < q.spread/2
	})
	for tries := 0; tries < 3 && len(stacked) >= 6; tries++ {
		model := s.typical(kindsOf(stacked, s.lookAt, s.tolerance())[0].cells)
		c := s.character(model)
		// A thin wall has so little ink that it passes for any other.
		if box, ring := s.ringOf(c); len(ring) > 0 && s.haveSpaceAbove(ring) && !s.isStriped(s.squares[model].patch) {
			if b := s.typedIn(box, ring); b != nil {
				return b
			}
		}
		stacked = slices.DeleteFunc(stacked, func(i int) bool { return c.unlikeness(i) < 0.5 })
	}
	return nil
}

// haveSpaceAbove reports whether there is bare paper above some cells, as there is between lines of type but not along a grid line.
func (s *sheet) haveSpaceAbove(cells []int) bool {
	at := s.sampler(0)
	return shareOf(spaced(cells, 20), func(i int) bool {
		top, spread := side{s.cell(i), solver.Up}, lookOf(s.averaged(i, 0, s.side, nil)).spread
		return slices.ContainsFunc([]float64{0, -0.08, 0.08}, func(out float64) bool {
			for along := 0.0; along < 1; along += 0.04 {
				if !at(top.at(along, out)).isNear(at(top.at(0, out)), spread/2) {
					return false
				}
			}
			return true
		})
	}) > 0.7
}

// ringOf returns a box that has a character all round its edge, but for a door or two, and those cells.
func (s *sheet) ringOf(c character) (box image.Rectangle, ring []int) {
	worths := make([]float32, s.cells())
	for i := range worths {
		worths[i] = float32(oneIf(c.unlikeness(i) < 0.5)) - 0.15
	}
	box, _ = s.richestBox(worths)
	isAlike := func(i int) bool { return worths[i] > 0 }
	for _, d := range slices.Repeat(solver.Directions[:], 2) { // a caption has some letters that are alike
		for !box.Empty() && shareOf(s.along(box, d, 0), isAlike) < 0.6 {
			box = grown(box, d, -1)
		}
	}
	if min(box.Dx(), box.Dy()) < 5 {
		return box, nil
	}
	var tones []colour
	for _, d := range solver.Directions {
		strip := s.along(box, d, 0)
		own := only(strip, isAlike)
		if len(strip)-len(own) > 1+len(strip)/20 || shareOf(s.along(box, d, 1), isAlike) > 0.45 {
			return box, nil
		}
		ring, tones = append(ring, own...), append(tones, medianColour(each(own, func(i int) colour { return s.averaged(i, 0, 1, nil)[0] })))
	}
	isWrittenOn := func(d solver.Direction) bool { return shareOf(s.along(box, d, 1), s.isWritten) > 0.7 }
	if countOf(solver.Directions[:], isWrittenOn) > 2 { // it is part of a larger board
		return box, nil
	}
	// If a cell took in its neighbours too, the top of the ring would have more ink than the sides.
	if slices.ContainsFunc(tones, func(tone colour) bool { return !tone.isNear(tones[0], c.spread/5) }) {
		return box, nil
	}
	return box, ring
}

// typedIn lays out a box whose walls are like its ring, or returns nil.
func (s *sheet) typedIn(box image.Rectangle, ring []int) *layout {
	b, wall := s.plainLayout(box), s.character(spaced(ring, 10)...)
	limit := min(0.15+2*quantile(each(ring, wall.unlikeness), 0.95), 0.5)
	var open []int
	for _, i := range b.cells {
		gap := wall.unlikeness(i)
		hasCursor := i == b.cells[0] && max(wall.unlikeness(i+1), wall.unlikeness(i+s.cols())) < limit // it is shut in, and so is no mark
		if gap < limit || gap < 0.45 && wall.mayBeJoined(i) || hasCursor {
			*b.tile(i) = solver.Wall
		} else if open = append(open, i); gap < limit+0.12 || gap < 0.55 && (b.isOnEdge(i) || wall.mayBeJoined(i)) {
			b.doubt(i)
		}
	}
	if b.isDoubled(1) || 5*len(open) < len(b.cells) || 10*len(b.Unsure) > len(open) || b.walls() < len(ring)+4 {
		return nil
	}
	doubts, floor := slices.Clone(b.Unsure), kindsOf(open, s.lookAt, s.tolerance())[0]
	if paper := s.groundOf(open); !slices.ContainsFunc(s.grid.resampled(s.cell(ring[0]), 0, markSide).pix, func(c colour) bool { return c.isNear(paper, 2*faintInk) }) {
		return nil // it is a tile, with no paper round it
	}
	b.OtherWalls = each(floor.cells, b.at)
	b.measureRooms()
	b.findMarks(floor.cells, patchRim, furthestFrom(floor.ground(s), wall.stamps[0]))
	b.keepSingles(open, limit+0.1)
	for i, m := range b.Marks {
		if !m.isLetter() { // a P is no flag
			b.Marks[i].Shape = Sprite
		}
	}
	b.Unsure = slices.Concat(doubts, b.ThirdKind) // a letter in the walls' colour is no piece of wall
	isStacked := func(i int) bool {
		return !s.point(i).In(box) && max(wall.unlikeness(i), wall.unlikeness(i+s.cols())) < limit
	}
	b.isTwo = b.isParted() || countOf(s.in(s.whole().Inset(1)), isStacked) > b.Rows
	if b.isDoubled(0) { // each wall is typed twice, to make it square
		b.halve()
	}
	return b
}

// isDoubled reports whether the columns of a board come in like pairs, or its rows.
func (r reading) isDoubled(w way) bool {
	for sm := range r.grid.seams(r.grid.whole(), w) {
		if w.of(r.grid.point(sm.cell))%2 == 1 && r.Tiles[sm.cell] != r.Tiles[sm.before] {
			return false
		}
	}
	return r.grid.axis(w).cells%2 == 0
}

// halve makes one column of each two.
func (b *Board) halve() {
	halved := func(c solver.Cell) solver.Cell { return solver.Cell{Row: c.Row, Col: c.Col / 2} }
	b.Cols, b.Tiles = b.Cols/2, spaced(b.Tiles, len(b.Tiles)/2)
	b.Unsure, b.ThirdKind = slices.Compact(each(b.Unsure, halved)), slices.Compact(each(b.ThirdKind, halved))
	b.OtherWalls = slices.Compact(each(b.OtherWalls, halved))
	for i, m := range b.Marks {
		b.Marks[i].At = halved(m.At)
	}
	b.Marks = slices.CompactFunc(b.Marks, func(m, n Mark) bool { return m.At == n.At })
}

// keepSingles makes marks of the characters that stand once among some cells, and of none that stand many times.
func (b *layout) keepSingles(cells []int, limit float32) {
	const mostCharacters = 12
	written := only(cells, b.sheet.isWritten)
	var singles []Mark
	for n := 0; len(written) > 0; n++ {
		if n == mostCharacters { // other text lies over it
			b.Unproven = true
			return
		}
		at, c, before := b.at(written[0]), b.sheet.character(written[0]), len(written)
		written = slices.DeleteFunc(written[1:], func(i int) bool { return c.unlikeness(i) < limit })
		switch copies := before - len(written); {
		case copies == 1:
			singles = append(singles, Mark{At: at})
		case copies > 3:
			b.Marks = slices.DeleteFunc(b.Marks, func(m Mark) bool { return c.unlikeness(b.cells[b.grid.index(m.At)]) < min(limit, 0.25) })
		}
	}
	b.addUpToTwo(singles)
}
