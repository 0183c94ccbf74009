package roll

import (
	"context"
	"iter"
	"math"
	"math/bits"

	"github.com/rollbot/rollbot/solver/internal/limit"
)

// A Problem is a grid, a ball and the rules.
type Problem struct {
	Grid
	Start   Cell
	ByRolls bool // count rolls, not cells
	Hole    bool
}

// Solve returns the first best route in alphabetical order, and its cost. If it
// finds none, the meter tells whether that is a proof.
func Solve(p Problem, meter *limit.Meter) (route []Direction, cost int, found bool) {
	// Four bytes a cell for the levels, and at most ten bits for the planes.
	if !meter.Reserve(len(p.Tiles) * 21 / 4) {
		return nil, 0, false
	}
	s := newSearch(&p, !p.ByRolls, meter)
	for len(s.goals) == 0 {
		if !s.settleNextLevel() {
			return nil, 0, false
		}
	}
	return s.route(), s.costOf(s.goals[0]), true
}

// Stops yields every cell where the ball can come to rest and its least cost,
// row by row.
func Stops(p Problem) iter.Seq2[Cell, int] {
	return func(yield func(Cell, int) bool) {
		s := newSearch(&p, false, limit.NewMeter(context.Background(), 0, math.MaxInt64, nil))
		for more := true; more; {
			more = s.settleNextLevel()
		}
		for i, level := range s.levels {
			if level == 0 {
				continue
			}
			if at := (Cell{i / p.Cols, i % p.Cols}); !yield(at, s.costOf(at)) {
				return
			}
		}
	}
}

// A search settles stops in order of level: the cost so far plus a lower bound
// on the cost still to come, plus one so that zero can mean unsettled.
//
// From each stop it rolls only at right angles to the way the ball came. Going
// on is blocked, and going back ends where a roll from the previous stop ends,
// at a higher cost.
type search struct {
	*Problem
	meter    *limit.Meter
	barriers [2]barriers
	// bound holds, for each axis and each coordinate along it, the distance to
	// the box around the goals. The ball must travel at least the sum of the
	// two, and one cell of travel changes that sum by at most one.
	bound  [2][]int32
	levels []uint32 // by cell
	level  uint32   // the next to settle
	queue  queue
	batch  []spot
	goals  []Cell // those settled so far
}

// A spot is a cell as one axis sees it: a line, and a place along that line.
type spot struct{ line, place uint16 }

func newSearch(p *Problem, guided bool, meter *limit.Meter) *search {
	s := &search{Problem: p, meter: meter, barriers: newBarriers(&p.Grid, p.Hole), levels: make([]uint32, len(p.Tiles))}
	s.bound = [2][]int32{make([]int32, p.Cols), make([]int32, p.Rows)}
	if guided {
		fillDistances(s.bound[alongRows], p.GoalBox.Left, p.GoalBox.Right)
		fillDistances(s.bound[alongCols], p.GoalBox.Top, p.GoalBox.Bottom)
	}
	s.level = uint32(s.boundAt(p.Start)) + 1
	// A roll raises the level by at most twice its length.
	s.queue = newQueue(1 << bits.Len(uint(2*max(p.Rows, p.Cols))))
	s.levels[p.index(p.Start)] = s.level
	if !p.isGoal(p.Start) {
		row, col := uint16(p.Start.Row), uint16(p.Start.Col)
		s.expand(alongRows, []spot{{row, col}})
		s.expand(alongCols, []spot{{col, row}})
	}
	return s
}

func fillDistances(distances []int32, from, to int) {
	for i := range distances {
		distances[i] = int32(max(from-i, i-(to-1), 0))
	}
}

func (s *search) boundAt(c Cell) int {
	return int(s.bound[alongRows][c.Col] + s.bound[alongCols][c.Row])
}

// costOf returns the least cost of a settled stop.
func (s *search) costOf(c Cell) int {
	return int(s.levels[s.index(c)]&^onBestRoute) - 1 - s.boundAt(c)
}

// settleNextLevel settles every stop of one level, since ties between routes
// can only be broken once all of them are known. It reports false when there
// is nothing left to settle, or no budget.
func (s *search) settleNextLevel() bool {
	if s.queue.waiting == 0 {
		return false
	}
	for s.queue.emptyAt(s.level) {
		s.level++
	}
	s.meter.Prove(int(s.level) - 2)
	// A roll straight towards the goal keeps its level, so these refill each other.
	for a := alongRows; !s.queue.emptyAt(s.level); a ^= 1 {
		batch := s.settle(a)
		if !s.meter.Spend(len(batch)) {
			return false
		}
		s.expand(a, batch)
	}
	return !s.meter.Exhausted()
}

// settle empties the current bucket of an axis, and returns the stops in it
// that are new and are not goals.
func (s *search) settle(a axis) []spot {
	lineStep, placeStep := s.Cols, 1
	if a == alongCols {
		lineStep, placeStep = 1, s.Cols
	}
	s.batch = s.queue.drain(s.level, a, s.batch[:0])
	batch, levels, level := s.batch, s.levels, s.level
	fresh := 0
	for _, at := range batch {
		// Half of these are new, in no pattern, so the loop avoids branching on it.
		cell := &levels[int(at.line)*lineStep+int(at.place)*placeStep]
		known, isNew := *cell, 0
		if known == 0 {
			known, isNew = level, 1
		}
		*cell, batch[fresh] = known, at
		fresh += isNew
	}
	return s.setGoalsAside(a, batch[:fresh])
}

func (s *search) setGoalsAside(a axis, batch []spot) []spot {
	first, end := s.GoalBox.Top, s.GoalBox.Bottom
	if a == alongCols {
		first, end = s.GoalBox.Left, s.GoalBox.Right
	}
	for i := len(batch) - 1; i >= 0; i-- {
		if uint(int(batch[i].line)-first) >= uint(end-first) {
			continue
		}
		at := Cell{int(batch[i].line), int(batch[i].place)}
		if a == alongCols {
			at.Row, at.Col = at.Col, at.Row
		}
		if s.isGoal(at) {
			s.goals = append(s.goals, at)
			batch[i], batch = batch[len(batch)-1], batch[:len(batch)-1]
		}
	}
	return batch
}

// expand queues both rolls along an axis from each stop. A roll that goes
// nowhere is queued too: settle drops it for less than a branch would cost.
func (s *search) expand(a axis, batch []spot) {
	if !s.queue.makeRoom(2*len(batch), s.meter) {
		return
	}
	b, bound := &s.barriers[a], s.bound[a]
	perRoll, perCell := uint32(0), uint32(1)
	if s.ByRolls {
		perRoll, perCell = 1, 0
	}
	for _, at := range batch {
		place := uint(at.place)
		bit := 8*margin + uint(at.line)*uint(b.stride) + place
		ahead, behind := b.forward.clearFrom(bit+1), b.backward.clearDownFrom(bit-1)
		base := s.level + perRoll - uint32(bound[place])
		s.queue.push(base+perCell*uint32(ahead)+uint32(bound[place+ahead]), a^1, spot{uint16(place + ahead), at.line})
		s.queue.push(base+perCell*uint32(behind)+uint32(bound[place-behind]), a^1, spot{uint16(place - behind), at.line})
	}
}
