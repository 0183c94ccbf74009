package parse_test

import (
	"bytes"
	"image"
	"image/color"
	"image/draw"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/rollbot/rollbot/parse"
	"github.com/rollbot/rollbot/parse/phototest"
)

func TestPictureReadsSpacedTiles(t *testing.T) {
	t.Parallel()
	s := newSketch(scattered, 48, image.Pt(70, 110))
	s.fill(s.Rect, color.Black)
	for x := 20; x < s.Rect.Dx()-20; x += 17 { // a heading
		s.fill(image.Rect(x, 20, x+9, 42), color.White)
	}
	s.squares(scattered, ".", 5, color.White)
	s.squares(scattered, "#", 5, color.RGBA{80, 0, 0, 255})
	s.marks(scattered, 5)
	if got := boardsOffered(t, s, parse.Options{}); !slices.Contains(got, scattered) {
		t.Errorf("got %q, want\n%s", got, scattered)
	}
}

func TestPictureLeavesOutATitleBarOfItsOwnColour(t *testing.T) {
	t.Parallel()
	const grid = "#.###.###.\nS#...#...#\n...#...#..\n#....#....\n..#....#.#\n#...#.....\n..#...#..G"
	const titled = "x-------y-\n" + grid
	s := newSketch(titled, 24, image.Point{})
	s.squares(titled, ".", 0, color.Gray{249})
	s.squares(titled, "#", 0, color.Black)
	s.squares(titled, "x", 7, color.RGBA{200, 120, 0, 255})
	s.squares(titled, "y", 7, color.RGBA{0, 160, 160, 255})
	s.marks(titled, 0)
	if got := boardsOffered(t, s, parse.Options{}); !slices.Contains(got, grid) {
		t.Errorf("got %q, want\n%s", got, grid)
	}
}

func TestPictureIgnoresWhatTouchesAPerfectMaze(t *testing.T) {
	t.Parallel()
	m, p := newMaze(*pictureSeed), plot{wall: 10, passage: 10, margin: 25}
	s := p.draw(m)
	for x := 1; x < len(m.squares[0]); x += 3 { // a line of text, as in a terminal
		s.fill(p.box(image.Pt(x, 0)).Sub(image.Pt(0, 10)).Intersect(image.Rect(0, 0, s.Rect.Dx(), p.margin-2)), color.Black)
	}
	want, options := p.puzzle(t, m)
	if got := boardsOffered(t, s, options); !slices.Equal(got, []string{want}) {
		t.Errorf("got %q, want\n%s", got, want)
	}
}

func TestPictureFindsTheEdgeOfAPhotographedBoard(t *testing.T) {
	t.Parallel()
	for name, test := range map[string]struct {
		seed  uint64
		scene func(uint64) phototest.Scene
	}{
		"blocks":   {920103, phototest.Ordinary},
		"a shadow": {920097, phototest.Harsh},
		"a table":  {930069, phototest.Ordinary},
	} {
		want := phototest.Grid(test.seed)
		if got := boardsIn(t, test.scene(test.seed).JPEG(want), parse.Options{}); !slices.Contains(got, want) {
			t.Errorf("%s: got %q, want\n%s", name, got, want)
		}
	}
}

func TestPictureDoesNotGuessTheSizeOfASparseBoard(t *testing.T) {
	t.Parallel()
	for name, seed := range map[string]uint64{
		"buttons under it":           920026,
		"buttons two rows under it":  930031,
		"a coarser lattice fits too": 920137,
		"a goal's edge is no wall":   970033,
		"tiny and blurred":           930065,
		"a column is walled off":     910188,
	} {
		if got, want := readThinDiagram(t, seed); len(got) > 0 && !slices.Contains(got, want) {
			t.Errorf("%s: misread as\n%s\nwant\n%s", name, got[0], want)
		}
	}
}

func TestPictureDoesNotMisreadAHardPhotograph(t *testing.T) {
	t.Parallel()
	for seed, scene := range map[uint64]func(uint64) phototest.Scene{
		950004: phototest.Ordinary, 970037: phototest.Ordinary, 950076: phototest.Harsh, 930032: phototest.Harsh, 920050: phototest.Harsh,
		995004: phototest.Harsh, 995019: phototest.Harsh, 995020: phototest.Harsh, 995030: phototest.Harsh,
		1002068: phototest.Harsh, 1006058: phototest.Harsh, 2033: phototest.Ordinary, 2000388: phototest.Harsh, 2000445: phototest.Harsh, 2000456: phototest.Harsh,
		1011034: phototest.Harsh, 1011059: phototest.Harsh, 1011053: phototest.Ordinary, 1012046: phototest.Harsh, 1014044: phototest.Ordinary,
		1016051: phototest.Harsh, 1016072: phototest.Harsh,
	} {
		want := phototest.Grid(seed)
		wantNoMisreading(t, seed, boardsIn(t, scene(seed).JPEG(want), parse.Options{}), want)
	}
}

func TestPictureDoesNotStretchALatticeOverATinyDiagram(t *testing.T) {
	t.Parallel()
	const seed = 930065
	want := phototest.Grid(seed)
	if got := boardsIn(t, degraded(t, phototest.AnyDiagram(seed).Draw(want), seed), parse.Options{}); len(got) > 0 && !slices.Contains(got, want) {
		t.Errorf("misread as\n%s\nwant\n%s", got[0], want)
	}
}

func TestPictureDoubtsTheSpacesBetweenCharacters(t *testing.T) {
	t.Parallel()
	const grid = "########\n#S.....#\n#.##.#.#\n#..##..#\n##..#.##\n#.#.#..#\n#....#G#\n########"
	s := sketch{RGBA: image.NewRGBA(image.Rect(0, 0, 15*11+14, 8*24+14))}
	s.fill(s.Rect, color.Gray{35})
	paints := map[rune]color.Color{'#': color.Gray{215}, '.': color.Gray{35}, 'S': color.RGBA{0, 0, 255, 255}, 'G': color.RGBA{255, 0, 0, 255}}
	for row, line := range strings.Fields(grid) {
		for col, symbol := range line {
			s.fill(image.Rect(0, 0, 11, 24).Add(image.Pt(7+22*col, 7+24*row)), paints[symbol])
		}
	}
	if got := boardsOffered(t, s, parse.Options{}); len(got) > 0 && !slices.Contains(got, grid) {
		t.Errorf("misread as\n%s\nwant\n%s", got[0], grid)
	}
}

func TestPictureLeavesOutAPanelUnderAMaze(t *testing.T) {
	t.Parallel()
	const side = 42
	m, p := newMaze(*pictureSeed), plot{wall: 2, passage: side - 2}
	m.squares[len(m.squares)-1][5] = '.' // a door, so that no line closes the side
	board := p.draw(m)
	s := sketch{RGBA: image.NewRGBA(image.Rect(0, 0, board.Rect.Dx(), board.Rect.Dy()+side))}
	s.fill(s.Rect, color.Gray{130})
	draw.Draw(s, board.Rect, board, image.Point{}, draw.Src)
	for x := 0; x < s.Rect.Dx(); x += side {
		s.fill(image.Rect(x, board.Rect.Dy(), x+2*(x/side%2), s.Rect.Dy()), color.Black)
		s.fill(image.Rect(x, s.Rect.Dy()-2, x+side, s.Rect.Dy()), color.Black)
		for letter := 10; letter < side-8; letter += 6 {
			s.fill(image.Rect(0, 14, 2, 26).Add(image.Pt(x+letter, board.Rect.Dy())), color.Black)
		}
	}
	m.squares[len(m.squares)-1][5] = '#'
	want, options := p.puzzle(t, m)
	wantOffered(t, s, options, want)
}

func TestABoardThatFillsItsPictureKeepsItsSolidRows(t *testing.T) {
	t.Parallel()
	m := newMaze(1).withLoops(1)
	m.squares[len(m.squares)-2][0] = '.'
	grid := "#" + strings.Join(strings.Fields(m.grid())[1:], "#\n#") + "#"
	s := newSketch(grid, 30, image.Point{})
	s.squares(grid, "#", 0, color.Black)
	s.marks(grid, 0)
	wantOffered(t, s, parse.Options{}, grid)
}

func TestATitleBarOfNearlyTheWallsColourIsNotARow(t *testing.T) {
	t.Parallel()
	const headed = "----------\n" + scattered
	s := newSketch(headed, 30, image.Point{})
	s.squares(headed, "-", 0, color.Gray{240})
	s.squares(headed, ".SG", 0, color.Black)
	s.marks(headed, 0)
	wantOffered(t, s, parse.Options{}, scattered)
}

func TestPictureReadsALargeMazeOfTallCells(t *testing.T) {
	t.Parallel()
	dice, rows := rand.New(rand.NewPCG(1, 1)), make([]string, 45)
	for y := range rows {
		row := bytes.Repeat([]byte{'#'}, 140)
		for x := 1; x < len(row)-1 && y > 0 && y < len(rows)-1; x++ {
			row[x] = "#..."[dice.IntN(4)]
		}
		rows[y] = string(row)
	}
	rows[1], rows[43] = "#S"+rows[1][2:], rows[43][:138]+"G#"
	var twice []string
	for _, row := range rows {
		twice = append(twice, row, row)
	}
	doubled := strings.Join(twice, "\n")
	s := newSketch(doubled, 9, image.Pt(20, 20))
	s.squares(doubled, "#", 0, color.Black)
	s.marks(doubled, 0)
	wantOffered(t, s, parse.Options{}, strings.Join(rows, "\n"))
}

func TestThePageBelowAMazeThatIsCutOffIsNotARow(t *testing.T) {
	t.Parallel()
	p, m := plot{wall: 3, passage: 40, margin: 32}, newMaze(4)
	m.squares = m.squares[:len(m.squares)-2]
	for _, board := range boardsOffered(t, p.draw(m), parse.Options{Start: cellAt(1, 1), Goal: cellAt(3, 3)}) {
		if rows := strings.Count(board, "\n") / 2; rows != len(m.squares)/2 {
			t.Errorf("got %d rows, want %d or no answer", rows, len(m.squares)/2)
		}
	}
}

func TestPictureReadsASparseBoardOfOnePixelACell(t *testing.T) {
	t.Parallel()
	rows := slices.Repeat([]string{strings.Repeat(".", 50)}, 50)
	for n := 1; n < 12; n++ {
		from := n * 17 % 31
		rows[4*n] = rows[0][:from] + strings.Repeat("#", 7+n) + rows[0][from+7+n:]
		rows[4*n+1] = rows[0][:from] + "#" + rows[0][from+1:]
	}
	rows[1], rows[49] = "S"+rows[0][1:], rows[0][1:]+"G"
	grid := strings.Join(rows, "\n")
	s := newSketch(grid, 1, image.Point{})
	s.squares(grid, "#", 0, color.Black)
	s.marks(grid, 0)
	wantOffered(t, s, parse.Options{}, grid)
}

func TestWritingOverARingIsNotReadAsDoors(t *testing.T) {
	t.Parallel()
	m, p := newMaze(1), plot{wall: 60, passage: 60}
	s := p.draw(m)
	for y := 4; y < 400; y += 24 {
		s.fill(image.Rect(4, y, 58, y+17), color.Gray{230})
		s.write(t, "fps: 60", 15, image.Pt(6, y+13), color.Black)
	}
	want, ends := p.puzzle(t, m)
	wantNoMisreading(t, 0, boardsOffered(t, s, ends), want)
}

func TestWallsThatRunOffThePictureGiveADraft(t *testing.T) {
	t.Parallel()
	for seed := range uint64(3) {
		s := plot{wall: 6, passage: 44}.draw(newMaze(seed).withLoops(seed))
		cut := s.SubImage(image.Rect(0, 0, s.Rect.Dx(), s.Rect.Dy()-32))
		wantNoMisreading(t, seed, boardsOffered(t, cut, parse.Options{Start: cellAt(0, 0), Goal: cellAt(3, 3)}), "")
	}
}
