package picture

import (
	"cmp"
	"math"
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

// doubled joins the cells in pairs, from the first or the second.
func (a axis) doubled(first int) axis {
	return axis{origin: a.at(float64(first)), pitch: 2 * a.pitch, cells: (a.cells - first) / 2}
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

// lattices returns the likely ways to divide a frame, coarsest first.
func (f frame) lattices(size Size) []lattice {
	const most, faintest = 8, 0.36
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
		isOblong := l.stretch() > tolerance+nearlySquare && len(best) > 2 && min(l.across.coherence, l.down.coherence) < 0.9
		isFaint := size == Size{} && (l.coherence < faintest || worth(l) < worth(all[0])-0.4)
		isEcho := slices.ContainsFunc(best, func(b lattice) bool {
			return b.coherence > l.coherence+0.15 && math.Abs(math.Log(b.cellArea()/l.cellArea())) < 0.15
		})
		if len(best) < most && !isOblong && !isFaint && !isEcho && !slices.ContainsFunc(best, l.coincides) {
			best = append(best, l)
		}
	}
	if len(best) > 0 && size == (Size{}) {
		best = append(best, best[0].doublings(best)...)
	}
	return f.withChessboard(best)
}

// doublings returns the lattices of twice the pitch that are not known. A long
// route through the middles of the cells hides their pitch, and shows half of it.
func (l lattice) doublings(known []lattice) (more []lattice) {
	if l.coherence <= 0.8 || min(l.across.cells, l.down.cells) < 8 {
		return nil
	}
	for first := range 2 {
		if double := (lattice{l.across.doubled(first), l.down.doubled(first), 0.5}); !slices.ContainsFunc(known, double.coincides) {
			more = append(more, double)
		}
	}
	return more
}

// withChessboard adds a lattice of eight by eight, if the frame is chequered, and sorts them all.
func (f frame) withChessboard(best []lattice) []lattice {
	// The squares of a wooden chessboard have too much grain to be found by their runs.
	if l := f.evenly(chessSide, chessSide); l.stretch() < nearlySquare && !slices.ContainsFunc(best, l.coincides) {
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
