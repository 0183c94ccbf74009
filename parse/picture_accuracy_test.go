package parse_test

import (
	"bytes"
	"flag"
	"image"
	"image/jpeg"
	"image/png"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"golang.org/x/image/draw"

	"github.com/rollbot/rollbot/parse"
	"github.com/rollbot/rollbot/parse/phototest"
	"github.com/rollbot/rollbot/render"
	"github.com/rollbot/rollbot/solver"
	"github.com/rollbot/rollbot/solver/games"
)

var (
	pictureCount = flag.Int("pictures", 1, "how many pictures of each kind TestPictureAccuracy reads")
	pictureSeed  = flag.Uint64("picture-seed", 1, "the seed of the first of them")
)

// TestPictureAccuracy fails on any misreading, even behind a button, and if over a tenth are refused.
func TestPictureAccuracy(t *testing.T) {
	photographs := func(scene func(uint64) phototest.Scene) func(uint64) ([]byte, string) {
		return func(seed uint64) ([]byte, string) {
			grid := phototest.Grid(seed)
			return scene(seed).JPEG(grid), grid
		}
	}
	for name, sample := range map[string]func(seed uint64) (data []byte, want string){
		"ordinary":    photographs(phototest.Ordinary),
		"any colours": photographs(func(seed uint64) phototest.Scene { return phototest.Ordinary(seed).InAnyColours() }),
		"harsh":       photographs(phototest.Harsh),
		"diagrams": func(seed uint64) ([]byte, string) {
			grid := phototest.Grid(seed)
			return degraded(t, phototest.AnyDiagram(seed).Draw(grid), seed), grid
		},
		"thin walls": func(seed uint64) ([]byte, string) {
			grid, want := withThinWalls(t, phototest.Grid(seed))
			return degraded(t, phototest.AnyDiagram(seed).Draw(grid), seed), want
		},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			var exact, asked, refused, misread int
			for i := range uint64(*pictureCount) {
				seed := *pictureSeed + i
				data, want := sample(seed)
				switch boards := boardsIn(t, data, parse.Options{}); {
				case len(boards) == 0:
					refused++
				case !slices.Contains(boards, want):
					misread++
					t.Errorf("seed %d misread as\n%s\nwant\n%s", seed, boards[0], want)
				case len(boards) == 1:
					exact++
				default:
					asked++
				}
			}
			t.Logf("%s: %d exact, %d behind a button, %d refused, %d misread", name, exact, asked, refused, misread)
			if 10*refused > *pictureCount {
				t.Error("too many were refused")
			}
		})
	}
}

// withThinWalls turns a grid's blocks into thin walls, and returns its canonical text too.
func withThinWalls(t *testing.T, grid string) (drawn, text string) {
	t.Helper()
	cells, cols := []byte(strings.ReplaceAll(grid, "\n", "")), strings.Index(grid, "\n")
	setup := solver.Setup{Rows: len(cells) / cols, Cols: cols, Tiles: make([]solver.Tile, len(cells))}
	for i, symbol := range cells {
		switch {
		case symbol == 'S':
			setup.Pieces = []solver.Placement{{Piece: solver.Ball, At: solver.Cell{Row: i / cols, Col: i % cols}}}
		case symbol == 'G':
			setup.Tiles[i] = solver.Goal
		case symbol == '#' && i%2 == 0:
			cells[i], setup.Tiles[i] = '|', solver.WallRight
		case symbol == '#':
			cells[i], setup.Tiles[i] = '_', solver.WallBelow
		}
	}
	puzzle, err := games.New("maze", setup, "")
	if err != nil {
		t.Fatal(err)
	}
	for row := range setup.Rows {
		drawn += string(cells[row*cols:][:cols]) + "\n"
	}
	return drawn, puzzle.Spec().Board.Text()
}

// degraded saves a picture as it is for every third seed, and otherwise scaled and as a JPEG.
func degraded(tb testing.TB, img image.Image, seed uint64) []byte {
	tb.Helper()
	if seed%3 == 0 {
		return asPNG(tb, img)
	}
	dice := rand.New(rand.NewPCG(seed, 0))
	percent := 65 + dice.IntN(55)
	scaled := image.NewRGBA(image.Rectangle{Max: img.Bounds().Size().Mul(percent).Div(100)})
	draw.BiLinear.Scale(scaled, scaled.Rect, img, img.Bounds(), draw.Src, nil)
	var file bytes.Buffer
	if err := jpeg.Encode(&file, scaled, &jpeg.Options{Quality: 65 + dice.IntN(30)}); err != nil {
		tb.Fatal(err)
	}
	return file.Bytes()
}

func TestPictureReadsWhatTheBotDraws(t *testing.T) {
	for name, test := range map[string]struct {
		game solver.GameID
		text string
	}{
		"helpers":          {"maze", "S.#.A\n.B..#\nC..GD"},
		"ball on the goal": {"maze", "#...\n..S#\n.#..\ngoal = [1,2]"},
		"soil and pits":    {"maze", "S:.!.\n.#::.\n!..#G"},
		"thin walls":       {"maze", "+---+---+---+\n| S     |   |\n+   +---+   +\n|     A   G |\n+---+---+---+"},
		"goal on soil":     {"maze", "S:#\n..G\nsoil = [1,2]"},
		"large":            {"maze", "S" + strings.Repeat("#..#...#.", 5) + strings.Repeat("\n."+strings.Repeat("..#......", 5), 2) + "\n" + strings.Repeat("#...", 11) + "G."},
		"large and sparse": {"maze", "S" + strings.Repeat(".", 59) + strings.Repeat("\n"+strings.Repeat(".", 40)+"#"+strings.Repeat(".", 19), 4) + "\n#" + strings.Repeat(".", 58) + "G"},
		"one row":          {"maze", "S..G"},
		"tilt":             {"tilt", "S.#B\n.G..\nB..S"},
		"chess":            {"queen", "rnbqk3/5p2/3*4/8/8/8/1P6/RNBQK3"},
		"solo":             {"solo", "8/8/2N5/8/3R4/2P1K3/8/8"},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			puzzle, err := games.Decode(test.game, test.text, "")
			if err != nil {
				t.Fatal(err)
			}
			for i := range uint64(*pictureCount) {
				readsBack(t, puzzle, *pictureSeed+i)
			}
		})
	}
}

func TestPictureReadsEachKindThatTheBotMakes(t *testing.T) {
	for _, genre := range games.Genres() {
		t.Run(genre.Name, func(t *testing.T) {
			t.Parallel()
			seeds := []uint64{7, 29} // a robot that is not red is the ball; lines meet as a tray's would
			for i := range uint64(*pictureCount) {
				seeds = append(seeds, *pictureSeed+i)
			}
			for _, seed := range seeds {
				puzzle, _, err := solver.Generate(t.Context(), genre, solver.Level(seed%2), seed)
				if err != nil {
					t.Fatal(err)
				}
				readsBack(t, puzzle, seed)
			}
		})
	}
}

func readsBack(t *testing.T, puzzle solver.Puzzle, seed uint64) {
	t.Helper()
	var file bytes.Buffer
	if err := render.PNG(&file, render.Scene{Puzzle: puzzle}); err != nil {
		t.Fatal(err)
	}
	img, err := png.Decode(&file)
	if err != nil {
		t.Fatal(err)
	}
	want := puzzle.Spec()
	reading, err := parse.Picture(degraded(t, img, seed), parse.Options{})
	if err != nil {
		t.Errorf("seed %d: %v\nwant\n%s", seed, err, want.Board.Text())
	} else if got := reading.Puzzle.Spec(); got.Game != want.Game || got.Board.Text() != want.Board.Text() {
		t.Errorf("seed %d: read as %s\n%s\nwant\n%s", seed, got.Game.ID, got.Board.Text(), want.Board.Text())
	}
}

func TestPictureSeesSoilUnderABlurredFlag(t *testing.T) {
	t.Parallel()
	puzzle, err := games.Decode("maze", "S:#\n..G\nsoil = [1,2]", "")
	if err != nil {
		t.Fatal(err)
	}
	readsBack(t, puzzle, 996005)
}
