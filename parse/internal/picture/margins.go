package picture

import (
	"image"
	"slices"

	"github.com/rollbot/rollbot/solver"
)

// is returns a test of whether the cell inside a side has one of some roles.
func (s *survey) is(roles ...role) func(side) bool {
	return func(sd side) bool { return slices.Contains(roles, s.squares[s.index(sd.cell)].role) }
}

func (s *survey) isBusy(sd side) bool { return s.squares[s.index(sd.cell)].look.busy }

// hasFloorColour allows a side of a cell that is off the grid.
func (s *survey) hasFloorColour(sd side) bool {
	return s.lookOf(sd.cell).colour.isNear(s.floor.colour, sameLook)
}

// ringedBox returns the grid's box, less any strips of the page that lie outside a ring of walls.
func (s *survey) ringedBox() image.Rectangle {
	const deepest, smallest = 2, 7
	whole, insets := image.Rect(0, 0, s.cols(), s.rows()), map[solver.Direction]int{}
	if s.floor == nil || min(s.rows(), s.cols()) < smallest && !s.isThin {
		return whole
	}
	if s.isThin {
		return s.linedBox()
	}
	for _, d := range solver.Directions {
		strip := s.strip(d, 0)
		for ; shareOf(strip, s.is(wall)) < 0.8; strip = s.strip(d, -insets[d]) {
			hasEnds := s.is(wall)(strip[0]) && s.is(wall)(strip[len(strip)-1])
			if isPage := !hasEnds && shareOf(strip, s.is(wall)) < 0.2 || shareOf(strip, s.is(other, unexplained)) > 0.2; !isPage || insets[d] == deepest {
				whole.Min.Y = int(oneIf(s.hasTitleBar()))
				return whole
			}
			insets[d]++
		}
	}
	return image.Rect(insets[solver.Left], insets[solver.Up], whole.Dx()-insets[solver.Right], whole.Dy()-insets[solver.Down])
}

// hasTitleBar reports whether the top row is the top of the picture too, has
// lettering but no walls, and is of a plain colour that the next row lacks.
func (s *survey) hasTitleBar() bool {
	top := s.strip(solver.Up, 0)
	bar := s.squares[s.cols()*2/3].look
	isBar := func(sd side) bool { return s.squares[s.index(sd.cell)].look.colour.isNear(bar.colour, faintLine) }
	return s.endsPicture(top[0], 0.5) && s.takesInPage(solver.Up) && !slices.ContainsFunc(top, s.is(wall)) && bar.isPlain() &&
		shareOf(top, isBar) > 0.7 && s.isBusy(top[0]) && !slices.ContainsFunc(s.strip(solver.Up, -1), isBar)
}

// linedBox returns the grid's box, less any strips of the page that lie outside its thin walls.
func (s *survey) linedBox() image.Rectangle {
	at := s.sampler(0)
	isLine := func(sd side) bool {
		isPaint := func(out float64) bool { return at(sd.at(0.5, out/s.pitch())).isNear(s.thin.colour, 1.5*faintInk) }
		return s.thin.isWall(stroke{weight: s.seamOn(sd).heft()}) || s.endsPicture(sd, 0.2) && (isPaint(-0.5) || isPaint(-1.5))
	}
	var bounds image.Rectangle
	walls := 0
	for _, st := range s.strokes {
		if x, y := st.at(0, 0); s.thin.isWall(st) {
			toX, toY := st.at(1, 0)
			bounds, walls = bounds.Union(image.Rect(int(x), int(y), int(toX)+1, int(toY)+1)), walls+1
		}
	}
	bounds.Max = bounds.Max.Sub(image.Pt(1, 1))
	isMaze := walls > 12 && 10*walls > 7*areaOf(bounds)
	margins := map[solver.Direction]int{solver.Left: bounds.Min.X, solver.Up: bounds.Min.Y, solver.Right: s.cols() - bounds.Max.X, solver.Down: s.rows() - bounds.Max.Y}
	for d, margin := range margins {
		// One strip may be a corridor, unless it is shut off, or has no wall of its own.
		inner := s.strip(d, -1)
		// A panel of buttons has lines of its own, but lettering too, and none of the floor.
		isPanel := s.isMaze() && !slices.ContainsFunc(s.strip(d, 0), s.hasFloorColour) && shareOf(s.strip(d, 0), s.isBusy) > 0.8 && shareOf(inner, s.isBusy) < 0.3
		isShutOff := margin > 0 && shareOf(inner, isLine) == 1 || isPanel
		isOutside := isMaze && (margin > 1 || margin == 1 && 4*countOf(inner, isLine) > 3*(len(inner)-2) && shareOf(s.strip(d, 0), isLine) < 0.5)
		if !isOutside {
			margins[d] = int(oneIf(isShutOff))
		}
	}
	return image.Rect(margins[solver.Left], margins[solver.Up], s.cols()-margins[solver.Right], s.rows()-margins[solver.Down])
}

// endsAt reports whether something shows that the board ends at one of the grid's edges.
func (s *survey) endsAt(d solver.Direction) bool {
	return shareOf(s.strip(d, 0), func(sd side) bool {
		return s.squares[s.index(sd.cell)].role == wall || s.endsPicture(sd, 0.35) || s.seamOn(sd).shows()
	}) > 0.65
}

// goesOnPast reports whether the board's cells carry on beyond one edge, if only for part of a cell.
func (s *survey) goesOnPast(d solver.Direction) bool {
	along, near := solver.Right, lanes{0.22, 0.27, 0.32, 0.37, 0.42}
	if d == solver.Left || d == solver.Right {
		along = solver.Down
	}
	if d == solver.Up || d == solver.Left {
		near = lanes{0.58, 0.63, 0.68, 0.73, 0.78}
	}
	own, next := s.strip(d, 0), s.strip(d, 1)
	if s.endsPicture(own[0], 0.42) {
		return false
	}
	at := s.sampler(0.1)
	isKnown := func(sd side) bool {
		middle, corner := at(sd.at(0.5, -0.68)), at(sd.at(0.22, -0.78))
		return slices.ContainsFunc(s.kinds, func(g *group) bool {
			return middle.isNear(g.colour, sameLook+g.spread) || corner.isNear(g.colour, sameLook+g.spread)
		})
	}
	shows := func(sd side) bool { return s.seamAt(side{sd.cell, along}, near, s.floor.colour).shows() }
	inner := countOf(next[:len(next)-1], func(sd side) bool { return shows(sd) && isKnown(sd) })
	// A maze's two side walls may be all that there is to see.
	isFlanked := s.isThin && shareOf(next, isKnown) > 0.8 && shows(next[len(next)-1]) && shows(side{next[0].cell.Step(opposite(along)), d})
	hasDoors := countOf(own, func(sd side) bool { return !s.seamOn(sd).shows() }) > 0
	if s.isMaze() && !hasDoors && s.thin.light == 0 {
		return false
	}
	runsOn := func(sd side) bool {
		whole := s.seamOn(side{sd.cell, along})
		return whole.shows() && abs(whole.offset()) < s.slop() && isKnown(sd) && isKnown(side{sd.cell.Step(along), d}) && s.seamOn(side{sd.cell.Step(opposite(d)), along}).shows()
	}
	return inner >= 2 && 5*inner >= len(next) || isFlanked && hasDoors || countOf(next[:len(next)-1], runsOn) >= 2
}

// lacksRing reports whether the board's own paint lies all along the outside of an edge, with no line to part them.
func (s *survey) lacksRing(d solver.Direction) bool {
	own, next := s.strip(d, 0), s.strip(d, 1)
	if s.wall == nil || s.photograph || !s.shows(next[0].cell) || s.ringShare(s.wall) > 0.75 {
		return false
	}
	if page := s.lookOf(next[len(next)/2].cell); !page.matches(s.wall.look) && s.hasGutters(page.colour) {
		return false
	}
	isPaint := func(sd side) bool {
		l := s.lookOf(sd.cell)
		return l.distance(s.wall.look) < 0.3*s.floor.distance(s.wall.look) || !s.floor.isPlain() && l.distance(s.floor.look) < 0.3*s.floor.distance(s.wall.look)
	}
	isParted := func(sd side) bool { return s.seamOn(sd).heft() > faintInk }
	return shareOf(next, isPaint) > 0.7 && (shareOf(own, isParted) < 0.5 || !s.floor.isPlain())
}

// hasAnnex reports whether just one strip of floor lies beyond one edge of an open
// board with thin walls, and none beyond the others. It may be a part that is walled off.
func (s *survey) hasAnnex(d solver.Direction) bool {
	isFloor := func(d solver.Direction, n int) bool {
		return shareOf(s.strip(d, n), func(sd side) bool { return s.shows(sd.cell) && s.hasFloorColour(sd) }) > 0.7
	}
	return s.wall == nil && s.thin.heavy > 0 && !s.isMaze() && isFloor(d, 1) && !isFloor(d, 2) && countOf(solver.Directions[:], func(d solver.Direction) bool { return isFloor(d, 1) }) == 1
}

// hasGutters reports whether the page shows between the cells of the floor.
func (s *survey) hasGutters(page colour) bool {
	return shareOf(s.strokes, func(st stroke) bool { return st.hasLine() && st.colour.isNear(page, sameLook) }) > 0.6
}

// takesInPage reports whether an outermost strip is full of things that the next is clear of, such as a title or the only blocks.
func (s *survey) takesInPage(d solver.Direction) bool {
	isOdd := func(sd side) bool {
		return sd.cell.Within(s.rows(), s.cols()) && s.squares[s.index(sd.cell)].isOdd()
	}
	own := s.strip(d, 0)
	extras := countOf(own, isOdd) + min(countOf(own, s.is(marked)), max(len(s.marks)-2, 0))
	isTitle := s.wall != nil && extras > 1 && !slices.ContainsFunc(own, s.is(wall))
	solid := 0
	for solid*len(own) < s.cells() && shareOf(s.strip(d, -solid), s.is(wall)) == 1 {
		solid++
	}
	hasAllBlocks := solid > 0 && countOf(s.squares, func(q square) bool { return q.role == wall }) == solid*len(own)
	return hasAllBlocks || shareOf(own, isOdd) > 0.8 || (isTitle || extras > max(2, len(own)/4)) && !slices.ContainsFunc(s.strip(d, -1), isOdd)
}
