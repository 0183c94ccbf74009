package ricochet

import (
	"math"
	"sync/atomic"

	"github.com/rollbot/rollbot/solver/internal/limit"
)

// A store holds every position reached, twice: in a table, to recognise it,
// and as a node, to expand it. Nodes never move, so only old tables are garbage.
type store struct {
	workers int // goroutines that may share the move to a larger table

	seen  seen
	count int          // positions in the table
	free  []node       // one for each further position that the table can take
	taken atomic.Int64 // how many of those the batch under way has filled
}

const (
	firstSlots = 256
	growth     = 4
	wordBytes  = 8
)

// capacity is how many positions a table takes before probing gets slow.
func capacity(slots int) int { return slots / 4 * 3 }

func (s *store) reset() {
	clear(s.seen)
	s.count = 0
}

// reserve returns how many positions can be added: at least the number needed,
// or else none, and then the meter is exhausted.
func (s *store) reserve(needed int, meter *limit.Meter) int {
	// Growing before the room is all gone keeps batches large.
	if len(s.free) < max(needed, len(s.seen)/8) {
		s.grow(meter)
	}
	if len(s.free) < needed {
		meter.Reserve(math.MaxInt)
		return 0
	}
	return len(s.free)
}

// grow moves to a larger table if the meter allows one.
func (s *store) grow(meter *limit.Meter) {
	// A sixteenth is kept back for waves, and for the rest of a small process.
	words := meter.BytesLeft()/16*15/wordBytes + int64(s.count)
	// A slot costs a word, and three quarters of a word for nodes.
	affordable := words / 7 * 4
	slots := max(firstSlots, growth*len(s.seen))
	if affordable < 3*int64(slots) {
		// What this table left over would not buy one much larger.
		slots = int(affordable)
	}
	room := capacity(slots) - s.count
	if slots > len(s.seen) && meter.Reserve((slots+room)*wordBytes) {
		s.seen = s.seen.grown(slots, s.workers)
		s.free = make([]node, room)
	}
}

// add keeps those of the positions that are new, and overwrites the slice. It
// is safe for concurrent use.
func (s *store) add(positions []position, depth int, pending uint) {
	fresh := s.seen.addAll(positions, depth)
	end := int(s.taken.Add(int64(len(fresh))))
	nodes := s.free[end-len(fresh) : end]
	for i, p := range fresh {
		nodes[i] = newNode(p, pending)
	}
}

// collect returns the nodes added since it was last called.
func (s *store) collect() []node {
	n := int(s.taken.Swap(0))
	run := s.free[:n]
	s.free = s.free[n:]
	s.count += n
	return run
}
