package solver

import (
	"cmp"
	"slices"

	"github.com/rollbot/rollbot/solver/internal/capture"
)

func (c chess) match(w Pattern) (Move, error) {
	switch fits := c.fitting(w); len(fits) {
	case 0:
		return Move{}, c.refuse(w)
	case 1:
		return fits[0], nil
	default:
		return Move{}, &AmbiguousError{Candidates: fits}
	}
}

// fitting lists the legal moves that fit a pattern.
func (c chess) fitting(w Pattern) []Move {
	var fits []Move
	for m := range c.position.Moves() {
		if w.Dir != 0 || w.To != nil && *w.To != cellOf(m.To) {
			continue
		}
		move := c.describe(m)
		promotionFits := move.Promotes == w.Promotes || w.Promotes == NoPiece && move.Promotes == WhiteQueen
		if promotionFits && w.selects(Placement{move.Piece, move.From}) {
			fits = append(fits, move)
		}
	}
	return fits
}

// refuse explains why no move fits a pattern.
func (c chess) refuse(w Pattern) *IllegalError {
	movers := slices.DeleteFunc(c.Board().pieces, func(p Placement) bool { return !p.Piece.White() || !w.selects(p) })
	switch {
	case w.Dir != 0:
		return illegal("a chess move needs a square, such as Rc1, not a direction")
	case len(movers) == 0:
		return c.missingPiece(w)
	case w.To == nil:
		return illegalAt(movers[0].At, "%s has no such move", c.occupant(movers[0].At))
	case !w.To.within(chessSide, chessSide):
		return illegal("that square is off the board")
	}
	// Of several pieces, the one that comes nearest to making the move was meant.
	to := *w.To
	mover := slices.MaxFunc(movers, func(p, q Placement) int { return cmp.Compare(c.nearness(p, to), c.nearness(q, to)) })
	if len(movers) > 1 && c.nearness(mover, to) == 0 {
		return illegalAt(to, "no white %s can move to %s", cmp.Or(w.Piece.String(), "piece"), to.Square())
	}
	return c.refuseMove(mover, to, w.Promotes)
}

// nearness is 2 if a piece can get to a square, 1 if it could on an empty
// board, and otherwise 0.
func (c chess) nearness(p Placement, to Cell) int {
	switch {
	case c.position.Reach(squareOf(p.At)).Has(squareOf(to)):
		return 2
	case capture.Range(roleOf(p.Piece), squareOf(p.At)).Has(squareOf(to)):
		return 1
	}
	return 0
}

func (c chess) missingPiece(w Pattern) *IllegalError {
	what := cmp.Or(w.Piece.String(), "piece")
	from, placed := w.origin()
	onBoard := from.within(chessSide, chessSide)
	switch {
	case w.Piece.Black():
		return illegal("only White moves")
	case !onBoard:
		return illegal("that move starts off the board")
	case placed && c.position.Black.Has(squareOf(from)):
		return illegalAt(from, "%s stands still: only White moves", c.occupant(from))
	case placed:
		return illegalAt(from, "there is no white %s on %s", what, from.Square())
	case w.FromCol.Known:
		return illegal("there is no white %s on the %s-file", what, from.Square()[:1])
	case w.FromRow.Known:
		return illegal("there is no white %s on rank %s", what, from.Square()[1:])
	}
	return illegal("White has no %s", what)
}

// refuseMove explains why one piece cannot go to one square.
func (c chess) refuseMove(mover Placement, to Cell, promotes Piece) *IllegalError {
	from, square := squareOf(mover.At), squareOf(to)
	switch {
	case to == mover.At:
		return illegalAt(to, "%s is already on %s", mover.Piece.phrase(), to.Square())
	case c.nearness(mover, to) == 0:
		return illegalAt(to, "%s cannot reach %s: %s", c.occupant(mover.At), to.Square(), gait(mover.Piece))
	case c.nearness(mover, to) == 1:
		return c.obstruction(mover, to)
	}
	if attackers := c.position.Attackers(from, square); c.rules.Safe && attackers != 0 {
		attacker := cellOf(attackers.First())
		return illegalAt(attacker, "%s is not safe: %s attacks it", to.Square(), c.occupant(attacker))
	}
	if mover.Piece != WhitePawn || to.Row != 0 {
		return illegalAt(to, "only a pawn that reaches rank 8 promotes")
	}
	return illegalAt(to, "a pawn promotes to a queen, rook, bishop or knight, not a %v", promotes)
}

// obstruction names what keeps a piece from a square within its range.
func (c chess) obstruction(mover Placement, to Cell) *IllegalError {
	occupied := c.position.Occupied()
	step := Cell{cmp.Compare(to.Row, mover.At.Row), cmp.Compare(to.Col, mover.At.Col)}
	at := to
	if mover.Piece != WhiteKnight {
		at = Cell{mover.At.Row + step.Row, mover.At.Col + step.Col}
		for at != to && !occupied.Has(squareOf(at)) {
			at = Cell{at.Row + step.Row, at.Col + step.Col}
		}
	}
	switch {
	case !occupied.Has(squareOf(at)):
		return illegalAt(to, "a pawn moves diagonally only to capture, and %s is empty", to.Square())
	case at == to && c.pieceOn(squareOf(at)) == BlackKing:
		return illegalAt(to, "%s cannot be captured", c.occupant(to))
	case at == to && c.pieceOn(squareOf(at)).Black():
		return illegalAt(to, "%s blocks the pawn, which captures only diagonally", c.occupant(to))
	}
	return illegalAt(at, "%s blocks %s", c.occupant(at), mover.Piece.phrase())
}

// occupant names what is on a square: "the bishop on d1".
func (c chess) occupant(at Cell) string {
	if c.position.Obstacles.Has(squareOf(at)) {
		return "the obstacle on " + at.Square()
	}
	return c.pieceOn(squareOf(at)).phrase() + " on " + at.Square()
}

// gait says how a white piece moves.
func gait(p Piece) string {
	return nameOf(p-WhiteKing,
		"a king moves one square",
		"a queen moves along a rank, a file or a diagonal",
		"a rook moves along a rank or a file",
		"a bishop moves along a diagonal",
		"a knight moves two squares one way and one across",
		"a pawn moves one square forward, or two from rank 2")
}
