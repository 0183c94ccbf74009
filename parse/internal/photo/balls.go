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
)

// A ball is a white disc.
type ball struct {
	centre point
	radius float64
	rim
}

func (b ball) covers(p point) bool { return b.centre.distance(p) < b.radius+2.5 }

// findBalls looks for round rims rather than for white patches, so that it
// finds a ball on a pale floor by its shading, and is not fooled by glare.
func findBalls(s survey) []ball {
	rims := newRimFinder(s)
	dimmest := max(0.75*borderLevel, 0.45*s.floor.whiteness())
	var found []ball
	for i, c := range s.pix {
		if c.whiteness() < dimmest || c.tint() > whiteTint || rims.slopes[i].drowned {
			continue
		}
		x, y := i%s.w, i/s.w
		for radius := smallestBall; radius <= largestBall; radius++ {
			if rim, ok := rims.trace(x, y, radius); ok {
				found = append(found, ball{point{float64(x) + 0.5, float64(y) + 0.5}, float64(radius), rim})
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
		if !slices.ContainsFunc(balls, overlaps) && s.looksLikeBall(b) && !rims.repeats(b) {
			balls = append(balls, b)
		}
	}
	return balls
}

// looksLikeBall reports whether the disc is white throughout, and not merely a
// patch of floor or the blurred gap between blocks.
func (s survey) looksLikeBall(b ball) bool {
	var inside, nearby []colour
	for i := range spokes {
		sin, cos := math.Sincos(2 * math.Pi * float64(i) / spokes)
		in, out := b.centre.plus(point{cos, sin}.times(0.6*b.radius)), b.centre.plus(point{cos, sin}.times(cellSide))
		if s.materialAt(int(in.x), int(in.y)) == block {
			return false
		}
		inside = append(inside, s.sample(in))
		if s.materialAt(int(out.x), int(out.y)) == floor {
			nearby = append(nearby, s.sample(out))
		}
	}
	c, ground := medianColour(inside), s.floor
	if len(nearby) >= 3 {
		// Blur darkens the floor beside blocks, so take a bright sample.
		slices.SortFunc(nearby, func(a, b colour) int { return cmp.Compare(a.whiteness(), b.whiteness()) })
		ground = nearby[len(nearby)*3/4]
	}
	switch {
	case c.tint() > whiteTint:
		return false
	case c.whiteness() > 1.12*ground.whiteness() && c.tint() < max(ground.tint(), 1.25), c.tint() < ground.tint()-0.15:
		return true
	}
	// A ball may be no whiter than a pale floor, but then only a full rim shows that it is one.
	return s.floor.whiteness() > borderLevel && c.whiteness() > 0.7*ground.whiteness() && b.gaps <= spokes/3
}
