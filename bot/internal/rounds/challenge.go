package rounds

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"strconv"
	"time"

	"github.com/rollbot/rollbot/bot/chat"
	"github.com/rollbot/rollbot/bot/internal/button"
	"github.com/rollbot/rollbot/bot/internal/calendar"
	"github.com/rollbot/rollbot/bot/internal/puzzles"
	"github.com/rollbot/rollbot/bot/internal/route"
	"github.com/rollbot/rollbot/bot/internal/store"
	"github.com/rollbot/rollbot/bot/internal/view"
	"github.com/rollbot/rollbot/solver"
	"github.com/rollbot/rollbot/solver/english"
)

const (
	defaultHours = "24"
	maxHours     = 7 * 24
)

// Challenges is /challenge and /compare.
type Challenges struct {
	Store    *store.Store
	Puzzles  puzzles.Service
	Outboxes Outboxes
}

// Register adds the feature to a registry.
func (f Challenges) Register(r *route.Registry) {
	hours := chat.Option{Name: route.OptHours, Summary: "How long it stays open, from 1 to 168; 24 if left out", Type: chat.NumberOption}
	r.Add(
		route.Command{
			Name: "challenge", Summary: "Set the channel a puzzle of your own", NeedsMembership: true,
			Options: route.WithPuzzleOptions(route.PuzzleOption, route.FriendOption, hours), Run: f.challenge,
		},
		route.Command{
			Name: "compare", Summary: "See your route beside a friend's", NeedsMembership: true,
			Options: []chat.Option{
				{Name: route.OptFriend, Summary: "Whose route to see", Type: chat.UserOption, Required: true},
				{Name: route.OptPuzzle, Summary: "The puzzle's number, as #N; leave it out for the race or the daily"},
			},
			Run: f.compare,
		},
	)
	route.OnButton(r, route.NeedingMembership(f.postPreviewed))
	route.OnButton(r, route.NeedingMembership(f.compareConfirmed))
}

// terms are for how long and for whom a challenge is set.
type terms struct {
	hours  int
	friend chat.Mention // its id is empty for nobody in particular
}

func termsOf(args route.Args) (t terms, err error) {
	t.hours, err = strconv.Atoi(cmp.Or(args.Text(route.OptHours), defaultHours))
	if err != nil || t.hours < 1 || t.hours > maxHours {
		return t, route.Refuse("hours: cannot be "+english.Quote(args.Text(route.OptHours))+".", fmt.Sprintf("Give a whole number from 1 to %d.", maxHours))
	}
	t.friend, err = args.Mention(route.OptFriend)
	return t, err
}

func (f Challenges) challenge(ctx context.Context, c *route.Call, args route.Args) error {
	t, err := termsOf(args)
	if err != nil {
		return err
	}
	if !args.HasPuzzle() {
		return c.AskForPuzzle(ctx, args)
	}
	if err := c.RememberName(ctx, t.friend); err != nil { // before any button, which holds only their id
		return err
	}
	r, err := f.Puzzles.Read(ctx, c, args)
	if err != nil {
		return err
	}
	if !puzzles.IsSmall(r.Position) {
		return route.Refuse("That board is too large to play in a chat.", "A challenge may have up to 10,000 cells.")
	}
	s, err := f.solve(ctx, c, r.Puzzle)
	if err != nil {
		return err
	}
	if r.Picture {
		return f.preview(ctx, c, s, t, args)
	}
	return f.post(ctx, c, s, t)
}

// solve refuses a puzzle that is open already, even to its author: the second
// round's hints and recap would spoil the first.
func (f Challenges) solve(ctx context.Context, c *route.Call, p puzzles.Puzzle) (view.Solved, error) {
	open, err := f.Puzzles.OpenCopies(ctx, c, p.Position)
	if len(open) > 0 {
		err = puzzles.NoSpoilers(c, open[0], "Set another puzzle, or wait until then.")
	}
	if err != nil {
		return view.Solved{}, err
	}
	s, _, err := f.Puzzles.Reveal(ctx, c, p)
	return s, err
}

// preview shows a picture's reading, so that a misread is never posted.
func (f Challenges) preview(ctx context.Context, c *route.Call, s view.Solved, t terms, args route.Args) error {
	id, err := f.Store.SavePuzzle(ctx, c.Channel, puzzles.Record(s), store.SaveOptions{}, c.Now())
	if err != nil {
		return err
	}
	post := button.Primary("Post the challenge", &button.PostChallenge{Puzzle: id, Hours: t.hours, Friend: t.friend.ID})
	v := view.Preview(s)
	v.AddButtons(append([]chat.Button{post}, puzzles.CorrectButton(id, s.Position.Spec().Board.Text(), args)...)...)
	return f.Puzzles.Show(ctx, c, chat.Private, v)
}

func (f Challenges) postPreviewed(ctx context.Context, c *route.Call, b button.PostChallenge) error {
	p, err := f.Puzzles.Load(ctx, c, b.Puzzle)
	if err != nil {
		return err
	}
	s, err := f.solve(ctx, c, p)
	if err != nil {
		return err
	}
	return f.post(ctx, c, s, terms{b.Hours, chat.Mention{ID: b.Friend}})
}

func (f Challenges) post(ctx context.Context, c *route.Call, s view.Solved, t terms) error {
	if s.Best.Outcome == solver.Impossible {
		return route.Refuse("That puzzle cannot be solved, so I have not posted it.", c.Spell(string(s.Position.Spec().Game.Kind))+" shows why.")
	}
	if len(s.Best.Moves) == 0 {
		return route.Refuse("The ball starts on the goal, so there is nothing to solve.", "Move one of them.")
	}
	c.Acknowledge(ctx)
	now := c.Now()
	round := puzzles.NewRound(c.Channel, store.ChallengeRound, s)
	round.Author, round.Invited = c.Person(), c.PersonOf(t.friend)
	round.Date, round.ClosesAt = calendar.DateOf(now, time.UTC), now.Add(time.Duration(t.hours)*time.Hour)
	post, err := f.Store.OpenChallenge(ctx, round, now)
	switch {
	case errors.Is(err, store.ErrStale):
		return route.Refuse("That puzzle is open here already.", "")
	case errors.Is(err, store.ErrTooManyChallenges):
		return route.Refuse(fmt.Sprintf("You have %d challenges open in this server.", store.MaxOpenChallenges), "Set this one when one has closed.")
	case err != nil:
		return err
	}
	delayed, err := f.Outboxes.postNow(ctx, c, store.FirstPosts{Post: post}, nil)
	if err != nil {
		return err
	}
	state := "Your challenge is posted"
	if delayed {
		state = "Your challenge is saved, and I will post it as soon as I can"
	}
	return c.Tell(ctx, chat.Private,
		view.Lead(state, fmt.Sprintf(". Par is %s; the results follow in %s.", view.Amount(s.Position, s.Best.Cost), english.Count(t.hours, "hour"))), s.RuleLine())
}
