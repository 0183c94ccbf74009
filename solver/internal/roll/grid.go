// Package roll finds best routes for one ball.
//
// The search is A* over the cells where the ball can stop. Bitsets of the walls
// by row and by column make a roll a few instructions, and costs are small
// integers, so a ring of buckets serves as the priority queue.
package roll

// The flags of a tile.
const (
	Wall = 1 << iota
	Goal
	WallRight
	WallBelow
)

// A Cell is a place on the grid.
type Cell struct{ Row, Col int }

// A Direction is a way to roll.
type Direction uint8

// The directions, in the order that breaks ties between routes.
const (
	Down Direction = iota + 1
	Left
	Right
	Up
)

// Opposite returns the way back.
func (d Direction) Opposite() Direction { return Down + Up - d }

var offsets = [...]Cell{Down: {1, 0}, Left: {0, -1}, Right: {0, 1}, Up: {-1, 0}}

func (c Cell) step(d Direction) Cell { return Cell{c.Row + offsets[d].Row, c.Col + offsets[d].Col} }

// A Box is a rectangle of cells, without its Bottom row and Right column.
type Box struct{ Top, Left, Bottom, Right int }

// Empty reports whether the box has no cells.
func (b Box) Empty() bool { return b.Top == b.Bottom }

// Including returns the smallest box that holds both b and a cell.
func (b Box) Including(c Cell) Box {
	if b.Empty() {
		return Box{c.Row, c.Col, c.Row + 1, c.Col + 1}
	}
	return Box{min(b.Top, c.Row), min(b.Left, c.Col), max(b.Bottom, c.Row+1), max(b.Right, c.Col+1)}
}

// A Grid is the fixed part of a maze.
type Grid struct {
	Rows, Cols int
	Tiles      []byte // row by row
	Thin       bool   // whether any tile has a thin wall
	GoalBox    Box    // holds every goal
}

func (g *Grid) index(c Cell) int   { return c.Row*g.Cols + c.Col }
func (g *Grid) isGoal(c Cell) bool { return g.Tiles[g.index(c)]&Goal != 0 }

// Blocked reports whether a wall, a thin wall or the border keeps a ball from
// leaving a cell in a direction.
func (g *Grid) Blocked(from Cell, d Direction) bool {
	to := from.step(d)
	if uint(to.Row) >= uint(g.Rows) || uint(to.Col) >= uint(g.Cols) {
		return true
	}
	// A thin wall belongs to the cell above it or to its left.
	leaving := [...]byte{Down: WallBelow, Right: WallRight, Up: 0}
	entering := [...]byte{Down: Wall, Left: Wall | WallRight, Right: Wall, Up: Wall | WallBelow}
	return g.Tiles[g.index(from)]&leaving[d]|g.Tiles[g.index(to)]&entering[d] != 0
}

// Roll returns where a lone ball stops, going cell by cell.
func (g *Grid) Roll(at Cell, d Direction, hole bool) Cell {
	for !g.Blocked(at, d) {
		if at = at.step(d); hole && g.isGoal(at) {
			break
		}
	}
	return at
}
