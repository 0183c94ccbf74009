package photo

import (
	"math"
	"slices"
)

const (
	smallestCell = 6    // pixels
	widestGap    = 0.18 // between the border and the cells, in cells; a wider margin is the border itself
)

// An attempt is a reading of one frame, with what went into it.
type attempt struct {
	picture raster
	frame   frame
	palette palette
	lattice lattice
	board   Board
}

// readFrame reads what is in f, and reports whether it looks like a board at all.
func readFrame(picture raster, f frame, size Size) (Board, bool) {
	flat := f.flatten(picture)
	a := attempt{picture: picture, frame: f, palette: learnPalette(flat)}
	rows, cols := countsUpTo(flat.h/smallestCell), countsUpTo(flat.w/smallestCell)
	if size != (Size{}) {
		rows, cols = []int{size.Rows}, []int{size.Cols}
	}
	e := gatherEvidence(a.palette.survey(flat), f)
	lattices := e.lattices(rows, cols)
	if len(lattices) == 0 {
		return Board{}, false
	}
	a.lattice = lattices[0]
	cells := a.palette.survey(a.lattice.redraw(flat))
	balls := findBalls(cells)
	a.board = readCells(cells, balls, a.lattice)

	a.board.SizeUnsure = !e.explains(a.lattice)
	if size == (Size{}) {
		if len(balls) == 1 {
			weighBall(lattices, balls[0])
		}
		a.board.SizeUnsure = a.board.SizeUnsure || a.hasRival(lattices) || a.mayIncludeBorder() || a.borderIsLopsided()
	}
	return a.board, a.looksLikeBoard()
}

func countsUpTo(most int) []int {
	counts := make([]int, min(most, MaxSide))
	for i := range counts {
		counts[i] = i + 1
	}
	return counts
}

// hasRival reports whether another size is nearly as likely, given all sizes in order.
func (a attempt) hasRival(lattices []lattice) bool {
	return slices.ContainsFunc(lattices, func(l lattice) bool {
		return (l.rows != a.lattice.rows || l.cols != a.lattice.cols) && l.cost < lattices[0].cost+clearLead
	})
}

// mayIncludeBorder reports whether some empty outer cells could be a border
// that was not made out.
func (a attempt) mayIncludeBorder() bool {
	reached := a.board.sidesReached()
	switch margin := a.lattice.margin; {
	case math.Abs(margin-0.5) < 0.27:
		// Part of a cell cannot pass for a row, but could be the rest of a border over a cell wide.
		return !slices.Contains(reached[:], true)
	case margin > widestGap, !a.frame.bordered && a.palette.floorIsLikeBorder():
		return slices.Contains(reached[:], false)
	}
	return !a.frame.bordered && a.palette.floor.tint() < greyTint && !slices.Contains(reached[:], true)
}

// borderIsLopsided reports whether one side of the border is so much wider than
// another that it could include a row of cells.
func (a attempt) borderIsLopsided() bool {
	w, h := a.frame.size()
	wide, high := w/float64(a.lattice.cols), h/float64(a.lattice.rows)
	cells := []float64{a.frame.widths[0] / high, a.frame.widths[1] / wide, a.frame.widths[2] / high, a.frame.widths[3] / wide}
	return a.frame.bordered && slices.Max(cells)-slices.Min(cells) > 0.75
}

func (a attempt) looksLikeBoard() bool {
	b := a.board
	switch {
	case b.isEmpty():
		return false
	case a.frame.bordered && a.lattice.margin < widestGap:
		return true
	case len(b.Tiles) < 6 || len(b.Balls) == 0 && b.SizeUnsure:
		return false // with no border to vouch for it, only something very like a board will do
	case a.frame.whole:
		return len(b.Unsure) == 0
	}
	return !a.cutsOffPieces()
}

// cutsOffPieces reports whether there are pieces in the ring of cells just beyond the lattice.
func (a attempt) cutsOffPieces() bool {
	l, view, light := a.lattice, a.frame.perspective(), medianColour(a.frame.border[:])
	var ring, pieces int
	for row := -1; row <= l.rows; row++ {
		for col := -1; col <= l.cols; col++ {
			if 0 <= row && row < l.rows && 0 <= col && col < l.cols {
				continue
			}
			c := a.picture.sample(view.at(l.share(float64(col)+0.5, l.cols), l.share(float64(row)+0.5, l.rows)))
			c = colour{c.r / (light.r + 1), c.g / (light.g + 1), c.b / (light.b + 1)}.times(borderLevel)
			ring++
			if a.palette.isPiece(c) {
				pieces++
			}
		}
	}
	return 0 < pieces && pieces < ring/2 // any more is a blue or red table
}
