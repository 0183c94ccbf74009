package picture

import (
	"slices"

	"github.com/rollbot/rollbot/solver"
)

// thinWallsAcross returns some of the walls that are crossed by going one way.
func (a audit) thinWallsAcross(w way) []seam {
	return spaced(only(slices.Collect(a.grid.seams(a.grid.whole(), w)), func(sm seam) bool { return a.Tiles[sm.before]&w.wall() != 0 }), 199)
}

func (a audit) paintOf(sm seam) colour {
	pix, _ := a.grid.crossing(sm, 0.3, 0.7, nil)
	return furthestFrom(a.floor, pix)
}

// hasRouteForWalls reports whether the thin walls on every other line have another colour, as a route does through cells of twice the size.
func (a audit) hasRouteForWalls() bool {
	const fewest = 10
	if a.isPerfect {
		return false
	}
	for w := range way(2) {
		var paints [2][]colour
		for _, sm := range a.thinWallsAcross(w) {
			line := w.of(a.grid.point(sm.cell)) % 2
			paints[line] = append(paints[line], a.paintOf(sm))
		}
		if min(len(paints[0]), len(paints[1])) < fewest || medianColour(paints[0]).isNear(medianColour(paints[1]), 3*faintInk) {
			return false
		}
	}
	return true
}

// besideUnreadLines returns the cells before the lines that were not read as walls. Those may be doors
// or dimmer walls, unless they are everywhere, as grid lines are.
func (a audit) besideUnreadLines() []solver.Cell {
	if a.isPerfect {
		return nil
	}
	var pix []colour
	strength := func(sm seam) float32 {
		least := float32(255)
		for from := 0.15; from < 0.8; from += 0.2 {
			var middle float32
			pix, middle = a.grid.crossing(sm, from, from+0.1, pix[:0])
			least = min(least, jointOf(pix, middle, float32(a.grid.pitch())).line)
		}
		return least
	}
	open := only(slices.Collect(a.grid.allSeams(a.grid.whole())), func(sm seam) bool { return !a.stopsAt(sm) })
	limit := max(faintInk, a.wall.distance(a.floor)/7) + 3*quantile(each(spaced(open, 199), strength), 0.4)
	lined := only(open, func(sm seam) bool { return strength(sm) > limit && !a.grid.partsPaints(sm, a.floor) })
	if len(lined) < max(3, len(open)/20) { // the edge of a route can make a few
		return nil
	}
	return each(lined, func(sm seam) solver.Cell { return a.grid.cell(sm.before) })
}

// besideMissedWalls returns the cells of a sparse board that have an open side with the walls' colour all along it, though out of its place.
func (a audit) besideMissedWalls() (cells []solver.Cell) {
	if a.isPerfect || a.isRuled || !a.isSparse() {
		return nil
	}
	for sm := range a.grid.allSeams(a.grid.whole()) {
		isBare := func(from float64) bool {
			pix, _ := a.grid.crossing(sm, from, from+0.1, nil)
			return !slices.ContainsFunc(pix, func(c colour) bool { return c.distance(a.wall) < c.distance(a.floor) })
		}
		if !a.stopsAt(sm) && !a.isBesideMark(sm) && !slices.ContainsFunc([]float64{0.15, 0.3, 0.45, 0.6, 0.75}, isBare) {
			cells = append(cells, a.grid.cell(sm.before))
		}
	}
	return cells
}

func (a audit) isBesideMark(sm seam) bool {
	return a.hasMarkAt(a.grid.cell(sm.before)) || a.hasMarkAt(a.grid.cell(sm.cell))
}

// besideBareWalls returns the cells before the walls round a mark that have none of the walls' colour at one end. Those are
// the mark's own edge, unless many walls are as short, as typed ones are.
func (a audit) besideBareWalls() (cells []solver.Cell) {
	if a.isPerfect || a.grid.pitch() < minRoundPitch {
		return nil
	}
	isShort := func(sm seam) bool {
		return slices.ContainsFunc([]float64{0.08, 0.82}, func(from float64) bool {
			pix, _ := a.grid.crossing(sm, from, from+0.1, nil)
			return !slices.ContainsFunc(middleHalf(pix), func(c colour) bool { return c.isNear(a.wall, 0.7*a.wall.distance(a.floor)) })
		})
	}
	areShort := func(w way) bool {
		return shareOf(only(spaced(a.thinWallsAcross(w), 20), func(sm seam) bool { return !a.isBesideMark(sm) }), isShort) > 0.25
	}
	for sm := range a.grid.allSeams(a.grid.whole()) {
		if a.isBesideMark(sm) && a.Tiles[sm.before]&sm.way.wall() != 0 && isShort(sm) && !areShort(sm.way) {
			cells = append(cells, a.grid.cell(sm.before))
		}
	}
	return cells
}
