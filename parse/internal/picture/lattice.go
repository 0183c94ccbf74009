package picture

import "math"

// An axis divides a frame one way into equal cells.
type axis struct {
	origin, pitch float64 // in pixels
	cells         int
	shifts        []float64 // of each boundary from its even place, in cells; may be nil
	coherence     float64   // 1 if every plain stretch ends on a boundary, and 0 by chance
	strength      float64   // about the square root of how many boundaries show, and 1 by chance
}

// at returns the pixel that is so many cells along.
func (a axis) at(t float64) float64 {
	if len(a.shifts) > 1 {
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

const nearlySquare = 0.04 // as a stretch

// worth favours the coarser of two lattices that fit alike, since whatever lies on it lies on the finer too.
func (a axis) worth() float64 { return a.strength * math.Pow(a.pitch, 0.2) }

func (l lattice) worth() float64 {
	return math.Sqrt(l.across.worth()*l.down.worth()) * (1 - 0.2*min(l.stretch()/0.1, 1))
}

func latticeOf(across, down axis) lattice {
	return lattice{across, down, (across.coherence + down.coherence) / 2}
}

// lattices returns the likely ways to divide a frame.
func (f frame) lattices(size Size) (all []lattice) {
	const most, mostOblong, longest = 6, 3, 1.2
	// Grid lines may be faint, and a floor's own texture may be strong.
	thresholds := []float32{6, 13, 30, 75}
	if f.photograph {
		thresholds = []float32{3, 6, 14}
	}
	across, down := f.runs(thresholds, false), f.runs(thresholds, true)
	for i := range thresholds {
		cols, rows := across[i].axes(size.Cols), down[i].axes(size.Rows)
		for m, a := range cols {
			for n, d := range rows {
				l := latticeOf(a, d)
				isSquare := l.stretch() < nearlySquare+0.1/float64(min(a.cells, d.cells))
				if isSquare && min(m, n) < most || max(m, n) < mostOblong && l.stretch() < longest || size != (Size{}) {
					all = append(all, l)
				}
			}
		}
	}
	return only(all, func(l lattice) bool { return l.cells() >= 3 && l.pitch() >= f.finestPitch() })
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
		across:    axis{origin: float64(f.box.Min.X), pitch: float64(f.box.Dx()) / float64(cols), cells: cols},
		down:      axis{origin: float64(f.box.Min.Y), pitch: float64(f.box.Dy()) / float64(rows), cells: rows},
		coherence: 0.7,
	}
}

// coincides reports whether other adds no cells to l.
func (l lattice) coincides(other lattice) bool {
	return l.across.coincides(other.across) && l.down.coincides(other.down)
}

func (a axis) coincides(b axis) bool {
	isOn := func(t float64) bool { return math.Abs(math.Remainder(b.at(t)-a.origin, a.pitch)) < 0.07*a.pitch+0.3 }
	middle := (b.at(float64(b.cells)/2) - a.origin) / a.pitch
	return math.Abs(b.pitch/a.pitch-1)*float64(b.cells) < 0.3 && isOn(0) && isOn(float64(b.cells)) && middle > 0 && middle < float64(a.cells)
}

// strained counts the cells that had to be made far wider or narrower than the rest.
func (a axis) strained() (n int) {
	for k := 1; k < len(a.shifts); k++ {
		n += int(oneIf(math.Abs(a.shifts[k]-a.shifts[k-1]) > 0.2+1/a.pitch))
	}
	return n
}

// isNear reports whether fitting an axis has moved no boundary far enough to matter.
func (a axis) isNear(before axis) bool {
	for t := range a.cells + 1 {
		if math.Abs(a.at(float64(t))-before.at(float64(t))) > 0.25+0.005*a.pitch {
			return false
		}
	}
	return true
}
