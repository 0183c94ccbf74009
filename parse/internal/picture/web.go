package picture

import (
	"image"
	"slices"
)

// A web is the thin walls that one pen drew on a sheet.
type web struct {
	*sheet
	pen
	weights, partial [2][]float32 // of each joint's lighter half, and its heavier
	reaches          [2][]float32
	floor            colour
	light, heavy     float32 // the weights on either side of the gap between walls and the rest
	limit            float32 // the weight halfway across that gap
}

func (t *web) place(weight float32) float32 {
	return (sqrt(weight) - sqrt(t.light)) / (sqrt(t.heavy) - sqrt(t.light))
}

func (t *web) isWall(i int, w way) bool { return t.weights[w][i] > t.limit }

func (t *web) placeOf(sm seam) float32 { return t.place(t.weights[sm.way][sm.cell]) }
func (t *web) isWalled(sm seam) bool   { return t.isWall(sm.cell, sm.way) }

// webs returns one for each clear gap in the weights of a pen's lines.
func (s *sheet) webs(p pen, strokes [2][]stroke, box image.Rectangle) (webs []web) {
	t := web{sheet: s, pen: p, floor: s.groundOf(spaced(s.in(box), 99))}
	inner := [2][]float32{t.weigh(0, strokes[0], box), t.weigh(1, strokes[1], box)}
	// The walls that run one way may all be heavier than the others.
	if ratio := quantile(inner[0], 0.85) / quantile(inner[1], 0.85); ratio > 0.25 && ratio < 4 && min(len(inner[0]), len(inner[1])) > 20 {
		for _, list := range [][]float32{inner[1], t.weights[1], t.partial[1]} {
			for n := range list {
				list[n] *= ratio
			}
		}
	}
	all := slices.Sorted(slices.Values(slices.Concat(inner[0], inner[1])))
	middle := split(all)
	for _, cut := range []int{middle, split(all[:middle]), middle + split(all[middle:])} {
		if cut == 0 || cut == len(all) {
			continue
		}
		t.light, t.heavy = all[cut*9/10], all[cut+(len(all)-cut)/10]
		t.limit = (t.light + t.heavy + 2*sqrt(t.light*t.heavy)) / 4
		if t.heavy > 1.4*t.light+0.15 && !slices.ContainsFunc(webs, func(other web) bool { return other.heavy == t.heavy }) {
			webs = append(webs, t)
		}
	}
	return webs
}

// weigh measures the strokes that are crossed one way, and returns the weights of those inside a box.
func (t *web) weigh(w way, strokes []stroke, box image.Rectangle) (inner []float32) {
	stray := float32(t.axis(w).pitch) * (0.06 + t.slop())
	t.weights[w], t.partial[w], t.reaches[w] = make([]float32, t.cells()), make([]float32, t.cells()), make([]float32, t.cells())
	for i, st := range strokes {
		if st.halves[0] != nil {
			a, reachA := t.weight(st.halves[0], st.middle, stray)
			b, reachB := t.weight(st.halves[1], st.middle, stray)
			t.weights[w][i], t.partial[w][i], t.reaches[w][i] = min(a, b), max(a, b), min(reachA, reachB)
		}
	}
	for sm := range t.seams(box, w) {
		inner = append(inner, t.weights[w][sm.cell])
	}
	return inner
}

// split returns where to cut some sorted weights so that the two groups differ most, by Otsu's method.
func split(weights []float32) (cut int) {
	var total, below, most float32
	for _, weight := range weights {
		total += sqrt(weight)
	}
	for n := 1; n < len(weights); n++ {
		below += sqrt(weights[n-1])
		low, high := float32(n), float32(len(weights)-n)
		if gap := (total-below)/high - below/low; low*high*gap*gap > most && weights[n] > weights[n-1] {
			cut, most = n, low*high*gap*gap
		}
	}
	return cut
}

// isStep reports whether the ground changes at a seam.
func (s *sheet) isStep(sm seam) bool {
	return s.squares[sm.before].ground.distance(s.squares[sm.cell].ground) > faintInk
}

// isBetweenPaints reports whether the line at a seam is only the bare floor between two painted cells.
func (t *web) isBetweenPaints(sm seam) bool {
	return t.joint(sm).isLine() && !t.isVoid && t.partsPaints(sm, t.floor)
}

// read puts the walls on a board, and weighs them.
func (t *web) read(box image.Rectangle) *layout {
	box, isClosed := t.bounded(box)
	b, ruled := t.layout(box), t.ruledKinds(box)
	var weights []float32
	for w := range way(2) {
		var bare []seam
		for sm := range t.seams(b.box, w) {
			here, before, place := t.squares[sm.cell], t.squares[sm.before], t.placeOf(sm)
			switch {
			case place > 0.5 && here.kind == before.kind && ruled[here.kind]:
				b.faults++
			case place > 0.5:
				*b.tile(sm.before) |= w.wall()
				b.evidence, weights = b.evidence+1.2*b.length(w), append(weights, t.weights[w][sm.cell])
			case t.place(t.partial[w][sm.cell]) > 0.8:
				b.faults++
			case !t.isStep(sm) && !t.isBetweenPaints(sm):
				bare = append(bare, sm)
			}
			b.faults += oneIf(abs(place-0.5) < 0.15)
		}
		b.weighGridLines(bare, w, 255)
	}
	usual := quantile(weights, 0.5)
	b.faults += float64(countOf(weights, func(weight float32) bool { return weight > 2.5*usual+0.5 || weight < usual/2.5-0.2 }))
	// Without grid lines, wide spaces suggest that the cells are larger.
	b.odds = (1 - 0.5*b.openCorners()*oneIf(!b.isRuled)) * (1 - 0.3*oneIf(t.isVoid)) * (1 - 0.3*oneIf(t.isVoid && b.isLoose()))
	b.SizeUnsure = !isClosed
	b.isFenced, b.isTwo = t.isFence(b.box), b.isTwo || t.hasCaptionAcross(b.box)
	b.measureRooms()
	return b
}

// ruledKinds returns those with lines between nearly all their cells, which are grid lines and not walls.
func (t *web) ruledKinds(box image.Rectangle) map[*kind]bool {
	excess, ruled := map[*kind]int{}, map[*kind]bool{}
	for sm := range t.allSeams(box) {
		if q := t.squares[sm.cell]; q.kind == t.squares[sm.before].kind && q.bare > 0.9 {
			excess[q.kind] += 8*int(oneIf(t.isWalled(sm))) - 7
		}
	}
	for k, n := range excess {
		ruled[k] = n > 6
	}
	return ruled
}
