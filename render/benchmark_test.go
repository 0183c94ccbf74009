package render_test

import (
	"bytes"
	"testing"

	"github.com/rollbot/rollbot/render"
)

func BenchmarkEmoji(b *testing.B) {
	s := fifteenRolls(b)
	s.Steps = s.Steps[:3] // the whole route crosses itself, which emoji cannot show
	b.ReportAllocs()
	for b.Loop() {
		if _, ok := render.Emoji(s); !ok {
			b.Fatal("declined")
		}
	}
}

func BenchmarkPNG(b *testing.B) {
	benchmarkPictures(b, func(out *bytes.Buffer, s render.Scene) error { return render.PNG(out, s) })
}

func BenchmarkGIF(b *testing.B) {
	benchmarkPictures(b, func(out *bytes.Buffer, s render.Scene) error { return render.GIF(out, s, roomy) })
}

func benchmarkPictures(b *testing.B, draw func(*bytes.Buffer, render.Scene) error) {
	for _, c := range []struct {
		name  string
		scene func(testing.TB) render.Scene
	}{
		{"10x10", fifteenRolls},
		{"chess", func(t testing.TB) render.Scene { return solved(chess(t, "7q/8/3#4/8/8/5#2/8/1N6")) }},
		{"100x100", func(t testing.TB) render.Scene { return winding(t, 100, 10) }},
		{"3000x3000", func(t testing.TB) render.Scene { return winding(t, 3000, 80) }},
	} {
		b.Run(c.name, func(b *testing.B) {
			s := c.scene(b)
			var out bytes.Buffer
			b.ReportAllocs()
			for b.Loop() {
				out.Reset()
				if err := draw(&out, s); err != nil {
					b.Fatal(err)
				}
			}
			b.ReportMetric(float64(len(s.Steps)), "moves")
			b.ReportMetric(float64(out.Len())/1024, "KiB")
		})
	}
}
