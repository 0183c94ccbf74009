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
	rooms, loops := r.rooms()
	r.isPerfect = rooms == 1 && loops == 0 && s.cells() >= 25 && 3*r.walls() < 2*s.cells()
	for _, d := range solver.Directions {
		// What lies outside the unbroken wall of a perfect maze is no part of it.
		isShut := r.isPerfect && r.isRinged() && s.cells() > 100 && shareOf(s.strip(d, 0), s.is(wall)) == 1
		if !s.endsAt(d) || !isShut && s.goesOnPast(d) || s.lacksRing(d) || s.takesInPage(d) || s.hasAnnex(d) {
			r.SizeUnsure = true
		}
	}
	r.evidence, r.faults = s.weigh(r)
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
	bare := s.strokesBetween(func(q square) bool { return q.role == floor })
	if !slices.ContainsFunc(bare, s.thin.isWall) && (s.wall != nil || s.isShutIn(r)) {
		for i := range r.Tiles {
			r.Tiles[i] &= solver.Wall
		}
		weights := make([]float32, len(bare))
		for i, st := range bare {
			weights[i] = st.weight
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
	// Where the grid lines are of another colour, a light line of the walls' colour is suspect too.
	isPainted := func(st stroke) bool {
		return !s.thin.isWall(st) && st.hasLine() && st.colour.isNear(s.thin.colour, faintInk)
	}
	isTelling := band > 0 && shareOf(open, isPainted) < 0.05
	// A mark's edge can weigh as much as a wall.
	isMarksEdge := func(st stroke) bool {
		isBesideMark := s.squares[st.from].role == marked || s.squares[st.to].role == marked
		return band > 0 && isBesideMark && s.thin.isWall(st) && !s.showsThinPaint(st.side, 0.25) && !s.showsThinPaint(st.side, 0.75)
	}
	for _, st := range open {
		if abs(s.thin.place(st)-0.5) < band || isMarksEdge(st) || isTelling && isPainted(st) && s.thin.place(st) > 0.15 {
			s.squares[st.from].role = unexplained
		}
	}
	// Few boards have both kinds of wall, or cells with no way out. Some lines are then something else.
	sealed := countOf(s.where(func(q square) bool { return q.role != wall }).members(), func(i int) bool { return r.isSealed(s.cell(i)) })
	r.Unproven = r.HasThinWalls() && (!s.isThin && s.wall != nil || sealed > 2 || s.isShutIn(r) || rooms > 1 && loops == 0)
}

func (s *survey) isShutIn(r *reading) bool {
	return slices.ContainsFunc(s.marks, func(m Mark) bool { return r.isSealed(m.At) })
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
	// Marks of one cell each vouch for the lattice of a board with wide rooms, though not of a table round a photographed one.
	isRoomy := len(changes) < 50 || min(unused(rows), unused(cols)) < 0.7 && 2*r.walls() < s.cells() && (5*len(changes) < 2*s.cells() || len(changes) < 250)
	isClear := !s.wallsUnsure && !slices.ContainsFunc(s.marks, s.spills) && !slices.ContainsFunc(s.squares, square.isOdd)
	isRuled := s.wall != nil && shareOf(s.strokesBetween(func(q square) bool { return q.kind == s.floor }), stroke.hasLine) > 0.95
	if len(s.marks) == 2 && isRoomy && isClear || len(s.marks) > 0 && len(s.marks) <= 2 && isRuled && !slices.ContainsFunc(s.squares, square.isOdd) {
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
