package solver

import "fmt"

// A Fault is what makes a setup invalid.
type Fault uint8

// The faults.
const (
	NoBall           Fault = iota + 1
	NoGoal                 // no tile is a goal
	OnWall                 // a piece, or else a goal, is on a wall or an obstacle
	OffBoard               // a piece is outside the board
	TooLarge               // past MaxSide, or the lower limit for a maze with helpers
	WrongSize              // a maze with no cells, or a chessboard that is not 8×8
	SharedCell             // two pieces are on one cell
	Duplicate              // the ball, or one helper, is given twice
	NoWhitePiece           // White has nothing to move
	NothingToCapture       // Black has no piece, or only a king
	PawnOnEndRank          // a pawn is on rank 1 or 8
	WrongRule              // a rule does not apply to this board
	Malformed              // the Setup is inconsistent: a mistake in the calling code
)

// A SetupError says why a board and its rules are not a puzzle.
type SetupError struct {
	Fault Fault
	At    Cell  // where, for a fault that has a place
	Piece Piece // which, for a fault of one piece

	kind       Kind
	rows, cols int
	other      Piece  // SharedCell: the piece that was there first
	rule       string // WrongRule: the whole clause
}

// Error gives the cause as a clause for users.
func (e *SetupError) Error() string {
	switch e.Fault {
	case NoBall:
		return "the maze has no ball"
	case NoGoal:
		return "the maze has no goal"
	case OnWall:
		if e.kind == Queen {
			return fmt.Sprintf("%s on %s is on an obstacle", e.subject(), e.At.Square())
		}
		return fmt.Sprintf("%s at %v is on a wall", e.subject(), e.At)
	case OffBoard:
		if e.kind == Queen {
			return e.subject() + " is off the board, whose ranks and files run from 1 to 8"
		}
		return fmt.Sprintf("%s at %v is outside the maze%s", e.subject(), e.At, e.extent())
	case TooLarge, WrongSize:
		return e.size()
	case SharedCell:
		return e.sharing()
	case Duplicate:
		return fmt.Sprintf("%s is given twice, the second time at %v", e.subject(), e.At)
	case NoWhitePiece:
		return "there is no white piece to move"
	case NothingToCapture:
		return "there is nothing to capture: Black needs a piece other than the king"
	case PawnOnEndRank:
		return fmt.Sprintf("%s is on %s, but no pawn can stand on rank 1 or 8", e.subject(), e.At.Square())
	case WrongRule:
		return e.rule
	default:
		return "the board's kind, size, tiles and pieces do not agree"
	}
}

func (e *SetupError) subject() string {
	if e.Piece == NoPiece {
		return "the goal"
	}
	return e.Piece.phrase()
}

func (e *SetupError) extent() string {
	if e.rows == 0 {
		return ""
	}
	return fmt.Sprintf(", which runs from [0,0] to %v", Cell{e.rows - 1, e.cols - 1})
}

func (e *SetupError) size() string {
	switch {
	case e.kind == Queen:
		return fmt.Sprintf("the chessboard is %d×%d, not 8×8", e.rows, e.cols)
	case e.Fault == WrongSize:
		return "the maze has no cells"
	case e.rows == 0:
		return fmt.Sprintf("the maze is larger than %d×%[1]d", MaxSide)
	case max(e.rows, e.cols) > MaxSide:
		return fmt.Sprintf("the maze is %d×%d, and the limit is %d×%[3]d", e.rows, e.cols, MaxSide)
	}
	return fmt.Sprintf("the maze is %d×%d, and with helper balls the limit is %d×%[3]d", e.rows, e.cols, maxSideWithHelpers)
}

func (e *SetupError) sharing() string {
	place := "at " + e.At.String()
	if e.kind == Queen {
		place = "on " + e.At.Square()
	}
	if e.other == e.Piece || e.other == NoPiece {
		return "two pieces are " + place
	}
	return fmt.Sprintf("%s and %s are both %s", e.other.phrase(), e.subject(), place)
}

func wrongRule(clause string) error { return &SetupError{Fault: WrongRule, rule: clause} }
