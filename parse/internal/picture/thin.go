package picture

import (
	"image"
	"slices"

	"github.com/rollbot/rollbot/solver"
)

// readThin reads a board whose walls stand between cells.
func (s *sheet) readThin(box image.Rectangle) (reading, bool) {
	if s.pitch() < minLinePitch {
		return reading{}, false
	}
	var best *layout
	var bestWeb web
	strokes := s.strokes()
	for _, p := range s.pens(strokes, box) {
		for _, t := range s.webs(p, strokes, box) {
			b := t.read(box)
			if best == nil || b.score() > 1.02*best.score() {
				best, bestWeb = b, t
			}
		}
	}
	if best == nil || best.evidence < best.faults {
		return reading{}, false
	}
	bestWeb.finish(best)
	return best.reading, best.faults < 2*best.evidence
}

// finish checks the walls, asks whether they may be something else, and finds what is on the cells.
func (t *web) finish(b *layout) {
	walls := only(slices.Collect(t.allSeams(b.box)), func(sm seam) bool { return *b.tile(sm.before)&sm.way.wall() != 0 })
	reaches := each(walls, func(sm seam) float32 { return t.reaches[sm.way][sm.cell] / float32(t.axis(sm.way).pitch) })
	reach := func(q float64) float64 { return float64(quantile(reaches, q)) }
	if !b.isPerfect {
		t.findMissed(b)
	}
	solidity := min(t.dropBroken(b, walls, 0), t.dropBroken(b, walls, 1))
	if !b.isPerfect {
		t.doubtLines(b, walls)
	}
	rim := max(reach(0.7)+1/t.pitch(), 0.1)
	holdsSymbol := func(i int) bool { return !t.isPlain(i) && t.holdsSymbol(i, rim) }
	isLettered := countOf(spaced(b.cells, 99), holdsSymbol) > maxMarks
	cuts := func(cells []int) float64 {
		return t.cutsIn(only(cells, func(i int) bool { return !isLettered || !holdsSymbol(i) }), reach(0.7)) * (1 - 0.7*oneIf(b.isRuled))
	}
	b.faults += cuts(b.cells)
	if shareOf(spaced(walls, 200), t.isSlanted) > 0.35 { // as in a maze of hexagons or triangles
		b.faults += 2 * b.evidence
	}
	if b.faults > 2*b.evidence {
		return
	}
	// Walls as wide as the passages are blocks, and so are letters.
	width := reach(0.5) - 0.7/t.pitch()
	b.isFenced = b.isFenced && solidity > 0.8
	b.mayBeBlocks = width > 0.2 || width > 0.09 && solidity < 0.8
	if b.mayBeBlocks {
		b.odds, b.SizeUnsure = b.odds/3, true
	}
	kinds := t.sorted(b.box, true)
	if b.outlinesBlocks(walls, kinds) {
		b.odds /= 3
	}
	t.findBlocks(b, kinds.kinds[0])
	t.findFilled(b)
	b.odds *= max(1-3*float64(b.walls())/float64(len(b.Tiles)), 0.3)
	t.fillOutlines(b, walls)
	b.measureRooms()
	// Lines of several colours may be walls and routes together.
	isMixed := t.isVoid && !b.isPerfect && !b.MayHaveHelpers()
	b.Unproven, b.mayHaveRoute = (b.sealed > 0.3 && 50*b.faults > b.evidence-300 || isMixed) && !b.isRuled, t.isVoid || b.isLoose()
	b.findMarks(kinds.kinds[0].cells, max(reach(0.8)+1/t.pitch(), patchRim), t.paint)
	marked := each(only(b.Marks, func(m Mark) bool { return !m.isAstray }), func(m Mark) int { return b.cells[b.grid.index(m.At)] })
	b.faults += t.stepsIn(b, marked) - cuts(marked) // those cuts are the marks' own edges
}

// stepsIn is the fault in the changes of ground that have no wall at them, and are not the edge of the ball or the goal.
func (t *web) stepsIn(b *layout, marked []int) (faults float64) {
	ends := first(marked, 2)
	for sm := range t.allSeams(b.box) {
		faults += 0.3 * oneIf(t.isStep(sm) && !t.isWalled(sm) && !slices.Contains(ends, sm.before) && !slices.Contains(ends, sm.cell))
	}
	return faults
}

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

// cutsIn counts the cells through which the pen's lines run.
func (t *web) cutsIn(cells []int, reach float64) (cuts float64) {
	line := min(t.heavy*float32(t.side)/float32(t.pitch()*(1-2*patchRim)), 1) // the share of a part of a patch that one covers
	for _, i := range cells {
		if q := t.squares[i]; q.spread > 2 {
			if rim := min(reach+0.5/t.pitch(), 0.35); rim > patchRim {
				q = squareOf(t.averaged(i, rim, t.side, nil), t.side)
			}
			ground := max(t.distance(q.ground), faintInk)
			share := func(p int) float32 {
				if c := q.patch[p]; t.isVoid || c.offBlend(q.ground, t.paint) < 3+0.15*c.distance(q.ground) {
					return max(1-t.distance(c)/ground, 0)
				}
				return 0
			}
			own := t.cuts(func(a, b int) float32 { return abs(share(a)-share(b)) / line })
			cuts += float64(max(own, 0.3*t.cuts(func(a, b int) float32 { return q.patch[a].distance(q.patch[b]) / ground * 2 })))
		}
	}
	return cuts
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
