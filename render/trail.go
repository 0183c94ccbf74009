package render

import (
	"cmp"
	"image"
	"slices"

	"github.com/rollbot/rollbot/render/internal/paint"
	"github.com/rollbot/rollbot/solver"
)

// maxLanes is how many arrows fit side by side in a cell.
const maxLanes = 4

// passage is a move in one of the scene's routes. Making it again draws nothing new.
type passage struct {
	solver.Move
	route int
}

// lane is an arrow's place among those that run over the same cells.
type lane struct{ index, of int }

// stretch is a passage as an interval on a straight line across the board.
type stretch struct {
	passage
	line      [3]int // its heading, and its distance from the origin
	low, high int
}

// forwards returns whichever of h and its opposite comes later in reading order.
func (h heading) forwards() heading {
	if h.down < 0 || h.down == 0 && h.right < 0 {
		return heading{-h.down, -h.right}
	}
	return h
}

func stretchOf(p passage) stretch {
	h, _ := course(p.Move)
	h = h.forwards()
	along := func(c solver.Cell) int { return c.Row*h.down + c.Col*h.right }
	from, to := along(p.From), along(p.To)
	return stretch{p, [3]int{h.down, h.right, p.From.Row*h.right - p.From.Col*h.down}, min(from, to), max(from, to)}
}

// assignLanes sets arrows that would overlap side by side, as a metro map does,
// so that a route which doubles back can still be followed.
func assignLanes(routes [][]solver.Move) map[passage]lane {
	lanes := map[passage]lane{}
	var stretches []stretch
	for route, moves := range routes {
		for _, m := range moves {
			if p := (passage{m, route}); lanes[p].of == 0 {
				lanes[p] = lane{0, 1}
				stretches = append(stretches, stretchOf(p))
			}
		}
	}
	slices.SortStableFunc(stretches, func(a, b stretch) int {
		return cmp.Or(slices.Compare(a.line[:], b.line[:]), cmp.Compare(a.low, b.low))
	})
	for len(stretches) > 0 {
		n, reach := 1, stretches[0].high
		for ; n < len(stretches) && stretches[n].line == stretches[0].line && stretches[n].low < reach; n++ {
			reach = max(reach, stretches[n].high)
		}
		shareLanes(stretches[:n], lanes)
		stretches = stretches[n:]
	}
	return lanes
}

// shareLanes gives each of a run of overlapping stretches the first free lane,
// or failing that the one that is free soonest.
func shareLanes(run []stretch, lanes map[passage]lane) {
	var busyUntil []int
	indexes := make([]int, len(run))
	for i, s := range run {
		index := slices.IndexFunc(busyUntil, func(end int) bool { return end <= s.low })
		switch {
		case index >= 0:
		case len(busyUntil) < maxLanes:
			index, busyUntil = len(busyUntil), append(busyUntil, s.high)
		default:
			index = slices.Index(busyUntil, slices.Min(busyUntil))
		}
		indexes[i], busyUntil[index] = index, max(busyUntil[index], s.high)
	}
	for i, s := range run {
		lanes[s.passage] = lane{indexes[i], len(busyUntil)}
	}
}

// drawTrail draws the first share of a move, from 0 to 1. Only a whole move has
// an arrowhead.
func (p *picture) drawTrail(c *paint.Canvas, move passage, share float64) {
	from, to := p.centre(move.From), p.centre(move.To)
	colour := p.trailColour(move.route, move.Piece)
	if p.overview {
		// The second route is thinner, so that the first shows where they coincide.
		reach := both(max(1, p.cell*0.25))
		if p.compares() && move.route == 0 {
			reach = reach.Add(both(1.5))
		}
		c.FillRect(from.Around(reach).Union(from.Towards(to, share).Around(reach)), colour)
		return
	}

	lane := p.lanes[move]
	h, _ := course(move.Move)
	h = h.forwards()
	gap := p.cell * min(0.24, 0.6/float64(lane.of))
	aside := paint.Pt(float64(h.right), float64(h.down)).Unit().Turned().Mul(gap * (float64(lane.of-1)/2 - float64(lane.index)))
	from, to = from.Add(aside), to.Add(aside)

	ahead := to.Sub(from).Unit()
	width := max(2, min(p.cell*0.11, gap*0.5))
	length := to.Sub(from).Len()
	tip := length - p.clearance(move.To)
	head := min(width*2.5+1, tip-p.cell*0.2)
	along := func(distance float64) paint.Point { return from.Add(ahead.Mul(distance)) }
	end := along(min(length*share, tip-head))

	// A pale casing makes each trail a bridge over those before it.
	casing := max(1, p.cell*0.028)
	c.Fill(stroke(from, end, width+2*casing, false), white)
	if share == 1 {
		c.Fill(arrowhead(along(tip+casing*1.8), ahead, head+casing*2.8), white)
		c.Fill(arrowhead(along(tip), ahead, head), colour)
	}
	c.Fill(stroke(from, end, width, move.route == 1), colour)
}

// trailBounds holds all that drawTrail and drawPiece draw between two points.
func (p *picture) trailBounds(from, to paint.Point) image.Rectangle {
	reach := both(p.unit/2 + 2)
	return from.Around(reach).Union(to.Around(reach))
}

// clearance is how far short of a cell's centre an arrow ends, so that what is
// in the cell does not cover its head.
func (p *picture) clearance(cell solver.Cell) float64 {
	switch n := p.badgesAt[cell]; {
	case p.isTaken(cell):
		return p.cell * 0.39
	case n > 1:
		return p.cell * 0.33
	case n == 1:
		return min(p.cell*0.45, p.badgeRadius()*1.15)
	default:
		return 0
	}
}

func stroke(from, to paint.Point, width float64, dashed bool) paint.Shape {
	if !dashed {
		return paint.Line(from, to, width)
	}
	var dashes paint.Shape
	back, length := from.Sub(to).Unit(), from.Sub(to).Len()
	for d := 0.0; d < length; d += width * 2.6 {
		dashes = append(dashes, paint.Line(to.Add(back.Mul(d)), to.Add(back.Mul(min(length, d+width))), width)...)
	}
	return dashes
}

func arrowhead(tip, ahead paint.Point, length float64) paint.Shape {
	base, wing := tip.Sub(ahead.Mul(length)), ahead.Turned().Mul(length*0.6)
	return paint.Polygon(tip, base.Add(wing), base.Sub(wing))
}
