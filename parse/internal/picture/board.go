package picture

import "github.com/rollbot/rollbot/solver"

// A Board is the likeliest reading of a picture.
type Board struct {
	Rows, Cols int
	Tiles      []solver.Tile // row by row
	Marks      []Mark        // things on the floor, whose roles are for the caller to give

	// Game and Pieces are set where the picture shows them beyond doubt: on a
	// chessboard, and in the bot's own drawings.
	Game   solver.GameID
	Pieces []solver.Placement

	Unsure      []solver.Cell // the cells that may be misread
	ThirdKind   []solver.Cell // those of them that look alike, but like neither floor nor wall
	OtherWalls  []solver.Cell // what would be the walls if the choice were wrong
	SizeUnsure  bool          // the board may have other rows or columns
	WallsUnsure bool          // walls and floor may be the other way round
	Unproven    bool          // no one cell is in doubt, but boards of its kind are often misread
}

// Chess is the Game of any chessboard.
const Chess solver.GameID = "queen"

// A Mark is something that stands on one cell of the floor.
type Mark struct {
	At    solver.Cell
	Shape Shape

	colour   colour
	contrast float32 // with the floor
	size     float32 // the share of the cell that it covers
}

// A Shape is what a mark looks like.
type Shape uint8

// The shapes.
const (
	Sprite Shape = iota // any other
	Round
	Square
	Star
	Flag
	Triangle
	Figure // a sprite in several colours
	LetterS
	LetterG
	RoundOnSquare
)

// SameHue reports whether two marks are of about the same colour.
func (m Mark) SameHue(other Mark) bool {
	a, b := m.colour.hue(), other.colour.hue()
	return min(a.length(), b.length()) > 25 && a.dot(b) > 0.94*a.length()*b.length()
}

func (m Mark) isSprite() bool { return m.Shape == Sprite || m.Shape == Figure || m.Shape == Triangle }
func (m Mark) isBall() bool   { return m.Shape == Round || m.Shape == RoundOnSquare }

func (b Board) walls() int {
	return countOf(b.Tiles, func(t solver.Tile) bool { return t&solver.Wall != 0 })
}

func (b Board) thinWalls() int {
	return countOf(b.Tiles, func(t solver.Tile) bool { return t&(solver.WallRight|solver.WallBelow) != 0 })
}

// HasThinWalls reports whether any wall stands between two cells.
func (b Board) HasThinWalls() bool { return b.thinWalls() > 0 }

// MayHaveHelpers reports whether a board is open, with a few thin walls, as in Ricochet Robots.
func (b Board) MayHaveHelpers() bool { return b.HasThinWalls() && 2*b.thinWalls() < len(b.Tiles) }

// isSealed reports whether a cell has no way out, and a thin wall to blame.
func (b Board) isSealed(c solver.Cell) bool {
	tile := func(c solver.Cell) solver.Tile {
		if !c.Within(b.Rows, b.Cols) {
			return solver.Wall
		}
		return b.Tiles[c.Row*b.Cols+c.Col]
	}
	thin := 0
	for _, d := range []solver.Direction{solver.Right, solver.Down} {
		for _, from := range []solver.Cell{c, c.Step(opposite(d))} {
			if tile(from)&thinWall(d) != 0 {
				thin++
			} else if (tile(from)|tile(from.Step(d)))&solver.Wall == 0 {
				return false
			}
		}
	}
	return thin > 0
}

// rooms counts the separate spaces on a board, and the loops that run through them.
func (b Board) rooms() (rooms, loops int) {
	// Cells are at even places, and the ways between them at odd ones.
	w := 2*b.Cols - 1
	var cells, ways int
	open := maskOf(w, 2*b.Rows-1, func(i int) bool {
		x, y := i%w, i/w
		here, next := b.Tiles[y/2*b.Cols+x/2], b.Tiles[(y+1)/2*b.Cols+(x+1)/2]
		if x%2+y%2 == 2 || (here|next)&solver.Wall != 0 || x%2 == 1 && here&solver.WallRight != 0 || y%2 == 1 && here&solver.WallBelow != 0 {
			return false
		}
		cells, ways = cells+1-x%2-y%2, ways+x%2+y%2
		return true
	})
	rooms = len(open.parts())
	return rooms, ways - cells + rooms
}
