package puzzles

import (
	"cmp"
	"context"
	"encoding/hex"
	"fmt"
	"slices"
	"sync"
	"time"

	lru "github.com/hashicorp/golang-lru/v2"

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

// maxCachedCells is the largest cached original, which keeps the cache under
// 50 MiB. A Ricochet Robots board fits.
const maxCachedCells = 24 * 24

type gameAndText struct{ game, board string }

// originals holds open puzzles ready to be compared.
var originals, _ = lru.New[gameAndText, *solver.Original](1024) // fails only for a size below 1

func originalOf(open store.OpenPuzzle) (*solver.Original, error) {
	key := gameAndText{open.Game, open.Board}
	if original, ok := originals.Get(key); ok {
		return original, nil
	}
	p, err := boardOf(open)
	if err != nil {
		return nil, err
	}
	original := solver.OriginalOf(p)
	if cellsOf(p.Spec().Board) <= maxCachedCells {
		originals.Add(key, original)
	}
	return original, nil
}

func boardOf(open store.OpenPuzzle) (solver.Puzzle, error) {
	p, err := games.Decode(solver.GameID(open.Game), open.Board, "")
	if err != nil {
		return nil, fmt.Errorf("the puzzle of round %s cannot be read", open.Round)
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
	near, err := s.Store.OpenInServer(ctx, c.Channel.Server(), c.Now())
	if err != nil {
		return nil, err
	}
	if !c.InJoinedServer() {
		visited, err := s.Store.OpenToPlayer(ctx, c.Player, c.Now())
		if err != nil {
			return nil, err
		}
		near = append(near, visited...)
	}
	return s.roundsCopiedIn(ctx, p, near, c.Now(), func(do func() error) error { return s.work(ctx, c, p.Spec().Board, do) })
}

// roundsCopiedIn returns the rounds that a puzzle is a copy of: any of those
// that are near, and dailies anywhere that have its layout. Work runs the
// comparisons, so that no lane waits for the store.
func (s Service) roundsCopiedIn(ctx context.Context, p solver.Puzzle, near []store.OpenPuzzle, now time.Time, work func(func() error) error) ([]store.Round, error) {
	var identity, layout store.Fingerprint
	if err := work(func() error {
		identity, layout = fingerprint(p), layoutOf(p)
		return nil
	}); err != nil {
		return nil, err
	}
	far, err := s.Store.OpenDailiesLike(ctx, identity, layout, now)
	if err != nil || len(near)+len(far) == 0 {
		return nil, err
	}
	var copied []store.OpenPuzzle
	if err := work(func() error {
		sketch := solver.SketchOf(p)
		for i, open := range slices.Concat(near, far) {
			original, err := originalOf(open)
			if err := cmp.Or(err, ctx.Err()); err != nil {
				return err
			}
			// Among all servers' dailies, small boards share a layout by chance.
			nearTwin := i < len(near) && open.Layout == layout
			if nearTwin || open.Fingerprint == identity || original.CopiedIn(sketch) {
				copied = append(copied, open)
			}
		}
		return nil
	}); err != nil {
		return nil, err
	}
	rounds := make([]store.Round, len(copied))
	for i, open := range copied {
		if rounds[i], err = s.Store.Round(ctx, open.Channel, open.Round); err != nil {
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
		if err := s.Store.SetLayout(ctx, open.Round, layoutOf(p)); err != nil {
			return err
		}
	}
	return err
}
