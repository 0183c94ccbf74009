package ricochet

import (
	"math/bits"
	"sync/atomic"
)

// seen is a hash table of positions and the fewest rolls that reach each. A
// slot holds the rolls above the position, or zero. Any number of goroutines
// may add to it at once, as long as somebody sees to it that it never fills.
type seen []uint64

// maxDepth is the most rolls that fit in a slot.
const maxDepth = 1<<(64-positionBits) - 1

// home returns the first slot to try for a position. Homes keep their order
// whatever the table's size, so moving to a larger one writes it front to back.
func (s seen) home(p position) int {
	const golden = 0x9e3779b97f4a7c15
	hash := uint64(p) * golden
	slot, _ := bits.Mul64((hash^hash>>32)*golden, uint64(len(s)))
	return int(slot)
}

func (s seen) after(slot int) int {
	if slot++; slot == len(s) {
		return 0
	}
	return slot
}

// add records a position and reports whether it is new.
func (s seen) add(p position, depth int) bool {
	for slot := s.home(p); ; slot = s.after(slot) {
		entry := atomic.LoadUint64(&s[slot])
		if entry == 0 {
			if atomic.CompareAndSwapUint64(&s[slot], 0, uint64(p)|uint64(depth)<<positionBits) {
				return true
			}
			entry = atomic.LoadUint64(&s[slot])
		}
		if position(entry&positionMask) == p {
			return false
		}
	}
}

// addAll records positions, and moves those that are new to the front of the
// slice, which it returns cut down to them.
func (s seen) addAll(positions []position, depth int) []position {
	// These reads do not wait for one another, so their cache misses overlap,
	// as those of add cannot.
	for _, p := range positions {
		atomic.LoadUint64(&s[s.home(p)])
	}
	fresh := positions[:0]
	for _, p := range positions {
		if s.add(p, depth) {
			fresh = append(fresh, p)
		}
	}
	return fresh
}

// depth returns the rolls recorded for a position, or -1.
func (s seen) depth(p position) int {
	for slot := s.home(p); s[slot] != 0; slot = s.after(slot) {
		if position(s[slot]&positionMask) == p {
			return int(s[slot] >> positionBits)
		}
	}
	return -1
}

// grown returns a copy with more slots, made by up to so many goroutines.
func (s seen) grown(slots, workers int) seen {
	const slotsPerWorker = 1 << 15
	parts := max(1, min(workers, slots/slotsPerWorker))
	larger := make(seen, slots)
	// A fresh page that is read before it is written faults twice.
	together(parts, func(i int) { clear(larger.part(i, parts)) })
	together(parts, func(i int) {
		for _, entry := range s.part(i, parts) {
			if entry != 0 {
				larger.add(position(entry&positionMask), int(entry>>positionBits))
			}
		}
	})
	return larger
}

func (s seen) part(i, parts int) seen { return s[len(s)*i/parts : len(s)*(i+1)/parts] }
