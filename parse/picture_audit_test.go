package parse_test

import (
	"image"
	"image/color"
	"strings"
	"testing"

	"github.com/rollbot/rollbot/parse"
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
	wantNoMisreading(t, 0, boardsOffered(t, s, parse.Options{Start: cellAt(0, 0), Goal: cellAt(0, 8)}), strings.NewReplacer("x", ".", ".G", "G.").Replace(grid))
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
