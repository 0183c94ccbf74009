package store

import (
	"context"
	"time"

	"github.com/rollbot/rollbot/bot/internal/calendar"
)

// Sums is some scores added up.
type Sums struct{ Points, Solved, Clean int }

// Standing is a player's sums over some of a channel's dailies.
type Standing struct {
	Person
	Sums
	// Rank is shared by those with the same points and clean solves.
	Rank int
}

func (q *session) addToTotals(round Round, player Player, add Sums) {
	q.exec(`INSERT INTO totals (channel, player, points, solved, clean, period, first_day)
		VALUES ($1, $2, $3, $4, $5, $6, $7), ($1, $2, $3, $4, $5, $8, $9), ($1, $2, $3, $4, $5, $10, $11)
		ON CONFLICT (channel, period, first_day, player) DO UPDATE SET points = totals.points + excluded.points,
			solved = totals.solved + excluded.solved, clean = totals.clean + excluded.clean`,
		round.Channel, player, add.Points, add.Solved, add.Clean,
		calendar.Week, calendar.Week.Start(round.Date), calendar.Month, calendar.Month.Start(round.Date),
		calendar.AllTime, calendar.AllTime.Start(round.Date))
}

// Standings ranks a channel's players over a period, as seen from a date. Those
// who have left are not among them.
func (s *Store) Standings(ctx context.Context, channel Channel, period calendar.Period, date calendar.Date) ([]Standing, error) {
	sums := `SELECT player, points, solved, clean FROM totals WHERE channel = $1 AND first_day = $3 AND period = $4`
	args := []any{channel, channel.Server(), period.Start(date), period.Length()}
	if period == calendar.Today {
		sums, args = `SELECT s.player, s.points, 1 AS solved, s.clean FROM rounds r JOIN scores s ON s.round = r.id
			WHERE r.channel = $1 AND r.kind = 'daily' AND r.day = $3 AND s.points > 0`, args[:3]
	}
	standings, err := readAll(ctx, s, func(s *Standing) []any { return []any{&s.Player, &s.Name, &s.Points, &s.Solved, &s.Clean} },
		`SELECT t.player, coalesce(n.name, ''), t.points, t.solved, t.clean FROM (`+sums+`) t
		LEFT JOIN names n ON n.player = t.player AND n.server = $2 WHERE coalesce(n.deactivated, 0) = 0
		ORDER BY t.points DESC, t.clean DESC, n.name, t.player`, args...)
	for i, standing := range standings {
		standings[i].Rank = i + 1
		if i > 0 && standing.Points == standings[i-1].Points && standing.Clean == standings[i-1].Clean {
			standings[i].Rank = standings[i-1].Rank
		}
	}
	return standings, err
}

// MadePar reports whether a score is a best route found with no hint.
func (s Score) MadePar(par int) bool { return s.Clean || s.Cost == par && s.Hints() == 0 }

// Record is what a player has done in a channel.
type Record struct {
	// Sums, Tried, Pars and Hints are of dailies.
	Sums
	Tried, Pars, Hints   int
	Challenges, Practice int
}

// Record returns a player's record in a channel.
func (s *Store) Record(ctx context.Context, channel Channel, player Player) (record Record, err error) {
	type entry struct {
		Score
		kind RoundKind
		par  int
	}
	var entries []entry
	err = s.read(ctx, func(q *session) error {
		record.Practice, _ = one(q, column[int], `SELECT solved FROM practice WHERE channel = $1 AND player = $2`, channel, player)
		entries = all(q, func(e *entry) []any { return []any{&e.kind, &e.par, &e.Points, &e.Cost, &e.hints, &e.Clean} },
			`SELECT r.kind, p.cost, s.points, s.cost, s.hints, s.clean > 0
			FROM scores s JOIN rounds r ON r.id = s.round JOIN puzzles p ON p.id = r.puzzle
			WHERE s.player = $2 AND r.channel = $1`, channel, player)
		return nil
	})
	for _, e := range entries {
		switch solved := e.Points > 0; e.kind {
		case RaceRound: // counted by RaceRecord
		case ChallengeRound:
			record.Challenges += boolToInt(solved)
		case DailyRound:
			if record.Tried++; solved {
				record.Sums = Sums{record.Points + e.Points, record.Solved + 1, record.Clean + boolToInt(e.Clean)}
				record.Hints += e.Hints()
				record.Pars += boolToInt(e.MadePar(e.par))
			}
		}
	}
	return record, err
}

// Anybody stands for the whole channel in [Store.History].
const Anybody Player = ""

// History returns how each of a channel's posted dailies went for a player, oldest first.
func (s *Store) History(ctx context.Context, channel Channel, player Player, now time.Time) ([]calendar.Result, error) {
	solver := `s.player = $2`
	if player == Anybody {
		solver = `s.player <> $2`
	}
	return readAll(ctx, s, func(o *calendar.Result) []any { return []any{&o.Date, &o.Solved, &o.Excused} },
		`SELECT r.day, EXISTS (SELECT 1 FROM scores s WHERE s.round = r.id AND s.points > 0 AND `+solver+`),
			r.closes_at > $3 OR r.cut_short_at > 0
		FROM rounds r WHERE r.channel = $1 AND r.kind = 'daily' AND r.posted_at > 0 ORDER BY r.day, r.number`, channel, player, now)
}

// Streak counts the dailies in a row that a player, or [Anybody], has solved.
func (s *Store) Streak(ctx context.Context, channel Channel, player Player, now time.Time) (int, error) {
	history, err := s.History(ctx, channel, player, now)
	if player == Anybody {
		return calendar.ChannelStreak(history), err
	}
	current, _ := calendar.Streaks(history)
	return current, err
}

// StreaksAt returns the streak that each solver of a daily reached with it.
func (s *Store) StreaksAt(ctx context.Context, round Round) (map[Player]int, error) {
	type daily struct {
		calendar.Result
		number int
	}
	type solve struct {
		player Player
		number int
	}
	const upToRound = `r.channel = $1 AND r.kind = 'daily' AND r.posted_at > 0 AND r.number <= $2`
	var dailies []daily
	var solves []solve
	err := s.read(ctx, func(q *session) error {
		dailies = all(q, func(d *daily) []any { return []any{&d.number, &d.Date, &d.Excused} },
			`SELECT r.number, r.day, r.cut_short_at > 0 FROM rounds r WHERE `+upToRound+` ORDER BY r.day, r.number`, round.Channel, round.Number)
		solves = all(q, func(s *solve) []any { return []any{&s.player, &s.number} },
			`SELECT s.player, r.number FROM rounds r JOIN scores s ON s.round = r.id WHERE `+upToRound+` AND s.points > 0
			AND EXISTS (SELECT 1 FROM scores WHERE round = $3 AND player = s.player AND points > 0)`, round.Channel, round.Number, round.ID)
		return nil
	})
	solved, streaks := map[solve]bool{}, map[Player]int{}
	for _, solve := range solves {
		solved[solve], streaks[solve.player] = true, 0
	}
	history := make([]calendar.Result, len(dailies))
	for player := range streaks {
		for i, d := range dailies {
			history[i] = calendar.Result{Date: d.Date, Solved: solved[solve{player, d.number}], Excused: d.Excused}
		}
		streaks[player], _ = calendar.Streaks(history)
	}
	return streaks, err
}
