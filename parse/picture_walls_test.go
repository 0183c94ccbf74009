package parse_test

import (
	"image"
	"image/color"
	"slices"
	"strings"
	"testing"

	"github.com/rollbot/rollbot/parse"
)

// wantAnswer fails unless a board is read at once, with no question.
func wantAnswer(t *testing.T, img image.Image, o parse.Options, want string) {
	t.Helper()
	if got := boardsOffered(t, img, o); !slices.Equal(got, []string{want}) {
		t.Errorf("got %q, want only\n%s", got, want)
	}
}

// withEnds puts the ball and the goal on the first and last open cells of a grid.
func withEnds(grid string) (string, parse.Options) {
	first, last, width := strings.Index(grid, "."), strings.LastIndex(grid, "."), strings.Index(grid, "\n")+1
	return grid[:first] + "S" + grid[first+1:last] + "G" + grid[last+1:],
		parse.Options{Start: cellAt(first/width, first%width), Goal: cellAt(last/width, last%width)}
}

func (m maze) withoutRing() string {
	var rows []string
	for _, row := range m.squares[1 : len(m.squares)-1] {
		rows = append(rows, string(row[1:len(row)-1]))
	}
	return strings.Join(rows, "\n")
}

func TestAMazeWithNoRingNeedsNoQuestion(t *testing.T) {
	t.Parallel()
	for seed := range uint64(3) {
		grid := newMaze(seed).withoutRing()
		s := newSketch(grid, 14, image.Pt(20, 20))
		s.squares(grid, "#.", -1, color.Gray{120})
		s.squares(grid, ".", 1, color.Gray{195})
		s.squares(grid, "#", 0, color.Black)
		want, options := withEnds(grid)
		wantAnswer(t, s, options, want)
	}
}

func TestADarkRingIsWallThoughItsFloorIsInTwoParts(t *testing.T) {
	t.Parallel()
	const grid = "##########\n#....#...#\n#.#....#.#\n#..#######\n#####...##\n#..###...#\n#.#....#.#\n###.#.##.#\n#...#....#\n##########"
	s := newSketch(grid, 30, image.Point{})
	s.squares(grid, "#", 1, color.Gray{100})
	want, options := withEnds(grid)
	wantAnswer(t, s, options, want)
}

func TestCellsOfTheWallsColourAreBlocks(t *testing.T) {
	t.Parallel()
	p, m := plot{wall: 2, passage: 22}, newMaze(1).withLoops(1)
	for y := range 9 { // a corner is masked off, in steps
		for x := range 9 - y/2*2 {
			m.squares[y][len(m.squares[y])-1-x] = '#'
		}
	}
	want, options := p.puzzle(t, m)
	byDistance := func(x, _ int) color.RGBA {
		return color.RGBA{uint8(255 - x/24*6), uint8(255 - x/24*12), uint8(255 - x/24*6), 255}
	}
	got := boardsOffered(t, p.draw(m).repaint(white, byDistance), options)
	if len(got) != 1 || strings.Count(got[0], "#") != strings.Count(want, "#") {
		t.Errorf("got %q, want the blocks of\n%s", got, want)
	}
}

func TestACornerThatARingShutsOffIsWall(t *testing.T) {
	t.Parallel()
	p, m := plot{wall: 16, passage: 16}, newMaze(1).withLoops(1)
	s := p.draw(m)
	s.fill(p.box(image.Point{}), color.RGBA{0, 120, 215, 255}) // a table's cursor
	want, options := p.puzzle(t, m)
	wantAnswer(t, s, options, want)
}

func TestAWindowIsNotABoardOfTwoBars(t *testing.T) {
	t.Parallel()
	const grid = "#####\n.....\n.....\n.....\n.....\n.....\n#####"
	s := newSketch(grid, 60, image.Pt(10, 10))
	s.squares(grid, "#", 0, color.Gray{200})
	s.squares(grid, ".", 0, color.Black)
	if got := boardsOffered(t, s, parse.Options{Start: cellAt(1, 1), Goal: cellAt(2, 2)}); len(got) > 0 {
		t.Errorf("read as\n%s", got[0])
	}
}

func TestAMazeMayHaveAWallAlongOneSide(t *testing.T) {
	t.Parallel()
	for seed := range uint64(3) {
		grid, _ := withEnds(strings.ReplaceAll(newMaze(seed).withoutRing(), "\n", "#\n") + "#")
		s := newSketch(grid, 40, image.Point{})
		s.fill(s.Rect, color.Black)
		s.squares(grid, "#", 0, color.Gray{76})
		s.marks(grid, 0)
		if got := boardsOffered(t, s, parse.Options{}); len(got) != 2 || got[0] != grid {
			t.Errorf("got %q, want a choice of ball in\n%s", got, grid)
		}
	}
}

func TestAPageThatIsCroppedOnOneSideIsAWholeRing(t *testing.T) {
	t.Parallel()
	grid := strings.NewReplacer("S", ".", "G", ".").Replace(newMaze(1).grid())
	s := newSketch(grid, 18, image.Point{})
	s.squares(grid, "#", 0, color.Black)
	want, ends := withEnds(grid)
	wantAnswer(t, s.onPage(image.Rect(4, -40, s.Rect.Max.X, s.Rect.Max.Y-16), color.Black), ends, want)
}

func TestAFewWallsOnALargeRuledBoardAreRead(t *testing.T) {
	t.Parallel()
	grid := cave(24, 0.03)
	s := newSketch(grid, 24, image.Point{})
	s.squares(grid, ".", 1, color.RGBA{0, 255, 255, 255})
	s.squares(grid, "#", 1, color.Black)
	want, ends := withEnds(grid)
	wantAnswer(t, s, ends, want)
}

func TestBareColumnsAreNotTakenForTheSpacesInType(t *testing.T) {
	t.Parallel()
	const grid = "S...#.....##..#.#\n###.#.##..#.#.#.#\n#...#.##..#.#.#.#\n###.#.##..###.#.#\n###...##...##...#\n#...#......##.#.G"
	s := newSketch(grid, 20, image.Point{})
	s.squares(grid, "#", 0, color.Black)
	s.marks(grid, 0)
	wantOffered(t, s, parse.Options{}, grid)
}

func TestWideSpacesMayBeEitherWallOrFloor(t *testing.T) {
	t.Parallel()
	const grid = "S........###\n.##########.\n.##########.\n.##########.\n..#########.\n....######..\n......#..###\n......#..###\n......#....G\n......#..###"
	s := newSketch(grid, 30, image.Point{})
	s.squares(grid, ".", 0, color.Gray{40})
	s.squares(grid, "#", 0, color.RGBA{255, 213, 79, 255})
	s.marks(grid, 0)
	wantOffered(t, s, parse.Options{Start: cellAt(0, 0), Goal: cellAt(8, 11)}, grid)
}

func TestSwappingAPerfectMazeLeavesItWalls(t *testing.T) {
	t.Parallel()
	p, m := plot{wall: 12, passage: 12}, newMaze(1)
	grid, _ := p.puzzle(t, m)
	swapped := []byte(strings.NewReplacer("#", ".", ".", "#", "S", "#", "G", "#").Replace(grid))
	swapped[0], swapped[2] = 'S', 'G'
	wantAnswer(t, p.draw(m), parse.Options{Walls: ".", Start: cellAt(0, 0), Goal: cellAt(0, 2)}, string(swapped))
}

func TestASearchsFrontierIsNotTheWalls(t *testing.T) {
	t.Parallel()
	var text strings.Builder
	for y := range 30 {
		for x := range 30 {
			switch far := max(x-14, 14-x) + max(y-15, 15-y); {
			case y == 7 && x > 6 && x < 18, y == 24 && x > 2 && x < 12:
				text.WriteString("#")
			case far == 0:
				text.WriteString("S")
			case x == 22 && y == 18:
				text.WriteString("G")
			default:
				text.WriteByte(".fv"[min(max(13-far, 0), 2)])
			}
		}
		text.WriteString("\n")
	}
	grid := text.String()
	s := newSketch(grid, 20, image.Point{})
	s.fill(s.Rect, color.Gray{128})
	for symbols, c := range map[string]color.Color{".": color.White, "#": color.Black, "f": color.RGBA{0, 255, 0, 255}, "v": color.RGBA{255, 0, 0, 255}, "S": color.RGBA{255, 165, 0, 255}, "G": color.RGBA{64, 224, 208, 255}} {
		s.each(grid, symbols, func(b image.Rectangle) { s.fill(image.Rectangle{b.Min.Add(image.Pt(1, 1)), b.Max}, c) })
	}
	wantOffered(t, s, parse.Options{}, strings.TrimSpace(strings.NewReplacer("f", ".", "v", ".").Replace(grid)))
}

func TestTheFloorIsWhatJoinsTheTwoMarks(t *testing.T) {
	t.Parallel()
	rows := strings.Fields(cave(24, 0.5))
	for y, row := range rows { // a staircase from corner to corner
		rows[y] = row[:y] + "." + "."[:min(23-y, 1)] + row[min(y+2, 24):]
	}
	grid, _ := withEnds(strings.Join(rows, "\n"))
	s := newSketch(grid, 12, image.Point{})
	s.fill(s.Rect, color.RGBA{68, 1, 84, 255})
	s.squares(grid, "#", 0, color.RGBA{58, 82, 139, 255})
	s.squares(grid, "S", 0, color.RGBA{94, 201, 98, 255})
	s.squares(grid, "G", 0, color.RGBA{253, 231, 37, 255})
	if got := boardsOffered(t, s, parse.Options{}); len(got) != 2 || !slices.Contains(got, grid) {
		t.Errorf("got %q, want only a choice of ball in\n%s", got, grid)
	}
}

func TestTwoMarksVouchForABitmapWithFewPassages(t *testing.T) {
	t.Parallel()
	grid := "##########\nS........G\n" + strings.TrimSpace(strings.Repeat("##########\n", 8))
	wantOffered(t, blocks(grid, 1), parse.Options{}, grid)
}
