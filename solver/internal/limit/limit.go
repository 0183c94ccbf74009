// Package limit keeps a search within its budget and records what it proved.
package limit

import (
	"cmp"
	"context"
	"math"
)

const (
	defaultBytes = 512 << 20
	pollEvery    = 4096 // nodes between looks at the context
)

// A Meter counts down the nodes and bytes that one search may use. Once it has
// refused anything, it refuses everything.
type Meter struct {
	// Pause, if set, is called at each look at the context.
	Pause func()

	done         <-chan struct{}
	nodes, bytes int64
	nextPoll     int64
	exhausted    bool
	proved       int
	progress     func(proved int)
}

// NewMeter starts a budget. Zero nodes means no limit, zero bytes means 512
// MiB, and progress may be nil.
func NewMeter(ctx context.Context, nodes, bytes int64, progress func(proved int)) *Meter {
	nodes = cmp.Or(nodes, math.MaxInt64)
	return &Meter{done: ctx.Done(), nodes: nodes, nextPoll: nodes, bytes: cmp.Or(bytes, defaultBytes), progress: progress}
}

// Spend reports whether the search may examine more nodes.
func (m *Meter) Spend(nodes int) bool {
	m.nodes -= int64(nodes)
	if m.nodes < m.nextPoll {
		m.poll()
	}
	return !m.exhausted
}

func (m *Meter) poll() {
	if m.Pause != nil {
		m.Pause()
	}
	m.nextPoll = max(m.nodes-pollEvery, 0)
	select {
	case <-m.done:
		m.exhausted = true
	default:
		m.exhausted = m.exhausted || m.nodes < 0
	}
}

// Reserve reports whether the search may allocate more bytes.
func (m *Meter) Reserve(bytes int) bool {
	m.bytes -= int64(bytes)
	m.exhausted = m.exhausted || m.bytes < 0
	return !m.exhausted
}

// BytesLeft returns the most that Reserve would grant.
func (m *Meter) BytesLeft() int64 { return m.bytes }

// Exhausted reports whether the search was cut short.
func (m *Meter) Exhausted() bool { return m.exhausted }

// Prove records that no solution costs this much or less.
func (m *Meter) Prove(cost int) {
	if cost <= m.proved {
		return
	}
	m.proved = cost
	if m.progress != nil {
		m.progress(cost)
	}
}

// Proved returns the highest cost given to Prove.
func (m *Meter) Proved() int { return m.proved }
