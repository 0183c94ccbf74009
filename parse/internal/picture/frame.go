package picture

import (
	"image"
	"math"
	"slices"
	"sync"
)

// A frame is a part of a flat picture that may hold a board.
type frame struct {
	*pyramid
	box     image.Rectangle
	outline quad // in the picture as it was sent
	// photograph means that the pixels were flattened, and are in the colours of [evenLight].
	photograph bool
	noisy      bool
	mayBeDrawn bool // it is taken for a photograph, but has no noise
	bordered   bool // it is the inner edge of a border whose outer edge was seen too
}

// A candidate is a frame whose pixels are made only if they are needed.
type candidate struct {
	place quad
	open  func() frame
}

// frameFinders returns the ways to find frames, the likeliest first.
func frameFinders(source *pyramid) []func() []candidate {
	r := source.levels[0]
	plain := r.plainShare()
	noisy := plain < 1.0/6
	boxed := func(box image.Rectangle) candidate {
		f := frame{pyramid: source, box: box, outline: quadOf(box), noisy: noisy}
		return candidate{place: f.outline, open: func() frame { return f }}
	}
	drawings := func() (found []candidate) {
		for _, box := range findBoxes(source) {
			found = append(found, boxed(box))
		}
		return found
	}
	quads := sync.OnceValue(func() []quad { return findQuads(source) })
	outlines := func(upright bool) func() []candidate {
		return func() (found []candidate) {
			for i, q := range quads() {
				if q.isUpright() != upright {
					continue
				}
				bordered := slices.ContainsFunc(quads()[i+1:], func(outer quad) bool { return outer.holds(q) && slices.Min(outer.gaps(q)) > 2 })
				box := image.Rect(int(q[0].x+0.5), int(q[0].y+0.5), int(q[2].x+0.5), int(q[2].y+0.5)).Intersect(image.Rect(0, 0, r.w, r.h))
				if upright && !box.Empty() {
					found = append(found, boxed(box))
				}
				if noisy || !upright || bordered {
					found = append(found, candidate{q, func() frame {
						f := flatten(source, q, bordered)
						f.mayBeDrawn = plain > 0.45
						return f
					}})
				}
			}
			return found
		}
	}
	if noisy {
		return []func() []candidate{outlines(false), drawings, outlines(true)}
	}
	return []func() []candidate{drawings, outlines(false), outlines(true)}
}

// plainShare tells a camera's picture from a computer's, in which much is of exactly one colour.
func (r raster) plainShare() float64 {
	const apart = 9 // more than a JPEG block
	var same, all int
	for i := 0; i+apart*(r.w+1) < len(r.pix); i += 31 {
		if all++; r.pix[i].distance(r.pix[i+apart*(r.w+1)]) < 0.1 {
			same++
		}
	}
	if all <= 500 {
		return 1 // too small for a photograph
	}
	return float64(same) / float64(all)
}

func quadOf(box image.Rectangle) quad {
	left, top, right, bottom := float64(box.Min.X), float64(box.Min.Y), float64(box.Max.X), float64(box.Max.Y)
	return quad{{left, top}, {right, top}, {right, bottom}, {left, bottom}}
}

// findQuads returns the large outlines, with a border's inner edge before its outer.
func findQuads(source *pyramid) []quad {
	const searchSide, most = 700, 5
	full := source.levels[0]
	if min(full.w, full.h) < 2*shortestLine {
		return nil
	}
	// A smaller copy is quicker and has less noise, but loses a thin border.
	steps := []float64{1}
	if side := max(full.w, full.h); side > 2*searchSide {
		steps = []float64{2}
	} else if side > searchSide {
		steps = []float64{2, 1}
	}
	var inner, outer []quad
	for _, step := range steps {
		r, scale := source.level(step)
		outlines := slices.DeleteFunc(findOutlines(r), func(q quad) bool { return q.area() < float64(len(r.pix))/25 })
		for i, q := range outlines {
			if slices.ContainsFunc(outlines[i+1:], q.holds) {
				outer = append(outer, q.scaled(1/scale))
			} else {
				inner = append(inner, q.scaled(1/scale))
			}
		}
		if len(outer) > 0 {
			break
		}
	}
	slices.Reverse(outer)
	all := slices.Concat(inner, outer)
	return first(all, most)
}

// flatten returns what is in q as if seen from straight above, with a margin round it.
func flatten(source *pyramid, q quad, bordered bool) frame {
	const flatSide, margin = 400, 60
	width, height := q.size()
	zoom := flatSide / max(width, height)
	w, h := max(1, int(width*zoom)), max(1, int(height*zoom))
	r, scale := source.level(1 / zoom)
	view := q.scaled(scale).perspective()
	flat := paint(w+2*margin, h+2*margin, func(x, y int) colour {
		return r.sample(view.at((float64(x-margin)+0.5)/float64(w), (float64(y-margin)+0.5)/float64(h)))
	}).blurred()
	for i, c := range flat.pix {
		flat.pix[i] = evenLight(c)
	}
	return frame{pyramid: &pyramid{levels: []raster{flat}}, box: image.Rect(margin, margin, margin+w, margin+h), outline: q, photograph: true, noisy: true, bordered: bordered}
}

var logLevels = func() (levels [257]float32) {
	const gain, noiseFloor = 150, 50
	for i := range levels {
		levels[i] = gain * float32(math.Log(float64(i)+noiseFloor))
	}
	return levels
}()

// evenLight takes logarithms, so that a shadow takes the same amount from every
// colour, and halves the brightness, so that hue counts for more.
func evenLight(c colour) colour {
	level := func(v float32) float32 {
		i := min(max(int(v), 0), 255)
		return logLevels[i] + (v-float32(i))*(logLevels[i+1]-logLevels[i])
	}
	c = colour{level(c.r), level(c.g), level(c.b)}
	return c.minus(grey(c.brightness() / 2))
}
