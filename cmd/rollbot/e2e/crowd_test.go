package e2e

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strconv"
	"sync"
	"time"

	"github.com/rollbot/rollbot/adapters/adaptertest"
)

const (
	answerGap = 15 * time.Millisecond
	// answersPerRound leaves room in a results message for every name.
	answersPerRound = 20
	raceRounds      = 2
	raceStarted     = " started a race."
	// maxBacklog is how many posts may be waiting before the crowd eases off.
	maxBacklog = 24
)

var startRace = adaptertest.Command{Name: "race start", Options: options{"level": "easy", "rounds": strconv.Itoa(raceRounds)}}

// crowd plays dailies and races with a bot that may die at any time, so it waits for no reply.
type crowd struct {
	*world
	choices  *rand.Rand
	dailies  []*dailyChannel
	races    []room
	rooms    map[string]room // of both, by key
	open     []openRound
	answered map[string]int // by round
	entries  []entry
	kills    int // so far, and the one being aimed
	sending  sync.WaitGroup
}

// room is a channel on a platform.
type room struct {
	platform  platform
	name, key string
}

func (r room) seenBy(user string) adaptertest.View {
	view, _ := r.platform.Look(adaptertest.Seat{User: user, Channel: r.name})
	return view
}

type openRound struct {
	id, channel, best string
	number            int // below zero in a race
	heading           string
	recorded          bool // as posted
}

// entry is one new player's best answer, which may or may not get through.
type entry struct {
	room
	player   string
	nextKill int
}

// newCrowd gives each platform some channels with a daily, and as many for races.
func newCrowd(w *world, channels int) *crowd {
	c := &crowd{world: w, choices: rand.New(rand.NewPCG(*killSeed, 1)), rooms: map[string]room{}, answered: map[string]int{}}
	for _, p := range w.platforms {
		for i := range channels {
			daily := w.startDaily(p, fmt.Sprint("daily", i))
			c.dailies, c.rooms[daily.key] = append(c.dailies, daily), room{p, daily.name, daily.key}

			race := room{platform: p, name: fmt.Sprint("race", i)}
			place := p.place(race.name)
			race.key = fmt.Sprintf("%s/%s/%s", place.Platform, place.Server, place.Channel)
			c.races, c.rooms[race.key] = append(c.races, race), race
		}
		w.person(p, "host", "race0").run(startRace.Name, startRace.Options, raceStarted)
	}
	return c
}

// moveOn makes some dailies due, unless the bot is behind. It leaves one that
// has yet to arrive: the bot would rightly skip it.
func (c *crowd) moveOn() {
	const dailiesAtOnce = 3
	if c.look(); c.behind() {
		return
	}
	for _, i := range c.choices.Perm(len(c.dailies))[:dailiesAtOnce] {
		if daily := c.dailies[i]; daily.recorded() {
			daily.nextDay()
		}
	}
}

func (c *crowd) behind() bool {
	return lookUp[int](c.world, `SELECT count(*) FROM outbox WHERE due_at <= $1`, time.Now().UnixMilli()) > maxBacklog
}

// look finds the open rounds, and skips the pauses before a race's next board and between edits.
func (c *crowd) look() {
	now := time.Now().UnixMilli()
	c.edit(`UPDATE outbox SET due_at = $1 WHERE due_at > $2 AND attempts = 0 AND subject IN ('opening', 'results')`, now, now+1000)
	c.open = lookUpAll(c.world, func(r *openRound) []any { return []any{&r.id, &r.channel, &r.best, &r.number, &r.heading, &r.recorded} },
		`SELECT r.id, r.channel, p.moves, r.number,
			coalesce('Race ' || race.number || ' · round ' || r.leg, 'Daily puzzle #' || r.number) || ' ', r.posted_at > 0
		FROM rounds r JOIN puzzles p ON p.id = r.puzzle LEFT JOIN races race ON race.id = r.race
		WHERE r.closes_at > $1 ORDER BY r.id`, now)
	// People answer a board that they can see, though the bot may have died before it knew.
	c.open = slices.DeleteFunc(c.open, func(r openRound) bool {
		return !r.recorded && len(holding(c.rooms[r.channel].seenBy("onlooker"), r.heading)) == 0
	})
}

// answer wins a race's round, or now and then starts a race, or else makes par on a daily.
// It does not touch the store, which may be down.
func (c *crowd) answer() {
	const answersPerRace = 12
	if c.winRace() {
		return
	}
	if c.choices.IntN(answersPerRace) == 0 {
		c.send(c.races[c.choices.IntN(len(c.races))], fmt.Sprint("host", len(c.entries)), startRace)
	} else if len(c.open) > 0 {
		if round := c.open[c.choices.IntN(len(c.open))]; c.answered[round.id] < answersPerRound {
			c.answered[round.id]++
			c.enter(round, options{"answer": round.best, "puzzle": fmt.Sprint("#", round.number)})
		}
	}
}

// winRace has two players send a best route at once, if a race's round is open.
func (c *crowd) winRace() bool {
	i := slices.IndexFunc(c.open, func(r openRound) bool { return r.number < 0 })
	if i < 0 {
		return false
	}
	for range 2 {
		c.enter(c.open[i], options{"answer": c.open[i].best})
	}
	c.open = slices.Delete(c.open, i, i+1)
	return true
}

// enter has a new player answer a round.
func (c *crowd) enter(round openRound, answer options) {
	e := entry{c.rooms[round.channel], fmt.Sprint("p", len(c.entries)), c.kills}
	c.entries = append(c.entries, e)
	c.send(e.room, e.player, adaptertest.Command{Name: "check", Options: answer})
}

func (c *crowd) send(in room, user string, command adaptertest.Command) {
	c.sending.Go(func() { _ = in.platform.Do(adaptertest.Seat{User: user, Channel: in.name}, command) }) // It fails if the bot dies.
}

// playUntil keeps the bot busy.
func (c *crowd) playUntil(what string, holds func() bool) {
	const answersPerDay = 20
	deadline := time.Now().Add(maxWait)
	for i := 1; !holds(); i++ {
		if time.Now().After(deadline) {
			c.t.Fatalf("waited in vain for %s", what)
		}
		if i%answersPerDay == 0 {
			c.moveOn()
		}
		if i%answersPerDay <= 3 {
			c.answer()
		}
		time.Sleep(answerGap)
	}
}

// finish plays the races out, and waits until nothing is left to post.
func (c *crowd) finish() {
	eventually(c.t, "the last posts", func() bool {
		c.look()
		c.winRace()
		return lookUp[int](c.world, `SELECT (SELECT count(*) FROM outbox) + (SELECT count(*) FROM races WHERE ending = '')
			+ (SELECT count(*) FROM dailies WHERE next_at <= $1)`, time.Now().UnixMilli()) == 0
	})
	c.sending.Wait()
}

// lookUpAll returns the rows that a query selects.
func lookUpAll[T any](w *world, fields func(*T) []any, query string, args ...any) (found []T) {
	w.t.Helper()
	rows, err := w.store().QueryContext(w.t.Context(), query, args...)
	must(w.t, err)
	defer rows.Close()
	for rows.Next() {
		var row T
		must(w.t, rows.Scan(fields(&row)...))
		found = append(found, row)
	}
	must(w.t, rows.Err())
	return found
}
