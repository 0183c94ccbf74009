package picture

import (
	"cmp"
	"image"
	"math"
	"slices"

	"github.com/rollbot/rollbot/solver"
)

var core = image.Rect(0, 0, markSide, markSide).Inset(markSide / 4)

// markAt looks closely at a trace, and reports whether there is enough of it.
func (b *layout) markAt(t trace, f flooring) (Mark, bool) {
	t.ground = b.groundRound(t)
	m := Mark{At: b.at(t.cell), Shape: Square, colour: t.colour, contrast: t.colour.distance(t.ground), size: 1, endsRoute: t.route != nil}
	pitch := b.grid.pitch()
	if pitch < minInkPitch {
		return m, true
	}
	patch := b.grid.resampled(m.At, 0, markSide)
	drawn := t.inkIn(patch, f, pitch)
	if len(drawn.members()) < markSide/4 {
		return m, false
	}
	filled := drawn.filled()
	m.Shape, m.size = shapeOf(patch, drawn, t.ground), filled.share(drawn.whole())
	if m.Shape == Square && t.cover > 0.9 && isWideDisc(patch, t.colour) {
		m.Shape = Round
	}
	box := drawn.bounds()
	if max(box.Dx(), box.Dy()) < markSide*3/5 {
		m.Shape = cmp.Or(b.grid.letterIn(m.At, box, t.ground), m.Shape)
	}
	if m.isWord = t.exits < 2 && t.width < 0.3 && box.Dx() > 2*box.Dy() && float64(box.Dy())*pitch > 7*markSide; m.isWord {
		m.Shape = Sprite
	}
	off := box.Min.Add(box.Max).Sub(image.Pt(markSide, markSide))
	m.isAstray = max(off.X, -off.X, off.Y, -off.Y) > markSide*3/10
	// A JPEG keeps hue at half the size of brightness.
	isHueOnly := pitch < 1.5*minRoundPitch && abs(m.colour.minus(t.ground).dot(colour{0.3, 0.59, 0.11})) < faintInk
	isBlurred := pitch < minRoundPitch || isHueOnly
	if (isHueOnly || pitch < minRoundPitch*(1.2+0.3*oneIf(m.endsRoute))) && m.Shape == Star || isBlurred && (m.Shape == Round || m.Shape == Triangle || m.Shape == Square && m.size < 0.6) {
		m.Shape = Sprite
	}
	if isPlump := filled.share(box) > 0.68 && 4*max(box.Dx(), box.Dy()) < 5*min(box.Dx(), box.Dy()); m.Shape == Sprite && isPlump && pitch >= minRoundPitch {
		m.Shape = Figure
	}
	return m, true
}

// letterIn reads a small letter, given its box in a cell's close-up. It returns Sprite for anything else.
func (g grid) letterIn(c solver.Cell, box image.Rectangle, ground colour) Shape {
	const lowest = 7 // pixels
	corner := func(p image.Point) point {
		return g.pixelAt(float64(c.Col)+float64(p.X)/markSide, float64(c.Row)+float64(p.Y)/markSide)
	}
	from, to := corner(box.Min), corner(box.Max)
	if to.y-from.y < lowest {
		return Sprite
	}
	middle, extent := from.plus(to).times(0.5), to.minus(from).plus(point{3, 3})
	step := max(extent.x, extent.y) / markSide
	near := paint(markSide, markSide, func(x, y int) colour {
		off := point{float64(x) + 0.5 - markSide/2, float64(y) + 0.5 - markSide/2}.times(step)
		if 2*math.Abs(off.x) > extent.x || 2*math.Abs(off.y) > extent.y {
			return ground
		}
		return g.levels[0].sample(middle.plus(off))
	})
	contrast := furthestFrom(ground, near.pix).distance(ground)
	return letterOf(maskOf(markSide, markSide, func(p int) bool { return !near.pix[p].isNear(ground, 0.4*contrast) }))
}

// inkIn returns the pixels of a trace in its cell, without the walls round it or a route that ends at it.
func (t trace) inkIn(patch raster, f flooring, pitch float64) mask {
	// Blur rounds the shapes in small cells, unless they are cut near half of their strength.
	contrast := t.colour.distance(t.ground)
	threshold := min(max(f.tolerance, float32(min(0.25+2/pitch, 0.48))*contrast), 0.7*contrast)
	inside := func(rim float64) image.Rectangle {
		return image.Rect(0, 0, markSide, markSide).Inset(int((rim-0.08)*markSide + 0.5))
	}
	middle, isUnlikeWalls := inside(f.rim), !isPaintedIn(t.colour, f.wall, t.ground)
	ink := maskOf(markSide, markSide, func(p int) bool {
		c := patch.pix[p]
		isRather := func(other colour) bool { return c.offBlend(t.ground, t.colour) < c.offBlend(t.ground, other) }
		isNoWall := image.Pt(p%markSide, p/markSide).In(middle) || isUnlikeWalls && isRather(f.wall) && isPaintedIn(c, t.colour, t.ground)
		return isNoWall && !c.isNear(t.ground, threshold) && (t.route == nil || isRather(*t.route))
	}).within(inside(patchRim))
	if ink.share(core) > 0.05 {
		return ink.touching(core)
	}
	return ink
}

// groundRound returns the bare floor or the route that shows round a trace which fills its patch, or else the trace's own ground.
func (b *layout) groundRound(t trace) colour {
	if t.cover < 1 || b.grid.pitch() < minRoundPitch {
		return t.ground
	}
	round := lookOf(b.grid.corners(b.at(t.cell), 0.17))
	isBeside := func(i int) bool { return b.sheet.squares[i].distance(round) < sameLook }
	if round.isPlain() && !round.colour.isNear(t.colour, 2*faintInk) && (round.colour.isGrey() || slices.ContainsFunc(b.waysFrom(t.cell), isBeside)) {
		return round.colour
	}
	return t.ground
}

// hasHoop reports whether a cell has the outline of a circle as wide as itself, which lies outside its patch.
func (b *layout) hasHoop(i int) bool {
	q, c := b.sheet.squares[i], b.sheet.cell(i)
	if b.grid.pitch() < 1.5*minRoundPitch || !q.hasGround() || q.spread < 1 || *b.tile(i)&solver.Wall != 0 {
		return false
	}
	at := b.sheet.sampler(0)
	return !slices.ContainsFunc([]point{{-1, -1}, {1, -1}, {-1, 1}, {1, 1}}, func(d point) bool {
		gap := func(out float64) float32 {
			return at(float64(c.Col)+0.5+out*d.x, float64(c.Row)+0.5+out*d.y).distance(q.ground)
		}
		radius := 0.25
		for radius < 0.4 && gap(radius) < 2*faintInk {
			radius += 0.005
		}
		return radius >= 0.4 || gap(0.2) > faintInk || min(gap(radius+0.06), gap(0.41), gap(0.43), gap(0.45)) > faintInk
	})
}
