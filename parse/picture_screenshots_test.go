package parse_test

import (
	"image"
	"image/color"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/rollbot/rollbot/parse"
	"github.com/rollbot/rollbot/parse/phototest"
	"github.com/rollbot/rollbot/solver"
)

const (
	scattered = "S.#...#.#.\n#...#.....\n..#...#.#.\n.#..#....#\n...#..#...\n#.#..#..#.\n....#..#..\n.#.#..#..G"
	corridors = "S#.#..#.#..\n#.#..#.#...\n.#.##.#..#.\n#..#.#.##..\n.##.#..#...\n#..#.##..#.\n.#.#.#..#..\n.........G."
)

func (s sketch) disc(box image.Rectangle, c color.Color) {
	for y := box.Min.Y; y < box.Max.Y; y++ {
		for x := box.Min.X; x < box.Max.X; x++ {
			if d := image.Pt(2*x+1, 2*y+1).Sub(box.Min.Add(box.Max)); d.X*d.X+d.Y*d.Y < box.Dx()*box.Dx() {
				s.Set(x, y, c)
			}
		}
	}
}

// thinWalled draws a board of thin walls in a black outline.
func (s sketch) thinWalled(drawn string) {
	s.squares(drawn, ".|_SG", -1, color.Black)
	s.squares(drawn, ".|_SG", 0, color.White)
	s.marks(drawn, 4)
	s.each(drawn, "|", func(b image.Rectangle) { s.fill(image.Rect(b.Max.X-1, b.Min.Y, b.Max.X+1, b.Max.Y), color.Black) })
	s.each(drawn, "_", func(b image.Rectangle) { s.fill(image.Rect(b.Min.X, b.Max.Y-1, b.Max.X, b.Max.Y+1), color.Black) })
}

func wantOffered(t *testing.T, img image.Image, o parse.Options, want string) {
	t.Helper()
	if got := boardsOffered(t, img, o); !slices.Contains(got, want) {
		t.Errorf("got %q, want\n%s", got, want)
	}
}

func TestPictureFindsDimWallsBesideBrightTiles(t *testing.T) {
	t.Parallel()
	s := newSketch(scattered, 28, image.Point{})
	s.fill(s.Rect, color.Gray{32})
	s.squares(scattered, ".", 1, color.Gray{20})
	s.squares(scattered, "#", 1, color.RGBA{32, 42, 60, 255})
	s.squares("...x\n.\n.\n.\n.x", "x", 1, color.RGBA{250, 150, 0, 255})
	s.marks(scattered, 1)
	wantOffered(t, s, parse.Options{Start: &solver.Cell{}, Goal: &solver.Cell{Row: 7, Col: 9}}, scattered)
}

func TestPictureDoesNotTakeOutlinedMarksForThinWalls(t *testing.T) {
	t.Parallel()
	const grid = "..#...#.\n#S..#...\n..#...#.\n.#..#...\n...#..G.\n#.#..#.."
	s := newSketch(grid, 28, image.Point{})
	s.squares(grid, "#", 0, color.Gray{170})
	s.squares(grid, "SG", -1, color.Black)
	s.marks(grid, 1)
	wantOffered(t, s, parse.Options{}, grid)
}

func TestPictureDoesNotTakeATargetForTheBall(t *testing.T) {
	t.Parallel()
	s := newSketch(scattered, 28, image.Point{})
	s.squares(scattered, "#", 0, color.Black)
	s.marks(scattered, 1)
	s.each(scattered, "G", func(box image.Rectangle) { s.disc(box.Inset(8), color.RGBA{255, 230, 0, 255}) })
	wantOffered(t, s, parse.Options{}, scattered)
}

func TestPictureLeavesOutThePanelRoundThinWalls(t *testing.T) {
	t.Parallel()
	drawn, want := withThinWalls(t, corridors)
	s := newSketch(drawn, 16, image.Pt(3, 18))
	s.fill(s.Rect, color.Gray{200})
	s.fill(s.Rect.Inset(2), color.White)
	s.thinWalled(drawn)
	wantOffered(t, s, parse.Options{}, want)
}

func TestPictureDoubtsThinWallsThatRunOffIt(t *testing.T) {
	t.Parallel()
	drawn, _ := withThinWalls(t, corridors)
	drawn = strings.Replace(drawn, ".........G.", "._________.\n...........", 1)
	s := newSketch(drawn, 30, image.Pt(16, 16))
	s.thinWalled(drawn)
	cut := s.SubImage(image.Rect(0, 0, s.Rect.Dx(), 16+8*30+19))
	if got := boardsOffered(t, cut, parse.Options{Start: &solver.Cell{}, Goal: &solver.Cell{Row: 1, Col: 1}}); len(got) > 0 {
		t.Errorf("misread as\n%s", got[0])
	}
}

func TestPictureDoubtsAFewBlurredPatches(t *testing.T) {
	t.Parallel()
	const grid = ".#S\n.##"
	s := newSketch(grid, 90, image.Pt(50, 50))
	s.squares(grid, ".#S", -12, color.Gray{90})
	s.squares(grid, ".S", 0, color.Gray{225})
	s.squares(grid, "#", 0, color.RGBA{40, 75, 160, 255})
	s.each(grid, "S", func(box image.Rectangle) { s.disc(box.Inset(20), color.RGBA{255, 0, 0, 255}) })
	dice := rand.New(rand.NewPCG(1, 0))
	for i := range s.Pix {
		if i%4 < 3 {
			s.Pix[i] ^= uint8(dice.IntN(4))
		}
	}
	if got := boardsOffered(t, s, parse.Options{Goal: &solver.Cell{}}); len(got) > 0 {
		t.Errorf("answered for\n%s", got[0])
	}
}

// wantNoMisreading allows a draft or a refusal, but not an offer of only wrong boards.
func wantNoMisreading(t *testing.T, seed uint64, offered []string, want string) {
	t.Helper()
	if len(offered) > 0 && !slices.Contains(offered, want) {
		t.Errorf("seed %d: misread as\n%s\nwant\n%s", seed, offered[0], want)
	}
}

// readDiagram returns the boards offered for a seed's diagram, and its grid.
func readDiagram(t *testing.T, seed uint64) (offered []string, grid string) {
	t.Helper()
	grid = phototest.Grid(seed)
	return boardsIn(t, degraded(t, phototest.AnyDiagram(seed).Draw(grid), seed), parse.Options{}), grid
}

func TestBlurredDiagramsAreNotMisread(t *testing.T) {
	for name, seed := range map[string]uint64{"marks that blur into the floor": 1024012, "buttons past the page": 1024055, "a small disc with points": 1072069, "buttons as blocks": 1100012} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			offered, grid := readDiagram(t, seed)
			wantNoMisreading(t, seed, offered, grid)
		})
	}
}

func TestAColumnWithOnlyAMarkInItIsKept(t *testing.T) {
	t.Parallel()
	if got, grid := readDiagram(t, 1024001); !slices.Contains(got, grid) {
		t.Errorf("got %q, want\n%s", got, grid)
	}
}
