package photo

import (
	"cmp"
	"math"
	"slices"
)

// MaxSide is the most rows or columns that a picture may have.
const MaxSide = 40

// A lattice is one way to divide a frame into cells. Its cost says how unlikely
// that way makes the picture, roughly as a negative log-likelihood.
type lattice struct {
	rows, cols int
	margin     float64 // between the frame and the cells, in cells
	inset      float64 // between a block and the sides of its cell, in cells
	cost       float64
	misfit     float64 // the part of the cost that is due to the marks
}

const (
	placement = 0.055 // how far a piece's side usually strays, in cells
	strayCost = 5.0   // the most that one misplaced side costs
	clearLead = 4.0   // how much less the best size must cost than any other
)

var (
	insets = [...]float64{-0.03, 0.02, 0.07, 0.12, 0.17, 0.22, 0.28}
	shifts = [...]float64{-0.12, -0.08, -0.04, 0, 0.04, 0.08, 0.12} // of all pieces at once, as when seen aslant
)

// evidence is all that a flattened board shows of its size.
type evidence struct {
	across, down axis
	aspect       float64 // width over height
	stretch      float64 // how far from square the view may have made a cell, as a log
	covered      float64 // the share of the frame under pieces
	marginCost   float64 // of supposing that the frame includes the border
}

func gatherEvidence(s survey, f frame) evidence {
	e := evidence{
		across:  scan{s, false}.axis(),
		down:    scan{s, true}.axis(),
		aspect:  float64(s.w) / float64(s.h),
		stretch: min(0.06+0.5*f.skew(), 0.16),
	}
	for _, m := range s.materials {
		if m == block || m == goal {
			e.covered += 1 / float64(len(s.materials))
		}
	}
	switch {
	case !s.floorIsLikeBorder():
		e.marginCost = math.Inf(1)
	case f.bordered:
		e.marginCost = 6 // what seemed to be the border may be a mat under the board
	default:
		e.marginCost = 2
	}
	return e
}

// explains reports whether the marks lie about where l says that they should.
func (e evidence) explains(l lattice) bool {
	var length float64
	for _, m := range slices.Concat(e.across.blocks, e.across.goals, e.down.blocks, e.down.goals) {
		length += m.length
	}
	return l.misfit < 4+0.9*length+float64(len(e.across.lines)+len(e.down.lines))/2
}

// lattices returns the best lattice of each size that could fit, best first.
func (e evidence) lattices(rows, cols []int) []lattice {
	best := map[[2]int]lattice{}
	for margin := -0.05; margin < 1.2; margin += 0.05 {
		prior := min(square(margin/0.07)/2, e.marginCost)
		if prior > 10 {
			break
		}
		across, down := e.across.fits(cols, margin), e.down.fits(rows, margin)
		for _, d := range down {
			for _, a := range across {
				l, ok := e.join(d, a, margin, len(rows) == 1)
				l.cost += prior
				if old, seen := best[[2]int{l.rows, l.cols}]; ok && (!seen || l.cost < old.cost) {
					best[[2]int{l.rows, l.cols}] = l
				}
			}
		}
	}
	all := make([]lattice, 0, len(best))
	for _, l := range best {
		all = append(all, l)
	}
	slices.SortFunc(all, byCost)
	return all
}

func byCost(a, b lattice) int {
	return cmp.Or(cmp.Compare(a.cost, b.cost), a.rows-b.rows, a.cols-b.cols)
}

// share converts a position in cells, on an axis that has so many, to a share of the frame.
func (l lattice) share(at float64, cells int) float64 {
	return (at + l.margin) / (float64(cells) + 2*l.margin)
}

// weighBall reorders lattices by how near to the middle of a cell each puts a
// ball, which was found with the first of them.
func weighBall(lattices []lattice, b ball) {
	const stray = 0.16 // in cells
	first := lattices[0]
	u, v := first.share(b.centre.x/cellSide, first.cols), first.share(b.centre.y/cellSide, first.rows)
	for i, l := range lattices {
		x, y := u*(float64(l.cols)+2*l.margin)-l.margin, v*(float64(l.rows)+2*l.margin)-l.margin
		lattices[i].cost += (square(x-math.Floor(x)-0.5) + square(y-math.Floor(y)-0.5)) / square(stray) / 2
	}
	slices.SortFunc(lattices, byCost)
}

// join makes a lattice of a number of rows and one of columns, unless its cells
// would be far from square and nobody asked for it.
func (e evidence) join(down, across fit, margin float64, asked bool) (lattice, bool) {
	high, wide := float64(down.cells)+2*margin, float64(across.cells)+2*margin
	stretch := math.Log(e.aspect * high / wide)
	if math.Abs(stretch) > 0.55 && !asked {
		return lattice{}, false
	}
	l := lattice{rows: down.cells, cols: across.cells, margin: margin, cost: math.Inf(1)}
	for i, inset := range insets {
		cost := down.cost(i) + across.cost(i) + square(inset/0.2)/2
		if cost < l.cost {
			l.cost, l.inset = cost, inset
		}
	}
	l.misfit = l.cost
	// A heavy tail, since a board seen aslant from afar is squashed without keystone.
	l.cost += 3 * math.Log1p(square(stretch/e.stretch)/5)
	// Halving the cells fits as well, so the fewer pieces the better.
	l.cost += 6.5 * math.Log1p(e.covered*high*wide/2)
	return l, true
}

// A fit says how well one axis's marks suit a number of cells.
type fit struct {
	cells  int
	blocks [len(shifts)][len(insets)]float64
	goals  [len(shifts)]float64 // at whichever inset suits them best
	lines  float64
}

func (f *fit) cost(inset int) float64 {
	least := math.Inf(1)
	for s, shift := range shifts {
		// A piece's two sides stray together, so each counts for a little over half.
		least = min(least, 0.7*(f.blocks[s][inset]+f.goals[s])+square(shift/0.05)/2)
	}
	return least + f.lines
}

func (a axis) fits(counts []int, margin float64) []fit {
	fits := make([]fit, len(counts))
	for i, cells := range counts {
		f := &fits[i]
		f.cells = cells
		span := float64(cells) + 2*margin
		for s, shift := range shifts {
			f.goals[s] = math.Inf(1)
			for j, inset := range insets {
				f.blocks[s][j] = misfit(a.blocks, span, margin+shift, inset)
				f.goals[s] = min(f.goals[s], misfit(a.goals, span, margin+shift, inset))
			}
		}
		f.lines = misfit(a.lines, span, margin, 0) / 2
	}
	return fits
}

// misfit totals the cost of the marks' distances from where they should be, on
// an axis span cells long whose first cell begins at origin.
func misfit(marks []mark, span, origin, inset float64) float64 {
	var total float64
	for _, m := range marks {
		at := m.at*span - origin - m.facing*inset
		cost := min(square((at-math.RoundToEven(at))/placement)/2, strayCost)
		if m.facing != 0 && (at < -0.5 || at > span-2*origin+0.5) {
			cost = 4 * strayCost // a piece on the border
		}
		total += m.length * cost
	}
	return total
}

func square(x float64) float64 { return x * x }
