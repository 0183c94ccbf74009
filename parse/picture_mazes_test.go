package parse_test

import (
	"bytes"
	"image"
	"image/color"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/rollbot/rollbot/parse"
	"github.com/rollbot/rollbot/solver"
	"github.com/rollbot/rollbot/solver/games"
)

// A maze has one way between any two rooms. Its rooms are at odd places, and its walls and doors between them.
type maze struct {
	squares [][]byte
	route   []image.Point // from the first room to the last, with the doors between
}

func newMaze(seed uint64) maze {
	dice := rand.New(rand.NewPCG(seed, 0))
	return digMaze(dice, image.Pt(7+dice.IntN(4), 6+dice.IntN(4)))
}

func largeMaze(seed uint64) maze { return digMaze(rand.New(rand.NewPCG(seed, 0)), image.Pt(18, 14)) }

func digMaze(dice *rand.Rand, rooms image.Point) maze {
	last := rooms.Mul(2).Sub(image.Pt(1, 1))
	m := maze{squares: make([][]byte, last.Y+2)}
	for y := range m.squares {
		m.squares[y] = bytes.Repeat([]byte{'#'}, last.X+2)
	}
	var dig func(path []image.Point)
	dig = func(path []image.Point) {
		here := path[len(path)-1]
		if m.squares[here.Y][here.X] = '.'; here == last {
			m.route = slices.Clone(path)
		}
		for _, k := range dice.Perm(4) {
			step := []image.Point{{1, 0}, {0, 1}, {-1, 0}, {0, -1}}[k]
			if door, next := here.Add(step), here.Add(step.Mul(2)); next.In(image.Rect(1, 1, last.X+1, last.Y+1)) && m.squares[next.Y][next.X] == '#' {
				m.squares[door.Y][door.X] = '.'
				dig(append(path, door, next))
			}
		}
	}
	dig([]image.Point{{1, 1}})
	return m
}

// A plot is how a maze generator draws. Sizes are in pixels.
type plot struct {
	wall, passage, margin int
	page                  int  // the width of a dark one round the margin
	shaded                bool // the walls shade from top to bottom
	title                 bool
	route                 int  // its width
	dotted                bool // the route is a dot in each room
}

func (p plot) box(at image.Point) image.Rectangle {
	edge := func(n int) int { return p.margin + (n+1)/2*p.wall + n/2*p.passage }
	return image.Rect(edge(at.X), edge(at.Y), edge(at.X+1), edge(at.Y+1))
}

func (p plot) draw(m maze) sketch {
	corner := p.box(image.Pt(len(m.squares[0])-1, len(m.squares)-1)).Max
	page := image.Rectangle{Max: corner.Add(image.Pt(p.margin, p.margin))}
	if p.title {
		page.Min.Y = -30
	}
	s := sketch{RGBA: image.NewRGBA(page.Inset(-p.page))}
	s.fill(s.Rect, color.Gray{55})
	s.fill(page, color.White)
	s.fill(image.Rect(0, page.Min.Y, page.Max.X, 0), color.Gray{70})
	for y, row := range m.squares {
		paint := color.RGBA{A: 255}
		if p.shaded {
			paint = color.RGBA{uint8(40 + 5*y), 30, 160, 255}
		}
		for x, symbol := range row {
			if symbol == '#' {
				s.fill(p.box(image.Pt(x, y)), paint)
			}
		}
	}
	if p.page > 0 { // a way in
		s.fill(p.box(image.Pt(1, 0)), color.White)
	}
	for i := 0; i < len(m.route) && p.route > 0; i += 2 {
		inset := (p.passage - p.route) / 2
		stroke := p.box(m.route[i]).Inset(inset)
		if i > 0 && !p.dotted {
			stroke = stroke.Union(p.box(m.route[i-2]).Inset(inset))
		}
		s.fill(stroke, color.RGBA{240, 40, 40, 255})
	}
	return s
}

// puzzle has a cell for each square if walls and passages are equal, and otherwise for each room.
func (p plot) puzzle(t *testing.T, m maze) (string, parse.Options) {
	t.Helper()
	step := 2
	if p.wall == p.passage {
		step = 1
	}
	setup := solver.Setup{Rows: len(m.squares) / step, Cols: len(m.squares[0]) / step}
	for i := range setup.Rows * setup.Cols {
		x, y, tile := (i%setup.Cols+1)*step-1, (i/setup.Cols+1)*step-1, solver.Floor
		if m.squares[y][x] == '#' {
			tile = solver.Wall
		}
		if step == 2 && m.squares[y][x+1] == '#' {
			tile |= solver.WallRight
		}
		if step == 2 && m.squares[y+1][x] == '#' {
			tile |= solver.WallBelow
		}
		setup.Tiles = append(setup.Tiles, tile)
	}
	start, goal := solver.Cell{Row: 1, Col: 1}, solver.Cell{Row: 3, Col: 3}
	setup.Pieces = []solver.Placement{{Piece: solver.Ball, At: start}}
	setup.Tiles[goal.Row*setup.Cols+goal.Col] |= solver.Goal
	puzzle, err := games.New("maze", setup, "")
	if err != nil {
		t.Fatal(err)
	}
	return puzzle.Spec().Board.Text(), parse.Options{Start: &start, Goal: &goal}
}

func TestPictureReadsGeneratedMazes(t *testing.T) {
	for name, p := range map[string]plot{
		"hairlines in a margin of one cell":   {wall: 1, passage: 15, margin: 16},
		"a margin of one cell on a dark page": {wall: 2, passage: 14, margin: 15, page: 20},
		"thin walls under a title bar":        {wall: 2, passage: 14, margin: 16, title: true},
		"thin walls and a line":               {wall: 2, passage: 18, margin: 5, route: 2},
		"thin walls and a painted route":      {wall: 2, passage: 14, margin: 5, route: 14},
		"passages twice as wide as walls":     {wall: 6, passage: 12, margin: 6},
		"blocks in a margin of one cell":      {wall: 8, passage: 8, margin: 8},
		"blocks in a wide margin":             {wall: 8, passage: 8, margin: 24},
		"shaded blocks":                       {wall: 8, passage: 8, margin: 11, shaded: true},
		"blocks and a line":                   {wall: 14, passage: 14, route: 2},
		"blocks and dots":                     {wall: 16, passage: 16, route: 6, dotted: true},
		"one pixel a cell, and a route":       {wall: 1, passage: 1, route: 1},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			for i := range uint64(*pictureCount) {
				m := newMaze(*pictureSeed + i)
				want, options := p.puzzle(t, m)
				if got := boardsOffered(t, p.draw(m), options); !slices.Equal(got, []string{want}) {
					t.Errorf("seed %d: got %q, want\n%s", *pictureSeed+i, got, want)
				}
			}
		})
	}
}

func TestPictureAsksWhetherAFigureOrACoinIsTheBall(t *testing.T) {
	t.Parallel()
	s := newSketch(scattered, 32, image.Point{})
	s.squares(scattered, "#", 0, color.Black)
	s.each(scattered, "G", func(box image.Rectangle) { s.disc(box.Inset(6), color.RGBA{240, 190, 0, 255}) })
	s.fill(image.Rect(12, 5, 20, 14), color.RGBA{230, 40, 40, 255})
	s.fill(image.Rect(6, 14, 26, 20), color.RGBA{30, 60, 220, 255})
	s.fill(image.Rect(12, 20, 20, 27), color.RGBA{30, 160, 60, 255})
	if got := boardsOffered(t, s, parse.Options{}); len(got) != 2 || !slices.Contains(got, scattered) {
		t.Errorf("got %q, want a choice that includes\n%s", got, scattered)
	}
}
