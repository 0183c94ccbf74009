package maze

import (
	"cmp"
	"slices"
	"strings"

	"github.com/rollbot/rollbot/solver"
	"github.com/rollbot/rollbot/solver/internal/roll"
)

const maxSideWithHelpers = 32

// A maze is a position with any number of balls.
type maze struct {
	*course
	balls []solver.Placement // the ball, and then any helpers
}

// A course is what all the positions of a maze share.
type course struct {
	board  solver.Board // with the balls where they started
	grid   roll.Grid
	tiles  solver.Tile // every flag that some cell has
	rules  solver.Rules
	by     string
	hole   bool
	legend solver.Legend
}

func newCourse(b solver.Board, r solver.Rules) *course {
	c := &course{board: b, grid: b.Grid(), rules: r, by: r.Get(optionBy), hole: r.Has(optionHole), legend: legendOf(b)}
	c.tiles = solver.Tile(c.grid.Flags())
	c.grid.Ice = c.tiles&(soil|pit) != 0
	return c
}

func newMaze(b solver.Board, r solver.Rules) (solver.Puzzle, error) {
	balls := b.Pieces()
	for i, ball := range balls {
		if b.WithPieces(balls[:i]).Has(ball.Piece) {
			return nil, solver.InvalidAt(solver.Duplicate, ball.At, "%s is given twice, the second time at %v", legend.Piece(ball.Piece).Phrase, ball.At)
		}
	}
	helpers, by := len(balls) > 1, cmp.Or(r.Get(optionBy), byDistance)
	switch rows, cols := b.Size(); {
	case !b.Has(solver.Ball):
		return nil, solver.Invalid(solver.NoBall, "the maze has no ball")
	case b.Grid().GoalBox.Empty():
		return nil, solver.Invalid(solver.NoGoal, "the maze has no goal")
	case helpers && max(rows, cols) > maxSideWithHelpers:
		return nil, solver.Invalid(solver.TooLarge, "the maze is %d×%d, and with helper balls the limit is %d×%[3]d", rows, cols, maxSideWithHelpers)
	case helpers && r.Has(optionHole):
		return nil, solver.Invalid(solver.WrongRule, "the rule “hole” is for one ball, and this maze has helpers")
	case helpers && r.Get(optionBy) == byDistance:
		return nil, solver.Invalid(solver.WrongRule, "counting by distance is for one ball; a maze with helpers is counted by rolls")
	case helpers:
		by = byRolls
	}
	slices.SortFunc(balls, func(p, q solver.Placement) int {
		return strings.Index(ballLetters, p.Piece.Letter()) - strings.Index(ballLetters, q.Piece.Letter())
	})
	m := maze{newCourse(b, r.With(optionBy, by)), balls}
	if err := m.checkPits(); err != nil {
		return nil, err
	}
	return m.puzzle(), nil
}

// checkPits makes sure that nothing shares a cell with a pit.
func (m maze) checkPits() error {
	if m.tiles&pit == 0 {
		return nil
	}
	inPit := func(s solver.Symbol, at solver.Cell) error {
		return solver.InvalidAt(solver.Misplaced, at, "%s at %v is in a pit", s.Phrase, at)
	}
	for _, ball := range m.balls {
		if m.isPit(ball.At) {
			return inPit(legend.Piece(ball.Piece), ball.At)
		}
	}
	for i, flags := range m.grid.Tiles {
		if tile := solver.Tile(flags) & (solver.Goal | soil | pit); tile > pit {
			return inPit(legend[legend.Shown(tile&^pit)], solver.Cell{Row: i / m.grid.Cols, Col: i % m.grid.Cols})
		}
	}
	return nil
}

// puzzle gives a lone ball its own search and explanations.
func (m maze) puzzle() solver.Puzzle {
	if m.hasHelpers() {
		return m
	}
	return lone{m}
}

func (m maze) Spec() solver.Spec {
	spec := m.board.WithPieces(m.balls).Spec(m.rules)
	spec.Legend = m.legend
	return spec
}

func (m maze) Solved() bool              { return m.isGoal(m.ball()) }
func (m maze) ball() solver.Cell         { return m.balls[0].At }
func (m maze) hasHelpers() bool          { return len(m.balls) > 1 }
func (m maze) isGoal(c solver.Cell) bool { return m.board.At(c)&solver.Goal != 0 }
func (m maze) isPit(c solver.Cell) bool  { return m.board.At(c)&pit != 0 }

func (m maze) Moves() []solver.Move {
	if m.Solved() {
		return nil
	}
	moves := make([]solver.Move, 0, len(m.balls)*len(solver.Directions))
	for _, ball := range m.balls {
		for _, dir := range solver.Directions {
			if move := m.roll(ball, dir); m.isLegal(move) {
				moves = append(moves, move)
			}
		}
	}
	return moves
}

func (m maze) isLegal(move solver.Move) bool { return move.To != move.From && !m.isPit(move.To) }

// roll works out where a ball stops. If it cannot move, To is From, and if it
// would fall, To is the pit.
func (m maze) roll(ball solver.Placement, dir solver.Direction) solver.Move {
	to := solver.Cell(m.grid.Roll(roll.Cell(ball.At), roll.Direction(dir), m.hole))
	for _, other := range m.balls {
		if ball.At.Towards(other.At) == dir && ball.At.StepsTo(other.At) <= ball.At.StepsTo(to) {
			to = other.At.Step(solver.Direction(roll.Direction(dir).Opposite()))
		}
	}
	return solver.Move{Piece: ball.Piece, From: ball.At, To: to, Dir: dir}
}

func (m maze) Play(move solver.Move) (solver.Puzzle, solver.Turn, error) {
	return solver.PlayMatched(m, move)
}

func (m maze) Apply(move solver.Move) (next solver.Puzzle, cost int) {
	m.balls = slices.Clone(m.balls)
	m.balls[slices.Index(m.balls, solver.Placement{Piece: move.Piece, At: move.From})].At = move.To
	return m.puzzle(), routeSize{rolls: 1, cells: move.From.StepsTo(move.To)}.cost(m.by)
}
