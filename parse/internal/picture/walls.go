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
	route := s.findSolution()
	if s.readSearch(route) {
		return
	}
	kinds := s.withoutBorder()
	if len(kinds) < 2 {
		return
	}
	const clearLead = 1.2
	odds := map[*group]float64{}
	for _, g := range kinds {
		odds[g] = s.wallOdds(g, len(kinds) > 2, route)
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
func (s *survey) wallOdds(g *group, amongMany bool, route solution) float64 {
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
	if route.ends != nil {
		odds -= 1.2 * oneIf(s.beside(g, route.passes) == 0) // a route keeps close to the walls
		// A painted route is a passage even if all the open floor round it is taken for wall.
		areIslands := len(rooms) >= 3 && 5*len(largest.members) < 4*(s.cells()-len(g.cells))
		odds -= 2 * oneIf(areIslands && share > 0.5 && shareOf(g.cells, isThick) > 0.3)
	}
	if amongMany {
		odds += 2.5 * oneIf(s.forcesRoute(g, pieces))
		odds += 0.8*math.Log(min(share, 0.25)) - float64(g.colour.hue().length())/110
		odds += 0.5 * math.Log(min(float64(len(own.clusters()))+8*oneIf(s.ringShare(g) > 0.8), 8))
		odds -= 2.5 * oneIf(s.ringShare(g) < 0.6 && (s.isTrail(g) || g.isSnake))
	}
	return odds
}
