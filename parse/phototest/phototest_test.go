package phototest_test

import (
	"bytes"
	"fmt"
	"image/jpeg"
	"strings"
	"testing"

	"github.com/rollbot/rollbot/parse/phototest"
)

func ExampleJPEG() {
	photograph := phototest.JPEG("S..#\n.#..\n...G", 7)
	config, err := jpeg.DecodeConfig(bytes.NewReader(photograph))
	fmt.Println(config.Width, config.Height, err)
	// Output: 480 360 <nil>
}

func TestTheSeedDecidesThePicture(t *testing.T) {
	draw := func(seed uint64) []byte {
		scene := phototest.Harsh(seed)
		scene.Width, scene.Height = 64, 48
		return scene.JPEG("S#\n.G")
	}
	first, again, other := draw(1), draw(1), draw(2)
	if !bytes.Equal(first, again) || bytes.Equal(first, other) {
		t.Error("want the same picture from the same seed, and another from another")
	}
}

func TestGridsHaveOneBallAndOneGoal(t *testing.T) {
	for seed := range uint64(100) {
		if grid := phototest.Grid(seed); strings.Count(grid, "S") != 1 || strings.Count(grid, "G") != 1 {
			t.Errorf("seed %d gave\n%s", seed, grid)
		}
	}
}
