package render_test

import (
	"bytes"
	"image"
	"image/gif"
	"image/png"
	"iter"
	"slices"
	"testing"

	"github.com/rollbot/rollbot/render"
)

// roomy is an upload limit that no test's animation reaches.
const roomy = 8 << 20

func film(t *testing.T, s render.Scene, maxBytes int) (animation *gif.GIF, size int) {
	t.Helper()
	var out bytes.Buffer
	if err := render.GIF(&out, s, maxBytes); err != nil {
		t.Fatal(err)
	}
	if size = out.Len(); size > maxBytes {
		t.Errorf("%d bytes, over the limit of %d", size, maxBytes)
	}
	animation, err := gif.DecodeAll(&out)
	if err != nil {
		t.Fatal(err)
	}
	return animation, size
}

// screens yields what a viewer sees after each frame, in one reused image.
func screens(animation *gif.GIF) iter.Seq[*image.Paletted] {
	return func(yield func(*image.Paletted) bool) {
		screen := image.NewPaletted(animation.Image[0].Rect, animation.Image[0].Palette)
		for _, frame := range animation.Image {
			for i, index := range frame.Pix {
				if _, _, _, alpha := frame.Palette[index].RGBA(); alpha > 0 {
					screen.SetColorIndex(frame.Rect.Min.X+i%frame.Stride, frame.Rect.Min.Y+i/frame.Stride, index)
				}
			}
			if !yield(screen) {
				return
			}
		}
	}
}

func lastScreen(animation *gif.GIF) (last *image.Paletted) {
	for screen := range screens(animation) {
		last = screen
	}
	return last
}

func TestGIFRollsTheBallAndLeavesATrail(t *testing.T) {
	animation, _ := film(t, solved(maze(t, "S.....G")), roomy)
	var places, trails []int
	for screen := range screens(animation) {
		ball, pixels := locate(screen, red)
		if pixels < 1000 || pixels > 1700 {
			t.Errorf("frame %d has %d pixels of ball, which is not one ball", len(places), pixels)
		}
		_, trail := locate(screen, blue)
		places, trails = append(places, ball.X), append(trails, trail)
	}
	if !slices.IsSorted(places) || len(slices.Compact(places)) < 8 {
		t.Errorf("the ball does not roll smoothly to the right: %v", places)
	}
	if !slices.IsSorted(trails) || trails[0] != 0 || trails[len(trails)-1] < 1000 {
		t.Errorf("the trail does not grow from nothing: %v", trails)
	}
}

// The last screen is the sum of every frame, so it shows any smear left on the way.
func TestGIFEndsOnTheFinalPosition(t *testing.T) {
	scenes := showcase(t)
	for _, name := range []string{"solved", "bad-move", "helpers", "chess"} {
		t.Run(name, func(t *testing.T) {
			animation, _ := film(t, scenes[name], roomy)
			got := lastScreen(animation)
			var encoded bytes.Buffer
			if err := png.Encode(&encoded, got); err != nil {
				t.Fatal(err)
			}
			want := decodePNG(t, golden(t, "pictures/"+name+"-last-frame.png", encoded.Bytes()))
			if n := differences(t, got, want); n > tolerated {
				t.Errorf("%d pixels differ; run with -update and look at the picture", n)
			}
		})
	}
}

func TestGIFLoopsWithOnePaletteAndSmallFrames(t *testing.T) {
	animation, _ := film(t, fifteenRolls(t), 300<<10)
	if animation.LoopCount != 0 || len(animation.Image) < 15*5 {
		t.Errorf("%d frames, with a loop count of %d", len(animation.Image), animation.LoopCount)
	}
	whole := animation.Image[0]
	for i, frame := range animation.Image[1:] {
		if !slices.Equal(frame.Palette, whole.Palette) {
			t.Errorf("frame %d has a palette of its own", i+1)
		}
		if len(frame.Pix) > len(whole.Pix)/8 {
			t.Errorf("frame %d redraws %v", i+1, frame.Rect)
		}
	}
	// Browsers slow down frames of under two hundredths of a second.
	if least, last := slices.Min(animation.Delay), animation.Delay[len(animation.Delay)-1]; least < 2 || last < 200 {
		t.Errorf("the shortest delay is %d and the last %d", least, last)
	}
}

func TestGIFSpeedsUpToFit(t *testing.T) {
	s := solved(maze(t, "S.....#/......./#....G."))
	full, size := film(t, s, roomy)
	quick, _ := film(t, s, size*2/3)
	if len(quick.Image) >= len(full.Image) {
		t.Errorf("%d frames in less room, against %d", len(quick.Image), len(full.Image))
	}
	if n := differences(t, lastScreen(quick), lastScreen(full)); n > tolerated {
		t.Errorf("sped up, it ends differently in %d pixels", n)
	}

	var out bytes.Buffer
	if err := render.GIF(&out, solved(maze(t, "S.G")), 100); err == nil || out.Len() > 0 {
		t.Errorf("in 100 bytes, it wrote %d and returned %v", out.Len(), err)
	}
}

func TestGIFPlaysLongRoutesToTheEnd(t *testing.T) {
	toAndFro := played(t, maze(t, "S....../......G"), "R L D U R D")
	toAndFro.Steps = append(slices.Repeat(toAndFro.Steps[:4], 5000), toAndFro.Steps[4:]...)
	for name, s := range map[string]render.Scene{"overview": winding(t, 601, 8), "to and fro": toAndFro} {
		animation, _ := film(t, s, 200<<10)
		hundredths := 0
		for _, delay := range animation.Delay {
			hundredths += delay
		}
		last := lastScreen(animation)
		start, _ := locate(animation.Image[0], red)
		if ball, _ := locate(last, red); hundredths > 30*100 || ball.Y <= start.Y {
			t.Errorf("%s: after %d s the ball has gone from %v to %v", name, hundredths/100, start, ball)
		}
	}
}

func TestGIFOfNoMovesIsAStill(t *testing.T) {
	if animation, _ := film(t, showcase(t)["impossible"], roomy); len(animation.Image) != 1 {
		t.Errorf("%d frames", len(animation.Image))
	}
}
