package picture

import (
	"math"
	"slices"

	"github.com/rollbot/rollbot/solver"
)

// isSettled reports whether a flat picture is so well accounted for that no other lattice need be tried.
func (r reading) isSettled() bool {
	switch {
	case !r.fits() || r.grid.photograph:
		return false
	case r.Game != "":
		return len(r.Unsure) == 0 || r.Unproven
	case r.Unproven || r.odds <= 0.6 || len(r.Unsure) > len(r.ThirdKind) || r.isLoose():
		return false
	}
	isVouched := r.isVouchedFor()
	isAmple := r.evidence > 100 || r.evidence+r.border/2 > 25 && (r.isPerfect || isVouched && !r.WallsUnsure)
	isClean := 10*r.faults < r.evidence || r.isPerfect || (isVouched || r.isRuled && r.HasThinWalls()) && 5*r.faults < r.evidence
	return isAmple && isClean && r.sealed < 0.1+0.4*oneIf(r.isRuled || isVouched)
}

// isEnough reports whether a board fits so well that another lattice would only have the same doubts.
func (r reading) isEnough() bool {
	return r.isSettled() || r.isFaultless() || r.fits() && !r.grid.photograph && r.evidence > 300 && 12*r.faults < r.evidence && r.odds > 0.9 && r.grid.coherence > 0.7 && !r.isLoose()
}

// isFaultless reports whether a small flat board, which takes up much of its picture, leaves nothing to account for.
func (r reading) isFaultless() bool {
	isClean := r.fits() && !r.grid.photograph && !r.Unproven && !r.WallsUnsure && len(r.Unsure) == 0 && r.faults < 0.5 && r.odds > 0.9 && r.sealed < 0.2
	return isClean && r.evidence >= 10 && r.grid.stretch() < 3*nearlySquare && 4*r.grid.place().area() > float64(len(r.grid.levels[0].pix)) && !r.isSlight()
}

// isFinal reports whether there is no need to look for the board in another way.
func (r reading) isFinal() bool {
	switch {
	case r.mayBeTilted():
		return false
	case !r.grid.photograph && r.fits() && len(r.Unsure) == 0 && len(r.Marks) == 2 && r.isRinged():
		return true // the ring would pass for a tilting board's border
	case r.isFaultless() && r.HasThinWalls():
		return true
	case !r.grid.noisy && r.evidence > 300 && r.grid.coherence > 0.5 && 4*r.faults < r.evidence:
		return true
	case r.isEnough() && (!r.grid.noisy || r.evidence > 100):
		return true
	case r.grid.noisy:
		return r.isStrong() && len(r.Unsure) == 0 && (!r.grid.photograph || r.grid.bordered && slices.ContainsFunc(r.Marks, Mark.isBall))
	case r.Game == "" && len(r.Tiles) <= 200 && !r.HasThinWalls(): // it may be a clear photograph
		return r.fits() && len(r.Unsure) == 0 && len(r.Marks) != 1 && r.grid.coherence > 0.9
	}
	return r.fits() && (r.isStrong() || !r.grid.fillsPicture())
}

// mayBeTilted reports whether a flat reading could be of a photograph that was taken from nearly straight above.
func (r reading) mayBeTilted() bool {
	return !r.grid.photograph && r.Game == "" && !r.IsMaze && 50*r.faults > r.evidence && (!r.isRuled && !r.isRinged() || r.faults >= 1 && r.evidence < 50)
}

// rulesOut reports whether a grid is only the same lattice again, or far finer, where a board has been read well.
func (r reading) rulesOut(g grid) bool {
	ratio, board := g.cellSize()/r.grid.cellSize(), r.grid.place()
	if board.apartFrom(g.place()) && ratio > 0.4 {
		return false
	}
	isGood := (r.fits() || r.IsMaze && 3*r.faults < r.evidence) && !r.grid.photograph && r.evidence > 40 && r.odds > 0.6 && r.sealed < 0.4 && board.area() > g.place().area()/2
	if r.fits() && r.isVouchedFor() && !slices.ContainsFunc(r.Marks, Mark.isSprite) && ratio < 0.45 && 4*board.area() > g.place().area() {
		return true
	}
	return isGood && (ratio < 0.4 || math.Abs(ratio-1) < 0.01 && len(r.Unsure) == 0 && 10*r.faults < r.evidence)
}

// isBoard reports whether a reading is worth showing. The less of a picture it takes up, the more it must have.
func (r reading) isBoard(picture quad) bool {
	share := r.grid.place().area() / picture.area()
	switch {
	case r.WallsUnsure && share < 0.025:
		return false
	case r.isStrong(), r.fits() && r.isVouchedFor() && share > 0.05, r.grid.bordered && r.evidence > r.faults:
		return true
	case share > 0.4 && r.fits() && r.faults < 1 && r.sealed == 0 && r.thinWalls() >= 8:
		return true
	}
	least := 4 / min(math.Sqrt(share), 0.7) * (3 - 2*oneIf(r.fits()))
	return min(r.Rows, r.Cols) >= 3 && r.evidence+r.border/3-2*r.weightOfFaults() > least && r.sealed < 0.6
}

func (r reading) overlaps(other reading) bool { return !r.grid.place().apartFrom(other.grid.place()) }

// isTwinOf reports whether r is another board, of about the same weight.
func (r reading) isTwinOf(best reading) bool {
	return r.fits() && !r.overlaps(best) && r.score() > best.score()/2
}

// adjoins reports whether r has more of a photographed board's blocks or floor, past a line that was taken for its border.
func (r reading) adjoins(best reading) bool {
	if isAlike := r.grid.photograph && best.grid.photograph && math.Abs(math.Log(r.grid.cellSize()/best.grid.cellSize())) < 0.15; !isAlike {
		return false
	}
	extra := r.walls() - best.walls()
	isSharper := extra == 0 && r.faults == 0 && len(r.Marks) == len(best.Marks) && r.grid.coherence > best.grid.coherence+0.04
	if (r.fits() && extra > 0 && extra < 3 || isSharper) && len(r.Tiles) > len(best.Tiles) {
		return true
	}
	place := r.grid.place()
	middle := place[0].plus(place[2]).times(0.5)
	return r.fits() && r.walls() > 2 && best.grid.place().apartFrom(quad{middle, middle, middle, middle})
}

// underlies reports whether r is a flat maze, on which a dialog has passed for a photographed board.
func (r reading) underlies(best reading) bool {
	return best.grid.photograph && !r.grid.photograph && r.thinWalls() > 60 && !r.isRuled && r.evidence > 3*best.evidence && 2*r.faults < r.evidence && r.overlaps(best)
}

// contests reports whether r divides the same place differently, and nearly as well.
func (r reading) contests(best reading) bool {
	hasOtherCells := math.Abs(math.Log(r.grid.cellSize()/best.grid.cellSize())) > 0.015
	isAnother := (r.Rows != best.Rows || r.Cols != best.Cols) && (hasOtherCells || best.grid.photograph && len(r.Tiles) < len(best.Tiles))
	if !isAnother && r.extends(best) {
		return true
	}
	isCutUp := r.grid.cellSize() < 0.6*best.grid.cellSize() && len(best.Marks) == 2 && len(r.Unsure) > len(best.Unsure)
	if best.Game != "" || !r.fits() && !r.grid.photograph || !isAnother || isCutUp || !r.overlaps(best) {
		return false
	}
	if r.faults/r.evidence > 2*best.faults/best.evidence+0.03 && !best.grid.photograph {
		return false
	}
	isSharper := r.fits() && r.grid.coherence > best.grid.coherence+0.1-0.05*oneIf(best.grid.photograph && len(r.Marks) == len(best.Marks))
	isClearer := isSharper && r.evidence > best.evidence && !best.grid.photograph
	isSquarer := r.grid.stretch() < nearlySquare && best.grid.stretch() > 3*nearlySquare
	// A photograph's score is mostly for its marks, which say little of its size.
	hasSameBlocks := r.walls() >= max(best.walls(), 3) && r.walls() <= best.walls()+1
	tilesBetter := best.grid.photograph && r.grid.photograph && isSharper && hasSameBlocks
	return tilesBetter || r.score() > (0.92-0.12*oneIf(isClearer || isSquarer))*best.score()
}

// extends reports whether r, on the same lattice as another reading, goes on further and is no worse for it.
func (r reading) extends(best reading) bool {
	isLarger := (r.explainsCells() || r.faults < 1) && r.evidence > 1.2*best.evidence && r.faults < best.faults+0.5 || r.evidence-r.faults > 2*best.evidence && r.HasThinWalls() == best.HasThinWalls()
	isCleaner := r.fits() && r.faults < 1 && best.faults > 3-2*oneIf(r.grid.photograph) && r.evidence >= best.evidence
	return best.Game == "" && (isLarger || isCleaner) && len(r.Tiles) > len(best.Tiles) && r.overlaps(best)
}

// includes reports whether r is a whole board, of which another reading is only a part.
func (r reading) includes(part reading) bool {
	isClean := r.fits() && !r.Unproven && r.evidence > 100 && 20*r.faults < r.evidence && part.Game == ""
	return isClean && r.overlaps(part) && r.grid.place().area() > 2.5*part.grid.place().area() && r.evidence > part.evidence
}

// mends reports whether r fits cleanly where a reading of about its score has taken in the page, or cut up the cells,
// or where a ruled board and the buttons beside it have passed for a tiny photographed one.
func (r reading) mends(best reading) bool {
	if best.grid.photograph && len(best.Tiles) < 9 {
		return !r.grid.photograph && r.fits() && r.isRuled && r.isVouchedFor() && r.overlaps(best)
	}
	if r.SizeUnsure && r.score() > 0.9*best.score() && best.isChance() && !r.isChance() { // a draft is better than a refusal
		return true
	}
	isClean := r.fits() && r.isRuled && r.evidence > 300 && 10*r.faults < r.evidence && r.faults < best.faults
	return isClean && !best.fits() && r.overlaps(best) && (best.isChance() || r.score() > 0.8*best.score())
}

// disputes returns the cells of a sparse board that r, on nearly the same lattice and nearly as good, reads otherwise.
func (r reading) disputes(best reading) []solver.Cell {
	if r.Rows != best.Rows || r.Cols != best.Cols || !r.HasThinWalls() || !best.isSparse() || 2*r.score() < best.score() {
		return nil
	}
	return best.differences(r.Board)
}
