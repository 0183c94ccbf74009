package photo

import "math"

// flatSide is the most pixels along a flattened board.
const flatSide = 640

// flatten returns what is in the frame as if seen from straight above in even
// white light.
func (f frame) flatten(r raster) raster {
	width, height := f.size()
	scale := min(1, flatSide/max(width, height))
	w, h := max(1, int(width*scale)), max(1, int(height*scale))
	across, down := gains(f.border[3], f.border[1], w), gains(f.border[0], f.border[2], h)
	view := f.perspective()
	return paint(w, h, func(x, y int) colour {
		c := r.sample(view.at((float64(x)+0.5)/float64(w), (float64(y)+0.5)/float64(h)))
		a, d := across[x], down[y]
		return colour{c.r * a.r * d.r, c.g * a.g * d.g, c.b * a.b * d.b}
	}).blurred()
}

// gains returns one axis's part of the correction for light that changes
// steadily between two opposite sides. Each axis supplies all of its own slope
// and half of the overall level.
func gains(first, last colour, steps int) []colour {
	gains := make([]colour, steps)
	for i := range gains {
		t := (float64(i)+0.5)/float64(steps) - 0.5
		gain := func(first, last float32) float32 {
			a, b := float64(first+1), float64(last+1)
			return float32(math.Sqrt(borderLevel/math.Sqrt(a*b)) * math.Pow(a/b, t))
		}
		gains[i] = colour{gain(first.r, last.r), gain(first.g, last.g), gain(first.b, last.b)}
	}
	return gains
}
