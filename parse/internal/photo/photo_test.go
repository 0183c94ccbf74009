package photo

import (
	"flag"
	"image/color"
	"slices"
	"testing"

	"github.com/rollbot/rollbot/parse/phototest"
	"github.com/rollbot/rollbot/solver"
)

var (
	boards    = flag.Int("boards", 2, "how many harsh photographs TestHarshPhotographs reads")
	firstSeed = flag.Uint64("seed", 50004, "the seed of the first of them") // in which a grid line is very like the border
)

func (b Board) isSure() bool {
	return !b.SizeUnsure && len(b.Unsure) == 0 && len(b.Balls) == 1 && slices.Contains(b.Tiles, solver.Goal)
}

func TestHarshPhotographs(t *testing.T) {
	t.Parallel()
	var exact, refused, misread int
	for i := range uint64(*boards) {
		seed := *firstSeed + i
		grid := phototest.Grid(seed)
		switch b, err := Read(phototest.Harsh(seed).JPEG(grid), Size{}); {
		case err != nil || !b.isSure():
			refused++
			t.Logf("seed %d refused", seed)
		case b.String() == grid:
			exact++
		default:
			misread++
			t.Errorf("seed %d misread as\n%v\nwant\n%s", seed, b, grid)
		}
	}
	t.Logf("%d exact, %d refused, %d misread", exact, refused, misread)
	if 100*exact < 95**boards {
		t.Errorf("only %d of %d were read exactly", exact, *boards)
	}
}

func TestAwkwardBoards(t *testing.T) {
	const (
		open   = "#..G.\n..#..\n.S..#\n...#."
		walled = "######\n#S..##\n##.G.#\n######"
	)
	grey := func(level uint8) color.RGBA { return color.RGBA{level, level, level, 255} }
	for name, test := range map[string]struct {
		grid   string
		change func(*phototest.Scene)
	}{
		"floor the same as the border": {open, func(s *phototest.Scene) { s.Floor = s.Border }},
		"table the same as the border": {open, func(s *phototest.Scene) { s.Table = s.Border }},
		"grid lines and small blocks":  {open, func(s *phototest.Scene) { s.Floor, s.GridLines, s.BlockSide = grey(195), -0.4, 0.7 }},
		"brick floor in shadow":        {open, func(s *phototest.Scene) { s.Floor, s.Shadow = color.RGBA{175, 90, 75, 255}, 0.4 }},
		"more blocks than navy floor":  {walled, func(s *phototest.Scene) { s.Floor = color.RGBA{22, 32, 70, 255} }},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			scene := phototest.Ordinary(2)
			scene.Width, scene.Height, scene.Turn, scene.Keystone = 320, 240, -15, 0.2
			test.change(&scene)
			if b, err := Read(scene.JPEG(test.grid), Size{}); err != nil || !b.isSure() || b.String() != test.grid {
				t.Errorf("got %#v, %v; want\n%s", b, err, test.grid)
			}
		})
	}
}
