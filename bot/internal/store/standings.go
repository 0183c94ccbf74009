package store

import (
	"context"
	"time"

	"github.com/rollbot/rollbot/bot/internal/daily"
)

// Standing is a player's sum over some of a channel's dailies.
type Standing struct {
	Person
	Points, Solved int
}

func (q *session) addToTotals(round Round, player Player, points, solved int) {
	for _, period := range []daily.Period{daily.Week, daily.Month, daily.AllTime} {
		q.exec(`INSERT INTO totals (channel, period, first_day, player, points, solved) VALUES ($1, $2, $3, $4, $5, $6)
			ON CONFLICT (channel, period, first_day, player)
			DO UPDATE SET points = totals.points + excluded.points, solved = totals.solved + excluded.solved`,
			round.Channel, period, period.Start(round.Date), player, points, solved)
	}
}

// Standings returns everybody's sums over the period that holds a date, the highest first.
func (s *Store) Standings(ctx context.Context, channel Channel, period daily.Period, date daily.Date) ([]Standing, error) {
	sums := `SELECT player, points, solved FROM totals WHERE channel = $1 AND first_day = $3 AND period = $4`
	args := []any{channel, channel.Server(), period.Start(date), period}
	if period == daily.Today {
		sums, args = `SELECT s.player, s.points, 1 AS solved FROM rounds r JOIN scores s ON s.round = r.id
			WHERE r.channel = $1 AND r.kind = 'daily' AND r.day = $3 AND s.points > 0`, args[:3]
	}
	return readAll(ctx, s, func(s *Standing) []any { return []any{&s.Player, &s.Name, &s.Points, &s.Solved} },
		`SELECT t.player, coalesce(n.name, ''), t.points, t.solved FROM (`+sums+`) t
		LEFT JOIN names n ON n.player = t.player AND n.server = $2 ORDER BY t.points DESC, n.name, t.player`, args...)
}

// Entry is a posted round, and how a player did in it.
type Entry struct {
	Kind     RoundKind
	ClosesAt time.Time
	Par      int
	Score    Score
}

// Record returns every posted round of a channel with a player's score, oldest first.
func (s *Store) Record(ctx context.Context, channel Channel, player Player) ([]Entry, error) {
	return readAll(ctx, s, func(e *Entry) []any {
		return []any{&e.Kind, (*instant)(&e.ClosesAt), &e.Par, &e.Score.Points, &e.Score.Cost, &e.Score.hints}
	}, `SELECT r.kind, r.closes_at, p.cost, coalesce(s.points, 0), coalesce(s.cost, 0), coalesce(s.hints, '')
		FROM rounds r JOIN puzzles p ON p.id = r.puzzle LEFT JOIN scores s ON s.round = r.id AND s.player = $2
		WHERE r.channel = $1 AND r.posted_at > 0 ORDER BY r.number`, channel, player)
}

// Anybody stands for the whole channel in [Store.Streak].
const Anybody Player = ""

// Streak counts the posted dailies in a row, up to a round, that a player solved.
func (s *Store) Streak(ctx context.Context, round Round, player Player) (int, error) {
	const posted = `FROM rounds r WHERE r.channel = $1 AND r.kind = 'daily' AND r.day <= $2 AND r.posted_at > 0 `
	solver := `s.player = $3`
	if player == Anybody {
		solver = `s.player <> $3`
	}
	return readOne(ctx, s, column[int], `SELECT count(*) `+posted+`AND r.day > coalesce((SELECT r.day `+posted+`
		AND NOT EXISTS (SELECT 1 FROM scores s WHERE s.round = r.id AND s.points > 0 AND `+solver+`)
		ORDER BY r.day DESC LIMIT 1), 0)`, round.Channel, round.Date, player)
}
