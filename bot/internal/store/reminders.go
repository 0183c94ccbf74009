package store

import (
	"context"
	"time"

	"github.com/rollbot/rollbot/bot/internal/calendar"
)

// reminderLife is how late a reminder may be sent.
const reminderLife = 3 * time.Hour

// Reminder is a player's wish to hear of a channel's daily that they have not solved.
type Reminder struct {
	Player  Player
	Channel Channel
	Time    calendar.TimeOfDay
	Zone    string

	nextAt time.Time
}

func (r Reminder) after(now time.Time) time.Time {
	_, next := calendar.Schedule{Time: r.Time, Zone: calendar.ZoneOrUTC(r.Zone), Days: calendar.EveryDay}.Next(now, 0)
	return next
}

const selectReminder = `SELECT m.player, m.channel, m.minute, m.zone, m.next_at FROM reminders m `

func reminderFields(r *Reminder) []any {
	return []any{&r.Player, &r.Channel, &r.Time, &r.Zone, (*instant)(&r.nextAt)}
}

// Reminder returns a player's reminder in a channel.
func (s *Store) Reminder(ctx context.Context, channel Channel, player Player) (Reminder, error) {
	return readOne(ctx, s, reminderFields, selectReminder+`WHERE m.channel = $1 AND m.player = $2`, channel, player)
}

// SetReminder stores a reminder, in place of any that the player has in its channel.
func (s *Store) SetReminder(ctx context.Context, r Reminder, name string, now time.Time) error {
	return s.write(ctx, func(q *session) error {
		q.saveName(r.Channel.Server(), Person{r.Player, name}) // which is where a deactivation is recorded
		q.exec(`INSERT INTO reminders (player, channel, platform, minute, zone, next_at) VALUES ($1, $2, $3, $4, $5, $6)
			ON CONFLICT (player, channel) DO UPDATE SET minute = $4, zone = $5, next_at = $6`,
			r.Player, r.Channel, r.Channel.platform(), r.Time, r.Zone, r.after(now))
		return nil
	})
}

// StopReminder deletes a player's reminder in a channel: the round's, if one is given.
func (s *Store) StopReminder(ctx context.Context, channel Channel, round RoundID, player Player) error {
	return change(ctx, s, nil, `DELETE FROM reminders WHERE player = $1
		AND channel = coalesce((SELECT channel FROM rounds WHERE id = $3), $2)`, player, channel, round)
}

// QueueReminders queues a platform's due reminders, each at most once for a puzzle.
func (s *Store) QueueReminders(ctx context.Context, platform string, now time.Time) error {
	for {
		// One that is due with its daily waits, so as to be about the new puzzle.
		due, err := readAll(ctx, s, reminderFields, selectReminder+`JOIN dailies d ON d.channel = m.channel
			WHERE m.platform = $1 AND m.next_at <= $2 AND (d.state <> 'on' OR d.next_at > $2) LIMIT $3`, platform, now, sweepBatch)
		if len(due) == 0 {
			return err
		}
		for _, r := range due {
			if err := s.write(ctx, func(q *session) error {
				q.remind(r, now)
				return nil
			}); err != nil {
				return err
			}
		}
	}
}

func (q *session) remind(r Reminder, now time.Time) {
	q.lockPlayer(r.Player)
	q.lockChannel(r.Channel)
	first := q.changes(`UPDATE reminders SET next_at = $4 WHERE player = $1 AND channel = $2 AND next_at = $3`,
		r.Player, r.Channel, r.nextAt, r.after(now))
	staleAt := r.nextAt.Add(reminderLife)
	if !first || !now.Before(staleAt) {
		return
	}
	round, err := one(q, roundFields, selectRound+`WHERE r.channel = $1 AND r.kind = 'daily' ORDER BY r.day DESC, r.number DESC LIMIT 1`, r.Channel)
	if err != nil || !q.needsReminder(round, r.Player, now) {
		return
	}
	if q.changes(`UPDATE reminders SET reminded = $3 WHERE player = $1 AND channel = $2 AND reminded <> $3`, r.Player, r.Channel, round.ID) {
		q.queue(QueuedPost{
			ID: PostID(derivedID(string(round.ID), string(ReminderNotice), string(r.Player))), Channel: r.Channel, Round: round.ID,
			Subject: ReminderNotice, Player: r.Player, QueuedAt: r.nextAt, StaleAt: staleAt,
		}, postID(round.ID, Opening), now)
	}
}

// NeedsReminder reports whether a player has a reminder, and can still score in a round that they have not solved.
func (s *Store) NeedsReminder(ctx context.Context, round Round, player Player, now time.Time) (needs bool, err error) {
	err = s.read(ctx, func(q *session) error {
		needs = q.needsReminder(round, player, now)
		return nil
	})
	return needs, err
}

func (q *session) needsReminder(round Round, player Player, now time.Time) bool {
	if round.Stopped || !round.Open(now) {
		return false
	}
	_, err := one(q, column[Player], `SELECT player FROM reminders WHERE player = $1 AND channel = $2
		AND NOT EXISTS (SELECT 1 FROM scores WHERE round = $3 AND player = $1 AND (points > 0 OR struck_at > 0))
		AND NOT EXISTS (SELECT 1 FROM names WHERE player = $1 AND server = $4 AND deactivated > 0)
		AND NOT EXISTS (SELECT 1 FROM removals WHERE server = $4)`, player, round.Channel, round.ID, round.Channel.Server())
	return err == nil
}
