package store

import (
	"context"
	"time"
)

// PlaythroughID names a playthrough.
type PlaythroughID string

// Playthrough is one player's board for one puzzle: the puzzle and the moves so far.
type Playthrough struct {
	ID       PlaythroughID
	Player   Player
	Puzzle   Puzzle
	Round    RoundID // empty for practice
	Moves    string
	Revision int
	// SavedAt is when its player last opened it or moved.
	SavedAt time.Time
}

const selectPlaythrough = `SELECT ` + puzzleColumns + `, g.id, g.player, g.round, g.moves, g.revision, g.saved_at
	FROM games g JOIN puzzles p ON p.id = g.puzzle `

func playthroughFields(g *Playthrough) []any {
	return append(puzzleFields(&g.Puzzle), &g.ID, &g.Player, &g.Round, &g.Moves, &g.Revision, (*instant)(&g.SavedAt))
}

// StartPlaythrough returns a player's playthrough of a puzzle, new unless they have one.
func (s *Store) StartPlaythrough(ctx context.Context, channel Channel, player Player, p Puzzle, round RoundID, now time.Time) (playthrough Playthrough, err error) {
	err = s.write(ctx, func(q *session) error {
		puzzle := p.ID // A round's puzzle is stored for good, and keeps its id if the channel moves.
		if round == "" {
			puzzle = q.savePuzzle(channel, p, now.Add(retention))
		}
		id := derivedID(string(puzzle), string(round), string(player))
		q.exec(`INSERT INTO games (id, player, channel, puzzle, round, saved_at) VALUES ($1, $2, $3, $4, $5, $6)
			ON CONFLICT (id) DO UPDATE SET saved_at = excluded.saved_at`, id, player, channel, puzzle, round, now)
		playthrough, err = one(q, playthroughFields, selectPlaythrough+`WHERE g.id = $1`, id)
		return err
	})
	return playthrough, err
}

// Playthrough returns a playthrough in a channel, whoever plays it.
func (s *Store) Playthrough(ctx context.Context, channel Channel, id PlaythroughID) (Playthrough, error) {
	return readOne(ctx, s, playthroughFields, selectPlaythrough+`WHERE g.id = $1 AND g.channel = $2`, id, channel)
}

// LastPlaythrough returns the playthrough that a player last touched in a channel.
func (s *Store) LastPlaythrough(ctx context.Context, channel Channel, player Player) (Playthrough, error) {
	return readOne(ctx, s, playthroughFields, selectPlaythrough+`WHERE g.player = $1 AND g.channel = $2 ORDER BY g.saved_at DESC LIMIT 1`, player, channel)
}

// SavePlaythrough stores a playthrough's new moves as its next revision, or fails with
// [ErrStale]. Try is empty for a plain move. If they solve a round,
// the solve is scored in the same transaction.
func (s *Store) SavePlaythrough(ctx context.Context, playthrough Playthrough, try Try, solve *Solve, now time.Time) (scored Scored, err error) {
	write := s.write
	counts := playthrough.Round != "" && (try != "" || playthrough.Revision == 0)
	if !counts && solve == nil {
		write = s.writeOne
	}
	err = write(ctx, func(q *session) error {
		if counts && try != "" {
			q.count(try, playthrough.Round, playthrough.Player, now)
		} else if counts {
			q.enter(playthrough.Round, playthrough.Player, now)
		}
		if solve != nil {
			if scored, err = q.score(*solve, now); err != nil {
				return err
			}
		}
		if !q.changes(`UPDATE games SET moves = $3, revision = revision + 1, saved_at = $4 WHERE id = $1 AND revision = $2`,
			playthrough.ID, playthrough.Revision, playthrough.Moves, now) {
			return ErrStale
		}
		return nil
	})
	return scored, err
}

// RecordPractice counts a solved playthrough in its player's record, unless it
// has been counted. It does nothing for a round's.
func (s *Store) RecordPractice(ctx context.Context, playthrough Playthrough) error {
	if playthrough.Round != "" {
		return nil
	}
	return s.write(ctx, func(q *session) error {
		q.lockPlayer(playthrough.Player)
		if q.changes(`UPDATE games SET counted = 1 WHERE id = $1 AND counted = 0`, playthrough.ID) {
			q.exec(`INSERT INTO practice (player, channel, solved) SELECT player, channel, 1 FROM games WHERE id = $1
				ON CONFLICT (player, channel) DO UPDATE SET solved = practice.solved + 1`, playthrough.ID)
		}
		return nil
	})
}
