package parse_test

import (
	"image"
	"image/color"
	"slices"
	"strings"
	"testing"

	"github.com/rollbot/rollbot/parse"
	"github.com/rollbot/rollbot/solver"
	"github.com/rollbot/rollbot/solver/games"
)

// thinPuzzle has a cell for each room, the ball in the first and the goal in the last.
func (m maze) thinPuzzle(t *testing.T) solver.Puzzle {
	t.Helper()
	setup := solver.Setup{Rows: len(m.squares) / 2, Cols: len(m.squares[0]) / 2, Pieces: []solver.Placement{{Piece: solver.Ball}}}
	setup.Tiles = make([]solver.Tile, setup.Rows*setup.Cols)
	for i := range setup.Tiles {
		x, y := i%setup.Cols*2+1, i/setup.Cols*2+1
		if m.squares[y][x+1] == '#' {
			setup.Tiles[i] |= solver.WallRight
		}
		if m.squares[y+1][x] == '#' {
			setup.Tiles[i] |= solver.WallBelow
		}
	}
	setup.Tiles[len(setup.Tiles)-1] |= solver.Goal
	puzzle, err := games.New("maze", setup, "")
	if err != nil {
		t.Fatal(err)
	}
	return puzzle
}

func TestPictureFindsTheMarksAtTheEndsOfARoute(t *testing.T) {
	red, green, blue := color.RGBA{240, 40, 40, 255}, color.RGBA{0, 200, 0, 255}, color.RGBA{0, 0, 255, 255}
	for name, test := range map[string]struct {
		route, inset int
		ends         [2]color.RGBA
	}{
		"small dots": {route: 2, inset: 11, ends: [2]color.RGBA{green, blue}},
		"knobs":      {route: 8, inset: 6, ends: [2]color.RGBA{red, red}},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			m, p := newMaze(*pictureSeed), plot{wall: 2, passage: 26, margin: 5, route: test.route}
			s := p.draw(m)
			if got := boardsOffered(t, s, parse.Options{}); len(got) > 0 {
				t.Errorf("with bare ends, read as %q", got)
			}
			for k, at := range []image.Point{m.route[0], m.route[len(m.route)-1]} {
				s.disc(p.box(at).Inset(test.inset), test.ends[k])
			}
			if got, want := boardsOffered(t, s, parse.Options{}), m.thinPuzzle(t).Spec().Board.Text(); len(got) != 2 || !slices.Contains(got, want) {
				t.Errorf("got %q, want a choice of two that includes\n%s", got, want)
			}
		})
	}
}

func TestPictureReadsAFinishedSearch(t *testing.T) {
	const searched = `
		vvvv#f......#.
		vSrv#vf..#....
		v#rvvv#.....#.
		vvrr#vvf..#...
		#vvrv#vvf.....
		fv#rrrr#vf..#.
		.fvv#vrvv#....
		..#vvvrr#vf...
		...f#vvrrrG.#.
		.#...ff#vf....`
	want := strings.Join(strings.Fields(strings.NewReplacer("v", ".", "f", ".", "r", ".").Replace(searched)), "\n")
	for name, frontier := range map[string]color.RGBA{"with a frontier": {140, 235, 140, 255}, "without": {64, 206, 227, 255}} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			s := newSketch(searched, 24, image.Pt(9, 9))
			s.squares(searched, ".#vfrSG", -1, color.Gray{150})
			for symbols, paint := range map[string]color.RGBA{
				".": {255, 255, 255, 255}, "#": {60, 60, 60, 255}, "v": {64, 206, 227, 255}, "f": frontier, "r": {255, 254, 106, 255},
			} {
				s.squares(searched, symbols, 1, paint)
			}
			s.marks(searched, 1)
			if got := boardsOffered(t, s, parse.Options{}); len(got) != 2 || !slices.Contains(got, want) {
				t.Errorf("got %q, want a choice of two that includes\n%s", got, want)
			}
		})
	}
}

func TestALoneTintedCellBesideARouteIsNotTheGoal(t *testing.T) {
	t.Parallel()
	m, p := newMaze(*pictureSeed), plot{wall: 2, passage: 26, margin: 5, route: 2}
	s := p.draw(m)
	s.disc(p.box(m.route[0]).Inset(7), color.RGBA{0, 200, 0, 255})
	s.disc(p.box(m.route[len(m.route)-1]).Inset(7), color.RGBA{0, 0, 255, 255})
	at := image.Pt(1, len(m.squares)-2)
	for slices.Contains(m.route, at) {
		at.X += 2
	}
	s.fill(p.box(at), color.RGBA{250, 220, 90, 255})
	if got, want := boardsOffered(t, s, parse.Options{}), m.thinPuzzle(t).Spec().Board.Text(); !slices.Contains(got, want) {
		t.Errorf("got %q, want\n%s", got, want)
	}
}

func TestPictureFindsAThinWallBesideADarkMark(t *testing.T) {
	t.Parallel()
	drawn, want := withThinWalls(t, "..#...#.\n.#...#..\nS..#..#.\n..#..#..\n.#..#.#G\n...#....")
	s := newSketch(drawn, 40, image.Pt(3, 3))
	s.fill(s.Rect, color.Black)
	s.squares(drawn, ".|_SG", 0, color.Gray{190})
	s.squares(drawn, ".|_SG", 1, color.Gray{235})
	s.each(drawn, "S", func(b image.Rectangle) { s.disc(b.Inset(8), color.RGBA{0, 0, 255, 255}) })
	s.squares(drawn, "G", 3, color.RGBA{0, 110, 0, 255})
	s.each(drawn, "|", func(b image.Rectangle) { s.fill(image.Rect(b.Max.X-3, b.Min.Y, b.Max.X+3, b.Max.Y), color.Black) })
	s.each(drawn, "_", func(b image.Rectangle) { s.fill(image.Rect(b.Min.X, b.Max.Y-3, b.Max.X, b.Max.Y+3), color.Black) })
	if got := boardsOffered(t, s, parse.Options{}); !slices.Contains(got, want) {
		t.Errorf("got %q, want\n%s", got, want)
	}
}

func TestSmallBlurredPicturesAreNotMisread(t *testing.T) {
	for name, seed := range map[string]uint64{
		"a star as bright as the floor":       920089,
		"a thin wall in the middle of a cell": 920137,
		"a thin wall beside a dark square":    910061,
		"a band of the page":                  920081,
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			if got, want := readThinDiagram(t, seed); len(got) > 0 && !slices.Contains(got, want) {
				t.Errorf("got %q, want\n%s", got, want)
			}
		})
	}
}

func TestPictureReadsTheBotsLargeBoardWithThinWalls(t *testing.T) {
	t.Parallel()
	_, text := withThinWalls(t, "S"+strings.Repeat(".#...", 12)+"\n"+strings.Repeat("..#..", 11)+"..#G#.\n"+strings.Repeat("...#.", 12)+".")
	puzzle, err := games.Decode("maze", text, "")
	if err != nil {
		t.Fatal(err)
	}
	readsBack(t, puzzle, 3)
}

func TestASearchsTintIsNotTheWallsOfABoardWithFewOfThem(t *testing.T) {
	t.Parallel()
	const grid = "..............\n...#########..\n..Sxxxxxxxx#G.\n..vvvvvvvvx#x.\n...vvvvvvvx#xv\n.....vvvvvx#xv\n.......vvvxxxv\n.........vvvv.\n.............."
	s := newSketch(grid, 24, image.Pt(4, 4))
	s.squares(grid, "#.SGxv", -1, color.Gray{190})
	for symbols, paint := range map[string]color.RGBA{".": white, "#": black, "x": {255, 255, 0, 255}, "v": {20, 200, 255, 255}} {
		s.squares(grid, symbols, 1, paint)
	}
	s.marks(grid, 1)
	wantOffered(t, s, parse.Options{}, strings.NewReplacer("x", ".", "v", ".").Replace(grid))
}

func TestARouteIsNotTheFloorOfABoardThatASearchHasFilled(t *testing.T) {
	t.Parallel()
	const grid = "############\n#Sx....#...#\n##x..#.#...#\n#.x.....#..#\n#.x....#...#\n#.xx.##....#\n#.#xxxx.#..#\n#....#x#xxx#\n##...#xxx#G#\n############"
	s := newSketch(grid, 26, image.Point{})
	s.fill(s.Rect, color.Gray{128})
	s.squares(grid, "#", 1, color.Black)
	s.squares(grid, ".", 1, color.RGBA{255, 0, 0, 255})
	s.squares(grid, "x", 1, color.RGBA{128, 0, 128, 255})
	s.squares(grid, "S", 1, color.RGBA{255, 165, 0, 255})
	s.squares(grid, "G", 1, color.RGBA{64, 224, 208, 255})
	wantOffered(t, s, parse.Options{}, strings.ReplaceAll(grid, "x", "."))
}

func TestHairlinesBesideAWideRouteAreNotMisread(t *testing.T) {
	t.Parallel()
	for seed := range uint64(12) {
		p, m := plot{wall: 1, passage: 27 + int(seed%4), route: 7 + int(seed%2)}, newMaze(seed)
		s := p.draw(m).repaint(white, func(int, int) color.RGBA { return color.RGBA{81, 244, 211, 255} })
		s.repaint(black, func(int, int) color.RGBA { return color.RGBA{40, 122, 105, 255} })
		want, options := p.puzzle(t, m)
		wantNoMisreading(t, seed, boardsOffered(t, s.SubImage(s.Rect.Inset(1)), options), want)
	}
}
