package picture

import (
	"image"
	"math"
	"slices"

	"github.com/rollbot/rollbot/solver"
)

const (
	maxMarks      = 6  // a ball, a goal and four helpers
	minRoundPitch = 15 // the smallest cell, in pixels, in which blur cannot make a star round, or a disc square
	markSide      = 32 // the pixels across a cell that is examined for its mark
)

// findMarks accounts for whatever is on the open cells. What runs on through
// the neighbours, or is repeated elsewhere, is no mark.
func (s *survey) findMarks() {
	var odd []int
	for i, q := range s.squares {
		if q.role != wall && (q.kind == nil || q.ink.exists() && (q.role == floor || q.kind.isPlain())) {
			odd = append(odd, i)
		}
	}
	var found []int
	isCopy := s.copies(odd)
	rubble := countOf(odd, s.isWallPaint)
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
	if len(found) > 8*maxMarks {
		for _, i := range found {
			s.squares[i].role = unexplained
		}
		return
	}
	for _, i := range found {
		m, r := s.markAt(i)
		if r == marked {
			s.marks = append(s.marks, m)
		}
		if r != floor {
			s.squares[i].role = r
		}
	}
	s.dropMarks(floor, func(m Mark) bool { return m.isSmudge() && (m.isFaint() || countOf(s.marks, Mark.isBold) >= 2) })
	s.dropMarks(unexplained, func(m Mark) bool {
		return slices.ContainsFunc(s.marks, m.joins) || s.pitch() < minRoundPitch && s.cells() > 300 && slices.ContainsFunc(s.marks, m.adjoins)
	})
	isRepeated := func(m Mark) bool {
		return countOf(s.marks, m.resembles) > 2 || len(s.marks) > 3 && s.isMaze() && m.colour.hue().length() < sameLook && countOf(s.marks, m.resembles) > 1
	}
	s.dropMarks(other, isRepeated)
	s.dropMarks(other, func(Mark) bool { return len(s.marks) > maxMarks && !s.isThin })
	for i, m := range s.marks {
		if s.pitch() < minRoundPitch && (m.Shape == Round || m.Shape == Triangle || m.Shape == Square && m.size < 0.6) {
			s.marks[i].Shape = Sprite
		}
	}
	if len(s.marks) == 1 && s.marks[0].Shape == Square && s.pieceShape(s.marks[0].At, s.floor.colour) == RoundOnSquare {
		s.marks[0].Shape = RoundOnSquare
	}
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
	return m.isSprite() && m.size < 0.1 || m.isFaint() && m.size < 0.3
}
func (m Mark) isBold() bool { return !m.isSmudge() }

// isFaint reports whether a mark could be a watermark or a shadow.
func (m Mark) isFaint() bool {
	return m.isSprite() && m.contrast < 190 && m.colour.hue().length() < sameLook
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
	if s.isThin {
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
	return len(paints) > 0 && float32(left)*q.ink.cover < 0.06
}

func isAnyOf(c colour, paints []colour, ground colour) bool {
	return slices.ContainsFunc(paints, func(paint colour) bool { return isPaintedIn(c, paint, ground) })
}

// markAt looks closely at a cell.
func (s *survey) markAt(i int) (Mark, role) {
	q, ground := s.squares[i], s.groundOf(i)
	m := Mark{At: s.cell(i), Shape: Square, colour: q.look.colour, contrast: q.look.colour.distance(ground), size: 1}
	if s.pitch() < minInkPitch {
		return m, marked
	}
	patch := s.resampled(m.At, 0, markSide)
	drawn := s.drawingOn(i, patch)
	colours := patch.under(drawn)
	if len(colours) < markSide/4 {
		if q.kind == nil {
			return m, other
		}
		return m, floor
	}
	m.colour, m.size = medianColour(colours), drawn.filled().share(drawn.whole())
	m.contrast = quantile(distances(colours, ground), 0.9)
	if m.Shape = shapeOf(patch, drawn, ground); m.isSprite() && !q.ink.atRim {
		// The pale side of a shaded ball is too faint to pass for ink.
		faint := maskOf(markSide, markSide, func(p int) bool { return !patch.pix[p].isNear(ground, faintInk) })
		if s.pitch() > markSide && outlineOf(faint.within(s.clearing()).touching(core)).isRound() {
			m.Shape = Round
		}
	}
	if s.isCircled(m.At, ground) {
		m.Shape = Round
	}
	box := drawn.bounds()
	if off := box.Min.Add(box.Max).Sub(image.Pt(markSide, markSide)); max(off.X, -off.X, off.Y, -off.Y) > markSide*2/5 {
		if m.size < 0.12 { // a label in a corner, or the edge of a route
			return m, floor
		}
		return m, unexplained
	}
	return m, marked
}

// isCircled looks for an outline so large that the lines round the cell may hide some of it.
func (s *survey) isCircled(c solver.Cell, ground colour) bool {
	at, step := s.sampler(0.02), max(0.015, 0.7/s.pitch())
	isInk := func(degrees, radius float64) bool {
		sin, cos := math.Sincos(degrees * math.Pi / 180)
		return !at(float64(c.Col)+0.5+radius*cos, float64(c.Row)+0.5+radius*sin).isNear(ground, 2*faintInk)
	}
	for radius := 0.39; radius < 0.52 && s.pitch() > markSide*3/4; radius += step {
		isGap := func(degrees float64) bool {
			return !isInk(degrees, radius) && !isInk(degrees, radius-step) && !isInk(degrees, radius+step)
		}
		corners := []float64{45, 135, 225, 315}
		isBare := func(degrees float64) bool { return !isInk(degrees, radius+0.08) }
		isHollow := func(degrees float64) bool { return !isInk(degrees, radius-0.1) }
		if !slices.ContainsFunc(append(corners, 28, 62, 118, 152, 208, 242, 298, 332), isGap) && countOf(corners, isBare) > 2 && countOf(corners, isHollow) > 1 {
			return true
		}
	}
	return false
}

var core = image.Rect(0, 0, markSide, markSide).Inset(markSide / 4)

// clearing is the part of a mark's patch that no line reaches.
func (s *survey) clearing() image.Rectangle {
	return image.Rect(0, 0, markSide, markSide).Inset(int(min(max(s.lineReach+0.5/s.pitch(), 0.05), 0.3)*markSide + 0.5))
}

// drawingOn returns the pixels of a cell that are neither its ground nor a route.
func (s *survey) drawingOn(i int, patch raster) mask {
	q, ground, paints := s.squares[i], s.groundOf(i), s.paintsNear(i)
	// Blur rounds the shapes in small cells, unless they are cut near half of their strength.
	threshold := max(faintInk, 1.5*s.floor.spread, float32(min(0.25+2/s.pitch(), 0.48))*q.ink.colour.distance(ground))
	threshold = max(threshold, min(1.5*s.floor.relief, 0.6*q.ink.colour.distance(ground)))
	if q.ground == nil && q.look.isPlain() { // a painted cell, with a darker letter
		threshold, paints = min(threshold, q.look.colour.distance(ground)/2), nil
	}
	drawn := maskOf(markSide, markSide, func(p int) bool {
		return !patch.pix[p].isNear(ground, threshold) && !isAnyOf(patch.pix[p], paints, ground)
	}).within(s.clearing())
	if drawn.share(core) > 0.05 {
		return drawn.touching(core)
	}
	return drawn
}
