package ricochet

// A set holds one bit for each cell.
type set []uint64

func wordsFor(cells cell) cell { return (cells + 63) / 64 }

func (s set) has(c cell) bool { return s[c/64]>>(c%64)&1 != 0 }
func (s set) add(c cell)      { s[c/64] |= 1 << (c % 64) }
func (s set) remove(c cell)   { s[c/64] &^= 1 << (c % 64) }

func (s set) union(other set) {
	for i, word := range other[:len(s)] {
		s[i] |= word
	}
}

func (s set) empty() bool {
	var all uint64
	for _, word := range s {
		all |= word
	}
	return all == 0
}

// A matrix holds one set for each cell.
type matrix struct {
	words []uint64
	width cell
}

func newMatrix(cells cell) matrix {
	width := wordsFor(cells)
	return matrix{words: make([]uint64, cells*width), width: width}
}

func (m *matrix) row(c cell) set { return m.words[c*m.width:][:m.width] }
