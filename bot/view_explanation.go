package bot

import (
	"errors"
	"fmt"
	"strings"
	"text/tabwriter"

	"github.com/rollbot/rollbot/solver"
)

// explanationView shows why an answer is the least.
func explanationView(s solved) view {
	v := view{scene: s.scene(s.best.Moves), above: []Block{lead("Why it cannot be done", "")}}
	if s.best.Outcome == solver.Solved {
		v.above = []Block{lead("Why "+amount(s.puzzle, s.best.Cost)+" is the least", "")}
	}
	if isChess(s.puzzle) {
		v.above = append(v.above, capturesAtOnce(s)...)
	}
	if len(s.best.Moves) > 0 {
		v.above = append(v.above, routeTable(s))
	}
	switch {
	case isLoneBall(s.puzzle):
		v.scene.Stops, v.scene.Costs = solver.Stops(s.puzzle), true
		conclusion := "Every way to the goal goes from stop to stop, so none is cheaper."
		if s.best.Outcome == solver.Impossible {
			conclusion = "No roll from any of them stops on the goal."
		}
		v.above = append(v.above, say("The best cost at every stop that the ball can reach:"), costTable(s.puzzle, v.scene.Stops), say("%s", conclusion))
	case s.best.Outcome == solver.Impossible:
		v.above = append(v.above, say("The search ruled out every position that can be reached."))
	case s.best.Cost > 1:
		v.above = append(v.above, say("The search ruled out every route of fewer than %s.", amount(s.puzzle, s.best.Cost)))
	}
	return v
}

// capturesAtOnce says why each white piece can or cannot take a lone target in one move.
func capturesAtOnce(s solved) []Block {
	targets := targetsOf(s.puzzle)
	if len(targets) != 1 {
		return nil
	}
	var lines []Block
	for _, placed := range s.puzzle.Board().Pieces() {
		if !placed.Piece.White() {
			continue
		}
		_, err := solver.Match(s.puzzle, solver.Pattern{
			Piece: placed.Piece, To: &targets[0].At,
			FromRow: solver.Coordinate{Value: placed.At.Row, Known: true},
			FromCol: solver.Coordinate{Value: placed.At.Col, Known: true},
		})
		verdict := fmt.Sprintf("The %s on %s can capture at once.", placed.Piece, placed.At.Square())
		if illegal, ok := errors.AsType[*solver.IllegalError](err); ok {
			verdict = fmt.Sprintf("The %s cannot capture at once: %s.", placed.Piece, illegal.Reason)
		}
		lines = append(lines, say("%s", s.squares(verdict)))
	}
	return lines
}

// routeTable lists each move with its stop and the running total.
func routeTable(s solved) Listing {
	var text strings.Builder
	table := tabwriter.NewWriter(&text, 0, 0, 2, ' ', 0)
	fmt.Fprintln(table, "\tmove\tstop\ttotal")
	position, total := s.puzzle, 0
	for i, name := range solver.Names(s.puzzle, s.best.Moves) {
		move := s.best.Moves[i]
		stop := move.To.String()
		if isChess(s.puzzle) {
			stop = s.squares(move.To.Square())
		} else if isLoneBall(s.puzzle) {
			name = move.Dir.String()
		}
		var cost int
		position, cost = after(position, move)
		total += cost
		fmt.Fprintf(table, "%d\t%s\t%s\t%d\n", i+1, name, stop, total)
	}
	_ = table.Flush() // a strings.Builder takes every write
	return Listing(strings.TrimSuffix(text.String(), "\n"))
}

// costTable lists stops, given cheapest first, with a line for each cost.
func costTable(p solver.Puzzle, stops []solver.Stop) Listing {
	var text strings.Builder
	for i, stop := range stops {
		if i == 0 || stop.Cost != stops[i-1].Cost {
			text.WriteString("\n" + amount(p, stop.Cost) + ":")
		}
		text.WriteString(" " + stop.At.String())
	}
	return Listing(strings.TrimPrefix(text.String(), "\n"))
}
