// Package ricochet finds the fewest rolls that stop a ball on a goal when
// helper balls roll too and every ball stops the others.
//
// The search is A* (search.go) over positions packed into one word
// (position.go), with rolls found in constant time (board.go). Most of its
// speed comes from a lower bound that counts the helpers' work (relay.go).
//
// To the meter, a node is one ball of one position, tried in all directions.
// Bytes are never given back, so the limit holds however late garbage is
// collected.
package ricochet

import (
	"math"
	"slices"

	"github.com/rollbot/rollbot/solver/internal/limit"
	"github.com/rollbot/rollbot/solver/internal/roll"
)

// The largest puzzle that fits a packed position.
const (
	maxSide    = 32
	maxHelpers = 4
)

// A Problem is a grid of up to 32×32, and where its ball and up to four helpers
// start, as indexes of its tiles. Each has a floor cell of its own.
type Problem struct {
	roll.Grid
	Ball    int
	Helpers []int
}

// A Roll moves the ball that stands on one tile to another.
type Roll struct{ From, To int }

// Solve finds a shortest route, using up to the given number of goroutines.
// Which route depends on the problem alone. If it finds none and the meter is
// not exhausted, there is none.
func Solve(p Problem, workers int, meter *limit.Meter) (route []Roll, found bool) {
	if p.Tiles[p.Ball]&roll.Goal != 0 {
		return nil, true
	}
	s := newSearch(p, workers, meter)

	// The lone bound costs next to nothing, and easy puzzles need no more. One
	// that outlasts half the price of the relay bound starts again with that.
	nodes, bytes := relayPrice(s.board)
	route, end := s.run(loneBound(s.board), nodes/2)
	if end == impatient && meter.Spend(nodes) && meter.Reserve(bytes) {
		route, end = s.run(relayBound(s.board), math.MaxInt)
	}
	return route, end == arrived
}

// Survey returns, for each tile, the fewest rolls that stop the ball there,
// whatever the goals. It gives -1 for a tile that takes more than depth rolls,
// or that it had not reached when the meter ran out.
func Survey(p Problem, depth int, meter *limit.Meter) []int {
	rolls := slices.Repeat([]int{-1}, len(p.Tiles))
	s := newSearch(p, 1, meter)
	wave := s.begin(zeroBound(s.board))
	for d := 0; len(wave) > 0; d++ {
		for n := range wave.nodes {
			if at := n.position().ball(0); rolls[at] < 0 {
				rolls[at] = d
			}
		}
		if d == depth {
			break
		}
		wave = s.advance(wave, step{depth: d + 1})
	}
	return rolls
}
