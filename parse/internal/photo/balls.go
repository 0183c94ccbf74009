package photo

import (
	"cmp"
	"math"
	"slices"
)

const (
	whiteTint    = 1.4 // the most tinted that white looks once the light is corrected
	smallestBall = 4   // radius, in pixels of a board drawn cellSide to the cell
	largestBall  = 11
	spokes       = 24
)

// A ball is a white disc.
type ball struct {
	centre   point
	radius   float64
	contrast float32 // how sharp most of its rim is
}

func (b ball) covers(p point) bool { return b.centre.distance(p) < b.radius+2.5 }

// findBalls looks for round rims rather than for white patches, so that it
// finds a ball on a pale floor by its shading, and is not fooled by glare.
func findBalls(s survey, p palette) []ball {
	rims := newRimFinder(s)
	dimmest := max(0.75*borderLevel, 0.55*p.floor.whiteness())
	var found []ball
	for i, c := range s.pix {
		if c.whiteness() < dimmest || c.tint() > whiteTint {
			continue
		}
		x, y := i%s.w, i/s.w
		for radius := smallestBall; radius <= largestBall; radius++ {
			if contrast := rims.contrast(x, y, radius); contrast > 0 {
				found = append(found, ball{point{float64(x) + 0.5, float64(y) + 0.5}, float64(radius), contrast})
			}
		}
	}
	slices.SortStableFunc(found, func(a, b ball) int { return cmp.Compare(b.contrast, a.contrast) })
	var balls []ball
	for _, b := range found {
		overlaps := func(other ball) bool { return b.centre.distance(other.centre) < b.radius+other.radius-2 }
		if !slices.ContainsFunc(balls, overlaps) && s.looksWhite(b) {
			balls = append(balls, b)
		}
	}
	return balls
}

// looksWhite reports whether b is colourless and not much darker than what is round it.
func (s survey) looksWhite(b ball) bool {
	var inside, outside []colour
	for i := range spokes {
		sin, cos := math.Sincos(2 * math.Pi * float64(i) / spokes)
		inside = append(inside, s.sample(b.centre.plus(point{cos, sin}.times(b.radius/2))))
		outside = append(outside, s.sample(b.centre.plus(point{cos, sin}.times(b.radius+3))))
	}
	c := medianColour(inside)
	return c.tint() < whiteTint && c.whiteness() > 0.8*medianColour(outside).whiteness()
}

type rimFinder struct {
	w, h     int
	slopes   []gradient // of whiteness
	faintest float32
	rings    [largestBall + 1][spokes]spoke
}

type spoke struct {
	dx, dy   int
	cos, sin float32
}

func newRimFinder(s survey) *rimFinder {
	f := &rimFinder{w: s.w, h: s.h, slopes: make([]gradient, len(s.pix))}
	var noise []float32
	for i := range f.slopes {
		x, y := i%s.w, i/s.w
		dx := (s.at(x+1, y).whiteness() - s.at(x-1, y).whiteness()) / 2
		dy := (s.at(x, y+1).whiteness() - s.at(x, y-1).whiteness()) / 2
		f.slopes[i] = gradient{dx: dx, dy: dy}
		if i%7 == 0 && s.materials[i] == floor {
			noise = append(noise, sqrt(dx*dx+dy*dy))
		}
	}
	f.faintest = max(1.2, 2*quantile(noise, 0.25))
	for radius := smallestBall; radius <= largestBall; radius++ {
		for i := range spokes {
			sin, cos := math.Sincos(2 * math.Pi * float64(i) / spokes)
			dx, dy := int(math.Round(cos*float64(radius))), int(math.Round(sin*float64(radius)))
			f.rings[radius][i] = spoke{dx, dy, float32(cos), float32(sin)}
		}
	}
	return f
}

// contrast measures the slope that points along the spokes of a circle, or
// returns 0 if too many have none. A square has none towards its corners.
func (f *rimFinder) contrast(x, y, radius int) float32 {
	const mayMiss = spokes / 4
	var total float32
	missed := 0
	for _, s := range &f.rings[radius] {
		var slope float32
		if x, y := x+s.dx, y+s.dy; x >= 0 && y >= 0 && x < f.w && y < f.h {
			g := f.slopes[y*f.w+x]
			slope = abs(g.dx*s.cos+g.dy*s.sin) - 2*abs(g.dy*s.cos-g.dx*s.sin)
		}
		if slope >= f.faintest {
			total += sqrt(slope)
		} else if missed++; missed > mayMiss {
			return 0
		}
	}
	return total
}
