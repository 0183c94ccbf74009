// Package render shows a puzzle and its moves as emoji, as plain text, as a
// PNG or as an animated GIF.
//
// Each output draws the same [Scene] and knows no rules: it shows the moves it
// is given, right or wrong. Everything here is safe for concurrent use.
package render

import (
	"iter"
	"slices"

	"github.com/rollbot/rollbot/solver"
)

// Scene is a position and what to show on it. Only Board is required.
type Scene struct {
	// Board is the position before Steps.
	Board solver.Board
	// Steps is the route, drawn from there.
	Steps []solver.Move
	// Skipped is the number of moves before Steps[0], for numbering.
	Skipped int
	// Rival is a second route from the same position. Emoji declines it, and
	// GIF plays Steps alone.
	Rival []solver.Move
	// Names says whose Steps and Rival are. They may be any text.
	Names [2]string
	// Stops are marked as places where the ball can stop.
	Stops []solver.Stop
	// Costs writes each stop's cost on it, in place of the moves' numbers.
	// Emoji declines it.
	Costs bool
	// Targets are the squares that White can move to.
	Targets []solver.Cell
	// Fault is the cell that stopped an illegal move.
	Fault *solver.Cell
}

func (s Scene) isChess() bool { return s.Board.Kind() == solver.Queen }

func (s Scene) compares() bool { return len(s.Rival) > 0 }

func (s Scene) isGoal(c solver.Cell) bool { return s.Board.At(c)&solver.Goal != 0 }

func (s Scene) isWall(c solver.Cell) bool { return s.Board.At(c)&solver.Wall != 0 }

func (s Scene) contains(c solver.Cell) bool {
	rows, cols := s.Board.Size()
	return 0 <= c.Row && c.Row < rows && 0 <= c.Col && c.Col < cols
}

// cells yields every cell of the board, row by row.
func (s Scene) cells() iter.Seq[solver.Cell] {
	return func(yield func(solver.Cell) bool) {
		rows, cols := s.Board.Size()
		for row := range rows {
			for col := range cols {
				if !yield(solver.Cell{Row: row, Col: col}) {
					return
				}
			}
		}
	}
}

// arrives reports whether m brings the ball to rest on a goal.
func (s Scene) arrives(m solver.Move) bool { return m.Piece == solver.Ball && s.isGoal(m.To) }

// routes returns Steps, and Rival if there is one.
func (s Scene) routes() [][]solver.Move {
	if s.compares() {
		return [][]solver.Move{s.Steps, s.Rival}
	}
	return [][]solver.Move{s.Steps}
}

// lastMoves returns the index of the move that leaves each moved piece where it ends.
func lastMoves(route []solver.Move) []int {
	var last []int
	for i, m := range route {
		last = slices.DeleteFunc(last, func(earlier int) bool { return route[earlier].To == m.From })
		last = append(last, i)
	}
	return last
}

// heading is the offset from one cell to the next along a move.
type heading struct{ down, right int }

// course returns m's heading and how many times it is taken. A knight's jump
// is a heading taken once.
func course(m solver.Move) (h heading, length int) {
	down, right := m.To.Row-m.From.Row, m.To.Col-m.From.Col
	length = max(abs(down), abs(right))
	if length == 0 || down%length != 0 || right%length != 0 {
		return heading{down, right}, 1
	}
	return heading{down / length, right / length}, length
}

func (h heading) from(c solver.Cell, times int) solver.Cell {
	return solver.Cell{Row: c.Row + h.down*times, Col: c.Col + h.right*times}
}

func (h heading) isJump() bool { return abs(h.down) > 1 || abs(h.right) > 1 }

func abs(n int) int { return max(n, -n) }
