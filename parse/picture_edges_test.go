package parse_test

import (
	"image"
	"image/color"
	"slices"
	"strings"
	"testing"

	"golang.org/x/image/font"
	"golang.org/x/image/font/gofont/goregular"
	"golang.org/x/image/math/fixed"

	"github.com/rollbot/rollbot/parse"
	"github.com/rollbot/rollbot/parse/phototest"
)

func TestARouteAlongTheEdgeIsPartOfTheBoard(t *testing.T) {
	t.Parallel()
	const grid = "####.########.#\n#S...#...#....#\n#.##.#.#.#.##.#\n#..#...#...#..#\n##.#####.###.##\n#..#xxx#.#....#\n#.##x#x..#.##.#\n#..#x#####..#.#\n####x##########\nGxxxx##########"
	s := newSketch(grid, 30, image.Point{})
	s.squares(grid, "#", 0, color.Black)
	s.squares(grid, "x", 0, color.RGBA{255, 255, 0, 255})
	s.marks(grid, 0)
	wantOffered(t, s, parse.Options{}, strings.ReplaceAll(grid, "x", "."))
}

func TestAPassageThroughAThickWallIsPartOfTheBoard(t *testing.T) {
	t.Parallel()
	const grid = "##x########\n##x########\n##x########\n#.S.#.#...#\n#.#...#.#.#\n###.###.#.#\n#...#...#G#\n###########"
	s := newSketch(grid, 30, image.Point{})
	s.squares(grid, "#", 0, color.Black)
	s.squares(grid, "x", 0, color.RGBA{130, 230, 130, 255})
	s.marks(grid, 0)
	wantOffered(t, s, parse.Options{}, strings.ReplaceAll(grid, "x", "."))
}

func TestABorderOfAnotherColourStillEndsAMaze(t *testing.T) {
	t.Parallel()
	m, p := newMaze(2), plot{wall: 2, passage: 38, margin: 10}
	last := len(m.squares) - 1
	for x := 1; x < len(m.squares[0])-1; x++ {
		m.squares[last-1][x], m.squares[last-2][x] = '.', '#'
	}
	m.squares[last-2][3] = '.'
	s := p.draw(m)
	for y, row := range m.squares {
		for x := range row {
			if x == 0 || y == 0 || x == len(row)-1 || y == last {
				s.fill(p.box(image.Pt(x, y)), color.RGBA{255, 0, 0, 255})
			}
		}
	}
	want, options := p.puzzle(t, m)
	wantOffered(t, s, options, want)
}

func TestAMazeMayHavePartsThatAreShutOff(t *testing.T) {
	t.Parallel()
	p := plot{wall: 2, passage: 28, margin: 15}
	for seed := range uint64(3) {
		m := newMaze(seed)
		for n := 1; n < 4; n++ {
			door := m.route[n*len(m.route)/4|1]
			m.squares[door.Y][door.X] = '#'
		}
		want, options := p.puzzle(t, m)
		wantOffered(t, p.draw(m), options, want)
	}
}

func TestAWideRouteDoesNotMakeThinWallsBlocks(t *testing.T) {
	t.Parallel()
	m, p := newMaze(4), plot{wall: 2, passage: 28, margin: 8, route: 10}
	swapped := map[color.RGBA]color.RGBA{white: black, black: {240, 80, 60, 255}, {240, 40, 40, 255}: white}
	s := p.draw(m)
	for i := range s.Rect.Dx() * s.Rect.Dy() {
		s.SetRGBA(i%s.Rect.Dx(), i/s.Rect.Dx(), swapped[s.RGBAAt(i%s.Rect.Dx(), i/s.Rect.Dx())])
	}
	want, options := p.puzzle(t, m)
	wantOffered(t, s, options, want)
}

func TestPictureReadsOblongCells(t *testing.T) {
	t.Parallel()
	rows := strings.Fields(scattered)
	s := sketch{RGBA: image.NewRGBA(image.Rect(0, 0, 90*len(rows[0]), 40*len(rows)))}
	s.fill(s.Rect, color.White)
	for y, row := range rows {
		for x := range row {
			if row[x] == '#' {
				s.fill(image.Rect(90*x, 40*y, 90*x+90, 40*y+40), color.Black)
			}
		}
	}
	wantOffered(t, s, parse.Options{Start: cellAt(0, 0), Goal: cellAt(7, 9)}, scattered)
}

func TestAShadowOrALineOfBlocksIsNotAPhotographedEdge(t *testing.T) {
	t.Parallel()
	for seed, scene := range map[uint64]phototest.Scene{
		1003053: phototest.Harsh(1003053), 1006075: phototest.Ordinary(1006075),
		1004071: phototest.Ordinary(1004071).InAnyColours(), 1005047: phototest.Ordinary(1005047).InAnyColours(),
		1013042: phototest.Ordinary(1013042).InAnyColours(), 1021002: phototest.Harsh(1021002), 1021045: phototest.Harsh(1021045),
	} {
		if got, want := boardsIn(t, scene.JPEG(phototest.Grid(seed)), parse.Options{}), phototest.Grid(seed); !slices.Contains(got, want) {
			t.Errorf("seed %d: got %q, want\n%s", seed, got, want)
		}
	}
}

func TestHarshPhotographsAreNotMisread(t *testing.T) {
	for name, seed := range map[string]uint64{
		"a border like the floor": 1023073, "a shaded border": 1026076, "a small blurred goal": 1026045, "a block in shadow": 1030057,
		"a cell that is shut in": 1052006, "a dead end": 1062007, "a sunlit dead end": 1072084, "a column with one block": 1071037, "a shadow across a corner": 1099092,
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			grid := phototest.Grid(seed)
			wantNoMisreading(t, seed, boardsIn(t, phototest.Harsh(seed).JPEG(grid), parse.Options{}), grid)
		})
	}
}

func TestAHeadingAboveARuledBoardIsNotPartOfIt(t *testing.T) {
	t.Parallel()
	const headed = "----------\n----------\n" + scattered
	s := newSketch(headed, 30, image.Point{})
	s.squares(headed, "#.SG", 0, color.RGBA{175, 216, 248, 255})
	s.squares(headed, ".", 1, color.White)
	s.squares(headed, "#", 0, color.Black)
	s.marks(headed, 0)
	s = s.onPage(image.Rect(0, -30, 300, 300), color.Gray{60})
	for y, line := range []string{"SPACE - Start    A - A* search", "R - Reset    D - Dijkstra"} {
		pen := font.Drawer{Dst: s, Src: image.Black, Face: newFace(t, goregular.TTF, 15), Dot: fixed.P(8, 24+20*y)}
		pen.DrawString(line)
	}
	wantOffered(t, s, parse.Options{}, scattered)
}

func TestAMazeOfHexagonsIsNotAnswered(t *testing.T) {
	t.Parallel()
	m := newMaze(6)
	s := sketch{RGBA: image.NewRGBA(image.Rect(0, 0, 20*len(m.squares[0])+20, 20*len(m.squares)+20))}
	s.fill(s.Rect, color.White)
	corner := func(x, y int) image.Point { return image.Pt(20+20*x, 14+20*y+12*((x+y)/2%2)) }
	for y, row := range m.squares {
		for x := range row {
			if row[x] != '#' || (x+y)%2 == 0 {
				continue
			}
			from, to := corner(x-x%2, y-y%2), corner(x+x%2, y+y%2)
			for n := range 61 {
				at := from.Add(to.Sub(from).Mul(n).Div(60))
				s.fill(image.Rectangle{at, at}.Inset(-1), color.Black)
			}
		}
	}
	if got := boardsOffered(t, s, parse.Options{Start: cellAt(1, 1), Goal: cellAt(3, 3)}); len(got) > 0 {
		t.Errorf("read as\n%s", got[0])
	}
}

func TestARingCutByThePicturesEdgeIsNotDouble(t *testing.T) {
	t.Parallel()
	m, p := newMaze(1), plot{wall: 30, passage: 30}
	s := p.draw(m)
	want, options := p.puzzle(t, m)
	wantOffered(t, s.onPage(image.Rectangle{image.Pt(-18, -5), s.Rect.Max.Add(image.Pt(12, 5))}, color.Black), options, want)
}

func TestASmallMazeBesideAnotherIsNotJoinedToIt(t *testing.T) {
	t.Parallel()
	const one = "#############\n#.....#.....#\n#.###.#.###.#\n#.#...#...#.#\n#.#.#####.#.#\n#.#.......#.#\n#.#######.#.#\n#...#...#.#..\n###.#.#.#.###\n#...#.#.#...#\n#.###.#.###.#\n#.....#.....#\n#############"
	var m maze
	for row := range strings.FieldsSeq(one) {
		m.squares = append(m.squares, []byte(row+"."+row))
	}
	m.squares[0][13], m.squares[12][13] = '#', '#'
	p := plot{wall: 2, passage: 28, margin: 15}
	if got := boardsOffered(t, p.draw(m), parse.Options{Start: cellAt(0, 0), Goal: cellAt(5, 5)}); len(got) > 0 {
		t.Errorf("read as\n%s", got[0])
	}
}

func TestACorridorRoundAMazeIsPartOfIt(t *testing.T) {
	t.Parallel()
	inner, p := newMaze(3), plot{wall: 2, passage: 24, margin: 12}
	edge, corridor := strings.Repeat("#", len(inner.squares[0])+4), "#"+strings.Repeat(".", len(inner.squares[0])+2)+"#"
	m := maze{squares: [][]byte{[]byte(edge), []byte(corridor)}}
	for _, row := range inner.squares {
		m.squares = append(m.squares, []byte("#."+string(row)+".#"))
	}
	m.squares = append(m.squares, []byte(corridor), []byte(edge))
	m.squares[2][5], m.squares[2][11], m.squares[1][8] = '.', '.', '#'
	want, options := p.puzzle(t, m)
	wantOffered(t, p.draw(m), options, want)
}

func TestAStatusBarIsNotARow(t *testing.T) {
	t.Parallel()
	const bar = "##########"
	for n, caption := range []string{"Level 3   Moves: 0   Time: 00:12", "Moves: 12   Press R to restart", "Score: 1200", "Use the arrow keys to roll the ball"} {
		for barred, row := range map[string]int{bar + "\n" + scattered: 0, scattered + "\n" + bar: 8} {
			side := 30 + 5*n
			s := newSketch(barred, side, image.Point{})
			s.squares(barred, "#", 0, color.Black)
			s.marks(barred, 3)
			pen := font.Drawer{Dst: s, Src: image.White, Face: newFace(t, goregular.TTF, float64(side)/2), Dot: fixed.P(8, row*side+side*2/3)}
			pen.DrawString(caption)
			wantOffered(t, s, parse.Options{}, scattered)
		}
	}
}

const cornered = "x..#....#.\nx.....#...\nx#..#....#\nx......#..\nx..#......\nx....#..#.\nxxxxxxxxxx"

func TestARouteMayBeAllOfTwoSides(t *testing.T) {
	t.Parallel()
	want, options := withEnds(strings.ReplaceAll(cornered, "x", "."))
	for _, side := range []int{1, 16} {
		wantAnswer(t, blocks(cornered, side), options, want)
	}
	s := newSketch(cornered, 26, image.Pt(20, 20))
	s.fill(s.Rect, color.Gray{200})
	s.squares(cornered, ".x", 0, color.White)
	s.squares(cornered, "#", 0, color.Black)
	s.squares("."+cornered[1:len(cornered)-1], "x", 0, color.RGBA{30, 150, 240, 255})
	s.each(want, "S", func(box image.Rectangle) { s.disc(box.Inset(5), color.RGBA{0, 160, 0, 255}) })
	s.squares(want, "G", 6, color.RGBA{255, 0, 0, 255})
	wantAnswer(t, s, parse.Options{}, want)
}

func TestAFrameOnTwoSidesOfAMarkedBoardIsNotARoute(t *testing.T) {
	t.Parallel()
	framed := strings.ReplaceAll("\n"+scattered, "\n", "\nx")[1:] + "\n" + strings.Repeat("x", 11)
	wantOffered(t, blocks(framed, 20), parse.Options{}, scattered)
}

func TestAMarkJustPastAnOpenEdgeRaisesADoubt(t *testing.T) {
	t.Parallel()
	s := newSketch(cornered, 26, image.Pt(26, 26))
	s.squares(cornered, "#", 0, color.Black)
	s.squares("."+cornered[1:len(cornered)-1], "x", 0, color.RGBA{30, 150, 240, 255})
	s.marks("S"+cornered[1:len(cornered)-1]+"G", 6)
	wantRefusal(t, asPNG(t, s), "not sure of its rows and columns")
}

func TestABlockMazeThatIsCutOffBetweenTwoRowsIsNotAnswered(t *testing.T) {
	t.Parallel()
	p, m := plot{wall: 18, passage: 18}, largeMaze(3).withLoops(3)
	s := p.draw(m)
	for rows := 19; rows <= 20; rows++ {
		wantRefusal(t, asPNG(t, s.SubImage(image.Rect(0, 0, s.Rect.Dx(), rows*18+2))), "not sure of its rows and columns")
	}
}

func TestABitmapKeepsTheRowsThatLeadToAMark(t *testing.T) {
	t.Parallel()
	m := largeMaze(1).withLoops(1)
	rows := strings.Fields(strings.Replace(m.grid(), "S", ".", 1))
	rock := strings.Repeat("#", len(rows[0])-2)
	grid := strings.Join(rows[:len(rows)-1], "\n") + strings.Repeat("\n#."+rock, 2) + "\n#S" + rock
	wantOffered(t, blocks(grid, 1), parse.Options{}, grid)
}

func TestWritingUnderARuledBoardIsNotARow(t *testing.T) {
	t.Parallel()
	s := newSketch(scattered, 50, image.Pt(4, 4))
	s.squares(scattered, ".#SG", -1, color.Gray{200})
	s.squares(scattered, ".", 1, color.White)
	s.squares(scattered[:len(scattered)/2], ".", 1, color.RGBA{80, 200, 120, 255})
	s.squares(scattered, "#", 1, color.Gray{30})
	s.marks(scattered, 1)
	s = s.onPage(image.Rect(0, 0, 508, 560), color.White)
	s.fill(image.Rect(504, 0, 508, 560), color.Gray{60})
	s.fill(image.Rect(0, 0, 4, 560), color.Gray{60})
	for n, line := range []string{"Algorithm: breadth first", "Nodes explored: 40, path length: 33"} {
		s.write(t, line, 22, image.Pt(10, 432+30*n), color.Black)
	}
	wantOffered(t, s, parse.Options{}, scattered)
}

func TestARoomBehindAThickWallIsPartOfTheBoard(t *testing.T) {
	t.Parallel()
	var rows []string
	for n, row := range strings.Fields(largeMaze(2).withLoops(2).grid()) {
		rows = append(rows, map[bool]string{true: "#..####", false: "#######"}[n > 2 && n < 20]+row)
	}
	grid := strings.Join(rows, "\n")
	wantOffered(t, blocks(grid, 12), parse.Options{}, grid)
}

func TestThePageBesideACrowdedBoardIsNotPartOfIt(t *testing.T) {
	t.Parallel()
	grid := cave(40, 0.42)
	want, options := withEnds(grid)
	s := newSketch(grid, 8, image.Point{})
	s.squares(grid, "#", 0, color.Black)
	for _, page := range []image.Rectangle{image.Rect(-3, -2, 345, 344), image.Rect(-8, 0, 344, 344), image.Rect(0, 0, 344, 344)} {
		wantNoMisreading(t, 0, boardsOffered(t, s.onPage(page, color.White), options), want)
	}
}
