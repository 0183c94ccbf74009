package picture

import (
	"image"
	"slices"

	"github.com/rollbot/rollbot/solver"
)

const (
	maxMarks      = 6  // a ball, a goal and four helpers
	minRoundPitch = 15 // the smallest cell, in pixels, in which blur cannot make a star round, or a disc square
	markSide      = 32 // the pixels across a cell that is examined for its shape
	inkSide       = 14 // and for whether it has anything on it
)

// findMarks accounts for whatever is on the open cells. What few others resemble is a mark.
func (b *layout) findMarks(floor []int, rim float64, wall colour) {
	if len(floor) == 0 {
		return
	}
	f := b.sheet.flooring(floor, min(rim, 0.36), wall)
	traces := b.traces(f, floor)
	inked := spaced(only(traces, trace.isInked), 1000)
	rare, rest := b.sortTraces(traces, inked, wall)
	hasTrail := len(rest) > b.Rows+b.Cols
	scene := clutter{inked, wall, f.colour, hasTrail, len(rare) == 1, 3*len(inked) > 2*len(floor)}
	for _, t := range rare {
		m, ok := b.markAt(t, f)
		if ok && (b.isStub(m, t) || b.isStainedWall(t, wall)) {
			b.doubt(t.cell)
		} else if ok && !b.isJunk(m, t, scene) {
			m.endsRoute = m.endsRoute && b.isBesideRoute(t, rest)
			b.Marks = append(b.Marks, m)
			b.faults += 2 * oneIf(m.isAstray && !m.isSmudge() && !m.isLetter())
		}
	}
	if hoops := only(floor, b.hasHoop); len(hoops) == 1 && !b.hasMarkAt(b.at(hoops[0])) {
		b.Marks = append(b.Marks, Mark{At: b.at(hoops[0]), Shape: Round, contrast: 255, size: 0.8})
	}
	if b.dropSmudges(hasTrail); b.IsMaze && len(b.Marks) > 2*maxMarks { // so many are its decoration
		b.Marks = nil
	}
	for i, m := range b.Marks {
		b.Marks[i].MayBeWall = len(b.Marks) > 2 && m.Shape == Square && m.size > 0.7 && !b.HasThinWalls() && b.isOnLoop(m.At)
	}
	if !b.MayHaveHelpers() {
		b.keepPlainest(hasTrail)
	}
	if b.hasTintForMarks(rest) {
		b.Marks = nil
	}
	b.lookAgain(traces, inked, f)
	if len(b.Marks) == 1 && b.Marks[0].Shape == Square && len(inked) < 4 && b.grid.pieceShape(b.Marks[0].At, f.colour) == RoundOnSquare {
		b.Marks[0].Shape = RoundOnSquare
	}
	b.accountForMarks(f.colour)
	b.settle(rest, scene)
}

// sortTraces parts those that may be marks from the rest, and doubts any that may be pieces of wall.
func (b *layout) sortTraces(traces, inked []trace, wall colour) (rare, rest []trace) {
	for _, t := range traces {
		isCommon := t.isInked() && t.isCommon(inked)
		if isRubble := t.exits > 0 && t.cover > 0.25 && t.colour.isNear(wall, faintInk); isRubble && isCommon && !b.IsMaze {
			b.doubt(t.cell)
		}
		if t.isInked() && !isCommon && !t.isLine() && !b.isInGradient(t) && !b.isMidRoute(t) && !b.isInTint(t) {
			rare = append(rare, t)
		} else {
			rest = append(rest, t)
		}
	}
	if len(rare) > 4*maxMarks {
		b.faults += float64(len(rare))
		return nil, append(rest, rare...)
	}
	return rare, rest
}

// accountForMarks clears the doubts that marks explain, and credits the marks that are clear.
func (b *layout) accountForMarks(floor colour) {
	for _, m := range b.Marks {
		isOwn := func(c solver.Cell) bool { return c == m.At }
		if isClear := len(b.Marks) <= 2 || !m.isSprite() && m.Shape != Square; isClear && !b.HasThinWalls() {
			b.Unsure, b.doubted[b.grid.index(m.At)] = slices.DeleteFunc(b.Unsure, isOwn), false
		}
		b.OtherWalls = slices.DeleteFunc(b.OtherWalls, isOwn)
		if b.MayHaveHelpers() && slices.ContainsFunc(b.Marks, func(n Mark) bool { return b.areOneFigure(m, n, floor) }) {
			b.doubt(b.cells[b.grid.index(m.At)])
		}
	}
	if len(b.Marks) > 2 && countOf(b.Marks, func(m Mark) bool { return slices.ContainsFunc(b.Marks, m.adjoins) }) == len(b.Marks) {
		b.SizeUnsure = true // each mark is cut in two
	}
	b.evidence += 2 * float64(min(countOf(b.Marks, func(m Mark) bool { return !m.isSprite() && !m.isAstray }), 2))
	b.faults += float64(max(len(b.Marks)-maxMarks, 0))
}

// areOneFigure reports whether two sprites, one above the other, have no floor between them. They would pass for two helpers.
func (b *layout) areOneFigure(m, n Mark, floor colour) bool {
	if !m.isSprite() || !n.isSprite() || !m.touches(n) || m.At.Col != n.At.Col {
		return false
	}
	i := b.grid.number(image.Pt(m.At.Col, max(m.At.Row, n.At.Row)))
	pix, _ := b.grid.crossing(seam{i - b.Cols, i, 1}, 0.25, 0.75, nil)
	return !slices.ContainsFunc(pix[len(pix)/3:len(pix)-len(pix)/3], func(c colour) bool { return c.isNear(floor, sameLook) })
}

func (b Board) hasMarkAt(c solver.Cell) bool {
	return slices.ContainsFunc(b.Marks, func(m Mark) bool { return m.At == c })
}
