package grid

import (
	"bytes"
	"slices"
	"strings"
)

// findAboveSolution finds a grid that is drawn again, with a route on it, under
// a heading such as "Explanation".
func findAboveSolution(text string, a *alphabet) (*Grid, bool) {
	at, ok := solutionHeading(text)
	if !ok {
		return nil, false
	}
	g, err := findAlone(text[:at], a)
	if err != nil {
		return nil, false
	}
	solved, err := findAlone(text[at:], a)
	if err != nil || !solved.drawsOver(g) {
		return nil, false
	}
	g.After += solved.Before + solved.After
	g.guess("the second drawing read as a solution")
	return g, true
}

func solutionHeading(text string) (at int, ok bool) {
	for l := range lines(text) {
		word, _, _ := strings.Cut(text[l.from:min(l.to, l.from+16)], " ")
		if slices.Contains([]string{"explanation", "solution", "solved", "output", "answer", "path", "route"}, strings.ToLower(strings.Trim(word, "*_:"))) {
			return l.from, true
		}
	}
	return 0, false
}

// drawsOver reports whether g is plain with some cells changed, all to symbols
// that plain has no use for. Another puzzle would move plain's own symbols about.
func (g *Grid) drawsOver(plain *Grid) bool {
	if g.Rows != plain.Rows || g.Cols != plain.Cols || !slices.Equal(g.Thin, plain.Thin) {
		return false
	}
	marks := map[rune]bool{}
	for i, s := range g.Cells {
		r := g.Rune(s)
		if r == plain.Rune(plain.Cells[i]) || marks[r] {
			continue
		}
		if slices.Contains(plain.wide, r) || r == rune(s) && bytes.IndexByte(plain.Cells, s) >= 0 {
			return false
		}
		marks[r] = true
	}
	return len(marks) > 0
}
