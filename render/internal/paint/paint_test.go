package paint

import (
	"bytes"
	"image"
	"image/gif"
	"math"
	"slices"
	"testing"
	"time"
)

const (
	black Colour = 0x000000
	white Colour = 0xFFFFFF
)

func (c *Canvas) colourAt(x, y int) Colour { return c.palette.colours[c.pixels.ColorIndexAt(x, y)] }

func TestShapesCoverTheirArea(t *testing.T) {
	centre := Pt(50.3, 49.6)
	for name, want := range map[string]struct {
		shape Shape
		area  float64
	}{
		"disc":           {Disc(centre, 30), math.Pi * 900},
		"ring":           {Ring(centre, 30, 10), math.Pi * (900 - 400)},
		"slanted line":   {Line(Pt(20, 20), Pt(50, 60), 10), 500 + math.Pi*25},
		"rounded box":    {Box(centre, Pt(30, 20), Round(10)), 2400 - 400 + math.Pi*100},
		"triangle":       {Polygon(Pt(10, 10), Pt(90, 10), Pt(10, 60)), 2000},
		"over the edge":  {Disc(Pt(0, 0), 40), math.Pi * 400},
		"one on another": {slices.Concat(Disc(centre, 30), Box(centre, Pt(9, 9), Corners{})), math.Pi * 900},
	} {
		c := NewCanvas(image.Pt(100, 100), black)
		c.Fill(want.shape, white)
		area := 0.0
		for i := range 100 * 100 {
			area += float64(c.colourAt(i%100, i/100)&0xFF) / 0xFF
		}
		if math.Abs(area-want.area) > want.area*0.025 {
			t.Errorf("%s covers %.0f pixels, want %.0f", name, area, want.area)
		}
	}
}

func TestColoursStayExactOnceBlendsFillThePalette(t *testing.T) {
	c := NewCanvas(image.Pt(64, 64), black)
	for i := range 40 {
		c.Fill(Disc(Pt(float64(10+i), float64(10+i*7%40)), 9), Colour(i*0x3A6B17)&white)
	}
	if n := len(c.palette.colours); n < blendRoom {
		t.Fatalf("only %d colours are in use", n)
	}
	const late Colour = 0x12FE9A
	c.Fill(Disc(Pt(32, 32), 9), late)
	if got := c.colourAt(32, 32); got != late {
		t.Errorf("got %06X, want %06X", got, late)
	}
}

func TestTextIsCentred(t *testing.T) {
	bounds := Text("H0H", Pt(100, 50), 40).Bounds()
	middle := bounds.Min.Add(bounds.Max).Div(2)
	if !middle.In(image.Rect(99, 49, 102, 52)) || math.Abs(float64(bounds.Dx())-TextWidth("H0H", 40)) > 10 {
		t.Errorf("text of width %.0f covers %v", TextWidth("H0H", 40), bounds)
	}
}

func TestFilmKeepsOnlyWhatChanged(t *testing.T) {
	ground := NewCanvas(image.Pt(40, 40), black)
	c := ground.Clone()
	film := NewFilm(c, time.Second)
	patch := image.Rect(5, 6, 9, 12)
	for range 2 {
		c.Reset(image.Rect(0, 0, 20, 20), ground)
		c.FillRect(patch, white)
		c.FillRect(image.Rect(30, 30, 35, 35), white) // outside what was reset
		film.Shoot(100 * time.Millisecond)
	}

	var out bytes.Buffer
	if err := film.EncodeGIF(&out); err != nil {
		t.Fatal(err)
	}
	got, err := gif.DecodeAll(&out)
	if err != nil {
		t.Fatal(err)
	}
	if !slices.Equal(got.Delay, []int{100, 20}) || got.Image[1].Rect != patch {
		t.Errorf("delays %v, ending with a frame of %v", got.Delay, got.Image[len(got.Image)-1].Rect)
	}
}

func TestANewCanvasKeepsNothingOfAReleasedOne(t *testing.T) {
	used := NewCanvas(image.Pt(50, 50), black)
	used.Fill(Disc(Pt(10, 10), 20), 0xFFFFFF)
	used.Reset(image.Rect(0, 0, 5, 5), used)
	used.Release()

	c := NewCanvas(image.Pt(30, 20), black)
	if want := bytes.Repeat([]byte{c.palette.ink(black).index}, 30*20); !bytes.Equal(c.pixels.Pix, want) {
		t.Errorf("the pixels are %v, want all black", c.pixels.Pix)
	}
	if n := len(c.palette.colours) - 1; n != 1 {
		t.Errorf("it has %d colours, want 1", n)
	}
}
