package phototest

import (
	"image"
	"math"
)

// Draw returns the upright picture of grid, whose rows must be equally long.
func (s Scene) Draw(grid string) *image.RGBA {
	d := newDice(s.seed, drawStream)
	b := s.build(grid, d)
	view := b.aim(d)
	b.softness = (1.5 + 4*s.blur*float64(s.Width)/1000) / view.scale
	lamp := s.light(d)

	img := image.NewRGBA(image.Rect(0, 0, view.width, view.height))
	for row := range view.height {
		for col := range view.width {
			x, y := view.onBoard(float64(col)+0.5, float64(row)+0.5)
			c := b.colourAt(x+float64(b.cols)/2, y+float64(b.rows)/2)
			c = c.times(lamp.at(float64(col)/float64(view.width)-0.5, float64(row)/float64(view.height)-0.5))
			// Three even draws from one number: each channel's own noise, and noise that they share.
			bits := d.Uint64()
			noise := func(shift int) float64 {
				return (float64(uint8(bits>>shift)) + float64(uint8(bits)) - 255) * s.Noise / 104
			}
			p := img.Pix[img.PixOffset(col, row):][:4]
			p[0], p[1], p[2], p[3] = clip(c.r*s.tint.r+noise(8)), clip(c.g*s.tint.g+noise(16)), clip(c.b*s.tint.b+noise(24)), 255
		}
	}
	return img
}

// A view projects the board, about its centre, onto the picture.
type view struct {
	width, height    int
	centreX, centreY float64
	scale            float64 // pixels to a cell
	sin, cos         float64 // of the turn
	leanX, leanY     float64 // how fast the board recedes
}

func (b *board) aim(d dice) view {
	w, h := float64(b.cols)+2*b.BorderWidth, float64(b.rows)+2*b.BorderWidth
	width, height := float64(b.Width), float64(b.Height)
	if b.zoom == 0 {
		scale := min(width/w, height/h)
		return view{width: int(w * scale), height: int(h * scale), centreX: w * scale / 2, centreY: h * scale / 2, scale: scale, cos: 1}
	}
	v := view{width: b.Width, height: b.Height, scale: 1}
	v.sin, v.cos = math.Sincos(b.Turn * math.Pi / 180)
	leanY, leanX := math.Sincos(d.within(math.Pi))
	v.leanX, v.leanY = b.Keystone*leanX/w, b.Keystone*leanY/h
	var reachX, reachY float64
	for _, corner := range [][2]float64{{-w, -h}, {w, -h}, {w, h}, {-w, h}} {
		x, y := v.inPicture(corner[0]/2, corner[1]/2)
		reachX, reachY = max(reachX, math.Abs(x)), max(reachY, math.Abs(y))
	}
	v.scale = b.zoom * min(width/2/reachX, height/2/reachY)
	v.centreX = width/2 + d.within(0.7*(width/2-reachX*v.scale))
	v.centreY = height/2 + d.within(0.7*(height/2-reachY*v.scale))
	return v
}

func (v view) inPicture(x, y float64) (float64, float64) {
	k := v.scale / (1 + v.leanX*x + v.leanY*y)
	return v.centreX + k*(x*v.cos-y*v.sin), v.centreY + k*(x*v.sin+y*v.cos)
}

// onBoard undoes inPicture. Beyond the horizon there is only more table.
func (v view) onBoard(x, y float64) (float64, float64) {
	x, y = (x-v.centreX)/v.scale, (y-v.centreY)/v.scale
	x, y = x*v.cos+y*v.sin, y*v.cos-x*v.sin
	k := 1 / max(1-v.leanX*x-v.leanY*y, 0.05)
	return k * x, k * y
}

// A lamp lights the picture, whose middle is the origin and whose sides are 1 long.
type lamp struct {
	slopeX, slopeY   float64
	vignette         float64
	shadow, penumbra float64
	normalX, normalY float64 // of the shadow's edge
	offset           float64
}

func (s Scene) light(d dice) lamp {
	l := lamp{vignette: s.vignette, shadow: s.Shadow, penumbra: d.between(0.01, 0.2), offset: d.within(0.25)}
	sin, cos := math.Sincos(d.within(math.Pi))
	l.slopeX, l.slopeY = s.falloff*cos, s.falloff*sin
	l.normalY, l.normalX = math.Sincos(d.within(math.Pi))
	return l
}

func (l lamp) at(x, y float64) float64 {
	shaded := min(max((x*l.normalX+y*l.normalY-l.offset)/l.penumbra+0.5, 0), 1)
	return (1 + l.slopeX*x + l.slopeY*y) * (1 - 2*l.vignette*(x*x+y*y)) * (1 - l.shadow*shaded)
}
