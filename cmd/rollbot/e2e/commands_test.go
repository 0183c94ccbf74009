package e2e

import (
	"fmt"
	"slices"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/rollbot/rollbot/adapters/adaptertest"
	"github.com/rollbot/rollbot/bot"
	"github.com/rollbot/rollbot/bot/chat"
)

// The fakes fail a test for any message that the real platform would refuse.
func TestEveryCommandIsAccepted(t *testing.T) {
	type command = adaptertest.Command
	steps := []struct {
		command
		want string
	}{
		{command{Name: "help"}, "Play rolling-ball mazes"},
		{command{Name: "rules", Options: options{"kind": "ice"}}, "How to play"},
		{command{Name: "maze", Options: options{"puzzle": maze, "by": "rolls", "hole": "true"}}, "into the hole in the fewest rolls"},
		{command{Name: "next", Options: options{"puzzle": maze, "at": "2,0"}}, "Roll right"},
		{command{Name: "queen", Options: options{"puzzle": "rook a1, bishop h8, queen c2", "safe": "true"}}, "Rule: capture"},
		{command{Name: "check", Options: options{"answer": "7", "puzzle": maze}}, "Wrong: the best is 12 cells"},
		{command{Name: "tests", Options: options{"problem": "505", "seed": "7"}}, "tests for LeetCode 505"},
		{command{Name: "play", Options: options{"kind": "queen", "level": "easy"}}, "Practice · par 3 moves"},
		{command{Name: "hint"}, "Hint: "},
		{command{Name: "challenge", Options: options{"puzzle": challenge, "hours": "2"}, Users: options{"friend": "bob"}}, "Your challenge is posted"},
		{command{Name: "compare", Users: options{"friend": "bob"}}, "has not solved challenge #1"},
		{command{Name: "race start", Options: options{"kind": "maze", "level": "easy", "rounds": "1"}}, "started a race"},
		{command{Name: "race stop"}, "stopped the race"},
		{command{Name: "daily setup", Options: easyDaily()}, "started a daily puzzle."},
		{command{Name: "daily show"}, "Daily puzzle #2"},
		{command{Name: "daily status"}, "Last post: #2"},
		{command{Name: "daily remind", Options: options{"time": "18:00"}}, "I will remind you at 18:00"},
		{command{Name: "daily strike", Options: options{"puzzle": "#2"}, Users: options{"friend": "bob"}}, "has no score in daily puzzle #2"},
		{command{Name: "leaderboard", Options: options{"period": "all"}}, "Nobody has scored yet"},
		{command{Name: "daily pause"}, "paused the daily puzzle"},
		{command{Name: "daily resume"}, "resumed the daily puzzle"},
		{command{Name: "daily off"}, "turned the daily puzzle off"},
		{command{Name: "stats", Users: options{"friend": "bob"}}, "No daily puzzle solved yet"},
		{command{Name: "settings", Options: options{"display": "text"}}, "shown as plain text"},
		{command{Name: "mydata", Options: options{"action": "export"}}, "Everything held on you"},
	}
	var tried []string
	for _, step := range steps {
		tried = append(tried, step.Name)
	}
	if diff := cmp.Diff(slices.Sorted(slices.Values(commandPaths(bot.Catalog().Commands))), slices.Sorted(slices.Values(tried))); diff != "" {
		t.Errorf("the commands that exist (-) and those tried (+) differ:\n%s", diff)
	}

	onEachRoute(t, func(_ *testing.T, w *world, p platform) {
		w.serve()
		ana := w.person(p, "ana", general)
		for _, step := range steps {
			ana.Do(step.command)
			ana.Await(step.want)
		}
	})
}

func commandPaths(commands []chat.Command) (paths []string) {
	for _, command := range commands {
		if command.Subcommands == nil {
			paths = append(paths, command.Name)
		}
		for _, path := range commandPaths(command.Subcommands) {
			paths = append(paths, command.Name+" "+path)
		}
	}
	return paths
}

func TestOnlyTheChosenRoleIsPinged(t *testing.T) {
	onEachPlatform(t, func(t *testing.T, w *world, p platform) {
		w.serve()
		daily := w.startDaily(p, general)
		names := []string{"@everyone <!channel>", "<@&1> <@U1> *b* _i_ `c`", "[a](http://b.example)"}
		for i, name := range names {
			troll := w.acquaintance(p, name, general)
			troll.run("check", options{"answer": daily.bestRoute(1)}, scoredAtPar)
			troll.run("daily setup", options{"time": fmt.Sprintf("00:%02d", i+1)}, name+" changed the daily puzzle")
			troll.run("check", options{"answer": privateText + " " + name}, "I found no answer")
			troll.Say(name + " " + privateText + "\n" + maze)
			troll.Await(mazeAnswer)
		}
		host := w.person(p, "host", general)
		wantText(t, host.run("leaderboard", nil, "Leaderboard").Text, names...)
		host.Do(adaptertest.Command{Name: "daily setup", Roles: options{"role": "puzzlers"}})
		host.Await("Each post pings a role")

		daily.nextDay()
		eventually(t, "the next daily", daily.recorded)
		wantText(t, host.Await("Recap of daily puzzle #1").Text, names...)
		todays := host.Await("Daily puzzle #2")
		if len(todays.Pinged) != 1 || todays.Pinged[0] == "everyone" {
			t.Errorf("the daily pinged %q, want its role", todays.Pinged)
		}
		for _, name := range names {
			for _, m := range w.person(p, name, general).View().Messages {
				if m.ID != todays.ID && len(m.Pinged) > 0 {
					t.Errorf("%q were pinged by:\n%s", m.Pinged, m.Text)
				}
			}
		}
	})
}
