package solver

import "slices"

// A Legend lists a game's pieces and tiles, in the order of a board's key.
type Legend []Symbol

// A Symbol is a piece or, if it has none, a tile.
type Symbol struct {
	Rune   rune // in canonical text, so ASCII; for a piece, its letter
	Piece  Piece
	Tile   Tile   // one flag, or Floor
	Name   string // "rook"
	Phrase string // in a sentence: "the black rook", "helper A", "a wall"
	Side   string // if pieces are listed by side: "Black"
	// SeeksGoal marks a piece whose task is to reach a goal.
	SeeksGoal bool
	Role      Role
	Look      Look
}

// A Role says how far a piece makes a puzzle the one that it is.
type Role uint8

// The roles.
const (
	Mover   Role = iota // a copy of the puzzle may have it anywhere
	Target              // counts as a goal does
	Fixture             // counts as a wall does
)

// A Look is how a symbol is drawn.
type Look struct {
	Emoji  string // without one, a board that has the symbol is drawn as a picture
	Figure Figure
	Colour uint32 // 0xRRGGBB, for a ball, a patch or a hole
	Glyph  rune   // written on a ball; or the figurine
}

// A Figure is a shape that package render can draw.
type Figure uint8

// The figures. Those from Disc to HalfMoon are balls, and those after Figurine
// are tiles. A wall is drawn in the board's style and has none.
const (
	NoFigure Figure = iota
	Disc
	Diamond
	Heart
	Clover
	HalfMoon
	Figurine
	Flag
	Patch
	Hole
)

// Piece returns a piece's symbol, or the zero value if the game has no such piece.
func (l Legend) Piece(p Piece) Symbol {
	for i := range l { // find copies each symbol, and this is asked for every piece of every position
		if p != NoPiece && l[i].Piece == p {
			return l[i]
		}
	}
	return Symbol{}
}

// Tile returns the symbol of one flag or of Floor, or the zero value.
func (l Legend) Tile(t Tile) Symbol {
	return l.find(func(s Symbol) bool { return s.Piece == NoPiece && s.Tile == t })
}

func (l Legend) find(wanted func(Symbol) bool) Symbol {
	if i := slices.IndexFunc(l, wanted); i >= 0 {
		return l[i]
	}
	return Symbol{}
}

// Shown returns the index of the symbol that shows on a tile: the first that
// it has, or else Floor's. It is -1 if the legend lists neither.
func (l Legend) Shown(t Tile) int {
	floor := -1
	for i := range l { // without copying each symbol, since this is asked for every cell
		if l[i].Tile&t != 0 {
			return i
		}
		if floor < 0 && l[i].Piece == NoPiece && l[i].Tile == Floor {
			floor = i
		}
	}
	return floor
}
