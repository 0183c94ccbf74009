package picture

import (
	"image"
	"slices"
)

// ends returns the places in the box of the ball and the goal, if just two cells are unlike the rest. They are the same whatever the plan.
func (p *plan) ends() []int {
	ends := p.cellsOf(func(i int) bool { return p.squares[i].kind != nil && len(p.squares[i].kind.cells) <= 2 }).members()
	if len(ends) != 2 {
		return nil
	}
	return ends
}

// partsEnds reports whether the ends are far apart, and no room has both.
func (p *plan) partsEnds(ends []int, rooms []part) bool {
	const far = 8 // cells, across which the wrong floor would seldom join them
	if ends == nil {
		return false
	}
	apart := p.cropped(p.box).point(ends[0]).Sub(p.cropped(p.box).point(ends[1]))
	return apart.X*apart.X+apart.Y*apart.Y >= far*far && !slices.ContainsFunc(rooms, func(room part) bool {
		return slices.Contains(room.members, int32(ends[0])) && slices.Contains(room.members, int32(ends[1]))
	})
}

// hasRouteForWalls reports whether the walls are one coloured line from one end to the other.
func (p *plan) hasRouteForWalls(ends []int, walls mask) bool {
	if ends == nil || p.wall.colour.isGrey() {
		return false
	}
	line := maskOf(walls.w, walls.h, func(k int) bool { return walls.on[k] || slices.Contains(ends, k) })
	return len(line.parts()) == 1 && !slices.ContainsFunc(line.members(), func(k int) bool {
		x, y := k%line.w, k/line.w
		sides := countOf(sideSteps, func(step image.Point) bool { return line.at(x+step.X, y+step.Y) })
		return sides != 2-int(oneIf(slices.Contains(ends, k)))
	})
}
