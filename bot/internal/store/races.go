package store

import (
	"context"
	"errors"
	"time"
)

// A race's times.
const (
	// RaceRoundLife is how long a round stays open if nobody solves it.
	RaceRoundLife = 5 * time.Minute
	// RaceClock is how long it stays open after its first solution.
	RaceClock = time.Minute
	// racePause is the time between a round's close and the next board.
	racePause = 10 * time.Second
)

// RaceID names a race.
type RaceID string

// Ending is why a race is over.
type Ending string

// The endings. A race that is on has none.
const (
	RaceFinished Ending = "finished"
	RaceIdle     Ending = "idle" // two rounds in a row went unsolved
	RaceStopped  Ending = "stopped"
	RaceFailed   Ending = "failed" // a board could not be posted
)

// Race is some rounds that a channel plays against the clock, one after another.
type Race struct {
	ID           RaceID // set by the store
	Number       int    // set by the store
	Channel      Channel
	Starter      Player
	Genre, Level string
	// Legs is how many rounds it is to have, and Leg the last that was dealt.
	Legs, Leg int
	Ending    Ending

	revision int
}

// Leg is a round's place in a race.
type Leg struct {
	Race       RaceID
	RaceNumber int
	Number, Of int
	// FirstSolvedAt is when its clock started.
	FirstSolvedAt time.Time
}

const selectRace = `SELECT id, number, channel, starter, genre, level, legs, leg, ending, revision FROM races `

func raceFields(r *Race) []any {
	return []any{&r.ID, &r.Number, &r.Channel, &r.Starter, &r.Genre, &r.Level, &r.Legs, &r.Leg, &r.Ending, &r.revision}
}

// Race returns one of a channel's races.
func (s *Store) Race(ctx context.Context, channel Channel, id RaceID) (Race, error) {
	return readOne(ctx, s, raceFields, selectRace+`WHERE id = $1 AND channel = $2`, id, channel)
}

// LiveRace returns the race that is on in a channel.
func (s *Store) LiveRace(ctx context.Context, channel Channel) (Race, error) {
	return readOne(ctx, s, raceFields, selectRace+`WHERE channel = $1 AND ending = ''`, channel)
}

// LastRaceRound returns the last round seen of a channel's last race, unless that was over by a time.
func (s *Store) LastRaceRound(ctx context.Context, channel Channel, since time.Time) (Round, error) {
	return readOne(ctx, s, roundFields, selectRound+`WHERE r.race = (SELECT id FROM races WHERE channel = $1 ORDER BY number DESC LIMIT 1)
		AND (race.ending = '' OR r.closes_at > $2) AND `+mayBeSeen+`ORDER BY r.leg DESC LIMIT 1`, channel, since)
}

// RaceRounds returns a race's rounds, the last first.
func (s *Store) RaceRounds(ctx context.Context, race RaceID, limit int) ([]Round, error) {
	return readAll(ctx, s, roundFields, selectRound+`WHERE r.race = $1 ORDER BY r.leg DESC LIMIT $2`, race, limit)
}

// DueRaces returns a platform's races whose last round has closed.
func (s *Store) DueRaces(ctx context.Context, platform string, now time.Time) ([]Race, error) {
	return readAll(ctx, s, raceFields, selectRace+`WHERE platform = $1 AND ending = '' AND next_at <= $2 ORDER BY next_at`, platform, now)
}

// ErrRaceOn is a second race in one channel.
var ErrRaceOn = errors.New("a race is on in the channel")

// StartRace stores a race and its first round, whose post it returns leased to the caller.
func (s *Store) StartRace(ctx context.Context, race Race, first Round, now time.Time) (post QueuedPost, err error) {
	err = s.write(ctx, func(q *session) error {
		q.lockChannel(race.Channel)
		if len(all(q, column[RaceID], `SELECT id FROM races WHERE channel = $1 AND ending = ''`, race.Channel)) > 0 {
			return ErrRaceOn
		}
		race.ID = RaceID(randomID())
		q.exec(`INSERT INTO races (id, channel, platform, number, starter, genre, level, legs, leg, next_at)
			VALUES ($1, $2, $3, (SELECT coalesce(max(number), 0) + 1 FROM races WHERE channel = $2), $4, $5, $6, $7, 0, 0)`,
			race.ID, race.Channel, race.Channel.platform(), race.Starter, race.Genre, race.Level, race.Legs)
		post, err = q.lease(q.addLeg(race, first, "", now), now)
		return err
	})
	return post, err
}

// DealLeg stores the round that follows a race's last, and queues its post. It
// fails with [ErrStale] if the race has changed since it was read.
func (s *Store) DealLeg(ctx context.Context, race Race, last, next Round, now time.Time) error {
	return s.write(ctx, func(q *session) error {
		if !q.lockRace(race) {
			return ErrStale
		}
		q.addLeg(race, next, postID(last.ID, Recap), later(now, last.ClosesAt.Add(racePause)))
		return nil
	})
}

func later(a, b time.Time) time.Time {
	if a.After(b) {
		return a
	}
	return b
}

// lockRace locks a race's channel, and reports whether the race is on and as it was read.
func (q *session) lockRace(race Race) bool {
	q.lockChannel(race.Channel)
	return q.changes(`UPDATE races SET revision = revision + 1 WHERE id = $1 AND revision = $2 AND channel = $3 AND ending = ''`,
		race.ID, race.revision, race.Channel)
}

// addLeg stores a race's next round, and queues its board for a time and its result for its close.
func (q *session) addLeg(race Race, r Round, follows PostID, due time.Time) QueuedPost {
	r.ID, r.ClosesAt = RoundID(randomID()), due.Add(RaceRoundLife)
	q.exec(`INSERT INTO rounds (id, channel, number, kind, puzzle, fingerprint, layout, level, day, author, invited, closes_at, race, leg, server)
		VALUES ($1, $2, (SELECT coalesce(min(number), 0) - 1 FROM rounds WHERE channel = $2 AND number < 0), $3, $4, $5, $6, $7, $8, '', '', $9, $10, $11, $12)`,
		r.ID, race.Channel, RaceRound, q.savePuzzle(race.Channel, r.Puzzle, forever), r.Fingerprint, r.Layout, race.Level, r.Date,
		r.ClosesAt, race.ID, race.Leg+1, race.Channel.Server())
	q.exec(`UPDATE races SET leg = leg + 1, next_at = $2 WHERE id = $1`, race.ID, r.ClosesAt)
	opening := q.queue(QueuedPost{Channel: race.Channel, Round: r.ID, Subject: Opening, StaleAt: r.ClosesAt}, follows, due)
	q.queue(QueuedPost{Channel: race.Channel, Round: r.ID, Subject: Recap}, opening.ID, r.ClosesAt)
	return opening
}

// closeLegAt moves the close of a race's round, and with it the result and the next deal.
func (q *session) closeLegAt(round Round, at time.Time) {
	q.exec(`UPDATE rounds SET closes_at = $2 WHERE id = $1`, round.ID, at)
	q.exec(`UPDATE outbox SET due_at = $2, queued_at = $2 WHERE id = $1 AND lease = ''`, postID(round.ID, Recap), at)
	q.exec(`UPDATE races SET next_at = $2, revision = revision + 1 WHERE id = $1 AND leg = $3`, round.Leg.Race, at, round.Leg.Number)
}

// legPosted notes the message that shows a round's leader, and gives the round its full time.
func (q *session) legPosted(id RoundID, message string, now time.Time) {
	for _, round := range all(q, roundFields, selectRound+`WHERE r.id = $1 AND r.kind = 'race'`, id) {
		q.exec(`UPDATE rounds SET results_message = $2 WHERE id = $1`, id, message)
		if round.PostedAt.IsZero() && round.Open(now) {
			q.closeLegAt(round, now.Add(RaceRoundLife))
		}
	}
}

// legRecapped queues the last edit of a round's post, which still says that its clock is running.
func (q *session) legRecapped(id RoundID, now time.Time) {
	for _, round := range all(q, roundFields, selectRound+`WHERE r.id = $1 AND r.kind = 'race'`, id) {
		q.editLeg(round, now)
	}
}

// editLeg queues an edit of a round's post, as soon as the pace allows.
func (q *session) editLeg(round Round, now time.Time) {
	q.queue(QueuedPost{Channel: round.Channel, Round: round.ID, Subject: Results}, postID(round.ID, Opening), later(now, round.ResultsAt))
}

// EndRace ends a race whose last round has closed, or fails with [ErrStale].
func (s *Store) EndRace(ctx context.Context, race Race, why Ending, now time.Time) error {
	return s.write(ctx, func(q *session) error {
		if !q.lockRace(race) {
			return ErrStale
		}
		q.endRace(race.ID, why, now)
		return nil
	})
}

// StopRace ends a race at once, and its open round with it. It fails with [ErrStale] if it is over.
func (s *Store) StopRace(ctx context.Context, race Race, now time.Time) error {
	return s.write(ctx, func(q *session) error {
		q.lockChannel(race.Channel)
		if !q.endRace(race.ID, RaceStopped, now) {
			return ErrStale
		}
		return nil
	})
}

// endRace takes back a board that nobody has seen, closes one that is open, and
// queues the standings. It reports whether the race was on.
func (q *session) endRace(race RaceID, why Ending, now time.Time) bool {
	if !q.changes(`UPDATE races SET ending = $2, revision = revision + 1 WHERE id = $1 AND ending = ''`, race, why) {
		return false
	}
	for _, unseen := range all(q, roundFields, selectRound+`WHERE r.race = $1 AND NOT `+mayBeSeen, race) {
		q.deleteRound(unseen, now)
	}
	for _, last := range all(q, roundFields, selectRound+`WHERE r.race = $1 ORDER BY r.leg DESC LIMIT 1`, race) {
		if last.Open(now) {
			q.closeLegAt(last, now)
		}
		q.queue(QueuedPost{Channel: last.Channel, Round: last.ID, Subject: RaceStandings}, postID(last.ID, Recap), now)
	}
	return true
}

// Edits of a race's post are at least leastRacePace apart. Slack allows a
// workspace 50 a minute, so each race that is on in a server adds paceEachRace.
const (
	leastRacePace = 5 * time.Second
	paceEachRace  = 2 * time.Second
)

// paceOf returns the least time between edits of a round's results, given the usual one.
func (q *session) paceOf(p QueuedPost, usual time.Duration) time.Duration {
	if kind, _ := one(q, column[RoundKind], `SELECT kind FROM rounds WHERE id = $1`, p.Round); kind != RaceRound || usual == 0 {
		return usual
	}
	live, _ := one(q, column[int], `SELECT count(*) FROM races WHERE platform = $2 AND ending = '' AND `+inServer,
		p.Channel.Server(), p.Channel.platform())
	return max(leastRacePace, time.Duration(live)*paceEachRace)
}
