package bot

import (
	"context"
	"errors"
	"fmt"

	"github.com/rollbot/rollbot/parse"
	"github.com/rollbot/rollbot/solver"
)

// judged is an answer to a puzzle, and what became of it.
type judged struct {
	solved
	solver.Judgement
	answer solver.Answer
	readAs string
}

// judge reads an answer and checks it.
func judge(s solved, text string) (j judged, err error) {
	j.solved = s
	if j.answer, j.readAs, err = parse.Answer(text, s.puzzle); err != nil {
		return j, err
	}
	j.Judgement, err = solver.Check(s.puzzle, j.answer, s.best)
	if unclear, ok := errors.AsType[*solver.AmbiguousError](err); ok {
		return j, whichMove(unclear)
	}
	if errors.Is(err, solver.ErrUndecided) {
		return j, outOfBudget(s.puzzle, s.best)
	}
	return j, err
}

func whichMove(unclear *solver.AmbiguousError) *InputError {
	const maxListed = 4
	var meanings []string
	for _, move := range unclear.Candidates[:min(maxListed, len(unclear.Candidates))] {
		meanings = append(meanings, tell(move))
	}
	first := unclear.Candidates[0]
	spelt := first.Piece.Letter() + first.Dir.Letter()
	if first.Piece.White() {
		spelt = first.From.Square() + first.To.Square()
	}
	return refuse(
		fmt.Sprintf("Which did you mean by move %d: %s?", unclear.Number, list(meanings, "or")),
		fmt.Sprintf("Send the answer again with that move in full, such as %s.", spelt))
}

func (j judged) isClaim() bool { return j.answer.Claim != solver.NoClaim }

// solves reports whether the answer is a route that solves the puzzle.
func (j judged) solves() bool {
	return !j.isClaim() && (j.Verdict == solver.Optimal || j.Verdict == solver.Longer)
}

// verdictView gives the verdict, and draws the answer up to its first bad move.
// It never shows the best route.
func verdictView(ctx context.Context, j judged) view {
	v := view{above: []Block{j.headline()}, scene: j.scene(j.Moves)}
	if j.Why != nil {
		v.scene.Fault = j.Why.At
	}
	if line, ok := j.underOtherCount(ctx); ok {
		v.above = append(v.above, line)
	}
	if len(j.Moves) > 0 {
		label := "Moves"
		if j.Verdict == solver.Illegal {
			label = "Legal moves"
		}
		if j.readAs != "" {
			label += ", read as " + j.readAs
		}
		v.above = append(v.above, labelled(label, spellMoves(j.puzzle, j.Moves)))
	} else if j.readAs != "" && !j.isClaim() {
		v.above = append(v.above, say("The moves were read as %s.", j.readAs))
	}
	v.above = append(v.above, j.ruleLine())
	return v
}

func (j judged) headline() Line {
	best := "it cannot be done"
	if j.best.Outcome == solver.Solved {
		best = "the best is " + amount(j.puzzle, j.best.Cost)
	}
	switch {
	case j.Verdict == solver.Wrong:
		return lead("❌ Wrong", ": "+best+".")
	case j.isClaim():
		return lead("✅ Right", ": "+best+".")
	case j.Verdict == solver.Optimal:
		return lead("✅ Optimal", ": "+amount(j.puzzle, j.Cost)+", the least possible.")
	case j.Verdict == solver.Longer:
		return lead("🟡 Longer", fmt.Sprintf(": it works, but takes %s, %d more than the best.", amount(j.puzzle, j.Cost), j.Cost-j.best.Cost))
	case j.Verdict == solver.Illegal:
		return lead("❌ Illegal", fmt.Sprintf(": move %d: %s.", j.BadMove, j.squares(j.Why.Reason)))
	}
	end, _ := after(j.puzzle, j.Moves...)
	left := "the ball is at " + pieceAt(end, solver.Ball).String() + ", not on the goal"
	if isChess(end) {
		left = "you still have " + count(len(targetsOf(end)), "piece") + " to capture"
	}
	return lead("🟠 Unfinished", fmt.Sprintf(": after %s %s.", moveCount(end, len(j.Moves)), left))
}

// underOtherCount notices an answer that would be best had the puzzle counted
// rolls for distance, or the reverse.
func (j judged) underOtherCount(ctx context.Context) (Line, bool) {
	wrongNumber := j.Verdict == solver.Wrong && j.answer.Claim == solver.ClaimCost
	if !isLoneBall(j.puzzle) || j.Verdict != solver.Longer && !wrongNumber {
		return nil, false
	}
	other, ok := j.under(ctx, otherCount(j.puzzle.Rules()))
	if !ok {
		return nil, false
	}
	judgement, err := solver.Check(other.puzzle, j.answer, other.best)
	return say("It would be best by %s, but this puzzle asks for the %s.", countName(other.puzzle.Rules().By), countName(j.puzzle.Rules().By)),
		err == nil && judgement.Verdict == solver.Optimal
}

// pieceAt returns where a ball is.
func pieceAt(p solver.Puzzle, piece solver.Piece) solver.Cell {
	for _, placed := range p.Board().Pieces() {
		if placed.Piece == piece {
			return placed.At
		}
	}
	return solver.Cell{}
}
