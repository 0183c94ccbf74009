package picture

import (
	"cmp"
	"image"
	"slices"
)

// A plan is one choice of the cells that are walls.
type plan struct {
	*sheet
	sorting
	wall, floor     *kind
	isWall, isFloor []bool
	box             image.Rectangle
	sizeUnsure      bool

	logOdds float64 // that it is right
	edge    float64 // the share of the outermost cells that are walls
	joined  float64 // the share of the open cells that are in one room
	trodden float64 // the share of the marks that stand on the walls' colour
}

func (p *plan) floored(i int) bool { return p.isFloor[i] }

func (p *plan) walled(i int) bool { return p.isWall[i] }

func (p *plan) isOurs(i int) bool { return p.isWall[i] || p.isFloor[i] }

// plans returns the likely choices of walls, the likeliest first.
func (s *sheet) plans(box image.Rectangle) (plans []*plan) {
	const most = 5
	for _, byGround := range []bool{true, false} {
		t := s.sorted(box, byGround)
		for _, wall := range first(t.kinds, most) {
			if len(wall.cells) < 2 || len(t.kinds) < 2 {
				break
			}
			p := s.plan(t, wall, box)
			if p != nil && !p.isOfLargerKind() && !slices.ContainsFunc(plans, func(other *plan) bool { return slices.Equal(p.isWall, other.isWall) }) {
				p.findRing()
				p.logOdds = p.weigh()
				plans = append(plans, p)
			}
		}
	}
	slices.SortStableFunc(plans, func(a, b *plan) int { return cmp.Compare(b.logOdds, a.logOdds) })
	return plans
}

func (s *sheet) plan(t sorting, wall *kind, box image.Rectangle) *plan {
	p := &plan{sheet: s, sorting: t, wall: wall, box: box, isWall: make([]bool, s.cells()), isFloor: make([]bool, s.cells())}
	others := only(t.kinds, func(k *kind) bool { return k != wall && len(k.cells) > 2 })
	if len(others) == 0 {
		return nil
	}
	// The floor is what the walls touch most, though a page may outnumber it.
	contact := map[*kind]int{}
	for sm := range s.allSeams(box) {
		if t.of[sm.cell] == wall && t.of[sm.before] != wall {
			contact[t.of[sm.before]]++
		} else if t.of[sm.before] == wall && t.of[sm.cell] != wall {
			contact[t.of[sm.cell]]++
		}
	}
	slices.SortStableFunc(others, func(a, b *kind) int { return contact[b] - contact[a] })
	// It is not a mere shade of the walls, if some other common kind is far from both.
	common := only(others, func(k *kind) bool { return 3*contact[k] >= contact[others[0]] })
	furthest := slices.MaxFunc(common, func(a, b *kind) int { return cmp.Compare(a.distance(wall.look), b.distance(wall.look)) })
	p.floor = others[slices.IndexFunc(others, func(k *kind) bool { return k == furthest || !isShade(k.look, wall, furthest) })]
	// What is drawn or painted over the floor may cover more than is left bare.
	bareness := func(k *kind) float32 { return -k.spread - k.colour.hue().length()/2 }
	for _, k := range others {
		if 5*contact[k] > contact[p.floor] && !isShade(k.look, wall, furthest) && bareness(k) > bareness(p.floor)+sameLook && k.colour.hue().length() < 90 && !s.isScattered(t, k, p.floor) {
			p.floor = k
		}
	}
	p.take(p.isWall, wall, p.floor)
	p.take(p.isFloor, p.floor, wall)
	p.seeThroughGlass()
	hasPattern := s.patternOf(wall.cells, p.floor.cells)
	for i := range p.isWall {
		p.isWall[i] = p.isWall[i] && hasPattern(i)
	}
	return p
}

// isScattered reports whether the cells of a kind lie here and there among those of a plain one, as the floor that a search leaves bare does not.
func (s *sheet) isScattered(t sorting, k, among *kind) bool {
	sides := 0
	for _, i := range k.cells {
		for _, j := range s.neighbours(i) {
			sides += int(oneIf(t.of[j] == among))
		}
	}
	return among.isPlain() && sides > 2*len(k.cells)
}

// isOfLargerKind reports whether most of the walls are of a plain kind that is not the plan's own, which is then only that with writing on it.
func (p *plan) isOfLargerKind() bool {
	return !p.wall.isPlain() && slices.ContainsFunc(first(p.kinds, 3), func(k *kind) bool {
		return k.isPlain() && len(k.cells) > 2*len(p.wall.cells) && shareOf(k.cells, p.walled) > 0.9
	})
}

// isShade reports whether a look is far nearer to one kind than to another.
func isShade(l look, k, other *kind) bool {
	contrast, isSameHue := k.distance(other.look), l.colour.hue().isNear(k.colour.hue(), sameLook)
	return l.distance(k.look) < min(0.3*contrast, max(1.6*sameLook+k.spread/2, 0.22*contrast*float32(oneIf(isSameHue))))
}

// take marks the cells of a kind and of its shades. One or two of a shade are marks.
func (p *plan) take(set []bool, k, other *kind) {
	isOfShade := func(i int) bool {
		l := p.looks[i]
		if p.squares[i].kind == nil || p.of[i] == k || !isShade(l, k, other) {
			return false
		}
		return !k.isPlain() || !l.isPlain() || !isDarkFloor(l.colour, other.colour, k.colour)
	}
	areMany := countOf(p.in(p.box), isOfShade) > 2 || !k.isPlain()
	for i := range set {
		set[i] = p.of[i] == k || isOfShade(i) && (areMany || p.looks[i].distance(k.look) < min(1.4*sameLook, 0.15*k.distance(other.look)))
	}
}

// seeThroughGlass finds the looks that floor and wall take on under one patch of tinted
// glass, such as a game lays over what its player can see.
func (p *plan) seeThroughGlass() {
	span := p.wall.colour.minus(p.floor.colour)
	rest := only(first(p.kinds, 6), func(k *kind) bool { return k != p.floor && k != p.wall && k.isPlain() && len(k.cells) > 2 })
	for _, a := range rest {
		for _, b := range rest {
			tinted := b.colour.minus(a.colour)
			through := tinted.dot(span) / (span.dot(span) + 1)
			isGlass := through > 0.4 && through < 1.7 && tinted.isNear(span.times(through), 12) && a.colour.minus(p.floor.colour).dot(b.colour.minus(p.wall.colour)) > 0
			if !isGlass {
				continue
			}
			if patch := maskOf(p.cols(), p.rows(), func(i int) bool { return p.of[i] == a || p.of[i] == b }); len(patch.parts()) == 1 {
				for _, i := range patch.members() {
					p.isFloor[i], p.isWall[i] = p.of[i] == a, p.of[i] == b
				}
				return
			}
		}
	}
}

// patternOf returns a test of whether a cell has the pattern of some walls, and not only their look, as another letter would.
func (s *sheet) patternOf(walls, floor []int) func(int) bool {
	wall, some := s.usualPatch(walls), spaced(walls, 24)
	fromUsual := func(i int) float32 { return difference(s.squares[i].patch, wall) }
	// Copies differ by where they fall among the pixels, but each has some that fall alike.
	fromTwin := func(i int) float32 {
		return slices.Min(each(some, func(j int) float32 {
			return difference(s.squares[i].patch, s.squares[j].patch) + float32(oneIf(i == j))*255
		}))
	}
	if len(some) < 8 || len(floor) == 0 || lookOf(wall).isPlain() || lookOf(wall).spread < quantile(each(some, fromUsual), 0.7) {
		return func(int) bool { return true }
	}
	limit := max(3*quantile(each(some, fromTwin), 0.8), 0.25*difference(wall, s.usualPatch(floor)))
	isCopy := func(i int) bool { return fromUsual(i) < limit || fromTwin(i) < limit }
	if s.pitch() >= 10 {
		return isCopy
	}
	// In a small cell, a copy that is one pixel off may have no twin.
	moved := s.character(first(some, 10)...)
	return func(i int) bool { return isCopy(i) || moved.unlikeness(i) < 0.15 }
}

// hasTwoFloors reports whether much of the floor is flat and much has a texture, which may be that of faint walls.
func (p *plan) hasTwoFloors() bool {
	floor := only(p.in(p.box), p.floored)
	flat, rough := shareOf(floor, func(i int) bool { return p.squares[i].spread < 1 }), shareOf(floor, func(i int) bool { return p.squares[i].spread > 4 })
	return min(flat, rough) > 0.3
}

// hasTypedWalls reports whether the walls look like characters: small, with the floor round them, and of its dull hue.
func (p *plan) hasTypedWalls() bool {
	const tallest = 60 // pixels from one line of type to the next
	paper := p.floor.ground(p.sheet)
	showsPaper := func(i int) bool {
		return slices.ContainsFunc(p.grid.corners(p.cell(i), 0.05), func(c colour) bool { return c.isNear(paper, sameLook) })
	}
	isDull := p.wall.colour.hue().isNear(paper.hue(), sameLook) && paper.hue().length() < 2*sameLook
	return !p.wall.isPlain() && p.down.pitch < tallest && isDull && shareOf(spaced(p.wall.cells, 15), showsPaper) > 0.8
}
