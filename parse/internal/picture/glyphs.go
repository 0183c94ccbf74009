package picture

import (
	"image"
	"math"
	"sync"

	"codeberg.org/go-fonts/dejavu/dejavusansbold"
	"golang.org/x/image/font"
	"golang.org/x/image/font/opentype"
	"golang.org/x/image/math/fixed"
)

// typeface is the font in which the bot draws its own pictures.
var typeface = sync.OnceValue(func() *opentype.Font {
	f, err := opentype.Parse(dejavusansbold.TTF)
	if err != nil {
		panic("picture: the embedded font is broken: " + err.Error())
	}
	return f
})

// glyph draws a character in a square, at the size and place of the bot's figurines.
func glyph(r rune, side int) *image.Alpha {
	const capHeight = 0.73
	size := 1.02 * float64(side)
	square := image.NewAlpha(image.Rect(0, 0, side, side))
	face, _ := opentype.NewFace(typeface(), &opentype.FaceOptions{Size: size, DPI: 72}) // it has no way to fail
	advance, _ := face.GlyphAdvance(r)
	dot := fixed.Point26_6{X: (fixed.I(side) - advance) / 2, Y: fixed.Int26_6(32 * (float64(side) + capHeight*size))}
	(&font.Drawer{Dst: square, Src: image.Opaque, Face: face, Dot: dot}).DrawString(string(r))
	return square
}

func glyphMask(r rune) mask {
	const side = 64
	square := glyph(r, side)
	return maskOf(side, side, func(i int) bool { return square.Pix[i] > 0x7F })
}

// A stencil is a pattern with mean 0 and length 1, so that two correlate by their product.
type stencil []float32

func (s stencil) normalised() stencil {
	var mean, squares float32
	for _, v := range s {
		mean += v / float32(len(s))
	}
	for _, v := range s {
		squares += (v - mean) * (v - mean)
	}
	for i, v := range s {
		s[i] = (v - mean) / (sqrt(squares) + 1e-6)
	}
	return s
}

// stencilOf stretches a shape to a square, coarsely enough for one font to match another.
func stencilOf(shape mask) stencil {
	const side = 12
	box, s := shape.bounds(), make(stencil, side*side)
	span := func(i, from, length int) (low, high int) {
		step := float64(length) / side
		return from + int(math.Round((float64(i)-0.3)*step)), from + int(math.Ceil((float64(i)+1.2)*step))
	}
	for i := range s {
		left, right := span(i%side, box.Min.X, box.Dx())
		top, bottom := span(i/side, box.Min.Y, box.Dy())
		s[i] = shape.share(image.Rect(left, top, right, bottom).Intersect(box))
	}
	return s.normalised()
}

// An alphabet is some characters and their stencils.
type alphabet struct {
	runes    []rune
	stencils []stencil
}

func newAlphabet(characters string, draw func(rune) stencil) alphabet {
	a := alphabet{runes: []rune(characters)}
	for _, r := range a.runes {
		a.stencils = append(a.stencils, draw(r))
	}
	return a
}

// nearest returns the character most like s, their correlation, and its lead over the next.
func (a alphabet) nearest(s stencil) (best rune, likeness, lead float32) {
	var next float32
	best = a.runes[0]
	for i, other := range a.stencils {
		var product float32
		for k, v := range other {
			product += v * s[k]
		}
		if product > likeness {
			best, likeness, next = a.runes[i], product, likeness
		} else {
			next = max(next, product)
		}
	}
	return best, likeness, likeness - next
}

// typed returns an alphabet in the bot's font, which is drawn when first needed.
func typed(characters string) func() alphabet {
	return sync.OnceValue(func() alphabet {
		return newAlphabet(characters, func(r rune) stencil { return stencilOf(glyphMask(r)) })
	})
}

var (
	letters      = typed("ABCDEFGHKMNOPRSTUVXZ235689")
	robotLetters = typed("SABCD")
)
