package grid

import (
	"slices"
	"strings"
)

// extend takes in neighbouring rows that share their line with words, as in
// "solve this ..#.S" or "....G thanks".
func (b *block) extend() {
	if b.flattened() {
		b.extendAlongLine()
	}
	slices.Reverse(b.rows)
	for len(b.rows) <= mostLines {
		s, ok := b.neighbour(b.lineAbove(), true)
		if !ok {
			break
		}
		b.rows, b.outer.from = append(b.rows, s), s.from
	}
	slices.Reverse(b.rows)
	for len(b.rows) <= mostLines {
		s, ok := b.neighbour(b.lineBelow(), false)
		if !ok {
			break
		}
		b.rows, b.outer.to = append(b.rows, s), s.to
	}
}

func (b *block) lineAbove() span {
	end := strings.LastIndexByte(b.text[:b.outer.from], '\n')
	if end < 0 || !withoutMargin(b.text, span{end + 1, b.outer.from}).blank(b.text) {
		return span{}
	}
	return withoutMargin(b.text, span{strings.LastIndexByte(b.text[:end], '\n') + 1, end})
}

func (b *block) lineBelow() span {
	end := lineAt(b.text, b.outer.to).to
	if end == len(b.text) {
		return span{}
	}
	return withoutMargin(b.text, lineAt(b.text, end+1))
}

// blank reports whether a margin holds no words.
func (s span) blank(text string) bool { return !strings.ContainsFunc(s.in(text), isLetter) }

// neighbour returns the row in the line next to the block, if it has one: at
// its start or, above the block, at its end.
func (b *block) neighbour(l span, above bool) (span, bool) {
	if l.empty() {
		return span{}, false
	}
	for s := range b.a.runs(b.text, l) {
		if s == l {
			return s, !isPair(s.in(b.text)) && b.judge(s, b.rows, above) == keep
		}
		if s.from == l.from || above && s.to == l.to {
			if s = withoutRemark(b.text, s); b.isRowAmongWords(s.in(b.text)) {
				return s, true
			}
		}
	}
	return l, b.isMistypedRow(l.in(b.text))
}

// isMistypedRow reports whether a word beside the grid is more likely a row
// with several typos.
func (b *block) isMistypedRow(line string) bool {
	// The slash in a spreadsheet's #DIV/0! or #N/A does not divide cells.
	if strings.Contains(line, "#") && isSpaced(strings.ReplaceAll(line, "/", "")) {
		line = strings.ReplaceAll(line, "/", "")
	}
	if width(line) != b.width || isSpaced(line) != isSpaced(b.rows[0].in(b.text)) {
		return false
	}
	if isSpaced(line) && b.a.spells(line) > 2 {
		// A word among cells, such as NaN; but "start 0 4" is no row of three.
		return b.singles(line) >= max(b.width-1, 3)
	}
	shared := b.shared(line, b.rows)
	if shared >= 2 && 3*shared >= b.width {
		return true
	}
	if shared > 0 || !isSpaced(line) && !b.flattened() {
		b.guess("%s not read as a row", Quote(line))
	}
	return false
}

// singles counts the tokens of a line that are each a wall, a floor, S or G.
func (b *block) singles(line string) (n int) {
	for t := range tokens(line) {
		if c := b.a.tally(t.in(line)); c.cells == 1 && c.terrain+c.balls+c.goals == 1 {
			n++
		}
	}
	return n
}

func (b *block) flattened() bool {
	return len(b.rows) > 1 && !strings.Contains(b.outer.in(b.text), "\n")
}

// extendAlongLine does for rows that share one line what extend does for lines.
func (b *block) extendAlongLine() {
	before, after := strings.TrimRight(b.text[:b.outer.from], " "), lineAt(b.text, b.outer.to).in(b.text)
	if b.rows[0].in(b.text) == "..." && before != "" || b.rows[len(b.rows)-1].in(b.text) == "..." && strings.TrimSpace(after) != "" {
		b.guess("“...” read as a row")
	}
	if from := strings.LastIndexAny(before, " \n") + 1; from < len(before) && b.isMistypedRow(before[from:]) {
		b.rows, b.outer.from = slices.Insert(b.rows, 0, span{from, len(before)}), from
	}
	if s, _ := b.a.fieldAt(b.text, b.outer.to, lineAt(b.text, b.outer.to).to); !s.empty() && b.isMistypedRow(s.in(b.text)) {
		b.rows, b.outer.to = append(b.rows, s), s.to
	}
}

// withoutRemark drops the mark that begins a remark after a row.
func withoutRemark(text string, s span) span {
	row := s.in(text)
	i := strings.LastIndexByte(row, ' ')
	if i > 0 && (slices.Contains([]string{"//", "<-", "--", "←"}, row[i+1:]) || row[i+1:] == "#" && !isSpaced(row[:i]) ||
		strings.HasSuffix(row, "  #") || strings.HasSuffix(row, "; %") && strings.Count(row, "%") == 1 || strings.HasSuffix(row, "] %")) {
		s.to = s.from + i
	}
	return s
}

// isRowAmongWords asks more of a row than judge does, since prose holds stray
// digits and dots. One that is nearly the right width is taken, to be reported.
func (b *block) isRowAmongWords(row string) bool {
	t, n := b.a.tally(row), width(row)
	switch {
	case t.unknown > 1 && 2*t.unknown >= t.cells: // a date, a score
		return false
	case n == b.width && n > 2 && t.unknown == 0 && t.terrain > 0 && t.digits < n && t.dots < n && !t.ruler():
	case n == b.width && n > 3 && 2*t.terrain >= n && t.unknown == 1 && t.digits < n:
	case row == "..." && b.width == 4:
		b.guess("“...” not read as a row")
		return false
	case n < 2, n == 2 && t.digits == 2, b.shared(row, b.rows)+t.balls+t.goals < (n+1)/2 && t.cells-t.unknown-t.letters < n:
		return false
	case n != b.width:
		return n >= 3 && 2*n > b.width && row != "..." && b.shared(row, b.rows) >= 2 && isSpaced(row) == isSpaced(b.rows[0].in(b.text))
	case (t.dots == n || t.digits == n) && !isSpaced(row):
		b.guess("%s read as a row", Quote(row))
	}
	return true
}

// noteNearRows is the last net: it owns up to leaving out whatever is next to
// the grid and has nearly a row's worth of its cells, however garbled.
func (b *block) noteNearRows() {
	before := strings.TrimRight(b.Before, " \t\n>/")
	after := strings.TrimLeft(b.After, " \t\n")
	for _, line := range [...]string{before[strings.LastIndexByte(before, '\n')+1:], lineAt(after, 0).in(after)} {
		if len(line) <= b.width || len(line) > 8*b.width+sampled || namesPlace(line) && !b.flattened() {
			continue
		}
		if row, ok := b.nearRow(line); ok {
			b.guess("%s not read as a row", Quote(row))
		}
	}
}

func (b *block) nearRow(line string) (string, bool) {
	enough := max(b.width-1, 3)
	if isSpaced(b.rows[0].in(b.text)) {
		for part := range strings.SplitSeq(line, "=") {
			if b.singles(part) >= enough && !namesPlace(part[:min(len(part), 2*b.width)]) && !startsWithPair(part) && b.a.spells(part) > 2 {
				return part, true
			}
		}
		return "", false
	}
	for field := range strings.FieldsSeq(line) {
		if t := b.a.tally(field); t.unknown > 0 && t.letters > 0 && b.shared(field, b.rows)+t.balls+t.goals >= enough && !namesPlace(field) {
			return field, true
		}
	}
	return "", false
}

// namesPlace reports whether the digits in s are likely to be coordinates.
func namesPlace(s string) bool {
	s = strings.ToLower(s)
	return slices.ContainsFunc([]string{"start", "goal", "end", "dest", "from", "ball"}, func(name string) bool { return strings.Contains(s, name) })
}
