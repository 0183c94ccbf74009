package picture

import (
	"cmp"
	"errors"
	"slices"
)

// clearGap is one that leaves no doubt of any link. The widest is 0.8.
const clearGap = 0.7

// isBraid reports whether a maze has loops or closed parts. Each link is then
// judged by its own weight alone, so one may be wrong without spoiling the rest.
func (t *tree) isBraid() bool { return t.gap > 0 }

// cut walls the links past the widest gap in their weights, and reports whether that is plainly a maze.
// The seams are given lightest first.
func (t *tree) cut(seams []seam) bool {
	for n := 1; n < len(seams); n++ {
		if gap := min(t.place(seams[n]), 0.9) - max(t.place(seams[n-1]), 0.1); gap > t.gap {
			t.gap, t.open, t.walls = gap, seams[:n], seams[n:]
		}
	}
	if t.gap < 0.2 {
		return false
	}
	rooms, joined := t.rooms()
	return 10*joined > 9*rooms && 4*rooms > 3*areaOf(t.box) && 2*len(t.walls) > areaOf(t.box) && (t.hasPosts() || t.isHairline())
}

// rooms counts those that are not shut in, and the most of them that are joined.
func (t *tree) rooms() (rooms, joined int) {
	f, sizes := newForest(t.cells()), make([]int, t.cells())
	for _, sm := range t.open {
		f.join(sm)
	}
	open := only(t.in(t.box), func(i int) bool { return !t.isShut(i) })
	for _, i := range open {
		sizes[f.root(i)]++
	}
	return len(open), slices.Max(sizes)
}

// clearest returns the braid with the widest gap, unless one that is nearly as clear differs from it.
func clearest(braids []*tree) *tree {
	if len(braids) == 0 {
		return nil
	}
	best := slices.MaxFunc(braids, func(a, b *tree) int { return cmp.Compare(a.gap, b.gap) })
	if slices.ContainsFunc(braids, func(t *tree) bool {
		return t.gap > 0.75*best.gap && (t.box != best.box || len(t.walls) != len(best.walls))
	}) {
		return nil
	}
	return best
}

// clearer returns the first of two mazes, unless it is nil, or is a braid that is less clear than the second or has missed some of its walls.
func clearer(t, other *tree) *tree {
	if t == nil {
		return other
	}
	lacksWalls := t.box.Size() == other.box.Size() && len(t.walls) < len(other.walls) && other.gap > clearGap
	if t.isBraid() && (!other.isBraid() || other.gap > t.gap+0.05 || lacksWalls) {
		return other
	}
	return t
}

// isNearlyPerfect reports whether a braid is large and clear, is all joined, and has few loops.
func (t *tree) isNearlyPerfect() bool {
	rooms, joined := t.rooms()
	return t.gap > 0.5 && joined == rooms && rooms >= 100 && 10*len(t.open) < 11*rooms && 10*rooms > 9*areaOf(t.box)
}

// isBeyondDoubt reports whether a braid of any size is all joined, and has hairlines that leave no doubt.
func (t *tree) isBeyondDoubt() bool {
	rooms, joined := t.rooms()
	return t.gap > clearGap && joined == areaOf(t.box) && 10*len(t.open) < 13*rooms && t.isHairline()
}

// secondOpinion lets a braid settle the doubts of the search where they agree, raise more where
// they do not, or be the draft if the search found nothing.
func (s *search) secondOpinion(t *tree) (reading, error) {
	best, err := s.verdict()
	isInDoubt := best.isInDoubt()
	if errors.Is(err, ErrTwoBoards) || err == nil && !isInDoubt && s.found[0].isPerfect {
		return best, err
	}
	braid, fault := s.readMaze(t)
	switch {
	case fault != nil:
		return best, err
	case errors.Is(err, ErrNoBoard):
		braid.Unproven = !t.isNearlyPerfect() && !t.isBeyondDoubt()
		return braid, nil
	case t.isNearlyPerfect() && braid.overrules(best):
		return braid, nil
	case braid.Rows != best.Rows || braid.Cols != best.Cols:
		isFiner := 2*len(best.Tiles) > 3*len(braid.Tiles) && best.HasThinWalls() && !best.isRuled
		if (best.SizeUnsure || isFiner) && t.isBeyondDoubt() {
			return braid, nil
		}
		return best, nil
	}
	disputed := best.differences(braid.Board)
	if isInDoubt && len(disputed) == 0 && !s.found[0].SizeUnsure { // both may have missed where it ends
		return braid, nil
	}
	best.Board = best.doubting(disputed)
	return best, nil
}

// overrules reports whether a clear braid is better than what the search found. That may have taken
// narrow passages for thin walls or cut up wide blocks, and the braid may have taken blocks for thin walls.
func (r reading) overrules(found reading) bool {
	if found.SizeUnsure {
		return found.Rows != 2*r.Rows+1
	}
	return !r.HasThinWalls() && !found.isRuled && (found.HasThinWalls() || found.grid.pitch() < 0.8*r.grid.pitch())
}
