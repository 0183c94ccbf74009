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
	solved             solution // between two of the marks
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

func (q square) isOdd() bool { return q.role == other || q.role == unexplained }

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
		if q.isOdd() {
			r.Unsure = append(r.Unsure, s.cell(i))
		}
		if q.role == other {
			r.ThirdKind = append(r.ThirdKind, s.cell(i))
		}
		if q.role != marked && (s.rival != nil && q.kind == s.rival || s.rival == nil && q.role == floor) {
			r.OtherWalls = append(r.OtherWalls, s.cell(i))
		}
	}
	r.Marks, r.WallsUnsure = s.marks, s.wallsUnsure
	r.Unproven = r.Unproven || s.photograph
	return r
}
