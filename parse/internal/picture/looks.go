package picture

import (
	"cmp"
	"slices"
)

const (
	sameLook = 22 // the furthest apart that two colours may be and pass for one
	faintInk = 36 // the least that something drawn differs from its ground
)

// A look sums up a cell. It does not depend on where a texture begins.
type look struct {
	colour colour
	spread float32 // of its parts about that colour
}

func lookOf(pix []colour) look {
	l := look{colour: meanColour(pix)}
	for _, c := range pix {
		l.spread += c.distance(l.colour)
	}
	l.spread /= float32(len(pix))
	return l
}

func (l look) distance(m look) float32 {
	return l.colour.distance(m.colour) + 0.5*abs(l.spread-m.spread)
}
func (l look) isPlain() bool { return l.spread < 8 }

// A kind is the cells that look alike.
type kind struct {
	look
	cells []int
}

// kindsOf groups some cells, and returns the largest kind first.
func kindsOf(cells []int, lookAt func(int) look, tolerance float32) (kinds []*kind) {
	const most = 32 // that a cell is compared with
	var recent []*kind
	for _, i := range cells {
		l := lookAt(i)
		var nearest *kind
		least := float32(1)
		for _, k := range recent {
			limit := tolerance + 0.3*min(l.spread, k.spread)
			if l.colour.isNear(k.colour, limit) && l.distance(k.look) < least*limit {
				nearest, least = k, l.distance(k.look)/limit
			}
		}
		if nearest == nil {
			if len(recent) == most {
				slices.SortStableFunc(recent, bySize)
				recent = recent[:most/2]
			}
			nearest = &kind{}
			kinds, recent = append(kinds, nearest), append(recent, nearest)
		}
		nearest.add(i, l)
	}
	slices.SortStableFunc(kinds, bySize)
	return kinds
}

func bySize(a, b *kind) int { return cmp.Compare(len(b.cells), len(a.cells)) }

func (k *kind) add(cell int, l look) {
	k.cells = append(k.cells, cell)
	share := 1 / float32(len(k.cells))
	k.colour = k.colour.plus(l.colour.minus(k.colour).times(share))
	k.spread += (l.spread - k.spread) * share
}

func (k *kind) ground(s *sheet) colour { return s.squares[k.cells[0]].ground }

// usual returns the median of some patches, pixel by pixel.
func usual(patches [][]colour) []colour {
	median := make([]colour, len(patches[0]))
	for p := range median {
		median[p] = medianColour(each(patches, func(patch []colour) colour { return patch[p] }))
	}
	return median
}

func difference(a, b []colour) (mean float32) {
	for p := range a {
		mean += a[p].distance(b[p])
	}
	return mean / float32(len(a))
}
