package picture

import (
	"math"
	"slices"

	"github.com/rollbot/rollbot/solver"
)

// findPaleBall looks for a ball of much the floor's colour, in a photograph that
// shows no other. Only its shading and its shadow give it a round rim.
func (t *tray) findPaleBall(b *Board) {
	const faintest, clearLead, mostCells = 0.9, 1.6, 400
	if len(b.Marks) == 0 || len(b.Marks) > maxMarks || len(b.Unsure) > 2 || t.cells() > mostCells || slices.ContainsFunc(b.Marks, Mark.isBall) {
		return
	}
	var best, next float32
	ball := Mark{Shape: Round}
	for i, tile := range b.Tiles {
		isTile := slices.ContainsFunc(b.Marks, func(m Mark) bool { return m.At == t.cell(i) && m.Shape == Square && m.contrast > faintInk })
		if tile == solver.Wall || isTile {
			continue
		}
		if rim := roundestRim(t.resampled(t.cell(i), -rimMargin, rimSide)); rim > best {
			best, next, ball.At = rim, best, t.cell(i)
		} else {
			next = max(next, rim)
		}
	}
	// Pieces on three sides of a cell pass for a rim, whether a ball is there or not.
	var sides, shut int
	for _, j := range t.neighbours(t.index(ball.At)) {
		sides, shut = sides+1, shut+int(oneIf(b.Tiles[j] == solver.Wall || b.hasMarkAt(t.cell(j))))
	}
	isShutIn := shut >= min(sides, 3)
	// A second mark is more likely the ball than a faint rim is.
	if best > max(faintest*float32(1+oneIf(len(b.Marks) > 1)/2), clearLead*next) && !isShutIn {
		b.Marks = append(slices.DeleteFunc(b.Marks, func(m Mark) bool { return m.At == ball.At }), ball)
	}
}

// A cell is searched for a rim with a margin round it, at 24 pixels to the cell.
const rimMargin, rimSide = 0.25, 36

// roundestRim returns how sharply the colour changes outwards, and not sideways,
// along most of the best circle in a patch.
func roundestRim(patch raster) (best float32) {
	const stray, smallest, largest, mayMiss = 5, 5, 11, sectors / 3
	type spoke struct {
		offset   int
		cos, sin float32
	}
	across := paint(patch.w, patch.h, func(x, y int) colour { return patch.at(x+1, y).minus(patch.at(x-1, y)) })
	down := paint(patch.w, patch.h, func(x, y int) colour { return patch.at(x, y+1).minus(patch.at(x, y-1)) })
	for radius := smallest; radius <= largest; radius++ {
		var spokes [sectors]spoke
		for k := range spokes {
			sin, cos := math.Sincos(2 * math.Pi * float64(k) / sectors)
			spokes[k] = spoke{int(math.Round(sin*float64(radius)))*rimSide + int(math.Round(cos*float64(radius))), float32(cos), float32(sin)}
		}
		for place := range 4 * stray * stray {
			middle := (rimSide/2-stray+place/(2*stray))*rimSide + rimSide/2 - stray + place%(2*stray)
			var changes [sectors]float32
			missed := 0
			for k, sp := range spokes {
				dx, dy := across.pix[middle+sp.offset], down.pix[middle+sp.offset]
				changes[k] = dx.times(sp.cos).plus(dy.times(sp.sin)).length() - 1.7*dy.times(sp.cos).minus(dx.times(sp.sin)).length()
				if changes[k] <= best {
					if missed++; missed > mayMiss {
						break
					}
				}
			}
			if missed <= mayMiss {
				slices.Sort(changes[:])
				best = changes[mayMiss]
			}
		}
	}
	return best
}
