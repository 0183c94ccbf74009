// Package photo reads a tilting board from a picture: a grey border, blue
// blocks, a white ball and a red goal, on a plain floor.
//
// It finds the straight lines in the picture (lines.go), the outlines that they
// close (outline.go) and which of those could be the border (frame.go). It
// flattens that frame and learns its colours (palette.go), chooses the rows and
// columns that the pieces line up with (marks.go, lattice.go), and then looks
// into each cell (balls.go, cells.go) and checks the whole (attempt.go). It
// reports what it saw and what it doubts; whether that makes a puzzle is for
// the caller to say.
package photo

import (
	"errors"
	"slices"
)

// The ways in which a sound picture can fail to show one board.
var (
	ErrNoBoard   = errors.New("no board in the picture")
	ErrTwoBoards = errors.New("more than one board in the picture")
)

// A Size is a number of rows and of columns, each at most MaxSide. The zero
// Size asks for them to be counted.
type Size struct{ Rows, Cols int }

// Read decodes a picture and reads the board in it. The caller should first
// Inspect the data, to learn what decoding it will take.
func Read(data []byte, size Size) (Board, error) {
	picture, err := decode(data)
	if err != nil {
		return Board{}, err
	}
	if min(picture.w, picture.h) < shortestLine {
		return Board{}, ErrNoBoard
	}
	return picture.read(size)
}

func (r raster) read(size Size) (Board, error) {
	var doubtful *Board
	for f, others := range r.frames {
		// Only a frame with a border of its own can settle another's doubts.
		if doubtful != nil && !f.bordered {
			continue
		}
		b, ok := readFrame(r, f, size)
		if !ok || !f.bordered && !b.fits() {
			continue
		}
		if !b.SizeUnsure && len(b.Unsure) == 0 || f.bordered && b.fits() {
			if r.hasBoardBeside(f, others) {
				return Board{}, ErrTwoBoards
			}
			return b, nil
		}
		if doubtful == nil {
			b.SizeUnsure = b.SizeUnsure || !b.fits()
			doubtful = &b
		}
	}
	if doubtful == nil {
		return Board{}, ErrNoBoard
	}
	return *doubtful, nil
}

func (r raster) hasBoardBeside(f frame, others []frame) bool {
	return slices.ContainsFunc(others, func(other frame) bool {
		if !other.bordered || !f.apartFrom(other.quad) {
			return false
		}
		b, ok := readFrame(r, other, Size{})
		return ok && b.fits() && !b.SizeUnsure && len(b.Balls) > 0
	})
}

// frames yields the places to look for a board, likeliest first, each with the
// others that were found at the same scale.
func (r raster) frames(yield func(f frame, others []frame) bool) {
	const triesPerScale, searchSide = 4, 700
	// A smaller copy is quicker and has less noise, but loses a thin border.
	scales := []float64{1, 2}
	if max(r.w, r.h) > searchSide {
		scales = []float64{2, 1}
	}
	for _, scale := range scales {
		searched := r
		if scale == 2 {
			searched = r.halved()
		}
		frames := findFrames(searched)
		frames = frames[:min(len(frames), triesPerScale)]
		for i, f := range frames {
			frames[i] = f.scaled(scale)
		}
		for i, f := range frames {
			if !yield(f, frames[i+1:]) {
				return
			}
		}
	}
	yield(r.wholeFrame(), nil)
}
