package picture

import (
	"image"
	"math"
	"slices"

	"github.com/rollbot/rollbot/solver"
)

func (p *plan) growWhile(isMore func(solver.Direction) bool) {
	for _, d := range slices.Repeat(solver.Directions[:], 2) {
		for grown(p.box, d, 2).In(p.whole()) && isMore(d) {
			p.box = grown(p.box, d, 1)
		}
	}
}

// leadsOn reports whether a way through an edge leads into a strip that is divided as the board is.
func (p *plan) leadsOn(d solver.Direction) bool {
	own, next, w := p.along(p.box, d, 0), p.along(p.box, d, 1), 1-wayOf(d)
	isCell := func(i int) bool { return p.isOurs(i) || p.squares[i].kind != nil && p.squares[i].bare > 0.6 }
	hidesFace := func(wall, route int) bool { return p.isWall[wall] && p.isPlain(wall) && !p.isPlain(route) }
	var isJoined, hasFace bool
	for n, i := range next {
		before := i - p.stride(w)
		isAlike := p.isFloor[i] || p.squares[i].ground.isNear(p.squares[own[n]].ground, p.tolerance())
		isJoined = isJoined || isCell(i) && !p.isWall[i] && !p.isWall[own[n]] && (isAlike || p.isNiche(i, w))
		if n > 0 && isCell(i) && isCell(before) && (p.isWall[i] != p.isWall[before] || p.isFloor[i] != p.isFloor[before]) {
			hasFace = hasFace || p.isAligned(i, w) || hidesFace(i, before) || hidesFace(before, i)
		}
	}
	return isJoined && hasFace && shareOf(next, isCell) > 0.85 || p.isRoute(p.box, d)
}

// isRoute reports whether a tint leaves a box by an edge and fills the strip beyond, which ends as cells do.
func (p *plan) isRoute(box image.Rectangle, d solver.Direction) bool {
	next := p.along(box, d, 1)
	tint := p.groundOf(next)
	isTinted := func(i int) bool {
		return !p.isOurs(i) && shareOf(p.squares[i].patch, func(c colour) bool { return c.isNear(tint, sameLook) }) > 0.25
	}
	isStrip := shareOf(next, isTinted) > 0.85 && shareOf(p.along(box, d, 2), isTinted) == 0 && p.beyond(next, d, p.endsCell) > 0.7 && p.flanks(next, wayOf(d), p.endsCell) == 2
	return isStrip && slices.ContainsFunc(p.along(box, d, 0), isTinted) && countOf(p.in(box), isTinted) > 5
}

// takeInRoute adds a tint that is all of two sides, but for a mark at each end, if the box has only walls and floor. Beside marks it is a frame.
func (p *plan) takeInRoute() {
	for _, upright := range []solver.Direction{solver.Up, solver.Down} {
		for _, level := range []solver.Direction{solver.Left, solver.Right} {
			box := grown(grown(p.box, upright, 1), level, 1)
			isEdge := func(d solver.Direction) bool {
				own := p.along(box, d, 0)
				tint := p.groundOf(own)
				marks := countOf(own, func(i int) bool { return !p.isPlain(i) || !p.squares[i].colour.isNear(tint, sameLook) })
				return marks <= 1 && !tint.isGrey() && !slices.ContainsFunc(own, p.walled) && p.beyond(own, d, p.endsCell) > 0.8 && !p.isSolid(p.along(p.box, d, 0))
			}
			if box.In(p.whole().Inset(1)) && isEdge(upright) && isEdge(level) && shareOf(p.in(p.box), p.isOurs) == 1 && p.writing(p.floor) == 0 {
				p.box = box
				return
			}
		}
	}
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
	// A corridor may run between the board and the picture's edge or a bar, if there is no ring or margin on the other side.
	isFlush := everySide(func(side solver.Direction) bool { return side == d || math.Abs(p.overhang(p.box, side)) < 0.1 })
	endsThere := math.Abs(p.overhang(p.box, d)-1) < 0.1 || isFlush && p.isSolid(own) && p.beyond(next, d, p.isAligned) > 0.8
	fillsPicture := endsThere && math.Abs(p.overhang(p.box, opposite(d))) < 0.1 && !p.isSolid(p.along(p.box, opposite(d), 0))
	if fillsPicture && shareOf(next, p.floored) > 0.5 && !p.isRock(own) && p.beyond(own, d, p.hasFirmLine) < 0.8 {
		return true
	}
	if p.isSolid(own) && p.walledEnds(next) < 2 || p.beyond(own, d, p.hasLine) > 0.8 && !p.hasGridLines(next) {
		return false
	}
	ours, floor, ends := shareOf(next, p.isOurs), shareOf(next, p.floored), p.beyond(next, d, p.endsCell) > 0.8
	isMixed := ours > 0.8 && floor > 0.1 && floor < ours && !p.isSolid(next)
	isOpen := floor > 0.7 && (ends || p.flanks(next, wayOf(d), p.endsCell) == 2) && p.beyond(own, d, p.endsCell) < 0.6
	isRuled := len(next)-countOf(next, p.isOurs) <= max(1, len(next)/10) && ends && p.hasGridLines(next)
	return isMixed || isOpen || isRuled
}

func (p *plan) walledEnds(strip []int) int {
	if len(strip) == 0 {
		return 0
	}
	return countOf([]int{strip[0], strip[len(strip)-1]}, p.walled)
}

// endsAt reports whether the board plainly ends at one edge of the box.
func (p *plan) endsAt(d solver.Direction) bool {
	own, next := p.along(p.box, d, 0), p.along(p.box, d, 1)
	for n, i := range next {
		if !p.isWall[own[n]] && p.isNiche(i, 1-wayOf(d)) {
			return false
		}
	}
	walls, beyond := shareOf(next, p.walled), slices.Concat(next, p.along(p.box, d, 2))
	switch {
	case p.leadsOn(d), p.endsInRock(d), p.isCutOff(d), p.isCaption(d) && !p.isSolid(p.along(p.box, opposite(d), 0)):
		return false
	case !p.wall.isPlain() && p.walledEnds(next) == 2 && !p.isRock(own) && !p.isSolid(next): // a door leads on between more walls
		return false
	case p.isSolid(own): // a second wall of another shade may be the page
		inner := p.along(p.box, d, -1)
		return !p.isSolid(inner) || p.groundOf(own).isNear(p.groundOf(inner), sameLook)
	case (walls == 0 || !p.isSolid(next) && !slices.ContainsFunc(next, p.floored)) && p.hasGridLines(own) && !p.hasGridLines(next) && p.beyond(own, d, p.hasLine) > 0.8:
		return true
	case p.wall.isPlain() && p.isWallBar(next) && !p.isRock(next) && wayOf(d) == 1: // a status bar
		return true
	case p.isFrame(own, next), p.isTiled(next) && (p.isTiled(p.along(p.box, opposite(d), 1)) || p.isSolid(p.along(p.box, opposite(d), 0))):
		return false
	case walls > 0 && p.wall.spread > sameLook: // no page has the walls' texture
		return false
	case p.beyond(own, d, p.isOpen) > 0.2 && shareOf(beyond, p.floored) < 0.7 && shareOf(beyond, p.isPlain) > 0.7: // passages run on between other walls
		return false
	case countOf(beyond, p.walled) > 1 && shareOf(beyond, p.floored) > 0.4, shareOf(next, p.isOurs) > 0.8 && walls > 0.1 && walls < 0.9:
		return false
	}
	return p.beyond(own, d, func(i int, w way) bool { return p.endsCell(i, w) || p.isWall[i] && p.isWall[i-p.stride(w)] }) > 0.65
}

// hasGap reports whether some grey strips inside the box, from edge to edge, are like no other cells, as those between two windows are.
func (p *plan) hasGap() bool {
	return slices.ContainsFunc(first(p.kinds, 12), func(k *kind) bool {
		if !k.colour.isGrey() {
			return false
		}
		gap := p.cellsOf(func(i int) bool { return p.of[i] == k && !p.isOurs(i) })
		box := gap.bounds()
		isAcross := box.Dy() == gap.h && box.Min.X > 3 && box.Max.X < gap.w-3 || box.Dx() == gap.w && box.Min.Y > 3 && box.Max.Y < gap.h-3
		return isAcross && gap.share(box) == 1
	})
}

// isOpen reports whether floor runs on across a joint with nothing to show it.
func (p *plan) isOpen(i int, w way) bool {
	return p.isFloor[i] && p.isFloor[i-p.stride(w)] && !p.joints[w][i].shows
}

// endsInRock reports whether a door leads into solid wall that is no page, since the page shows on other sides or the cells fill the picture.
func (p *plan) endsInRock(d solver.Direction) bool {
	if p.isRock(p.along(p.box, d, 0)) || !p.isRock(p.along(p.box, d, 1)) || !p.isRock(p.along(p.box, d, 2)) {
		return false
	}
	showsPage := func(d solver.Direction) bool {
		own := p.along(p.box, d, 0)
		return p.isRock(own) && p.overhang(p.box, d) > 0.2 && p.beyond(own, d, p.separates) == 1
	}
	fillsPicture := everySide(func(side solver.Direction) bool {
		overhang := p.overhang(p.box, side)
		return math.Abs(math.Remainder(overhang, 1)) < 0.05 && (side == d || overhang < 1)
	})
	return fillsPicture || showsPage(opposite(d)) && countOf(solver.Directions[:], showsPage) > 1
}

// isFrame reports whether a strip has neither floor nor wall, and is not plainly painted as a route would be.
func (p *plan) isFrame(own, next []int) bool {
	runsOn := len(next) > 0 && p.squares[own[len(own)/2]].distance(p.squares[next[len(next)/2]].look) < faintLine
	return shareOf(own, p.isOurs) < 0.15 && (runsOn || p.noisy || shareOf(own, p.isPlain) < 0.5)
}

// hasMargin reports whether bare floor, with nothing but the picture's edge to end it, lies all round the board, or two deep along a crowded one.
func (p *plan) hasMargin() bool {
	isBare := func(d solver.Direction, depth int) bool {
		own := p.along(p.box, d, -depth)
		return shareOf(own, p.floored) == 1 && shareOf(own, p.isPlain) == 1 && !p.hasGridLines(own) && p.beyond(own, d, p.separates) < 0.5
	}
	if slices.ContainsFunc(solver.Directions[:], func(d solver.Direction) bool { return isBare(d, 0) && isBare(d, 1) }) {
		walls := p.cellsOf(p.walled)
		if crowd := walls.bounds(); p.pitch() >= minLinePitch && areaOf(crowd) > 100 && walls.share(crowd) > 0.3 {
			return true
		}
	}
	return everySide(func(d solver.Direction) bool { return isBare(d, 0) })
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

// isCutOff reports whether the picture or a window ends part of the way across a further strip, which has grid lines.
func (p *plan) isCutOff(d solver.Direction) bool {
	depth := min(p.overhang(p.box, d), 0.4)
	if depth*p.pitch() < 7 || depth < 0.2 { // a chart's ticks are shorter
		return false
	}
	board := p.cropped(p.box)
	at := board.sampler(0.1)
	return shareOf(board.laterSides(d), func(s side) bool {
		line := at(s.at(0, depth))
		return line.isNear(at(s.at(0, -0.5)), faintInk) && line.offBlend(at(s.at(-0.5, depth)), at(s.at(0.5, depth))) > 2*faintInk
	}) > 0.7
}
