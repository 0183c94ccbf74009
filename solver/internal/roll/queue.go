package roll

import (
	"iter"
	"slices"

	"github.com/rollbot/rollbot/solver/internal/limit"
)

// A queue is a ring of buckets, one for each level and axis. The buckets are
// linked lists in one pool, so memory follows the size of the frontier.
type queue struct {
	heads   [][2]uint32 // into links; 0 ends a list
	links   []link
	free    uint32 // the list of unused links
	waiting int
}

type link struct {
	spot spot
	next uint32
}

// newQueue makes a queue for levels that differ by less than span, which must
// be a power of two.
func newQueue(span int) queue {
	return queue{heads: make([][2]uint32, span), links: make([]link, 1, 16)}
}

func (q *queue) bucket(level uint32) *[2]uint32 { return &q.heads[int(level)&(len(q.heads)-1)] }

func (q *queue) emptyAt(level uint32) bool { return *q.bucket(level) == [2]uint32{} }

// makeRoom must be called before n pushes. It reports false if the meter
// refuses the memory.
func (q *queue) makeRoom(n int, meter *limit.Meter) bool {
	q.waiting += n
	if q.waiting < len(q.links) {
		return true
	}
	const linkBytes = 8
	used, more := len(q.links), max(n, len(q.links)/2, 15)
	if !meter.Reserve(more * linkBytes) {
		return false
	}
	q.links = slices.Grow(q.links, more)[:used+more]
	for i := used; i < len(q.links); i++ {
		q.links[i].next, q.free = q.free, uint32(i)
	}
	return true
}

func (q *queue) push(level uint32, a axis, at spot) {
	head, i := &q.bucket(level)[a&1], q.free
	q.free = q.links[i].next
	q.links[i] = link{at, *head}
	*head = i
}

// drain empties a bucket. The loop over it must not push, nor stop early.
func (q *queue) drain(level uint32, a axis) iter.Seq[spot] {
	return func(yield func(spot) bool) {
		head, links := &q.bucket(level)[a&1], q.links
		if *head == 0 {
			return
		}
		var last *link
		drained := 0
		for i := *head; i != 0; i = last.next {
			last = &links[i]
			yield(last.spot)
			drained++
		}
		last.next, q.free, *head = q.free, *head, 0
		q.waiting -= drained
	}
}

func (q *queue) clear() {
	clear(q.heads)
	*q = queue{heads: q.heads, links: q.links[:1]}
}
