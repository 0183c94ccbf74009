package picture

import (
	"image"
	"math"
	"slices"

	"github.com/rollbot/rollbot/solver"
)

// hues is the number of sectors into which the colour wheel is cut.
const hues = 18

// sector returns a colour's place on the wheel.
func (c colour) sector() int {
	angle := math.Atan2(float64(1.732*(c.g-c.b)), float64(2*c.r-c.g-c.b))
	return int((angle/(2*math.Pi)+1)*hues+0.5) % hues
}

// accents returns the open cells with a spot of a hue that the rest of the board lacks. That
// makes a mark of something small, off its centre, or under a route.
func (b *layout) accents() (found []Mark) {
	const tinged, vivid, mostSpots = 22, 33, 2
	side := min(int(b.grid.pitch()), markSide, int(math.Sqrt(4e5/float64(len(b.Tiles)))))
	if side < minInkPitch {
		return nil
	}
	counts, strong := make([][hues]uint16, len(b.Tiles)), make([][hues]uint16, len(b.Tiles))
	inside := image.Rect(0, 0, side, side).Inset(side/10 + 1) // where two cells meet, their colours make a third
	var patch []colour
	for k := range counts {
		patch = b.grid.averaged(k, 0, side, patch[:0])
		for p, c := range patch {
			if hue := c.hue(); hue.dot(hue) > tinged*tinged {
				n := c.sector()
				counts[k][n]++
				strong[k][n] += uint16(oneIf(hue.dot(hue) > vivid*vivid && image.Pt(p%side, p/side).In(inside)))
			}
		}
	}
	for hue := range hues {
		// Sectors overlap, so that a common hue's fringe is not a hue of its own.
		amount := func(k int) int { return int(counts[k][(hue+hues-1)%hues] + counts[k][hue] + counts[k][(hue+1)%hues]) }
		spots := maskOf(b.Cols, b.Rows, func(k int) bool { return amount(k) > 0 }).clusters()
		if len(spots) > mostSpots {
			continue
		}
		for _, spot := range spots {
			k := int(slices.MaxFunc(spot.members, func(m, n int32) int { return amount(int(m)) - amount(int(n)) }))
			total := 0
			for _, n := range spot.members {
				total += amount(int(n))
			}
			at := b.grid.cell(k)
			isFull := func(n int32) bool { return 10*amount(int(n)) > 7*side*side }
			isLarge := spot.box.Size() == image.Pt(3, 3) && b.grid.point(k) == spot.box.Min.Add(image.Pt(1, 1)) && countOf(spot.members, isFull) == 1 && total < 6*amount(k)
			isClear := (4*amount(k) > 3*total || isLarge) && int(strong[k][hue]) > max(side/4, 2) && b.Tiles[k]&solver.Wall == 0
			q := b.sheet.squares[b.cells[k]]
			isTint := q.bare > 0.8 && !q.ground.isGrey() && (q.ground.sector()-hue+hues+1)%hues < 3 && !isLarge // a filled mark needs no accent to be seen
			isTint = isTint || b.isBetweenTints(b.cells[k], hue)
			if isClear && !isTint && max(spot.box.Dx(), spot.box.Dy()) <= 3 && !slices.ContainsFunc(found, func(m Mark) bool { return m.At == at }) {
				found = append(found, Mark{At: at, Shape: Figure})
			}
		}
	}
	return found
}

// isBetweenTints reports whether the ground of a cell and that of the next make a hue where they meet.
func (b *layout) isBetweenTints(i, hue int) bool {
	own := b.sheet.squares[i].ground
	return !own.isGrey() && slices.ContainsFunc(b.waysFrom(i), func(j int) bool {
		other := b.sheet.squares[j].ground
		apart := func(c colour) int { return min((c.sector()-hue+hues)%hues, (hue-c.sector()+hues)%hues) }
		return !other.isGrey() && min(apart(own), apart(other)) > 1 && apart(own.plus(other)) < min(apart(own), apart(other))
	})
}
