package ricochet

import (
	"context"
	"fmt"
	"math"
	"math/rand/v2"
	"runtime"
	"slices"
	"strings"
	"testing"

	"github.com/rollbot/rollbot/solver/internal/limit"
	"github.com/rollbot/rollbot/solver/internal/roll"
)

type budget struct {
	Nodes, Bytes int64
	Workers      int
	Progress     func(proved int)
}

var ample = budget{Workers: 1}

type result struct {
	Route            []Roll
	Found, Exhausted bool
	Proved           int
}

func (r result) impossible() bool { return !r.Found && !r.Exhausted }

func attempt(ctx context.Context, p Problem, b budget) result {
	meter := limit.NewMeter(ctx, b.Nodes, b.Bytes, b.Progress)
	route, found := Solve(p, b.Workers, meter)
	return result{route, found, meter.Exhausted(), meter.Proved()}
}

func survey(t *testing.T, p Problem, depth int) []int {
	return Survey(p, depth, limit.NewMeter(t.Context(), 0, 0, nil))
}

// shapes are small enough to search naively. The long ones reach the last bit
// of a row or a column.
var shapes = []struct{ rows, cols, helpers int }{
	{1, 6, 2}, {5, 1, 1}, {3, 3, 4}, {3, 4, 3}, {4, 5, 2}, {6, 6, 0}, {7, 6, 1}, {8, 9, 1}, {2, 32, 1}, {32, 2, 1},
}

func fewest(p Problem, rolls []int) int {
	best := -1
	for at, n := range rolls {
		if p.Tiles[at]&roll.Goal != 0 && n >= 0 && (best < 0 || n < best) {
			best = n
		}
	}
	return best
}

func TestAgreesWithNaiveSearch(t *testing.T) {
	r := rand.New(rand.NewPCG(1, 2))
	outcomes := map[bool]int{}
	for i := range 300 {
		shape := shapes[i%len(shapes)]
		p := randomPuzzle(r, shape.rows, shape.cols, shape.helpers)
		rolls := naiveSurvey(p)
		if got := survey(t, p, maxDepth); !slices.Equal(got, rolls) {
			t.Fatalf("%+v: surveyed %v, want %v", p, got, rolls)
		}
		want, got := fewest(p, rolls), attempt(t.Context(), p, ample)
		outcomes[got.Found]++
		if want < 0 && !got.impossible() || want >= 0 && (len(got.Route) != want || !p.solves(got.Route)) {
			t.Fatalf("%+v: got %+v, want %d rolls", p, got, want)
		}
	}
	if outcomes[true] < 60 || outcomes[false] < 60 {
		t.Errorf("outcomes %v: too few of one kind to trust", outcomes)
	}
}

func TestBoundsAreConsistent(t *testing.T) {
	r := rand.New(rand.NewPCG(3, 4))
	for range 60 {
		p := randomPuzzle(r, 3+r.IntN(10), 3+r.IntN(10), 1+r.IntN(maxHelpers))
		b := newBoard(p)
		lone, relay := loneBound(b), relayBound(b)
		of := func(bound bound, all balls) int {
			var cells []cell
			for _, at := range all[:1+len(p.Helpers)] {
				cells = append(cells, cell(at))
			}
			return bound.of(pack(cells), len(cells))
		}
		all := p.balls()
		for range 300 {
			next := p.roll(all, r.IntN(1+len(p.Helpers)), direction(r.IntN(int(directions))))
			for _, bound := range []bound{lone, relay} {
				before, after := of(bound, all), of(bound, next)
				if before > after+1 || (after == 0) != (p.Tiles[next[0]]&roll.Goal != 0) {
					t.Fatalf("%+v: bound %d at %v, then %d at %v", p, before, all, after, next)
				}
			}
			if of(relay, next) < of(lone, next) {
				t.Fatalf("%+v: the relay bound is the weaker at %v", p, next)
			}
			all = next
		}
	}
}

func TestRelayBoundCountsHelpersRolls(t *testing.T) {
	p := drawn("S..G..x.x")
	b := newBoard(p)
	start := b.start(p)
	lone, relay := loneBound(b), relayBound(b)
	// The baton passes from the first helper to cells 5 and 4, then to the ball.
	if l, r := lone.of(start, b.balls), relay.of(start, b.balls); l != 1 || r != 3 {
		t.Errorf("lone bound %d and relay bound %d, want 1 and 3", l, r)
	}
}

func TestSurveyStopsAtItsDepth(t *testing.T) {
	p := drawn(
		"S..",
		"..x",
	)
	if got, want := survey(t, p, 1), []int{0, -1, 1, 1, -1, -1}; !slices.Equal(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
}

// corridor turns at nearly every cell of the largest board. Its helper starts
// behind the ball, where it can be of no use.
func corridor() Problem {
	p := Problem{Grid: roll.Grid{Rows: maxSide, Cols: maxSide, Tiles: slices.Repeat([]byte{roll.WallRight | roll.WallBelow}, maxCells)}}
	var path []int
	for band := range maxSide / 2 {
		for i := range maxSide - 1 {
			col := i
			if band%2 == 1 {
				col = maxSide - 2 - i
			}
			path = append(path, (2*band+i%2)*maxSide+col, (2*band+1-i%2)*maxSide+col)
		}
	}
	for i, to := range path[1:] {
		if from := path[i]; from/maxSide == to/maxSide {
			p.Tiles[min(from, to)] &^= roll.WallRight
		} else {
			p.Tiles[min(from, to)] &^= roll.WallBelow
		}
	}
	p.Ball, p.Helpers = path[1], path[:1]
	p.Tiles[path[len(path)-1]] |= roll.Goal
	return p
}

func TestRouteLongerThanABoundCanHold(t *testing.T) {
	p := corridor()
	alone := p
	alone.Helpers = nil
	want := fewest(alone, naiveSurvey(alone))
	if got := attempt(t.Context(), p, ample); want <= never || len(got.Route) != want || !p.solves(got.Route) {
		t.Errorf("%d rolls, want %d", len(got.Route), want)
	}
	b := newBoard(p)
	start, relay := b.start(p), relayBound(b)
	if got := relay.of(start, b.balls); got != farthest {
		t.Errorf("relay bound %d, want %d", got, farthest)
	}
}

func TestLargestBoardWithEveryHelper(t *testing.T) {
	rows := slices.Repeat([]string{strings.Repeat(".", maxSide)}, maxSide)
	rows[maxSide-1] = "S.x.x.x" + strings.Repeat(".", maxSide-12) + "G...x"
	p := drawn(rows...)
	if got := attempt(t.Context(), p, ample); len(got.Route) != 4 || !p.solves(got.Route) {
		t.Errorf("got %+v, want the 4 rolls that stack the balls in the corner", got)
	}
}

func TestWalledOffHelpersCostNothing(t *testing.T) {
	room := []string{
		"S..#.....",
		".G.#.x.x.",
		"...#.x.x.",
	}
	if got := attempt(t.Context(), drawn(room...), budget{Nodes: 20}); !got.impossible() {
		t.Errorf("got %+v, want impossible after the ball's four corners", got)
	}
}

// hard has waves large enough to share among workers.
func hard() Problem { return classicPuzzle(38) }

func TestSameResultWhateverTheLimits(t *testing.T) {
	want := attempt(t.Context(), hard(), ample)
	if !hard().solves(want.Route) {
		t.Fatalf("got %+v, which does not solve it", want)
	}
	for _, limits := range []budget{
		{Bytes: math.MaxInt64, Workers: 2},
		{Bytes: 8 << 20, Workers: 7},
	} {
		if got := attempt(t.Context(), hard(), limits); !slices.Equal(got.Route, want.Route) {
			t.Errorf("%+v: got %+v, want %+v", limits, got, want)
		}
	}
}

func TestOutOfNodesClaimsNoMoreThanIsTrue(t *testing.T) {
	r := rand.New(rand.NewPCG(5, 6))
	cutShort := 0
	for range 40 {
		p := randomPuzzle(r, 6, 6, 2)
		full := attempt(t.Context(), p, ample)
		for nodes := int64(1); ; nodes *= 2 {
			got := attempt(t.Context(), p, budget{Nodes: nodes})
			if !got.Exhausted {
				if got.Found != full.Found || !slices.Equal(got.Route, full.Route) {
					t.Fatalf("%+v with %d nodes: got %+v, but in full %+v", p, nodes, got, full)
				}
				break
			}
			cutShort++
			if got.Found || full.Found && got.Proved >= len(full.Route) {
				t.Fatalf("%+v with %d nodes: got %+v, but in full %+v", p, nodes, got, full)
			}
		}
	}
	if cutShort < 100 {
		t.Errorf("only %d searches were cut short", cutShort)
	}
}

func TestStaysWithinItsBytes(t *testing.T) {
	const fixed = 32 << 10 // the board and a worker
	for _, bytes := range []int64{1, 100 << 10, 600 << 10} {
		var before, after runtime.MemStats
		p := hard()
		runtime.ReadMemStats(&before)
		got := attempt(t.Context(), p, budget{Bytes: bytes, Workers: 1})
		runtime.ReadMemStats(&after)
		if used := int64(after.TotalAlloc - before.TotalAlloc); !got.Exhausted || used > bytes+fixed {
			t.Errorf("allowed %d bytes: allocated %d and got %+v", bytes, used, got)
		}
	}
}

func TestProgressRisesToJustBelowTheAnswer(t *testing.T) {
	var reports []int
	limits := ample
	limits.Progress = func(proved int) { reports = append(reports, proved) }
	got := attempt(t.Context(), hard(), limits)
	if len(reports) < 2 || reports[len(reports)-1] != len(got.Route)-1 || reports[len(reports)-1]-reports[0] < len(reports)-1 || !slices.IsSorted(reports) {
		t.Errorf("reported %v on the way to %d rolls", reports, len(got.Route))
	}
}

func TestStopsWhenTheContextEnds(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	limits := ample
	limits.Progress = func(proved int) {
		if proved == 10 {
			cancel()
		}
	}
	if got := attempt(ctx, hard(), limits); !got.Exhausted || got.Proved < 10 {
		t.Errorf("got %+v, want out of budget with 10 or more proved", got)
	}
}

func TestWorkersPanicReachesTheCaller(t *testing.T) {
	defer func() {
		if cause := fmt.Sprint(recover()); !strings.Contains(cause, "broken worker") {
			t.Errorf("recovered %s", cause)
		}
	}()
	together(3, func(i int) {
		if i == 2 {
			panic("broken worker")
		}
	})
}
