package slack_test

import (
	"fmt"
	"net/http"
	"strings"
	"testing"
	"time"

	"github.com/rollbot/rollbot/adapters/adaptertest"
	"github.com/rollbot/rollbot/adapters/slack/slacktest"
	"github.com/rollbot/rollbot/bot/chat"
)

const secondDaily = "Daily puzzle #2"

var tinyMaze = chat.File{Name: "maze.txt", Data: []byte("S..\n..G")}

// The two workspaces use the same ids for their channels and people.
func TestWorkspacesKeepTheirDataApart(t *testing.T) {
	h := newHost(t)
	club, home := h.withDaily("club"), h.install("home")
	var round, route string
	h.must(h.db.QueryRowContext(t.Context(), `SELECT r.id, p.moves FROM rounds r JOIN puzzles p ON p.id = r.puzzle`).Scan(&round, &route))
	home.Rename("ana", "Ana at home")
	inClub, atHome := h.person(club, "ana"), h.person(home, "ana")
	inClub.Run("check", adaptertest.Options{"answer": route})
	inClub.Await("You have 3 points")
	atHome.Run("stats", nil)
	if got := atHome.Await("Ana at home's record"); strings.Contains(got.Text, "3 points") {
		t.Errorf("another workspace sees:\n%s", got.Text)
	}

	home.SetDeactivated("ana", true)
	h.tick(h.second, 0)
	inClub.Run("leaderboard", nil)
	inClub.Await("ana: 3 points")

	h.must(home.PressValue(adaptertest.Seat{User: "bob", Channel: general}, club.ButtonValue(general, "Play")))
	h.person(home, "bob").Await("I no longer have that puzzle")

	h.must(home.SendEvent(fmt.Sprintf(`{"type":"app_mention","user":%q,"channel":%q,"ts":"1.0","files":[{"id":%q}]}`,
		slacktest.UserID("ana"), home.Place(general).Channel, club.Store(tinyMaze))))
	atHome.Await("I can read files only where I am a member")
}

func TestAnOutsiderFromAnotherInstallationActsInTheHostsWorkspace(t *testing.T) {
	h := newHost(t)
	club, home := h.withDaily("club"), h.install("home")
	club.MakeOutsiderFrom(home, "bob")
	bob := h.person(club, "bob")
	bob.Press("Play")
	bob.Await("Daily puzzle #1 · par")
	bob.Press("Answer")
	bob.AwaitForm()
	bob.Submit(adaptertest.Options{"answer": "1"})
	bob.Await("Wrong")
	bob.Do(adaptertest.Say{Files: []chat.File{tinyMaze}})
	bob.Await("3 cells")
	h.wantRows(`channels WHERE server <> 'slack/`+string(club.Place(general).Server)+`'`, 0)
}

func TestAWorkspaceThatHasNotInstalledIsToldWhereTo(t *testing.T) {
	h := newHost(t)
	ana := h.person(h.fake, "ana")
	ana.Run("daily setup", nil)
	if got := ana.Await(publicURL + "/slack/install"); !got.Private {
		t.Error("the whole channel was told")
	}
	ana.Do(adaptertest.Say{Text: "S.G"})
	if _, missed := h.fake.Acks(); missed > 0 {
		t.Error("a mention was left for Slack to repeat")
	}
	h.wantRows("channels", 0)
}

func TestAWorkspacesRateLimitOrOutageIsItsOwn(t *testing.T) {
	h := newHost(t)
	limited, failing, home := h.withDaily("limited"), h.withDaily("failing"), h.withDaily("home")
	limited.Inject(slacktest.Fault{Method: postMessage, RetryAfter: time.Hour})
	for _, method := range []string{"auth.test", postMessage} {
		failing.Inject(slacktest.Fault{Method: method, Status: http.StatusBadGateway, Times: slacktest.Always})
	}
	h.tick(h.first, day)
	h.wantPosts(limited, secondDaily, 0)
	h.wantPosts(home, secondDaily, 1)
	h.tick(h.first, time.Hour)
	h.wantPosts(limited, secondDaily, 1)
	h.wantRows("removals", 0)
}

// Each step is a letter: uninstall, install, the events tokens_revoked and
// app_uninstalled, a census, and a minute's wait. The second replica hears of none.
func TestRemovalAndReinstallingInAnyOrder(t *testing.T) {
	t.Parallel()
	for steps, installed := range map[string]bool{
		"wura": false, "uar": false, "wur": false, "uc": false, "uiwua": false,
		"wuraiw": true, "wuwiar": true, "uiar": true, "wurwia": true, "uci": true, "ui": true, "i": true,
	} {
		t.Run(steps, func(t *testing.T) {
			h := newHost(t)
			home := h.withDaily("home")
			h.tick(h.second, 0) // It has the first token.
			var revoked, removed func()
			for _, step := range steps {
				switch step {
				case 'u':
					revoked, removed = home.UninstallQuietly()
				case 'i':
					h.must(home.Install(t.Context(), h.first.origin))
				case 'r':
					revoked()
				case 'a':
					removed()
				case 'c':
					h.tick(h.first, 0)
				case 'w':
					h.pass(time.Minute)
				}
			}
			if !installed {
				h.wantRows("installations", 0)
				h.wantRows("removals", 1)
				h.tick(h.second, 31*day)
				h.wantRows("channels", 0)
				return
			}
			h.wantRows("removals", 0)
			h.tick(h.second, day)
			h.wantPosts(home, "Recap of daily puzzle #1", 1)
			h.wantPosts(home, secondDaily, 1)
		})
	}
}

func TestALateRemovalSparesAReinstallOnASlowClock(t *testing.T) {
	h := newHost(t)
	home := h.withDaily("home")
	h.pass(time.Minute)
	_, removed := home.UninstallQuietly()
	h.pass(-10 * time.Second)
	h.must(home.Install(t.Context(), h.first.origin))
	h.pass(time.Minute)
	removed()
	h.wantRows("installations", 1)
	h.wantRows("removals", 0)
}

func TestAChallengeIsGuardedOnBothSidesOfASharedChannel(t *testing.T) {
	h := newHost(t)
	puzzle := adaptertest.Options{"puzzle": "S..#.../.....#./.#...../....#../#.....#/..#..../....#.G", "hole": "true"}
	ana, bob := h.person(h.install("club"), "ana"), h.person(h.install("home"), "bob")
	ana.Run("challenge", puzzle)
	ana.Await("is posted")
	bob.Run("maze", puzzle)
	bob.Await("No spoilers")
}

func TestAStaleTokenCostsNoReply(t *testing.T) {
	h := newHost(t)
	home := h.install("home")
	h.deliverTo(h.second)
	ana := h.person(home, "ana")
	ana.Run("stats", nil)
	ana.Await("ana's record")
	for _, act := range []func(){
		func() {
			ana.Do(adaptertest.Say{Text: "S.G"})
			ana.Await("2 cells")
		},
		func() {
			ana.Run("maze", nil)
			ana.AwaitForm()
		},
		func() {
			ana.Do(adaptertest.Submit{Files: []chat.File{tinyMaze}})
			ana.Await("3 cells")
		},
	} {
		home.UninstallQuietly()
		h.must(home.Install(t.Context(), h.first.origin))
		act()
	}
}

func TestARevokedTokenIsForgotten(t *testing.T) {
	h := newHost(t)
	home := h.withDaily("home")
	home.Inject(slacktest.Fault{Method: postMessage, Code: "token_revoked"})
	h.tick(h.first, day)
	h.wantRows("installations", 1) // Slack did not say so again.

	home.RevokeBotToken()
	h.wantRows("installations", 0)
	ana := h.person(home, "ana")
	ana.Run("daily status", nil)
	ana.Await(publicURL + "/slack/install")
}

func TestADoubtfulPostIsSettledAtOnePageOfHistoryAMinute(t *testing.T) {
	t.Parallel()
	for _, happened := range []bool{false, true} {
		t.Run(fmt.Sprint("happened ", happened), func(t *testing.T) {
			h := newHost(t)
			home := h.withDaily("home")
			_, err := h.db.ExecContext(t.Context(), `UPDATE rounds SET recapped_at = 1`)
			h.must(err)
			home.Inject(slacktest.Fault{Method: postMessage, Status: http.StatusBadGateway, Happened: happened})
			h.tick(h.first, day)
			home.Kick(general) // So that the chatter is delivered to nobody.
			for range 200 {
				h.must(home.Do(bystanderSeat, adaptertest.Say{Text: "Good morning"}))
			}
			home.Invite(general)

			for range 8 { // 14 pages, read by the replicas in turn
				h.tick(h.first, 61*time.Second)
				h.tick(h.second, 61*time.Second)
			}
			h.wantPosts(home, secondDaily, 1)
			h.wantRows("outbox", 0)
		})
	}
}
