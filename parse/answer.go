package parse

import (
	"slices"
	"strings"

	"github.com/rollbot/rollbot/parse/internal/grid"
	"github.com/rollbot/rollbot/parse/internal/unwrap"
	"github.com/rollbot/rollbot/solver"
)

// longestAnswer is in bytes, and is room for a million moves.
const longestAnswer = 1 << 20

// Answer reads an answer to p: moves, a list of stops, or a claim such as "12"
// or "impossible". It may stand among a little prose. Moves are not checked.
// readAs names the notation in a few words, such as "compass points". If nothing
// there looks like an answer, the error wraps [ErrNoAnswer].
func Answer(text string, p solver.Puzzle) (a solver.Answer, readAs string, err error) {
	read, example := readRolls, "L D R"
	switch {
	case p.Board().Kind() == solver.Queen:
		read, example = readChessMoves, "Rc1 Rxc2"
	case p.Board().HasHelpers():
		example = "AL SU"
	}
	if len(text) > longestAnswer {
		return a, "", errorf("That answer is too long: the limit is %d MiB.", longestAnswer>>20).example(example)
	}
	text = withoutQuoteMarks(unwrap.Text(text))
	moves, readAs, fault := read(text, p)
	if fault == nil && len(moves) == 0 {
		a, readAs, fault = readClaim(text, p.Rules().By)
	}
	if fault != nil {
		return solver.Answer{}, "", fault.example(example)
	}
	a.Moves = moves
	return a, readAs, nil
}

// withoutQuoteMarks removes the > that begins a quoted line, unless it could be
// a move: one among others of its kind.
func withoutQuoteMarks(text string) string {
	if !strings.Contains(text, "> ") {
		return text
	}
	var out strings.Builder
	for line := range strings.Lines(text) {
		rest := strings.TrimLeft(line, "> ")
		first, _, _ := strings.Cut(strings.TrimSpace(rest), " ")
		if quoted := strings.HasSuffix(line[:len(line)-len(rest)], "> "); quoted && !slices.Contains([]string{"", "<", "^", "v", "V"}, strings.TrimRight(first, ",")) {
			line = rest
		}
		out.WriteString(line)
	}
	return out.String()
}

var numberNames = []string{"zero", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten", "eleven", "twelve"}

func readClaim(text string, by solver.Metric) (solver.Answer, string, *Error) {
	ts := lex(text)
	numbers := claimedNumbers(ts, by)
	switch {
	case deniesSolution(ts) && len(numbers) == 0 || slices.Equal(numbers, []int{-1}):
		return solver.Answer{Claim: solver.ClaimImpossible}, "a claim that it cannot be done", nil
	case len(numbers) == 1:
		return solver.Answer{Claim: solver.ClaimCost, Cost: numbers[0]}, "a number", nil
	case len(numbers) > 1:
		return solver.Answer{}, "", errorf("The answer could be %d or %d.", numbers[0], numbers[1]).mend("Give one number, or the moves.")
	case slices.ContainsFunc(ts, func(t token) bool { return t.is("true", "possible", "solvable", "reachable") }) &&
		!slices.ContainsFunc(ts, func(t token) bool { return t.is("?") }) || isOnly(ts, "yes"):
		return solver.Answer{Claim: solver.ClaimPossible}, "a claim that it can be done", nil
	case strings.TrimSpace(text) == "":
		return solver.Answer{}, "", errorf("The answer is empty.").mend("Give the moves, a number, or “impossible”.").wrap(ErrNoAnswer)
	}
	return solver.Answer{}, "", errorf("I found no answer in %s.", grid.Quote(text)).mend("Give the moves, a number, or “impossible”.").wrap(ErrNoAnswer)
}

// claimedNumbers returns the numbers that could be the claim. Of several, one
// that comes with the puzzle's own unit wins.
func claimedNumbers(ts tokens, by solver.Metric) []int {
	var all, withUnit []int
	for i := range ts {
		value, ok := claimedNumber(ts, i)
		if !ok {
			continue
		}
		if !slices.Contains(all, value) && len(all) < 2 {
			all = append(all, value)
		}
		ownUnit := by == solver.ByDistance && (ts.at(i+1).is("cells", "steps", "squares") || ts.at(i-1).is("distance") || ts.at(i-2).is("distance")) ||
			by != solver.ByDistance && (ts.at(i+1).is("moves", "rolls", "move", "roll") || ts.at(i-2).is("moves", "rolls") && ts.at(i-1).is(":", "="))
		if ownUnit || ts.at(i-2).is("output", "answer") {
			withUnit = append(withUnit, value)
		}
	}
	if len(withUnit) == 1 {
		return withUnit
	}
	return all
}

// claimedNumber reads token i as a count, unless it names something, as in #12.
// A number in words needs a unit or a verb, or to stand alone.
func claimedNumber(ts tokens, i int) (value int, ok bool) {
	t, before := ts[i], ts.at(i-1)
	if t.kind == word {
		value = slices.Index(numberNames, t.lower)
		ok = value >= 0 && (ts.at(i+1).is("moves", "move", "rolls", "roll", "cells", "cell", "steps", "squares") ||
			before.is("minus", "negative") || value != 1 && before.is("in", "s", "is", "its", "got") || len(ts) < 4 && isOnly(ts, t.lower))
	} else {
		value = t.value
		ok = t.kind == number && !before.is("#", "example", "puzzle", "input", "leetcode", "par", "day") && (before.kind != word || !ts.touch(i))
	}
	if before.is("minus", "negative") {
		value = -value
	}
	return value, ok
}

func deniesSolution(ts tokens) bool {
	for i, t := range ts {
		negated := ts.at(i-1).is("not", "no") || ts.at(i-1).is("t") && ts.at(i-2).is("'")
		if t.is("impossible", "unsolvable", "unreachable", "insoluble", "false") && !negated ||
			negated && t.is("possible", "solvable", "reachable", "solution", "solutions", "path", "route", "way") ||
			t.is("be") && (negated || ts.at(i-1).is("cannot", "cant")) && ts.at(i+1).is("done", "solved", "reached", "captured") {
			return true
		}
	}
	return isOnly(ts, "no") || isOnly(ts, "none")
}

// isOnly reports whether the one word among ts is text.
func isOnly(ts tokens, text string) bool {
	found := false
	for _, t := range ts {
		if t.kind != symbol && (found || t.lower != text) {
			return false
		}
		found = found || t.kind != symbol
	}
	return found
}
