package photo

import (
	"cmp"
	"math"
	"slices"
)

const (
	whiteTint    = 1.4 // the most tinted that white looks once the light is corrected
	smallestBall = 5   // radius, in pixels of a board drawn cellSide to the cell
	largestBall  = 11
	beyondRim    = 3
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
	dimmest := max(0.75*borderLevel, 0.45*p.floor.whiteness())
	var found []ball
	for i, c := range s.pix {
		if c.whiteness() < dimmest || c.tint() > whiteTint || rims.slopes[i].drowned {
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
		if len(balls) > 0 && b.contrast < 0.45*balls[0].contrast {
			break // a second ball would be about as plain to see as the first
		}
		if !slices.ContainsFunc(balls, overlaps) && s.looksLikeBall(b, p) {
			balls = append(balls, b)
		}
	}
	return balls
}

// looksLikeBall reports whether the disc is white throughout, and not merely a
// patch of floor or the blurred gap between blocks.
func (s survey) looksLikeBall(b ball, p palette) bool {
	var inside, outside []colour
	for i := range spokes {
		sin, cos := math.Sincos(2 * math.Pi * float64(i) / spokes)
		in, out := b.centre.plus(point{cos, sin}.times(0.6*b.radius)), b.centre.plus(point{cos, sin}.times(b.radius+beyondRim))
		if s.materialAt(int(in.x), int(in.y)) == block {
			return false
		}
		inside = append(inside, s.sample(in))
		if m := s.materialAt(int(out.x), int(out.y)); m == floor || m == goal {
			outside = append(outside, s.sample(out))
		}
	}
	c, around := medianColour(inside), medianColour(outside)
	if c.tint() > whiteTint {
		return false
	}
	// Only on a floor that is nearly white may a ball be no whiter than it.
	if p.floor.tint() < 1.3 && p.floor.whiteness() > 1.1*borderLevel {
		return c.whiteness() > 0.7*around.whiteness()
	}
	return c.whiteness() > 1.05*around.whiteness() && (c.tint() < p.floor.tint() || c.tint() < 1.25)
}

type rimFinder struct {
	w, h     int
	slopes   []slope
	faintest float32
	rings    [largestBall + beyondRim + 1][spokes]spoke
}

// A slope is the change per pixel in whichever channel changes most.
type slope struct {
	dx, dy  float32
	drowned bool // by the edge of a block
}

type spoke struct {
	dx, dy   int
	cos, sin float32
}

func newRimFinder(s survey) *rimFinder {
	f := &rimFinder{w: s.w, h: s.h, slopes: make([]slope, len(s.pix))}
	var noise []float32
	for i := range f.slopes {
		f.slopes[i] = s.slopeAt(i%s.w, i/s.w)
		if g := f.slopes[i]; i%7 == 0 && s.materials[i] == floor {
			noise = append(noise, sqrt(g.dx*g.dx+g.dy*g.dy))
		}
	}
	f.faintest = max(1.2, 1.5*quantile(noise, 0.2))
	for radius := range f.rings {
		for i := range spokes {
			sin, cos := math.Sincos(2 * math.Pi * float64(i) / spokes)
			dx, dy := int(math.Round(cos*float64(radius))), int(math.Round(sin*float64(radius)))
			f.rings[radius][i] = spoke{dx, dy, float32(cos), float32(sin)}
		}
	}
	return f
}

func (s survey) slopeAt(x, y int) slope {
	h, v := s.at(x+1, y).minus(s.at(x-1, y)).times(0.5), s.at(x, y+1).minus(s.at(x, y-1)).times(0.5)
	g := slope{dx: h.r, dy: v.r}
	if h.b*h.b+v.b*v.b > g.dx*g.dx+g.dy*g.dy {
		g = slope{dx: h.b, dy: v.b}
	}
	g.drowned = s.materialAt(x-2, y) == block || s.materialAt(x+2, y) == block ||
		s.materialAt(x, y-2) == block || s.materialAt(x, y+2) == block
	return g
}

// at treats the border, which is beyond the picture, as it does a block.
func (f *rimFinder) at(x, y int) slope {
	if x < 1 || y < 1 || x >= f.w-1 || y >= f.h-1 {
		return slope{drowned: true}
	}
	return f.slopes[y*f.w+x]
}

// contrast measures how well a circle follows a rim, or returns 0 if it does not.
// On a rim the slope points along the spoke and eases further out; round a
// square of floor it does neither towards the corners.
func (f *rimFinder) contrast(x, y, radius int) float32 {
	const mayMiss, mayDrown = 6, 12
	var total float32
	missed, drowned := 0, 0
	for i, s := range &f.rings[radius] {
		g, next := f.at(x+s.dx, y+s.dy), f.rings[radius+beyondRim][i]
		along, across := g.dx*s.cos+g.dy*s.sin, g.dy*s.cos-g.dx*s.sin
		beyond := f.at(x+next.dx, y+next.dy)
		eases := beyond.drowned || (beyond.dx*s.cos+beyond.dy*s.sin)*along < along*along
		switch clear := abs(along) - 1.7*abs(across); {
		case g.drowned:
			drowned++
		case clear >= f.faintest && eases:
			total += sqrt(clear)
		default:
			missed++
		}
		if drowned > mayDrown || missed+drowned/4 > mayMiss {
			return 0
		}
	}
	return total
}
