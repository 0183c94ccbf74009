package ricochet

// A cell is a place on the board, numbered row by row.
type cell uint32

const (
	cellBits = 10
	maxCells = 1 << cellBits
	cellMask = maxCells - 1
	maxBalls = 1 + maxHelpers

	positionBits = maxBalls * cellBits
	positionMask = 1<<positionBits - 1
)

// A position holds the cell of each ball: the main ball's in the lowest bits,
// then the helpers'. The fields of missing helpers are all ones, so they sort
// last and no position is zero.
type position uint64

func pack(balls []cell) position {
	p := position(positionMask)
	for i, at := range balls {
		p = p.with(i, at)
	}
	return p.sorted()
}

// ball returns the cell of ball i. Ball 0 is the main one.
func (p position) ball(i int) cell {
	return cell(p>>(uint(i)*cellBits&63)) & cellMask
}

// with returns p with ball i on another cell.
func (p position) with(i int, at cell) position {
	shift := uint(i) * cellBits & 63
	return p&^(cellMask<<shift) | position(at)<<shift
}

// sorted puts the helpers in order of their cells. Helpers are interchangeable,
// so this makes as many as 24 positions into one.
func (p position) sorted() position {
	a, b, c, d := p>>cellBits&cellMask, p>>(2*cellBits)&cellMask, p>>(3*cellBits)&cellMask, p>>(4*cellBits)
	a, b = min(a, b), max(a, b)
	c, d = min(c, d), max(c, d)
	a, c = min(a, c), max(a, c)
	b, d = min(b, d), max(b, d)
	b, c = min(b, c), max(b, c)
	return p&cellMask | a<<cellBits | b<<(2*cellBits) | c<<(3*cellBits) | d<<(4*cellBits)
}

// A node is a position and, above it, one bit for each ball that still has
// rolls for the search to try.
type node uint64

func newNode(p position, pending uint) node { return node(p) | node(pending)<<positionBits }

func (n node) position() position { return position(n & positionMask) }
func (n node) pending() uint      { return uint(n >> positionBits) }
