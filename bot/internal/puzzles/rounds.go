package puzzles

import (
	"context"
	"errors"
	"fmt"
	"strconv"
	"strings"

	"github.com/rollbot/rollbot/bot/chat"
	"github.com/rollbot/rollbot/bot/internal/route"
	"github.com/rollbot/rollbot/bot/internal/store"
	"github.com/rollbot/rollbot/bot/internal/view"
	"github.com/rollbot/rollbot/solver"
	"github.com/rollbot/rollbot/solver/english"
)

// Round returns the round that a button names. A guest has none, even in a server
// that has removed the bot and keeps its rounds: a score could not be posted.
func (s Service) Round(ctx context.Context, c *route.Call, id store.RoundID) (store.Round, error) {
	if c.Surface.IsGuest() {
		return store.Round{}, c.RefuseGuest()
	}
	round, err := s.Store.Round(ctx, c.Channel, id)
	if errors.Is(err, store.ErrNotFound) {
		return round, route.Refuse("I no longer have that puzzle.", "")
	}
	return round, err
}

// OpenDaily returns the channel's open daily, or [store.ErrNotFound].
func (s Service) OpenDaily(ctx context.Context, c *route.Call) (store.Round, error) {
	round, err := s.Store.LatestDaily(ctx, c.Channel)
	if err == nil && !round.Open(c.Now()) {
		return store.Round{}, store.ErrNotFound
	}
	return round, err
}

// RoundNumbered returns the round that "#12" names.
func (s Service) RoundNumbered(ctx context.Context, c *route.Call, text string) (store.Round, error) {
	if c.Surface.IsGuest() {
		return store.Round{}, c.RefuseGuest()
	}
	number, err := strconv.ParseInt(strings.TrimPrefix(text, "#"), 10, 32)
	if err != nil {
		return store.Round{}, route.Refuse(english.Quote(text)+" is not a puzzle's number.", "Write it as puzzle:#12.")
	}
	round, err := s.Store.RoundNumbered(ctx, c.Channel, int(number))
	if errors.Is(err, store.ErrNotFound) {
		return round, route.Refuse(fmt.Sprintf("This channel has no puzzle #%d.", number), "The number is at the top of its post.")
	}
	return round, err
}

// SolveOf returns the asker's route as a solve of a round.
func SolveOf(c *route.Call, round store.Round, p solver.Puzzle, moves []solver.Move) store.Solve {
	_, cost := solver.Apply(p, moves...)
	return store.Solve{Round: round, By: c.Person(), Cost: cost, Moves: view.EncodeMoves(p, moves)}
}

// ScoreLines tells the asker what a solve earned.
func (s Service) ScoreLines(ctx context.Context, c *route.Call, round store.Round, scored store.Scored) []chat.Block {
	if round.Kind == store.RaceRound {
		return s.raceLines(ctx, c, round, scored)
	}
	var streak int
	if round.Kind == store.DailyRound {
		// The score is safe by now; a streak that cannot be read is only left out.
		streak, _ = s.Store.Streak(ctx, round.Channel, c.Player, c.Now())
	}
	return view.Score(round, scored, streak)
}

// PreparedDaily returns a daily round of a puzzle that was made ahead of time.
func PreparedDaily(channel store.Channel, record store.Puzzle) (store.Round, error) {
	p, err := Restore(record)
	if err != nil {
		return store.Round{}, err
	}
	return NewRound(channel, store.DailyRound, view.Solved{Puzzle: p.Puzzle, Best: p.best}), nil
}

// GenerateDaily makes a daily round's puzzle from a seed.
func GenerateDaily(ctx context.Context, channel store.Channel, genre solver.Genre, level solver.Level, seed uint64) (store.Round, error) {
	position, best, err := solver.GenerateDaily(ctx, genre, level, seed)
	if err != nil {
		return store.Round{}, err
	}
	return NewRound(channel, store.DailyRound, view.Solved{Puzzle: view.Puzzle{Position: position}, Best: best}), nil
}
