package ricochet

import "math/bits"

// A worker expands nodes. This is where a search spends its time.
type worker struct {
	board *board
	bound *bound
	store *store

	want     int // the bound of the children to keep
	occupied lines
	children [256]position // waiting to be looked up
	count    uint8
}

// expand stores the nodes' children that the step asks for, and notes in each
// node which balls have children left over.
func (w *worker) expand(nodes []node, to step) {
	w.want = to.bound
	for i, n := range nodes {
		p, pending := n.position(), n.pending()
		if pending == 0 {
			continue
		}
		w.occupied.fill(w.board, p)
		var later uint
		if pending&1 != 0 {
			later = w.rollBall(p)
		}
		if pending > 1 {
			later |= w.rollHelpers(p, pending&^1)
		}
		nodes[i] = newNode(p, later)
		if int(w.count) >= len(w.children)-maxBalls*int(directions) {
			w.flush(to.depth)
		}
	}
	w.flush(to.depth)
}

// rollBall queues the wanted children in which the main ball rolls, and returns
// its bit if it has others that must wait.
func (w *worker) rollBall(p position) (later uint) {
	from := p.ball(0)
	d, l, r, u := w.board.stops(from, &w.occupied)
	// The four children's bounds, as bound.of gives them, but side by side.
	table, width, mask := w.bound.table, w.bound.width, w.bound.mask
	rowD, rowL, rowR, rowU := d*width, l*width, r*width, u*width
	boundD, boundL := table[rowD+d&mask], table[rowL+l&mask]
	boundR, boundU := table[rowR+r&mask], table[rowU+u&mask]
	for i, rest := 1, p>>cellBits; i < w.board.balls; i, rest = i+1, rest>>cellBits {
		helper := rest.ball(0) & mask
		boundD, boundL = min(boundD, table[rowD+helper]), min(boundL, table[rowL+helper])
		boundR, boundU = min(boundR, table[rowR+helper]), min(boundU, table[rowU+helper])
	}
	return w.offer(p.with(0, d), int(boundD), d != from) |
		w.offer(p.with(0, l), int(boundL), l != from) |
		w.offer(p.with(0, r), int(boundR), r != from) |
		w.offer(p.with(0, u), int(boundU), u != from)
}

// rollHelpers does the same for the pending helpers.
func (w *worker) rollHelpers(p position, pending uint) (later uint) {
	row, mask := w.bound.row(p.ball(0)), w.bound.mask
	// The two least entries tell each helper the least among the other balls.
	least, second := never, never
	for i, rest := 0, p; i < w.board.balls; i, rest = i+1, rest>>cellBits {
		entry := int(row[rest.ball(0)&mask])
		least, second = min(least, entry), min(second, max(least, entry))
	}
	for ; pending != 0; pending &= pending - 1 {
		i := bits.TrailingZeros(pending)
		from := p.ball(i)
		others := least
		if int(row[from&mask]) == least {
			others = second
		}
		d, l, r, u := w.board.stops(from, &w.occupied)
		waits := w.offer(p.with(i, d), min(others, int(row[d&mask])), d != from) |
			w.offer(p.with(i, l), min(others, int(row[l&mask])), l != from) |
			w.offer(p.with(i, r), min(others, int(row[r&mask])), r != from) |
			w.offer(p.with(i, u), min(others, int(row[u&mask])), u != from)
		later |= waits << i
	}
	return later
}

// offer queues a child if it has the wanted bound, and returns 1 if it must
// wait for a later round. It has no branches: they could not be predicted.
func (w *worker) offer(child position, bound int, moved bool) uint {
	w.children[w.count] = child
	w.count += uint8(bit(bound == w.want) & bit(moved))
	return bit(bound > w.want) & bit(bound != never)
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
