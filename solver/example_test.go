package solver_test

import (
	"context"
	"fmt"
	"log"

	"github.com/rollbot/rollbot/solver"
)

func Example() {
	const o, X, G = solver.Floor, solver.Wall, solver.Goal
	maze, err := solver.New(solver.Setup{
		Kind: solver.Maze, Rows: 3, Cols: 4,
		Tiles: []solver.Tile{
			o, o, o, X,
			X, o, o, o,
			o, o, X, G,
		},
		Pieces: []solver.Placement{{Piece: solver.Ball, At: solver.Cell{Row: 0, Col: 0}}},
	}, solver.Rules{})
	if err != nil {
		log.Fatal(err)
	}
	best := maze.Solve(context.Background(), solver.Budget{})
	fmt.Println(best.Cost, solver.Names(maze, best.Moves))
	// Output: 5 [R D R D]
}

func ExampleCheck() {
	puzzle, err := solver.New(solver.Setup{
		Kind: solver.Queen, Rows: 8, Cols: 8, Tiles: make([]solver.Tile, 64),
		Pieces: []solver.Placement{
			{Piece: solver.WhiteRook, At: solver.Cell{Row: 7, Col: 0}},
			{Piece: solver.WhiteBishop, At: solver.Cell{Row: 7, Col: 3}},
			{Piece: solver.BlackQueen, At: solver.Cell{Row: 7, Col: 7}},
		},
	}, solver.Rules{})
	if err != nil {
		log.Fatal(err)
	}
	rookTakes := solver.Pattern{Piece: solver.WhiteRook, To: &solver.Cell{Row: 7, Col: 7}}
	best := puzzle.Solve(context.Background(), solver.Budget{})
	judgement, err := solver.Check(puzzle, solver.Answer{Moves: []solver.Pattern{rookTakes}}, best)
	if err != nil {
		log.Fatal(err)
	}
	fmt.Printf("%v: %v\n", judgement.Verdict, judgement.Why)
	// Output: illegal: the bishop on d1 blocks the rook
}
