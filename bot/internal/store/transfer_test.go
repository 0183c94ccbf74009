package store

import (
	"fmt"
	"sync"
	"sync/atomic"
	"testing"

	"github.com/rollbot/rollbot/bot/bottest"
	"github.com/rollbot/rollbot/bot/internal/daily"
)

// A solve writes a score and its totals together, so a torn copy would show as
// a difference between them.
func TestABackupIsConsistentWhileScoresArrive(t *testing.T) {
	live, ctx := bottest.SQLite(t), t.Context()
	s := open(t, live)
	round, _ := startDaily(t, s)

	var acknowledged atomic.Int64
	var stopped atomic.Bool
	var writers sync.WaitGroup
	defer writers.Wait()
	defer stopped.Store(true)
	solve := func(name string) {
		if _, err := s.RecordSolve(ctx, Solve{round, Person{Player: NewPlayer("test", name)}, 2, "R"}, now); err != nil {
			t.Error(err)
		}
		acknowledged.Add(1)
	}
	for writer := range 4 {
		writers.Go(func() {
			for i := 0; !stopped.Load(); i++ {
				solve(fmt.Sprint(writer, "-", i))
			}
		})
	}

	for i := range 5 {
		solve(fmt.Sprint("before backup ", i))
		atLeast, out := int(acknowledged.Load()), bottest.SQLite(t)
		check(t, Backup(ctx, live, out))
		restored := open(t, out)
		totals, err := restored.Standings(ctx, channel, daily.AllTime, round.Date)
		if check(t, err); len(totals) < atLeast || len(totals) != rowsIn(t, restored, "scores") {
			t.Fatalf("%d totals and %d scores, of %d acknowledged", len(totals), rowsIn(t, restored, "scores"), atLeast)
		}
	}
}
