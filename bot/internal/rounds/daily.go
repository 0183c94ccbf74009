// Package rounds runs the numbered puzzles that a channel plays for points:
// dailies, challenges and races, and the posts that open, follow and end them.
package rounds

import (
	"cmp"
	"context"
	"errors"
	"time"

	"github.com/rollbot/rollbot/bot/chat"
	"github.com/rollbot/rollbot/bot/internal/calendar"
	"github.com/rollbot/rollbot/bot/internal/puzzles"
	"github.com/rollbot/rollbot/bot/internal/route"
	"github.com/rollbot/rollbot/bot/internal/store"
	"github.com/rollbot/rollbot/bot/internal/view"
)

// Dailies is /daily.
type Dailies struct {
	Store     *store.Store
	Puzzles   puzzles.Service
	Scheduler Scheduler
	Outboxes  Outboxes
}

// Register adds the feature to a registry.
func (f Dailies) Register(r *route.Registry) {
	r.Add(route.Command{Name: "daily", Summary: "This channel's daily puzzle", NeedsMembership: true, Subcommands: []route.Command{
		{Name: "show", Summary: "See the current daily puzzle", Run: f.show},
		{Name: "setup", Summary: "Start a daily puzzle here, or change it", Options: setUpOptions(), Audience: chat.Public, Run: f.setUp},
		{Name: "status", Summary: "See the last post, the next, and any failure", Run: f.status},
		{Name: "pause", Summary: "Take a break; resume carries on where you left off", Audience: chat.Public, Run: f.pause},
		{Name: "resume", Summary: "Start posting again", Audience: chat.Public, Run: f.resume},
		{Name: "off", Summary: "End the daily puzzle until somebody sets it up again; scores are kept", Audience: chat.Public, Run: f.stop},
		{Name: "remind", Summary: "Get a direct message on days that you have not solved it", Options: remindOptions(), Run: f.remind},
		{Name: "strike", Summary: "Remove a player's score, or all of theirs", Options: strikeOptions, Audience: chat.Public, Run: f.strike},
	}})
	route.OnButton(r, f.stopReminder)
}

func (f Dailies) existingDaily(ctx context.Context, c *route.Call) (store.Daily, error) {
	d, err := f.Store.Daily(ctx, c.Channel)
	if errors.Is(err, store.ErrNotFound) {
		return d, route.Refuse(view.NoDaily(c.Surface))
	}
	return d, err
}

func (f Dailies) show(ctx context.Context, c *route.Call, _ route.Args) error {
	round, err := f.Store.LatestDaily(ctx, c.Channel)
	if errors.Is(err, store.ErrNotFound) {
		_, err := f.existingDaily(ctx, c)
		return cmp.Or[error](err, route.Refuse("No daily puzzle has been posted here yet.", c.Spell("daily status")+" says why."))
	} else if err != nil {
		return err
	}
	p, err := puzzles.OfRound(round)
	if err != nil {
		return err
	}
	return f.Puzzles.Show(ctx, c, chat.Private, view.Round(round, p.WithPar(), c.Now()))
}

// dailyToChange returns the channel's daily if the asker may change it. One that
// the channel has never had is off, with revision 0.
func (f Dailies) dailyToChange(ctx context.Context, c *route.Call) (store.Daily, error) {
	authority, err := c.Authority(ctx)
	if err != nil {
		return store.Daily{}, err
	}
	d, err := f.Store.Daily(ctx, c.Channel)
	if errors.Is(err, store.ErrNotFound) {
		d = store.Daily{Channel: c.Channel, State: store.Off, Time: 9 * 60, Zone: "UTC", Days: calendar.EveryDay, Owner: c.Player}
	} else if err != nil {
		return d, err
	}
	switch {
	case authority == chat.ManagerAuthority, authority == chat.MemberAuthority && d.Owner == c.Player:
		return d, nil
	case authority == chat.MemberAuthority && d.Owner != "":
		return d, route.Refuse("You may not change this daily puzzle.", "Ask whoever set it up, or "+c.Surface.Managers+".")
	}
	return d, route.Refuse("You may not change the daily puzzle here.", "Ask "+c.Surface.Managers+".")
}

func (f Dailies) setUp(ctx context.Context, c *route.Call, args route.Args) error {
	previous, err := f.dailyToChange(ctx, c)
	if err != nil {
		return err
	}
	now, d, starting := c.Now(), previous, previous.State == store.Off
	if starting {
		d = withState(d, store.On)
		d.Owner, d.NextAt, d.GainedGenres = c.Player, now, false
	}
	if err := errors.Join(applyTiming(&d, args), applyContent(&d, args)); err != nil {
		return err
	}
	if d == previous && d.Owner != "" && d.Failure.Cause == "" {
		return c.Tell(ctx, chat.Private, append([]chat.Block{view.Lead("Nothing has changed", ".")}, f.describe(ctx, c, d)...)...)
	}
	d.Owner = cmp.Or(d.Owner, c.Player)
	schedule := d.Schedule()
	if today := calendar.DateOf(now, schedule.Zone); starting && today > d.LastDate {
		return f.start(ctx, c, d, previous, today)
	}
	if starting || schedule != previous.Schedule() {
		d.NextAt = schedule.NextDue(now, d.LastDate)
	}
	if schedule != previous.Schedule() || d.Genres != previous.Genres || d.Level != previous.Level {
		d.Upcoming = ""
	}
	if starting {
		return f.change(ctx, c, d, "started the daily puzzle again; today's has been posted already")
	}
	if date, overtaken := schedule.Overtakes(previous.Schedule(), now, d.LastDate); overtaken && d.State == store.On {
		return f.postOvertaken(ctx, c, d, date)
	}
	return f.change(ctx, c, d, "changed the daily puzzle")
}

// postOvertaken saves a change of zone, and posts the day that it has jumped over.
func (f Dailies) postOvertaken(ctx context.Context, c *route.Call, d store.Daily, date calendar.Date) error {
	next, err := f.advanceTo(ctx, c, d, date)
	if err != nil {
		return err
	}
	next.StaleAt = next.Daily.NextAt
	if err := f.Store.AdvanceDaily(ctx, next, c.Now()); err != nil {
		return err
	}
	return f.announce(ctx, c, next.Daily, "changed the daily puzzle")
}

func (f Dailies) advanceTo(ctx context.Context, c *route.Call, d store.Daily, date calendar.Date) (next store.Advance, err error) {
	err = f.Puzzles.InHeavyLane(ctx, c, func() error {
		next, err = f.Scheduler.advanceTo(ctx, d, date)
		return err
	})
	return next, err
}

// withState returns a daily as a manager has switched it, with any failure forgotten.
func withState(d store.Daily, state store.State) store.Daily {
	d.State, d.Failure, d.FailingSince, d.Upcoming = state, store.Failure{}, time.Time{}, ""
	return d
}

// start posts today's puzzle at once, and keeps the set-up only if it can.
func (f Dailies) start(ctx context.Context, c *route.Call, d, previous store.Daily, today calendar.Date) error {
	next, err := f.advanceTo(ctx, c, d, today)
	if err != nil {
		return err
	}
	posts, err := f.Store.StartDaily(ctx, next, c.Now())
	if err != nil {
		return err
	}
	delayed, err := f.Outboxes.postNow(ctx, c, posts, &previous)
	if err != nil {
		return err
	}
	did := "started a daily puzzle"
	if delayed {
		did += "; today's will follow as soon as I can post it"
	}
	return f.announce(ctx, c, next.Daily, did)
}

func (f Dailies) pause(ctx context.Context, c *route.Call, _ route.Args) error {
	return f.setState(ctx, c, store.Paused, "paused the daily puzzle; streaks are safe")
}

func (f Dailies) stop(ctx context.Context, c *route.Call, _ route.Args) error {
	return f.setState(ctx, c, store.Off, "turned the daily puzzle off; scores are kept")
}

func (f Dailies) resume(ctx context.Context, c *route.Call, _ route.Args) error {
	return f.setState(ctx, c, store.On, "resumed the daily puzzle")
}

func (f Dailies) setState(ctx context.Context, c *route.Call, state store.State, did string) error {
	d, err := f.dailyToChange(ctx, c)
	switch {
	case err != nil:
		return err
	case d.Revision == 0:
		return route.Refuse(view.NoDaily(c.Surface))
	case d.State == state && d.Failure.Cause == "", d.State == store.Off && state != store.On:
		return route.Refuse("The daily puzzle is "+string(d.State)+" already.", "")
	}
	d = withState(d, state)
	d.Owner, d.NextAt = cmp.Or(d.Owner, c.Player), d.Schedule().NextDue(c.Now(), d.LastDate)
	return f.change(ctx, c, d, did)
}

func (f Dailies) change(ctx context.Context, c *route.Call, d store.Daily, did string) error {
	save := f.Store.SaveDaily
	if d.State != store.On {
		save = f.Store.StopDaily
	}
	if err := save(ctx, d, c.Now()); err != nil {
		return err
	}
	return f.announce(ctx, c, d, did)
}
