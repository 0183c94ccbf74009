package photo

import (
	"cmp"
	"math"
	"slices"
)

const (
	leastSupport = 0.6 // the share of each side of an outline that must have an edge
	maxOutlines  = 40
)

// findOutlines returns the quadrilaterals drawn in r, largest first. Their
// sides must stop at their corners, which tells the border's two edges from
// the many shapes that grid lines, rows of blocks and shadows enclose.
func findOutlines(r raster) []quad {
	acrossEdges, downEdges := findEdges(r)
	across, down := acrossEdges.lines(r.h), downEdges.lines(r.w)
	var found []outline
	for _, top := range across {
		for _, bottom := range across {
			if middle := float64(r.w) / 2; top.offset(middle) < bottom.offset(middle) {
				found = append(found, outlinesBetween(top, bottom, down)...)
			}
		}
	}
	slices.SortStableFunc(found, func(a, b outline) int { return cmp.Compare(b.merit, a.merit) })
	var quads []quad
	for _, o := range found {
		if len(quads) < maxOutlines && !slices.ContainsFunc(quads, o.coincides) {
			quads = append(quads, o.quad)
		}
	}
	slices.SortStableFunc(quads, func(a, b quad) int { return cmp.Compare(b.area(), a.area()) })
	return quads
}

type outline struct {
	quad
	merit float64 // the length that has an edge, less the length that lacks one
}

func (o outline) coincides(q quad) bool {
	for i := range q {
		if q[i].distance(o.quad[i]) > 3.5 {
			return false
		}
	}
	return true
}

// A stretch is the part of a line between two corners.
type stretch struct {
	merit     float64
	overshoot int // at how many of its ends the edge carries on
}

func (l line) stretch(from, to float64) (stretch, bool) {
	const near, far = 3, 11 // where to look past a corner
	support := l.support(from, to)
	if to-from < shortestLine || support < leastSupport {
		return stretch{}, false
	}
	s := stretch{merit: (to - from) * (2*support - 1)}
	if l.support(from-far, from-near) > 0.7 {
		s.overshoot++
	}
	if l.support(to+near, to+far) > 0.7 {
		s.overshoot++
	}
	return s, true
}

// outlinesBetween closes top and bottom with each pair of the lines that run down.
func outlinesBetween(top, bottom line, down []line) []outline {
	// A false side leaves both of its neighbours overshooting, so one is put down to chance.
	const allowedOvershoot = 1
	type upright struct {
		stretch
		head, foot point
	}
	var uprights []upright
	for _, l := range down {
		head, foot := meet(top, l), meet(bottom, l)
		if s, ok := l.stretch(head.y, foot.y); ok && s.overshoot <= allowedOvershoot {
			uprights = append(uprights, upright{s, head, foot})
		}
	}
	var found []outline
	for _, left := range uprights {
		for _, right := range uprights {
			upper, upperOK := top.stretch(left.head.x, right.head.x)
			lower, lowerOK := bottom.stretch(left.foot.x, right.foot.x)
			q := quad{left.head, right.head, right.foot, left.foot}
			if upperOK && lowerOK && q.couldBeRectangle() &&
				upper.overshoot+lower.overshoot+left.overshoot+right.overshoot <= allowedOvershoot {
				found = append(found, outline{q, upper.merit + lower.merit + left.merit + right.merit})
			}
		}
	}
	return found
}

// couldBeRectangle reports whether every corner is within 45° of square.
func (q quad) couldBeRectangle() bool {
	for i := range q {
		a, b, c := q[i], q[(i+1)%4], q[(i+2)%4]
		if b.minus(a).cross(c.minus(b)) < a.distance(b)*b.distance(c)/math.Sqrt2 {
			return false
		}
	}
	return true
}
