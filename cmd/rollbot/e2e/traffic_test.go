package e2e

import (
	"context"
	"fmt"
	"math/rand/v2"
	"os"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/rollbot/rollbot/adapters/adaptertest"
	"github.com/rollbot/rollbot/bot/chat"
)

// traffic is the people of the load benchmarks, in channels that have a daily.
type traffic struct {
	t       testing.TB
	driver  adaptertest.Driver
	answers []string // to each channel's daily
	players []seatedPlayer
	scoring bool
	acted   int
}

type seatedPlayer struct {
	seat  adaptertest.Seat
	board chat.MessageID
}

func trafficSeat(user string, channel int) adaptertest.Seat {
	return adaptertest.Seat{User: user, Channel: fmt.Sprint("crowd", channel), Manager: true}
}

// gather sets up the dailies, and has some people open a board.
func gather(w *world, p platform, channels, players int) *traffic {
	c := &traffic{t: w.t, driver: p, answers: make([]string, channels), scoring: true}
	for i := range channels {
		host := adaptertest.NewUser(w.t, p, trafficSeat(fmt.Sprint("host", i), i))
		host.Run("daily setup", adaptertest.Options{"kind": "maze", "level": "medium"})
		host.Await("started a daily puzzle")
		c.answers[i] = lookUp[string](w, `SELECT p.moves FROM rounds r JOIN puzzles p ON p.id = r.puzzle WHERE r.channel LIKE $1`,
			"%/"+string(p.place(trafficSeat("", i).Channel).Channel))
	}
	for i := range players {
		seat := trafficSeat(fmt.Sprint("player", i), i%channels)
		player := adaptertest.NewUser(w.t, p, seat)
		player.Press("Play")
		c.players = append(c.players, seatedPlayer{seat, player.Await("· par").ID})
	}
	return c
}

// act starts requests at a steady rate, without waiting for their replies: two
// solves, two presses and one scoring answer in every five.
func (c *traffic) act(perSecond int, duration time.Duration) {
	start := time.Now()
	for i := range perSecond * int(duration/time.Second) {
		time.Sleep(time.Until(start.Add(time.Duration(i) * time.Second / time.Duration(perSecond))))
		seat, act := c.nextAct()
		if err := c.driver.Do(seat, act); err != nil {
			c.t.Errorf("%+v: %v", act, err)
		}
	}
}

func (c *traffic) nextAct() (adaptertest.Seat, adaptertest.Act) {
	c.acted++
	n, channel := c.acted, c.acted/5%len(c.answers)
	switch {
	case n%5 == 0 && c.scoring:
		// Only a first solve scores, so each is somebody new.
		return trafficSeat(fmt.Sprint("solver", n), channel), adaptertest.Command{Name: "check", Options: adaptertest.Options{"answer": c.answers[channel]}}
	case n%5 == 1 || n%5 == 3:
		// Left and right alone never finish a puzzle, so the arrows stay.
		press := 2*(n/5) + n%5/2
		player := c.players[press%len(c.players)]
		return player.seat, adaptertest.Press{Message: player.board, Label: []string{"← Left", "→ Right"}[press/len(c.players)%2]}
	}
	return trafficSeat(fmt.Sprint("asker", n%2003), channel), adaptertest.Command{Name: "maze", Options: adaptertest.Options{"puzzle": seededMaze(9, uint64(n))}}
}

// seededMaze returns a square maze with a wall in one cell of five.
func seededMaze(side int, seed uint64) string {
	random := rand.New(rand.NewPCG(seed, 0))
	grid := []byte(strings.Repeat(strings.Repeat(".", side)+"\n", side))
	for i, cell := range grid {
		if cell == '.' && random.IntN(5) == 0 {
			grid[i] = '#'
		}
	}
	grid[side/2*(side+2)], grid[len(grid)-2] = 'S', 'G'
	return string(grid)
}

// keepSolverFull asks for searches that use up their budget, more often than
// they can be served, until it is stopped.
func keepSolverFull(t testing.TB, driver adaptertest.Driver) (stop func()) {
	open := strings.Repeat(".", 32) + "\n"
	puzzle := "AB" + open[2:31] + "C\n" + strings.Repeat(open, 14) + open[:16] + "G" + open[17:] + strings.Repeat(open, 15) + "S" + open[1:31] + "D"
	ctx, cancel := context.WithCancel(t.Context())
	var asking sync.WaitGroup
	asking.Go(func() {
		for i := 0; ctx.Err() == nil; i++ {
			seat := adaptertest.Seat{User: fmt.Sprint("digger", i), Channel: "deep"}
			if err := driver.Do(seat, adaptertest.Command{Name: "next", Options: adaptertest.Options{"puzzle": puzzle}}); err != nil {
				t.Error(err)
			}
			time.Sleep(time.Second)
		}
	})
	return func() {
		cancel()
		asking.Wait()
	}
}

// cloneDaily gives each place a copy of the store's only daily as it stood a day
// ago, so that all fall due now. An earlier time would pass for an outage.
func cloneDaily(w *world, places []chat.Place) {
	db, ctx := w.connect(), w.t.Context()
	defer db.Close()
	var source string
	eventually(w.t, "the next puzzle to be made", func() bool {
		return db.QueryRowContext(ctx, `SELECT channel FROM dailies WHERE upcoming <> ''`).Scan(&source) == nil
	})
	var ids []string
	for _, place := range places {
		ids = append(ids, fmt.Sprintf(`{"server": "%[1]s/%[2]s", "channel": "%[1]s/%[2]s/%[3]s"}`, place.Platform, place.Server, place.Channel))
	}
	tx, err := db.BeginTx(ctx, nil)
	must(w.t, err)
	const each = ` FROM (SELECT key, value ->> 'server' AS home, value ->> 'channel' AS place FROM json_each($2)) clone, `
	for _, statement := range []string{
		`INSERT INTO channels (id, server, last_number) SELECT place, home, 1` + each + `channels c WHERE c.id = $1`,
		`INSERT INTO puzzles (id, channel, game, board, rules, notation, cost, moves, expires_at)
			SELECT p.id || key, place, game, board, rules, notation, cost, moves, expires_at` + each + `puzzles p
			WHERE channel = $1 AND p.id IN (SELECT puzzle FROM rounds UNION SELECT upcoming FROM dailies)`,
		`INSERT INTO rounds (id, server, channel, number, kind, puzzle, fingerprint, layout, level, day, author, invited, closes_at, posted_at)
			SELECT r.id || key, home, place, 1, kind, puzzle || key, key, key, level, day - 1, '', '', closes_at, posted_at` + each + `rounds r WHERE channel = $1`,
		`INSERT INTO dailies (channel, platform, revision, state, minute, zone, days, genre, level, role, opened, last_day, next_at,
			failure, mend, upcoming, upcoming_level)
			SELECT place, platform, revision, state, 0, zone, days, '', level, role, key, last_day - 1, unixepoch() * 1000, '', '',
			upcoming || key, upcoming_level` + each + `dailies WHERE channel = $1`,
	} {
		_, err := tx.ExecContext(ctx, statement, source, "["+strings.Join(ids, ",")+"]")
		must(w.t, err)
	}
	must(w.t, tx.Commit())
}

// memory returns a figure of the process from Linux's /proc, in MiB.
func (p *process) memory(field string) float64 {
	status, err := os.ReadFile(fmt.Sprintf("/proc/%d/status", p.cmd.Process.Pid))
	if err != nil {
		p.t.Skip("memory is measured on Linux only")
	}
	var kibibytes float64
	_, value, _ := strings.Cut(string(status), field+":")
	_, err = fmt.Sscan(value, &kibibytes)
	must(p.t, err)
	return kibibytes / 1024
}

// processorTime returns what a process has used so far, from Linux's /proc.
func processorTime(t testing.TB, pid int) time.Duration {
	stat, err := os.ReadFile(fmt.Sprintf("/proc/%d/stat", pid))
	if err != nil {
		t.Skip("processor time is measured on Linux only")
	}
	const tick = 10 * time.Millisecond
	var user, system time.Duration
	_, err = fmt.Sscan(strings.Join(strings.Fields(string(stat))[13:15], " "), &user, &system)
	must(t, err)
	return (user + system) * tick
}
