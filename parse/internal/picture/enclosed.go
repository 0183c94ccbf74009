package picture

import (
	"slices"

	"github.com/rollbot/rollbot/solver"
)

// outlinesBlocks reports whether some lines only run round the cells of one kind, or round all that are not floor, as pale grid lines do.
func (b *layout) outlinesBlocks(lines []seam, t sorting) bool {
	isPainted := func(sm seam) bool { return t.of[sm.cell] != t.kinds[0] || t.of[sm.before] != t.kinds[0] }
	if shareOf(lines, isPainted) > 0.9 && 10*len(lines) > 7*countOf(slices.Collect(b.sheet.allSeams(b.box)), isPainted) {
		return true
	}
	return slices.ContainsFunc(first(t.kinds, 2), func(k *kind) bool {
		touching := shareOf(lines, func(sm seam) bool { return t.of[sm.cell] == k || t.of[sm.before] == k })
		isFace := func(sm seam) bool { return (t.of[sm.cell] == k) != (t.of[sm.before] == k) }
		parting := shareOf(lines, isFace)
		if b.IsMaze {
			return parting > 0.85
		}
		// The walls of Ricochet Robots part each target from the floor, but on two sides only.
		isOutline := parting > 0.6 && 3*countOf(lines, isFace) > 2*countOf(slices.Collect(b.sheet.allSeams(b.box)), isFace)
		return isOutline || touching > 0.9 && 10*len(k.cells) < 7*len(b.cells)
	})
}

// findBlocks makes blocks of a patch of filled cells that is shut in, as the middle of a Ricochet Robots board is.
func (t *web) findBlocks(b *layout, floor *kind) {
	filled := maskOf(b.Cols, b.Rows, func(k int) bool { return t.squares[b.cells[k]].colour.distance(floor.colour) > faintInk+floor.spread })
	for _, p := range filled.parts() {
		in := func(k int) bool { return slices.Contains(p.members, int32(k)) }
		if len(p.members) < 4 || len(p.members) > 36 {
			continue
		}
		var shut, all int
		for _, k := range p.members {
			for d, next := range b.grid.neighbours(int(k)) {
				if i := b.cells[max(int(k), next)]; !in(next) {
					all++
					shut += int(oneIf(t.isWall(i, wayOf(d)) || !t.isVoid && t.squares[b.cells[k]].ground.isNear(t.paint, faintInk)))
				}
			}
		}
		isShut := shut == all || areaOf(p.box) == 4 && 10*shut >= 7*all // what is in the middle may hide some
		if isShut && b.MayHaveHelpers() || shut == all && t.squares[b.cells[p.members[0]]].ground.isNear(t.paint, faintInk) {
			for _, k := range p.members {
				b.Tiles[k] = solver.Wall
			}
			b.Unsure = slices.DeleteFunc(b.Unsure, func(c solver.Cell) bool { return in(b.grid.index(c)) })
		}
	}
}

// fillOutlines makes blocks of the cells that are walled in, if they account for every wall.
func (t *web) fillOutlines(b *layout, walls []seam) {
	const fewest = 7
	isShut := func(i int) bool { return len(b.waysFrom(i)) == 0 }
	blocks := only(b.cells, isShut)
	isOutline := func(sm seam) bool { return isShut(sm.before) || isShut(sm.cell) }
	if len(blocks) < fewest || 10*len(blocks) > 7*len(b.cells) || shareOf(walls, isOutline) < 1 {
		return
	}
	clear(b.Tiles)
	b.isOutlined = true
	for _, i := range blocks {
		*b.tile(i) = solver.Wall
	}
	b.SizeUnsure = b.SizeUnsure || slices.ContainsFunc(solver.Directions[:], func(d solver.Direction) bool { // a row of them passes for a frame
		return countOf(t.along(b.box, d, 1), func(i int) bool { return t.isWall(i, 1-wayOf(d)) }) > 3
	})
}

// findFilled makes blocks of the cells that are filled with the walls' colour. A few may be marks that hide the walls round them.
func (t *web) findFilled(b *layout) {
	filled := only(b.cells, func(i int) bool {
		return !t.isVoid && *b.tile(i)&solver.Wall == 0 && t.isPlain(i) && t.squares[i].colour.isNear(t.paint, faintInk)
	})
	for _, i := range filled {
		if len(filled) > maxMarks {
			*b.tile(i) = solver.Wall
		} else if !b.isPerfect {
			b.doubt(i)
		}
	}
}
