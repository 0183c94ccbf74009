package e2e

import (
	"fmt"
	"net/http"
	"testing"
	"time"
)

// awaitConnection waits for a lone platform's nth connection, counted from 1.
func (p *process) awaitConnection(n int) {
	p.t.Helper()
	p.awaitLog(fmt.Sprintf(`(?s)(msg="?connected.*){%d}`, n))
}

func TestDroppedSocketLosesNoMessage(t *testing.T) {
	onEachPlatform(t, func(_ *testing.T, w *world, p platform) {
		server := w.serve()
		ana := w.person(p, "ana", general)
		for drop := 1; drop <= 2; drop++ {
			p.dropSocket()
			ana.Say(maze)
			ana.Await(mazeAnswer)
			server.awaitConnection(1 + drop)
			ana.solveMaze()
		}
	})
}

func TestStalledSocketIsReplaced(t *testing.T) {
	onEachPlatform(t, func(_ *testing.T, w *world, p platform) {
		if discord, ok := p.(discordFake); ok {
			discord.SetHeartbeat(3 * time.Second) // at the usual rate, noticing takes a minute
		}
		server := w.serve()
		daily := w.startDaily(p, general)
		p.stallSocket()
		daily.nextDay()
		daily.wantEachPostOnce()
		server.awaitConnection(2)
		daily.score("ana")
	})
}

func TestGatewayClosesThatAllowAnotherTry(t *testing.T) {
	t.Parallel()
	discord := newDiscord(t)
	w := newWorld(t, discord)
	server := w.serve()
	const unknownError, sessionTimedOut = 4000, 4009
	for i, code := range []int{unknownError, sessionTimedOut} {
		discord.CloseSocket(code)
		server.awaitConnection(2 + i)
		w.person(discord, "ana", general).solveMaze()
	}
	if stats := discord.Stats(); stats.Identifies != 2 {
		t.Errorf("%d identifies, want one at the start and one for the session that ended", stats.Identifies)
	}
}

func TestFatalGatewayCloseStopsOnlyDiscord(t *testing.T) {
	t.Parallel()
	for code, fix := range map[int]string{4004: "DISCORD_TOKEN", 4011: "DISCORD_PUBLIC_KEY", 4014: "Developer Portal"} {
		t.Run(fmt.Sprint(code), func(t *testing.T) {
			t.Parallel()
			discord, slack := newDiscord(t), newSlack(t)
			w := newWorld(t, discord, slack)
			server := w.serve()
			w.person(discord, "ana", general).solveMaze()

			discord.CloseSocket(code)
			server.awaitLog(`msg="platform stopped" platform=discord .*` + fix)
			w.person(slack, "ana", general).solveMaze()
			// The SDK hides an open socket's close code, so it takes a refused resume,
			// which ends in an identify, and then a new session to find it out.
			if stats := discord.Stats(); stats.Identifies > 3 {
				t.Errorf("%d identifies", stats.Identifies)
			}
		})
	}
}

// A mistyped token is the operator's to fix, and must cost no channel its daily.
func TestWrongTokenStopsOnePlatformUntilItIsFixed(t *testing.T) {
	t.Parallel()
	for i, setting := range []string{"DISCORD_TOKEN", "SLACK_BOT_TOKEN"} {
		t.Run(setting, func(t *testing.T) {
			t.Parallel()
			w := newWorld(t, newDiscord(t), newSlack(t))
			broken, sound := w.platforms[i], w.platforms[1-i]
			server := w.serve()
			daily := w.startDaily(broken, general)
			server.kill()

			daily.nextDayWithoutRecap()
			w.settings = []string{setting + "=xoxb-mistyped"}
			server = w.start("serve")
			server.awaitLog(`msg="platform stopped" platform=` + broken.name() + ` .*` + setting)
			eventually(t, "the other platform", func() bool {
				status, _ := server.get("HTTP_ADDR", "/readyz")
				return status == http.StatusOK
			})
			w.person(sound, "ana", general).solveMaze()
			server.awaitLog(dailyNotDelivered)
			server.terminate()
			server.wantExit(0)

			w.settings = nil
			w.serve()
			daily.wantEachPostOnce()
		})
	}
}
