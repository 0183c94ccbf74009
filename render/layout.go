package render

import (
	"image"
	"math"
	"strconv"

	"github.com/rollbot/rollbot/render/internal/paint"
	"github.com/rollbot/rollbot/solver"
)

// maxDetailedSide is the most cells a side that are drawn in full. A larger
// board gets an overview.
const maxDetailedSide = 100

// Sizes in pixels.
const (
	overviewSide = 1200
	overviewUnit = 40
	maxCell      = 96
	// minRoomyCell is the smallest cell that a legible badge fits into.
	minRoomyCell = 26
	minWidth     = 420 // for the caption
	rim          = 6   // of wall around the board
	padding      = 20
	lineHeight   = 30
)

// layout says where things are in a picture.
type layout struct {
	rows, cols int
	overview   bool
	// cell is a cell's side: a whole number of pixels, or one over a whole number.
	cell float64
	// unit is the side of the cell for which pieces and badges are drawn. It is
	// larger than cell where they would otherwise be too small to see.
	unit      float64
	labelSize float64
	labelGap  int // between the board and its coordinates
	board     image.Rectangle
	width     int
}

// newLayout lays out a scene at a zoom of up to 1.
func newLayout(s *scene, zoom float64) layout {
	var l layout
	l.rows, l.cols = s.Board.Size()
	side := float64(max(l.rows, l.cols))
	l.overview = side > maxDetailedSide

	switch {
	case l.overview:
		l.cell = overviewSide / side
	case s.Costs:
		l.cell = min(maxCell, 18+540/side)
	default:
		// Larger boards get larger pictures, but smaller cells.
		l.cell = min(maxCell, 10+620/side)
	}
	if l.cell *= zoom; l.cell >= 1 {
		l.cell = math.Floor(l.cell)
	} else {
		l.cell = 1 / math.Ceil(1/l.cell)
	}
	l.unit, l.labelGap = max(l.cell, minRoomyCell), rim+8
	switch {
	case l.overview:
		// A piece on the edge overhangs the board by half its size.
		l.unit, l.labelGap = overviewUnit, overviewUnit/2+2
	case len(s.Steps) == 0 && !s.Costs && s.Board.HasThinWalls():
		l.unit = l.cell // a larger ball or flag would hide the walls round it, which the player needs
	}
	l.labelSize = min(20, max(14, l.cell*0.3))

	size := image.Pt(l.span(l.cols), l.span(l.rows))
	margin := padding + l.labelGap + int(paint.TextWidth(strconv.Itoa(l.rows-1), l.labelSize))
	l.width = max(minWidth, margin+size.X+l.labelGap+padding)
	corner := image.Pt(max(margin, (l.width-size.X)/2), padding+l.labelGap+int(l.labelSize*0.8))
	if s.chequered() {
		corner.Y = padding + rim
	}
	l.board = image.Rectangle{Min: corner, Max: corner.Add(size)}
	return l
}

// span returns the pixels that n cells take.
func (l layout) span(n int) int {
	if l.cell >= 1 {
		return n * int(l.cell)
	}
	return (n + l.cellsPerPixel() - 1) / l.cellsPerPixel()
}

func (l layout) cellsPerPixel() int { return max(1, int(math.Round(1/l.cell))) }

// crowded reports whether pieces and badges spill out of their cells.
func (l layout) crowded() bool { return l.cell < l.unit }

func (l layout) centre(c solver.Cell) paint.Point {
	return paint.Pt(float64(l.board.Min.X)+(float64(c.Col)+0.5)*l.cell, float64(l.board.Min.Y)+(float64(c.Row)+0.5)*l.cell)
}

// square returns the pixels of a cell.
func (l layout) square(c solver.Cell) image.Rectangle { return l.centre(c).Around(both(l.cell / 2)) }

// both returns a reach that is the same across and down.
func both(reach float64) paint.Point { return paint.Pt(reach, reach) }

// roundStep returns the first of 1, 2, 5, 10, 20, 50… that is at least least.
func roundStep(least float64) int {
	for power := 1; ; power *= 10 {
		for _, step := range [...]int{power, 2 * power, 5 * power} {
			if float64(step) >= least {
				return step
			}
		}
	}
}
