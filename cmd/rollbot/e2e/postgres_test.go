package e2e

import (
	"context"
	"net/url"
	"os"
	"os/exec"
	"path/filepath"
	"testing"

	"github.com/rollbot/rollbot/bot/bottest"
)

// restartable is an empty PostgreSQL database that a test may take away.
type restartable struct {
	url         string
	stop, start func()
}

// newRestartable is a server of the test's own. Like every PostgreSQL test, it
// skips unless one is named for tests.
func newRestartable(t testing.TB) restartable {
	bottest.Postgres(t)
	programs, _ := filepath.Glob("/usr/lib/postgresql/*/bin/initdb") // Debian keeps it off the path.
	for _, program := range append(programs, "initdb") {
		if initdb, err := exec.LookPath(program); err == nil {
			return ownServer(t, initdb)
		}
	}
	t.Skip("PostgreSQL's initdb is not installed")
	return restartable{}
}

// ownServer listens only on a socket in its folder, syncs its commits, and stops as in a crash.
func ownServer(t testing.TB, initdb string) restartable {
	folder, err := os.MkdirTemp("", "rollbot-pg") //nolint:usetesting // t.TempDir is too long for a socket, and closed to other users
	must(t, err)
	t.Cleanup(func() { os.RemoveAll(folder) })
	var asOwner []string
	if os.Geteuid() == 0 { // PostgreSQL refuses to run as root.
		must(t, exec.CommandContext(t.Context(), "chown", "nobody", folder).Run())
		asOwner = []string{"runuser", "-u", "nobody", "--"}
	}
	command := func(program string, args ...string) *exec.Cmd {
		line := append(append(asOwner, filepath.Join(filepath.Dir(initdb), program), "-D", "data"), args...)
		cmd := exec.CommandContext(context.WithoutCancel(t.Context()), line[0], line[1:]...)
		cmd.Dir = folder
		return cmd
	}
	run := func(program string, args ...string) {
		if output, err := command(program, args...).CombinedOutput(); err != nil {
			t.Fatalf("%s: %v\n%s", program, err, output)
		}
	}
	server := restartable{
		url:   "postgres://rollbot@/postgres?port=5432&host=" + url.QueryEscape(folder),
		stop:  func() { run("pg_ctl", "stop", "-m", "immediate") },
		start: func() { run("pg_ctl", "start", "-w", "-l", "log", "-o", "-h '' -p 5432 -k "+folder) },
	}
	run("initdb", "-U", "rollbot", "-A", "trust", "-E", "UTF8", "--no-locale", "--no-sync")
	t.Cleanup(func() { _ = command("pg_ctl", "stop", "-m", "immediate").Run() }) // It may be stopped already.
	server.start()
	return server
}
