package parse_test

import (
	"errors"
	"image"
	"image/color"
	"slices"
	"strings"
	"testing"

	"golang.org/x/image/draw"
	"golang.org/x/image/font"
	"golang.org/x/image/font/gofont/goregular"
	"golang.org/x/image/font/opentype"
	"golang.org/x/image/math/fixed"

	"github.com/rollbot/rollbot/parse"
	"github.com/rollbot/rollbot/parse/phototest"
	"github.com/rollbot/rollbot/solver"
	"github.com/rollbot/rollbot/solver/games"
)

// A sketch is a white page on which a test draws cells of one size.
type sketch struct {
	*image.RGBA
	origin image.Point
	side   int
}

func newSketch(grid string, side int, margin image.Point) sketch {
	rows := strings.Fields(grid)
	size := image.Pt(len(rows[0]), len(rows)).Mul(side).Add(margin.Mul(2))
	s := sketch{image.NewRGBA(image.Rectangle{Max: size}), margin, side}
	s.fill(s.Rect, color.White)
	return s
}

func (s sketch) fill(box image.Rectangle, c color.Color) {
	draw.Draw(s, box, image.NewUniform(c), image.Point{}, draw.Src)
}

// each calls paint with the box of every cell that has one of the symbols.
func (s sketch) each(grid, symbols string, paint func(box image.Rectangle)) {
	for row, line := range strings.Fields(grid) {
		for col, symbol := range line {
			if strings.ContainsRune(symbols, symbol) {
				paint(image.Rect(col*s.side, row*s.side, (col+1)*s.side, (row+1)*s.side).Add(s.origin))
			}
		}
	}
}

func (s sketch) squares(grid, symbols string, inset int, c color.Color) {
	s.each(grid, symbols, func(box image.Rectangle) { s.fill(box.Inset(inset), c) })
}

func (s sketch) marks(grid string, inset int) {
	s.squares(grid, "S", inset, color.RGBA{0, 0, 255, 255})
	s.squares(grid, "G", inset, color.RGBA{255, 0, 0, 255})
}

// boardsOffered returns the board that was read, or else those on the buttons.
func boardsOffered(t *testing.T, img image.Image, o parse.Options) []string {
	t.Helper()
	return boardsIn(t, asPNG(t, img), o)
}

func boardsIn(t *testing.T, data []byte, o parse.Options) []string {
	t.Helper()
	reading, err := parse.Picture(data, o)
	if err == nil {
		return []string{reading.Puzzle.Spec().Board.Text()}
	}
	t.Log(err)
	var boards []string
	if e, ok := errors.AsType[*parse.Error](err); ok {
		for _, choice := range e.Choices {
			boards = append(boards, choice.Reading.Puzzle.Spec().Board.Text())
		}
	}
	return boards
}

func TestRoomsAreNotReadAsCells(t *testing.T) {
	t.Parallel()
	const room, doors = "#.......#.......#\n", "#...............#\n"
	edge := strings.Repeat("#", 17)
	half := room + room + doors + room + room + room
	grid := edge + "\n#S......#.......#\n" + half + "####.#######.####\n" + half + "#.......#......G#\n" + edge
	s := newSketch(grid, 16, image.Pt(10, 10))
	s.squares(grid, "#.SG", 0, color.Gray{222})
	s.squares(grid, "#", 2, color.Gray{140})
	s.marks(grid, 4)
	placed := parse.Options{Start: &solver.Cell{Row: 1, Col: 1}, Goal: &solver.Cell{Row: 2, Col: 2}}
	if got := boardsOffered(t, s, placed); len(got) > 0 && strings.Count(got[0], "\n") != 16 {
		t.Errorf("without grid lines, misread as\n%s", got[0])
	}
	s.squares(grid, ".SG", 0, color.Gray{214})
	s.squares(grid, ".SG", 1, color.Gray{222})
	s.marks(grid, 4)
	if got := boardsOffered(t, s, parse.Options{}); len(got) == 0 || got[0] != grid {
		t.Errorf("got %q, want\n%s", got, grid)
	}
}

func TestVisitedCellsAmongThinWallsAreFloor(t *testing.T) {
	t.Parallel()
	const (
		grid    = "S#.#..#.#.\n#.#..#.#..\n.#.##.#..#\n#..#.#.##.\n.##.#..#..\n#..#.##..#\n.#.#.#..#.\n..#.#.#..G"
		visited = "vvvvv.....\nvvvvv.....\nvvvvv.....\nvvvvv.....\nvvvvv.....\nvvvv......\nvvv.......\n.........."
	)
	drawn, want := withThinWalls(t, strings.ReplaceAll(grid, "\n", ".\n")+".")
	s := newSketch(drawn, 20, image.Pt(2, 2))
	s.fill(s.Rect, color.Black)
	s.squares(drawn, ".|_SG", 0, color.White)
	s.squares(visited, "v", 0, color.RGBA{140, 235, 140, 255})
	s.marks(drawn, 4)
	s.each(drawn, "|", func(b image.Rectangle) { s.fill(image.Rect(b.Max.X-1, b.Min.Y, b.Max.X+1, b.Max.Y), color.Black) })
	s.each(drawn, "_", func(b image.Rectangle) { s.fill(image.Rect(b.Min.X, b.Max.Y-1, b.Max.X, b.Max.Y+1), color.Black) })
	if got := boardsOffered(t, s, parse.Options{}); len(got) == 0 || got[0] != want {
		t.Errorf("got %q, want\n%s", got, want)
	}
}

func TestPictureAsksWhatAThirdKindOfCellIs(t *testing.T) {
	t.Parallel()
	const grid = "S..#..\n.x..#.\n#..x..\n..#...\n.x..#G"
	s := newSketch(grid, 16, image.Point{})
	s.squares(grid, "#", 0, color.Black)
	s.squares(grid, "x", 0, color.RGBA{240, 200, 0, 255})
	s.marks(grid, 0)
	got := boardsOffered(t, s, parse.Options{Start: &solver.Cell{}, Goal: &solver.Cell{Row: 4, Col: 5}})
	var want []string
	for _, symbol := range []string{"#", "!", "."} {
		want = append(want, strings.ReplaceAll(grid, "x", symbol))
	}
	if !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestThePageBesideARingIsNoPartOfTheBoard(t *testing.T) {
	t.Parallel()
	const grid = "########\n#......#\n..##.#.#\n#..##..#\n##..#.##\n#.#.#..#\n#....#..\n########"
	s := newSketch(grid, 20, image.Pt(20, 0))
	s.squares(grid, "#", 0, color.Black)
	s.fill(image.Rect(5, 45, 15, 55), color.RGBA{0, 0, 255, 255}) // labels for the two gaps
	s.fill(image.Rect(185, 125, 195, 135), color.RGBA{255, 0, 0, 255})
	_, err := parse.Picture(asPNG(t, s), parse.Options{})
	if e, ok := errors.AsType[*parse.Error](err); !ok || e.Draft != grid {
		t.Errorf("got %#v, want the draft\n%s", err, grid)
	}
}

func newFace(t *testing.T, ttf []byte, size float64) font.Face {
	t.Helper()
	typeface, err := opentype.Parse(ttf)
	if err != nil {
		t.Fatal(err)
	}
	face, err := opentype.NewFace(typeface, &opentype.FaceOptions{Size: size, DPI: 72})
	if err != nil {
		t.Fatal(err)
	}
	return face
}

func TestLettersOnPaintedCells(t *testing.T) {
	t.Parallel()
	const grid = "G..#.\n.#...\n...#.\n#...S"
	face := newFace(t, goregular.TTF, 28)
	// An E is the end in English, and the way in in French.
	for goal, choices := range map[string]int{"G": 1, "E": 2} {
		s := newSketch(grid, 48, image.Point{})
		s.squares(grid, "#", 0, color.Gray{130})
		s.squares(grid, "S", 0, color.RGBA{50, 250, 50, 255})
		s.squares(grid, "G", 0, color.RGBA{255, 150, 50, 255})
		for symbol, letter := range map[string]string{"S": "S", "G": goal} {
			s.each(grid, symbol, func(box image.Rectangle) {
				pen := font.Drawer{Dst: s, Src: image.Black, Face: face, Dot: fixed.P(box.Min.X+14, box.Min.Y+34)}
				pen.DrawString(letter)
			})
		}
		if got := boardsOffered(t, s, parse.Options{}); len(got) != choices || got[0] != grid {
			t.Errorf("with %s, got %q, want %d that begin with\n%s", goal, got, choices, grid)
		}
	}
}

func TestARoomIsNotTakenForADoubtfulBoard(t *testing.T) {
	t.Parallel()
	const seed = 16 // a row of blocks, in several tints, cuts this board in two
	grid := phototest.Grid(seed)
	reading, err := parse.Picture(phototest.Ordinary(seed).InAnyColours().JPEG(grid), parse.Options{})
	if err == nil && reading.Puzzle.Spec().Board.Text() != grid {
		t.Errorf("misread as\n%s", reading.Puzzle.Spec().Board.Text())
	}
}

func TestPictureReadsTheBotsBoardShrunkAndCompressed(t *testing.T) {
	t.Parallel()
	puzzle, err := games.Decode("tilt", "S.#B\n.G..\nB..S", "")
	if err != nil {
		t.Fatal(err)
	}
	readsBack(t, puzzle, 11)
	readsBack(t, puzzle, 16)
}

func TestTwoRowsOfThePageAreNoPartOfTheBoard(t *testing.T) {
	t.Parallel()
	const seed = 900082 // the buttons below the board happen to fit its lattice
	grid := phototest.Grid(seed)
	if got := boardsIn(t, degraded(t, phototest.AnyDiagram(seed).Draw(grid), seed), parse.Options{}); !slices.Contains(got, grid) {
		t.Errorf("got %q, want\n%s", got, grid)
	}
}
