package parse_test

import (
	"image"
	"image/color"
	"strconv"
	"testing"

	"github.com/rollbot/rollbot/parse"
	"github.com/rollbot/rollbot/parse/phototest"
)

func TestDoorsInAMazeAreAQuestion(t *testing.T) {
	t.Parallel()
	p, m := plot{wall: 16, passage: 16}, newMaze(2)
	s := p.draw(m)
	shut, options := p.puzzle(t, m)
	for _, y := range []int{2, 6, 10} {
		x := 1
		for m.squares[y][x] != '#' {
			x += 2
		}
		m.squares[y][x] = '.'
		s.fill(p.box(image.Pt(x, y)), color.RGBA{110, 60, 10, 255})
	}
	open, _ := p.puzzle(t, m)
	wantOffered(t, s, options, open)
	wantOffered(t, s, options, shut)
}

func TestMarksPastTheLastPassageAreNotDropped(t *testing.T) {
	t.Parallel()
	const grid = "S#.#.###.G\n.#...#.#.x\n.#.#.#.#.#\n.#.#.#.#.#\n...#.....#\n.#.#.#.#.#\n.#.#.###.#"
	s := newSketch(grid, 20, image.Pt(7, 7))
	s.fill(s.Rect, color.Gray{128})
	s.squares(grid, ".", 0, color.White)
	s.squares(grid, "x", 0, color.RGBA{0, 200, 0, 255})
	s.marks(grid, 0)
	wantRefusal(t, asPNG(t, s), "not sure of its rows and columns")
}

// traced draws a line of some width through every passage of a maze.
func (p plot) traced(m maze, width int, c color.Color) sketch {
	s, inset := p.draw(m), (p.passage-width)/2
	for y, row := range m.squares {
		for x, symbol := range row {
			if at, step := image.Pt(x, y), image.Pt(1-x%2, 1-y%2); symbol == '.' && x%2 != y%2 {
				s.fill(p.box(at.Sub(step)).Inset(inset).Union(p.box(at.Add(step)).Inset(inset)), c)
			}
		}
	}
	return s
}

func TestAFineRouteIsNotWalls(t *testing.T) {
	t.Parallel()
	for seed := range uint64(8) {
		p, m := plot{wall: 2, passage: 22}, newMaze(seed).withLoops(seed)
		want, options := p.puzzle(t, m)
		wantNoMisreading(t, seed, boardsOffered(t, p.traced(m, 2, color.Gray{128}), options), want)
	}
}

func TestABlockMazeThatIsCutOffIsNotAnswered(t *testing.T) {
	t.Parallel()
	p := plot{wall: 24, passage: 24}
	s := p.draw(newMaze(7))
	for _, left := range []int{7, 10, 14} {
		cut := s.SubImage(image.Rect(0, 0, s.Rect.Dx(), p.box(image.Pt(0, 10)).Max.Y+left))
		wantNoMisreading(t, 7, boardsOffered(t, cut, parse.Options{Start: cellAt(1, 1), Goal: cellAt(3, 3)}), "")
	}
}

func TestWallsOfASecondTileAreAQuestion(t *testing.T) {
	t.Parallel()
	p, m := plot{wall: 24, passage: 24}, newMaze(2)
	s := p.draw(m).repaint(black, func(int, int) color.RGBA { return color.RGBA{100, 100, 105, 255} })
	for _, at := range []image.Point{{4, 4}, {8, 2}, {10, 8}, {2, 10}, {6, 12}} {
		s.fill(p.box(at), color.RGBA{70, 130, 50, 255})
	}
	want, options := p.puzzle(t, m)
	wantOffered(t, s, options, want)
}

func TestATorchOnAWallIsNoDoor(t *testing.T) {
	t.Parallel()
	p, m := plot{wall: 24, passage: 24}, newMaze(2)
	s := p.draw(m)
	for _, at := range []image.Point{{4, 4}, {8, 2}, {10, 8}} {
		s.fill(p.box(at).Inset(7), color.RGBA{255, 160, 0, 255})
	}
	want, options := p.puzzle(t, m)
	wantAnswer(t, s, options, want)
}

func TestPelletsAreNotWalls(t *testing.T) {
	t.Parallel()
	for seed := range uint64(3) {
		grid := newMaze(seed).withLoops(seed).grid()
		s := newSketch(grid, 21, image.Point{})
		s.fill(s.Rect, color.Black)
		s.squares(grid, "#", 1, color.RGBA{33, 33, 222, 255})
		s.squares(grid, "#", 3, color.Black)
		s.squares(grid, ".", 8, color.RGBA{255, 200, 160, 255})
		s.marks(grid, 3)
		wantNoMisreading(t, seed, boardsOffered(t, s, parse.Options{}), grid)
	}
}

func TestGridLinesMayCrossTheMiddlesOfCells(t *testing.T) {
	t.Parallel()
	const grid = "##############\n#S.....##..#.#\n#.##.......#.#\n#.#...#......#\n#....###..#..#\n##....#...##.#\n#..#.........#\n#..##..#..#.G#\n##############"
	for _, side := range []int{26, 31} {
		s := newSketch(grid, side, image.Pt(70, 60))
		s.squares(grid, "#", 0, color.Black)
		s.each(grid, "#.SG", func(b image.Rectangle) {
			s.fill(image.Rect(b.Min.X+side/2, b.Min.Y, b.Min.X+side/2+1, b.Max.Y), color.Gray{176})
			s.fill(image.Rect(b.Min.X, b.Min.Y+side/2, b.Max.X, b.Min.Y+side/2+1), color.Gray{176})
		})
		for n := range 14 { // ticks
			x, y := 70+n*side+side/2, 60+min(n, 8)*side+side/2
			s.fill(image.Rect(x, 60+9*side, x+1, 65+9*side), color.Black)
			s.write(t, strconv.Itoa(n), 13, image.Pt(x-4, 80+9*side), color.Black)
			s.fill(image.Rect(65, y, 70, y+1), color.Black)
			s.write(t, strconv.Itoa(min(n, 8)), 13, image.Pt(52, y+4), color.Black)
		}
		s.marks(grid, 7)
		wantOffered(t, s, parse.Options{}, grid)
	}
}

func TestDimmerWallsAreNotDropped(t *testing.T) {
	t.Parallel()
	for seed := range uint64(3) {
		p, m := plot{wall: 4, passage: 46}, newMaze(seed).withLoops(seed)
		s := p.draw(m).repaint(black, func(x, y int) color.RGBA {
			if x > 150 && y < 204 && y > 4 && x < 350 {
				return color.RGBA{50, 0, 0, 255}
			}
			return color.RGBA{205, 0, 0, 255}
		}).repaint(white, func(int, int) color.RGBA { return black })
		want, options := p.puzzle(t, m)
		wantNoMisreading(t, seed, boardsOffered(t, s, options), want)
	}
}

func TestAnEmptyColumnOfASlightlyTiltedBoardIsNotDropped(t *testing.T) {
	t.Parallel()
	const seed = 1062084
	grid := phototest.Grid(seed)
	wantNoMisreading(t, seed, boardsIn(t, phototest.Ordinary(seed).JPEG(grid), parse.Options{}), grid)
}
