package main

import (
	"context"
	"errors"
	"log/slog"
	"net/http"
	"net/http/httptest"
	"slices"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"github.com/rollbot/rollbot/adapters/adaptertest"
	"github.com/rollbot/rollbot/adapters/slack/slacktest"
)

const pastedMaze = "..#.S\n.....\n...#.\n##.##\n....G"

var inGeneral = adaptertest.Seat{User: "ada", Channel: "general"}

func wantMazeSolved(t *testing.T, driver adaptertest.Driver) {
	t.Helper()
	user := adaptertest.NewUser(t, driver, inGeneral)
	user.Run("maze", nil)
	user.Submit(adaptertest.Options{"puzzle": pastedMaze})
	if reply := user.Await("🏁"); reply.Private || !strings.Contains(reply.Text, "12") {
		t.Errorf("got %+v, want a public answer of 12", reply)
	}
}

func TestServeAnswersOnBothPlatforms(t *testing.T) {
	t.Parallel()
	for name, start := range map[string]func(*world) *process{
		"sockets": func(w *world) *process { return w.start("serve", discordGateway, slackSocket) },
		"HTTP": func(w *world) *process {
			p := w.start("serve", w.discordHTTP(), slackHTTP)
			w.discord.DeliverTo(p.url("HTTP_ADDR", "/discord/interactions"))
			w.slack.DeliverTo(p.url("HTTP_ADDR", "/slack/events"))
			return p
		},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			w := newWorld(t)
			p := start(w)
			p.awaitReady()
			for _, driver := range w.drivers() {
				wantMazeSolved(t, driver)
				user := adaptertest.NewUser(t, driver, inGeneral)
				user.Run("queen", adaptertest.Options{"puzzle": "1 1 8 8 2 3"})
				user.Await("Rxc2")
			}
			p.terminate()
			p.wantExit(0)
			if strings.Contains(p.log(), "##.##") {
				t.Error("a user's text reached the log")
			}
		})
	}
}

func TestOnePlatformFailingLeavesTheOther(t *testing.T) {
	t.Parallel()
	w := newWorld(t)
	p := w.start("serve", discordGateway, slackSocket)
	p.awaitReady()

	w.discord.RevokeToken()
	p.awaitLog(`msg="platform stopped" platform=discord .*DISCORD_TOKEN`)
	wantMazeSolved(t, w.slack)
	if status, body := p.get("HTTP_ADDR", "/readyz"); status != http.StatusOK || body != "database: ready\ndiscord: not ready\nslack: ready\n" {
		t.Errorf("/readyz gave %d and %q", status, body)
	}

	w.slack.RevokeAppToken()
	p.wantExit(exitFailure)
	p.awaitLog("no platform is left")
}

func TestHalfSetPlatformLeavesTheOther(t *testing.T) {
	t.Parallel()
	w := newWorld(t)
	p := w.start("serve", discordGateway, slackSocket[:1], []string{"METRICS_ADDR=127.0.0.1:0"})
	p.awaitLog(`level=ERROR .*Slack is off: .*SLACK_APP_TOKEN`)
	p.awaitReady()
	wantMazeSolved(t, w.discord)

	if status, body := p.get("METRICS_ADDR", "/metrics"); status != http.StatusOK || !strings.Contains(body, "\nrollbot_") {
		t.Errorf("/metrics gave %d and:\n%s", status, body)
	}
	for path, want := range map[string]int{"/healthz": http.StatusOK, "/metrics": http.StatusNotFound} {
		if status, _ := p.get("HTTP_ADDR", path); status != want {
			t.Errorf("%s gave %d, want %d", path, status, want)
		}
	}
}

func TestSIGTERMFinishesAReplyInFlight(t *testing.T) {
	t.Parallel()
	w := newWorld(t)
	p := w.start("serve", slackSocket)
	p.awaitReady()

	w.slack.Inject(slacktest.Fault{Method: slacktest.ResponseURL, RetryAfter: time.Second})
	user := adaptertest.NewUser(t, w.slack, inGeneral)
	user.Run("maze", adaptertest.Options{"puzzle": pastedMaze})
	eventually(t, "the reply to be held up", func() bool { return w.slack.Calls(slacktest.ResponseURL) > 0 })
	p.terminate()
	p.wantExit(0)
	user.Await("🏁")
}

func TestDoctor(t *testing.T) {
	t.Parallel()
	w := newWorld(t)
	healthy := w.start("doctor", discordGateway, slackSocket)
	healthy.wantExit(0)
	healthy.awaitLog(`(?s)ok +Discord.*ok +Slack`)

	w.discord.RevokeToken()
	sick := w.start("doctor", discordGateway, slackSocket)
	sick.wantExit(exitFailure)
	sick.awaitLog(`(?s)FAIL +Discord.*DISCORD_TOKEN.*ok +Slack`)
}

func TestNotReadyWithoutTheDatabase(t *testing.T) {
	down := func(context.Context) error { return errors.New("down") }
	response := httptest.NewRecorder()
	readiness(down, []platform{{adapter: readyAdapter{}, name: "Slack"}})(response, httptest.NewRequestWithContext(t.Context(), http.MethodGet, "/readyz", nil))
	if body := response.Body.String(); response.Code != http.StatusServiceUnavailable || body != "database: not ready\nslack: ready\n" {
		t.Errorf("got %d and %q", response.Code, body)
	}
}

type readyAdapter struct{ adapter }

func (readyAdapter) Ready() bool { return true }

func TestStagesStopInOrder(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		var stopped []string
		slowToStop := func(name string, delay time.Duration) func(context.Context) error {
			return func(ctx context.Context) error {
				<-ctx.Done()
				time.Sleep(delay)
				stopped = append(stopped, name)
				return nil
			}
		}
		failure := errors.New("failed")
		failing := func(context.Context) error { return failure }

		err := runStages(t.Context(), slog.New(slog.DiscardHandler), slowToStop("slow", time.Second), failing, slowToStop("quick", 0))
		if !errors.Is(err, failure) || !slices.Equal(stopped, []string{"slow", "quick"}) {
			t.Errorf("stopped %q with %v", stopped, err)
		}
	})
}

func TestShutdownGivesUpOnAStuckStage(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		ctx, cancel := context.WithCancel(t.Context())
		cancel()
		stuck := func(context.Context) error { <-t.Context().Done(); return nil }
		if err := runStages(ctx, slog.New(slog.DiscardHandler), stuck); err == nil {
			t.Error("a stuck stage went unreported")
		}
	})
}
