package picture

import (
	"cmp"
	"slices"

	"github.com/rollbot/rollbot/solver"
)

// A Board is the likeliest reading of a picture.
type Board struct {
	Rows, Cols int
	Tiles      []solver.Tile // row by row
	Marks      []Mark        // things on the floor, whose roles are for the caller to give

	// Game and Pieces are set where the picture shows them beyond doubt: on a
	// chessboard, and in the bot's own drawings.
	Game   solver.GameID
	Pieces []solver.Placement

	IsMaze bool // its passages are narrow, and all joined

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
	// MayBeWall means that it fills its cell, and that the passages would go round it.
	MayBeWall bool

	colour    colour
	endsRoute bool
	isWord    bool
	isAstray  bool    // it is not in the middle of its cell
	contrast  float32 // with the floor
	size      float32 // the share of the cell that it covers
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
	Figure // a sprite that may well be the ball: one in several colours, or nearly round
	LetterS
	LetterG
	LetterE
	RoundOnSquare
	Bullseye
)

// SameHue reports whether two marks are of about the same colour.
func (m Mark) SameHue(other Mark) bool { return m.colour.hasHueOf(other.colour) }

func (m Mark) isSprite() bool { return m.Shape == Sprite || m.Shape == Figure || m.Shape == Triangle }
func (m Mark) isBall() bool   { return m.Shape == Round || m.Shape == RoundOnSquare }

func (b Board) walls() int {
	return countOf(b.Tiles, func(t solver.Tile) bool { return t&solver.Wall != 0 })
}

func (b Board) blocks() mask {
	return maskOf(b.Cols, b.Rows, func(i int) bool { return b.Tiles[i]&solver.Wall != 0 })
}

func (b Board) thinWalls() int {
	return countOf(b.Tiles, func(t solver.Tile) bool { return t&(solver.WallRight|solver.WallBelow) != 0 })
}

// HasThinWalls reports whether any wall stands between two cells.
func (b Board) HasThinWalls() bool { return b.thinWalls() > 0 }

// MayHaveHelpers reports whether a board is open, with a few thin walls, as in Ricochet Robots.
func (b Board) MayHaveHelpers() bool {
	const most = 100 // twice the walls of that game
	return b.HasThinWalls() && b.thinWalls() < min((len(b.Tiles)+1)/2, most)
}

// isSparse reports whether a board has thin walls, but too few to show what a usual one is like.
func (b Board) isSparse() bool { return b.HasThinWalls() && b.thinWalls() <= 30 }

// rooms counts the separate spaces on a board, and the loops that run through them.
func (b Board) rooms() (rooms, loops int, largest float64) {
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
	parts := open.parts()
	for _, p := range parts {
		largest = max(largest, float64(countOf(p.members, func(i int32) bool { return int(i)%w%2+int(i)/w%2 == 0 }))/float64(cells))
	}
	return len(parts), ways - cells + len(parts), largest
}

// isOnLoop reports whether a wall in a cell would leave fewer loops.
func (b Board) isOnLoop(c solver.Cell) bool {
	_, before, _ := b.rooms()
	b.Tiles = slices.Clone(b.Tiles)
	b.Tiles[c.Row*b.Cols+c.Col] = solver.Wall
	_, after, _ := b.rooms()
	return after < before
}

// openCorners is the share of the places where four cells meet that have no wall at all.
func (b Board) openCorners() float64 {
	var open float64
	for i := range len(b.Tiles) - b.Cols {
		if i%b.Cols < b.Cols-1 {
			here, right, below := b.Tiles[i], b.Tiles[i+1], b.Tiles[i+b.Cols]
			open += oneIf((here|right|below|b.Tiles[i+b.Cols+1])&solver.Wall|(here|below)&solver.WallRight|(here|right)&solver.WallBelow == 0)
		}
	}
	return open / float64(max((b.Rows-1)*(b.Cols-1), 1))
}

// hasSize allows for a ring of walls that was not counted.
func (b Board) hasSize(size Size) bool {
	extra := b.Rows - size.Rows
	return b.Cols-size.Cols == extra && (extra == 0 || extra == 2 && b.walls() >= 2*(size.Rows+size.Cols))
}

// looseEnds counts the corners at which just one thin wall ends. A maze has many, and a table or an outline none.
func (b Board) looseEnds() (n int) {
	for i := range len(b.Tiles) - b.Cols {
		if i%b.Cols < b.Cols-1 {
			walls := []solver.Tile{b.Tiles[i] & solver.WallRight, b.Tiles[i] & solver.WallBelow, b.Tiles[i+1] & solver.WallBelow, b.Tiles[i+b.Cols] & solver.WallRight}
			n += int(oneIf(countOf(walls, func(t solver.Tile) bool { return t != 0 }) == 1))
		}
	}
	return n
}

// differences returns the cells in which another board of the same size has other walls.
func (b Board) differences(other Board) (cells []solver.Cell) {
	for i, tile := range b.Tiles {
		if tile != other.Tiles[i] {
			cells = append(cells, solver.Cell{Row: i / b.Cols, Col: i % b.Cols})
		}
	}
	return cells
}

// doubting returns b with some more cells in doubt.
func (b Board) doubting(cells []solver.Cell) Board {
	b.Unsure = slices.Concat(b.Unsure, cells)
	slices.SortFunc(b.Unsure, func(c, d solver.Cell) int { return cmp.Or(c.Row-d.Row, c.Col-d.Col) })
	b.Unsure = slices.Compact(b.Unsure)
	return b
}

// isInDoubt reports whether a board could be only a draft, whatever its marks.
func (b Board) isInDoubt() bool {
	return b.SizeUnsure || b.Unproven || len(b.Unsure) > len(b.ThirdKind)
}
