package picture

import (
	"cmp"
	"image"
	"slices"
)

// A character is something that is drawn alike in many cells of a sheet.
type character struct {
	sheet *sheet
	look
	// stamps are some copies, each also moved by a pixel every way, since type is set on whole pixels and cells are not.
	stamps [][]colour
}

func (s *sheet) character(copies ...int) character {
	c := character{sheet: s}
	for _, i := range copies {
		for _, n := range []int{4, 0, 1, 2, 3, 5, 6, 7, 8} {
			c.stamps = append(c.stamps, s.stamp(i, image.Pt(n%3-1, n/3-1)))
		}
	}
	c.look = lookOf(c.stamps[0])
	return c
}

// stamp is a cell's patch, cut from the same pattern of pixels wherever the cell lies.
func (s *sheet) stamp(i int, shift image.Point) []colour {
	const side = 6
	extent := point{min(0.8*s.across.pitch, 0.5*s.down.pitch), 0.8 * s.down.pitch} // a wider cell has a space in it
	corner := s.pixelAt(float64(s.point(i).X)+0.5, float64(s.point(i).Y)+0.5).minus(extent.times(0.5))
	from, size := image.Pt(int(corner.x+0.5), int(corner.y+0.5)).Add(shift), image.Pt(int(extent.x+0.5), int(extent.y+0.5))
	at := func(x, y int) image.Point { return from.Add(image.Pt(x*size.X, y*size.Y).Div(side)) }
	return paint(side, side, func(x, y int) colour { return s.sums().mean(image.Rectangle{at(x, y), at(x+1, y+1)}) }).pix
}

// unlikeness is 0 for a cell that has an exact copy of the character, and 1 for one that has anything else.
func (c character) unlikeness(i int) float32 {
	if q := c.sheet.squares[i]; q.kind == nil || q.spread < c.spread/3 {
		return 1
	}
	own := c.sheet.stamp(i, image.Point{})
	return min(slices.Min(each(c.stamps, func(stamp []colour) float32 { return difference(own, stamp) }))/(c.spread+1), 1)
}

// typical returns the one of some cells that is most like the rest.
func (s *sheet) typical(cells []int) int {
	usual := s.usualPatch(cells)
	return slices.MinFunc(spaced(cells, 15), func(i, j int) int {
		return cmp.Compare(difference(s.squares[i].patch, usual), difference(s.squares[j].patch, usual))
	})
}

// mayBeJoined reports whether a cell may have the character drawn to join the next, as ## is in some programmers' fonts.
func (c character) mayBeJoined(i int) bool {
	isClose := 3*c.sheet.across.pitch < 2*c.sheet.down.pitch && min(c.unlikeness(i-1), c.unlikeness(i+1)) < 0.5
	return isClose && c.sheet.across.pitch > 10 && meanColour(c.sheet.stamp(i, image.Point{})).isNear(c.colour, c.spread/6)
}

func (s *sheet) isWritten(i int) bool { return s.squares[i].spread > sameLook }
