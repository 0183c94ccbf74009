package parse_test

import (
	"fmt"
	"math/rand/v2"
	"strings"

	"github.com/rollbot/rollbot/solver"
)

// A sample is a maze as canonical rows, for printing in other notations.
type sample struct {
	rows        []string
	start, goal solver.Cell
}

func (s sample) text() string { return strings.Join(s.rows, "\n") }

func randomSample(rng *rand.Rand, rows, cols int) sample {
	cells, share := make([]byte, rows*cols), rng.Float64()/2
	for i := range cells {
		cells[i] = '.'
		if rng.Float64() < share {
			cells[i] = '#'
		}
	}
	start := rng.IntN(len(cells))
	goal := (start + 1 + rng.IntN(len(cells)-1)) % len(cells)
	cells[start], cells[goal] = 'S', 'G'
	s := sample{start: solver.Cell{Row: start / cols, Col: start % cols}, goal: solver.Cell{Row: goal / cols, Col: goal % cols}}
	for r := range rows {
		s.rows = append(s.rows, string(cells[r*cols:][:cols]))
	}
	return s
}

// A layout prints cells in rows. Its symbols are floor, wall, start and goal.
type layout struct {
	symbols           [4]string
	open, between, to string // around and within a row
	rowBreak          string
}

func (l layout) print(s sample) string {
	var b strings.Builder
	for r, row := range s.rows {
		if r > 0 {
			b.WriteString(l.rowBreak)
		}
		b.WriteString(l.open)
		for c := range len(row) {
			if c > 0 {
				b.WriteString(l.between)
			}
			b.WriteString(l.symbols[strings.IndexByte(".#SG", row[c])])
		}
		b.WriteString(l.to)
	}
	return b.String()
}

var (
	digits  = [4]string{"0", "1", "0", "0"}
	letters = [4]string{".", "#", "S", "G"}
)

// A notation prints a whole maze. In its format %[1]s is the grid, %[2]d and
// %[3]d the start, %[4]d and %[5]d the goal, and %[6]d and %[7]d the size.
type notation struct {
	name, format string
	layout
	// flattens says that it can still be read once line breaks become spaces.
	flattens bool
}

func (n notation) print(s sample) string {
	return fmt.Sprintf(n.format, n.layout.print(s), s.start.Row, s.start.Col, s.goal.Row, s.goal.Col, len(s.rows), len(s.rows[0]))
}

// printDamaged prints s with the cells of one row changed.
func (n notation) printDamaged(s sample, bad int, damage func(cells []string) []string) string {
	rows := make([]string, len(s.rows))
	for r, row := range s.rows {
		var cells []string
		for _, c := range row {
			cells = append(cells, n.symbols[strings.IndexRune(".#SG", c)])
		}
		if r == bad {
			cells = damage(cells)
		}
		rows[r] = n.open + strings.Join(cells, n.between) + n.to
	}
	return strings.Replace(n.print(s), n.layout.print(s), strings.Join(rows, n.rowBreak), 1)
}

const labelled = "\nstart = (%[2]d, %[3]d)\nend = (%[4]d, %[5]d)"

func plain(symbols ...string) layout { return layout{symbols: [4]string(symbols), rowBreak: "\n"} }

var notations = []notation{
	{"canonical", "%[1]s", plain(letters[:]...), true},
	{"slashes", "%[1]s", layout{letters, "", "", "", "/"}, true},
	{"small letters", "%[6]d %[7]d\n%[1]s", plain(".", "x", "s", "g"), true},
	{"rocks", "%[1]s", plain(".", "0", "S", "F"), true},
	{"round rocks", "%[1]s", plain(".", "O", "S", "E"), true},
	{"noughts and crosses", "%[1]s", plain("O", "X", "S", "G"), true},
	{"blocks", "%[1]s", plain("░", "█", "S", "G"), true},
	{"dashes", "%[1]s", plain("-", "@", "S", "T"), true},
	{"digits and letters", "%[1]s", plain("0", "1", "S", "G"), true},
	{"digits", "%[1]s\nstart: %[2]d,%[3]d\ngoal: %[4]d,%[5]d", plain(digits[:]...), true},
	{"spaced", "%[1]s", layout{[4]string{".", "X", "S", "G"}, "", " ", "", "\n"}, false},
	{"judge", "%[6]d %[7]d\n%[1]s\n%[2]d %[3]d\n%[4]d %[5]d", layout{digits, "", " ", "", "\n"}, false},
	{"commas", "%[1]s" + labelled, layout{digits, "", ",", "", "\n"}, true},
	{"semicolons", "%[1]s", layout{letters, "", ";", "", "\n"}, true},
	{"tabs", "%[1]s" + labelled, layout{digits, "", "\t", "", "\n"}, true},
	{"LeetCode", "Input: maze = [%[1]s], start = [%[2]d,%[3]d], destination = [%[4]d,%[5]d]", layout{digits, "[", ",", "]", ","}, true},
	{"test box", "[%[1]s]\n[%[2]d,%[3]d]\n[%[4]d,%[5]d]", layout{digits, "[", ",", "]", ","}, true},
	{"Python", "maze = [\n%[1]s\n]" + labelled, layout{digits, "    [", ", ", "],", "\n"}, true},
	{"printed rows", "%[1]s" + labelled, layout{digits, "[", ", ", "]", "\n"}, true},
	{"NumPy", "[%[1]s]" + labelled, layout{[4]string{"0.", "1.", "0.", "0."}, "[", " ", "]", "\n "}, true},
	{"Java", "int[][] maze = {%[1]s};\nint[] start = {%[2]d, %[3]d};\nint[] dest = new int[]{%[4]d, %[5]d};", layout{digits, "{", ", ", "}", ", "}, true},
	{"Go", "maze := [][]byte{\n%[1]s\n}", layout{[4]string{"'.'", "'#'", "'S'", "'G'"}, "\t{", ", ", "},", "\n"}, true},
	{"MATLAB", "M = [%[1]s];\nstart = [%[2]d %[3]d];\ngoal = [%[4]d %[5]d];", layout{digits, "", " ", "", "; "}, true},
	{"JSON", `{"start": [%[2]d, %[3]d], "goal": [%[4]d, %[5]d], "maze": [%[1]s]}`, layout{digits, "[", ", ", "]", ", "}, true},
	{"strings", "grid = [%[1]s]", layout{letters, `"`, "", `"`, ",\n"}, true},
	{"MovingAI", "type octile\nheight %[6]d\nwidth %[7]d\nmap\n%[1]s" + labelled, plain(".", "T", ".", "."), true},
	{"emoji", "%[1]s", plain("⬜", "⬛️", "🔴", "🏁"), true},
	{"tilting board", "%[1]s", plain("⬛", "🟦", "⚪", "🟥"), true},
	{"Slack names", "%[1]s", plain(":white_large_square:", ":large_brown_square:", ":large_blue_circle:", ":triangular_flag_on_post:"), true},
	{"Discord names", "%[1]s", plain(":black_large_square:", ":blue_square:", ":soccer:", ":red_square:"), true},
}

// A wrapping is something that people or their devices do to a paste.
type wrapping struct {
	name string
	wrap func(string) string
}

func around(before, after string) func(string) string {
	return func(s string) string { return before + s + after }
}

func margin(mark string) func(string) string {
	return func(s string) string { return mark + strings.ReplaceAll(s, "\n", "\n"+mark) }
}

func replacing(pairs ...string) func(string) string { return strings.NewReplacer(pairs...).Replace }

var wrappings = []wrapping{
	{"bare", around("", "")},
	{"prose", around("So here's a good one, can anyone do it?\n", "\nI got stuck after 10 minutes...")},
	{"prose on the same lines", around("please solve ", " thanks")},
	{"title", around("Friday maze #12\n===============\n\n", "\n")},
	{"fence", around("```text\n", "\n```")},
	{"tight fence", around("```", "```")},
	{"spoiler", around("||", "||")},
	{"mention", around("<@U024BE7LH> ", "")},
	{"output", around("Example 1:\n", "\nOutput: 10\nExplanation: left -> down, from (0,1) to (1,1).")},
	{"quote", margin("&gt; ")},
	{"comment", margin("// ")},
	{"hash comment", margin("# ")},
	{"SQL comment", margin("-- ")},
	{"indent", margin("    ")},
	{"Windows", func(s string) string { return "\ufeff" + strings.ReplaceAll(s, "\n", "\r\n") + "\r\n" }},
	{"empty rows", replacing("\n", "\n\n")},
	{"trailing spaces", replacing("\n", "  \n")},
	{"phone", replacing("...", "…", " ", "\u00a0", `"`, "”", "'", "’", "--", "—")},
}
