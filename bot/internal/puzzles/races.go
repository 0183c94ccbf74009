package puzzles

import (
	"context"
	"errors"
	"math/rand/v2"
	"time"

	"github.com/rollbot/rollbot/bot/chat"
	"github.com/rollbot/rollbot/bot/internal/route"
	"github.com/rollbot/rollbot/bot/internal/store"
	"github.com/rollbot/rollbot/bot/internal/view"
	"github.com/rollbot/rollbot/solver"
	"github.com/rollbot/rollbot/solver/games"
)

// lateAnswers is how long after a race /check still means its last round. Others are
// typing as it ends, and their moves would otherwise be a failed attempt at the daily.
const lateAnswers = time.Minute

// InRace reports whether it is the puzzle of a race's round.
func (p Puzzle) InRace() bool { return p.round != nil && p.round.Kind == store.RaceRound }

// GenerateLeg makes a race's next round. Reached is where its last was left, or nil.
func GenerateLeg(ctx context.Context, race store.Race, reached solver.Puzzle) (store.Round, error) {
	genre, genreErr := games.Genre(race.Genre)
	level, err := solver.Choose("level", solver.Levels(), race.Level)
	if err := errors.Join(genreErr, err); err != nil {
		return store.Round{}, err
	}
	position, best, err := solver.GenerateRace(ctx, genre, level, rand.Uint64(), reached)
	if err != nil {
		return store.Round{}, err
	}
	round := NewRound(race.Channel, store.RaceRound, view.Solved{Puzzle: view.Puzzle{Position: position}, Best: best})
	round.Puzzle.Genre = genre.Name
	return round, nil
}

// raceRound returns the round of the race that is on, or that of one just
// ended if the asker has not turned to another board.
func (s Service) raceRound(ctx context.Context, c *route.Call) (store.Round, error) {
	round, err := s.Store.LastRaceRound(ctx, c.Channel, c.Now().Add(-lateAnswers))
	if err != nil || round.Open(c.Now()) {
		return round, err
	}
	switch last, err := s.Store.LastPlaythrough(ctx, c.Channel, c.Player); {
	case errors.Is(err, store.ErrNotFound):
	case err != nil:
		return store.Round{}, err
	case last.Round != round.ID && last.SavedAt.After(round.ClosesAt):
		_, err := s.Store.LiveRace(ctx, c.Channel)
		return round, err
	}
	return round, nil
}

// raceLines tells the asker where a solve has left them in a race's round.
func (s Service) raceLines(ctx context.Context, c *route.Call, round store.Round, scored store.Scored) []chat.Block {
	round, roundErr := s.Store.Round(ctx, round.Channel, round.ID) // the solve may have moved its close
	leader, leaderErr := s.Store.Leader(ctx, round)
	p, err := OfRound(round)
	if err := errors.Join(roundErr, leaderErr, err); err != nil {
		c.LogFailure(err) // the score is safe by now
		return nil
	}
	return view.RaceScore(round, p.Position, scored, leader, c.Now())
}
