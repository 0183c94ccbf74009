package parse_test

import (
	"image"
	"image/color"
	"image/draw"
	"slices"
	"strings"
	"testing"

	"github.com/rollbot/rollbot/parse"
	"github.com/rollbot/rollbot/parse/phototest"
)

// readThinDiagram returns the boards offered for a seed's diagram with thin walls, and the right one.
func readThinDiagram(t *testing.T, seed uint64) (offered []string, want string) {
	t.Helper()
	grid, want := withThinWalls(t, phototest.Grid(seed))
	return boardsIn(t, degraded(t, phototest.AnyDiagram(seed).Draw(grid), seed), parse.Options{}), want
}

func TestOpenBoardsWithThinWallsAreRead(t *testing.T) {
	for name, seed := range map[string]uint64{
		"marks that fill their patches":      1091009,
		"marks that reach past a thick wall": 1091042,
		"one mark above the other":           1094028,
		"a column behind a long wall":        1093345,
		"a column that is walled off":        1094062,
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			if got, want := readThinDiagram(t, seed); !slices.Contains(got, want) {
				t.Errorf("got %q, want\n%s", got, want)
			}
		})
	}
}

func TestSparseThinWallsAreNotMisread(t *testing.T) {
	t.Parallel()
	// Marks side by side, oblong cells, a page, grid lines, blur, a wall out of its place, bare columns, and a disc with points.
	for _, seed := range []uint64{995071, 1002075, 1004026, 1006036, 2016, 2000395, 2000620, 1014020, 1015003, 1018090, 1022036, 1028020, 1040075, 1040189, 1062091, 1082087, 1093231, 1096141, 1097117, 1097416, 1098319, 1104092} {
		offered, want := readThinDiagram(t, seed)
		wantNoMisreading(t, seed, offered, want)
	}
}

func TestBlocksMayBeOnlyOutlines(t *testing.T) {
	t.Parallel()
	grid := newMaze(3).withLoops(3).grid()
	s := newSketch(grid, 28, image.Point{})
	s.fill(s.Rect, color.Black)
	s.squares(grid, "#", 0, color.RGBA{30, 30, 255, 255})
	s.squares(grid, "#", 2, color.Black)
	s.each(grid, "S", func(box image.Rectangle) { s.disc(box.Inset(6), color.RGBA{255, 255, 0, 255}) })
	s.squares(grid, "G", 7, color.RGBA{0, 200, 0, 255})
	wantAnswer(t, s, parse.Options{}, grid)
}

func TestAMazeThatIsCutOffAtALineIsNotAnswered(t *testing.T) {
	t.Parallel()
	p, m := plot{wall: 2, passage: 18, margin: 20}, largeMaze(4).withLoops(4)
	s := p.draw(m)
	cut := s.SubImage(image.Rect(0, 0, p.box(image.Pt(24, 0)).Max.X+2, s.Rect.Dy()))
	wantRefusal(t, asPNG(t, cut), "not sure of its rows and columns")
}

func TestAChequeredBackgroundHasNoWalls(t *testing.T) {
	t.Parallel()
	p, m := plot{wall: 8, passage: 31, margin: 40}, largeMaze(5).withLoops(5)
	s := p.draw(m).repaint(white, func(x, y int) color.RGBA {
		level := uint8(255 - 30*((x/18+y/18)%2))
		return color.RGBA{level, level, level, 255}
	})
	want, options := p.puzzle(t, m)
	wantAnswer(t, s, options, want)
}

func TestAMazeOfWideWallsMayHaveHalls(t *testing.T) {
	t.Parallel()
	m := largeMaze(6)
	for _, post := range []image.Point{{4, 4}, {10, 8}} {
		for _, step := range []image.Point{{}, {1, 0}, {0, 1}, {-1, 0}, {0, -1}} {
			m.squares[post.Y+step.Y][post.X+step.X] = '.'
		}
	}
	want, options := plot{}.puzzle(t, m)
	for _, p := range []plot{{wall: 36, passage: 15}, {wall: 26, passage: 14}} {
		wantAnswer(t, p.draw(m), options, want)
	}
}

func TestThinWallsCannotBeSwappedWithTheFloor(t *testing.T) {
	t.Parallel()
	p, m := plot{wall: 2, passage: 18}, newMaze(1)
	_, options := p.puzzle(t, m)
	options.Walls = "."
	if _, err := parse.Picture(asPNG(t, p.draw(m)), options); err == nil || !strings.Contains(err.Error(), "cannot be swapped") {
		t.Errorf("got %v, want an error that says so", err)
	}
}

func TestRuledCellsOutsideABorderAreNotPartOfTheBoard(t *testing.T) {
	t.Parallel()
	drawn, want := withThinWalls(t, scattered)
	s := newSketch(drawn, 30, image.Pt(45, 45))
	paper := image.Rect(15, 15, 15+12*30, 15+10*30)
	s.fill(s.Rect, color.Gray{90})
	s.fill(paper, color.White)
	s.squares(drawn, ".|_SG", -2, color.Black)
	s.squares(drawn, ".|_SG", 1, color.White)
	s.fill(image.Rect(46, 46, 44+10*30, 44+8*30), color.White)
	for at := paper.Min.X + 30; at < paper.Max.X; at += 30 {
		for _, line := range []image.Rectangle{image.Rect(at, paper.Min.Y, at+1, paper.Max.Y), image.Rect(paper.Min.X, at, paper.Max.X, at+1)} {
			draw.Draw(s, line.Intersect(paper), image.NewUniform(color.RGBA{A: 50}), image.Point{}, draw.Over)
		}
	}
	s.marks(drawn, 6)
	s.each(drawn, "|", func(b image.Rectangle) { s.fill(image.Rect(b.Max.X-2, b.Min.Y, b.Max.X+1, b.Max.Y), color.Black) })
	s.each(drawn, "_", func(b image.Rectangle) { s.fill(image.Rect(b.Min.X, b.Max.Y-2, b.Max.X, b.Max.Y+1), color.Black) })
	wantOffered(t, s, parse.Options{}, want)
}

func TestPaleGridLinesRoundDarkCellsAreNotThinWalls(t *testing.T) {
	t.Parallel()
	const drawn = "Sx....\n#xx...\n.#x...\n.#xx..\n.##G..\n......"
	s := newSketch(drawn, 80, image.Point{})
	s.fill(s.Rect, color.Gray{200})
	for symbol, paint := range map[string]color.RGBA{".": {255, 255, 255, 255}, "#": {A: 255}, "x": {B: 255, A: 255}, "S": {G: 255, A: 255}, "G": {R: 255, A: 255}} {
		s.each(drawn, symbol, func(box image.Rectangle) { s.fill(image.Rectangle{box.Min, box.Max.Sub(image.Pt(1, 1))}, paint) })
	}
	wantOffered(t, s, parse.Options{}, strings.ReplaceAll(drawn, "x", "."))
}

func TestARowOfOutlinesUnderATitleBarIsNotDropped(t *testing.T) {
	t.Parallel()
	grid := newMaze(3).withLoops(3).grid()
	s := newSketch(grid, 24, image.Point{})
	s.squares(grid, "#", 0, color.Black)
	s.squares(grid, "#", 1, color.White)
	s.marks(grid, 6)
	page := s.onPage(image.Rect(0, -24, s.Rect.Dx(), s.Rect.Dy()), color.RGBA{205, 220, 245, 255})
	wantNoMisreading(t, 3, boardsOffered(t, page, parse.Options{}), grid)
}
