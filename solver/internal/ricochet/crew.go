package ricochet

import (
	"fmt"
	"runtime/debug"
	"sync"
	"sync/atomic"
)

// tasksPerWorker is the least work that repays waking another goroutine.
const tasksPerWorker = 16

// expandBatch shares the batch among workers, and returns how many of its
// nodes had rolls to try.
func (s *search) expandBatch(to step) int64 {
	crew := max(1, min(s.budget.Workers, len(s.batch)/tasksPerWorker))
	for len(s.workers) < crew {
		s.workers = append(s.workers, &worker{search: s})
	}
	if crew == 1 {
		var expanded int64
		for _, task := range s.batch {
			expanded += s.workers[0].expand(task, to)
		}
		return expanded
	}
	var next, expanded atomic.Int64
	together(crew, func(i int) {
		var count int64
		for task := next.Add(1) - 1; task < int64(len(s.batch)); task = next.Add(1) - 1 {
			count += s.workers[i].expand(s.batch[task], to)
		}
		expanded.Add(count)
	})
	return expanded.Load()
}

// together calls work(0) to work(n-1) at once and waits for them all. A panic
// in any of them is raised on the caller's goroutine, where it can be recovered.
func together(n int, work func(i int)) {
	var (
		wg      sync.WaitGroup
		failure atomic.Pointer[string]
	)
	guarded := func(i int) {
		defer func() {
			if cause := recover(); cause != nil {
				failure.Store(new(fmt.Sprintf("%v\n\nin a search worker: %s", cause, debug.Stack())))
			}
		}()
		work(i)
	}
	for i := 1; i < n; i++ {
		wg.Go(func() { guarded(i) })
	}
	guarded(0)
	wg.Wait()
	if message := failure.Load(); message != nil {
		panic(*message)
	}
}
