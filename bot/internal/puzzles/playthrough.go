package puzzles

import (
	"context"

	"github.com/rollbot/rollbot/bot/internal/route"
	"github.com/rollbot/rollbot/bot/internal/store"
	"github.com/rollbot/rollbot/solver"
)

// Playthrough is a stored puzzle with a player's moves on it.
type Playthrough struct {
	Puzzle
	Saved store.Playthrough
	Moves []solver.Move
}

// Reached returns the puzzle that is left after the player's moves.
func (g Playthrough) Reached() Puzzle { return g.After(g.Moves) }

// Resume returns a stored playthrough, with its round if it has one.
func (s Service) Resume(ctx context.Context, c *route.Call, saved store.Playthrough) (Playthrough, error) {
	if saved.Round == "" {
		return replay(saved, nil)
	}
	if c.Surface.IsGuest() {
		return Playthrough{}, c.RefuseGuest()
	}
	round, err := s.Store.Round(ctx, c.Channel, saved.Round)
	if err != nil {
		return Playthrough{}, route.OrExpired(err)
	}
	return replay(saved, &round)
}

// Start returns the asker's playthrough of a puzzle, new unless they have one.
// The round is nil for practice.
func (s Service) Start(ctx context.Context, c *route.Call, puzzle store.Puzzle, round *store.Round) (Playthrough, error) {
	var id store.RoundID
	if round != nil {
		id = round.ID
	}
	saved, err := s.Store.StartPlaythrough(ctx, c.Channel, c.Player, puzzle, id, c.Now())
	if err != nil {
		return Playthrough{}, err
	}
	return replay(saved, round)
}

func replay(saved store.Playthrough, round *store.Round) (g Playthrough, err error) {
	if g.Puzzle, err = Restore(saved.Puzzle); err != nil {
		return g, err
	}
	g.Saved, g.round = saved, round
	g.Moves, err = solver.DecodeRoute(g.Position, saved.Moves)
	return g, err
}
