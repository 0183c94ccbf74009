package picture

import (
	"slices"

	"github.com/rollbot/rollbot/solver"
)

// check holds a reading up to the picture, however it was come by. It doubts the
// cells whose pixels the reading does not account for, and the size unless the
// board plainly ends where the reading does. It then weighs what is left.
func (s *survey) check(r *reading) {
	isChunk := func(q square) bool {
		return q.role != marked && q.ink.inCorner && q.ink.cover < 0.9 && (q.kind == nil && q.role != wall || q.kind != nil && q.kind.isPlain())
	}
	isPieced := countOf(s.squares, isChunk) > 2
	for i, q := range s.squares {
		if q.role == wall && s.showsFloor(q) || isPieced && isChunk(q) {
			s.squares[i].role = unexplained
		}
	}
	s.checkThinWalls(r)
	for _, d := range solver.Directions {
		if !s.endsAt(d) || s.goesOnPast(d) || s.lacksRing(d) || s.takesInPage(d) {
			r.SizeUnsure = true
		}
	}
	r.evidence, r.faults = s.weigh(r)
	rooms, loops := r.rooms()
	r.isPerfect = rooms == 1 && loops == 0 && s.cells() >= 25 && 3*r.walls() < 2*s.cells()
	if s.hasCoarserLattice(r) || s.hasBlocksForLines() {
		r.evidence, r.SizeUnsure = r.evidence/3, true
	}
}

// showsFloor reports whether a wall lacks part of what the other walls have.
func (s *survey) showsFloor(q square) bool {
	gaps := shareOf(q.ink.pix, func(c colour) bool { return c.isNear(s.floor.colour, faintInk) })
	return q.kind != nil && q.ink.atRim && float32(gaps)*q.ink.cover > 0.15
}

// checkThinWalls forgets the outlines of marks, and doubts lines that are of neither weight.
func (s *survey) checkThinWalls(r *reading) {
	open := s.strokesBetween(func(q square) bool { return q.role != wall })
	isByMark := func(st stroke) bool { return s.squares[st.from].role != floor || s.squares[st.to].role != floor }
	if !slices.ContainsFunc(open, func(st stroke) bool { return s.thin.isWall(st) && !isByMark(st) }) && (s.wall != nil || s.isShutIn(r)) {
		for i := range r.Tiles {
			r.Tiles[i] &= solver.Wall
		}
		var weights []float32
		for _, st := range open {
			if !isByMark(st) {
				weights = append(weights, st.weight)
			}
		}
		// Grid lines are all of about one weight.
		r.Unproven = len(weights) > 10 && quantile(weights, 0.92) > 3*quantile(weights, 0.5)+200
		return
	}
	// A maze with one way between any two cells vouches for its walls. One that nearly is so has probably lost or gained one.
	rooms, loops := r.rooms()
	band := float32(0.15)
	if rooms == 1 && loops == 0 {
		band = 0
	} else if rooms+loops < 4+s.cells()/20 {
		band = 0.25
	}
	for _, st := range open {
		if abs(s.thin.place(st)-0.5) < band {
			s.squares[st.from].role = unexplained
		}
	}
	// Few boards have both kinds of wall, or cells with no way out. Some lines are then something else.
	sealed := countOf(s.where(func(q square) bool { return q.role != wall }).members(), func(i int) bool { return r.isSealed(s.cell(i)) })
	r.Unproven = r.HasThinWalls() && (!s.isThin && s.wall != nil || sealed > 2 || s.isShutIn(r))
}

func (s *survey) isShutIn(r *reading) bool {
	return slices.ContainsFunc(s.marks, func(m Mark) bool { return r.isSealed(m.At) })
}

// endsAt reports whether something shows that the board ends at one of the grid's edges.
func (s *survey) endsAt(d solver.Direction) bool {
	return shareOf(s.strip(d, 0), func(sd side) bool {
		return s.squares[s.index(sd.cell)].role == wall || s.endsPicture(sd, 0.35) || s.seamAt(sd, wholeSide, s.floor.colour).shows()
	}) > 0.65
}

// lacksRing reports whether the board's own paint lies all along the outside of an edge, with no line to part them.
func (s *survey) lacksRing(d solver.Direction) bool {
	own, next := s.strip(d, 0), s.strip(d, 1)
	if s.wall == nil || s.photograph || !s.shows(next[0].cell) || s.ringShare(s.wall) > 0.75 {
		return false
	}
	isPaint := func(sd side) bool {
		l := s.lookOf(sd.cell)
		return l.distance(s.wall.look) < 0.3*s.floor.distance(s.wall.look) || !s.floor.isPlain() && l.distance(s.floor.look) < 0.3*s.floor.distance(s.wall.look)
	}
	isParted := func(sd side) bool { return s.seamAt(sd, wholeSide, s.floor.colour).heft() > faintInk }
	return shareOf(next, isPaint) > 0.7 && (shareOf(own, isParted) < 0.5 || !s.floor.isPlain())
}

// takesInPage reports whether an outermost strip is full of things that the next is clear of, such as a title.
func (s *survey) takesInPage(d solver.Direction) bool {
	isOdd := func(sd side) bool {
		return sd.cell.Within(s.rows(), s.cols()) && s.squares[s.index(sd.cell)].role > marked
	}
	own := s.strip(d, 0)
	return countOf(own, isOdd) > max(2, len(own)/4) && !slices.ContainsFunc(s.strip(d, -1), isOdd)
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
	hasDoors := countOf(own, func(sd side) bool { return !s.seamAt(sd, wholeSide, s.floor.colour).shows() }) > 0
	runsOn := func(sd side) bool {
		whole := s.seamAt(side{sd.cell, along}, wholeSide, s.floor.colour)
		return whole.shows() && abs(whole.offset()) < s.slop() && isKnown(sd) && isKnown(side{sd.cell.Step(along), d}) && s.seamAt(side{sd.cell.Step(opposite(d)), along}, wholeSide, s.floor.colour).shows()
	}
	return inner >= 2 && 5*inner >= len(next) || isFlanked && hasDoors || countOf(next[:len(next)-1], runsOn) >= 2
}

func opposite(d solver.Direction) solver.Direction {
	return map[solver.Direction]solver.Direction{solver.Up: solver.Down, solver.Down: solver.Up, solver.Left: solver.Right, solver.Right: solver.Left}[d]
}

// weigh returns the length, in sides, of the boundaries that are where a reading
// has them, and a like measure of all that it does not account for.
func (s *survey) weigh(r *reading) (evidence, faults float64) {
	var faces, lines []float32 // how far each is from its place
	for _, st := range s.strokes {
		switch a, b := s.squares[st.from], s.squares[st.to]; {
		case a.role == unexplained || b.role == unexplained || a.role == marked || b.role == marked:
		case r.Tiles[st.from]&thinWall(st.dir) != 0:
			lines = append(lines, st.offset()+float32(oneIf(!s.isThinPaint(st))))
		case a.role != wall && b.role == wall:
			faces = append(faces, st.begin)
		case a.role == wall && b.role != wall:
			faces = append(faces, -st.end)
		case st.shows() && (a.role != wall || a.look.isPlain() && !a.look.busy):
			evidence += 0.4 * oneIf(abs(st.offset()) < s.slop())
		}
	}
	inPlace := func(offsets []float32, place float32, worth float64) {
		n := countOf(offsets, func(offset float32) bool { return abs(offset-place) < s.slop() })
		evidence, faults = evidence+worth*float64(n), faults+worth*float64(len(offsets)-n)/2
	}
	inPlace(faces, quantile(faces, 0.5), 1)
	inPlace(lines, 0, 1.5) // a thin wall has two faces
	if s.strokes == nil {
		evidence = float64(len(r.changes())) * s.coherence
	}
	for _, q := range s.squares {
		switch faults += q.roughness / 2; {
		case q.role == unexplained:
			faults += 3
		case q.role == other && (q.kind == nil || q.ink.exists()):
			faults += 0.4
		case q.role == other:
			faults += 0.2 + 0.4*oneIf(!q.kind.isPlain())
		case q.role == floor && q.ink.atRim:
			faults += 0.2
		}
	}
	return evidence + 3*float64(min(len(s.marks), 2)) + 2*float64(min(len(s.marks)-countOf(s.marks, Mark.isSprite), 2)), faults + 3*float64(max(len(s.marks)-maxMarks, 0))
}

func (r reading) isRinged() bool {
	ring := maskOf(r.Cols, r.Rows, func(i int) bool { return r.grid.depth(i) == 0 }).members()
	return shareOf(ring, func(i int) bool { return r.Tiles[i]&solver.Wall != 0 }) > 0.8
}

// changes returns the sides that stop a ball.
func (r reading) changes() (sides []side) {
	for sd, j := range r.grid.innerSides() {
		if i := r.grid.index(sd.cell); (r.Tiles[i]^r.Tiles[j])&solver.Wall != 0 || r.Tiles[i]&thinWall(sd.dir) != 0 {
			sides = append(sides, sd)
		}
	}
	return sides
}

// isThinPaint reports whether a line is of the thin walls' usual colour.
func (s *survey) isThinPaint(st stroke) bool {
	hue := func(c colour) colour { return c.minus(s.floor.colour).times(1 / (c.distance(s.floor.colour) + 1)) }
	return s.squares[st.from].kind != s.floor || s.squares[st.to].kind != s.floor || hue(st.colour).dot(hue(s.thin.colour)) > 0.92 || s.thin.isOneWay
}

// hasCoarserLattice reports whether walls never begin or end at many of the
// lines, so that each cell of the board is several of these.
func (s *survey) hasCoarserLattice(r *reading) bool {
	changes := slices.DeleteFunc(r.changes(), func(sd side) bool { return r.Tiles[s.index(sd.cell)]&thinWall(sd.dir) != 0 })
	for _, st := range s.strokes {
		if s.wall == nil && s.thin.isWall(st) && s.isThinPaint(st) {
			changes = append(changes, st.side)
		}
	}
	rows, cols := make([]int, r.Rows-1), make([]int, r.Cols-1)
	for _, sd := range changes {
		if sd.dir == solver.Down {
			rows[sd.cell.Row]++
		} else {
			cols[sd.cell.Col]++
		}
	}
	unused := func(lines []int) float64 {
		return shareOf(lines, func(n int) bool { return 16*n*len(lines) < len(changes) })
	}
	// Marks of one cell each vouch for the lattice of a board with wide rooms.
	if len(s.marks) == 2 && (min(unused(rows), unused(cols)) < 0.7 || len(changes) < 50) && !s.wallsUnsure && (5*len(changes) < 2*s.cells() || len(changes) < 250) && !slices.ContainsFunc(s.marks, s.spills) {
		return false
	}
	return max(unused(rows), unused(cols)) > 0.28 && len(changes) > 50 || min(unused(rows), unused(cols)) > 0.42
}

// spills reports whether a mark's colour reaches the cells round it.
func (s *survey) spills(m Mark) bool {
	return slices.ContainsFunc(s.around(s.index(m.At)), func(j int) bool {
		paint, ok := s.paintOf(j)
		return ok && paint.isNear(m.colour, 1.5*faintInk)
	})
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
