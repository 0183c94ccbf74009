// Package delay waits in a way that shutdown can cut short.
package delay

import (
	"context"
	"time"
)

// Sleep waits until the time is up or ctx ends, and reports whether ctx outlasted the wait.
func Sleep(ctx context.Context, wait time.Duration) bool {
	if wait > 0 {
		select {
		case <-time.After(wait):
		case <-ctx.Done():
		}
	}
	return ctx.Err() == nil
}
