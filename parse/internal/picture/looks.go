package picture

import (
	"cmp"
	"slices"

	"github.com/rollbot/rollbot/solver"
)

const (
	sameLook   = 22  // the furthest apart that two plain cells of one kind may be
	faintInk   = 36  // the least that something drawn differs from its ground
	middleOnly = 0.2 // a rim, in cells, that is clear of grid lines and most thin walls
)

// A look sums up the middle of a cell. It does not depend on where a texture
// begins, and ignores anything that covers under a fifth of it.
type look struct {
	colour colour
	spread float32 // between the darker and the lighter pixels
	busy   bool    // some of what it ignores is unlike the rest
}

func (l look) distance(m look) float32 {
	return l.colour.distance(m.colour) + 0.3*abs(l.spread-m.spread)
}

func (l look) matches(m look) bool { return l.distance(m) < sameLook+0.35*min(l.spread, m.spread) }
func (l look) isPlain() bool       { return l.spread < sameLook }

func (g grid) lookOf(c solver.Cell) look { return lookOf(g.patch(c, middleOnly, 7).pix) }

func lookOf(pix []colour) look {
	mean := meanColour(pix)
	differs := func(c colour) bool { return c.distance(mean) > sameLook }
	if !slices.ContainsFunc(pix, differs) {
		return look{colour: mean}
	}
	levels := make([]float32, len(pix))
	halves := func(channel func(colour) float32) (low, high float32) {
		for i, c := range pix {
			levels[i] = channel(c)
		}
		slices.Sort(levels)
		kept := levels[len(pix)/5 : len(pix)-len(pix)/5]
		half := len(kept) / 2
		for i := range half {
			low, high = low+kept[i]/float32(half), high+kept[len(kept)-1-i]/float32(half)
		}
		return low, high
	}
	var low, high colour
	low.r, high.r = halves(func(c colour) float32 { return c.r })
	low.g, high.g = halves(func(c colour) float32 { return c.g })
	low.b, high.b = halves(func(c colour) float32 { return c.b })
	return look{colour: low.plus(high).times(0.5), spread: low.distance(high), busy: true}
}

// A group is the cells that look alike.
type group struct {
	look
	cells   []int
	relief  float32 // how far the pattern that its cells share is from its colour
	isSnake bool    // its cells are one long path
}

// groupLooks returns the groups, largest first, and the group of each cell.
func groupLooks(looks []look) (groups, of []*group) {
	const most = 40 // that a cell is compared with
	of = make([]*group, len(looks))
	var recent []*group
	for i, l := range looks {
		for _, g := range recent {
			if g.matches(l) && (of[i] == nil || g.distance(l) < of[i].distance(l)) {
				of[i] = g
			}
		}
		if of[i] == nil {
			if len(recent) == most {
				slices.SortStableFunc(recent, bySize)
				recent = recent[:most/2]
			}
			of[i] = &group{}
			groups, recent = append(groups, of[i]), append(recent, of[i])
		}
		of[i].add(i, l)
	}
	slices.SortStableFunc(groups, bySize)
	return groups, of
}

func bySize(a, b *group) int { return cmp.Compare(len(b.cells), len(a.cells)) }

func (g *group) add(cell int, l look) {
	g.cells = append(g.cells, cell)
	share := 1 / float32(len(g.cells))
	g.colour = g.colour.plus(l.colour.minus(g.colour).times(share))
	g.spread += (l.spread - g.spread) * share
}

func (g grid) looks() []look {
	looks := make([]look, g.cells())
	for i := range looks {
		looks[i] = g.lookOf(g.cell(i))
	}
	return looks
}

func countOf[T any](items []T, counts func(T) bool) (n int) {
	for _, item := range items {
		if counts(item) {
			n++
		}
	}
	return n
}

// shareOf is 0 if there are no items.
func shareOf[T any](items []T, counts func(T) bool) float64 {
	return float64(countOf(items, counts)) / float64(max(len(items), 1))
}

func oneIf(b bool) float64 {
	if b {
		return 1
	}
	return 0
}
