package e2e

import (
	"database/sql"
	"slices"
	"testing"

	"github.com/rollbot/rollbot/bot/bottest"
)

// world is what outlives a process: its folder, its store and its platforms.
type world struct {
	t         testing.TB
	folder    string
	platforms []platform
	db        *sql.DB // the test's own connection, if it has one

	// These may be changed before a process is started.
	databaseURL string
	overHTTP    bool     // signed requests, and no sockets
	settings    []string // as NAME=value; they win over the usual ones
}

// newWorld has an empty SQLite store.
func newWorld(t testing.TB, platforms ...platform) *world {
	return &world{t: t, folder: t.TempDir(), platforms: platforms, databaseURL: bottest.SQLite(t)}
}

// start runs a command, and waits for nothing.
func (w *world) start(args ...string) *process {
	w.t.Helper()
	usual := []string{"DATABASE_URL=" + w.databaseURL, "HTTP_ADDR=127.0.0.1:0", "METRICS_ADDR=127.0.0.1:0", "LOG_LEVEL=debug"}
	for _, p := range w.platforms {
		// No stray token may reach the real service of a platform that is off.
		usual = append(usual, "DISCORD_API_URL="+p.APIURL(), "SLACK_API_URL="+p.APIURL())
	}
	for _, p := range w.platforms {
		usual = append(usual, p.settings(w.overHTTP)...)
	}
	return startProcess(w.t, w.folder, slices.Concat(usual, w.settings), args...)
}

// serve starts the bot, or starts it again, and returns when people can use it.
func (w *world) serve() *process {
	w.t.Helper()
	p := w.start("serve")
	w.sendRequestsTo(p)
	return p
}

// sendRequestsTo waits until some processes are ready. Over HTTP, they then get
// the requests in turn.
func (w *world) sendRequestsTo(replicas ...*process) {
	w.t.Helper()
	var origins []string
	for _, replica := range replicas {
		replica.awaitReady()
		origins = append(origins, replica.origin("HTTP_ADDR"))
	}
	if w.overHTTP {
		for _, p := range w.platforms {
			p.deliverTo(origins)
		}
	}
}
