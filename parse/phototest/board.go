package phototest

import (
	"image/color"
	"math"
	"strings"
)

type rgb struct{ r, g, b float64 }

func rgbOf(c color.RGBA) rgb { return rgb{float64(c.R), float64(c.G), float64(c.B)} }

func (c rgb) times(k float64) rgb { return rgb{c.r * k, c.g * k, c.b * k} }

// under returns c with a share of top laid over it.
func (c rgb) under(top rgb, share float64) rgb {
	return rgb{c.r + (top.r-c.r)*share, c.g + (top.g-c.g)*share, c.b + (top.b-c.b)*share}
}

func clip(level float64) uint8 { return uint8(min(max(level+0.5, 0), 255)) }

// A board is a grid built as a scene says, with its origin at the floor's top left.
type board struct {
	*Scene
	rows, cols int
	symbols    []string
	blocks     []piece // for each cell, used where there is a block
	balls      []piece
	softness   float64 // the width of a blurred edge
}

type piece struct {
	x, y  float64
	paint rgb
}

func (s *Scene) build(grid string, d dice) *board {
	b := &board{Scene: s, symbols: strings.Fields(grid)}
	b.rows, b.cols = len(b.symbols), len(b.symbols[0])
	for row, line := range b.symbols {
		for col, symbol := range line {
			at := func(stray float64, paint color.RGBA) piece {
				return piece{float64(col) + 0.5 + d.within(stray), float64(row) + 0.5 + d.within(stray), rgbOf(paint)}
			}
			b.blocks = append(b.blocks, at(s.sloppiness, d.vary(s.Block, 10)))
			if symbol == 'S' || symbol == '*' {
				b.balls = append(b.balls, at(s.ballOffset, s.ball))
			}
		}
	}
	return b
}

// cover returns how much of a pixel a shape fills, given the distance outside its edge.
func (b *board) cover(distance float64) float64 {
	t := min(max(0.5-distance/b.softness, 0), 1)
	return t * t * (3 - 2*t)
}

// outside returns how far (x, y) lies outside a rectangle centred on the origin.
func outside(x, y, width, height, roundness float64) float64 {
	x, y = math.Abs(x)-width/2+roundness, math.Abs(y)-height/2+roundness
	if x > 0 && y > 0 {
		return math.Sqrt(x*x+y*y) - roundness
	}
	return max(x, y) - roundness
}

func (b *board) colourAt(x, y float64) rgb {
	w, h := float64(b.cols), float64(b.rows)
	beyond := outside(x-w/2, y-h/2, w, h, 0)
	var c rgb
	if beyond < b.softness {
		c = b.floorAt(x, y)
	}
	if beyond > -b.softness {
		c = c.under(rgbOf(b.Border), b.cover(-beyond))
	}
	if b.zoom > 0 && beyond > b.BorderWidth-b.softness {
		w, h = w+2*b.BorderWidth, h+2*b.BorderWidth
		x, y = x+b.BorderWidth-w/2, y+b.BorderWidth-h/2
		light := 1 - 0.35*b.cover(outside(x-2*b.relief, y-2*b.relief, w, h, 0))
		if b.grain > 0 {
			light += b.grain * math.Sin(9*y+2*x+3*math.Sin(0.7*x)+2*math.Sin(2.3*y))
		}
		c = c.under(rgbOf(b.Table).times(light), b.cover(-outside(x, y, w, h, 0)))
	}
	return c
}

func (b *board) floorAt(x, y float64) rgb {
	const lineWidth = 0.05
	c := rgbOf(b.Floor)
	if b.GridLines != 0 {
		off := min(math.Abs(x-math.Round(x)), math.Abs(y-math.Round(y)))
		line := rgb{}
		if b.GridLines > 0 {
			line = rgb{255, 255, 255}
		}
		c = c.under(line, math.Abs(b.GridLines)*(b.cover(off-lineWidth/2)-b.cover(off+lineWidth/2)))
	}
	near := b.piecesNear(x, y)
	c = c.under(rgbOf(b.goal), near.goal).times(1 - 0.4*min(near.shadow, 1))
	c = c.under(near.paint, min(near.block, 1))
	for _, ball := range b.balls {
		dx, dy, radius := x-ball.x, y-ball.y, b.ballWidth/2
		if max(math.Abs(dx), math.Abs(dy)) > 1 {
			continue
		}
		if b.relief > 0 {
			c = c.times(1 - 0.4*b.cover(math.Hypot(dx-b.relief, dy-b.relief)-radius))
		}
		fromHighlight := math.Hypot(dx/radius+0.25, dy/radius+0.25) / 1.35
		c = c.under(ball.paint.times(1-b.ballShading*fromHighlight*fromHighlight), b.cover(math.Hypot(dx, dy)-radius))
	}
	return c
}

// coverage says how much of a pixel the flat pieces and their shadows fill.
type coverage struct {
	block, goal, shadow float64
	paint               rgb // of the blocks
}

func (b *board) piecesNear(x, y float64) (near coverage) {
	left, top := int(math.Floor(x-0.5)), int(math.Floor(y-0.5))
	for row := max(top, 0); row <= min(top+1, b.rows-1); row++ {
		for col := max(left, 0); col <= min(left+1, b.cols-1); col++ {
			switch b.symbols[row][col] {
			case 'G', '*':
				near.goal += b.cover(outside(x-float64(col)-0.5, y-float64(row)-0.5, b.goalSide, b.goalSide, 0))
			case '#':
				p := b.blocks[row*b.cols+col]
				if share := b.cover(outside(x-p.x, y-p.y, b.BlockSide, b.BlockSide, b.roundness)); share > 0 {
					near.block += share
					near.paint = near.paint.under(p.paint, share/near.block)
				}
				if b.relief > 0 {
					near.shadow += b.cover(outside(x-p.x-b.relief, y-p.y-b.relief, b.BlockSide, b.BlockSide, b.roundness))
				}
			}
		}
	}
	return near
}
