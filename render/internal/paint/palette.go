package paint

import (
	"image/color"
	"math"
)

// Colour is an opaque colour, written 0xRRGGBB.
type Colour uint32

// Mix returns the colour that lies the given share of the way from c to other.
func (c Colour) Mix(other Colour, share float64) Colour {
	var mixed Colour
	for shift := 0; shift < 24; shift += 8 {
		from, to := float64(c>>shift&0xFF), float64(other>>shift&0xFF)
		mixed |= Colour(math.Round(from+(to-from)*share)) << shift
	}
	return mixed
}

// distance is the square of the distance between two colours.
func (c Colour) distance(other Colour) int {
	sum := 0
	for shift := 0; shift < 24; shift += 8 {
		d := int(c>>shift&0xFF) - int(other>>shift&0xFF)
		sum += d * d
	}
	return sum
}

const (
	// transparent is the index of a pixel that an animation leaves as it was.
	transparent = 0
	// shades is the number of steps in which an edge goes from bare to covered.
	shades = 8
	// blendRoom is how far blends may fill the palette. The rest is kept for
	// colours asked for by name, which cover whole areas and must be exact.
	blendRoom = 224
	// alike is the distance within which one blend may stand in for another.
	alike = 3 * 6 * 6
)

// palette grows to hold the colours drawn with and the blends at their edges.
type palette struct {
	colours []Colour
	inks    map[Colour]*ink
}

// ink is a colour's index, with the indexes of its blends as they are found.
type ink struct {
	index uint8
	over  [256][shades]uint8 // by the index beneath and the cover; 0 until needed
}

func newPalette() *palette {
	return &palette{colours: make([]Colour, transparent+1, 256), inks: map[Colour]*ink{}}
}

func (p *palette) ink(c Colour) *ink {
	found, ok := p.inks[c]
	if !ok {
		found = &ink{index: p.index(c, 0, 256)}
		p.inks[c] = found
	}
	return found
}

// blend returns the index for a pixel that top covers by cover/shades.
func (p *palette) blend(under uint8, top *ink, cover int) uint8 {
	switch cover {
	case 0:
		return under
	case shades:
		return top.index
	}
	known := &top.over[under][cover]
	if *known == transparent {
		mixed := p.colours[under].Mix(p.colours[top.index], float64(cover)/shades)
		*known = p.index(mixed, alike, blendRoom)
	}
	return *known
}

// index finds the entry nearest to c. It adds c instead if that entry is out
// of tolerance and the palette has fewer than room entries.
func (p *palette) index(c Colour, tolerance, room int) uint8 {
	nearest, least := 0, math.MaxInt
	for i := transparent + 1; i < len(p.colours); i++ {
		if d := c.distance(p.colours[i]); d < least {
			nearest, least = i, d
		}
	}
	if least > tolerance && len(p.colours) < room {
		nearest = len(p.colours)
		p.colours = append(p.colours, c)
	}
	return uint8(nearest)
}

// model returns the entries so far, all opaque.
func (p *palette) model() color.Palette {
	model := make(color.Palette, len(p.colours))
	for i, c := range p.colours {
		model[i] = color.RGBA{R: uint8(c >> 16), G: uint8(c >> 8), B: uint8(c), A: 0xFF}
	}
	return model
}
