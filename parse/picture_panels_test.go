package parse_test

import (
	"errors"
	"fmt"
	"image"
	"image/color"
	"math/rand/v2"
	"strings"
	"testing"

	"golang.org/x/image/draw"
	"golang.org/x/image/font"
	"golang.org/x/image/font/gofont/goregular"
	"golang.org/x/image/math/fixed"

	"github.com/rollbot/rollbot/parse"
)

func (s sketch) write(t *testing.T, text string, size float64, at image.Point, c color.Color) {
	t.Helper()
	(&font.Drawer{Dst: s, Src: image.NewUniform(c), Face: newFace(t, goregular.TTF, size), Dot: fixed.P(at.X, at.Y)}).DrawString(text)
}

// cave is a square grid with walls at random.
func cave(side int, share float64) string {
	dice, rows := rand.New(rand.NewPCG(1, 1)), make([]string, side)
	for i := range side * side {
		rows[i/side] += map[bool]string{true: "#", false: "."}[dice.Float64() < share]
	}
	return strings.Join(rows, "\n")
}

func TestADarkPanelBesideADarkFloorIsNoPartOfTheBoard(t *testing.T) {
	t.Parallel()
	grid := cave(20, 0.4)
	s := newSketch(grid, 25, image.Point{})
	s.fill(s.Rect, color.RGBA{5, 12, 22, 255})
	s.squares(grid, "#", 0, color.RGBA{90, 0, 255, 255})
	s = s.onPage(image.Rect(0, 0, 700, 500), color.Gray{24})
	for y := 25; y < 500; y += 50 {
		s.fill(image.Rect(500, y, 700, y+25), color.Gray{40})
		s.write(t, "Generate a new cave", 17, image.Pt(520, y+18), color.White)
	}
	want, options := withEnds(grid)
	wantNoMisreading(t, 0, boardsOffered(t, s.onPage(s.Rect.Inset(-25), color.RGBA{40, 70, 90, 255}), options), want)
}

func TestABoardThatThePictureCutsOffIsNotAnswered(t *testing.T) {
	t.Parallel()
	grid := cave(12, 0.35)
	s := newSketch(grid, 40, image.Point{})
	s.squares(grid, "#", 0, color.Black)
	_, options := withEnds(grid[:11*13-1])
	if got := boardsOffered(t, s.SubImage(image.Rect(0, 0, 480, 452)), options); len(got) > 0 && strings.Count(got[0], "\n") < 11 {
		t.Errorf("read without its last row, as\n%s", got[0])
	}
}

func TestAMazeMayLoseItsBorderToThePicturesEdge(t *testing.T) {
	t.Parallel()
	p, m := plot{wall: 1, passage: 19}, newMaze(4)
	s := p.draw(m)
	want, options := p.puzzle(t, m)
	wantOffered(t, s.SubImage(image.Rect(0, 0, s.Rect.Max.X-8, s.Rect.Max.Y)), options, want)
}

func TestATitleOnTheFloorsColourIsNotARow(t *testing.T) {
	t.Parallel()
	s := newSketch(scattered, 30, image.Point{})
	s.squares(scattered, "#", 0, color.Gray{110})
	s.marks(scattered, 0)
	s = s.onPage(image.Rect(0, -30, s.Rect.Max.X, s.Rect.Max.Y), color.White)
	s.fill(image.Rect(8, -22, 22, -8), color.RGBA{230, 190, 30, 255})
	s.write(t, "Maze Solver", 13, image.Pt(28, -10), color.Black)
	_, err := parse.Picture(asPNG(t, s), parse.Options{})
	if fault, ok := errors.AsType[*parse.Error](err); !ok || strings.Count(fault.Draft, "\n") != strings.Count(scattered, "\n") {
		t.Errorf("got %#v, want a draft without the title", err)
	}
}

func TestAPageOfNearlyTheWallsColourIsNoRing(t *testing.T) {
	t.Parallel()
	grid := newMaze(1).withoutRing()
	s := newSketch(grid, 20, image.Pt(30, 30))
	s.fill(s.Rect, color.RGBA{122, 143, 166, 255})
	s.squares(grid, ".", 0, color.Gray{30})
	s.squares(grid, "#", 0, color.Gray{200})
	want, options := withEnds(grid)
	wantOffered(t, s, options, want)
}

func TestACorridorToTheWayOutIsPartOfTheMaze(t *testing.T) {
	t.Parallel()
	p, m := plot{wall: 2, passage: 28, margin: 45}, newMaze(1)
	for y, row := range m.squares {
		m.squares[y] = append(row, '.', '#')
	}
	door := len(m.squares[0]) - 3
	m.squares[0][door+1], m.squares[5][door] = '#', '.'
	want, options := p.puzzle(t, m)
	wantOffered(t, p.draw(m), options, want)
}

func TestAWatermarkOnARuledBoardRemovesNoRow(t *testing.T) {
	t.Parallel()
	const grid = scattered + "\n.........."
	s := newSketch(grid, 40, image.Pt(12, 12))
	s.squares(grid, "#.SG", -1, color.Gray{190})
	s.squares(grid, ".SG", 1, color.White)
	s.squares(grid, "#", 0, color.Black)
	s.marks(grid, 6)
	s.write(t, "www.example.org/mazes", 15, image.Pt(120, 358), color.Gray{110})
	wantOffered(t, s, parse.Options{}, grid)
}

func TestARoomAtTheSideOfAMazeIsNotDropped(t *testing.T) {
	t.Parallel()
	p := plot{wall: 4, passage: 34}
	for seed := range uint64(4) {
		m := newMaze(seed).withLoops(seed)
		for y, row := range m.squares {
			side := []byte("#...")
			if y == 0 || y == len(m.squares)-1 {
				side = []byte("####")
			} else if y%6 == 1 || y == 3 {
				row[0] = '.'
			}
			m.squares[y] = append(side, row...)
		}
		want, options := p.puzzle(t, m)
		dice := rand.New(rand.NewPCG(seed, 0))
		sand := func(int, int) color.RGBA {
			n := uint8(dice.IntN(45))
			return color.RGBA{160 + n, 130 + n, 70 + n, 255}
		}
		wantNoMisreading(t, seed, boardsOffered(t, p.draw(m).repaint(white, sand), options), want)
	}
}

func TestSmallRowsOfTilesAreFoundOnAWidePage(t *testing.T) {
	t.Parallel()
	const grid = "S.#..\nx....\nxxx..\n##x..\n#..#G"
	s := sketch{RGBA: image.NewRGBA(image.Rect(0, 0, 1470, 950))}
	s.fill(s.Rect, color.Gray{247})
	s.fill(image.Rect(0, 0, 1470, 150), color.Gray{40})
	for line := range 3 {
		s.write(t, strings.Repeat("Bookmarks, tabs and history. ", 8)[line*7:], 14, image.Pt(10, 40+45*line), color.White)
	}
	s.write(t, "Rat in a Maze: choose a size and press Start", 22, image.Pt(520, 400), color.Black)
	for i, symbol := range strings.ReplaceAll(grid, "\n", "") {
		tile := image.Rect(0, 0, 44, 44).Add(image.Pt(620+i%5*45, 480+i/5*49))
		if paint, ok := map[rune]color.RGBA{'S': {237, 109, 82, 255}, 'x': {255, 255, 84, 255}, 'G': {103, 202, 77, 255}}[symbol]; ok {
			s.disc(tile, paint)
		} else {
			s.fill(tile, color.Gray{200})
			s.fill(tile.Inset(2), map[rune]color.Color{'.': color.White, '#': color.Gray{50}}[symbol])
		}
	}
	wantOffered(t, s, parse.Options{}, strings.ReplaceAll(grid, "x", "."))
}

func TestABarOfTheWallsColourIsNotARow(t *testing.T) {
	t.Parallel()
	grid, _ := withEnds(cave(20, 0.4))
	s := newSketch(grid, 45, image.Point{})
	s.squares(grid, ".", 0, color.Gray{200})
	s.squares(grid, "#", 0, color.Black)
	s.marks(grid, 0)
	wantOffered(t, s.onPage(image.Rect(0, 0, 900, 970), color.Black), parse.Options{}, grid)
}

func TestARuledBoardThatAWindowCutsOffIsADraft(t *testing.T) {
	t.Parallel()
	grid, ends := withEnds(cave(24, 0.08))
	s := newSketch(grid, 24, image.Point{})
	s.fill(s.Rect, color.Black)
	s.squares(grid, ".SG", 1, color.White)
	s.fill(image.Rect(0, 564, 576, 576), color.Gray{60})
	ends.Goal = cellAt(2, 2)
	wantNoMisreading(t, 0, boardsOffered(t, s, ends), "")
}

func TestAStatusBarOfTheWallsColourIsNotARow(t *testing.T) {
	t.Parallel()
	for seed := range uint64(4) {
		m := newMaze(seed)
		for name, grid := range map[string]string{"no ring": m.withoutRing(), "open": cave(10+int(seed), 0.25)} {
			t.Run(fmt.Sprint(name, seed), func(t *testing.T) {
				t.Parallel()
				want, ends := withEnds(grid)
				s := newSketch(grid, 30, image.Point{})
				s.squares(grid, "#", 0, color.Black)
				s = s.onPage(image.Rect(0, -30-15*int(seed), s.Rect.Max.X, s.Rect.Max.Y), color.Black)
				s.write(t, "Maze Runner   Level 3   Score 120", 15, image.Pt(6, s.Rect.Min.Y+20), color.White)
				wantOffered(t, s, ends, want)
			})
		}
	}
}

func TestACorridorBesideAStatusBarIsKept(t *testing.T) {
	t.Parallel()
	rows := newMaze(2).withoutRing()
	width := strings.Index(rows, "\n")
	grid, ends := withEnds(rows + "\n##." + strings.Repeat("#", width-3) + "\n" + strings.Repeat(".", width))
	s := newSketch(grid, 30, image.Point{})
	s.squares(grid, "#", 0, color.Black)
	s = s.onPage(image.Rect(0, 0, s.Rect.Max.X, s.Rect.Max.Y+34), color.Black)
	s.write(t, "Time 0:42", 15, image.Pt(6, s.Rect.Max.Y-10), color.White)
	wantOffered(t, s, ends, grid)
}

func TestASizeThatCutsCellsInTwoGivesADraft(t *testing.T) {
	t.Parallel()
	const grid = "##...#.......\n..#.S#...#...\n.#.#.#..#....\n#..#..##.G###\n.............\n##...#....#.."
	s := newSketch(grid, 28, image.Point{})
	s.fill(s.Rect, color.Black)
	s.squares(grid, ".SG", 1, color.White)
	s.marks(grid, 1)
	wantNoMisreading(t, 0, boardsOffered(t, s.onPage(image.Rect(-13, -13, 377, 209), color.Black), parse.Options{Rows: 7, Cols: 13}), grid+"\n#############")
}

func TestAPanelOfTheWallsColourIsNotPartOfTheBoard(t *testing.T) {
	t.Parallel()
	p, m := plot{wall: 18, passage: 18}, newMaze(3).withLoops(3)
	board := p.draw(m)
	s := board.onPage(image.Rect(0, 0, board.Rect.Dx()+126, board.Rect.Dy()), color.Black)
	for n, label := range []string{"Breadth first", "Depth first", "Reset"} {
		button := image.Rect(6, 10, 110, 38).Add(image.Pt(board.Rect.Dx(), 36*n))
		s.fill(button, color.RGBA{75, 145, 215, 255})
		s.write(t, label, 14, button.Min.Add(image.Pt(10, 19)), color.White)
	}
	want, options := p.puzzle(t, m)
	wantAnswer(t, s, options, want)
}

func TestAFineMazeIsFoundBesideAPanelOfText(t *testing.T) {
	t.Parallel()
	p, m := plot{wall: 4, passage: 4}, digMaze(rand.New(rand.NewPCG(1, 1)), image.Pt(80, 80))
	maze := p.draw(m)
	s := sketch{RGBA: image.NewRGBA(image.Rect(-300, -60, 330, 330))}
	s.fill(s.Rect, color.Gray{240})
	draw.BiLinear.Scale(s, image.Rect(0, 0, 300, 300), maze, maze.Rect, draw.Src, nil)
	for y := -30; y < 300; y += 30 {
		s.write(t, "Maze width, maze height, file name", 12, image.Pt(-290, y), color.Black)
	}
	want, options := p.puzzle(t, m)
	wantAnswer(t, s, options, want)
}

func TestADarkWindowsTitleAndFootAreNotRowsOfWall(t *testing.T) {
	t.Parallel()
	grid := largeMaze(1).withoutRing()
	want, options := withEnds(grid)
	s := newSketch(grid, 20, image.Point{})
	s.squares(grid, "#", 0, color.Black)
	s = s.onPage(image.Rect(0, -40, s.Rect.Dx(), s.Rect.Dy()+15), color.Black)
	s.write(t, "Maze Explorer", 16, image.Pt(30, -14), color.White)
	wantAnswer(t, s, options, want)
}
