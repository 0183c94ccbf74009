package e2e

import (
	"fmt"
	"regexp"
	"slices"
	"time"

	"github.com/rollbot/rollbot/adapters/adaptertest"
)

const scoredAtPar = "You have 3 points"

// dailyChannel is a channel with a daily puzzle, whose days the test moves on.
type dailyChannel struct {
	*world
	platform platform
	name     string
	key      string // in the store
	// posts are the headings that the channel should have by now, in order.
	posts []string
	today int // the newest daily's number
}

// easyDaily is due from midnight, in a zone where that is hours away either way.
func easyDaily() options {
	zone := "UTC"
	if hour := time.Now().UTC().Hour(); hour < 2 || hour > 21 {
		zone = "Asia/Tokyo"
	}
	return options{"time": "00:00", "zone": zone, "kind": "maze", "level": "easy"}
}

func (w *world) startDaily(p platform, channel string) *dailyChannel {
	w.t.Helper()
	w.person(p, "host", channel).run("daily setup", easyDaily(), "started a daily puzzle.")
	place := p.place(channel)
	key := fmt.Sprintf("%s/%s/%s", place.Platform, place.Server, place.Channel)
	return &dailyChannel{world: w, platform: p, name: channel, key: key, posts: []string{"Daily puzzle #1"}, today: 1}
}

// nextDay makes the latest daily yesterday's, so that another is due at once.
func (c *dailyChannel) nextDay() {
	c.t.Helper()
	c.posts = append(c.posts, fmt.Sprintf("Recap of daily puzzle #%d", c.today))
	c.fallDue(time.Now())
}

// nextDayWithoutRecap makes the daily itself the next thing to be posted.
func (c *dailyChannel) nextDayWithoutRecap() {
	c.t.Helper()
	c.edit(`UPDATE rounds SET recapped_at = 1 WHERE channel = $1`, c.key)
	c.fallDue(time.Now())
}

func (c *dailyChannel) fallDue(at time.Time) {
	c.t.Helper()
	c.today++
	c.posts = append(c.posts, fmt.Sprintf("Daily puzzle #%d", c.today))
	c.edit(`UPDATE rounds SET day = day - 1 WHERE channel = $1`, c.key)
	c.edit(`UPDATE dailies SET last_day = last_day - 1, next_at = $2, revision = revision + 1 WHERE channel = $1`, c.key, at.UnixMilli())
}

// recorded reports whether today's daily has left the outbox, after which
// nothing could send it or the recap before it again.
func (c *dailyChannel) recorded() bool {
	c.t.Helper()
	return lookUp[int](c.world, `SELECT count(*) FROM rounds r WHERE channel = $1 AND number = $2
		AND NOT EXISTS (SELECT 1 FROM outbox WHERE round = r.id AND subject = 'opening')`, c.key, c.today) > 0
}

var postHeading = regexp.MustCompile(`^(Daily|Recap of daily) puzzle #\d+`)

// view is what somebody sees who has never used the bot.
func (c *dailyChannel) view() adaptertest.View {
	view, _ := c.platform.Look(adaptertest.Seat{User: "onlooker", Channel: c.name})
	return view
}

func (c *dailyChannel) headings() (headings []string) {
	for _, m := range c.view().Messages {
		if heading := postHeading.FindString(m.Text); heading != "" {
			headings = append(headings, heading)
		}
	}
	return headings
}

// wantEachPostOnce waits until the bot has finished with today's daily.
func (c *dailyChannel) wantEachPostOnce() {
	c.t.Helper()
	what := fmt.Sprintf("daily #%d in %s", c.today, c.key)
	eventually(c.t, what, func() bool { return slices.Contains(c.headings(), c.posts[len(c.posts)-1]) })
	eventually(c.t, "the record of "+what, c.recorded)
	if got := c.headings(); !slices.Equal(got, c.posts) {
		c.t.Errorf("%s has the posts\n%q, want\n%q", c.key, got, c.posts)
	}
}

// bestRoute is the answer to a daily, which the bot would not give away.
func (c *dailyChannel) bestRoute(number int) string {
	c.t.Helper()
	return lookUp[string](c.world, `SELECT p.moves FROM rounds r JOIN puzzles p ON p.id = r.puzzle
		WHERE r.channel = $1 AND r.number = $2`, c.key, number)
}

// score has somebody make par on today's daily.
func (c *dailyChannel) score(name string) {
	c.t.Helper()
	c.person(c.platform, name, c.name).run("check", options{"answer": c.bestRoute(c.today)}, scoredAtPar)
}

// wantPoints asks the bot for somebody's total.
func (c *dailyChannel) wantPoints(name string, points int) {
	c.t.Helper()
	want := fmt.Sprintf("\n%d points, ", points)
	if points == 0 {
		want = "No daily puzzle solved yet."
	}
	wantText(c.t, c.person(c.platform, name, c.name).run("stats", nil, "'s record").Text, want)
}
