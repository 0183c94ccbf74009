package puzzles

import (
	"context"
	"encoding/hex"
	"errors"
	"fmt"
	"math/rand/v2"
	"slices"
	"sync"
	"time"

	"github.com/rollbot/rollbot/bot/internal/route"
	"github.com/rollbot/rollbot/bot/internal/store"
	"github.com/rollbot/rollbot/bot/internal/view"
	"github.com/rollbot/rollbot/parse"
	"github.com/rollbot/rollbot/solver"
	"github.com/rollbot/rollbot/solver/games"
)

func fingerprint(p solver.Puzzle) store.Fingerprint { return storedForm(solver.FingerprintOf(p)) }

func layoutOf(p solver.Puzzle) store.Fingerprint { return storedForm(solver.LayoutOf(p)) }

func storedForm(sum solver.Fingerprint) store.Fingerprint {
	return store.Fingerprint(hex.EncodeToString(sum[:]))
}

func boardOf(round store.Round) (solver.Puzzle, error) {
	p, err := games.Decode(solver.GameID(round.Puzzle.Game), round.Puzzle.Board, "")
	if err != nil {
		return nil, fmt.Errorf("the puzzle of round %s cannot be read", round.ID)
	}
	return p, nil
}

// exampleFingerprints are those of the examples in /help, which must work even
// while somebody has one open as a challenge.
var exampleFingerprints = sync.OnceValue(func() (all []store.Fingerprint) {
	for _, game := range games.All() {
		if r, err := parse.Puzzle(context.Background(), game.Example, parse.Options{}); err == nil {
			all = append(all, fingerprint(r.Puzzle))
		}
	}
	return all
})

// OpenCopies returns the open rounds that solving a puzzle for the asker would
// spoil, the last to close first.
func (s Service) OpenCopies(ctx context.Context, c *route.Call, p solver.Puzzle) ([]store.Round, error) {
	search := store.Search{Channel: c.Channel}
	if !c.InJoinedServer() {
		search.Visitor = c.Player
	}
	return s.roundsCopiedIn(ctx, p, search, c.Now(), func(do func() error) error { return s.work(ctx, c, p.Spec().Board, do) })
}

// A worker runs the guard's steps that need the processor, so that no lane waits for the store.
type worker func(func() error) error

// roundsCopiedIn returns the rounds that a puzzle is a copy of: any of those
// that are near, and dailies anywhere that have its layout.
func (s Service) roundsCopiedIn(ctx context.Context, p solver.Puzzle, search store.Search, now time.Time, work worker) ([]store.Round, error) {
	if err := work(func() error {
		search.Fingerprint, search.Layout = fingerprint(p), layoutOf(p)
		return nil
	}); err != nil {
		return nil, err
	}
	suspects, err := s.Store.Suspects(ctx, search, now)
	keys := slices.Concat(suspects.Near, suspects.Far)
	if err != nil || len(keys) == 0 {
		return nil, err
	}
	var sketch *solver.Sketch
	var copied []store.OpenKey
	compare := func(i int, o *original) {
		// Among all servers' dailies, small boards share a layout by chance.
		nearTwin := i < len(suspects.Near) && o.layout == search.Layout
		if nearTwin || o.identity == search.Fingerprint || o.CopiedIn(sketch) {
			copied = append(copied, keys[i])
		}
	}
	var uncached []int
	if err := work(func() error {
		sketch = solver.SketchOf(p)
		for i := 0; i < len(keys) && ctx.Err() == nil; i++ {
			if o, ok := originals.Peek(keys[i]); ok { // rounds close in the order that they came
				compare(i, o)
			} else {
				uncached = append(uncached, i)
			}
		}
		return ctx.Err()
	}); err != nil {
		return nil, err
	}
	defer sketch.Release()
	// In different orders, requests that miss the cache together fill it side by side.
	rand.Shuffle(len(uncached), func(i, j int) { uncached[i], uncached[j] = uncached[j], uncached[i] })
	for _, i := range uncached {
		o, err := s.loadOriginal(ctx, keys[i], work)
		if err == nil {
			err = work(func() error { compare(i, o); return nil })
		}
		if err != nil && !errors.Is(err, store.ErrNotFound) { // it has just been taken back
			return nil, err
		}
	}
	rounds := make([]store.Round, len(copied))
	for i, key := range copied {
		if rounds[i], err = s.Store.OpenRound(ctx, key); err != nil {
			return nil, err
		}
	}
	slices.SortFunc(rounds, func(a, b store.Round) int { return b.ClosesAt.Compare(a.ClosesAt) })
	return rounds, nil
}

// NewRound returns a round of a puzzle, with what recognises it in disguise.
func NewRound(channel store.Channel, kind store.RoundKind, s view.Solved) store.Round {
	return store.Round{Channel: channel, Kind: kind, Puzzle: Record(s), Fingerprint: fingerprint(s.Position), Layout: layoutOf(s.Position)}
}

// FillLayouts gives a layout to the rounds that were opened under schema 1.
func (s Service) FillLayouts(ctx context.Context, now time.Time) error {
	rounds, err := s.Store.OpenWithoutLayout(ctx, now)
	for _, open := range rounds {
		p, err := boardOf(open)
		if err != nil {
			return err
		}
		if err := s.Store.SetLayout(ctx, open.ID, layoutOf(p)); err != nil {
			return err
		}
	}
	return err
}
