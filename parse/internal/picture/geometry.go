package picture

import (
	"math"
	"slices"
)

type point struct{ x, y float64 }

func (p point) plus(q point) point       { return point{p.x + q.x, p.y + q.y} }
func (p point) minus(q point) point      { return point{p.x - q.x, p.y - q.y} }
func (p point) times(k float64) point    { return point{p.x * k, p.y * k} }
func (p point) cross(q point) float64    { return p.x*q.y - p.y*q.x }
func (p point) distance(q point) float64 { return math.Hypot(p.x-q.x, p.y-q.y) }

// A quad is a convex quadrilateral, clockwise from its top left corner. Side i
// runs from corner i to the next: top, right, bottom, left.
type quad [4]point

func (q quad) side(i int) (from, to point) { return q[i], q[(i+1)%4] }

func (q quad) area() float64 { return q[2].minus(q[0]).cross(q[3].minus(q[1])) / 2 }

func (q quad) isUpright() bool {
	return max(q[1].distance(point{q[2].x, q[0].y}), q[3].distance(point{q[0].x, q[2].y})) < max(2.5, 0.008*q[0].distance(q[2]))
}

// size returns the mean lengths of opposite sides.
func (q quad) size() (w, h float64) {
	return (q[0].distance(q[1]) + q[3].distance(q[2])) / 2, (q[0].distance(q[3]) + q[1].distance(q[2])) / 2
}

// spanOf is how much of another quad's width or height q takes up, whichever is more.
func (q quad) spanOf(other quad) float64 {
	w, h := q.size()
	width, height := other.size()
	return max(w/width, h/height)
}

func (q quad) scaled(k float64) quad {
	return quad{q[0].times(k), q[1].times(k), q[2].times(k), q[3].times(k)}
}

// beside returns the point a share t along side i and then out pixels outside it.
func (q quad) beside(i int, t, out float64) point {
	from, to := q.side(i)
	along := to.minus(from)
	return from.plus(along.times(t)).plus(point{along.y, -along.x}.times(out / from.distance(to)))
}

// gaps returns how far the middle of each side of inner lies inside q's.
func (q quad) gaps(inner quad) []float64 {
	gaps := make([]float64, len(q))
	for i := range gaps {
		from, to := q.side(i)
		gaps[i] = to.minus(from).cross(inner.beside(i, 0.5, 0).minus(from)) / from.distance(to)
	}
	return gaps
}

// apartFrom reports whether all of other lies beyond one of q's sides.
func (q quad) apartFrom(other quad) bool {
	for i := range q {
		from, to := q.side(i)
		if !slices.ContainsFunc(other[:], func(p point) bool { return to.minus(from).cross(p.minus(from)) > 0 }) {
			return true
		}
	}
	return false
}

// holds reports whether inner lies within q and takes up a good part of it.
func (q quad) holds(inner quad) bool {
	return slices.Min(q.gaps(inner)) > -2 && inner.area() > q.area()/4
}

// A perspective maps the unit square onto a quad.
type perspective struct {
	origin, across, down point
	g, h                 float64
}

func (q quad) perspective() perspective {
	right, bottom := q[1].minus(q[2]), q[3].minus(q[2])
	excess := q[0].minus(q[1]).plus(q[2]).minus(q[3])
	g, h := excess.cross(bottom)/right.cross(bottom), right.cross(excess)/right.cross(bottom)
	return perspective{q[0], q[1].times(1 + g).minus(q[0]), q[3].times(1 + h).minus(q[0]), g, h}
}

func (p perspective) at(u, v float64) point {
	return p.origin.plus(p.across.times(u)).plus(p.down.times(v)).times(1 / (1 + p.g*u + p.h*v))
}
