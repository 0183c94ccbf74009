package store

import (
	"cmp"
	"context"
	"strings"
	"time"

	"github.com/rollbot/rollbot/bot/internal/calendar"
)

const (
	// Lease is how long a claimed post stays its claimer's without being renewed.
	Lease = 10 * time.Second
	// postLife is how long a post with no deadline of its own is tried.
	postLife = 7 * 24 * time.Hour
	// orderWait is the longest that a post waits for one that keeps failing.
	orderWait = 10 * time.Minute
)

// Subject is what a post says.
type Subject string

// The subjects.
const (
	// Opening is the post of the puzzle.
	Opening Subject = "opening"
	// Results is the one message that is edited as people solve it.
	Results Subject = "results"
	// Recap is the best route and who found it, once it has closed.
	Recap Subject = "recap"
	// RaceStandings ends the race of its round.
	RaceStandings Subject = "standings"
	// PauseNotice tells a daily's owner that it has paused itself. It has no round.
	PauseNotice Subject = "paused"
	// ReminderNotice tells a player that they have not solved a daily.
	ReminderNotice Subject = "reminder"
	// WeekWinners and MonthWinners end the period that holds their round.
	WeekWinners  Subject = "week"
	MonthWinners Subject = "month"
)

// Period returns what a post of winners covers.
func (s Subject) Period() calendar.Period { return calendar.Period(s) }

// PostID names a queued post, and is the key by which a platform finds it again.
type PostID string

// QueuedPost is a message waiting in the outbox. It holds no text: that is written
// when it is sent, from the round as it then stands.
type QueuedPost struct {
	ID      PostID
	Channel Channel
	Round   RoundID
	Subject Subject
	Player  Player // whom a reminder is for
	// QueuedAt is the earliest that it can have been sent.
	QueuedAt time.Time
	StaleAt  time.Time
	// Attempts counts the earlier attempts, and Doubts those that may have been sent.
	Attempts, Doubts int
	// Looks counts the failures in a row to read the channel's history.
	Looks int
	// Bookmark is where a look at that history is to go on.
	Bookmark string

	lease    string
	revision int
}

const selectPost = `SELECT id, channel, coalesce(round, ''), subject, player, queued_at, stale_at, attempts, doubts, looks, bookmark, revision
	FROM outbox o `

func postID(round RoundID, subject Subject) PostID {
	return PostID(derivedID(string(round), string(subject)))
}

func postFields(p *QueuedPost) []any {
	return []any{
		&p.ID, &p.Channel, &p.Round, &p.Subject, &p.Player, (*instant)(&p.QueuedAt), (*instant)(&p.StaleAt),
		&p.Attempts, &p.Doubts, &p.Looks, &p.Bookmark, &p.revision,
	}
}

// queue adds a post that is due at a time, once the one it follows is gone.
// If it is waiting already, it is marked to be sent again, up to date.
func (q *session) queue(p QueuedPost, follows PostID, due time.Time) QueuedPost {
	p.ID = cmp.Or(p.ID, postID(p.Round, p.Subject))
	p.QueuedAt, p.StaleAt = cmp.Or(p.QueuedAt, due), cmp.Or(p.StaleAt, due.Add(postLife))
	q.exec(`INSERT INTO outbox (id, platform, channel, round, subject, follows, queued_at, due_at, stale_at, player)
		VALUES ($1, $2, $3, nullif($4, ''), $5, $6, $7, $8, $9, $10)
		ON CONFLICT (id) DO UPDATE SET revision = outbox.revision + 1, stale_at = $9`,
		p.ID, p.Channel.platform(), p.Channel, p.Round, p.Subject, follows, p.QueuedAt, due, p.StaleAt, p.Player)
	return p
}

// lease claims a post. The attempt is counted as doubtful from the start, so
// that it stays so if this process dies. The bookmark goes for the same reason:
// the post may yet arrive in the part of history that has been read.
func (q *session) lease(p QueuedPost, now time.Time) (QueuedPost, error) {
	p.lease = randomID()
	if !q.changes(`UPDATE outbox SET lease = $2, due_at = $3, attempts = attempts + 1, doubts = doubts + 1, bookmark = ''
		WHERE id = $1 AND attempts = $4 AND due_at <= $5`, p.ID, p.lease, now.Add(Lease), p.Attempts, now) {
		return p, ErrStale
	}
	return p, nil
}

// Quota is how many posts may be claimed.
type Quota struct {
	Total int
	// PerServer, unless it is zero, limits a server's posts, with those in Sending.
	PerServer int
	Sending   map[Server]int
}

// fullServers lists the servers that have no room, each between spaces.
func (q Quota) fullServers() string {
	var list strings.Builder
	for server, posts := range q.Sending {
		if q.isFull(posts) {
			list.WriteString(" " + string(server) + " ")
		}
	}
	return list.String()
}

func (q Quota) isFull(posts int) bool { return q.PerServer > 0 && posts >= q.PerServer }

// Claim leases some of a platform's due posts. One waits for the post ahead of
// it, but after [orderWait] or an attempt only while that is due or being sent.
// Where a server fills up, more posts may be due than it returns.
func (s *Store) Claim(ctx context.Context, platform string, now time.Time, quota Quota) (claimed []QueuedPost, err error) {
	// PostgreSQL would plan NOT EXISTS for an empty outbox, as a join of every post with every other.
	const selectDue = selectPost + `WHERE platform = $1 AND due_at <= $2
			AND (SELECT 1 FROM outbox ahead WHERE ahead.id = o.follows
				AND (o.attempts = 0 AND o.due_at > $3 OR ahead.due_at <= $2 OR ahead.lease <> '')) IS NULL
			AND ($5 = '' OR $5 NOT LIKE '% ' || (SELECT server FROM channels WHERE id = o.channel) || ' %')
		ORDER BY due_at, id LIMIT $4`
	overdue, full := now.Add(-orderWait), quota.fullServers()
	// Look before taking the write lock: nearly always there is nothing to do.
	if due, err := readAll(ctx, s, postFields, selectDue, platform, now, overdue, 1, full); len(due) == 0 {
		return nil, err
	}
	err = s.write(ctx, func(q *session) error {
		taken := map[Server]int{}
		for _, due := range all(q, postFields, selectDue, platform, now, overdue, quota.Total, full) {
			server := due.Channel.Server()
			if quota.isFull(quota.Sending[server] + taken[server]) {
				continue
			}
			if post, err := q.lease(due, now); err == nil {
				claimed = append(claimed, post)
				taken[server]++
			}
		}
		return nil
	})
	if err != nil {
		return nil, err
	}
	return claimed, nil
}

// Renew extends a post's lease, or fails with [ErrStale] if it is lost.
func (s *Store) Renew(ctx context.Context, p QueuedPost, now time.Time) error {
	return change(ctx, s, ErrStale, `UPDATE outbox SET due_at = $3 WHERE id = $1 AND lease = $2`, p.ID, p.lease, now.Add(Lease))
}

// Postpone gives a post back until a time, with its counts as they now stand.
func (s *Store) Postpone(ctx context.Context, p QueuedPost, until time.Time) error {
	return s.write(ctx, func(q *session) error {
		q.postpone(p, until)
		return nil
	})
}

func (q *session) postpone(p QueuedPost, until time.Time) {
	q.exec(`UPDATE outbox SET lease = '', due_at = $3, attempts = $4, doubts = $5, looks = $6, bookmark = $7
		WHERE id = $1 AND lease = $2`, p.ID, p.lease, until, p.Attempts, p.Doubts, p.Looks, p.Bookmark)
}

// SetAside postpones a post, and lets the one behind it go first.
func (s *Store) SetAside(ctx context.Context, p QueuedPost, until time.Time) error {
	return s.write(ctx, func(q *session) error {
		if q.stillAddressed(p) {
			q.postpone(p, until)
			q.exec(`UPDATE outbox SET attempts = 1 WHERE channel = $1 AND follows = $2 AND attempts = 0`, p.Channel, p.ID)
		}
		return nil
	})
}

// ForgetResults notes that a round's results message is gone.
func (s *Store) ForgetResults(ctx context.Context, round RoundID) error {
	return change(ctx, s, nil, `UPDATE rounds SET results_message = '' WHERE id = $1`, round)
}

// MarkUnconfirmed notes that a round's channel is being told that its post may
// be missing. It fails with [ErrStale] if that may have been done already.
func (s *Store) MarkUnconfirmed(ctx context.Context, round RoundID, now time.Time) error {
	return change(ctx, s, ErrStale, `UPDATE rounds SET resent_at = $2 WHERE id = $1 AND resent_at = 0`, round, now)
}

// UnmarkUnconfirmed undoes [Store.MarkUnconfirmed].
func (s *Store) UnmarkUnconfirmed(ctx context.Context, round RoundID) error {
	return change(ctx, s, nil, `UPDATE rounds SET resent_at = 0 WHERE id = $1`, round)
}

// Receipt is what is known of a post that arrived.
type Receipt struct {
	Message string
	// Unconfirmed means that the message stands in for a post that may have arrived.
	Unconfirmed bool
	// Found means that an earlier send arrived, with the results as they then stood.
	Found bool
}

// Delivered records that a post arrived. Results that have changed meanwhile
// stay queued until the pace allows an edit.
func (s *Store) Delivered(ctx context.Context, p QueuedPost, receipt Receipt, pace time.Duration, now time.Time) error {
	return s.write(ctx, func(q *session) error {
		q.lockChannel(p.Channel)
		switch p.Subject {
		case Opening:
			if p.Doubts > 0 && !receipt.Unconfirmed {
				q.exec(`UPDATE rounds SET resent_at = 0 WHERE id = $1`, p.Round)
			}
			q.legPosted(p.Round, receipt.Message, now)
			q.exec(`UPDATE rounds SET posted_at = $2 WHERE id = $1 AND posted_at = 0`, p.Round, now)
			q.exec(`UPDATE channels SET newest_puzzle = r.puzzle FROM rounds r WHERE r.id = $1 AND channels.id = r.channel`, p.Round)
			q.exec(`UPDATE dailies SET failure = '', mend = '', failing_since = 0, revision = revision + 1
				WHERE channel = $1 AND failure <> '' AND EXISTS (SELECT 1 FROM rounds WHERE id = $2 AND kind = 'daily')`, p.Channel, p.Round)
			q.exec(`UPDATE rounds SET closes_at = $3 WHERE channel = $1 AND kind = 'daily' AND closes_at > $3
				AND number < (SELECT number FROM rounds WHERE id = $2 AND kind = 'daily')`, p.Channel, p.Round, now)
		case PauseNotice, ReminderNotice, WeekWinners, MonthWinners, RaceStandings:
		case Recap:
			q.exec(`UPDATE rounds SET recapped_at = $2, closes_at = CASE WHEN closes_at < $2 THEN closes_at ELSE $2 END
				WHERE id = $1`, p.Round, now)
			q.legRecapped(p.Round, now)
		case Results:
			pace := q.paceOf(p, pace)
			q.exec(`UPDATE rounds SET results_message = $2, results_at = $3 WHERE id = $1`, p.Round, receipt.Message, now.Add(pace))
			if receipt.Found {
				p.revision = -1
			}
			if q.changes(`UPDATE outbox SET lease = '', due_at = $3, attempts = 0, doubts = 0, looks = 0 WHERE id = $1 AND revision <> $2`,
				p.ID, p.revision, now.Add(pace)) {
				return nil
			}
		}
		q.exec(`DELETE FROM outbox WHERE id = $1`, p.ID)
		return nil
	})
}

// Drop gives a post up.
func (s *Store) Drop(ctx context.Context, p QueuedPost, now time.Time) error {
	return s.write(ctx, func(q *session) error {
		if q.stillAddressed(p) {
			q.drop(p, now)
		}
		return nil
	})
}

// stillAddressed locks a post's channel, and reports whether the post is still
// there. A post that failed because the channel moved must not be given up: it
// is claimed again, with the new id, when its lease runs out.
func (q *session) stillAddressed(p QueuedPost) bool {
	q.lockChannel(p.Channel)
	_, err := one(q, column[PostID], `SELECT id FROM outbox WHERE id = $1 AND channel = $2`, p.ID, p.Channel)
	return err == nil
}

func (q *session) drop(p QueuedPost, now time.Time) {
	q.exec(`DELETE FROM outbox WHERE id = $1`, p.ID)
	if p.Subject != Opening {
		return
	}
	// A round that nobody saw ends here, with no recap.
	for _, round := range all(q, roundFields, selectRound+`WHERE r.id = $1 AND r.posted_at = 0`, p.Round) {
		if p.Doubts == 0 {
			q.deleteRound(round, now)
		} else {
			q.exec(`UPDATE rounds SET closes_at = $2 WHERE id = $1`, p.Round, now)
			q.exec(`DELETE FROM outbox WHERE round = $1`, p.Round)
		}
		q.endRace(round.Leg.Race, RaceFailed, now)
	}
}

// Backlog counts the posts that are due and not being sent.
func (s *Store) Backlog(ctx context.Context, now time.Time) (int, error) {
	return readOne(ctx, s, column[int], `SELECT count(*) FROM outbox WHERE due_at <= $1`, now)
}

// InRush reports whether many posts have lately fallen due, and wait for their first attempt.
func (s *Store) InRush(ctx context.Context, now time.Time) (bool, error) {
	const many = 100
	waiting, err := readOne(ctx, s, column[int], `SELECT count(*) FROM
		(SELECT 1 FROM outbox WHERE due_at <= $1 AND due_at > $2 AND attempts = 0 LIMIT $3) fresh`, now, now.Add(-orderWait), many)
	return waiting == many, err
}
