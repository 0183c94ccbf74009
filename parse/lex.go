package parse

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"
)

type tokenKind uint8

const (
	word tokenKind = iota + 1
	number
	symbol // any other character but a space; a line break is one
)

// A token is a word, a number or a symbol of the prose around a grid, of a
// list of pieces, or of an answer.
type token struct {
	kind     tokenKind
	text     string
	lower    string
	value    int // of a number; capped, so that it cannot overflow
	from, to int
}

func (t token) is(texts ...string) bool { return slices.Contains(texts, t.lower) }

// tokens can be indexed past either end, which gives a token of no kind.
type tokens []token

func (ts tokens) at(i int) token {
	if i < 0 || i >= len(ts) {
		return token{}
	}
	return ts[i]
}

// skip returns the first index from i on whose token is none of texts.
func (ts tokens) skip(i int, texts ...string) int {
	for ts.at(i).is(texts...) {
		i++
	}
	return i
}

// touch reports whether token i follows the one before it with no space.
func (ts tokens) touch(i int) bool { return 0 < i && i < len(ts) && ts[i-1].to == ts[i].from }

// pair reads two numbers from i on, with at most a comma or the like between
// them, and returns the index of the second.
func (ts tokens) pair(i int) (first, second, last int, ok bool) {
	if ts.at(i).kind != number {
		return 0, 0, i, false
	}
	last = i + 1
	if next := ts.skip(last, `"`, "'"); ts.at(next).is(",", ";", "/") {
		last = ts.skip(next+1, "\n", `"`, "'") // as in pretty-printed JSON
	}
	return ts[i].value, ts.at(last).value, last, ts.at(last).kind == number && !ts.isPoint(i-1) && !ts.isPoint(last+1)
}

// isPoint reports whether token i is a decimal point.
func (ts tokens) isPoint(i int) bool {
	return ts.at(i).is(".") && ts.at(i-1).kind == number && ts.at(i+1).kind == number && ts.touch(i) && ts.touch(i+1)
}

func lex(text string) tokens {
	ts := make(tokens, 0, min(len(text)/2, 64))
	for at := 0; at < len(text); {
		r, size := utf8.DecodeRuneInString(text[at:])
		t := token{kind: symbol, from: at, to: at + size}
		switch {
		case r == ' ' || r == '\t':
			at++
			continue
		case unicode.IsLetter(r):
			t.kind, t.to = word, runEnd(text, at, unicode.IsLetter)
		case isDigit(r), isMinus(text, at):
			t.kind, t.to = number, runEnd(text, at+1, isDigit)
			t.value = valueOf(text[at:t.to])
			if end := runEnd(text, min(t.to+1, len(text)), isDigit); end > t.to+1 && strings.TrimRight(text[t.to:end], "0") == "." {
				t.to = end // 4.0
			}
		}
		t.text = text[at:t.to]
		t.lower = strings.ToLower(t.text)
		ts, at = append(ts, t), t.to
	}
	return ts
}

func isDigit(r rune) bool { return '0' <= r && r <= '9' }

// isMinus tells the sign in "-1" from the dash in "1-1" or "Ra1-1".
func isMinus(text string, at int) bool {
	return text[at] == '-' && at+1 < len(text) && isDigit(rune(text[at+1])) &&
		(at == 0 || strings.IndexByte(" \t\n([{,=:|*\"'", text[at-1]) >= 0)
}

func runEnd(text string, from int, in func(rune) bool) int {
	for i, r := range text[from:] {
		if !in(r) {
			return from + i
		}
	}
	return len(text)
}

func valueOf(digits string) int {
	const most = 99_999_999
	digits, negative := strings.CutPrefix(digits, "-")
	n := 0
	for _, d := range digits {
		n = min(n*10+int(d-'0'), most)
	}
	if negative {
		return -n
	}
	return n
}

// beginsAnswer reports whether the puzzle is over at token i and an answer to
// it, or an explanation, begins.
func (ts tokens) beginsAnswer(i int) bool {
	t := ts.at(i)
	return t.is("output", "explanation", "expected", "constraints") ||
		t.is("answer", "solution", "path", "route", "moves", "stops") && ts.at(i+1).is(":", "=", "is") ||
		t.is("got", "think", "played", "tried") && ts.at(i-1).is("i")
}

// blankOut replaces tokens from..to of text with spaces, along with their
// brackets and their label.
func (ts tokens) blankOut(text []byte, from, to int) {
	if ts.at(from-1).is("(", "[", "{") && ts.at(to+1).is(")", "]", "}") {
		from, to = from-1, to+1
	}
	if ts.at(from-1).is(":", "=") && ts.at(from-2).kind == word {
		from -= 2
	}
	for i := ts[from].from; i < ts[to].to; i++ {
		if text[i] != '\n' {
			text[i] = ' '
		}
	}
}
