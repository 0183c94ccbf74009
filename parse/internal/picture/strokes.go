package picture

import (
	"slices"

	"github.com/rollbot/rollbot/solver"
)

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
	for last = first; last+1 < len(sums) && sums[last+1] > peak/16; {
		last++
	}
	for first > 0 && sums[first-1] > peak/16 {
		first--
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
