package render

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/rollbot/rollbot/solver"
)

// What Text lists in full. Nobody could follow more by ear.
const (
	maxToldSide  = 32 // for walls
	maxToldMoves = 40
	maxToldCells = 64 // for goals, stops and targets
)

// Text describes the scene for a screen reader, a fact to a line: the board by
// its coordinates, then each move in words. It stays under 24 KiB for any
// scene, and says what it leaves out.
func Text(s Scene) string {
	lines := []string{s.tellSize()}
	if !s.isChess() {
		lines[0] += " Cells are [row,column], from 0 at the top left."
	}
	lines = append(lines, s.tellPieces(maxToldCells)...)
	lines = append(lines, s.tellWalls()...)
	for i, route := range s.routes() {
		if s.compares() {
			lines = append(lines, s.routeTitle(i)+", "+count(len(route), "move")+":")
		}
		lines = append(lines, s.tellRoute(route)...)
	}
	return strings.Join(append(lines, s.tellMarks(maxToldCells)...), "\n")
}

func (s Scene) tellSize() string {
	if s.isChess() {
		return "A chess board."
	}
	rows, cols := s.Board.Size()
	return "A maze of " + count(rows, "row") + " and " + count(cols, "column") + "."
}

// tellPieces says where the pieces and goals are, up to limit in any one list.
func (s Scene) tellPieces(limit int) []string {
	if s.isChess() {
		return slices.Concat(s.tellSide("White", solver.Piece.White, limit), s.tellSide("Black", solver.Piece.Black, limit))
	}
	var lines []string
	for _, p := range s.Board.Pieces() {
		lines = append(lines, capitalised(p.Piece.String())+" at "+p.At.String()+".")
	}
	if goals, total := s.goals(limit); total > 0 {
		lines = append(lines, plural(total, "Goal")+" at "+listSome(goals, total, limit, s.place)+".")
	}
	return lines
}

// goals returns the first goals, up to limit, and how many there are in all.
func (s Scene) goals(limit int) (first []solver.Cell, total int) {
	for goal := range s.Board.Goals() {
		if total++; total <= limit {
			first = append(first, goal)
		}
	}
	return first, total
}

func (s Scene) tellSide(side string, belongs func(solver.Piece) bool, limit int) []string {
	pieces := slices.DeleteFunc(s.Board.Pieces(), func(p solver.Placement) bool { return !belongs(p.Piece) })
	if len(pieces) == 0 {
		return nil
	}
	return []string{side + ": " + listSome(pieces, len(pieces), limit, func(p solver.Placement) string {
		return p.Piece.String() + " on " + p.At.Square()
	}) + "."}
}

func (s Scene) tellWalls() []string {
	if s.isChess() {
		return s.tellObstacles(maxToldCells)
	}
	rows, cols := s.Board.Size()
	if max(rows, cols) > maxToldSide {
		return []string{fmt.Sprintf("Walls are not listed past %d cells a side.", maxToldSide)}
	}
	var lines []string
	for row := range rows {
		var clauses []string
		tell := func(kind solver.Tile, upTo int, noun, where string) {
			if found, n := s.columnsWith(kind, row, upTo); n > 0 {
				clauses = append(clauses, plural(n, noun)+" "+where+" "+plural(n, "column")+" "+found)
			}
		}
		tell(solver.Wall, cols, "wall", "in")
		// Thin walls along the border add nothing to it.
		tell(solver.WallRight, cols-1, "thin wall", "to the right of")
		if row < rows-1 {
			tell(solver.WallBelow, cols, "thin wall", "below")
		}
		if len(clauses) > 0 {
			lines = append(lines, fmt.Sprintf("Row %d: %s.", row, strings.Join(clauses, "; ")))
		}
	}
	if len(lines) == 0 {
		return []string{"No walls but the border."}
	}
	return lines
}

// columnsWith lists a row's columns before upTo that have a kind of wall, as
// "0, 2 and 4 to 7", and counts them.
func (s Scene) columnsWith(kind solver.Tile, row, upTo int) (columns string, n int) {
	has := func(col int) bool { return col < upTo && s.Board.At(solver.Cell{Row: row, Col: col})&kind != 0 }
	var items []string
	for col := 0; col < upTo; col++ {
		if !has(col) {
			continue
		}
		first, item := col, strconv.Itoa(col)
		if has(col+1) && has(col+2) {
			for has(col + 1) {
				col++
			}
			item += " to " + strconv.Itoa(col)
		}
		items, n = append(items, item), n+col-first+1
	}
	return list(items), n
}

func (s Scene) tellObstacles(limit int) []string {
	var obstacles []solver.Cell
	for c := range s.cells() {
		if s.isWall(c) {
			obstacles = append(obstacles, c)
		}
	}
	if len(obstacles) == 0 {
		return nil
	}
	return []string{plural(len(obstacles), "Obstacle") + " on " + listSome(obstacles, len(obstacles), limit, s.place) + "."}
}

// tellRoute narrates a route. Of a long one it tells the start and the last move.
func (s Scene) tellRoute(route []solver.Move) []string {
	var lines []string
	tell := func(i int) { lines = append(lines, "Move "+number(s.Skipped+i+1)+": "+s.tellMove(route[i])+".") }
	if len(route) <= maxToldMoves {
		for i := range route {
			tell(i)
		}
		return lines
	}
	const told = maxToldMoves - 2
	for i := range told {
		tell(i)
	}
	lines = append(lines, fmt.Sprintf("Moves %s to %s are not listed.", number(s.Skipped+told+1), number(s.Skipped+len(route)-1)))
	tell(len(route) - 1)
	return lines
}

func (s Scene) tellMove(m solver.Move) string {
	h, length := course(m)
	if !s.isChess() {
		told := fmt.Sprintf("%s rolls %s %s to %s", pieceName(m.Piece), m.Dir, count(length, "cell"), m.To)
		if s.arrives(m) {
			told += ", the goal"
		}
		return told
	}
	verb := "moves"
	if h.isJump() {
		verb = "jumps"
	}
	told := []string{fmt.Sprintf("%s %s from %s to %s", pieceName(m.Piece), verb, m.From.Square(), m.To.Square())}
	if m.Captures != solver.NoPiece {
		told = append(told, "captures "+pieceName(m.Captures))
	}
	if m.Promotes != solver.NoPiece {
		told = append(told, "becomes a "+m.Promotes.String())
	}
	return list(told)
}

// tellMarks tells the fault, the targets and the stops, up to limit of each.
func (s Scene) tellMarks(limit int) []string {
	var lines []string
	if s.Fault != nil && s.contains(*s.Fault) {
		lines = append(lines, "The next move fails at "+s.place(*s.Fault)+".")
	}
	if n := len(s.Targets); n > 0 {
		lines = append(lines, "White can move to "+listSome(s.Targets, n, limit, s.place)+".")
	}
	if n := len(s.Stops); n > 0 {
		lines = append(lines, "The ball can stop at "+listSome(s.Stops, n, limit, func(stop solver.Stop) string {
			if s.Costs {
				return stop.At.String() + " (cost " + number(stop.Cost) + ")"
			}
			return stop.At.String()
		})+".")
	}
	return lines
}
