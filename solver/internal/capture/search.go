package capture

import (
	"slices"

	"github.com/rollbot/rollbot/solver/internal/limit"
)

// Solve returns a shortest route that captures every target. If it finds none,
// the meter tells whether that is a proof.
func Solve(start Position, meter *limit.Meter) (route []Move, found bool) {
	type node struct {
		position      Position
		move          Move
		parent, depth int
	}
	nodes := []node{{position: start}}
	seen := map[Position]bool{start: true}
	for i := 0; i < len(nodes); i++ {
		from := nodes[i]
		meter.Prove(from.depth)
		for move := range from.position.Moves() {
			next := from.position
			if next.Play(move); seen[next] {
				continue
			}
			if !meter.Spend(1) || !meter.Reserve(400) {
				return nil, false
			}
			seen[next] = true
			nodes = append(nodes, node{next, move, i, from.depth + 1})
			if next.Targets == 0 {
				for j := len(nodes) - 1; j > 0; j = nodes[j].parent {
					route = append(route, nodes[j].move)
				}
				slices.Reverse(route)
				return route, true
			}
		}
	}
	return nil, false
}
