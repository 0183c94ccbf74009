package e2e

import (
	"flag"
	"fmt"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/rollbot/rollbot/adapters/adaptertest"
	"github.com/rollbot/rollbot/bot/bottest"
	"github.com/rollbot/rollbot/solver"
	"github.com/rollbot/rollbot/solver/games"
)

var racesAtOnce = flag.Int("races", 200, "how many races BenchmarkRaces runs at once")

// BenchmarkRaces has 20 players in each race open its board, roll twice and send
// a solution that is not the best, all within 45 s. So each first round runs its whole
// clock, and all of them close within ten seconds.
func BenchmarkRaces(b *testing.B) {
	b.Run("sqlite", func(b *testing.B) { raceLoad(b, bottest.SQLite(b)) })
	b.Run("postgres", func(b *testing.B) { raceLoad(b, bottest.Postgres(b)) })
}

func raceLoad(b *testing.B, databaseURL string) {
	const players, playing = 20, 45 * time.Second
	// Discord takes 50 posts a second, so 200 results that fell due together would take four.
	const stagger = 10 * time.Second
	p := timedPlatform(b, "discord")
	w, serving := serveQuietly(b, p, databaseURL)
	seat := func(player, race int) adaptertest.Seat {
		return adaptertest.Seat{User: fmt.Sprint("racer", player, "in", race), Channel: fmt.Sprint("race", race), Server: fmt.Sprint("club", race)}
	}
	answers := make([]string, *racesAtOnce)
	for race := range answers {
		host := adaptertest.NewUser(b, p, seat(0, race))
		host.Run("race start", options{"kind": "balls", "rounds": "2"})
		host.Await("started a race")
		answers[race] = longerRoute(b, lookUp[string](w, `SELECT board FROM puzzles WHERE channel LIKE $1`, "%/"+string(p.(discordFake).Place(seat(0, race)).Channel)))
	}

	warmUp := len(acknowledgements(p))
	var racing sync.WaitGroup
	for race, answer := range answers {
		for player := range players {
			racing.Go(func() {
				const acts = 4
				time.Sleep(stagger*time.Duration(race)/time.Duration(len(answers)) + playing/acts*time.Duration(player)/players)
				racer := adaptertest.NewUser(b, p, seat(player, race))
				racer.Press("Play")
				for _, act := range []func(){
					func() { racer.Run("check", options{"answer": answer}) },
					func() { racer.Press("← Left") },
					func() { racer.Press("→ Right") },
				} {
					time.Sleep(playing / acts)
					act()
				}
			})
		}
	}
	racing.Wait()
	for lookUp[int](w, `SELECT count(*) FROM rounds WHERE leg = 2 AND posted_at > 0`) < len(answers) {
		time.Sleep(time.Second)
	}

	if scores := lookUp[int](w, `SELECT count(*) FROM scores WHERE points > 0`); scores != players*len(answers) {
		b.Errorf("%d solutions were scored, want %d", scores, players*len(answers))
	}
	// A round's time is taken from its first solution, since its close is what is being measured.
	b.ReportMetric(lookUp[float64](w, `SELECT max(recapped_at - first_solved_at - 60000) FROM rounds WHERE leg = 1`), "latest-result-ms")
	b.ReportMetric(lookUp[float64](w, `SELECT max(n.posted_at - r.closes_at) FROM rounds r JOIN rounds n ON n.race = r.race AND n.leg = r.leg + 1`),
		"latest-next-board-ms")
	reportAcknowledgements(b, p, warmUp)
	b.ReportMetric(serving.memory("VmHWM"), "peak-MiB")
}

// longerRoute returns a solution of a maze that is not a best one.
func longerRoute(b *testing.B, board string) string {
	start, err := games.Decode("maze", board, "")
	must(b, err)
	par := start.Solve(b.Context(), solver.Budget{}).Cost
	for routes := [][]solver.Move{nil}; ; routes = routes[1:] {
		at, cost := solver.Apply(start, routes[0]...)
		if rest := at.Solve(b.Context(), solver.Budget{}); rest.Outcome == solver.Solved && cost+rest.Cost > par {
			return strings.Join(solver.Codes(start, slices.Concat(routes[0], rest.Moves)), " ")
		}
		for _, move := range at.Moves() {
			routes = append(routes, append(slices.Clone(routes[0]), move))
		}
	}
}
