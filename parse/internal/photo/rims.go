package photo

import "math"

const (
	spokes    = 24 // the points at which a circle is tested
	beyondRim = 3  // pixels from a rim to be clear of its blur
)

// A rimFinder tests circles against the slopes of a redrawn board.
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

func (s spoke) along(g slope) float32 { return g.dx*s.cos + g.dy*s.sin }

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

// A rim is how well a circle follows an edge.
type rim struct {
	contrast float32
	gaps     int // the spokes at which no edge shows
}

// trace follows a circle, and reports whether enough of it is a rim.
// On a rim the slope points along the spoke and eases further out; round a
// square of floor it does neither towards the corners.
func (f *rimFinder) trace(x, y, radius int) (rim, bool) {
	const mayMiss, mayDrown = 6, 12
	var total float32
	missed, drowned := 0, 0
	for i, s := range &f.rings[radius] {
		g, next := f.at(x+s.dx, y+s.dy), f.rings[radius+beyondRim][i]
		along, across := s.along(g), g.dy*s.cos-g.dx*s.sin
		beyond := f.at(x+next.dx, y+next.dy)
		eases := beyond.drowned || s.along(beyond)*along < along*along
		switch radial := abs(along) - 1.7*abs(across); {
		case g.drowned:
			drowned++
		case radial >= f.faintest && eases:
			total += sqrt(radial)
		default:
			missed++
		}
		if drowned > mayDrown || missed+drowned/4 > mayMiss {
			return rim{}, false
		}
	}
	return rim{total, missed + drowned}, true
}

// repeats reports whether b's rim is much the same in a neighbouring cell, as
// it is when blurred grid lines have rounded off an empty square.
func (f *rimFinder) repeats(b ball) bool {
	x, y := int(b.centre.x), int(b.centre.y)
	twins := 0
	for _, step := range [...][2]int{{-1, -1}, {0, -1}, {1, -1}, {-1, 0}, {1, 0}, {-1, 1}, {0, 1}, {1, 1}} {
		alike, unlike := 0, 0
		for _, s := range &f.rings[int(b.radius)] {
			here, there := f.at(x+s.dx, y+s.dy), f.at(x+s.dx+step[0]*cellSide, y+s.dy+step[1]*cellSide)
			switch ratio := s.along(there) / s.along(here); {
			case here.drowned || there.drowned:
			case ratio > 0.4:
				alike++
			default:
				unlike++
			}
		}
		if alike > unlike && alike >= spokes/4 {
			twins++
		}
	}
	return twins >= 2 // one may be a second ball
}
