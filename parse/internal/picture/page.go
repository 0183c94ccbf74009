package picture

import (
	"image"
	"math"
	"slices"

	"github.com/rollbot/rollbot/solver"
)

// leaveOutUnruled shrinks the box of a board with grid lines to where they end, though a heading on a page of the floor's colour lies beyond.
func (p *plan) leaveOutUnruled() {
	for _, d := range solver.Directions {
		w := 1 - wayOf(d)
		hasGridLine := func(i int) bool { return p.hasGridLine(i, w) }
		var bare, lined int // of the joints between two clear cells of floor, so far
		// Go outwards from the far side, so that the board has shown its lines.
		for size, n := wayOf(d).of(p.box.Size()), 0; n < size; n++ {
			strip := p.along(p.box, opposite(d), -n)
			joints := only(strip[1:], func(i int) bool {
				return p.isFloor[i] && p.isFloor[i-p.stride(w)] && p.isClear(seam{i - p.stride(w), i, w})
			})
			lines := countOf(joints, func(i int) bool { return p.hasLine(i, w) })
			isRuled := 2*n >= size && bare > 15 && 10*lined > 9*bare
			isPage := 7*lines <= len(joints) && !slices.ContainsFunc(strip, p.walled) && shareOf(strip[1:], hasGridLine) < 0.5
			if shown := len(joints) + len(strip) - countOf(strip, p.isPlain); isRuled && isPage && shown > max(len(strip)/4, 2) {
				p.box = grown(p.box, d, n-size)
				for !p.box.Empty() && p.isMoreOfPanel(d) {
					p.box = grown(p.box, d, -1)
				}
				break
			}
			bare, lined = bare+len(joints), lined+lines
		}
	}
}

// isMoreOfPanel reports whether the strip along an edge has no walls or floor, and has the colours of the next one out.
func (p *plan) isMoreOfPanel(d solver.Direction) bool {
	own := p.along(p.box, d, 0)
	isSame := func(i int, w way) bool {
		return p.squares[i].ground.isNear(p.squares[i-p.stride(w)].ground, 2*faintInk)
	}
	return !slices.ContainsFunc(own, p.isOurs) && p.beyond(own, d, isSame) > 0.5
}

// leaveOutAxis drops the strips that hold a chart's ticks and numbers. Unlike grid lines, the ticks stop short.
func (p *plan) leaveOutAxis(d solver.Direction) {
	const deepest = 2
	for depth := 1; depth <= deepest && wayOf(d).of(p.box.Size()) > depth+3; depth++ {
		rest := grown(p.box, d, -depth)
		strip := p.along(rest, d, 1)
		isBounded := p.beyond(strip, d, p.hasGridLine) > 0.3 || math.Abs(p.overhang(rest, d)-1) < 0.1 ||
			p.overhang(rest, d) > 1.6 && !p.groundOf(strip).isNear(p.groundOf(p.along(rest, d, 2)), faintLine)
		if isBounded || slices.ContainsFunc(strip, p.walled) {
			return
		}
		board := p.cropped(rest)
		at := board.sampler(0)
		lines := func(out float64) float64 {
			return shareOf(board.laterSides(d), func(s side) bool {
				// A grid line may be dashed.
				return slices.ContainsFunc([]point{{-0.03, 0}, {0, 0}, {0.03, 0}, {0, -0.04}, {0, 0.04}, {0, 0.08}}, func(by point) bool {
					return !at(s.at(by.x, out+by.y)).isNear(at(s.at(0.3, out)), faintInk)
				})
			})
		}
		// Only every other grid line may have a tick.
		if p.beyond(p.along(rest, d, 0), d, p.separates) > 0.9 && lines(0.12) > 0.7-0.4*oneIf(lines(-0.5) > 0.7) && min(lines(0.5), lines(0.7), lines(0.9)) < 0.5 {
			p.box = rest
			return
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
		if strip := p.along(ring, d, 0); p.isRock(p.along(ring, d, -1)) && shareOf(strip, p.isOurs) < 0.9 {
			ring = grown(ring, d, -1)
		}
	}
	isOpen := func(d solver.Direction) bool {
		next := p.along(ring, d, 1)
		return !p.isSolid(p.along(ring, d, 0)) || p.hasGridLines(next) && shareOf(next, p.isOurs) > 0.3
	}
	// What lies just outside a ring with no door is a chart's ticks, though they pass for grid lines.
	isShut := p.box.In(ring.Inset(-2)) && everySide(func(d solver.Direction) bool { return p.isRock(p.along(ring, d, 0)) })
	if isShut || !slices.ContainsFunc(solver.Directions[:], isOpen) {
		p.box = ring
	}
}

// trimPage leaves out the strips along each edge that have no walls or floor, and are of the colour that lies round the box.
func (p *plan) trimPage() {
	var round []int
	for _, d := range solver.Directions {
		round = append(round, only(p.along(p.box, d, 1), func(i int) bool { return p.squares[i].kind != nil })...)
	}
	page := p.groundOf(round)
	for _, d := range solver.Directions {
		p.leaveOutBeyondPage(d, page)
	}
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

// leaveOutBeyondPage drops whatever lies past a strip of bare page, such as a row of buttons, if that has no walls.
func (p *plan) leaveOutBeyondPage(d solver.Direction, page colour) {
	isPage := func(i int) bool { return !p.isOurs(i) && p.squares[i].ground.isNear(page, sameLook) }
	for rest := p.box; wayOf(d).of(rest.Size()) > 3 && !slices.ContainsFunc(p.along(rest, d, 0), p.isOurs); {
		strip := p.along(rest, d, 0)
		if rest = grown(rest, d, -1); shareOf(strip, isPage) == 1 && !p.hasGridLines(strip) {
			p.box = rest
		}
	}
}

// isCaption reports whether the strip along an edge has a line of writing on one ground, and the next strip in has none.
// Unlike the cells of a route, each one differs from the last.
func (p *plan) isCaption(d solver.Direction) bool {
	own, inner := p.along(p.box, d, 0), p.along(p.box, d, -1)
	isWritten := func(i int) bool { return p.squares[i].spread > 5 }
	if wayOf(d) == 0 || len(own) < 4 || !p.wall.isPlain() || !p.floor.isPlain() || shareOf(inner, isWritten) > 0.25 || p.isRoute(grown(p.box, d, -1), d) {
		return false
	}
	ground, changes := p.groundOf(own), 0
	for n, i := range own[1:] {
		q, before := p.squares[i], p.squares[own[n]]
		if !isWritten(i) && !q.colour.isNear(ground, sameLook) {
			return false
		}
		changes += int(oneIf(isWritten(i) && isWritten(own[n]) && difference(q.patch, before.patch) > 0.7*min(q.spread, before.spread)))
	}
	// No route runs over the walls' colour.
	isOnBar := ground.isNear(p.wall.colour, sameLook) && slices.ContainsFunc(own[1:], func(i int) bool { return isWritten(i) && isWritten(i-1) })
	return isOnBar || changes > 2 && 2*changes > countOf(own, isWritten)
}

// leaveOutCaption drops a line of writing that lies outside a ring.
func (p *plan) leaveOutCaption(d solver.Direction) {
	if p.isCaption(d) && p.isSolid(p.along(p.box, d, -1)) {
		p.box = grown(p.box, d, -1)
	}
}

// leaveOutBars drops a title bar or a panel that is nearly the colour of the walls or the floor, where those have just one colour.
func (p *plan) leaveOutBars() {
	const exactly = 3.5
	has := func(cells []int, c colour) float64 {
		return shareOf(cells, func(i int) bool { return p.isPlain(i) && p.squares[i].colour.isNear(c, exactly) })
	}
	for _, d := range solver.Directions {
		bar, rest := p.groundOf(p.along(p.box, d, 0)), p.box
		isOther := func(i int) bool { return p.isPlain(i) && !p.squares[i].colour.isNear(bar, sameLook) }
		for wayOf(d).of(rest.Size()) > 3 && has(p.along(rest, d, 0), bar) > 0.4 && shareOf(p.along(rest, d, 0), isOther) == 0 {
			rest = grown(rest, d, -1)
		}
		alike := only(spaced(p.in(rest), 999), func(i int) bool { return p.isOurs(i) && p.squares[i].ground.isNear(bar, 1.6*sameLook) })
		if len(alike) > 8 && has(alike, bar) == 0 && has(alike, p.groundOf(alike)) > 0.9 {
			p.box = rest
		}
	}
}

// leaveOutPanels drops the strips along an edge that have type in them, and either no walls and a colour of their own, or no floor and no door to them.
func (p *plan) leaveOutPanels() {
	for _, d := range solver.Directions {
		isPanelPast := func(rest image.Rectangle) bool {
			return !rest.Empty() && grown(rest, d, 2).In(p.box) && p.hasType(grown(p.box, opposite(d), -wayOf(d).of(rest.Size())))
		}
		if rest := p.reaching(d, p.walled); isPanelPast(rest) && p.isForeign(p.along(rest, d, 1), rest) {
			p.box = rest
		}
		if rest := grown(p.reaching(d, p.floored), d, 1); isPanelPast(rest) && p.isRock(p.along(rest, d, 0)) && !p.hasGridLines(p.along(rest, d, -1)) {
			p.box = rest
		}
	}
}

// reaching returns the box without the strips along an edge in which no cell passes a test.
func (p *plan) reaching(d solver.Direction, test func(int) bool) image.Rectangle {
	rest := p.box
	for !rest.Empty() && !slices.ContainsFunc(p.along(rest, d, 0), test) {
		rest = grown(rest, d, -1)
	}
	return rest
}
