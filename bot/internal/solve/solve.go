// Package solve answers puzzles that people send, and checks their answers.
package solve

import (
	"context"

	"github.com/rollbot/rollbot/bot/chat"
	"github.com/rollbot/rollbot/bot/internal/puzzles"
	"github.com/rollbot/rollbot/bot/internal/route"
	"github.com/rollbot/rollbot/bot/internal/store"
	"github.com/rollbot/rollbot/bot/internal/view"
)

// Feature is /maze, /next, /queen and /check, with their buttons.
type Feature struct {
	Store   *store.Store
	Puzzles puzzles.Service
}

// Register adds the feature to a registry.
func (f Feature) Register(r *route.Registry) {
	r.Add(
		route.Command{
			Name: "maze", Summary: "Solve a rolling-ball maze", Headline: true,
			Options:  route.OptionsOfKind("maze", route.PuzzleOption),
			Audience: chat.Public, Run: f.solve,
		},
		route.Command{
			Name: "next", Summary: "Get only the next roll, and where the ball should stop",
			Options:  route.Without(route.OptionsOfKind("maze", route.PuzzleOption, route.AtOption), "by"),
			Audience: chat.Public, Run: f.next,
		},
		route.Command{
			Name: "queen", Summary: "Capture the black queen in the fewest moves", Headline: true,
			Options:  route.OptionsOfKind("queen", route.PuzzleOption),
			Audience: chat.Public, Run: f.solve,
		},
		route.Command{
			Name: "check", Summary: "Check moves or a number, in private",
			Options: route.WithPuzzleOptions(
				chat.Option{Name: route.OptAnswer, Summary: "Your moves, or a number"},
				chat.Option{Name: route.OptPuzzle, Summary: "A puzzle, or #N; leave it out for your game or the daily"},
			),
			Run: f.check,
		},
	)
	r.AddAction(route.Action{
		MessageAction: chat.MessageAction{ID: "solve", Label: "Solve this", Summary: "Solve the puzzle in this message", Audience: chat.Public},
		Run:           f.solveMessage,
	})
	r.AddAction(route.Action{
		MessageAction: chat.MessageAction{ID: "check", Label: "Check this answer", Summary: "Check the answer in this message"},
		Run:           f.checkMessage,
	})
	route.OnButton(r, f.step)
	route.OnButton(r, f.explain)
	route.OnButton(r, f.replay)
	route.OnButton(r, f.redraw)
	route.OnButton(r, f.correct)
	route.OnButton(r, f.drawListed)
	route.OnButton(r, f.continueWith)
	route.OnButton(r, f.rolledAsPlanned)
	route.OnButton(r, f.stoppedElsewhere)
	route.OnButton(r, f.checkStored)
	route.OnButton(r, f.answerRound)
	route.OnButton(r, f.showVerdict)
}

// solve answers /maze and /queen, and whatever is said to the bot.
func (f Feature) solve(ctx context.Context, c *route.Call, args route.Args) error {
	if !args.HasPuzzle() {
		return c.AskForPuzzle(ctx, args)
	}
	all, err := f.Puzzles.ReadAll(ctx, c, args)
	if err != nil {
		return err
	}
	if len(all) > 1 {
		list, audience, err := f.Puzzles.List(ctx, c, all)
		if err != nil {
			return err
		}
		return c.Send(ctx, audience, list)
	}
	r := all[0]
	if last := f.planShownIn(ctx, c, r); last != nil && puzzles.CheckNextRules(args.Rules()) == nil {
		return f.replan(ctx, c, last, r, args)
	}
	s, audience, err := f.Puzzles.Reveal(ctx, c, r.Puzzle)
	if err != nil {
		return err
	}
	how := store.SaveOptions{Public: c.SeenByChannel()}
	if r.Picture || args.Corrected {
		how.Runner = c.Player
	}
	unsaved := f.Puzzles.Keep(ctx, c, &s, how)
	v, err := f.solution(ctx, c, s, unsaved)
	if err != nil {
		return err
	}
	if r.Picture && s.ID != "" {
		v.AddButtons(puzzles.CorrectButton(s.ID, s.Position.Spec().Board.Text(), args)...)
		if len(s.Best.Moves) > 0 {
			v.Below = append(v.Below, view.Say("Make one roll and send another photograph, and I will follow along."))
		}
	}
	return f.Puzzles.Show(ctx, c, audience, v)
}

func (f Feature) solveMessage(ctx context.Context, c *route.Call, message chat.Picked) error {
	args := c.Args("maze", route.Values{route.OptPuzzle: message.Text}, message.Files)
	if !args.HasPuzzle() {
		return route.Refuse("That message has no text or file that I can read.", "Use this on a message that holds a puzzle.")
	}
	return f.solve(ctx, c, args)
}

// solution returns a solution, with its buttons if it is stored.
func (f Feature) solution(ctx context.Context, c *route.Call, s view.Solved, notes []chat.Block) (view.View, error) {
	reply, err := f.Puzzles.Answer(ctx, c, s, puzzles.Solution{})
	if reply.Below = notes; s.ID != "" {
		reply.AddButtons(view.SolutionButtons(s, reply.Other)...)
	}
	return reply.View, err
}
