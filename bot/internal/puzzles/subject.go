package puzzles

import (
	"context"
	"errors"

	"github.com/rollbot/rollbot/bot/internal/route"
	"github.com/rollbot/rollbot/bot/internal/store"
	"github.com/rollbot/rollbot/bot/internal/view"
)

const practicePuzzle = "your practice puzzle"

// Subject is the puzzle that an answer or a hint is for.
type Subject struct {
	Puzzle
	Which string // how the reply names it: "the newest puzzle here"
}

// RoundSubject returns a round as a subject.
func RoundSubject(round store.Round) (Subject, error) {
	p, err := OfRound(round)
	return Subject{p, view.RoundName(round)}, err
}

// Subject is what /check and /hint mean: the round that "#12" names; else that of
// the race that is on or has just ended; else the asker's unfinished playthrough
// here, if they have touched it since the open daily was posted; else that daily;
// else the channel's newest puzzle; else [store.ErrNotFound].
func (s Service) Subject(ctx context.Context, c *route.Call, number string) (Subject, error) {
	if number != "" {
		round, err := s.RoundNumbered(ctx, c, number)
		if err != nil {
			return Subject{}, err
		}
		return RoundSubject(round)
	}
	if c.Surface.IsGuest() {
		return s.guestSubject(ctx, c)
	}
	if round, err := s.raceRound(ctx, c); err == nil {
		return RoundSubject(round)
	} else if !errors.Is(err, store.ErrNotFound) {
		return Subject{}, err
	}
	today, err := s.OpenDaily(ctx, c)
	hasDaily := err == nil
	if !hasDaily && !errors.Is(err, store.ErrNotFound) {
		return Subject{}, err
	}
	switch g, err := s.unfinished(ctx, c); {
	case errors.Is(err, store.ErrNotFound):
	case err != nil:
		return Subject{}, err
	case g.Saved.SavedAt.Before(today.PostedAt), g.InRace(): // that race is over
	case g.round != nil:
		return Subject{g.Puzzle, view.RoundName(*g.round)}, nil
	default:
		return Subject{g.Puzzle, practicePuzzle}, nil
	}
	if hasDaily {
		return RoundSubject(today)
	}
	return s.newest(ctx, c)
}

// guestSubject is [Service.Subject] without the rounds, of which a guest has none.
func (s Service) guestSubject(ctx context.Context, c *route.Call) (Subject, error) {
	if g, err := s.unfinished(ctx, c); !errors.Is(err, store.ErrNotFound) {
		return Subject{g.Puzzle, practicePuzzle}, err
	}
	newest, err := s.newest(ctx, c)
	if newest.round != nil {
		return Subject{}, store.ErrNotFound
	}
	return newest, err
}

func (s Service) newest(ctx context.Context, c *route.Call) (Subject, error) {
	newest, err := s.Store.NewestPuzzle(ctx, c.Channel, c.Now())
	if err != nil {
		return Subject{}, err
	}
	round, err := s.Store.RoundOf(ctx, newest.ID)
	if errors.Is(err, store.ErrNotFound) {
		p, err := Restore(newest)
		return Subject{p, "the newest puzzle here"}, err
	} else if err != nil {
		return Subject{}, err
	}
	return RoundSubject(round)
}

// unfinished returns the playthrough that the asker last touched here. It fails
// with [store.ErrNotFound] if they have won it, or typed an answer at par.
func (s Service) unfinished(ctx context.Context, c *route.Call) (Playthrough, error) {
	saved, err := s.Store.LastPlaythrough(ctx, c.Channel, c.Player)
	if err != nil {
		return Playthrough{}, err
	}
	if saved.Round != "" && c.Surface.IsGuest() {
		return Playthrough{}, store.ErrNotFound
	}
	g, err := s.Resume(ctx, c, saved)
	if errors.Is(err, route.ErrExpired) || err == nil && g.Reached().Position.Solved() {
		return Playthrough{}, store.ErrNotFound
	}
	if err != nil || g.round == nil {
		return g, err
	}
	score, err := s.Store.Score(ctx, *g.round, c.Player)
	if score.IsBest(*g.round) {
		return Playthrough{}, store.ErrNotFound
	}
	return g, err
}
