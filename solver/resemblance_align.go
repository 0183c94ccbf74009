package solver

import "slices"

const (
	// maxChanges is how many changed cells any copy may have.
	maxChanges = 3
	// maxGap is the most lines that are added in one place inside a copy.
	maxGap = 3
	// maxPaidExtras keeps a large board recognisable with one cell in eight changed.
	maxPaidExtras = 2
	// maxPaidCrops keeps a deep crop within the aligner's deficit.
	maxPaidCrops = 3
	// maxPaidSpare keeps a copy on the largest board as easy to recognise as on a middling one.
	maxPaidSpare = 24
	// maxEffort bounds the cells compared, since blank boards line up in countless ways.
	maxEffort = 2_000_000
	// maxEffortInOnePiece is enough to try each turn at every corner of a scanned board.
	maxEffortInOnePiece = 8 * maxScannedCells * anchorSide * anchorSide
)

// The axes.
const (
	rowAxis = iota
	colAxis
)

// An aligner lays a stencil on a board. From a corner it pairs the stencil's
// rows and columns with the board's in turn, depth first, and backs out as soon
// as the cells where they cross disagree too much.
type aligner struct {
	marks  []byte
	size   [2]int
	tokens []token // placed on the marks
	goals  int

	widestGap, effort int
	// repeats is 2 between symmetric boards, where each mark that agrees does so twice.
	repeats float32

	candidate
	// cellStep and markStep lead from one line to the next, on the stencil and the board.
	cellStep, markStep [2]int
	// The stencil's lines from first up to next are paired: lines holds the
	// board's line for each.
	first, next [2]int
	lines       [2][]int
	lastOffset  [2]int
	// needed is the evidence that would do, and tokenHope the most that tokens can give.
	needed, tokenHope float32
	// deficit is how far edits may outweigh the evidence so far: three changes,
	// and a gap along each axis, even if they come first.
	deficit float32
}

func newAligner(board *Sketch) *aligner {
	return &aligner{
		marks: board.fixed.marks, size: [2]int{board.fixed.rows, board.fixed.cols}, tokens: board.tokens, goals: board.goals,
		widestGap: maxGap, effort: maxEffort, repeats: 1,
	}
}

// needed is the evidence that a copy takes on a board of a size. The more places
// there are to try, the more a fit can be chance.
func (s *stencil) needed(boardSize [2]int) float32 {
	places := 1
	for axis, lines := range boardSize {
		spare := lines - s.size[axis]
		places *= min(max(spare, -spare), maxPaidSpare) + 1
	}
	return enoughEvidence + log2(places)
}

// tokenHope is the most evidence that a stencil's tokens can give.
func (s *stencil) tokenHope() float32 { return float32(len(s.tokens)) * (s.tokenWorth - tokenCost) }

// A candidate is a stencil, and the cells on which its first may lie.
type candidate struct {
	stencil *stencil
	corners []Cell
	// ruledOut has, for each column of the stencil's strip, a bit for each of the
	// board's that it is no use to pair it with.
	ruledOut [stripWidth]uint64
}

func (c *candidate) rulesOut(own, col int) bool {
	first, width := c.stencil.stripColumns()
	return first < own && own < first+width && c.ruledOut[own-first]>>col&1 != 0
}

// fits tries a stencil at each of its corners.
func (a *aligner) fits(c candidate) bool {
	s := c.stencil
	a.candidate, a.needed, a.deficit = c, a.repeats*s.needed(a.size), maxChanges*changeCost
	a.tokenHope = a.repeats * s.tokenHope()
	a.cellStep, a.markStep = [2]int{s.size[colAxis], 1}, [2]int{a.size[colAxis], 1}
	for axis := range a.size {
		if a.widestGap > 0 {
			a.deficit += gapCost
		}
		a.lines[axis] = slices.Grow(a.lines[axis][:0], s.size[axis])[:s.size[axis]]
	}
	return slices.ContainsFunc(c.corners, func(at Cell) bool { return a.effort >= 0 && a.fitsAt([2]int{at.Row, at.Col}) })
}

// A score is how well the lines that are paired so far agree.
type score struct {
	// hope is the most evidence that can still be reached.
	evidence, hope float32
	// changes counts cells that differ, and cuts the lines lost although the board had room for them.
	changes, cuts int
}

func (s score) less(cost float32) score {
	s.evidence, s.hope = s.evidence-cost, s.hope-cost
	return s
}

// neededFor is the evidence that a fit takes. Nearly all fits by chance have more
// than maxChanges changes and cuts, so those beyond count twice, unless the
// boards lie exactly on each other, which they can in only one way.
func (a *aligner) neededFor(s score) float32 {
	if s.cuts == 0 && a.size == a.stencil.size {
		return a.needed
	}
	extras := max(s.changes+s.cuts-maxChanges, 0)
	return a.needed + changeCost*float32(min(extras, maxPaidExtras))
}

func (a *aligner) hopeless(s score) bool {
	return s.evidence < -a.deficit || s.hope < a.neededFor(s)
}

// fitsAt starts with the stencil's corner on a cell, which may be off the board.
func (a *aligner) fitsAt(offset [2]int) bool {
	cropped, cuts, worth := 0, 0, a.stencil.worth
	for axis, at := range offset {
		if at >= a.size[axis] || -at >= a.stencil.size[axis] {
			return false
		}
		_, most := a.stencil.offsets(axis, a.size[axis], cropSlack)
		a.first[axis], a.lastOffset[axis] = max(-at, 0), lastOffset(most, at)
		a.lines[axis][a.first[axis]] = max(at, 0)
		off := a.first[axis] + max(at+a.stencil.size[axis]-a.size[axis], 0)
		cropped += off
		cuts += off - max(a.stencil.size[axis]-a.size[axis], 0)
		worth -= worth * float32(off) / float32(a.stencil.size[axis]) // as if lines were worth the same
	}
	// The first row is paired, and has no cells until a column is.
	a.next = [2]int{a.first[rowAxis] + 1, a.first[colAxis]}
	cost := cropCost * float32(min(cropped, maxPaidCrops))
	return a.pair(colAxis, max(offset[colAxis], 0), score{hope: worth + a.tokenHope, cuts: cuts}.less(cost))
}

// pair pairs the stencil's next line along an axis with one of the board's, and
// goes on from there.
func (a *aligner) pair(axis, line int, s score) bool {
	across, own := 1-axis, a.next[axis]
	if axis == colAxis && a.rulesOut(own, line) {
		return false
	}
	crossing := a.lines[across][a.first[across]:a.next[across]]
	cells, cellStep := a.stencil.cells[own*a.cellStep[axis]+a.first[across]*a.cellStep[across]:], a.cellStep[across]
	marks, markStep := a.marks[line*a.markStep[axis]:], a.markStep[across]
	var offered, lost float32
	for i, other := range crossing {
		cell := &cells[i*cellStep]
		// A branch here would be mispredicted all the time.
		differs := 0
		if marks[other*markStep]&cell.mask != cell.mark {
			differs = 1
		}
		s.changes += differs
		offered += cell.worth
		lost += float32(differs) * (cell.worth + changeCost)
	}
	s.evidence, s.hope = s.evidence+offered-lost, s.hope-lost
	if a.effort -= len(crossing); a.effort < 0 || a.hopeless(s) {
		return false
	}
	a.lines[axis][own] = line
	a.next[axis]++
	found := a.extend(across, s)
	a.next[axis]--
	return found
}

// spare returns how many more lines the board has left than the stencil along
// an axis, and whether both have any.
func (a *aligner) spare(axis int) (lines int, more bool) {
	next := a.next[axis]
	onBoard, onStencil := a.size[axis]-1-a.lines[axis][next-1], a.stencil.size[axis]-next
	return onBoard - onStencil, min(onBoard, onStencil) > 0
}

// extend pairs one more line, along an axis if that has any left.
func (a *aligner) extend(axis int, s score) bool {
	spare, more := a.spare(axis)
	if !more {
		axis = 1 - axis
		if spare, more = a.spare(axis); !more {
			return s.evidence+a.repeats*a.tokenEvidence() >= a.neededFor(s)
		}
	}
	line := a.lines[axis][a.next[axis]-1] + 1
	if a.pair(axis, line, s) {
		return true
	}
	if s = s.less(gapCost); a.hopeless(s) {
		return false
	}
	last := min(a.next[axis]+a.lastOffset[axis], a.size[axis]-1)
	for gap := 1; gap <= min(a.widestGap, last-line); gap++ {
		parted := s
		if gap > spare { // it pushes a line off the board
			parted = s.less(cropCost)
			parted.cuts++
		}
		if a.pair(axis, line+gap, parted) {
			return true
		}
	}
	return false
}

// tokenEvidence weighs the stencil's tokens, once all its lines are paired.
func (a *aligner) tokenEvidence() (evidence float32) {
	paired := func(axis, line int) bool { return a.first[axis] <= line && line < a.next[axis] }
	for _, t := range a.stencil.tokens {
		evidence -= tokenCost
		if !paired(rowAxis, t.at.Row) || !paired(colAxis, t.at.Col) {
			continue
		}
		t.at = Cell{a.lines[rowAxis][t.at.Row], a.lines[colAxis][t.at.Col]}
		if !slices.Contains(a.tokens, t) {
			continue
		}
		evidence += a.stencil.tokenWorth
		if t.piece == NoPiece {
			evidence -= min(log2(a.goals), a.stencil.tokenWorth) // any of many goals might lie there
		}
	}
	return evidence
}
