package photo

import "slices"

// A mark is something straight on the floor that shows where cells part.
type mark struct {
	at     float64 // as a share of the board's extent
	length float64 // in sides of a piece
	facing float64 // +1 where a piece begins, -1 where it ends, 0 for a grid line
}

// An axis holds the marks met in crossing the board one way.
type axis struct {
	blocks, goals, lines []mark
}

// A scan is a survey to be crossed from left to right, or from top to bottom.
type scan struct {
	survey
	downwards bool
}

func (s scan) extent() (steps, lanes int) {
	if s.downwards {
		return s.h, s.w
	}
	return s.w, s.h
}

func (s scan) index(step, lane int) int {
	if s.downwards {
		return step*s.w + lane
	}
	return lane*s.w + step
}

func (s scan) axis() axis {
	blocks, goals := s.runsOf(block), s.runsOf(goal)
	var lengths []float32
	for _, r := range slices.Concat(blocks, goals) {
		lengths = append(lengths, float32(r.end-r.begin))
	}
	pieceSide := float64(quantile(lengths, 0.3)) // the longer runs cross several blocks
	return axis{blocks: s.sides(blocks, pieceSide), goals: s.sides(goals, pieceSide), lines: s.gridLines()}
}

// A run is a stretch of one material along one lane.
type run struct{ lane, begin, end int }

func (s scan) runsOf(m material) []run {
	const shortest = 4 // anything thinner is a line or a fringe
	steps, lanes := s.extent()
	var runs []run
	for lane := range lanes {
		begin := 0
		for step := range steps + 1 {
			if step < steps && s.materials[s.index(step, lane)] == m {
				continue
			}
			if step-begin >= shortest {
				runs = append(runs, run{lane, begin, step})
			}
			begin = step + 1
		}
	}
	return runs
}

// sides returns the straight sides of the pieces that the runs cross.
func (s scan) sides(runs []run, pieceSide float64) []mark {
	steps, _ := s.extent()
	begins, ends := make(tally, steps+1), make(tally, steps+1)
	for _, r := range runs {
		begins[r.begin] = append(begins[r.begin], r.lane)
		ends[r.end] = append(ends[r.end], r.lane)
	}
	return append(begins.marks(pieceSide, +1), ends.marks(pieceSide, -1)...)
}

// A tally lists, for each step, the lanes in which a piece has a side there.
type tally [][]int

// marks gathers the sides into marks, leaving out those that curve or slant.
func (t tally) marks(pieceSide, facing float64) []mark {
	const straightFor = 3 // lanes either way
	near := func(step, lane int) bool {
		return slices.ContainsFunc(t[max(step-1, 0):min(step+2, len(t))], func(lanes []int) bool {
			_, found := slices.BinarySearch(lanes, lane)
			return found
		})
	}
	var marks []mark
	for step, here := range t {
		straight := 0
		for _, lane := range here {
			if near(step, lane-straightFor) && near(step, lane+straightFor) {
				straight++
			}
		}
		if straight > 0 {
			marks = append(marks, mark{float64(step) / float64(len(t)-1), float64(straight) / pieceSide, facing})
		}
	}
	return marks
}

// gridLines returns the thin lines, dark or light, that run the whole way across the floor.
func (s scan) gridLines() []mark {
	const reach, faintest = 4, 3
	steps, _ := s.extent()
	depths := make([]float32, steps)
	for step := reach; step < steps-reach; step++ {
		depths[step] = s.lineDepth(step, reach)
	}
	var marks []mark
	for step := 2 * reach; step < steps-2*reach; step++ {
		if d := depths[step]; d > faintest && d > slices.Max(depths[step-2*reach:step]) && d >= slices.Max(depths[step:step+2*reach]) {
			marks = append(marks, mark{at: (float64(step) + 0.5) / float64(steps), length: 1})
		}
	}
	return marks
}

// lineDepth returns by how much most of the floor at a step is darker, or
// lighter, than the floor on both sides of it.
func (s scan) lineDepth(step, reach int) float32 {
	const samples = 40
	_, lanes := s.extent()
	depths := make([]float32, 0, samples)
	for i := range samples {
		lane := i * lanes / samples
		before, after := s.index(step-reach, lane), s.index(step+reach, lane)
		if s.materials[before] == floor && s.materials[after] == floor {
			level := s.pix[s.index(step, lane)].brightness()
			a, b := level-s.pix[before].brightness(), level-s.pix[after].brightness()
			depths = append(depths, max(min(a, b), 0)+min(max(a, b), 0))
		}
	}
	if len(depths) < samples/3 {
		return 0
	}
	return max(quantile(depths, 0.3), -quantile(depths, 0.7))
}
