package picture

import (
	"cmp"
	"image"
	"math"
	"slices"

	"github.com/rollbot/rollbot/solver"
)

// An edge of a box is named by the direction in which one leaves by it.

// grown moves one edge of a box n cells outwards.
func grown(box image.Rectangle, d solver.Direction, n int) image.Rectangle {
	switch d {
	case solver.Up:
		box.Min.Y -= n
	case solver.Down:
		box.Max.Y += n
	case solver.Left:
		box.Min.X -= n
	case solver.Right:
		box.Max.X += n
	}
	return box
}

// stripOf returns the row or column along one edge of a box, moved n cells outwards.
func stripOf(box image.Rectangle, d solver.Direction, n int) image.Rectangle {
	depth := wayOf(d).of(box.Size())
	return grown(grown(box, d, n), opposite(d), 1-depth-n)
}

// along returns the cells of that strip.
func (g grid) along(box image.Rectangle, d solver.Direction, n int) []int {
	return g.in(stripOf(box, d, n))
}

// beyond is the share of the joints on the outer side of some cells that pass a test.
func (s *sheet) beyond(cells []int, d solver.Direction, test func(int, way) bool) float64 {
	w := wayOf(d)
	step := s.stride(w) * int(oneIf(d == solver.Down || d == solver.Right))
	return shareOf(cells, func(i int) bool { return i+step >= s.stride(w) && i+step < s.cells() && test(i+step, w) })
}

// flanks counts the ends of a strip, which lies across some way, at which a joint passes a test.
func (s *sheet) flanks(strip []int, w way, test func(int, way) bool) int {
	if len(strip) == 0 {
		return 0
	}
	return countOf([]int{strip[0], strip[len(strip)-1] + s.stride(1-w)}, func(i int) bool { return i >= s.stride(1-w) && i < s.cells() && test(i, 1-w) })
}

// overhang is how far the picture goes on beyond an edge, in cells.
func (g grid) overhang(box image.Rectangle, d solver.Direction) float64 {
	w := wayOf(d)
	a, size := g.axis(w), float64(w.of(g.size()))
	if d == solver.Up || d == solver.Left {
		return a.at(float64(w.of(box.Min))) / a.pitch
	}
	return (size - a.at(float64(w.of(box.Max)))) / a.pitch
}

func (s *sheet) hasLine(i int, w way) bool { return s.joints[w][i].isLine() }

// hasFirmLine reports whether a joint has more than the ringing that scaling and JPEG leave at a change of colour.
func (s *sheet) hasFirmLine(i int, w way) bool {
	return s.joints[w][i].line > max(2.5*faintLine, 0.13*s.squares[i].ground.distance(s.squares[i-s.stride(w)].ground))
}

// hasGridLine tells a line that is straight and in its place from the strokes of some writing.
func (s *sheet) hasGridLine(i int, w way) bool {
	return s.hasLine(i, w) && s.joints[w][i].isEven && abs(s.joints[w][i].offset) < s.slop()
}

func (s *sheet) endsPicture(i int, w way) bool {
	return (s.squares[i].kind == nil) != (s.squares[i-s.stride(w)].kind == nil)
}

// endsCell reports whether something ends just where a cell does.
func (s *sheet) endsCell(i int, w way) bool {
	if s.endsPicture(i, w) {
		at, size := s.axis(w).at(float64(w.of(s.point(i)))), float64(w.of(s.size()))
		return min(math.Abs(at), math.Abs(at-size)) < 0.3*s.axis(w).pitch+0.4 || s.separates(i, w)
	}
	return s.separates(i, w)
}

// hasGridLines reports whether the cells of a strip have lines between them.
func (s *sheet) hasGridLines(strip []int) bool {
	if len(strip) < 3 {
		return false
	}
	w := way(oneIf(strip[1]-strip[0] > 1))
	return shareOf(strip[1:], func(i int) bool {
		return s.joints[w][i].isLine() && s.squares[i].hasGround()
	}) > 0.6
}

// groundOf returns the usual ground of some cells. It is one that they have, as the median of three tints is not.
func (s *sheet) groundOf(cells []int) colour {
	grounds := each(cells, func(i int) colour { return s.squares[i].ground })
	median := medianColour(grounds)
	if len(grounds) == 0 {
		return median
	}
	return slices.MinFunc(grounds, func(a, b colour) int { return cmp.Compare(a.distance(median), b.distance(median)) })
}

// isRuledPast reports whether grid lines go on beyond an edge of a box.
func (s *sheet) isRuledPast(box image.Rectangle) bool {
	return slices.ContainsFunc(solver.Directions[:], func(d solver.Direction) bool {
		next, w := s.along(box, d, 1), 1-wayOf(d)
		return len(next) > 5 && shareOf(next[1:], func(i int) bool { return s.hasLine(i, w) && s.isAligned(i, w) }) > 0.6
	})
}

// shareBeyond is how much of the picture has about some colour, so many cells beyond one edge of the grid.
func (g grid) shareBeyond(d solver.Direction, out float64, paint colour, limit float32) float64 {
	at := g.sampler(0)
	return shareOf(g.outerSides(d), func(s side) bool {
		x, y := s.at(0.5, out)
		return g.isInPicture(x, y) && at(x, y).isNear(paint, limit)
	})
}
