// Package lanes shares the processor and memory between requests, so that small
// work never waits behind large work and overload is refused, not queued.
package lanes

import (
	"context"
	"errors"
	"runtime"
	"sync"
	"sync/atomic"
	"time"

	"golang.org/x/sync/semaphore"
)

const (
	// DeepMemory is what one deep search may use.
	DeepMemory = 512 << 20
	// ShortMemory is what a short search may use. It is set aside, because a
	// reservation would wait behind any larger one.
	ShortMemory = 32 << 20
	// memory has room for an ordinary photograph beside a deep search.
	memory = DeepMemory + 128<<20
	// patience is the longest wait for a turn.
	patience = 45 * time.Second
	// requestCost is the processor time of a small request, and longestRest
	// keeps a deep search moving however many there are.
	requestCost = time.Millisecond
	longestRest = 50 * time.Millisecond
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
	// Heavy is for large inputs, pictures and new puzzles.
	Heavy *Lane
	// Deep is for searches that outgrew the short lane; see [Lanes.Search].
	Deep *Lane

	memory    *semaphore.Weighted
	arrivals  atomic.Int64 // requests since the deep search last gave way
	searching sync.Map     // the users in the deep lane or its queue
}

// New returns empty lanes.
func New() *Lanes {
	return &Lanes{
		Quick:  newLane(4*runtime.GOMAXPROCS(0), 1024),
		Short:  newLane(1, 32),
		Heavy:  newLane(3, 16),
		Deep:   newLane(1, 3),
		memory: semaphore.NewWeighted(memory),
	}
}

// Reserve runs work once that much memory is free. Take a lane first, and never
// reserve twice at once: either could deadlock.
func (l *Lanes) Reserve(ctx context.Context, bytes int64, work func() error) error {
	return hold(ctx, l.memory, min(bytes, memory), work)
}

// Search runs a user's deep search, with its memory reserved.
func (l *Lanes) Search(ctx context.Context, user string, work func() error) error {
	if _, already := l.searching.LoadOrStore(user, struct{}{}); already {
		return ErrOneAtOnce
	}
	defer l.searching.Delete(user)
	return l.Deep.Do(ctx, func() error { return l.Reserve(ctx, DeepMemory, work) })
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

// Lane runs a few pieces of work at once, and lets a few more wait.
type Lane struct {
	slots *semaphore.Weighted
	room  int64
	load  atomic.Int64
}

func newLane(running, waiting int) *Lane {
	return &Lane{slots: semaphore.NewWeighted(int64(running)), room: int64(running + waiting)}
}

// Do runs work on the caller's goroutine when its turn comes.
func (l *Lane) Do(ctx context.Context, work func() error) error {
	defer l.load.Add(-1)
	if l.load.Add(1) > l.room {
		return ErrBusy
	}
	return hold(ctx, l.slots, 1, work)
}

// Load returns how much work is running or waiting.
func (l *Lane) Load() int { return int(l.load.Load()) }

func hold(ctx context.Context, from *semaphore.Weighted, amount int64, work func() error) error {
	if !from.TryAcquire(amount) {
		ctx, cancel := context.WithTimeout(ctx, patience)
		defer cancel()
		if from.Acquire(ctx, amount) != nil {
			return ErrBusy
		}
	}
	defer from.Release(amount)
	return work()
}
