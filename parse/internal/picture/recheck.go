package picture

import (
	"slices"
)

// doubtLines doubts the lines that are neither light nor heavy, and strong ones of another colour.
func (t *web) doubtLines(b *layout, walls []seam) {
	usual := quantile(each(spaced(walls, 99), func(sm seam) float32 { return t.joint(sm).line }), 0.5)
	for sm := range t.allSeams(b.box) {
		j := t.joint(sm)
		isStrong := j.isEven && abs(j.offset) < t.slop() && j.line > 3*faintInk && t.isClear(sm)
		isUnread := !t.isWalled(sm) && t.partial[sm.way][sm.cell] < t.light+0.1
		isMiddling := abs(t.placeOf(sm)-0.5) < 0.15
		isFaintWall := j.isEven && j.line > usual/2
		if isMiddling && !isFaintWall && *b.tile(sm.before)&sm.way.wall() == 0 && t.isPlain(sm.before) != t.isPlain(sm.cell) && t.isBare(sm) { // a sprite reaches the seam
			continue
		}
		isOtherInk := t.partial[sm.way][sm.cell] == 0 && j.line > 2*usual // then the walls may be the grid lines
		if isMiddling || isStrong && isUnread && (!b.isRuled || isOtherInk) && !t.isBetweenPaints(sm) {
			b.doubt(sm.before)
		}
	}
}

// findMissed looks again at the open seams, by colour and not by weight. Those that have as much
// of the walls' colour as the walls do are walls if that makes a perfect maze, and otherwise doubts.
func (t *web) findMissed(b *layout) {
	if t.isVoid {
		return
	}
	var open []seam
	var walls, gaps []float32
	for sm := range t.allSeams(b.box) {
		if depth, ok := t.depth(sm); ok && t.isWalled(sm) {
			walls = append(walls, depth)
		} else if ok {
			open, gaps = append(open, sm), append(gaps, depth)
		}
	}
	deep, shallow := quantile(walls, 0.3), quantile(slices.Clone(gaps), 0.7)
	mended := *b
	mended.Tiles, mended.Unsure, mended.doubted = slices.Clone(b.Tiles), nil, make([]bool, len(b.Tiles))
	for n, sm := range open {
		if deep > shallow+0.25 && gaps[n] > shallow+0.6*(deep-shallow) {
			*mended.tile(sm.before) |= sm.way.wall()
			b.doubt(sm.before)
		}
	}
	mended.measureRooms()
	if mended.isPerfect {
		*b = mended
	}
}

// depth is 1 if the pen's colour runs all along a seam, and 0 if some part is as bare as the
// cells. It is not known if they have that colour themselves.
func (t *web) depth(sm seam) (depth float32, ok bool) {
	ground := min(t.distance(t.squares[sm.cell].ground), t.distance(t.squares[sm.before].ground))
	if ground <= faintInk {
		return 0, false
	}
	var furthest float32
	pix := make([]colour, 0, 128)
	for n := range 4 {
		pix, _ = t.crossing(sm, 0.14+0.18*float64(n), 0.32+0.18*float64(n), pix[:0])
		furthest = max(furthest, slices.Min(each(pix[len(pix)/5:len(pix)-len(pix)/5], t.distance)))
	}
	return 1 - furthest/ground, true
}

// dropBroken removes lettering and the edges of marks, which can weigh as much as a wall but
// are broken or stop short. It returns the usual solidity of the walls that are crossed one way.
func (t *web) dropBroken(b *layout, walls []seam, w way) float32 {
	weight := quantile(each(walls, func(sm seam) float32 { return t.weights[sm.way][sm.cell] }), 0.6)
	walls = only(walls, func(sm seam) bool { return sm.way == w })
	if len(walls) == 0 {
		return 1
	}
	solidities, line := each(walls, t.solidity), quantile(each(walls, func(sm seam) float32 { return t.joint(sm).line }), 0.5)
	usual := quantile(slices.Clone(solidities), 0.6)
	areFew := countOf(solidities, func(s float32) bool { return s < 0.85*usual }) <= 4
	for n, sm := range walls {
		switch {
		case b.isPerfect:
		case t.isClear(sm):
			// Blur can draw a line along the edge of a filled mark.
			if t.isLoneBeside(sm) && b.seals(sm) {
				b.doubt(sm.before)
			}
		case solidities[n] < 0.7*usual, solidities[n] < 0.85*usual && areFew && b.seals(sm):
			*b.tile(sm.before) &^= w.wall()
			b.faults++
			if j := t.joint(sm); len(walls) < 10 && j.isEven && j.line > 0.6*line { // so few say little of what is usual
				b.doubt(sm.before)
			}
		case !b.IsMaze && max(t.squares[sm.before].bare, t.squares[sm.cell].bare) < 0.75 && (t.isBare(sm) || t.showsOnlyFloor(sm)):
			b.doubt(sm.before)
		case !b.IsMaze && t.weights[w][sm.cell] < weight*float32(0.6+0.3*oneIf(len(walls) < 10 && !t.isPlain(sm.before) && !t.isPlain(sm.cell))): // two marks blur into a line
			b.doubt(sm.before)
		}
	}
	return usual
}

// solidity is the share of a seam's length that the pen has drawn along.
func (t *web) solidity(sm seam) float32 {
	const pieces = 12
	pix, middle := t.crossing(sm, 0.25, 0.75, nil)
	reach := t.reaches[sm.way][sm.cell]
	from := max(int(middle-reach), 0)
	gaps := each(pix[from:min(int(middle+reach)+1, len(pix))], t.distance)
	deepest := from + slices.Index(gaps, slices.Min(gaps))
	gaps = make([]float32, pieces)
	for n := range gaps {
		pix, _ = t.crossing(sm, 0.05+0.9*float64(n)/pieces, 0.05+0.9*float64(n+1)/pieces, pix[:0])
		gaps[n] = t.distance(pix[deepest])
	}
	ground := max(t.distance(t.squares[sm.cell].ground), t.distance(t.squares[sm.before].ground))
	usual := quantile(gaps, 0.3)
	return float32(shareOf(gaps, func(gap float32) bool { return gap < usual+0.4*(ground-usual) }))
}

// seals reports whether there is no way round a thin wall.
func (b *layout) seals(sm seam) bool {
	with, _, _ := b.rooms()
	*b.tile(sm.before) &^= sm.way.wall()
	without, _, _ := b.rooms()
	*b.tile(sm.before) |= sm.way.wall()
	return without < with
}

// isBare reports whether a seam has only the floor on it, which between two bright marks weighs as a line does.
func (t *web) isBare(sm seam) bool {
	depth, ok := t.depth(sm)
	return ok && !t.isVoid && depth < 0.55
}

// showsOnlyFloor reports whether nothing across a seam is much nearer to the pen's colour than the floor is.
func (t *web) showsOnlyFloor(sm seam) bool {
	pix, _ := t.crossing(sm, 0.25, 0.75, nil)
	return !t.isVoid && slices.Min(each(pix, t.distance)) > 0.75*t.distance(t.floor)
}

// isSlanted reports whether the pen's line is in other places near the two ends of a seam.
func (t *web) isSlanted(sm seam) bool {
	place := func(from float64) float32 {
		pix, _ := t.crossing(sm, from, from+0.1, nil)
		gaps := each(pix, t.distance)
		limit := (slices.Min(gaps) + slices.Max(gaps)) / 2
		var moment, mass float32
		for n, gap := range gaps {
			moment, mass = moment+float32(n)*max(limit-gap, 0), mass+max(limit-gap, 0)
		}
		return moment / (mass + 1e-3)
	}
	return abs(place(0.25)-place(0.65)) > float32(0.3+0.1*t.axis(1-sm.way).pitch)
}

// isLoneBeside reports whether a seam parts two cells of different looks, of which one is like no other.
func (s *sheet) isLoneBeside(sm seam) bool {
	a, b := s.squares[sm.before].kind, s.squares[sm.cell].kind
	return a != b && a != nil && b != nil && min(len(a.cells), len(b.cells)) == 1
}
