package parse_test

import (
	"image"
	"image/color"
	"regexp"
	"strings"
	"testing"

	"golang.org/x/image/draw"

	"github.com/rollbot/rollbot/parse"
)

// beside returns a white page with two sketches on it, so many pixels apart.
func (s sketch) beside(other sketch, gap int) sketch {
	place := other.Rect.Sub(other.Rect.Min).Add(image.Pt(s.Rect.Max.X+gap, s.Rect.Min.Y))
	both := s.onPage(s.Rect.Union(place), color.White)
	draw.Draw(both, place, other, other.Rect.Min, draw.Src)
	return both
}

func TestPictureDoesNotChooseBetweenTwoMazes(t *testing.T) {
	t.Parallel()
	p := plot{wall: 2, passage: 18, margin: 27}
	wantRefusal(t, asPNG(t, p.draw(newMaze(1)).beside(p.draw(newMaze(2)), 20)), "more than one board")
}

func TestDoorsThatFaceEachOtherDoNotJoinTwoMazes(t *testing.T) {
	t.Parallel()
	p := plot{wall: 2, passage: 18}
	left, right := newMaze(1).withLoops(1), newMaze(1).withLoops(2)
	left.squares[3][len(left.squares[0])-1], right.squares[7][0] = '.', '.'
	both := p.draw(left).beside(p.draw(right), 18)
	wantRefusal(t, asPNG(t, both.onPage(both.Rect.Inset(-10), color.White)), "more than one board")
}

func TestTwoBoardsOnOneLatticeAreNotOne(t *testing.T) {
	t.Parallel()
	const grid = "S....  .....\n.###.  .#.#.\n.#...  .#...\n.#.#.  ...#.\n...#.  .#..G"
	drawn := strings.ReplaceAll(grid, " ", "x")
	s := newSketch(drawn, 40, image.Pt(95, 95))
	s.fill(s.Rect, color.RGBA{200, 70, 60, 255})
	s.squares(drawn, ".SG", 1, color.White)
	s.squares(drawn, "#", 1, color.Black)
	s.marks(drawn, 8)
	wantRefusal(t, asPNG(t, s), "more than one board")
}

func TestTwoRinglessBoardsAreNotReadAsOne(t *testing.T) {
	t.Parallel()
	const half = "...#..#...\n.#.###.#..\n.#..##.#.#\n.##..#...#\n..#...##..\n#.###..#..\n#...##....\n###..#.##."
	grid := regexp.MustCompile(`.+`).ReplaceAllString(half, "${0}xx$0")
	s := newSketch(grid, 20, image.Point{})
	s.squares(grid, ".", 0, color.Gray{128})
	s.squares(grid, "#", 0, color.Black)
	s.squares(grid, "x", 0, color.Gray{225})
	wantNoMisreading(t, 0, boardsOffered(t, s, parse.Options{Start: cellAt(0, 0), Goal: cellAt(7, 9)}), "")
}

func TestAWallWithADoorDoesNotMakeTwoBoards(t *testing.T) {
	t.Parallel()
	const side = "......"
	grid := "S.....#" + side + strings.Repeat("\n"+side+"#"+side, 3) + "\n..##.##" + side + "\n" + side + "." + side + strings.Repeat("\n"+side+"#"+side, 3) + "\n" + side + "#.###.#\n" + side + "#.....G"
	s := newSketch(grid, 30, image.Pt(1, 1))
	s.fill(s.Rect, color.Black)
	s.squares(grid, ".", 1, color.White)
	s.marks(grid, 1)
	wantOffered(t, s, parse.Options{}, grid)
}
