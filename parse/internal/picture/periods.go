package picture

import (
	"cmp"
	"math"
	"math/bits"
	"math/cmplx"
	"slices"
)

// A profile is the mean colour of each column of a frame, or of each row.
type profile struct {
	start   int
	colours []colour
}

func (f frame) profiles() (profiles [2]profile) {
	for w := range way(2) {
		p := &profiles[w]
		p.start = w.of(f.box.Min)
		for n := p.start; n < w.of(f.box.Max); n++ {
			p.colours = append(p.colours, f.sums().mean(w.box(n, n+1, (1-w).of(f.box.Min), (1-w).of(f.box.Max))))
		}
	}
	return profiles
}

// at interpolates the profile at a place in the picture.
func (p profile) at(x float64) colour {
	return raster{len(p.colours), 1, p.colours}.sample(point{x - float64(p.start), 0.5})
}

// pitchesOf returns the distances across and down at which a frame may repeat, the likeliest first.
func pitchesOf(profiles [2]profile) (found [][2]float64) {
	acrosses, downs := profiles[0].periods(), profiles[1].periods()
	for rank := range 4 {
		for m := max(rank+1-len(downs), 0); m < min(rank+1, len(acrosses)); m++ {
			across, down := acrosses[m], downs[rank-m]
			stretch := math.Abs(math.Log(across.pitch / down.pitch))
			isClear := min(across.strength/acrosses[0].strength, down.strength/downs[0].strength) > 0.4
			if isClear && (stretch < nearlySquare || rank < 2 && stretch < 1.2) {
				found = append(found, [2]float64{across.pitch, down.pitch})
			}
		}
	}
	return found
}

type period struct{ pitch, strength float64 }

// periods returns the strongest that repeat at least four times. Each is weighed
// with its harmonics, which for thin lines are as strong as itself.
func (p profile) periods() (found []period) {
	const most, harmonics = 4, 24
	spectrum := p.spectrum()
	size := float64(2 * (len(spectrum) - 1))
	var noise float64
	weights := make([]float64, len(spectrum))
	for k, amplitude := range spectrum {
		noise, weights[k] = noise+amplitude/float64(len(spectrum)), 1/math.Cbrt(float64(k))
	}
	finest := 2 + 0.1*oneIf(len(p.colours) > MaxSide+1) // too many for cells, but not for the dither of a GIF
	var all []period
	for k := size / finest; k*float64(len(p.colours)) > 4*size; k -= max(2*k/size, 2.0/harmonics) {
		var strength float64
		for n := 1.0; n <= harmonics && n*k <= size/2; n++ {
			bin := int(n*k + 0.5)
			strength += (min(spectrum[bin], 3*spectrum[int(k+0.5)]*math.Sqrt(n)) - noise) * weights[bin] / math.Sqrt(math.Sqrt(n))
		}
		all = append(all, period{size / k, strength})
	}
	all = only(all, func(p period) bool { return p.strength > 0 })
	for len(found) < most && len(all) > 0 {
		best := slices.MaxFunc(all, func(a, b period) int { return cmp.Compare(a.strength, b.strength) })
		found, all = append(found, best), slices.DeleteFunc(all, func(other period) bool { return math.Abs(other.pitch/best.pitch-1) < 0.05 })
	}
	return found
}

// spectrum transforms the profile's steps. It takes their square roots, so that the edge of a panel counts for little more than a wall.
func (p profile) spectrum() []float64 {
	size := 4 << bits.Len(uint(len(p.colours)))
	red, green, blue := make([]complex128, size), make([]complex128, size), make([]complex128, size)
	for n := 1; n < len(p.colours); n++ {
		step := p.colours[n].minus(p.colours[n-1])
		step = step.times(1 / sqrt(step.length()+1))
		red[n], green[n], blue[n] = complex(float64(step.r), 0), complex(float64(step.g), 0), complex(float64(step.b), 0)
	}
	powers := make([]float64, size/2+1)
	for _, channel := range [][]complex128{red, green, blue} {
		for k, term := range fourier(channel)[:len(powers)] {
			powers[k] += real(term * cmplx.Conj(term))
		}
	}
	return each(powers, math.Sqrt)
}

// fourier transforms a series whose length is a power of two, and overwrites it.
func fourier(series []complex128) []complex128 {
	size := len(series)
	next := make([]complex128, size)
	for length := 1; length < size; length *= 2 {
		stride, turn, step := size/length/2, complex(1, 0), cmplx.Rect(1, -math.Pi/float64(length))
		for k := range length {
			for n := range stride {
				even, odd := series[2*k*stride+n], turn*series[(2*k+1)*stride+n]
				next[k*stride+n], next[k*stride+n+size/2] = even+odd, even-odd
			}
			turn *= step
		}
		series, next = next, series
	}
	return series
}
