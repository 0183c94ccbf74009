package ricochet

import (
	"fmt"
	"runtime/debug"
	"sync"
	"sync/atomic"
)

// tasksPerWorker is the least work that repays waking another goroutine.
const tasksPerWorker = 4

// A crew is the workers of a search, hired as batches grow.
type crew struct {
	limit   int
	workers []*worker
}

// expand shares a batch among workers.
func (c *crew) expand(s *search, batch [][]node, to step) {
	size := max(1, min(c.limit, len(batch)/tasksPerWorker))
	for len(c.workers) < size {
		c.workers = append(c.workers, &worker{board: s.board, bound: &s.bound, store: &s.store})
	}
	if size == 1 {
		for _, task := range batch {
			c.workers[0].expand(task, to)
		}
		return
	}
	var next atomic.Int64
	together(size, func(i int) {
		for task := next.Add(1) - 1; task < int64(len(batch)); task = next.Add(1) - 1 {
			c.workers[i].expand(batch[task], to)
		}
	})
}

// together calls work(0) to work(n-1) at once and waits for them all. A panic
// in any of them is raised on the caller's goroutine, where it can be recovered.
func together(n int, work func(i int)) {
	if n == 1 {
		work(0)
		return
	}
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
