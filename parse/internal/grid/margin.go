package grid

import (
	"bytes"
	"slices"
	"strings"
)

// commentMarks begin a comment or a bullet, and are cells too.
const commentMarks = "#*%-"

// settleMargin decides whether the first column of a table whose cells are
// divided by spaces is comment marks or walls, which look just the same. A mark
// that is foreign to the table is a comment. So is a # down one side only, since
// few mazes have such a wall; but the other reading is kept in g.Otherwise.
func (g *Grid) settleMargin() {
	if !g.marked || g.Cols < 2 || g.Rows < 2 {
		return
	}
	mark, right := g.Cells[0], true
	for row := range slices.Chunk(g.Cells, g.Cols) {
		if row[0] != mark {
			return
		}
		right = right && row[g.Cols-1] == mark
	}
	count := func(cells []Symbol) int { return bytes.Count(cells, []byte{mark}) }
	lidded := count(g.Cells[:g.Cols])+count(g.Cells[len(g.Cells)-g.Cols:]) == 2*g.Cols
	alone := count(g.Cells) == g.Rows
	rivalled := len(g.wide) > 0 || bytes.ContainsAny(g.Cells, strings.ReplaceAll("01#Xx*@", string(mark), ""))
	switch {
	case alone && (rivalled || mark != '#' && g.Rows > 2):
		*g = *g.withoutMargin()
	case mark != '#', lidded:
	default:
		likely, other := g.withoutMargin(), new(*g)
		other.guess("the # before each row read as a wall")
		if right {
			likely, other = other, likely
		}
		*g = *likely
		g.Otherwise = other
	}
}

// withoutMargin returns a copy of g that lacks its first column.
func (g *Grid) withoutMargin() *Grid {
	cut := *g
	cut.Cols, cut.Cells, cut.Guesses = g.Cols-1, make([]Symbol, 0, len(g.Cells)-g.Rows), slices.Clone(g.Guesses)
	for row := range slices.Chunk(g.Cells, g.Cols) {
		cut.Cells = append(cut.Cells, row[1:]...)
	}
	cut.guess("the %c before each row read as a comment mark", g.Cells[0])
	return &cut
}

// beginsWithMark reports whether a row begins with a comment mark and a space.
func beginsWithMark(row string) bool {
	return len(row) > 1 && row[1] == ' ' && strings.IndexByte(commentMarks, row[0]) >= 0
}
