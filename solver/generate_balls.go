package solver

import (
	"context"
	"slices"

	"github.com/rollbot/rollbot/solver/internal/ricochet"
	"github.com/rollbot/rollbot/solver/internal/roll"
)

// A ballsLevel is the range of boards that a level draws from.
type ballsLevel struct{ rolls, side, helpers, percentWalls span }

// More walls make longer routes and fewer positions to search. A third helper
// does the opposite, so the longest puzzles have two.
var ballsLevels = [...]ballsLevel{
	Easy:   {span{4, 5}, span{5, 6}, span{2, 3}, span{15, 25}},
	Medium: {span{6, 8}, span{6, 7}, span{2, 3}, span{20, 30}},
	Hard:   {span{9, 12}, span{7, 7}, span{2, 3}, span{27, 33}},
	Expert: {span{13, 15}, span{7, 8}, span{2, 2}, span{29, 35}},
}

// designBalls scatters walls and balls, finds how many rolls each cell takes,
// and puts the goal on one that takes par. Enough boards have such a cell that
// drawing another is quicker than mending one.
func designBalls(ctx context.Context, d dice, l Level) (Setup, error) {
	level := ballsLevels[l]
	par := d.in(level.rolls)
	for ctx.Err() == nil {
		draft := level.scatter(d)
		if !isOneRoom(draft.Grid, draft.Ball) {
			continue
		}
		// A survey that the context cut short must not choose the goal.
		if goals := goalsAtPar(ctx, draft, par); len(goals) > 0 && ctx.Err() == nil {
			draft.Tiles[goals[d.below(len(goals))]] = roll.Goal
			return ballsSetup(draft), nil
		}
	}
	return Setup{}, ctx.Err()
}

// scatter draws a board with no goal.
func (l ballsLevel) scatter(d dice) ricochet.Problem {
	rows, cols, helpers := d.in(l.side), d.in(l.side), d.in(l.helpers)
	cells := rows * cols
	walls := cells * d.in(l.percentWalls) / 100
	var picked []int
	for len(picked) < walls+1+helpers {
		if at := d.below(cells); !slices.Contains(picked, at) {
			picked = append(picked, at)
		}
	}
	grid := roll.Grid{Rows: rows, Cols: cols, Tiles: make([]byte, cells)}
	for _, at := range picked[:walls] {
		grid.Tiles[at] = roll.Wall
	}
	return ricochet.Problem{Grid: grid, Ball: picked[walls], Helpers: picked[walls+1:]}
}

// isOneRoom reports whether all the floor is joined to a tile.
func isOneRoom(g roll.Grid, tile int) bool {
	g.Tiles = slices.Clone(g.Tiles)
	flood(g, tile)
	return !slices.Contains(g.Tiles, byte(Floor))
}

// goalsAtPar lists the empty tiles that take exactly par rolls, and would take
// more both with the helpers gone and with the helpers standing still.
func goalsAtPar(ctx context.Context, p ricochet.Problem, par int) []int {
	// A board with more positions than this is passed over, which keeps every
	// attempt to a few milliseconds.
	const nodes = 40_000
	survey := func(p ricochet.Problem) []int {
		return ricochet.Survey(p, par, Budget{Nodes: nodes}.meter(ctx))
	}
	gone := ricochet.Problem{Grid: p.Grid, Ball: p.Ball}
	still := gone
	still.Tiles = slices.Clone(p.Tiles)
	for _, at := range p.Helpers {
		still.Tiles[at] = roll.Wall
	}
	whenGone, whenStill := survey(gone), survey(still)

	var goals []int
	for at, rolls := range survey(p) {
		if rolls == par && whenGone[at] < 0 && whenStill[at] < 0 && !slices.Contains(p.Helpers, at) {
			goals = append(goals, at)
		}
	}
	return goals
}

func ballsSetup(p ricochet.Problem) Setup {
	b := Board{kind: Maze, grid: p.Grid}
	for i, at := range append([]int{p.Ball}, p.Helpers...) {
		b.pieces = append(b.pieces, Placement{Ball + Piece(i), Cell{at / p.Cols, at % p.Cols}})
	}
	return b.Setup()
}
