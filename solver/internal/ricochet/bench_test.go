package ricochet

import (
	"math/rand/v2"
	"slices"
	"testing"
	"time"

	"github.com/rollbot/rollbot/solver/internal/roll"
)

// deepening is the usual solver for a board of up to 256 cells and three
// helpers: iterative deepening, the lone bound, rolls made a cell at a time,
// and a map of positions with their helpers sorted.
type deepening struct {
	Problem
	bound []uint8
	tried map[uint32]uint8 // the most rolls with which each position has failed
}

func plainSolve(p Problem) int {
	s := deepening{p, loneBound(newBoard(p)).table, map[uint32]uint8{}}
	rolls := uint8(0)
	for !s.within(p.balls(), rolls) {
		rolls++
	}
	return int(rolls)
}

func (s *deepening) within(all balls, rolls uint8) bool {
	needed := s.bound[all[0]]
	if needed == 0 || needed > rolls {
		return needed == 0
	}
	slices.Sort(all[1:4])
	key := uint32(all[0] | all[1]<<8 | all[2]<<16 | all[3]<<24)
	if s.tried[key] >= rolls {
		return false
	}
	s.tried[key] = rolls
	movers := 1 + len(s.Helpers)
	if needed == rolls {
		movers = 1
	}
	for i := range movers {
		for d := range directions {
			if next := s.roll(all, i, d); next != all && s.within(next, rolls-1) {
				return true
			}
		}
	}
	return false
}

// compare times the search on one core and on two, and gives each as a
// multiple of the plain solver's speed on the same puzzles.
func compare(b *testing.B, puzzles []Problem) {
	var want []int
	began := time.Now()
	for _, p := range puzzles {
		want = append(want, plainSolve(p))
	}
	plain := time.Since(began)
	for i, name := range []string{"one core", "two cores"} {
		b.Run(name, func(b *testing.B) {
			limits := ample
			limits.Workers = i + 1
			b.ReportAllocs()
			for b.Loop() {
				for j, p := range puzzles {
					if got := attempt(b.Context(), p, limits); len(got.Route) != want[j] {
						b.Fatalf("puzzle %d: got %+v, want %d rolls", j, got, want[j])
					}
				}
			}
			b.ReportMetric(float64(plain), "plain-ns/op")
			b.ReportMetric(float64(plain)*float64(b.N)/float64(b.Elapsed()), "x-plain")
		})
	}
}

// classicPuzzles returns the first few puzzles of each length in a range.
func classicPuzzles(b *testing.B, each, shortest, longest int) []Problem {
	var puzzles []Problem
	found := map[int]int{}
	limits := ample
	limits.Nodes = 3_000_000
	for seed := uint64(0); len(puzzles) < each*(longest-shortest+1); seed++ {
		p := classicPuzzle(seed)
		if n := len(attempt(b.Context(), p, limits).Route); n >= shortest && n <= longest && found[n] < each {
			found[n]++
			puzzles = append(puzzles, p)
		}
	}
	return puzzles
}

// BenchmarkEasy solves one puzzle of each length from 1 to 4 rolls.
func BenchmarkEasy(b *testing.B) { compare(b, classicPuzzles(b, 1, 1, 4)) }

// BenchmarkUsual solves three puzzles of each length from 5 to 16 rolls.
func BenchmarkUsual(b *testing.B) { compare(b, classicPuzzles(b, 3, 5, 16)) }

// BenchmarkDeep solves the first three puzzles that take 20 rolls or more:
// 21, 24 and 20. The plain solver needs about a minute for them.
func BenchmarkDeep(b *testing.B) {
	compare(b, []Problem{classicPuzzle(79), classicPuzzle(142), classicPuzzle(147)})
}

// BenchmarkSmallBudget shows what a quick first try costs when it fails.
func BenchmarkSmallBudget(b *testing.B) {
	limits := ample
	limits.Nodes = 50_000
	open := Problem{Grid: roll.Grid{Rows: maxSide, Cols: maxSide, Tiles: make([]byte, maxCells)}}
	cells := rand.New(rand.NewPCG(1, 0)).Perm(maxCells)
	open.Ball, open.Helpers = cells[0], cells[1:maxBalls]
	open.Tiles[maxCells/2+maxSide/2] = roll.Goal
	for _, test := range []struct {
		name string
		Problem
	}{{"classic", classicPuzzle(142)}, {"largest", open}} {
		b.Run(test.name, func(b *testing.B) {
			b.ReportAllocs()
			for b.Loop() {
				if got := attempt(b.Context(), test.Problem, limits); !got.Exhausted {
					b.Fatalf("got %+v", got)
				}
			}
		})
	}
}
