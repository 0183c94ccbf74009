// Package paint draws smooth shapes and text straight into a paletted image.
//
// A byte a pixel makes a PNG quick to compress, and lets the frames of a GIF
// share one palette with no pass to reduce their colours. The package knows
// nothing of puzzles.
package paint

import (
	"encoding/binary"
	"image"
	"image/draw"
	"image/png"
	"io"
	"math"
	"slices"
	"sync"

	"golang.org/x/image/vector"
)

// Canvas is a picture being drawn. It is not safe for concurrent use.
type Canvas struct {
	pixels  *image.Paletted
	palette *palette
	clip    image.Rectangle

	raster vector.Rasterizer
	cover  []uint8 // the rasteriser's output, reused between shapes
}

// canvases holds released ones, whose buffers cost as much to make as to draw on.
var canvases = sync.Pool{New: func() any { return &Canvas{pixels: new(image.Paletted)} }}

// NewCanvas returns a canvas of the given size in one colour.
func NewCanvas(size image.Point, background Colour) *Canvas {
	c, area := canvases.Get().(*Canvas), size.X*size.Y
	c.palette, c.clip = newPalette(), image.Rectangle{Max: size}
	c.pixels = &image.Paletted{Pix: slices.Grow(c.pixels.Pix[:0], area)[:area], Stride: size.X, Rect: c.clip}
	c.FillRect(c.clip, background)
	return c
}

// Release lets a new canvas reuse c's memory. C must not be used afterwards.
func (c *Canvas) Release() { canvases.Put(c) }

// Bounds returns the whole of the canvas.
func (c *Canvas) Bounds() image.Rectangle { return c.pixels.Rect }

// Clone returns a copy that shares c's palette.
func (c *Canvas) Clone() *Canvas {
	pixels := *c.pixels
	pixels.Pix = slices.Clone(pixels.Pix)
	return &Canvas{pixels: &pixels, palette: c.palette, clip: c.clip}
}

// Reset copies area from the canvas that c was cloned from, and confines
// drawing to that area until the next Reset.
func (c *Canvas) Reset(area image.Rectangle, from *Canvas) {
	c.clip = area.Intersect(c.Bounds())
	for y := c.clip.Min.Y; y < c.clip.Max.Y; y++ {
		copy(row(c.pixels, c.clip, y), row(from.pixels, c.clip, y))
	}
}

// Shows reports whether drawing in area could have any effect.
func (c *Canvas) Shows(area image.Rectangle) bool { return area.Overlaps(c.clip) }

// FillRect fills whole pixels, which is far quicker than Fill.
func (c *Canvas) FillRect(area image.Rectangle, colour Colour) {
	area = area.Intersect(c.clip)
	if area.Empty() {
		return
	}
	index := c.palette.ink(colour).index
	first := row(c.pixels, area, area.Min.Y)
	for x := range first {
		first[x] = index
	}
	for y := area.Min.Y + 1; y < area.Max.Y; y++ {
		copy(row(c.pixels, area, y), first)
	}
}

// Fill fills a shape, smoothing its edges.
func (c *Canvas) Fill(shape Shape, colour Colour) {
	area := shape.Bounds().Intersect(c.clip)
	if area.Empty() {
		return
	}
	width, height := area.Dx(), area.Dy()
	c.raster.Reset(width, height)
	c.raster.DrawOp = draw.Src
	shape.trace(&c.raster, Point{float64(area.Min.X), float64(area.Min.Y)})
	c.cover = slices.Grow(c.cover[:0], width*height)[:width*height]
	mask := &image.Alpha{Pix: c.cover, Stride: width, Rect: c.raster.Bounds()}
	c.raster.Draw(mask, mask.Rect, image.Opaque, image.Point{})
	c.Tint(area, c.cover, colour)
}

// Tint lays colour over each pixel of area as thickly as cover says, row by
// row, from 0 for not at all to 255. The area must lie within the canvas.
func (c *Canvas) Tint(area image.Rectangle, cover []uint8, colour Colour) {
	top := c.palette.ink(colour)
	for y := area.Min.Y; y < area.Max.Y; y++ {
		// Most of a shape's box is wholly outside or inside it, so a word at a time is quicker.
		pixels := row(c.pixels, area, y)
		for ; len(pixels) >= wordSize; pixels, cover = pixels[wordSize:], cover[wordSize:] {
			switch binary.LittleEndian.Uint64(cover) {
			case 0:
			case math.MaxUint64:
				binary.LittleEndian.PutUint64(pixels, uint64(top.index)*0x0101010101010101)
			default:
				c.blend(pixels[:wordSize], cover, top)
			}
		}
		c.blend(pixels, cover, top)
		cover = cover[len(pixels):]
	}
}

const wordSize = 8

func (c *Canvas) blend(pixels, cover []uint8, top *ink) {
	for x, alpha := range cover[:len(pixels)] {
		switch alpha {
		case 0:
		case 0xFF:
			pixels[x] = top.index
		default:
			pixels[x] = c.palette.blend(pixels[x], top, (int(alpha)*shades+0x80)>>8)
		}
	}
}

// encoderPool reuses the compressor, which is over a megabyte.
type encoderPool struct{ buffers sync.Pool }

func (p *encoderPool) Get() *png.EncoderBuffer {
	buffer, _ := p.buffers.Get().(*png.EncoderBuffer) // the encoder makes one if this is nil
	return buffer
}

func (p *encoderPool) Put(buffer *png.EncoderBuffer) { p.buffers.Put(buffer) }

var encoder = png.Encoder{CompressionLevel: png.BestSpeed, BufferPool: new(encoderPool)}

// EncodePNG writes the canvas as a PNG.
func (c *Canvas) EncodePNG(w io.Writer) error {
	c.pixels.Palette = c.palette.model()
	return encoder.Encode(w, c.pixels)
}

// row returns the pixels of row y that lie within area.
func row(m *image.Paletted, area image.Rectangle, y int) []uint8 {
	start := m.PixOffset(area.Min.X, y)
	return m.Pix[start : start+area.Dx()]
}
