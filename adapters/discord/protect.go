package discord

import (
	"context"
	"runtime/debug"
	"time"
)

// tokenLife is how long an interaction can be replied to.
const tokenLife = 15 * time.Minute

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
