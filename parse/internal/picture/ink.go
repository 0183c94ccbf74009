package picture

import (
	"image"
	"slices"
)

// minInkPitch is the smallest cell, in pixels, in which anything can be drawn.
const minInkPitch = 7

// Ink is the part of a cell that painting its ground back does not account for.
type ink struct {
	pix    []colour
	colour colour  // where it is strongest
	cover  float32 // its share of the cell
	atRim  bool
	// inCorner is seldom true of a route, a number or a piece, and usually of part of a block.
	inCorner bool
}

func (k ink) exists() bool { return k.cover > 0.025 }

// rim is the part of a cell, all round, that lines and neighbours may reach.
func (s *survey) rim() float64 { return min(max(s.lineReach+1/s.pitch(), 0.12), 0.3) }

// findInk compares each cell with the usual cell of its kind, or else of the
// kind that shows round what is on it.
func (s *survey) findInk() {
	if s.pitch() < minInkPitch {
		return
	}
	patches := make([]raster, s.cells())
	for i := range patches {
		patches[i] = s.patch(s.cell(i), s.rim(), 12)
		s.hideBorder(i, patches[i])
	}
	templates := make([]template, len(s.kinds))
	for k, g := range s.kinds {
		templates[k] = templateOf(g, patches)
	}
	for i := range s.squares {
		q := &s.squares[i]
		if q.kind != nil {
			t := templates[slices.Index(s.kinds, q.kind)]
			q.ground, q.ink, q.roughness = q.kind, t.inkOn(patches[i]), t.roughness
			continue
		}
		const hidden = 0.9
		q.ink = templates[0].inkOn(patches[i])
		least := float32(hidden)
		for k, t := range templates {
			// Anything passes for a rough texture, so it must do far better than a plain kind.
			found := t.inkOn(patches[i])
			if cost := found.cover + (t.tolerance-faintInk)/200; cost < least && !q.look.isPlain() {
				q.ground, q.ink, least = s.kinds[k], found, cost
			}
		}
	}
}

// hideBorder paints over the outer part of a cell at the board's edge, where the line may be heavier than the others.
func (s *survey) hideBorder(i int, patch raster) {
	c, depth := s.cell(i), int((0.28-s.rim())/(1-2*s.rim())*float64(patch.w)+0.5)
	if s.depth(i) > 0 || !s.squares[i].look.isPlain() {
		return
	}
	for p := range patch.pix {
		x, y := p%patch.w, p/patch.w
		if c.Col == 0 && x < depth || c.Row == 0 && y < depth || c.Col == s.cols()-1 && x >= patch.w-depth || c.Row == s.rows()-1 && y >= patch.h-depth {
			patch.pix[p] = s.squares[i].look.colour
		}
	}
}

// A template is the usual cell of one kind.
type template struct {
	raster
	colour    colour
	tolerance float32
	roughness float64
}

func templateOf(g *group, patches []raster) template {
	const most = 9
	var some []raster
	for k := 0; k < len(g.cells); k += ceilDiv(len(g.cells), most) {
		some = append(some, patches[g.cells[k]])
	}
	var errors []float32
	colours := make([]colour, len(some))
	usual := paint(some[0].w, some[0].h, func(x, y int) colour {
		for k, p := range some {
			colours[k] = p.at(x, y)
		}
		median := medianColour(colours)
		for _, c := range colours {
			errors = append(errors, c.distance(median))
		}
		return median
	})
	t := template{raster: usual, colour: g.colour, tolerance: max(faintInk, 4*quantile(errors, 0.6))}
	g.relief = quantile(distances(usual.pix, g.colour), 0.95)
	if t.tolerance > 2*faintInk {
		t.roughness = shareOf(errors, func(e float32) bool { return e > 2*faintInk })
	}
	return t
}

func (t template) inkOn(patch raster) ink {
	on := maskOf(patch.w, patch.h, func(p int) bool {
		return !patch.pix[p].isNear(t.pix[p], t.tolerance) && !patch.pix[p].isNear(t.colour, faintInk)
	})
	k := ink{pix: patch.under(on), cover: on.share(on.whole())}
	if len(k.pix) == 0 {
		return k
	}
	var touched, filled int
	side := (patch.w + 2) / 4
	for _, corner := range []image.Point{{0, 0}, {patch.w - side, 0}, {0, patch.h - side}, {patch.w - side, patch.h - side}} {
		share := on.share(image.Rect(0, 0, side, side).Add(corner))
		touched, filled = touched+int(oneIf(share > 0)), filled+int(oneIf(share == 1))
	}
	// A cell that is a little out of place differs along its rim, but only a large circle does so in the corners alone.
	isCircle := touched == 4 && k.cover < 0.2
	if on.count(on.whole().Inset((patch.w+1)/6)) == 0 && !isCircle {
		return ink{}
	}
	k.colour = slices.MaxFunc(k.pix, func(a, b colour) int { return int(a.distance(t.colour) - b.distance(t.colour)) })
	k.atRim, k.inCorner = len(k.pix) > on.count(on.whole().Inset(1))+1, filled > 0 && side > 1
	return k
}

// isPaintedIn reports whether c is some paint, or a thin line of it blurred into the ground.
func isPaintedIn(c, paint, ground colour) bool {
	// Paint that was seen in a thin line may be stronger elsewhere.
	return c.offBlend(ground, paint.plus(paint.minus(ground).times(0.6))) < faintInk*0.8+0.05*c.distance(ground)
}
