// Package picture reads a board from a photograph, a screenshot or a diagram,
// by its structure and in any colours. It reports what it saw and what it
// doubts; whether that makes a puzzle is for the caller to say.
//
// Two kinds of board vouch for themselves, and are looked for first, on the
// picture's periods (periods.go). A typed board has a ring of one character
// (typed.go, characters.go). A perfect maze has one way between any two rooms
// (maze.go): the links across its lines are weighed (rulings.go, links.go), and
// the lightest must make a tree (tree.go) within a border (doors.go). Typed
// walls are found by their strokes (hairlines.go). If the links make loops, the
// maze is only a second opinion for the search (braid.go).
//
// For any other board a search (search.go) goes through these steps, and keeps
// the reading that accounts for most of the picture (reading.go, verdict.go),
// unless something else could have given it (lookalikes.go) or it is one of
// two (twins.go):
//
//  1. Find the frames that may hold a board (frame.go): upright boxes, or
//     outlines in perspective, which are flattened. A photographed tilting board
//     is read by tiling it with square pieces (tilting.go, trayedge.go).
//  2. Propose lattices for a frame (lattice.go, repeats.go, hints.go).
//  3. Lay each over the picture as a sheet of cells and joints (sheet.go), and
//     find the box in which they show (extent.go).
//  4. Read the box as blocks (blocks.go, doubts.go), by choosing the kind of cell
//     that is wall (plan.go, odds.go, ends.go) and where the board ends (ring.go, page.go, titles.go,
//     wallbars.go, beyond.go), and as thin walls (thin.go), by choosing their pen (pen.go)
//     and making blocks of what it fills or outlines (enclosed.go).
//     Chessboards and the bot's own drawings have known symbols (chess.go, drawn.go, robots.go).
//  5. Tell the marks (marks.go, closeup.go, faint.go, accents.go) from routes and the tints of a search (trails.go).
//
// If that leaves a doubt, the largest drawings are each tried as a perfect maze.
// However a flat board was read, it is then compared with the pixels (audit.go),
// for more of it past its edges (overrun.go) and for cells and lines unlike their kind
// (oddcells.go, oddlines.go).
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
	s := search{size: size}
	best, err := s.read(r)
	if err != nil {
		return Board{}, err
	}
	return best.audited(size), nil
}
