package puzzles

import (
	"context"
	"strings"

	lru "github.com/hashicorp/golang-lru/v2"
	"golang.org/x/sync/singleflight"

	"github.com/rollbot/rollbot/bot/internal/store"
	"github.com/rollbot/rollbot/solver"
)

// maxCachedCells is the largest cached original, which keeps the cache under
// 50 MiB. A Ricochet Robots board fits.
const maxCachedCells = 24 * 24

// An original is an open round's puzzle, ready to be compared.
type original struct {
	*solver.Original
	identity, layout store.Fingerprint
}

var (
	// originals saves reading and preparing each open round for every request.
	originals, _ = lru.New[store.OpenKey, *original](1024) // fails only for a size below 1
	// reading has the many requests that miss the cache after a start share the work.
	reading singleflight.Group
)

// loadOriginal prepares a small original once for everybody, and a large one in the asker's turn.
func (s Service) loadOriginal(ctx context.Context, key store.OpenKey, work worker) (*original, error) {
	if o, ok := originals.Peek(key); ok {
		return o, nil
	}
	shared, err, _ := reading.Do(string(key), func() (any, error) { return s.readOriginal(context.WithoutCancel(ctx), key) })
	if err != nil {
		return nil, err
	}
	prepare := shared.(func() *original)
	if o, ok := originals.Peek(key); ok {
		return o, nil
	}
	var o *original
	err = work(func() error { o = prepare(); return nil })
	return o, err
}

// readOriginal returns how to prepare an original, and caches it if it is small.
func (s Service) readOriginal(ctx context.Context, key store.OpenKey) (prepare func() *original, err error) {
	round, err := s.Store.OpenRound(ctx, key)
	if err != nil {
		return nil, err
	}
	p, err := boardOf(round)
	if err != nil {
		return nil, err
	}
	prepare = func() *original { return &original{solver.OriginalOf(p), round.Fingerprint, layoutOf(p)} }
	if cellsOf(p.Spec().Board) <= maxCachedCells {
		originals.Add(store.OpenKey(strings.Clone(string(key))), prepare()) // the key is part of a long text
	}
	return prepare, nil
}
