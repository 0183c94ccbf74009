package parse_test

import (
	"errors"
	"image"
	"image/color"
	"math"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/rollbot/rollbot/parse"
)

func wantRefusal(t *testing.T, data []byte, cause string) {
	t.Helper()
	_, err := parse.Picture(data, parse.Options{})
	if fault, ok := errors.AsType[*parse.Error](err); !ok || !strings.Contains(fault.Cause, cause) {
		t.Errorf("got %v, want %q", err, cause)
	}
}

func TestARainbowRouteHasNoMarks(t *testing.T) {
	t.Parallel()
	p := plot{wall: 1, passage: 11}
	for seed := range uint64(6) {
		m := newMaze(seed)
		s := p.draw(m)
		for i, at := range m.route {
			level := func(phase float64) uint8 {
				return uint8(170 + 85*math.Sin(7*float64(i/2*2)/float64(len(m.route))+phase))
			}
			s.fill(p.box(at), color.RGBA{level(0), level(2.1), level(4.2), 255})
		}
		wantRefusal(t, asPNG(t, s), "no ball or goal")
	}
}

// searched is a maze that a search has painted all over.
func (p plot) searched(m maze) sketch {
	s := p.draw(m).repaint(white, func(int, int) color.RGBA { return color.RGBA{0, 0, 230, 255} })
	for _, at := range m.route {
		s.fill(p.box(at), color.RGBA{250, 250, 60, 255})
	}
	return s
}

func TestBlurBetweenTintsIsNoMark(t *testing.T) {
	t.Parallel()
	for _, seed := range []uint64{1, 2, 4, 5, 7, 8, 10, 11, 13, 14, 16, 17, 19, 20} {
		wantRefusal(t, degraded(t, plot{wall: 6, passage: 6}.searched(newMaze(seed)), seed), "no ball or goal")
	}
}

func TestTheOneCellThatASearchMissedIsNoMark(t *testing.T) {
	t.Parallel()
	p, m := plot{wall: 14, passage: 14}, newMaze(3)
	s := p.searched(m)
	s.fill(p.box(image.Pt(1, len(m.squares)-2)), color.White)
	wantRefusal(t, asPNG(t, s), "no ball or goal")
}

func TestPictureReadsAFloorOfThreeTints(t *testing.T) {
	t.Parallel()
	p, m := plot{wall: 4, passage: 18}, newMaze(2)
	s := p.draw(m).repaint(white, func(x, _ int) color.RGBA {
		return [3]color.RGBA{{255, 0, 0, 255}, {0, 128, 0, 255}, {0, 0, 255, 255}}[(x-2)/22%3]
	})
	want, options := p.puzzle(t, m)
	wantOffered(t, s, options, want)
}

func TestTheDarkEndOfARouteIsNotAWall(t *testing.T) {
	t.Parallel()
	p, m := plot{wall: 5, passage: 5}, newMaze(1).withLoops(1)
	s := p.draw(m)
	for i, at := range m.route {
		s.fill(p.box(at), color.RGBA{0, uint8(30 + 120*i/len(m.route)), 0, 255})
	}
	wantRefusal(t, asPNG(t, s), "not sure what is at")
}

func TestPictureReadsAMazeWithLoopsAndWallsOfTwoColours(t *testing.T) {
	t.Parallel()
	p := plot{wall: 2, passage: 18, margin: 5}
	for seed := range uint64(4) {
		m := newMaze(seed).withLoops(seed)
		s := p.draw(m).repaint(black, func(x, _ int) color.RGBA { return [2]color.RGBA{{220, 30, 30, 255}, {30, 30, 220, 255}}[(x-5)/60%2] })
		want, options := p.puzzle(t, m)
		wantOffered(t, s, options, want)
	}
}

func TestATintedPartOfARuledBoardIsNotAllOfIt(t *testing.T) {
	t.Parallel()
	grid := strings.Repeat("www..............ww#...\n", 2) + "......########...ww....\n......#..........ww####\n...S..#.....G....ww....\n" +
		"......#..........ww####\n......########...ww....\n" + strings.Repeat("www..............ww#...\n", 2)
	s := newSketch(grid, 30, image.Pt(10, 60))
	s.squares(grid, "w.SG", -1, color.RGBA{175, 216, 248, 255})
	s.squares(grid, "w.SG", 1, color.White)
	s.squares(grid, "#", 0, color.RGBA{19, 53, 71, 255})
	s.each(grid, "w", func(box image.Rectangle) { s.disc(box.Inset(5), color.Black) })
	s.marks(grid, 7)
	offered := boardsOffered(t, s, parse.Options{Start: cellAt(4, 1), Goal: cellAt(4, 9), Floor: "?"})
	if slices.ContainsFunc(offered, func(board string) bool { return strings.Index(board, "\n") != strings.Index(grid, "\n") }) {
		t.Errorf("got %q, want all of the board or no answer", offered)
	}
}

func TestALargerDotAtTheEndOfATrailIsAMark(t *testing.T) {
	t.Parallel()
	p, m := plot{wall: 34, passage: 34}, newMaze(1)
	s := p.draw(m)
	for i, at := range m.route {
		inset := 11
		if i == 0 || i == len(m.route)-1 {
			inset = 9
		}
		s.disc(p.box(at).Inset(inset), color.RGBA{0, 255, 0, 255})
	}
	wantOffered(t, s, parse.Options{}, m.grid())
}

func TestTheFloorThatASearchLeftIsFloor(t *testing.T) {
	t.Parallel()
	const searched = "Srrrr#vvv...\nv#vvrvv#vv..\n#.#vrrvvvvv.\nv#vvvrv#vvvv\nvvv#vrrvv#vv\nvvvvvvrrvvvv\n#vv#vvvrrrrG"
	for _, grid := range []string{searched, strings.Replace(strings.ReplaceAll(searched, ".", "v"), "#v#", "#.#", 1)} {
		s := newSketch(grid, 30, image.Point{})
		s.squares(grid, "v", 0, color.RGBA{64, 206, 227, 255})
		s.squares(grid, "r", 0, color.RGBA{255, 165, 0, 255})
		s.squares(grid, "#", 0, color.Black)
		s.marks(grid, 0)
		want := strings.NewReplacer("v", ".", "r", ".").Replace(grid)
		if got := boardsOffered(t, s, parse.Options{}); len(got) != 2 || !slices.Contains(got, want) {
			t.Errorf("got %q, want only the two ways round\n%s", got, want)
		}
	}
}

func TestAnArrowInEachCellIsNoFault(t *testing.T) {
	t.Parallel()
	grid, dice := cave(14, 0.2), rand.New(rand.NewPCG(1, 0))
	s := newSketch(grid, 36, image.Point{})
	s.fill(s.Rect, color.RGBA{15, 23, 42, 255})
	s.squares(grid, "#", 0, color.RGBA{60, 130, 150, 255})
	s.each(grid, ".", func(box image.Rectangle) {
		middle, step := box.Min.Add(image.Pt(18, 18)), []image.Point{{1, 0}, {0, 1}, {-1, 0}, {0, -1}}[dice.IntN(4)]
		for n := -9; n <= 9; n++ {
			at := middle.Add(step.Mul(n))
			s.fill(image.Rectangle{at, at}.Inset(-1-max(0, min(2*n-4, 9-n))), color.Gray{220})
		}
	})
	want, options := withEnds(grid)
	wantOffered(t, s, options, want)
}

func TestStonesOnAColouredFloorAreNotWhatASearchLeft(t *testing.T) {
	t.Parallel()
	const grid = "############\n#Srrrr#.o..#\n#.o#.r...#.#\n##.#.r#.o#.#\n#....rrr...#\n#.o#.#.r#o.#\n#..#...rrrG#\n############"
	s := newSketch(grid, 30, image.Point{})
	s.fill(s.Rect, color.RGBA{70, 160, 70, 255})
	s.squares(grid, "r", 0, color.RGBA{255, 220, 0, 255})
	s.squares(grid, "o", 0, color.Gray{200})
	s.squares(grid, "#", 0, color.Gray{30})
	s.marks(grid, 0)
	wantNoMisreading(t, 0, boardsOffered(t, s, parse.Options{Start: cellAt(1, 1), Goal: cellAt(6, 10)}), strings.NewReplacer("r", ".", "o", "#").Replace(grid))
}

func TestPocketsThatASearchCannotReachAreFloor(t *testing.T) {
	t.Parallel()
	const grid = "Sxx.....#oo#\n..xx..#..##.\n.#.xx.......\n#o#.xxx...#.\n#o#...x.#...\n.#..#.xx....\n.......xxx#.\n..#...#..xxG"
	s := newSketch(grid, 20, image.Point{})
	s.squares(grid, ".", 0, color.Gray{195})
	s.squares(grid, "x", 0, color.RGBA{0, 255, 0, 255})
	s.squares(grid, "#", 0, color.Black)
	s.marks(grid, 0)
	wantAnswer(t, s, parse.Options{Start: cellAt(0, 0), Goal: cellAt(7, 11)}, strings.NewReplacer("x", ".", "o", ".").Replace(grid))
}

func TestTerrainAmongThinWallsIsFloor(t *testing.T) {
	t.Parallel()
	drawn, want := withThinWalls(t, "S"+cave(22, 0.3)[1:22*23-2]+"G")
	s, dice := newSketch(drawn, 24, image.Pt(12, 12)), rand.New(rand.NewPCG(1, 1))
	s.thinWalled(drawn)
	tints, terrain := []color.RGBA{white, white, {90, 170, 230, 255}, {225, 130, 60, 255}, {60, 200, 120, 255}, {240, 220, 60, 255}}, dice.Perm(24*24)
	s = s.repaint(white, func(x, y int) color.RGBA {
		if !image.Pt(x, y).In(s.Rect.Inset(12)) {
			return white
		}
		return tints[terrain[(y+12)/24*24+(x+12)/24]%len(tints)]
	})
	wantOffered(t, s, parse.Options{Start: cellAt(0, 0), Goal: cellAt(21, 21)}, want)

	s.squares(drawn, "SG", 4, color.RGBA{0, 80, 140, 255})
	wantRefusal(t, asPNG(t, s), "no ball or goal")
}

func TestTheFloorBetweenTheSquaresOfARouteIsNoLine(t *testing.T) {
	t.Parallel()
	p, m := plot{wall: 2, passage: 14}, largeMaze(2)
	for x := 20; x < len(m.squares[0]); x++ { // a maze that is all joined would vouch for itself
		m.squares[16][x], m.squares[x-8][20] = '#', '#'
	}
	s := p.draw(m)
	for i := 0; i < 60; i += 2 {
		s.fill(p.box(m.route[i]), color.RGBA{R: 255, A: 255})
	}
	want, options := p.puzzle(t, m)
	wantAnswer(t, s, options, want)
}

// searchedBoard has walls, a route (r), the cells that a search visited (x) and those that it did not.
const searchedBoard = "Srrrrrrrrrrrrr\nxxxxxxxxxxxxxr\nxx####xxx#xxxr\nxx#..#xxx#xxxr\nxx#..#xxx#xxxr\nxx####xxx#xxxr\nxxxxxxxxx#xxxr\n#####xxxxxxxxr\n....#xxx###xxr\n....#xxxxxxxxG"

func searchedIn(theme map[string]color.RGBA) sketch {
	s := newSketch(searchedBoard, 24, image.Point{})
	s.fill(s.Rect, color.Gray{75})
	for symbol, paint := range theme {
		s.squares(searchedBoard, symbol, 1, paint)
	}
	s.squares(searchedBoard, "S", 1, color.RGBA{64, 160, 43, 255})
	s.squares(searchedBoard, "G", 1, color.RGBA{243, 60, 60, 255})
	return s
}

func TestADarkFloorThatASearchLeftIsNotAShadeOfTheWalls(t *testing.T) {
	t.Parallel()
	s := searchedIn(map[string]color.RGBA{".": {49, 50, 68, 255}, "#": {17, 17, 27, 255}, "x": {137, 180, 250, 255}, "r": {249, 226, 175, 255}})
	wantOffered(t, s, parse.Options{}, strings.NewReplacer("r", ".", "x", ".").Replace(searchedBoard))
}

func TestARouteFromOneMarkToTheOtherIsNotTheWalls(t *testing.T) {
	t.Parallel()
	grid := "Srrrrrrr......\n" + strings.Repeat(".......r......\n", 4) + ".......r##...#\n.......r######\n.......rrrrrr#\n" +
		strings.Repeat("............r.\n", 5) + "..#.........G#"
	s := newSketch(grid, 20, image.Point{})
	s.fill(s.Rect, color.Gray{224})
	for symbol, paint := range map[string]color.RGBA{".": {255, 228, 181, 255}, "#": {139, 69, 19, 255}, "r": {30, 144, 255, 255}} {
		s.squares(grid, symbol, 1, paint)
	}
	s.squares(grid, "S", 1, color.RGBA{50, 205, 50, 255})
	s.squares(grid, "G", 1, color.RGBA{220, 20, 60, 255})
	wantOffered(t, s, parse.Options{}, strings.ReplaceAll(grid, "r", "."))
}
