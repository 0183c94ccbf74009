package store

import (
	"context"
	"errors"
	"strconv"
	"time"

	"github.com/rollbot/rollbot/bot/internal/calendar"
)

// RoundID names a round.
type RoundID string

// RoundKind is a round's format, which says when it closes, what scores and what is posted.
type RoundKind string

// The kinds of round.
const (
	DailyRound     RoundKind = "daily"
	ChallengeRound RoundKind = "challenge"
	RaceRound      RoundKind = "race"
)

// Fingerprint is the same for every disguise of a puzzle.
type Fingerprint string

// Person is a player and their name in one server.
type Person struct {
	Player Player
	Name   string
}

// Round is a numbered puzzle that a channel plays for points.
type Round struct {
	ID          RoundID // set by the store
	Number      int     // set by the store
	Channel     Channel
	Kind        RoundKind
	Puzzle      Puzzle
	Fingerprint Fingerprint
	// Layout is the fingerprint of the board without its goals.
	Layout  Fingerprint
	Level   string
	Date    calendar.Date
	Author  Person
	Invited Person
	// ClosesAt is the latest that it closes; a daily closes at the next post.
	ClosesAt time.Time
	// FirstOfGenre and AnnouncesGenres each add a line to a daily's post. The store
	// sets them as it opens the round, so every attempt to send has the same.
	FirstOfGenre, AnnouncesGenres bool
	Leg                           Leg // zero unless it is a race's

	PostedAt time.Time
	// Paused means that a manager stopped its daily. It takes no scores, but stays
	// open, and so guarded, for as long as resuming would bring it back.
	Paused bool
	// UnconfirmedAt is set if its channel was told that its post may be missing.
	UnconfirmedAt  time.Time
	ResultsMessage string
	// ResultsAt is the earliest that the results may next be edited.
	ResultsAt time.Time

	// From the channel's daily, if it has one.
	Stopped  bool // it is a round of a daily that is paused or off
	Zone     string
	Role     string
	Display  Display
	NextPost time.Time
}

// Open reports whether the round is still being played.
func (r Round) Open(now time.Time) bool { return now.Before(r.ClosesAt) }

const selectRound = `SELECT ` + puzzleColumns + `, r.id, r.number, r.channel, r.kind, r.fingerprint, r.level, r.day,
		r.author, coalesce(author.name, ''), r.invited, coalesce(invited.name, ''),
		r.closes_at, r.posted_at, r.cut_short_at > 0, r.resent_at, r.results_message, r.results_at,
		r.first_of_genre > 0, r.announces_genres > 0,
		r.kind = 'daily' AND coalesce(d.state, '') <> 'on', coalesce(d.zone, 'UTC'), coalesce(d.role, ''), coalesce(d.display, ''),
		coalesce(d.next_at, 0), r.race, coalesce(race.number, 0), r.leg, coalesce(race.legs, 0), r.first_solved_at
	FROM rounds r
	JOIN puzzles p ON p.id = r.puzzle
	LEFT JOIN races race ON race.id = r.race
	LEFT JOIN dailies d ON d.channel = r.channel
	LEFT JOIN names author ON author.player = r.author AND author.server = r.server
	LEFT JOIN names invited ON invited.player = r.invited AND invited.server = r.server `

func roundFields(r *Round) []any {
	return append(puzzleFields(&r.Puzzle), &r.ID, &r.Number, &r.Channel, &r.Kind, &r.Fingerprint, &r.Level, &r.Date,
		&r.Author.Player, &r.Author.Name, &r.Invited.Player, &r.Invited.Name,
		(*instant)(&r.ClosesAt), (*instant)(&r.PostedAt), &r.Paused, (*instant)(&r.UnconfirmedAt), &r.ResultsMessage, (*instant)(&r.ResultsAt),
		&r.FirstOfGenre, &r.AnnouncesGenres,
		&r.Stopped, &r.Zone, &r.Role, &r.Display, (*instant)(&r.NextPost),
		&r.Leg.Race, &r.Leg.RaceNumber, &r.Leg.Number, &r.Leg.Of, (*instant)(&r.Leg.FirstSolvedAt))
}

// mayBeSeen holds for a round whose post has, or may have, arrived.
const mayBeSeen = `(r.posted_at > 0 OR EXISTS (SELECT 1 FROM outbox WHERE round = r.id AND subject = 'opening' AND doubts > 0)) `

// Round returns one of a channel's rounds.
func (s *Store) Round(ctx context.Context, channel Channel, id RoundID) (Round, error) {
	return readOne(ctx, s, roundFields, selectRound+`WHERE r.id = $1 AND r.channel = $2`, id, channel)
}

// RoundNumbered returns a channel's round #number.
func (s *Store) RoundNumbered(ctx context.Context, channel Channel, number int) (Round, error) {
	return readOne(ctx, s, roundFields, selectRound+`WHERE r.channel = $1 AND r.number = $2 AND r.number > 0 AND `+mayBeSeen, channel, number)
}

// RoundOf returns the latest round of a puzzle.
func (s *Store) RoundOf(ctx context.Context, puzzle PuzzleID) (Round, error) {
	return readOne(ctx, s, roundFields, selectRound+`WHERE r.puzzle = $1 ORDER BY r.number DESC LIMIT 1`, puzzle)
}

// LatestDaily returns a channel's last daily that its members may have seen.
func (s *Store) LatestDaily(ctx context.Context, channel Channel) (Round, error) {
	return readOne(ctx, s, roundFields, selectRound+`WHERE r.channel = $1 AND r.kind = 'daily'
		AND `+mayBeSeen+`ORDER BY r.day DESC, r.number DESC LIMIT 1`, channel)
}

// LatestRound returns a channel's last posted daily or challenge.
func (s *Store) LatestRound(ctx context.Context, channel Channel) (Round, error) {
	return readOne(ctx, s, roundFields, selectRound+`WHERE r.channel = $1 AND r.number > 0 AND r.posted_at > 0 ORDER BY r.number DESC LIMIT 1`, channel)
}

// Played reports whether any channel has had a puzzle as a round.
func (s *Store) Played(ctx context.Context, puzzle Fingerprint) (bool, error) {
	rounds, err := readOne(ctx, s, column[int], `SELECT count(*) FROM rounds WHERE fingerprint = $1`, puzzle)
	return rounds > 0, err
}

// addRound stores a round under the channel's next number.
func (q *session) addRound(r Round) RoundID {
	id, puzzle := RoundID(randomID()), q.savePuzzle(r.Channel, r.Puzzle, forever)
	if r.Kind == DailyRound {
		// A restored backup opens it again under the id that its post and buttons have.
		id = RoundID(derivedID(string(puzzle), strconv.Itoa(int(r.Date))))
	}
	q.exec(`UPDATE channels SET last_number = last_number + 1 WHERE id = $1`, r.Channel)
	q.exec(`INSERT INTO rounds (id, channel, number, kind, puzzle, fingerprint, level, day, author, invited, closes_at, layout,
			first_of_genre, announces_genres, server)
		VALUES ($1, $2, (SELECT last_number FROM channels WHERE id = $2), $3, $4, $5, $6, $7, $8, $9, $10, $11, $12, $13, $14)`,
		id, r.Channel, r.Kind, puzzle, r.Fingerprint, r.Level, r.Date, r.Author.Player, r.Invited.Player, r.ClosesAt, r.Layout,
		boolToInt(r.FirstOfGenre), boolToInt(r.AnnouncesGenres), r.Channel.Server())
	return id
}

// MaxOpenChallenges is how many one author may have open in a server. Every
// board that is solved there is compared with each.
const MaxOpenChallenges = 5

// ErrTooManyChallenges is a challenge past [MaxOpenChallenges].
var ErrTooManyChallenges = errors.New("the author has too many open challenges")

// OpenChallenge stores a challenge, and queues its post and, for when it
// closes, its results. The post is returned leased to the caller. It fails with
// [ErrStale] if the channel has that puzzle open already.
func (s *Store) OpenChallenge(ctx context.Context, r Round, now time.Time) (post QueuedPost, err error) {
	err = s.write(ctx, func(q *session) error {
		q.lockChannel(r.Channel)
		if twins := all(q, column[RoundID], `SELECT id FROM rounds WHERE fingerprint = $1 AND channel = $2 AND closes_at > $3`,
			r.Fingerprint, r.Channel, now); len(twins) > 0 {
			return ErrStale
		}
		if open := all(q, column[RoundID], `SELECT id FROM rounds WHERE server = $1 AND kind = 'challenge' AND author = $2 AND closes_at > $3`,
			r.Channel.Server(), r.Author.Player, now); len(open) >= MaxOpenChallenges {
			return ErrTooManyChallenges
		}
		id := q.addRound(r)
		q.saveName(r.Channel.Server(), r.Author)
		queued := q.queue(QueuedPost{Channel: r.Channel, Round: id, Subject: Opening, StaleAt: r.ClosesAt}, "", now)
		q.queue(QueuedPost{Channel: r.Channel, Round: id, Subject: Recap}, queued.ID, r.ClosesAt)
		post, err = q.lease(queued, now)
		return err
	})
	return post, err
}

// Retract undoes the opening of a round whose post was refused. For a daily,
// previous is the channel's set-up before it, with revision 0 if it had none.
func (s *Store) Retract(ctx context.Context, post QueuedPost, previous *Daily, now time.Time) error {
	return s.write(ctx, func(q *session) error {
		q.lockChannel(post.Channel)
		round, err := one(q, roundFields, selectRound+`WHERE r.id = $1`, post.Round)
		if err != nil {
			return err
		}
		q.deleteRound(round, now)
		q.exec(`DELETE FROM races WHERE id = $1`, round.Leg.Race)
		switch {
		case previous == nil:
		case previous.Revision == 0:
			q.exec(`DELETE FROM dailies WHERE channel = $1`, round.Channel)
		default:
			q.putDaily(*previous)
		}
		return nil
	})
}

// deleteRound takes back a round that nobody has seen, and its number.
func (q *session) deleteRound(round Round, now time.Time) {
	q.exec(`DELETE FROM rounds WHERE id = $1`, round.ID)
	q.exec(`UPDATE channels SET last_number = last_number - 1 WHERE id = $1 AND last_number = $2`, round.Channel, round.Number)
	q.exec(`UPDATE puzzles SET expires_at = $2 WHERE id = $1 AND NOT EXISTS (SELECT 1 FROM rounds WHERE puzzle = $1)`,
		round.Puzzle.ID, now.Add(retention))
}
