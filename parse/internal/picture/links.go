package picture

import (
	"image"
	"math"
	"slices"
)

// A net is a grid of rooms, with a link between each two and a post at each corner.
type net struct {
	grid
	rulings [2]ruling
	links   [2][]link       // to the left of each room, and above it
	page    image.Rectangle // the rooms that are in the picture
}

// A link is crossed by three lanes, the middle one first, so that a route or a mark cannot hide all of it.
type link [3]lane

// A lane is the colours on a line and on either side of it.
type lane struct{ before, line, after colour }

func (f frame) net(rulings [2]ruling) *net {
	t := &net{grid: grid{f, latticeOf(rulings[0].axis, rulings[1].axis)}, rulings: rulings}
	table := f.sums()
	for w := range way(2) {
		t.links[w] = make([]link, t.cells())
		crossings := make([][3]band, rulings[w].cells)
		for k := range crossings {
			crossings[k] = rulings[w].crossing(k)
		}
		for m := range rulings[1-w].cells {
			for n, side := range rulings[1-w].lanes(m) {
				mean := func(b band) colour { return table.mean(w.box(b.from, b.to, side.from, side.to)) }
				for k, bands := range crossings {
					t.links[w][k*t.stride(w)+m*t.stride(1-w)][n] = lane{mean(bands[0]), mean(bands[1]), mean(bands[2])}
				}
			}
		}
	}
	within := func(w way) (from, to int) {
		a := rulings[w]
		return int(math.Ceil(-a.origin/a.pitch - nearEdge)), min(int((float64(w.of(f.size()))-a.origin)/a.pitch+nearEdge), a.cells-1)
	}
	t.page.Min.X, t.page.Max.X = within(0)
	t.page.Min.Y, t.page.Max.Y = within(1)
	t.page = t.page.Intersect(t.whole())
	return t
}

// nearEdge is how far, in rooms, a border may lie from the edge of a picture that ends with it.
const nearEdge = 0.45

func (t *net) link(sm seam) *link { return &t.links[sm.way][sm.cell] }

// post returns the colour at a room's top left corner.
func (t *net) post(i int) colour {
	across, down := t.rulings[0].crossing(t.point(i).X)[1], t.rulings[1].crossing(t.point(i).Y)[1]
	return t.sums().mean(image.Rect(across.from, down.from, across.to, down.to))
}

// paintIn returns the usual colour of the posts in a box, or that of the walls if their corners are bare.
func (t *net) paintIn(box image.Rectangle) colour {
	rooms := spaced(t.in(box), 500)
	paint := medianColour(each(rooms, t.post))
	if t.rulings[0].share() > 0.3 {
		return paint
	}
	floor := medianColour(each(rooms, func(i int) colour { return t.links[1][i][0].after }))
	lines := only(each(rooms, func(i int) colour { return t.links[0][i][0].line }), func(c colour) bool { return !c.isNear(floor, sameLook) })
	if wall := medianColour(lines); 8*len(lines) > len(rooms) && paint.distance(floor) < 0.55*wall.distance(floor) {
		return wall
	}
	return paint
}

// inkIn is paintIn without the floor that lies round a hairline.
func (t *net) inkIn(box image.Rectangle) colour {
	return medianColour(each(spaced(t.in(box), 200), func(i int) colour {
		at := t.pixelAt(float64(t.point(i).X), float64(t.point(i).Y))
		pixels := paint(3, 3, func(x, y int) colour { return t.levels[0].at(int(at.x)+x-1, int(at.y)+y-1) })
		return furthestFrom(t.links[0][i][0].after, pixels.pix)
	}))
}

// A gauge says how much a lane looks like a wall, on about the scale of a colour's channels.
type gauge func(*lane) float32

// ridge is for walls of any colours, on floors of any others.
func ridge(l *lane) float32 { return l.line.offBlend(l.before, l.after) }

// painted is for walls of one colour, among other lines or on a floor that is nearly that colour in places.
func painted(paint colour) gauge {
	return func(l *lane) float32 {
		ground := min(l.before.distance(paint), l.after.distance(paint))
		return 255 * max(ground-l.line.distance(paint), 0) / (ground + 16)
	}
}

// covered is for thin walls of one colour, which stand out less between some tints than others.
func covered(paint colour) gauge {
	return func(l *lane) float32 {
		if !isPaintedIn(l.line, paint, l.before.plus(l.after).times(0.5)) && min(l.line.offBlend(l.before, paint), l.line.offBlend(l.after, paint)) > faintInk {
			return 0
		}
		return 255 * min(ridge(l)/(paint.offBlend(l.before, l.after)+16), 1)
	}
}

// filled is for blocks of one colour, whatever is in the rooms.
func filled(paint colour) gauge {
	return func(l *lane) float32 {
		gap := l.line.minus(paint)
		return 255 / (1 + gap.dot(gap)/1600)
	}
}

// weights are square roots, so that faint walls are nearer to strong ones than to none.
type weights [2][]float32

func (t *net) weigh(g gauge) (all weights) {
	for w, links := range t.links {
		all[w] = make([]float32, len(links))
		for i := range links {
			for n := range links[i] {
				all[w][i] += sqrt(g(&links[i][n])+4) / 3
			}
		}
	}
	return all
}

// thicket returns about where a maze is, and how much of that box is like one, from -1 to 1. In a
// maze some wall meets each corner, and no room is walled in.
func (t *net) thicket(all weights) (box image.Rectangle, purity float32) {
	var limits [2]float32
	for w := range limits {
		some := slices.Sorted(slices.Values(spaced(all[w], 997)))
		limits[w] = max(some[split(some)], some[0]+0.5)
	}
	wall := func(w way, i int) float64 { return oneIf(all[w][i] >= limits[w]) }
	worths, cols := make([]float32, t.cells()), t.cols()
	for _, i := range t.in(t.whole().Inset(1)) {
		own := wall(0, i) + wall(1, i)
		worths[i] = float32(2*oneIf(own+wall(0, i-cols)+wall(1, i-1) > 0 && own+wall(0, i+1)+wall(1, i+cols) < 4) - 1)
	}
	box, purity = t.richestBox(worths)
	box.Max = box.Max.Sub(image.Pt(1, 1)) // from corners to rooms
	return box, purity
}

// richestBox returns about the box whose cells' worths have the greatest sum, and their mean.
func (g grid) richestBox(worths []float32) (box image.Rectangle, mean float32) {
	box = g.whole()
	for round := range 5 {
		w := way(round % 2)
		lines, from, to := make([]float32, g.axis(w).cells), (1 - w).of(box.Min), (1 - w).of(box.Max)
		for k := range lines {
			for m := from; m < to; m++ {
				lines[k] += worths[k*g.stride(w)+m*g.stride(1-w)]
			}
		}
		// At first, the lines through a small maze are mostly page.
		price := min(slices.Max(lines)+slices.Min(lines), 0) / 2 * float32(oneIf(round == 0))
		start, end, worth := richest(lines, price)
		box, mean = w.box(start, end, from, to), worth/float32(max((end-start)*(to-from), 1))
	}
	return box, mean
}

// richest returns the stretch of some worths that has the greatest sum, when each has a price.
func richest(worths []float32, price float32) (start, end int, most float32) {
	var sum float32
	for k, from := 0, 0; k < len(worths); k++ {
		if sum <= 0 {
			sum, from = 0, k
		}
		if sum += worths[k] - price; sum > most {
			start, end, most = from, k+1, sum
		}
	}
	return start, end, most
}
