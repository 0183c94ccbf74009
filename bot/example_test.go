package bot_test

import (
	"context"
	"fmt"
	"log"
	"strings"
	"testing"

	"github.com/rollbot/rollbot/bot"
)

func ExampleAsk() {
	result, err := bot.Ask(context.Background(), bot.Question{Input: []byte("..#.S/...../...#./##.##/....G"), Answer: new("down, left")})
	if err != nil {
		log.Fatal(err)
	}
	verdict, _, _ := strings.Cut(result.Text, "\n")
	fmt.Println(result.Solution.Cost)
	fmt.Println(verdict)
	// Output:
	// 12
	// ❌ Illegal: move 2: the wall at [2,3] is in the way.
}

// BenchmarkPastedMaze parses a 10×10 maze, solves it by both counts, and words
// and draws the reply.
func BenchmarkPastedMaze(b *testing.B) {
	question := bot.Question{Input: []byte(strings.Join([]string{
		"S...#.....", "..#.....#.", ".......#..", "#....#....", "...#.....#",
		".#....#...", "....#.....", "..#.....#.", "......#...", "#...#....G",
	}, "\n"))}
	b.ReportAllocs()
	for b.Loop() {
		if result, err := bot.Ask(b.Context(), question); err != nil || len(result.Solution.Moves) < 5 {
			b.Fatal(result.Text, err)
		}
	}
}
