package picture

import (
	"cmp"
	"image"
	"math"
	"slices"
)

// A colour has channels from 0 to 255 as decoded.
type colour struct{ r, g, b float32 }

func (c colour) plus(d colour) colour   { return colour{c.r + d.r, c.g + d.g, c.b + d.b} }
func (c colour) minus(d colour) colour  { return colour{c.r - d.r, c.g - d.g, c.b - d.b} }
func (c colour) times(k float32) colour { return colour{c.r * k, c.g * k, c.b * k} }
func (c colour) dot(d colour) float32   { return c.r*d.r + c.g*d.g + c.b*d.b }
func (c colour) length() float32        { return sqrt(c.dot(c)) }
func (c colour) brightness() float32    { return (c.r + c.g + c.b) / 3 }

func (c colour) distance(d colour) float32 { return c.minus(d).length() }

func (c colour) isGrey() bool { return c.hue().length() < sameLook }

func (c colour) isNear(d colour, limit float32) bool {
	gap := c.minus(d)
	return gap.dot(gap) < limit*limit
}

// hue is c less its brightness.
func (c colour) hue() colour { return c.minus(grey(c.brightness())) }

// hasHueOf reports whether two colours differ mostly in shade. A grey has no hue.
func (c colour) hasHueOf(d colour) bool {
	a, b := c.hue(), d.hue()
	return min(a.length(), b.length()) > 25 && a.dot(b) > 0.94*a.length()*b.length()
}

func grey(level float32) colour { return colour{level, level, level} }

func rgb(hex uint32) colour {
	return colour{float32(hex >> 16), float32(hex >> 8 & 0xFF), float32(hex & 0xFF)}
}

// offBlend returns how far c is from the nearest mixture of a and b.
func (c colour) offBlend(a, b colour) float32 {
	span := b.minus(a)
	share := min(max(c.minus(a).dot(span)/(span.dot(span)+1), 0), 1)
	return c.distance(a.plus(span.times(share)))
}

// resembles reports whether c could be paint in light or shadow.
func (c colour) resembles(paint colour, tolerance float32) bool {
	const noise, price = 10, 0.03 // the price is that of a change in brightness
	norm := paint.dot(paint) + 1
	light := (c.dot(paint)/norm + price) / (1 + price)
	rest := c.minus(paint.times(light))
	length, paintLength := c.length(), paint.length()
	limit := noise + tolerance*max(length, paintLength)
	return rest.dot(rest)+price*norm*(light-1)*(light-1) < limit*limit &&
		length < 1.6*paintLength+3*noise && length > 0.3*paintLength-noise
}

func meanColour(colours []colour) (mean colour) {
	for _, c := range colours {
		mean = mean.plus(c)
	}
	return mean.times(1 / float32(max(len(colours), 1)))
}

func furthestFrom(ground colour, colours []colour) colour {
	return slices.MaxFunc(colours, func(c, d colour) int { return cmp.Compare(c.distance(ground), d.distance(ground)) })
}

// medianColour takes each channel's median.
func medianColour(colours []colour) colour {
	r, g, b := make([]float32, len(colours)), make([]float32, len(colours)), make([]float32, len(colours))
	for i, c := range colours {
		r[i], g[i], b[i] = c.r, c.g, c.b
	}
	return colour{quantile(r, 0.5), quantile(g, 0.5), quantile(b, 0.5)}
}

// quantile sorts values and returns the one that a share q of them lie below, or 0 if there are none.
func quantile(values []float32, q float64) float32 {
	if len(values) == 0 {
		return 0
	}
	slices.Sort(values)
	return values[int(q*float64(len(values)))]
}

func sqrt(x float32) float32 { return float32(math.Sqrt(float64(x))) }
func abs(x float32) float32  { return max(x, -x) }

// A raster is a picture in which pixel (x, y) covers the square from there to (x+1, y+1).
type raster struct {
	w, h int
	pix  []colour
}

func newRaster(w, h int) raster { return raster{w, h, make([]colour, w*h)} }

func paint(w, h int, at func(x, y int) colour) raster {
	out := newRaster(w, h)
	for y := range h {
		row := out.row(y)
		for x := range row {
			row[x] = at(x, y)
		}
	}
	return out
}

func (r raster) row(y int) []colour { return r.pix[y*r.w : (y+1)*r.w] }

// at repeats the outermost pixels beyond the picture.
func (r raster) at(x, y int) colour {
	return r.pix[min(max(y, 0), r.h-1)*r.w+min(max(x, 0), r.w-1)]
}

// sample interpolates between the four nearest pixels.
func (r raster) sample(p point) colour {
	left, top := math.Floor(p.x-0.5), math.Floor(p.y-0.5)
	x, y, u, v := int(left), int(top), float32(p.x-0.5-left), float32(p.y-0.5-top)
	if x >= 0 && y >= 0 && x+1 < r.w && y+1 < r.h {
		i := y*r.w + x
		a, b, c, d := r.pix[i], r.pix[i+1], r.pix[i+r.w], r.pix[i+r.w+1]
		return a.times((1 - u) * (1 - v)).plus(b.times(u * (1 - v))).plus(c.times((1 - u) * v)).plus(d.times(u * v))
	}
	above := r.at(x, y).times(1 - u).plus(r.at(x+1, y).times(u))
	below := r.at(x, y+1).times(1 - u).plus(r.at(x+1, y+1).times(u))
	return above.times(1 - v).plus(below.times(v))
}

func (r raster) halved() raster {
	return paint(r.w/2, r.h/2, func(x, y int) colour {
		i := 2 * (y*r.w + x)
		return r.pix[i].plus(r.pix[i+1]).plus(r.pix[i+r.w]).plus(r.pix[i+r.w+1]).times(0.25)
	})
}

// A pyramid is a raster and its halvings, which are made when first needed.
type pyramid struct {
	levels  []raster
	totals  sums
	crossed map[int][]int     // see strokesOn
	boxes   []image.Rectangle // from findBoxes, once it has run
}

func (p *pyramid) sums() *sums {
	if p.totals.totals == nil {
		p.totals = sumsOf(p.levels[0])
	}
	return &p.totals
}

// level returns the halving whose pixels suit samples so far apart, and its scale.
func (p *pyramid) level(step float64) (raster, float64) {
	i, scale := 0, 1.0
	for ; step*scale >= 1.6 && min(p.levels[i].w, p.levels[i].h) >= 2; i, scale = i+1, scale/2 {
		if i+1 == len(p.levels) {
			p.levels = append(p.levels, p.levels[i].halved())
		}
	}
	return p.levels[i], scale
}

// blurred applies a 3×3 binomial filter.
func (r raster) blurred() raster {
	out := newRaster(r.w, r.h)
	for y := range r.h {
		above, level, below, row := r.row(max(y-1, 0)), r.row(y), r.row(min(y+1, r.h-1)), out.row(y)
		column := func(x int) colour { return above[x].plus(level[x].times(2)).plus(below[x]) }
		left, middle := column(0), column(0)
		for x := range row {
			right := column(min(x+1, r.w-1))
			row[x] = left.plus(middle.times(2)).plus(right).times(1.0 / 16)
			left, middle = middle, right
		}
	}
	return out
}

func (p *pyramid) size() image.Point { return image.Pt(p.levels[0].w, p.levels[0].h) }
