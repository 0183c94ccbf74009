package picture

import (
	"image"
	"slices"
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
	b.faults += t.stepsIn(b, walls, marked) - cuts(marked) // those cuts are the marks' own edges
}

// stepsIn is the fault in the changes of ground that have no wall at them, and are not the edge of the ball or the goal.
// They are only terrain if many walls stand with one ground on both sides, as the outlines of blocks do not.
func (t *web) stepsIn(b *layout, walls []seam, marked []int) (faults float64) {
	if !b.isRuled && b.walls() == 0 && shareOf(b.cells, t.isPlain) > 0.7 && len(walls)-countOf(walls, t.isStep) > max(25, len(walls)/6) {
		return 0
	}
	ends := first(marked, 2)
	for sm := range t.allSeams(b.box) {
		faults += 0.3 * oneIf(t.isStep(sm) && !t.isWalled(sm) && !slices.Contains(ends, sm.before) && !slices.Contains(ends, sm.cell))
	}
	return faults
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
