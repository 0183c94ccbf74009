package picture

import (
	"slices"

	"github.com/rollbot/rollbot/solver"
)

// unmarked returns the open cells that have no mark.
func (a audit) unmarked() []int {
	return only(a.grid.in(a.grid.whole()), func(i int) bool { return !a.isBlock(a.grid.cell(i)) && !a.hasMarkAt(a.grid.cell(i)) })
}

// oddBlocks returns the single blocks inside a board that have a colour of their own, as doors do. Several together lie under a tint.
func (a audit) oddBlocks() (cells []solver.Cell) {
	blocks, odd := a.blocks().members(), newMask(a.Cols, a.Rows)
	colours := a.colours(blocks)
	limit := max(2*faintInk, a.wall.distance(a.floor)/4, 3*quantile(each(colours, a.wall.distance), 0.85))
	for n, i := range blocks {
		odd.on[i] = !colours[n].isNear(a.wall, limit) && colours[n].offBlend(a.wall, a.floor) > sameLook
	}
	for _, p := range odd.clusters() {
		if i := int(p.members[0]); len(p.members) == 1 && a.grid.depth(i) > 0 {
			cells = append(cells, a.grid.cell(i))
		}
	}
	return cells
}

// oddFloor returns the open cells of a maze that have a colour of their own, if they are scattered and some
// are where a maze has only walls: at its posts, or several in its ring. They may be walls of a second tile.
func (a audit) oddFloor() []solver.Cell {
	if !a.IsMaze {
		return nil
	}
	open, odd, blocks := a.unmarked(), newMask(a.Cols, a.Rows), a.blocks()
	for n, c := range a.colours(open) {
		odd.on[open[n]] = !a.isFloor(c)
	}
	cells := odd.members()
	walls, all := blocks.byParities()
	isPost := func(i int) bool { return walls[blocks.parities(i)] > max(0.8*all[blocks.parities(i)], 15) }
	inRing := countOf(cells, func(i int) bool { return a.grid.depth(i) == 0 })
	if 2*len(odd.parts()) < len(cells) || !slices.ContainsFunc(cells, isPost) && (inRing < 3 || !a.isRinged()) {
		return nil
	}
	return each(cells, a.grid.cell)
}

// hiddenBlocks returns the few open cells in which the blocks' colour shows round something that is no mark.
func (a audit) hiddenBlocks() []solver.Cell {
	if a.wall.isNear(a.floor, 3*faintInk) || a.grid.pitch() < minRoundPitch {
		return nil
	}
	cells := only(each(a.unmarked(), a.grid.cell), func(c solver.Cell) bool {
		return shareOf(a.grid.corners(c, 0.17), func(c colour) bool { return c.isNear(a.wall, faintInk) }) == 1
	})
	if len(cells) > maxMarks { // the passages are painted narrower than their cells
		return nil
	}
	return cells
}

// hasSpecksForBlocks reports whether the blocks are mostly bare floor, as cells with pellets or arrows are.
func (a audit) hasSpecksForBlocks() bool {
	return !a.isOutlined && a.wall.isNear(a.floor, faintLine) && shareOf(spaced(a.blocks().members(), 30), func(i int) bool {
		return shareOf(a.grid.patch(a.grid.cell(i), 0.2, 12).pix, a.isFloor) > 0.75
	}) > 0.7
}
