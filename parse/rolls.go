package parse

import (
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/rollbot/rollbot/parse/internal/grid"
	"github.com/rollbot/rollbot/solver"
)

// The alphabets of moves, in the order that they are tried. Each has its
// letters in the order of the solver's directions.
var alphabets = [...]struct{ name, letters string }{
	{"letters", "dlru"},
	{"compass points", "swen"},
	{"WASD keys", "sadw"},
}

// arrows holds the arrows of each direction, in the same order.
var arrows = [...]string{"↓⬇🔽⇓⇩👇▼⏬", "<←⬅◀⇐⇦👈◄⏪", ">→➡▶⇒⇨👉►⏩⟶➔➜", "^↑⬆🔼⇑⇧👆☝▲⏫"}

func directionNamed(name string) solver.Direction {
	switch strings.TrimSuffix(strings.TrimSuffix(name, "s"), "ward") {
	case "down", "south":
		return solver.Down
	case "left", "west":
		return solver.Left
	case "right", "east":
		return solver.Right
	case "up", "north":
		return solver.Up
	}
	return 0
}

// An item is a part of an answer that may be a move, or half of one.
type item struct {
	kind   itemKind
	dir    solver.Direction
	ball   solver.Piece
	letter byte
	stop   solver.Cell
	phrase int // items of a phrase have no other word between them
}

type itemKind uint8

const (
	wordItem itemKind = iota
	arrowItem
	letterItem
	stopItem
	ballItem
)

// readRolls reads the moves of a maze. It finds none, and no fault, in a claim.
func readRolls(text string, p solver.Puzzle) ([]solver.Pattern, string, *Error) {
	ts := lex(text)
	items, err := findItems(ts, p.Board().HasHelpers())
	if err != nil {
		return nil, "", err
	}
	items = chooseItems(items, p.Board().HasHelpers())
	if len(items) == 0 {
		return nil, "", nil
	}
	if p.Board().HasHelpers() {
		return namedRolls(items, p.Board())
	}
	items = slices.DeleteFunc(items, func(it item) bool { return it.kind == ballItem })
	moves, readAs, err := plainRolls(items, p.Board())
	if err != nil && items[0].letter == 's' { // SU SL, as with helpers
		if moves, readAs, namedErr := namedRolls(items, p.Board()); namedErr == nil {
			return moves, readAs, nil
		}
	}
	return moves, readAs, err
}

// findItems picks out whatever could be part of a move.
func findItems(ts tokens, helpers bool) (items []item, err *Error) {
	prose := slices.ContainsFunc(ts, func(t token) bool {
		return t.kind == word && !isLetters(t, helpers) && !isLink(t) && directionNamed(t.lower) == 0
	})
	phrase := 0
	add := func(it item) {
		it.phrase = phrase
		items = append(items, it)
	}
	for i := 0; i < len(ts); i++ {
		t := ts[i]
		row, col, last, paired := ts.pair(i)
		switch {
		case paired && (ts.at(i-1).is("(", "[", "{") || ts.at(i+1).is(",") && ts.touch(i+2)):
			add(item{kind: stopItem, stop: solver.Cell{Row: row, Col: col}})
			i = last
		case t.kind == number, isLink(t):
		case ballOf(t) != solver.NoPiece:
			add(item{kind: ballItem, ball: ballOf(t)})
			if ts.at(i+1).is("helper") && ts.at(i+2).is("a", "b", "c", "d") { // as in a board's legend
				i += 2
			}
		case t.kind == symbol || strings.Trim(t.lower, "v") == "":
			for range utf8.RuneCountInString(t.text) {
				if dir := arrowAt(ts, i); dir != 0 {
					add(item{kind: arrowItem, dir: dir})
				}
			}
		case directionNamed(t.lower) != 0 && !isIdiom(ts, i):
			add(item{kind: wordItem, dir: directionNamed(t.lower)})
		case isLetters(t, helpers) && (!prose || !isEnglish(ts, i, helpers)):
			for _, letter := range []byte(t.lower) {
				add(item{kind: letterItem, letter: letter})
			}
		default:
			if err := misspelt(ts, i, helpers); err != nil {
				return nil, err
			}
			phrase++
		}
	}
	return items, nil
}

// isLink reports whether a word joins one move to the next.
func isLink(t token) bool {
	return t.is("then", "and", "go", "roll", "rolls", "move", "step", "to", "finally", "next", "helper")
}

func isLetters(t token, helpers bool) bool {
	if helpers {
		return strings.Trim(t.lower, "udlrneswabc") == "" && (len(t.lower) == 1 || isPairs(t.lower))
	}
	return strings.Trim(t.lower, "udlrneswa") == "" && (alphabetOf(t.lower) >= 0 || isPairs(t.lower) && t.text != t.lower)
}

// isPairs reports whether letters alternate between a ball and a direction.
func isPairs(letters string) bool {
	for i := range len(letters) {
		if strings.IndexByte(either(i%2 == 0, "sabcd", "udlrneswa"), letters[i]) < 0 {
			return false
		}
	}
	return len(letters)%2 == 0
}

func alphabetOf(letters string) int {
	for i, a := range alphabets {
		if strings.Trim(letters, a.letters) == "" {
			return i
		}
	}
	return -1
}

// isEnglish reports whether letters among prose are more likely a word.
func isEnglish(ts tokens, i int, helpers bool) bool {
	t := ts[i]
	if ts.at(i-1).is("'") && ts.touch(i-1) || ts.at(i+1).is("=") {
		return true // it's, I'd, we'll
	}
	if len(t.text) > 1 {
		return t.text != strings.ToUpper(t.text) &&
			t.is("as", "was", "sad", "add", "adds", "ads", "dad", "saw", "ass", "aw", "aww", "see", "seen", "sees", "new", "news", "we", "sense", "dull", "ur", "an", "be", "base", "case", "cases", "bear", "beds", "bear", "dude")
	}
	isMove := func(j int) bool {
		for ts.at(j).is(",", "-", ">", ":", "then", "\n", "goes", "moves", "rolls") {
			j += (j - i) / max(j-i, i-j)
		}
		n := ts.at(j)
		if ts.at(j-1).is("'") && ts.touch(j-1) {
			return false
		}
		return n.kind == word && (directionNamed(n.lower) != 0 && helpers || len(n.text) == 1 && isLetters(n, helpers)) || arrowAt(ts, j) != 0 || n.is("(")
	}
	return t.is("a", "u", "r", "n", "w", "e", "s", "d", "b", "c") && !isMove(i-1) && !isMove(i+1) && (t.text == t.lower || t.is("a") || ts.at(i+1).kind == word)
}

// isIdiom reports whether the "right" or "up" at token i is no direction.
func isIdiom(ts tokens, i int) bool {
	before, after := ts.at(i-1), ts.at(i+1)
	switch ts[i].lower {
	case "right":
		return before.is("this", "that", "it", "i", "all", "not", "am") || before.is("s") && ts.at(i-2).is("'") ||
			after.is("answer", "now", "one", "route", "path", "solution") ||
			after.is("?") && (before.kind == number || ts.at(i-2).kind == number || before.is("right") || ts.at(i-2).is("right"))
	case "up":
		return before.is("give", "gave", "giving", "came", "come", "end", "ends", "ended", "messed", "screwed", "it", "set") && (!before.is("it") || after.is("to"))
	case "left":
		return before.is("moves", "rolls", "hints", "time") && ts.at(i-2).kind == number
	}
	return false
}

func arrowAt(ts tokens, i int) solver.Direction {
	t := ts.at(i)
	if t.kind == word && strings.Trim(t.lower, "v") == "" {
		return solver.Down
	}
	// The head of "->" only joins moves, unless there are no others.
	if t.kind != symbol || t.is(">") && ts.at(i-1).is("-", "=") && ts.touch(i) && !ts.at(i-2).is("<", "^", "v") {
		return 0
	}
	for d, set := range arrows {
		if strings.Contains(set, t.text) && utf8.ValidString(t.text) {
			return solver.Down + solver.Direction(d)
		}
	}
	return 0
}

func ballOf(t token) solver.Piece {
	switch t.lower {
	case "🔴", "⚪", "ball", "red":
		return solver.Ball
	case "🔷", "blue":
		return solver.HelperA
	case "💜", "purple":
		return solver.HelperB
	case "🍀", "green":
		return solver.HelperC
	case "🌙", "yellow":
		return solver.HelperD
	}
	return solver.NoPiece
}

// misspelt reports a word that is nearly moves, since skipping it would judge
// an answer that was never given.
func misspelt(ts tokens, i int, helpers bool) *Error {
	t := ts[i]
	moves := either(helpers, "udlrsabc", "udlr")
	known := 0
	for _, r := range t.lower {
		if strings.ContainsRune(moves, r) {
			known++
		}
	}
	shouted := t.text == strings.ToUpper(t.text)
	nearLetters := known < len(t.lower) && (len(t.lower) > 4 && known >= len(t.lower)-1-len(t.lower)/10 && (shouted || !helpers) || shouted && len(t.lower) == 4 && known == 3) ||
		helpers && shouted && known == len(t.lower) && known > 2
	between := func(j int) bool {
		if ts.at(j).is(",") {
			j += j - i
		}
		return ts.at(j).kind == word && len(ts.at(j).text) <= len(t.text) && isLetters(ts.at(j), helpers)
	}
	stray := len(t.text) <= 2 && !t.is("i", "x", "or", "in", "is", "so") && (between(i-1) && between(i+1) || shouted && !t.is("ok") && between(i-1) && i == len(ts)-1) ||
		t.is("x") && between(i-1) && between(i+1)
	if !nearLetters && !stray && !nearDirection(t.lower) {
		return nil
	}
	return errorf("I can't read %s as moves.", grid.Quote(t.text)).
		mend("%s", either(helpers, "Give a ball and a direction for each move: S or A to D, then U, D, L or R.", "Use U, D, L and R, or up, down, left and right."))
}

// nearDirection reports whether a word is a direction with two letters swapped,
// one doubled or one missing.
func nearDirection(name string) bool {
	for _, direction := range [...]string{"down", "left", "right"} {
		for i := range len(direction) {
			head, letter, tail := direction[:i], direction[i:i+1], direction[i+1:]
			if name == head+letter+letter+tail || name == head+tail && !slices.Contains([]string{"own", "don", "let"}, name) ||
				tail != "" && name == head+tail[:1]+letter+tail[1:] {
				return true
			}
		}
	}
	return false
}

// chooseItems keeps the moves, where an answer mixes them with other things.
func chooseItems(items []item, helpers bool) []item {
	count := func(match func(item) bool) (n int) {
		for _, it := range items {
			if match(it) {
				n++
			}
		}
		return n
	}
	drop := func(match func(item) bool) { items = slices.DeleteFunc(items, match) }
	isStop := func(it item) bool { return it.kind == stopItem }
	isWord := func(it item) bool { return it.kind == wordItem }
	isLetter := func(it item) bool { return it.kind == letterItem }
	isJoiner := func(it item) bool { return it.kind == arrowItem && it.dir == solver.Right }
	isArrow := func(it item) bool { return it.kind == arrowItem }

	// Arrows that all point right only join the moves: "L → D → R".
	spelt := count(isWord) + count(isStop)
	if !helpers {
		spelt += count(isLetter)
	} else if count(isLetter) > count(isArrow)+count(func(it item) bool { return it.kind == ballItem }) {
		spelt++
	}
	if spelt > 0 && count(isJoiner) == count(isArrow) {
		drop(isJoiner)
	}
	if directions := count(isWord) + count(isArrow); directions > 0 || !helpers && count(isLetter) > 0 {
		drop(isStop) // "left to (0,3)"
	}
	if count(func(it item) bool { return it.kind != ballItem }) == 0 {
		return nil
	}
	if helpers {
		return items
	}
	return withoutRepeat(items)
}

// withoutRepeat keeps one notation of an answer that gives one after another,
// as in "LDR (left, down, right)" or "LDLDRDR, right?": the longer.
func withoutRepeat(items []item) []item {
	items = slices.DeleteFunc(items, func(it item) bool { return it.kind == ballItem })
	cut := slices.IndexFunc(items, func(it item) bool { return it.kind != items[0].kind })
	if cut < 0 || slices.ContainsFunc(items[cut:], func(it item) bool { return it.kind != items[cut].kind }) {
		return items
	}
	first, second := items[:cut], items[cut:]
	switch {
	case len(first) == len(second) && len(first) > 1, len(first) > 2 && len(second) == 1 && (second[0].dir == solver.Right || second[0].phrase != first[cut-1].phrase):
		return first
	case len(second) > 2 && len(first) == 1 && (first[0].dir == solver.Right || first[0].phrase != second[0].phrase):
		return second
	}
	return items
}

// spell gives each letter item its direction, from the first alphabet that
// covers them all, and names the notation.
func spell(items []item) (readAs string, err *Error) {
	var letters []byte
	for _, it := range items {
		if it.kind == letterItem {
			letters = append(letters, it.letter)
		}
	}
	if len(letters) == 0 {
		return [...]string{wordItem: "words", arrowItem: "arrows", stopItem: "a list of stops"}[items[0].kind], nil
	}
	a := alphabetOf(string(letters))
	if a < 0 {
		return "", errorf("The letters %s mix different ways of writing moves.", grid.Quote(strings.ToUpper(string(letters)))).
			mend("Keep to one of U D L R, N E S W or W A S D.")
	}
	for i, it := range items {
		if it.kind == letterItem {
			items[i].dir = solver.Down + solver.Direction(strings.IndexByte(alphabets[a].letters, it.letter))
		}
	}
	return alphabets[a].name, nil
}

func plainRolls(items []item, b solver.Board) ([]solver.Pattern, string, *Error) {
	readAs, err := spell(items)
	if err != nil {
		return nil, "", err
	}
	return patterns(items, b), readAs, nil
}

// namedRolls reads moves that each name their ball: "SU", "A left", "🔷⬆️".
func namedRolls(items []item, b solver.Board) ([]solver.Pattern, string, *Error) {
	var moves []item
	var ball solver.Piece
	for i, it := range items {
		names := it.kind == letterItem && strings.IndexByte("sabcd", it.letter) >= 0
		switch {
		case it.kind == ballItem:
			ball = it.ball
		case names && (ball == solver.NoPiece || items[i-1].kind == ballItem && i+1 < len(items) && items[i+1].kind < letterItem): // "ball A left"
			ball = solver.Ball + solver.Piece(strings.IndexByte("sabcd", it.letter))
		case ball == solver.NoPiece && it.kind != stopItem:
			return nil, "", errorf("Move %d does not say which ball rolls.", len(moves)+1).
				mend("With helpers, give a ball and a direction for each move: S or A to D, then U, D, L or R.")
		default:
			it.ball, ball = ball, solver.NoPiece
			moves = append(moves, it)
		}
	}
	if len(moves) == 0 {
		return nil, "", nil
	}
	if last := items[len(items)-1]; ball != solver.NoPiece && last.kind == letterItem {
		return nil, "", errorf("Move %d names a ball but no direction.", len(moves)+1).mend("Follow it with U, D, L or R.")
	}
	return plainRolls(moves, b)
}

// patterns makes moves of items. A list of stops may begin where a ball is.
func patterns(items []item, b solver.Board) []solver.Pattern {
	if first := items[0]; first.kind == stopItem && len(items) > 1 && b.PieceAt(first.stop) == solver.Ball {
		items = items[1:]
	}
	moves := make([]solver.Pattern, len(items))
	for i, it := range items {
		moves[i] = solver.Pattern{Piece: it.ball, Dir: it.dir}
		if it.kind == stopItem {
			moves[i].To = &it.stop
		}
	}
	return moves
}
