package store

import (
	"context"
	"slices"
	"strings"
	"time"

	"github.com/rollbot/rollbot/bot/internal/calendar"
)

// Score is one player's best in one round.
type Score struct {
	Person
	Points int // 0 until it is solved
	Cost   int
	Moves  string
	// Clean is par on the first attempt, with no undo, restart or hint.
	Clean bool
	// Struck means that a manager removed it. It cannot be earned again.
	Struck bool
	Effort

	hints    string
	lockedAt time.Time
}

// Effort is what it took a player to make par, or has taken so far.
type Effort struct {
	// Attempts counts the routes that were typed or played to the end.
	Attempts int `json:"attempts"`
	Undos    int `json:"undos"`
	Restarts int `json:"restarts"`
	// SolvedAt is when the player's best route was given.
	SolvedAt time.Time `json:"solved,omitzero"`
}

const effortColumns = `s.attempts, s.undos, s.restarts, s.solved_at`

func effortFields(e *Effort) []any {
	return []any{&e.Attempts, &e.Undos, &e.Restarts, (*instant)(&e.SolvedAt)}
}

// A Try is something that counts towards an [Effort], named by its column.
type Try string

// The tries.
const (
	Attempt Try = "attempts"
	Undo    Try = "undos"
	Restart Try = "restarts"
)

// enter notes that a player has played an open round.
func (q *session) enter(round RoundID, player Player, now time.Time) {
	q.lockPlayer(player)
	q.exec(`INSERT INTO scores (round, player, points, cost, moves, hints, locked_at)
		SELECT id, $2, 0, 0, '', '', 0 FROM rounds WHERE id = $1 AND closes_at > $3 ON CONFLICT DO NOTHING`, round, player, now)
}

// count adds a try to a player's effort in an open round, unless they have made par.
func (q *session) count(try Try, round RoundID, player Player, now time.Time) {
	q.lockPlayer(player)
	column := string(try)
	q.exec(`INSERT INTO scores (round, player, points, cost, moves, hints, locked_at, `+column+`)
		SELECT id, $2, 0, 0, '', '', 0, 1 FROM rounds WHERE id = $1 AND closes_at > $3
		ON CONFLICT (round, player) DO UPDATE SET `+column+` = scores.`+column+` + 1
		WHERE scores.points = 0 OR scores.cost > (SELECT p.cost FROM rounds r JOIN puzzles p ON p.id = r.puzzle WHERE r.id = $1)`,
		round, player, now)
}

// RecordMiss counts a typed route that did not solve a round.
func (s *Store) RecordMiss(ctx context.Context, round RoundID, player Player, now time.Time) error {
	return s.write(ctx, func(q *session) error {
		q.count(Attempt, round, player, now)
		return nil
	})
}

// Hints counts the different hints taken.
func (s Score) Hints() int { return len(strings.Fields(s.hints)) }

// IsBest reports whether the player has given a best route of a round.
func (s Score) IsBest(round Round) bool { return s.Points > 0 && s.Cost == round.Puzzle.Cost }

// Locked reports whether the player has seen a friend's route.
func (s Score) Locked() bool { return !s.lockedAt.IsZero() }

const selectScore = `SELECT s.player, coalesce(n.name, ''), s.points, s.cost, s.moves, s.hints, s.locked_at,
		s.clean > 0, s.struck_at > 0, ` + effortColumns + `
	FROM scores s LEFT JOIN names n ON n.player = s.player AND n.server = $2 WHERE s.round = $1 `

func scoreFields(s *Score) []any {
	return append([]any{&s.Player, &s.Name, &s.Points, &s.Cost, &s.Moves, &s.hints, (*instant)(&s.lockedAt), &s.Clean, &s.Struck},
		effortFields(&s.Effort)...)
}

// scoreOf returns a player's score, which is blank until they have one.
func (q *session) scoreOf(round Round, player Player) Score {
	score, _ := one(q, scoreFields, selectScore+`AND s.player = $3`, round.ID, round.Channel.Server(), player)
	score.Player = player
	return score
}

func (q *session) saveScore(round RoundID, s Score) {
	q.exec(`INSERT INTO scores (round, player, points, cost, moves, hints, locked_at, attempts, solved_at, clean)
		VALUES ($1, $2, $3, $4, $5, $6, $7, $8, $9, $10)
		ON CONFLICT (round, player) DO UPDATE SET points = $3, cost = $4, moves = $5, hints = $6, locked_at = $7,
			attempts = $8, solved_at = $9, clean = $10`,
		round, s.Player, s.Points, s.Cost, s.Moves, s.hints, s.lockedAt, s.Attempts, s.SolvedAt, boolToInt(s.Clean))
}

// Score returns a player's score in a round, which is blank until they have one.
func (s *Store) Score(ctx context.Context, round Round, player Player) (score Score, err error) {
	err = s.read(ctx, func(q *session) error {
		score = q.scoreOf(round, player)
		return nil
	})
	return score, err
}

// Solvers returns the scores of all who solved a round, the best first.
func (s *Store) Solvers(ctx context.Context, round Round) ([]Score, error) {
	return readAll(ctx, s, scoreFields, selectScore+`AND s.points > 0 ORDER BY s.points DESC, s.cost, n.name, s.player`,
		round.ID, round.Channel.Server())
}

// Solve is a route that solves a round.
type Solve struct {
	Round Round
	By    Person
	Cost  int
	Moves string
}

// Ruling is what became of a solve.
type Ruling uint8

// The rulings.
const (
	// Counted is the player's first solve, or better than their last.
	Counted Ruling = iota + 1
	NoBetter
	RoundClosed
	RoundPaused
	OwnChallenge
	ScoreLocked
	Forfeited
	ScoreStruck
)

// Scored is a ruling, and the player's score after it.
type Scored struct {
	Ruling Ruling
	Score  Score
}

// RecordSolve scores a solve, and queues its announcement.
func (s *Store) RecordSolve(ctx context.Context, solve Solve, now time.Time) (scored Scored, err error) {
	err = s.write(ctx, func(q *session) error {
		scored, err = q.score(solve, now)
		return err
	})
	return scored, err
}

func (q *session) score(solve Solve, now time.Time) (Scored, error) {
	round := solve.Round
	q.lockPlayer(solve.By.Player)
	q.lockChannel(round.Channel)
	if round.Kind == RaceRound {
		return q.scoreLeg(solve, now)
	}
	current, err := q.stateFor(solve)
	if err != nil {
		return Scored{}, err
	}
	before := q.scoreOf(round, solve.By.Player)
	after := before
	after.Points = max(before.Points, calendar.Points(solve.Cost, round.Puzzle.Cost, before.Hints()))
	if before.Points == 0 || solve.Cost < before.Cost {
		after.Cost, after.Moves, after.SolvedAt = solve.Cost, solve.Moves, now
	}
	switch {
	case !now.Before(current.closesAt), current.recapped:
		return Scored{RoundClosed, before}, nil
	case current.paused:
		return Scored{RoundPaused, before}, nil
	case current.forfeited:
		return Scored{Forfeited, before}, nil
	case round.Author.Player == solve.By.Player:
		return Scored{OwnChallenge, before}, nil
	case before.Struck:
		return Scored{ScoreStruck, before}, nil
	case before.Locked():
		return Scored{ScoreLocked, before}, nil
	case after == before:
		q.count(Attempt, round.ID, solve.By.Player, now)
		return Scored{NoBetter, before}, nil
	}

	after.Attempts++
	after.Clean = solve.Cost == round.Puzzle.Cost && isFirstTry(solve, before, current)
	q.saveScore(round.ID, after)
	q.saveName(round.Channel.Server(), solve.By)
	if !current.posted { // A round that somebody solved was seen, whatever became of its post.
		q.exec(`UPDATE rounds SET posted_at = $2 WHERE id = $1`, round.ID, now)
	}
	if round.Kind == DailyRound {
		q.addToTotals(round, after.Player, Sums{after.Points - before.Points, boolToInt(before.Points == 0), boolToInt(after.Clean)})
	}
	due := slices.MaxFunc([]time.Time{now, current.resultsAt}, time.Time.Compare)
	q.queue(QueuedPost{Channel: round.Channel, Round: round.ID, Subject: Results}, postID(round.ID, Opening), due)
	return Scored{Counted, after}, nil
}

// isFirstTry reports whether nothing came before a solve: no other attempt, no
// help, no board left on another route, and no deleted data that held one of those.
func isFirstTry(solve Solve, before Score, current roundState) bool {
	if before.Points > 0 || before.Effort != (Effort{}) || before.Hints() > 0 || current.tried {
		return false
	}
	return current.played == "" || strings.HasPrefix(solve.Moves+" ", current.played+" ")
}

// roundState is how a round stands for one player, apart from their score.
type roundState struct {
	closesAt, resultsAt      time.Time
	posted, paused, recapped bool
	forfeited, tried         bool   // by data that they have deleted
	played                   string // the moves on their board
}

// stateFor is read under the channel's lock, so that no score slips in after the recap.
func (q *session) stateFor(solve Solve) (roundState, error) {
	round, player := solve.Round.ID, solve.By.Player
	return one(q, func(s *roundState) []any {
		return []any{(*instant)(&s.closesAt), (*instant)(&s.resultsAt), &s.posted, &s.paused, &s.recapped, &s.forfeited, &s.tried, &s.played}
	},
		`SELECT closes_at, results_at, posted_at > 0, cut_short_at > 0,
			EXISTS (SELECT 1 FROM outbox WHERE round = $1 AND subject = 'recap' AND doubts > 0),
			EXISTS (SELECT 1 FROM forfeits WHERE round = $1 AND mark = $2),
			EXISTS (SELECT 1 FROM forfeits WHERE round = $1 AND mark = $3),
			coalesce((SELECT moves FROM games WHERE player = $4 AND round = $1 LIMIT 1), '')
		FROM rounds WHERE id = $1`, round, forfeitMark(round, player), triedMark(round, player), player)
}

// Turnout counts those who have moved, answered or taken a hint in a round.
func (s *Store) Turnout(ctx context.Context, round Round) (int, error) {
	return readOne(ctx, s, column[int], `SELECT count(*) FROM scores WHERE round = $1 AND player <> $2`, round.ID, round.Author.Player)
}

// TakeHint charges a player for a hint at a position, unless they have had it
// before. It returns their score afterwards.
func (s *Store) TakeHint(ctx context.Context, round Round, player Player, position string) (score Score, charged bool, err error) {
	hint := hintAt(position)
	err = s.write(ctx, func(q *session) error {
		q.lockPlayer(player)
		q.lockChannel(round.Channel)
		score = q.scoreOf(round, player)
		if charged = !slices.Contains(strings.Fields(score.hints), hint); charged {
			score.hints = strings.TrimSpace(score.hints + " " + hint)
			q.saveScore(round.ID, score)
		}
		return nil
	})
	return score, charged, err
}

func hintAt(position string) string { return derivedID(position)[:8] }

// RefundHint takes back the charge for a hint that could not be shown.
func (s *Store) RefundHint(ctx context.Context, round Round, player Player, position string) error {
	return s.write(ctx, func(q *session) error {
		q.lockPlayer(player)
		hints := slices.DeleteFunc(strings.Fields(q.scoreOf(round, player).hints), func(hint string) bool { return hint == hintAt(position) })
		q.exec(`UPDATE scores SET hints = $3 WHERE round = $1 AND player = $2`, round.ID, player, strings.Join(hints, " "))
		return nil
	})
}

// LockScore fixes a player's score in a round as it stands. It fails with
// [ErrStale] if the score has been deleted.
func (s *Store) LockScore(ctx context.Context, round Round, player Player, now time.Time) error {
	return s.write(ctx, func(q *session) error {
		q.lockPlayer(player)
		if !q.changes(`UPDATE scores SET locked_at = CASE WHEN locked_at = 0 THEN $3 ELSE locked_at END
			WHERE round = $1 AND player = $2 AND points > 0`, round.ID, player, now) {
			return ErrStale
		}
		return nil
	})
}
