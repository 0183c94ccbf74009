package picture

import (
	"image"
	"slices"
)

// A mask is a set of pixels, or of cells.
type mask struct {
	w, h int
	on   []bool
}

func newMask(w, h int) mask { return mask{w, h, make([]bool, w*h)} }

func maskOf(w, h int, on func(i int) bool) mask {
	m := newMask(w, h)
	for i := range m.on {
		m.on[i] = on(i)
	}
	return m
}

func (m mask) at(x, y int) bool { return x >= 0 && y >= 0 && x < m.w && y < m.h && m.on[y*m.w+x] }

// count returns how much of a box is in the mask.
func (m mask) count(box image.Rectangle) (n int) {
	for y := box.Min.Y; y < box.Max.Y; y++ {
		for x := box.Min.X; x < box.Max.X; x++ {
			if m.at(x, y) {
				n++
			}
		}
	}
	return n
}

func (m mask) share(box image.Rectangle) float32 {
	return float32(m.count(box)) / float32(max(areaOf(box), 1))
}

func (m mask) whole() image.Rectangle { return image.Rect(0, 0, m.w, m.h) }

func (m mask) bounds() (box image.Rectangle) {
	for i, on := range m.on {
		if on {
			box = box.Union(image.Rect(i%m.w, i/m.w, i%m.w+1, i/m.w+1))
		}
	}
	return box
}

// A part is a connected piece of a mask.
type part struct {
	box     image.Rectangle
	members []int32
}

// parts returns the pieces that are joined by their sides.
func (m mask) parts() []part { return m.joinedBy(sideSteps) }

var sideSteps = []image.Point{{-1, 0}, {1, 0}, {0, -1}, {0, 1}}

// clusters returns the pieces that are joined by their sides or corners.
func (m mask) clusters() []part {
	return m.joinedBy([]image.Point{{-1, 0}, {1, 0}, {0, -1}, {0, 1}, {-1, -1}, {1, -1}, {-1, 1}, {1, 1}})
}

func (m mask) joinedBy(steps []image.Point) []part {
	var parts []part
	left := slices.Clone(m.on)
	var queue []int32
	for start := range left {
		if !left[start] {
			continue
		}
		first := len(queue)
		left[start], queue = false, append(queue, int32(start))
		low, high := image.Pt(m.w, m.h), image.Point{}
		for next := first; next < len(queue); next++ {
			x, y := int(queue[next])%m.w, int(queue[next])/m.w
			low, high = image.Pt(min(low.X, x), min(low.Y, y)), image.Pt(max(high.X, x+1), max(high.Y, y+1))
			for _, step := range steps {
				if i := (y+step.Y)*m.w + x + step.X; uint(i) < uint(len(left)) && left[i] && uint(x+step.X) < uint(m.w) {
					left[i], queue = false, append(queue, int32(i))
				}
			}
		}
		// A part's members stay valid when the queue grows.
		if len(parts) < maxParts || len(queue)-first > maxParts/100 {
			parts = append(parts, part{image.Rectangle{low, high}, slices.Clip(queue[first:])})
		}
	}
	return parts
}

// maxParts bounds the memory that a speckled picture takes. Past it, specks are dropped.
const maxParts = 20000

// filled returns m with its holes filled.
func (m mask) filled() mask {
	out := maskOf(m.w, m.h, func(int) bool { return true })
	for _, gap := range maskOf(m.w, m.h, func(i int) bool { return !m.on[i] }).parts() {
		if !gap.box.In(m.whole().Inset(1)) {
			for _, i := range gap.members {
				out.on[i] = false
			}
		}
	}
	return out
}

func (m mask) members() (members []int) {
	for i, on := range m.on {
		if on {
			members = append(members, i)
		}
	}
	return members
}

// within returns the part of m in a box.
func (m mask) within(box image.Rectangle) mask {
	return maskOf(m.w, m.h, func(i int) bool { return m.on[i] && image.Pt(i%m.w, i/m.w).In(box) })
}

// touching returns the parts of m that reach into a box.
func (m mask) touching(box image.Rectangle) mask {
	out := newMask(m.w, m.h)
	for _, p := range m.parts() {
		if slices.ContainsFunc(p.members, func(i int32) bool { return image.Pt(int(i)%m.w, int(i)/m.w).In(box) }) {
			for _, i := range p.members {
				out.on[i] = true
			}
		}
	}
	return out
}

// under returns the colours of the pixels in a mask.
func (r raster) under(m mask) (colours []colour) {
	for _, i := range m.members() {
		colours = append(colours, r.pix[i])
	}
	return colours
}

// thickShare is the share of the mask that lies in a block of two by two.
func (m mask) thickShare() float64 {
	return shareOf(m.members(), func(i int) bool {
		x, y := i%m.w, i/m.w
		return slices.ContainsFunc([]image.Point{{-1, -1}, {1, -1}, {-1, 1}, {1, 1}}, func(d image.Point) bool {
			return m.at(x+d.X, y) && m.at(x, y+d.Y) && m.at(x+d.X, y+d.Y)
		})
	})
}

// parities says whether a place's column and row are even or odd, as a number from 0 to 3.
func (m mask) parities(i int) int { return i%m.w%2 + i/m.w%2*2 }

// byParities counts, for each value of parities, the places in the mask and all places.
func (m mask) byParities() (own, all [4]float64) {
	for i, on := range m.on {
		own[m.parities(i)] += oneIf(on)
		all[m.parities(i)]++
	}
	return own, all
}

// hasPosts reports whether the mask has every other cell of every other row, and none of those between four of them.
func (m mask) hasPosts() bool {
	own, all := m.byParities()
	arePosts := func(k int) bool { return own[k] > 0.95*all[k] && own[3-k] < 0.05*all[3-k] }
	return min(m.w, m.h) >= 5 && (arePosts(0) || arePosts(3))
}

// depths returns how far each pixel is from the outside of the mask, which goes on past its edges.
func (m mask) depths() []float32 {
	depths := make([]float32, len(m.on))
	for i, on := range m.on {
		depths[i] = float32(oneIf(on)) * float32(m.w+1) / 2
	}
	sweep := func(i, step int) {
		for _, d := range []image.Point{{-1, 0}, {0, -1}, {-1, -1}, {1, -1}} {
			if p := d.Mul(step).Add(image.Pt(i%m.w, i/m.w)); p.In(m.whole()) {
				depths[i] = min(depths[i], depths[p.Y*m.w+p.X]+1+0.4*float32(d.X*d.X*d.Y*d.Y))
			}
		}
	}
	for i := range depths {
		sweep(i, 1)
	}
	for i := range slices.Backward(depths) {
		sweep(i, -1)
	}
	return depths
}
