package picture

import (
	"image"
	"slices"

	"github.com/rollbot/rollbot/solver"
)

// leaveOutTitle drops the strips along the top or the bottom as far as the last that has a line of type and no walls.
// It reports whether what is left plainly ends there, as it does not if a strip with no walls comes next.
func (p *plan) leaveOutTitle(d solver.Direction) (isCut bool) {
	rest := p.box
	for rest.Dy() > 3 && !slices.ContainsFunc(p.along(rest, d, 0), p.walled) {
		rest = grown(rest, d, -1)
	}
	for n := 0; grown(rest, d, n) != p.box; n++ {
		if strip := grown(grown(rest, d, n+1), opposite(d), -rest.Dy()-n); shareOf(p.in(strip), p.isPlain) < 1 && p.hasType(strip) {
			if p.hasType(rest) { // the cells are written on
				return false
			}
			p.box = grown(rest, d, n)
			return n == 0
		}
	}
	return false
}

// hasType reports whether some line of pixels in a box crosses many fine strokes close together, over two cells or more, as a title's does.
func (s *sheet) hasType(box image.Rectangle) bool {
	const fewest, widest = 7, 14 // strokes, and pixels between them
	from, to := s.pixelAt(float64(box.Min.X), float64(box.Min.Y)), s.pixelAt(float64(box.Max.X), float64(box.Max.Y))
	lines := 0
	for y := int(from.y) + 1; y < int(to.y); y += 2 {
		strokes, first, last := 0, 0, -widest
		for x := int(from.x) + 1; x < int(to.x) && (strokes < fewest || float64(last-first) < 1.2*s.across.pitch); x++ {
			c := s.levels[0].at(x, y)
			if c.offBlend(s.levels[0].at(x-2, y), s.levels[0].at(x+2, y)) < 3*faintInk || x < last+3 {
				continue
			}
			if x-last > min(widest, int(0.7*s.across.pitch)) {
				strokes, first = 0, x
			}
			strokes, last = strokes+1, x
		}
		lines += int(oneIf(strokes >= fewest && float64(last-first) >= 1.2*s.across.pitch))
	}
	return lines > 1
}

// hasTitle reports whether there is a line of type just inside an edge, whose strokes would pass for walls.
func (s *sheet) hasTitle(box image.Rectangle, d solver.Direction) bool {
	const depth = 2
	edge := grown(box, opposite(d), depth-box.Dy())
	return box.Dy() > 2*depth && s.hasType(edge) && !s.hasType(grown(box, d, -depth))
}
