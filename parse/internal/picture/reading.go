package picture

import (
	"math"

	"github.com/rollbot/rollbot/solver"
)

// A reading is a board, with how well it accounts for the picture.
type reading struct {
	Board
	grid grid
	// evidence is the length, in sides of a cell, of the boundaries that the
	// reading accounts for. Faults is a like measure of what it does not.
	evidence, faults float64
	border           float64 // is evidence too, but not of the lattice
	ragged           float64 // the share of its blocks' faces that are not straight and in their places
	odds             float64 // of such a board, whatever the picture shows

	isRuled     bool    // grid lines show its cells
	isFenced    bool    // it has thin walls, and a line round them
	isOutlined  bool    // its blocks are drawn as thin walls round bare cells
	isUnbounded bool    // it is typed, and has no ring to say where it ends
	isTwo       bool    // it is two boards, or has another like it on its sheet
	isPerfect   bool    // there is just one way between any two cells, as there seldom is by chance
	sealed      float64 // the share of the open cells that are cut off from the rest, or less if that looks meant

	// These hint at other lattices.
	lean         point // how far, in cells, to move the lattice so that walls lie in the middles of their cells
	mayBeBlocks  bool  // its thin walls are wide, or are letters
	mayHaveRoute bool  // some of its thin walls may be a route
}

func (r *reading) measureRooms() {
	rooms, loops, largest := r.rooms()
	walls := float64(r.walls()) / float64(len(r.Tiles))
	isRoomy, isWide := len(r.Tiles)-r.walls() >= 25, min(r.Rows, r.Cols) > 4
	isWalled := r.HasThinWalls() || isWide && 3*walls > 1
	r.sealed = 1 - largest
	if r.isFenced && r.sealed < 0.75 && 30*r.faults < r.evidence && 60*r.looseEnds() > r.thinWalls() {
		r.sealed /= 5 // its rooms were shut on purpose
	}
	r.isPerfect = isRoomy && isWide && rooms == 1 && loops == 0 && 3*walls < 2
	r.IsMaze = isRoomy && isWalled && largest > 0.97 && walls < 0.8 && r.openCorners() < 0.04
}

// score is about the length in pixels of what a reading accounts for. A finer
// lattice accounts for whatever a coarser one does, so the coarser is favoured.
func (r reading) score() float64 {
	purity := r.evidence / (r.evidence + r.weightOfFaults() + 0.1)
	length := (r.evidence + min(r.border, 2*r.evidence)) * r.evidence / (r.evidence + 8)
	joined := math.Pow(1-r.sealed, 1.3+1.2*oneIf(r.HasThinWalls()))
	score := r.odds * length * math.Pow(r.grid.cellSize(), 1.5) * math.Pow(purity, 4) * joined
	if r.grid.stretch() > 2*nearlySquare {
		score *= 0.85
	}
	switch {
	case !r.fits():
		return 0.6 * score
	case r.isWhole():
		return 1.5 * score
	case r.isPerfect:
		return 1.3 * score
	case r.Unproven && r.Game == "":
		return 0.6 * score
	}
	return score
}

// fits reports whether so little is unaccounted for that the lattice must be right.
func (r reading) fits() bool { return !r.SizeUnsure && r.explainsCells() }

// explainsCells is fits, wherever the board may end. The more there is to vouch for the lattice, the more faults it may have.
func (r reading) explainsCells() bool {
	var allowed float64
	switch {
	case r.isPerfect || r.grid.photograph || r.Game != "":
		return (3-oneIf(r.isPerfect && r.thinWalls() > 60))*r.faults < r.evidence
	case r.isRuled && r.odds > 0.9 && r.evidence > 300 && 200*r.faults < r.evidence: // however its rooms are sealed
		return true
	case r.odds < 0.45 || r.sealed > 0.45+0.15*oneIf(r.isRuled || r.faults < 1 && r.isRinged())+(0.15+0.2*oneIf(r.faults < 1))*oneIf(r.isVouchedFor()):
	case r.isVouchedFor(), r.IsMaze && !r.HasThinWalls():
		allowed = 0.3
	case r.isRuled && !r.IsMaze:
		allowed = 0.2
	case r.IsMaze || r.evidence > 40 && min(r.Rows, r.Cols) > 4:
		allowed = 0.11
	case r.faults < 1 && r.odds > 0.65 && r.grid.coherence > 0.65 && (r.grid.stretch() < nearlySquare || r.thinWalls() > 10):
		allowed = 0.11
	}
	return r.faults*(1+2*r.ragged) < allowed*r.evidence
}

// weightOfFaults forgives much in a maze, whose passages would not all join up by chance.
func (r reading) weightOfFaults() float64 { return r.faults * (1 - 0.75*oneIf(r.IsMaze)) }

// isStrong reports whether no chart or icon would give a reading by chance.
func (r reading) isStrong() bool {
	return r.fits() && (r.Game != "" || !r.Unproven && (r.evidence-float64(len(r.Unsure)) > 60 && 8*r.weightOfFaults() < r.evidence || r.grid.photograph))
}

// isWhole reports whether a photograph shows a tilting board, a ball and a goal, and nothing in doubt.
func (r reading) isWhole() bool {
	return r.grid.photograph && r.isStrong() && len(r.Unsure) == 0 && len(r.Marks) == 2 && countOf(r.Marks, Mark.isBall) == 1
}

func (r reading) isBlock(c solver.Cell) bool { return r.Tiles[r.grid.index(c)]&solver.Wall != 0 }

func (r reading) isRinged() bool { return r.ringShare() > 0.8 }

// ringShare is the share of the outermost cells that are blocks.
func (r reading) ringShare() float64 {
	ring := maskOf(r.Cols, r.Rows, func(i int) bool { return r.grid.depth(i) == 0 }).members()
	return shareOf(ring, func(i int) bool { return r.Tiles[i]&solver.Wall != 0 })
}

// isVouchedFor reports whether a ball and a goal each lie squarely in one cell, as they would not on a wrong lattice.
func (r reading) isVouchedFor() bool {
	if len(r.Marks) != 2 || len(r.Unsure) > 0 || r.grid.stretch() >= 0.4 || r.grid.pitch() < minInkPitch && !r.isBitmap() {
		return false
	}
	return !r.Marks[0].isAstray && !r.Marks[1].isAstray && !r.Marks[0].adjoins(r.Marks[1])
}

// isLoose reports whether a board has many thin walls, but wide spaces between them and no grid lines to say how wide.
func (r reading) isLoose() bool {
	return !r.isRuled && 4*r.thinWalls() > len(r.Tiles) && r.openCorners() > 0.1
}

// isBitmap reports whether each pixel of the picture is a cell, and all are accounted for.
func (r reading) isBitmap() bool { return len(r.Tiles) == len(r.grid.levels[0].pix) && r.faults < 1 }
