package solver

import (
	"cmp"
	"context"
	"runtime"
	"slices"

	"github.com/rollbot/rollbot/solver/internal/ricochet"
)

func (m maze) solveWithHelpers(ctx context.Context, budget Budget) Solution {
	meter := budget.meter(ctx)
	workers := cmp.Or(budget.Workers, runtime.GOMAXPROCS(0))
	route, found := ricochet.Solve(m.ricochetProblem(), workers, meter)
	if !found {
		return unsolved(meter)
	}
	// The search does not tell helpers apart, so follow them along the route.
	balls, cols := m.board.Pieces(), m.board.grid.Cols
	moves := make([]Move, len(route))
	for i, r := range route {
		from, to := Cell{r.From / cols, r.From % cols}, Cell{r.To / cols, r.To % cols}
		ball := &balls[slices.IndexFunc(balls, func(p Placement) bool { return p.At == from })]
		moves[i] = Move{Piece: ball.Piece, From: from, To: to, Dir: from.towards(to)}
		ball.At = to
	}
	return Solution{Outcome: Solved, Cost: len(moves), Moves: moves}
}

func (m maze) ricochetProblem() ricochet.Problem {
	tiles := make([]int, len(m.board.pieces))
	for i, ball := range m.board.pieces {
		tiles[i] = ball.At.Row*m.board.grid.Cols + ball.At.Col
	}
	return ricochet.Problem{Grid: m.board.grid, Ball: tiles[0], Helpers: tiles[1:]}
}
