package picture

import (
	"cmp"
	"image"
	"slices"

	"github.com/rollbot/rollbot/solver"
)

// A tree is a perfect maze: there is just one way between any two of its rooms, but
// for those that are shut in to make a figure. One wrong link or row would spoil that.
type tree struct {
	*net
	places   weights // 0 for the usual open link, and 1 for the usual wall
	paint    colour
	contrast float32 // between the walls and the rooms

	box         image.Rectangle
	walls, open []seam
	gap         float32 // between the places of those two if it is a braid, and otherwise 0
}

func (t *tree) place(sm seam) float32 { return t.places[sm.way][sm.cell] }

// tree returns the perfect maze that some gauge finds in a net, or else the braid that they agree on, or nil.
func (t *net) tree() *tree {
	ridges := t.weigh(ridge)
	seed, purity := t.thicket(ridges)
	if purity < 0.3 || seed.Empty() {
		return nil
	}
	paint := t.paintIn(seed)
	inked := painted(paint)
	var braids []*tree
	// settle reports whether r is a perfect maze, and otherwise keeps it if it is a braid.
	settle := func(r *tree, needsBlocks bool) bool {
		if r == nil {
			return false
		}
		seams := slices.SortedFunc(r.allSeams(r.box), func(a, b seam) int { return cmp.Compare(r.place(a), r.place(b)) })
		if r.grow(seams) && r.isLikely() && (!needsBlocks || r.isBlocks()) {
			return true
		}
		if r.cut(seams) && r.isLikely() {
			braids = append(braids, r)
		}
		return false
	}
	if r := t.enclosed(ridges, seed, purity); settle(r, false) {
		return r
	}
	if r := t.enclosedBy(inked); settle(r, false) {
		return r
	}
	if r := t.enclosedBy(filled(paint)); settle(r, true) {
		return r
	}
	if r := t.enclosedBy(func(l *lane) float32 { return (ridge(l) + inked(l)) / 2 }); settle(r, false) {
		return r
	}
	if r := t.enclosedBy(covered(t.inkIn(seed))); settle(r, false) {
		return r
	}
	return clearest(braids)
}

func (t *net) enclosedBy(g gauge) *tree {
	all := t.weigh(g)
	seed, purity := t.thicket(all)
	return t.enclosed(all, seed, purity)
}

// enclosed returns a tree with no walls yet, in the border round the thicket of some weights, or nil.
func (t *net) enclosed(all weights, seed image.Rectangle, purity float32) *tree {
	const fewest = 16 // rooms
	if purity < 0.6 || min(seed.Dx(), seed.Dy()) < 2 {
		return nil
	}
	r := &tree{net: t, places: all, paint: t.paintIn(seed)}
	// The walls that run one way may all be heavier than the others.
	for w := range way(2) {
		seams := spaced(slices.Collect(t.seams(seed, w)), 999)
		some := slices.Sorted(slices.Values(each(seams, r.place)))
		cut := split(some)
		light, heavy := some[cut/2], some[(cut+len(some))/2]
		r.places[w] = each(all[w], func(weight float32) float32 { return (weight - light) / max(heavy-light, 1) })
		r.contrast = max(r.contrast, quantile(each(seams, func(sm seam) float32 {
			l := t.link(sm)[0]
			return min(l.line.distance(l.before), l.line.distance(l.after))
		}), 0.8))
	}
	if !r.findBorder(seed.Intersect(t.page)) || min(r.box.Dx(), r.box.Dy()) < 4 || areaOf(r.box) < fewest {
		return nil
	}
	return r
}

// grow opens the lightest links that join all the rooms, by Kruskal's method, and walls the
// rest. It reports whether each wall is plainly heavier than every link on the way round it.
// The seams are given lightest first.
func (t *tree) grow(seams []seam) bool {
	const walled = 0.8
	margin := max(0.1, 3/sqrt(float32(areaOf(t.box))))
	joined, plainly := newForest(t.cells()), newForest(t.cells())
	var lighter, shut int
	for _, sm := range seams {
		place := t.place(sm)
		for ; t.place(seams[lighter]) < place-margin; lighter++ {
			plainly.join(seams[lighter])
		}
		switch {
		case t.isShut(sm.before) || t.isShut(sm.cell):
			t.walls, shut = append(t.walls, sm), shut+1
		case joined.join(sm):
			if t.open = append(t.open, sm); place > walled {
				return false
			}
		case place < walled && plainly.root(sm.before) != plainly.root(sm.cell):
			return false
		default:
			t.walls = append(t.walls, sm)
		}
	}
	// Many rooms that are shut in make a figure. One or two may be a mark's outline.
	return (shut == 0 || shut > 12 && 2*shut < areaOf(t.box)) && t.isWellParted()
}

// isWellParted reports whether the lightest wall and the heaviest open link are not each of the other kind,
// as they would be if the maze had a loop or a closed part.
func (t *tree) isWellParted() bool {
	// A wall that is no heavier than several open links may be one more of them, on a loop.
	several := len(t.open) - 3 - len(t.open)/200
	if several < 0 || len(t.walls) < 4 || t.place(t.walls[0]) < t.place(t.open[several])+0.02 {
		return false
	}
	// So may one that is far lighter than the rest.
	if lightest := t.place(t.walls[0]); lightest < 0.65 && lightest < t.place(t.walls[3])-0.25 && t.hasClearLane(t.walls[0]) {
		return false
	}
	// An open link that is far heavier than the rest, and even all along, may be a faint wall.
	if last := len(t.open) - 1; t.place(t.open[last]) > max(t.place(t.open[last-3])+0.25, 0.4) {
		l := t.link(t.open[last])
		if l[0].line.isNear(l[1].line, t.contrast/5) && l[0].line.isNear(l[2].line, t.contrast/5) {
			return false
		}
	}
	return true
}

func (t *tree) isShut(i int) bool {
	return t.places[0][i] > 0.7 && t.point(i).In(t.box.Inset(1)) && min(t.places[0][i+1], t.places[1][i], t.places[1][i+t.cols()]) > 0.7
}

// isLikely rules out the other things that make a tree: stripes, two mazes, halves of walls,
// and the walls of a maze, which pass for one with a corridor all round.
func (t *tree) isLikely() bool {
	inner := t.box.Inset(1)
	downwards := shareOf(t.walls, func(sm seam) bool { return sm.way == 1 })
	stubs := countOf(t.walls, func(sm seam) bool { return !t.point(sm.before).In(inner) && !t.point(sm.cell).In(inner) })
	if min(downwards, 1-downwards) <= 0.15 || stubs <= 2 || t.hasWayAcross(solver.Left) || t.hasWayAcross(solver.Up) {
		return false
	}
	halves := shareOf(spaced(t.walls, 200), func(sm seam) bool { return !t.link(sm)[1].line.isNear(t.link(sm)[2].line, t.contrast/2) })
	// The fewer its rooms, the more a tree must show that it is not chance.
	return halves < 0.3 && (areaOf(t.box) >= 100 || areaOf(t.box) >= 25 && t.hasPosts()) || t.isHairline()
}

// hasPosts reports whether the walls' colour is at the corners, and not in the rooms.
func (t *tree) hasPosts() bool {
	posts := shareOf(t.in(image.Rectangle{t.box.Min.Add(image.Pt(1, 1)), t.box.Max}), func(i int) bool {
		return t.post(i).isNear(t.paint, max(0.7*t.links[0][i][1].after.distance(t.paint), t.contrast/5))
	})
	return posts > 0.6 && shareOf(t.in(t.box), func(i int) bool { return t.links[0][i][0].after.isNear(t.paint, t.contrast/5) }) < 0.1
}

// A forest holds, for each room, another to which it is joined.
type forest []int32

func newForest(rooms int) forest {
	f := make(forest, rooms)
	for i := range f {
		f[i] = int32(i)
	}
	return f
}

func (f forest) root(i int) int {
	for int(f[i]) != i {
		f[i] = f[f[i]]
		i = int(f[i])
	}
	return i
}

// join reports whether a seam's rooms were apart.
func (f forest) join(sm seam) bool {
	a, b := f.root(sm.before), f.root(sm.cell)
	f[a] = int32(b)
	return a != b
}
