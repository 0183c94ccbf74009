package paint

import (
	"bytes"
	"image"
	"image/color"
	"image/gif"
	"io"
	"time"
)

// tick is the unit of a GIF's delays.
const tick = 10 * time.Millisecond

// Film records a canvas as it changes, keeping only what changed.
type Film struct {
	canvas *Canvas
	shown  *image.Paletted // what a viewer sees after the frames so far
	frames []*image.Paletted
	delays []int
}

// NewFilm starts a film on the canvas as it is now, held for the given time.
func NewFilm(c *Canvas, hold time.Duration) *Film {
	return &Film{
		canvas: c,
		shown:  c.Clone().pixels,
		frames: []*image.Paletted{c.Clone().pixels},
		delays: []int{int(hold / tick)},
	}
}

// Shoot adds a frame of what has changed since the canvas was last Reset, and
// holds it for the given time. If nothing has, the last frame is held longer.
func (f *Film) Shoot(hold time.Duration) {
	area := f.changed()
	if !area.Empty() {
		frame := image.NewPaletted(area, nil)
		for y := area.Min.Y; y < area.Max.Y; y++ {
			shown, out := row(f.shown, area, y), row(frame, area, y)
			for x, index := range row(f.canvas.pixels, area, y) {
				if index != shown[x] {
					shown[x], out[x] = index, index
				}
			}
		}
		f.frames, f.delays = append(f.frames, frame), append(f.delays, 0)
	}
	f.delays[len(f.delays)-1] += int(hold / tick)
}

// changed returns the least rectangle that holds every changed pixel.
func (f *Film) changed() image.Rectangle {
	var area image.Rectangle
	clip := f.canvas.clip
	for y := clip.Min.Y; y < clip.Max.Y; y++ {
		was, is := row(f.shown, clip, y), row(f.canvas.pixels, clip, y)
		if bytes.Equal(was, is) {
			continue
		}
		left, right := 0, len(is)
		for was[left] == is[left] {
			left++
		}
		for was[right-1] == is[right-1] {
			right--
		}
		area = area.Union(image.Rect(clip.Min.X+left, y, clip.Min.X+right, y+1))
	}
	return area
}

// EncodeGIF writes the film as a GIF that loops for ever.
func (f *Film) EncodeGIF(w io.Writer) error {
	model := f.canvas.palette.model()
	model[transparent] = color.RGBA{}
	for _, frame := range f.frames {
		frame.Palette = model
	}
	size := f.canvas.Bounds().Size()
	return gif.EncodeAll(w, &gif.GIF{
		Image:    f.frames,
		Delay:    f.delays,
		Disposal: bytes.Repeat([]byte{gif.DisposalNone}, len(f.frames)),
		Config:   image.Config{ColorModel: model, Width: size.X, Height: size.Y},
	})
}
