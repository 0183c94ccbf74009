package solver

import (
	"math/bits"
	"slices"
)

// The filter rules out most turns of most originals at a fraction of the
// aligner's cost, on a board with few lines to spare. It sees only whether a cell
// is filled, and lets through every copy with up to maxChanges changed cells, or
// more if it is in one piece.
const (
	// cellsPerChange is how many cells of a copy in one piece allow for a change.
	cellsPerChange = 8
	// maxFilteredSide keeps a row in a word.
	maxFilteredSide = 64
	// nearSpare is the most rows, and columns, that a board of much a stencil's size has to spare.
	nearSpare = 2
	// maxSpareLines is the most rows and columns together that are added anywhere.
	maxSpareLines = 8
	// filledMarks are those that fill a cell.
	filledMarks = markWall | markPiece | markSpecial
)

// filledRows has a word for each row, with a bit for each cell that has more on
// it than thin walls. It is nil for a view that is too large to filter.
func filledRows(v *view) []uint64 {
	if max(v.rows, v.cols) > maxFilteredSide {
		return nil
	}
	rows := make([]uint64, v.rows)
	for row := range rows {
		for col := range v.cols {
			if v.at(row, col)&filledMarks != 0 {
				rows[row] |= 1 << col
			}
		}
	}
	return rows
}

// A filter is a board made ready for every stencil of one size.
type filter struct {
	board *Sketch
	size  [2]int
	// cramped is set if the board has no room for a copy.
	cramped bool
	// near is set if the board has few lines to spare. Otherwise anchors are sought too.
	near bool
	// blind is set if the board is near, but it or the stencil is too large to filter.
	blind   bool
	windows windows
	batches []pairingBatch
}

func (b *Sketch) filterFor(s *stencil) *filter {
	for _, f := range b.filters {
		if f.size == s.size {
			return f
		}
	}
	f := b.newFilter(s)
	b.filters = append(b.filters, f)
	return f
}

func (b *Sketch) newFilter(s *stencil) *filter {
	spareRows, spareCols := max(b.fixed.rows-s.size[rowAxis], 0), max(b.fixed.cols-s.size[colAxis], 0)
	f := &filter{board: b, size: s.size, near: max(spareRows, spareCols) <= nearSpare}
	switch {
	case b.fixed.rows < s.fewestLines(rowAxis) || b.fixed.cols < s.fewestLines(colAxis):
		f.cramped = true
	case b.filled == nil || s.packed == nil:
		f.blind = f.near
	case spareRows+spareCols <= maxSpareLines:
		// On a larger board, slack would let too much through, and anchors find such copies.
		slack := 0
		if f.near {
			slack = cropSlack
		}
		f.windows, f.batches = b.newWindows(s), b.newBatches(s, slack)
	}
	return f
}

// appendCandidates adds the ways in which a stencil is worth aligning with the board.
func (f *filter) appendCandidates(found []candidate, s *stencil) []candidate {
	b := f.board
	if f.cramped {
		return found
	}
	if !f.near && s.worth+s.tokenHope() < s.needed([2]int{b.fixed.rows, b.fixed.cols}) {
		return found // too bare to be recognised
	}
	if f.blind {
		return append(found, candidate{stencil: s, corners: slices.Collect(cellsOf(s.corners(b)))})
	}
	corners := f.windows.find(s.packed)
	if !f.near {
		for _, scan := range b.scansFor(s) {
			corners = scan.find(corners, s.anchor)
		}
	}
	if corners != nil {
		found = append(found, candidate{stencil: s, corners: corners})
	}
	for i := range f.batches {
		if left := f.batches[i].likely(s.strip); left != 0 {
			found = append(found, candidate{s, slices.Collect(cellsOf(s.corners(b))), f.batches[i].columnsOutside(left)})
		}
	}
	return found
}

// A window is the part of a board under a stencil, packed as the stencil is.
type window struct {
	corner  Cell
	allowed int // changes
	first   block
	rest    []block
}

// windows has one for each of a stencil's corners.
type windows []window

func (b *Sketch) newWindows(s *stencil) windows {
	corners, width := s.corners(b), s.size[colAxis]
	all := make(windows, 0, (corners.Bottom-corners.Top)*(corners.Right-corners.Left))
	for corner := range cellsOf(corners) {
		cut := func(row uint64) uint64 { return row >> max(corner.Col, 0) << max(-corner.Col, 0) & (1<<width - 1) }
		blocks, cells := make([]block, len(s.packed)), 0
		for own := max(-corner.Row, 0); own < min(s.size[rowAxis], b.fixed.rows-corner.Row); own++ {
			word, shift := packedPlace(own, width)
			onBoard := cut(1<<b.fixed.cols - 1)
			blocks[word].filled |= cut(b.filled[corner.Row+own]) << shift
			blocks[word].compared |= onBoard << shift
			cells += bits.OnesCount64(onBoard)
		}
		all = append(all, window{corner, cells / cellsPerChange, blocks[0], blocks[1:]})
	}
	return all
}

// find returns the corners at which a stencil may lie in one piece.
func (all windows) find(packed []uint64) (corners []Cell) {
	if len(all) == 0 || !all.mayHold(packed[0]) {
		return nil
	}
	for i := range all {
		if w := &all[i]; w.holds(packed) {
			corners = append(corners, w.corner)
		}
	}
	return corners
}

// mayHold compares only a stencil's first word, in a loop with no branch.
func (all windows) mayHold(first uint64) bool {
	over := -1 // its sign stays set while every window has too many changes
	for i := range all {
		over &= all[i].allowed - all[i].first.changes(first)
	}
	return over >= 0
}

func (w *window) holds(packed []uint64) bool {
	changes := w.first.changes(packed[0])
	for i, b := range w.rest {
		changes += b.changes(packed[i+1])
	}
	return changes <= w.allowed
}

func (b block) changes(filled uint64) int { return bits.OnesCount64((b.filled ^ filled) & b.compared) }

// pack puts as many rows in each word as fit.
func pack(rows []uint64, width int) (words []uint64) {
	for i, row := range rows {
		word, shift := packedPlace(i, width)
		if word == len(words) {
			words = append(words, 0)
		}
		words[word] |= row << shift
	}
	return words
}

func packedPlace(row, width int) (word, shift int) {
	perWord := 64 / width
	return row / perWord, row % perWord * width
}
