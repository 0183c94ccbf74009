package solver

import (
	"bytes"
	"crypto/sha256"
	"encoding/binary"

	"github.com/rollbot/rollbot/solver/internal/roll"
)

// A Fingerprint identifies a puzzle however it is disguised. Its value never
// changes between releases, so it may be stored.
type Fingerprint [16]byte

// FingerprintOf digests what makes a puzzle the one it is: a maze's walls and
// goals; in chess, the obstacles and black pieces, or the whole position if
// there is no obstacle. It is the same after mirroring, turning, moving the
// balls, changing the rules or adding outer rows and columns of solid wall.
func FingerprintOf(p Puzzle) Fingerprint {
	board := p.Board()
	var marks layout
	if board.kind == Maze {
		marks = mazeLayout(board)
	} else {
		marks = chessLayout(board)
	}
	// The least of the eight digests does not depend on which view was given.
	var least Fingerprint
	for i := range 8 {
		digest := marks.digest(board.kind, view{i&1 != 0, i&2 != 0, i&4 != 0})
		if i == 0 || bytes.Compare(digest[:], least[:]) < 0 {
			least = digest
		}
	}
	return least
}

// A layout has a mark for each cell, row by row.
type layout struct {
	rows, cols int
	marks      []byte
}

// The marks are part of the stored value and must never change. A chess piece
// is marked by its letter.
const (
	markWall = 1 << iota
	markGoal
	markThinDown
	markThinLeft
	markThinRight
	markThinUp
)

// mazeLayout leaves out the solid border, and any thin wall beside a wall
// cell, since neither changes a roll.
func mazeLayout(b Board) layout {
	var floor roll.Box
	for row := range b.grid.Rows {
		tiles := b.grid.Tiles[row*b.grid.Cols:][:b.grid.Cols]
		first, last := 0, len(tiles)-1
		for first <= last && Tile(tiles[first])&Wall != 0 {
			first++
		}
		for last > first && Tile(tiles[last])&Wall != 0 {
			last--
		}
		if first <= last {
			floor = floor.Including(roll.Cell{Row: row, Col: first}).Including(roll.Cell{Row: row, Col: last})
		}
	}
	p := layout{rows: floor.Bottom - floor.Top, cols: floor.Right - floor.Left}
	p.marks = make([]byte, p.rows*p.cols)
	i := 0
	for c := range cellsOf(floor) {
		tile := b.At(c)
		p.marks[i] |= [...]byte{Wall: markWall, Goal: markGoal}[tile&(Wall|Goal)]
		if tile&(WallRight|Wall) == WallRight && b.At(c.Step(Right))&Wall == 0 {
			p.marks[i] |= markThinRight
			p.marks[i+1] |= markThinLeft
		}
		if tile&(WallBelow|Wall) == WallBelow && b.At(c.Step(Down))&Wall == 0 {
			p.marks[i] |= markThinDown
			p.marks[i+p.cols] |= markThinUp
		}
		i++
	}
	return p
}

func chessLayout(b Board) layout {
	p := layout{chessSide, chessSide, make([]byte, chessSide*chessSide)}
	obstacles := false
	for i, tile := range b.grid.Tiles {
		if Tile(tile) == Wall {
			p.marks[i], obstacles = markWall, true
		}
	}
	for _, piece := range b.pieces {
		if piece.Piece.Black() || !obstacles {
			p.marks[squareOf(piece.At)] = piece.Piece.Letter()[0]
		}
	}
	return p
}

// A view is one of the eight ways to mirror and turn a board.
type view struct{ flipRows, flipCols, transpose bool }

func (p layout) digest(kind Kind, v view) Fingerprint {
	lines, length, lineStep, step, start := p.rows, p.cols, p.cols, 1, 0
	if v.flipRows {
		start, lineStep = (p.rows-1)*p.cols, -p.cols
	}
	if v.flipCols {
		start, step = start+p.cols-1, -1
	}
	if v.transpose {
		lines, length, lineStep, step = length, lines, step, lineStep
	}
	var seen [256]byte
	for mark := range seen {
		seen[mark] = byte(mark)
		if kind == Maze {
			seen[mark] = v.turnThinWalls(byte(mark))
		}
	}
	hash := sha256.New()
	hash.Write(binary.BigEndian.AppendUint16([]byte(kind.String()), uint16(length)))
	line := make([]byte, length)
	for l := range lines {
		for i := range line {
			line[i] = seen[p.marks[start+l*lineStep+i*step]]
		}
		hash.Write(line)
	}
	return Fingerprint(hash.Sum(nil))
}

// turnThinWalls moves a cell's thin walls to the sides where the view has them.
func (v view) turnThinWalls(mark byte) byte {
	swap := func(a, b byte) {
		if both := mark & (a | b); both == a || both == b {
			mark ^= a | b
		}
	}
	if v.flipRows {
		swap(markThinUp, markThinDown)
	}
	if v.flipCols {
		swap(markThinLeft, markThinRight)
	}
	if v.transpose {
		swap(markThinUp, markThinLeft)
		swap(markThinDown, markThinRight)
	}
	return mark
}
