package picture

import (
	"math"
	"slices"

	"github.com/rollbot/rollbot/solver"
)

// weigh sums the signs that a plan has the right walls. Most weights were fitted to model-labelled pictures.
func (p *plan) weigh() float64 {
	cells, walls := p.in(p.box), p.cellsOf(p.walled)
	open := p.cellsOf(func(i int) bool { return !p.isWall[i] })
	rooms := open.parts()
	if len(rooms) == 0 || len(walls.members()) == 0 {
		return math.Inf(-1)
	}
	largest := slices.MaxFunc(rooms, func(a, b part) int { return len(a.members) - len(b.members) })
	marks := p.cellsOf(func(i int) bool { return !p.isOurs(i) && (p.of[i] == nil || len(p.of[i].cells) <= 2) }).members()
	if len(marks) > maxMarks {
		marks = nil
	}
	whole, inner, clusters := walls.whole(), walls.whole().Inset(1), len(walls.clusters())
	p.joined = float64(len(largest.members)) / float64(len(open.members()))
	p.edge = float64(walls.count(whole)-walls.count(inner)) / float64(areaOf(whole)-areaOf(inner))
	p.trodden = shareOf(marks, func(k int) bool {
		return p.pitch() >= minInkPitch && p.standsOnWall(cells[k])
	})
	isReached := func(k int) bool { return slices.Contains(largest.members, int32(k)) }
	touchesWall := func(k int) bool {
		return slices.ContainsFunc(p.cropped(p.box).around(k), func(j int) bool { return walls.on[j] })
	}
	isNearlyWall := func(i int) bool { return !p.isOurs(i) && p.looks[i].distance(p.wall.look) < 2*sameLook+p.wall.spread }
	var outside []int
	for _, d := range solver.Directions {
		outside = append(outside, p.along(p.box, d, 1)...)
	}
	isLone := p.edge < 0.6 // no ring holds the walls together
	// A maze's walls reach its border. Its passages, taken for walls, would have a corridor all round them.
	field := whole.Inset(int(oneIf(!isLone)))
	hasMoat := walls.share(field) > 0.33 && areaOf(field) > 100 && walls.count(field)-walls.count(field.Inset(1)) <= 2
	ends := p.ends()
	var odds float64
	for _, sign := range []struct{ weight, size float64 }{
		// The floor is joined up, and things are on it.
		{4.4, p.joined},
		{2.2, oneIf(p.joined > 0.995)},
		{1, shareOf(marks, isReached) - oneIf(len(marks) > 0)},
		{-3, oneIf(p.partsEnds(ends, rooms))},
		{-4.7, p.trodden},
		{-3, oneIf(p.trodden == 1 && len(marks) > 1)},
		{-0.3, p.writing(p.wall) - p.writing(p.floor)},
		// Walls are narrow and scattered, or ring the board, and most changes of look are theirs.
		{3.5, min(max(p.edge-0.6, 0)/0.25, 1)},
		{3.6, oneIf(walls.hasPosts()) * p.joined * p.joined}, // the rooms of a maze with no ring pass for posts
		{0.5, math.Log(min(float64(clusters)+8*oneIf(p.edge > 0.8), 8))},
		{-7.2, max(float64(walls.share(whole))-0.55, 0)},
		{-6.5, walls.thickShare()},
		{-4.5, oneIf(hasMoat)},
		{8.3, math.Log(p.faceShare())},
		// They are dark, grey or textured.
		{-4, float64(p.wall.colour.brightness()/255) - 0.2},
		{-0.5, float64(p.wall.colour.hue().length() / 200)},
		{2.8, float64(min(p.wall.spread, 40) / 40)},
		// They are not a route, a search's tint or the page.
		{-1, oneIf(isLone && clusters <= 2 && shareOf(marks, touchesWall) == 1)},
		{-8, oneIf(p.hasRouteForWalls(ends, walls))},
		{-5, shareOf(cells, isNearlyWall)},
		{-5, oneIf(slices.ContainsFunc(first(p.kinds, 8), p.isLikelierWall))},
		{-2.4, shareOf(outside, p.walled)},
	} {
		odds += sign.weight * sign.size
	}
	return odds
}

// standsOnWall reports whether the walls' colour shows round what is on a cell, however blurred.
func (p *plan) standsOnWall(i int) bool {
	corners, middle := p.grid.corners(p.cell(i), 0.1), p.squares[i].patch[p.side/2*(p.side+1)]
	isNearest := func(c colour) bool {
		return 2*c.distance(p.wall.colour) < min(c.distance(p.floor.colour), c.distance(middle))
	}
	return p.wall.showsAt(corners) || !p.isPlain(i) && (p.wall.showsAt(p.corners(i)) || p.wall.isPlain() && countOf(slices.Concat(corners, p.corners(i)), isNearest) > 3)
}

// isLikelierWall reports whether a kind that the plan leaves as a tint is nearly black, while its walls are bright, or is a bare
// grey, while they are coloured and written on. No search tints its cells so.
func (p *plan) isLikelierWall(k *kind) bool {
	isLeft := func(i int) bool { return !p.isOurs(i) && p.point(i).In(p.box) }
	isSterner := k.isDark() && max(p.wall.colour.brightness(), p.wall.colour.hue().length()-50) > 140 ||
		k.colour.isGrey() && !p.wall.colour.isGrey() && shareOf(k.cells, p.isPlain) == 1 && p.wall.isPlain() && shareOf(p.wall.cells, p.isPlain) == 0
	return isSterner && countOf(k.cells, isLeft) > 4
}

// isBright reports whether a colour is light or vivid.
func (c colour) isBright() bool { return c.brightness() > 120 || c.hue().length() > 190 }

// isDark reports whether a look is plain, and black or nearly so.
func (l look) isDark() bool {
	return l.isPlain() && max(l.colour.brightness(), l.colour.hue().length()) < 70
}

// showsAt reports whether most of a cell's corners have a look's colour.
func (l look) showsAt(corners []colour) bool {
	return countOf(corners, func(c colour) bool { return c.isNear(l.colour, sameLook+l.spread) }) > 2
}

// writing grows with the number of cells in which something is drawn on a plain kind.
func (p *plan) writing(k *kind) float64 {
	if !k.isPlain() {
		return 0
	}
	return math.Log1p(float64(countOf(p.in(p.box), func(i int) bool { return !p.isPlain(i) && k.showsAt(p.corners(i)) })))
}

// isRivalledBy reports whether another plan has other walls, and is likely enough to ask about.
func (p *plan) isRivalledBy(other *plan) bool {
	walls := only(p.in(p.box), p.walled)
	if 2*countOf(walls, other.walled) >= len(walls) || len(other.wall.cells) <= 2 && !other.wall.isPlain() {
		return false
	}
	isBetterJoined := other.joined > p.joined+0.15+0.3*oneIf(p.edge >= 0.95) && other.trodden < 0.5
	isRinged := other.edge > 0.95 && p.edge < 0.1 && p.writing(p.floor) == 0
	isDarker := p.wall.colour.isGrey() && p.wall.colour.brightness() < other.wall.colour.brightness()-80
	clearLead := 2 + (2-oneIf(isDarker && areaOf(p.box) > 200))*oneIf(isBetterJoined || isRinged || p.joined < 0.7 && p.edge < 0.95) + 3*oneIf(p.trodden > other.trodden+0.5)
	if clearLead == 2 && isDarker && p.edge > max(other.edge-0.05, 0.7) && p.cellsOf(p.walled).thickShare() < 0.8 {
		clearLead = 1 // a dark border is the custom
	}
	return other.logOdds > p.logOdds-clearLead || other.wall == p.floor && other.trodden == 0 && p.isReversible()
}

// isReversible reports whether the walls are wide, plain spaces with no ring, and nothing stands on the floor, so that the two could be swapped.
func (p *plan) isReversible() bool {
	if !p.wall.isPlain() || p.edge <= 0.25 || p.edge >= 0.82 {
		return false
	}
	walls := p.cellsOf(p.walled)
	return walls.share(walls.whole()) > 0.38 && walls.thickShare() > 0.65 && p.writing(p.floor) == 0
}

// faceShare is the share of the changes of look, from one cell to the next, that the walls account for.
func (p *plan) faceShare() float64 {
	var faces, all float32
	hasDarkWalls := p.wall.isDark() || p.wall.isPlain() && p.wall.colour.isGrey() && p.wall.colour.brightness() < 140
	for sm := range p.allSeams(p.box) {
		isFace := p.isWall[sm.cell] != p.isWall[sm.before]
		if isFace || p.of[sm.cell] != p.of[sm.before] {
			change := min(p.squares[sm.cell].distance(p.squares[sm.before].look), 4*sameLook)
			// Beside dark walls, bright paint is a search's, and says nothing against them.
			a, b := p.looks[sm.cell].colour, p.looks[sm.before].colour
			if isPaint := a.isBright() && b.isBright() && (!a.isGrey() || !b.isGrey()); hasDarkWalls && !isFace && isPaint {
				change /= 4
			}
			faces, all = faces+change*float32(oneIf(isFace)), all+change
		}
	}
	return float64((faces + 1) / (all + 1))
}

// cellsOf returns a mask of the box.
func (p *plan) cellsOf(is func(int) bool) mask {
	cells := p.in(p.box)
	return maskOf(p.box.Dx(), p.box.Dy(), func(k int) bool { return is(cells[k]) })
}
