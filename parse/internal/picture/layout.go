package picture

import (
	"image"
	"math"

	"github.com/rollbot/rollbot/solver"
)

// A layout is a reading that is being made of a box on a sheet.
type layout struct {
	reading
	sheet   *sheet
	box     image.Rectangle
	cells   []int  // of the sheet, in the order of the tiles
	doubted []bool // of the tiles, so that none is listed twice
}

func (s *sheet) plainLayout(box image.Rectangle) *layout {
	return &layout{reading: s.cropped(box).emptyReading(), sheet: s, box: box, cells: s.in(box), doubted: make([]bool, areaOf(box))}
}

// layout also credits the box's border.
func (s *sheet) layout(box image.Rectangle) *layout {
	box = box.Intersect(s.whole())
	b := s.plainLayout(box)
	for _, d := range solver.Directions {
		edge := s.along(box, d, 0)
		b.border += 0.7 * float64(len(edge)) * b.length(wayOf(d)) * s.beyond(edge, d, s.isAligned)
	}
	b.isTwo = s.showsPageThrough(box, solver.Left) || s.showsPageThrough(box, solver.Up) || s.hasBlankLine(box)
	b.faults += float64(b.grid.across.strained()*b.Rows+b.grid.down.strained()*b.Cols) / 2
	return b
}

func (g grid) emptyReading() reading {
	return reading{Board: Board{Rows: g.rows(), Cols: g.cols(), Tiles: make([]solver.Tile, g.cells())}, grid: g, odds: 1}
}

// at returns where a cell of the sheet is on the board.
func (b *layout) at(i int) solver.Cell {
	c := b.sheet.cell(i)
	return solver.Cell{Row: c.Row - b.box.Min.Y, Col: c.Col - b.box.Min.X}
}

// index returns the place among the tiles of a cell of the sheet.
func (b *layout) index(i int) int { return b.grid.index(b.at(i)) }

func (b *layout) tile(i int) *solver.Tile { return &b.Tiles[b.index(i)] }

func (b *layout) doubt(i int) {
	if k := b.index(i); !b.doubted[k] {
		b.Unsure, b.doubted[k] = append(b.Unsure, b.at(i)), true
	}
}

// length is that of a joint, as a share of the side of a square cell of the same area.
func (b *layout) length(w way) float64 {
	return b.grid.axis(1-w).pitch / math.Sqrt(b.grid.cellArea())
}

func (b *layout) isOnEdge(i int) bool { return b.grid.depth(b.index(i)) == 0 }

// weighGridLines credits the lines on the open seams that run one way if nearly all have one, and otherwise faults them.
func (b *layout) weighGridLines(bare []seam, w way, contrast float32) {
	joints := each(bare, b.sheet.joint)
	isRuled := shareOf(joints, joint.isLine) > 0.75
	b.isRuled = isRuled && (b.isRuled || w == 0)
	usual := quantile(each(spaced(joints, 99), func(j joint) float32 { return j.line }), 0.5)
	for _, j := range joints {
		if isRuled {
			b.evidence += 0.3 * b.length(w) * oneIf(abs(j.offset) < b.grid.slop())
			b.faults += oneIf(j.line > 1.5*usual+2*faintInk && abs(j.offset) < 2*b.grid.slop())
		} else {
			b.faults += b.length(w) * float64(min(j.line*j.line/(contrast*contrast), 1))
		}
	}
}

// waysFrom returns the cells of the sheet that are one step from another, with no wall between.
func (b *layout) waysFrom(i int) (cells []int) {
	for d, k := range b.grid.neighbours(b.index(i)) {
		if j := b.cells[k]; *b.tile(j)&solver.Wall == 0 && *b.tile(min(i, j))&wayOf(d).wall() == 0 {
			cells = append(cells, j)
		}
	}
	return cells
}
