package picture

import "slices"

// doubtMixed doubts some cells that are part wall and part floor, if both of those are plain.
func (b *layout) doubtMixed(p *plan, mixed []int) {
	isRinged := b.isRinged()
	for _, i := range mixed {
		isCrossed := b.IsMaze && 20*b.faults < b.evidence && p.squares[i].bare > 0.6 // by a route that was drawn by hand
		isCut := isRinged && p.isWall[i] && b.isOnEdge(i)                            // by the edge of a window
		if p.wall.isPlain() && p.floor.isPlain() && !isCrossed && !isCut {
			b.doubt(i)
		}
	}
}

// doubtHiddenWalls doubts the open cells that are much like a wall, or have much of one showing under something else.
func (b *layout) doubtHiddenWalls(p *plan, pattern []colour, contrast float32) {
	if b.isPerfect {
		return
	}
	isFlat := lookOf(pattern).isPlain()
	// Most mazes have a post at every other cell of every other row.
	blocks := b.blocks()
	walls, all := blocks.byParities()
	for k, i := range b.cells {
		q := p.squares[i]
		if p.isWall[i] || q.isPlain() || q.kind == nil {
			continue
		}
		isAlike := difference(q.patch, pattern) < min(0.4*contrast, 1.5*faintInk)
		if p.isFloor[i] && !isAlike {
			continue
		}
		isCovered := isFlat && shareOf(q.patch, func(c colour) bool { return c.isNear(pattern[0], min(0.25*contrast, 2*faintInk)) }) > 0.25
		isMark := slices.ContainsFunc(b.Marks, func(m Mark) bool {
			return m.At == b.at(i) && (!isAlike || !m.isSprite() && m.Shape != Square)
		})
		isPost := walls[blocks.parities(k)] > max(0.9*all[blocks.parities(k)], 25) && !b.isOnEdge(i) && (p.of[i] == nil || len(p.of[i].cells) < 20)
		isOnWall := b.WallsUnsure && !pattern[0].isGrey() && q.colour.hue().isNear(pattern[0].hue(), sameLook) && q.colour.isNear(pattern[0], min(0.6*contrast, 2*faintInk))
		if (isAlike || isCovered || isPost) && !isMark || isOnWall {
			b.doubt(i)
		}
	}
}

// doubtDoors doubts the gaps in a ring that are not floor or the end of a route, and marks there that may be a chart's key.
func (b *layout) doubtDoors(p *plan) {
	if !b.isRinged() {
		return
	}
	for k, i := range b.cells {
		if !b.isOnEdge(i) || p.isOurs(i) {
			continue
		}
		leadsIn := b.isInCorridor(p, i) || slices.ContainsFunc(b.grid.near(k, 3, b.grid.whole()), func(n int) bool {
			j := b.cells[n]
			return b.grid.depth(n) > 0 && !p.isWall[j] && p.squares[j].distance(p.squares[i].look) < 2*faintInk
		})
		isWallLike := 2*p.looks[i].distance(p.wall.look) < p.looks[i].distance(p.floor.look) && (!leadsIn || !p.isPlain(i))
		isWrittenOn := func(n int) bool {
			j := b.cells[n]
			return p.wall.isPlain() && b.grid.depth(n) == 0 && !p.squares[j].hasGround()
		}
		if b.hasMarkAt(b.at(i)) && slices.ContainsFunc(b.grid.around(k), isWrittenOn) || !b.hasMarkAt(b.at(i)) && (p.isPlain(i) && !leadsIn || isWallLike) {
			b.doubt(i)
		}
	}
}

// isInCorridor reports whether a cell lies beside another of a kind that is also found inside the ring.
func (b *layout) isInCorridor(p *plan, i int) bool {
	own := p.of[i]
	return own != nil && slices.ContainsFunc(b.waysFrom(i), func(j int) bool { return p.of[j] == own }) &&
		slices.ContainsFunc(own.cells, func(j int) bool { return p.point(j).In(b.box.Inset(1)) })
}

// doubtDarkTints doubts the walls that are nearer in colour to an open cell beside them than to the other walls, as the end of a fading route is.
func (b *layout) doubtDarkTints(p *plan) {
	for _, i := range only(b.cells, p.walled) {
		own := p.squares[i].look
		gap := own.distance(p.wall.look)
		if gap > sameLook && own.isPlain() && slices.ContainsFunc(b.waysFrom(i), func(j int) bool { return p.squares[j].distance(own) < gap/2 }) {
			b.doubt(i)
		}
	}
}

// mayBeVisited reports whether the walls may be a search's tint: they are one blot, or are thick, plain and coloured, with a route through them.
func (b *layout) mayBeVisited(p *plan) bool {
	if b.isRinged() || 4*b.walls() <= len(b.Tiles) {
		return false
	}
	isRoute := func(i int) bool {
		ground := p.squares[i].ground
		return !p.isWall[i] && !ground.isGrey() && !ground.isNear(p.wall.colour, 4*faintInk)
	}
	isTint := p.wall.isPlain() && !p.wall.colour.isGrey() && countOf(b.cells, isRoute) > b.Rows
	walls := b.blocks()
	thick := walls.thickShare()
	return thick > 0.97 && len(walls.clusters()) <= 2 || isTint && thick > 0.8
}

// mayHaveWallsForFloor reports whether a search has painted most of a board, and its few bare cells look more like walls than the walls do.
// Those are wide spaces, or are as vivid as a route.
func (b *layout) mayHaveWallsForFloor(p *plan) bool {
	if b.isRinged() || !p.wall.isPlain() || 3*countOf(b.cells, p.floored) > len(b.cells)-b.walls() {
		return false
	}
	walls := b.blocks()
	return walls.thickShare() > 0.85 && p.cellsOf(p.floored).thickShare() < 0.85 || p.wall.colour.hue().length() > 150 && len(walls.clusters()) <= 2
}
