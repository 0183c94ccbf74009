package picture

import (
	"image"
	"slices"

	"github.com/rollbot/rollbot/solver"
)

// bounded mends a box by what the walls show, and reports whether the board plainly ends there.
func (t *web) bounded(box image.Rectangle) (_ image.Rectangle, isClosed bool) {
	surveyed := box
	closes, isMaze := t.endsCell, 2*len(only(slices.Collect(t.allSeams(box)), t.isWalled)) > areaOf(box)
	if isMaze {
		closes, box = t.closes, t.extent(box, t.isWall, t.closes)
	}
	box = t.walledIn(box)
	for _, d := range solver.Directions {
		box = t.peeled(box, d, isMaze)
		if isMaze {
			box = t.withoutPanel(box, d)
		}
	}
	for _, d := range []solver.Direction{solver.Up, solver.Down} {
		if box.Dy() > 3 && t.isCaption(box, d) {
			box = grown(box, d, -1)
		}
	}
	box = t.reopened(box, surveyed)
	return box, everySide(func(d solver.Direction) bool {
		goesOn := t.goesOnPast(box, d) || wayOf(d) == 1 && t.beyond(t.along(box, d, 0), d, t.isWall) < 0.7 && t.hasTitle(box, d)
		// A maze's border may be mostly doors, if no line runs on past it.
		isAlone := isMaze && t.flanks(t.along(box, d, 1), wayOf(d), t.hasLine) == 0
		// The page beyond a maze that was cut off has no border at its ends.
		goesOn = goesOn || t.flanks(t.along(box, d, 0), wayOf(d), t.separates) == 0 && t.flanks(t.along(box, d, -1), wayOf(d), t.isWall) == 2 && t.overhang(box, d) < 0.3
		return t.beyond(t.along(box, d, 0), d, closes) >= 0.6-0.25*oneIf(isAlone) && t.overhang(box, d) >= -0.3 && !goesOn
	})
}

// walledIn returns the bounds of the walls inside a box, if they are the border of a maze. What is left over is its margin.
func (t *web) walledIn(box image.Rectangle) image.Rectangle {
	var bounds image.Rectangle // of the corners at which walls end
	for sm := range t.allSeams(box) {
		if from := t.point(sm.cell); t.isWalled(sm) {
			bounds = bounds.Union(image.Rectangle{from, from.Add(image.Pt(1+int(sm.way), 2-int(sm.way)))})
		}
	}
	bounds.Max = bounds.Max.Sub(image.Pt(1, 1))
	hasBorder := func(box image.Rectangle, share float64) bool {
		return everySide(func(d solver.Direction) bool { return t.beyond(t.along(box, d, 0), d, t.isWall) >= share })
	}
	if 2*areaOf(bounds) > areaOf(box) && hasBorder(bounds, 1) { // no door leads to the rest
		return bounds
	}
	if min(bounds.Dx(), bounds.Dy()) < 3 || !hasBorder(bounds, 0.7) || t.hasGridLines(t.along(box, solver.Up, 0)) {
		return box
	}
	// A frame is apart from the board on opposite sides. A border that is apart on one has a corridor inside it.
	if before, after := bounds.Min.Sub(box.Min), box.Max.Sub(bounds.Max); hasBorder(box, 0.7) && before.X*after.X+before.Y*after.Y == 0 {
		return box
	}
	return bounds
}

// closes reports whether a maze could end at a joint.
func (t *web) closes(i int, w way) bool {
	if t.isWall(i, w) || t.endsPicture(i, w) {
		return t.isWall(i, w) || t.endsCell(i, w)
	}
	// A border may be far heavier than the walls, have another colour, or be the edge of a page.
	a, b := t.squares[i-t.stride(w)], t.squares[i]
	return t.separates(i, w) && (a.ground.distance(b.ground) > sameLook || t.partial[w][i] > t.light || t.hasGridLine(i, w) && t.joints[w][i].line > 4*faintInk)
}

// peeled leaves out the strips along an edge of a maze that lie outside its border.
func (t *web) peeled(box image.Rectangle, d solver.Direction, isMaze bool) image.Rectangle {
	w, peeled := wayOf(d), box
	for rest := box; min(rest.Dx(), rest.Dy()) > 3; {
		strip := t.along(rest, d, 0)
		walls := shareOf(strip[1:], func(i int) bool { return t.isWall(i, 1-w) })
		isFlanked := t.flanks(strip, w, t.isWall) > 0
		if walls > 0.5-0.35*oneIf(isFlanked) || !isMaze && t.isRuledIn(rest, d) {
			break
		}
		rest = grown(rest, d, -1)
		inner, outer := t.beyond(t.along(rest, d, 0), d, t.isWall), t.beyond(strip, d, t.isWall)
		isEmpty := walls == 0 && shareOf(strip, func(i int) bool { return t.squares[i].kind == t.squares[strip[len(strip)/2]].kind }) > 0.9
		isPastBorder := !isFlanked && (outer < 0.5 || t.flanks(t.along(rest, d, 0), w, t.isWall) == 2)
		isPage := isEmpty && !isFlanked && inner > 0.5 && !t.groundOf(strip).isNear(t.groundOf(t.along(rest, d, 0)), faintInk)
		if inner == 1 && (isEmpty && (isMaze || !isFlanked) || outer < 0.9) || (inner > 0.75 || inner > 0.65 && walls == 0 && grown(rest, d, 1) == box) && isPastBorder || isPage {
			peeled = rest
		}
	}
	return peeled
}

// isCaption reports whether the top or bottom row is a line of type outside a border, whose letters would pass for walls.
func (t *web) isCaption(box image.Rectangle, d solver.Direction) bool {
	walls := func(depth int) float64 { return t.beyond(t.along(box, d, -depth), d, t.isWall) }
	flanks := func(depth int) int { return t.flanks(t.along(box, d, -depth), 1, t.isWall) }
	return walls(1) > 0.7 && walls(0) < 0.5 && (flanks(0) < flanks(1) || t.hasType(stripOf(box, d, 0)))
}

// hasCaptionAcross reports whether a line of type lies between the borders of two mazes, one above the other.
func (t *web) hasCaptionAcross(box image.Rectangle) bool {
	for y := box.Min.Y + 3; y < box.Max.Y-3; y++ {
		line := image.Rect(box.Min.X, y, box.Max.X, y+1)
		row := t.in(line)
		if min(t.beyond(row, solver.Up, t.isWall), t.beyond(row, solver.Down, t.isWall)) > 0.7 && t.flanks(row, 1, t.isWall) < 2 && t.hasType(line) {
			return true
		}
	}
	return false
}

// isRuledIn reports whether the strip along an edge has the floor and the grid lines of the next one in, and ends at the page. One
// that a wall shuts off, with no wall of its own, is a margin or holds coordinates.
func (t *web) isRuledIn(box image.Rectangle, d solver.Direction) bool {
	strip, inner, w := t.along(box, d, 0), t.along(box, d, -1), wayOf(d)
	isMargin := t.beyond(inner, d, t.isWall) == 1 && !slices.ContainsFunc(strip[1:], func(i int) bool { return t.isWall(i, 1-w) })
	floor := t.groundOf(strip)
	return !isMargin && t.hasGridLines(strip) && floor.isNear(t.groundOf(inner), sameLook) && !floor.isNear(t.groundOf(t.along(box, d, 1)), faintInk) && t.overhang(box, d) > 0.5
}

// withoutPanel leaves out whatever lies beyond a line across a maze, if it has few walls for a maze.
func (t *web) withoutPanel(box image.Rectangle, d solver.Direction) image.Rectangle {
	w, best := wayOf(d), box
	var walls, joints int
	for depth := 1; max(2*depth, depth+5) < w.of(box.Size()); depth++ {
		strip, rest := t.along(box, d, 1-depth), grown(box, d, -depth)
		walls, joints = walls+countOf(strip[1:], func(i int) bool { return t.isWall(i, 1-w) }), joints+len(strip)-1
		line := t.along(rest, d, 0)
		isCorridor := depth == 1 && t.flanks(strip, w, t.closes) == 2 && t.beyond(strip, d, t.closes) > 0.7
		mayBeBar := depth == 1 && t.squares[strip[0]].ground.isNear(t.squares[strip[len(strip)-1]].ground, faintLine)
		isSealed := 4*depth < w.of(box.Size()) && t.beyond(line, d, t.isWall) == 1 && 10*walls < 8*joints
		if isSealed || t.beyond(line, d, t.closes) > 0.8 && (4*walls < joints && !isCorridor || mayBeBar && t.isForeign(strip, rest)) {
			best = rest
		}
		walls, joints = walls+int(t.beyond(line, d, t.isWall)*float64(len(line))), joints+len(line)
	}
	return best
}

// goesOnPast reports whether the border runs on round more cells, into which a door leads.
func (t *web) goesOnPast(box image.Rectangle, d solver.Direction) bool {
	w, next := wayOf(d), t.along(box, d, 1)
	if !grown(box, d, 1).Inset(-1).In(t.whole()) {
		return false
	}
	hasDoor := t.beyond(t.along(box, d, 0), d, t.closes) < 1
	flanks := t.flanks(next, w, t.isWall)
	hasWalls := len(next) > 3 && countOf(next[1:], func(i int) bool { return t.isWall(i, 1-w) }) > 2 && t.beyond(t.along(box, d, 0), d, t.isWall) < 0.8
	if flanks == 2 && t.beyond(t.along(box, d, 0), d, t.isWall) < 0.8 { // a floor with a texture can seem to close its doors
		return true
	}
	return hasDoor && (hasWalls || flanks == 2 && (t.beyond(next, d, t.closes) > 0.5 || t.overhang(box, d) < 1) || flanks == 1 && t.beyond(next, d, t.isWall) > 0.7)
}

// reopened gives a box back the floor that its doors lead to, within a border of another colour than the walls.
func (t *web) reopened(box, outer image.Rectangle) image.Rectangle {
	if box.Empty() || !box.In(outer) || !everySide(func(d solver.Direction) bool { return t.beyond(t.along(outer, d, 0), d, t.hasLine) > 0.8 }) {
		return box
	}
	isApart := func(d solver.Direction) bool { return grown(box, d, 1).In(outer) }
	// A frame is apart from the board on opposite sides, and no wall ties it to the board.
	isTied := slices.ContainsFunc(solver.Directions[:], func(d solver.Direction) bool {
		return isApart(d) && slices.ContainsFunc(t.along(box, d, 1)[1:], func(i int) bool { return t.isWall(i, 1-wayOf(d)) })
	})
	for _, d := range slices.Repeat(solver.Directions[:], 3) { // a corridor may lead round two corners
		if own, next := t.along(box, d, 0), t.along(box, d, 1); isApart(d) && (isTied || !isApart(opposite(d))) {
			isFloor := t.groundOf(next).isNear(t.groundOf(own), faintLine) && shareOf(next, t.isPlain) > 0.75
			if isFloor && t.beyond(own, d, t.separates) < 1 {
				box = grown(box, d, MaxSide).Intersect(outer)
			}
		}
	}
	return box
}

// isFence reports whether a box has lines along two or more of its sides, and is not two mazes side by side.
func (t *web) isFence(box image.Rectangle) bool {
	walls := func(d solver.Direction, depth int) float64 { return t.beyond(t.along(box, d, -depth), d, t.isWall) }
	for _, d := range []solver.Direction{solver.Left, solver.Up} {
		partitions, length := 0, (1 - wayOf(d)).of(box.Size())
		for depth := 3; depth <= wayOf(d).of(box.Size())-3; depth++ {
			partitions += int(oneIf(walls(d, depth) >= 0.75))
			if walls(d, depth) == 1 && (length > 6 || partitions > 1) {
				return false
			}
		}
	}
	return !t.isVoid && countOf(solver.Directions[:], func(d solver.Direction) bool {
		return max(walls(d, 0), t.beyond(t.along(box, d, 0), d, t.hasLine)) > 0.5
	}) > 1
}
