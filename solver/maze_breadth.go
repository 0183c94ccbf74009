package solver

import (
	"slices"

	"github.com/rollbot/rollbot/solver/internal/limit"
)

// breadthFirst solves a maze with helpers by trying every position in turn.
func (m maze) breadthFirst(meter *limit.Meter) Solution {
	type node struct {
		maze  maze
		route []Move
	}
	seen := map[[5]Placement]bool{}
	for queue := []node{{maze: m}}; len(queue) > 0; queue = queue[1:] {
		from := queue[0]
		meter.Prove(len(from.route))
		for _, move := range from.maze.Moves() {
			next := from.maze.moved(slices.Index(from.maze.board.pieces, Placement{move.Piece, move.From}), move.To)
			var key [5]Placement
			if copy(key[:], next.board.pieces); seen[key] {
				continue
			}
			if !meter.Spend(1) || !meter.Reserve(1024) {
				return unsolved(meter)
			}
			seen[key] = true
			route := append(slices.Clip(from.route), move)
			if next.Solved() {
				return Solution{Outcome: Solved, Cost: len(route), Moves: route}
			}
			queue = append(queue, node{next, route})
		}
	}
	return unsolved(meter)
}
