// Package ricochet finds the fewest rolls that stop a ball on a goal when
// helper balls roll too and every ball stops the others.
//
// The search is A* (search.go) over positions packed into one word
// (position.go), with rolls found in constant time (board.go). Most of its
// speed comes from a lower bound that counts the helpers' work (relay.go).
package ricochet

import (
	"context"
	"errors"
	"slices"
)

// The largest puzzle that fits a packed position.
const (
	MaxSide    = 32
	MaxHelpers = 4
)

// A Puzzle is a board and where its balls start. Cells are numbered row by
// row from 0. The caller keeps it within MaxSide and MaxHelpers, with each
// ball on a floor cell of its own.
type Puzzle struct {
	Rows, Cols int
	Tiles      []Tile
	Ball       int
	Helpers    []int
}

// A Tile is a set of flags that describe one cell.
type Tile uint8

// The flags of a Tile. The zero Tile is bare floor.
const (
	Wall Tile = 1 << iota
	Goal
	WallRight
	WallBelow
)

// A Roll moves the ball that stands on one cell to another.
type Roll struct{ From, To int }

// Limits bound a search.
type Limits struct {
	Nodes    int64            // positions expanded
	Bytes    int64            // all that is allocated, so it holds however late garbage is collected
	Workers  int              // goroutines, the caller's included
	Progress func(proved int) // if not nil, called on the caller's goroutine as Result.Proved rises
}

// An Outcome says how a search ended.
type Outcome uint8

// The ways in which a search can end.
const (
	Solved Outcome = iota
	Impossible
	OutOfBudget
)

// A Result is what a search found.
type Result struct {
	Outcome Outcome
	Route   []Roll // a shortest route, when Solved
	Proved  int    // when OutOfBudget, no route has this many rolls or fewer
	Nodes   int64  // how much of Limits.Nodes was spent
}

// Solve finds a shortest route. Which one depends on the puzzle alone, never
// on the limits.
func Solve(ctx context.Context, p Puzzle, limits Limits) Result {
	if p.Tiles[p.Ball]&Goal != 0 {
		return Result{Outcome: Solved}
	}
	b := newBoard(p)
	budget := &budget{Limits: limits}
	route, err := solve(ctx, b, b.start(p), budget)
	switch {
	case err == nil:
		return Result{Outcome: Solved, Route: route, Nodes: budget.nodes}
	case errors.Is(err, errImpossible):
		return Result{Outcome: Impossible, Nodes: budget.nodes}
	default:
		return Result{Outcome: OutOfBudget, Proved: budget.proved, Nodes: budget.nodes}
	}
}

var errImpossible = errors.New("every position has been seen")

// solve tries the bound that costs nothing to make, and starts again with the
// relay bound once the puzzle has shown itself worth the price.
func solve(ctx context.Context, b *board, start position, budget *budget) ([]Roll, error) {
	nodes, bytes := relayPrice(b)
	allowed := budget.Nodes

	budget.Nodes = min(allowed, nodes/2)
	s := newSearch(b, budget)
	route, err := s.run(ctx, start, loneBound(b))
	if !errors.Is(err, errNodes) {
		return route, err
	}

	budget.Nodes = allowed
	if err := budget.spend(nodes, bytes); err != nil {
		return nil, err
	}
	return s.run(ctx, start, relayBound(b))
}

// Survey returns, for each cell, the fewest rolls that stop the ball there,
// whatever the goals. It gives -1 for a cell that takes more than depth rolls,
// or that it had not reached when the limits ran out.
func Survey(ctx context.Context, p Puzzle, depth int, limits Limits) []int {
	rolls := slices.Repeat([]int{-1}, len(p.Tiles))
	b := newBoard(p)
	s := newSearch(b, &budget{Limits: limits})
	wave, err := s.begin(b.start(p), zeroBound(b))
	for d := 0; err == nil && len(wave) > 0; d++ {
		for _, nodes := range wave {
			for _, n := range nodes {
				if at := n.position().ball(0); rolls[at] < 0 {
					rolls[at] = d
				}
			}
		}
		if d == depth {
			break
		}
		wave, err = s.advance(ctx, wave, step{depth: d + 1})
	}
	return rolls
}
