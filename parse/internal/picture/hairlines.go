package picture

import (
	"image"
	"slices"
)

// strokeProfiles say how much more of each column lies on upright lines than on level ones, and the
// reverse for each row. Numbers in the rooms, and the walls that run the other way, add little to those.
func (f frame) strokeProfiles() (profiles [2]profile) {
	const mostLanes = 300
	r, strides := f.levels[0], [2]int{1, f.levels[0].w}
	inner := f.box.Intersect(image.Rect(1, 1, r.w-1, r.h-1))
	for w := range way(2) {
		p := profile{w.of(f.box.Min), make([]colour, w.of(f.box.Size()))}
		step := ceilDiv((1 - w).of(f.box.Size()), mostLanes)
		for n := w.of(inner.Min); n < w.of(inner.Max); n++ {
			var sum float32
			for lane := (1 - w).of(inner.Min); lane < (1 - w).of(inner.Max); lane += step {
				i := n*strides[w] + lane*strides[1-w]
				bend := func(w way) float32 {
					return r.pix[i].distance(r.pix[i-strides[w]]) + r.pix[i].distance(r.pix[i+strides[w]])
				}
				sum += max(bend(w)-2*bend(1-w), 0)
			}
			p.colours[n-p.start] = grey(sum * float32(step) / float32((1 - w).of(f.box.Size())))
		}
		profiles[w] = p
	}
	return profiles
}

// isHairline reports whether the walls are fine, clear lines with floor on both sides, as typed ones are. Those need
// not meet at their corners. The edges of tiles have another colour on each side, and a letter is too wide.
func (t *tree) isHairline() bool {
	if t.wallShare() > 0.2 || t.place(t.walls[0]) < t.place(t.open[len(t.open)-1])+0.5 {
		return false
	}
	return shareOf(spaced(t.walls, 60), t.isFine) > 0.65 && !t.hasLinesInRooms()
}

// isFine reports whether each half of a wall is a narrow line on one ground, in the same place. Those of hexagons slant.
func (t *tree) isFine(sm seam) bool {
	var places [2]int
	for half := range places {
		pix, _ := t.crossing(sm, 0.3+0.2*float64(half), 0.5+0.2*float64(half), nil)
		pix = middleHalf(pix)
		gaps := each(pix, pix[0].distance)
		strongest := slices.Max(gaps)
		width := countOf(gaps, func(gap float32) bool { return gap > strongest/2 })
		if gaps[len(gaps)-1] >= strongest/4 || float64(width) >= max(2.5, 0.13*t.pitch()) {
			return false
		}
		places[half] = slices.IndexFunc(gaps, func(gap float32) bool { return gap > strongest/2 })
	}
	return places[0] == places[1]
}

// hasLinesInRooms reports whether the walls' colour runs up through the middles of many rooms, as it does if each wall is one side of an outline.
func (t *tree) hasLinesInRooms() bool {
	shifted := grid{t.frame, latticeOf(t.across.joined(1, 0.5), t.down)}
	return shareOf(spaced(t.in(t.box), 60), func(i int) bool {
		pix, _ := shifted.crossing(seam{cell: shifted.number(t.point(i))}, 0.75, 0.9, nil)
		ground := medianColour(pix)
		line := furthestFrom(ground, middleHalf(pix))
		return line.distance(ground) > t.contrast/2 && isPaintedIn(line, t.paint, ground)
	}) > 0.3
}
