package picture

import (
	"image"
	"slices"

	"github.com/rollbot/rollbot/solver"
)

// findBorder puts each edge of a tree's box on the innermost line near a seed's at which the maze ends.
func (t *tree) findBorder(seed image.Rectangle) (isFound bool) {
	const inwards, outwards = 3, 2
	t.box = seed
	moved := map[solver.Direction]int{}
	for range 3 { // each edge is judged between the two beside it
		isFound = true
		for _, d := range solver.Directions {
			from, n := grown(t.box, d, -moved[d]), -min(inwards, wayOf(d).of(seed.Size())/3)
			for n <= outwards && !t.endsAt(grown(from, d, n), d) {
				n++
			}
			if n > outwards {
				isFound = false
				continue
			}
			t.box, moved[d] = grown(from, d, n), n
		}
	}
	return isFound
}

// endsAt reports whether an edge of a box is closed, and no gap in it leads to more of the maze.
func (t *tree) endsAt(box image.Rectangle, d solver.Direction) bool {
	if !t.isClosed(box, d) {
		return false
	}
	w, next := wayOf(d), grown(box, d, 1)
	hasGap := slices.ContainsFunc(t.edge(box, d), func(sm seam) bool {
		return t.place(sm) < 0.75 && slices.ContainsFunc(t.link(sm)[:], func(l lane) bool {
			return min(l.before.distance(t.paint), l.line.distance(t.paint), l.after.distance(t.paint)) > t.contrast/4
		})
	})
	if !hasGap || !next.In(t.page) {
		return true
	}
	// A corridor has the same border as the rest. A margin ends in other ways, if at all.
	isAlike := func(box image.Rectangle, d solver.Direction, border []seam) bool {
		return t.isDrawn(box, d) || t.colourOf(t.edge(box, d)).isNear(t.colourOf(border), t.contrast/4)
	}
	strip := stripOf(box, d, 1)
	flanks := countOf(solver.Directions[:], func(side solver.Direction) bool {
		return wayOf(side) != w && t.doors(strip, side) == 0 && isAlike(strip, side, t.edge(box, side))
	})
	hasFarSide := t.isClosed(next, d) && isAlike(next, d, t.edge(next, opposite(d)))
	if w == 1 && t.wallShare() < 0.3 && !t.isDrawn(next, d) && t.hasType(strip) {
		return true
	}
	stubs := shareOf(slices.Collect(t.seams(strip, 1-w)), func(sm seam) bool { return t.place(sm) > 0.7 })
	isMaze, isApart := flanks+int(oneIf(hasFarSide)) >= 2 || stubs >= 0.3 || flanks > 0 && stubs > 0, flanks == 0 && t.doors(box, d) == 0
	// Few mazes have a corridor along one whole side with a single door.
	return !isMaze || isApart || stubs == 0 && t.doors(box, d) <= 1 && !t.isCorridor(strip, d) && (flanks < 2 || !hasFarSide)
}

// isCorridor reports whether a strip along an edge has a floor that is unlike the walls, and a wall at each end, or at one end and
// along its far side. That must stop at the open end, as the edge of a window would not.
func (t *tree) isCorridor(strip image.Rectangle, d solver.Direction) bool {
	isWalled := func(box image.Rectangle, side solver.Direction) bool {
		links := t.edge(box, side)
		isCropped := t.wallShare() > 0.4 && t.overhang(box, side) < -0.15 // the picture ends with the rooms, as that of a maze with no ring does
		return isCropped || len(links) > 0 && (t.place(links[len(links)/2]) > 0.7 || t.colourOf(links).isNear(t.paint, t.contrast/4))
	}
	open := only(solver.Directions[:], func(side solver.Direction) bool { return wayOf(side) != wayOf(d) && !isWalled(strip, side) })
	switch {
	case len(open) == 2, t.colourOf(slices.Collect(t.seams(strip, 1-wayOf(d)))).isNear(t.paint, t.contrast/2):
		return false
	case len(open) == 0:
		return true
	}
	past := stripOf(strip, open[0], 1)
	return isWalled(strip, d) && (t.overhang(strip, open[0]) < 0.15 || !isWalled(past, d) || slices.ContainsFunc(t.edge(past, d), t.hasClearLane))
}

// hasWayAcross reports whether a strip in the middle, parallel to an edge, is open from end to end, as the page between two mazes is.
func (t *tree) hasWayAcross(d solver.Direction) bool {
	w, size := wayOf(d), wayOf(d).of(t.box.Size())
	for depth := 3; depth < size-3; depth++ {
		strip := stripOf(t.box, d, -depth)
		doors := countOf(solver.Directions[:], func(side solver.Direction) bool { return wayOf(side) != w && t.doors(strip, side) > 0 })
		if doors == 2 && !slices.ContainsFunc(slices.Collect(t.seams(strip, 1-w)), func(sm seam) bool { return t.place(sm) > 0.5 }) {
			return true
		}
	}
	return false
}

func (t *tree) isClosed(box image.Rectangle, d solver.Direction) bool {
	return box.In(t.page) && t.doors(box, d) <= 1+(1-wayOf(d)).of(box.Size())/6
}

// doors counts the links along one edge of a box that nothing closes: no wall, no change of colour, and not the picture's edge.
func (t *tree) doors(box image.Rectangle, d solver.Direction) int {
	if t.overhang(box, d) < nearEdge {
		return 0
	}
	return countOf(t.edge(box, d), func(sm seam) bool { return t.place(sm) < 0.5 && t.hasClearLane(sm) })
}

// isDrawn reports whether a line along one edge of a box is as unlike the rooms inside it as a wall is.
func (t *tree) isDrawn(box image.Rectangle, d solver.Direction) bool {
	return shareOf(t.edge(box, d), func(sm seam) bool {
		l := t.link(sm)[0]
		if d == solver.Down || d == solver.Right {
			l.after = l.before
		}
		return t.place(sm) > 0.7 || l.line.distance(l.after) > 0.6*t.contrast
	}) > 0.7
}

func (t *tree) hasClearLane(sm seam) bool {
	return slices.ContainsFunc(t.link(sm)[:], func(l lane) bool {
		return max(l.line.distance(l.before), l.line.distance(l.after)) < t.contrast/2 && l.line.distance(t.paint) > t.contrast/4
	})
}

// edge returns the links along one edge of a box.
func (t *net) edge(box image.Rectangle, d solver.Direction) []seam {
	w := wayOf(d)
	return each(t.along(box, d, int(oneIf(d == solver.Down || d == solver.Right))), func(i int) seam { return seam{i - t.stride(w), i, w} })
}

func (t *net) colourOf(links []seam) colour {
	return medianColour(each(links, func(sm seam) colour { return t.link(sm)[0].line }))
}
