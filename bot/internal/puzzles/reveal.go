package puzzles

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"time"

	"github.com/rollbot/rollbot/bot/chat"
	"github.com/rollbot/rollbot/bot/internal/calendar"
	"github.com/rollbot/rollbot/bot/internal/route"
	"github.com/rollbot/rollbot/bot/internal/store"
	"github.com/rollbot/rollbot/bot/internal/view"
)

// Reveal returns a puzzle's best route to somebody who may see it, searching if
// need be, and the widest audience that may see it too. No feature can get a route
// in any other way. With a [*BudgetError] it also returns what was proved.
func (s Service) Reveal(ctx context.Context, c *route.Call, p Puzzle) (view.Solved, chat.Audience, error) {
	return s.reveal(ctx, c, p, time.Time{})
}

// reveal ends any long search at a deadline, unless that is zero.
func (s Service) reveal(ctx context.Context, c *route.Call, p Puzzle, deadline time.Time) (view.Solved, chat.Audience, error) {
	audience, err := s.allowedAudience(ctx, c, p)
	if err != nil {
		return view.Solved{}, chat.Private, err
	}
	if audience != chat.Public && c.Audience() == chat.Public {
		c.Expect(audience)
	}
	if p.best.Outcome == 0 {
		p.best, err = s.search(ctx, c, p.Position, deadline)
	}
	return view.Solved{Puzzle: p.Puzzle, Best: p.best}, audience, err
}

// RevealStored reveals the puzzle that a button names. It may have become a
// challenge since the button was posted.
func (s Service) RevealStored(ctx context.Context, c *route.Call, id store.PuzzleID) (view.Solved, error) {
	p, err := s.Load(ctx, c, id)
	if err != nil {
		return view.Solved{}, err
	}
	solved, _, err := s.Reveal(ctx, c, p)
	return solved, err
}

func (s Service) allowedAudience(ctx context.Context, c *route.Call, p Puzzle) (chat.Audience, error) {
	if p.paid && p.Open(c.Now()) && !c.Surface.AlwaysPublic {
		return chat.Private, nil
	}
	board := p.Position
	if p.start != nil {
		board = p.start
	}
	open, err := s.OpenCopies(ctx, c, board)
	if err != nil || len(open) == 0 || slices.Contains(exampleFingerprints(), fingerprint(board)) {
		return chat.Public, err
	}
	for _, round := range open {
		if round.Author.Player != c.Player {
			return chat.Private, NoSpoilers(c, round, "I will solve it once it has closed.")
		}
	}
	if c.Surface.AlwaysPublic {
		return chat.Private, route.Refuse("That is your own open challenge, and everybody would see the answer here.",
			"Use "+c.Spell("maze")+" to see it in private.")
	}
	return chat.Private, nil
}

// NoSpoilers refuses a copy of an open round.
func NoSpoilers(c *route.Call, round store.Round, advice string) error {
	name, zone := view.RoundName(round), round.Zone
	if round.Channel != c.Channel {
		// Another server's zone is not ours to tell.
		name, zone = name+" of another channel", time.UTC.String()
	}
	closes := chat.Moment(view.ClosesAt(round).In(calendar.ZoneOrUTC(zone)))
	return &route.UserError{Cause: fmt.Sprintf("No spoilers: that is %s, which is open until %s.", name, closes.Text), Advice: advice, Moment: closes}
}

// ErrOpenAgain holds up a recap whose board somebody has set as a challenge.
var ErrOpenAgain = errors.New("its puzzle is open again")

// RevealRecap is [Service.Reveal] for the post that ends a round, which nobody asked for.
func (s Service) RevealRecap(ctx context.Context, round store.Round, now time.Time) (view.Solved, error) {
	p, err := OfRound(round)
	if err != nil {
		return view.Solved{}, err
	}
	copied, err := s.roundsCopiedIn(ctx, p.Position, store.Search{Channel: round.Channel}, now, func(do func() error) error { return do() })
	for _, open := range copied {
		// Nobody chooses a daily, so one that is merely alike is so by chance.
		if open.ID != round.ID && (open.Kind == store.ChallengeRound || open.Fingerprint == round.Fingerprint) {
			err = ErrOpenAgain
		}
	}
	if err != nil {
		return view.Solved{}, err
	}
	return view.Solved{Puzzle: p.Puzzle, Best: p.best}, nil
}
