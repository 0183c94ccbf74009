package picture

import (
	"image"
	"math"
	"math/cmplx"
	"slices"
)

// printed returns a grid for each large block of a frame that may be a page of type in which all characters are of one width.
func (f frame) printed() (grids []grid) {
	const gap = 16 // pixels, at most, between two lines
	const most = 2
	edges := f.levels[0].edgePixels(2 * faintInk)
	inked := newMask(ceilDiv(edges.w, gap), ceilDiv(edges.h, gap))
	for _, i := range edges.members() {
		inked.on[i/edges.w/gap*inked.w+i%edges.w/gap] = true
	}
	blocks := inked.clusters()
	slices.SortStableFunc(blocks, func(a, b part) int { return len(b.members) - len(a.members) })
	for _, block := range first(blocks, most) {
		f.box = image.Rectangle{block.box.Min.Mul(gap), block.box.Max.Mul(gap)}.Intersect(edges.whole())
		f.outline = quadOf(f.box)
		if l := latticeOf(f.typeAxis(0), f.typeAxis(1)); min(l.across.strength, l.down.strength) > 0.4 {
			grids = append(grids, grid{f, l})
		}
	}
	return grids
}

// typeAxis finds the pitch at which ink is thickest, and puts the boundaries where it is thinnest.
func (f frame) typeAxis(w way) (best axis) {
	const finest, coarsest, mostLanes = 6, 64, 200
	r, from, size := f.levels[0], [2]int{f.box.Min.X, f.box.Min.Y}, [2]int{f.box.Dx(), f.box.Dy()}
	strides := [2]int{1, r.w}
	ink := make([]float32, size[w])
	for lane := 1; lane < size[1-w]; lane += ceilDiv(size[1-w], mostLanes) {
		for n := range ink {
			i := (from[w]+n)*strides[w] + (from[1-w]+lane)*strides[1-w]
			ink[n] += min(r.pix[i].distance(r.pix[i-strides[1-w]]), 2*faintInk)
		}
	}
	var total float32
	for _, amount := range ink {
		total += amount
	}
	span := float64(len(ink))
	for count := max(span/coarsest, 5); count < span/finest; count += 0.15 {
		var sum complex64
		for n, amount := range ink {
			sum += unitCircle[int((float64(n)+0.5)*count/span*float64(len(unitCircle)))%len(unitCircle)] * complex(amount, 0)
		}
		// Walls that fill every other row give a coarser pitch, which is not the characters'.
		if strength := cmplx.Abs(complex128(sum)) / float64(total+1) * math.Sqrt(count); strength > best.strength {
			pitch, offset := span/count, cmplx.Phase(complex128(-sum))/(2*math.Pi)
			best = axis{origin: float64(from[w]) + offset*pitch, pitch: pitch, cells: int(count - offset + 0.5), coherence: 0.7, strength: strength}
		}
	}
	return best
}
