package parse_test

import (
	"errors"
	"image"
	"image/color"
	"strconv"
	"strings"
	"testing"

	"golang.org/x/image/font"
	"golang.org/x/image/font/gofont/goregular"
	"golang.org/x/image/math/fixed"

	"github.com/rollbot/rollbot/parse"
)

func TestANumberedRouteAlongTheEdgeIsNotACaption(t *testing.T) {
	t.Parallel()
	const grid = "x#########\nxx.......#\n.x########\n.xxxx.#..#\n####x#####\n...#x#....\n####xx####\n#....xxxxx\n#########x\nxxxxxxxxxx"
	s := newSketch(grid, 32, image.Pt(70, 70))
	s.fill(s.Rect, color.Gray{240})
	s.squares(grid, ".#x", -1, color.Black)
	s.squares(grid, ".", 1, color.White)
	s.squares(grid, "#", 1, color.Gray{128})
	s.squares(grid, "x", 1, color.RGBA{0, 0, 255, 255})
	pen, step := font.Drawer{Dst: s, Src: image.White, Face: newFace(t, goregular.TTF, 20)}, 9
	s.each(grid, "x", func(box image.Rectangle) {
		pen.Dot, step = fixed.P(box.Min.X+2, box.Min.Y+21), step+1
		pen.DrawString(strconv.Itoa(step))
	})
	_, err := parse.Picture(asPNG(t, s), parse.Options{})
	if fault, ok := errors.AsType[*parse.Error](err); !ok || len(strings.Fields(fault.Draft)) != 10 {
		t.Errorf("got %#v, want a draft of ten rows", err)
	}
}

func TestADiscThatIsLargerThanItsCellOpensNoDoor(t *testing.T) {
	t.Parallel()
	m, p := newMaze(5), plot{wall: 10, passage: 10}
	s := p.draw(m)
	s.disc(p.box(image.Pt(1, 1)).Inset(-5), color.RGBA{200, 20, 30, 255})
	s.disc(p.box(image.Pt(3, 3)).Inset(-5), color.RGBA{30, 160, 40, 255})
	want, _ := p.puzzle(t, m)
	wantOffered(t, s, parse.Options{}, want)
}

func TestTargetsInTheCornersOfThinWallsAreNotBlocks(t *testing.T) {
	t.Parallel()
	const grid = "S.........\n...a....b.\n.c........\n.....d....\n..........\n..b....a..\n..........\n....c...d.\n.a........\n.........."
	brown := color.RGBA{160, 85, 65, 255}
	s := newSketch(grid, 30, image.Pt(6, 6))
	s.fill(s.Rect, brown)
	s.each(grid, ".Sabcd", func(b image.Rectangle) { s.fill(image.Rect(b.Min.X+1, b.Min.Y+1, b.Max.X, b.Max.Y), color.White) })
	s.each(grid, "abcd", func(b image.Rectangle) {
		s.fill(image.Rect(b.Min.X-3, b.Min.Y, b.Min.X+3, b.Max.Y), brown)
		s.fill(image.Rect(b.Min.X, b.Max.Y-3, b.Max.X, b.Max.Y+3), brown)
	})
	s.squares(grid, "ab", 5, color.RGBA{190, 30, 30, 255})
	s.squares(grid, "cd", 5, color.RGBA{30, 110, 200, 255})
	s.each(grid, "S", func(b image.Rectangle) { s.disc(b.Inset(5), color.Black) })
	got := boardsOffered(t, s, parse.Options{Start: cellAt(0, 0), Goal: cellAt(1, 3), Floor: "?"})
	if len(got) != 1 || strings.Count(got[0], "|") != 2*10+9 {
		t.Errorf("got %q, want a board with nine upright walls", got)
	}
}

func TestTheSpacesBetweenSymbolsAreNotColumns(t *testing.T) {
	t.Parallel()
	m := newMaze(2)
	s := sketch{RGBA: image.NewRGBA(image.Rect(0, 0, 60*len(m.squares[0]), 20*len(m.squares)+40).Inset(-30))}
	s.fill(s.Rect, color.Gray{120})
	s.fill(s.Rect.Inset(30), color.Gray{20})
	for y, row := range m.squares {
		for x, symbol := range row {
			paint := color.RGBA{235, 235, 235, 255}
			if symbol == '#' && (x*x+3*y)%11 == 0 {
				paint = color.RGBA{200, 90, 50, 255}
			}
			s.fill(image.Rect(0, 0, 20, 20).Add(image.Pt(20+60*x, 20+20*y)), paint)
		}
	}
	if got := boardsOffered(t, s, parse.Options{Start: cellAt(1, 1), Goal: cellAt(4, 1), Floor: "?", Walls: "#"}); len(got) > 0 {
		t.Errorf("read as\n%s", got[0])
	}
}

func TestAMarginBesideTheWayOutIsNotARow(t *testing.T) {
	t.Parallel()
	m, p := newMaze(4), plot{wall: 3, passage: 27}
	m.squares[len(m.squares)-1][len(m.squares[0])-2] = '.'
	s := p.draw(m)
	s = s.onPage(image.Rectangle{image.Pt(-8, -12), s.Rect.Max.Add(image.Pt(0, 28))}, color.White)
	s.fill(image.Rect(s.Rect.Max.X-3, 0, s.Rect.Max.X, s.Rect.Max.Y), color.Black)
	s.fill(image.Rect(s.Rect.Min.X, s.Rect.Max.Y-2, s.Rect.Max.X, s.Rect.Max.Y), color.Black)
	want, options := p.puzzle(t, m)
	wantOffered(t, s, options, want)
}

func TestACaveIsNotCutOffWhereItMeetsSolidRock(t *testing.T) {
	t.Parallel()
	const grid = "##########\n##########\n##########\n##########\n######..##\n##......G#\n#S.......#\n#.......##\n##...#####\n##########"
	for _, margin := range []int{0, 12} {
		s := newSketch(grid, 37, image.Pt(margin, margin))
		s.squares(grid, "#", 0, color.Black)
		s.marks(grid, 6)
		wantOffered(t, s, parse.Options{}, grid)
		wantNoMisreading(t, 0, boardsOffered(t, s, parse.Options{Rows: 10, Cols: 10}), grid)
	}
}

func TestAMazeThatIsHalfDugIsNotCutOff(t *testing.T) {
	t.Parallel()
	m, p := newMaze(3), plot{wall: 2, passage: 24, margin: 6}
	m.squares[2][1], m.squares[1][2], m.squares[2][3], m.squares[3][2] = '.', '.', '.', '.' // a loop
	for y, row := range m.squares {
		m.squares[y] = append(row, [2]string{"####", ".#.#"}[y%2]...)
	}
	want, options := p.puzzle(t, m)
	wantNoMisreading(t, 0, boardsOffered(t, p.draw(m), options), want)
}

func TestARoutesEndOverANumberIsNotAMark(t *testing.T) {
	t.Parallel()
	m, p := newMaze(2), plot{wall: 6, passage: 44, margin: 2}
	s := p.draw(m)
	pen := font.Drawer{Dst: s, Src: image.Black, Face: newFace(t, goregular.TTF, 14)}
	for y := 1; y < len(m.squares); y += 2 {
		for x := 1; x < len(m.squares[0]); x += 2 {
			box := p.box(image.Pt(x, y))
			s.fill(box, color.RGBA{255, uint8(255 - x - y), uint8(255 - 3*x - 3*y), 255})
			for line, text := range []string{strconv.Itoa(y/2) + " " + strconv.Itoa(x/2), strconv.Itoa(x + y)} {
				pen.Dot = fixed.P(box.Min.X+12, box.Min.Y+17+20*line)
				pen.DrawString(text)
			}
		}
	}
	for i := 2; i < len(m.route); i += 2 {
		s.fill(p.box(m.route[i]).Inset(20).Union(p.box(m.route[i-2]).Inset(20)), color.RGBA{255, 0, 0, 255})
	}
	_, err := parse.Picture(asPNG(t, s), parse.Options{})
	if err == nil || !strings.Contains(err.Error(), "no ball or goal") {
		t.Errorf("got %v, want a board with no marks", err)
	}
}

func TestTwoMazesAreNotJoinedByThePageBetweenThem(t *testing.T) {
	t.Parallel()
	rows := strings.Fields(strings.NewReplacer("S", ".", "G", ".").Replace(newMaze(1).grid()))
	for y, row := range rows {
		rows[y] = row + "." + row
	}
	rows[1] = strings.Replace(rows[1], "#.#", "...", 1+strings.Count(rows[1][:len(rows[1])/2], "#.#"))
	grid := strings.Join(rows, "\n")
	s := newSketch(grid, 20, image.Point{})
	s.squares(grid, "#", 0, color.Black)
	wantRefusal(t, asPNG(t, s), "more than one board")
}

func TestGaugesAreNotABoard(t *testing.T) {
	t.Parallel()
	const grid = ".########\n.........\nS########\n.........\nG########\n........."
	s := newSketch(grid, 26, image.Point{})
	s.squares(grid, "#", 0, color.Black)
	s.marks(grid, 4)
	if got := boardsOffered(t, s, parse.Options{}); len(got) > 0 {
		t.Errorf("got %q, want no answer", got)
	}
}

func TestAFloorPlanDoesNotShowItsCells(t *testing.T) {
	t.Parallel()
	s := sketch{RGBA: image.NewRGBA(image.Rect(0, 0, 97, 76))}
	s.fill(s.Rect, color.Black)
	s.fill(image.Rect(1, 1, 96, 75), color.White)
	s.fill(image.Rect(33, 1, 68, 60), color.Black)
	s.fill(image.Rect(10, 39, 68, 60), color.Black)
	wantNoMisreading(t, 0, boardsOffered(t, s, parse.Options{Start: cellAt(1, 1), Goal: cellAt(2, 2)}), "")
}

func TestABlotIsNotAnswered(t *testing.T) {
	t.Parallel()
	s := newSketch(strings.Repeat(strings.Repeat(".", 29)+"\n", 29), 1, image.Point{})
	s.disc(s.Rect.Inset(5), color.RGBA{63, 72, 204, 255})
	if got := boardsOffered(t, s, parse.Options{Start: cellAt(10, 10), Goal: cellAt(10, 12)}); len(got) > 0 {
		t.Errorf("read as\n%s", got[0])
	}
}

func TestSmallPixelLettersAreNotAnswered(t *testing.T) {
	t.Parallel()
	const letters = ".####..##..##\n##..##.##..##\n##..##.##..##\n##..##.##..##\n##..##.##..##\n##..##.##..##\n##..##.##..##\n.####...####."
	s := newSketch(letters, 10, image.Pt(300, 250))
	s.fill(s.Rect, color.Black)
	s.squares(letters, "#", 0, color.RGBA{170, 0, 0, 255})
	wantNoMisreading(t, 0, boardsOffered(t, s, parse.Options{Start: cellAt(2, 1), Goal: cellAt(4, 1)}), "")
}

func TestBarsOfOneHeightAreNotABoard(t *testing.T) {
	t.Parallel()
	grid := "........." + strings.Repeat("\n#.#.#.#.#", 5)
	s := newSketch(grid, 30, image.Point{})
	s.squares(grid, "#", 0, color.Black)
	if got := boardsOffered(t, s, parse.Options{Start: cellAt(0, 0), Goal: cellAt(5, 1)}); len(got) > 0 {
		t.Errorf("read as\n%s", got[0])
	}
}
