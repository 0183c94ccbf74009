package solver_test

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/rollbot/rollbot/solver"
)

// BenchmarkResemblance compares one unrelated board with 20 open 8 × 8 mazes, the
// smallest dailies and so the ones that fit in the most places. The crowd is a
// 9 × 9 maze against 100.
func BenchmarkResemblance(b *testing.B) {
	r := rand.New(rand.NewPCG(5, 6))
	var (
		open  []*solver.Original
		small []solver.Puzzle
	)
	for _, p := range dailies() {
		if s := p.Spec().Board.Setup(); s.Game.Style != solver.Chessboard && s.Rows*s.Cols == 64 {
			open, small = append(open, solver.OriginalOf(p)), append(small, shuffled(r, p))
		}
	}
	open = slices.Repeat(open, 3)[:20]
	run := func(name string, open []*solver.Original, asked []solver.Puzzle) {
		b.Run(name, func(b *testing.B) {
			for i := 0; b.Loop(); i++ {
				sketch := solver.SketchOf(asked[i%len(asked)])
				for _, original := range open {
					original.CopiedIn(sketch)
				}
				sketch.Release()
			}
		})
	}
	run("daily", open, small)
	nearly := make([]solver.Puzzle, 500)
	for i := range nearly {
		nearly[i] = scatteredWalls(r, 9, 9, 5)
	}
	run("crowd", crowdOfMazes(r), nearly)
	for _, size := range [][2]int{{10, 10}, {11, 11}, {12, 12}, {10, 14}, {16, 16}, {8, 30}, {30, 30}, {100, 100}, {500, 500}} {
		var asked []solver.Puzzle
		for range 8 {
			asked = append(asked, wideBoard(r, size[0], size[1]))
		}
		run(fmt.Sprintf("%dx%d", size[0], size[1]), open, asked)
	}
}
