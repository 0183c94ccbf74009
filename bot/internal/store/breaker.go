package store

import (
	"context"
	"errors"
	"fmt"
	"sync/atomic"
	"time"
)

const (
	// callTimeout leaves a second of five in which to tell the user.
	callTimeout = 4 * time.Second
	// longTimeout is for work that reads or deletes whole tables.
	longTimeout = 10 * time.Minute
	// breakerRest lets the request that timed out finish without waiting again.
	breakerRest = 500 * time.Millisecond
)

var errHung = errors.New("the database does not answer")

type longTimeoutKey struct{}

// withLongTimeout marks work for which no user waits, and which may rightly be slow.
func withLongTimeout(ctx context.Context) context.Context {
	return context.WithValue(ctx, longTimeoutKey{}, true)
}

// breaker is a circuit breaker. Once a call has timed out, and no other has been
// answered for a while, the rest fail at once until the database answers again.
// So a request waits only once, and a database that is only busy is not shut out.
type breaker struct {
	timeout time.Duration
	// probe returns when the database answers, even with an error.
	probe      func(context.Context) error
	tripped    atomic.Bool
	lastAnswer atomic.Int64 // in Unix nanoseconds
	closed     atomic.Bool
}

func (b *breaker) do(ctx context.Context, call func(context.Context) error) error {
	if b.tripped.Load() {
		return unavailable(errHung)
	}
	err := b.timed(ctx, call)
	if !errors.Is(err, ErrUnavailable) {
		b.lastAnswer.Store(time.Now().UnixNano())
	} else if errors.Is(err, errHung) && b.isSilent() && b.tripped.CompareAndSwap(false, true) {
		go b.awaitRecovery(context.WithoutCancel(ctx))
	}
	return err
}

func (b *breaker) isSilent() bool { return time.Since(time.Unix(0, b.lastAnswer.Load())) > b.timeout/2 }

// timed adds [errHung] to a failure that came of the timeout, and not of the
// caller's own deadline.
func (b *breaker) timed(ctx context.Context, call func(context.Context) error) error {
	timeout := b.timeout
	if ctx.Value(longTimeoutKey{}) != nil {
		timeout = longTimeout
	}
	ctx, cancel := context.WithTimeoutCause(ctx, timeout, errHung)
	defer cancel()
	err := call(ctx)
	if errors.Is(err, ErrUnavailable) && errors.Is(context.Cause(ctx), errHung) {
		return fmt.Errorf("%w: %w", errHung, err)
	}
	return err
}

func (b *breaker) awaitRecovery(ctx context.Context) {
	defer b.tripped.Store(false)
	time.Sleep(breakerRest)
	for !b.closed.Load() {
		if !errors.Is(b.timed(ctx, b.probe), errHung) {
			return
		}
	}
}
