package picture

import (
	"math"
	"slices"

	"github.com/rollbot/rollbot/solver"
)

// endsElsewhere reports whether the picture shows that the board does not end at an edge.
func (a audit) endsElsewhere(d solver.Direction) bool {
	return !a.wall.isNear(a.floor, 1.4*faintInk) && (a.isCropped(d) || a.endsAmongWalls(d) || a.leadsToWalls(d) || a.leadsToPaint(d) || a.leadsToMark(d) || a.lacksSide(d) || a.lacksFloor(d))
}

// ray returns the colours on a line out through a side.
func (a audit) ray(s side, along, from, to float64) (colours []colour) {
	for out := from; out <= to; out += min(0.05, 1/a.grid.pitch()) {
		colours = append(colours, a.at(s.at(along, out)))
	}
	return colours
}

// hasWall reports whether a wall runs outwards between two depths, in the middle of a side if walls are blocks, and otherwise at its start.
func (a audit) hasWall(s side, from, to float64) bool {
	runs := func(along float64) bool { return shareOf(a.ray(s, along, from, to), a.isWall) == 1 }
	if a.HasThinWalls() {
		return slices.ContainsFunc([]float64{0, -0.04, 0.04, -0.08, 0.08}, runs) && !a.isWall(a.at(s.at(0.5, to)))
	}
	return runs(0.5)
}

// isCropped reports whether the picture ends part of the way across a strip that has both walls and passages.
func (a audit) isCropped(d solver.Direction) bool {
	g := a.grid
	overhang := g.overhang(g.whole(), d)
	isWhole := a.isPerfect && (overhang < 0.3 || len(a.Tiles) > 400) // it has lost only its border
	if overhang > 0.7 || math.Abs(overhang) < max(0.17, 2.5/g.pitch()) || isWhole {
		return false
	}
	depth := overhang - 1.2/g.pitch()
	from := depth
	if a.HasThinWalls() { // one may close the way
		from = min(depth, 0) - 0.3
	}
	isWay := func(s side) bool {
		return !a.isBlock(s.cell) && !slices.ContainsFunc(a.ray(s, 0.5, from, depth), a.isWall)
	}
	walls := countOf(g.outerSides(d), func(s side) bool { return a.hasWall(s, depth-0.08, depth) })
	return walls > 1 && countOf(g.outerSides(d), isWay) > 2*int(oneIf(a.HasThinWalls() || overhang < 0))
}

// endsAmongWalls reports whether the picture ends just past a line that has many thin walls and many gaps, though the opposite edge is a border.
func (a audit) endsAmongWalls(d solver.Direction) bool {
	gaps := func(d solver.Direction) int {
		sides := a.grid.outerSides(d)
		return len(maskOf(len(sides), 1, func(n int) bool { return shareOf(a.ray(sides[n], 0.5, -0.2, 0.2), a.isFloor) == 1 }).parts())
	}
	return a.HasThinWalls() && !a.isPerfect && a.grid.overhang(a.grid.whole(), d) < 0.7 && gaps(d) > 2 && gaps(opposite(d)) < 2
}

// leadsToWalls reports whether a passage leads out through an edge, among more walls.
func (a audit) leadsToWalls(d solver.Direction) bool {
	overhang := a.grid.overhang(a.grid.whole(), d)
	walls := func(from, to float64) int {
		return countOf(a.grid.laterSides(d), func(s side) bool { return to < overhang && a.hasWall(s, from, to) })
	}
	isWay := func(s side) bool {
		ray := a.ray(s, 0.5, -0.3, 0.4)
		if a.HasThinWalls() { // a route may take it
			return !slices.ContainsFunc(ray, a.isWall)
		}
		return !a.isBlock(s.cell) && shareOf(ray, a.isFloor) >= 1-0.2*oneIf(a.isRuled)
	}
	if !slices.ContainsFunc(a.grid.outerSides(d), isWay) {
		return false
	}
	if a.HasThinWalls() {
		near := walls(0.1, 0.7) // a chart's ticks are shorter, and a title is further off
		return near > 1 || near == 1 && walls(1.1, 1.9) > 0
	}
	return walls(-0.3, 0.4) > 1
}

// leadsToPaint reports whether a passage leads out to a cell that is filled, as a mark is, in a strip of the blocks' colour.
func (a audit) leadsToPaint(d solver.Direction) bool {
	if a.HasThinWalls() || a.grid.overhang(a.grid.whole(), d) < 0.9 {
		return false
	}
	sides, beyond := a.grid.outerSides(d), func(s side) look { return lookOf(a.middleOf(s.cell.Step(d))) }
	return shareOf(sides, func(s side) bool { return beyond(s).colour.isNear(a.wall, sameLook) }) > 0.6 &&
		slices.ContainsFunc(sides, func(s side) bool {
			return !a.isBlock(s.cell) && beyond(s).isPlain() && !beyond(s).colour.isNear(a.wall, sameLook)
		})
}

// leadsToMark reports whether a board with no ring and no marks has a spot of paint on bare floor, in the middle of a cell just past an edge.
func (a audit) leadsToMark(d solver.Direction) bool {
	if len(a.Marks) > 0 || a.HasThinWalls() || a.isRinged() || a.grid.overhang(a.grid.whole(), d) < 0.9 {
		return false
	}
	return slices.ContainsFunc(a.grid.outerSides(d), func(s side) bool {
		middle := lookOf(a.grid.patch(s.cell.Step(d), 0.35, 4).pix)
		return middle.isPlain() && !middle.colour.isGrey() && !a.isFloor(middle.colour) && shareOf(a.grid.corners(s.cell.Step(d), 0.1), a.isFloor) == 1
	})
}

// lacksSide reports whether blocks run along three edges, and the fourth side of their ring is one strip further out or further in.
func (a audit) lacksSide(d solver.Direction) bool {
	walls := func(d solver.Direction, n int) float64 {
		return shareOf(each(a.grid.along(a.grid.whole(), d, n), a.grid.cell), a.isBlock)
	}
	if walls(d, 0) > 0.85 || countOf(solver.Directions[:], func(side solver.Direction) bool { return walls(side, 0) > 0.85 }) < 3 {
		return false
	}
	isBlock := func(s side) bool { return a.isWall(medianColour(a.ray(s, 0.5, 0.1, 0.45))) }
	return walls(d, 0) == 0 && walls(d, -1) == 1 || a.grid.overhang(a.grid.whole(), d) > 0.45 && shareOf(a.grid.outerSides(d), isBlock) > 0.85
}

// lacksRing reports whether walls one cell deep lie just past three edges, or two, and the picture ends with the others.
func (a audit) lacksRing() bool {
	if a.HasThinWalls() || a.isRinged() {
		return false
	}
	g := a.grid
	isWalled := func(d solver.Direction) bool {
		return g.shareBeyond(d, 0.2, a.wall, sameLook) > 0.9 && g.shareBeyond(d, 0.8, a.wall, sameLook) > 0.9 && g.shareBeyond(d, 1.2, a.wall, sameLook) == 0
	}
	walled := countOf(solver.Directions[:], isWalled)
	flush := countOf(solver.Directions[:], func(d solver.Direction) bool { return g.overhang(g.whole(), d) < 0.3 })
	return walled >= 2 && flush > 0 && walled+flush == len(solver.Directions)
}

// lacksFloor reports whether bare floor runs on past all of an edge for about one strip, though it stops at the opposite edge or at both the others.
func (a audit) lacksFloor(d solver.Direction) bool {
	floor := func(d solver.Direction, out float64) float64 { return a.grid.shareBeyond(d, out, a.floor, faintInk) }
	if a.grid.overhang(a.grid.whole(), d) < 1.3 || a.grid.overhang(a.grid.whole(), opposite(d)) < 0.3 {
		return false
	}
	isOpen := shareOf(a.grid.outerSides(d), func(s side) bool { return !a.isBlock(s.cell) && shareOf(a.ray(s, 0.5, -0.1, 0.6), a.isFloor) == 1 }) > 0.7
	stops := func(side solver.Direction) bool { return floor(side, 0.3) == 0 }
	return isOpen && floor(d, 1.3) == 0 && (stops(opposite(d)) || countOf(solver.Directions[:], stops) == 2)
}
