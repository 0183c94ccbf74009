package roll

import (
	"encoding/binary"
	"math/bits"
	"slices"
)

// An axis is a way of reading the grid as lines.
type axis uint8

const (
	alongRows axis = iota
	alongCols
)

// A plane has a bit for each cell, line after line. Every line is padded to
// whole bytes with at least one bit, and there is a margin at both ends, so
// that eight bytes can be loaded on either side of any cell.
type plane []byte

const margin = 8 // bytes

// lineBytes is the size of a line of so many cells, padding included.
func lineBytes(cells int) int { return cells/8 + 1 }

// planes picks one flag out of every tile, along each axis. Padding counts as
// wall, which is what stops a roll at the border.
func (g *Grid) planes(flag byte) [2]plane {
	const (
		lowBits  = 0x0101010101010101
		highBits = lowBits << 7
		gather   = 0x0102040810204080 // multiplies the low bit of each byte into the top byte
	)
	shift := bits.TrailingZeros8(flag) & 7
	across, down := lineBytes(g.Cols), lineBytes(g.Rows)
	size := 8*down*across + 2*margin
	both := make(plane, 2*size)
	rows, cols := both[:size], both[size:]
	if flag == Wall {
		rows[margin-1], cols[margin-1] = 0xff, 0xff
	}
	band := make([]uint64, across) // eight rows, as a byte for each column
	for first := 0; first <= g.Rows; first += 8 {
		for row := first; row < first+8; row++ {
			var tiles []byte
			if row < g.Rows {
				tiles = g.Tiles[row*g.Cols:][:g.Cols]
			}
			line := rows[margin+row*across:][:len(band)]
			for i := range band {
				eight := loadTiles(tiles, 8*i) >> shift & lowBits
				line[i] = byte(eight * gather >> 56)
				band[i] = band[i]>>1&^highBits | eight<<7
			}
		}
		for col := range g.Cols {
			cols[margin+col*down+first/8] = byte(band[col>>3] >> (col & 7 * 8))
		}
	}
	return [2]plane{rows, cols}
}

// loadTiles loads eight tiles of a row, with walls for any past its end.
func loadTiles(row []byte, from int) uint64 {
	if from+8 <= len(row) {
		return binary.LittleEndian.Uint64(row[from:])
	}
	tiles := [8]byte{Wall, Wall, Wall, Wall, Wall, Wall, Wall, Wall}
	copy(tiles[:], row[min(from, len(row)):])
	return binary.LittleEndian.Uint64(tiles[:])
}

// barriers marks the cells that a ball rolling along one axis cannot enter.
type barriers struct {
	forward, backward plane // rolling to higher and to lower coordinates
	stride            int   // bits from one line to the next
}

func newBarriers(g *Grid, hole bool) [2]barriers {
	var holes [2]plane
	if hole {
		holes = g.planes(Goal)
	}
	var all [2]barriers
	for a, walls := range g.planes(Wall) {
		b := barriers{forward: walls, backward: walls, stride: 8 * lineBytes([2]int{g.Cols, g.Rows}[a])}
		if hole || g.Thin {
			b.backward = slices.Clone(walls)
		}
		if g.Thin {
			b.addThinWalls(g.planes([2]byte{WallRight, WallBelow}[a])[a])
		}
		if hole {
			b.addHoles(holes[a])
		}
		all[a] = b
	}
	return all
}

// addThinWalls bars the cell on the far side of each thin wall.
func (b barriers) addThinWalls(thin plane) {
	for i := margin; i < len(thin)-margin; i++ {
		b.forward[i] |= thin[i]<<1 | thin[i-1]>>7
		b.backward[i] |= thin[i]
	}
}

// addHoles bars the cell beyond each hole, so that a roll ends on the hole.
func (b barriers) addHoles(holes plane) {
	for i := margin; i < len(holes)-margin; i++ {
		b.forward[i] |= holes[i]<<1 | holes[i-1]>>7
		b.backward[i] |= holes[i]>>1 | holes[i+1]<<7
	}
}

// window is the fewest useful bits in eight bytes loaded from any bit.
const window = 56

// clearFrom counts the clear bits from one bit upwards.
func (p plane) clearFrom(bit uint) uint {
	for n := uint(0); ; n += window {
		if w := binary.LittleEndian.Uint64(p[(bit+n)/8:]) >> (bit % 8); w != 0 {
			return n + uint(bits.TrailingZeros64(w))
		}
	}
}

// clearDownFrom counts the clear bits from one bit downwards.
func (p plane) clearDownFrom(bit uint) uint {
	for n := uint(0); ; n += window {
		if w := binary.LittleEndian.Uint64(p[(bit-n)/8-7:]) << (^bit % 8); w != 0 {
			return n + uint(bits.LeadingZeros64(w))
		}
	}
}
