package ricochet

import (
	"math"
	"slices"

	"github.com/rollbot/rollbot/solver/internal/limit"
)

// A search is A* in rounds. The round for routes of length L adds just the
// positions whose depth and bound sum to L. A consistent bound means that each
// is then at its least depth, in whatever order the round finds them. Children
// with a larger sum are not stored: their parent makes them again in a later
// round, which is cheaper than a trip to memory for a position that may never
// be needed.
//
// A round moves in waves, each expanded in full before the next. Workers may
// leave a wave's nodes in any order, but the set is always the same, and every
// decision is made from sets alone.
type search struct {
	board *board
	start position
	meter *limit.Meter
	spent int // nodes, so far
	bound bound
	store store
	crew  crew

	layers []wave   // by depth, the nodes that may have rolls left to try
	batch  [][]node // kept for its capacity
}

// A step says which children of a wave to keep.
type step struct {
	depth int // the children's
	bound int // theirs exactly; those below it were kept in an earlier round
}

// An ending is why a search, or one round of it, stopped.
type ending uint8

const (
	deeper    ending = iota // the round found no route, but a longer one may exist
	arrived                 // the ball is on a goal
	seenAll                 // no position is left that could lead to a goal
	exhausted               // the meter ran out
	impatient               // a better bound is now worth its price
)

func newSearch(p Problem, workers int, meter *limit.Meter) *search {
	s := &search{board: newBoard(p), meter: meter, store: store{workers: workers}, crew: crew{limit: workers}}
	s.start = s.board.start(p)
	return s
}

// begin forgets any earlier run and returns the wave of the start alone, or
// nothing if the meter runs out.
func (s *search) begin(bound bound) wave {
	s.bound = bound
	s.store.reset()
	if s.store.reserve(1, s.meter) == 0 {
		return nil
	}
	s.store.add([]position{s.start}, 0, s.board.everyBall())
	return wave{s.store.collect()}
}

// run looks for a shortest route until it has spent more nodes than its patience.
func (s *search) run(bound bound, patience int) ([]Roll, ending) {
	least := bound.of(s.start, s.board.balls)
	if least == never {
		return nil, seenAll
	}
	s.layers = append(s.layers[:0], s.begin(bound))
	for length := least; length <= maxDepth; length++ {
		s.meter.Prove(length - 1)
		switch arrivals, end := s.round(length, patience); end {
		case deeper:
		case arrived:
			return s.route(arrivals, length), end
		default:
			return nil, end
		}
	}
	// The table has no room to record so long a route.
	s.meter.Reserve(math.MaxInt)
	return nil, exhausted
}

// round looks for routes of one length, and returns the first nodes that it
// finds on a goal. It starts from the deepest layer, because the sum of depth
// and bound along a route tends to reach its length only near the end: most of
// the last round, which is the largest, is then never made.
func (s *search) round(length, patience int) (wave, ending) {
	end := seenAll
	for from, layer := range slices.Backward(s.layers) {
		nodes := layer.unfinished()
		s.layers[from] = nodes
		for depth := from + 1; len(nodes) > 0; depth++ {
			if s.spent > patience {
				return nil, impatient
			}
			end = deeper
			nodes = s.advance(nodes, step{depth: depth, bound: length - depth})
			if depth == length && len(nodes) > 0 { // Only a goal has a bound of zero.
				return nodes, arrived
			}
			if depth == len(s.layers) {
				s.layers = append(s.layers, nil)
			}
			s.layers[depth] = append(s.layers[depth], nodes...)
		}
		if s.meter.Exhausted() {
			return nil, exhausted
		}
	}
	return nil, end
}

// batchNodes keeps the time between looks at the meter to a few milliseconds.
const batchNodes = 1 << 15

// advance expands a wave and returns the children that are new, or nothing if
// the meter runs out.
func (s *search) advance(parents wave, to step) wave {
	var children wave
	mostChildren := s.board.balls * int(directions)
	for queue := (cutter{rest: parents}); !queue.done(); {
		room := s.store.reserve(mostChildren, s.meter)
		var pending int
		s.batch, pending = queue.cut(s.batch[:0], min(room/mostChildren, batchNodes))
		if !s.meter.Spend(pending) {
			return nil
		}
		s.spent += pending
		s.crew.expand(s, s.batch, to)
		if run := s.store.collect(); len(run) > 0 {
			if !s.meter.Reserve(runBytes) {
				return nil
			}
			children = append(children, run)
		}
	}
	return children
}
