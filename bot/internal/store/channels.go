package store

import (
	"context"
	"errors"
)

var errOccupied = errors.New("the channel's new id has numbered puzzles already")

// channelTables are those with a column that names a channel.
var channelTables = []string{"puzzles", "runs", "games", "dailies", "rounds", "totals", "outbox", "reminders", "practice", "races"}

// lockChannel makes sure that a channel has a row, and holds it until the
// transaction ends, so that the use cases of one channel run in turn.
func (q *session) lockChannel(channel Channel) {
	// PostgreSQL locks the row even though the condition keeps it from being rewritten.
	q.exec(`INSERT INTO channels (id, server) VALUES ($1, $2)
		ON CONFLICT (id) DO UPDATE SET last_number = 0 WHERE false`, channel, channel.Server())
}

// MoveChannel files all that a channel holds under its new id. Moving it again
// does nothing. Two sequences of rounds cannot be merged, which is an error.
func (s *Store) MoveChannel(ctx context.Context, from, to Channel) error {
	return s.write(ctx, func(q *session) error {
		if from == to || !q.changes(`UPDATE channels SET last_number = last_number WHERE id = $1`, from) {
			return nil
		}
		q.lockChannel(to)
		if !q.changes(`UPDATE channels SET last_number = old.last_number, newest_puzzle = old.newest_puzzle,
				ended_week = old.ended_week, ended_month = old.ended_month
			FROM channels old WHERE old.id = $1 AND channels.id = $2 AND channels.last_number = 0
				AND NOT EXISTS (SELECT 1 FROM races WHERE channel = $2)`, from, to) {
			return errOccupied
		}
		q.exec(`UPDATE practice SET solved = practice.solved + old.solved FROM practice old
			WHERE old.channel = $1 AND practice.channel = $2 AND old.player = practice.player`, from, to)
		for _, table := range []string{"runs", "practice"} {
			q.exec(`DELETE FROM `+table+` WHERE channel = $1 AND player IN (SELECT player FROM `+table+` WHERE channel = $2)`, from, to)
		}
		for _, table := range channelTables {
			q.exec(`UPDATE `+table+` SET channel = $2 WHERE channel = $1`, from, to)
		}
		q.exec(`UPDATE rounds SET server = $2 WHERE channel = $1`, to, to.Server())
		q.exec(`DELETE FROM channels WHERE id = $1`, from)
		return nil
	})
}
