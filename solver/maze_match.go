package solver

import (
	"slices"

	"github.com/rollbot/rollbot/solver/internal/roll"
)

func (m maze) match(w Pattern) (Move, error) {
	var fits []Move
	for _, ball := range m.board.pieces {
		if w.selects(ball) {
			fits = m.appendRolls(fits, ball, w)
		}
	}
	_, placed := w.origin()
	anonymous := m.board.HasHelpers() && w.Piece == NoPiece && w.To == nil && !placed
	switch {
	case len(fits) == 0:
		return Move{}, m.refuse(w)
	case len(fits) > 1 || anonymous:
		return Move{}, &AmbiguousError{Candidates: fits}
	}
	return fits[0], nil
}

// appendRolls adds the rolls of one ball that fit a pattern.
func (m maze) appendRolls(fits []Move, ball Placement, w Pattern) []Move {
	for _, dir := range directions {
		if w.Dir != 0 && w.Dir != dir || w.To != nil && ball.At.towards(*w.To) != dir {
			continue
		}
		if move := m.roll(ball, dir); move.To != move.From && (w.To == nil || *w.To == move.To) {
			fits = append(fits, move)
		}
	}
	return fits
}

// refuse explains why no roll fits a pattern.
func (m maze) refuse(w Pattern) *IllegalError {
	balls := slices.DeleteFunc(m.board.Pieces(), func(p Placement) bool { return !w.selects(p) })
	switch {
	case len(balls) == 0:
		return m.missingBall(w)
	case w.To != nil && !m.board.contains(*w.To):
		return illegal("%v is outside the maze", *w.To)
	case len(balls) > 1 && w.To != nil:
		return illegalAt(*w.To, "no ball can stop at %v in one roll", *w.To)
	case len(balls) > 1 && w.Dir != 0:
		return illegal("no ball can roll %v", w.Dir)
	case w.To != nil:
		return m.missedStop(balls[0], w.Dir, *w.To)
	case w.Dir != 0:
		return m.obstruction(balls[0].At, w.Dir)
	}
	return illegalAt(balls[0].At, "%s cannot move at all", balls[0].Piece.phrase())
}

func (m maze) missingBall(w Pattern) *IllegalError {
	if w.Piece != NoPiece && !m.board.has(w.Piece) {
		return illegal("this maze has no %v", w.Piece)
	}
	from, placed := w.origin()
	for _, ball := range m.board.pieces {
		if placed && (ball.Piece == w.Piece || !m.board.HasHelpers()) {
			return illegalAt(ball.At, "%s is at %v, not %v", ball.Piece.phrase(), ball.At, from)
		}
	}
	return illegal("no ball is where that move starts")
}

// missedStop explains why a ball's next stop cannot be the given cell.
func (m maze) missedStop(ball Placement, written Direction, to Cell) *IllegalError {
	who, dir := ball.Piece.phrase(), ball.At.towards(to)
	switch {
	case to == ball.At:
		return illegalAt(to, "%s is already at %v", who, to)
	case dir == 0:
		return illegalAt(to, "%v is not in line with %s at %v", to, who, ball.At)
	case written != 0 && written != dir:
		return illegalAt(to, "from %v, the way to %v is %v, not %v", ball.At, to, dir, written)
	}
	stop := m.roll(ball, dir).To
	switch {
	case ball.At.stepsTo(stop) > ball.At.stepsTo(to):
		return illegalAt(to, "nothing stops %s at %v: it rolls on to %v", who, to, stop)
	case m.rules.Hole && m.board.At(stop)&Goal != 0:
		return illegalAt(stop, "the ball drops into the hole at %v first", stop)
	}
	return m.obstruction(stop, dir)
}

// obstruction names what keeps a ball from leaving a cell in a direction.
func (m maze) obstruction(from Cell, dir Direction) *IllegalError {
	next := from.Step(dir)
	switch {
	case dir > Up:
		return illegal("that is not a direction")
	case !m.board.contains(next):
		return illegal("the %s edge of the maze is in the way", nameOf(dir, "", "bottom", "left", "right", "top"))
	case m.board.At(next)&Wall != 0:
		return illegalAt(next, "the wall at %v is in the way", next)
	case m.board.grid.Blocked(roll.Cell(from), roll.Direction(dir)):
		return illegalAt(next, "the thin wall between %v and %v is in the way", from, next)
	}
	return illegalAt(next, "%s at %v is in the way", m.board.PieceAt(next).phrase(), next)
}
