package store

import (
	"context"
	"time"
)

// Share records that a player has shown the channel their result in a round. It is
// kept as a verdict that was shown, and fails with [ErrStale] the second time.
func (s *Store) Share(ctx context.Context, round Round, player Player, now time.Time) error {
	return s.write(ctx, func(q *session) error {
		q.lockPlayer(player)
		if !q.changes(`INSERT INTO verdicts (id, puzzle, player, answer, saved_at, shown_at) VALUES ($1, $2, $3, '', $4, $4) ON CONFLICT DO NOTHING`,
			derivedID("share", string(round.ID), string(player)), round.Puzzle.ID, player, now) {
			return ErrStale
		}
		return nil
	})
}
