package e2e

import (
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"
	"time"

	"github.com/rollbot/rollbot/adapters/adaptertest"
	"github.com/rollbot/rollbot/bot/bottest"
)

const (
	crashes = 10
	// answerGap spreads the answers over the second that a daily may take to be noticed.
	answerGap = 60 * time.Millisecond
)

// entry is one new player's answer at par, which may or may not get through.
type entry struct {
	daily  *dailyChannel
	player string
	number int
}

func TestKillsLoseNoScoreAndDoubleNoPost(t *testing.T) {
	bottest.OnEachDatabase(t, func(t *testing.T, databaseURL string) {
		w := newWorld(t, newDiscord(t), newSlack(t))
		w.databaseURL, w.overHTTP = databaseURL, strings.HasPrefix(databaseURL, "postgres")
		server := w.serve()
		c := crowd{world: w, dice: rand.New(rand.NewPCG(7, 9))}
		for _, p := range w.platforms {
			c.dailies = append(c.dailies, w.startDaily(p, general))
		}

		for range crashes {
			c.answerUntilAMoment()
			w.disconnect()
			server.kill()
			// The time passes in which leases run out and nonces are forgotten.
			w.edit(`UPDATE outbox SET due_at = 1 WHERE lease <> ''`)
			for _, p := range w.platforms {
				p.forgetPosts()
			}
			c.moveDaysOn()
			server = w.serve()
		}

		for _, daily := range c.dailies {
			daily.wantEachPostOnce()
			for number := 1; number <= daily.today; number++ {
				if results := holding(daily.view(), fmt.Sprintf("Solvers of daily puzzle #%d\n", number)); len(results) > 1 {
					t.Errorf("#%d in %s has %d results messages", number, daily.key, len(results))
				}
			}
		}
		c.wantConfirmedScoresKept()
	})
}

// crowd is everybody who plays in the daily channels.
type crowd struct {
	*world
	dice    *rand.Rand
	dailies []*dailyChannel
	entries []entry
}

// answerUntilAMoment sends answers, and returns at a seeded moment: as one of
// the next few posts reaches a platform, or else just after some answer.
func (c *crowd) answerUntilAMoment() {
	lastPost, answers := c.postAttempts()+1+c.dice.IntN(4), 1+c.dice.IntN(40)
	afterAnswer := time.Duration(c.dice.Int64N(int64(5 * time.Millisecond)))
	for i := range answers {
		c.answer(c.dailies[len(c.entries)%len(c.dailies)])
		gap := answerGap
		if i == answers-1 {
			gap = afterAnswer
		}
		for next := time.Now().Add(gap); time.Now().Before(next); time.Sleep(2 * time.Millisecond) {
			if c.postAttempts() >= lastPost {
				return
			}
		}
	}
}

func (c *crowd) postAttempts() (total int) {
	for _, p := range c.platforms {
		total += p.postAttempts()
	}
	return total
}

func (c *crowd) answer(daily *dailyChannel) {
	e := entry{daily: daily, player: fmt.Sprint("player ", len(c.entries))}
	e.number = lookUp[int](c.world, `SELECT max(number) FROM rounds WHERE channel = $1`, daily.key)
	c.entries = append(c.entries, e)
	check := adaptertest.Command{Name: "check", Options: options{"answer": daily.bestRoute(e.number), "puzzle": fmt.Sprint("#", e.number)}}
	must(c.t, daily.platform.Do(adaptertest.Seat{User: e.player, Channel: daily.name}, check))
}

// moveDaysOn leaves a daily that has yet to arrive: the bot would rightly skip it.
func (c *crowd) moveDaysOn() {
	for _, daily := range c.dailies {
		if daily.recorded() {
			daily.nextDay()
		}
	}
}

func (c *crowd) wantConfirmedScoresKept() {
	confirmed := 0
	for _, e := range c.entries {
		if len(holding(c.person(e.daily.platform, e.player, e.daily.name).View(), scoredAtPar)) == 0 {
			continue
		}
		confirmed++
		player := e.daily.platform.name() + "/" + string(e.daily.platform.userID(e.player))
		if lookUp[int](c.world, `SELECT count(*) FROM scores s JOIN rounds r ON r.id = s.round
			WHERE r.channel = $1 AND r.number = $2 AND s.player = $3 AND s.points = 3`, e.daily.key, e.number, player) != 1 {
			c.t.Errorf("%s's score on #%d in %s was confirmed, and then lost", e.player, e.number, e.daily.key)
		}
	}
	if confirmed == 0 {
		c.t.Error("no answer was confirmed, so nothing was tested")
	}
}
