// Package lanes shares the processor and memory between users, so that small
// work never waits behind large work and overload is refused, not queued.
package lanes

import (
	"context"
	"errors"
	"runtime"
	"sync/atomic"
	"time"
)

const (
	// DeepMemory is what one deep search may use.
	DeepMemory = 512 << 20
	// ShortMemory is what a short search may use. It is set aside, because a
	// reservation would wait behind any larger one.
	ShortMemory = 32 << 20
	// requestCost is the processor time of a small request, and longestRest
	// keeps a deep search moving however many there are.
	requestCost = time.Millisecond
	longestRest = 200 * time.Millisecond
)

// The ways in which work is turned away.
var (
	ErrBusy      = errors.New("too much work is waiting")
	ErrOneAtOnce = errors.New("the user has a deep search already")
)

// Lanes is the lanes of one process.
type Lanes struct {
	// Quick is for work of a few milliseconds.
	Quick *Lane
	// Short is for searches of some tens of milliseconds.
	Short *Lane
	// Heavy is for animations and new puzzles.
	Heavy *Lane
	// Deep is for searches that outgrew the short lane; see [Lanes.Search].
	Deep *Lane

	small, large pool         // for files and large boards; see [Reservation]
	arrivals     atomic.Int64 // requests since the deep search last gave way
}

// New returns empty lanes.
func New() *Lanes {
	return &Lanes{
		Quick: newLane(limits{running: 4 * runtime.GOMAXPROCS(0), waiting: 1024, perUser: 64}),
		Short: newLane(limits{running: 1, waiting: 32, perUser: 32}),
		Heavy: newLane(limits{running: 3, waiting: 16, perUser: 8}),
		Deep:  newLane(limits{running: 1, waiting: 3, perUser: 1}),
		small: newPool(limits{running: 16, waiting: 64, perUser: 8}, smallMemory),
		large: newPool(limits{running: 3, waiting: 16, perUser: 32}, largeMemory),
	}
}

// Search runs a user's deep search, with its memory reserved.
func (l *Lanes) Search(ctx context.Context, user string, work func() error) error {
	err := l.Deep.Do(ctx, user, func() error {
		if err := acquire(ctx, l.large.memory, DeepMemory); err != nil {
			return err
		}
		defer l.large.memory.Release(DeepMemory)
		return work()
	})
	if errors.Is(err, errShareUsed) {
		return ErrOneAtOnce
	}
	return err
}

// HeavyLoad returns how much heavy work and how many reservations are running or waiting.
func (l *Lanes) HeavyLoad() int {
	return l.Heavy.Load() + l.small.places.Load() + l.large.places.Load()
}

// Arrive notes a request, for [Lanes.GiveWay].
func (l *Lanes) Arrive() { l.arrivals.Add(1) }

// GiveWay rests a deep search for about as long as the requests that have
// arrived meanwhile need. Go has no priorities, and under heavy traffic one
// spare core is not enough.
func (l *Lanes) GiveWay() {
	time.Sleep(min(time.Duration(l.arrivals.Swap(0))*requestCost, longestRest))
}

// SearchWorkers is how many cores a deep search gets: all but the one that
// keeps everybody else's replies quick.
func SearchWorkers() int { return max(1, runtime.GOMAXPROCS(0)-1) }
