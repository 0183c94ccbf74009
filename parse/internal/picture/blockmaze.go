package picture

import (
	"image"
	"math"
	"slices"

	"github.com/rollbot/rollbot/solver"
)

// A blockMaze is a tree whose posts, links and rooms are each a cell of a sheet.
type blockMaze struct {
	*sheet
	tree  *tree
	inner image.Rectangle // the cells inside the ring
	// isVaried means that the walls are a picture, in which any colour may be found.
	isVaried bool
	looks    []look // of the walls among them
	floor    colour
}

// blocks lays out a tree whose walls are as wide as its rooms, with whatever ring it has. It
// returns nil if the cells are not as the tree has them.
func (t *tree) blocks() *layout {
	whole := image.Rectangle{t.box.Min.Mul(2).Add(image.Pt(1, 1)), t.box.Max.Mul(2)}.Inset(-margin)
	s := grid{t.frame, latticeOf(t.rulings[0].parted(), t.rulings[1].parted())}.cropped(whole).squared()
	m := blockMaze{sheet: s, tree: t, inner: s.whole().Inset(margin)}
	walls := only(s.in(m.inner), func(i int) bool { p := s.point(i).Add(whole.Min); return p.X%2+p.Y%2 == 0 })
	for _, sm := range t.walls {
		walls = append(walls, s.number(t.squareAt(sm).Sub(whole.Min)))
	}
	kinds := kindsOf(walls, s.lookAt, s.tolerance())
	m.isVaried = len(kinds) > 6 && 2*len(kinds[0].cells) < len(walls) && s.pitch() >= minInkPitch
	for _, k := range first(kinds, 30) {
		if m.isVaried || s.pitch() < minInkPitch && len(k.cells) > 1 || 6*len(k.cells) > len(kinds[0].cells) {
			m.looks = append(m.looks, k.look)
		}
	}
	m.floor = m.groundOf(only(spaced(m.in(m.inner), 99), func(i int) bool { return !m.isWall(i) }))
	for _, room := range only(t.in(t.box), t.isShut) {
		if i := s.number(t.squareAt(seam{room, room, 0}).Sub(whole.Min)); m.isWall(i) {
			walls = append(walls, i)
		}
	}
	if t.isBraid() {
		walls = m.withoutMissingPosts(walls)
	}
	box, ok := m.ringed()
	b := s.plainLayout(box)
	for _, i := range walls {
		*b.tile(i) = solver.Wall
	}
	if !ok || !m.agreesWith(b) {
		return nil
	}
	ring := only(b.cells, func(i int) bool { return !s.point(i).In(m.inner) })
	hasPattern := s.patternOf(walls, only(s.in(m.inner), func(i int) bool { return *b.tile(i) == solver.Floor }))
	odd := only(ring, func(i int) bool { return s.squares[i].kind != nil && !hasPattern(i) })
	for _, i := range ring {
		if isLetter := len(odd) <= 2 && slices.Contains(odd, i); !isLetter && !m.isDoor(i, b) {
			*b.tile(i) = solver.Wall
		}
	}
	// Writing over a ring opens many doors in it.
	if doors := only(ring, func(i int) bool { return *b.tile(i) == solver.Floor && !s.squares[i].hasGround() }); len(doors) > 3 {
		for _, i := range doors {
			b.doubt(i)
		}
	}
	return b
}

// withoutMissingPosts leaves out of some walls the few that are bare floor, as the posts in a hall are.
func (m blockMaze) withoutMissingPosts(walls []int) []int {
	kept := only(walls, func(i int) bool { return m.isWall(i) || !m.squares[i].colour.isNear(m.floor, sameLook) })
	if 10*len(kept) < 9*len(walls) {
		return walls
	}
	return kept
}

// agreesWith reports whether each post looks like a wall and no room does, since a tree goes only by the links.
func (m blockMaze) agreesWith(b *layout) bool {
	open := only(m.in(m.inner), func(i int) bool { return *b.tile(i) == solver.Floor })
	floor, wall := kindsOf(open, m.lookAt, m.tolerance())[0].look, m.looks[0]
	near := min(floor.distance(wall)/4, 2*sameLook)
	return !slices.ContainsFunc(m.in(m.inner), func(i int) bool {
		p, own := m.point(i).Sub(m.inner.Min), m.lookAt(i)
		if p.X%2+p.Y%2 == 2 && *b.tile(i) == solver.Wall {
			return own.distance(floor) < near || own.isPlain() && !m.isWall(i) && !m.isVaried && m.pitch() >= minInkPitch
		}
		return *b.tile(i) == solver.Floor && own.distance(wall) < min(near, sameLook)
	})
}

// slack is how far apart the colours of two walls may be.
func (m blockMaze) slack() float32 { return max(m.tree.contrast/6, 1.5*sameLook) }

// fromWalls is how far a cell's look is from any of the walls'.
func (m blockMaze) fromWalls(i int) float32 {
	q, least := &m.squares[i], float32(math.MaxFloat32)
	for _, l := range m.looks {
		if least = min(least, q.distance(l)); q.hasGround() && l.isPlain() && q.ground.isNear(l.colour, sameLook) {
			return 0
		}
	}
	return least
}

func (m blockMaze) isWall(i int) bool {
	return m.squares[i].kind != nil && m.fromWalls(i) < m.slack()
}

// isLikeWalls reports whether a cell has nothing written on it that the walls lack.
func (m blockMaze) isLikeWalls(i int) bool { return m.isPlain(i) || !m.looks[0].isPlain() }

// isDoor reports whether a cell of a ring is like the floor inside it, or stands out from the ring as a mark does.
func (m blockMaze) isDoor(i int, b *layout) bool {
	isCorner := !slices.ContainsFunc(sideSteps, func(step image.Point) bool { return m.point(i).Add(step).In(m.inner) }) && b.box.Inset(1) == m.inner
	isShutOff := isCorner && countOf(m.near(i, 1, b.box), m.isWall) == 2
	if len(m.looks) > 1 && !isCorner && m.squares[i].kind != nil && (look{colour: m.floor}).showsAt(m.grid.corners(m.cell(i), 0.1)) {
		return true // whatever stands in it has the colour of some wall
	}
	if m.squares[i].kind == nil || m.isWall(i) || isShutOff || isCorner && m.squares[i].colour.hue().isNear(colour{}, 2*faintInk) { // a rounded corner shows the page
		return false
	}
	for _, j := range m.neighbours(i) {
		if m.point(j).In(m.inner) && *b.tile(j) == solver.Floor && 2*m.squares[i].distance(m.squares[j].look) < m.fromWalls(i) {
			return true
		}
	}
	if m.isSpiltOn(i) {
		return false
	}
	near := only(m.near(i, 4, b.box), func(j int) bool { return !m.point(j).In(m.inner) })
	ring := medianColour(each(near, func(j int) colour { return m.squares[j].colour }))
	return !m.isVaried && !m.squares[i].colour.isNear(ring, m.slack())
}

// isSpiltOn reports whether a cell of a ring has paint on its inner side alone, from a mark that is larger than its own cell.
func (m blockMaze) isSpiltOn(i int) bool {
	at, paint := m.sampler(0), m.looks[0]
	for d, j := range m.neighbours(i) {
		if inner := m.squares[j]; m.point(j).In(m.inner) && paint.isPlain() && inner.isPlain() {
			s := side{m.cell(i), d}
			return at(s.at(0.5, -0.15)).isNear(inner.colour, faintInk) && at(s.at(0.5, -0.85)).isNear(paint.colour, faintInk)
		}
	}
	return false
}

// ringed returns the inner box with the strips of wall round it. A maze has them on all sides, on none, or on two that meet if its
// size is even. Any other number may include a bar or a page, so then each must be one cell deep, or the rest be cropped.
func (m blockMaze) ringed() (_ image.Rectangle, ok bool) {
	walls := func(d solver.Direction, n int) float64 {
		return shareOf(m.along(m.inner, d, n), func(i int) bool { return m.isWall(i) || n == 1 && m.isVaried && m.squares[i].kind != nil })
	}
	box, inner := m.inner, m.cropped(m.inner)
	var walled []solver.Direction
	atEdge := 0
	for _, d := range solver.Directions {
		overhang := m.overhang(m.inner, d)
		// A maze with an even number of rows has a double wall on one side.
		isWhole := overhang > 1.8 && shareOf(m.along(m.inner.Inset(-1), d, 1), m.isLikeWalls) == 1
		isDouble := isWhole && walls(d, 2) > 0.9 && walls(d, 3) == 0 && walls(opposite(d), 2) < 0.5 && m.tree.wallShare() < 0.55
		// A ring may be thinner than the other walls, or be cut by the picture's edge.
		isPainted := inner.shareBeyond(d, 0.2, m.tree.paint, m.tree.contrast/float32(2+2*oneIf(m.pitch() >= 10))) > 0.7
		isPainted = isPainted || m.isVaried && overhang > 0.3 && inner.shareBeyond(d, 0.2, m.floor, faintInk) < 0.2
		switch {
		case walls(d, 1) > 0.6 || isPainted:
			box, walled = grown(box, d, 1+int(oneIf(isDouble))), append(walled, d)
		case walls(d, 1) > 0 && shareOf(m.along(m.inner, d, 1), m.isPlain) == 1: // the passages go on
			return box, false
		case overhang < 0.25:
			atEdge++
		}
	}
	isPage := func(d solver.Direction) bool { return m.overhang(m.inner, d) > 1.5 && walls(d, 2) > 0.6 }
	if len(walled) == 3 && atEdge == 1 && slices.ContainsFunc(walled, isPage) { // the picture was cropped to the edge of a page
		return box.Union(m.inner.Inset(-1)), true
	}
	if len(walled) == 3 && !slices.Contains(walled, solver.Right) && m.hasWriting(solver.Down) { // a status bar, under walls on two sides
		box, walled = image.Rectangle{box.Min, m.inner.Max}, only(walled, func(d solver.Direction) bool { return d != solver.Down })
	}
	if len(walled) == 2 && walled[0] == opposite(walled[1]) && countOf(walled, m.isOneDeep) < 2 { // a window's title and foot
		return m.inner, true
	}
	return box, len(walled)%2 == 0 || !m.tree.isBraid() && countOf(walled, m.isOneDeep) == len(walled)
}

// isOneDeep reports whether the wall beyond an edge is of the same paint, has no writing, and gives way to neither wall nor floor where a cell would end.
func (m blockMaze) isOneDeep(d solver.Direction) bool {
	isWall := func(i int) bool { return m.isWall(i) && (m.fromWalls(i) < faintLine || !m.looks[0].isPlain()) }
	past := func(paint colour) float64 { return m.cropped(m.inner).shareBeyond(d, 1.25, paint, faintLine) }
	return shareOf(m.along(m.inner, d, 1), isWall) > 0.85 && !m.hasWriting(d) &&
		m.overhang(m.inner, d) > 0.85 && max(past(m.tree.paint), past(m.floor)) < 0.5
}

// hasWriting reports whether something is written on the plain wall beyond an edge.
func (m blockMaze) hasWriting(d solver.Direction) bool {
	return m.looks[0].isPlain() && slices.ContainsFunc(m.along(m.inner.Inset(-1), d, 0), func(i int) bool { return m.isWall(i) && m.squares[i].spread > 5 })
}
