package picture

import (
	"cmp"
	"image"
	"math"
	"slices"
)

const widestBorder = 1.25 // in cells

// A tiling is one way to set square pieces in a photographed frame.
type tiling struct {
	rows, cols int
	margin     float64 // between the frame and the cells, in cells
	side       float64 // of a piece, in cells
	shift      point   // of all the pieces, as when they are seen aslant
	explained  float64 // the share of the pieces' pixels that it paints back, less those that it adds
	cost       float64 // roughly a negative logarithm of its likelihood
}

// A silhouette is the pixels of a frame that are not floor, summed so that any box is quick to count.
type silhouette struct {
	w, h int
	sums []int32 // of all that is above and to the left
}

func silhouetteOf(m mask) silhouette {
	s := silhouette{m.w, m.h, make([]int32, (m.w+1)*(m.h+1))}
	for i, on := range m.on {
		at := i + i/m.w + m.w + 2
		s.sums[at] = int32(oneIf(on)) + s.sums[at-1] + s.sums[at-m.w-1] - s.sums[at-m.w-2]
	}
	return s
}

func (s silhouette) count(box image.Rectangle) int {
	top, bottom := s.sums[box.Min.Y*(s.w+1):], s.sums[box.Max.Y*(s.w+1):]
	return int(bottom[box.Max.X] - bottom[box.Min.X] - top[box.Max.X] + top[box.Min.X])
}

// opened returns s without its lines and specks.
func (s silhouette) opened() silhouette {
	const reach = 3
	whole := image.Rect(0, 0, s.w, s.h)
	near := func(p int) image.Rectangle {
		return image.Rect(p%s.w, p/s.w, p%s.w+1, p/s.w+1).Inset(-reach).Intersect(whole)
	}
	cores := silhouetteOf(maskOf(s.w, s.h, func(p int) bool { box := near(p); return s.count(box) == areaOf(box) }))
	return silhouetteOf(maskOf(s.w, s.h, func(p int) bool { return cores.count(near(p)) > 0 }))
}

// tilings returns the best tiling of each size, the likeliest first. A frame
// that is not known to be the floor's edge may include a border of the floor's colour.
func (s silhouette) tilings(size Size, bordered bool) []tiling {
	const mostSide, finalists = 30, 8
	var all []tiling
	for rows := 1; rows <= max(mostSide, size.Rows); rows++ {
		for cols := 1; cols <= max(mostSide, size.Cols); cols++ {
			best := tiling{cost: math.Inf(1)}
			for margin := 0.0; margin < widestBorder && (size == Size{} || size == Size{rows, cols}); margin += 0.1 {
				t := tiling{rows: rows, cols: cols, margin: margin, side: 0.82}
				if (size != Size{} || s.stretch(t) < 0.45) && (margin == 0 || rows*cols <= 400) {
					best = s.better(best, t, bordered)
				}
			}
			if best.rows > 0 {
				all = append(all, best)
			}
		}
	}
	byCost := func(a, b tiling) int { return cmp.Compare(a.cost, b.cost) }
	slices.SortStableFunc(all, byCost)
	all = first(all, finalists)
	for i, t := range all {
		all[i] = s.refined(t, bordered)
	}
	slices.SortStableFunc(all, byCost)
	return all
}

// refined nudges a tiling's margin, pieces and shift for as long as that helps.
func (s silhouette) refined(t tiling, bordered bool) tiling {
	for before := math.Inf(1); t.cost < before; {
		before = t.cost
		for _, by := range []float64{-0.03, 0.03} {
			for field := range 4 {
				next := t
				*[]*float64{&next.margin, &next.side, &next.shift.x, &next.shift.y}[field] += by
				if next.margin > -0.05 && next.margin < widestBorder && next.side > 0.6 && next.side < 1.02 && next.shift.distance(point{}) < 0.16 {
					t = s.better(t, next, bordered)
				}
			}
		}
	}
	return t
}

func (s silhouette) pitches(t tiling) (across, down float64) {
	return float64(s.w) / (float64(t.cols) + 2*t.margin), float64(s.h) / (float64(t.rows) + 2*t.margin)
}

// stretch is how far from square the cells are, as a logarithm.
func (s silhouette) stretch(t tiling) float64 {
	across, down := s.pitches(t)
	return math.Abs(math.Log(across / down))
}

// better paints a piece on each cell of t that is mostly covered, and returns t if it is likelier than best.
func (s silhouette) better(best, t tiling, bordered bool) tiling {
	across, down := s.pitches(t)
	x := func(at float64) int { return min(max(int((at+t.margin+t.shift.x)*across+0.5), 0), s.w) }
	y := func(at float64) int { return min(max(int((at+t.margin+t.shift.y)*down+0.5), 0), s.h) }
	var painted, pieces, outer int
	for row := range t.rows {
		top, bottom := y(float64(row)+0.5-t.side/2), y(float64(row)+0.5+t.side/2)
		for col := range t.cols {
			box := image.Rectangle{image.Pt(x(float64(col)+0.5-t.side/2), top), image.Pt(x(float64(col)+0.5+t.side/2), bottom)}
			if gain := 2*s.count(box) - areaOf(box); gain > 0 {
				painted, pieces = painted+gain, pieces+1
				outer += int(oneIf(row == 0 || col == 0 || row == t.rows-1 || col == t.cols-1))
			}
		}
	}
	// The margin is all of the floor's colour, or all of another.
	whole, cells := image.Rect(0, 0, s.w, s.h), image.Rect(x(0), y(0), x(float64(t.cols)), y(float64(t.rows)))
	inMargin := s.count(whole) - s.count(cells)
	wanted := s.count(cells) + min(inMargin, areaOf(whole)-areaOf(cells)-inMargin)
	t.explained = float64(painted) / float64(wanted+1)
	// Smaller cells can paint any shape, so the fewer pieces the better.
	t.cost = 11*math.Log(1.1-t.explained) + 3.5*math.Log(float64(pieces+1)) + 2*math.Log1p(math.Pow(s.stretch(t)/0.2, 2))
	t.cost += min(math.Abs(t.margin)/0.15, 1)*(0.7+1.5*oneIf(bordered)) + 6*t.shift.distance(point{})
	if outer == 0 && !bordered { // an empty ring is more likely the border
		t.cost += min(float64(pieces*2*(t.rows+t.cols))/float64(t.rows*t.cols), 4)
	}
	if t.cost < best.cost && t.explained > 0.2 {
		return t
	}
	return best
}
