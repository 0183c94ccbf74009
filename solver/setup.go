package solver

import (
	"slices"

	"github.com/rollbot/rollbot/solver/internal/roll"
)

// MaxSide is the most rows, and the most columns, that a maze may have. With
// helper balls the limit is 32.
const MaxSide = 3000

const maxSideWithHelpers = 32

// A Setup describes a board that nothing has checked yet.
type Setup struct {
	Kind       Kind
	Rows, Cols int
	Tiles      []Tile // row by row
	Pieces     []Placement
}

// New checks a setup and makes a puzzle from a copy of it. Every error is a
// [*SetupError].
func New(s Setup, r Rules) (Puzzle, error) {
	if err := s.checkShape(); err != nil {
		return nil, err
	}
	grid, err := s.grid()
	if err != nil {
		return nil, err
	}
	board := Board{kind: s.Kind, grid: grid, pieces: slices.Clone(s.Pieces)}
	if s.Kind == Queen {
		return newChess(board, r)
	}
	return newMaze(board, r)
}

func (s Setup) checkShape() error {
	var fault Fault
	switch {
	case s.Kind != Maze && s.Kind != Queen:
		fault = Malformed
	case s.Kind == Queen && (s.Rows != chessSide || s.Cols != chessSide):
		fault = WrongSize
	case s.Rows > MaxSide || s.Cols > MaxSide:
		fault = TooLarge
	case s.Rows < 1 || s.Cols < 1:
		fault = WrongSize
	case len(s.Tiles) != s.Rows*s.Cols:
		fault = Malformed
	default:
		return nil
	}
	return &SetupError{Fault: fault, kind: s.Kind, rows: s.Rows, cols: s.Cols}
}

// grid copies the tiles. Thin walls along the border are dropped, so that a
// drawing and a grid of the same maze give the same board.
func (s Setup) grid() (roll.Grid, error) {
	allowed := Wall
	if s.Kind == Maze {
		allowed |= Goal | WallRight | WallBelow
	}
	g := roll.Grid{Rows: s.Rows, Cols: s.Cols, Tiles: make([]byte, len(s.Tiles))}
	for i, t := range s.Tiles {
		if t&^Wall != 0 {
			at := Cell{i / s.Cols, i % s.Cols}
			switch {
			case t&^allowed != 0:
				return g, &SetupError{Fault: Malformed, At: at}
			case t&(Wall|Goal) == Wall|Goal:
				return g, &SetupError{Fault: OnWall, At: at}
			case t&Goal != 0:
				g.GoalBox = g.GoalBox.Including(roll.Cell(at))
			}
			t &^= s.borderWalls(at)
			g.Thin = g.Thin || t&(WallRight|WallBelow) != 0
		}
		g.Tiles[i] = byte(t)
	}
	return g, nil
}

// borderWalls returns the thin walls of a cell that would lie along the border.
func (s Setup) borderWalls(at Cell) Tile {
	var walls Tile
	if at.Col == s.Cols-1 {
		walls |= WallRight
	}
	if at.Row == s.Rows-1 {
		walls |= WallBelow
	}
	return walls
}

// checkPlacements makes sure that each piece belongs to the game and has a
// floor cell to itself.
func (b Board) checkPlacements() error {
	for i, p := range b.pieces {
		earlier := Board{pieces: b.pieces[:i]}
		var fault Fault
		switch {
		case b.kind == Maze && !p.Piece.rolls(), b.kind == Queen && !p.Piece.White() && !p.Piece.Black():
			fault = Malformed
		case !b.contains(p.At):
			fault = OffBoard
		case b.At(p.At)&Wall != 0:
			fault = OnWall
		case earlier.PieceAt(p.At) != NoPiece:
			fault = SharedCell
		case b.kind == Maze && earlier.has(p.Piece):
			fault = Duplicate
		case (p.Piece == WhitePawn || p.Piece == BlackPawn) && onEndRank(p.At):
			fault = PawnOnEndRank
		default:
			continue
		}
		return &SetupError{
			Fault: fault, At: p.At, Piece: p.Piece,
			other: earlier.PieceAt(p.At), kind: b.kind, rows: b.grid.Rows, cols: b.grid.Cols,
		}
	}
	return nil
}

func (b Board) has(piece Piece) bool {
	return slices.ContainsFunc(b.pieces, func(p Placement) bool { return p.Piece == piece })
}
