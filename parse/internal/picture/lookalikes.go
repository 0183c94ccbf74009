package picture

import (
	"slices"

	"github.com/rollbot/rollbot/solver"
)

// isChance reports whether a chart, a page of text or a logo could give as good a reading.
func (r reading) isChance() bool {
	if r.Game != "" || r.isPerfect || (r.IsMaze || r.fits()) && r.isRinged() && 2*r.faults < r.evidence || r.grid.bordered || r.isVouchedFor() && r.fits() {
		return false
	}
	isOdd := r.grid.stretch() > 1.2 || r.grid.stretch() > 0.3 && len(r.Marks) != 2 && !r.IsMaze && (!r.isRinged() || len(r.Tiles) < 49) && !r.HasThinWalls()
	areBars := len(r.Marks) == 0 && !r.isRuled && !r.isRinged() && r.blocks().thickShare() > 0.95
	isExact := r.explainsCells() && r.evidence > 50-25*oneIf(r.isRuled) && r.faults < 1
	return isOdd && !isExact || areBars || r.faults+float64(len(r.Unsure))/2 > r.evidence*max(0.6*r.grid.coherence-0.15, 0.13)
}

// isEmpty reports whether a reading has so few walls that it may be only a table or a chart.
func (r reading) isEmpty() bool {
	return r.Game == "" && r.walls()+r.thinWalls() < 1+min(max(5, len(r.Tiles)/25), 10+int(r.faults))*int(oneIf(r.isRuled && (len(r.Marks) < 2 || countOf(r.Marks, Mark.isSprite) > 2)))
}

// isSlight reports whether a board has too few walls to be trusted. A ball and a goal in square cells vouch for some.
func (r reading) isSlight() bool {
	switch {
	case r.Game != "":
		return false
	case r.isFaulty(), r.hasLeading() && (r.faults >= 1 || !r.isVouchedFor()), r.isComb() && (!r.isRuled || len(r.Marks) < 2), r.isOverdivided():
		return true
	case r.evidence < 25 && r.HasThinWalls() && r.onlyOutlinesMarks():
		return true
	case r.isOneRoom() && countOf(r.Marks, Mark.isSprite) > len(r.Marks)-2:
		return true
	case len(r.Marks) >= 2:
		return r.HasThinWalls() && (r.thinWalls() < 6 && r.grid.stretch() > 0.15 || r.evidence < 5) || r.evidence < 8 && r.grid.stretch() > 0.15
	case !r.HasThinWalls():
		return r.grid.noisy && r.grid.coherence < 0.6 && r.evidence < 100 || (r.evidence < 30 && r.grid.coherence < 0.85 || r.evidence < 9) && !r.grid.photograph
	}
	rooms, loops, _ := r.rooms()
	isPlot := r.looseEnds() <= 2 && r.thinWalls() > 30 && r.openCorners() > 0.3 // one long line is a route, drawn without its maze
	return isPlot || r.thinWalls() < 15 && (rooms > 1 && !r.isFenced || loops > r.thinWalls()/2)
}

// isFaulty reports whether a small board is too unclear for its size. The smaller it is, the clearer it must be.
func (r reading) isFaulty() bool {
	isVouched := (len(r.Marks) == 2 || len(r.Marks) == 1 && !r.Marks[0].isSprite()) && r.grid.stretch() < 0.1 && r.sealed < 0.1
	isDim := r.grid.coherence < 0.5 && (r.thinWalls() < 6 || !r.isVouchedFor())
	isDim = isDim || !r.HasThinWalls() && (r.odds < 0.7 && r.faults > 1 || r.grid.coherence < 0.6 && shareOf(r.Marks, Mark.isSprite) == 1)
	return r.evidence < 45 && 14*r.faults > r.evidence && !r.isPerfect && !isVouched ||
		r.evidence < 30 && r.grid.noisy && (r.grid.coherence < 0.5 || r.faults >= 1 && !r.grid.photograph) ||
		r.evidence < 20 && (isDim && !r.grid.photograph || r.faults > 2.5 && r.HasThinWalls())
}

// hasLeading reports whether many rows or columns have no block, though the others are full of them, as the spaces between lines of type have none.
func (r reading) hasLeading() bool {
	if r.isRuled || r.grid.photograph {
		return false
	}
	walls := r.walls()
	for _, d := range []solver.Direction{solver.Up, solver.Left} {
		lines := wayOf(d).of(r.grid.whole().Size())
		empty := maskOf(lines, 1, func(n int) bool {
			return !slices.ContainsFunc(r.grid.along(r.grid.whole(), d, -n), func(i int) bool { return r.Tiles[i]&solver.Wall != 0 })
		})
		share := float64(empty.share(empty.whole()))
		isSpaced := len(empty.parts()) > 2 && share > 0.25 && walls >= 40 || share >= 0.75 && walls > 12
		if isSpaced && 3*float64(walls) > float64(len(r.Tiles))*(1-share) {
			return true
		}
	}
	return false
}

// isOverdivided reports whether so few of a board's lines show that its cells could be of many other sizes.
func (r reading) isOverdivided() bool {
	shown := func(w way) float64 {
		lines := make([]bool, r.grid.axis(w).cells)
		for sm := range r.grid.seams(r.grid.whole(), w) {
			at := w.of(r.grid.point(sm.cell))
			lines[at] = lines[at] || r.stopsAt(sm)
		}
		return shareOf(lines[1:], func(shows bool) bool { return shows })
	}
	return !r.isRuled && !r.grid.photograph && !r.isVouchedFor() && min(r.Rows, r.Cols) > 1 && max(shown(0), shown(1)) < 0.4 &&
		(r.blocks().thickShare() > 0.5 || r.thinWalls() > 30)
}

// isComb reports whether a board is only bars that run one way, as a table's rules or a row of gauges do.
func (r reading) isComb() bool {
	across, down := r.faces(0), r.faces(1)
	if len(r.Marks) == 0 && !r.HasThinWalls() && !r.isRinged() {
		return 7*min(across, down) < max(across, down)
	}
	return max(across, down) > 20*int(oneIf(len(r.Marks) > 0)) && 10*min(across, down) < max(across, down)
}

// faces counts the places where a wall stops a step one way.
func (r reading) faces(w way) (n int) {
	for sm := range r.grid.seams(r.grid.whole(), w) {
		n += int(oneIf(r.stopsAt(sm)))
	}
	return n
}

func (r reading) stopsAt(sm seam) bool {
	return (r.Tiles[sm.cell]^r.Tiles[sm.before])&solver.Wall|r.Tiles[sm.before]&sm.way.wall() != 0
}

// onlyOutlinesMarks reports whether each thin wall is beside a square mark, round which blur can draw a line.
func (r reading) onlyOutlinesMarks() bool {
	isSquare := func(i int) bool {
		return slices.ContainsFunc(r.Marks, func(m Mark) bool { return m.At == r.grid.cell(i) && m.Shape == Square })
	}
	for sm := range r.grid.allSeams(r.grid.whole()) {
		if r.Tiles[sm.before]&sm.way.wall() != 0 && !isSquare(sm.before) && !isSquare(sm.cell) {
			return false
		}
	}
	return true
}

// isOneRoom reports whether a board has no more faces than its ring accounts for, as a filled shape on a page has.
func (r reading) isOneRoom() bool {
	return r.faces(0) <= 2*r.Rows && r.faces(1) <= 2*r.Cols && r.ringShare() > 0.7
}
