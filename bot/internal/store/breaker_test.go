package store

import (
	"context"
	"errors"
	"testing"
	"testing/synctest"
	"time"

	"github.com/rollbot/rollbot/bot/bottest"
)

// answersAfter is a call to a database that hangs for a while.
func answersAfter(hang time.Duration) func(context.Context) error {
	recovery := time.Now().Add(hang)
	return func(ctx context.Context) error {
		select {
		case <-time.After(time.Until(recovery)):
			return nil
		case <-ctx.Done():
			return unavailable(ctx.Err())
		}
	}
}

func TestAHungDatabaseIsWaitedForOnce(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		call, began := answersAfter(time.Minute), time.Now()
		b := breaker{timeout: callTimeout, probe: call}
		for range 3 {
			if err := b.do(t.Context(), call); !errors.Is(err, ErrUnavailable) || time.Since(began) >= 5*time.Second {
				t.Errorf("got %v after %v", err, time.Since(began))
			}
		}
		time.Sleep(30 * time.Second)
		later := time.Now()
		if err := b.do(t.Context(), call); err == nil || time.Since(later) > 0 {
			t.Errorf("later, got %v after %v", err, time.Since(later))
		}
		time.Sleep(time.Minute + time.Millisecond - time.Since(began))
		check(t, b.do(t.Context(), call))
	})
}

func TestOnlyAHangTripsTheBreaker(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		b := breaker{timeout: callTimeout}
		hurried, cancel := context.WithTimeout(t.Context(), time.Second)
		defer cancel()
		if b.do(hurried, answersAfter(time.Minute)) == nil {
			t.Error("the caller's deadline was ignored")
		}
		check(t, b.do(withLongTimeout(t.Context()), answersAfter(time.Minute)))
	})
}

func TestOneSlowCallDoesNotShutOutADatabaseThatAnswersOthers(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		b := breaker{timeout: callTimeout, probe: answersAfter(0)}
		time.AfterFunc(callTimeout-time.Second, func() { _ = b.do(t.Context(), answersAfter(0)) })
		if b.do(t.Context(), answersAfter(time.Minute)) == nil {
			t.Error("the slow call did not time out")
		}
		check(t, b.do(t.Context(), answersAfter(0)))
	})
}

func TestAFrozenReplicaLosesItsLocks(t *testing.T) {
	t.Parallel()
	url := bottest.Postgres(t)
	frozen, healthy := open(t, url), open(t, url)
	round, _ := startDaily(t, healthy)

	locked, thaw, ended := make(chan struct{}), make(chan struct{}), make(chan error)
	go func() {
		// A frozen process obeys no timeout of its own.
		ended <- frozen.write(withLongTimeout(t.Context()), func(q *session) error {
			q.lockChannel(channel)
			q.scoreOf(round, ana.Player) // waits for an answer, and so for the lock
			close(locked)
			<-thaw
			return nil
		})
	}()
	<-locked
	_, err := healthy.RecordSolve(t.Context(), Solve{round, ana, 2, "R"}, now)
	close(thaw)
	if late := <-ended; err != nil || !errors.Is(late, ErrUnavailable) {
		t.Errorf("the healthy replica got %v, and the frozen one %v", err, late)
	}
}
