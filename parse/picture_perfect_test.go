package parse_test

import (
	"image"
	"image/color"
	"math"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"golang.org/x/image/draw"

	"github.com/rollbot/rollbot/parse"
)

// repaint changes the pixels of one colour.
func (s sketch) repaint(from color.RGBA, to func(x, y int) color.RGBA) sketch {
	for y := s.Rect.Min.Y; y < s.Rect.Max.Y; y++ {
		for x := s.Rect.Min.X; x < s.Rect.Max.X; x++ {
			if s.RGBAAt(x, y) == from {
				s.SetRGBA(x, y, to(x, y))
			}
		}
	}
	return s
}

// landscape is a picture of no one colour.
func landscape(x, y int) color.RGBA {
	wave := func(a, b float64) uint8 { return uint8(165 + 80*math.Sin(float64(x)/a+2*math.Sin(float64(y)/b))) }
	return color.RGBA{wave(23, 17), wave(41, 11), wave(13, 31), 255}
}

var black, white = color.RGBA{A: 255}, color.RGBA{255, 255, 255, 255}

func TestPictureReadsAPerfectMazeWhateverIsOnIt(t *testing.T) {
	thin, block := plot{wall: 2, passage: 18, margin: 4}, plot{wall: 12, passage: 12}
	for name, test := range map[string]struct {
		plot plot
		add  func(s sketch, m maze) sketch
	}{
		"a picture behind thin walls": {thin, func(s sketch, _ maze) sketch { return s.repaint(white, landscape) }},
		"a picture for the blocks": {block, func(s sketch, _ maze) sketch {
			return s.repaint(black, func(x, y int) color.RGBA {
				c := landscape(x/4, y/4)
				return color.RGBA{c.R - 80, c.G - 80, c.B - 80, 255}
			})
		}},
		"blocks of two colours": {block, func(s sketch, _ maze) sketch {
			return s.repaint(black, func(x, y int) color.RGBA { return [2]color.RGBA{{20, 120, 60, 255}, {90, 40, 40, 255}}[(x/12+y/12)%2] })
		}},
		"a route drawn by hand": {thin, func(s sketch, m maze) sketch {
			for i := 2; i < len(m.route); i += 2 {
				from, to := thin.box(m.route[i-2]).Min, thin.box(m.route[i]).Min
				for n := range 20 {
					wobble := 7 + int(7*math.Sin(float64(10*i+n)/9))
					at := from.Add(to.Sub(from).Mul(n).Div(20)).Add(image.Pt(wobble, 14-wobble))
					s.fill(image.Rectangle{at, at.Add(image.Pt(4, 4))}, color.RGBA{230, 30, 30, 255})
				}
			}
			return s
		}},
		"cells of five blurred pixels": {plot{wall: 3, passage: 17, margin: 60}, func(s sketch, _ maze) sketch {
			small := image.NewRGBA(image.Rectangle{Max: s.Rect.Max.Mul(26).Div(100)})
			draw.BiLinear.Scale(small, small.Rect, s, s.Rect, draw.Src, nil)
			return sketch{RGBA: small}
		}},
		"a door into a margin under a title bar": {plot{wall: 2, passage: 18}, func(s sketch, _ maze) sketch {
			s.fill(image.Rect(2, 0, 20, 2), color.White)
			page := s.Rect.Union(s.Rect.Sub(image.Pt(0, 19)))
			return s.onPage(page, color.White).onPage(page.Union(page.Sub(image.Pt(0, 30))), color.Gray{50})
		}},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			for i := range uint64(*pictureCount) {
				m := newMaze(*pictureSeed + i)
				want, options := test.plot.puzzle(t, m)
				if got := boardsOffered(t, test.add(test.plot.draw(m), m), options); !slices.Contains(got, want) {
					t.Errorf("seed %d: got %q, want\n%s", *pictureSeed+i, got, want)
				}
			}
		})
	}
}

func TestALoopIsNotClosedToMakeAMazePerfect(t *testing.T) {
	t.Parallel()
	p := plot{wall: 12, passage: 12, route: 6}
	for seed := range uint64(6) {
		m, dice := newMaze(seed), rand.New(rand.NewPCG(seed, 1))
		var gap image.Point
		for (gap.X+gap.Y)%2 == 0 || m.squares[gap.Y][gap.X] != '#' {
			gap = image.Pt(1+dice.IntN(len(m.squares[0])-2), 1+dice.IntN(len(m.squares)-2))
		}
		m.squares[gap.Y][gap.X] = '.'
		s := p.draw(m)
		s.fill(p.box(gap).Inset(3), color.RGBA{240, 40, 40, 255})
		want, options := p.puzzle(t, m)
		wantNoMisreading(t, seed, boardsOffered(t, s, options), want)
	}
}

func TestAMazeIsNotMendedToMakeItPerfect(t *testing.T) {
	t.Parallel()
	p := plot{wall: 12, passage: 12}
	for name, change := range map[string]struct {
		at     image.Point
		symbol byte
	}{"a block in a room": {image.Pt(5, 5), '#'}, "a post removed": {image.Pt(4, 6), '.'}} {
		for seed := range uint64(4) {
			m := newMaze(seed)
			m.squares[change.at.Y][change.at.X] = change.symbol
			want, options := p.puzzle(t, m)
			if got := boardsOffered(t, p.draw(m), options); !slices.Contains(got, want) {
				t.Errorf("%s, seed %d: got %q, want\n%s", name, seed, got, want)
			}
		}
	}
}

func TestAFigureBetweenTwoDiscsIsNotTakenForTheGoal(t *testing.T) {
	t.Parallel()
	p, m := plot{wall: 2, passage: 34, margin: 4}, newMaze(1)
	s := p.draw(m)
	s.disc(p.box(image.Pt(3, 3)).Inset(7), color.RGBA{40, 200, 60, 255})
	s.disc(p.box(image.Pt(7, 7)).Inset(7), color.RGBA{220, 40, 40, 255})
	figure := p.box(image.Pt(9, 3)).Inset(6)
	s.fill(image.Rect(figure.Min.X, figure.Min.Y+8, figure.Max.X, figure.Max.Y-8), color.RGBA{40, 40, 220, 255})
	s.fill(image.Rect(figure.Min.X+8, figure.Min.Y, figure.Max.X-8, figure.Max.Y), color.RGBA{40, 40, 220, 255})
	if got := boardsOffered(t, s, parse.Options{}); len(got) > 0 {
		t.Errorf("got %q, want to be asked where the ball and the goal are", got)
	}
	want, options := p.puzzle(t, m)
	if got := boardsOffered(t, s, options); !slices.Equal(got, []string{want}) {
		t.Errorf("got %q, want\n%s", got, want)
	}
}

func TestPictureReadsPastALongWallWithAWayOutBesideIt(t *testing.T) {
	t.Parallel()
	p := plot{wall: 4, passage: 16, margin: 4}
	for seed := range uint64(4) {
		// A second maze hangs from the first by one door, and the way out is beside that.
		m := newMaze(seed)
		last, width := len(m.squares)-1, len(m.squares[0])
		for _, row := range []string{"#...#", "#.###", "#...#", "#####"} {
			middle := strings.Repeat(row[2:3], width-len(row)+1)
			m.squares = append(m.squares, []byte(row[:2]+middle+row[3:]))
		}
		m.squares[last][1], m.squares[last+1][width-3], m.squares[last+2][width-2] = '.', '#', '.'
		want, options := p.puzzle(t, m)
		s := p.draw(m)
		s.fill(p.box(image.Pt(width-1, last+1)), color.White)
		if got := boardsOffered(t, s, options); !slices.Equal(got, []string{want}) {
			t.Errorf("seed %d: got %q, want\n%s", seed, got, want)
		}
	}
}

func TestAMarkOfTheWallsColourMayHideAWall(t *testing.T) {
	t.Parallel()
	p := plot{wall: 1, passage: 30, margin: 6}
	for seed := range uint64(4) {
		m := newMaze(seed)
		s := p.draw(m)
		s.fill(p.box(image.Pt(7, 7)), color.Black)
		want, options := p.puzzle(t, m)
		wantNoMisreading(t, seed, boardsOffered(t, s, options), want)
	}
}

func TestAFaintWallIsNotOpenedToMakeAMazePerfect(t *testing.T) {
	t.Parallel()
	p := plot{wall: 2, passage: 22, margin: 6}
	for seed := range uint64(4) {
		m := newMaze(seed)
		door := m.route[len(m.route)/4*2+1]
		s := p.draw(m)
		s.fill(p.box(door), color.Gray{130})
		m.squares[door.Y][door.X] = '#'
		want, options := p.puzzle(t, m)
		wantNoMisreading(t, seed, boardsOffered(t, s, options), want)
	}
}

func TestAPerfectMazeNeedsNoBorderOnAPageOfItsFloorsColour(t *testing.T) {
	t.Parallel()
	// Its walls keep to no posts.
	const grid = "S#.#.#..#...\n...#..#...##\n.#...#..#...\n..##...#..#.\n.##..##.#.#.\n...#....#.#.\n##..#.##..#.\n...#....#..#\n##.###.#.#..\n......#...#.\n#.#.#...##.G"
	s := newSketch(grid, 25, image.Pt(65, 80))
	s.fill(s.Rect, color.Black)
	s.squares(grid, "#", 0, color.RGBA{255, 175, 175, 255})
	s.marks(grid, 5)
	wantOffered(t, s, parse.Options{}, grid)
}
