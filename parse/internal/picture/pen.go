package picture

import (
	"cmp"
	"image"
	"slices"
)

// A stroke is the two halves of a joint, each crossed pixel by pixel.
type stroke struct {
	halves [2][]colour
	middle float32
}

// A pen says how far a colour is from that of some walls.
type pen struct {
	paint  colour
	isVoid bool // the walls are of any colour but this one
}

func (p pen) distance(c colour) float32 {
	if p.isVoid {
		return max(200-c.distance(p.paint), 0)
	}
	return c.distance(p.paint)
}

// weight is the width, in pixels, of the pen's line in a crossing, and reach how far that lies from the middle.
func (p pen) weight(pix []colour, middle, stray float32) (weight, reach float32) {
	var store [128]float32
	gaps, deepest := store[:0], -1
	for n, c := range pix {
		gaps = append(gaps, p.distance(c))
		if abs(float32(n)+0.5-middle) <= stray && (deepest < 0 || gaps[n] < gaps[deepest]) {
			deepest = n
		}
	}
	if deepest < 0 {
		return 0, 0
	}
	ground := min(slices.Max(gaps[:deepest+1]), slices.Max(gaps[deepest:]))
	isOff := func(side []float32, from int) bool {
		c, beside := pix[deepest], pix[from+slices.Index(side, slices.Max(side))]
		return c.offBlend(beside, p.paint) > 8+0.3*c.distance(beside)
	}
	if ground-gaps[deepest] < faintLine || !p.isVoid && isOff(gaps[:deepest+1], 0) && isOff(gaps[deepest:], deepest) {
		return 0, 0
	}
	for _, step := range []int{-1, 1} {
		for n := deepest + max(step, 0); n >= 0 && n < len(gaps) && ground-gaps[n] > 0.15*(ground-gaps[deepest]); n += step {
			weight, reach = weight+(ground-gaps[n])/max(ground, faintInk), max(reach, abs(float32(n)+0.5-middle)+0.5)
		}
	}
	return weight, reach
}

// pens returns the colours in which lines are drawn, the strongest first.
func (s *sheet) pens(strokes [2][]stroke, box image.Rectangle) (pens []pen) {
	var lined []stroke
	for sm := range s.allSeams(box) {
		if s.joint(sm).isLine() {
			lined = append(lined, strokes[sm.way][sm.cell])
		}
	}
	type line struct{ paint, ground colour }
	contrast := func(l line) float32 { return l.paint.distance(l.ground) }
	lines := each(spaced(lined, 600), func(st stroke) line {
		pix := st.halves[0]
		first, last := pix[0], pix[len(pix)-1]
		paint := slices.MaxFunc(middleHalf(pix), func(a, b colour) int { return cmp.Compare(a.offBlend(first, last), b.offBlend(first, last)) })
		return line{paint, first.plus(last).times(0.5)}
	})
	slices.SortFunc(lines, func(a, b line) int { return cmp.Compare(contrast(b), contrast(a)) })
	floor := s.groundOf(spaced(s.in(box), 99))
	for tries := 0; len(lines) > 0 && len(pens) < 3 && tries < 8 && contrast(lines[0]) > sameLook; tries++ {
		paint, before := lines[0].paint, len(lines)
		lines = slices.DeleteFunc(lines, func(l line) bool { return l.paint.offBlend(l.ground, paint) < 4+0.2*contrast(l) || l.paint == paint })
		if 30*(before-len(lines)) > before && !paint.isNear(floor, faintLine) {
			pens = append(pens, pen{paint: paint})
		}
	}
	if len(pens) > 1 {
		pens = append(pens, pen{floor, true})
	}
	return pens
}

// strokes returns one for each seam of the sheet at which anything shows.
func (s *sheet) strokes() (strokes [2][]stroke) {
	strokes = [2][]stroke{make([]stroke, s.cells()), make([]stroke, s.cells())}
	for sm := range s.allSeams(s.whole()) {
		if !s.joint(sm).shows {
			continue
		}
		st := &strokes[sm.way][sm.cell]
		st.halves[0], st.middle = s.crossing(sm, 0.25, 0.48, nil)
		st.halves[1], _ = s.crossing(sm, 0.52, 0.75, nil)
		// A border at the picture's edge has nothing beyond it to stand out from.
		for _, pix := range st.halves {
			if last := len(pix) - 1; s.squares[sm.cell].kind == nil {
				pix[last] = pix[0]
			} else if s.squares[sm.before].kind == nil {
				pix[0] = pix[last]
			}
		}
	}
	return strokes
}
