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
	case b.isEmpty(), a.lattice.margin < widestGap && !a.frame.whole && a.floorRunsOn():
		return false
	case a.frame.bordered && a.lattice.margin < widestGap:
		return !a.cutsOffPieces()
	case len(b.Tiles) < 6 || len(b.Balls) == 0 && b.SizeUnsure:
		return false // with no border to vouch for it, only something very like a board will do
	case a.frame.whole:
		return len(b.Unsure) == 0
	}
	return !a.cutsOffPieces()
}

// floorRunsOn reports whether, across some side of the frame, the colour changes
// far less than it should from floor to border. That side is then a grid line.
func (a attempt) floorRunsOn() bool {
	change := func(c, d colour) colour { return c.minus(d).times(1 / (max(c.length(), d.length()) + 1)) }
	expected := change(a.palette.floor, colour{borderLevel, borderLevel, borderLevel}).length()
	for side := range a.frame.quad {
		out := 0.15 * a.cell()
		if a.frame.bordered {
			out = min(out, a.frame.widths[side]/2)
		}
		outside, inside := a.picture.along(a.frame.quad, side, out), a.picture.along(a.frame.quad, side, -0.18*a.cell())
		var steps []colour
		for i := range outside {
			if step := change(outside[i], inside[i]); step.length() < 0.7*expected { // any more is the border or a piece
				steps = append(steps, step)
			}
		}
		if len(steps) > len(outside)/3 && medianColour(steps).length() < 0.35*expected {
			return true
		}
	}
	return false
}

// cutsOffPieces reports whether there are pieces in the ring of cells just
// beyond the lattice. Past a border known to be thin, they are only spares.
func (a attempt) cutsOffPieces() bool {
	l, view, light := a.lattice, a.frame.perspective(), medianColour(a.frame.border[:])
	var ring, pieces int
	look := func(side int, row, col float64) {
		if a.frame.bordered && a.frame.widths[side] < 0.7*a.cell() {
			return
		}
		c := a.picture.sample(view.at(l.share(col+0.5, l.cols), l.share(row+0.5, l.rows)))
		c = colour{c.r / (light.r + 1), c.g / (light.g + 1), c.b / (light.b + 1)}.times(borderLevel)
		if ring++; a.palette.isPiece(c) {
			pieces++
		}
	}
	for col := range l.cols {
		look(0, -1, float64(col))
		look(2, float64(l.rows), float64(col))
	}
	for row := range l.rows {
		look(1, float64(row), float64(l.cols))
		look(3, float64(row), -1)
	}
	return pieces > 0 && (a.frame.bordered || pieces < ring/2) // any more is a blue or red table
}

// cell returns the width of a cell in the picture.
func (a attempt) cell() float64 {
	w, _ := a.frame.size()
	return w / float64(a.lattice.cols)
}
