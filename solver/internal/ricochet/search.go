package ricochet

import (
	"context"
	"slices"
)

// A search is A* in rounds. The round with limit L adds just the positions
// whose depth and bound sum to L. A consistent bound means that each is then
// at its least depth, in whatever order the round finds them. Children that
// exceed the limit are not stored: their parent makes them again in a later
// round, which is cheaper than a trip to memory for a position that may never
// be needed.
//
// A round moves in waves, each expanded in full before the next. Workers may
// leave a wave's nodes in any order, but the set is always the same, and the
// route is chosen from sets alone.
type search struct {
	board   *board
	budget  *budget
	bound   bound
	store   store
	layers  []wave // every node, by depth
	workers []*worker
	batch   [][]node
}

// A wave is some nodes of one depth, in runs.
type wave [][]node

// A step says which children of a wave to keep.
type step struct {
	depth int // the children's
	bound int // theirs exactly; those below it were kept in an earlier round
}

func newSearch(b *board, budget *budget) *search {
	return &search{board: b, budget: budget}
}

// begin forgets any earlier search and returns the wave of the start alone.
func (s *search) begin(start position, bound bound) (wave, error) {
	s.bound = bound
	clear(s.store.seen)
	s.store.count = 0
	if _, err := s.store.reserve(1, s.budget); err != nil {
		return nil, err
	}
	s.store.seen.add(start, 0)
	s.store.put([]position{start}, s.allBalls())
	return wave{s.store.collect()}, nil
}

func (s *search) allBalls() uint { return 1<<s.board.balls - 1 }

// run returns a shortest route, or the reason why it has none to give.
func (s *search) run(ctx context.Context, start position, bound bound) ([]Roll, error) {
	least := bound.of(start, s.board.balls)
	if least == never {
		return nil, errImpossible
	}
	first, err := s.begin(start, bound)
	if err != nil {
		return nil, err
	}
	s.layers = append(s.layers[:0], first)
	for limit := least; limit <= maxDepth; limit++ {
		s.budget.prove(limit - 1)
		before := s.budget.nodes
		arrivals, err := s.round(ctx, limit)
		switch {
		case err != nil:
			return nil, err
		case len(arrivals) > 0:
			return s.route(arrivals, limit), nil
		case s.budget.nodes == before: // No node had a roll left to try.
			return nil, errImpossible
		}
	}
	return nil, errDepth
}

// round returns the first nodes that it finds on a goal after limit rolls.
// It starts from the deepest layer, because a route's sum of depth and bound
// tends to reach its length only near the end: most of the last round, which
// is the largest, is then never made.
func (s *search) round(ctx context.Context, limit int) (wave, error) {
	for from, nodes := range slices.Backward(s.layers) {
		for depth := from + 1; len(nodes) > 0; depth++ {
			var err error
			nodes, err = s.advance(ctx, nodes, step{depth: depth, bound: limit - depth})
			if err != nil {
				return nil, err
			}
			if len(nodes) == 0 {
				break
			}
			if depth == limit { // Only a goal has a bound of zero.
				return nodes, nil
			}
			if depth == len(s.layers) {
				s.layers = append(s.layers, nil)
			}
			s.layers[depth] = append(s.layers[depth], nodes...)
		}
	}
	return nil, nil
}

const (
	taskNodes  = 64      // what a worker expands at a time: its children stay in the nearest cache
	batchNodes = 1 << 15 // between looks at the context: a few milliseconds
	runBytes   = 96      // a run's place in its wave and its layer, with the slack of append
)

// advance expands a wave and returns the children that are new.
func (s *search) advance(ctx context.Context, parents wave, to step) (wave, error) {
	var children wave
	queue := cutter{rest: parents}
	for !queue.done() {
		if err := ctx.Err(); err != nil {
			return nil, err
		}
		if s.budget.nodes == s.budget.Nodes {
			return nil, errNodes
		}
		rolls := s.board.balls * int(directions)
		room, err := s.store.reserve(rolls, s.budget)
		if err != nil {
			return nil, err
		}
		size := min(int64(room/rolls), batchNodes, s.budget.Nodes-s.budget.nodes)
		s.batch = queue.cut(s.batch[:0], int(size))
		s.budget.nodes += s.expandBatch(to)
		if nodes := s.store.collect(); len(nodes) > 0 {
			if err := s.budget.spend(0, runBytes); err != nil {
				return nil, err
			}
			children = append(children, nodes)
		}
	}
	return children, nil
}

// A cutter divides a wave into tasks.
type cutter struct {
	run  []node
	rest wave
}

func (c *cutter) done() bool { return len(c.run) == 0 && len(c.rest) == 0 }

// cut appends tasks with up to size nodes in all.
func (c *cutter) cut(tasks [][]node, size int) [][]node {
	for size > 0 && !c.done() {
		if len(c.run) == 0 {
			c.run, c.rest = c.rest[0], c.rest[1:]
		}
		n := min(size, taskNodes, len(c.run))
		tasks = append(tasks, c.run[:n])
		c.run = c.run[n:]
		size -= n
	}
	return tasks
}
