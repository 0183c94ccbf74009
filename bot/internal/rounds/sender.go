package rounds

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"log/slog"
	"slices"
	"sync"
	"time"

	"github.com/prometheus/client_golang/prometheus"

	"github.com/rollbot/rollbot/bot/chat"
	"github.com/rollbot/rollbot/bot/internal/outbox"
	"github.com/rollbot/rollbot/bot/internal/puzzles"
	"github.com/rollbot/rollbot/bot/internal/store"
	"github.com/rollbot/rollbot/bot/internal/view"
)

const (
	// clockSkew widens a look at history, for a platform whose clock is behind ours.
	clockSkew = 5 * time.Minute
	// pictureAttempts is how often a post is tried with its picture or animation.
	pictureAttempts = 5
	// A post that its channel refuses waits an eighth of the time that it has failed, within these.
	leastRefusedWait = time.Minute
	mostRefusedWait  = 6 * time.Hour
)

// The reasons why a queued post is not wanted any more.
var (
	errClosed     = errors.New("its puzzle has closed")
	errStopped    = errors.New("its daily is paused or off")
	errUnseen     = errors.New("its puzzle was never posted")
	errNoWinners  = fmt.Errorf("%w: nobody scored in its period", outbox.ErrNeedless)
	errNoReminder = fmt.Errorf("%w: its player needs no reminder", outbox.ErrNeedless)
	errResumed    = fmt.Errorf("%w: its daily is no longer failing, or has no owner", outbox.ErrNeedless)
)

// Sender writes the outbox's posts, and sends them to one platform.
type Sender struct {
	Store    *store.Store
	Puzzles  puzzles.Service
	Platform chat.Platform
	Now      func() time.Time
	Log      *slog.Logger
	// Lag is told how late each daily is, in seconds, and Errors counts the platform's errors.
	Lag    prometheus.Observer
	Errors prometheus.Counter

	animating sync.Mutex // recaps take turns, and leave the other cores to replies
}

// Send writes a post from its round as that now stands, and sends it.
func (s *Sender) Send(ctx context.Context, post store.QueuedPost) (string, error) {
	d, err := s.compose(ctx, post)
	if err != nil {
		return "", composeFailure(err)
	}
	if d.round.Stopped && post.Subject != store.Results {
		return "", composeFailure(errStopped)
	}
	var id chat.MessageID
	switch post.Subject {
	case store.Opening:
		if !d.round.Open(s.Now()) {
			return "", composeFailure(errClosed)
		}
		if id, err = s.postBoard(ctx, d, post.Attempts < pictureAttempts); err == nil && d.round.Kind == store.DailyRound {
			s.observeLag(ctx, d.round)
		}
	case store.PauseNotice, store.ReminderNotice, store.WeekWinners, store.MonthWinners, store.RaceStandings:
		id, err = s.Platform.Poster.Post(ctx, d.Post)
	case store.Results:
		if id, err = s.postResults(ctx, d); refusesPicture(d.Post, err) {
			d.Post = d.withoutPicture()
			id, err = s.postResults(ctx, d)
		}
	case store.Recap:
		if d.round.PostedAt.IsZero() {
			return "", composeFailure(errUnseen)
		}
		id, err = s.postRecap(ctx, d, post.Attempts < pictureAttempts)
	}
	return string(id), s.classify(err)
}

// composeFailure is a post that could not be composed, or is no longer wanted. Only a
// store that is down is worth waiting for: anything else would hold up the posts
// behind it for ever.
func composeFailure(err error) error {
	if errors.Is(err, errStillOpen) {
		return err
	}
	return &outbox.RefusalError{Err: err, Final: !errors.Is(err, store.ErrUnavailable)}
}

// postResults edits a round's results message, or posts one if there is none or
// it has been deleted.
func (s *Sender) postResults(ctx context.Context, results draft) (chat.MessageID, error) {
	if existing := chat.MessageID(results.round.ResultsMessage); existing != "" {
		err := s.Platform.Poster.Edit(ctx, existing, results.Post)
		if refused, ok := errors.AsType[*chat.PostError](err); !ok || refused.Failure != chat.MessageGone {
			return existing, err
		}
		if err := s.Store.ForgetResults(ctx, results.round.ID); err != nil {
			return "", err
		}
	}
	return s.Platform.Poster.Post(ctx, results.Post)
}

// postRecap animates the route, but for a race, which cannot wait for its turn.
func (s *Sender) postRecap(ctx context.Context, d draft, tryPicture bool) (chat.MessageID, error) {
	if d.round.Kind == store.RaceRound {
		return s.postBoard(ctx, d, tryPicture)
	}
	if tryPicture {
		if post, ok := s.animated(d); ok {
			if id, err := s.Platform.Poster.Post(ctx, post); !refusesPicture(post, err) {
				return id, err
			}
			tryPicture = false
		}
	}
	if err := s.draw(&d, d.view); err != nil {
		return "", composeFailure(err)
	}
	d.Message = view.Fit(d.Message, s.Platform.Surface)
	return s.postBoard(ctx, d, tryPicture)
}

// postBoard does without its picture in a channel that takes no files, which is
// no reason to pause the daily.
func (s *Sender) postBoard(ctx context.Context, d draft, tryPicture bool) (chat.MessageID, error) {
	if tryPicture {
		if id, err := s.Platform.Poster.Post(ctx, d.Post); !refusesPicture(d.Post, err) {
			return id, err
		}
	}
	return s.Platform.Poster.Post(ctx, d.withoutPicture())
}

// refusesPicture reports whether a post that failed may do better without its picture.
func refusesPicture(post chat.Post, err error) bool {
	refused, certain := errors.AsType[*chat.PostError](err)
	return certain && (refused.Failure == chat.Denied || refused.Failure == chat.Rejected) && post.Message.Picture != nil
}

func (s *Sender) observeLag(ctx context.Context, round store.Round) {
	// A channel's first puzzle goes out at its set-up, whatever the time.
	if d, err := s.Store.Daily(ctx, round.Channel); err == nil && d.Opened > 1 {
		s.Lag.Observe(max(0, s.Now().Sub(d.Schedule().Slot(round.Date)).Seconds()))
	}
}

// Find looks for a post in its channel.
func (s *Sender) Find(ctx context.Context, post store.QueuedPost) (string, error) {
	d, err := s.compose(ctx, post)
	if err != nil {
		return "", composeFailure(err)
	}
	if post.Subject == store.Results && d.round.ResultsMessage != "" {
		return "", nil // an edit can safely be made twice
	}
	d.Bookmark = post.Bookmark
	id, err := s.Platform.Poster.Find(ctx, d.Post, post.QueuedAt.Add(-clockSkew))
	return string(id), s.classify(err)
}

// Unconfirmed has a daily or a challenge, which may be in its channel already,
// announced in one line. That line is sent once at most, and any other post waits
// for the history.
func (s *Sender) Unconfirmed(ctx context.Context, post store.QueuedPost, cause *outbox.RefusalError) (string, error) {
	if post.Subject != store.Opening {
		return "", cause
	}
	d, err := s.compose(ctx, post)
	switch {
	case err != nil:
		return "", composeFailure(err)
	case d.round.Stopped:
		return "", composeFailure(errStopped)
	case !d.round.Open(s.Now()):
		return "", composeFailure(errClosed)
	case d.round.Kind == store.RaceRound:
		return "", cause
	}
	if err := s.Store.MarkUnconfirmed(ctx, d.round.ID, s.Now()); errors.Is(err, store.ErrStale) {
		return "", cause
	} else if err != nil {
		return "", composeFailure(err)
	}
	d.Message = chat.Message{Body: []chat.Block{view.Say("I could not check that puzzle #%d arrived here. If you don't see it, %s opens it.",
		d.round.Number, s.Platform.Surface.Spell(fmt.Sprint("play puzzle:#", d.round.Number)))}}
	id, err := s.Platform.Poster.Post(ctx, d.Post)
	if _, notSent := errors.AsType[*chat.PostError](err); notSent {
		return "", errors.Join(s.classify(err), s.Store.UnmarkUnconfirmed(ctx, d.round.ID))
	}
	return string(id), s.classify(err)
}

// classify tells the outbox which of a poster's errors are certain.
func (s *Sender) classify(err error) error {
	if err == nil {
		return nil
	}
	s.Errors.Inc()
	if refused, ok := errors.AsType[*chat.PostError](err); ok {
		channelsOwn := slices.Contains([]chat.Failure{chat.Denied, chat.ChannelGone, chat.ServerGone}, refused.Failure)
		return &outbox.RefusalError{
			Err: refused, Final: channelsOwn, Limited: refused.Failure == chat.RateLimited, Wait: refused.Wait, Bookmark: refused.Bookmark,
		}
	}
	return err
}

// Refused pauses a daily whose own post its channel refuses. Any other post is
// only set aside: a filter may object to a player's name in it.
func (s *Sender) Refused(ctx context.Context, post store.QueuedPost, refusal *outbox.RefusalError) error {
	now := s.Now()
	refused, ok := errors.AsType[*chat.PostError](refusal)
	retryAt := func(failingSince time.Time) time.Time {
		return now.Add(min(max(now.Sub(failingSince)/8, leastRefusedWait), mostRefusedWait))
	}
	switch {
	case errors.Is(refusal, errStopped):
		return s.Store.Park(ctx, post, now)
	case errors.Is(refusal, puzzles.ErrOpenAgain):
		return s.Store.SetAside(ctx, post, retryAt(post.QueuedAt))
	case !ok || post.Subject == store.PauseNotice || post.Subject == store.ReminderNotice:
		return s.Store.Drop(ctx, post, now)
	}
	round, err := s.Store.Round(ctx, post.Channel, post.Round)
	if err != nil {
		return err
	}
	if round.Kind == store.RaceRound { // no use later; dropping a board ends its race
		return s.Store.Drop(ctx, post, now)
	}
	if round.Kind != store.DailyRound || post.Subject != store.Opening {
		return s.Store.SetAside(ctx, post, retryAt(post.QueuedAt))
	}
	d, err := s.Store.Daily(ctx, post.Channel)
	if err == nil {
		err = s.Store.FailDaily(ctx, post, failureOf(refusal), retryAt(cmp.Or(d.FailingSince, now)), now)
	}
	if err == nil && refused.Failure == chat.ServerGone {
		err = s.Store.RemoveServer(ctx, post.Channel.Server(), failureOf(refusal), now)
	}
	return err
}

func failureOf(refusal *outbox.RefusalError) store.Failure {
	if refused, ok := errors.AsType[*chat.PostError](refusal); ok {
		return store.Failure{Cause: cmp.Or(refused.Cause, "The channel refused my post."), Advice: refused.Advice}
	}
	return store.Failure{Cause: "Something went wrong on my side.", Advice: "Please try again."}
}
