package photo

import (
	"slices"
)

const (
	greyTint    = 1.9 // the most that coloured light tints the border
	borderLevel = 140 // the border's brightness once the light is corrected
	clearOfEdge = 3   // pixels from an edge to be clear of its blur
)

// A frame is an outline that may hold a board. It is usually the border's inner
// edge, but is the outer one when the floor is too like the border to part them.
type frame struct {
	quad
	border   sides      // what grey looks like along each side
	bordered bool       // both of the border's edges were seen, and this is the inner
	widths   [4]float64 // of the border on each side, if bordered
	whole    bool       // it is the edge of the picture
}

func (f frame) scaled(k float64) frame {
	f.quad = f.quad.scaled(k)
	for i := range f.widths {
		f.widths[i] *= k
	}
	return f
}

// sides holds a colour for each side of a quad.
type sides [4]colour

func (s sides) tint() float32 { return max(s[0].tint(), s[1].tint(), s[2].tint(), s[3].tint()) }

// grey reports whether s could be one grey thing under uneven, coloured light.
func (s sides) grey() bool {
	levels := []float32{s[0].brightness(), s[1].brightness(), s[2].brightness(), s[3].brightness()}
	return s.tint() < greyTint && slices.Min(levels) > max(15, slices.Max(levels)/4)
}

// around returns the usual colour at the given distances outside q's sides.
func (r raster) around(q quad, out [4]float64) (s sides) {
	for i := range s {
		s[i] = medianColour(r.along(q, i, out[i]))
	}
	return s
}

func evenly(d float64) [4]float64 { return [4]float64{d, d, d, d} }

func (r raster) bounds() quad {
	w, h := float64(r.w), float64(r.h)
	return quad{{0, 0}, {w, 0}, {w, h}, {0, h}}
}

// findFrames returns the places where a board may be, likeliest first.
func findFrames(r raster) []frame {
	outlines := findOutlines(r)
	var frames []frame
	for _, q := range outlines {
		if f, ok := r.frame(q, outlines); ok {
			frames = append(frames, f)
		}
	}
	// A frame that holds another is the border's outer edge, or something beyond it.
	var inner, outer []frame
	for i, f := range frames {
		isFloor := func(g frame) bool {
			return f.holds(g.quad) && (g.bordered || !f.bordered && r.around(g.quad, evenly(clearOfEdge)).grey())
		}
		if slices.ContainsFunc(frames[i+1:], isFloor) {
			f.bordered = false
			outer = append(outer, f)
		} else {
			inner = append(inner, f)
		}
	}
	slices.Reverse(outer)
	return append(inner, outer...)
}

// frame finds the grey that goes with an outline, if there is any.
func (r raster) frame(q quad, outlines []quad) (frame, bool) {
	for _, outer := range slices.Backward(outlines) {
		if outer.surrounds(q) {
			if border := r.between(outer, q); border.grey() {
				return frame{quad: q, border: border, bordered: true, widths: outer.gaps(q)}, true
			}
		}
	}
	if gaps := r.bounds().gaps(q); r.bounds().surrounds(q) && slices.Max(gaps[:])-slices.Min(gaps[:]) < 2 {
		border := r.between(r.bounds(), q) // a screenshot, cropped to the border
		return frame{quad: q, border: border, bordered: true, widths: gaps}, border.grey()
	}
	border := r.around(q, evenly(clearOfEdge))
	if inside := r.around(q, evenly(-clearOfEdge)); inside.grey() && (!border.grey() || inside.tint() < border.tint()) {
		border = inside
	}
	return frame{quad: q, border: border}, border.grey()
}

// wholeFrame takes the picture itself as the frame, under plain white light.
func (r raster) wholeFrame() frame {
	grey := colour{borderLevel, borderLevel, borderLevel}
	return frame{quad: r.bounds(), border: sides{grey, grey, grey, grey}, whole: true}
}

func (r raster) between(outer, inner quad) sides {
	gaps := outer.gaps(inner)
	for i := range gaps {
		gaps[i] = min(gaps[i]/2, 2*clearOfEdge)
	}
	return r.around(inner, gaps)
}

// holds reports whether inner lies within q and takes up a good part of it.
func (q quad) holds(inner quad) bool {
	gaps := q.gaps(inner)
	return slices.Min(gaps[:]) > -2 && inner.area() > q.area()/4
}

// surrounds reports whether q and inner could be the two edges of one border.
func (q quad) surrounds(inner quad) bool {
	gaps := q.gaps(inner)
	narrowest, widest := slices.Min(gaps[:]), slices.Max(gaps[:])
	return narrowest > 2 && widest < 3*narrowest && inner.area() > q.area()/4
}
