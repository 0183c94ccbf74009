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
)

var ample = Limits{Nodes: math.MaxInt64, Bytes: 512 << 20, Workers: 1}

// shapes are small enough to search naively. The long ones reach the last bit
// of a row or a column.
var shapes = []struct{ rows, cols, helpers int }{
	{1, 6, 2}, {5, 1, 1}, {3, 4, 4}, {4, 4, 3}, {5, 5, 2}, {6, 6, 0}, {7, 6, 1}, {9, 10, 1}, {2, 32, 1}, {32, 2, 1},
}

func fewest(p Puzzle, rolls []int) int {
	best := -1
	for at, n := range rolls {
		if p.Tiles[at]&Goal != 0 && n >= 0 && (best < 0 || n < best) {
			best = n
		}
	}
	return best
}

func TestAgreesWithNaiveSearch(t *testing.T) {
	r := rand.New(rand.NewPCG(1, 2))
	outcomes := map[Outcome]int{}
	for i := range 500 {
		shape := shapes[i%len(shapes)]
		p := randomPuzzle(r, shape.rows, shape.cols, shape.helpers)
		rolls := naiveSurvey(p)
		if got := Survey(t.Context(), p, maxDepth, ample); !slices.Equal(got, rolls) {
			t.Fatalf("%+v: surveyed %v, want %v", p, got, rolls)
		}
		want, got := fewest(p, rolls), Solve(t.Context(), p, ample)
		outcomes[got.Outcome]++
		if want < 0 && got.Outcome != Impossible || want >= 0 && (len(got.Route) != want || !p.solves(got.Route)) {
			t.Fatalf("%+v: got %+v, want %d rolls", p, got, want)
		}
	}
	if outcomes[Solved] < 100 || outcomes[Impossible] < 100 {
		t.Errorf("outcomes %v: too few of one kind to trust", outcomes)
	}
}

func TestBoundsAreConsistent(t *testing.T) {
	r := rand.New(rand.NewPCG(3, 4))
	for range 60 {
		p := randomPuzzle(r, 3+r.IntN(10), 3+r.IntN(10), 1+r.IntN(MaxHelpers))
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
				if before > after+1 || (after == 0) != (p.Tiles[next[0]]&Goal != 0) {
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
	if got, want := Survey(t.Context(), p, 1, ample), []int{0, -1, 1, 1, -1, -1}; !slices.Equal(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
}

// A corridor that turns at every cell takes more rolls than a bound can hold.
func TestRouteLongerThanTheBounds(t *testing.T) {
	p := Puzzle{Rows: MaxSide, Cols: MaxSide, Tiles: slices.Repeat([]Tile{WallRight | WallBelow}, maxCells)}
	var corridor []int
	for band := range MaxSide / 2 {
		for i := range MaxSide - 1 {
			col := i
			if band%2 == 1 {
				col = MaxSide - 2 - i
			}
			corridor = append(corridor, (2*band+i%2)*MaxSide+col, (2*band+1-i%2)*MaxSide+col)
		}
	}
	for i, to := range corridor[1:] {
		if from := corridor[i]; from/MaxSide == to/MaxSide {
			p.Tiles[min(from, to)] &^= WallRight
		} else {
			p.Tiles[min(from, to)] &^= WallBelow
		}
	}
	p.Ball, p.Helpers = corridor[1], corridor[:1]
	p.Tiles[corridor[len(corridor)-1]] |= Goal

	// The helper starts behind the ball, so it can be of no use.
	alone := p
	alone.Helpers = nil
	want := fewest(alone, naiveSurvey(alone))
	if got := Solve(t.Context(), p, ample); want <= never || len(got.Route) != want || !p.solves(got.Route) {
		t.Errorf("outcome %d in %d rolls, want %d", got.Outcome, len(got.Route), want)
	}
}

func TestLargestBoardWithEveryHelper(t *testing.T) {
	rows := slices.Repeat([]string{strings.Repeat(".", MaxSide)}, MaxSide)
	rows[MaxSide-1] = "S.x.x.x" + strings.Repeat(".", MaxSide-12) + "G...x"
	p := drawn(rows...)
	if got := Solve(t.Context(), p, ample); len(got.Route) != 4 || !p.solves(got.Route) {
		t.Errorf("got %+v, want the 4 rolls that stack the balls in the corner", got)
	}
}

func TestWalledOffHelpersCostNothing(t *testing.T) {
	room := []string{
		"S..#.....",
		".G.#.x.x.",
		"...#.x.x.",
	}
	if got := Solve(t.Context(), drawn(room...), ample); got.Outcome != Impossible || got.Nodes > 20 {
		t.Errorf("got %+v, want impossible after the ball's four corners", got)
	}
}

// hard has waves large enough to share among workers.
func hard() Puzzle { return classicPuzzle(38) }

func TestSameResultWhateverTheLimits(t *testing.T) {
	want := Solve(t.Context(), hard(), ample)
	if !hard().solves(want.Route) {
		t.Fatalf("got %+v, which does not solve it", want)
	}
	for _, limits := range []Limits{
		{Nodes: math.MaxInt64, Bytes: math.MaxInt64, Workers: 2},
		{Nodes: want.Nodes, Bytes: 8 << 20, Workers: 7},
	} {
		if got := Solve(t.Context(), hard(), limits); !slices.Equal(got.Route, want.Route) || got.Nodes != want.Nodes {
			t.Errorf("%+v: got %+v, want %+v", limits, got, want)
		}
	}
}

func TestOutOfNodesClaimsNoMoreThanIsTrue(t *testing.T) {
	r := rand.New(rand.NewPCG(5, 6))
	for range 40 {
		p := randomPuzzle(r, 6, 6, 2)
		full := Solve(t.Context(), p, ample)
		for nodes := full.Nodes / 2; nodes > 0; nodes /= 2 {
			got := Solve(t.Context(), p, Limits{Nodes: nodes, Bytes: ample.Bytes, Workers: 1})
			if got.Outcome != OutOfBudget || got.Nodes > nodes || full.Outcome == Solved && got.Proved >= len(full.Route) {
				t.Fatalf("%+v with %d nodes: got %+v, but in full %+v", p, nodes, got, full)
			}
		}
	}
}

func TestStaysWithinItsBytes(t *testing.T) {
	const fixed = 32 << 10 // the board and a worker
	for _, bytes := range []int64{1, 100 << 10, 600 << 10} {
		var before, after runtime.MemStats
		p := hard()
		runtime.ReadMemStats(&before)
		got := Solve(t.Context(), p, Limits{Nodes: math.MaxInt64, Bytes: bytes, Workers: 1})
		runtime.ReadMemStats(&after)
		if used := int64(after.TotalAlloc - before.TotalAlloc); got.Outcome != OutOfBudget || used > bytes+fixed {
			t.Errorf("allowed %d bytes: allocated %d and got %+v", bytes, used, got)
		}
	}
}

func TestProgressRisesToJustBelowTheAnswer(t *testing.T) {
	var reports []int
	limits := ample
	limits.Progress = func(proved int) { reports = append(reports, proved) }
	got := Solve(t.Context(), hard(), limits)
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
	if got := Solve(ctx, hard(), limits); got.Outcome != OutOfBudget || got.Proved != 10 {
		t.Errorf("got %+v, want out of budget with 10 proved", got)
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
