package picture

import "slices"

// readSearch gives the kinds their roles if they show a finished search: the cells that it
// visited, which lie round its solution, perhaps a frontier, and beyond those the bare floor.
func (s *survey) readSearch(route solution) bool {
	isBare := func(i int) bool { return s.squares[i].kind != nil && !s.squares[i].ink.exists() }
	if route.ends == nil || slices.ContainsFunc(route.ends, isBare) {
		return false
	}
	kinds := slices.DeleteFunc(slices.Clone(s.kinds), func(g *group) bool { return g.isSnake && shareOf(g.cells, route.has) == 1 })
	take := func(is func(*group) bool) (g *group) {
		if countOf(kinds, is) == 1 {
			k := slices.IndexFunc(kinds, is)
			g = kinds[k]
			kinds = slices.Delete(kinds, k, k+1)
		}
		return g
	}
	isGrey := func(g *group) bool { return g.colour.isGrey() }
	isJoined := func(g *group) bool {
		own := maskOf(s.cols(), s.rows(), func(i int) bool { return route.has(i) || s.squares[i].kind == g })
		return g.isPlain() && s.ringShare(g) < 0.9 && len(own.parts()) == 1
	}
	visited := take(isJoined)
	if visited == nil {
		visited = take(func(g *group) bool { return !isGrey(g) && isJoined(g) })
	}
	bare := take(func(g *group) bool { return g.isPlain() && isGrey(g) && s.beside(g, route.passes) == 0 })
	if visited == nil || bare == nil || isGrey(visited) && bare.colour.brightness() < visited.colour.brightness() {
		return false
	}
	isSeen := func(i int) bool { return route.has(i) || s.squares[i].kind == visited }
	isFrontier := func(g *group) bool { return !isGrey(g) && s.beside(g, isSeen) == len(g.cells) }
	isFenced := len(kinds) == 2 && s.beside(bare, isSeen) <= 3 && take(isFrontier) != nil
	// Were the bare cells obstacles too, the route would be likely to pass some.
	if len(kinds) != 1 || !isFenced && s.beside(kinds[0], route.passes)*len(bare.cells) < 3*len(kinds[0].cells) {
		return false
	}
	s.wall, s.floor = kinds[0], slices.MinFunc([]*group{visited, bare}, bySize)
	for _, g := range s.kinds {
		s.assign(g, floor)
	}
	s.assign(s.wall, wall)
	return true
}

// beside counts the cells of a kind that are among some others, or share a side with one.
func (s *survey) beside(g *group, isOther func(int) bool) int {
	return countOf(g.cells, func(i int) bool {
		for _, j := range s.neighbours(i) {
			if isOther(j) {
				return true
			}
		}
		return isOther(i)
	})
}
