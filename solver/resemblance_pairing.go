package solver

import (
	"math"
	"math/bits"
	"slices"
)

// A copy with lines added inside it is sought by its strip: the middle columns
// of a stencil, a byte for each row. Every way to pair those columns with the
// board's is tried, with a bit of a word for each.
const (
	stripWidth = 8
	// stripsWithoutScreen is the turns of one original, which take less time to match than a screen to make.
	stripsWithoutScreen = 8
	// maxPairings is where the filter stops being quicker than the aligner.
	maxPairings = 1024
)

func (s *stencil) stripColumns() (first, width int) {
	width = min(s.size[colAxis], stripWidth)
	return (s.size[colAxis] - width) / 2, width
}

// A pairing has the board's column for each of a strip's.
type pairing [stripWidth]int8

// pairings lists them all, or nothing if there are more than maxPairings. The
// first column is compared only on the board's edge, so that a greater offset
// stands for a gap after it.
func (s *stencil) pairings(boardLines, slack int) (all []pairing) {
	first, width := s.stripColumns()
	least, most := s.offsets(colAxis, boardLines, slack)
	for offset := least; offset <= most; offset++ {
		all = append(all, pairing{int8(first + offset)})
	}
	for own := 1; own < width; own++ {
		for i, lines := range all {
			next := int(lines[own-1]) + 1
			all[i][own] = int8(next)
			last := min(first+own+lastOffset(most, int(lines[0])-first), boardLines-1)
			for gap := 1; own > 1 && next > 0 && gap <= min(maxGap, last-next); gap++ {
				lines[own] = int8(next + gap)
				all = append(all, lines)
			}
		}
		if len(all) > maxPairings {
			return nil
		}
	}
	return all
}

// A pairingBatch tries 64 pairings at once.
type pairingBatch struct {
	pairings []pairing
	// lines has the board's rows, and blank ones where a stencil may overhang.
	lines []line
	// A strip's row lies on one of reach lines from its own number on. If slack
	// cuts off its last row in place of its first, they begin that much later.
	reach, slack int
	// The screen is made once enough strips have been tried to pay for it.
	screen *screen
	tried  int
}

// A line has, for each column of a strip, the pairings in which a row of the
// board differs from an empty cell, and from a filled one.
type line [stripWidth][2]uint64

func (b *Sketch) newBatches(s *stencil, slack int) (batches []pairingBatch) {
	least, most := s.offsets(rowAxis, b.fixed.rows, slack)
	_, width := s.stripColumns()
	for some := range slices.Chunk(s.pairings(b.fixed.cols, slack), 64) {
		p := pairingBatch{pairings: some, reach: most - least + 1 - slack, slack: slack}
		p.lines = make([]line, s.size[rowAxis]+most-least)
		for own := range width {
			var onColumn [maxFilteredSide]uint64
			var compared uint64
			for i, columns := range some {
				if col := int(columns[own]); 0 <= col && col < b.fixed.cols && (own > 0 || col == 0) {
					onColumn[col] |= 1 << i
					compared |= 1 << i
				}
			}
			for row, filled := range b.filled {
				var onFilled uint64
				for ; filled != 0; filled &= filled - 1 {
					onFilled |= onColumn[bits.TrailingZeros64(filled)]
				}
				p.lines[row-least][own] = [2]uint64{onFilled, compared &^ onFilled}
			}
		}
		batches = append(batches, p)
	}
	return batches
}

// likely returns the pairings in which a strip has no more than maxChanges changes.
func (p *pairingBatch) likely(strip []byte) (found uint64) {
	if p.tried++; p.tried > stripsWithoutScreen && p.screen == nil {
		p.screen = newScreen(p.lines, p.reach)
	}
	for first := range p.slack + 1 {
		left := uint64(1)<<len(p.pairings) - 1
		if p.screen != nil {
			left &= p.screen.pass(strip, first)
		}
		if left != 0 {
			found |= p.matching(strip, first, left)
		}
	}
	return found
}

// columnsOutside returns, for each column of a strip, those of the board that
// none of some pairings gives it.
func (p *pairingBatch) columnsOutside(some uint64) (outside [stripWidth]uint64) {
	for own := range outside {
		outside[own] = math.MaxUint64
		for rest := some; rest != 0; rest &= rest - 1 {
			if col := p.pairings[bits.TrailingZeros64(rest)][own]; col >= 0 {
				outside[own] &^= 1 << col
			}
		}
	}
	return outside
}

// A tally has the pairings that have met no changed cell, and no more than one,
// two and three, which is maxChanges.
type tally struct{ none, one, two, three uint64 }

// everyPairing is the tally before any cell is compared.
var everyPairing = tally{math.MaxUint64, math.MaxUint64, math.MaxUint64, math.MaxUint64}

// matching goes down a strip with a tally for each line that its row may lie on,
// and returns those of some pairings that reach the last.
func (p *pairingBatch) matching(strip []byte, first int, some uint64) uint64 {
	tallies := append(make([]tally, 0, 8), make([]tally, p.reach)...)
	tallies[0] = everyPairing
	for own, cells := range strip {
		var above tally // of the earlier lines, from which a gap leads to this one
		var alive uint64
		for i, t := range tallies {
			above = tally{above.none | t.none, above.one | t.one, above.two | t.two, above.three | t.three}
			tallies[i] = above.compare(cells, &p.lines[first+own+i])
			alive |= tallies[i].three
		}
		if some &= alive; some == 0 {
			break
		}
	}
	return some
}

// compare adds a row of cells. A pairing that differs moves up by one change.
func (t tally) compare(cells byte, l *line) tally {
	for col := range l {
		same := ^l[col][cells&1]
		t = tally{t.none & same, t.one&same | t.none, t.two&same | t.one, t.three&same | t.two}
		cells >>= 1
	}
	return t
}
