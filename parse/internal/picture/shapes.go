package picture

import (
	"image"
	"math"
	"math/cmplx"
	"slices"

	"github.com/rollbot/rollbot/solver"
)

const sectors = 20

// A contour says how far some ink reaches, in pixels.
type contour struct {
	radii  []float32 // from its middle, in each sector
	widths []float32 // from side to side, in each direction
}

func contourOf(ink mask) contour {
	o := contour{make([]float32, sectors), make([]float32, sectors/2)}
	box := ink.bounds()
	middle := point{float64(box.Min.X+box.Max.X-1) / 2, float64(box.Min.Y+box.Max.Y-1) / 2}
	var rim []point
	for i, on := range ink.on {
		if x, y := i%ink.w, i/ink.w; on && ink.count(image.Rect(x-1, y-1, x+2, y+2)) < 9 {
			p := point{float64(x), float64(y)}.minus(middle)
			sector := int((math.Atan2(p.y, p.x)/(2*math.Pi)+1)*sectors) % sectors
			o.radii[sector] = max(o.radii[sector], float32(p.distance(point{}))+0.5)
			rim = append(rim, p)
		}
	}
	for k := range o.widths {
		sin, cos := math.Sincos(2 * math.Pi * float64(k) / sectors)
		var low, high float64
		for _, p := range rim {
			low, high = min(low, p.x*cos+p.y*sin), max(high, p.x*cos+p.y*sin)
		}
		o.widths[k] = float32(high-low) + 1
	}
	return o
}

func (o contour) radius(q float64) float32 { return quantile(slices.Clone(o.radii), q) }

func (o contour) isRound() bool {
	widest := slices.Max(o.widths)
	return widest > 4 && slices.Min(o.widths) > 0.84*widest && o.radius(0.35) > 0.86*widest/2
}

// isStar reports whether the contour has five points.
func (o contour) isStar() bool {
	harmonic := func(n float64) float64 {
		var sum complex128
		for k, r := range o.radii {
			sum += cmplx.Rect(float64(r), 2*math.Pi*n*float64(k)/sectors)
		}
		return cmplx.Abs(sum)
	}
	return harmonic(5) > 0.045*harmonic(0) && harmonic(5) > 1.3*max(harmonic(2), harmonic(3), harmonic(4))
}

// isFlag reports whether a shape is wide above, and below is only a pole at one side.
func isFlag(shape mask) bool {
	box := shape.bounds()
	top, foot := box, box
	top.Max.Y, foot.Min.Y = box.Min.Y+box.Dy()*3/5, box.Max.Y-box.Dy()/4
	foot.Min.X, foot.Max.X = box.Min.X+box.Dx()/3, box.Max.X-box.Dx()/3
	left, right := image.Rect(box.Min.X, foot.Min.Y, foot.Min.X, box.Max.Y), image.Rect(foot.Max.X, foot.Min.Y, box.Max.X, box.Max.Y)
	return shape.share(top) > 0.45 && shape.count(foot) == 0 && min(shape.count(left), shape.count(right)) == 0
}

// isTriangle reports whether a shape fills half of its bounds, has no dents, and narrows evenly from one side.
func isTriangle(shape mask) bool {
	box := shape.bounds()
	hasBase := slices.ContainsFunc(solver.Directions[:], func(d solver.Direction) bool {
		fifth := wayOf(d).of(box.Size()) / 5
		base, middle := grown(box, d, -4*fifth), grown(grown(box, d, -2*fifth), opposite(d), -2*fifth)
		return shape.share(base) > 0.65 && abs(shape.share(middle)-0.55) < 0.14
	})
	return hasBase && abs(shape.share(box)-0.55) < 0.1 && shape.spanned().share(box) < shape.share(box)+0.02
}

// isWideDisc reports whether some ink reaches the middles of a whole cell's sides, but leaves its corners bare.
func isWideDisc(patch raster, paint colour) bool {
	const near, middle, far = 3, markSide / 2, markSide - 4
	ground := patch.at(near, near)
	has := func(c colour, places ...image.Point) bool {
		return shareOf(places, func(p image.Point) bool { return patch.at(p.X, p.Y).isNear(c, paint.distance(ground)/3) }) == 1
	}
	return !paint.isNear(ground, faintInk) && has(ground, image.Pt(near, far), image.Pt(far, near), image.Pt(far, far)) &&
		has(paint, image.Pt(near, middle), image.Pt(far, middle), image.Pt(middle, near), image.Pt(middle, far))
}

// isBullseye reports whether each way out from the middle of a disc meets its paint more than once.
func isBullseye(patch raster, box image.Rectangle, paint colour) bool {
	middle, radius := box.Min.Add(box.Max).Div(2), min(box.Dx(), box.Dy())/2
	return !slices.ContainsFunc(sideSteps, func(step image.Point) bool {
		ray := maskOf(radius, 1, func(n int) bool { return patch.at(middle.X+n*step.X, middle.Y+n*step.Y).isNear(paint, 2.5*faintInk) })
		return len(ray.parts()) < 2
	})
}

// shapeOf names the ink on a cell. A letter counts for more than what it is written on.
func shapeOf(patch raster, ink mask, ground colour) Shape {
	if letter := letterOf(ink); letter != Sprite {
		return letter
	}
	shape, o, colours := ink.filled(), contourOf(ink), patch.under(ink)
	paint := medianColour(colours)
	isPlain := shareOf(colours, func(c colour) bool {
		return c.offBlend(ground, paint.plus(paint.minus(ground).times(0.4))) < 1.5*faintInk
	}) > 0.8
	switch letter := letterOf(writingOn(patch, shape)); {
	case letter != Sprite:
		return letter
	case o.isStar() && isPlain:
		return Star
	case o.isRound() && isBullseye(patch, shape.bounds(), paint):
		return Bullseye
	case o.isRound() && abs(shape.share(shape.bounds())-0.79) < 0.11:
		return Round
	case shape.share(shape.bounds()) > 0.86:
		return Square
	case isFlag(shape):
		return Flag
	case isTriangle(shape) && isPlain:
		return Triangle
	case isMotley(colours, ground):
		return Figure
	}
	return Sprite
}

// isMotley reports whether some ink has more than one hue.
func isMotley(ink []colour, ground colour) bool {
	paint := medianColour(ink).hue().times(1.3)
	return shareOf(ink, func(c colour) bool { return c.hue().offBlend(ground.hue(), paint) > 1.3*faintInk }) > 0.2
}

// writingOn returns the pixels well within a shape that are unlike those near its edge.
func writingOn(patch raster, shape mask) mask {
	within := func(depth int) mask {
		return maskOf(shape.w, shape.h, func(i int) bool {
			x, y := i%shape.w, i/shape.w
			return shape.on[i] && shape.at(x-depth, y) && shape.at(x+depth, y) && shape.at(x, y-depth) && shape.at(x, y+depth)
		})
	}
	inside, deeper := within(2), within(4)
	paper := medianColour(patch.under(maskOf(shape.w, shape.h, func(i int) bool { return inside.on[i] && !deeper.on[i] })))
	return maskOf(shape.w, shape.h, func(i int) bool { return inside.on[i] && patch.pix[i].distance(paper) > 2.5*faintInk })
}

// letterOf returns LetterS, LetterG or LetterE if the ink is more like that than any other letter.
func letterOf(ink mask) Shape {
	box := ink.bounds()
	if box.Dy() < 7 || box.Dx() < box.Dy()/2 || box.Dx() > box.Dy()*5/4 || ink.share(box) > 0.8 {
		return Sprite
	}
	switch letter, likeness, _ := letters().nearest(stencilOf(ink)); {
	case likeness < 0.6:
	case letter == 'S':
		return LetterS
	case letter == 'G':
		return LetterG
	case letter == 'E':
		return LetterE
	}
	return Sprite
}
