package phototest

import "image/color"

// A Scene says how a board is built, lit and photographed. Start from
// [Screenshot], [Ordinary] or [Harsh], and change what the test is about.
// Lengths on the board are in cells.
type Scene struct {
	Width, Height int // in pixels, as viewed

	Table, Border, Floor, Block color.RGBA

	BorderWidth float64
	BlockSide   float64
	GridLines   float64 // how much lighter than the floor they are, from -1 to 1

	Turn     float64 // degrees clockwise
	Keystone float64 // how much longer the near side looks than the far one, as a share
	Shadow   float64 // how much light a shadow across the board takes, from 0 to 1
	Noise    float64 // standard deviation, in levels out of 255

	Quality     int // of the JPEG
	Orientation int // EXIF, from 1 to 8

	seed        uint64
	goal, ball  color.RGBA
	goalSide    float64
	ballWidth   float64
	ballOffset  float64 // the furthest that a ball lies from its cell's centre, each way
	zoom        float64 // the share of the picture that the board spans; 0 crops it to the border
	blur        float64 // in thousandths of the picture's width
	tint        rgb     // of the light
	falloff     float64 // of the light across the picture
	vignette    float64
	relief      float64 // the length of the shadows that pieces cast
	roundness   float64 // the radius of the blocks' corners
	sloppiness  float64 // how far blocks lie from their places
	ballShading float64
	grain       float64 // of the table
}

var (
	plainFloors = []color.RGBA{{25, 25, 28, 255}, {45, 125, 65, 255}, {205, 170, 105, 255}, {60, 62, 66, 255}}
	plainTables = []color.RGBA{{120, 80, 45, 255}, {55, 40, 35, 255}, {235, 230, 215, 255}, {35, 70, 50, 255}}
	// These are each close to the colour of some part of the board.
	awkwardColours = []color.RGBA{
		{105, 105, 105, 255}, {150, 150, 150, 255}, {190, 190, 190, 255}, {228, 228, 224, 255}, {232, 222, 190, 255},
		{155, 185, 220, 255}, {90, 110, 145, 255}, {25, 35, 70, 255}, {40, 130, 135, 255},
		{150, 85, 50, 255}, {105, 45, 45, 255}, {225, 165, 165, 255}, {175, 95, 80, 255}, {225, 200, 60, 255},
	}
)

// Screenshot returns a flat, evenly lit scene, cropped to the border.
func Screenshot(seed uint64) Scene {
	d := newDice(seed, sceneStream)
	grey := uint8(d.between(115, 165))
	return Scene{
		Width: 480, Height: 360,
		Table:       d.pick(plainTables),
		Border:      color.RGBA{grey, grey, grey, 255},
		Floor:       d.pick(plainFloors),
		Block:       d.vary(color.RGBA{35, 75, 195, 255}, 20),
		BorderWidth: d.between(0.35, 0.8),
		BlockSide:   d.between(0.88, 1),
		goalSide:    d.between(0.85, 0.98),
		ballWidth:   d.between(0.6, 0.75),
		Quality:     90,
		Orientation: 1,
		seed:        seed,
		goal:        d.vary(color.RGBA{210, 35, 35, 255}, 20),
		ball:        d.vary(color.RGBA{246, 246, 244, 255}, 4),
		tint:        rgb{1, 1, 1},
	}
}

// Ordinary returns a careful photograph of a board whose colours are distinct.
func Ordinary(seed uint64) Scene {
	s, d := Screenshot(seed), newDice(^seed, sceneStream)
	s.zoom, s.Turn, s.Keystone = d.between(0.8, 0.92), d.within(8), d.between(0, 0.12)
	s.ballOffset, s.blur, s.Noise, s.Quality = 0.1, d.between(0, 1.5), d.between(1, 4), 75+d.IntN(16)
	s.tint, s.falloff, s.relief = d.tint(0.07), d.between(0, 0.25), d.between(0, 0.06)
	return s
}

// Harsh returns a photograph with every kind of trouble that a reader should bear.
func Harsh(seed uint64) Scene {
	s, d := Screenshot(seed), newDice(seed, harshStream)
	s.Width, s.Height = 800, 600
	s.Table, s.Floor = d.anyColour(plainTables), d.anyColour(plainFloors)
	grey := uint8(d.between(95, 180))
	s.Border = d.vary(color.RGBA{grey, grey, grey, 255}, 5)
	s.BorderWidth = d.between(0.2, 1.1)
	s.BlockSide = 1 - d.sometimes(0.7, d.between(0, 0.28))
	s.goalSide, s.ballWidth, s.ballOffset = d.between(0.6, 1), d.between(0.5, 0.88), 0.2
	s.GridLines = d.sometimes(0.4, d.within(0.4))
	s.roundness, s.sloppiness = d.sometimes(0.3, d.between(0, 0.15)), d.sometimes(0.5, d.between(0, 0.04))
	s.relief, s.ballShading = d.sometimes(0.8, d.between(0.02, 0.12)), d.between(0.1, 0.4)
	s.grain = d.sometimes(0.3, d.between(0, 0.1))

	s.zoom, s.Turn, s.Keystone = d.between(0.6, 0.95), d.within(15), d.between(0, 0.3)
	s.tint, s.falloff, s.vignette = d.tint(0.17), d.between(0, 0.5), d.between(0, 0.3)
	s.Shadow = d.sometimes(0.5, d.between(0.15, 0.45))
	s.blur, s.Noise, s.Quality = d.between(0, 2.5), d.between(1, 8), 45+d.IntN(46)
	s.Orientation = 1 + d.IntN(8)
	return s
}

func (d dice) pick(colours []color.RGBA) color.RGBA { return d.vary(colours[d.IntN(len(colours))], 6) }

func (d dice) anyColour(plain []color.RGBA) color.RGBA {
	if d.IntN(3) == 0 {
		return d.pick(plain)
	}
	return d.pick(awkwardColours)
}

func (d dice) vary(c color.RGBA, by float64) color.RGBA {
	level := func(v uint8) uint8 { return clip(float64(v) + d.within(by)) }
	return color.RGBA{level(c.R), level(c.G), level(c.B), 255}
}

// tint returns light that is warm or cool by up to the given share.
func (d dice) tint(by float64) rgb {
	warmth := d.within(by)
	return rgb{1 + warmth, 1 + d.within(by/4), 1 - warmth}.times(1 - d.between(0, 1.5*by))
}
