package picture

import (
	"image"
	"math"
	"slices"

	"github.com/rollbot/rollbot/solver"
)

// margin is the cells that a sheet has round the board, in which to see that it ends.
const margin = 3

// survey lays the grid over the part of the picture where its cells show, and returns the box that they fill.
func (g grid) survey() (*sheet, image.Rectangle, bool) {
	s := g.cropped(g.whole().Inset(-margin)).sheet()
	box := s.extent(s.whole().Inset(margin), s.isAligned, s.endsCell)
	if min(box.Dx(), box.Dy()) < 1 || areaOf(box) < 4 {
		return nil, box, false
	}
	for range 3 {
		g = s.grid
		g.across, g.down = s.fitted(0, box), s.fitted(1, box)
		reach := box.Inset(-margin)
		for _, d := range solver.Directions {
			if !grown(box, d, 2).In(s.whole()) && s.overhang(box, d) > margin { // the board may go on
				reach = grown(reach, d, min(int(s.overhang(box, d))-margin, max(box.Dx(), box.Dy())))
			}
		}
		if reach.In(s.whole()) && g.across.isNear(s.across) && g.down.isNear(s.down) {
			break
		}
		s = g.cropped(reach).sheet()
		box = s.extent(box.Sub(reach.Min), s.isAligned, s.endsCell)
		if box.Inset(-2).In(s.whole()) || box.Empty() {
			break
		}
	}
	for _, d := range slices.Repeat(solver.Directions[:], 2) { // a line may end where the next side's page begins
		box = s.trimmed(box, d)
	}
	return s, box, areaOf(box) >= 4
}

// trimmed leaves out the strips along an edge that are a title or a panel: they show next to no
// joints, and lie beyond a line, and the rest of the board has nothing of their colour.
func (s *sheet) trimmed(box image.Rectangle, d solver.Direction) image.Rectangle {
	depth, w := 0, wayOf(d)
	flanks := func(strip []int) int { // the ends at which the board's border runs on
		return s.flanks(strip, w, func(i int, w way) bool { return s.endsCell(i, w) && (s.isAligned(i, w) || s.endsPicture(i, w)) })
	}
	isLoose := func(strip []int) bool {
		return flanks(strip) < 2 || shareOf(strip[1:], func(i int) bool { return s.isAligned(i, 1-w) }) < 0.25
	}
	for limit := w.of(box.Size()) - 3; depth < limit && isLoose(s.along(box, d, -depth)); {
		depth++
	}
	joints := func(box image.Rectangle) int {
		return countOf(s.in(box), func(i int) bool { return s.isAligned(i, 1-w) })
	}
	for ; depth > 0; depth-- {
		rest := grown(box, d, -depth)
		own, next := s.along(rest, d, 0), s.along(rest, d, 1)
		hasClutter := slices.ContainsFunc(slices.Concat(next, s.along(box, d, 0)), func(i int) bool { return s.squares[i].bare < 0.9 })
		isOutside := flanks(own) == 2 && flanks(next) < 1+int(oneIf(hasClutter)) && s.beyond(own, d, s.hasLine) == 1 && shareOf(next[1:], func(i int) bool { return s.isAligned(i, 1-w) }) < 0.5
		parted := s.beyond(own, d, s.separates)
		isApart := parted > 0.8 && s.beyond([]int{own[0], own[len(own)-1]}, d, s.separates) > 0
		isClosed := parted >= 1-0.07*oneIf(flanks(next) < 2) // a way out may break the line
		// A line that parts cells of one colour is not a face.
		isLine := countOf(own, func(i int) bool { return s.squares[i].ground.isNear(s.squares[i+next[0]-own[0]].ground, sameLook) }) > 2
		isRuledOff := isClosed && isLine && !s.hasGridLines(next) && joints(grown(box, opposite(d), depth-w.of(box.Size()))) < depth*len(own)/8
		if (isOutside || isRuledOff || isApart && s.isForeign(next, rest)) && 3*joints(rest) >= joints(box) {
			return rest
		}
	}
	return box
}

// isTile reports whether a cell is plain, or has a look that others share.
func (s *sheet) isTile(i int) bool {
	q := &s.squares[i]
	return q.kind != nil && (q.bare > 0.8 || len(q.kind.cells) > 2)
}

// separates reports whether the cells either side of a joint differ, or have something between them.
func (s *sheet) separates(i int, w way) bool {
	a, b := &s.squares[i-s.stride(w)], &s.squares[i]
	if a.kind == nil || b.kind == nil {
		return s.joints[w][i].shows
	}
	return s.joints[w][i].shows && (a.hasGround() || b.hasGround()) || a.kind != b.kind && a.distance(b.look) > s.tolerance()
}

func (s *sheet) isAligned(i int, w way) bool {
	before := i - s.stride(w)
	a, b, j := &s.squares[before], &s.squares[i], s.joints[w][i]
	if (!a.hasGround() || !b.hasGround()) && s.isTile(i) && s.isTile(before) && a.kind != b.kind {
		return s.separates(i, w)
	}
	return j.isEven && abs(j.offset) < 0.1+s.slop() && (a.hasGround() || b.hasGround())
}

// extent returns the box in which joints show, by mending its rows and its columns in turn.
func (s *sheet) extent(box image.Rectangle, shows, closes func(int, way) bool) image.Rectangle {
	shows, box = s.joinedUp(shows, box)
	for range 2 {
		box.Min.Y, box.Max.Y = s.span(1, box.Min.X, box.Max.X, shows, closes)
		box.Min.X, box.Max.X = s.span(0, box.Min.Y, box.Max.Y, shows, closes)
	}
	return box
}

// joinedUp leaves out the joints that lie apart from the largest drawing, if that holds most of them.
func (s *sheet) joinedUp(shows func(int, way) bool, box image.Rectangle) (func(int, way) bool, image.Rectangle) {
	// Corners are at even places, and joints between them.
	net, all := newMask(2*s.cols()+1, 2*s.rows()+1), 0
	place := func(i int, w way) int { return 2*(i/s.cols()*net.w+i%s.cols()) + [2]int{net.w, 1}[w] }
	for sm := range s.allSeams(s.whole()) {
		if p, along := place(sm.cell, sm.way), [2]int{net.w, 1}[sm.way]; shows(sm.cell, sm.way) {
			net.on[p-along], net.on[p], net.on[p+along] = true, true, true
		}
	}
	parts := net.parts()
	slices.SortStableFunc(parts, func(a, b part) int { return len(b.members) - len(a.members) })
	bounds, joined := net.whole(), 0
	for n, p := range parts {
		if n == 0 {
			bounds = p.box
		}
		all += len(p.members)
		if p.box.Overlaps(bounds.Inset(1)) && len(p.members) > 5+len(parts[0].members)/20 || p.box.In(bounds) {
			bounds, joined = bounds.Union(p.box), joined+len(p.members)
		}
	}
	if 10*joined < 7*all {
		bounds = net.whole()
	} else if tight := (image.Rectangle{bounds.Min.Div(2), bounds.Max.Div(2)}).Intersect(s.whole().Inset(1)); !tight.Empty() {
		box = tight
	}
	return func(i int, w way) bool {
		p := place(i, w)
		return net.on[p] && image.Pt(p%net.w, p/net.w).In(bounds)
	}, box
}

// span returns the rows that hold the board, judging by some of the columns; or, the other
// way, the columns. A row is worth the joints that show within it, less the cells that hold
// stray things, and the first and last should end at a line.
func (s *sheet) span(w way, from, to int, shows, closes func(int, way) bool) (first, end int) {
	const closed = 0.75 // the share of a line that shows, if it ends a board
	rows, width := s.axis(w).cells, float64(to-from)
	cell := func(x, y int) int { return x*s.stride(1-w) + y*s.stride(w) }
	lines, worths := make([]float64, rows), make([]float32, rows)
	var busy []float32
	for y := 1; y < rows; y++ {
		for x := from; x < to; x++ {
			i := cell(x, y)
			lines[y] += oneIf(closes(i, w))
			worths[y] += float32(oneIf(x > from && shows(i, 1-w)) - 0.4*oneIf(!s.isTile(i)) - oneIf(s.squares[i].kind == nil))
		}
		if worths[y] > 0 {
			busy = append(busy, worths[y])
		}
	}
	price := 0.25 * float64(quantile(busy, 0.7))
	closing := func(y int) float64 { return min(lines[y], closed*width) }
	best, open, start := math.Inf(-1), math.Inf(-1), 0
	for y := 1; y < rows-1; y++ {
		if closing(y) >= open {
			open, start = closing(y), y
		}
		// A corridor along the edge shows only its two ends, where the board's border or the picture's runs on.
		head, foot := cell(from, y), cell(to, y)
		switch open += float64(worths[y]); {
		case shows(head, 1-w) && shows(foot, 1-w):
			open += 0.5
		case closes(head, 1-w) && closes(foot, 1-w):
			hasDoor := min(lines[y], lines[y+1]) < width*(0.9+0.1*oneIf(s.isAligned(head, 1-w) && s.isAligned(foot, 1-w)))
			open += 0.1 - (0.4+price/3)*oneIf(!hasDoor)
		case (shows(head, 1-w) || shows(foot, 1-w)) && max(lines[y], lines[y+1]) > closed*width:
			open -= 0.2
		default:
			open -= 0.1 + price
		}
		if open+closing(y+1) > best {
			best, first, end = open+closing(y+1), start, y+1
		}
	}
	return first, end
}

// fitted moves an axis onto the joints in a box: as a whole by least squares, and then
// each boundary by itself, since programs round their cells to pixels and people draw by eye.
func (s *sheet) fitted(w way, box image.Rectangle) axis {
	a := *s.axis(w)
	if a.pitch < minLinePitch {
		return a
	}
	offsets := make([][]float32, a.cells+1)
	for sm := range s.seams(box, w) {
		j, bare := s.joint(sm), min(s.squares[sm.cell].bare, s.squares[sm.before].bare)
		if t := w.of(s.point(sm.cell)); j.isEven && (bare > 0.7 || bare > 0.4 && j.line > 2*faintInk) {
			offsets[t] = append(offsets[t], j.offset)
		}
	}
	const inertia = 0.5 // the weight, in joints, of leaving each end where it is
	const fewest = 3    // joints that cannot move a boundary by themselves
	cells := float64(a.cells)
	n, t1, t2, o1, to := 2.0*inertia, inertia*cells, inertia*cells*cells, 0.0, 0.0
	for k, line := range offsets {
		for _, offset := range line {
			t, o := float64(k), float64(offset)
			n, t1, t2, o1, to = n+1, t1+t, t2+t*t, o1+o, to+t*o
		}
	}
	slope := (n*to - t1*o1) / (n*t2 - t1*t1)
	intercept := (o1 - slope*t1) / n
	before := a.shifts
	a.shifts = make([]float64, a.cells+1)
	for k, line := range offsets {
		// Blocks that are smaller than their cells have faces on either side of a boundary.
		const agreed = 0.2
		even := intercept + slope*float64(k)
		a.shifts[k] = even
		if len(line) > fewest {
			a.shifts[k] = min(max(even, float64(quantile(line, agreed))), float64(quantile(line, 1-agreed)))
		}
		if before != nil {
			a.shifts[k] += before[k]
		}
	}
	return a
}

// isForeign reports whether most of a strip is of colours that a box does not have.
func (s *sheet) isForeign(strip []int, box image.Rectangle) bool {
	grounds := kindsOf(spaced(s.in(box), 2000), func(i int) look { return look{colour: s.squares[i].ground} }, s.tolerance()/2)
	return shareOf(strip, func(i int) bool {
		return !slices.ContainsFunc(grounds, func(k *kind) bool { return len(k.cells) > 1 && k.colour.isNear(s.squares[i].ground, s.tolerance()/2) })
	}) > 0.6
}
