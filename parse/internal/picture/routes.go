package picture

import (
	"slices"

	"github.com/rollbot/rollbot/solver"
)

// settleOthers makes floor of the routes, dots and tints. Any other cells that
// are neither floor nor wall are for the user to name.
func (s *survey) settleOthers() {
	if s.isThin {
		s.doubtBands()
		s.fillPens()
	}
	isDot := func(q square) bool { return q.role == other && q.ground == s.floor && q.ink.cover < 0.55 }
	areDots := (s.wall != nil || s.isThin) && countOf(s.squares, isDot) >= 4
	isMaze, areTints, onRoute := s.isMaze(), s.isPerfectWithTints(), s.routes()
	for i, q := range s.squares {
		isTint := areTints && (q.kind != nil && q.kind.isPlain() || q.kind == nil && q.look.isPlain())
		if q.role == other && (isMaze || isTint || onRoute.on[i] || s.solved.has(i) || areDots && isDot(q)) {
			s.squares[i].role = floor
		}
	}
}

// routes returns the cells that a route is drawn over.
func (s *survey) routes() mask {
	onRoute := newMask(s.cols(), s.rows())
	for _, p := range s.where(func(q square) bool { return q.role == other || q.role == marked }).clusters() {
		isRoute := s.isRoute(p)
		for _, i := range p.members {
			onRoute.on[i] = isRoute
		}
	}
	// A kind that also lies elsewhere is something else.
	for _, g := range s.kinds {
		if g != s.floor && slices.ContainsFunc(g.cells, func(i int) bool { return s.squares[i].role == other && !onRoute.on[i] }) {
			for _, i := range g.cells {
				onRoute.on[i] = false
			}
		}
	}
	return onRoute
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

// isPerfectWithTints reports whether the blocks alone leave just one way between any two cells.
func (s *survey) isPerfectWithTints() bool {
	r := s.emptyReading()
	for _, i := range s.where(func(q square) bool { return q.role == wall }).members() {
		r.Tiles[i] = solver.Wall
	}
	rooms, loops := r.rooms()
	return rooms == 1 && loops == 0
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

// isSnake reports whether a kind is one long path with no branches.
func (s *survey) isSnake(g *group) bool {
	own := s.where(func(q square) bool { return q.kind == g })
	return len(g.cells) >= 6 && countOf(g.cells, own.isJunction) <= len(g.cells)/25 && len(own.parts()) == 1
}

// routeCellsOn counts the cells in which a kind shows round some line or dot, unless nearly all of its own have one.
func (s *survey) routeCellsOn(g *group) (n int) {
	common, isBare := s.kinds[:2], func(c colour) bool { return c.isNear(g.colour, sameLook) }
	for i, q := range s.squares {
		isOwnPaint := func(k *group) bool { return isPaintedIn(q.ink.colour, k.colour, g.colour) }
		isInked := q.kind == g && q.ink.cover > 0.06 && !q.ink.colour.isNear(g.colour, 3*faintInk) && !slices.ContainsFunc(common, isOwnPaint)
		if isInked || q.kind != g && !slices.Contains(common, q.kind) && !q.look.isPlain() && countOf(s.corners(s.cell(i), 0.2), isBare) == 4 {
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
