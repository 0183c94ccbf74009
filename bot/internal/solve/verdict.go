package solve

import (
	"context"
	"errors"
	"strings"

	"github.com/rollbot/rollbot/bot/chat"
	"github.com/rollbot/rollbot/bot/internal/button"
	"github.com/rollbot/rollbot/bot/internal/puzzles"
	"github.com/rollbot/rollbot/bot/internal/route"
	"github.com/rollbot/rollbot/bot/internal/store"
	"github.com/rollbot/rollbot/bot/internal/view"
	"github.com/rollbot/rollbot/parse"
	"github.com/rollbot/rollbot/solver"
)

// ownAnswer is the author of an answer that the asker wrote. No other answer scores.
const ownAnswer = ""

func (f Feature) giveVerdict(ctx context.Context, c *route.Call, sub subject, answer, author string) error {
	open := sub.Open(c.Now()) || sub.InRace() // the next round may be on the same board
	s, err := f.optimumFor(ctx, c, sub.Subject, open)
	if err != nil {
		return err
	}
	check := puzzles.Check{Answer: answer, Tells: puzzles.TellsRoutes, Familiar: sub.source != pasted}
	if open {
		check.Tells = puzzles.TellsVerdict
	} else if c.Surface.AlwaysPublic {
		check.Tells = puzzles.TellsMistakes
	}
	reply, err := f.Puzzles.Answer(ctx, c, s, check)
	if unread, ok := errors.AsType[*parse.Error](err); ok {
		return &route.UserError{Cause: unread.Cause + " I was checking against " + sub.Which + ".", Advice: unread.Advice, Example: unread.Example}
	} else if err != nil {
		return err
	}
	if sub.InRace() {
		return f.raceVerdict(ctx, c, sub.Subject, reply, author)
	}
	v := reply.View
	solvesRound := sub.Round() != nil && reply.Judged.Solves()
	switch {
	case author != ownAnswer:
		v = v.Subtitled(view.Say("Checked %s's answer against %s.", author, sub.Which))
	case sub.source == implied && !solvesRound: // a score names its round
		v = v.Subtitled(view.Say("Checked against %s.", sub.Which))
	}
	if round := sub.Round(); round != nil {
		earned, share, err := f.score(ctx, c, *round, reply.Judged, author)
		if err != nil {
			return err
		}
		v = v.Subtitled(earned...)
		v.AddButtons(share...)
	} else if author == ownAnswer && reply.Judged.Solves() {
		f.countPractice(ctx, c, sub.ID)
	}
	if open && solvesRound && author == ownAnswer {
		return c.Send(ctx, chat.Private, v.WithoutBoard()) // their own route is not news
	}
	if !open && s.Best.Outcome != solver.OutOfBudget && puzzles.MayStore(c, s.Puzzle, len(answer)) {
		f.keepVerdict(ctx, c, &v, s, answer)
	}
	return f.Puzzles.Show(ctx, c, chat.Private, v)
}

// optimumFor returns an open round with only its par. Anything else is revealed,
// since verdicts on an open round's copies would give its route away.
func (f Feature) optimumFor(ctx context.Context, c *route.Call, sub puzzles.Subject, open bool) (view.Solved, error) {
	switch {
	case open && c.Surface.AlwaysPublic:
		return view.Solved{}, route.Refuse("Answers to "+sub.Which+" stay private while it is open.", "Use "+c.Spell("check")+" or its Answer button.")
	case open:
		return sub.WithPar(), nil
	}
	s, _, err := f.Puzzles.Reveal(ctx, c, sub.Puzzle)
	if _, undecided := errors.AsType[*puzzles.BudgetError](err); undecided {
		err = nil // an illegal or unfinished route can be judged without the optimum
	}
	return s, err
}

// score records an answer to a round, and returns what to say of it and any button to share it.
func (f Feature) score(ctx context.Context, c *route.Call, round store.Round, j view.Judged, author string) ([]chat.Block, []chat.Button, error) {
	switch {
	case author != ownAnswer:
		return []chat.Block{view.Say("This scores for nobody.")}, nil, nil
	case j.Solves():
		scored, err := f.Store.RecordSolve(ctx, puzzles.SolveOf(c, round, j.Position, j.Moves), c.Now())
		if err != nil {
			return nil, nil, err
		}
		var share []chat.Button
		if round.Open(c.Now()) {
			share = view.ShareButton(round, scored.Score)
		}
		return f.Puzzles.ScoreLines(ctx, c, round, scored), share, nil
	case !round.Open(c.Now()):
		return nil, nil, nil
	case j.IsClaim():
		return []chat.Block{view.Say("A bare number scores nothing, since par is shown. Send your moves.")}, nil, nil
	}
	return nil, nil, f.Store.RecordMiss(ctx, round.ID, c.Player, c.Now())
}

// countPractice counts a typed solve, if it is of the asker's practice puzzle.
func (f Feature) countPractice(ctx context.Context, c *route.Call, puzzle store.PuzzleID) {
	if puzzle == "" {
		return
	}
	last, err := f.Store.LastPlaythrough(ctx, c.Channel, c.Player)
	if err == nil && last.Puzzle.ID == puzzle {
		err = f.Store.RecordPractice(ctx, last)
	}
	if !errors.Is(err, store.ErrNotFound) {
		c.LogFailure(err)
	}
}

// keepVerdict stores an answer, and adds its buttons to a view.
func (f Feature) keepVerdict(ctx context.Context, c *route.Call, v *view.View, s view.Solved, answer string) {
	// PostgreSQL takes neither NUL nor broken UTF-8.
	answer = strings.ToValidUTF8(strings.ReplaceAll(answer, "\x00", " "), " ")
	saved, err := f.Store.SaveVerdict(ctx, c.Channel, c.Player, store.Verdict{Puzzle: puzzles.Record(s), Answer: answer}, c.Now())
	if err != nil {
		v.Below = append(v.Below, puzzles.NotKept(c, err)...)
		return
	}
	var buttons []chat.Button
	if !c.Surface.AlwaysPrivate {
		buttons = append(buttons, button.New("Show the channel", &button.ShowVerdict{Verdict: saved.ID}))
	}
	if s.Best.Outcome == solver.Solved {
		buttons = append(buttons, view.RedrawButton(saved.Puzzle.ID, "Best route", s.Position.Spec().Rules))
	}
	v.AddButtons(buttons...)
}

// showVerdict answers Show the channel.
func (f Feature) showVerdict(ctx context.Context, c *route.Call, b button.ShowVerdict) error {
	if c.Surface.AlwaysPrivate {
		return route.Refuse("This channel lets only you see my replies.", "")
	}
	c.Expect(chat.Public)
	saved, err := f.Store.Verdict(ctx, c.Channel, c.Player, b.Verdict)
	if err != nil {
		return route.OrExpired(err)
	}
	p, err := puzzles.Restore(saved.Puzzle)
	if err != nil {
		return err
	}
	if _, audience, err := f.Puzzles.Reveal(ctx, c, p); err != nil {
		return err
	} else if audience != chat.Public {
		return route.Refuse("That would spoil your own challenge.", "Show it once it has closed.")
	}
	reply, err := f.Puzzles.Answer(ctx, c, p.WithPar(), puzzles.Check{Answer: saved.Answer, Tells: puzzles.TellsMistakes})
	if err != nil {
		return err
	}
	if err := f.Store.ShowVerdict(ctx, c.Channel, saved, c.Now()); errors.Is(err, store.ErrStale) {
		return route.Refuse("The channel has been shown that already.", "")
	} else if err != nil {
		return err
	}
	v := reply.Subtitled(view.Say("%s had this answer checked.", view.Someone(c.Person().Name)))
	v.AddButtons(view.CheckButton(p.ID))
	return f.Puzzles.Show(ctx, c, chat.Public, v)
}
