package store

import (
	"context"
	"errors"
	"time"
)

const (
	// deliveryLife outlasts every platform's retries.
	deliveryLife = 30 * time.Minute
	// sweepBatch keeps each of a sweep's transactions short.
	sweepBatch = 200
)

// FirstDelivery reports whether no process has seen a delivery before.
func (s *Store) FirstDelivery(ctx context.Context, id string, now time.Time) (first bool, err error) {
	err = s.writeOne(ctx, func(q *session) error {
		first = q.changes(`INSERT INTO deliveries (id, seen_at) VALUES ($1, $2) ON CONFLICT DO NOTHING`, id, now)
		return nil
	})
	return first, err
}

// Sweep deletes what has expired, and the data of servers removed long enough ago.
func (s *Store) Sweep(ctx context.Context, now time.Time) error {
	ctx, old := withLongTimeout(ctx), now.Add(-retention)
	return errors.Join(
		s.sweep(ctx, "deliveries", "seen_at", now.Add(-deliveryLife)),
		s.sweep(ctx, "puzzles", "expires_at", now),
		s.sweep(ctx, "games", "saved_at", old),
		s.sweep(ctx, "verdicts", "saved_at", old),
		change(ctx, s, nil, `DELETE FROM runs WHERE saved_at <= $1`, now.Add(-runLife)),
		change(ctx, s, nil, `DELETE FROM forfeits WHERE (SELECT closes_at FROM rounds WHERE id = forfeits.round) <= $1`, now),
		s.purgeServers(ctx, now),
		s.purgeGuestChannels(ctx),
	)
}

func (s *Store) sweep(ctx context.Context, table, timeColumn string, before time.Time) error {
	// The outer test is for PostgreSQL, where a row may be renewed meanwhile.
	expired := timeColumn + ` <= $1`
	statement := `DELETE FROM ` + table + ` WHERE ` + expired + ` AND id IN (SELECT id FROM ` + table + ` WHERE ` + expired + ` LIMIT $2)`
	for {
		switch err := change(ctx, s, ErrNotFound, statement, before, sweepBatch); {
		case errors.Is(err, ErrNotFound):
			return nil
		case err != nil:
			return err
		}
	}
}

func (s *Store) purgeServers(ctx context.Context, now time.Time) error {
	removedBefore := now.Add(-retention)
	servers, err := readAll(ctx, s, column[Server], `SELECT server FROM removals WHERE removed_at <= $1`, removedBefore)
	for _, server := range servers {
		err = errors.Join(err, s.write(ctx, func(q *session) error {
			if q.changes(`DELETE FROM removals WHERE server = $1 AND removed_at <= $2`, server, removedBefore) && !q.stillSolves(server, now) {
				q.exec(`DELETE FROM channels WHERE server = $1`, server)
				q.exec(`DELETE FROM visits WHERE server = $1`, server)
				q.exec(`DELETE FROM names WHERE server = $1`, server)
				q.exec(`DELETE FROM settings WHERE server = $1 AND player NOT IN (SELECT player FROM names)`, server)
			}
			return nil
		}))
	}
	return err
}

// stillSolves tells a server that has the commands without the bot, and so looks removed, from one that is.
func (q *session) stillSolves(server Server, now time.Time) bool {
	return len(all(q, column[int], `SELECT 1 FROM puzzles WHERE `+inServer+` AND expires_at > $2
		AND NOT EXISTS (SELECT 1 FROM channels WHERE server = $1 AND last_number > 0) LIMIT 1`, server, now)) > 0
}
