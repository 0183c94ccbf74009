package picture

import (
	"cmp"
	"math"
	"math/cmplx"
	"slices"
)

// runs tallies the stretches of one colour that are met in crossing a frame one
// way. Those as long as a cell end near the cells' boundaries; the shorter ones
// are texture, lines and lettering.
type runs struct {
	start int
	area  float64
	steps int
	// For each class of length, and all longer ones: where they begin and end, how often in all, and their area.
	ends                    [lengthClasses][]runEnds
	total, squares, covered [lengthClasses]float64
}

// runs returns a tally for each threshold of change that ends a run.
func (f frame) runs(thresholds []float32, downwards bool) []runs {
	const mostLanes = 300
	r := f.levels[0]
	start, steps, lanes, step, lane := f.box.Min.X, f.box.Dx(), f.box.Dy(), 1, r.w
	if downwards {
		start, steps, lanes, step, lane = f.box.Min.Y, lanes, steps, lane, step
	}
	tallies := make([]runs, len(thresholds))
	for i := range tallies {
		tallies[i].start, tallies[i].steps = start, steps
		for class := range lengthClasses {
			tallies[i].ends[class] = make([]runEnds, steps+1)
		}
	}
	changes := make([]float32, steps+1)
	changes[steps] = math.MaxFloat32
	for l := 0; l < lanes; l += ceilDiv(lanes, mostLanes) {
		first := f.box.Min.Y*r.w + f.box.Min.X + l*lane
		for s := 1; s < steps; s++ {
			change := r.pix[first+s*step].minus(r.pix[first+(s-1)*step])
			changes[s] = change.dot(change)
		}
		for i, threshold := range thresholds {
			tallies[i].add(changes, threshold*threshold)
		}
	}
	for i := range tallies {
		tallies[i].accumulate()
	}
	return tallies
}

// runEnds counts the runs that begin and that end at one step.
type runEnds struct{ at, begun, ended float32 }

var unitCircle = func() (points [1024]complex64) {
	for i := range points {
		points[i] = complex64(cmplx.Rect(1, 2*math.Pi*float64(i)/float64(len(points))))
	}
	return points
}()

const lengthClasses = 32

func lengthClass(length float64) int { return min(max(int(3*math.Log2(length)), 0), lengthClasses-1) }

var classOfLength = func() (classes [workingSide + 1]uint8) {
	for length := 1; length < len(classes); length++ {
		classes[length] = uint8(lengthClass(float64(length)))
	}
	return classes
}()

func (t *runs) add(changes []float32, threshold float32) {
	steps, begin := len(changes)-1, 0
	t.area += float64(steps)
	for s, change := range changes {
		if change <= threshold {
			continue
		}
		class := classOfLength[s-begin]
		t.covered[class] += float64(s - begin)
		weight := float32(1)
		if s-begin > steps*9/10 {
			weight = 0.2 // a border, or an empty row, says little of the cells
		}
		t.ends[class][begin].begun += weight
		t.ends[class][s].ended += weight
		begin = s
	}
}

// accumulate adds each class to the next shorter, and keeps only the steps at which some run ends.
func (t *runs) accumulate() {
	sums, covered := make([]runEnds, t.steps+1), 0.0
	for class := lengthClasses - 1; class >= 0; class-- {
		covered += t.covered[class]
		kept := t.ends[class][:0]
		for s, e := range t.ends[class] {
			sums[s] = (runEnds{float32(s), sums[s].begun + e.begun, sums[s].ended + e.ended})
			if sums[s].begun+sums[s].ended > 0 {
				// A long line says no more of the pitch than a few short ones do.
				n := sums[s].begun + sums[s].ended
				e := runEnds{sums[s].at, sums[s].begun / sqrt(sqrt(n)), sums[s].ended / sqrt(sqrt(n))}
				kept, t.total[class] = append(kept, e), t.total[class]+float64(e.begun+e.ended)
			}
		}
		t.ends[class], t.covered[class] = kept, covered
		// Ends that are close together are those of one line.
		var line float64
		for n, e := range kept {
			line += float64(e.begun + e.ended)
			if n == len(kept)-1 || int(kept[n+1].at)>>max(class/3-2, 0) != int(e.at)>>max(class/3-2, 0) {
				t.squares[class], line = t.squares[class]+line*line, 0
			}
		}
	}
}

// axes returns the pitches that fit better than those next to them. If a number
// of cells is wanted, they give that many, or a few more for a ring of walls or a margin.
func (t *runs) axes(wanted int) []axis {
	const finest, faintest, most, many, stride = 2.5, 0.15, 16, 110, 0.2
	span := float64(t.steps)
	var peaks []axis
	var before, here axis
	for count := 0.7; count < min(span/finest, MaxSide+1); count += stride {
		if count > many && t.covered[lengthClass(12*span/count)] > t.area*0.6 {
			break // so fine a maze would have few long runs
		}
		after := t.axis(span / count)
		if here.coherence > max(before.coherence, faintest) && here.coherence >= after.coherence {
			summit := (after.coherence - before.coherence) / (2 * (2*here.coherence - before.coherence - after.coherence))
			peaks = append(peaks, t.axis(span/(count+stride*(summit-1))))
		}
		before, here = here, after
	}
	for _, pitch := range []float64{1, 2} {
		// Cells this small are told only by a picture with no blur at all.
		isFine := t.covered[lengthClass(12*pitch)] < t.area/2 || span <= 100
		if a := t.axis(pitch); isFine && a.coherence > 0.97 && a.cells <= MaxSide {
			peaks = append(peaks, a)
		}
	}
	peaks = slices.DeleteFunc(peaks, func(a axis) bool {
		return a.cells < 1 || a.cells > MaxSide || wanted > 0 && (a.cells < wanted || a.cells > wanted+2*margin)
	})
	// Beside each true peak are lesser ones, at which one end of the frame has slipped a cell.
	all := slices.Clone(peaks)
	peaks = slices.DeleteFunc(peaks, func(a axis) bool {
		return slices.ContainsFunc(all, func(b axis) bool {
			return b.coherence > a.coherence+0.25 && math.Abs(span/a.pitch-span/b.pitch) < min(3, 0.15*span/b.pitch)
		})
	})
	if wanted > 0 && float64(wanted) <= span {
		peaks = append(peaks, axis{origin: float64(t.start), pitch: span / float64(wanted), cells: wanted, coherence: faintest, strength: 1})
	}
	slices.SortStableFunc(peaks, func(a, b axis) int { return cmp.Compare(b.worth(), a.worth()) })
	return first(peaks, most)
}

// axis returns the best placing of cells of a pitch: one term of a Fourier transform.
func (t *runs) axis(pitch float64) axis {
	const overhang, leastCover, widestInset = 0.3, 0.15, 0.15
	class := lengthClass(0.55 * pitch)
	var sums [4]float32
	turn := float32(float64(len(unitCircle)) / pitch)
	for _, e := range t.ends[class] {
		phase := unitCircle[int(e.at*turn+0.5)&(len(unitCircle)-1)]
		sums = [4]float32{sums[0] + e.begun*real(phase), sums[1] + e.begun*imag(phase), sums[2] + e.ended*real(phase), sums[3] + e.ended*imag(phase)}
	}
	begins, ends, total := complex128(complex(sums[0], sums[1])), complex128(complex(sums[2], sums[3])), t.total[class]
	// Tiles with gaps between them begin as long after a boundary as they end before one.
	inset := cmplx.Rect(1, min(max(cmplx.Phase(begins*cmplx.Conj(ends))/2, -math.Pi*widestInset), 2*math.Pi*widestInset))
	sum := begins/inset + ends*inset
	offset, span := cmplx.Phase(sum)/(2*math.Pi), float64(t.steps)/pitch
	if offset < -overhang {
		offset++
	}
	cells := math.Floor(span - offset + overhang)
	cover := min(1, t.covered[class]/t.area/leastCover)
	return axis{
		origin: float64(t.start) + offset*pitch, pitch: pitch, cells: int(cells),
		coherence: cmplx.Abs(sum) / (total + 1e-9) * cover, strength: cmplx.Abs(sum) / math.Sqrt(t.squares[class]+1) * cover,
	}
}
