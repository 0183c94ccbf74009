// Package inflight lets an adapter finish the requests that it has taken before
// it stops.
package inflight

import (
	"log/slog"
	"runtime"
	"runtime/debug"
	"sync"
)

// Group is the work being done. Unlike a bare [sync.WaitGroup], it may be joined
// while it is being drained, and then refuses. The zero value is ready to use.
type Group struct {
	mu       sync.Mutex
	draining bool
	running  sync.WaitGroup
}

// Start runs work on a goroutine, or reports that it is too late to.
func (g *Group) Start(work func()) (started bool) {
	g.mu.Lock()
	defer g.mu.Unlock()
	if !g.draining {
		g.running.Go(func() {
			growStack()
			work()
		})
	}
	return !g.draining
}

// Drain refuses new work and waits for the rest.
func (g *Group) Drain() {
	g.mu.Lock()
	g.draining = true
	g.mu.Unlock()
	g.running.Wait()
}

// Recover logs a panic, so that it fails one request only. It must be deferred.
func Recover(log *slog.Logger) {
	if cause := recover(); cause != nil {
		log.Error("a request panicked", "cause", cause, "stack", string(debug.Stack()))
	}
}

// growStack gives a goroutine the stack that a request needs while there is
// nothing on it to copy. It would otherwise be doubled and copied several times.
//
//go:noinline
func growStack() {
	var frame [16 << 10]byte
	runtime.KeepAlive(&frame)
}
