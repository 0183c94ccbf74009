package slack_test

import (
	"database/sql"
	"log/slog"
	"net/http"
	"net/http/httptest"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"github.com/rollbot/rollbot/adapters/adaptertest"
	"github.com/rollbot/rollbot/adapters/slack"
	"github.com/rollbot/rollbot/adapters/slack/slacktest"
	"github.com/rollbot/rollbot/bot"
	"github.com/rollbot/rollbot/bot/bottest"
	"github.com/rollbot/rollbot/bot/chat"
)

const (
	tokenKey  = "00112233445566778899aabbccddeeff00112233445566778899aabbccddeeff"
	publicURL = "https://rollbot.example.com"
	day       = 24 * time.Hour
)

// host is two replicas of the real bot, for many workspaces, on a clock that the test moves.
type host struct {
	*testing.T
	fake          *slacktest.Server
	databaseURL   string
	db            *sql.DB
	elapsed       atomic.Int64
	first, second *replica
}

type replica struct {
	*bot.Bot
	origin string
}

// newHost sends Slack's requests to the first replica.
func newHost(t *testing.T) *host {
	t.Parallel()
	h := &host{T: t, databaseURL: bottest.SQLite(t)}
	h.fake = slacktest.New(t, slacktest.Config{Catalog: bot.Catalog(), Distributed: true, AckDeadline: maxWait, Now: h.now})
	h.first, h.second = h.newReplica(), h.newReplica()
	h.deliverTo(h.first)
	var err error
	h.db, err = sql.Open("sqlite", h.databaseURL+"?_pragma=busy_timeout(20000)")
	h.must(err)
	t.Cleanup(func() { h.db.Close() })
	return h
}

func (h *host) now() time.Time {
	return time.Date(2040, 1, 3, 10, 0, 0, 0, time.UTC).Add(time.Duration(h.elapsed.Add(int64(time.Millisecond))))
}

func (h *host) pass(d time.Duration) { h.elapsed.Add(int64(d)) }

// tick lets time pass, and a replica do what is then due.
func (h *host) tick(r *replica, d time.Duration) {
	h.Helper()
	h.pass(d)
	h.must(r.Tick(h.Context()))
}

func (h *host) must(err error) {
	h.Helper()
	if err != nil {
		h.Fatal(err)
	}
}

func (h *host) config() slack.Config {
	return slack.Config{
		Catalog: bot.Catalog(), ClientID: slacktest.ClientID, ClientSecret: slacktest.ClientSecret, SigningSecret: slacktest.SigningSecret,
		PublicURL: publicURL + "/", TokenKey: tokenKey, APIURL: h.fake.APIURL(), Now: h.now,
	}
}

func (h *host) newReplica() *replica {
	logs, config := &adaptertest.Log{}, h.config()
	config.Logger = slog.New(slog.NewTextHandler(logs, &slog.HandlerOptions{Level: slog.LevelDebug}))
	adapter, err := slack.NewPaced(config, slack.Pace{})
	h.must(err)
	platform := adapter.Platform()
	platform.Surface.MaxUpload = 0 // Animations are slow.
	b, err := bot.Open(h.Context(), bot.Config{
		DatabaseURL: h.databaseURL, Platforms: []chat.Platform{platform}, Logger: config.Logger, Now: h.now, NoRateLimits: true,
	})
	h.must(err)
	routes := http.NewServeMux()
	routes.Handle(slack.EventsPath, adapter.HTTPHandler(b.Handle))
	for path, page := range adapter.Pages() {
		routes.Handle(path, page)
	}
	server, stopped := httptest.NewServer(routes), make(chan error)
	go func() { stopped <- adapter.Run(h.Context(), b.Handle) }()
	h.Cleanup(func() {
		server.Close()
		h.must(<-stopped)
		h.must(b.Close())
		wantNoSecret(h, logs.String())
	})
	return &replica{b, server.URL}
}

func (h *host) deliverTo(r *replica) { h.fake.DeliverTo(r.origin + slack.EventsPath) }

// install returns a new workspace that has the app.
func (h *host) install(name string) *slacktest.Server {
	h.Helper()
	workspace := h.fake.NewWorkspace(name)
	h.must(workspace.Install(h.Context(), h.first.origin))
	return workspace
}

func (h *host) person(workspace *slacktest.Server, name string) *adaptertest.User {
	return adaptertest.NewUser(h, workspace, adaptertest.Seat{User: name, Channel: general, Manager: true})
}

// withDaily returns a new workspace whose first daily has been posted.
func (h *host) withDaily(name string) *slacktest.Server {
	h.Helper()
	workspace := h.install(name)
	ana := h.person(workspace, "ana")
	ana.Run("daily setup", adaptertest.Options{"kind": "maze", "level": "easy"})
	ana.Await("started a daily puzzle")
	return workspace
}

func (h *host) wantRows(table string, want int) {
	h.Helper()
	var got int
	h.must(h.db.QueryRowContext(h.Context(), `SELECT count(*) FROM `+table).Scan(&got))
	if got != want {
		h.Errorf("%s has %d rows, want %d", table, got, want)
	}
}

func (h *host) wantPosts(workspace *slacktest.Server, start string, want int) {
	h.Helper()
	got := 0
	for _, m := range h.person(workspace, "onlooker").View().Messages {
		if strings.HasPrefix(m.Text, start) {
			got++
		}
	}
	if got != want {
		h.Errorf("%d posts start with %q, want %d", got, start, want)
	}
}
