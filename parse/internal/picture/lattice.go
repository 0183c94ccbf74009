package picture

import (
	"cmp"
	"math"
	"math/cmplx"
	"slices"
)

// An axis divides a frame one way into equal cells.
type axis struct {
	origin, pitch float64 // in pixels
	cells         int
	shifts        []float64 // of each boundary from its even place, in cells; may be nil
	coherence     float64   // 1 if every plain stretch ends on a boundary, and 0 by chance
}

// at returns the pixel that is so many cells along.
func (a axis) at(t float64) float64 {
	if a.shifts != nil {
		within := min(max(t, 0), float64(a.cells))
		k := min(int(within), a.cells-1)
		t += a.shifts[k] + (within-float64(k))*(a.shifts[k+1]-a.shifts[k])
	}
	return a.origin + t*a.pitch
}

// cropped may also extend the axis.
func (a axis) cropped(first, end int) axis {
	out := axis{origin: a.origin + float64(first)*a.pitch, pitch: a.pitch, cells: end - first, coherence: a.coherence}
	for k := first; k <= end && a.shifts != nil; k++ {
		out.shifts = append(out.shifts, a.shifts[min(max(k, 0), a.cells)])
	}
	return out
}

// A lattice is one way to divide a frame into cells.
type lattice struct {
	across, down axis
	coherence    float64
}

func (l lattice) cells() int        { return l.across.cells * l.down.cells }
func (l lattice) cellArea() float64 { return l.across.pitch * l.down.pitch }
func (l lattice) pitch() float64    { return min(l.across.pitch, l.down.pitch) }

// stretch is how far from square the cells are, as a logarithm.
func (l lattice) stretch() float64 { return math.Abs(math.Log(l.across.pitch / l.down.pitch)) }

// lattices returns the likely ways to divide a frame, coarsest first.
func (f frame) lattices(size Size) []lattice {
	const most, square, faintest = 8, 0.04, 0.36
	// Grid lines may be faint, and a floor's own texture may be strong.
	thresholds, tolerance := []float32{6, 13, 30, 75}, 0.05
	if f.photograph {
		thresholds, tolerance = []float32{3, 6, 14}, 0.25
	}
	var all []lattice
	across, down := f.runs(thresholds, false), f.runs(thresholds, true)
	for i := range thresholds {
		rows := down[i].axes(size.Rows)
		for _, a := range across[i].axes(size.Cols) {
			for _, d := range rows {
				l := lattice{across: a, down: d}
				l.coherence = (a.coherence+d.coherence)/2 - 0.1*min(l.stretch()/tolerance, 2)
				oblong := l.stretch() < 1 && min(a.coherence, d.coherence) > 0.6 && min(a.cells, d.cells) >= 3
				if l.cells() >= 3 && l.pitch() >= f.finestPitch() && (l.stretch() < tolerance+0.1/float64(min(a.cells, d.cells)) || oblong || size != Size{}) {
					all = append(all, l)
				}
			}
		}
	}
	// A picture's edges fall on whole pixels, which flatters the finest lattices.
	worth := func(l lattice) float64 { return l.coherence + 0.08*math.Log(l.pitch()) }
	slices.SortStableFunc(all, func(a, b lattice) int { return cmp.Compare(worth(b), worth(a)) })
	var best []lattice
	for _, l := range all {
		// Any two pitches make oblong cells, so only the best few are tried.
		isOblong := l.stretch() > tolerance+square && len(best) > 2
		isFaint := size == Size{} && (l.coherence < faintest || worth(l) < worth(all[0])-0.4)
		isEcho := slices.ContainsFunc(best, func(b lattice) bool {
			return b.coherence > l.coherence+0.15 && math.Abs(math.Log(b.cellArea()/l.cellArea())) < 0.15
		})
		if len(best) < most && !isOblong && !isFaint && !isEcho && !slices.ContainsFunc(best, l.coincides) {
			best = append(best, l)
		}
	}
	// The squares of a wooden chessboard have too much grain to be found by their runs.
	if l := f.evenly(chessSide, chessSide); l.stretch() < square && !slices.ContainsFunc(best, l.coincides) {
		if _, ok := (grid{f, l}).squareColours(); ok {
			l.coherence = 0.7
			best = append(best, l)
		}
	}
	slices.SortStableFunc(best, func(a, b lattice) int { return cmp.Compare(b.cellArea(), a.cellArea()) })
	return best
}

// finestPitch allows cells of one pixel only in a picture that is nothing but the board.
func (f frame) finestPitch() float64 {
	switch {
	case f.photograph || f.noisy && len(f.levels[0].pix) > MaxSide*MaxSide:
		return minInkPitch
	case f.fillsPicture():
		return 1
	}
	return 3
}

// evenly divides the whole of a frame.
func (f frame) evenly(rows, cols int) lattice {
	return lattice{
		across: axis{origin: float64(f.box.Min.X), pitch: float64(f.box.Dx()) / float64(cols), cells: cols},
		down:   axis{origin: float64(f.box.Min.Y), pitch: float64(f.box.Dy()) / float64(rows), cells: rows},
	}
}

func (l lattice) coincides(other lattice) bool {
	return l.across.coincides(other.across) && l.down.coincides(other.down)
}

func (a axis) coincides(b axis) bool {
	end := func(a axis) float64 { return a.origin + a.pitch*float64(a.cells) }
	return a.cells == b.cells && max(math.Abs(a.origin-b.origin), math.Abs(end(a)-end(b))) < 0.2*a.pitch
}

// runs tallies the stretches of one colour that are met in crossing a frame one
// way. Those as long as a cell end near the cells' boundaries; the shorter ones
// are texture, lines and lettering.
type runs struct {
	start int
	area  float64
	steps int
	// For each class of length, and all longer ones: where they begin and end, how often in all, and their area.
	ends           [lengthClasses][]runEnds
	total, covered [lengthClasses]float64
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
			if sums[s] = (runEnds{float32(s), sums[s].begun + e.begun, sums[s].ended + e.ended}); sums[s].begun+sums[s].ended > 0 {
				kept, t.total[class] = append(kept, sums[s]), t.total[class]+float64(sums[s].begun+sums[s].ended)
			}
		}
		t.ends[class], t.covered[class] = kept, covered
	}
}

// axis returns the best placing of cells of a pitch: one term of a Fourier transform.
func (t *runs) axis(pitch float64) axis {
	const overhang, leastCover, widestInset = 0.3, 0.15, 0.15
	const doubt = 0.04 // in ends to a lane: the frame's own sides suit any pitch
	class := lengthClass(0.55 * pitch)
	var sums [4]float32
	turn := float32(float64(len(unitCircle)) / pitch)
	for _, e := range t.ends[class] {
		phase := unitCircle[int(e.at*turn+0.5)&(len(unitCircle)-1)]
		sums = [4]float32{sums[0] + e.begun*real(phase), sums[1] + e.begun*imag(phase), sums[2] + e.ended*real(phase), sums[3] + e.ended*imag(phase)}
	}
	begins, ends, total := complex128(complex(sums[0], sums[1])), complex128(complex(sums[2], sums[3])), t.total[class]
	// Tiles with gaps between them begin as long after a boundary as they end before one.
	inset := cmplx.Rect(1, min(max(cmplx.Phase(begins*cmplx.Conj(ends))/2, 0), 2*math.Pi*widestInset))
	sum := begins/inset + ends*inset
	offset, span := cmplx.Phase(sum)/(2*math.Pi), float64(t.steps)/pitch
	if offset < -overhang {
		offset++
	}
	cells := math.Floor(span - offset + overhang)
	return axis{
		origin: float64(t.start) + offset*pitch, pitch: pitch, cells: int(cells),
		coherence: cmplx.Abs(sum) / (total + t.area/span/pitch*doubt) * min(1, t.covered[class]/t.area/leastCover),
	}
}

// axes returns the pitches that fit better than those next to them. If a number
// of cells is wanted, they give that many, with or without a ring of walls.
func (t *runs) axes(wanted int) []axis {
	const finest, faintest, most, many, stride = 2.5, 0.2, 16, 110, 0.2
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
		isFine := t.covered[lengthClass(12*pitch)] < t.area/2 || span <= 40
		if a := t.axis(pitch); isFine && a.coherence > 0.97 && a.cells <= MaxSide {
			peaks = append(peaks, a)
		}
	}
	peaks = slices.DeleteFunc(peaks, func(a axis) bool {
		return a.cells < 1 || a.cells > MaxSide || wanted > 0 && a.cells != wanted && a.cells != wanted+2
	})
	// Beside each true peak are lesser ones, at which one end of the frame has slipped a cell.
	all := slices.Clone(peaks)
	peaks = slices.DeleteFunc(peaks, func(a axis) bool {
		return slices.ContainsFunc(all, func(b axis) bool {
			return b.coherence > a.coherence+0.25 && math.Abs(span/a.pitch-span/b.pitch) < min(3, 0.15*span/b.pitch)
		})
	})
	if wanted > 0 && float64(wanted) <= span {
		peaks = append(peaks, axis{origin: float64(t.start), pitch: span / float64(wanted), cells: wanted, coherence: faintest})
	}
	worth := func(a axis) float64 { return a.coherence + 0.08*math.Log(a.pitch) }
	slices.SortStableFunc(peaks, func(a, b axis) int { return cmp.Compare(worth(b), worth(a)) })
	return peaks[:min(len(peaks), most)]
}
