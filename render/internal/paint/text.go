package paint

import (
	"sync"

	"codeberg.org/go-fonts/dejavu/dejavusansbold"
	"golang.org/x/image/font"
	"golang.org/x/image/font/sfnt"
	"golang.org/x/image/math/fixed"
	"golang.org/x/text/unicode/bidi"
)

// typeface is parsed on first use. It reads glyphs from the embedded file as
// they are needed, so it holds almost nothing on the heap.
var typeface = sync.OnceValue(func() *sfnt.Font {
	f, err := sfnt.Parse(dejavusansbold.TTF)
	if err != nil {
		panic("paint: the embedded font is broken: " + err.Error())
	}
	return f
})

var buffers = sync.Pool{New: func() any { return new(sfnt.Buffer) }}

const (
	// em is the size at which glyphs are loaded, before they are scaled.
	em = fixed.Int26_6(2048)
	// capHeight is the height of capitals and digits at size 1.
	capHeight = 0.73
)

// CanWrite reports whether Text draws r properly. The font has no Chinese or
// Indic letters, for instance, and Text neither joins letters nor runs from
// right to left.
func CanWrite(r rune) bool {
	if p, _ := bidi.LookupRune(r); p.Class() == bidi.R || p.Class() == bidi.AL {
		return false
	}
	glyph, err := typeface().GlyphIndex(nil, r)
	return err == nil && glyph != 0
}

// Text is a line of text of the given size, with its capitals centred on at.
func Text(text string, at Point, size float64) Shape {
	shape, width := typeset(text)
	return shape.Place(at.Add(Point{-width / 2, capHeight / 2}.Mul(size)), size)
}

// TextWidth returns the width of Text's line.
func TextWidth(text string, size float64) float64 {
	_, width := typeset(text)
	return width * size
}

// typeset returns text at size 1, with its baseline starting at the origin.
func typeset(text string) (shape Shape, width float64) {
	for _, r := range text {
		g := glyphFor(r)
		shape = append(shape, g.shape.Place(Point{width, 0}, 1)...)
		width += g.advance
	}
	return shape, width
}

type glyph struct {
	shape   Shape
	advance float64
}

// digits are kept because a picture may have thousands of numbers.
var digits = sync.OnceValue(func() (digits [10]glyph) {
	for i := range digits {
		digits[i] = loadGlyph('0' + rune(i))
	}
	return digits
})

func glyphFor(r rune) glyph {
	if '0' <= r && r <= '9' {
		return digits()[r-'0']
	}
	return loadGlyph(r)
}

// loadGlyph returns a glyph at size 1, or an empty one if the font cannot.
func loadGlyph(r rune) glyph {
	buffer := buffers.Get().(*sfnt.Buffer)
	defer buffers.Put(buffer)

	index, err := typeface().GlyphIndex(buffer, r)
	if err != nil {
		return glyph{}
	}
	advance, err := typeface().GlyphAdvance(buffer, index, em, font.HintingNone)
	if err != nil {
		return glyph{}
	}
	segments, err := typeface().LoadGlyph(buffer, index, em, nil)
	if err != nil {
		return glyph{}
	}
	point := func(p fixed.Point26_6) Point { return Point{float64(p.X), float64(p.Y)}.Mul(1 / float64(em)) }
	shape := make(Shape, 0, len(segments))
	for _, s := range segments {
		switch s.Op {
		case sfnt.SegmentOpMoveTo:
			shape = shape.jump(point(s.Args[0]))
		case sfnt.SegmentOpLineTo:
			shape = shape.line(point(s.Args[0]))
		default: // TrueType's only curves are quadratic.
			shape = shape.curve(point(s.Args[0]), point(s.Args[1]))
		}
	}
	return glyph{shape, float64(advance) / float64(em)}
}
