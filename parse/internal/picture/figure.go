package picture

import (
	"image"
	"math"
	"slices"

	"github.com/rollbot/rollbot/solver"
)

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
	} else if s.isThin && drawn.count(core) == 0 && m.colour.offBlend(ground, s.thin.colour) < faintInk {
		return m, floor // the ends of thick walls
	}
	box := drawn.bounds()
	isArrow := m.size < 0.12 && drawn.count(core.Inset(markSide/6)) > 0 && m.colour.hue().length() > 2*faintInk // drawn from the middle
	if off := box.Min.Add(box.Max).Sub(image.Pt(markSide, markSide)); max(off.X, -off.X, off.Y, -off.Y) > markSide*2/5 && !isArrow {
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
	return image.Rect(0, 0, markSide, markSide).Inset(int(min(max(s.lineReach+0.5/s.pitch(), 0.05), 0.16+0.14*oneIf(s.isMaze()))*markSide + 0.5))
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
