package parse

import (
	"slices"
	"strings"
	"unicode"

	"github.com/rollbot/rollbot/solver"
)

// A label says what a pair of numbers in the text is.
type label uint8

const (
	unlabelled label = iota
	startLabel
	goalLabel
	sizeLabel
	wallsLabel // a list that is no concern of a maze drawn in full
	labelCount
)

// labelOf gives a word's label. A weak one is common in prose, so it counts
// only where nothing else says where the ball or the goal is.
func labelOf(name string) (l label, weak bool) {
	switch name {
	case "start", "ball", "source", "src", "origin", "begin", "initial", "entrance", "entry":
		return startLabel, false
	case "s", "from", "starts", "starting", "begins", "player", "robot", "🔴":
		return startLabel, true
	case "goal", "goals", "destination", "dest", "dst", "des", "end", "finish", "target", "exit", "hole":
		return goalLabel, false
	case "g", "e", "d", "t", "f", "to", "ends", "ending", "reach", "stop", "final", "flag", "🏁":
		return goalLabel, true
	case "size", "shape", "dimensions":
		return sizeLabel, false
	case "walls", "obstacles", "directions", "dirs":
		return wallsLabel, false
	}
	return unlabelled, false
}

// A place is a pair of numbers found in the text.
type place struct {
	at       solver.Cell
	label    label
	firm     bool // given outright, as in "goal = [2,3]"
	hole     bool
	xy       bool
	from, to int // tokens
}

// places is what the text around a grid says about it.
type places struct {
	ts       tokens
	all      []place
	gridAt   int // the offset in the text where the grid stood
	oneBased bool
	movingAI bool
}

// A scanner walks through prose, pairing numbers with the labels before them.
type scanner struct {
	*places
	current, previous place // labels still waiting for numbers
	idle              int   // words since the current label
	axes              []byte
	halves            [labelCount]half
}

// A half is a place given one number at a time: "startRow = 0, startCol = 4".
type half struct {
	place
	hasRow, hasCol bool
}

func findPlaces(text string, gridAt int) *places {
	p := &places{ts: splitNames(lex(text)), gridAt: gridAt}
	s := scanner{places: p}
	answer := len(p.ts)
	for i := 0; i < len(p.ts); i++ {
		t := p.ts[i]
		switch {
		case p.ts.beginsAnswer(i) && t.from >= gridAt && len(p.all) > 0:
			answer = min(answer, i)
		case t.kind == number:
			i = s.number(i)
		case t.kind == word || t.is("🔴", "🏁", "→"):
			s.word(i)
		case t.is(">") && p.ts.at(i-1).is("-", "="):
			s.current = place{label: goalLabel}
		}
	}
	// An explanation is full of places. Only another start matters: it is another puzzle.
	p.all = slices.DeleteFunc(p.all, func(q place) bool { return q.from > answer && (q.label != startLabel || !q.firm) })
	p.dropCommentedOut()
	return p.relabelled()
}

// dropCommentedOut forgets a place in a comment if live code gives its label too.
func (p *places) dropCommentedOut() {
	var live [labelCount]bool
	for _, q := range p.all {
		live[q.label] = live[q.label] || q.firm && !p.inComment(q.from)
	}
	p.all = slices.DeleteFunc(p.all, func(q place) bool { return live[q.label] && p.inComment(q.from) })
}

func (p *places) inComment(i int) bool {
	for ; i >= 0 && !p.ts[i].is("\n"); i-- {
		if p.ts[i].is("#", "%") || p.ts[i].is("/") && p.ts.at(i+1).is("/", "*") {
			return true
		}
	}
	return false
}

// splitNames divides names such as startRow and sx into their words.
func splitNames(ts tokens) tokens {
	for i, t := range slices.Backward(ts) {
		cut := -1
		if t.kind == word && len(t.text) == 2 && strings.IndexByte("sgedt", t.text[0]) >= 0 && strings.IndexByte("rcxy", t.text[1]) >= 0 {
			cut = 1
		} else if t.kind == word && t.text != t.lower && t.text != strings.ToUpper(t.text) {
			cut = strings.LastIndexFunc(t.text, unicode.IsUpper)
		}
		if cut > 0 {
			ts = slices.Replace(ts, i, i+1, wordAt(t.text[:cut], t.from), wordAt(t.text[cut:], t.from+cut))
		}
	}
	return ts
}

func wordAt(text string, from int) token {
	return token{kind: word, text: text, lower: strings.ToLower(text), from: from, to: from + len(text)}
}

func (s *scanner) word(i int) {
	t := s.ts[i]
	if axis := axisOf(t); axis != 0 {
		s.axes = append(s.axes, axis)
		if axis == 'h' || axis == 'w' {
			s.current, s.axes = place{label: sizeLabel}, []byte{axis}
		}
		return
	}
	l, weak := labelOf(t.lower)
	if t.is("→") {
		l, weak = goalLabel, true
	}
	switch {
	case t.is("based", "indexed") && (s.ts.at(i-1).is("1", "one") || s.ts.at(i-1).is("-") && s.ts.at(i-2).is("1", "one")):
		s.oneBased = true
	case t.is("octile"):
		s.movingAI = true
	case l != unlabelled && !s.ts.at(i-1).is("'"):
		if l != s.current.label {
			s.previous = s.current
		} else if weak {
			return // "starts from"
		}
		s.current, s.idle = place{label: l, firm: !weak, hole: t.is("hole")}, 0
	case t.is("int", "new", "pos", "position", "point", "cell", "coordinate", "coordinates"):
	default:
		s.current.firm, s.axes = false, s.axes[:0]
		if s.idle++; s.idle > 4 {
			s.current, s.previous = place{}, place{}
		}
	}
}

// axisOf says which number of a pair a word announces, if any.
func axisOf(t token) byte {
	switch t.lower {
	case "row", "r":
		return 'r'
	case "col", "column", "c":
		return 'c'
	case "x", "y":
		return t.lower[0]
	case "height", "rows":
		return 'h'
	case "width", "cols", "columns":
		return 'w'
	}
	return 0
}

// number takes the number at i, and its partner if it has one.
func (s *scanner) number(i int) (last int) {
	axes := s.axes
	s.axes = nil
	if s.ts.at(i+1).is("x", "by") && s.ts.at(i+2).kind == number && !s.ts.at(i+3).is("x") {
		s.all = append(s.all, place{at: solver.Cell{Row: s.ts[i].value, Col: s.ts[i+2].value}, label: sizeLabel, firm: s.ownLine(i, i+2), from: i, to: i + 2})
		s.current = place{}
		return i + 2
	}
	first, second, last, ok := s.ts.pair(i)
	if !ok || len(axes) == 1 && (axes[0] == 'h' || axes[0] == 'w') {
		if len(axes) > 0 && !s.ts.at(i+1).is("rows", "cols", "columns") {
			s.half(i, axes[len(axes)-1])
		}
		return i
	}
	if s.ts.at(i-1).is("(", "[", "{") && s.ts.at(last+1).is(",") && s.ts.at(last+2).kind == number && s.ts.at(last+3).is(")", "]", "}") {
		s.current = place{}
		return last + 2 // three numbers are no place
	}
	p := s.current
	if s.previous.label != unlabelled && s.pairFollows(last) { // "start, goal = (0,4), (4,4)"
		p, s.previous = s.previous, place{}
	} else if p.label != wallsLabel && (p.label != goalLabel || !s.pairFollows(last)) || !s.pairFollows(last) {
		s.current, s.previous = place{}, place{}
	}
	p.at, p.from, p.to = solver.Cell{Row: first, Col: second}, i, last
	if n := len(axes); n > 1 && (axes[n-2] == 'x' || axes[n-2] == 'c') {
		p.at, p.xy = solver.Cell{Row: second, Col: first}, axes[n-2] == 'x'
	}
	s.all = append(s.all, p)
	return last
}

// pairFollows reports whether the next thing after token i, on its line, is a pair.
func (s *scanner) pairFollows(i int) bool {
	_, _, _, ok := s.ts.pair(s.ts.skip(i+1, "(", ")", "[", "]", "{", "}", ",", "and", "or"))
	return ok
}

func (s *scanner) half(i int, axis byte) {
	h := &s.halves[s.current.label]
	if !h.hasRow && !h.hasCol {
		h.place, h.from = s.current, i
	}
	if axis == 'r' || axis == 'y' || axis == 'h' {
		h.at.Row, h.hasRow = s.ts[i].value, true
	} else {
		h.at.Col, h.hasCol = s.ts[i].value, true
	}
	if h.hasRow && h.hasCol {
		h.to, h.xy = i, axis == 'x' || axis == 'y'
		h.firm = h.firm || h.label == sizeLabel
		s.all, *h = append(s.all, h.place), half{}
		s.current, s.previous = place{}, place{}
	}
}

// ownLine reports whether tokens from..to have a line to themselves.
func (p *places) ownLine(from, to int) bool {
	return (from == 0 || p.ts[from-1].is("\n")) && (to+1 == len(p.ts) || p.ts[to+1].is("\n"))
}

// relabelled handles labels that follow their numbers: "(0,4) is the start".
func (p *places) relabelled() *places {
	if len(p.all) < 2 || p.all[len(p.all)-2].label != unlabelled {
		return p
	}
	last := p.all[len(p.all)-2:]
	first, second := p.labelAfter(last[0].to), p.labelAfter(last[1].to)
	if first != unlabelled && second != unlabelled && first != second {
		last[0].label, last[1].label = first, second
	}
	return p
}

func (p *places) labelAfter(i int) label {
	for _, t := range p.ts[i+1 : min(i+7, len(p.ts))] {
		if l, weak := labelOf(t.lower); (l == startLabel || l == goalLabel) && !weak {
			return l
		}
		if t.kind == number || t.is("\n") {
			break
		}
	}
	return unlabelled
}

// take removes and returns the places with a label, only the firm ones if there
// are any, without repeats.
func (p *places) take(l label) []place {
	var taken []place
	firm := slices.ContainsFunc(p.all, func(q place) bool { return q.label == l && q.firm })
	for _, q := range p.all {
		if q.label == l && q.firm == firm && !slices.ContainsFunc(taken, func(t place) bool { return t.at == q.at }) {
			taken = append(taken, q)
		}
	}
	p.all = slices.DeleteFunc(p.all, func(q place) bool { return q.label == l })
	return taken
}
