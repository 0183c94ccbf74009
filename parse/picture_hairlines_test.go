package parse_test

import (
	"bytes"
	"fmt"
	"image"
	"image/color"
	"math/rand/v2"
	"strings"
	"testing"

	"codeberg.org/go-fonts/dejavu/dejavusansmono"

	"github.com/rollbot/rollbot/parse"
)

// typed draws a maze with | and -, the given posts, and rooms as wide as their text.
func (m maze) typed(post string, room func(n int) string) string {
	width := len(room(0))
	var text strings.Builder
	for y, row := range m.squares {
		for x, symbol := range row {
			across, down := "-", "|"
			if symbol != '#' {
				across, down = " ", " "
			}
			text.WriteString([]string{post, strings.Repeat(across, width), down, room(y/2*(len(row)/2) + x/2)}[x%2+y%2*2])
		}
		text.WriteString("\n")
	}
	return text.String()
}

// underscored draws a maze with | and _, on one line for each row.
func (m maze) underscored() string {
	lines := []string{strings.Repeat(" _", len(m.squares[0])/2)}
	for y := 1; y < len(m.squares); y += 2 {
		line := bytes.Repeat([]byte{' '}, len(m.squares[y]))
		for x := range line {
			if m.squares[y+x%2][x] == '#' {
				line[x] = "|_"[x%2]
			}
		}
		lines = append(lines, string(line))
	}
	return strings.Join(lines, "\n")
}

func blankRoom(int) string { return "   " }

// printed types some text in a terminal that just fits it, with lines so many pixels apart.
func printed(t *testing.T, text string, leading int) sketch {
	t.Helper()
	s := sketch{RGBA: image.NewRGBA(image.Rect(0, 0, 620, leading*(strings.Count(text, "\n")+2)))}
	s.fill(s.Rect, color.Gray{20})
	s.typeLines(text, newFace(t, dejavusansmono.TTF, 15), color.White, image.Pt(6, 20), leading)
	return s
}

func TestPictureReadsAMazeOfTypedLines(t *testing.T) {
	for name, draw := range map[string]func(maze) string{
		"underscores": maze.underscored,
		"no posts":    func(m maze) string { return m.typed(" ", blankRoom) },
		"numbered":    func(m maze) string { return m.typed("+", func(n int) string { return fmt.Sprintf("%3d ", n) }) },
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			for seed := range uint64(4) {
				for _, m := range []maze{newMaze(seed), newMaze(seed).withLoops(seed)} {
					want, options := plot{wall: 1}.puzzle(t, m)
					wantAnswer(t, printed(t, draw(m), 18+2*int(seed%3)), options, want)
				}
			}
		})
	}
}

func TestAPromptBesideATypedMazeIsNotARow(t *testing.T) {
	t.Parallel()
	for seed := range uint64(8) {
		m := newMaze(seed).withLoops(seed)
		m.squares[0][1], m.squares[len(m.squares)-1][len(m.squares[0])-2] = '.', '.'
		want, options := plot{wall: 1}.puzzle(t, m)
		wantAnswer(t, printed(t, "$ java Maze 11 12\n"+m.typed("+", func(int) string { return "   "[:1+seed%3] })+"user@host:~/maze$", 18), options, want)
	}
}

func TestALetterAtOneSideOfATypedRoomIsAMark(t *testing.T) {
	t.Parallel()
	m := newMaze(1).withLoops(1)
	last := len(m.squares)/2*(len(m.squares[0])/2) - 1
	text := m.typed("+", func(n int) string { return fmt.Sprintf("%-2s", map[int]string{0: "S", last: "G"}[n]) })
	wantAnswer(t, printed(t, text, 18), parse.Options{}, m.thinPuzzle(t).Spec().Board.Text())
}

func TestTwoMazesOfTypedLinesAreNotOneBoard(t *testing.T) {
	t.Parallel()
	for seed := range uint64(3) {
		draw := func(seed uint64) string {
			return digMaze(rand.New(rand.NewPCG(seed, 0)), image.Pt(7, 7)).typed("+", blankRoom)
		}
		for _, leading := range []int{18, 21} {
			s := printed(t, draw(seed)+"$ python maze.py\n"+draw(seed+9), leading)
			if got := boardsOffered(t, s, parse.Options{Start: cellAt(1, 1), Goal: cellAt(3, 3)}); len(got) > 0 {
				t.Errorf("seed %d: read as\n%s", seed, got[0])
			}
		}
	}
}

func TestTheLettersOfASmallTypedMazeRaiseNoDoubt(t *testing.T) {
	t.Parallel()
	for seed := range uint64(3) {
		m := digMaze(rand.New(rand.NewPCG(seed, 0)), image.Pt(5, 4))
		text := m.typed("+", func(n int) string { return fmt.Sprintf(" %1s ", map[int]string{0: "S", 19: "G"}[n]) })
		wantAnswer(t, printed(t, text, 21), parse.Options{}, m.thinPuzzle(t).Spec().Board.Text())
	}
}
