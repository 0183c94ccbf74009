package solver

import (
	"cmp"
	"math"
	"slices"

	"github.com/rollbot/rollbot/solver/internal/roll"
)

// Resemblance is weighed in bits of evidence. A mark that two boards share
// counts for more the rarer it is, and each edit that it takes to line them up
// counts against, so a near-empty board resembles next to nothing.
const (
	enoughEvidence = 17.0
	changeCost     = 3.0 // a cell with another mark
	gapCost        = 4.0 // lines added in one place
	cropCost       = 2.0 // a line cut off
	tokenCost      = 1.0 // any token, since it may have been moved
)

// maxGoalTokens bounds the work on a board that is covered in goals.
const maxGoalTokens = 8

// A token is a goal or a piece that moves. A copy may have it anywhere, so it
// is evidence where it has stayed, and hardly counts where it has not.
type token struct {
	at    Cell
	piece Piece // NoPiece for a goal
}

// A Sketch is a board reduced to marks on cells, to be searched for copies. It
// is not safe for concurrent use.
type Sketch struct {
	game   *Game
	fixed  layout
	tokens []token // placed on the marks
	pieces []token // all of them, if the game is shiftable
	goals  int
	// symmetric is set if the marks look the same in another turn.
	symmetric bool

	// colourless is a chessboard with every piece fixed and white, to be compared
	// with another game's, which gives the pieces other roles.
	colourless *Sketch

	filled []uint64
	// These are made when first needed.
	filters []*filter // one for each size of stencil
	scans   map[anchorShape][]scan
}

// SketchOf sketches a puzzle's board, in time linear in its cells.
func SketchOf(p Puzzle) *Sketch {
	board := p.Spec().Board
	fixed := fixedMarks(board)
	// The filter is quickest on a board that is no wider than it is tall.
	upright := fixed.view(orientation{transpose: fixed.cols > fixed.rows})
	s := newSketch(board.game, upright.flatten())
	if board.game.Style == Chessboard {
		s.colourless = newSketch(board.game, colourlessMarks(board))
	}
	for _, placed := range board.pieces {
		t := token{upright.place(placed.At), placed.Piece}
		if board.game.Legend.Piece(placed.Piece).Role != Fixture {
			s.tokens = append(s.tokens, t)
		}
		if board.game.Shiftable {
			s.pieces = append(s.pieces, t)
		}
	}
	for goal := range board.Goals() {
		if s.goals++; s.goals <= maxGoalTokens {
			s.tokens = append(s.tokens, token{at: upright.place(goal)})
		}
	}
	return s
}

// flatten returns the layout that a view shows.
func (v *view) flatten() layout {
	l := layout{rows: v.rows, cols: v.cols, marks: v.marks}
	if v.turn != (orientation{}) {
		l.marks = make([]byte, 0, len(v.marks))
		for c := range cellsOf(roll.Box{Bottom: v.rows, Right: v.cols}) {
			l.marks = append(l.marks, v.at(c.Row, c.Col))
		}
	}
	return l
}

func newSketch(game *Game, fixed layout) *Sketch {
	views := fixed.views()
	return &Sketch{
		game: game, fixed: fixed, filled: filledRows(&views[0]),
		scans:     map[anchorShape][]scan{},
		symmetric: slices.ContainsFunc(views[1:], func(v view) bool { return compareViews(v, views[0]) == 0 }),
	}
}

// An Original is a puzzle whose copies are to be recognised. It is safe for
// concurrent use.
type Original struct {
	game       *Game
	symmetric  bool
	turns      []stencil
	colourless *Original
}

// A stencil is an original in one of its eight turns.
type stencil struct {
	size   [2]int // by axis
	cells  []stencilCell
	tokens []token // placed on the stencil
	pieces []token // likewise
	// The filter reads the filled cells packed into words, and those of the strip.
	packed []uint64
	strip  []byte
	anchor uint64
	shape  anchorShape
	// worth is the evidence of all the cells together, and tokenWorth of one token.
	worth, tokenWorth float32
}

type stencilCell struct {
	mark, mask byte // a copy's mark is compared under the mask
	worth      float32
}

// OriginalOf prepares a puzzle for [Original.CopiedIn].
func OriginalOf(p Puzzle) *Original { return newOriginal(SketchOf(p)) }

func newOriginal(sketch *Sketch) *Original {
	o := &Original{game: sketch.game, symmetric: sketch.symmetric}
	for _, v := range sketch.fixed.views() {
		o.turns = append(o.turns, newStencil(&v, sketch))
	}
	if sketch.colourless != nil {
		o.colourless = newOriginal(sketch.colourless)
	}
	return o
}

func newStencil(v *view, sketch *Sketch) stencil {
	s := stencil{size: [2]int{v.rows, v.cols}, cells: make([]stencilCell, v.rows*v.cols)}
	filled := filledRows(v)
	s.packed = pack(filled, v.cols)
	first, _ := s.stripColumns()
	for _, row := range filled {
		s.strip = append(s.strip, byte(row>>first))
	}
	var counts [256]int
	var solid, thin int
	for i := range s.cells {
		row, col := i/v.cols, i%v.cols
		// A thin wall is counted once, and a copy may have a fence of them.
		mask := ^byte(markThinUp | markThinLeft)
		if row == v.rows-1 {
			mask &^= markThinDown
		}
		if col == v.cols-1 {
			mask &^= markThinRight
		}
		if v.at(row, col)&markPiece != 0 {
			mask = math.MaxUint8
		}
		s.cells[i] = stencilCell{mark: v.at(row, col) & mask, mask: mask}
		counts[s.cells[i].mark]++
		if s.cells[i].mark&filledMarks != 0 {
			solid++
		} else if s.cells[i].mark != 0 {
			thin++
		}
	}
	s.shape = anchorShape{s.size, thin > solid}
	for c := range cellsOf(roll.Box{Bottom: min(v.rows, anchorSide), Right: min(v.cols, anchorSide)}) {
		s.anchor |= s.shape.bit(v.at(c.Row, c.Col)) << (c.Row*anchorSide + c.Col)
	}
	var worth [len(counts)]float32
	for mark, n := range counts {
		if n > 0 {
			worth[mark] = log2(len(s.cells)) - log2(n)
			s.worth += float32(n) * worth[mark]
		}
	}
	for i, cell := range s.cells {
		s.cells[i].worth = worth[cell.mark]
	}
	s.tokenWorth = log2(len(s.cells))
	s.tokens, s.pieces = v.placeAll(sketch.tokens), v.placeAll(sketch.pieces)
	return s
}

func (v *view) placeAll(tokens []token) (placed []token) {
	for _, t := range tokens {
		placed = append(placed, token{v.place(t.at), t.piece})
	}
	return placed
}

// fewestLines is what is left of a stencil along an axis when a third is cut off.
func (s *stencil) fewestLines(axis int) int { return s.size[axis] - s.size[axis]/3 }

// cropSlack is how many lines a copy may lose in place of lines that it gains.
const cropSlack = 1

// offsets returns the range of a board's lines on which a stencil's first may
// lie. Lines are cut off to fit the board, and as many more as the slack.
func (s *stencil) offsets(axis, boardLines, slack int) (least, most int) {
	spare := boardLines - s.size[axis]
	return min(spare, 0) - slack, max(spare, 0) + slack
}

// corners returns the cells on which a stencil's first may lie.
func (s *stencil) corners(board *Sketch) roll.Box {
	top, bottom := s.offsets(rowAxis, board.fixed.rows, cropSlack)
	left, right := s.offsets(colAxis, board.fixed.cols, cropSlack)
	return roll.Box{Top: top, Left: left, Bottom: bottom + 1, Right: right + 1}
}

// lastOffset is how far gaps may shift a stencil's lines from its first one's offset.
func lastOffset(most, first int) int { return most + min(first, 0) }

func log2(n int) float32 { return float32(math.Log2(float64(n))) }

// CopiedIn reports whether a board is, or holds, too close a copy of the
// original to be chance: whatever its goals, start, rules and game, mirrored
// or turned, with a few cells changed, and with lines added or cut off.
func (o *Original) CopiedIn(board *Sketch) bool {
	if o.game.Kind != board.game.Kind {
		return false
	}
	if o.game != board.game && o.colourless != nil {
		return o.colourless.CopiedIn(board.colourless)
	}
	var turns []candidate
	for i := range o.turns {
		s := &o.turns[i]
		if o.game.Shiftable && s.shiftedTo(board.pieces) {
			return true
		}
		turns = board.filterFor(s).appendCandidates(turns, s)
	}
	if turns == nil {
		return false
	}
	a := newAligner(board)
	if o.symmetric && board.symmetric {
		a.repeats = 2
	}
	found := slices.ContainsFunc(turns, a.fits)
	if !found && a.effort < 0 { // gaps used it up, so look for a copy in one piece
		a.widestGap, a.effort = 0, maxEffortInOnePiece
		found = slices.ContainsFunc(turns, a.fits)
	}
	return found
}

// Margin is the evidence to spare in a copy that has its three most telling
// cells changed, every token moved and, unless it is a chessboard, a row and a
// column added.
func (o *Original) Margin() float32 {
	s := o.turns[0]
	rarest := slices.MaxFunc(s.cells, func(a, b stencilCell) int { return cmp.Compare(a.worth, b.worth) })
	evidence := s.worth - maxChanges*(rarest.worth+changeCost) - tokenCost*float32(len(s.tokens))
	needed := float32(enoughEvidence)
	if o.game.Style != Chessboard {
		evidence -= 2 * gapCost
		needed += 2 * log2(2) // two places to try along each axis
	}
	if o.symmetric {
		needed *= 2
	}
	return evidence - needed
}
