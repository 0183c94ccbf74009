package paint

import (
	"image"
	"math"

	"golang.org/x/image/vector"
)

// Point is a position or an offset in pixels, with Y growing downwards.
type Point struct{ X, Y float64 }

// Pt is shorthand for Point{X: x, Y: y}.
func Pt(x, y float64) Point { return Point{x, y} }

// Add returns p+q.
func (p Point) Add(q Point) Point { return Point{p.X + q.X, p.Y + q.Y} }

// Sub returns p-q.
func (p Point) Sub(q Point) Point { return Point{p.X - q.X, p.Y - q.Y} }

// Mul returns p scaled by k.
func (p Point) Mul(k float64) Point { return Point{p.X * k, p.Y * k} }

// Len returns the length of an offset.
func (p Point) Len() float64 { return math.Hypot(p.X, p.Y) }

// Unit returns p scaled to length 1. The zero offset points right.
func (p Point) Unit() Point {
	if p == (Point{}) {
		return Point{1, 0}
	}
	return p.Mul(1 / p.Len())
}

// Turned returns p turned a quarter clockwise.
func (p Point) Turned() Point { return Point{-p.Y, p.X} }

// Towards returns the point that lies the given share of the way from p to q.
func (p Point) Towards(q Point, share float64) Point { return p.Add(q.Sub(p).Mul(share)) }

// Around returns the pixels within reach of p, across and down.
func (p Point) Around(reach Point) image.Rectangle { return enclose(p.Sub(reach), p.Add(reach)) }

func enclose(low, high Point) image.Rectangle {
	return image.Rect(int(math.Floor(low.X)), int(math.Floor(low.Y)), int(math.Ceil(high.X)), int(math.Ceil(high.Y)))
}

// Shape is one or more closed outlines. Append shapes to fill them as one.
type Shape []edge

// edge leads from the end of the edge before it to its own end.
type edge struct {
	kind    edgeKind
	via, to Point
}

type edgeKind uint8

const (
	jump     edgeKind = iota // starts a new outline
	straight                 // ignores via
	curve                    // is a quadratic Bézier
)

func (s Shape) jump(to Point) Shape       { return append(s, edge{jump, to, to}) }
func (s Shape) line(to Point) Shape       { return append(s, edge{straight, to, to}) }
func (s Shape) curve(via, to Point) Shape { return append(s, edge{curve, via, to}) }

// quarter adds a quarter circle about centre, from the offset from to the
// offset to, in curves short enough to pass for true arcs.
func (s Shape) quarter(centre, from, to Point) Shape {
	const tan = math.Sqrt2 - 1 // of a sixteenth of a turn
	return s.line(centre.Add(from)).
		curve(centre.Add(from).Add(to.Mul(tan)), centre.Add(from.Add(to).Mul(1/math.Sqrt2))).
		curve(centre.Add(to).Add(from.Mul(tan)), centre.Add(to))
}

// Polygon joins the corners in order.
func Polygon(corners ...Point) Shape {
	s := make(Shape, 0, len(corners)).jump(corners[0])
	for _, corner := range corners[1:] {
		s = s.line(corner)
	}
	return s
}

// Line is a stroke with round ends.
func Line(from, to Point, width float64) Shape {
	ahead := to.Sub(from).Unit().Mul(width / 2)
	right := ahead.Turned()
	back, left := ahead.Mul(-1), right.Mul(-1)
	return make(Shape, 0, 13).jump(to.Add(left)).
		quarter(to, left, ahead).quarter(to, ahead, right).
		quarter(from, right, back).quarter(from, back, left)
}

// Disc is a filled circle.
func Disc(centre Point, radius float64) Shape { return Line(centre, centre, 2*radius) }

// Ring is a circle of the given outer radius, drawn with a stroke.
func Ring(centre Point, radius, width float64) Shape {
	// The inner circle runs the other way round, which makes it a hole.
	up, left := Point{0, width - radius}, Point{width - radius, 0}
	down, right := up.Mul(-1), left.Mul(-1)
	return Disc(centre, radius).jump(centre.Add(up)).
		quarter(centre, up, left).quarter(centre, left, down).
		quarter(centre, down, right).quarter(centre, right, up)
}

// Corners are the radii of a box's corners, clockwise from the top left.
type Corners [4]float64

// Round returns four corners of one radius.
func Round(radius float64) Corners { return Corners{radius, radius, radius, radius} }

// Box is a rectangle that extends by reach to either side of its centre.
func Box(centre, reach Point, corners Corners) Shape {
	s := make(Shape, 0, 13).jump(centre.Sub(Point{reach.X, 0}))
	from := Point{-1, 0}
	for _, radius := range corners {
		to := from.Turned()
		out := from.Add(to)
		pivot := centre.Add(Point{out.X * (reach.X - radius), out.Y * (reach.Y - radius)})
		s = s.quarter(pivot, from.Mul(radius), to.Mul(radius))
		from = to
	}
	return s
}

// Place returns s scaled about the origin, which is then moved to at.
func (s Shape) Place(at Point, scale float64) Shape {
	placed := make(Shape, len(s))
	for i, e := range s {
		placed[i] = edge{e.kind, at.Add(e.via.Mul(scale)), at.Add(e.to.Mul(scale))}
	}
	return placed
}

// Outlines splits s into its outlines. Filling each fills the holes of s too.
func (s Shape) Outlines() []Shape {
	var outlines []Shape
	start := 0
	for i := range s {
		if i+1 == len(s) || s[i+1].kind == jump {
			outlines = append(outlines, s[start:i+1])
			start = i + 1
		}
	}
	return outlines
}

// Bounds returns the pixels that filling s may touch.
func (s Shape) Bounds() image.Rectangle {
	if len(s) == 0 {
		return image.Rectangle{}
	}
	low, high := s[0].to, s[0].to
	for _, e := range s {
		low = Point{min(low.X, e.via.X, e.to.X), min(low.Y, e.via.Y, e.to.Y)}
		high = Point{max(high.X, e.via.X, e.to.X), max(high.Y, e.via.Y, e.to.Y)}
	}
	return enclose(low, high)
}

func (s Shape) trace(z *vector.Rasterizer, origin Point) {
	for _, e := range s {
		via, to := e.via.Sub(origin), e.to.Sub(origin)
		switch e.kind {
		case jump:
			z.ClosePath()
			z.MoveTo(float32(to.X), float32(to.Y))
		case straight:
			z.LineTo(float32(to.X), float32(to.Y))
		case curve:
			z.QuadTo(float32(via.X), float32(via.Y), float32(to.X), float32(to.Y))
		}
	}
	z.ClosePath()
}
