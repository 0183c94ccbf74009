package e2e

import (
	"bytes"
	"net/http"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/rollbot/rollbot/adapters/slack/slacktest"
	"github.com/rollbot/rollbot/bot/bottest"
)

const tokenKey = "00112233445566778899aabbccddeeff00112233445566778899aabbccddeeff"

// useOAuth has the processes that start from now on serve many Slack workspaces.
func (w *world) useOAuth() {
	w.overHTTP = true
	w.settings = append(w.settings, "SLACK_BOT_TOKEN=", "SLACK_CLIENT_ID="+slacktest.ClientID, "SLACK_CLIENT_SECRET="+slacktest.ClientSecret,
		"PUBLIC_URL=https://rollbot.example.com", "TOKEN_KEY="+tokenKey)
}

// install returns a new workspace that has added the app.
func (s slackFake) install(server *process, name string) slackFake {
	server.t.Helper()
	workspace := s.NewWorkspace(name)
	must(server.t, workspace.Install(server.t.Context(), server.origin("HTTP_ADDR")))
	return slackFake{workspace}
}

func TestAWorkspaceKeepsItsDataWhenItMovesToOAuth(t *testing.T) {
	t.Parallel()
	p := newSlack(t)
	w := newWorld(t, p)
	server := w.serve()
	server.wantStatus("/slack/install", http.StatusNotFound)
	daily := w.startDaily(p, general)
	daily.score("ana")
	server.terminate()
	server.wantExit(0)

	w.useOAuth()
	server = w.serve()
	eventually(t, "the daily to wait for an install", func() bool { return lookUp[int](w, `SELECT count(*) FROM removals`) == 1 })
	w.person(p, "ana", general).run("stats", nil, "https://rollbot.example.com/slack/install")
	wantText(t, w.start("doctor").wantExit(0), "1 of them paused until", "/slack/install")

	must(t, p.Install(t.Context(), server.origin("HTTP_ADDR")))
	daily.wantPoints("ana", 3)
	w.person(p, "bob", general).press("Play", "Daily puzzle #1 · par")
	daily.nextDay()
	daily.wantEachPostOnce()
	wantText(t, w.start("doctor").wantExit(0), "1 found")
}

func TestInstallationsSurviveAWrongKeyAndAMove(t *testing.T) {
	t.Parallel()
	for name, move := range map[string]func(w *world) string{
		"backup": func(w *world) string {
			saved := filepath.Join(w.folder, "saved.db")
			w.start("backup", saved).wantExit(0)
			if data, err := os.ReadFile(saved); err != nil || bytes.Contains(data, []byte(slacktest.BotToken)) {
				w.t.Errorf("the backup holds a token, or cannot be read: %v", err)
			}
			w.databaseURL = bottest.SQLite(w.t)
			w.start("restore", saved).wantExit(0)
			return w.databaseURL
		},
		"copy": func(w *world) string {
			to := bottest.Postgres(w.t)
			w.start("copy", w.databaseURL, to).wantExit(0)
			return to
		},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			fake := newSlack(t)
			w := newWorld(t, fake, newDiscord(t))
			w.useOAuth()
			server := w.serve()
			club := fake.install(server, "club")
			daily := w.startDaily(club, general)
			server.terminate()
			server.wantExit(0)

			w.settings = append(w.settings, "TOKEN_KEY="+strings.Repeat("ab", 32))
			wantText(t, w.start("serve").wantExit(2), "TOKEN_KEY is not the key")
			for _, mistyped := range []string{"", "abab"} {
				w.settings = append(w.settings, "TOKEN_KEY="+mistyped)
				wantText(t, w.start("serve").wantExit(2), "TOKEN_KEY must be")
			}
			w.databaseURL = move(w)
			w.useOAuth()
			w.serve()
			daily.nextDay()
			daily.wantEachPostOnce()
		})
	}
}
