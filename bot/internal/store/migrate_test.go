package store

import (
	"database/sql"
	"errors"
	"os"
	"slices"
	"testing"
	"time"

	"github.com/pressly/goose/v3"

	"github.com/rollbot/rollbot/bot/bottest"
)

// releasedOn fills an empty database with the first release's fixture, at schema 1.
func releasedOn(t *testing.T, url string) *sql.DB {
	t.Helper()
	db, _, err := connect(t.Context(), url)
	check(t, err)
	t.Cleanup(func() { _ = db.close() })
	dialect := goose.DialectSQLite3
	if isPostgres(url) {
		dialect = goose.DialectPostgres
	}
	provider, err := goose.NewProvider(dialect, db.pool(), os.DirFS("migrations"), goose.WithTableName("schema_versions"))
	check(t, err)
	_, err = provider.UpTo(t.Context(), 1)
	check(t, err)

	fixture, err := sql.Open("sqlite", "file:../../testdata/stores/schema1.sqlite?immutable=1")
	check(t, err)
	defer fixture.Close()
	from, err := fixture.BeginTx(t.Context(), nil)
	check(t, err)
	to, err := db.pool().BeginTx(t.Context(), nil)
	check(t, err)
	for _, table := range tables[:slices.Index(tables, "deliveries")+1] {
		check(t, copyTable(t.Context(), from, to, table))
	}
	check(t, errors.Join(to.Commit(), from.Rollback()))
	return db.pool()
}

func TestSchema1DailiesGetTheirKinds(t *testing.T) {
	bottest.OnEachDatabase(t, func(t *testing.T, url string) {
		old, ctx := releasedOn(t, url), t.Context()
		kinds := map[string][2]string{
			"balls": {"S.A\n..G", "by:rolls"}, "distance": {"S.G", "by:distance"}, "maze": {"S.G", "by:rolls"}, "queen": {"8/8/8/8/8/8/2q5/R7", ""},
		}
		number := 100
		for kind, p := range kinds {
			number++
			_, err := old.ExecContext(ctx, `INSERT INTO puzzles VALUES ($1, $2, $3, $4, '', 1, '', 1)`, kind, channel, p[0], p[1])
			check(t, err)
			_, err = old.ExecContext(ctx, `INSERT INTO rounds (id, channel, number, kind, puzzle, fingerprint, level, day, author, invited, closes_at)
				VALUES ($1, $2, $3, 'daily', $1, '', '', 0, '', '', 0)`, kind, channel, number)
			check(t, err)
		}
		_, err := old.ExecContext(ctx, `UPDATE dailies SET genre = ''`)
		check(t, err)

		s := open(t, url)
		for kind := range kinds {
			if round, err := s.Round(ctx, channel, RoundID(kind)); err != nil || round.Puzzle.Genre != kind {
				t.Errorf("a %s daily has the kind %q (%v)", kind, round.Puzzle.Genre, err)
			}
		}
		if challenge, err := s.RoundNumbered(ctx, channel, 3); err != nil || challenge.Puzzle.Genre != "" {
			t.Errorf("a challenge has the kind %q (%v)", challenge.Puzzle.Genre, err)
		}
		if d, err := s.Daily(ctx, channel); err != nil || !d.GainedGenres {
			t.Errorf("a rotating daily has not gained kinds: %+v, %v", d, err)
		}
	})
}

func TestSchema1MigratesWhole(t *testing.T) {
	bottest.OnEachDatabase(t, func(t *testing.T, url string) {
		old, ctx := releasedOn(t, url), t.Context()
		_, err := old.ExecContext(ctx, `UPDATE dailies SET state = 'paused', failure = 'I may not post.'`)
		check(t, err)
		before := map[string]int{}
		for _, table := range tables[:slices.Index(tables, "deliveries")+1] {
			var rows int
			check(t, old.QueryRowContext(ctx, `SELECT count(*) FROM `+table).Scan(&rows))
			before[table] = rows
		}

		s := open(t, url)
		for table, want := range before {
			if got := rowsIn(t, s, table); got != want || want == 0 {
				t.Errorf("%s has %d rows, and had %d", table, got, want)
			}
		}
		games, err := readAll(ctx, s, column[string], `SELECT game || ' ' || rules FROM puzzles WHERE game <> 'maze' OR rules NOT LIKE 'by:%' ORDER BY 1`)
		if want := []string{"queen ", "queen all safe"}; err != nil || !slices.Equal(games, want) {
			t.Errorf("the chess positions are %q (%v)", games, err)
		}
		if due, err := s.DueDailies(ctx, "test", now, 10); err != nil || len(due) != 1 || due[0].Failure.Cause == "" {
			t.Errorf("a daily that had paused itself is not tried again: %+v, %v", due, err)
		}
		if owed, err := s.Claim(ctx, "test", now.AddDate(0, 0, 3), Quota{Total: 10}); err != nil || len(owed) != before["outbox"] || owed[0].Channel != channel {
			t.Errorf("the posts that are owed are %+v (%v)", owed, err)
		}
	})
}

func TestSchema1RoundsAreStillGuardedInTheirServer(t *testing.T) {
	bottest.OnEachDatabase(t, func(t *testing.T, url string) {
		var want int
		check(t, releasedOn(t, url).QueryRowContext(t.Context(), `SELECT count(*) FROM rounds WHERE channel = $1`, channel).Scan(&want))
		suspects, err := open(t, url).Suspects(t.Context(), Search{Channel: channel, Layout: "none"}, time.Time{})
		if err != nil || want == 0 || len(suspects.Near) != want {
			t.Errorf("found %v of %d rounds (%v)", suspects.Near, want, err)
		}
	})
}
