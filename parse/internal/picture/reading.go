package picture

import (
	"math"
	"slices"

	"github.com/rollbot/rollbot/solver"
)

// A reading is a board, with how well it accounts for the picture.
type reading struct {
	Board
	grid grid
	// evidence is the length, in sides of a cell, of the boundaries that the
	// reading accounts for. Faults is a like measure of what it does not.
	evidence, faults float64
	// isPerfect means that there is just one way between any two cells, as there seldom is by chance.
	isPerfect bool
}

// score is about the length in pixels of what a reading accounts for. A finer
// lattice accounts for whatever a coarser one does, so the coarser is favoured.
func (r reading) score() float64 {
	edge := float64(2*(r.Rows+r.Cols)) * oneIf(!r.isRinged()) // does as well as a ring
	score := (r.evidence + min(edge, r.evidence) - 2*r.faults) * math.Pow(r.grid.cellSize(), 1.2) * math.Sqrt(r.grid.coherence)
	switch {
	case r.SizeUnsure:
		return 0.5 * score
	case r.isWhole():
		return 1.5 * score
	case r.isPerfect:
		return 1.3 * score
	case r.Unproven && r.Game == "":
		return 0.8 * score
	}
	return score
}

// fits reports whether so little is unaccounted for that the lattice must be right.
func (r reading) fits() bool { return !r.SizeUnsure && r.explainsCells() }

// explainsCells is fits, wherever the board may end. A perfect maze is allowed a rougher texture.
func (r reading) explainsCells() bool {
	return 5*r.faults < r.evidence || r.isPerfect && r.evidence > 100 && len(r.Unsure) == 0 && 2*r.faults < r.evidence
}

// isStrong reports whether no chart or icon would give a reading by chance.
func (r reading) isStrong() bool {
	return r.fits() && (r.Game != "" || !r.Unproven && (r.evidence-float64(len(r.Unsure)) > 60 && (r.grid.coherence > 0.7 || r.isPerfect) || r.grid.photograph))
}

// isWhole reports whether a photograph shows a tilting board, a ball and a goal, and nothing in doubt.
func (r reading) isWhole() bool {
	return r.grid.photograph && r.isStrong() && len(r.Unsure) == 0 && len(r.Marks) == 2 && countOf(r.Marks, Mark.isBall) == 1
}

// isFinal reports whether there is no need to look for the board in another way.
func (r reading) isFinal() bool {
	switch {
	case !r.grid.photograph && r.fits() && len(r.Unsure) == 0 && len(r.Marks) == 2 && r.isRinged():
		return true // the ring would pass for a tilting board's border
	case r.grid.noisy:
		return r.isStrong() && len(r.Unsure) == 0
	case r.Game == "" && len(r.Tiles) <= 200 && !r.HasThinWalls(): // it may be a clear photograph
		return r.fits() && len(r.Unsure) == 0 && len(r.Marks) != 1 && r.grid.coherence > 0.9
	}
	return r.fits() && (r.isStrong() || !r.grid.fillsPicture())
}

// isBoard reports whether a reading is worth showing. The less of a picture it takes up, the more it must have.
func (r reading) isBoard(picture quad) bool {
	within := r.thinWalls() + r.walls() - int(oneIf(r.isRinged()))*2*(r.Rows+r.Cols-2)
	if r.Game == "" && len(r.Marks) < 2 && within < 2 && !r.grid.photograph && len(r.Tiles) > 25 {
		return false
	}
	if r.isStrong() || r.grid.bordered && r.evidence > r.faults {
		return true
	}
	share := r.grid.place().area() / picture.area()
	least := 5 / min(math.Sqrt(share), 0.7) / r.grid.coherence
	if !r.fits() {
		least *= 3
	}
	return min(r.Rows, r.Cols) >= 3 && r.evidence-2*r.faults-float64(len(r.Unsure))/3 > least && r.grid.coherence > 0.45 && (len(r.Marks) >= 2 || r.walls()+r.thinWalls() >= 3)
}

// mayBeChance reports whether a flat picture has too few boundaries to prove so faint a lattice.
func (r reading) mayBeChance() bool {
	isBlurred := r.grid.coherence < 0.72 && r.evidence < 30 && r.grid.pitch() < minRoundPitch
	// Small cells that are nearly square, but not quite, have been stretched to fit what they do not.
	isForced := r.grid.coherence < 0.85 && r.grid.pitch() < 10 && len(r.Tiles) < 200 && r.grid.stretch() > nearlySquare/2 && r.grid.stretch() < 2*nearlySquare
	// Texture makes any lattice faint, but a ball and a goal would not fall in two cells of a wrong one.
	isVouchedFor := r.isPerfect || len(r.Marks) == 2 && len(r.Unsure) == 0 && r.isRinged() && r.evidence > 40
	return !r.grid.photograph && !isVouchedFor && (r.grid.coherence < 0.62 && len(r.changes()) < 50 || isBlurred || isForced)
}

// mayBeAPart reports whether a reading looks like a piece of a board, or of its cells' texture.
func (r reading) mayBeAPart() bool {
	isWall := func(sd side) bool { return r.Tiles[r.grid.index(sd.cell)]&solver.Wall != 0 }
	// In a photograph, a line of blocks right across the board passes for its border.
	endsInBlocks := slices.ContainsFunc(solver.Directions[:], func(d solver.Direction) bool { return shareOf(r.grid.strip(d, 0), isWall) == 1 })
	isTexture := r.WallsUnsure && 10*len(r.Unsure) > len(r.Tiles)
	isDetail := r.Game == "" && len(r.Tiles) <= 16 && 2*r.walls() > len(r.Tiles) && len(r.Marks)+len(r.Unsure) > 2 // no room to roll
	return isTexture || isDetail || r.grid.photograph && endsInBlocks && !r.isRinged()
}

// isSpacedOut reports whether every other column of narrow cells is blank, as the spaces between characters are.
func (r reading) isSpacedOut() bool {
	var walls [2]int // in the even columns and the odd
	for i, tile := range r.Tiles {
		walls[r.grid.cell(i).Col%2] += int(oneIf(tile&solver.Wall != 0))
	}
	return r.grid.across.pitch < 0.75*r.grid.down.pitch && min(walls[0], walls[1]) == 0 && r.walls() >= 6
}

func (r reading) overlaps(other reading) bool { return !r.grid.place().apartFrom(other.grid.place()) }

// isTwinOf reports whether r is another board, of about the same weight.
func (r reading) isTwinOf(best reading) bool {
	return r.fits() && !r.overlaps(best) && r.score() > best.score()/2
}

// contests reports whether r divides the same place differently, and nearly as well.
func (r reading) contests(best reading) bool {
	isAnother := (r.Rows != best.Rows || r.Cols != best.Cols) && math.Abs(math.Log(r.grid.cellSize()/best.grid.cellSize())) > 0.015
	isCutUp := r.grid.cellSize() < 0.6*best.grid.cellSize() && len(best.Marks) == 2 && len(r.Unsure) > len(best.Unsure)
	isClearer := r.fits() && r.evidence > best.evidence && r.grid.coherence > best.grid.coherence+0.1 && !best.grid.photograph
	// A photograph's score is mostly for its marks, which say little of its size.
	tilesBetter := best.grid.photograph && r.grid.photograph && r.fits() && r.walls() >= max(best.walls(), 3) && r.walls() <= best.walls()+1 && r.grid.coherence > best.grid.coherence+0.1
	return best.Game == "" && isAnother && !isCutUp && r.overlaps(best) && (tilesBetter || r.score() > (0.92-0.12*oneIf(isClearer))*best.score())
}

// isDetailOf reports whether the same cells go on, just as clearly, well beyond r.
func (r reading) isDetailOf(whole reading) bool {
	isSame := math.Abs(math.Log(r.grid.cellSize()/whole.grid.cellSize())) < 0.03 && r.overlaps(whole) && !r.grid.photograph && r.Game == ""
	return isSame && (whole.evidence > 1.6*r.evidence || r.WallsUnsure && len(r.Marks) == 0) && len(whole.Tiles) > (r.Rows+2)*(r.Cols+2) && whole.grid.coherence > r.grid.coherence-0.08
}

func (r reading) isRinged() bool {
	ring := maskOf(r.Cols, r.Rows, func(i int) bool { return r.grid.depth(i) == 0 }).members()
	return shareOf(ring, func(i int) bool { return r.Tiles[i]&solver.Wall != 0 }) > 0.8
}

// changes returns the sides that stop a ball.
func (r reading) changes() (sides []side) {
	for sd, j := range r.grid.innerSides() {
		if i := r.grid.index(sd.cell); (r.Tiles[i]^r.Tiles[j])&solver.Wall != 0 || r.Tiles[i]&thinWall(sd.dir) != 0 {
			sides = append(sides, sd)
		}
	}
	return sides
}
