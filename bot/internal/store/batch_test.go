package store

import (
	"errors"
	"sync"
	"testing"
	"testing/synctest"
	"time"

	"github.com/google/go-cmp/cmp"

	"github.com/rollbot/rollbot/bot/bottest"
)

func TestJobsThatWaitShareABatch(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		var sizes []int
		b := newBatcher(time.Minute, func(jobs []int) error {
			sizes = append(sizes, len(jobs))
			time.Sleep(time.Second)
			return nil
		})
		start := time.Now()
		var callers sync.WaitGroup
		for job := range 6 {
			callers.Go(func() {
				if err := b.do(t.Context(), job); err != nil {
					t.Error(err)
				}
			})
			synctest.Wait()
		}
		callers.Wait()
		if diff := cmp.Diff([]int{1, 5}, sizes); diff != "" || time.Since(start) != 2*time.Second {
			t.Errorf("batches took %v, want no gap after a job that came alone (-want +got):\n%s", time.Since(start), diff)
		}
	})
}

func TestAPanicFailsItsBatchAndNoOther(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		b := newBatcher(0, func(jobs []int) error {
			if len(jobs) > 1 {
				panic("a fault")
			}
			return nil
		})
		release, outcomes := b.hold(), make(chan error, 2)
		for job := range 2 {
			go func() { outcomes <- b.do(t.Context(), job) }()
		}
		synctest.Wait()
		release()
		for range 2 {
			if err := <-outcomes; !errors.Is(err, ErrUnavailable) {
				t.Errorf("a job got %v, want the store unavailable", err)
			}
		}
		if err := b.do(t.Context(), 2); err != nil {
			t.Errorf("the next batch got %v", err)
		}
	})
}

func TestALookupFailsAlone(t *testing.T) {
	bottest.OnEachDatabase(t, func(t *testing.T, url string) {
		s := open(t, url)
		for _, bad := range []string{`SELECT abs(CAST($1 AS BIGINT) * 0 - 9223372036854775807 - 1)`, `SELECT 'no number' || CAST($1 AS BIGINT)`} {
			isBad := func(i int) bool { return i%7 == 3 }
			for i, err := range together(40, func(i int) error {
				query := `SELECT CAST($1 AS BIGINT)`
				if isBad(i) {
					query = bad
				}
				got, err := readOne(t.Context(), s, column[int], query, i)
				if err == nil && got != i {
					t.Errorf("look-up %d got the row of %d", i, got)
				}
				return err
			}) {
				if (err != nil) != isBad(i) {
					t.Errorf("beside %s, look-up %d: %v", bad, i, err)
				}
			}
		}
	})
}

func TestALookupOutlastsAStuckBatch(t *testing.T) {
	s := open(t, bottest.Postgres(t))
	locking, err := s.pool().BeginTx(t.Context(), nil)
	check(t, err)
	_, err = locking.ExecContext(t.Context(), `SET LOCAL idle_in_transaction_session_timeout = 0; LOCK TABLE outbox`)
	check(t, err)
	db := s.engine.(*postgres)
	release, stuck := db.lookups.hold(), make(chan error, 1)
	go func() { _, err := s.Backlog(t.Context(), now); stuck <- err }()
	go func() {
		for len(db.lookups.queue) < 2 {
			time.Sleep(time.Millisecond)
		}
		release()
	}()
	_, err = s.Visitor(t.Context(), "test/ana", "test/home")
	check(t, err)
	check(t, locking.Rollback())
	check(t, <-stuck)
}

func TestASingleWriteIsAlwaysSent(t *testing.T) {
	bottest.OnEachDatabase(t, func(t *testing.T, url string) {
		s := open(t, url)
		check(t, s.writeOne(t.Context(), func(q *session) error {
			q.saveName("kept", ana)
			return nil
		}))
		if rows := rowsIn(t, s, "names"); rows != 1 {
			t.Errorf("%d rows were kept, want 1", rows)
		}
	})
}
