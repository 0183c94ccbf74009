// Package picture reads a board from a photograph, a screenshot or a diagram,
// by its structure and in any colours.
//
// It finds the frames that may hold a board (frame.go): upright boxes, or
// outlines in perspective, which it flattens. A photographed frame is tiled with
// square pieces (tiling.go, tilting.go). In a flat one it proposes lattices
// (lattice.go), finds where the board ends (extent.go, ring.go), and surveys the
// cells (survey.go): their kinds, walls, routes and marks. Every survey is then
// held up to the picture (check.go, margins.go), and the reading that accounts for
// most is chosen (search.go). Chessboards (chess.go) and the bot's own drawings
// (drawn.go) have known symbols. It reports what it saw and what it doubts;
// whether that makes a puzzle is for the caller to say.
package picture

import (
	"errors"
)

// The ways in which a sound picture can fail to show one board.
var (
	ErrNoBoard   = errors.New("no board in the picture")
	ErrTwoBoards = errors.New("more than one board in the picture")
)

// MaxSide is the most rows or columns that a picture may have.
const MaxSide = 500

// A Size is a number of rows and of columns, each at most MaxSide. The zero
// Size asks for them to be counted.
type Size struct{ Rows, Cols int }

// Read decodes a picture and reads the board in it. The caller should first
// Inspect the data, to learn what decoding it will take.
func Read(data []byte, size Size) (Board, error) {
	r, err := decode(data)
	if err != nil {
		return Board{}, err
	}
	if len(r.pix) < 2 {
		return Board{}, ErrNoBoard
	}
	s := search{size: size, workLeft: maxWork}
	return s.read(r)
}
