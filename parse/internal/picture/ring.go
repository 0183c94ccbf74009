package picture

import (
	"image"
	"math"
	"slices"

	"github.com/rollbot/rollbot/solver"
)

// findRing mends the box where a strip of one kind, which shows no joints, belongs to the board or does not.
func (p *plan) findRing() {
	p.growWhile(func(d solver.Direction) bool { return p.leadsOn(d) || p.goesOn(d) })
	p.leaveOutUnruled()
	p.leaveOutAxis(solver.Down)
	p.leaveOutAxis(solver.Left)
	p.leaveOutPage()
	p.findBorder()
	p.trimPage()
	for range 3 {
		before := p.box
		p.growWhile(p.leadsOn)
		p.takeInRing()
		p.thinRing()
		if p.box == before {
			break
		}
	}
	for _, d := range solver.Directions {
		p.leaveOutCaption(d)
		p.leaveOutWallBar(d)
	}
	p.takeInRock()
	p.takeInRoute()
	p.fillPicture()
	p.leaveOutBars()
	p.leaveOutPanels()
	isUnsure := countOf([]solver.Direction{solver.Up, solver.Down}, p.leaveOutTitle) > 0
	// A margin of the floor's colour cannot be told from empty cells, except by the size that was given.
	for p.hasMargin() && p.wanted != (Size{}) && p.box.Dx() >= p.wanted.Cols+2 && p.box.Dy() >= p.wanted.Rows+2 {
		p.box = p.box.Inset(1)
		if p.box.Size() == image.Pt(p.wanted.Cols, p.wanted.Rows) {
			return
		}
	}
	p.sizeUnsure = isUnsure || !everySide(p.endsAt) || p.hasMargin() || p.hasGap()
}

// takeInRing adds the strips of wall round the box. A page of the walls' colour is a ring too, if it completes one.
func (p *plan) takeInRing() {
	ringed, flush, closed := p.box, p.box, 0
	for _, d := range solver.Directions {
		depth, ends := p.wallsBeyond(d)
		own, next := p.along(p.box, d, 0), p.along(p.box, d, 1)
		switch {
		case depth > 0 && depth < margin && !p.wall.isPlain(): // no page has the walls' texture
			ringed, flush, closed = grown(ringed, d, depth), grown(flush, d, depth), closed+1
		case ends && (depth == 1 || !p.hasGridLines(own)):
			ringed, closed = grown(ringed, d, depth), closed+1
			if p.flanks(p.along(p.box, d, depth), wayOf(d), p.endsCell) == 2 || depth == 1 && p.overhang(p.box, d) < 1.1 && (p.pitch() < minLinePitch || p.isSolid(p.along(p.box, opposite(d), 0))) {
				flush = grown(flush, d, depth)
			}
		case p.isSolid(own):
			closed++
		case depth > 0 && shareOf(next, func(i int) bool { return p.isWall[i] || p.isPlain(i) }) == 1:
			ringed, closed = grown(ringed, d, 1), closed+1
		}
	}
	p.box = flush
	if closed == len(solver.Directions) {
		p.box = ringed
	}
}

// takeInRock adds the solid wall into which a door leads, if the sheet shows where that ends.
func (p *plan) takeInRock() {
	for _, d := range only(solver.Directions[:], p.endsInRock) {
		box := p.box
		for p.isRock(p.along(box, d, 1)) {
			box = grown(box, d, 1)
		}
		if grown(box, d, 1).In(p.whole()) && p.beyond(p.along(box, d, 0), d, p.endsCell) == 1 {
			p.box = box
		}
	}
}

// wallsBeyond counts the strips of wall beyond an edge, and reports whether they end as cells do.
func (p *plan) wallsBeyond(d solver.Direction) (depth int, ends bool) {
	next := p.along(p.box, d, 1)
	isFramed := p.beyond(only(p.along(p.box, d, 0), p.walled), d, p.hasFirmLine) > 0.6 && shareOf(next, p.isPlain) > 0.5
	if isFramed && !p.hasGridLines(next) && (wayOf(d) == 0 || !p.isLeaded()) {
		return 0, false
	}
	for !ends && depth < margin && p.isSolid(p.along(p.box, d, depth+1)) {
		depth++
		ends = p.beyond(p.along(p.box, d, depth), d, p.endsCell) > 0.7
	}
	return depth, ends
}

// isLeaded reports whether the walls have a line between all their rows and none between their columns, as a terminal's blocks do.
func (p *plan) isLeaded() bool {
	lined := func(w way) float64 {
		joints := only(slices.Collect(p.seams(p.box, w)), func(sm seam) bool { return p.isWall[sm.cell] && p.isWall[sm.before] })
		return shareOf(joints, func(sm seam) bool { return p.hasFirmLine(sm.cell, w) })
	}
	return lined(1) > 0.8 && lined(0) < 0.1
}

// isSolid reports whether a strip is wall but for a door or two.
func (p *plan) isSolid(strip []int) bool {
	return len(strip) > 0 && len(strip)-countOf(strip, p.walled) <= (len(strip)+6)/8
}

// isRock reports whether a strip is wall with no door at all.
func (p *plan) isRock(strip []int) bool { return shareOf(strip, p.walled) == 1 }

// findBorder makes wall of a ring, on the box's edge or round it, that is unlike all the cells within.
func (p *plan) findBorder() {
	for _, box := range []image.Rectangle{p.box, p.box.Inset(-1)} {
		if !box.In(p.whole().Inset(1)) || box.Inset(1).Empty() {
			continue
		}
		var ring []int
		for _, d := range solver.Directions {
			strip := p.along(box, d, 0)
			if p.beyond(strip, d, p.separates) < 0.7 {
				strip = nil
			}
			ring = append(ring, strip...)
		}
		if len(ring) < 2*(box.Dx()+box.Dy()) {
			continue
		}
		paint := p.looks[ring[0]]
		isPaint := func(i int) bool {
			return p.squares[i].kind != nil && p.looks[i].distance(paint) < p.tolerance()+0.3*paint.spread
		}
		isFramed := box != p.box && p.beyond(p.along(p.box, solver.Left, 0), solver.Left, p.hasLine) > 0.6
		isRinged := everySide(func(d solver.Direction) bool { return p.isSolid(p.along(box, d, -1)) })
		isNew := shareOf(ring, isPaint) > 0.85 && !slices.ContainsFunc(p.in(box.Inset(1)), isPaint)
		if isNew && !isFramed && !isRinged && !p.noisy {
			for _, i := range only(ring, isPaint) {
				p.isWall[i] = true
			}
			p.box = box
			return
		}
	}
}

// thinRing leaves out a page of the walls' colour, or nearly, beyond a ring of them. A maze
// with an even number of rows has a double wall on one side, but not on all.
func (p *plan) thinRing() {
	box := p.box
	if countOf(solver.Directions[:], func(d solver.Direction) bool { return p.isSolid(p.along(box, d, 0)) }) < 3 {
		return
	}
	isDouble := p.pitch() >= minLinePitch && everySide(func(d solver.Direction) bool { return p.spareWalls(box, d) > 0 })
	for _, d := range solver.Directions {
		depth := p.spareWalls(p.box, d)
		ring, next := p.along(p.box, d, -depth), p.along(p.box, d, 1-depth)
		isApart := !p.groundOf(ring).isNear(p.groundOf(next), faintLine) && p.wall.isPlain() || p.beyond(ring, d, p.hasLine) > 0.8
		if depth > 2*int(oneIf(!p.wall.isPlain())) && !p.hasGridLines(next) && (isApart || depth > 2 || (depth > 1 || isDouble) && shareOf(next, p.isPlain) > 0.8) {
			p.box = grown(p.box, d, -depth)
		}
	}
}

// spareWalls counts the strips along an edge that have a strip of wall inside them, and carry on none of its doors.
func (p *plan) spareWalls(box image.Rectangle, d solver.Direction) (depth int) {
	for ; depth < wayOf(d).of(box.Size())-3; depth++ {
		strip, inner := p.along(box, d, -depth), p.along(box, d, -depth-1)
		if !p.isSolid(inner) || shareOf(strip, p.floored) > 0.15 {
			return depth
		}
		for n, i := range strip {
			if !p.isWall[i] && !p.isWall[inner[n]] && (p.isFloor[i] || p.squares[i].ground.isNear(p.squares[inner[n]].ground, sameLook)) {
				return depth
			}
		}
	}
	return depth
}

// fillPicture takes in all of a picture that is a whole number of cells, if the board reaches one edge and the rest is solid wall, or more of a bitmap.
func (p *plan) fillPicture() {
	all := p.within(image.Rectangle{Max: p.size()})
	isExact := everySide(func(d solver.Direction) bool { return math.Abs(p.overhang(all, d)) < 0.05 })
	if !isExact || !all.In(p.whole().Inset(1)) || p.box.In(all.Inset(1)) {
		return
	}
	rest := only(p.in(all), func(i int) bool { return !p.point(i).In(p.box) })
	isMixed := slices.ContainsFunc(rest, p.walled) && slices.ContainsFunc(rest, p.floored) && shareOf(rest, p.isPlain) == 1
	isBitmap := (p.pitch() < minLinePitch || isMixed) && len(rest)-countOf(rest, p.isOurs) <= 2 && (p.box.Dx() == all.Dx() || p.box.Dy() == all.Dy())
	if p.isRock(rest) || isBitmap {
		p.box = all
	}
}

// closeCorners makes wall of each corner that a ring shuts off. What shows there is the page, or a cursor.
func (p *plan) closeCorners() {
	for _, d := range []solver.Direction{solver.Up, solver.Down} {
		row, inner := p.along(p.box, d, 0), p.along(p.box, d, -1)
		if last := len(row) - 1; last > 3 && len(inner) > last && p.edge > 0.8 {
			p.isWall[row[0]] = p.isWall[row[0]] || !p.isFloor[row[0]] && p.isWall[row[1]] && p.isWall[inner[0]]
			p.isWall[row[last]] = p.isWall[row[last]] || !p.isFloor[row[last]] && p.isWall[row[last-1]] && p.isWall[inner[last]]
		}
	}
}
