package photo

import "slices"

// A material is what a pixel seems to be made of.
type material uint8

const (
	floor material = iota
	block
	goal
	neutral // white, grey or black, and not the floor: a ball, a grid line or the border
	foreign
	materials
)

// A palette holds the colours of one board, learnt from its picture.
type palette struct {
	floor, block, goal colour // block and goal are zero when there are none
}

func (c colour) blueness() float32 { return c.b - (c.r+c.g)/2 }
func (c colour) redness() float32  { return c.r - (c.g+c.b)/2 }

func (c colour) isBlue() bool { return c.blueness() > 0.25*c.b+10 && c.b > 1.1*max(c.r, c.g) }

func (c colour) isRed() bool {
	return c.redness() > 0.4*c.r+10 && abs(c.g-c.b) < 0.4*(c.r-min(c.g, c.b))
}

// unlike returns the squared distance from c to paint, allowing paint to be
// lit more or less brightly at a small price.
func (c colour) unlike(paint colour) float32 {
	const price = 0.03
	norm := paint.dot(paint) + 1
	light := (c.dot(paint)/norm + price) / (1 + price)
	rest := c.minus(paint.times(light))
	return rest.dot(rest) + price*norm*(light-1)*(light-1)
}

// resembles reports whether c could be paint in light or shadow.
func (c colour) resembles(paint colour, tolerance float32) bool {
	const noise = 10
	length, paintLength := c.length(), paint.length()
	limit := noise + tolerance*max(length, paintLength)
	return c.unlike(paint) < limit*limit && length < 1.6*paintLength+3*noise && length > 0.3*paintLength-noise
}

func learnPalette(flat raster) palette {
	samples := evenPatches(flat)
	p := palette{floor: floorColour(samples)}
	p.block = p.standingOut(samples, colour.isBlue, colour.blueness)
	p.goal = p.standingOut(samples, colour.isRed, colour.redness)
	return p
}

// floorIsLikeBorder reports whether the edge between the two could have been missed.
func (p palette) floorIsLikeBorder() bool {
	return p.floor.tint() < 1.25 && abs(p.floor.brightness()-borderLevel) < 0.3*borderLevel
}

// mayHideBlocks reports whether the floor is so blue that blocks could have passed for it.
func (p palette) mayHideBlocks() bool {
	return p.block == (colour{}) && p.floor.isBlue() && p.floor.tint() > greyTint
}

// evenPatches samples flat away from edges, where colours are mixtures.
func evenPatches(flat raster) []colour {
	step := max(1, int(sqrt(float32(len(flat.pix))/12000)))
	var samples []colour
	for y := 0; y < flat.h; y += step {
		for x := 0; x < flat.w; x += step {
			c := flat.at(x, y)
			change := flat.at(x+1, y).minus(flat.at(x-1, y)).length() + flat.at(x, y+1).minus(flat.at(x, y-1)).length()
			if change < 20+0.1*c.length() {
				samples = append(samples, c)
			}
		}
	}
	return samples
}

// floorColour returns the commonest colour, unless that is the blocks'.
func floorColour(samples []colour) colour {
	first, rest := commonest(samples)
	for first.isBlue() && len(rest) > 0 {
		second, others := commonest(rest)
		if len(rest)-len(others) < len(samples)/10 {
			break
		}
		if !second.isBlue() || second.blueness() < 0.6*first.blueness() || second.tint() < 0.6*first.tint() {
			return second
		}
		rest = others // another shade of block
	}
	if !first.isBlue() {
		return first
	}
	return darkerBlue(samples, first)
}

// darkerBlue parts a navy floor from blocks of the same hue, by more of a
// difference in brightness than a shadow makes. Failing that it returns usual.
func darkerBlue(samples []colour, usual colour) colour {
	blues := slices.DeleteFunc(slices.Clone(samples), func(c colour) bool { return !c.isBlue() })
	levels := make([]float32, len(blues))
	for i, c := range blues {
		levels[i] = c.b
	}
	low, high := quantile(levels, 0.15), quantile(levels, 0.85)
	if high <= 2*low || usual.b*usual.b < low*high {
		return usual
	}
	return medianColour(slices.DeleteFunc(blues, func(c colour) bool { return c.b*c.b > low*high }))
}

// commonest returns the colour that most samples resemble, and the samples that do not.
func commonest(samples []colour) (best colour, rest []colour) {
	const tolerance, candidates, voters = 0.1, 40, 500
	var most []colour
	for i := 0; i < len(samples); i += len(samples)/candidates + 1 {
		var alike []colour
		for j := 0; j < len(samples); j += len(samples)/voters + 1 {
			if samples[j].resembles(samples[i], tolerance) {
				alike = append(alike, samples[j])
			}
		}
		if len(alike) > len(most) {
			most = alike
		}
	}
	best = medianColour(most)
	rest = slices.DeleteFunc(slices.Clone(samples), func(c colour) bool { return c.resembles(best, tolerance) })
	if len(rest) == len(samples) {
		return best, nil
	}
	return best, rest
}

// standingOut returns the usual colour of the samples that have a hue and have
// more of it than the floor does, or zero if there are next to none.
func (p palette) standingOut(samples []colour, has func(colour) bool, amount func(colour) float32) colour {
	var found []colour
	for _, c := range samples {
		stronger := amount(c) > 1.5*amount(p.floor) || amount(c)/c.length() > 1.15*amount(p.floor)/p.floor.length()
		if has(c) && stronger && !c.resembles(p.floor, 0.1) {
			found = append(found, c)
		}
	}
	if len(found) < 3 {
		return colour{}
	}
	return medianColour(found)
}

func (p palette) materialOf(c colour) material {
	best, paint, distance := floor, p.floor, c.unlike(p.floor)
	if d := c.unlike(p.block); d < distance && c.blueness() > 0.35*p.block.blueness() && p.block != (colour{}) {
		best, paint, distance = block, p.block, d
	}
	if d := c.unlike(p.goal); d < distance && c.redness() > 0.35*p.goal.redness() && p.goal != (colour{}) {
		best, paint = goal, p.goal
	}
	tolerance := float32(0.3) // blocks come in several shades
	if best == floor {
		tolerance = 0.15
	}
	switch {
	case c.resembles(paint, tolerance) && (best == floor || c.tint() > 1.2):
		return best
	case c.tint() < whiteTint:
		return neutral
	}
	return foreign
}

// isPiece reports whether c is very like a block or the goal, and not merely nearest to one.
func (p palette) isPiece(c colour) bool {
	m := p.materialOf(c)
	return m == block && c.resembles(p.block, 0.12) || m == goal && c.resembles(p.goal, 0.12)
}

// A survey is a flattened board with the material of each pixel.
type survey struct {
	raster
	palette
	materials []material
}

func (p palette) survey(r raster) survey {
	s := survey{r, p, make([]material, len(r.pix))}
	for i, c := range r.pix {
		s.materials[i] = p.materialOf(c)
	}
	return s
}

// materialAt takes everything beyond the picture to be border.
func (s survey) materialAt(x, y int) material {
	if x < 0 || y < 0 || x >= s.w || y >= s.h {
		return neutral
	}
	return s.materials[y*s.w+x]
}
