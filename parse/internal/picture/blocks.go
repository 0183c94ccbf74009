package picture

import (
	"cmp"
	"image"
	"math"
	"slices"

	"github.com/rollbot/rollbot/solver"
)

// readBlocks reads a board whose walls fill cells.
func (s *sheet) readBlocks(box image.Rectangle) (reading, bool) {
	plans := s.plans(box)
	if len(plans) == 0 || math.IsInf(plans[0].logOdds, -1) {
		return reading{}, false
	}
	p := plans[0]
	p.closeCorners()
	b := p.laidOut(plans)
	mixed, cuts, contrast := p.findMixed()
	b.weighFaces(p)
	b.weighLines(p, contrast)
	b.faults += float64(cuts) + b.evidence*(1-s.coherence)*oneIf(s.side < 3)
	if b.evidence < b.faults {
		return reading{}, false
	}
	if lean := p.lean(); lean.distance(point{}) > 0.1 {
		b.lean, b.odds = lean.times(1.5), 0.7*b.odds
		b.SizeUnsure = b.SizeUnsure || !p.wall.isPlain() && lean.distance(point{}) > 0.14
	}
	b.measureRooms()
	b.doubtMixed(p, mixed)
	pattern := p.usualPatch(p.wall.cells)
	b.findMarks(only(b.cells, p.floored), patchRim, furthestFrom(p.floor.ground(s), pattern))
	if b.isPerfect && len(b.Tiles) > 100 { // one wrong cell would have spoilt it
		isAlone := everySide(func(d solver.Direction) bool { return shareOf(p.along(p.box, d, 1), p.floored) > 0.9 })
		b.Unsure, b.SizeUnsure, b.Unproven = slices.Clone(b.ThirdKind), p.sizeUnsure && !isAlone, false
	}
	b.doubtHiddenWalls(p, pattern, contrast)
	b.doubtDoors(p)
	b.doubtDarkTints(p)
	if s.pitch() < 3 && !b.IsMaze { // any picture has pixels, but few have so few colours, so far apart
		b.Unproven = b.Unproven || contrast < 3*faintInk
		for n, k := range kindsOf(b.cells, s.lookAt, s.tolerance()) {
			b.faults += 3 * float64(len(k.cells)) * oneIf(n >= 4)
		}
	}
	b.Unproven = b.Unproven || 10*b.walls() > 7*len(b.Tiles) && (40*b.faults > b.evidence || !p.wall.isPlain())
	b.Unproven = b.Unproven || !p.wall.isPlain() && s.stretch() > 0.5 && s.coherence < 0.5 && !b.isRinged() // typed, with no ring to match
	b.isUnbounded = !b.isRinged() && !b.isRuled && p.hasTypedWalls()
	b.Unproven = b.Unproven || b.mayBeVisited(p) || b.mayHaveWallsForFloor(p) || 10*b.walls() < len(b.Tiles) && p.hasTwoFloors()
	return b.reading, b.walls() > 2 || len(b.Marks) >= 2 // two cells that look alike may be the ball and the goal
}

// laidOut puts a plan's walls on a board, and notes those of its closest rival.
func (p *plan) laidOut(all []*plan) *layout {
	b, isOther := p.layout(p.box), p.floored
	if n := slices.IndexFunc(all, p.isRivalledBy); n >= 0 {
		b.WallsUnsure, isOther = true, all[n].walled
		b.Unproven = all[n].box != p.box && all[n].logOdds > p.logOdds-2 // swapping would not give the rival's board
		b.Unproven = b.Unproven || slices.ContainsFunc(all[n:], func(third *plan) bool { return p.isRivalledBy(third) && all[n].isRivalledBy(third) })
		// Two kinds of sprite on one floor may both be walls.
		b.Unproven = b.Unproven || min(p.wall.spread, all[n].wall.spread) > sameLook && shareOf(b.cells, func(i int) bool { return p.isWall[i] || isOther(i) }) < 0.75
	}
	for k, i := range b.cells {
		if p.isWall[i] {
			b.Tiles[k] = solver.Wall
		}
		if isOther(i) {
			b.OtherWalls = append(b.OtherWalls, b.grid.cell(k))
		}
	}
	hasManyKinds := len(p.kinds) > 6 || len(p.kinds) > 3 && len(p.kinds[3].cells) > maxMarks || !p.floor.isPlain()
	b.Unproven = b.Unproven || p.logOdds < -6+4.5*oneIf(hasManyKinds) // it is only the least unlikely
	b.SizeUnsure, b.odds = p.sizeUnsure, math.Sqrt(p.faceShare())
	return b
}

// weighFaces credits the joints between wall and floor, and faults those that are out of line.
func (b *layout) weighFaces(p *plan) {
	isRinged := b.isRinged()
	var faces, ragged float64
	for w := range way(2) {
		var insets []float32 // of the faces of plain walls
		for sm := range p.seams(b.box, w) {
			wall, open, j := sm.cell, sm.before, p.joint(sm)
			if p.isWall[wall] == p.isWall[open] {
				continue
			}
			if p.isWall[open] {
				wall, open, j.offset = open, wall, -j.offset
			}
			faces, ragged = faces+1, ragged+oneIf(!j.isEven || abs(j.offset) > 0.1+p.slop())
			if worth := b.length(w) * oneIf(j.shows); isRinged && b.isOnEdge(wall) && !b.isOnEdge(open) {
				b.border += 0.7 * worth // any lattice fits the inside of a ring
			} else {
				b.evidence += worth
			}
			if p.wall.isPlain() && p.isPlain(open) {
				insets = append(insets, j.offset)
			}
		}
		usual := quantile(insets, 0.5)
		b.faults += 0.5 * float64(countOf(insets, func(inset float32) bool { return abs(inset-usual) > 0.05+p.slop() }))
	}
	b.ragged = ragged / max(faces, 1)
}

// weighLines faults the lines between cells of one kind, unless they are grid lines.
func (b *layout) weighLines(p *plan, contrast float32) {
	line := func(sm seam) float32 { return p.joint(sm).line }
	for w := range way(2) {
		var bare, solid []seam
		for sm := range p.seams(b.box, w) {
			if p.isFloor[sm.cell] && p.isFloor[sm.before] {
				bare = append(bare, sm)
			} else if p.isWall[sm.cell] && p.isWall[sm.before] && p.wall.spread < 2*sameLook && p.squares[sm.cell].hasGround() {
				solid = append(solid, sm)
			}
		}
		b.weighGridLines(bare, w, contrast)
		isGrid := b.isRuled && p.coherence > 0.8 // whose lines may show on only some of the walls
		if lined := shareOf(solid, func(sm seam) bool { return line(sm) > contrast/2 }); lined < 0.7 && !isGrid {
			b.faults += lined * float64(len(solid))
		}
		// A line far heavier than the others is a thin wall, and few boards have both kinds.
		limit := 2*quantile(each(bare, line), 0.4) + 2*faintInk
		// On a texture no cell is clear, but it does not put heavy lines just where cells meet.
		isHeavy := func(sm seam) bool { return line(sm) > limit-1.3*faintInk && abs(p.joint(sm).offset) < p.slop() }
		b.Unproven = b.Unproven || b.isRuled && len(bare) > 40 && shareOf(bare, isHeavy) > 0.2
		for _, sm := range bare {
			if line(sm) > limit && p.joint(sm).isEven && p.isClear(sm) {
				b.faults += 2
				b.doubt(sm.cell)
			}
		}
	}
}

// findMixed returns the cells that are part wall and part floor, as many are on a lattice that is wrong.
func (p *plan) findMixed() (mixed []int, faults, contrast float32) {
	wall, floor := p.usualPatch(p.wall.cells), p.usualPatch(p.floor.cells)
	contrast = difference(wall, floor) + 1
	isShaped := !lookOf(wall).isPlain() // as rocks and trees are, with floor showing round them
	var cuts [2][]float32               // in the open cells and in the walls
	for _, i := range p.in(p.box) {
		q := p.squares[i]
		if q.kind == nil || q.isPlain() || !p.isWall[i] && p.holdsSymbol(i, 0.1) {
			continue
		}
		own, other, k := floor, wall, 0
		if p.isWall[i] {
			own, other, k = wall, floor, 1
		}
		if p.wall.isPlain() && p.floor.isPlain() && (!p.isWall[i] || !isShaped) {
			isMixed := slices.ContainsFunc(q.patch, func(c colour) bool { return c.isNear(other[0], contrast/2) })
			cuts[k] = append(cuts[k], p.cuts(func(a, b int) float32 { return q.patch[a].distance(q.patch[b]) / contrast })*float32(0.4+0.6*oneIf(isMixed)))
		} else {
			cuts[k] = append(cuts[k], min(p.imbalance(q.patch, own)/contrast, 1))
		}
		swapped := maskOf(p.side, p.side, func(n int) bool {
			gap := own[n].distance(other[n])
			return gap > contrast/2 && q.patch[n].isNear(other[n], 0.3*gap)
		})
		inMiddle := swapped.count(swapped.whole().Inset(1))
		if inMiddle > 0 && swapped.count(swapped.whole())-inMiddle >= p.side {
			mixed = append(mixed, i)
		}
	}
	// Where no cell is flat, as paper is, the textures give a little to each.
	isGrainy := shareOf(p.in(p.box), func(i int) bool { return p.squares[i].spread > 4 }) > 0.9
	for _, own := range cuts {
		grain := min(1.3*quantile(own, 0.25), 0.1) * float32(oneIf(isGrainy))
		for _, cut := range own {
			faults += max(cut-grain, 0)
		}
	}
	return mixed, faults, contrast
}

// imbalance is how much more one half of a patch differs from the usual than the other half does. Texture evens out in it.
func (s *sheet) imbalance(patch, usual []colour) float32 {
	var across, down colour
	for n, c := range patch {
		gap := c.minus(usual[n]).times(2 / float32(len(patch)))
		across, down = across.plus(gap.times(float32(cmp.Compare(2*(n%s.side)+1, s.side)))), down.plus(gap.times(float32(cmp.Compare(2*(n/s.side)+1, s.side))))
	}
	return max(max(across.length(), down.length())-faintLine, 0)
}

// lean returns where in its cell the usual wall is, from the middle.
func (p *plan) lean() (lean point) {
	wall, floor, total := p.usualPatch(p.wall.cells), p.usualPatch(p.floor.cells), 1.0
	for n := range wall {
		weight := float64(wall[n].distance(floor[n]))
		place := point{float64(2*(n%p.side) + 1 - p.side), float64(2*(n/p.side) + 1 - p.side)}.times((0.5 - patchRim) / float64(p.side))
		lean, total = lean.plus(place.times(weight)), total+weight
	}
	return lean.times(1 / total)
}

// readBare reads a board that has marks and no walls.
func (s *sheet) readBare(box image.Rectangle) (reading, bool) {
	floor, b := s.sorted(box, false).kinds[0], s.layout(box)
	if len(b.cells)-len(floor.cells) > 3 {
		return reading{}, false
	}
	for w := range way(2) {
		b.weighGridLines(slices.Collect(s.seams(b.box, w)), w, faintInk)
	}
	b.odds, b.SizeUnsure = 0.7, !b.isRuled
	b.measureRooms()
	b.findMarks(floor.cells, patchRim, floor.colour)
	return b.reading, b.isRuled && len(b.Marks) > 0 || b.isVouchedFor()
}
