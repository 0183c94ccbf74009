package picture

import (
	"slices"

	"github.com/rollbot/rollbot/solver"
)

// A solution is a route that a picture shows from one place to another.
type solution struct {
	cells mask
	ends  []int // two, or none if the picture has no solution
}

// findSolution looks for one that is painted in some kind of cell, and then for one that is drawn over the cells.
func (s *survey) findSolution() solution {
	for _, g := range s.kinds {
		if g == s.floor || g == s.wall || !g.isSnake && !s.isThin {
			continue
		}
		if found := s.solutionIn(g); found.ends != nil && shareOf(g.cells, found.has) > 0.9 {
			return found
		}
	}
	return s.solutionIn(nil)
}

func (route solution) has(i int) bool    { return route.ends != nil && route.cells.on[i] }
func (route solution) passes(i int) bool { return route.has(i) && !slices.Contains(route.ends, i) }

// wayIndex is where a cell is in a mask of ways.
func (g grid) wayIndex(i int) int { return 2 * (i/g.cols()*(2*g.cols()-1) + i%g.cols()) }

// waysAmong returns a mask with some cells at even places, and the open sides between them at odd ones.
func (s *survey) waysAmong(is func(square) bool) mask {
	ways := newMask(2*s.cols()-1, 2*s.rows()-1)
	for i, q := range s.squares {
		ways.on[s.wayIndex(i)] = is(q)
	}
	for sd, j := range s.innerSides() {
		from, to := s.wayIndex(s.index(sd.cell)), s.wayIndex(j)
		ways.on[(from+to)/2] = ways.on[from] && ways.on[to]
	}
	for _, st := range s.strokes {
		if s.isThin && s.thin.isWall(st) {
			ways.on[(s.wayIndex(st.from)+s.wayIndex(st.to))/2] = false
		}
	}
	return ways
}

// solutionIn looks for one long run, with two ends, of the cells that have something on them or are of some kind.
func (s *survey) solutionIn(g *group) solution {
	const shortest = 8
	ways := s.waysAmong(func(q square) bool { return q.role != wall && (q.kind == nil || q.ink.exists() || q.kind == g) })
	runs := slices.DeleteFunc(ways.parts(), func(p part) bool { return len(p.members) < 2*shortest-1 })
	if len(runs) != 1 {
		return solution{}
	}
	found, forks := solution{cells: newMask(s.cols(), s.rows())}, 0
	for _, p := range runs[0].members {
		at := solver.Cell{Row: int(p) / ways.w, Col: int(p) % ways.w}
		if at.Row%2+at.Col%2 > 0 {
			continue
		}
		i := s.index(solver.Cell{Row: at.Row / 2, Col: at.Col / 2})
		found.cells.on[i] = true
		switch countOf(solver.Directions[:], func(d solver.Direction) bool { return ways.at(at.Step(d).Col, at.Step(d).Row) }) {
		case 1:
			found.ends = append(found.ends, i)
		case 3, 4:
			forks++
		}
	}
	// A lone mark beside the route makes a fork and a third end.
	if len(found.ends) == 2+forks && forks <= 2 {
		found.ends = slices.DeleteFunc(found.ends, func(i int) bool {
			for _, j := range s.neighbours(i) {
				if ways.on[(s.wayIndex(i)+s.wayIndex(j))/2] && ways.isJunction(s.wayIndex(j)) {
					found.cells.on[i] = false
				}
			}
			return !found.cells.on[i]
		})
	}
	if len(found.ends) != 2 || forks > 2 {
		return solution{}
	}
	return found
}

// markEnds finds the marks that were taken for part of a solution. Once both
// ends are marked, any other lone painted cell is left over from the search.
func (s *survey) markEnds() {
	route := s.findSolution()
	isAtEnd := func(m Mark) bool { return slices.Contains(route.ends, s.index(m.At)) }
	isElsewhere := func(m Mark) bool {
		return !slices.ContainsFunc(route.ends, func(i int) bool {
			rows, cols := s.cell(i).Row-m.At.Row, s.cell(i).Col-m.At.Col
			return rows*rows+cols*cols <= 4
		})
	}
	for _, i := range route.ends {
		if r := s.squares[i].role; r == marked || r == unexplained || s.pitch() < minInkPitch || len(s.marks) > 1 || slices.ContainsFunc(s.marks, isElsewhere) {
			continue
		}
		if m, ok := s.capAt(i, route); ok {
			s.marks, s.squares[i].role = append(s.marks, m), marked
		}
	}
	isPainted := func(m Mark) bool { return m.Shape == Square && s.squares[s.index(m.At)].ground == nil }
	if countOf(s.marks, isAtEnd) < 2 {
		if s.isMaze() && len(s.kinds) > 1 && len(s.marks)-countOf(s.marks, isPainted) == 2 {
			s.dropMarks(other, isPainted)
		}
		return
	}
	s.solved = route
	s.dropMarks(other, func(m Mark) bool { return isPainted(m) && !isAtEnd(m) })
	// A line may spoil the shape that it runs into, so the other's proves nothing.
	isSpoilt := slices.ContainsFunc(s.marks, func(m Mark) bool { return isAtEnd(m) && m.isSprite() })
	for i, m := range s.marks {
		if isSpoilt && isAtEnd(m) && m.Shape == Round {
			s.marks[i].Shape = Sprite
		}
	}
}

// capAt reports whether a solution ends in something other than itself: a letter, a dot of another colour, or a knob.
func (s *survey) capAt(end int, route solution) (Mark, bool) {
	ground, patch := s.groundOf(end), s.resampled(s.cell(end), 0, markSide)
	inner := maskOf(s.cols(), s.rows(), route.passes).members()
	var paints []colour
	var widths []float32
	for k := 0; k < len(inner); k += ceilDiv(len(inner), 9) {
		paint, _ := s.paintOf(inner[k])
		paints = append(paints, paint)
		widths = append(widths, float32(thickness(s.inkAgainst(s.resampled(s.cell(inner[k]), 0, markSide), ground, paint))))
	}
	paints = append(paints, s.paintsNear(end)...)
	known := append(slices.Clone(paints), s.floor.colour, s.thin.colour)
	if s.wall != nil {
		known = append(known, s.wall.colour)
	}
	wide := s.resampled(s.cell(end), -0.15*oneIf(s.depth(end) == 0 && s.isThin), markSide) // a dot may lie in a doorway
	dot := maskOf(markSide, markSide, func(p int) bool {
		c := wide.pix[p]
		return c.hue().length() > 2*faintInk && !isAnyOf(c, known, ground) && !slices.ContainsFunc(known, func(k colour) bool { return c.offBlend(k, paints[0]) < 1.5*faintInk })
	})
	m := Mark{At: s.cell(end), colour: paints[0], size: dot.share(dot.whole())}
	if m.size > 0.006 && float64(m.size)*s.pitch()*s.pitch() >= 4 {
		m.colour = medianColour(wide.under(dot))
		return m, true
	}
	own := s.inkAgainst(patch, ground, paints[0])
	if m.Shape = letterOf(own); m.Shape != Sprite {
		return m, true
	}
	return m, s.pitch() >= minRoundPitch && float32(thickness(own)) > 1.2*quantile(widths, 0.5)+1
}

// inkAgainst returns the pixels of a cell that are nearer to some paint than to the ground.
func (s *survey) inkAgainst(patch raster, ground, paint colour) mask {
	return maskOf(patch.w, patch.h, func(p int) bool { return patch.pix[p].isNear(paint, paint.distance(ground)/2) }).within(s.clearing())
}

// thickness is the diameter of the largest disc that fits in a shape.
func thickness(shape mask) (diameter int) {
	fits := func(i, d int) bool {
		for p := range d * d {
			if x, y := 2*(p%d)+1-d, 2*(p/d)+1-d; x*x+y*y <= d*d && !shape.at(i%shape.w+p%d-d/2, i/shape.w+p/d-d/2) {
				return false
			}
		}
		return true
	}
	for _, i := range shape.members() {
		for fits(i, diameter+1) {
			diameter++
		}
	}
	return diameter
}
