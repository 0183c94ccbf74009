package solver

import "errors"

// A Claim is an answer given without moves.
type Claim uint8

// The claims.
const (
	NoClaim         Claim = iota
	ClaimCost             // the optimum is Answer.Cost
	ClaimPossible         // "true"
	ClaimImpossible       // "-1", "impossible" or "false"
)

// An Answer is a list of moves or, if it has none, a claim.
type Answer struct {
	Moves []Pattern
	Claim Claim
	Cost  int
}

// A Verdict is how an answer fares.
type Verdict uint8

// The verdicts.
const (
	Optimal    Verdict = iota + 1 // solves the puzzle at the least cost, or is a true claim
	Longer                        // solves it at a higher cost
	Unfinished                    // is legal but does not solve it
	Illegal                       // has a move that cannot be made
	Wrong                         // is a false claim
)

// String gives the verdict's name in lower case.
func (v Verdict) String() string {
	return nameOf(v, "", "optimal", "longer", "unfinished", "illegal", "wrong")
}

// A Judgement is a verdict and the evidence for it.
type Judgement struct {
	Verdict Verdict
	Moves   []Move        // the answer's moves, as far as they were legal
	Cost    int           // of Moves
	BadMove int           // Illegal: which move, from 1
	Why     *IllegalError // Illegal: the reason
}

// ErrUndecided means that the verdict depends on an optimum which the search
// ran out of budget before finding.
var ErrUndecided = errors.New("the search stopped before it could settle this answer")

// Check judges an answer, given the result of solving the puzzle. Moves are
// replayed and never compared with best.Moves, so every best route is right.
//
// The error is an [*AmbiguousError] or [ErrUndecided]. With either, the
// judgement has no verdict but holds the moves replayed so far.
func Check(p Puzzle, a Answer, best Solution) (Judgement, error) {
	if len(a.Moves) == 0 && a.Claim != NoClaim {
		return checkClaim(a, best)
	}
	var j Judgement
	for i, written := range a.Moves {
		move, err := Match(p, written)
		if ambiguous, ok := errors.AsType[*AmbiguousError](err); ok {
			ambiguous.Number = i + 1
			return j, ambiguous
		}
		if why, ok := errors.AsType[*IllegalError](err); ok {
			j.Verdict, j.BadMove, j.Why = Illegal, i+1, why
			return j, nil
		}
		next, cost, err := p.Play(move)
		if err != nil {
			return j, err
		}
		p, j.Moves, j.Cost = next, append(j.Moves, move), j.Cost+cost
	}
	switch {
	case !p.Solved():
		j.Verdict = Unfinished
	case best.Outcome == Solved && j.Cost > best.Cost:
		j.Verdict = Longer
	case best.Outcome == Solved, j.Cost <= best.Proved+1: // all that is cheaper has been ruled out
		j.Verdict = Optimal
	default:
		return j, ErrUndecided
	}
	return j, nil
}

func checkClaim(a Answer, best Solution) (Judgement, error) {
	if a.Claim == ClaimCost && a.Cost == -1 {
		a.Claim = ClaimImpossible
	}
	var right bool
	switch {
	case best.Outcome == OutOfBudget:
		if a.Claim != ClaimCost || a.Cost > best.Proved {
			return Judgement{}, ErrUndecided
		}
	case a.Claim == ClaimCost:
		right = best.Outcome == Solved && a.Cost == best.Cost
	case a.Claim == ClaimPossible:
		right = best.Outcome == Solved
	default:
		right = best.Outcome == Impossible
	}
	if right {
		return Judgement{Verdict: Optimal}, nil
	}
	return Judgement{Verdict: Wrong}, nil
}
