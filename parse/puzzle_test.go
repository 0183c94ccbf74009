package parse_test

import (
	"errors"
	"slices"
	"strings"
	"testing"

	"github.com/rollbot/rollbot/parse"
	"github.com/rollbot/rollbot/solver"
)

const (
	classic     = "7B/8/8/8/8/8/2q5/R7"
	coordinates = "\nstart = (0,0), end = (1,2)"
)

// pastes holds what the property tests do not print. In want, a space divides
// the rows of a maze.
var pastes = []struct{ text, want, guess string }{
	{"TEST\nS.#.\n...G", "S.#. ...G", "“TEST” not read as a row"},
	{"Maze\n----\nS.#.\n...G", "S.#. ...G", "“----” not read as a row"},
	{"#12\nS.#.\n...G\n12", "S.#. ...G", ""},
	{"is it S.# ..G?", "S.# ..G", ""},
	{"# S.#\n# ..G", "S.# ..G", ""},
	{"# 0 0 1\n# 0 0 0\n# start = (0,0)\n# end = (1,2)", "S.# ..G", ""},
	{"# 0 0 1\n# 0 0 0" + coordinates, "S.# ..G", "the # before each row read as a comment mark"},
	{"# . . #\n# . . ." + coordinates, "S.# ..G", "the # before each row read as a comment mark"},
	{"# . . #\n# . . #\n(0,0) (1,1)", "S.# .G#", "the # before each row read as a comment mark"},
	{"2 4\n# S . #\n# . . G", "#S.# #..G", "the # before each row read as a wall"},
	{"# . .\n# . .\nstart (0,1) end (1,2)", "#S. #.G", "the # before each row read as a wall"},
	{"# # # #\n# S . #\n# . . G\n# # # #", "#### #S.# #..G ####", ""},
	{"# maze = [\n#   [0,0,1],\n#   [0,0,0]\n# ]" + coordinates, "S.# ..G", ""},
	{"maze = [\n  [0,0,1], # top (row 0)\n  # [1,1,1],\n  # [0,1,0],\n  [0,0,0]\n]" + coordinates, "S.# ..G", ""},
	{"np.array([[0, 0, 1],\n [0, 0, 0]], dtype=int)" + coordinates, "S.# ..G", ""},
	{"[[False False  True]\n [False False False]]" + coordinates, "S.# ..G", "true read as 1"},
	{"0.0e+00 0.0e+00 1.0e+00\n0.0e+00 0.0e+00 0.0e+00" + coordinates, "S.# ..G", ""},
	{"int maze[2][3] = {{0,0,1},{0,0,0}};" + coordinates, "S.# ..G", ""},
	{"new int[][]{new int[]{0,0,1}, new int[]{0,0,0}}" + coordinates, "S.# ..G", ""},
	{"vec![vec![0,0,1], vec![0,0,0]]" + coordinates, "S.# ..G", ""},
	{"M = [0, 0, 1; ...\n 0, 0, 0];" + coordinates, "S.# ..G", ""},
	{"dirs = [[0,1],[1,0],[0,-1],[-1,0]]\nmaze = [[0,0,1],[0,0,0]]" + coordinates, "S.# ..G", ""},
	{"shortestDistance([[0,0,1],[0,0,0]], [0,0], [1,2])", "S.# ..G", ""},
	{"[[0,0],[1,0]]\n[0,0]\n[1,1]", "S. #G", ""},
	{"[[0],[0],[1]]\n[0,0]\n[1,0]", "S G #", ""},
	{"['S', '.', '#']\n['.', '.', 'G']", "S.# ..G", ""},
	{"[['S', ' ', '#'], ['#', ' ', 'G']]", "S.# #.G", "blanks read as floor"},
	{`"S.#\n..G"`, "S.# ..G", ""},
	{`{"start":{"row":0,"col":0},"goal":{"x":2,"y":1},"maze":[[0,0,1],[0,0,0]]}`, "S.# ..G", "x read as the column and y as the row"},
	{"001\n000\nThe ball starts at (0,0) and must stop at (1,2).", "S.# ..G", ""},
	{"001\n000\n(1,2) is the goal and (0,0) is the start", "S.# ..G", ""},
	{"001\n000\nstart, end = (0,0), (1,2)", "S.# ..G", ""},
	{"001\n000\nS: 0 0\nE: 1 2", "S.# ..G", ""},
	{"001\n000\nstart (1,1), end (2,3), 1-indexed", "S.# ..G", "coordinates counted from 1"},
	{"001\n000\nstart = [0,0], goals = [[1,0],[1,2]]", "S.# G.G", "2 goals, any of which will do"},
	{"001\n000" + coordinates + "\n# end = (1,0)", "S.# ..G", ""},
	{"001\n000\n// start = (0,1)" + coordinates, "S.# ..G", ""},
	{"110\n111\n0 = wall, 1 = open" + coordinates, "S.# ..G", "0 read as wall, as the text says"},
	{"walls are 0\nS 1 0\n1 1 G", "S.# ..G", "0 read as wall, as the text says"},
	{"S#.\n##G\n(# = floor, . = wall)", "S.# ..G", ". read as wall, as the text says"},
	{"S01\n00G\nwhat if row 0 is blocked, or 1,0 is a wall?", "S.# ..G", ""},
	{"S01\n00G\nfloor = 0 wall = 1", "S.# ..G", ""},
	{"S.#.\n...G\nExplanation:\nS*#.\n.**G", "S.#. ...G", "the second drawing read as a solution"},
	{"M = [0 0 1;\n0 0 0]; % maze" + coordinates, "S.# ..G", ""},
	{"2 3\n0 0 1\n0 0 0\n0 0 1 2", "S.# ..G", "bare numbers read as coordinates"},
	{"2 3 S . # . . G", "S.# ..G", ""},
	{"S . # / . . G", "S.# ..G", ""},
	{"<tel:0010000|0010000>\n<tel:0000000|0000000>" + coordinates, "S.#.... ..G....", ""},
	{"S\t\tX\nX\t\tG", "S.# #.G", "blanks read as floor"},
	{"#####\n#S  #\n# #G#\n#####", "##### #S..# #.#G# #####", "blanks read as floor"},
	{"| S | . | # |\n|---|---|---|\n| . | . | G |", "S.# ..G", ""},
	{"┌───┬───┐\n│ S │ . │\n├───┼───┤\n│ # │ G │\n└───┴───┘", "S. #G", ""},
	{",0,1,2\n0,0,0,1\n1,0,0,0" + coordinates, "S.# ..G", ""},
	{"A,B,C\nS,.,#\n.,.,G", "S.# ..G", "“A,B,C” read as headings"},
	{"1. S.#\n2. ...\n3. #.G", "S.# ... #.G", ""},
	{"row 0: S.#  // top\nrow 1: ..G  // bottom", "S.# ..G", ""},
	{"S.#\n..G\nS = start, G = goal, # = wall", "S.# ..G", ""},
	{"S.#\n...\n\n#.G", "S.# ... #.G", "rows joined across an empty line"},
	{"**S.#\n..G**", "S.# ..G", ""},
	{"Maze 3\n-----------\nS.#\n..G\n-----------", "S.# ..G", ""},
	{"/*\n * S.#\n * ..G\n */", "S.# ..G", ""},
	{"\x1b[1;31mS\x1b[0m.#\n..G", "S.# ..G", ""},
	{">>> maze = [[0,0,1],\n...         [0,0,0]]" + coordinates, "S.# ..G", ""},
	{`{"maze": [[0.0,0.0,1.0],[0.0,0.0,0.0]], "start": [0.0, 0.0], "end": ["1", "2"]}`, "S.# ..G", ""},
	{"hmm S.# ..G ... any ideas", "S.# ..G ...", "“...” read as a row"},
	{"S.#\n..G\n(0,0) (0,1) (1,1) (1,0) (1,2)", "S.# ..G", ""},
	{"0010\n0000\n(0,0) (1,1)", "S.#. .G..", ""},
	{"001\n000\n(0,0) → (1,2)", "S.# ..G", ""},
	{"Puzzle for 25/12/2026\n001\n000" + coordinates, "S.# ..G", ""},
	{"🔴⬜<:wall:123456789012345678>\n⬜⬜🏁", "S.# ..G", ""},
	{"[[0,0,0,0,0,0,0,0,1]], start = [0,0], end = [0,1]", "SG......#", "read as one row (size:3x3 would cut it into more)"},
	{"dx = [0, 1, 0, -1]\ndy = [1, 0, -1, 0]\nmaze = [[0,0,1],[0,0,0]]" + coordinates, "S.# ..G", ""},
	{"Here's a maze, 0 = empty, 1 = wall\n0 0 1\n0 0 0" + coordinates, "S.# ..G", ""},
	{"B.#\n..D", "S.# ..G", "B read as the ball"},
	{"SB#\n..D", "SB# ..G", "D read as the goal"},
	{".B#\nD.." + coordinates, "SB# D.G", ""},
	{"O.#\n..X", "S.# ..G", "X read as the goal"},
	{"🟩⬜⬛\n⬜⬜🟥", "S.# ..G", "🟩 read as the ball"},
	{"🟢⬜⬛\n⬜⬜🔴", "S.# ..G", "🔴 read as the goal"},
	{"🔴⬛🧱\n⬛⬛:flag_white:", "S.# ..G", "⬛ read as floor"},
	{"solve([[0,0,1],[0,0,0]], None)" + coordinates, "S.# ..G", ""},
	{"S.#\n...\n\n.#.\n..G", "S.# ... .#. ..G", "rows joined across an empty line"},
	{"001\n000\n\n010\n000\n(0,0) (3,2)", "S.# ... .#. ..G", "rows joined across an empty line"},
	{"4 3\nS.#\n..G\n\n.#.\n.G.", "S.# ..G .#. .G.", "rows joined across an empty line"},
	{"S.#\n\n..G\n\n.#.\n\n.G.", "S.# ..G .#. .G.", ""},
	{"S # \n    \n#  G", "S.#. .... #..G", "blanks read as floor"},
	{"S  #\n#  #\n# G#", "S..# #..# #.G#", "blanks read as floor"},
	{"3 4\nS #\n\n#  G", "S.#. .... #..G", "blanks read as floor"},
	{"2x5\n S #\n #  G", ".S.#. .#..G", "blanks read as floor"},
	{"2x4\n> S #\n> #  G", "S.#. #..G", "blanks read as floor"},
	{"S  #\n#  G\n## # thanks", "S..# #..G", "“## # thanks” not read as a row"},
	{"## ##\n    #S  #\n    # #G#\n    #####", "##.## #S..# #.#G# #####", "blanks read as floor"},

	{"1-1-8-8-2-3", classic, ""},
	{"1\n1\n8\n8\n2\n3", classic, ""},
	{"LeetCode 3001: 1 1 8 8 2 3", classic, ""},
	{"rook, bishop, queen: 1 1 8 8 2 3", classic, ""},
	{"(rook, queen, bishop) = (1,1), (2,3), (8,8)", classic, ""},
	{"rook_r rook_c bishop_r bishop_c queen_r queen_c\n1 1 8 8 2 3", classic, ""},
	{"queen_c,queen_r,rook_c,rook_r,bishop_c,bishop_r\n3,2,1,1,8,8", classic, ""},
	{"queen r\tqueen c\trook r\trook c\tbishop r\tbishop c\n2\t3\t1\t1\t8\t8", classic, ""},
	{"id,rookRow,bishopRow,queenRow,rookCol,bishopCol,queenCol,expected\n7,1,8,2,1,8,3,2", classic, ""},
	{"| queen | rook | bishop |\n|---|---|---|\n| c2 | a1 | h8 |", classic, ""},
	{"qRow,qCol,rRow,rCol,bRow,bCol,notes\n2,3,1,1,8,8,easy", classic, ""},
	{"1 1 8 8 2 3 obstacles: b1, d4", "7B/8/8/8/3*4/8/2q5/R*6", ""},
	{"1 1 8 8 2 3\nobstacles = [[1,2],[4,4],[4,5]]", "7B/8/8/8/3**3/8/2q5/R*6", ""},
	{"Q R B\n2 3 1 1 8 8", classic, ""},
	{"qx qy rx ry bx by\n3 2 1 1 8 8", classic, "x read as the file and y as the rank"},
	{"e f a b c d\n2 3 1 1 8 8", classic, ""},
	{"2 3 1 1 8 8 (queen, rook, bishop)", classic, ""},
	{"can the queen be taken by the rook or bishop? 1 1 8 8 2 3", classic, "the numbers read as rook, bishop and queen"},
	{"Capture the queen! Rooks a1 h1, queen c2", "8/8/8/8/8/8/2q5/R6R", ""},
	{"black_rook white_queen\nc2 a1\nobstacles: d4", "8/8/8/8/3*4/8/2r5/Q7", ""},
	{"queenRow=2 queenCol=3 rookRow=1 rookCol=1 bishopRow=8 bishopCol=8", classic, ""},
	{"queen_c = 3\nqueen_r = 2\nrook_c = 1\nrook_r = 1\nbishop_c = 8\nbishop_r = 8", classic, ""},
	{`{"queen":{"row":2,"col":3},"rook":{"row":1,"col":1},"bishop":{"col":8,"row":8}}`, classic, ""},
	{`[{"x":3,"y":2,"piece":"queen"},{"x":1,"y":1,"piece":"rook"},{"x":8,"y":8,"piece":"bishop"}]`, classic, "x read as the file and y as the rank"},
	{"piece,file,rank\nqueen,3,2\nrook,1,1\nbishop,8,8", classic, "pairs read as (file, rank)"},
	{"1 1 8 8 3 2 as (col, row)", classic, "pairs read as (file, rank)"},
	{"1, 1, 8, 8, 2, 3 -> 2", classic, ""},
	{"rook (white) a1, queen c2 (black), pawn (black) d3", "8/8/8/8/8/3p4/2q5/R7", ""},
	{`[{"type":"rook","color":"white","square":"a1"},{"color":"black","type":"rook","square":"c2"}]`, "8/8/8/8/8/8/2r5/R7", ""},
	{"\t\t\t\t\t\t\tB\n" + strings.Repeat("\t\t\t\t\t\t\t\n", 5) + "\t\tq\t\t\t\t\t\nR\t\t\t\t\t\t\t", classic, ""},
	{`["       B",` + strings.Repeat(`"        ",`, 5) + `"  q     ","R       "]`, classic, ""},
	{"[[0,0,0,0,0,0,0,'B']," + strings.Repeat("[0,0,0,0,0,0,0,0],", 5) + "[0,0,'q',0,0,0,0,0],['R',0,0,0,0,0,0,0]]", classic, ""},
	{"wN a1, wQ h8, bR c2", "7Q/8/8/8/8/8/2r5/N7", ""},
	{"118823", classic, ""},
	{"f = 3, e = 2, a = 1, b = 1, c = 8, d = 8", classic, ""},
	{"a1 h8 c2", classic, "the squares read as rook, bishop and queen"},
	{"a1 rook, h8 bishop, c2 queen", classic, ""},
	{"Ra1 Bh8 Qc2", classic, "the queen on c2 read as black"},
	{"ra1 bh8 qc2", classic, "the rook on a1 read as white"},
	{"can the rook take the queen? rook a1 bishop h8 queen c2. I got Rc1 Rxc2", classic, ""},
	{"Ra1 Bh8 qc2\nRc1 Rxc2", classic, ""},
	{"White: Ra1, Bh8, e2; Black: Qc2, Kg8", "6kB/8/8/8/8/8/2q1P3/R7", ""},
	{`{"rook":[1,1],"bishop":[8,8],"queen":[2,3],"obstacles":[[1,2],[4,4]]}`, "7B/8/8/8/3*4/8/2q5/R*6", ""},
	{classic + " obstacles: b1, d4", "7B/8/8/8/3*4/8/2q5/R*6", ""},
	{classic + " b - - bm Rc1;", classic, "White moves, though the FEN says Black"},
	{"<https://lichess.org/editor?fen=7B%2F8%2F8%2F8%2F8%2F8%2F2q5%2FR7+w+-+-+0+1>", classic, ""},
	{"1 .......R\n2 .....q..\n3 ........\n4 ........\n5 ........\n6 ........\n7 ........\n8 B.......\n  hgfedcba", classic, ""},
}

func TestPastes(t *testing.T) {
	for _, c := range pastes {
		if !readsAs(t, c.text, parse.Options{}, strings.ReplaceAll(c.want, " ", "\n")) {
			continue
		}
		r, _ := parse.Puzzle(t.Context(), c.text, parse.Options{})
		if c.guess == "" && len(r.Guesses) > 0 || c.guess != "" && !slices.Contains(r.Guesses, c.guess) {
			t.Errorf("%q: guesses %q, want %q", c.text, r.Guesses, c.guess)
		}
	}
}

var faults = []struct{ text, says string }{
	{".?#.\nS#..\n...G", "“?” at row 0, column 1"},
	{".kl.\nS#..\n...G", "“k” at row 0, column 1"},
	{"look ..#\nS#..\n...G", "Row 0, “..#”, has 3 cells"},
	{"S#..\n...G\n.", "Row 2, “.”, has 1 cell"},
	{"S..\n*.\n.*G", "code block"},
	{"0 0 1\n1 0 0\n0 0" + coordinates, "“0 0”, below the grid"},
	{"001\n100\n00" + coordinates, "Row 2, “00”, has 2 cells"},
	{"S,,X\n,,\nX,G", "Row 2, “X,G”, has 2 cells"},
	{"####\n#S  #\n### #\n#G  #\n#####", "Row 0, “####”, has 4 cells"},
	{"[[0,0,1],[1,10,0]]" + coordinates, "“10” at column 1"},
	{"[[0,0,1],[1,0,0", "breaks off after row 0"},
	{"[[0 0 ... 1 0]\n [0 1 ... 0 0]\n ...\n [0 0 ... 0 0]]", "print it in full"},
	{"3 3\nS.#\n..G", "The size is given as 3 × 3"},
	{"S . # . . . # . G", "size:3x3"},
	{"S.#\n..G\n\nS#.\n.G.", "2 puzzles"},
	{"S.#\n..G\nOutput: 3\nS#.\n.G.", "2 puzzles"},
	{"S.#\n..G\nand this one\nS#.\n.G.", "2 puzzles"},
	{"S.#\n..G\n" + classic, "2 puzzles"},
	{"S.#\n..G\nstart = [1,1]", "The grid has the start at [0,0]"},
	{"S.E\n..G", "could be the goal, but so could G"},
	{"SA.\nA.G", "Helper A is given twice"},
	{"SB.\nB.G", "add game:tilt"},
	{"001\n100\nstart (1,1) end (2,3)", "If you counted from 1, use start:0,0 goal:1,2"},
	{"001\n100\nstart (0,0) end (2,1)", "If you gave x before y, use start:0,0 goal:1,2"},
	{"001\n100\nstart = (0.5, 1), end = (1,2)", "no ball"},
	{"[[0,0,1],[],[0,0,0]]" + coordinates, "Row 1, “[]”, has 0 cells"},
	{"0010\n1000\nstart = [0,0,1], end = [1,2]", "no ball"},
	{"001\n000" + coordinates + "\nOutput: 3\nstart = (0,1)", "2 puzzles"},
	{"🔴⬜🏁\n⬜:party_parrot:⬜", "emoji at row 1, column 1"},
	{"| A     |\n+---+---+\n| S   G |\n+---+---+", "no top border"},
	{"+---+---+\n| S   G |\n+---+---+\n        \n+---+---+", "Row 1 of the drawing has no bars"},
	{"+---+---+\n| S   G |\n+---+---+\n\n+---+---+\n| G   S |\n+---+---+", "2 puzzles"},
	{"NaN,0,1,0\n0,0,0,0\n0,0,0,0" + coordinates, "Row 0 has “NaN” at column 0"},
	{"#DIV/0!,0,1,0,S\n0,0,0,0,0\n0,0,0,0,G", "Row 0 has “#DIV” at column 0"},
	{"110\n011" + coordinates, "walls:0"},
	{"+---+---+\n| S |\n+---+ +\n| G |\n+---+---+", "code block"},
	{"+---+---+\n| S   G |\n+---+   +\n|       |", "no bottom border"},
	{"+---+---+\n| SG    |\n+---+---+", "Row 0, column 0 holds “SG”"},
	{strings.Repeat("[", 1000), "nested"},
	{"S.G\n" + strings.Repeat(".#.\n", solver.MaxSide), "more than 3000 rows"},
	{"SG" + strings.Repeat(".", solver.MaxSide) + "\n" + strings.Repeat("#", solver.MaxSide+2), "more than 3000 columns"},
	{`[[0,0,1],[0,"n/a",0]]` + coordinates, "Row 1 has “n/a” at column 1"},
	{`[["n/a",0,1],[0,0,0]]` + coordinates, "Row 0 has “n/a” at column 0"},
	{`[[0,0,1],[0,0,"not sure"]]` + coordinates, "Row 1 has “not” at column 2"},
	{`{"maze":[["S",".","#"],[".","N/A","G"]]}`, "Row 1 has “N/A” at column 1"},
	{"[[0,0,1],[0,null,0]]" + coordinates, "Row 1 has “null” at column 1"},
	{"[[0,0,1],[undefined,0,None]]" + coordinates, "Row 1 has “undefined” at column 0"},
	{"[[0,0],[null,0]]\nstart (0,0) end (1,1)", "Row 1 has “null” at column 0"},
	{"0  0  1\n0  n/a  0\n0  0  0" + coordinates, "Row 1 has “n/a” at column 1"},
	{"[[0,0,1],null,[0,0,0]]" + coordinates, "Row 1 is “null”"},
	{`["S.#", "..G", None]`, "Row 2 is “None”"},
	{"S.#\n..G\n\nB#.\n.D.", "2 puzzles"},
	{".#.\n.G.\n...\n\nS.#\n..G", "two puzzles here"},
	{"S.#\n\n..G\n\n\n\n.#.\n\n.G.", "two puzzles"},
	{"```\n001\n000\n```\n```\n010\n000\n```" + coordinates, "two puzzles"},
	{"#####\n#S G#\n#####\n\n#####\n#G  #\n#####", "two puzzles"},
	{"S.#\n..G\n---\n.#.\n.G.", "two puzzles"},
	{"qr,qc,rr,rc,br,bc\nn/a,3,1,1,8,8", "“n/a” stands where"},
	{"qr,qc,rr,rc,br,bc\n2,3,1,#REF!,8,8", "“#REF!” stands where"},
	{"qr,qc,rr,rc,br,bc\n2,3,1,1,8 thanks", "call for 6 numbers"},
	{"S #\n\n#  G", "row 0 has 3 cells where the longest has 4"},
	{"  # S\n\n   #\n## ##\n    G", "my best guess is size:5x5"},
	{"solve:\n```\nS X\n X  X\nX  G\n```", "Spaces seem to stand for floor"},
	{"## S\n\n#  #\nG ##", "row 1 has 0 cells"},
	{"  S  #\n  #  G", "could be indentation"},

	{"1 1 8 8 2", "5 numbers"},
	{"0 0 7 7 1 2", "add 1 to every number"},
	{"1 1 8 8 2 3\n5 3 3 4 5 2", "2 puzzles"},
	{"a = 1, b = 1, c = 8, d = 8, e = 2", "no number for f"},
	{"rook a1, bishp h8, queen c2", "“bishp”, before h8, is not a piece"},
	{"rook a1, bishop h9, queen c2", "“h9” is not on the board"},
	{"rook a1, bishop, queen c2", "The bishop has no square"},
	{"bishop and rook on h8 and a1, queen c2", "named together"},
	{"rook_r rook_c bishop_r bishop_c queen_r queen_c\n1 1 8 8 2", "call for 6 numbers, but I find 5"},
	{"rook_r rook_r bishop_r bishop_c queen_r queen_c\n1 1 8 8 2 3", "do not give the rook one rank and one file"},
	{"queen rook bishop\n2 3 1 1 8 8\n5 2 5 3 3 4", "2 puzzles"},
	{"queen rook bishop\n1 2 0 0 7 7", "add 1 to every number"},
	{"rook, queen: a1 c2, bishop h8", "Follow each piece"},
	{"rook, queen: a1 c2, Bh8", "Follow each piece"},
	{"White: Ra1; Black: rook, queen: b2 c2", "Follow each piece"},
	{`{"rook":{"row":1},"bishop":{"row":8,"col":8},"queen":{"row":2,"col":3}}`, "The rook has no square"},
	{"Ra1 Xh8 Zb2 qc2", "“Zb2”"},
	{"7B/8/8/8/8/2q5/R7", "7 ranks"},
	{"7B/8/8/8/8/8/2q4/R7", "Rank 2 of the FEN, “2q4”, has 7 squares"},
	{"7B/8/8/8/8/8/2z5/R7", "“z” on c2"},
	{"8/8/8/8/8/8/2Q5/R7", "small letters"},
	{"https://lichess.org/abcdEFGH", "never open links"},
	{".......B\n" + strings.Repeat("........\n", 5) + "..q....\nR.......", "Row 6, “..q....”, has 7 cells"},
}

func TestFaultsNameTheirCause(t *testing.T) {
	for _, c := range faults {
		_, err := parse.Puzzle(t.Context(), c.text, parse.Options{})
		e, ok := errors.AsType[*parse.Error](err)
		if !ok || !strings.Contains(e.Error(), c.says) || errors.Is(e, parse.ErrNoPuzzle) {
			t.Errorf("%.80q: got %v, want it to say %q", c.text, err, c.says)
			continue
		}
		if e.Example != "" {
			mustRead(t, e.Example)
		}
	}
}

func TestChatterIsNoPuzzle(t *testing.T) {
	for _, text := range []string{
		"", "hello there", "so... what now?", "good morning 🔥🔥🔥", "goes", "GAS prices are up", "...", "12", "LDLDRDR",
		"I scored 10 out of 100 on 1/1/2001", "see you at 10.30 :)", "the queen is on holiday", "https://example.com/a/b/c/d/e",
	} {
		if _, err := parse.Puzzle(t.Context(), text, parse.Options{}); !errors.Is(err, parse.ErrNoPuzzle) {
			t.Errorf("%q: got %v", text, err)
		}
	}
}

func TestOptionsOverrideTheText(t *testing.T) {
	start, goal := &solver.Cell{Row: 1, Col: 0}, &solver.Cell{Row: 0, Col: 1}
	for _, c := range []struct {
		text string
		parse.Options
		want string
	}{
		{"S.#\n..G", parse.Options{Start: start, Goal: goal}, ".G#\nS.."},
		{"001\n000" + coordinates, parse.Options{Goal: goal}, "SG#\n..."},
		{"110\n111" + coordinates, parse.Options{Walls: "0"}, "S.#\n..G"},
		{"S.Z\n#.G", parse.Options{Walls: "Z"}, "S.#\n#.G"},
		{"S~Z\n~~G", parse.Options{Walls: "Z"}, "S.#\n..G"},
		{"🔴⬛⬜\n⬛⬛🏁", parse.Options{Walls: ":white_large_square:"}, "S.#\n..G"},
		{"# S . #\n# . . G", parse.Options{Rows: 2, Cols: 4}, "#S.#\n#..G"},
		{"S.#..G", parse.Options{Rows: 2, Cols: 3}, "S.#\n..G"},
		{"[0,0,1,0,0,0]", parse.Options{Rows: 2, Cols: 3, Start: start, Goal: goal}, ".G#\nS.."},
		{"S.#\n..G", parse.Options{Expect: "queen"}, "S.#\n..G"},
	} {
		readsAs(t, c.text, c.Options, c.want)
	}
}

func TestReadingCarriesWhatTheTextImplies(t *testing.T) {
	r, err := parse.Puzzle(t.Context(), "maze = [[0,0,1],[0,0,0]], ball = [0,0], hole = [1,1]", parse.Options{})
	if err != nil || !r.Puzzle.Spec().Rules.Has("hole") {
		t.Errorf("a hole did not set the rule: %v", err)
	}
	for text, numeric := range map[string]bool{"1 1 8 8 2 3": true, "rook (1,1) queen (2,3)": true, classic: false} {
		if r, _ := parse.Puzzle(t.Context(), text, parse.Options{}); r.Numeric != numeric {
			t.Errorf("%q: Numeric is %v", text, r.Numeric)
		}
	}
	_, err = parse.Puzzle(t.Context(), "S.#\n...", parse.Options{})
	if e, ok := errors.AsType[*solver.SetupError](err); !ok || e.Fault != solver.NoGoal {
		t.Errorf("%v does not wrap NoGoal", err)
	}
}

func TestRestHoldsAFriendsAnswerAndNotThePuzzle(t *testing.T) {
	for text, answered := range map[string]bool{
		"2 3\nS.#\n..G\nI got DR":                                     true,
		"001\n000\n(0,0) (1,2)\nit's 3":                               true,
		"1 1 8 8 2 3 I got Rc1 Rxc2":                                  true,
		"queen rook bishop\n2 3 1 1 8 8\nRc1 Rxc2":                    true,
		"rook a1, bishop h8, queen c2\nRc1 Rxc2":                      true,
		"maze = [[0,0,1],[0,0,0]]" + coordinates:                      false,
		"001\n000\nS: 0 0\nD: 1 2":                                    false,
		"🔴⬜🔷\n⬜🌙🏁\n🔴 ball  🔷 helper A  🌙 helper D":                    false,
		classic + " w - - 0 1":                                        false,
		"a = 1, b = 1, c = 8, d = 8, e = 2, f = 3":                    false,
		"type octile\nheight 2\nwidth 3\nmap\n..@\n..." + coordinates: false,
	} {
		r, err := parse.Puzzle(t.Context(), text, parse.Options{})
		if err != nil {
			t.Fatalf("%q: %v", text, err)
		}
		if answered {
			if v := verdict(t, r.Puzzle, r.Rest); v != solver.Optimal {
				t.Errorf("%q: the rest, %q, is %v", text, r.Rest, v)
			}
		} else if _, _, err := parse.Answer(r.Rest, r.Puzzle); !errors.Is(err, parse.ErrNoAnswer) {
			t.Errorf("%q: the rest, %q, gave %v", text, r.Rest, err)
		}
	}
}

func TestASizeOfOnesAndNoughtsIsNoRow(t *testing.T) {
	for _, header := range []string{"100 101", "100,101", "100\n101", "height 100\nwidth 101\nmap"} {
		for _, floor := range []string{".", "0"} {
			row := strings.Repeat(floor, 100)
			p := mustRead(t, header+"\nS"+row+"\n"+strings.Repeat(floor+row+"\n", 98)+row+"G")
			if rows, cols := p.Spec().Board.Size(); rows != 100 || cols != 101 {
				t.Errorf("under %q: %d rows and %d columns", header, rows, cols)
			}
		}
	}
}

func TestDecode(t *testing.T) {
	for _, data := range []string{"S🏁", "\xef\xbb\xbfS🏁", "\xff\xfeS\x00\x3c\xd8\xc1\xdf", "\xfe\xff\x00S\xd8\x3c\xdf\xc1"} {
		if text, err := parse.Decode([]byte(data)); text != "S🏁" {
			t.Errorf("%q: got %q, %v", data, text, err)
		}
	}
	if _, err := parse.Decode(make([]byte, parse.MaxBytes+1)); err == nil || !strings.Contains(err.Error(), "32 MiB") {
		t.Errorf("past the limit: got %v", err)
	}
}

func TestCellAndSize(t *testing.T) {
	for _, text := range []string{"2,3", "[2, 3]", "(2 3)", "row 2, col 3"} {
		if c, err := parse.Cell(text); err != nil || c != (solver.Cell{Row: 2, Col: 3}) {
			t.Errorf("Cell(%q) = %v, %v", text, c, err)
		}
	}
	for _, text := range []string{"6x8", "6 × 8", "6X8", "6 by 8"} {
		if rows, cols, err := parse.Size(text); err != nil || rows != 6 || cols != 8 {
			t.Errorf("Size(%q) = %d, %d, %v", text, rows, cols, err)
		}
	}
	for _, text := range []string{"", "2", "2,3,4", "-1,3", "c2 d3"} {
		_, cellErr := parse.Cell(text)
		if _, _, sizeErr := parse.Size(text); cellErr == nil || sizeErr == nil {
			t.Errorf("%q: got %v and %v, want two errors", text, cellErr, sizeErr)
		}
	}
}
