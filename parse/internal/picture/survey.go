package picture

import (
	"slices"

	"github.com/rollbot/rollbot/solver"
)

// A survey is what has been learnt of a flat board in an unknown style.
type survey struct {
	grid
	squares []square
	kinds   []*group // the looks that several cells have, the commonest first

	strokes   []stroke
	lineReach float64 // into a cell
	thin      scale
	isThin    bool // most of the walls are thin ones

	floor, wall, rival *group // the last may be the walls instead; wall and rival may be nil
	wallsUnsure        bool
	marks              []Mark
}

// A square is one cell of a survey.
type square struct {
	look      look
	kind      *group // nil if few cells look like it
	ground    *group // the kind that shows round whatever is on it, or nil
	ink       ink
	role      role
	roughness float64 // the share of its kind's texture that is not repeated from cell to cell
}

// A role is what a cell is taken for.
type role uint8

const (
	floor role = iota
	wall
	marked
	other       // of some third kind
	unexplained // by any reading on this lattice
)

// read reports whether the grid holds anything like a board.
func (g grid) read() (reading, bool) {
	if r, ok := g.readDrawn(); ok {
		return r, true
	}
	if r, ok := g.readChess(); ok {
		return r, true
	}
	g, ok := g.board()
	if !ok {
		return reading{}, false
	}
	s, ok := g.survey()
	if box := s.ringedBox(); ok && areaOf(box) < g.cells() && min(box.Dx(), box.Dy()) > 1 {
		s, ok = g.cropped(box).survey()
	}
	if !ok {
		return reading{}, false
	}
	return s.reading(), true
}

func (g grid) survey() (*survey, bool) {
	s := &survey{grid: g, squares: make([]square, g.cells())}
	if !s.findKinds() {
		return s, false
	}
	s.strokes, s.lineReach = g.strokes(s.kinds[0].colour)
	s.findInk()
	s.chooseWalls()
	s.findThinWalls()
	s.lineReach = s.floorLineReach()
	s.findMarks()
	s.settleOthers()
	return s, true
}

// findKinds reports whether most cells look like some others.
func (s *survey) findKinds() bool {
	const most = 12
	looks := s.looks()
	groups, of := groupLooks(s.withoutWriting(looks))
	pairs := slices.IndexFunc(groups, func(g *group) bool { return len(g.cells) < 3 })
	if pairs < 0 {
		pairs = len(groups)
	}
	// Two cells that look alike are the ball and the goal, unless those are elsewhere.
	if pairs < len(groups)-2 && pairs > len(groups)-5 && len(groups[pairs].cells) == 2 && len(groups[pairs+1].cells) == 1 && s.arePairOfBlocks(groups[pairs], groups[0]) {
		pairs++
	}
	s.kinds = groups[:min(pairs, most)]
	known := 0
	for i := range s.squares {
		if s.squares[i].look = looks[i]; slices.Contains(s.kinds, of[i]) {
			s.squares[i].kind = of[i]
			known++
		}
	}
	return 2*known >= s.cells()
}

// withoutWriting returns the looks, with those that are mostly of one colour made plain.
// A route or a number is then ink on a cell, and not another kind of cell.
func (s *survey) withoutWriting(looks []look) []look {
	const mostly, samples, mostGroups = 0.58, 5, 60
	groups, _ := groupLooks(looks)
	bare := slices.Clone(looks)
	// Where both floor and walls are plain, whatever leaves a cell's corners bare is drawn on it.
	plain := slices.DeleteFunc(slices.Clone(groups), func(g *group) bool { return !g.isPlain() || 8*len(g.cells) < len(looks) })
	var grounds []colour
	for _, g := range groups[:min(len(groups), mostGroups)] {
		var pix, corners []colour
		for k := 0; k < len(g.cells); k += ceilDiv(len(g.cells), samples) {
			pix, corners = append(pix, s.patch(s.cell(g.cells[k]), 0.15, 8).pix...), append(corners, s.corners(s.cell(g.cells[k]), 0.16)...)
		}
		ground := medianColour(pix)
		isGround := func(c colour) bool { return c.isNear(ground, sameLook) }
		isWritten := shareOf(pix, isGround) >= mostly && (len(g.cells) >= 3 || slices.ContainsFunc(grounds, isGround))
		if !isWritten && len(plain) > 1 && len(g.cells) >= 3 && s.pitch() >= minInkPitch {
			ground = medianColour(corners)
			isWritten = shareOf(corners, isGround) > 0.8 && slices.ContainsFunc(plain, func(p *group) bool { return isGround(p.colour) })
		}
		if !isWritten {
			continue
		}
		grounds = append(grounds, ground)
		for _, i := range g.cells {
			if !g.isPlain() {
				bare[i] = look{colour: ground}
			}
		}
	}
	return bare
}

// arePairOfBlocks reports whether two cells are much the same, pixel for pixel, and hide most of the floor.
func (s *survey) arePairOfBlocks(pair, floor *group) bool {
	a, b := s.patch(s.cell(pair.cells[0]), 0.15, 6), s.patch(s.cell(pair.cells[1]), 0.15, 6)
	hidden := maskOf(a.w, a.h, func(p int) bool {
		return !a.pix[p].isNear(floor.colour, faintInk) && !b.pix[p].isNear(floor.colour, faintInk)
	})
	return hidden.share(hidden.whole()) > 0.85
}

func (s *survey) strokesBetween(is func(square) bool) []stroke {
	return slices.DeleteFunc(slices.Clone(s.strokes), func(st stroke) bool { return !is(s.squares[st.from]) || !is(s.squares[st.to]) })
}

func (s *survey) where(is func(square) bool) mask {
	return maskOf(s.cols(), s.rows(), func(i int) bool { return is(s.squares[i]) })
}

func (s *survey) assign(g *group, r role) {
	for _, i := range g.cells {
		s.squares[i].role = r
	}
}

func (g grid) emptyReading() reading {
	return reading{Board: Board{Rows: g.rows(), Cols: g.cols(), Tiles: make([]solver.Tile, g.cells())}, grid: g}
}

func (s *survey) reading() reading {
	r := s.emptyReading()
	for i, q := range s.squares {
		if q.role == wall {
			r.Tiles[i] = solver.Wall
		}
	}
	for _, st := range s.strokesBetween(func(q square) bool { return q.role != wall }) {
		if s.thin.isWall(st) {
			r.Tiles[st.from] |= thinWall(st.dir)
		}
	}
	s.check(&r)
	for i, q := range s.squares {
		switch c := s.cell(i); {
		case q.role == unexplained:
			r.Unsure = append(r.Unsure, c)
		case q.role == other:
			r.Unsure, r.ThirdKind = append(r.Unsure, c), append(r.ThirdKind, c)
		}
		if q.role != marked && (s.rival != nil && q.kind == s.rival || s.rival == nil && q.role == floor) {
			r.OtherWalls = append(r.OtherWalls, s.cell(i))
		}
	}
	r.Marks, r.WallsUnsure = s.marks, s.wallsUnsure
	r.Unproven = r.Unproven || s.photograph
	return r
}
