package rounds

import (
	"cmp"
	"context"
	"errors"
	"strconv"

	"github.com/rollbot/rollbot/bot/chat"
	"github.com/rollbot/rollbot/bot/internal/calendar"
	"github.com/rollbot/rollbot/bot/internal/puzzles"
	"github.com/rollbot/rollbot/bot/internal/ranking"
	"github.com/rollbot/rollbot/bot/internal/store"
	"github.com/rollbot/rollbot/bot/internal/view"
)

// draft is a post, with what it was written from.
type draft struct {
	chat.Post
	round store.Round
	view  view.View // of a recap
	// asText replaces a message whose board is a picture, where that cannot be sent.
	asText chat.Message
}

// withoutPicture returns the post with its board in emoji or text.
func (d draft) withoutPicture() chat.Post {
	if d.Message.Picture != nil {
		d.asText.Ping = d.Message.Ping
		d.Message = d.asText
	}
	return d.Post
}

// rekey gives results a new key, or the platform would take those that replace a deleted message for a repeat.
func (d *draft) rekey() {
	d.Key = d.Key[:15] + strconv.FormatInt(max(d.round.ResultsAt.UnixMilli(), 0), 36)
}

// compose writes a queued post, from its round as that now stands.
func (s *Sender) compose(ctx context.Context, queued store.QueuedPost) (d draft, err error) {
	d.Post = chat.Post{Place: queued.Channel.Place(), Key: string(queued.ID)}
	if queued.Subject != store.PauseNotice {
		if d.round, err = s.Store.Round(ctx, queued.Channel, queued.Round); err != nil {
			return d, err
		}
	}
	if d.round.Kind == store.RaceRound {
		err = s.racePost(ctx, &d, queued.Subject)
	} else {
		err = s.write(ctx, &d, queued)
	}
	d.Message = view.Fit(d.Message, s.Platform.Surface)
	return d, err
}

// write writes any post but a race's.
func (s *Sender) write(ctx context.Context, d *draft, queued store.QueuedPost) (err error) {
	switch queued.Subject {
	case store.RaceStandings:
	case store.PauseNotice:
		err = s.pauseNotice(ctx, d, queued.Channel)
	case store.Opening:
		err = s.opening(d)
	case store.Results:
		err = s.results(ctx, d)
	case store.Recap:
		err = s.recap(ctx, d)
	case store.WeekWinners, store.MonthWinners:
		err = s.winners(ctx, d, queued.Subject.Period())
	case store.ReminderNotice:
		err = s.reminder(ctx, d, queued.Player)
	}
	return err
}

// pauseNotice tells a daily's owner why it has paused.
func (s *Sender) pauseNotice(ctx context.Context, d *draft, channel store.Channel) error {
	daily, err := s.Store.Daily(ctx, channel)
	if err == nil && (daily.Failure.Cause == "" || daily.Owner == "") {
		err = errResumed
	}
	d.To = chat.UserID(daily.Owner.User())
	d.Message.Body = []chat.Block{
		view.Lead("I cannot post the daily puzzle that you set up", "."),
		view.Say("%s %s", daily.Failure.Cause, daily.Failure.Advice),
		view.Say("It resumes by itself once that is done."),
	}
	return err
}

func (s *Sender) opening(d *draft) error {
	p, err := puzzles.OfRound(d.round)
	if err != nil {
		return err
	}
	v := view.Round(d.round, p.WithPar(), s.Now())
	if d.round.AnnouncesGenres {
		v.Below = append(v.Below, view.Say("More kinds of puzzle take turns here from today. To choose, list some in %s.",
			s.Platform.Surface.Spell("daily setup kind:maze,queen")))
	}
	err = s.draw(d, v)
	if d.round.Kind == store.DailyRound {
		d.Message.Ping = chat.RoleID(d.round.Role)
	}
	return err
}

func (s *Sender) results(ctx context.Context, d *draft) error {
	d.rekey()
	solvers, err := s.Store.Solvers(ctx, d.round)
	d.Message = view.Solvers(d.round, solvers)
	return err
}

func (s *Sender) recap(ctx context.Context, d *draft) error {
	solved, err := s.Puzzles.RevealRecap(ctx, d.round, s.Now())
	if err != nil {
		return err
	}
	var outcome view.Outcome
	var solversErr, turnoutErr, streaksErr error
	outcome.Solvers, solversErr = s.Store.Solvers(ctx, d.round)
	outcome.Played, turnoutErr = s.Store.Turnout(ctx, d.round)
	if d.round.Kind == store.DailyRound && len(outcome.Solvers) > 0 {
		outcome.ChannelStreak, err = s.Store.Streak(ctx, d.round.Channel, store.Anybody, s.Now())
		outcome.Streaks, streaksErr = s.Store.StreaksAt(ctx, d.round)
	}
	if err := errors.Join(solversErr, turnoutErr, streaksErr, err); err != nil {
		return err
	}
	d.view = view.Recap(d.round, solved, outcome)
	d.Message = d.view.WithoutBoard() // the board is drawn only if there is no animation
	return nil
}

func (s *Sender) winners(ctx context.Context, d *draft, period calendar.Period) error {
	standings, err := ranking.Ranking{Store: s.Store, Platforms: []chat.Platform{s.Platform}}.Standings(ctx, d.round.Channel, period, d.round.Date)
	if len(standings) == 0 {
		return cmp.Or(err, errNoWinners)
	}
	d.Message = view.Winners(period, d.round.Date, standings)
	return err
}

func (s *Sender) reminder(ctx context.Context, d *draft, player store.Player) error {
	needed, err := s.Store.NeedsReminder(ctx, d.round, player, s.Now())
	if !needed || d.round.PostedAt.IsZero() {
		return cmp.Or(err, errNoReminder)
	}
	streak, err := s.Store.Streak(ctx, d.round.Channel, player, s.Now())
	d.To, d.Message = chat.UserID(player.User()), view.Reminder(d.round, streak)
	return err
}

func (s *Sender) draw(d *draft, v view.View) (err error) {
	if d.Message, err = v.Draw(cmp.Or(d.round.Display, store.EmojiDisplay), s.Platform.Surface); err != nil || d.Message.Picture == nil {
		return err
	}
	d.asText, err = v.Draw(store.TextDisplay, s.Platform.Surface)
	d.asText = view.Fit(d.asText, s.Platform.Surface)
	return err
}

// animated returns a recap with a GIF for its board, if that can be had.
func (s *Sender) animated(recap draft) (_ chat.Post, ok bool) {
	if s.Platform.Surface.MaxUpload == 0 {
		return chat.Post{}, false
	}
	s.animating.Lock()
	defer s.animating.Unlock()
	gif, err := view.Animation(recap.view.Scene, s.Platform.Surface)
	if err != nil {
		s.Log.Warn("a recap goes without its animation", "channel", recap.round.Channel, "error", err)
		return chat.Post{}, false
	}
	recap.Message = recap.view.WithoutBoard()
	recap.Message.Picture = gif
	recap.Message = view.Fit(recap.Message, s.Platform.Surface)
	return recap.Post, true
}
