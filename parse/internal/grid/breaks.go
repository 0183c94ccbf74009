package grid

import "strings"

// noteBreaks records the rows that follow more empty lines than others do, and
// owns up to joining them. Rows that are evenly spaced out need no remark.
func (g *Grid) noteBreaks(text string, rows []span) {
	gap := func(i int) int {
		between := text[rows[i-1].to:max(rows[i-1].to, rows[i].from)]
		if strings.Contains(between, "--") { // a table's rule
			return 1
		}
		return max(strings.Count(between, "\n"), 1)
	}
	least := len(text)
	for i := 1; i < len(rows); i++ {
		least = min(least, gap(i))
	}
	for i := 1; i < len(rows); i++ {
		if gap(i) > least {
			g.Breaks = append(g.Breaks, i)
			g.guess("rows joined across an empty line")
		}
	}
}

// ruledOff reports a line such as ---- between two grids. It would pass for a
// row of floor, but that the rows have another floor and no other use for it.
func (b *block) ruledOff() *Error {
	for i := 2; i < len(b.rows)-2; i++ {
		line := b.rows[i].in(b.text)
		if len(line) < 3 || strings.Trim(line, "-_=") != "" {
			continue
		}
		if others := b.nearby(b.rows[:i]) + b.nearby(b.rows[i+1:]); strings.ContainsAny(others, ".0⬜") && !strings.Contains(others, line[:1]) {
			return twoGrids(b.rows[i+1].in(b.text))
		}
		break
	}
	return nil
}
