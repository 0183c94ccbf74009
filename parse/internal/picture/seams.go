package picture

import (
	"image"
	"iter"
	"math"
	"slices"

	"github.com/rollbot/rollbot/solver"
)

// A way is 0 for steps across a sheet, and 1 for steps down it.
type way int

// of returns the part of a point that lies along a way.
func (w way) of(p image.Point) int { return [2]int{p.X, p.Y}[w] }

// box returns the rectangle with some bounds along a way, and some across it.
func (w way) box(from, to, low, high int) image.Rectangle {
	if w == 0 {
		return image.Rectangle{image.Pt(from, low), image.Pt(to, high)}
	}
	return image.Rectangle{image.Pt(low, from), image.Pt(high, to)}
}

func wayOf(d solver.Direction) way { return way(oneIf(d == solver.Up || d == solver.Down)) }

func (l *lattice) axis(w way) *axis {
	if w == 0 {
		return &l.across
	}
	return &l.down
}

func (l *lattice) stride(w way) int { return 1 + int(w)*(l.across.cells-1) }

func (w way) wall() solver.Tile { return [2]solver.Tile{solver.WallRight, solver.WallBelow}[w] }

// A seam is where a cell meets the one to its left, or above it.
type seam struct {
	before, cell int
	way          way
}

// seams yields those inside a box that are crossed by going one way.
func (g grid) seams(box image.Rectangle, w way) iter.Seq[seam] {
	box = grown(box, [2]solver.Direction{solver.Left, solver.Up}[w], -1).Intersect(g.whole())
	cols, stride := g.cols(), g.stride(w)
	return func(yield func(seam) bool) {
		for y := box.Min.Y; y < box.Max.Y; y++ {
			for i := y*cols + box.Min.X; i < y*cols+box.Max.X; i++ {
				if !yield(seam{i - stride, i, w}) {
					return
				}
			}
		}
	}
}

func (g grid) allSeams(box image.Rectangle) iter.Seq[seam] {
	return func(yield func(seam) bool) {
		for w := range way(2) {
			for sm := range g.seams(box, w) {
				if !yield(sm) {
					return
				}
			}
		}
	}
}

// A joint is what shows at a seam.
type joint struct {
	shows  bool
	isEven bool    // it is the same all along
	line   float32 // how unlike both cells it is
	offset float32 // of what shows, in cells
}

func (j joint) isLine() bool { return j.line > faintLine }

// crossing appends each pixel across a seam, averaged over a
// stretch of its length. It also returns where among them the boundary should be.
func (g *grid) crossing(sm seam, from, to float64, pix []colour) ([]colour, float32) {
	w, p, table := sm.way, image.Pt(sm.cell%g.across.cells, sm.cell/g.across.cells), g.sums()
	at, along := float64(w.of(p)), float64((1 - w).of(p))
	middle, reach := g.axis(w).at(at), int(0.3*g.axis(w).pitch+1)
	low, high := int(g.axis(1-w).at(along+from)+0.5), int(g.axis(1-w).at(along+to)+0.5)
	first := int(math.Round(middle)) - reach
	pix = slices.Grow(pix, 2*reach)
	for n := first; n < first+2*reach; n++ {
		pix = append(pix, table.mean(w.box(n, n+1, low, high)))
	}
	return pix, float32(middle - float64(first))
}

// partsPaints reports whether a seam has paint on both sides, and nothing between but some floor.
func (g *grid) partsPaints(sm seam, floor colour) bool {
	pix, _ := g.crossing(sm, 0.3, 0.7, nil)
	paint := pix[0]
	return !paint.isNear(floor, faintInk) && !pix[len(pix)-1].isNear(floor, faintInk) &&
		!slices.ContainsFunc(middleHalf(pix), func(c colour) bool { return c.offBlend(paint, floor) > sameLook })
}

// middleHalf returns the part of a crossing in which a line may lie.
func middleHalf(pix []colour) []colour { return pix[len(pix)/4 : len(pix)-len(pix)/4] }

func jointOf(pix []colour, middle, pitch float32) (j joint) {
	var total, moment, furthest float32
	for n := 1; n < len(pix); n++ {
		step, gap := pix[n].minus(pix[n-1]), pix[n].minus(pix[0])
		total, moment, furthest = total+step.dot(step), moment+step.dot(step)*(float32(n)-middle), max(furthest, gap.dot(gap))
	}
	j.shows = furthest > faintLine*faintLine && total > faintLine*faintLine/2
	if j.shows {
		j.offset = moment / total / pitch
		for _, c := range middleHalf(pix) {
			j.line = max(j.line, c.offBlend(pix[0], pix[len(pix)-1]))
		}
	}
	return j
}

func (s *sheet) joint(sm seam) joint { return s.joints[sm.way][sm.cell] }

// isClear reports whether nothing is drawn on either side of a seam.
func (s *sheet) isClear(sm seam) bool { return s.isPlain(sm.before) && s.isPlain(sm.cell) }
