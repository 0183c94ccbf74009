package picture

import (
	"image"
	"math"
	"slices"

	"github.com/rollbot/rollbot/solver"
)

// A field is a frame's cells, of which the board is some box.
type field struct {
	grid
	looks  []look
	groups []*group                    // of each cell
	seams  map[solver.Direction][]seam // to the left of each cell and above it, with one more row and column
}

// board returns the part of a grid that is the board, with any ring of walls.
func (g grid) board() (grid, bool) {
	f := field{grid: g, looks: g.looks(), seams: map[solver.Direction][]seam{}}
	groups, of := groupLooks(f.looks)
	f.groups = of
	for _, d := range []solver.Direction{solver.Left, solver.Up} {
		f.seams[d] = make([]seam, (g.cols()+1)*(g.rows()+1))
		for i := range f.seams[d] {
			f.seams[d][i] = g.seamAt(side{solver.Cell{Row: i / (g.cols() + 1), Col: i % (g.cols() + 1)}, d}, wholeSide, groups[0].colour)
		}
	}
	box := image.Rect(0, 0, g.cols(), g.rows())
	for range 2 {
		box.Min.Y, box.Max.Y = f.span(solver.Up, box.Min.X, box.Max.X)
		box.Min.X, box.Max.X = f.span(solver.Left, box.Min.Y, box.Max.Y)
	}
	if box = f.drawing(box); box.Dx() < 1 || box.Dy() < 1 || areaOf(box) < 4 {
		return g, false
	}
	g.across, g.down = f.fitted(g.across, solver.Left, box), f.fitted(g.down, solver.Up, box)
	return g.cropped(box).withRing(), true
}

func (f field) seam(d solver.Direction, col, row int) seam { return f.seams[d][row*(f.cols()+1)+col] }

// fitted moves an axis onto the seams in a box: as a whole by least squares, and
// then each boundary a little, since programs round their cells to whole pixels.
func (f field) fitted(a axis, d solver.Direction, box image.Rectangle) axis {
	if a.pitch < minLinePitch {
		return a
	}
	offsets := make([][]float32, a.cells+1)
	for i := range areaOf(box) {
		col, row := box.Min.X+i%box.Dx(), box.Min.Y+i/box.Dx()
		t := row
		if d == solver.Left {
			t = col
		}
		if s := f.seam(d, col, row); s.shows() && col > box.Min.X && row > box.Min.Y {
			offsets[t] = append(offsets[t], s.offset())
		}
	}
	const inertia = 3 // seams' worth of staying put
	cells := float64(a.cells)
	n, t1, t2, o1, to := 2.0*inertia, inertia*cells, inertia*cells*cells, 0.0, 0.0
	for k, line := range offsets {
		for _, offset := range line {
			t, o := float64(k), float64(offset)
			n, t1, t2, o1, to = n+1, t1+t, t2+t*t, o1+o, to+t*o
		}
	}
	slope := (n*to - t1*o1) / (n*t2 - t1*t1)
	intercept := (o1 - slope*t1) / n
	a.shifts = make([]float64, a.cells+1)
	for k, line := range offsets {
		// Blocks that are smaller than their cells have faces on either side of a boundary.
		const agreed = 0.25
		even := intercept + slope*float64(k)
		low, high := float64(quantile(line, agreed)), float64(quantile(line, 1-agreed))
		if a.shifts[k] = even; len(line) > inertia {
			a.shifts[k] = min(max(min(max(even, low), high), even-1/a.pitch), even+1/a.pitch)
		}
	}
	return a
}

// span returns the rows that hold the board, judging by some of the columns; or,
// towards the left, the columns. A row is worth the sides that show within it, less
// the cells that hold stray things, and the first and last should end at a line.
func (f field) span(d solver.Direction, from, to int) (first, end int) {
	const closed = 0.75 // the share of a line that shows, if it ends a board
	rows, across, cell := f.rows(), solver.Left, func(x, y int) solver.Cell { return solver.Cell{Row: y, Col: x} }
	if d == solver.Left {
		rows, across, cell = f.cols(), solver.Up, func(x, y int) solver.Cell { return solver.Cell{Row: x, Col: y} }
	}
	shows := func(c solver.Cell, d solver.Direction, slop float32) bool {
		s := f.seam(d, c.Col, c.Row)
		return s.shows() && abs(s.offset()) < slop
	}
	// The edge of the picture does for a line, if it is in the right place.
	bounds := func(c solver.Cell, d solver.Direction) float64 {
		sd := side{c, d}
		return max(oneIf(shows(c, d, 1) || f.endsPicture(sd, float64(f.slop())+0.07)), 0.45*oneIf(f.endsPicture(sd, 0.35)))
	}
	width, lines, worths := float64(to-from), make([]float64, rows+1), make([]float32, rows)
	for x := from; x < to; x++ {
		for y := range lines {
			lines[y] += bounds(cell(x, y), d)
		}
		for y := range worths {
			worths[y] += float32(oneIf(x > from && shows(cell(x, y), across, 0.1+f.slop())) - 0.4*oneIf(f.isStray(f.index(cell(x, y)))))
		}
	}
	price := 0.1 + 0.25*max(float64(quantile(slices.Clone(worths), 0.75)), 0)
	closing := func(y int) float64 { return min(lines[y], closed*width) }
	best, open, start := math.Inf(-1), math.Inf(-1), 0
	for y := range rows {
		if closing(y) >= open {
			open, start = closing(y), y
		}
		// A corridor along the edge shows only its two ends. So does a title bar, but it has no door.
		isCorridor := bounds(cell(from, y), across)+bounds(cell(to, y), across) == 2 && min(lines[y], lines[y+1]) < width
		if open += float64(worths[y]) + 0.1; !isCorridor {
			open -= 0.1 + price
		}
		if open+closing(y+1) > best {
			best, first, end = open+closing(y+1), start, y+1
		}
	}
	return first, end
}

// drawing corrects a box by the seams that join up in it, if most of them do: it
// takes in all that they join, and leaves out the page beyond a side that they close.
func (f field) drawing(box image.Rectangle) image.Rectangle {
	// Corners are at even places, and sides between them.
	w, h := 2*f.cols()+1, 2*f.rows()+1
	net := maskOf(w, h, func(i int) bool {
		x, y := i%w, i/w
		if x%2 == y%2 {
			return x%2 == 0
		}
		s := f.seam([]solver.Direction{solver.Left, solver.Up}[x%2], x/2, y/2)
		return s.shows() && abs(s.offset()) < 0.1+f.slop()
	})
	within := image.Rectangle{box.Min.Mul(2), box.Max.Mul(2).Add(image.Pt(1, 1))}
	parts := slices.DeleteFunc(net.parts(), func(p part) bool { return len(p.members) == 1 || !p.box.Overlaps(within) })
	if len(parts) == 0 {
		return box
	}
	slices.SortStableFunc(parts, func(a, b part) int { return len(b.members) - len(a.members) })
	bounds, joined, all := parts[0].box, 0, 0
	for _, p := range parts {
		if all += len(p.members); p.box.Overlaps(bounds.Inset(1)) && len(p.members) > 5+len(parts[0].members)/20 || p.box.In(bounds) {
			bounds, joined = bounds.Union(p.box), joined+len(p.members)
		}
	}
	if 10*joined < 7*all {
		return box
	}
	tight := image.Rectangle{bounds.Min.Div(2), bounds.Max.Div(2)}
	box = box.Union(tight)
	// A button, or an arrow at a door, may jut out beyond the line that closes a side.
	closeAt := func(end *int, outermost, inward int, line func(at int) image.Rectangle) {
		shown := func(at int) float32 { return 2*net.share(line(2*at)) - 1 }
		if shown(outermost) > 0.44 {
			if shown(outermost) > 0.8 || net.count(line(2*outermost-inward).Union(line(2*outermost-3*inward))) <= line(0).Dx()*line(0).Dy()/2+2 {
				*end = outermost
			}
			return
		}
		beyond := line(2*outermost + inward)
		isJut := net.count(beyond) <= 2 && !net.at(beyond.Min.X, beyond.Min.Y) && !net.at(beyond.Max.X-1, beyond.Max.Y-1)
		for depth := 1; depth <= 3; depth++ {
			if at := outermost + depth*inward; shown(at) > 0.99 || depth == 1 && isJut && shown(at) > 0.8 {
				*end = at
				return
			}
		}
	}
	row := func(y int) image.Rectangle { return image.Rect(bounds.Min.X, y, bounds.Max.X, y+1) }
	col := func(x int) image.Rectangle { return image.Rect(x, bounds.Min.Y, x+1, bounds.Max.Y) }
	closeAt(&box.Min.Y, tight.Min.Y, +1, row)
	closeAt(&box.Max.Y, tight.Max.Y, -1, row)
	closeAt(&box.Min.X, tight.Min.X, +1, col)
	closeAt(&box.Max.X, tight.Max.X, -1, col)
	return box
}

// isStray reports whether a cell holds something other than a repeated texture.
func (f field) isStray(i int) bool {
	return f.looks[i].busy && (f.looks[i].isPlain() || len(f.groups[i].cells) < 3)
}
