package picture

import "slices"

// hasThinWalls reports whether lines of two clear weights run between the commonest
// cells, and along each other common kind, which is then only tinted floor.
func (s *survey) hasThinWalls() bool {
	own := s.strokesBetween(func(q square) bool { return q.kind == s.kinds[0] })
	if len(s.kinds) > 1 && s.isThinMaze() {
		return true
	}
	thin := scaleOf(own)
	isBlocks := func(g *group) bool {
		near := slices.DeleteFunc(slices.Clone(s.strokes), func(st stroke) bool { return s.squares[st.from].kind != g && s.squares[st.to].kind != g })
		return 10*len(g.cells) > s.cells() && shareOf(near, thin.isWall) < shareOf(own, thin.isWall)/2
	}
	walls := countOf(own, thin.isWall)
	return walls >= 3 && 25*walls > len(own) && 6*countOf(own, thin.isDoubtful) <= walls && s.kinds[0].spread < 2*sameLook && !slices.ContainsFunc(s.kinds[1:], isBlocks)
}

// isThinMaze reports whether about half of all sides are heavy lines, which leave the cells joined.
func (s *survey) isThinMaze() bool {
	thin := scaleOf(s.strokes)
	walls := slices.DeleteFunc(slices.Clone(s.strokes), func(st stroke) bool { return !thin.isWall(st) })
	among := countOf(walls, func(st stroke) bool { return s.squares[st.from].kind == s.squares[st.to].kind })
	if 10*len(walls) <= 3*len(s.strokes) || 5*among < len(walls) {
		return false
	}
	r := s.emptyReading()
	for _, st := range walls {
		r.Tiles[st.from] |= thinWall(st.dir)
	}
	rooms, _ := r.rooms()
	return rooms <= 1+s.cells()/50
}

// isMaze tells a maze of thin walls from an open board with a few.
func (s *survey) isMaze() bool {
	return s.isThin && 4*countOf(s.strokes, s.thin.isWall) > len(s.strokes)
}

// findThinWalls sets the scale by the sides that no mark's outline or tint disturbs.
func (s *survey) findThinWalls() {
	s.thin = scaleOf(s.strokesBetween(func(q square) bool { return q.kind == s.floor }))
	if s.wall == nil && (s.thin.heavy == 0 || 2*len(s.floor.cells) < s.cells()) {
		s.thin = scaleOf(s.strokes)
	}
	// A wall stands out less from some tints than from the floor.
	for i, st := range s.strokes {
		isTint := func(g *group) bool { return g.isPlain() && st.colour.isNear(g.colour, sameLook) }
		isRim := func(q square) bool {
			return q.kind == nil && q.ink.exists() && st.colour.isNear(q.ink.colour, sameLook) && st.colour.offBlend(s.floor.colour, s.thin.colour) > 2*faintInk
		}
		a, b, isPaint := s.squares[st.from], s.squares[st.to], st.colour.isNear(s.thin.colour, faintInk)
		restore := func(contrast float32) {
			s.strokes[i].weight *= min(max(s.thin.colour.distance(s.floor.colour)/(contrast+1), 1), 2.5)
		}
		switch {
		case s.wall == nil && s.thin.heavy > 0 && s.thin.light < faintInk && (a.kind == nil) != (b.kind == nil) && s.showsThinPaint(st.side, 0.12, 0.5, 0.88):
			s.strokes[i].weight = s.thin.heavy // a wall may pass for a blend of the floor and a mark
		case !s.isThin:
		case !isPaint && (slices.ContainsFunc(s.kinds, isTint) || isRim(a) || isRim(b)):
			// The line is a mark's rim, or the floor between that and its cell's side, and may have a wall beside it.
			s.strokes[i].weight = s.thin.heavy * float32(oneIf(s.showsThinPaint(st.side, 0.3, 0.5, 0.7)))
		case isPaint && (a.kind == nil || b.kind == nil):
			restore(slices.Max(st.line))
		case a.look.isPlain() && b.look.isPlain():
			restore(s.thin.colour.offBlend(a.look.colour, b.look.colour))
		}
	}
	// Beside blocks, a line must be worth at least a pixel's width of one.
	if s.wall != nil && s.thin.heavy < 2.6*s.thin.light+0.8*s.wall.colour.distance(s.floor.colour) {
		s.thin = scale{}
	}
}

// floorLineReach is how far into a cell the heavier lines on the floor reach.
func (s *survey) floorLineReach() float64 {
	var reaches []float32
	for _, st := range s.strokesBetween(func(q square) bool { return q.kind == s.floor && !q.ink.exists() }) {
		if s.thin.isWall(st) || s.thin.heavy == 0 && st.weight > faintInk {
			width := st.heft() / (slices.Max(st.line) + 1) / float32(s.pitch())
			reaches = append(reaches, min(max(-st.begin, st.end), abs(float32(st.peak))+width))
		}
	}
	return min(s.lineReach, float64(quantile(reaches, 0.8))+0.5/s.pitch())
}

// doubtBands doubts other cells that run right across an open board, as the page beside it would.
func (s *survey) doubtBands() {
	if s.isMaze() || s.solved.ends != nil {
		return
	}
	for _, p := range s.where(func(q square) bool { return q.kind != s.floor && q.role != marked }).parts() {
		if len(p.members) < areaOf(p.box) || p.box.Dx() < s.cols() && p.box.Dy() < s.rows() {
			continue
		}
		for _, i := range p.members {
			s.squares[i].role, s.squares[i].kind = unexplained, s.floor
		}
	}
}

// fillPens makes walls of coloured cells that thin walls shut in, as in the
// middle of a Ricochet Robots board, and of those in the thin walls' colour.
func (s *survey) fillPens() {
	isShut := func(st stroke) bool { // a pen may be filled with the walls' own colour
		x, y := st.at(0.5, 0)
		return s.thin.isWall(st) || s.sampler(0)(x, y).isNear(s.thin.colour, faintInk)
	}
	isFilled := func(q square) bool { return q.role != floor && q.kind != s.floor }
	for _, p := range s.where(isFilled).parts() {
		in := func(i int) bool { return slices.Contains(p.members, int32(i)) }
		if len(p.members) < 4 || len(p.members) > 36 {
			continue
		}
		fence := slices.DeleteFunc(slices.Clone(s.strokes), func(st stroke) bool { return in(st.from) == in(st.to) })
		if shut := shareOf(fence, isShut); shut == 1 || shut >= 0.7 && areaOf(p.box) == 4 && !s.isMaze() { // what is in a pen may hide some
			for _, i := range p.members {
				s.squares[i].role, s.squares[i].kind = wall, nil
			}
		}
	}
	for _, g := range s.kinds[1:] {
		if g.colour.isNear(s.thin.colour, faintInk) {
			s.assign(g, wall)
		}
	}
	s.marks = slices.DeleteFunc(s.marks, func(m Mark) bool { return s.squares[s.index(m.At)].role == wall })
}

// isThinPaint reports whether a line is of the thin walls' usual colour.
func (s *survey) isThinPaint(st stroke) bool {
	hue := func(c colour) colour { return c.minus(s.floor.colour).times(1 / (c.distance(s.floor.colour) + 1)) }
	return s.squares[st.from].kind != s.floor || s.squares[st.to].kind != s.floor || hue(st.colour).dot(hue(s.thin.colour)) > 0.92 || s.thin.isOneWay
}

// hasBlocksForLines reports whether the thin walls are about as wide as the passages.
func (s *survey) hasBlocksForLines() bool {
	var widths []float32
	for _, st := range s.strokes {
		if s.thin.isWall(st) {
			widths = append(widths, st.end-st.begin)
		}
	}
	return float64(quantile(widths, 0.5)) > 0.42+0.5/s.pitch()
}

// showsThinPaint reports whether a side has the thin walls' colour at each of some places along it.
func (s *survey) showsThinPaint(sd side, places ...float64) bool {
	at, near := s.sampler(0), min(1.5*faintInk, s.thin.colour.distance(s.floor.colour)/2)
	return !slices.ContainsFunc(places, func(along float64) bool {
		return !slices.ContainsFunc([]float64{0, -0.5, 0.5, -1, 1}, func(pixels float64) bool {
			return at(sd.at(along, pixels/s.pitch())).isNear(s.thin.colour, near)
		})
	})
}
