package solver

import (
	"fmt"
	"strings"
)

// A Coordinate is a row or a column that may have been left unsaid.
type Coordinate struct {
	Value int
	Known bool
}

func (c Coordinate) allows(value int) bool { return !c.Known || c.Value == value }

// A Pattern is a move as somebody wrote it. Zero fields match anything.
type Pattern struct {
	Piece            Piece
	Dir              Direction
	FromRow, FromCol Coordinate
	To               *Cell
	Promotes         Piece // if none is named, a pawn becomes a queen
}

// patternOf returns the pattern that says everything about a move.
func patternOf(m Move) Pattern {
	return Pattern{
		Piece: m.Piece, Dir: m.Dir, To: &m.To, Promotes: m.Promotes,
		FromRow: Coordinate{m.From.Row, true}, FromCol: Coordinate{m.From.Col, true},
	}
}

// selects reports whether the pattern could be about a piece.
func (w Pattern) selects(p Placement) bool {
	return (w.Piece == NoPiece || w.Piece == p.Piece) && w.FromRow.allows(p.At.Row) && w.FromCol.allows(p.At.Col)
}

// origin returns the cell that the move starts from, if the pattern gives it whole.
func (w Pattern) origin() (Cell, bool) {
	return Cell{w.FromRow.Value, w.FromCol.Value}, w.FromRow.Known && w.FromCol.Known
}

// Match finds the one legal move that a pattern describes. The error is an
// [*IllegalError] if there is none and an [*AmbiguousError] if there are
// several. With helpers, a bare direction is always ambiguous.
func Match(p Puzzle, written Pattern) (Move, error) {
	if p.Solved() {
		return Move{}, illegal("the puzzle is already solved")
	}
	return p.match(written)
}

// An IllegalError says why a move cannot be made.
type IllegalError struct {
	Reason string // a clause for users: "the wall at [2,3] is in the way"
	At     *Cell  // the cell to mark, if there is one on the board
}

func (e *IllegalError) Error() string { return e.Reason }

func illegal(format string, args ...any) *IllegalError {
	return &IllegalError{Reason: fmt.Sprintf(format, args...)}
}

func illegalAt(at Cell, format string, args ...any) *IllegalError {
	return &IllegalError{Reason: fmt.Sprintf(format, args...), At: &at}
}

// An AmbiguousError lists the moves that a pattern could mean.
type AmbiguousError struct {
	Number     int // the move's place in an answer, from 1; set by Check
	Candidates []Move
}

func (e *AmbiguousError) Error() string {
	const listed = 4
	var choices []string
	for _, m := range e.Candidates[:min(len(e.Candidates), listed)] {
		if m.Piece.rolls() {
			choices = append(choices, m.Piece.Letter()+m.Dir.Letter())
		} else {
			choices = append(choices, longAlgebraic(m))
		}
	}
	if others := len(e.Candidates) - listed; others > 0 {
		choices = append(choices, fmt.Sprintf("%d more", others))
	}
	subject := "the move"
	if e.Number > 0 {
		subject = fmt.Sprintf("move %d", e.Number)
	}
	return subject + " could mean " + strings.Join(choices, " or ")
}
