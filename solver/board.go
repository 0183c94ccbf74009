package solver

import (
	"iter"
	"slices"

	"github.com/rollbot/rollbot/solver/internal/roll"
)

// A Kind is one of the two games. The zero value is unknown.
type Kind uint8

// The kinds of puzzle.
const (
	Maze Kind = iota + 1
	Queen
)

// String gives "maze" or "queen".
func (k Kind) String() string { return nameOf(k, "", "maze", "queen") }

// A Tile is the fixed part of a cell, as a set of flags.
type Tile uint8

// The flags of a tile.
const (
	Floor     Tile = 0
	Wall      Tile = roll.Wall // in chess, an obstacle
	Goal      Tile = roll.Goal
	WallRight Tile = roll.WallRight // a thin wall on the cell's right side
	WallBelow Tile = roll.WallBelow // a thin wall on the cell's lower side
)

// A Board is a read-only view of a position. It is cheap to copy.
type Board struct {
	kind   Kind
	grid   roll.Grid   // its tiles are shared by every position of a puzzle
	pieces []Placement // balls in the order S, A to D; chess pieces row by row
}

// Kind says which game the board is for.
func (b Board) Kind() Kind { return b.kind }

// Size returns the numbers of rows and columns.
func (b Board) Size() (rows, cols int) { return b.grid.Rows, b.grid.Cols }

// At returns a cell's tile. Everything off the board is Wall.
func (b Board) At(c Cell) Tile {
	if !b.contains(c) {
		return Wall
	}
	return Tile(b.grid.Tiles[c.Row*b.grid.Cols+c.Col])
}

// Pieces lists the pieces: the ball and then its helpers, or chess pieces row
// by row. The caller may keep and change the list.
func (b Board) Pieces() []Placement { return slices.Clone(b.pieces) }

// PieceAt returns the piece on a cell, or NoPiece.
func (b Board) PieceAt(c Cell) Piece {
	for _, p := range b.pieces {
		if p.At == c {
			return p.Piece
		}
	}
	return NoPiece
}

// Goals yields the goal cells, row by row.
func (b Board) Goals() iter.Seq[Cell] {
	return func(yield func(Cell) bool) {
		for c := range cellsOf(b.grid.GoalBox) {
			if b.At(c)&Goal != 0 && !yield(c) {
				return
			}
		}
	}
}

// HasThinWalls reports whether a thin wall stands between any two cells.
func (b Board) HasThinWalls() bool { return b.grid.Thin }

// HasHelpers reports whether the board is a maze with more than one ball.
func (b Board) HasHelpers() bool { return b.kind == Maze && len(b.pieces) > 1 }

// Setup returns a copy of the board to edit.
func (b Board) Setup() Setup {
	tiles := make([]Tile, len(b.grid.Tiles))
	for i, t := range b.grid.Tiles {
		tiles[i] = Tile(t)
	}
	return Setup{Kind: b.kind, Rows: b.grid.Rows, Cols: b.grid.Cols, Tiles: tiles, Pieces: b.Pieces()}
}

func (b Board) contains(c Cell) bool { return c.within(b.grid.Rows, b.grid.Cols) }

// cellsOf yields the cells of a box, row by row.
func cellsOf(box roll.Box) iter.Seq[Cell] {
	return func(yield func(Cell) bool) {
		for row := box.Top; row < box.Bottom; row++ {
			for col := box.Left; col < box.Right; col++ {
				if !yield(Cell{row, col}) {
					return
				}
			}
		}
	}
}
