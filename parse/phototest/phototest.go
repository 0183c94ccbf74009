// Package phototest draws synthetic photographs of tilting boards, for tests.
// The same grid and seed always give the same picture.
//
// A grid has one line for each row: # is a block, . the floor, S a ball, G the
// goal, and * a ball that stands on the goal, with some red showing round it.
// For a ball that hides the goal altogether, use S and no G.
package phototest

import (
	"bytes"
	"image"
	"image/jpeg"
	"math/rand/v2"
)

// JPEG returns a photograph of grid in ordinary conditions.
func JPEG(grid string, seed uint64) []byte { return Ordinary(seed).JPEG(grid) }

// Grid returns a random board of 4 to 12 rows and columns, with one ball and
// one goal. It may have no solution.
func Grid(seed uint64) string {
	d := newDice(seed, gridStream)
	rows, cols, density := 4+d.IntN(9), 4+d.IntN(9), d.between(0.08, 0.4)
	cells := bytes.Repeat([]byte{'.'}, rows*cols)
	order := d.Perm(len(cells))
	cells[order[0]], cells[order[1]] = 'S', 'G'
	for _, i := range order[2 : 2+int(density*float64(len(cells)))] {
		cells[i] = '#'
	}
	lines := make([][]byte, rows)
	for row := range lines {
		lines[row] = cells[row*cols : (row+1)*cols]
	}
	return string(bytes.Join(lines, []byte("\n")))
}

// JPEG returns a photograph of grid, stored as the scene's Orientation says.
func (s Scene) JPEG(grid string) []byte {
	var file bytes.Buffer
	if err := jpeg.Encode(&file, stored(s.Draw(grid), s.Orientation), &jpeg.Options{Quality: s.Quality}); err != nil {
		panic(err) // only a picture too large for JPEG can fail
	}
	exif := []byte("\xff\xd8\xff\xe1\x00\x22Exif\x00\x00" + // start of image, then an APP1 segment
		"MM\x00\x2a\x00\x00\x00\x08\x00\x01" + // a big-endian TIFF directory with one entry
		"\x01\x12\x00\x03\x00\x00\x00\x01\x00") // Orientation, which is one short
	exif = append(exif, byte(s.Orientation), 0, 0, 0, 0, 0, 0)
	return append(exif, file.Bytes()[2:]...)
}

// stored returns the pixels that a viewer turns back into img, given an EXIF orientation.
func stored(img *image.RGBA, orientation int) *image.RGBA {
	if orientation <= 1 {
		return img
	}
	w, h := img.Rect.Dx(), img.Rect.Dy()
	out := image.NewRGBA(img.Rect)
	if orientation >= 5 {
		out = image.NewRGBA(image.Rect(0, 0, h, w))
	}
	for y := range h {
		for x := range w {
			left, right, top, bottom := x, w-1-x, y, h-1-y
			// EXIF names the sides of the scene on which the first column and the first row lie.
			at := [...]image.Point{
				2: {right, top}, 3: {right, bottom}, 4: {left, bottom},
				5: {top, left}, 6: {top, right}, 7: {bottom, right}, 8: {bottom, left},
			}[orientation]
			out.SetRGBA(at.X, at.Y, img.RGBAAt(x, y))
		}
	}
	return out
}

// Each use of a seed has its own stream, so that changing one leaves the others alone.
const (
	gridStream = iota
	sceneStream
	harshStream
	drawStream
)

type dice struct{ *rand.Rand }

func newDice(seed, stream uint64) dice { return dice{rand.New(rand.NewPCG(seed, stream))} }

func (d dice) between(low, high float64) float64 { return low + (high-low)*d.Float64() }
func (d dice) within(limit float64) float64      { return d.between(-limit, limit) }

// sometimes returns value with the given chance, and otherwise zero.
func (d dice) sometimes(chance, value float64) float64 {
	if d.Float64() < chance {
		return value
	}
	return 0
}
