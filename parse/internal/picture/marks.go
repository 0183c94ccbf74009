package picture

import "slices"

const (
	maxMarks      = 6  // a ball, a goal and four helpers
	minRoundPitch = 15 // the smallest cell, in pixels, in which blur cannot make a star round, or a disc square
	markSide      = 32 // the pixels across a cell that is examined for its mark
)

// findMarks accounts for whatever is on the open cells.
func (s *survey) findMarks() {
	found := s.possibleMarks()
	for _, i := range found {
		m, r := Mark{}, unexplained
		if len(found) <= 8*maxMarks {
			m, r = s.markAt(i)
		}
		if r == marked {
			s.marks = append(s.marks, m)
		}
		if r != floor {
			s.squares[i].role = r
		}
	}
	s.siftMarks()
	s.markEnds()
	for i, m := range s.marks {
		switch {
		case s.isBlurred(m) && (m.Shape == Round || m.Shape == Triangle || m.Shape == Square && m.size < 0.6):
			s.marks[i].Shape = Sprite
		case len(s.marks) == 1 && m.Shape == Square && s.pieceShape(m.At, s.floor.colour) == RoundOnSquare:
			s.marks[i].Shape = RoundOnSquare
		}
	}
}

// isBlurred reports whether a mark has too few pixels to show its shape. A JPEG keeps hue at half the size of brightness.
func (s *survey) isBlurred(m Mark) bool {
	luma := m.colour.minus(s.floor.colour).dot(colour{0.3, 0.59, 0.11})
	return s.pitch() < minRoundPitch || s.pitch() < 1.5*minRoundPitch && abs(luma) < faintInk
}

// possibleMarks returns the open cells with something on them, unless it is part
// of a wall, runs on through the neighbours, or is repeated elsewhere.
func (s *survey) possibleMarks() (found []int) {
	odd := s.where(func(q square) bool {
		return q.role != wall && (q.kind == nil || q.ink.exists() && (q.role == floor || q.kind.isPlain()))
	}).members()
	isCopy, rubble := s.copies(odd), countOf(odd, s.isWallPaint)
	for _, i := range odd {
		switch q := &s.squares[i]; {
		case s.isWallPaint(i) && (rubble > 3 && q.ink.inCorner || s.isBar(i)):
			q.role = unexplained
		case isCopy[i] || s.continues(i):
			q.role = other
		default:
			found = append(found, i)
		}
	}
	return found
}

// siftMarks drops smudges, the parts of larger things, and marks that have copies.
func (s *survey) siftMarks() {
	isBlurred := s.pitch() < minRoundPitch && s.cells() > 300 // a mark may bleed into the next cell
	s.dropMarks(floor, func(m Mark) bool {
		return m.isSmudge() && (m.isFaint() || m.contrast < 2*faintInk || countOf(s.marks, Mark.isBold) >= 2)
	})
	s.dropMarks(unexplained, func(m Mark) bool {
		return slices.ContainsFunc(s.marks, m.joins) || isBlurred && slices.ContainsFunc(s.marks, m.adjoins)
	})
	s.dropMarks(other, func(m Mark) bool {
		alike, isGrey := countOf(s.marks, m.resembles), m.colour.isGrey()
		return alike > 2 || alike > 1 && isGrey && len(s.marks) > 3 && s.isMaze()
	})
	s.dropMarks(other, func(Mark) bool { return len(s.marks) > maxMarks && !s.isThin })
}

// copies returns the cells whose ink is much the same as that of many others.
func (s *survey) copies(cells []int) map[int]bool {
	cells = slices.DeleteFunc(slices.Clone(cells), func(i int) bool { return !s.squares[i].ink.exists() || s.squares[i].ground == nil })
	inks := make([]look, len(cells))
	for k, i := range cells {
		inks[k] = look{colour: s.squares[i].ink.colour.times(0.5), spread: 150 * s.squares[i].ink.cover}
	}
	_, groups := groupLooks(inks)
	isCopy := map[int]bool{}
	for k, i := range cells {
		isCopy[i] = len(groups[k].cells) > maxMarks
	}
	return isCopy
}

func (s *survey) dropMarks(as role, drop func(Mark) bool) {
	var kept []Mark
	for _, m := range s.marks {
		if drop(m) {
			s.squares[s.index(m.At)].role = as
		} else {
			kept = append(kept, m)
		}
	}
	s.marks = kept
}

func (m Mark) isSmudge() bool {
	return m.isSprite() && m.size < 0.1 || m.size < 0.06 || m.isFaint() && m.size < 0.3
}
func (m Mark) isBold() bool { return !m.isSmudge() }

// isFaint reports whether a mark could be a watermark or a shadow.
func (m Mark) isFaint() bool {
	return m.isSprite() && m.contrast < 190 && m.colour.isGrey()
}

func (m Mark) resembles(other Mark) bool {
	return m.colour.isNear(other.colour, 1.5*faintInk) && max(m.size, other.size) < 1.6*min(m.size, other.size)
}

// joins reports whether two marks may be the parts of one thing, on a lattice that is too fine.
func (m Mark) joins(other Mark) bool {
	return m.adjoins(other) && m.isSprite() && m.colour.isNear(other.colour, 2*faintInk)
}

func (m Mark) adjoins(other Mark) bool {
	rows, cols := m.At.Row-other.At.Row, m.At.Col-other.At.Col
	return rows*rows+cols*cols == 1
}

func (s *survey) groundOf(i int) colour {
	if g := s.squares[i].ground; g != nil && g != s.wall && g.relief < 2*faintInk {
		return g.colour
	}
	return s.floor.colour
}

// isWallPaint reports whether a cell may hold part of a wall, as many do on a lattice that is wrong.
func (s *survey) isWallPaint(i int) bool {
	q, paints := s.squares[i], []colour{}
	if s.wall != nil && s.wall.isPlain() {
		paints = append(paints, s.wall.colour)
	}
	if s.isThin || s.wall == nil && s.thin.heavy > 0 {
		paints = append(paints, s.thin.colour)
	}
	return slices.ContainsFunc(paints, func(paint colour) bool {
		if s.pitch() < minInkPitch {
			return q.look.colour.offBlend(s.floor.colour, paint) < sameLook
		}
		isPaint := func(c colour) bool { return isPaintedIn(c, paint, s.groundOf(i)) }
		return q.ink.atRim && shareOf(q.ink.pix, isPaint) > 0.9 && q.ink.colour.distance(s.groundOf(i)) > 0.5*paint.distance(s.groundOf(i))
	})
}

// isBar reports whether some paint runs out of a cell, or fills a side of it, as no mark does.
func (s *survey) isBar(i int) bool {
	if s.pitch() < minInkPitch {
		return true
	}
	patch, ground := s.resampled(s.cell(i), s.rim(), markSide/2), s.groundOf(i)
	strong := s.squares[i].ink.colour.distance(ground) / 2
	bar := maskOf(patch.w, patch.h, func(p int) bool { return !patch.pix[p].isNear(ground, strong) })
	box := bar.bounds()
	return bar.share(box) > 0.7 && max(box.Dx(), box.Dy()) > patch.w/2 && min(box.Dx(), box.Dy()) > 1 && !outlineOf(bar).isRound() || bar.isRuled()
}

// paintsNear returns the colours that run on through a cell's neighbours.
func (s *survey) paintsNear(i int) (paints []colour) {
	for _, j := range s.around(i) {
		paint, ok := s.paintOf(j)
		isSame := func(k int) bool {
			next, ok := s.paintOf(k)
			return ok && k != i && (isPaintedIn(next, paint, s.groundOf(k)) || isPaintedIn(paint, next, s.groundOf(j)))
		}
		if ok && slices.ContainsFunc(s.around(j), isSame) {
			paints = append(paints, paint)
		}
	}
	return paints
}

// paintOf returns the colour of what is drawn on an open cell, if anything is.
func (s *survey) paintOf(i int) (colour, bool) {
	switch q := s.squares[i]; {
	case q.role == wall:
		return colour{}, false
	case q.ink.exists() && (q.kind == nil || q.kind.isPlain()):
		return q.ink.colour, true
	case q.kind != nil && !q.kind.isPlain():
		pix, ground := s.patch(s.cell(i), middleOnly, 7).pix, s.floor.colour
		return slices.MaxFunc(pix, func(a, b colour) int { return int(a.distance(ground) - b.distance(ground)) }), q.kind != s.floor
	default:
		return q.look.colour, q.kind != s.floor
	}
}

// continues reports whether all that is on a cell is part of a route or of some writing.
func (s *survey) continues(i int) bool {
	q := s.squares[i]
	if q.kind == nil && q.look.isPlain() && (q.ink.cover > 0.9 || s.pitch() < minInkPitch) {
		const gradual = 100 // a painted route may change colour
		return slices.ContainsFunc(s.around(i), func(j int) bool {
			next := s.squares[j]
			isEven := next.kind != nil && len(next.kind.cells) > 5 && next.look.distance(next.kind.look) < faintLine
			return next.role != wall && next.kind != s.floor && next.look.distance(q.look) < gradual*float32(1-0.6*oneIf(isEven))
		})
	}
	paints := s.paintsNear(i)
	left := shareOf(q.ink.pix, func(c colour) bool { return !isAnyOf(c, paints, s.groundOf(i)) })
	isDot := func(c colour) bool { return c.hue().length() > 3*faintInk && !isAnyOf(c, paints, s.groundOf(i)) } // at the end of a route
	return len(paints) > 0 && float32(left)*q.ink.cover < 0.06 && countOf(q.ink.pix, isDot) < 4
}

func isAnyOf(c colour, paints []colour, ground colour) bool {
	return slices.ContainsFunc(paints, func(paint colour) bool { return isPaintedIn(c, paint, ground) })
}
