package e2e

import (
	"context"
	"io"
	"net"
	"net/url"
	"os"
	"os/exec"
	"path/filepath"
	"sync"
	"testing"

	"github.com/rollbot/rollbot/bot/bottest"
)

// restartable is an empty PostgreSQL database that a test may take away.
type restartable struct {
	url         string
	stop, start func()
}

// newRestartable is a server of the test's own or, where none can be made, the
// shared one behind a relay. Like every PostgreSQL test, it skips without that.
func newRestartable(t *testing.T) restartable {
	shared := bottest.Postgres(t)
	programs, _ := filepath.Glob("/usr/lib/postgresql/*/bin/initdb") // Debian keeps it off the path.
	for _, program := range append(programs, "initdb") {
		if initdb, err := exec.LookPath(program); err == nil {
			return ownServer(t, initdb)
		}
	}
	return behindRelay(t, shared)
}

// ownServer listens only on a socket in its folder, and stops as in a crash.
func ownServer(t *testing.T, initdb string) restartable {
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
		start: func() { run("pg_ctl", "start", "-w", "-l", "log", "-o", "-h '' -p 5432 -c fsync=off -k "+folder) },
	}
	run("initdb", "-U", "rollbot", "-A", "trust", "-E", "UTF8", "--no-locale", "--no-sync")
	t.Cleanup(func() { _ = command("pg_ctl", "stop", "-m", "immediate").Run() }) // It may be stopped already.
	server.start()
	return server
}

// behindRelay cuts every connection when stopped, and hangs up on new ones.
func behindRelay(t *testing.T, databaseURL string) restartable {
	address, err := url.Parse(databaseURL)
	must(t, err)
	listener, err := new(net.ListenConfig).Listen(t.Context(), "tcp", "127.0.0.1:0")
	must(t, err)
	t.Cleanup(func() { listener.Close() })
	target := address.Host
	address.Host = listener.Addr().String()

	var mu sync.Mutex
	up, cut := context.WithCancel(t.Context())
	go func() {
		for {
			client, err := listener.Accept()
			if err != nil {
				return
			}
			mu.Lock()
			go relay(up, client, target)
			mu.Unlock()
		}
	}()
	return restartable{
		url:  address.String(),
		stop: func() { cut() },
		start: func() {
			mu.Lock()
			defer mu.Unlock()
			up, cut = context.WithCancel(t.Context())
		},
	}
}

func relay(ctx context.Context, client net.Conn, target string) {
	defer client.Close()
	server, err := new(net.Dialer).DialContext(ctx, "tcp", target)
	if err != nil {
		return
	}
	defer server.Close()
	ctx, hangUp := context.WithCancel(ctx)
	defer hangUp()
	for from, to := range map[net.Conn]net.Conn{client: server, server: client} {
		go func() {
			_, _ = io.Copy(to, from) // However it ends, the relay is over.
			hangUp()
		}()
	}
	<-ctx.Done()
}
