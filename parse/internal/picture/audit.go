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
	a, blocks := audit{reading: r, at: r.grid.sampler(0)}, r.blocks()
	open := only(r.grid.in(r.grid.whole()), func(i int) bool { return !blocks.on[i] })
	a.floor = medianColour(a.colours(spaced(open, 99)))
	if r.HasThinWalls() {
		a.wall = medianColour(each(slices.Concat(a.thinWallsAcross(0), a.thinWallsAcross(1)), a.paintOf))
	} else {
		a.wall = medianColour(a.colours(spaced(blocks.members(), 99)))
	}
	b := r.Board
	b.SizeUnsure = b.SizeUnsure || size == (Size{}) && (slices.ContainsFunc(solver.Directions[:], a.endsElsewhere) || a.lacksRing() || a.hasRouteForWalls())
	switch {
	case r.grid.pitch() < minInkPitch:
		return b
	case r.HasThinWalls():
		return b.doubting(slices.Concat(a.besideUnreadLines(), a.besideMissedWalls(), a.besideBareWalls()))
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

// colourOf returns that of a cell, whatever small thing is drawn on it.
func (a audit) colourOf(c solver.Cell) colour { return medianColour(a.middleOf(c)) }

func (a audit) colours(cells []int) []colour { return each(each(cells, a.grid.cell), a.colourOf) }

func (a audit) isWall(c colour) bool  { return c.isNear(a.wall, a.wall.distance(a.floor)/3) }
func (a audit) isFloor(c colour) bool { return c.isNear(a.floor, faintInk) }
