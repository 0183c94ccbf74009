package store

import (
	"context"
	"strconv"
	"time"

	"github.com/rollbot/rollbot/bot/internal/calendar"
)

// DailyLife closes a daily that no post has closed.
const DailyLife = 7 * 24 * time.Hour

// State is whether a channel's daily is being posted.
type State string

// The states of a daily.
const (
	On     State = "on"
	Paused State = "paused"
	Off    State = "off"
)

// Failure is why a daily paused itself, in sentences for the channel.
type Failure struct{ Cause, Advice string }

// Daily is a channel's daily puzzle: its set-up, and how far it has come.
type Daily struct {
	Channel  Channel
	Revision int // 0 until it is first saved
	State    State
	Time     calendar.TimeOfDay
	Zone     string
	Days     calendar.Days
	Genres   string // those that take turns, with commas between; empty for all
	Level    string // empty for a rising level
	Role     string
	Display  Display // empty for emoji
	Owner    Player  // who set it up; empty if that is not known
	// GainedGenres is set if an upgrade added kinds to its turns, and nobody has chosen since.
	GainedGenres bool

	Opened   int // its turns so far, the missed ones included
	LastDate calendar.Date
	NextAt   time.Time
	// Failure is set while the channel refuses it. It stays on, and keeps trying.
	Failure      Failure
	FailingSince time.Time

	Upcoming      PuzzleID // empty until the next puzzle is made
	UpcomingLevel string
}

// Schedule returns when the daily is posted.
func (d Daily) Schedule() calendar.Schedule {
	return calendar.Schedule{Time: d.Time, Zone: calendar.ZoneOrUTC(d.Zone), Days: d.Days}
}

const selectDaily = `SELECT channel, revision, state, minute, zone, days, genre, level, role,
	opened, last_day, next_at, failure, mend, upcoming, upcoming_level, owner, failing_since, gained_genres > 0, display FROM dailies `

func dailyFields(d *Daily) []any {
	return []any{
		&d.Channel, &d.Revision, &d.State, &d.Time, &d.Zone, &d.Days, &d.Genres, &d.Level, &d.Role,
		&d.Opened, &d.LastDate, (*instant)(&d.NextAt), &d.Failure.Cause, &d.Failure.Advice, &d.Upcoming, &d.UpcomingLevel,
		&d.Owner, (*instant)(&d.FailingSince), &d.GainedGenres, &d.Display,
	}
}

// Daily returns a channel's daily.
func (s *Store) Daily(ctx context.Context, channel Channel) (Daily, error) {
	return readOne(ctx, s, dailyFields, selectDaily+`WHERE channel = $1`, channel)
}

// DueDailies returns some of a platform's dailies whose next post is due.
func (s *Store) DueDailies(ctx context.Context, platform string, now time.Time, limit int) ([]Daily, error) {
	return readAll(ctx, s, dailyFields, selectDaily+`WHERE platform = $1 AND state = 'on' AND next_at <= $2
		ORDER BY next_at LIMIT $3`, platform, now, limit)
}

// UnpreparedDailies returns some of a platform's dailies whose next puzzle is
// not made yet, the soonest first.
func (s *Store) UnpreparedDailies(ctx context.Context, platform string, limit int) ([]Daily, error) {
	return readAll(ctx, s, dailyFields, selectDaily+`WHERE platform = $1 AND state = 'on' AND upcoming = '' AND next_at < $3
		ORDER BY next_at LIMIT $2`, platform, limit, forever)
}

// saveDaily stores the next revision of a daily, or fails with [ErrStale].
func (q *session) saveDaily(d Daily) error {
	q.lockChannel(d.Channel)
	// One that is not there has revision 0, so a daily that has moved is not made again.
	if stored, _ := one(q, column[int], `SELECT revision FROM dailies WHERE channel = $1`, d.Channel); stored != d.Revision {
		return ErrStale
	}
	q.putDaily(d)
	return nil
}

func (q *session) putDaily(d Daily) {
	q.exec(`INSERT INTO dailies (channel, platform, revision, state, minute, zone, days, genre, level, role,
			opened, last_day, next_at, failure, mend, upcoming, upcoming_level, owner, failing_since, gained_genres, display)
		VALUES ($1, $2, $3, $4, $5, $6, $7, $8, $9, $10, $11, $12, $13, $14, $15, $16, $17, $18, $19, $20, $21)
		ON CONFLICT (channel) DO UPDATE SET revision = $3, state = $4, minute = $5, zone = $6, days = $7, genre = $8,
			level = $9, role = $10, opened = $11, last_day = $12, next_at = $13, failure = $14, mend = $15,
			upcoming = $16, upcoming_level = $17, owner = $18, failing_since = $19, gained_genres = $20, display = $21`,
		d.Channel, d.Channel.platform(), d.Revision+1, d.State, d.Time, d.Zone, d.Days, d.Genres, d.Level, d.Role,
		d.Opened, d.LastDate, d.NextAt, d.Failure.Cause, d.Failure.Advice, d.Upcoming, d.UpcomingLevel, d.Owner, d.FailingSince,
		boolToInt(d.GainedGenres), d.Display)
}

// SaveDaily stores a changed daily, or fails with [ErrStale]. One that is on
// gets back the round that a pause interrupted, and sends what is waiting.
func (s *Store) SaveDaily(ctx context.Context, d Daily, now time.Time) error {
	return s.write(ctx, func(q *session) error {
		if err := q.saveDaily(d); err != nil || d.State != On {
			return err
		}
		q.exec(`UPDATE rounds SET cut_short_at = 0, closes_at = $3 WHERE channel = $1 AND closes_at > $2 AND cut_short_at > 0`,
			d.Channel, now, now.Add(DailyLife))
		q.wake(d.Channel, now)
		return nil
	})
}

// latest picks the last of some dailies, in the order of their index.
const latest = `ORDER BY day DESC, number DESC LIMIT 1`

// dropUnposted gives up the post of a channel's last daily, if that is still waiting.
func (q *session) dropUnposted(channel Channel, now time.Time) {
	for _, post := range all(q, postFields, selectPost+`WHERE channel = $1 AND subject = 'opening' AND lease = ''
		AND (SELECT kind FROM rounds WHERE id = o.round) = 'daily'`, channel) {
		q.drop(post, now)
	}
}

// Prepare stores a daily's next puzzle, unless the daily has changed meanwhile.
func (s *Store) Prepare(ctx context.Context, d Daily, p Puzzle, level string, now time.Time) error {
	return s.write(ctx, func(q *session) error {
		id := q.savePuzzle(d.Channel, p, now.Add(retention))
		if !q.changes(`UPDATE dailies SET upcoming = $3, upcoming_level = $4 WHERE channel = $1 AND revision = $2`,
			d.Channel, d.Revision, id, level) {
			return ErrStale
		}
		return nil
	})
}

// Advance is a daily moving on to its next round.
type Advance struct {
	Daily Daily // as it is to be afterwards
	Round Round
	// DueAt is when it fell due.
	DueAt time.Time
	// StaleAt is when the round's post is better left unsent.
	StaleAt time.Time
}

// FirstPosts is the posts of a new round, leased to the caller.
type FirstPosts struct {
	// Ahead is the recap and winners that are owed, which go first.
	Ahead []QueuedPost
	Post  QueuedPost
}

// StartDaily stores a set-up and opens its first round, or fails with [ErrStale].
func (s *Store) StartDaily(ctx context.Context, next Advance, now time.Time) (posts FirstPosts, err error) {
	err = s.write(ctx, func(q *session) error {
		if err := q.saveDaily(next.Daily); err != nil {
			return err
		}
		owed, last := q.queueEndings(next, now)
		for _, post := range owed {
			// There is nothing to lease if the outbox has it in hand.
			if leased, err := q.lease(post, now); err == nil {
				posts.Ahead = append(posts.Ahead, leased)
			}
		}
		posts.Post, err = q.lease(q.openDaily(next, last, now), now)
		return err
	})
	return posts, err
}

// AdvanceDaily opens a daily's next round, and queues what is owed to the last ahead
// of its post. The last closes when either is delivered. Of several processes
// that try, all but one fail with [ErrStale].
func (s *Store) AdvanceDaily(ctx context.Context, next Advance, now time.Time) error {
	return s.write(ctx, func(q *session) error {
		if err := q.saveDaily(next.Daily); err != nil {
			return err
		}
		_, last := q.queueEndings(next, now)
		q.openDaily(next, last, now)
		return nil
	})
}

// queueEndings clears the way for a new round. It queues, in order, the recap of the
// channel's last daily and the winners of its week and month, where those are owed.
// Last is the post that the new round's is to follow.
func (q *session) queueEndings(next Advance, now time.Time) (owed []QueuedPost, last PostID) {
	channel := next.Daily.Channel
	q.dropUnposted(channel, now)
	q.wake(channel, now)
	type daily struct {
		id       RoundID
		date     calendar.Date
		recapped bool
	}
	previous, err := one(q, func(d *daily) []any { return []any{&d.id, &d.date, &d.recapped} },
		`SELECT id, day, recapped_at > 0 FROM rounds WHERE channel = $1 AND kind = 'daily' AND posted_at > 0 `+latest, channel)
	if err != nil {
		return nil, ""
	}
	owe := func(id PostID, subject Subject) {
		owed = append(owed, q.queue(QueuedPost{ID: id, Channel: channel, Round: previous.id, Subject: subject, QueuedAt: next.DueAt}, last, now))
		last = id
	}
	if !previous.recapped {
		owe(postID(previous.id, Recap), Recap)
	}
	for _, subject := range []Subject{WeekWinners, MonthWinners} {
		start := subject.Period().Start(previous.date)
		if subject.Period().Start(next.Round.Date) <= start {
			continue
		}
		// The id leaves out the round, since a restored backup may end the period at an earlier one.
		id, ended := PostID(derivedID(string(channel), string(subject), strconv.Itoa(int(start)))), "ended_"+string(subject)
		waiting := len(all(q, column[PostID], `SELECT id FROM outbox WHERE id = $1`, id)) > 0
		if q.changes(`UPDATE channels SET `+ended+` = $2 WHERE id = $1 AND `+ended+` < $2`, channel, start) || waiting {
			owe(id, subject)
		}
	}
	return owed, last
}

func (q *session) openDaily(next Advance, follows PostID, now time.Time) QueuedPost {
	round := next.Round
	round.FirstOfGenre = !q.hasSeen(round.Channel, `p.genre = $2`, round.Puzzle.Genre)
	round.AnnouncesGenres = next.Daily.GainedGenres && !q.hasSeen(round.Channel, `r.announces_genres = $2`, 1)
	return q.queue(QueuedPost{Channel: round.Channel, Round: q.addRound(round), Subject: Opening, QueuedAt: next.DueAt, StaleAt: next.StaleAt}, follows, now)
}

// hasSeen reports whether a channel may have seen a daily that meets a condition on $2.
func (q *session) hasSeen(channel Channel, condition string, value any) bool {
	return len(all(q, column[RoundID], `SELECT r.id FROM rounds r JOIN puzzles p ON p.id = r.puzzle
		WHERE r.channel = $1 AND r.kind = 'daily' AND `+condition+` AND `+mayBeSeen+`LIMIT 1`, channel, value)) > 0
}

// boolToInt is for the schema's columns, none of which is boolean.
func boolToInt(b bool) int {
	if b {
		return 1
	}
	return 0
}
