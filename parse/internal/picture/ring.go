package picture

import (
	"image"
	"slices"

	"github.com/rollbot/rollbot/solver"
)

// withRing adds the rows and columns of solid wall that lie round the grid.
// They show no sides of their own, so only their look and width tell them from the page.
func (g grid) withRing() grid {
	looks := g.looks()
	inside, _ := groupLooks(looks)
	lined := slices.ContainsFunc(inside[:min(2, len(inside))], g.hasGridLines)
	var around []look
	for _, d := range solver.Directions {
		if strip := g.strip(d, 1); g.shows(strip[0].cell) {
			around = append(around, g.lookOf(strip[len(strip)/2].cell), g.lookOf(strip[0].cell))
		}
	}
	paints, _ := groupLooks(around)
	// The commonest look is probably the floor's, and a page of that look is no ring.
	slices.SortStableFunc(paints, func(a, b *group) int { return int(oneIf(a.matches(inside[0].look)) - oneIf(b.matches(inside[0].look))) })
	for _, paint := range paints {
		rank := slices.IndexFunc(inside, func(other *group) bool { return len(other.cells) > 1 && other.matches(paint.look) })
		if rank == 0 && 4*len(inside[0].cells) > 3*g.cells() && g.pitch() >= minLinePitch {
			continue
		}
		if box, ok := g.ringOf(paint.look, rank, lined); ok && !g.shutsOut(paint.look, looks, box) {
			return g.cropped(box)
		}
	}
	return g
}

// isSolid reports whether nearly all the cells of a strip have one look.
func (g grid) isSolid(strip []side, l look) bool {
	others := countOf(strip, func(sd side) bool { return !g.shows(sd.cell) || !g.lookOf(sd.cell).matches(l) })
	return others <= (len(strip)+2)/7
}

// hasGridLines reports whether the cells of a plain kind have lines between them.
func (g grid) hasGridLines(kind *group) bool {
	var lined, all int
	for k := 1; k < len(kind.cells) && all < 30; k++ {
		if i := kind.cells[k]; kind.cells[k-1] == i-1 && g.depth(i) > 0 {
			all++
			lined += int(oneIf(g.seamAt(side{g.cell(i), solver.Left}, wholeSide, kind.colour).hasLine()))
		}
	}
	return kind.isPlain() && all > 2 && 10*lined > 7*all
}

// ringOf returns the grid's box with the strips of one look that lie round it.
// The rank is that of the look among those inside, or -1.
func (g grid) ringOf(paint look, rank int, lined bool) (image.Rectangle, bool) {
	var solid, exact, own, cut int
	depths := map[solver.Direction]int{}
	for _, d := range solver.Directions {
		depth, ends := g.depthOf(d, paint)
		isOwn := g.isSolid(g.strip(d, 0), paint)
		switch {
		case ends && (depth == 1 || rank >= 0 && !lined):
			depths[d] = depth
			exact++
		case isOwn:
			own++
		case depth > 0:
			depths[d] = 1
			solid++
		case g.endsPicture(g.strip(d, 0)[0], 0.35):
			cut++
		}
	}
	isWhole := solid+exact+own == len(solver.Directions)
	for d := range depths {
		if solid > 0 {
			depths[d] = 1
		}
	}
	box := image.Rect(-depths[solver.Left], -depths[solver.Up], g.cols()+depths[solver.Right], g.rows()+depths[solver.Down])
	switch {
	case solid+exact == 0, lined && (solid > 0 || rank == 0):
		return box, false
	case rank < 0:
		return box, isWhole && solid == 0 && !g.noisy && !g.isFramed(paint.colour)
	}
	return box, isWhole || rank > 0 && exact+own+cut == len(solver.Directions)
}

// isFramed reports whether a line runs round the grid.
func (g grid) isFramed(page colour) bool {
	return shareOf(g.strip(solver.Left, 0), func(sd side) bool { return g.seamAt(sd, wholeSide, page).hasLine() }) > 0.6
}

// shutsOut reports whether the grid has a ring of its own, with passages inside
// it that look like what lies outside. That is then the page, unless it is dark and one cell wide.
func (g grid) shutsOut(paint look, looks []look, ring image.Rectangle) bool {
	const doors = 2
	like := maskOf(g.cols(), g.rows(), func(i int) bool { return looks[i].matches(paint) })
	within := like.whole().Inset(1)
	gaps := like.count(like.whole()) - like.count(within)
	if within.Empty() || gaps > doors+(g.rows()+g.cols())/25 {
		return false
	}
	var edge []look
	for i, l := range looks {
		if g.depth(i) == 0 {
			edge = append(edge, l)
		}
	}
	own, _ := groupLooks(edge)
	if gaps > 0 && paint.colour.brightness() < own[0].colour.brightness() && g.endsPicture(g.strip(solver.Left, 1)[0], 0.3) && ring == like.whole().Inset(-1) {
		return false
	}
	passages := maskOf(g.cols(), g.rows(), func(i int) bool {
		isRing := func(k *group) bool { return len(k.cells) > doors && k.matches(looks[i]) }
		return like.on[i] || g.depth(i) > 0 && !slices.ContainsFunc(own, isRing)
	})
	return slices.ContainsFunc(passages.parts(), func(p part) bool { return 4*len(p.members) > areaOf(within) })
}

// depthOf counts the strips of one look beyond an edge of the grid, and reports
// whether they end just where a cell does. A line between two cells of that look is the board's edge.
func (g grid) depthOf(d solver.Direction, paint look) (depth int, ends bool) {
	const deepest, tolerance = 3, 0.12
	alike := slices.DeleteFunc(g.strip(d, 0), func(sd side) bool { return !g.lookOf(sd.cell).matches(paint) })
	if paint.isPlain() && shareOf(alike, func(sd side) bool { return g.seamAt(sd, wholeSide, paint.colour).hasLine() }) > 0.6 {
		return 0, false
	}
	for depth < deepest && g.isSolid(g.strip(d, depth+1), paint) {
		depth++
	}
	at, near := g.sampler(0), max(tolerance, 1.5/g.pitch())
	endsHere := func(sd side) bool {
		isPaint := func(out float64) bool { return at(sd.at(0.5, out)).isNear(paint.colour, faintInk+paint.spread) }
		return (isPaint(-min(near, 0.5)) || !paint.isPlain()) && (g.endsPicture(sd, near) || !isPaint(near))
	}
	return depth, depth > 0 && shareOf(g.strip(d, depth), endsHere) > 0.7
}
