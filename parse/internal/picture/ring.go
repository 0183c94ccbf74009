package picture

import (
	"image"
	"slices"

	"github.com/rollbot/rollbot/solver"
)

// findRing mends the box where a strip of one kind, which shows no joints, belongs to the board or does not.
func (p *plan) findRing() {
	p.growWhile(func(d solver.Direction) bool { return p.leadsOn(d) || p.goesOn(d) })
	p.leaveOutUnruled()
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
	// A margin of the floor's colour cannot be told from empty cells, except by the size that was given.
	for p.hasMargin() && p.wanted != (Size{}) && p.box.Dx() >= p.wanted.Cols+2 && p.box.Dy() >= p.wanted.Rows+2 {
		p.box = p.box.Inset(1)
		if p.box.Size() == image.Pt(p.wanted.Cols, p.wanted.Rows) {
			return
		}
	}
	p.sizeUnsure = !everySide(p.endsAt) || p.hasMargin()
}

func (p *plan) growWhile(goesOn func(solver.Direction) bool) {
	for _, d := range slices.Repeat(solver.Directions[:], 2) {
		for grown(p.box, d, 2).In(p.whole()) && goesOn(d) {
			p.box = grown(p.box, d, 1)
		}
	}
}

// leadsOn reports whether a way through an edge leads into a strip that is divided as the board is.
func (p *plan) leadsOn(d solver.Direction) bool {
	own, next, w := p.along(p.box, d, 0), p.along(p.box, d, 1), 1-wayOf(d)
	isCell := func(i int) bool { return p.isOurs(i) || p.squares[i].kind != nil && p.squares[i].bare > 0.6 }
	var isJoined, hasFace bool
	for n, i := range next {
		before := i - p.stride(w)
		isAlike := p.isFloor[i] || p.squares[i].ground.isNear(p.squares[own[n]].ground, p.tolerance())
		isJoined = isJoined || isCell(i) && !p.isWall[i] && !p.isWall[own[n]] && (isAlike || p.isNiche(i, w))
		if n > 0 && isCell(i) && isCell(before) && (p.isWall[i] != p.isWall[before] || p.isFloor[i] != p.isFloor[before]) {
			hasFace = hasFace || p.isAligned(i, w) || p.isWall[i] && p.isPlain(i) && !p.isPlain(before) || p.isWall[before] && p.isPlain(before) && !p.isPlain(i)
		}
	}
	return isJoined && hasFace && shareOf(next, isCell) > 0.85
}

// isNiche reports whether a cell is filled, and lies between two walls, or a wall and the picture's edge.
func (p *plan) isNiche(i int, w way) bool {
	before, after := i-p.stride(w), i+p.stride(w)
	if before < 0 || after >= p.cells() || p.isWall[i] || p.squares[i].kind == nil || p.squares[i].ground.isNear(p.wall.colour, faintInk) {
		return false
	}
	return p.isWall[before] && (p.isWall[after] || p.squares[after].kind == nil) || p.isWall[after] && p.squares[before].kind == nil
}

// goesOn reports whether the strip beyond an edge is plainly more of the board.
func (p *plan) goesOn(d solver.Direction) bool {
	own, next := p.along(p.box, d, 0), p.along(p.box, d, 1)
	if p.isSolid(own) && p.walledEnds(next) < 2 || p.beyond(own, d, p.hasLine) > 0.8 && !p.hasGridLines(next) {
		return false
	}
	ours, floor, ends := shareOf(next, p.isOurs), shareOf(next, p.floored), p.beyond(next, d, p.endsCell) > 0.8
	isMixed := ours > 0.8 && floor > 0.1 && floor < ours && !p.isSolid(next)
	isOpen := floor > 0.7 && (ends || p.flanks(next, wayOf(d), p.endsCell) == 2) && p.beyond(own, d, p.endsCell) < 0.6
	isRuled := ours > 0.9 && ends && p.hasGridLines(next)
	return isMixed || isOpen || isRuled
}

func (p *plan) walledEnds(strip []int) int {
	if len(strip) == 0 {
		return 0
	}
	return countOf([]int{strip[0], strip[len(strip)-1]}, p.walled)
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

// wallsBeyond counts the strips of wall beyond an edge, and reports whether they end as cells do.
func (p *plan) wallsBeyond(d solver.Direction) (depth int, ends bool) {
	next := p.along(p.box, d, 1)
	isInked := func(i int, w way) bool { return p.joints[w][i].line > 2.5*faintLine } // more than a JPEG's ringing
	isFramed := p.beyond(only(p.along(p.box, d, 0), p.walled), d, isInked) > 0.6 && shareOf(next, p.isPlain) > 0.5
	if isFramed && !p.hasGridLines(next) {
		return 0, false
	}
	for !ends && depth < margin && p.isSolid(p.along(p.box, d, depth+1)) {
		depth++
		ends = p.beyond(p.along(p.box, d, depth), d, p.endsCell) > 0.7
	}
	return depth, ends
}

// endsAt reports whether the board plainly ends at one edge of the box.
func (p *plan) endsAt(d solver.Direction) bool {
	own, next := p.along(p.box, d, 0), p.along(p.box, d, 1)
	if p.leadsOn(d) {
		return false
	}
	for n, i := range next {
		if !p.isWall[own[n]] && p.isNiche(i, 1-wayOf(d)) {
			return false
		}
	}
	if p.isSolid(own) { // a second wall of another shade may be the page
		inner := p.along(p.box, d, -1)
		return !p.isSolid(inner) || p.groundOf(own).isNear(p.groundOf(inner), sameLook)
	}
	if p.hasGridLines(own) && !p.hasGridLines(next) && p.beyond(own, d, p.hasLine) > 0.8 && !slices.ContainsFunc(next, p.walled) {
		return true
	}
	if p.isFrame(own, next) || p.isTiled(next) && (p.isTiled(p.along(p.box, opposite(d), 1)) || p.isSolid(p.along(p.box, opposite(d), 0))) {
		return false
	}
	walls := shareOf(next, p.walled)
	if walls > 0 && p.wall.spread > sameLook { // no page has the walls' texture
		return false
	}
	goesOn := shareOf(next, p.isOurs) > 0.8 && walls > 0.1 && walls < 0.9
	if beyond := slices.Concat(next, p.along(p.box, d, 2)); countOf(beyond, p.walled) > 1 && shareOf(beyond, p.floored) > 0.4 {
		return false
	}
	ends := p.beyond(own, d, func(i int, w way) bool { return p.endsCell(i, w) || p.isWall[i] && p.isWall[i-p.stride(w)] })
	return ends > 0.65 && !goesOn
}

// isSolid reports whether a strip is wall but for a door or two.
func (p *plan) isSolid(strip []int) bool {
	return len(strip) > 0 && len(strip)-countOf(strip, p.walled) <= (len(strip)+6)/8
}

// leaveOutUnruled shrinks the box of a board with grid lines to where they end, though a heading on a page of the floor's colour lies beyond.
func (p *plan) leaveOutUnruled() {
	for _, d := range solver.Directions {
		w := 1 - wayOf(d)
		var bare, lined int // of the joints between two clear cells of floor, so far
		// Go outwards from the far side, so that the board has shown its lines.
		for size, n := wayOf(d).of(p.box.Size()), 0; n < size; n++ {
			strip := p.along(p.box, opposite(d), -n)
			joints := only(strip[1:], func(i int) bool {
				return p.isFloor[i] && p.isFloor[i-p.stride(w)] && p.isClear(seam{i - p.stride(w), i, w})
			})
			lines := countOf(joints, func(i int) bool { return p.hasLine(i, w) })
			if 2*n >= size && bare > 15 && 10*lined > 9*bare && 7*lines <= len(joints) && !slices.ContainsFunc(strip, p.walled) && shareOf(strip[1:], func(i int) bool {
				return p.hasLine(i, w) && p.joints[w][i].isEven && abs(p.joints[w][i].offset) < p.slop()
			}) < 0.5 {
				if shown := len(joints) + len(strip) - countOf(strip, p.isPlain); shown > max(len(strip)/4, 2) {
					p.box = grown(p.box, d, n-size)
					break
				}
			}
			bare, lined = bare+len(joints), lined+lines
		}
	}
}

// leaveOutPage shrinks the box to a ring of walls that has next to none outside it.
func (p *plan) leaveOutPage() {
	ring := p.box
	for _, d := range solver.Directions {
		for ; shareOf(p.along(ring, d, 0), p.walled) < 0.4; ring = grown(ring, d, -1) {
			strip := p.along(ring, d, 0)
			if min(ring.Dx(), ring.Dy()) <= 4 || p.walledEnds(strip) == 2 || p.isSolid(p.along(ring, d, 1)) && shareOf(strip, p.isOurs) > 0.3 {
				return
			}
		}
	}
	for _, d := range solver.Directions { // a caption on a page of the walls' colour
		if strip := p.along(ring, d, 0); shareOf(p.along(ring, d, -1), p.walled) == 1 && shareOf(strip, p.isOurs) < 0.9 {
			ring = grown(ring, d, -1)
		}
	}
	isOpen := func(d solver.Direction) bool {
		next := p.along(ring, d, 1)
		return !p.isSolid(p.along(ring, d, 0)) || p.hasGridLines(next) && shareOf(next, p.isOurs) > 0.3
	}
	if !slices.ContainsFunc(solver.Directions[:], isOpen) {
		p.box = ring
	}
}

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
			if !p.isWall[i] && !p.isWall[inner[n]] && (p.isFloor[i] || p.of[i] == p.of[inner[n]]) {
				return depth
			}
		}
	}
	return depth
}

// isFrame reports whether a strip has neither floor nor wall, and is not plainly painted as a route would be.
func (p *plan) isFrame(own, next []int) bool {
	runsOn := len(next) > 0 && p.squares[own[len(own)/2]].distance(p.squares[next[len(next)/2]].look) < faintLine
	return shareOf(own, p.isOurs) < 0.15 && (runsOn || p.noisy || shareOf(own, p.isPlain) < 0.5)
}

// hasMargin reports whether the outermost cells are all bare floor, with nothing but the picture's edge to end them.
func (p *plan) hasMargin() bool {
	return everySide(func(d solver.Direction) bool {
		own := p.along(p.box, d, 0)
		return shareOf(own, p.floored) == 1 && shareOf(own, p.isPlain) == 1 && !p.hasGridLines(own) && p.beyond(own, d, p.separates) < 0.5
	})
}

// trimPage leaves out the strips along each edge that have no walls or floor, and are of the colour that lies round the box.
func (p *plan) trimPage() {
	var round []int
	for _, d := range solver.Directions {
		round = append(round, only(p.along(p.box, d, 1), func(i int) bool { return p.squares[i].kind != nil })...)
	}
	page := p.groundOf(round)
	for _, d := range slices.Repeat(solver.Directions[:], 2) {
		for len(round) > 0 && wayOf(d).of(p.box.Size()) > 3 {
			own := p.along(p.box, d, 0)
			isPanel := p.hasGridLines(p.along(p.box, d, -1)) && !slices.ContainsFunc(own, p.walled) && !p.groundOf(own).isNear(p.floor.ground(p.sheet), faintLine)
			if isPage := shareOf(own, p.isOurs) < 0.15 && p.groundOf(own).isNear(page, sameLook); !isPage && !isPanel || p.hasGridLines(own) {
				break
			}
			p.box = grown(p.box, d, -1)
		}
	}
}

// isTiled reports whether each cell of a strip has the same figure, as in a row of walls of a second kind.
func (p *plan) isTiled(strip []int) bool {
	if len(strip) < 5 || p.squares[strip[0]].kind == nil || p.squares[strip[len(strip)-1]].kind == nil {
		return false
	}
	pattern := p.usualPatch(strip)
	spread := lookOf(pattern).spread
	return spread > sameLook && !p.isStriped(pattern) && shareOf(strip, func(i int) bool { return difference(p.squares[i].patch, pattern) < spread/3 }) > 0.85
}

// isStriped reports whether a patch is the same all the way across or down, as a frame's is.
func (s *sheet) isStriped(patch []colour) bool {
	var across, down float32
	for n, c := range patch {
		across, down = max(across, c.distance(patch[n-n%s.side])), max(down, c.distance(patch[n%s.side]))
	}
	return min(across, down) < faintInk
}
