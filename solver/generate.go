package solver

import (
	"context"
	"fmt"
	"math/bits"
	"math/rand/v2"
	"strings"

	"github.com/rollbot/rollbot/solver/internal/roll"
)

// A Genre is a family of generated puzzles.
type Genre uint8

// The genres.
const (
	GenreMaze     Genre = iota // one ball, by rolls
	GenreDistance              // one ball, by distance, where the fewest rolls are not the shortest way
	GenreQueen                 // white pieces and obstacles against one black queen
	GenreBalls                 // a ball that needs its helpers
)

// Genres lists every genre.
func Genres() []Genre { return []Genre{GenreMaze, GenreDistance, GenreQueen, GenreBalls} }

// String gives "maze", "distance", "queen" or "balls".
func (g Genre) String() string { return nameOf(g, "maze", "distance", "queen", "balls") }

// UnmarshalText reads a genre's name, in either case.
func (g *Genre) UnmarshalText(text []byte) error { return unmarshalName(g, "kind", Genres(), text) }

// A Level is how long a generated puzzle's best route is.
type Level uint8

// The levels.
const (
	Easy Level = iota
	Medium
	Hard
	Expert
)

// Levels lists every level, easiest first.
func Levels() []Level { return []Level{Easy, Medium, Hard, Expert} }

// String gives "easy", "medium", "hard" or "expert".
func (l Level) String() string { return nameOf(l, "easy", "medium", "hard", "expert") }

// UnmarshalText reads a level's name, in either case.
func (l *Level) UnmarshalText(text []byte) error { return unmarshalName(l, "level", Levels(), text) }

func unmarshalName[T fmt.Stringer](into *T, what string, values []T, text []byte) error {
	var names []string
	for _, value := range values {
		if strings.EqualFold(value.String(), string(text)) {
			*into = value
			return nil
		}
		names = append(names, value.String())
	}
	return fmt.Errorf("%q is not a %s: choose from %s", text, what, strings.Join(names, ", "))
}

// Generate makes a puzzle and returns it with its best route. The same genre,
// level and seed give the same puzzle on every machine. For a genre and level
// that exist, it fails only if the context ends.
func Generate(ctx context.Context, g Genre, l Level, seed uint64) (Puzzle, Solution, error) {
	if l > Expert {
		return nil, Solution{}, fmt.Errorf("there is no level %d", l)
	}
	var (
		setup Setup
		rules Rules
		err   error
	)
	switch d := newDice(g, l, seed); g {
	case GenreMaze:
		rules.By = ByRolls
		setup, err = designMaze(ctx, d, l, rules.By)
	case GenreDistance:
		rules.By = ByDistance
		setup, err = designMaze(ctx, d, l, rules.By)
	case GenreQueen:
		setup, err = designChess(ctx, d, l)
	case GenreBalls:
		setup, err = designBalls(ctx, d, l)
	default:
		err = fmt.Errorf("there is no genre %d", g)
	}
	if err != nil {
		return nil, Solution{}, err
	}
	p, err := New(setup, rules)
	if err != nil {
		return nil, Solution{}, err
	}
	best := p.Solve(ctx, Budget{})
	if best.Outcome == OutOfBudget {
		return nil, Solution{}, ctx.Err()
	}
	return p, best, nil
}

// dice draws numbers straight from PCG, whose output is fixed by its
// definition, so that no change to rand.Rand can change a seed's puzzle.
type dice struct{ source *rand.PCG }

func newDice(g Genre, l Level, seed uint64) dice {
	return dice{rand.NewPCG(seed, uint64(g)<<8|uint64(l))}
}

// below returns a number from 0 to n-1.
func (d dice) below(n int) int {
	high, _ := bits.Mul64(d.source.Uint64(), uint64(n))
	return int(high)
}

// A span is a range of numbers that includes both ends.
type span struct{ least, most int }

func (d dice) in(s span) int { return s.least + d.below(s.most-s.least+1) }

// missedBy says how far a number is outside the span.
func (s span) missedBy(n int) int { return max(s.least-n, n-s.most, 0) }

// flood turns the floor that is joined to a tile into wall, and counts it.
func flood(g roll.Grid, tile int) int {
	found := append(make([]Cell, 0, maxDraftCells), Cell{tile / g.Cols, tile % g.Cols})
	g.Tiles[tile] = roll.Wall
	for i := 0; i < len(found); i++ {
		for _, dir := range directions {
			if at := found[i].Step(dir); !g.Blocked(roll.Cell(found[i]), roll.Direction(dir)) {
				g.Tiles[at.Row*g.Cols+at.Col], found = roll.Wall, append(found, at)
			}
		}
	}
	return len(found)
}

// hopeless is more faults than any design with a solution has.
const hopeless = 1000

// anneal changes a design at random until it has no faults, and gives up after
// so many steps. It keeps every change that does no harm, and some that do a
// little, to get out of dead ends.
func anneal[D any](d dice, design D, steps int, change func(D) D, faults func(D) int) (result D, ok bool) {
	current := faults(design)
	for ; current > 0 && steps > 0; steps-- {
		tolerance := bits.TrailingZeros64(d.source.Uint64()) / 2 // each point is four times less likely
		next := change(design)
		if n := faults(next); n <= current+tolerance {
			design, current = next, n
		}
	}
	return design, current == 0
}
