package picture

import (
	"image"
	"slices"

	"github.com/rollbot/rollbot/solver"
)

// A trace is what lies on one open cell.
type trace struct {
	cell     int
	ground   colour
	isTinted bool   // the ground is not the floor's
	colour   colour // of the ink, where it is thickest
	cover    float32
	width    float32 // of the largest disc that fits in the ink, as a share of the patch
	route    *colour // of a line that ends at the ink, if it is another
	exits    int     // the sides by which the ink leaves
	isWord   bool    // the ink is in several pieces, side by side
}

func (t trace) isInked() bool { return t.cover > 0.02 }

// explains reports whether t is the same paint as another trace, and has about as much of it.
func (t trace) explains(other trace) bool {
	isSame := t.colour.isNear(other.colour, 1.5*faintInk) || other.width < 0.25 && isPaintedIn(other.colour, t.colour, other.ground)
	isKnob := other.exits == 1 && t.exits == 2 && other.cover > 0.95*t.cover && t.cover < 0.7 // at the end of a route
	isLargerDot := other.exits+t.exits == 0 && t.width > 0.35 && other.cover > 1.6*t.cover && other.width > 1.2*t.width
	return isSame && !isKnob && !isLargerDot && (1.45+0.3*float32(oneIf(other.exits > 1)))*t.width > other.width && 2.2*t.cover > other.cover
}

// isPaintedIn reports whether c is some paint, or a thin line of it blurred into the ground.
func isPaintedIn(c, paint, ground colour) bool {
	// Paint that was seen in a thin line may be stronger elsewhere.
	return c.offBlend(ground, paint.plus(paint.minus(ground).times(0.6))) < faintInk*0.8+0.05*c.distance(ground)
}

// A flooring is the usual bare cell.
type flooring struct {
	patch     []colour
	colour    colour
	wall      colour // of the walls round it
	tolerance float32
	rim       float64
	side      int
}

func (s *sheet) flooring(cells []int, rim float64, wall colour) flooring {
	f := flooring{wall: wall, rim: rim, side: min(max(int((1-2*rim)*s.pitch()), 1), inkSide)}
	patches := each(spaced(cells, 15), func(i int) []colour { return s.averaged(i, rim, f.side, nil) })
	f.patch = usual(patches)
	var errors []float32
	for _, patch := range patches {
		own := medianColour(patch)
		for p, c := range patch {
			errors = append(errors, min(c.distance(f.patch[p]), c.distance(own)))
		}
	}
	f.colour, f.tolerance = medianColour(f.patch), max(faintInk, 5*quantile(errors, 0.6))
	return f
}

// traces returns what lies on each open cell that is not bare floor.
func (b *layout) traces(f flooring, floor []int) (traces []trace) {
	s := b.sheet
	open := only(b.cells, func(i int) bool { return *b.tile(i)&solver.Wall == 0 && s.squares[i].kind != nil })
	patches, grounds, isFloor := map[int][]colour{}, make([]look, s.cells()), make([]bool, s.cells())
	for _, i := range floor {
		isFloor[i] = true
	}
	for _, i := range open {
		grounds[i].colour = s.squares[i].ground
		if s.squares[i].spread < 2 {
			continue
		}
		patch := s.averaged(i, f.rim, f.side, nil)
		patches[i], grounds[i].colour = patch, medianColour([]colour{patch[0], patch[f.side-1], patch[len(patch)-f.side], patch[len(patch)-1], s.squares[i].ground})
	}
	isCommon := make([]bool, s.cells())
	for _, k := range kindsOf(open, func(i int) look { return grounds[i] }, sameLook) {
		for _, i := range k.cells {
			isCommon[i] = len(k.cells) > 2 || isFloor[i]
		}
	}
	for _, i := range open {
		t := trace{cell: i, ground: f.colour}
		_, isDrawnOn := patches[i]
		if isCommon[i] || isDrawnOn && slices.ContainsFunc(b.waysFrom(i), func(j int) bool { return s.isPlain(j) && grounds[j].colour.isNear(grounds[i].colour, faintInk) }) {
			t.ground, t.isTinted = grounds[i].colour, !isFloor[i] && !grounds[i].colour.isNear(f.colour, f.tolerance*0.6)
		}
		if patch, ok := patches[i]; ok {
			t.measure(patch, f)
		} else if !isCommon[i] && !grounds[i].colour.isNear(f.colour, s.tolerance()) {
			t.colour, t.cover, t.width = grounds[i].colour, 1, 1
		}
		if t.isInked() || t.isTinted {
			traces = append(traces, t)
		}
	}
	return traces
}

func (t *trace) measure(patch []colour, f flooring) {
	var strongest float32
	gaps := make([]float32, len(patch))
	for p, c := range patch {
		gaps[p] = c.distance(t.ground)
		if !t.isTinted {
			gaps[p] = min(gaps[p], c.distance(f.patch[p]))
		}
		strongest = max(strongest, gaps[p])
	}
	if strongest < f.tolerance {
		return
	}
	ink := maskOf(f.side, f.side, func(p int) bool { return gaps[p] > max(f.tolerance, strongest/3) })
	if f.side > 3 && ink.count(ink.whole().Inset((f.side+2)/6)) == 0 {
		return // the edge of a neighbour, or of a line
	}
	depths := ink.depths()
	deepest := slices.Max(depths)
	var heart []colour
	for p, depth := range depths {
		if depth > 0.8*deepest && gaps[p] > strongest/2 {
			heart = append(heart, patch[p])
		}
	}
	heart = append(heart, patch[slices.Index(gaps, strongest)])
	t.colour, t.cover, t.width = medianColour(heart), ink.share(ink.whole()), min((2*deepest-1)/float32(f.side), 1)
	box := ink.bounds()
	t.isWord = f.side == inkSide && strongest > 3*faintInk && len(ink.clusters()) > 2 && box.Dx() > box.Dy() && 5*box.Dy() > f.side
	var tails []colour
	middle := ink.whole().Inset(f.side / 4)
	for _, edge := range []image.Rectangle{{image.Pt(0, middle.Min.Y), image.Pt(1, middle.Max.Y)}, {image.Pt(f.side-1, middle.Min.Y), image.Pt(f.side, middle.Max.Y)},
		{image.Pt(middle.Min.X, 0), image.Pt(middle.Max.X, 1)}, {image.Pt(middle.Min.X, f.side-1), image.Pt(middle.Max.X, f.side)}} {
		if leaving := (raster{f.side, f.side, patch}).under(ink.within(edge)); len(leaving) > 0 {
			t.exits++
			tails = append(tails, furthestFrom(t.ground, leaving))
		}
	}
	// A dot at the end of a route may be no wider than the route.
	if dot := patch[f.side/2*(f.side+1)]; t.exits == 1 && dot.offBlend(t.ground, tails[0]) > 3*faintInk && t.colour.offBlend(t.ground, tails[0]) < 2*faintInk {
		t.colour = dot
	}
	tails = only(tails, func(c colour) bool { return c.offBlend(t.ground, t.colour.plus(t.colour.minus(t.ground))) > 2*faintInk })
	if len(tails) == 1 || len(tails) == 2 && t.width > 0.5 {
		t.route = &tails[0]
	}
}

// isLine reports whether a trace is only a thin line that passes through its cell, or ends in it.
func (t trace) isLine() bool {
	isThin := t.width < 0.2 && t.cover < 0.12
	passes := t.exits == 2 && t.width < 0.3 && t.cover < 0.25
	return t.exits > 0 && t.route == nil && !t.isWord && (isThin || passes)
}

// isCommon reports whether several of some traces explain t.
func (t trace) isCommon(among []trace) bool {
	const several = 3
	peers := 0
	for n := 0; n < len(among) && peers < several; n++ {
		peers += int(oneIf(among[n].explains(t)))
	}
	return peers == several
}

// isScrapOf reports whether t is a little of a paint that many traces have, and not a knob at the end of a route.
func (t trace) isScrapOf(all []trace) bool {
	isKnob := t.exits == 1 && t.width >= 0.5
	return t.cover < 0.6 && !isKnob && t.kin(all) > 2*maxMarks
}

// kin counts the traces of about t's colour.
func (t trace) kin(all []trace) int {
	return countOf(all, func(other trace) bool { return other.colour.isNear(t.colour, 2*faintInk) })
}

// isFadedDotOf reports whether t is a small dot of the same size as many others, and of nearly their colour, which a JPEG does not keep.
func (t trace) isFadedDotOf(all []trace) bool {
	return t.cover < 0.3 && t.exits == 0 && countOf(all, func(other trace) bool {
		return other.exits == 0 && 1.5*other.cover > t.cover && (other.colour.isNear(t.colour, 2.7*faintInk) || t.colour.offBlend(t.ground, other.colour) < sameLook)
	}) > 2*maxMarks
}
