package store

import (
	"bytes"
	"errors"
	"fmt"
	"os"
	"runtime"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/rollbot/rollbot/bot/bottest"
	"github.com/rollbot/rollbot/bot/internal/calendar"
)

var (
	now     = time.Date(2027, 1, 4, 10, 0, 0, 0, time.UTC)
	channel = NewChannel("test", "home", "general")
	ana     = Person{NewPlayer("test", "ana"), `ana'); DROP TABLE names; --`}
	puzzle  = Puzzle{Board: "S.G", Rules: "by:distance", Cost: 2, Moves: "R"}
)

func check(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func open(t testing.TB, url string) *Store {
	t.Helper()
	s, err := Open(t.Context(), url)
	check(t, err)
	t.Cleanup(func() { _ = s.Close() })
	return s
}

// startDaily returns the first round of a daily, and its leased post.
func startDaily(t testing.TB, s *Store) (Round, QueuedPost) {
	t.Helper()
	launch, err := s.StartDaily(t.Context(), Advance{
		Daily: Daily{Channel: channel, State: On, Zone: "UTC", Days: calendar.EveryDay, NextAt: now.Add(time.Hour)},
		Round: Round{Channel: channel, Kind: DailyRound, Puzzle: puzzle, Date: 1, ClosesAt: now.Add(time.Hour)},
	}, now)
	check(t, err)
	round, err := s.Round(t.Context(), channel, launch.Post.Round)
	check(t, err)
	return round, launch.Post
}

// together runs a function on several goroutines, and returns their errors.
func together(n int, do func(i int) error) []error {
	errs := make([]error, n)
	var group sync.WaitGroup
	for i := range n {
		group.Go(func() { errs[i] = do(i) })
	}
	group.Wait()
	return errs
}

func rowsIn(t *testing.T, s *Store, table string) int {
	t.Helper()
	rows, err := readOne(t.Context(), s, column[int], `SELECT count(*) FROM `+table)
	check(t, err)
	return rows
}

func TestReplicasStartTogetherOnAnEmptyDatabase(t *testing.T) {
	t.Parallel()
	url, secrets := bottest.Postgres(t), make([]string, 4)
	check(t, errors.Join(together(len(secrets), func(i int) error {
		s, err := Open(t.Context(), url)
		if err != nil {
			return err
		}
		secrets[i] = s.Secret()
		return s.Close()
	})...))
	if secrets[0] == "" || len(slices.Compact(secrets)) != 1 {
		t.Error("the replicas do not share one secret")
	}
}

func TestANewerStoreIsRefusedUntouched(t *testing.T) {
	bottest.OnEachDatabase(t, func(t *testing.T, url string) {
		s := open(t, url)
		check(t, change(t.Context(), s, nil, `INSERT INTO schema_versions (version_id, is_applied) VALUES ($1, true)`, schemaVersion+1))
		check(t, s.Close())
		before, _ := os.ReadFile(url)
		_, openErr := Open(t.Context(), url)
		_, inspectErr := Inspect(t.Context(), url)
		for _, err := range []error{openErr, inspectErr, Copy(t.Context(), url, bottest.SQLite(t))} {
			if err == nil || !strings.Contains(err.Error(), "newer Rollbot") {
				t.Errorf("got %v", err)
			}
		}
		if after, _ := os.ReadFile(url); !bytes.Equal(before, after) {
			t.Error("the file changed")
		}
	})
}

func TestSQLiteIsDurableWhateverItsPath(t *testing.T) {
	t.Parallel()
	path := bottest.SQLite(t) + " 100% ?mode=ro#"
	s := open(t, path)
	for pragma, want := range map[string]string{"journal_mode": "wal", "synchronous": "2", "foreign_keys": "1"} {
		check(t, s.write(t.Context(), func(q *session) error {
			if got, _ := one(q, column[string], `PRAGMA `+pragma); got != want {
				t.Errorf("%s is %q, want %q", pragma, got, want)
			}
			return nil
		}))
	}
	file, err := os.Stat(path)
	check(t, err)
	if runtime.GOOS != "windows" && file.Mode().Perm() != 0o600 {
		t.Errorf("the file's mode is %v", file.Mode())
	}
}

func TestAPasswordIsNeverQuoted(t *testing.T) {
	t.Parallel()
	for _, url := range []string{"postgres://u:hunter2@%zz/db", "mysql://u:hunter2@host/db", "dbname=db password=hunter2"} {
		if _, err := Open(t.Context(), url); err == nil || strings.Contains(err.Error(), "hunter2") {
			t.Errorf("got %v", err)
		}
	}
}

func TestAUseCaseFailsWholeAndAlone(t *testing.T) {
	bottest.OnEachDatabase(t, func(t *testing.T, url string) {
		s := open(t, url)
		errs := together(30, func(i int) error {
			return s.write(t.Context(), func(q *session) error {
				q.saveName("server", Person{Player: Player(fmt.Sprint(i))})
				if i%3 == 1 {
					q.exec(`INSERT INTO names (server) VALUES ('no player')`)
				}
				return []error{nil, nil, ErrStale}[i%3]
			})
		})
		for i, err := range errs {
			if want := []error{nil, ErrUnavailable, ErrStale}[i%3]; !errors.Is(err, want) {
				t.Errorf("use case %d: got %v, want %v", i, err, want)
			}
		}
		if rows := rowsIn(t, s, "names"); rows != 10 {
			t.Errorf("%d rows were kept, want 10", rows)
		}
	})
}

func TestAPanicLeavesTheStoreUsable(t *testing.T) {
	bottest.OnEachDatabase(t, func(t *testing.T, url string) {
		s := open(t, url)
		func() {
			defer func() { _ = recover() }()
			_ = s.write(t.Context(), func(q *session) error {
				q.saveName("lost", ana)
				panic("in a use case")
			})
		}()
		check(t, s.SaveName(t.Context(), "kept", ana))
		if rows := rowsIn(t, s, "names"); rows != 1 {
			t.Errorf("%d rows were kept, want 1", rows)
		}
	})
}

func TestSimultaneousSolvesCountOnce(t *testing.T) {
	bottest.OnEachDatabase(t, func(t *testing.T, url string) {
		s := open(t, url)
		round, _ := startDaily(t, s)
		check(t, errors.Join(together(12, func(i int) error {
			_, err := s.RecordSolve(t.Context(), Solve{round, ana, 2 + i%3, "R"}, now)
			return err
		})...))
		for _, period := range []calendar.Period{calendar.Today, calendar.Week, calendar.Month, calendar.AllTime} {
			standings, err := s.Standings(t.Context(), channel, period, round.Date)
			for i := range standings {
				standings[i].Clean = 0 // which solve came first is chance
			}
			if want := []Standing{{Person: ana, Sums: Sums{Points: 3, Solved: 1}, Rank: 1}}; err != nil || !slices.Equal(standings, want) {
				t.Errorf("%s: %v, %v; want %v", period, standings, err, want)
			}
		}
	})
}

func TestAQueuedPostHasOneHolderAtATime(t *testing.T) {
	bottest.OnEachDatabase(t, func(t *testing.T, url string) {
		s := open(t, url)
		_, first := startDaily(t, s)
		claimAt := func(at time.Time) []QueuedPost {
			claims := make([][]QueuedPost, 6)
			check(t, errors.Join(together(len(claims), func(i int) (err error) {
				claims[i], err = s.Claim(t.Context(), "test", at, Quota{Total: 10})
				return err
			})...))
			return slices.Concat(claims...)
		}
		check(t, s.Renew(t.Context(), first, now.Add(Lease/2)))
		if claimed := claimAt(now.Add(Lease)); len(claimed) != 0 {
			t.Fatalf("claimed under a renewed lease: %v", claimed)
		}
		if claimed := claimAt(now.Add(2 * Lease)); len(claimed) != 1 || claimed[0].Doubts != 1 {
			t.Fatalf("claimed after the lease: %v", claimed)
		}
		if err := s.Renew(t.Context(), first, now.Add(2*Lease)); !errors.Is(err, ErrStale) {
			t.Errorf("renewing a lost lease: %v", err)
		}
	})
}

func TestOnlyScoresOutliveTheSweep(t *testing.T) {
	bottest.OnEachDatabase(t, func(t *testing.T, url string) {
		s, ctx := open(t, url), t.Context()
		round, _ := startDaily(t, s)
		_, err := s.RecordSolve(ctx, Solve{round, ana, 2, "R"}, now)
		check(t, err)
		for i := range 10 {
			other := Puzzle{Board: "G.S"}
			_, puzzleErr := s.SavePuzzle(ctx, channel, other, SaveOptions{Runner: ana.Player}, now)
			_, verdictErr := s.SaveVerdict(ctx, channel, ana.Player, Verdict{Puzzle: puzzle, Answer: "R"}, now)
			_, deliveryErr := s.FirstDelivery(ctx, fmt.Sprint(i), now)
			game, err := s.StartPlaythrough(ctx, channel, ana.Player, round.Puzzle, round.ID, now)
			check(t, errors.Join(puzzleErr, verdictErr, deliveryErr, err))
			_, err = s.SavePlaythrough(ctx, game, "", nil, now)
			check(t, err)
		}
		for _, step := range []struct {
			age  time.Duration
			want map[string]int
		}{
			{time.Minute, map[string]int{"puzzles": 2, "games": 1, "verdicts": 1, "runs": 1, "deliveries": 10}},
			{retention, map[string]int{"puzzles": 1, "games": 0, "verdicts": 0, "runs": 0, "deliveries": 0, "scores": 1}},
		} {
			check(t, s.Sweep(ctx, now.Add(step.age)))
			for table, want := range step.want {
				if got := rowsIn(t, s, table); got != want {
					t.Errorf("after %v: %d %s, want %d", step.age, got, table, want)
				}
			}
		}
	})
}

func TestARemovedServerLeavesNothing(t *testing.T) {
	bottest.OnEachDatabase(t, func(t *testing.T, url string) {
		s, ctx := open(t, url), t.Context()
		round, _ := startDaily(t, s)
		_, solveErr := s.RecordSolve(ctx, Solve{round, ana, 2, "R"}, now)
		_, gameErr := s.StartPlaythrough(ctx, channel, ana.Player, round.Puzzle, round.ID, now.Add(time.Hour))
		check(t, errors.Join(solveErr, gameErr, s.SetDisplay(ctx, channel.Server(), ana.Player, TextDisplay),
			s.RemoveServer(ctx, channel.Server(), Failure{}, now), s.Sweep(ctx, now.Add(retention))))
		for _, table := range tables[1:] {
			if rows := rowsIn(t, s, table); rows != 0 {
				t.Errorf("%d rows are left in %s", rows, table)
			}
		}
	})
}

func TestEveryTableThatNamesAChannelMovesWithIt(t *testing.T) {
	s := open(t, bottest.SQLite(t))
	found, err := readAll(t.Context(), s, column[string], `SELECT t.name FROM sqlite_schema t, pragma_table_info(t.name) c
		WHERE t.type = 'table' AND c.name = 'channel' ORDER BY t.name`)
	if check(t, err); !slices.Equal(found, slices.Sorted(slices.Values(channelTables))) {
		t.Errorf("the tables are %v", found)
	}
}

// A table that the list lacks would be left behind by a copy.
func TestEveryTableIsListed(t *testing.T) {
	t.Parallel()
	got, err := readAll(t.Context(), open(t, bottest.SQLite(t)), column[string],
		`SELECT name FROM sqlite_master WHERE type = 'table' AND name NOT IN ('schema_versions', 'sqlite_sequence') ORDER BY name`)
	if want := slices.Sorted(slices.Values(tables)); err != nil || !slices.Equal(got, want) {
		t.Errorf("the schema has %v (%v), the list %v", got, err, want)
	}
}
