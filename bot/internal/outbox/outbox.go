// Package outbox sends each queued post once, whatever crashes or times out,
// and however many processes share the queue.
//
// A post is leased before it is sent, and counted as doubtful until its fate
// is recorded. Whoever next claims a doubtful post looks for it in the
// channel, and sends it again only if it is seen to be missing.
package outbox

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"log/slog"
	"sync"
	"time"

	"github.com/rollbot/rollbot/bot/internal/store"
)

const (
	// senders keeps a platform's rate limit busy even when it answers slowly.
	senders = 32
	// Where each server has limits of its own, one that is slow or busy gets a
	// small share of many senders.
	sharedSenders    = 128
	sendersPerServer = 4
	// poll finds what other processes queued, and what has fallen due: in a race, with people waiting.
	poll        = time.Second / 4
	sendTimeout = 90 * time.Second
	// firstRetry also gives a send that timed out the time to show in history.
	firstRetry = 3 * time.Second
	lastRetry  = 5 * time.Minute
	// History counts as hidden once it has failed to load, or has been refused,
	// this many times in a row.
	maxFailedLooks  = 12
	maxRefusedLooks = 3
)

// A Sender carries posts to one platform. Any error but a [*RefusalError] means
// that the post may have arrived.
type Sender interface {
	Send(context.Context, store.QueuedPost) (message string, err error)
	// Find returns the message of a post that has arrived, or "".
	Find(context.Context, store.QueuedPost) (message string, err error)
	// Unconfirmed deals with a doubtful post whose channel's history is hidden, as
	// the cause says. It sends something else in its place, or fails.
	Unconfirmed(ctx context.Context, post store.QueuedPost, cause *RefusalError) (message string, err error)
	// Refused deals with a post after a final refusal.
	Refused(context.Context, store.QueuedPost, *RefusalError) error
}

// ErrNeedless marks a refusal that is no fault: the post has nothing to say.
var ErrNeedless = errors.New("the post is not needed")

// RefusalError is a send that certainly did not happen.
type RefusalError struct {
	Err   error
	Final bool // trying again soon cannot help
	// Limited is a rate limit, which is not counted as an attempt.
	Limited bool
	Wait    time.Duration // the least wait before trying again
	// Bookmark is how far a look had come when it was limited.
	Bookmark string
}

func (r *RefusalError) Error() string { return r.Err.Error() }
func (r *RefusalError) Unwrap() error { return r.Err }

// FinalRefusal returns the refusal in an error, if trying again cannot help.
func FinalRefusal(err error) (*RefusalError, bool) {
	refusal, ok := errors.AsType[*RefusalError](err)
	return refusal, ok && refusal.Final
}

// Outbox sends one platform's posts.
type Outbox struct {
	Platform string
	Store    *store.Store
	Sender   Sender
	Now      func() time.Time
	Log      *slog.Logger
	// Pace is the least time between edits of a results message.
	Pace time.Duration
	// Started is when this process opened the store. That may be a restored
	// backup, so a post from before then may have been sent.
	Started time.Time
	// SeparateLimits is set where each server has rate limits of its own.
	SeparateLimits bool
}

// Run sends posts as they fall due, until the context ends and the sends in
// flight have finished.
func (o *Outbox) Run(ctx context.Context) {
	quota := store.Quota{Total: senders, Sending: map[store.Server]int{}}
	if o.SeparateLimits {
		quota.Total, quota.PerServer = sharedSenders, sendersPerServer
	}
	finished := make(chan store.Server, quota.Total)
	release := func(server store.Server) {
		quota.Total++
		if quota.Sending[server]--; quota.Sending[server] == 0 {
			delete(quota.Sending, server)
		}
	}
	ticker := time.NewTicker(poll)
	defer ticker.Stop()
	for ctx.Err() == nil {
		posts, err := o.Store.Claim(ctx, o.Platform, o.Now(), quota)
		if err != nil && ctx.Err() == nil {
			o.Log.Error("cannot read the outbox", "error", err)
		}
		for _, post := range posts {
			quota.Total--
			quota.Sending[post.Channel.Server()]++
			go func() {
				defer func() { finished <- post.Channel.Server() }()
				o.handle(context.WithoutCancel(ctx), post)
			}()
		}
		// Posts may be due behind those of a server that has just filled up.
		if mayBeMore := len(posts) > 0 && quota.Total > 0 && o.SeparateLimits; !mayBeMore {
			select {
			case server := <-finished:
				release(server)
			case <-ticker.C:
			case <-ctx.Done():
			}
		}
		for len(finished) > 0 {
			release(<-finished)
		}
	}
	for len(quota.Sending) > 0 {
		release(<-finished)
	}
}

// Flush tries every post that is due now, one at a time.
func (o *Outbox) Flush(ctx context.Context) error {
	for {
		posts, err := o.Store.Claim(ctx, o.Platform, o.Now(), store.Quota{Total: 1})
		if len(posts) == 0 {
			return err
		}
		o.handle(ctx, posts[0])
	}
}

func (o *Outbox) handle(ctx context.Context, post store.QueuedPost) {
	defer func() {
		if r := recover(); r != nil {
			o.Log.Error("a post panicked", "channel", post.Channel, "panic", r)
		}
	}()
	err := o.Deliver(ctx, post)
	if err != nil && !errors.Is(err, ErrNeedless) {
		o.Log.Warn("a post was not delivered", "channel", post.Channel, "subject", post.Subject, "error", err)
	}
	if refusal, ok := FinalRefusal(err); ok {
		post.Bookmark = "" // the attempt may have outdated it
		if err := o.Sender.Refused(ctx, post, refusal); err != nil {
			o.Log.Error("cannot record a refused post", "channel", post.Channel, "error", err)
		}
	}
}

// Deliver makes one attempt at a leased post, and records how it went. After
// a final [*RefusalError] the post is the caller's to deal with; after any other
// error it will be tried again.
func (o *Outbox) Deliver(ctx context.Context, post store.QueuedPost) error {
	receipt, err := o.attempt(ctx, &post)
	refusal, refused := errors.AsType[*RefusalError](err)
	switch {
	case err == nil:
		return o.Store.Delivered(ctx, post, receipt, o.Pace, o.Now())
	case errors.Is(err, errStale):
		return errors.Join(err, o.Store.Drop(ctx, post, o.Now()))
	case refused && refusal.Final:
		return err
	}
	wait := min(firstRetry<<min(post.Attempts, 10), lastRetry)
	switch {
	case !refused:
		post.Attempts, post.Doubts = post.Attempts+1, post.Doubts+1
	case refusal.Limited:
		wait = cmp.Or(refusal.Wait, firstRetry)
	default:
		post.Attempts, wait = post.Attempts+1, max(wait, refusal.Wait)
	}
	return errors.Join(err, o.Store.Postpone(ctx, post, o.Now().Add(wait)))
}

var errStale = errors.New("its day has passed")

func (o *Outbox) attempt(ctx context.Context, post *store.QueuedPost) (receipt store.Receipt, err error) {
	ctx, release := o.keepLease(ctx, *post)
	defer release()
	var hidden *RefusalError
	if post.Doubts > 0 || post.QueuedAt.Before(o.Started) {
		if receipt.Message, hidden, err = o.look(ctx, post); receipt.Message != "" || err != nil {
			receipt.Found = err == nil
			return receipt, err
		}
	}
	switch {
	case !o.Now().Before(post.StaleAt):
		err = errStale
	case hidden != nil && post.Doubts > 0: // without doubts it is sent: most restarts follow no restore
		receipt.Unconfirmed = true
		receipt.Message, err = o.Sender.Unconfirmed(ctx, *post, hidden)
	default:
		receipt.Message, err = o.Sender.Send(ctx, *post)
	}
	return receipt, err
}

// look looks for a post in its channel. It fails if the history is worth waiting
// for, and otherwise returns the message, if any, or why the history is hidden.
func (o *Outbox) look(ctx context.Context, post *store.QueuedPost) (message string, hidden *RefusalError, err error) {
	message, err = o.Sender.Find(ctx, *post)
	post.Bookmark = ""
	if err == nil {
		post.Looks = 0
		return message, nil, nil
	}
	cause, refused := errors.AsType[*RefusalError](err)
	if !refused {
		cause = &RefusalError{Err: err}
	}
	again := &RefusalError{Err: fmt.Errorf("look for a doubtful post: %w", err)}
	limit := maxFailedLooks
	switch {
	case cause.Limited:
		again.Limited, again.Wait, post.Bookmark = true, cause.Wait, cause.Bookmark
		return "", nil, again
	case cause.Final && post.Doubts == 0:
		return "", cause, nil
	case cause.Final:
		limit = maxRefusedLooks
	}
	if post.Looks++; post.Looks < limit {
		return "", nil, again
	}
	return "", cause, nil
}

// keepLease renews a post's lease until released. The context that it returns
// ends as soon as a renewal fails, well before anybody else can claim the post.
func (o *Outbox) keepLease(ctx context.Context, post store.QueuedPost) (leased context.Context, release func()) {
	leased, cancel := context.WithTimeout(ctx, sendTimeout)
	var renewing sync.WaitGroup
	renewing.Go(func() {
		defer cancel()
		ticker := time.NewTicker(store.Lease / 4)
		defer ticker.Stop()
		for {
			select {
			case <-leased.Done():
				return
			case <-ticker.C:
			}
			tooSlow := time.AfterFunc(store.Lease/4, cancel)
			err := o.Store.Renew(leased, post, o.Now())
			if tooSlow.Stop(); err != nil {
				return
			}
		}
	})
	return leased, func() {
		cancel()
		renewing.Wait()
	}
}
