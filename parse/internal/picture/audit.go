package picture

import (
	"slices"

	"github.com/rollbot/rollbot/solver"
)

// An audit compares a finished reading with the pixels, and so holds whichever way the board was read.
type audit struct {
	reading
	wall, floor colour
	at          func(x, y float64) colour
}

// audited returns the board of a reading, with doubts about what the picture shows and the reading does not.
func (r reading) audited(size Size) Board {
	if r.Game != "" || r.grid.photograph || r.grid.cells() != len(r.Tiles) || r.grid.pitch() < minLinePitch {
		return r.Board
	}
	a := audit{reading: r, floor: r.usualColour(false), at: r.grid.sampler(0)}
	if a.wall = r.usualColour(true); r.HasThinWalls() {
		a.wall = medianColour(each(slices.Concat(a.thinWallsAcross(0), a.thinWallsAcross(1)), a.paintOf))
	}
	b := r.Board
	b.SizeUnsure = b.SizeUnsure || size == (Size{}) && (slices.ContainsFunc(solver.Directions[:], a.endsElsewhere) || a.hasRouteForWalls())
	switch {
	case r.grid.pitch() < minInkPitch:
		return b
	case r.HasThinWalls():
		return b.doubting(a.besideUnreadLines())
	}
	b.Unproven = b.Unproven || a.hasSpecksForBlocks()
	odd := slices.Concat(a.oddBlocks(), a.oddFloor())
	if len(b.ThirdKind) == 0 { // one button cannot settle two kinds
		b.Tiles, b.ThirdKind = slices.Clone(b.Tiles), odd
		for _, c := range odd {
			b.Tiles[r.grid.index(c)] = solver.Floor
		}
	}
	return b.doubting(slices.Concat(odd, a.hiddenBlocks()))
}

// middleOf returns the pixels well inside a cell, which may lie outside the board.
func (r reading) middleOf(c solver.Cell) []colour { return r.grid.patch(c, 0.2, 6).pix }

// usualColour returns that of the blocks, or else of the open cells.
func (r reading) usualColour(ofBlocks bool) colour {
	cells := only(each(r.grid.in(r.grid.whole()), r.grid.cell), func(c solver.Cell) bool { return r.isBlock(c) == ofBlocks })
	return medianColour(each(spaced(cells, 99), func(c solver.Cell) colour { return medianColour(r.middleOf(c)) }))
}

// thinWallsAcross returns some of the walls that are crossed by going one way.
func (a audit) thinWallsAcross(w way) []seam {
	return spaced(only(slices.Collect(a.grid.seams(a.grid.whole(), w)), func(sm seam) bool { return a.Tiles[sm.before]&w.wall() != 0 }), 199)
}

func (a audit) paintOf(sm seam) colour {
	pix, _ := a.grid.crossing(sm, 0.3, 0.7, nil)
	return furthestFrom(a.floor, pix)
}

func (a audit) isWall(c colour) bool  { return c.isNear(a.wall, a.wall.distance(a.floor)/3) }
func (a audit) isFloor(c colour) bool { return c.isNear(a.floor, faintInk) }

// hasRouteForWalls reports whether the thin walls on every other line have another colour, as a route does through cells of twice the size.
func (a audit) hasRouteForWalls() bool {
	const fewest = 10
	for w := range way(2) {
		var paints [2][]colour
		for _, sm := range a.thinWallsAcross(w) {
			line := w.of(a.grid.point(sm.cell)) % 2
			paints[line] = append(paints[line], a.paintOf(sm))
		}
		if min(len(paints[0]), len(paints[1])) < fewest || medianColour(paints[0]).isNear(medianColour(paints[1]), 3*faintInk) {
			return false
		}
	}
	return !a.isPerfect
}

// besideUnreadLines returns the cells before the lines that were not read as walls. Those may be doors
// or dimmer walls, unless they are everywhere, as grid lines are.
func (a audit) besideUnreadLines() []solver.Cell {
	if a.isPerfect {
		return nil
	}
	var pix []colour
	strength := func(sm seam) float32 {
		least := float32(255)
		for from := 0.15; from < 0.8; from += 0.2 {
			var middle float32
			pix, middle = a.grid.crossing(sm, from, from+0.1, pix[:0])
			least = min(least, jointOf(pix, middle, float32(a.grid.pitch())).line)
		}
		return least
	}
	open := only(slices.Collect(a.grid.allSeams(a.grid.whole())), func(sm seam) bool { return !a.stopsAt(sm) })
	limit := faintInk + 3*quantile(each(spaced(open, 199), strength), 0.4)
	lined := only(open, func(sm seam) bool { return strength(sm) > limit })
	if len(lined) < max(3, len(open)/20) { // the edge of a route can make a few
		return nil
	}
	return each(lined, func(sm seam) solver.Cell { return a.grid.cell(sm.before) })
}
