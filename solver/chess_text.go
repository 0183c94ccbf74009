package solver

import (
	"strconv"
	"strings"
)

func (c chess) Text() string {
	var fen strings.Builder
	for row := range chessSide {
		if row > 0 {
			fen.WriteByte('/')
		}
		empty := 0
		for col := range chessSide {
			square := squareOf(Cell{row, col})
			symbol := either(c.position.Obstacles.Has(square), "*", c.pieceOn(square).Letter())
			if symbol == "" {
				empty++
			}
			if empty > 0 && (symbol != "" || col == chessSide-1) {
				fen.WriteString(strconv.Itoa(empty))
				empty = 0
			}
			fen.WriteString(symbol)
		}
	}
	return fen.String()
}

func (chess) code(m Move) string { return longAlgebraic(m) }

func longAlgebraic(m Move) string {
	return m.From.Square() + m.To.Square() + strings.ToLower(m.Promotes.Letter())
}

// algebraic writes a move in standard algebraic notation.
func (c chess) algebraic(m Move) string {
	name := either(m.Captures != NoPiece, "x", "") + m.To.Square()
	switch {
	case m.Piece != WhitePawn:
		return m.Piece.Letter() + c.qualifier(m) + name
	case m.Captures != NoPiece:
		name = m.From.Square()[:1] + name
	}
	if m.Promotes != NoPiece {
		name += "=" + m.Promotes.Letter()
	}
	return name
}

// qualifier is as much of a move's origin as tells it from the moves of like
// pieces to the same square.
func (c chess) qualifier(m Move) string {
	var rivals, sameFile, sameRank bool
	for _, other := range c.fitting(Pattern{Piece: m.Piece, To: &m.To}) {
		if other.From != m.From {
			rivals = true
			sameFile = sameFile || other.From.Col == m.From.Col
			sameRank = sameRank || other.From.Row == m.From.Row
		}
	}
	switch from := m.From.Square(); {
	case !rivals:
		return ""
	case !sameFile:
		return from[:1]
	case !sameRank:
		return from[1:]
	default:
		return from
	}
}
