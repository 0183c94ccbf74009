package picture

import (
	"math"
	"slices"

	"github.com/rollbot/rollbot/solver"
)

const (
	minLinePitch = 4 // the smallest cell, in pixels, that can have a line beside it
	faintLine    = 7 // the least that a grid line differs from the cells
)

// A seam is what runs all along one side of a cell.
type seam struct {
	line   []float32 // its contrast with both cells, at each pixel across it
	colour colour    // of the line
	step   float32   // from one cell to the other
	// begin and end are where the colour of the first cell stops and that of the
	// second starts, in cells from where the lattice has the boundary.
	begin, end float32
	peak       float64 // where the line is strongest
}

func (s seam) offset() float32 { return (s.begin + s.end) / 2 }

// heft is the contrast of a line times its width in pixels.
func (s seam) heft() (sum float32) {
	for _, contrast := range s.line {
		sum += max(contrast-faintLine, 0)
	}
	return sum
}

func (s seam) hasLine() bool { return len(s.line) > 0 && slices.Max(s.line) > faintLine }
func (s seam) shows() bool   { return s.step > sameLook*2/3 || s.hasLine() }

// lanes are the places along a side at which it is crossed.
type lanes [5]float64

var wholeSide = lanes{0.25, 0.36, 0.5, 0.64, 0.75}

// seamAt crosses a side in several lanes, and believes what all but one of them
// show, since a piece or a route may lie over some. Floor is never a line.
func (g grid) seamAt(sd side, at lanes, floor colour) seam {
	r, pitch, dx, dy := g.levels[0], g.across.pitch, 1, 0
	if sd.dir == solver.Up || sd.dir == solver.Down {
		pitch, dx, dy = g.down.pitch, 0, 1
	}
	reach := int(0.27*pitch + 1)
	var steps, begins, ends [len(at)]float32
	var s seam
	pix, lowest := make([]colour, 2*reach), make([]float32, 4*reach)
	for n := range lowest {
		lowest[n] = math.MaxFloat32
	}
	s.line = lowest[2*reach:]
	for lane, along := range at {
		p := g.pixelAt(sd.at(along, 0))
		x, y := int(math.Floor(p.x+0.5*float64(dx))), int(math.Floor(p.y+0.5*float64(dy)))
		for n := range pix {
			pix[n] = r.at(x+(n-reach)*dx, y+(n-reach)*dy)
		}
		steps[lane] = pix[0].distance(pix[len(pix)-1])
		first, last := besideLine(pix, floor)
		begin, end := changeBetween(pix, first, last)
		middle := float64(reach) + (p.x-float64(x))*float64(dx) + (p.y-float64(y))*float64(dy)
		begins[lane], ends[lane] = float32((float64(begin)-middle)/pitch), float32((float64(end)-middle)/pitch)
		for n, c := range pix {
			var contrast float32
			if first < n && n < last && !c.isNear(pix[first], faintLine) {
				contrast = min(c.offBlend(pix[first], pix[last]), c.distance(floor))
			}
			s.line[n], lowest[n] = min(s.line[n], max(lowest[n], contrast)), min(lowest[n], contrast)
		}
	}
	s.begin, s.end = quantile(begins[:], 0.5), quantile(ends[:], 0.5)
	s.step, s.colour = quantile(steps[:], 0.25), pix[slices.Index(s.line, slices.Max(s.line))]
	s.peak = (float64(slices.Index(s.line, slices.Max(s.line))-reach) + 0.5) / pitch
	if g.pitch() < minLinePitch {
		s.line = nil
	}
	return s
}

// seamOn crosses the whole of a side, once the floor is known.
func (s *survey) seamOn(sd side) seam { return s.seamAt(sd, wholeSide, s.floor.colour) }

// besideLine returns the pixels of a crossing that a line must stand out from:
// its two ends, or the floor between the line and a piece.
func besideLine(pix []colour, floor colour) (first, last int) {
	first, last = 0, len(pix)-1
	for n := len(pix)/2 - 2; n >= 0; n-- {
		if pix[n].isNear(floor, sameLook) {
			first = n
		}
		if far := len(pix) - 1 - n; pix[far].isNear(floor, sameLook) {
			last = far
		}
	}
	return first, last
}

// changeBetween returns where the colour of one pixel has half gone, and where that of another has half come.
func changeBetween(pix []colour, first, last int) (begin, end int) {
	departure := func(from, step int) int {
		var most float32
		for _, c := range pix[first : last+1] {
			gap := c.minus(pix[from])
			most = max(most, gap.dot(gap))
		}
		n, limit := from, min(max(sqrt(most)/2, faintLine/2), 1.5*faintInk)
		for first <= n && n <= last && pix[n].isNear(pix[from], limit) {
			n += step
		}
		return n
	}
	return departure(first, 1), departure(last, -1) + 1
}

// slop is how far, in cells, a boundary may be from its place.
func (l lattice) slop() float32 { return float32(max(0.05, 1.1/l.pitch())) }
