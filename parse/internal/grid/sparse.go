package grid

import (
	"strings"
	"unicode/utf8"

	"github.com/rollbot/rollbot/solver"
)

// floors are the symbols that rule out a blank standing for floor.
const floors = ".0_·⬜"

// findSparse finds a grid whose floor is left blank: a spreadsheet with empty
// cells, or a drawing with spaces inside a solid border. Chat trims the spaces
// at the ends of lines, so without the border they could not be counted.
func findSparse(text string, a *alphabet) (*Grid, error) {
	if !strings.ContainsAny(text, " \t,;") {
		return nil, ErrNone
	}
	for from := 0; from < len(text); {
		l := lineAt(text, from)
		g, next := sparseSheet(text, l, a)
		if g == nil {
			var end int
			g, end = sparseDrawing(text, l, a)
			next = max(next, end)
		}
		if g != nil {
			return g, nil
		}
		if next < 0 {
			break
		}
		from = max(next, l.to) + 1
	}
	return nil, ErrNone
}

// sparseSheet reads the lines from first on that have as many delimiters as it
// has, and says where they end.
func sparseSheet(text string, first span, a *alphabet) (*Grid, int) {
	i := strings.IndexAny(first.in(text), "\t,;")
	if i < 0 || i > utf8.UTFMax {
		return nil, first.to
	}
	delimiter := text[first.from+i:][:1]
	g := &Grid{Cols: strings.Count(first.in(text), delimiter) + 1, Spaced: true, Before: text[:first.from]}
	end, gapped := first.to, false
	for l := first; strings.Count(l.in(text), delimiter) == g.Cols-1; l = lineAt(text, l.to+1) {
		if strings.ContainsAny(l.in(text), floors) || max(g.Rows+1, g.Cols) > solver.MaxSide {
			return nil, l.to
		}
		for cell := range strings.SplitSeq(l.in(text), delimiter) {
			r, n := utf8.DecodeRuneInString(strings.TrimSpace(cell) + " ")
			if n < len(strings.TrimSpace(cell)) || r != ' ' && a.class(r) == separator {
				return nil, l.to
			}
			g.Cells = append(g.Cells, g.symbol(r))
		}
		gapped = gapped || strings.Contains(strings.Trim(l.in(text), delimiter), delimiter+delimiter)
		if g.Rows, end = g.Rows+1, l.to; end == len(text) {
			break
		}
	}
	if g.Rows < 2 || !gapped && !g.hasBlankAmongCells() || a.tally(text[first.from:end]).weight() < 2 {
		return nil, end
	}
	g.After = text[end:]
	return g, end
}

// hasBlankAmongCells reports whether some column has both a blank and a symbol
// in rows that are not wholly blank: stray delimiters leave no such thing.
func (g *Grid) hasBlankAmongCells() bool {
	var model []Symbol
	for r := range g.Rows {
		row := g.Cells[r*g.Cols:][:g.Cols]
		if strings.TrimSpace(string(row)) == "" {
			continue
		}
		if model == nil {
			model = row
		}
		for c := range row {
			if (row[c] == Blank) != (model[c] == Blank) {
				return true
			}
		}
	}
	return false
}

// sparseDrawing reads the lines from first on that begin and end in the wall
// that first is made of, and says where they end.
func sparseDrawing(text string, first span, a *alphabet) (*Grid, int) {
	top := withoutMargin(text, first).in(text)
	wall, size := utf8.DecodeRuneInString(top)
	if !strings.ContainsRune("#█X*%@+▓", wall) || !strings.HasPrefix(top[size:], string(wall)) && !strings.HasSuffix(top, strings.Repeat(string(wall), 3)) {
		return nil, first.to
	}
	if !strings.HasPrefix(strings.TrimLeft(first.in(text), " \t>/"), top) {
		return nil, first.to
	}
	var rows []string
	end := first.to
	for l := first; len(rows) <= solver.MaxSide; l = lineAt(text, l.to+1) {
		row := strings.Trim(l.in(text), " \t>/")
		if t := a.tally(row); t.cells == 0 || t.unknown > 1 || strings.ContainsAny(row, floors) || utf8.RuneCountInString(row) != utf8.RuneCountInString(top) {
			if t.terrain > 1 && t.unknown <= 1 {
				return nil, l.to // a faulty row, which findRows will report
			}
			break
		}
		if rows, end = append(rows, row), l.to; end == len(text) {
			break
		}
	}
	g := &Grid{Before: text[:first.from], After: text[end:]}
	if len(rows) < 3 || !g.fillVerbatim(rows) {
		return nil, end
	}
	return g, end
}

// fillBlanks fills g from an array whose floor is " ", if l is one.
func (g *Grid) fillBlanks(l literal) bool {
	rows := make([]string, len(l.rows))
	for i, row := range l.rows {
		if strings.ContainsAny(row, floors) {
			return false
		}
		rows[i] = row[1 : len(row)-1]
		if l.strings {
			continue
		}
		var cells strings.Builder
		for cell := range strings.SplitSeq(strings.TrimRight(rows[i], ", \n"), ",") {
			cell = strings.Trim(cell, " \t\n\"'")
			if utf8.RuneCountInString(cell) > 1 {
				return false
			}
			if cell == "" {
				cell = " "
			}
			cells.WriteString(cell)
		}
		rows[i] = cells.String()
	}
	return g.fillVerbatim(rows)
}

// fillVerbatim takes every character as a cell, if the rows are of one length
// and some blank stands where a separator would not.
func (g *Grid) fillVerbatim(rows []string) bool {
	cols, blanks, spaced := utf8.RuneCountInString(rows[0]), 0, true
	if max(cols, len(rows)) > solver.MaxSide {
		return false
	}
	for _, row := range rows {
		n := 0
		for _, r := range row {
			if r == ' ' {
				blanks++
			} else if r < utf8.RuneSelf && isSeparator(byte(r)) {
				return false
			}
			spaced = spaced && (r == ' ') == (n%2 == 1)
			n++
		}
		if n != cols {
			return false
		}
	}
	if blanks == 0 || spaced {
		return false
	}
	g.Rows, g.Cols, g.Cells = len(rows), cols, make([]Symbol, 0, len(rows)*cols)
	for _, row := range rows {
		for _, r := range row {
			g.Cells = append(g.Cells, g.symbol(r))
		}
	}
	return true
}
