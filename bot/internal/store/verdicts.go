package store

import (
	"context"
	"time"
)

// VerdictID names a checked answer.
type VerdictID string

// Verdict is an answer that was checked in private, kept so that its asker can
// show the channel.
type Verdict struct {
	ID     VerdictID
	Puzzle Puzzle
	Answer string
}

// SaveVerdict keeps a checked answer and its puzzle, and fills in their ids.
func (s *Store) SaveVerdict(ctx context.Context, channel Channel, player Player, v Verdict, now time.Time) (Verdict, error) {
	err := s.write(ctx, func(q *session) error {
		v.Puzzle.ID = q.savePuzzle(channel, v.Puzzle, now.Add(retention))
		v.ID = VerdictID(derivedID(string(v.Puzzle.ID), string(player), v.Answer))
		q.exec(`INSERT INTO verdicts (id, puzzle, player, answer, saved_at) VALUES ($1, $2, $3, $4, $5)
			ON CONFLICT (id) DO UPDATE SET saved_at = excluded.saved_at, shown_at = 0`, v.ID, v.Puzzle.ID, player, v.Answer, now)
		return nil
	})
	return v, err
}

// Verdict returns one of a player's checked answers.
func (s *Store) Verdict(ctx context.Context, channel Channel, player Player, id VerdictID) (Verdict, error) {
	return readOne(ctx, s, func(v *Verdict) []any { return append(puzzleFields(&v.Puzzle), &v.ID, &v.Answer) },
		`SELECT `+puzzleColumns+`, v.id, v.answer FROM verdicts v JOIN puzzles p ON p.id = v.puzzle
		WHERE v.id = $1 AND v.player = $2 AND p.channel = $3`, id, player, channel)
}

// ShowVerdict marks a verdict as shown, and its puzzle as the channel's newest.
// It fails with [ErrStale] the second time.
func (s *Store) ShowVerdict(ctx context.Context, channel Channel, v Verdict, now time.Time) error {
	return s.write(ctx, func(q *session) error {
		q.makeNewest(channel, v.Puzzle.ID)
		if !q.changes(`UPDATE verdicts SET shown_at = $2 WHERE id = $1 AND shown_at = 0`, v.ID, now) {
			return ErrStale
		}
		return nil
	})
}
