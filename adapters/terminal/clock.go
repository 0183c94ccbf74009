package terminal

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"strings"
	"sync/atomic"
	"time"
)

// clock runs at the usual rate, ahead of the real one.
type clock struct {
	real  func() time.Time
	file  string
	ahead atomic.Int64 // a time.Duration
}

func loadClock(file string, now func() time.Time) (*clock, error) {
	c := &clock{real: now, file: file}
	if now == nil {
		c.real = time.Now
	}
	if file == "" {
		return c, nil
	}
	saved, err := os.ReadFile(file)
	if errors.Is(err, fs.ErrNotExist) {
		return c, nil
	}
	if err != nil {
		return nil, fmt.Errorf("reading the chat's clock: %w", err)
	}
	ahead, err := time.ParseDuration(strings.TrimSpace(string(saved)))
	if err != nil {
		return nil, fmt.Errorf("%s should hold a duration such as 24h; delete it to go back to today", file)
	}
	c.ahead.Store(int64(ahead))
	return c, nil
}

func (c *clock) now() time.Time { return c.real().Add(time.Duration(c.ahead.Load())) }

// advance saves the new time before anything can be stored under it.
func (c *clock) advance(by time.Duration) error {
	ahead := time.Duration(c.ahead.Load()) + by
	if c.file != "" {
		if err := os.WriteFile(c.file, []byte(ahead.String()+"\n"), 0o644); err != nil {
			return fmt.Errorf("saving the chat's clock: %w", err)
		}
	}
	c.ahead.Store(int64(ahead))
	return nil
}
