package rounds

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"strconv"
	"time"

	"golang.org/x/sync/errgroup"

	"github.com/rollbot/rollbot/bot/chat"
	"github.com/rollbot/rollbot/bot/internal/button"
	"github.com/rollbot/rollbot/bot/internal/calendar"
	"github.com/rollbot/rollbot/bot/internal/puzzles"
	"github.com/rollbot/rollbot/bot/internal/route"
	"github.com/rollbot/rollbot/bot/internal/store"
	"github.com/rollbot/rollbot/bot/internal/view"
	"github.com/rollbot/rollbot/solver"
	"github.com/rollbot/rollbot/solver/english"
	"github.com/rollbot/rollbot/solver/games"
)

const (
	optRounds chat.OptionName = "rounds"

	defaultLegs = "5"
	maxLegs     = 20
	// dealtAtOnce lets the store commit one deal while the next is made, and leaves the other cores to replies.
	dealtAtOnce = 2
)

// Races is /race.
type Races struct {
	Store    *store.Store
	Puzzles  puzzles.Service
	Outboxes Outboxes
}

// Register adds the feature to a registry.
func (f Races) Register(r *route.Registry) {
	var lengths []string // which may be typed bare
	for legs := range maxLegs {
		lengths = append(lengths, strconv.Itoa(legs+1))
	}
	options := []chat.Option{
		{Name: optKind, Summary: "The kind of puzzle; maze if left out", Choices: route.Choices(games.Genres())},
		{Name: optLevel, Summary: "How hard it is; medium if left out", Choices: route.Choices(solver.Levels())},
		{Name: optRounds, Summary: "How many rounds, from 1 to 20; 5 if left out", Type: chat.NumberOption, Words: lengths},
	}
	r.Add(route.Command{Name: "race", Summary: "Race the channel to the shortest route", NeedsMembership: true, Subcommands: []route.Command{
		{Name: "start", Summary: "Start a race here", Options: options, Audience: chat.Public, Run: f.start},
		{Name: "stop", Summary: "End the race that is on", Audience: chat.Public, Run: f.stop},
	}})
	route.OnButton(r, route.NeedingMembership(f.rematch))
}

func (f Races) start(ctx context.Context, c *route.Call, args route.Args) error {
	legs, err := strconv.Atoi(cmp.Or(args.Text(optRounds), defaultLegs))
	if err != nil || legs < 1 || legs > maxLegs {
		return route.Refuse("rounds: cannot be "+english.Quote(args.Text(optRounds))+".", fmt.Sprintf("Give a whole number from 1 to %d.", maxLegs))
	}
	return f.open(ctx, c, cmp.Or(args.Text(optKind), games.Genres()[0].Name), cmp.Or(args.Text(optLevel), solver.Medium.String()), legs)
}

func (f Races) rematch(ctx context.Context, c *route.Call, b button.Rematch) error {
	c.Expect(chat.Public)
	race, err := f.Store.Race(ctx, c.Channel, b.Race)
	if err != nil {
		return route.OrExpired(err)
	}
	return f.open(ctx, c, race.Genre, race.Level, race.Legs)
}

func (f Races) open(ctx context.Context, c *route.Call, genre, level string, legs int) error {
	race := store.Race{Channel: c.Channel, Starter: c.Player, Genre: genre, Level: level, Legs: legs}
	var first store.Round
	if err := f.Puzzles.InHeavyLane(ctx, c, func() (err error) {
		first, err = puzzles.GenerateLeg(ctx, race, nil)
		return err
	}); err != nil {
		return err
	}
	first.Date = calendar.DateOf(c.Now(), time.UTC)
	post, err := f.Store.StartRace(ctx, race, first, c.Now())
	if errors.Is(err, store.ErrRaceOn) {
		return route.Refuse("A race is on here already.", "Press Play on its newest board to join in.")
	} else if err != nil {
		return err
	}
	delayed, err := f.Outboxes.postNow(ctx, c, store.FirstPosts{Post: post}, nil)
	if err != nil {
		return err
	}
	next := c.Spell("race stop") + " ends it early."
	if delayed {
		next = "Its board comes as soon as I can post it."
	}
	return c.Tell(ctx, chat.Public, view.Lead(view.Someone(c.Person().Name)+" started a race", ". "+next))
}

func (f Races) stop(ctx context.Context, c *route.Call, _ route.Args) error {
	noRace := route.Refuse("No race is on here.", "Start one with "+c.Spell("race start")+".")
	race, err := f.Store.LiveRace(ctx, c.Channel)
	if errors.Is(err, store.ErrNotFound) {
		return noRace
	} else if err != nil {
		return err
	}
	if race.Starter != c.Player {
		if authority, err := c.Authority(ctx); err != nil {
			return err
		} else if authority != chat.ManagerAuthority {
			return route.Refuse("You may not stop this race.", "Ask whoever started it, or "+c.Surface.Managers+".")
		}
	}
	if err := f.Store.StopRace(ctx, race, c.Now()); errors.Is(err, store.ErrStale) {
		return noRace
	} else if err != nil {
		return err
	}
	return c.Tell(ctx, chat.Public, view.Lead(view.Someone(c.Person().Name)+" stopped the race", "."))
}

// AdvanceRaces deals the next round of every race whose last has closed, or ends the race.
func (s Scheduler) AdvanceRaces(ctx context.Context, platform chat.PlatformID) error {
	due, err := s.Store.DueRaces(ctx, string(platform), s.Now())
	var group errgroup.Group
	group.SetLimit(dealtAtOnce)
	for _, race := range due {
		group.Go(func() error { return ignoreStale(route.Recover(func() error { return s.advanceRace(ctx, race) })) })
	}
	return errors.Join(err, group.Wait())
}

func (s Scheduler) advanceRace(ctx context.Context, race store.Race) error {
	latest, err := s.Store.RaceRounds(ctx, race.ID, 2)
	if len(latest) == 0 {
		return err
	}
	if why := endingAfter(latest); why != "" {
		return s.Store.EndRace(ctx, race, why, s.Now())
	}
	last := latest[0]
	p, winner, err := winningRoute(ctx, s.Store, last)
	if err != nil {
		return err
	}
	reached, _ := solver.Apply(p.Position, winner.Moves...)
	next, err := puzzles.GenerateLeg(ctx, race, reached)
	if err != nil {
		return err
	}
	next.Date = last.Date
	return s.Store.DealLeg(ctx, race, last, next, s.Now())
}

// endingAfter returns why a race ends after some rounds, the last first, if it does.
func endingAfter(latest []store.Round) store.Ending {
	switch last := latest[0]; {
	case last.PostedAt.IsZero():
		return store.RaceFailed
	case last.Leg.Number == last.Leg.Of:
		return store.RaceFinished
	case len(latest) > 1 && last.Leg.FirstSolvedAt.IsZero() && latest[1].Leg.FirstSolvedAt.IsZero():
		return store.RaceIdle
	}
	return ""
}

// winningRoute returns a closed round's puzzle and the route that won it, which is empty if none did.
func winningRoute(ctx context.Context, db *store.Store, round store.Round) (puzzles.Puzzle, view.NamedRoute, error) {
	winner, winnerErr := db.Leader(ctx, round)
	p, err := puzzles.OfRound(round)
	if err := errors.Join(winnerErr, err); err != nil {
		return p, view.NamedRoute{}, err
	}
	moves, err := solver.DecodeRoute(p.Position, winner.Moves)
	return p, view.NamedRoute{Name: winner.Name, Moves: moves}, err
}
