package picture

import "slices"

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

func (s *survey) join(kept, g *group) {
	for i := range s.squares {
		q := &s.squares[i]
		if q.kind == g {
			q.kind = kept
		}
		if q.ground == g {
			q.ground = kept
		}
	}
	kept.cells = append(kept.cells, g.cells...)
	s.kinds = slices.DeleteFunc(s.kinds, func(other *group) bool { return other == g })
	slices.SortStableFunc(s.kinds, bySize)
}

// joinGradients makes one kind of those that shade into each other.
func (s *survey) joinGradients() {
	type pair struct{ a, b *group }
	for {
		excess := map[pair]int{} // of gradual steps over sharp ones
		var smoothest pair
		for sd, j := range s.innerSides() {
			a, b := &s.squares[s.index(sd.cell)], &s.squares[j]
			if a.kind != b.kind && a.kind != nil && b.kind != nil {
				step := 1 - 2*int(oneIf(a.look.distance(b.look) > sameLook*2/3))
				excess[pair{a.kind, b.kind}] += step
				excess[pair{b.kind, a.kind}] += step
			}
		}
		for k, a := range s.kinds {
			for _, b := range s.kinds[k+1:] {
				if excess[pair{a, b}] > excess[smoothest] {
					smoothest = pair{a, b}
				}
			}
		}
		if smoothest.a == nil {
			return
		}
		s.join(smoothest.a, smoothest.b)
	}
}

// joinChequers makes one kind of the two colours of a chequered floor.
func (s *survey) joinChequers() {
	for k, g := range s.kinds[:min(len(s.kinds), 3)] {
		for _, other := range s.kinds[:k] {
			want := parity(s.cell(other.cells[0]))
			isOn := func(i int) bool { return parity(s.cell(i)) == want }
			if len(g.cells) < 6 || countOf(other.cells, isOn) < len(other.cells) || slices.ContainsFunc(g.cells, isOn) {
				continue
			}
			s.join(other, g)
			return
		}
	}
}
