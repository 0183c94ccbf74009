package e2e

import (
	"reflect"
	"strings"
	"testing"

	"github.com/rollbot/rollbot/adapters/adaptertest"
	"github.com/rollbot/rollbot/adapters/discord/discordtest"
)

const inviteLink = "https://discord.com/oauth2/authorize?client_id=" + discordtest.ApplicationID + "&scope=bot+applications.commands&permissions="

// The fake fails these if the bot uses its own token in a place that it is not in.
func TestUserInstall(t *testing.T) {
	t.Parallel()
	for name, overHTTP := range map[string]bool{"socket": false, "HTTP": true} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			d := newDiscord(t)
			d.AddServerWithoutBot("elsewhere")
			w := newWorld(t, d)
			w.overHTTP = overHTTP
			w.serve()
			seat := func(name, server string) person {
				return person{adaptertest.NewUser(t, d, adaptertest.Seat{User: name, Server: server, Channel: general, Manager: true}), t, name}
			}
			for installer, server := range map[string]string{"ana": discordtest.Groups, "cy": "elsewhere"} {
				d.InstallFor(installer)
				useAsGuest(t, seat(installer, server), seat("friend of "+installer, server))
			}

			const board = "S..#.../.....#./.#...../....#../#.....#/..#..../....#.G"
			seat("ana", "").run("help", nil, "gives this channel one a day")
			seat("bob", "").run("challenge", options{"puzzle": board, "hole": "true"}, "is posted")
			wantPrivate(t, seat("ana", discordtest.Groups).run("maze", options{"puzzle": board}, "No spoilers"))

			d.InviteBot("elsewhere")
			seat("cy", "elsewhere").run("daily setup", options{"level": "easy"}, "started a daily puzzle")
		})
	}
}

func useAsGuest(t *testing.T, installer, friend person) {
	t.Helper()
	shared := installer.solveMaze()
	wantPublic(t, shared)
	wantPrivate(t, friend.press("Step", "Move 1 of 7"))
	friend.openForm(func() { friend.Press("Check an answer") })
	friend.Submit(options{"answer": mazeRoute})
	wantPrivate(t, friend.Await("Optimal"))
	if seen := installer.View().Messages; !reflect.DeepEqual(seen, []message{shared}) {
		t.Errorf("after a friend's presses, the installer sees %+v", seen)
	}

	before := friend.View().Messages
	wantPrivate(t, installer.run("hint", nil, "Hint:"))
	wantPrivate(t, installer.playRoute(mazeRoute))
	wantPrivate(t, installer.run("play", nil, "par"))
	for _, command := range []string{"daily setup", "race start", "leaderboard", "help"} {
		wantPrivate(t, installer.run(command, nil, inviteLink))
	}
	if after := friend.View().Messages; !reflect.DeepEqual(after, before) {
		t.Errorf("after the installer's game, a friend sees %+v", after)
	}
	installer.run("check", options{"answer": strings.ReplaceAll(mazeRoute, " ", ""), "puzzle": maze}, "Optimal")
	wantPublic(t, installer.press("Show the channel", "had this answer checked"))
}
