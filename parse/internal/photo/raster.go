package photo

import (
	"math"
	"slices"
)

// A colour has channels from 0 to 255 as decoded, and beyond once the light is corrected.
type colour struct{ r, g, b float32 }

func (c colour) plus(d colour) colour   { return colour{c.r + d.r, c.g + d.g, c.b + d.b} }
func (c colour) minus(d colour) colour  { return colour{c.r - d.r, c.g - d.g, c.b - d.b} }
func (c colour) times(k float32) colour { return colour{c.r * k, c.g * k, c.b * k} }
func (c colour) dot(d colour) float32   { return c.r*d.r + c.g*d.g + c.b*d.b }
func (c colour) length() float32        { return sqrt(c.dot(c)) }
func (c colour) brightness() float32    { return (c.r + c.g + c.b) / 3 }

// whiteness is high only when every channel is.
func (c colour) whiteness() float32 { return min(c.r, c.g, c.b) }

// tint is 1 for a grey and grows with saturation. The offset keeps the noise
// in dark colours from counting.
func (c colour) tint() float32 { return (max(c.r, c.g, c.b) + 10) / (c.whiteness() + 10) }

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
	above := r.at(x, y).times(1 - u).plus(r.at(x+1, y).times(u))
	below := r.at(x, y+1).times(1 - u).plus(r.at(x+1, y+1).times(u))
	return above.times(1 - v).plus(below.times(v))
}

func (r raster) halved() raster {
	return paint(r.w/2, r.h/2, func(x, y int) colour {
		return r.sample(point{float64(2*x + 1), float64(2*y + 1)})
	})
}

func (r raster) enlarged(factor int) raster {
	return paint(r.w*factor, r.h*factor, func(x, y int) colour { return r.at(x/factor, y/factor) })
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
