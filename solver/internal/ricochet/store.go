package ricochet

import "sync/atomic"

// A store holds every position reached, twice: in a table, to recognise it,
// and as a node, to expand it. Nodes never move, so only old tables are garbage.
type store struct {
	seen  seen
	count int          // positions in the table
	free  []node       // one for each further position that the table can take
	taken atomic.Int64 // how many of those the batch under way has filled
}

const (
	firstSlots = 512
	growth     = 4
	wordBytes  = 8
)

// capacity is how many positions a table takes before probing gets slow.
func capacity(slots int) int { return slots / 4 * 3 }

// reserve makes room, if need be, and returns how many positions can be added,
// which is at least the number needed.
func (s *store) reserve(needed int, b *budget) (int, error) {
	// Growing before the room is all gone keeps batches large.
	if len(s.free) < max(needed, len(s.seen)/8) {
		s.grow(b)
	}
	if len(s.free) < needed {
		return 0, errBytes
	}
	return len(s.free), nil
}

// grow moves to a larger table if the budget allows one.
func (s *store) grow(b *budget) {
	// A slot costs a word, and three quarters of a word for nodes. A sixteenth
	// of the budget is kept back for the lists of nodes and the allocator.
	words := (b.Bytes-b.Bytes/16-b.bytes)/wordBytes + int64(s.count)
	affordable := words / 7 * 4
	slots := max(firstSlots, growth*int64(len(s.seen)))
	if affordable < 3*slots {
		// What this table left over would not buy one much larger.
		slots = affordable
	}
	if slots <= int64(len(s.seen)) {
		return
	}
	room := capacity(int(slots)) - s.count
	b.bytes += (slots + int64(room)) * wordBytes
	s.seen = s.seen.grown(int(slots))
	s.free = make([]node, room)
}

// put keeps new positions as nodes. It is safe for concurrent use.
func (s *store) put(positions []position, pending uint) {
	end := int(s.taken.Add(int64(len(positions))))
	nodes := s.free[end-len(positions) : end]
	for i, p := range positions {
		nodes[i] = newNode(p, pending)
	}
}

// collect returns the nodes put since it was last called.
func (s *store) collect() []node {
	n := int(s.taken.Swap(0))
	nodes := s.free[:n]
	s.free = s.free[n:]
	s.count += n
	return nodes
}
