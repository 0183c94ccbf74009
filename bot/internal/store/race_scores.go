package store

import (
	"context"
	"errors"
	"time"
)

// leaderFirst ranks a race round's solutions: the shortest, and the earlier of equals.
const leaderFirst = `AND s.points > 0 ORDER BY s.cost, s.solved_at LIMIT 1`

// won holds for a score s that leads its round.
const won = `s.points > 0 AND NOT EXISTS (SELECT 1 FROM scores o WHERE o.round = s.round AND o.points > 0
	AND (o.cost < s.cost OR o.cost = s.cost AND o.solved_at < s.solved_at))`

// Leader returns the score that leads or has won a race's round. It is blank if nobody has solved it.
func (s *Store) Leader(ctx context.Context, round Round) (Score, error) {
	leader, err := readOne(ctx, s, scoreFields, selectScore+leaderFirst, round.ID, round.Channel.Server())
	if errors.Is(err, ErrNotFound) {
		return leader, nil
	}
	return leader, err
}

// scoreLeg scores a solve of a race's round, whose player and channel are locked.
// Every solve has one point, since more for par would give par away.
func (q *session) scoreLeg(solve Solve, now time.Time) (Scored, error) {
	round, err := one(q, roundFields, selectRound+`WHERE r.id = $1`, solve.Round.ID)
	if err != nil {
		return Scored{}, err
	}
	// A request's time is read before it waits for the lock, and the race may have moved on meanwhile.
	current := all(q, column[RaceID], `SELECT id FROM races WHERE id = $1 AND leg = $2 AND ending = ''
		AND EXISTS (SELECT 1 FROM outbox WHERE id = $3 AND doubts = 0)`, round.Leg.Race, round.Leg.Number, postID(round.ID, Recap))
	leader, _ := one(q, scoreFields, selectScore+leaderFirst, round.ID, round.Channel.Server())
	score := q.scoreOf(round, solve.By.Player)
	switch {
	case !round.Open(now), len(current) == 0, leader.IsBest(round):
		return Scored{RoundClosed, score}, nil
	case score.Struck:
		return Scored{ScoreStruck, score}, nil
	case score.Points > 0 && solve.Cost >= score.Cost:
		q.count(Attempt, round.ID, solve.By.Player, now)
		return Scored{NoBetter, score}, nil
	}

	// No two solves share a time, so the order of arrival is kept whatever the replicas' clocks say.
	last, _ := one(q, func(t *time.Time) []any { return []any{(*instant)(t)} },
		`SELECT coalesce(max(solved_at), 0) FROM scores WHERE round = $1`, round.ID)
	score.Points, score.Cost, score.Moves, score.SolvedAt = 1, solve.Cost, solve.Moves, later(now, last.Add(time.Millisecond))
	score.Attempts++
	q.saveScore(round.ID, score)
	q.saveName(round.Channel.Server(), solve.By)
	if leader.Points == 0 || score.Cost < leader.Cost {
		q.takeLead(round, score, now)
	}
	return Scored{Counted, score}, nil
}

// takeLead ends a round, or starts its clock and queues the edit of its post.
func (q *session) takeLead(round Round, score Score, now time.Time) {
	closesAt := round.ClosesAt
	if q.changes(`UPDATE rounds SET first_solved_at = $2, posted_at = CASE WHEN posted_at = 0 THEN $2 ELSE posted_at END
		WHERE id = $1 AND first_solved_at = 0`, round.ID, now) {
		closesAt = now.Add(RaceClock)
	}
	if score.IsBest(round) {
		q.closeLegAt(round, now)
		return
	}
	q.closeLegAt(round, closesAt)
	q.editLeg(round, now)
}

// Racer is how a player did in a race.
type Racer struct {
	Person
	Won, Solved int
}

// Racers returns all who solved a round of a race: by rounds won, and then by rounds solved.
func (s *Store) Racers(ctx context.Context, race Race) ([]Racer, error) {
	return readAll(ctx, s, func(r *Racer) []any { return []any{&r.Player, &r.Name, &r.Won, &r.Solved} },
		`SELECT s.player, coalesce(n.name, ''), count(CASE WHEN `+won+` THEN 1 END), count(*)
		FROM rounds r JOIN scores s ON s.round = r.id LEFT JOIN names n ON n.player = s.player AND n.server = $2
		WHERE r.race = $1 AND s.points > 0 GROUP BY s.player, n.name ORDER BY 3 DESC, 4 DESC, 2, 1`, race.ID, race.Channel.Server())
}

// RaceRecord counts the races that a player has been in, and the rounds of them played and won.
type RaceRecord struct{ Races, Played, Won int }

// RaceRecord returns a player's record in a channel's closed race rounds.
func (s *Store) RaceRecord(ctx context.Context, channel Channel, player Player, now time.Time) (RaceRecord, error) {
	return readOne(ctx, s, func(r *RaceRecord) []any { return []any{&r.Races, &r.Played, &r.Won} },
		`SELECT count(DISTINCT r.race), count(*), count(CASE WHEN `+won+` THEN 1 END) FROM scores s JOIN rounds r ON r.id = s.round
		WHERE s.player = $2 AND r.channel = $1 AND r.kind = 'race' AND r.closes_at <= $3`, channel, player, now)
}
