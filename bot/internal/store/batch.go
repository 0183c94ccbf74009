package store

import (
	"context"
	"fmt"
	"runtime/debug"
	"time"
)

const (
	maxBatch = 256
	// busyGaps is how long batches stay spaced after jobs have overlapped. On a full
	// processor each job would otherwise run alone, before the next could be queued.
	busyGaps = 16
	// lookupGap is the most that a look-up waits for others to share its trip.
	lookupGap = 2 * time.Millisecond
)

// A batcher does the jobs that are waiting together, so that they share a flush
// or a round trip. The busier it is, the less each job costs.
type batcher[Job any] struct {
	// run does a batch, and its error fails every job. A waiting caller runs it.
	run func([]Job) error
	// gap spaces batches once jobs overlap. A job that comes alone does not wait.
	gap time.Duration

	queue chan *waiter[Job]
	turn  chan struct{} // held by whoever is running a batch
	// The turn guards these.
	next, busyUntil time.Time
}

type waiter[Job any] struct {
	job  Job
	done chan error
}

func newBatcher[Job any](gap time.Duration, run func([]Job) error) *batcher[Job] {
	return &batcher[Job]{run: run, gap: gap, queue: make(chan *waiter[Job], maxBatch), turn: make(chan struct{}, 1)}
}

// do returns once a job's batch has run. The context counts only while the queue is full.
func (b *batcher[Job]) do(ctx context.Context, job Job) error {
	w := &waiter[Job]{job, make(chan error, 1)}
	select {
	case b.queue <- w:
	case <-ctx.Done():
		return unavailable(ctx.Err())
	}
	for {
		select {
		case err := <-w.done:
			return err
		case b.turn <- struct{}{}:
			b.runWaiting()
		}
	}
}

// runWaiting runs what is in the queue, and gives up the turn.
func (b *batcher[Job]) runWaiting() {
	defer func() { <-b.turn }()
	if len(b.queue) == 0 {
		return
	}
	time.Sleep(time.Until(b.next))
	waiters := make([]*waiter[Job], len(b.queue))
	jobs := make([]Job, len(waiters))
	for i := range waiters {
		waiters[i] = <-b.queue
		jobs[i] = waiters[i].job
	}
	now := time.Now()
	if len(jobs) > 1 {
		b.busyUntil = now.Add(busyGaps * b.gap)
	}
	if now.Before(b.busyUntil) {
		b.next = now.Add(b.gap)
	}
	failure := b.runSafely(jobs)
	for _, w := range waiters {
		w.done <- failure
	}
}

// runSafely keeps one job's panic from the caller who happens to run its batch.
func (b *batcher[Job]) runSafely(jobs []Job) (err error) {
	defer func() {
		if cause := recover(); cause != nil {
			err = unavailable(fmt.Errorf("panic: %v\n%s", cause, debug.Stack()))
		}
	}()
	return b.run(jobs)
}

// hold keeps any batch from running until it is released.
func (b *batcher[Job]) hold() (release func()) {
	b.turn <- struct{}{}
	return func() { <-b.turn }
}
