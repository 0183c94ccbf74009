package picture

import (
	"image"
	"slices"

	"github.com/rollbot/rollbot/solver"
)

const (
	minLinePitch = 4 // the smallest cell, in pixels, that can have a line beside it
	minInkPitch  = 7 // and in which anything can be drawn
	faintLine    = 6 // the least that a grid line differs from the cells
	patchRim     = 0.14
)

// A sheet is a lattice laid over a flat picture, with what each cell and each
// boundary shows. The board is some box of its cells.
type sheet struct {
	grid
	wanted  Size // of the board, if it was given
	side    int  // of each square's patch
	squares []square
	joints  [2][]joint // to the left of each cell, and above it
}

// A square is one cell of a sheet.
type square struct {
	look
	patch  []colour // less a rim
	ground colour   // what shows round whatever is on it
	bare   float32  // the share of the patch that is ground
	kind   *kind    // nil if it is not in the picture
}

func (q square) hasGround() bool { return q.bare > 0.55 }

// squared returns a sheet that has no joints yet.
func (g grid) squared() *sheet {
	s := &sheet{grid: g, side: min(max(int((1-2*patchRim)*g.pitch()), 1), 6), squares: make([]square, g.cells())}
	patches := make([]colour, g.cells()*s.side*s.side)
	var shown []int
	for i := range s.squares {
		if c := g.cell(i); g.isInPicture(float64(c.Col)+0.45, float64(c.Row)+0.45) && g.isInPicture(float64(c.Col)+0.55, float64(c.Row)+0.55) {
			shown = append(shown, i)
			s.squares[i] = squareOf(g.averaged(i, patchRim, s.side, patches[i*s.side*s.side:][:0]), s.side)
		}
	}
	for _, k := range kindsOf(shown, s.lookAt, s.tolerance()) {
		for _, i := range k.cells {
			s.squares[i].kind = k
		}
	}
	return s
}

func (g grid) sheet() *sheet {
	s := g.squared()
	var pix, half []colour
	s.joints = [2][]joint{make([]joint, g.cells()), make([]joint, g.cells())}
	for sm := range g.allSeams(g.whole()) {
		if s.squares[sm.cell].kind == nil && s.squares[sm.before].kind == nil {
			continue
		}
		var middle float32
		pix, middle = g.crossing(sm, 0.27, 0.73, pix[:0])
		j := jointOf(pix, middle, float32(g.axis(sm.way).pitch))
		if j.shows {
			half, _ = g.crossing(sm, 0.27, 0.45, half[:0])
			j.isEven = difference(pix, half) < 1+0.4*lookOf(pix).spread
		}
		if ground := s.squares[sm.cell].ground; j.isLine() && ground.isNear(s.squares[sm.before].ground, faintLine) {
			// The floor between two symbols is no line.
			j.line = min(j.line, furthestFrom(ground, middleHalf(pix)).distance(ground))
		}
		s.joints[sm.way][sm.cell] = j
	}
	return s
}

// tolerance is how much two cells of one kind may differ. Blur and noise count for more in small ones.
func (g grid) tolerance() float32 {
	if g.photograph || g.pitch() < 10 {
		return sameLook
	}
	return sameLook * 2 / 3.0
}

// averaged appends a cell, less a rim, as so many boxes a side.
func (g *grid) averaged(i int, rim float64, side int, pix []colour) []colour {
	c, table := g.cell(i), g.sums()
	cuts := func(a axis, at int) (first, step float64) {
		first = a.at(float64(at) + rim)
		return first + 0.5, (a.at(float64(at)+1-rim) - first) / float64(side)
	}
	left, across := cuts(g.across, c.Col)
	top, down := cuts(g.down, c.Row)
	pix = slices.Grow(pix, side*side)
	for y := range side {
		from, to := int(top+float64(y)*down), int(top+float64(y+1)*down)
		for x := range side {
			pix = append(pix, table.mean(image.Rectangle{image.Pt(int(left+float64(x)*across), from), image.Pt(int(left+float64(x+1)*across), to)}))
		}
	}
	return pix
}

func squareOf(patch []colour, side int) square {
	q := square{look: lookOf(patch), patch: patch, bare: 1}
	q.ground = q.colour
	if q.spread < 2 {
		return q
	}
	most, best := 0, patch[0]
	for _, p := range []int{0, side - 1, len(patch) - side, len(patch) - 1, len(patch)/2 + side/2*(1-side%2)} {
		if p > 0 && patch[p].isNear(best, faintLine) {
			continue
		}
		var sum colour
		var n int
		for _, c := range patch {
			if c.isNear(patch[p], sameLook) {
				sum, n = sum.plus(c), n+1
			}
		}
		if n > most {
			most, best = n, sum.times(1/float32(n))
		}
	}
	q.ground, q.bare = best, float32(most)/float32(len(patch))
	return q
}

// slop is how far, in cells, a boundary may be from its place.
func (l lattice) slop() float32 { return float32(max(0.05, 1.1/l.pitch())) }

// cuts is about how many edges run out through the rim of a patch, given the step between two of its pixels as a share of a whole edge.
func (s *sheet) cuts(step func(from, to int) float32) (sum float32) {
	p := 0
	for _, stride := range []int{1, s.side, -1, -s.side} {
		for range s.side - 1 {
			size := min(step(p, p+stride), 1)
			p, sum = p+stride, sum+size*size/2
		}
	}
	return min(sum, 1)
}

func (s *sheet) lookAt(i int) look { return s.squares[i].look }

func (s *sheet) isPlain(i int) bool { return s.squares[i].isPlain() }

func (s *sheet) corners(i int) []colour {
	patch := s.squares[i].patch
	return []colour{patch[0], patch[s.side-1], patch[len(patch)-s.side], patch[len(patch)-1]}
}

// usualPatch returns the median of some cells.
func (s *sheet) usualPatch(cells []int) []colour {
	return usual(each(spaced(cells, 15), func(i int) []colour { return s.squares[i].patch }))
}

// holdsSymbol reports whether what is drawn on a cell, such as a number or an arrow, keeps so far clear of its sides.
func (s *sheet) holdsSymbol(i int, rim float64) bool {
	const smallest = 18 // pixels; in a smaller cell, blur hides a line that runs out
	q, at := s.squares[i], s.sampler(0.05)
	return q.hasGround() && s.pitch() >= smallest && !s.noisy && everySide(func(d solver.Direction) bool {
		for along := rim; along < 1-rim; along += 0.05 {
			if !at(side{s.cell(i), d}.at(along, -rim)).isNear(q.ground, faintInk) {
				return false
			}
		}
		return true
	})
}
