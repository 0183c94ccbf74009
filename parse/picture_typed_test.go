package parse_test

import (
	"bytes"
	"image"
	"image/color"
	"math/rand/v2"
	"strings"
	"testing"

	"codeberg.org/go-fonts/dejavu/dejavusansmono"
	"golang.org/x/image/font"
	"golang.org/x/image/font/gofont/gomono"
	"golang.org/x/image/math/fixed"

	"github.com/rollbot/rollbot/parse"
)

// withLoops knocks out some of a maze's walls.
func (m maze) withLoops(seed uint64) maze {
	dice := rand.New(rand.NewPCG(seed, 2))
	for range 8 {
		y := 1 + dice.IntN(len(m.squares)-2)
		m.squares[y][1+y%2+2*dice.IntN(len(m.squares[0])/2-1)] = '.'
	}
	return m
}

// grid is a maze as text, with the ball and the goal at the ends of its route.
func (m maze) grid() string {
	text, last := bytes.Join(m.squares, []byte("\n")), m.route[len(m.route)-1]
	width := len(m.squares[0]) + 1
	text[width+1], text[last.Y*width+last.X] = 'S', 'G'
	return string(text)
}

func terminal(t *testing.T, text string) sketch {
	t.Helper()
	return typedIn(t, gomono.TTF, text)
}

func typedIn(t *testing.T, ttf []byte, text string) sketch {
	t.Helper()
	s := sketch{RGBA: image.NewRGBA(image.Rect(0, 0, 640, 600))}
	s.fill(s.Rect, color.Gray{20})
	s.typeLines(text, newFace(t, ttf, 20), color.White, image.Pt(12, 24), 24)
	return s
}

// typeLines begins the first line at a point, and each other so many pixels lower.
func (s sketch) typeLines(text string, face font.Face, ink color.Color, at image.Point, leading int) {
	for row, line := range strings.Split(text, "\n") {
		(&font.Drawer{Dst: s, Src: image.NewUniform(ink), Face: face, Dot: fixed.P(at.X, at.Y+leading*row)}).DrawString(line)
	}
}

func TestPictureReadsATypedBoard(t *testing.T) {
	for name, style := range map[string]*strings.Replacer{
		"hashes":         strings.NewReplacer(".", " "),
		"spaced":         strings.NewReplacer(".", ". ", "#", "# ", "S", "S ", "G", "G "),
		"ones and zeros": strings.NewReplacer(".", "0 ", "#", "1 ", "S", "S ", "G", "G "),
		"doubled":        strings.NewReplacer(".", "  ", "#", "##", "S", "S ", "G", "G "),
		"other letters":  strings.NewReplacer(".", " ", "#", "X", "S", "A", "G", "B"),
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			for i := range uint64(*pictureCount + 3) {
				grid := newMaze(*pictureSeed + i).withLoops(*pictureSeed + i).grid()
				wantOffered(t, terminal(t, "$ maze -size 10\n"+style.Replace(grid)+"\nSolved in 0.01s"), parse.Options{}, grid)
			}
		})
	}
}

func TestPictureReadsATypedMazeWithNoMarks(t *testing.T) {
	t.Parallel()
	m := newMaze(*pictureSeed)
	want, options := plot{}.puzzle(t, m)
	wantOffered(t, terminal(t, "$ maze -size 10\n\n"+strings.ReplaceAll(string(bytes.Join(m.squares, []byte("\n"))), ".", " ")), options, want)
}

func TestPictureReadsATypedRouteAsFloor(t *testing.T) {
	t.Parallel()
	m := newMaze(2).withLoops(2)
	want := m.grid()
	for _, at := range m.route {
		m.squares[at.Y][at.X] = '*'
	}
	wantOffered(t, terminal(t, strings.ReplaceAll(m.grid(), ".", " ")), parse.Options{}, want)
}

func TestTwoTypedMazesAreNotOneBoard(t *testing.T) {
	t.Parallel()
	const one = "#########\n#S  #   #\n### # # #\n#   # # #\n# ### # #\n#   # # #\n### # # #\n#     #G#\n#########"
	wantRefusal(t, asPNG(t, terminal(t, one+"\n\nSolved:\n"+one)), "more than one board")
}

func TestLettersInATypedRingAreMarks(t *testing.T) {
	t.Parallel()
	m := newMaze(1)
	m.squares[1][0], m.squares[len(m.squares)-2][len(m.squares[0])-1] = 'S', 'G'
	grid := string(bytes.Join(m.squares, []byte("\n")))
	wantOffered(t, terminal(t, strings.NewReplacer(".", " ", "S", "A", "G", "B").Replace(grid)), parse.Options{}, grid)
}

func TestGridLinesAreNotTakenForACharacter(t *testing.T) {
	t.Parallel()
	const grid = "..........\n..........\n..#####...\n..#S..#...\n..#.#...#.\n..#..G#.#.\n..###.#...\n..........\n.........."
	s := newSketch(grid, 25, image.Pt(13, 13))
	s.fill(s.Rect, color.Gray{70})
	s.squares(grid, ".SG", 1, color.Black)
	s.squares(grid, "#", 0, color.Gray{110})
	s.marks(grid, 1)
	wantOffered(t, s, parse.Options{}, grid)
}

func TestAMessageOverATypedBoardHidesItsWalls(t *testing.T) {
	t.Parallel()
	m := newMaze(2)
	copy(m.squares[5][1:], "You_escaped!")
	copy(m.squares[6][1:], "Time:49,Best")
	wantRefusal(t, asPNG(t, terminal(t, strings.ReplaceAll(m.grid(), ".", " "))), "of a kind that I can misread")
}

func TestATypedLetterIsNotAShape(t *testing.T) {
	t.Parallel()
	grid := newMaze(1).withLoops(1).grid()
	for _, letters := range []string{"PO", "FO", "Po"} {
		wantOffered(t, typedIn(t, dejavusansmono.TTF, strings.NewReplacer(".", " ", "S", letters[:1], "G", letters[1:]).Replace(grid)), parse.Options{}, grid)
	}
}

func TestAnEditorsCursorIsNotAMark(t *testing.T) {
	t.Parallel()
	grid := newMaze(1).withLoops(1).grid()
	s := terminal(t, strings.NewReplacer(".", " ", "#", "*").Replace(grid))
	s.fill(image.Rect(12, 4, 15, 29), color.White)
	wantAnswer(t, s, parse.Options{}, grid)
}

func TestATerminalsBlocksKeepTheirTopAndBottomRows(t *testing.T) {
	t.Parallel()
	grid := newMaze(1).withLoops(1).grid()
	s := newSketch(grid, 18, image.Pt(50, 50))
	s.fill(s.Rect, color.Black)
	s.each(grid, "#", func(box image.Rectangle) {
		s.fill(box, color.White)
		s.fill(image.Rect(box.Min.X, box.Min.Y, box.Max.X, box.Min.Y+1), color.Gray{110})
	})
	s.marks(grid, 2)
	wantOffered(t, s, parse.Options{}, grid)
}

func TestSmallTypeHasNoFalseMarks(t *testing.T) {
	t.Parallel()
	for seed := range uint64(4) {
		p, m := plot{}, largeMaze(seed).withLoops(seed)
		s := sketch{RGBA: image.NewRGBA(image.Rect(0, 0, 280, 470))}
		s.fill(s.Rect, color.Gray{30})
		text := "> ./generate_maze 30\n" + string(bytes.Join(m.squares, []byte("\n")))
		s.typeLines(strings.ReplaceAll(text, ".", " "), newFace(t, gomono.TTF, 11.5), color.Gray{200}, image.Pt(8, 15), 15)
		want, options := p.puzzle(t, m)
		wantAnswer(t, s, options, want)
	}
}

func TestTheTerminalRoundATypedMazeWithNoRingIsNotItsFloor(t *testing.T) {
	t.Parallel()
	for seed := range uint64(3) {
		rows := strings.Fields(newMaze(seed).grid())
		var grid []string
		for _, row := range rows[1 : len(rows)-1] {
			grid = append(grid, row[1:len(row)-1])
		}
		want := strings.Join(grid, "\n")
		text := strings.NewReplacer(".", "  ", "#", "@ ", "S", "S ", "G", "G ").Replace(want)
		wantNoMisreading(t, seed, boardsOffered(t, terminal(t, text).SubImage(image.Rect(6, 5, 6+24*24, 5+24*21)), parse.Options{}), want)
	}
}

func TestLettersAtOneSideOfWideCellsAreMarks(t *testing.T) {
	t.Parallel()
	grid := newMaze(1).grid()
	wantOffered(t, printed(t, strings.NewReplacer(".", "  ", "#", "██", "S", "P ", "G", "X ").Replace(grid), 17), parse.Options{}, grid)
}
