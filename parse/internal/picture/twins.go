package picture

import (
	"image"
	"slices"

	"github.com/rollbot/rollbot/solver"
)

// hasCompany reports whether a reading is of two boards, or of a maze that has another beside it.
func (r reading) hasCompany() bool {
	return r.isTwo || r.isParted() || r.IsMaze && !r.grid.photograph && r.grid.hasTwin()
}

// hasTwin reports whether there is another maze of about its size beside one that fills a grid.
func (g grid) hasTwin() bool {
	own, all := g.pixelsOf(g.whole(), 0), image.Rectangle{Max: g.size()}
	return slices.ContainsFunc([]image.Rectangle{
		{all.Min, image.Pt(own.Min.X, all.Max.Y)}, {image.Pt(own.Max.X, all.Min.Y), all.Max},
		{all.Min, image.Pt(all.Max.X, own.Min.Y)}, {image.Pt(all.Min.X, own.Max.Y), all.Max},
	}, func(beside image.Rectangle) bool {
		if 3*beside.Dx() < 2*own.Dx() || 3*beside.Dy() < 2*own.Dy() {
			return false
		}
		other := g.mazeIn(beside)
		return other != nil && other.cropped(other.box).place().area() > 0.3*float64(areaOf(own))
	})
}

// isParted reports whether a bare strip runs right across a board, between the borders of two mazes.
func (r reading) isParted() bool {
	return slices.ContainsFunc([]solver.Direction{solver.Left, solver.Up}, func(d solver.Direction) bool {
		walls := func(depth int) float64 {
			return shareOf(r.grid.along(r.grid.whole(), d, -depth), func(i int) bool { return r.Tiles[i]&solver.Wall != 0 })
		}
		size := wayOf(d).of(r.grid.whole().Size())
		for from := max(size/5, 5); from < size*4/5; from++ {
			to := from
			for to < size-5 && walls(to) == 0 {
				to++
			}
			if to > from && min(walls(0), walls(from-1), walls(to), walls(size-1)) > 0.85 {
				return true
			}
		}
		return false
	})
}

// showsPageThrough reports whether some strips in the middle of a box are open at both ends, and lie between the edges of two boards.
func (s *sheet) showsPageThrough(box image.Rectangle, d solver.Direction) bool {
	w, size := wayOf(d), wayOf(d).of(box.Size())
	isOpen := func(depth int) bool {
		strip := s.along(box, d, -depth)
		return s.flanks(strip, w, s.isAligned) == 0 && shareOf(strip[1:], func(i int) bool { return s.isAligned(i, 1-w) }) < 0.3
	}
	isEdge := func(depth, inwards int) bool { // the board's corners are at its ends
		return s.flanks(s.along(box, d, -depth), w, s.isAligned)+s.flanks(s.along(box, d, -depth-inwards), w, s.isAligned) > 2 &&
			s.beyond(s.along(box, d, -depth-int(oneIf(inwards < 0))), d, s.separates) > 0.85
	}
	for from := max(size/5, 4); from < size*4/5 && (1-w).of(box.Size()) > 3; from++ {
		to := from
		for to < size-4 && isOpen(to) {
			to++
		}
		if to > from && isEdge(from-1, -1) && isEdge(to, 1) && !s.hasDoor(s.along(box, d, -from), w) {
			return true
		}
	}
	return false
}

// hasDoor reports whether a strip, which lies across some way, has a cell that is unlike the rest and like those on either side.
func (s *sheet) hasDoor(strip []int, w way) bool {
	ground := s.groundOf(strip)
	return slices.ContainsFunc(strip, func(i int) bool {
		q := s.squares[i]
		return q.isPlain() && q.kind == s.squares[i-s.stride(w)].kind && q.kind == s.squares[i+s.stride(w)].kind && !q.colour.isNear(ground, 2*faintInk)
	})
}

// hasBlankLine reports whether a box has a character in nearly every cell, but for a row in its middle that has none.
func (s *sheet) hasBlankLine(box image.Rectangle) bool {
	for depth := 3; depth < box.Dy()-3; depth++ {
		written := func(n int) float64 { return shareOf(s.along(box, solver.Up, -depth-n), s.isWritten) }
		if written(0) == 0 && min(written(-2), written(-1), written(1), written(2)) > 0.9 && !slices.ContainsFunc(s.along(box, solver.Up, -depth), func(i int) bool {
			return !s.squares[i].ground.isNear(s.squares[i-s.cols()].ground, sameLook)
		}) {
			return true
		}
	}
	return false
}
