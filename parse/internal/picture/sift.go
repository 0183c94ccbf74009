package picture

import (
	"cmp"
	"math"
	"slices"

	"github.com/rollbot/rollbot/solver"
)

// clutter is what else lies on a board whose marks are sought.
type clutter struct {
	inked       []trace
	wall, floor colour
	hasTrail    bool
	isLone      bool // only one trace may be a mark
	isLettered  bool // most cells have something on them
}

// isJunk reports whether a mark is only a piece of a wall, of a route or of some writing.
func (b *layout) isJunk(m Mark, t trace, c clutter) bool {
	pitch := b.grid.pitch()
	isBlot := b.IsMaze && (m.isAstray || c.isLone && m.Shape == Sprite && t.exits > 0) && isPaintedIn(t.colour, c.wall, t.ground)
	isInRing := b.isOnEdge(t.cell) && isPaintedIn(t.colour, c.wall, t.ground) && b.isRinged() // as a typed letter is
	isScrap := t.isScrapOf(c.inked) && !isInRing
	// Type on a screen has fringes of colour.
	isFringed := t.width < 0.2 && m.colour.hue().length() < 2*sameLook
	isWriting := c.isLettered && (isFringed || m.Shape == Sprite && m.colour.isGrey() && t.cover < 0.5 || t.exits > 0 && t.width < 0.3 && t.cover < 0.35) // or a route's end over some
	isBlur := t.isTinted && (t.cover < 0.6 || t.exits > 2) && pitch < minRoundPitch
	tinted := countOf(b.waysFrom(t.cell), func(i int) bool { return b.sheet.squares[i].ground.isNear(t.colour, faintInk) })
	isFork := t.exits > 2 && t.cover < 0.45 && c.hasTrail && (m.isAstray || t.kin(c.inked) > 2 || tinted > 0)
	isBend := t.exits > 1 && m.isAstray && tinted > 1
	return b.isStain(m, t, c) || c.hasTrail && t.isFadedDotOf(c.inked) || m.isSprite() && (isBlot || isWriting || isBlur || isScrap || isBend) || isFork && (m.isSprite() || m.Shape == Flag)
}

// isStain reports whether a mark is only blur, a shade of a search's tint, or the floor showing through one or round a wide disc.
func (b *layout) isStain(m Mark, t trace, c clutter) bool {
	pitch := b.grid.pitch()
	isSmeared := pitch < 3 && math.Abs(math.Remainder(pitch, 1)) > 0.02
	isSpeck := c.hasTrail && (isSmeared || pitch > 2 && pitch < minInkPitch && m.contrast < 4*faintInk)
	isSpeck = isSpeck || pitch < minInkPitch && t.cover < 0.4 || c.isLettered && m.size < 0.02
	isPale := (m.Shape == Sprite || m.size < 0.1) && m.contrast < 1.4*faintInk && (len(c.inked) > 2 || m.size < 0.05 || m.colour.minus(t.ground).isGrey())
	isShade := c.hasTrail && b.IsMaze && m.Shape == Square && t.exits > 0 && m.contrast < 3*faintInk
	isFloor := t.isTinted && (t.cover > 0.9 || m.Shape == Square && t.width < 0.1) && t.colour.offBlend(t.ground, c.floor) < sameLook
	isUnvisited := t.cover == 1 && (c.isLone && c.floor.hue().length() > 150 || len(b.waysFrom(t.cell)) == 0) && isBareFloor(m.colour, c.floor, c.wall)
	isFringe := c.hasTrail && t.isTinted && m.isSprite() && m.contrast < 3.5*faintInk
	isMisjudged := c.hasTrail && t.cover < 0.15 && m.size > 0.4 // its ground was taken for a part of it
	return isMisjudged || isFringe || c.hasTrail && pitch < minRoundPitch && b.isBlend(t, c.wall) || isSpeck || isPale || isShade || isFloor || isUnvisited
}

// isStub reports whether a trace is the end of a wall that stops part of the way across its cell.
func (b *layout) isStub(m Mark, t trace) bool {
	return m.isAstray && t.cover > 0.3 && slices.ContainsFunc(b.sheet.near(t.cell, 1, b.box), func(i int) bool {
		return *b.tile(i)&solver.Wall != 0 && b.sheet.isPlain(i) && b.sheet.squares[i].colour.isNear(t.colour, sameLook)
	})
}

// isStainedWall reports whether a block maze has a cell that is filled with nearly the walls' colour, or with a shade of their hue, as where shaded walls meet.
func (b *layout) isStainedWall(t trace, wall colour) bool {
	contrast := wall.distance(t.ground)
	isShade := t.colour.hasHueOf(wall) && t.colour.isNear(wall, contrast/3)
	return b.IsMaze && !b.HasThinWalls() && t.cover == 1 && (isShade || b.grid.pitch() < 10 && t.colour.isNear(wall, contrast/6))
}

// dropSmudges drops the marks that are specks, writing, or the overspill of a larger one.
func (b *layout) dropSmudges(hasTrail bool) {
	bold, words := len(b.Marks)-countOf(b.Marks, Mark.isSmudge), countOf(b.Marks, func(m Mark) bool { return m.isWord }) // one alone may be a signature
	all := only(b.Marks, func(m Mark) bool {
		isClear := !m.isAstray && (m.isWord && words == 2 || b.IsMaze && !hasTrail && m.contrast > 4*faintInk)
		return !m.isSmudge() || bold < 2 && (!m.isFaint() || m.size >= 0.15 && m.Shape != Flag || isClear)
	})
	isWriting := func(m, other Mark) bool {
		return m.adjoins(other) && (m.isSmall() && other.isSmall() || m.isAstray && other.isAstray && max(m.size, other.size) < 0.2 || b.IsMaze && m.Shape == other.Shape && !other.spillsFrom(m))
	}
	for _, m := range only(all, func(m Mark) bool { return m.Shape == Square && m.size > 0.1 }) {
		// A box that lies across two cells is a chart's key, or a piece on its way.
		if !b.isPerfect && slices.ContainsFunc(all, func(other Mark) bool { return other.Shape == Square && m.adjoins(other) && m.spillsFrom(other) }) {
			b.doubt(b.cells[b.grid.index(m.At)])
		}
	}
	b.Marks = only(all, func(m Mark) bool {
		return !slices.ContainsFunc(all, func(other Mark) bool { return isWriting(m, other) || m.spillsFrom(other) })
	})
	if len(b.Marks) == 1 && b.Marks[0].isSlight(b.IsMaze && hasTrail) {
		b.Marks = nil
	}
}

// hasTintForMarks reports whether the only marks are two like squares among many tints, of which they are the rarest.
func (b *layout) hasTintForMarks(traces []trace) bool {
	const many = 4
	if len(b.Marks) != 2 || b.Marks[0].Shape != Square || b.Marks[1].Shape != Square || !b.Marks[0].colour.isNear(b.Marks[1].colour, sameLook) {
		return false
	}
	tinted := only(traces, func(t trace) bool { return t.isTinted && !t.isInked() })
	tints := kindsOf(each(tinted, func(t trace) int { return t.cell }), b.sheet.lookAt, 2*sameLook)
	return len(tints) >= many && 20*len(tints[many-1].cells) > len(b.cells)
}

// spillsFrom reports whether a mark is only the part of a larger one that lies in the next cell.
func (m Mark) spillsFrom(other Mark) bool {
	return m.touches(other) && m.isAstray && !other.isAstray && other.size > m.size
}

// isSlight reports whether a mark is too little to be believed by itself.
func (m Mark) isSlight(isCrowded bool) bool {
	return m.isSmall() && (isCrowded || m.Shape == Square) || m.isAstray && m.size < 0.3
}

// keepPlainest drops whatever two marks plainly stand out from.
func (b *layout) keepPlainest(hasTrail bool) {
	if len(b.Marks) > 2 {
		contrasts := slices.Sorted(slices.Values(each(b.Marks, func(m Mark) float32 { return m.contrast })))
		b.Marks = slices.DeleteFunc(b.Marks, func(m Mark) bool { return m.isSprite() && 3*m.contrast < contrasts[len(contrasts)-2] })
	}
	if isCluttered := hasTrail && countOf(b.Marks, Mark.isSprite) > 2 && b.grid.pitch() < minRoundPitch; isCluttered {
		b.Marks = slices.DeleteFunc(b.Marks, Mark.isSprite)
	}
	if ends := only(b.Marks, func(m Mark) bool { return m.endsRoute }); len(ends) == 2 && hasTrail {
		b.Marks = ends
	}
	if len(b.Marks) <= 2 {
		return
	}
	// A search leaves pale squares behind it, and a pair of things in a maze are not its ends.
	isSearched := b.IsMaze || hasTrail
	salience := func(m Mark) float32 {
		hasTwin := countOf(b.Marks, func(other Mark) bool {
			return m.colour.isNear(other.colour, faintInk) && (m.Shape == other.Shape || m.isSprite() && other.isSprite() && 3*max(m.size, other.size) < 4*min(m.size, other.size))
		}) > 1 && (b.grid.depth(b.grid.index(m.At)) > 0 || !b.isRinged()) // a pair in a ring are its doors
		isPale := m.Shape == Square && m.size > 0.5 && m.colour.hue().length() < 110 && m.colour.brightness() > 80
		return min(m.contrast, 200) * float32((1-0.5*oneIf(isSearched && hasTwin))*(1-0.5*oneIf(hasTrail && isPale)))
	}
	ranked := slices.SortedStableFunc(slices.Values(b.Marks), func(m, n Mark) int { return cmp.Compare(salience(n), salience(m)) })
	third := salience(ranked[2])
	if standOut := third < 0.6*salience(ranked[1]) && !ranked[0].isAstray && !ranked[1].isAstray; standOut && (isSearched || third < 2*faintInk) {
		b.Marks = only(b.Marks, func(m Mark) bool { return m == ranked[0] || m == ranked[1] || m.MayBeWall && !hasTrail })
	}
}

func (m Mark) isSmall() bool {
	return m.Shape == Sprite && m.size < 0.3 || m.Shape == Square && m.size < 0.02
}

func (m Mark) isSmudge() bool {
	return m.isSprite() && m.size < 0.1 || m.size < 0.06 && !m.isLetter() || m.isFaint() && m.size < 0.3
}

// isFaint reports whether a mark could be a watermark or a shadow.
func (m Mark) isFaint() bool {
	return m.colour.isGrey() && (m.isSprite() && m.contrast < 190 || m.Shape == Flag && m.contrast < 2*faintInk)
}

func (m Mark) touches(other Mark) bool {
	rows, cols := m.At.Row-other.At.Row, m.At.Col-other.At.Col
	return rows*rows+cols*cols == 1
}

func (m Mark) adjoins(other Mark) bool {
	return m.touches(other) && m.colour.isNear(other.colour, 2*faintInk)
}

func (m Mark) isLetter() bool { return m.Shape == LetterS || m.Shape == LetterG || m.Shape == LetterE }

// isBlend reports whether a trace has a colour that is mixed from those of the walls and the common cells round it.
func (b *layout) isBlend(t trace, wall colour) bool {
	s, paints := b.sheet, []colour{wall}
	for _, i := range s.near(t.cell, 1, b.box) {
		if q := s.squares[i]; i != t.cell && q.kind != nil && len(q.kind.cells) > maxMarks {
			paints = append(paints, q.ground)
		}
	}
	return !t.colour.isNear(wall, faintInk) && slices.ContainsFunc(paints, func(c colour) bool {
		return slices.ContainsFunc(paints, func(d colour) bool { return t.colour.offBlend(c, d) < faintInk })
	})
}
