package picture

import "image"

// sums holds, at each corner of a raster's pixels, the total of all that is above and
// to the left, so that any box is quick to average. Totals may wrap; their differences do not.
type sums struct {
	w, h   int
	totals [][3]uint32
}

func sumsOf(r raster) sums {
	s := sums{r.w, r.h, make([][3]uint32, (r.w+1)*(r.h+1))}
	for y := range r.h {
		above, row := s.totals[y*(r.w+1)+1:], s.totals[(y+1)*(r.w+1)+1:]
		var red, green, blue uint32
		for x, c := range r.row(y) {
			red, green, blue = red+uint32(c.r+0.5), green+uint32(c.g+0.5), blue+uint32(c.b+0.5)
			row[x] = [3]uint32{above[x][0] + red, above[x][1] + green, above[x][2] + blue}
		}
	}
	return s
}

// mean averages a box of at least one pixel. Beyond the picture, its outermost pixels repeat.
func (s *sums) mean(box image.Rectangle) colour {
	left, top := min(max(box.Min.X, 0), s.w-1), min(max(box.Min.Y, 0), s.h-1)
	right, bottom := min(max(box.Max.X, left+1), s.w), min(max(box.Max.Y, top+1), s.h)
	above, below := s.totals[top*(s.w+1):], s.totals[bottom*(s.w+1):]
	a, b, c, d := &above[left], &above[right], &below[left], &below[right]
	share := 1 / float32((right-left)*(bottom-top))
	return colour{float32(d[0]-c[0]-b[0]+a[0]) * share, float32(d[1]-c[1]-b[1]+a[1]) * share, float32(d[2]-c[2]-b[2]+a[2]) * share}
}
