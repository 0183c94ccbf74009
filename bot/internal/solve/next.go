package solve

import (
	"context"

	"github.com/rollbot/rollbot/bot/chat"
	"github.com/rollbot/rollbot/bot/internal/button"
	"github.com/rollbot/rollbot/bot/internal/puzzles"
	"github.com/rollbot/rollbot/bot/internal/route"
	"github.com/rollbot/rollbot/bot/internal/store"
	"github.com/rollbot/rollbot/bot/internal/view"
	"github.com/rollbot/rollbot/parse"
	"github.com/rollbot/rollbot/solver"
)

// A real tilting board is played in a loop: plan the whole route, make one roll,
// look where the ball is, and plan again.

// plan is a route on a real board, and how many of its moves are made.
type plan struct {
	view.Solved
	made int
}

func (f Feature) next(ctx context.Context, c *route.Call, args route.Args) error {
	if args.HasOnly(route.OptAt) {
		if p, made, _ := f.Puzzles.Plan(ctx, c); p.Position != nil {
			return f.nextFrom(ctx, c, p, made, args.Text(route.OptAt))
		}
	}
	if !args.HasPuzzle() {
		return c.AskForPuzzle(ctx, args)
	}
	r, err := f.Puzzles.Read(ctx, c, args)
	if err != nil {
		return err
	}
	return f.replan(ctx, c, f.planShownIn(ctx, c, r), r, args)
}

// nextFrom plans again on the asker's last board, with the ball on a typed cell.
func (f Feature) nextFrom(ctx context.Context, c *route.Call, p puzzles.Puzzle, made int, typed string) error {
	at, err := parse.Cell(typed)
	if err != nil {
		return err
	}
	s, _, err := f.Puzzles.Reveal(ctx, c, p)
	if err != nil {
		return err
	}
	before, _ := solver.Apply(s.Position, s.Best.Moves[:min(made, len(s.Best.Moves))]...)
	position, err := solver.WithBall(before, at)
	if err != nil {
		return err
	}
	var last *plan
	if made < len(s.Best.Moves) {
		last = &plan{s, made}
	}
	return f.replan(ctx, c, last, puzzles.Reading{Puzzle: puzzles.New(position)}, route.Args{})
}

// planShownIn returns the asker's plan if a picture shows its board, or else nil.
func (f Feature) planShownIn(ctx context.Context, c *route.Call, r puzzles.Reading) *plan {
	if !r.Picture {
		return nil
	}
	p, made, ok := f.Puzzles.Plan(ctx, c)
	if !ok || !puzzles.SameGround(p.Position, r.Position) {
		return nil
	}
	s, _, err := f.Puzzles.Reveal(ctx, c, p)
	if err != nil {
		return nil // the picture is then refused too, or solved afresh
	}
	return &plan{s, made}
}

// replan plans from where the ball now is, and says how the last plan's roll went.
func (f Feature) replan(ctx context.Context, c *route.Call, last *plan, r puzzles.Reading, args route.Args) (err error) {
	p := r.Puzzle
	if last != nil {
		p, err = p.WithRules(p.Position.Spec().Rules.Merge(last.Position.Spec().Rules))
	}
	if err == nil {
		p, err = p.ForNextMove()
	}
	if err != nil {
		return err
	}
	s, _, err := f.Puzzles.Reveal(ctx, c, p)
	if err != nil {
		return err
	}
	unsaved := f.Puzzles.Keep(ctx, c, &s, store.SaveOptions{Public: c.SeenByChannel(), Runner: c.Player})
	var question puzzles.NextMove
	if last != nil {
		question.Report = view.RollReport(last.Best.Moves[last.made], s)
	}
	v, err := f.nextMove(ctx, c, s, question)
	if err != nil {
		return err
	}
	if v.Below = unsaved; r.Picture {
		v.AddButtons(puzzles.CorrectButton(s.ID, s.Position.Spec().Board.Text(), args)...)
	}
	return f.Puzzles.Show(ctx, c, c.Audience(), v)
}

func (f Feature) nextMove(ctx context.Context, c *route.Call, s view.Solved, q puzzles.NextMove) (view.View, error) {
	reply, err := f.Puzzles.Answer(ctx, c, s, q)
	reply.AddButtons(view.NextMoveButtons(s, q.Made, c.Audience(), c.Surface)...)
	return reply.View, err
}

// rolledAsPlanned answers Done. The button names the step, so a double tap moves once.
func (f Feature) rolledAsPlanned(ctx context.Context, c *route.Call, b button.Done) error {
	s, err := f.Puzzles.RevealStored(ctx, c, b.Puzzle)
	if err != nil {
		return err
	}
	if b.Made > len(s.Best.Moves) {
		return route.ErrOutdated
	}
	if err := f.Store.AdvanceBoardRun(ctx, c.Channel, c.Player, s.ID, b.Made, c.Now()); err != nil {
		return err
	}
	v, err := f.nextMove(ctx, c, s, puzzles.NextMove{Made: b.Made, Report: view.AsPlanned(s, b.Made)})
	if err != nil {
		return err
	}
	return f.Puzzles.Show(ctx, c, c.Audience(), v)
}

func (f Feature) stoppedElsewhere(ctx context.Context, c *route.Call, b button.Slip) error {
	field := chat.Field{Name: route.OptAt, Label: "Row and column, from 0", Placeholder: "2,3"}
	typed, submitted, err := c.AskFor(ctx, &b, "Where it stopped", field)
	if !submitted {
		return err
	}
	at, err := parse.Cell(typed)
	if err != nil {
		return err
	}
	s, err := f.Puzzles.RevealStored(ctx, c, b.Puzzle)
	if err != nil {
		return err
	}
	if b.Made >= len(s.Best.Moves) {
		return route.ErrOutdated
	}
	before, _ := solver.Apply(s.Position, s.Best.Moves[:b.Made]...)
	setup := before.Spec().Board.Setup()
	for i, placed := range setup.Pieces {
		if placed.Piece == s.Best.Moves[b.Made].Piece {
			setup.Pieces[i].At = at
		}
	}
	position, err := solver.New(setup, s.Position.Spec().Rules)
	if err != nil {
		return err
	}
	return f.replan(ctx, c, &plan{s, b.Made}, puzzles.Reading{Puzzle: puzzles.New(position)}, route.Args{})
}
