package parse

import "unicode/utf8"

// statedWalls returns the symbols that a key in the text calls walls, as in
// "0 = wall", "0 is blocked" or "walls are 0".
func statedWalls(ts tokens) (symbols string) {
	isLink := func(i int) bool { return ts.at(i).is("=", ":", "is", "are", "means") }
	isWall := func(i int) bool { return ts.at(i).is("wall", "walls", "blocked", "obstacle", "obstacles") }
	for i, t := range ts {
		if utf8.RuneCountInString(t.text) != 1 || t.is("\n") || ts.namesPlace(i) {
			continue
		}
		// In "1 = wall: 0 = open", the 0 belongs with what follows it.
		if isLink(i+1) && isWall(ts.skip(i+2, "a", "an", "the")) || isLink(i-1) && isWall(i-2) && !isLink(i+1) {
			symbols += t.text
		}
	}
	return symbols
}

// namesPlace reports whether token i is half of a pair, or a row's or a column's number.
func (ts tokens) namesPlace(i int) bool {
	_, _, _, opens := ts.pair(i)
	_, _, last, closes := ts.pair(i - 2)
	return opens || closes && last == i || ts.at(i-1).kind == number || axisOf(ts.at(i-1)) != 0
}
