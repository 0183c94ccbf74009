package picture

import (
	"slices"

	"github.com/rollbot/rollbot/solver"
)

// settle makes floor of the routes, the tints of a search, and whatever else lies in a maze's
// passages. Any other cells that are neither floor nor wall are for the user to name.
func (b *layout) settle(traces []trace, c clutter) {
	if b.openCorners() < 0.12 && b.sealed < 0.3 && len(b.Tiles) >= 36 || b.HasThinWalls() && !b.MayHaveHelpers() {
		return
	}
	s, isRinged := b.sheet, b.isRinged()
	isEnd := make([]bool, len(b.Tiles))
	for _, m := range b.Marks {
		isEnd[b.grid.index(m.At)] = true
	}
	covered, heavy := maskOf(b.Cols, b.Rows, func(k int) bool { return isEnd[k] }), []int{}
	for _, t := range traces {
		k := b.index(t.cell)
		covered.on[k] = true
		if t.isTinted || t.cover > 0.5 {
			heavy = append(heavy, t.cell)
		}
		isEnd[k] = isRinged && b.grid.depth(k) == 0
	}
	onTrail := make([]bool, len(b.Tiles))
	for _, p := range covered.clusters() {
		ends := countOf(p.members, func(k int32) bool { return isEnd[k] })
		for _, k := range p.members {
			onTrail[k] = len(p.members) >= 4 && ends > 0 || 2*len(p.members) > b.Rows+b.Cols
		}
	}
	kinds := kindsOf(heavy, s.lookAt, 2*sameLook)
	others := only(kinds, func(k *kind) bool { return !b.isTrail(k, covered, isEnd, onTrail) })
	for _, k := range others {
		if len(others) < len(kinds) && (b.isUnreached(k, c) || b.isFrontier(k)) {
			continue
		}
		for _, i := range k.cells {
			b.doubt(i)
			b.ThirdKind = append(b.ThirdKind, b.at(i))
			b.faults += 0.3 + 2*oneIf(s.side < 3)
		}
	}
}

// isBareFloor reports whether a colour could be what is left of a floor that a search has tinted: it is greyer, and further from the walls.
func isBareFloor(c, tint, wall colour) bool {
	return c.isGrey() && tint.hue().length() > 1.5*sameLook && c.distance(wall) > tint.distance(wall)-sameLook || isDarkFloor(c, tint, wall)
}

// isDarkFloor is isBareFloor for a dark theme, whose floor is only a little lighter than its walls.
func isDarkFloor(c, tint, wall colour) bool {
	lighter := c.brightness() - wall.brightness()
	return c.isGrey() && tint.hue().length() > 3*sameLook && wall.brightness() < 40 && lighter > sameLook && lighter < 2*sameLook
}

// isTrail reports whether the cells of a kind lie on a trail, and are one line or touch the rest of it.
func (b *layout) isTrail(k *kind, covered mask, isEnd, onTrail []bool) bool {
	own := newMask(b.Cols, b.Rows)
	for _, i := range k.cells {
		own.on[b.index(i)] = true
	}
	touches := func(is func(int) bool) float64 {
		return shareOf(own.members(), func(k int) bool { return is(k) || slices.ContainsFunc(b.grid.around(k), is) })
	}
	isLine := own.thickShare() < 0.2 && len(own.clusters()) == 1
	isJoined := isLine || touches(func(k int) bool { return isEnd[k] }) > 0 || touches(func(k int) bool { return covered.on[k] && !own.on[k] }) > 0.15
	return isJoined && shareOf(own.members(), func(k int) bool { return onTrail[k] }) > 0.9
}

// isInGradient reports whether a cell is painted one step further than the next along, as in a map of distances.
func (b *layout) isInGradient(t trace) bool {
	s := b.sheet
	next := func(i int) []int {
		return only(b.waysFrom(i), func(j int) bool {
			step := s.squares[i].distance(s.squares[j].look)
			return s.isPlain(j) && step > 1 && step < 1.7*faintInk
		})
	}
	// Each step leads further from the cell's own colour, or else the neighbour is just the floor.
	fromOwn := func(i int) float32 { return s.squares[i].distance(s.squares[t.cell].look) }
	return s.isPlain(t.cell) && slices.ContainsFunc(next(t.cell), func(j int) bool {
		return slices.ContainsFunc(next(j), func(k int) bool { return fromOwn(k) > 1.4*fromOwn(j) })
	})
}

// isInTint reports whether a cell is filled with a colour that several others near it have, or nearly that of two beside it.
func (b *layout) isInTint(t trace) bool {
	alike := func(reach int, limit float32) int {
		return countOf(b.sheet.near(t.cell, reach, b.box), func(i int) bool {
			return i != t.cell && *b.tile(i)&solver.Wall == 0 && b.sheet.squares[i].ground.isNear(t.colour, limit)
		})
	}
	contrast := t.colour.distance(t.ground)
	return (t.cover > 0.8 || t.exits == 4) && contrast > faintInk && max(alike(2, sameLook), alike(1, min(contrast/5, 1.3*faintInk))) >= 2
}

// isMidRoute reports whether a filled cell lies between two others that are painted, in colours that blend into its own.
func (b *layout) isMidRoute(t trace) bool {
	if t.cover < 1 {
		return false
	}
	contrast := t.colour.distance(t.ground)
	paints := only(each(b.waysFrom(t.cell), func(i int) colour { return b.sheet.squares[i].ground }), func(c colour) bool {
		return c.isNear(t.colour, 0.75*contrast) && !c.isNear(t.ground, faintInk)
	})
	if len(paints) < 2 {
		return false
	}
	isBlurred := b.grid.pitch() < minInkPitch && !b.sheet.isPlain(t.cell)
	return isBlurred || b.sheet.isPlain(t.cell) && t.colour.offBlend(paints[0], paints[1]) < min(paints[0].distance(paints[1])/3, faintInk)
}

// isFrontier reports whether a coloured kind lies between a search's tint and the bare floor that it has not reached.
func (b *layout) isFrontier(k *kind) bool {
	touches := func(isGrey bool) float64 {
		return shareOf(spaced(k.cells, 99), func(i int) bool {
			return slices.ContainsFunc(b.waysFrom(i), func(j int) bool {
				ground := b.sheet.squares[j].ground
				return ground.isGrey() == isGrey && !ground.isNear(k.colour, faintInk)
			})
		})
	}
	return k.isPlain() && !k.colour.isGrey() && touches(false) == 1 && touches(true) > 0.5
}

// isUnreached reports whether a kind is floor that a search did not reach. Few of the ways from it lead to other cells, as most do from scattered stones.
func (b *layout) isUnreached(k *kind, c clutter) bool {
	if !k.isPlain() || !k.colour.isGrey() {
		return false
	}
	ways := slices.Concat(each(spaced(k.cells, 99), b.waysFrom)...)
	leaks := shareOf(ways, func(i int) bool { return !slices.Contains(k.cells, i) })
	isPocket := leaks == 0 && k.colour.distance(c.wall) > c.floor.distance(c.wall)
	return isPocket || leaks < 0.4 && isBareFloor(k.colour, c.floor, c.wall)
}

// isBesideRoute reports whether one of some traces fills or crosses a cell next to t's. Otherwise what leaves t is only part of a sprite.
func (b *layout) isBesideRoute(t trace, others []trace) bool {
	ways := b.waysFrom(t.cell)
	return slices.ContainsFunc(others, func(other trace) bool {
		isRoute := other.exits > 1 && isPaintedIn(*t.route, other.colour, other.ground) || other.isTinted && other.ground.isNear(*t.route, 2*faintInk)
		return isRoute && slices.Contains(ways, other.cell)
	})
}
