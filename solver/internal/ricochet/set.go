package ricochet

// A set holds one bit for each cell.
type set []uint64

func wordsFor(cells cell) cell { return (cells + 63) / 64 }

func (s set) has(c cell) bool { return s[c/64]>>(c%64)&1 != 0 }
func (s set) add(c cell)      { s[c/64] |= 1 << (c % 64) }
func (s set) remove(c cell)   { s[c/64] &^= 1 << (c % 64) }

func (s set) union(other set) {
	s = s[:len(other)]
	for i, word := range other {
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

// A window is the part of a set from its first word in use to its last.
type window struct {
	first int
	words set
}

func (s set) window() window {
	var first int
	for ; len(s) > 0 && s[0] == 0; s = s[1:] {
		first++
	}
	for len(s) > 0 && s[len(s)-1] == 0 {
		s = s[:len(s)-1]
	}
	return window{first, s}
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
