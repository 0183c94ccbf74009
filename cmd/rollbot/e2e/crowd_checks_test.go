package e2e

import (
	"fmt"
	"regexp"
	"slices"
	"strings"
)

var (
	racePostHeading = regexp.MustCompile(`^Race \d+ (· round \d+|is over)|round \d+ of race \d+`)
	solversHeading  = regexp.MustCompile(`^Solvers of daily puzzle #\d+`)
	// playerName is the crowd's, or the handle that Slack gives when a display name is slow to come.
	playerName = regexp.MustCompile(`\b(p\d+|handle\.\w+)`)
)

// wantEachPostOnce checks every daily and recap, and every race's boards, results and standings.
func (c *crowd) wantEachPostOnce(counts map[string]int) {
	for _, daily := range c.dailies {
		daily.wantEachPostOnce()
		counts["dailies"] += daily.today
	}
	for _, in := range c.races {
		var got, want []string
		view := in.seenBy("onlooker")
		for _, post := range view.Messages {
			if !strings.Contains(post.Text, raceStarted) {
				got = append(got, racePostHeading.FindString(post.Text))
			}
		}
		races := lookUp[int](c.world, `SELECT count(*) FROM races WHERE channel = $1`, in.key)
		if confirmed := len(holding(view, raceStarted)); confirmed > races {
			c.t.Errorf("%s was told of %d races, and has %d", in.key, confirmed, races)
		}
		for race := 1; race <= races; race++ {
			for round := 1; round <= raceRounds; round++ {
				want = append(want, fmt.Sprintf("Race %d · round %d", race, round), fmt.Sprintf("round %d of race %d", round, race))
			}
			want = append(want, fmt.Sprintf("Race %d is over", race))
		}
		counts["races"] += races
		// A race may start before the last one's standings are posted, so the order is not fixed.
		if !slices.Equal(slices.Sorted(slices.Values(got)), slices.Sorted(slices.Values(want))) {
			c.t.Errorf("%s has the posts\n%q, want\n%q", in.key, got, want)
		}
	}
}

// storedScore is a row of scores, with the most points that any of its player's totals has.
type storedScore struct {
	player, name  string
	race          bool
	points, total int
}

// wantScoresKept checks that each confirmed score is stored, and that each stored
// one is counted once and announced once. It returns the entries that got no reply.
func (c *crowd) wantScoresKept(counts map[string]int) (unanswered []entry) {
	stored, announced := map[string]int{}, c.announcements()
	for _, s := range lookUpAll(c.world, func(s *storedScore) []any { return []any{&s.player, &s.name, &s.race, &s.points, &s.total} },
		`SELECT s.player, n.name, r.kind = 'race', s.points, (SELECT coalesce(max(points), 0) FROM totals WHERE player = s.player)
		FROM scores s JOIN rounds r ON r.id = s.round JOIN names n ON n.player = s.player WHERE s.points > 0`) {
		stored[s.player]++
		if !s.race && s.total != s.points {
			c.t.Errorf("%s has a score of %d and a total of %d", s.name, s.points, s.total)
		}
		if announced[s.name] != 1 {
			c.t.Errorf("%s's score was announced %d times", s.name, announced[s.name])
		}
		delete(announced, s.name)
	}
	for name := range announced {
		c.t.Errorf("%s's score was announced, and then lost", name)
	}

	for _, e := range c.entries {
		view := e.seenBy(e.player)
		view.Messages = slices.DeleteFunc(view.Messages, func(m message) bool { return !m.Private })
		player := e.platform.name() + "/" + string(e.platform.userID(e.player))
		switch told := len(holding(view, scoredAtPar)) + len(holding(view, "You win the round")); {
		case len(view.Messages) == 0:
			unanswered = append(unanswered, e)
		case told == 0:
		case told != 1 || stored[player] != 1:
			c.t.Errorf("%s in %s was told of a score %d times, and has %d", e.player, e.key, told, stored[player])
		default:
			counts["scores-confirmed"]++
		}
	}
	if counts["scores-stored"] = len(stored); counts["scores-confirmed"] == 0 {
		c.t.Error("no score was confirmed, so nothing was tested")
	}
	return unanswered
}

// announcements counts how often each player is named as a daily's solver or a round's winner.
func (c *crowd) announcements() map[string]int {
	named := map[string]int{}
	for _, in := range c.rooms {
		var headings []string
		for _, post := range in.seenBy("onlooker").Messages {
			heading := solversHeading.FindString(post.Text)
			if heading == "" && !strings.Contains(post.Text, " wins round ") {
				continue
			}
			if heading != "" && slices.Contains(headings, heading) {
				c.t.Errorf("%s has %q twice", in.key, heading)
			}
			headings = append(headings, heading)
			for _, name := range playerName.FindAllString(post.Text, -1) {
				named[name]++
			}
		}
	}
	return named
}
