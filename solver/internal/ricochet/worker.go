package ricochet

import "math/bits"

// A worker expands nodes. This is where a search spends its time.
type worker struct {
	board *board
	bound *bound
	store *store

	occupied lines
	children [256]position // waiting to be looked up
	count    uint8
}

// expand stores the nodes' children that the step asks for, and notes in each
// node which balls have children left over.
func (w *worker) expand(nodes []node, to step) {
	for i, n := range nodes {
		if n.pending() == 0 {
			continue
		}
		nodes[i] = newNode(n.position(), w.roll(n.position(), n.pending(), to.bound))
		if int(w.count) >= len(w.children)-maxBalls*int(directions) {
			w.flush(to.depth)
		}
	}
	w.flush(to.depth)
}

// roll queues the children that have the wanted bound, among those in which a
// pending ball rolls. It returns the balls that have a child with a higher one.
func (w *worker) roll(p position, pending uint, want int) (left uint) {
	b, bound := w.board, w.bound
	ball := p.ball(0)
	// The two least entries tell each helper the least among the other balls.
	least, second := never, never
	for i, rest := 0, p; i < b.balls; i, rest = i+1, rest>>cellBits {
		at := rest.ball(0)
		w.occupied.toggle(b.places[at])
		entry := bound.entry(ball, at)
		least, second = min(least, entry), min(second, max(least, entry))
	}

	if pending&1 != 0 {
		d, l, r, u := b.stops(ball, &w.occupied)
		for _, to := range [...]cell{d, l, r, u} {
			if to != ball {
				child := p.with(0, to)
				left |= w.offer(child, bound.of(child, b.balls), want, true)
			}
		}
	}
	for helpers := pending &^ 1; helpers != 0; helpers &= helpers - 1 {
		i := bits.TrailingZeros(helpers)
		from := p.ball(i)
		others := least
		if bound.entry(ball, from) == least {
			others = second
		}
		d, l, r, u := b.stops(from, &w.occupied)
		later := w.offer(p.with(i, d), min(others, bound.entry(ball, d)), want, d != from)
		later |= w.offer(p.with(i, l), min(others, bound.entry(ball, l)), want, l != from)
		later |= w.offer(p.with(i, r), min(others, bound.entry(ball, r)), want, r != from)
		later |= w.offer(p.with(i, u), min(others, bound.entry(ball, u)), want, u != from)
		left |= later << i
	}

	for i, rest := 0, p; i < b.balls; i, rest = i+1, rest>>cellBits {
		w.occupied.toggle(b.places[rest.ball(0)])
	}
	return left
}

// offer queues a child if it has the wanted bound, and returns 1 if it must
// wait for a later round. It has no branches: they could not be predicted.
func (w *worker) offer(child position, bound, want int, moved bool) uint {
	w.children[w.count] = child
	w.count += uint8(bit(bound == want) & bit(moved))
	return bit(bound > want) & bit(bound != never)
}

func bit(b bool) uint {
	if b {
		return 1
	}
	return 0
}

// flush stores the queued children that are new.
func (w *worker) flush(depth int) {
	children := w.children[:w.count]
	w.count = 0
	for i, child := range children {
		children[i] = child.sorted()
	}
	w.store.add(children, depth, w.board.everyBall())
}
