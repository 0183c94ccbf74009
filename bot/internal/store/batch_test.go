package store

import (
	"errors"
	"math"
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
			go func() {
				defer func() { _ = recover() }()
				outcomes <- b.do(t.Context(), job)
			}()
		}
		synctest.Wait()
		release()
		if err := <-outcomes; !errors.Is(err, ErrUnavailable) {
			t.Errorf("the other job got %v, want the store unavailable", err)
		}
		if err := b.do(t.Context(), 2); err != nil {
			t.Errorf("the next batch got %v", err)
		}
	})
}

func TestALookupFailsAlone(t *testing.T) {
	bottest.OnEachDatabase(t, func(t *testing.T, url string) {
		s := open(t, url)
		const lookups, overflows = 40, 7
		for i, err := range together(lookups, func(i int) error {
			number := int64(-i)
			if i%overflows == 0 {
				number = math.MinInt64
			}
			got, err := readOne(t.Context(), s, column[int], `SELECT abs(CAST($1 AS BIGINT))`, number)
			if err == nil && got != i {
				t.Errorf("look-up %d got the row of %d", i, got)
			}
			return err
		}) {
			if (err != nil) != (i%overflows == 0) {
				t.Errorf("look-up %d: %v", i, err)
			}
		}
	})
}
