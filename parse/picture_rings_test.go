package parse_test

import (
	"image"
	"image/color"
	"strconv"
	"strings"
	"testing"

	"github.com/rollbot/rollbot/parse"
)

func TestABitmapKeepsItsEmptyColumns(t *testing.T) {
	t.Parallel()
	grid := "...#S#........" + strings.Repeat("\n...#.#........", 9) + "\n...#.######...\n...#......G...\n...########..."
	s := newSketch(grid, 1, image.Point{})
	s.squares(grid, "#", 0, color.Black)
	s.marks(grid, 0)
	wantOffered(t, s, parse.Options{}, grid)
}

func TestAStatusBarLeavesAMazeItsTwoWalls(t *testing.T) {
	t.Parallel()
	var rows []string
	for _, row := range newMaze(4).squares {
		rows = append(rows, string(row[:len(row)-1]))
	}
	grid, barred := strings.Join(rows[:len(rows)-1], "\n"), strings.Join(rows, "\n")
	s := newSketch(barred, 26, image.Point{})
	s.squares(barred, "#", 0, color.RGBA{12, 53, 71, 255})
	s.write(t, "Level 3", 12, image.Pt(4, s.Rect.Dy()-8), color.White)
	want, options := withEnds(grid)
	wantAnswer(t, s, options, want)
}

func TestARingOfManyColoursMayBeHalfCutOff(t *testing.T) {
	t.Parallel()
	p, m := plot{wall: 24, passage: 24}, newMaze(5)
	s := p.draw(m).repaint(black, func(x, y int) color.RGBA {
		n := uint8(x/24*7 + y/24*13)
		return color.RGBA{n % 3 * 110, n % 4 * 60, n % 5 * 45, 255}
	})
	want, options := p.puzzle(t, m)
	wantAnswer(t, s.SubImage(s.Rect.Inset(13)), options, want)
}

func TestABorderMayHaveAnotherColour(t *testing.T) {
	t.Parallel()
	for seed := range uint64(3) {
		p, m := plot{wall: 1, passage: 39, margin: 45}, newMaze(seed).withLoops(seed).withLoops(seed+9)
		s := p.draw(m)
		inside := s.Rect.Inset(p.margin + 1)
		s.repaint(black, func(x, y int) color.RGBA {
			if image.Pt(x, y).In(inside) {
				return black
			}
			return color.RGBA{255, 0, 0, 255}
		})
		want, options := p.puzzle(t, m)
		wantAnswer(t, s, options, want)
	}
}

func TestTicksPastARingAreNotRows(t *testing.T) {
	t.Parallel()
	const grid = "###########\n#S..#.....#\n#.#....#..#\n#....#....#\n#.#.....#.#\n#...#....G#\n###########"
	s := newSketch(grid, 23, image.Pt(50, 45))
	for n := range 12 {
		s.fill(image.Rect(50+23*n, 45, 51+23*n, 45+7*23+14), color.Gray{136})
		s.write(t, strconv.Itoa(n), 10, image.Pt(47+23*n, 45+7*23+28), color.Black)
		s.fill(image.Rect(36, 45+23*min(n, 7), 50+11*23, 46+23*min(n, 7)), color.Gray{136})
	}
	s.squares(grid, "#", 1, color.Black)
	s.marks(grid, 4)
	wantOffered(t, s, parse.Options{}, grid)
}

func TestABallInADoorMayHaveTheWallsColour(t *testing.T) {
	t.Parallel()
	p, m := plot{wall: 24, passage: 24}, newMaze(3)
	m.squares[1][0] = '.'
	s := p.draw(m).repaint(black, func(x, y int) color.RGBA { return color.RGBA{220, uint8(50 + y/2), uint8(60 + x/3), 255} })
	s.disc(p.box(image.Pt(0, 1)).Inset(1), color.RGBA{225, 60, 60, 255})
	want, options := p.puzzle(t, m)
	wantAnswer(t, s, options, want)
}

func TestAnUnsearchedCorridorAlongTheEdgeIsFloor(t *testing.T) {
	t.Parallel()
	const drawn = "#########S########..\n#vvvvvvvvvvvvvvvv#..\n#v#v#####v######vv#.\n#v#v##vvvvvvvvvvvv#.\n#v#v#v#####v####vv#.\n#v#v#vvvvvvvvvv#vv#.\n#v#v###v###v#vvvvv#.\n#vvvvvvv###v#vvv#v##\n#v#########v####vv#.\n#vvvvvvvvvvv#...#v#.\n#v#########v#####v##\n#vvv#vvvvvvvvvvvvvG#\n####################"
	s := newSketch(drawn, 50, image.Point{})
	s.fill(s.Rect, color.Black)
	s.squares(drawn, "#", 2, color.Gray{40})
	s.squares(drawn, "v", 2, color.RGBA{212, 97, 85, 255})
	s.squares(drawn, ".", 2, color.RGBA{237, 240, 252, 255})
	s.marks(drawn, 2)
	wantOffered(t, s, parse.Options{}, strings.ReplaceAll(drawn, "v", "."))
}
