// Package photo reads a tilting board from a picture: a grey border, blue
// blocks, a white ball and a red goal, on a plain floor.
//
// It finds the straight lines in the picture (lines.go), the outlines that they
// close (outline.go) and which of those could be the border (frame.go). It
// flattens that frame and learns its colours (palette.go), chooses the rows and
// columns that the pieces line up with (marks.go, lattice.go), and then looks
// into each cell (balls.go, cells.go). It reports what it saw and what it
// doubts; whether that makes a puzzle is for the caller to say.
package photo

import (
	"errors"
	"slices"

	"github.com/rollbot/rollbot/solver"
)

// ErrNoBoard reports a picture in which nothing looks like a board.
var ErrNoBoard = errors.New("no board in the picture")

// A Board is the likeliest reading of a picture.
type Board struct {
	Rows, Cols int
	Tiles      []solver.Tile // row by row
	Balls      []solver.Cell
	Unsure     []solver.Cell // the cells that may be misread
	SizeUnsure bool          // another number of rows or columns would fit too
}

// A Size is a number of rows and of columns, each at most MaxSide. The zero
// Size asks for them to be counted.
type Size struct{ Rows, Cols int }

// Read decodes a picture and reads the board in it. The caller should first
// Inspect the data, to learn what decoding it will take.
func Read(data []byte, size Size) (Board, error) {
	picture, err := decode(data)
	if err != nil {
		return Board{}, err
	}
	if min(picture.w, picture.h) < shortestLine {
		return Board{}, ErrNoBoard
	}
	var doubtful *Board
	for f := range picture.frames {
		// Only a frame with a border of its own can settle another's doubts.
		if doubtful != nil && !f.bordered {
			continue
		}
		b, ok := readFrame(picture, f, size)
		if !ok || !f.bordered && !b.fits() {
			continue
		}
		if !b.SizeUnsure && len(b.Unsure) == 0 || f.bordered && b.fits() {
			return b, nil
		}
		if doubtful == nil {
			b.SizeUnsure = b.SizeUnsure || !b.fits()
			doubtful = &b
		}
	}
	if doubtful == nil {
		return Board{}, ErrNoBoard
	}
	return *doubtful, nil
}

// frames yields the places to look for a board, likeliest first.
func (r raster) frames(yield func(frame) bool) {
	const triesPerScale, searchSide = 4, 700
	// A smaller copy is quicker and has less noise, but loses a thin border.
	scales := []int{1, 2}
	if max(r.w, r.h) > searchSide {
		scales = []int{2, 1}
	}
	for _, scale := range scales {
		copied := r
		if scale == 2 {
			copied = r.halved()
		}
		frames := findFrames(copied)
		for _, f := range frames[:min(len(frames), triesPerScale)] {
			f.quad = f.scaled(float64(scale))
			if !yield(f) {
				return
			}
		}
	}
	yield(r.wholeFrame())
}

// readFrame reads what is in f, and reports whether it holds any piece at all.
func readFrame(picture raster, f frame, size Size) (Board, bool) {
	const smallestCell = 6 // pixels
	flat := f.flatten(picture)
	p := learnPalette(flat)
	rows, cols := countsUpTo(flat.h/smallestCell), countsUpTo(flat.w/smallestCell)
	if size != (Size{}) {
		rows, cols = []int{size.Rows}, []int{size.Cols}
	}
	e := gatherEvidence(p.survey(flat), f, p)
	lattices := e.lattices(rows, cols)
	if len(lattices) == 0 {
		return Board{}, false
	}
	best := lattices[0]
	cells := p.survey(best.redraw(flat))
	balls := findBalls(cells, p)
	b := readCells(cells, balls, best)
	if size == (Size{}) {
		if len(balls) == 1 {
			weighBall(lattices, balls[0])
		}
		hasRival := slices.ContainsFunc(lattices[:min(2, len(lattices))], func(l lattice) bool {
			return (l.rows != best.rows || l.cols != best.cols) && l.cost < lattices[0].cost+clearLead
		})
		b.SizeUnsure = hasRival || !e.explains(best) || b.mayIncludeBorder(f, p, best)
	}
	hasPieces := len(b.Balls) > 0 || slices.ContainsFunc(b.Tiles, func(t solver.Tile) bool { return t != solver.Floor })
	if f.bordered && best.margin < widestGap {
		return b, hasPieces
	}
	// With no border to vouch for it, only something very like a board will do.
	likeBoard := hasPieces && len(b.Tiles) >= 6 && (len(b.Balls) > 0 || !b.SizeUnsure)
	if f.whole {
		return b, likeBoard && len(b.Unsure) == 0
	}
	return b, likeBoard && !f.cutsOffPieces(picture, p, best)
}

// widestGap is the most room, in cells, between the border and the cells. A
// wider margin is the border itself.
const widestGap = 0.18

// mayIncludeBorder reports whether some of b's empty outer cells could be a
// border that was not made out.
func (b Board) mayIncludeBorder(f frame, p palette, l lattice) bool {
	reached := b.sidesReached()
	if l.margin > widestGap || !f.bordered && p.floorIsLikeBorder() {
		return slices.Contains(reached[:], false)
	}
	return !f.bordered && p.floor.tint() < greyTint && !slices.Contains(reached[:], true)
}

func countsUpTo(most int) []int {
	counts := make([]int, min(most, MaxSide))
	for i := range counts {
		counts[i] = i + 1
	}
	return counts
}

// fits reports whether so few cells are in doubt that the grid itself must be right.
func (b Board) fits() bool { return len(b.Unsure) <= 1+len(b.Tiles)/8 }

// sidesReached reports which of the outermost rows and columns have a piece in them.
func (b Board) sidesReached() (reached [4]bool) {
	for i, tile := range b.Tiles {
		cell := solver.Cell{Row: i / b.Cols, Col: i % b.Cols}
		if tile == solver.Floor && !slices.Contains(b.Balls, cell) {
			continue
		}
		for side, on := range [...]bool{cell.Row == 0, cell.Col == b.Cols-1, cell.Row == b.Rows-1, cell.Col == 0} {
			reached[side] = reached[side] || on
		}
	}
	return reached
}

// String draws the board as rows of # . S and G. A ball on a goal is drawn as S.
func (b Board) String() string {
	var text []byte
	for i, tile := range b.Tiles {
		if i > 0 && i%b.Cols == 0 {
			text = append(text, '\n')
		}
		switch {
		case slices.Contains(b.Balls, solver.Cell{Row: i / b.Cols, Col: i % b.Cols}):
			text = append(text, 'S')
		case tile == solver.Wall:
			text = append(text, '#')
		case tile == solver.Goal:
			text = append(text, 'G')
		default:
			text = append(text, '.')
		}
	}
	return string(text)
}
