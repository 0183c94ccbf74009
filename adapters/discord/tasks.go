package discord

import (
	"context"
	"runtime/debug"
	"sync"
	"time"
)

// tokenLife is how long an interaction can be replied to.
const tokenLife = 15 * time.Minute

// tasks counts the requests in flight.
type tasks struct {
	mu       sync.Mutex
	draining bool
	running  sync.WaitGroup
}

// start runs a task on a goroutine, or reports that it is too late to.
func (t *tasks) start(task func()) bool {
	t.mu.Lock()
	defer t.mu.Unlock()
	if !t.draining {
		t.running.Go(task)
	}
	return !t.draining
}

// drain refuses new tasks and waits for the rest.
func (t *tasks) drain() {
	t.mu.Lock()
	t.draining = true
	t.mu.Unlock()
	t.running.Wait()
}

// protect does one request's work with a context that outlives shutdown. A
// panic costs that request alone.
func (a *Adapter) protect(ctx context.Context, work func(context.Context)) {
	ctx, cancel := context.WithTimeout(context.WithoutCancel(ctx), tokenLife)
	defer cancel()
	defer func() {
		if cause := recover(); cause != nil {
			a.log.Error("a request panicked", "cause", cause, "stack", string(debug.Stack()))
		}
	}()
	work(ctx)
}
