package rounds

import (
	"context"
	"crypto/hmac"
	"crypto/sha256"
	"encoding/binary"
	"errors"
	"fmt"
	"math/rand/v2"
	"slices"
	"time"

	"golang.org/x/sync/errgroup"

	"github.com/rollbot/rollbot/bot/chat"
	"github.com/rollbot/rollbot/bot/internal/calendar"
	"github.com/rollbot/rollbot/bot/internal/puzzles"
	"github.com/rollbot/rollbot/bot/internal/route"
	"github.com/rollbot/rollbot/bot/internal/store"
	"github.com/rollbot/rollbot/solver"
)

const (
	// dueBatch dailies are read at a time, and advancedAtOnce of them advanced
	// together, which lets the store commit them together.
	dueBatch       = 200
	advancedAtOnce = 4
)

// Scheduler makes the dailies' puzzles, and opens their rounds on time.
type Scheduler struct {
	Store *store.Store
	Now   func() time.Time
}

// AdvanceDue moves every daily that is due on to its next round, and then queues
// the reminders that are due.
func (s Scheduler) AdvanceDue(ctx context.Context, platform chat.PlatformID) error {
	for {
		due, err := s.Store.DueDailies(ctx, string(platform), s.Now(), dueBatch)
		if err != nil {
			return err
		}
		if len(due) == 0 {
			return s.Store.QueueReminders(ctx, string(platform), s.Now())
		}
		var group errgroup.Group
		group.SetLimit(advancedAtOnce)
		for _, d := range due {
			group.Go(func() error { return ignoreStale(route.Recover(func() error { return s.Advance(ctx, d) })) })
		}
		if err := errors.Join(group.Wait(), ctx.Err()); err != nil {
			return err
		}
	}
}

// ignoreStale drops the error of a task that another process did first.
func ignoreStale(err error) error {
	if errors.Is(err, store.ErrStale) {
		return nil
	}
	return err
}

// Advance moves one daily that is due on to its next round.
func (s Scheduler) Advance(ctx context.Context, d store.Daily) error {
	now, schedule := s.Now(), d.Schedule()
	date, due := schedule.Due(now, d.LastDate)
	if !due { // its day was lost to an outage
		d.NextAt, d.Upcoming = schedule.NextDue(now, d.LastDate), ""
		return s.Store.SaveDaily(ctx, d, now)
	}
	next, err := s.advanceTo(ctx, d, date)
	if err != nil {
		return err
	}
	return s.Store.AdvanceDaily(ctx, next, s.Now())
}

// advanceTo returns a daily's round for a date, and the daily as it is after that.
func (s Scheduler) advanceTo(ctx context.Context, d store.Daily, date calendar.Date) (store.Advance, error) {
	round, err := s.roundFor(ctx, d, date)
	if err != nil {
		return store.Advance{}, err
	}
	now, schedule := s.Now(), d.Schedule()
	dueAt := slices.MinFunc([]time.Time{d.NextAt, now}, time.Time.Compare)
	d.Opened, d.LastDate, d.Upcoming = turnsBefore(d, date)+1, date, ""
	_, d.NextAt = schedule.Next(now, date)
	round.Level, round.Date, round.ClosesAt = levelOf(d, date).String(), date, now.Add(store.DailyLife)
	return store.Advance{Daily: d, DueAt: dueAt, StaleAt: schedule.Stale(date), Round: round}, nil
}

// turnsBefore counts a daily's turns before a date. The missed ones count too,
// so that a restored backup makes the puzzle that the channel already has.
func turnsBefore(d store.Daily, date calendar.Date) int {
	if d.Opened == 0 {
		return 0
	}
	return d.Opened + d.Days.Between(d.LastDate, date)
}

// roundFor returns a round of the puzzle made ahead of time, or else makes one. After an
// outage the one in store is for another date, and is passed over.
func (s Scheduler) roundFor(ctx context.Context, d store.Daily, date calendar.Date) (store.Round, error) {
	record, err := s.Store.Puzzle(ctx, d.Channel, d.Upcoming, s.Now())
	fits := calendar.DateOf(d.NextAt, calendar.ZoneOrUTC(d.Zone)) == date && d.UpcomingLevel == levelOf(d, date).String()
	switch {
	case errors.Is(err, store.ErrNotFound), err == nil && !fits:
		return s.makeRound(ctx, d, date)
	case err != nil:
		return store.Round{}, err
	}
	round, err := puzzles.PreparedDaily(d.Channel, record)
	round.Puzzle.Genre = record.Genre
	return round, err
}

func levelOf(d store.Daily, date calendar.Date) solver.Level {
	if level, err := solver.Choose("level", solver.Levels(), d.Level); err == nil {
		return level
	}
	return calendar.LevelOn(date)
}

// makeRound makes a channel's round for a date: one that nobody can foresee
// without the store's secret, and that no channel has had.
func (s Scheduler) makeRound(ctx context.Context, d store.Daily, date calendar.Date) (store.Round, error) {
	genre := calendar.GenreInTurn(d.Genres, turnsBefore(d, date))
	for attempt := 0; ; attempt++ {
		seed := hmac.New(sha256.New, []byte(s.Store.Secret()))
		fmt.Fprintln(seed, d.Channel, int(date), attempt)
		round, err := puzzles.GenerateDaily(ctx, d.Channel, genre, levelOf(d, date), binary.BigEndian.Uint64(seed.Sum(nil)))
		if err != nil {
			return round, err
		}
		round.Puzzle.Genre = genre.Name
		if played, err := s.Store.Played(ctx, round.Fingerprint); !played {
			return round, err
		}
	}
}

// PrepareAll makes the next puzzle of every daily that lacks one, on one core.
// It gives way to a rush of posts, each of which leaves a daily without one.
func (s Scheduler) PrepareAll(ctx context.Context, platforms []chat.PlatformID) error {
	// Each turn takes one of the soonest at random, so that replicas seldom make the same.
	const soonest = 32
	for made := true; made; {
		if rush, err := s.Store.InRush(ctx, s.Now()); rush || err != nil {
			return err
		}
		made = false
		for _, platform := range platforms {
			unprepared, err := s.Store.UnpreparedDailies(ctx, string(platform), soonest)
			if len(unprepared) > 0 {
				made, err = true, ignoreStale(s.prepare(ctx, unprepared[rand.IntN(len(unprepared))]))
			}
			if err != nil {
				return err
			}
		}
	}
	return nil
}

func (s Scheduler) prepare(ctx context.Context, d store.Daily) error {
	date := calendar.DateOf(d.NextAt, calendar.ZoneOrUTC(d.Zone))
	round, err := s.makeRound(ctx, d, date)
	if err != nil {
		return err
	}
	return s.Store.Prepare(ctx, d, round.Puzzle, levelOf(d, date).String(), s.Now())
}
