package picture

import (
	"image"
	"slices"

	"github.com/rollbot/rollbot/solver"
)

// leaveOutTitle drops the strips along the top or the bottom that have no walls or grid lines, as far as a line of type in them.
// It reports whether that is on the floor's colour, and so may be written on the board.
func (p *plan) leaveOutTitle(d solver.Direction) (isUnsure bool) {
	rest, isRuled := p.box, func(i int) bool { return p.hasGridLine(i, 0) }
	for rest.Dy() > 3 && !slices.ContainsFunc(p.along(rest, d, 0), p.walled) && shareOf(p.along(rest, d, 0), isRuled) < 0.4 {
		rest = grown(rest, d, -1)
	}
	for n := 0; grown(rest, d, n) != p.box; n++ {
		strip := stripOf(rest, d, n+1)
		if shareOf(p.in(strip), p.isPlain) < 1 && p.hasType(strip) && !p.hasType(rest) {
			if last := p.along(rest, d, 0); p.isRock(last) || n == 0 && p.hasGridLines(last) {
				p.box = rest
				return false
			}
			p.box = grown(rest, d, n)
			return n > 0 || p.groundOf(p.in(strip)).isNear(p.floor.ground(p.sheet), faintLine)
		}
	}
	return false
}

// hasType reports whether some lines of pixels in a box cross many fine strokes close together, over more than a cell, as a title's do.
func (g grid) hasType(box image.Rectangle) bool {
	const fewest = 7
	from, to := g.pixelAt(float64(box.Min.X), float64(box.Min.Y)), g.pixelAt(float64(box.Max.X), float64(box.Max.Y))
	widest, lines := min(max(14, int(0.35*g.across.pitch)), int(0.7*g.across.pitch)), 0 // pixels between two strokes
	for y := max(int(from.y)+1, 0) | 1; y < min(int(to.y), g.size().Y) && lines < 2; y += 2 {
		strokes, first, last := 0, 0, -widest
		for _, x := range g.strokesOn(y) {
			if float64(x) < from.x || float64(x) > to.x {
				continue
			}
			if x-last > widest {
				strokes, first = 0, x
			}
			if strokes, last = strokes+1, x; strokes >= fewest && float64(last-first) >= 1.2*g.across.pitch {
				lines++
				break
			}
		}
	}
	return lines > 1
}

// strokesOn returns where a line of pixels crosses something fine and dark, or fine and bright.
func (p *pyramid) strokesOn(y int) []int {
	if p.crossed == nil {
		p.crossed = map[int][]int{}
	}
	places, ok := p.crossed[y]
	if row := p.levels[0].row(y); !ok {
		isStroke := func(x, reach int) bool {
			return !row[x].isNear(row[x-reach], 3*faintInk) && row[x].offBlend(row[x-reach], row[x+reach]) >= 3*faintInk
		}
		for x := 3; x < len(row)-3; x++ {
			if isStroke(x, 2) || isStroke(x, 3) {
				places, x = append(places, x), x+2
			}
		}
		p.crossed[y] = places
	}
	return places
}

// hasTitle reports whether there is a line of type just inside an edge, whose strokes would pass for walls.
func (s *sheet) hasTitle(box image.Rectangle, d solver.Direction) bool {
	const depth = 2
	edge := grown(box, opposite(d), depth-box.Dy())
	return box.Dy() > 2*depth && s.hasType(edge) && !s.hasType(grown(box, d, -depth))
}
