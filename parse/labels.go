package parse

import (
	"slices"

	"github.com/rollbot/rollbot/solver"
)

// An axis is one of the two numbers of a square.
type axis uint8

const (
	noAxis axis = iota
	rankAxis
	fileAxis
)

const (
	xIsTheFile        = "x read as the file and y as the rank"
	pairsAreFileFirst = "pairs read as (file, rank)"
)

func axisNamed(name string) axis {
	switch name {
	case "rank", "row", "r", "y":
		return rankAxis
	case "file", "column", "col", "c", "f", "x":
		return fileAxis
	}
	return noAxis
}

// splitLabels divides names such as queenRow and qr into a piece and an axis,
// as the lexer does with queen_row. An initial could be anything, so it counts only
// in a text that names both of the queen's axes that way.
func (ts tokens) splitLabels() tokens {
	queens := func(a axis) bool {
		return slices.ContainsFunc(ts, func(t token) bool { return t.lower[0] == 'q' && axisNamed(t.lower[1:]) == a })
	}
	short, xy := queens(rankAxis) && queens(fileAxis), slices.ContainsFunc(ts, func(t token) bool { return t.is("bx") })
	initials := map[byte]string{'r': "rook", 'b': "bishop", 'q': "queen"}
	split := make(tokens, 0, len(ts))
	for i, t := range ts {
		name, n := "", 0
		switch {
		case t.kind != word, len(t.lower) != len(t.text), ts.touch(i+1) && ts[i+1].kind == number:
		case short && axisNamed(t.lower[1:]) != noAxis && (xy || !t.is("by")):
			name, n = initials[t.lower[0]], 1
		default:
			for end := len("rook"); end < min(len(t.lower), len("bishop")+1); end++ {
				if pieceNamed(t.lower[:end]) != solver.NoPiece && axisNamed(t.lower[end:]) != noAxis {
					name, n = t.lower[:end], end
				}
			}
		}
		if name == "" || axisNamed(t.lower[n:]) == noAxis {
			split = append(split, t)
			continue
		}
		split = append(split,
			token{kind: word, text: name, lower: name, from: t.from, to: t.from + n},
			token{kind: word, text: t.text[n:], lower: t.lower[n:], from: t.from + n, to: t.to})
	}
	return split
}

// fileComesFirst reports whether the text names the axes side by side in that
// order, as in "(x, y)" or the headings "piece, file, rank".
func (ts tokens) fileComesFirst() bool {
	for i, t := range ts {
		if t.is("file", "column", "col", "x") && ts.at(ts.skip(i+1, ",", ";", "|", `"`)).is("rank", "row", "y") {
			return true
		}
	}
	return false
}

// labelOf returns the word that labels the number at token i, if it is an axis.
func (ts tokens) labelOf(i int) token {
	i--
	for ts.at(i).is(":", "=", `"`, "'") {
		i--
	}
	if axisNamed(ts.at(i).lower) == noAxis {
		return token{}
	}
	return ts[i]
}

// labelledPair reads "row 1, column 2", {"x": 2, "y": 1} or "rook_r = 1, rook_c = 2"
// from the first number on, and returns the index of the second. The piece's name
// may come again between them, and the first label may be left out.
func (ts tokens) labelledPair(i int, piece solver.Piece) (rank, file, last int, ok bool) {
	j := ts.skip(i+1, ",", ";", "\n", `"`, "'", "and")
	if piece != solver.NoPiece && pieceNamed(ts.at(j).lower) == piece {
		j = ts.skip(j+1, "_", ".")
	}
	first, second := axisNamed(ts.labelOf(i).lower), axisNamed(ts.at(j).lower)
	last = ts.skip(j+1, ":", "=", `"`, "'")
	switch {
	case ts.at(last).kind != number, ts.isSquare(j), second == noAxis, second == first:
		return 0, 0, i, false
	case second == fileAxis:
		return ts[i].value, ts[last].value, last, first == rankAxis || len(ts[j].text) > 1
	}
	return ts[last].value, ts[i].value, last, first == fileAxis
}
