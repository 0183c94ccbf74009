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
		a.wall = medianColour(each(a.thinWallsAcross(0), a.paintOf))
	}
	if size == (Size{}) && (slices.ContainsFunc(solver.Directions[:], a.goesOn) || !a.isPerfect && a.hasRouteAcross(0) && a.hasRouteAcross(1)) {
		r.SizeUnsure = true
	}
	odd := a.oddBlocks()
	for _, c := range odd {
		r.Tiles[r.grid.index(c)] = solver.Floor
	}
	r.ThirdKind = append(r.ThirdKind, odd...)
	return r.doubting(odd)
}

func (r reading) isBlock(c solver.Cell) bool { return r.Tiles[r.grid.index(c)]&solver.Wall != 0 }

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

// hasRouteAcross reports whether the thin walls on every other line have another colour, as a route does through cells of twice the size.
func (a audit) hasRouteAcross(w way) bool {
	const fewest = 10
	var paints [2][]colour
	for _, sm := range a.thinWallsAcross(w) {
		line := w.of(a.grid.point(sm.cell)) % 2
		paints[line] = append(paints[line], a.paintOf(sm))
	}
	return min(len(paints[0]), len(paints[1])) >= fewest && !medianColour(paints[0]).isNear(medianColour(paints[1]), 3*faintInk)
}

// oddBlocks returns the single blocks inside a board that have a colour of their own, as doors do. Several together lie under a tint.
func (a audit) oddBlocks() (cells []solver.Cell) {
	if a.grid.pitch() < minInkPitch || a.HasThinWalls() {
		return nil
	}
	blocks, odd := a.blocks().members(), newMask(a.Cols, a.Rows)
	colours := each(blocks, func(i int) colour { return meanColour(a.middleOf(a.grid.cell(i))) })
	limit := max(2*faintInk, a.wall.distance(a.floor)/4, 3*quantile(each(colours, a.wall.distance), 0.85))
	for n, i := range blocks {
		odd.on[i] = !colours[n].isNear(a.wall, limit) && colours[n].offBlend(a.wall, a.floor) > sameLook
	}
	for _, p := range odd.clusters() {
		if i := int(p.members[0]); len(p.members) == 1 && a.grid.depth(i) > 0 && !slices.Contains(a.Unsure, a.grid.cell(i)) {
			cells = append(cells, a.grid.cell(i))
		}
	}
	return cells
}
