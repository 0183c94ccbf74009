package parse_test

import (
	"image"
	"image/color"
	"slices"
	"strings"
	"testing"

	"golang.org/x/image/font"
	"golang.org/x/image/font/gofont/gomono"
	"golang.org/x/image/math/fixed"

	"github.com/rollbot/rollbot/parse"
	"github.com/rollbot/rollbot/solver"
)

func cellAt(row, col int) *solver.Cell { return &solver.Cell{Row: row, Col: col} }

const trailed = "Sxx#....\n.#x#.##.\n.#xxx#..\n.###x#.#\n...#xxx.\n##.###x#\n......xG"

func TestAMarkIsFoundByItsHue(t *testing.T) {
	t.Parallel()
	s := newSketch(trailed, 40, image.Pt(3, 3))
	s.squares(trailed, "#.SGx", -1, color.Gray{160})
	s.squares(trailed, ".SGx", 1, color.White)
	s.squares(trailed, "#", 0, color.Black)
	s.each(trailed, "SG", func(box image.Rectangle) { s.disc(box.Inset(7), color.RGBA{255, 0, 0, 255}) })
	s.each(trailed, "Sx", func(box image.Rectangle) { s.disc(box.Inset(10), color.RGBA{0, 0, 255, 255}) })
	wantOffered(t, s, parse.Options{}, strings.ReplaceAll(trailed, "x", "."))
}

func TestSmallLettersAreFoundInATrailOfTheirColour(t *testing.T) {
	t.Parallel()
	s := newSketch(trailed, 48, image.Pt(3, 3))
	s.squares(trailed, "#.SGx", -1, color.Gray{160})
	s.squares(trailed, ".SGx", 1, color.White)
	s.squares(trailed, "#", 0, color.Black)
	face := newFace(t, gomono.TTF, 17)
	for _, letter := range "SGx" {
		s.each(trailed, string(letter), func(box image.Rectangle) {
			pen := font.Drawer{Dst: s, Src: image.NewUniform(color.RGBA{200, 0, 0, 255}), Face: face, Dot: fixed.P(box.Min.X+19, box.Min.Y+30)}
			pen.DrawString(strings.ToUpper(string(letter)))
		})
	}
	wantOffered(t, s, parse.Options{}, strings.ReplaceAll(trailed, "x", "."))
}

func TestTheLastDotOfATrailIsNotABallOnTheGoal(t *testing.T) {
	t.Parallel()
	s := newSketch(trailed, 50, image.Pt(50, 50))
	s.fill(s.Rect, color.RGBA{140, 70, 10, 255})
	s.squares(trailed, ".Sx", 0, color.RGBA{110, 210, 110, 255})
	s.squares(trailed, "#", 0, color.RGBA{140, 70, 10, 255})
	s.squares(trailed, "G", 0, color.RGBA{20, 185, 200, 255})
	s.each(trailed, "SxG", func(box image.Rectangle) { s.disc(box.Inset(15), color.RGBA{215, 60, 60, 255}) })
	if _, err := parse.Picture(asPNG(t, s), parse.Options{}); err == nil || !strings.Contains(err.Error(), "only one mark") {
		t.Errorf("got %v, want only one mark", err)
	}
}

func TestTheEndOfAWallIsNotAMark(t *testing.T) {
	t.Parallel()
	m, p := newMaze(1), plot{wall: 30, passage: 30}
	m.squares[2][2] = '.'
	s := p.draw(m)
	for _, at := range []image.Point{m.route[1], m.route[len(m.route)-2]} {
		s.fill(p.box(at).Intersect(p.box(at).Add(image.Pt(15, 0))), color.RGBA{0, 0, 0, 255})
	}
	s.repaint(black, func(int, int) color.RGBA { return color.RGBA{40, 190, 165, 255} })
	if got := boardsOffered(t, s, parse.Options{}); len(got) > 0 {
		t.Errorf("offered\n%s", got[0])
	}
}

func TestPictureOffersEachLikelyPairAmongThreeMarks(t *testing.T) {
	t.Parallel()
	const grid = "#########\n#S..#..x#\n#.#.#.#.#\n#.#...#.#\n#.#####.#\n#...#...#\n###.#.###\n#...#..G#\n#########"
	s := newSketch(grid, 40, image.Point{})
	s.squares(grid, "#", 0, color.Black)
	s.squares(grid, "G", 6, color.RGBA{255, 0, 0, 255})
	s.squares(grid, "x", 6, color.RGBA{0, 170, 0, 255})
	s.each(grid, "S", func(box image.Rectangle) { s.disc(box.Inset(6), color.RGBA{0, 0, 255, 255}) })
	want := strings.ReplaceAll(grid, "x", ".")
	wantOffered(t, s, parse.Options{}, want)

	reading, err := parse.Picture(asPNG(t, s), parse.Options{Start: cellAt(1, 1), Goal: cellAt(7, 7)})
	if err != nil || reading.Puzzle.Spec().Board.Text() != want || !slices.Contains(reading.Guesses, "other marks read as floor") {
		t.Errorf("with both given, got %+v and %v", reading, err)
	}
}

func TestAWordInACellIsAMark(t *testing.T) {
	t.Parallel()
	s := newSketch(scattered, 64, image.Point{})
	s.fill(s.Rect, color.RGBA{190, 195, 50, 255})
	s.squares(scattered, "#", 0, color.RGBA{60, 40, 170, 255})
	s.squares(scattered, "G", 0, color.RGBA{255, 0, 0, 255})
	pen := font.Drawer{Dst: s, Src: image.Black, Face: newFace(t, gomono.TTF, 20), Dot: fixed.P(2, 39)}
	pen.DrawString("START")
	wantOffered(t, s, parse.Options{}, scattered)
}

func TestRocksOnAnOpenBoardAreNotReadAsFloor(t *testing.T) {
	t.Parallel()
	grid := strings.Replace(scattered, "...#..#...", ".x.#..#.x.", 1)
	s := newSketch(grid, 40, image.Point{})
	s.squares(grid, "#", 0, color.Black)
	s.marks(grid, 4)
	s.each(grid, "x", func(box image.Rectangle) { s.disc(box.Inset(4), color.RGBA{140, 100, 60, 255}) })
	_, err := parse.Picture(asPNG(t, s), parse.Options{Start: cellAt(0, 0), Goal: cellAt(7, 9)})
	if err == nil || !strings.Contains(err.Error(), "what is at [4,1] and [4,8]") {
		t.Errorf("got %v, want a question about the rocks", err)
	}
}

func TestAWallOfAnotherColourIsNotReadAsFloor(t *testing.T) {
	t.Parallel()
	const grid = "#########\n#S..#...#\n#.#.#.#.#\n#.#...#.#\n#.##x##.#\n#.......#\n###.#.###\n#...#..G#\n#########"
	s := newSketch(grid, 40, image.Point{})
	s.squares(grid, "#", 0, color.Black)
	s.squares(grid, "x", 0, color.RGBA{150, 80, 20, 255})
	s.marks(grid, 6)
	got := boardsOffered(t, s, parse.Options{Start: cellAt(1, 1), Goal: cellAt(7, 7)})
	if !slices.Contains(got, strings.ReplaceAll(grid, "x", "#")) {
		t.Errorf("got %q, want a choice with the wall", got)
	}
}

func TestABullseyeBesideAFlagIsNotTakenForTheBall(t *testing.T) {
	t.Parallel()
	s := newSketch(scattered, 40, image.Point{})
	s.squares(scattered, "#", 0, color.Black)
	s.each(scattered, "S", func(b image.Rectangle) {
		s.fill(image.Rect(8, 6, 11, 34).Add(b.Min), color.RGBA{30, 170, 40, 255})
		s.fill(image.Rect(8, 6, 32, 22).Add(b.Min), color.RGBA{30, 170, 40, 255})
	})
	s.each(scattered, "G", func(b image.Rectangle) {
		for ring, paint := range slices.Repeat([]color.Color{color.RGBA{230, 50, 50, 255}, color.White}, 2) {
			s.disc(b.Inset(4+4*ring), paint)
		}
	})
	wantOffered(t, s, parse.Options{}, scattered)
}

func TestADiscAsWideAsItsCellIsTheBall(t *testing.T) {
	t.Parallel()
	s := newSketch(scattered, 22, image.Point{})
	s.squares(scattered, "#", 0, color.Black)
	s.squares(scattered, "G", 0, color.RGBA{255, 0, 0, 255})
	s.each(scattered, "S", func(b image.Rectangle) { s.disc(b, color.RGBA{0, 90, 200, 255}) })
	if got := boardsOffered(t, s, parse.Options{}); !slices.Equal(got, []string{scattered}) {
		t.Errorf("got %q, want only\n%s", got, scattered)
	}
}

func TestAChartsKeyOverTwoCellsIsNotAMark(t *testing.T) {
	t.Parallel()
	s := newSketch(scattered, 60, image.Point{})
	s.fill(s.Rect, color.RGBA{165, 0, 38, 255})
	s.squares(scattered, "#", 0, color.RGBA{49, 54, 149, 255})
	s.squares(scattered, "S", 20, color.RGBA{30, 135, 30, 255})
	s.fill(image.Rect(5*60+28, 8, 7*60-8, 54).Sub(image.Pt(2*60, 0)), color.RGBA{236, 203, 211, 255})
	if got := boardsOffered(t, s, parse.Options{}); len(got) > 0 {
		t.Errorf("got %q, want no answer", got)
	}
}

func TestSmallWordsInLargeCellsAreMarks(t *testing.T) {
	t.Parallel()
	const grid = "...G.\n.###.\n...#.\n...#.\n.S..."
	s := newSketch(grid, 200, image.Pt(60, 60))
	s.squares(grid, "#.SG", -1, color.Gray{215})
	s.squares(grid, ".SG", 1, color.White)
	s.squares(grid, "#", 0, color.Gray{128})
	for symbol, word := range map[string]string{"S": "START", "G": "FINISH"} {
		s.each(grid, symbol, func(box image.Rectangle) { s.write(t, word, 36, box.Min.Add(image.Pt(42, 112)), color.Black) })
	}
	wantOffered(t, s, parse.Options{}, grid)
}

func TestABlurredDiscIsNotAStar(t *testing.T) {
	t.Parallel()
	if got, want := readDiagram(t, 1020041); !slices.Contains(got, want) {
		t.Errorf("got %q, want\n%s", got, want)
	}
}

func TestADullSquareIsAMarkWhereNoSearchHasBeen(t *testing.T) {
	t.Parallel()
	grid := newMaze(1).grid()
	s := newSketch(grid, 24, image.Point{})
	s.squares(grid, "#", 0, color.Black)
	s.squares(grid, "G", 0, color.RGBA{0, 125, 126, 255})
	s.fill(image.Rect(72, 72, 96, 96), color.RGBA{0, 255, 0, 255})
	s.each(grid, "S", func(box image.Rectangle) { s.disc(box.Inset(4), color.RGBA{0, 0, 255, 255}) })
	wantOffered(t, s, parse.Options{}, grid)
}

func TestTwoLikeDoorsAreNotPassedOverForOtherMarks(t *testing.T) {
	t.Parallel()
	p, m := plot{wall: 30, passage: 30}, newMaze(1)
	s := p.draw(m)
	for _, door := range []image.Point{{1, 0}, {3, len(m.squares) - 1}} {
		s.fill(p.box(door), color.RGBA{200, 170, 100, 255})
	}
	s.disc(p.box(image.Pt(5, 5)).Inset(3), color.RGBA{0, 200, 220, 255})
	s.fill(p.box(image.Pt(9, 3)), color.RGBA{230, 0, 200, 255})
	if got := boardsOffered(t, s, parse.Options{}); len(got) == 1 {
		t.Errorf("answered for\n%s", got[0])
	}
}

func TestADiscOnBareFloorAmongTintsIsRound(t *testing.T) {
	t.Parallel()
	p, m := plot{wall: 2, passage: 22}, newMaze(1)
	s := p.draw(m).repaint(white, func(int, int) color.RGBA { return color.RGBA{120, 170, 250, 255} })
	s.fill(p.box(image.Pt(3, 3)), color.White)
	s.disc(p.box(image.Pt(3, 3)).Inset(3), color.RGBA{0, 160, 0, 255})
	want, options := p.puzzle(t, m)
	wantAnswer(t, s, parse.Options{Goal: options.Goal}, want)
	wantRefusal(t, asPNG(t, s), "no goal")
}

func TestALetterInTheColourOfItsRouteIsAMark(t *testing.T) {
	t.Parallel()
	p, m := plot{wall: 2, passage: 30, margin: 10, route: 2}, newMaze(2)
	s := p.draw(m)
	s.write(t, "A", 20, p.box(m.route[0]).Min.Add(image.Pt(8, 22)), color.RGBA{240, 40, 40, 255})
	s.write(t, "B", 20, p.box(m.route[len(m.route)-1]).Min.Add(image.Pt(8, 22)), color.RGBA{240, 40, 40, 255})
	wantOffered(t, s, parse.Options{}, m.thinPuzzle(t).Spec().Board.Text())
}

func TestAFadingDotOfATrailIsNotAMark(t *testing.T) {
	t.Parallel()
	p, m := plot{wall: 2, passage: 34, margin: 10, route: 10, dotted: true}, largeMaze(3)
	s := p.draw(m)
	s.fill(p.box(m.route[0]), color.RGBA{G: 140, A: 255})
	s.fill(p.box(m.route[2]).Inset(12), color.RGBA{247, 140, 140, 255})
	wantRefusal(t, asPNG(t, s), "only one mark")
}

func TestAHoopAmongThickWallsIsAMark(t *testing.T) {
	t.Parallel()
	drawn, want := withThinWalls(t, scattered)
	s := newSketch(drawn, 90, image.Pt(10, 10))
	s.thinWalled(drawn)
	s.each(drawn, "S", func(box image.Rectangle) {
		s.fill(box.Inset(2), color.White)
		s.disc(box.Inset(8), color.Black)
		s.disc(box.Inset(9), color.White)
	})
	wantOffered(t, s, parse.Options{}, want)
}
