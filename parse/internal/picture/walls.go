package picture

import (
	"cmp"
	"image"
	"math"
	"slices"
)

// chooseWalls says which kinds of cell are floor, which are wall, and which are neither.
func (s *survey) chooseWalls() {
	s.joinGradients()
	s.joinChequers()
	for _, g := range s.kinds {
		g.isSnake = s.isSnake(g)
	}
	s.floor = s.kinds[0]
	s.isThin = s.hasThinWalls()
	for _, g := range s.kinds[1:] {
		s.assign(g, other)
	}
	if s.isThin {
		return
	}
	kinds := s.withoutBorder()
	if len(kinds) < 2 {
		return
	}
	const clearLead = 1.2
	odds := map[*group]float64{}
	for _, g := range kinds {
		odds[g] = s.wallOdds(g, len(kinds) > 2)
	}
	ranked := slices.SortedStableFunc(slices.Values(kinds), func(a, b *group) int { return cmp.Compare(odds[b], odds[a]) })
	s.wall = ranked[0]
	open := slices.DeleteFunc(slices.Clone(kinds), func(g *group) bool { return g == s.wall })
	s.floor = open[max(slices.IndexFunc(open, func(g *group) bool { return !g.isSnake && 4*len(g.cells) > len(open[0].cells) }), 0)]
	tintedFloor, tintedWall := s.overlay(kinds)
	for _, g := range kinds {
		switch {
		case g == s.floor, g == tintedFloor, g != tintedWall && s.isShade(g, s.floor, s.wall):
			s.assign(g, floor)
		case g == s.wall, g == tintedWall, s.isShade(g, s.wall, s.floor):
			s.assign(g, wall)
		default:
			s.assign(g, other)
		}
	}
	isRival := func(g *group) bool {
		isMany := s.squares[g.cells[0]].role == other && len(g.cells) > 3*len(s.wall.cells) && !s.isTrail(g) && odds[g] > odds[s.wall]-2*clearLead
		return s.squares[g.cells[0]].role != wall && g != tintedFloor && (odds[g] > odds[s.wall]-clearLead || isMany)
	}
	if i := slices.IndexFunc(ranked, isRival); i >= 0 {
		s.rival, s.wallsUnsure = ranked[i], true
	}
}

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

// floorLineReach is how far into a cell the heavier lines on the floor reach.
func (s *survey) floorLineReach() float64 {
	var reaches []float32
	for _, st := range s.strokesBetween(func(q square) bool { return q.kind == s.floor && !q.ink.exists() }) {
		if s.thin.isWall(st) || s.thin.heavy == 0 && st.weight > faintInk {
			reaches = append(reaches, max(-st.begin, st.end))
		}
	}
	return min(s.lineReach, float64(quantile(reaches, 0.8))+0.5/s.pitch())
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
		if a, b := s.squares[st.from], s.squares[st.to]; s.isThin && a.look.isPlain() && b.look.isPlain() {
			usual, here := s.thin.colour.distance(s.floor.colour), s.thin.colour.offBlend(a.look.colour, b.look.colour)
			s.strokes[i].weight *= min(max(usual/(here+1), 1), 2.5)
		}
	}
	// Beside blocks, a line must be worth at least a pixel's width of one.
	if s.wall != nil && s.thin.heavy < 2.6*s.thin.light+0.8*s.wall.colour.distance(s.floor.colour) {
		s.thin = scale{}
	}
}

func (s *survey) join(kept, g *group) {
	for i := range s.squares {
		q := &s.squares[i]
		if q.kind == g {
			q.kind = kept
		}
		if q.ground == g {
			q.ground = kept
		}
	}
	kept.cells = append(kept.cells, g.cells...)
	s.kinds = slices.DeleteFunc(s.kinds, func(other *group) bool { return other == g })
	slices.SortStableFunc(s.kinds, bySize)
}

// joinGradients makes one kind of those that shade into each other.
func (s *survey) joinGradients() {
	type pair struct{ a, b *group }
	for {
		excess := map[pair]int{} // of gradual steps over sharp ones
		var smoothest pair
		for sd, j := range s.innerSides() {
			a, b := &s.squares[s.index(sd.cell)], &s.squares[j]
			if a.kind != b.kind && a.kind != nil && b.kind != nil {
				step := 1 - 2*int(oneIf(a.look.distance(b.look) > sameLook*2/3))
				excess[pair{a.kind, b.kind}] += step
				excess[pair{b.kind, a.kind}] += step
			}
		}
		for k, a := range s.kinds {
			for _, b := range s.kinds[k+1:] {
				if excess[pair{a, b}] > excess[smoothest] {
					smoothest = pair{a, b}
				}
			}
		}
		if smoothest.a == nil {
			return
		}
		s.join(smoothest.a, smoothest.b)
	}
}

// joinChequers makes one kind of the two colours of a chequered floor.
func (s *survey) joinChequers() {
	for k, g := range s.kinds[:min(len(s.kinds), 3)] {
		for _, other := range s.kinds[:k] {
			want := parity(s.cell(other.cells[0]))
			isOn := func(i int) bool { return parity(s.cell(i)) == want }
			if len(g.cells) < 6 || countOf(other.cells, isOn) < len(other.cells) || slices.ContainsFunc(g.cells, isOn) {
				continue
			}
			s.join(other, g)
			return
		}
	}
}

// withoutBorder makes wall of a ring that is unlike the walls within it, and returns the other kinds.
func (s *survey) withoutBorder() []*group {
	return slices.DeleteFunc(slices.Clone(s.kinds), func(g *group) bool {
		isBorder := len(s.kinds) > 2 && s.ringShare(g) > 0.8 && !slices.ContainsFunc(g.cells, func(i int) bool { return s.depth(i) > 0 })
		if isBorder = isBorder && s.hasInnerWalls(g); isBorder {
			s.assign(g, wall)
		}
		return isBorder
	})
}

// hasInnerWalls reports whether a second kind is too common to be a route within a ring.
func (s *survey) hasInnerWalls(ring *group) bool {
	inner := slices.DeleteFunc(slices.Clone(s.kinds), func(g *group) bool { return g == ring })
	return !s.isTrail(inner[1])
}

func (s *survey) ringShare(g *group) float64 {
	if min(s.rows(), s.cols()) < 3 {
		return 0
	}
	return float64(countOf(g.cells, func(i int) bool { return s.depth(i) == 0 })) / float64(2*(s.rows()+s.cols()-2))
}

// isShade reports whether a kind is far nearer to one ground than to the other.
func (s *survey) isShade(g, ground, other *group) bool {
	return g.distance(ground.look) < min(0.3*ground.distance(other.look), 2*sameLook+ground.spread/2)
}

// overlay finds the looks that floor and wall take on under one patch of tinted
// glass, such as a game lays over what its player can see.
func (s *survey) overlay(kinds []*group) (tintedFloor, tintedWall *group) {
	span := s.wall.colour.minus(s.floor.colour)
	rest := slices.DeleteFunc(slices.Clone(kinds), func(g *group) bool { return g == s.floor || g == s.wall || !g.isPlain() })
	for _, a := range rest {
		for _, b := range rest {
			tinted := b.colour.minus(a.colour)
			through := tinted.dot(span) / (span.dot(span) + 1)
			isOnePatch := func() bool {
				return len(s.where(func(q square) bool { return q.kind == a || q.kind == b }).parts()) == 1
			}
			if through > 0.4 && through < 1.7 && tinted.isNear(span.times(through), 12) && isOnePatch() {
				return a, b
			}
		}
	}
	return nil, nil
}

// pieces returns the cells that may hold the ball and the goal, unless there are too many to say.
func (s *survey) pieces() []int {
	odd := s.where(func(q square) bool { return q.kind == nil }).members()
	inked := s.where(func(q square) bool { return q.kind == nil || q.ink.cover > 0.08 }).members()
	switch {
	case len(odd) < 2 && len(inked) <= maxMarks:
		return inked
	case len(odd) <= maxMarks:
		return odd
	}
	return nil
}

// wallOdds weighs the signs that a kind is the walls, roughly as a logarithm of odds.
func (s *survey) wallOdds(g *group, amongMany bool) float64 {
	pieces, own := s.pieces(), s.where(func(q square) bool { return q.kind == g })
	rooms := s.where(func(q square) bool { return q.kind != g }).parts()
	largest := slices.MaxFunc(rooms, func(a, b part) int { return len(a.members) - len(b.members) })
	share := float64(len(g.cells)) / float64(s.cells())
	isThick := func(i int) bool {
		c := s.cell(i)
		return own.count(image.Rect(c.Col-1, c.Row-1, c.Col+2, c.Row+2)) >= 7
	}
	odds := 2.5 * float64(len(largest.members)) / float64(s.cells()-len(g.cells)) // the floor is in one piece
	odds += 2 * shareOf(pieces, func(i int) bool { return slices.Contains(largest.members, int32(i)) })
	odds -= 5 * shareOf(pieces, func(i int) bool { // and shows round them
		isBare := func(c colour) bool { return c.isNear(g.colour, faintInk) }
		return s.squares[i].ground == g && s.squares[i].ink.cover < 0.8 || s.pitch() >= minRoundPitch && countOf(s.corners(s.cell(i), 0.13), isBare) > 2
	})
	odds += 2.5 * min(max(s.ringShare(g)-0.6, 0)/0.25, 1)
	odds -= 8*max(share-0.55, 0) + shareOf(g.cells, isThick)
	odds += float64(min(g.spread, 60)/60 - g.colour.brightness()/255) // walls are rough and dark
	odds -= 3 * min(float64(s.routeCellsOn(g))/8, 1)
	if amongMany {
		odds += 2.5 * oneIf(s.forcesRoute(g, pieces))
		odds += 0.8*math.Log(min(share, 0.25)) - float64(g.colour.hue().length())/150
		odds += 0.5 * math.Log(min(float64(len(own.clusters()))+8*oneIf(s.ringShare(g) > 0.8), 8))
		odds -= 2.5 * oneIf(s.ringShare(g) < 0.6 && (s.isTrail(g) || g.isSnake))
	}
	return odds
}

// routeCellsOn counts the cells in which a kind shows round some line or dot, unless nearly all of its own have one.
func (s *survey) routeCellsOn(g *group) (n int) {
	for i, q := range s.squares {
		isBlotted := q.kind == g && q.ink.cover > 0.06 && !q.ink.colour.isNear(g.colour, 3*faintInk) && !slices.ContainsFunc(s.kinds[:2], func(k *group) bool { return isPaintedIn(q.ink.colour, k.colour, g.colour) })
		if isBlotted || q.kind != g && !q.look.isPlain() && countOf(s.corners(s.cell(i), 0.2), func(c colour) bool { return c.isNear(g.colour, sameLook) }) == 4 && !slices.Contains(s.kinds[:2], q.kind) {
			n++
		}
	}
	return n * int(oneIf(g.isPlain() && n < len(g.cells)))
}

// forcesRoute reports whether walls of one kind would make a painted route the shortest way between two pieces.
func (s *survey) forcesRoute(g *group, pieces []int) bool {
	route := slices.IndexFunc(s.kinds, func(g *group) bool { return g.isSnake })
	if len(pieces) != 2 || route < 0 || s.kinds[route] == g {
		return false
	}
	for _, i := range pieces {
		if !slices.ContainsFunc(s.around(i), func(j int) bool { return s.squares[j].kind == s.kinds[route] }) {
			return false
		}
	}
	steps := s.where(func(q square) bool { return q.kind != g }).stepsBetween(pieces[0], pieces[1])
	return steps > len(s.kinds[route].cells)
}

// isSnake reports whether a kind is one long path with no branches.
func (s *survey) isSnake(g *group) bool {
	own := s.where(func(q square) bool { return q.kind == g })
	return len(g.cells) >= 6 && countOf(g.cells, own.isJunction) <= len(g.cells)/25 && len(own.parts()) == 1
}

// isTrail reports whether all of a kind is joined to a piece, by itself or by
// rarer kinds, as a route is and the cells that a search has visited.
func (s *survey) isTrail(g *group) bool {
	pieces := s.pieces()
	isRarer := func(q square) bool { return q.kind == nil || q.kind == g || 3*len(q.kind.cells) < 2*len(g.cells) }
	reached := 0
	for _, p := range s.where(func(q square) bool { return isRarer(q) || q.ink.cover > 0.08 }).clusters() {
		if slices.ContainsFunc(pieces, func(i int) bool { return slices.Contains(p.members, int32(i)) }) {
			reached += countOf(p.members, func(i int32) bool { return s.squares[i].kind == g })
		}
	}
	return reached == len(g.cells)
}

// settleOthers decides the cells that are neither floor nor wall, where their
// arrangement says what they are. The rest are for the user to name.
func (s *survey) settleOthers() {
	if s.isThin {
		s.fillPens()
	}
	isDot := func(q square) bool { return q.role == other && q.ground == s.floor && q.ink.cover < 0.55 }
	isMaze := s.isMaze()
	areDots := (s.wall != nil || s.isThin) && countOf(s.squares, isDot) >= 4
	isDrawnOn := func(q square) bool { return q.role == other || q.role == marked }
	onTrail := newMask(s.cols(), s.rows())
	for _, p := range s.where(isDrawnOn).clusters() {
		if s.isRoute(p) {
			for _, i := range p.members {
				onTrail.on[i] = s.squares[i].role == other
			}
		}
	}
	// A kind that also lies elsewhere is something else.
	for _, g := range s.kinds {
		if g != s.floor && slices.ContainsFunc(g.cells, func(i int) bool { return s.squares[i].role == other && !onTrail.on[i] }) {
			for _, i := range g.cells {
				onTrail.on[i] = false
			}
		}
	}
	for i, q := range s.squares {
		if onTrail.on[i] || areDots && isDot(q) || q.role == other && isMaze {
			s.squares[i].role = floor
		}
	}
}

// isRoute reports whether some joined cells are a way between two marks or doors, or a search for one.
func (s *survey) isRoute(p part) bool {
	const shortest = 4
	isRinged := s.wall != nil && s.ringShare(s.wall) > 0.8
	ends := countOf(p.members, func(i int32) bool { return s.squares[i].role == marked || isRinged && s.depth(int(i)) == 0 })
	kind := s.squares[p.members[len(p.members)/2]].kind
	isSnake := s.wall != nil && kind != nil && (ends > 0 || len(kind.cells) > 12) && kind.isSnake
	written := countOf(p.members, func(i int32) bool { return s.squares[i].kind == s.floor })
	return len(p.members) >= shortest && (ends >= 2 || s.isThin || isSnake || s.wall != nil && 3*written > 2*len(p.members) && len(p.members) > shortest)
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
				s.squares[i].role = wall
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
