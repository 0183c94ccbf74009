package e2e

import (
	"net/http"
	"slices"
	"testing"
	"time"

	"github.com/rollbot/rollbot/adapters/adaptertest"
	"github.com/rollbot/rollbot/adapters/discord/discordtest"
)

const dailyNotDelivered = `a post was not delivered.* subject=opening`

func TestDailyArrivesOnceDespiteThePlatform(t *testing.T) {
	t.Parallel()
	for name, test := range map[string]struct {
		fault
		attempts int
	}{
		"429":                     {fault{wait: 8 * time.Second}, 2},
		"5xx before the post":     {fault{status: http.StatusServiceUnavailable}, 2},
		"5xx after the post":      {fault{status: http.StatusBadGateway, happened: true}, 1},
		"time-out after the post": {fault{hang: true, happened: true}, 1},
	} {
		t.Run(name, func(t *testing.T) {
			onEachPlatform(t, func(t *testing.T, w *world, p platform) {
				server := w.serve()
				daily := w.startDaily(p, general)
				before, began := p.postAttempts(), time.Now()
				p.failNextPost(test.fault)
				daily.nextDayWithoutRecap()
				server.awaitLog(dailyNotDelivered)
				p.forgetPosts()
				w.person(p, "ana", general).solveMaze()

				daily.wantEachPostOnce()
				if got := p.postAttempts() - before; got != test.attempts {
					t.Errorf("%d attempts, want %d", got, test.attempts)
				}
				if took := time.Since(began); took < test.wait {
					t.Errorf("posted after %v, when asked to wait %v", took, test.wait)
				}
				if got := server.metric(`rollbot_platform_errors_total{during="post"`); got != 1 {
					t.Errorf("the metrics count %v failed posts, want 1", got)
				}
			})
		})
	}
}

func TestDoubtfulDailyIsAnnouncedWhereHistoryIsHidden(t *testing.T) {
	onEachPlatform(t, func(t *testing.T, w *world, p platform) {
		server := w.serve()
		daily := w.startDaily(p, general)
		p.hideHistory(general)
		p.failNextPost(fault{status: http.StatusBadGateway, happened: true})
		daily.nextDayWithoutRecap()
		server.awaitLog(dailyNotDelivered)
		p.forgetPosts()
		daily.wantEachPostOnce()
		if notices := holding(daily.view(), "could not check that puzzle #2 arrived"); len(notices) != 1 {
			t.Errorf("the channel has %d notices", len(notices))
		}
		daily.score("ana")
	})
}

func TestLostPermissionPausesTheDaily(t *testing.T) {
	onEachPlatform(t, func(t *testing.T, w *world, p platform) {
		w.serve()
		lost, kept := w.startDaily(p, general), w.startDaily(p, "random")
		p.shutOut(general)
		lost.nextDay()
		kept.nextDay()
		kept.wantEachPostOnce()
		eventually(t, "the daily to pause", func() bool {
			return lookUp[string](w, `SELECT failure FROM dailies WHERE channel = $1`, lost.key) != ""
		})
		wantText(t, w.person(p, "ana", general).run("daily status", nil, "It paused itself").Text, "this channel", "invite")
		if got := lost.headings(); !slices.Equal(got, lost.posts[:1]) {
			t.Errorf("the channel has the posts %q", got)
		}
	})
}

// The set-up's post has no file, so it proves nothing about attaching one.
func TestRecapGoesWithoutAForbiddenAnimation(t *testing.T) {
	t.Parallel()
	discord := newDiscord(t)
	discord.Deny(adaptertest.Seat{Channel: general}, discordtest.AttachFiles)
	w := newWorld(t, discord)
	w.serve()
	daily := w.startDaily(discord, general)
	daily.nextDay()
	daily.wantEachPostOnce()
}

func TestScoreIsConfirmedOnceDespiteThePlatform(t *testing.T) {
	onEachPlatform(t, func(t *testing.T, w *world, p platform) {
		server := w.serve()
		daily := w.startDaily(p, general)
		faults := map[string]fault{
			"ana": {wait: 100 * time.Millisecond},
			"bob": {status: http.StatusBadGateway, happened: true},
		}
		for name, injected := range faults {
			p.failNextReply(injected)
			daily.score(name)
			daily.wantPoints(name, 3)
		}
		server.terminate()
		server.wantExit(0)
		for name := range faults {
			if got := holding(w.person(p, name, general).View(), scoredAtPar); len(got) != 1 {
				t.Errorf("%s was told %d times", name, len(got))
			}
		}
	})
}
