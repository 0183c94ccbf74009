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

// isDashed reports whether a line has gaps, which no wall has.
func (g grid) isDashed(st stroke, floor colour) bool {
	at := g.sampler(0)
	var contrasts []float32
	for along := 0.2; along < 0.8; along += max(1/g.pitch(), 0.02) {
		contrast := func(shift float64) float32 { return at(st.at(along, st.peak+shift/g.pitch())).distance(floor) }
		contrasts = append(contrasts, max(contrast(-0.5), contrast(0), contrast(0.5)))
	}
	return len(contrasts) > 6 && quantile(contrasts, 0.15) < 0.5*min(quantile(contrasts, 0.7), 2*slices.Max(st.line)+faintInk)
}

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

// A stroke is a line between two cells.
type stroke struct {
	side
	seam
	from, to int     // the cells
	weight   float32 // its contrast times its width in pixels
}

// strokes measures the inner sides, and returns how far lines reach into a cell.
// Whatever lies further in than the other lines do is a piece's outline.
func (g grid) strokes(floor colour) (all []stroke, reach float64) {
	if g.pitch() < minLinePitch {
		return nil, 0
	}
	var ways [2][]stroke
	for sd, j := range g.innerSides() {
		way := &ways[0]
		if sd.dir == solver.Down {
			way = &ways[1]
		}
		*way = append(*way, stroke{side: sd, seam: g.seamAt(sd, wholeSide, floor), from: g.index(sd.cell), to: j})
	}
	for k, pitch := range []float64{g.across.pitch, g.down.pitch} {
		if len(ways[k]) == 0 {
			continue
		}
		first, last := band(ways[k])
		slack := 1 + int(pitch/25)
		for _, st := range ways[k] {
			for _, contrast := range st.line[max(first-slack, 0):min(last+1+slack, len(st.line))] {
				st.weight += max(contrast-faintLine, 0)
			}
			if st.weight > faintInk && g.isDashed(st, floor) {
				st.weight = 0
			}
			all = append(all, st)
		}
		middle := len(ways[k][0].line) / 2
		reach = max(reach, float64(max(middle-first, last+1-middle))/pitch)
	}
	return all, reach
}

// band returns the pixels, about the middle of a crossing, that many lines cover.
func band(strokes []stroke) (first, last int) {
	sums := make([]float32, len(strokes[0].line))
	for _, st := range strokes {
		for n, contrast := range st.line {
			sums[n] += contrast * contrast
		}
	}
	middle := len(sums) / 2
	if slices.Max(sums) < faintInk*faintInk {
		return middle, middle - 1
	}
	peak := slices.Max(sums)
	first = slices.Index(sums, peak)
	for last = first; last+1 < len(sums) && sums[last+1] > peak/16; last++ {
	}
	for ; first > 0 && sums[first-1] > peak/16; first-- {
	}
	return min(first, middle), max(last, middle-1)
}

// A scale tells the thin walls among some strokes from grid lines and bare sides.
type scale struct {
	light, heavy float32
	colour       colour // of the walls
	isOneWay     bool   // those of that colour all run one way
}

// scaleOf returns the zero scale if no strokes are heavy enough to be walls.
func scaleOf(strokes []stroke) scale {
	const leastRatio, leastWeight = 1.8, 45
	if len(strokes) < 4 {
		return scale{}
	}
	strokes = slices.Clone(strokes)
	slices.SortFunc(strokes, func(a, b stroke) int { return int(a.weight) - int(b.weight) })
	least := leastRatio*strokes[len(strokes)/5].weight + leastWeight
	first := slices.IndexFunc(strokes, func(st stroke) bool { return st.weight > least })
	if first < 0 {
		return scale{}
	}
	heavy := strokes[(first+len(strokes))/2]
	s := scale{strokes[first/2].weight, heavy.weight, heavy.colour, false}
	s.isOneWay = !slices.ContainsFunc(strokes[first:], func(st stroke) bool { return st.dir != heavy.dir && st.colour.isNear(heavy.colour, 2*faintInk) })
	if s.areGridLines(strokes) {
		return scale{}
	}
	return s
}

// place puts a stroke at 0 if it is like the light ones, and at 1 if it is like the walls.
func (s scale) place(st stroke) float32 {
	if s.heavy == 0 {
		return 0
	}
	return (sqrt(st.weight) - sqrt(s.light)) / (sqrt(s.heavy) - sqrt(s.light))
}

func (s scale) isWall(st stroke) bool     { return s.place(st) > 0.5 }
func (s scale) isDoubtful(st stroke) bool { return abs(s.place(st)-0.5) < 0.08 }

// areGridLines reports whether the heavy strokes are only grid lines that came
// out thicker, as some do when a picture is scaled: all along their length.
func (s scale) areGridLines(strokes []stroke) bool {
	line := func(st stroke) int {
		if st.dir == solver.Right {
			return -1 - st.cell.Col
		}
		return st.cell.Row
	}
	excess := map[int]int{} // positive for a line that is heavy nearly all along
	for _, st := range strokes {
		if excess[line(st)]++; !s.isWall(st) {
			excess[line(st)] -= 7
		}
	}
	heavy := countOf(strokes, s.isWall)
	partial := countOf(strokes, func(st stroke) bool { return s.isWall(st) && excess[line(st)] < 0 })
	return 5*partial < heavy && heavy > 3 || s.heavy < 4*s.light && 2*partial < heavy
}

func thinWall(d solver.Direction) solver.Tile {
	if d == solver.Right {
		return solver.WallRight
	}
	return solver.WallBelow
}
