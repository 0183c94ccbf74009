package e2e

import (
	"io"
	"net/http"
	"os/exec"
	"regexp"
	"runtime"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/rollbot/rollbot/adapters/adaptertest"
	"github.com/rollbot/rollbot/adapters/discord/discordtest"
	"github.com/rollbot/rollbot/adapters/slack/slacktest"
)

// privateText is put in users' text, so that a log can be searched for it.
const privateText = "hush-hush"

// neverLogged is checked against the output of every process in every test.
var neverLogged = []string{
	discordtest.Token, discordtest.InteractionTokenPrefix,
	slacktest.BotToken, slacktest.AppToken, slacktest.SigningSecret, slacktest.ClientSecret, tokenKey,
	"/respond/", "/upload/", "/link/", // Slack's response, upload and socket URLs
	"[secret]", // what the program's last line of defence leaves
	privateText, "##.##", "🧱",
	"panic",
}

// process is the program, running until it exits or the test ends.
type process struct {
	t       testing.TB
	cmd     *exec.Cmd
	started time.Time
	// exited is closed once cmd.ProcessState is set.
	exited chan struct{}
	output adaptertest.Log
}

// startProcess gives the program no environment but the settings, of which the
// last of a name counts.
func startProcess(t testing.TB, folder string, settings []string, args ...string) *process {
	t.Helper()
	path, err := binary()
	must(t, err)
	p := &process{t: t, cmd: exec.CommandContext(t.Context(), path, args...), started: time.Now(), exited: make(chan struct{})}
	p.cmd.Dir, p.cmd.Env, p.cmd.Stdout, p.cmd.Stderr = folder, settings, &p.output, &p.output
	must(t, p.cmd.Start())
	go func() {
		_ = p.cmd.Wait() // The status is in ProcessState.
		close(p.exited)
	}()
	t.Cleanup(p.audit)
	return p
}

func (p *process) audit() {
	<-p.exited
	for _, text := range neverLogged {
		if strings.Contains(p.log(), text) {
			p.t.Errorf("the output holds %q", text)
		}
	}
	if p.t.Failed() {
		const tail = 8 << 10
		p.t.Logf("output of %q:\n%s", p.cmd.Args[1:], p.log()[max(0, len(p.log())-tail):])
	}
}

func (p *process) log() string { return p.output.String() }

func (p *process) running() bool {
	select {
	case <-p.exited:
		return false
	default:
		return true
	}
}

// awaitLog returns the pattern's first match in the output, with its groups.
func (p *process) awaitLog(pattern string) (match []string) {
	p.t.Helper()
	expression := regexp.MustCompile(pattern)
	eventually(p.t, "output like "+pattern, func() bool {
		over := !p.running()
		if match = expression.FindStringSubmatch(p.log()); match == nil && over {
			p.t.Fatalf("the process ended with no output like %s", pattern)
		}
		return match != nil
	})
	return match
}

// origin is the address that a setting opened. The process picks a free port
// itself, so that nothing can take it first.
func (p *process) origin(setting string) string {
	p.t.Helper()
	return "http://" + p.awaitLog(`msg=listening setting=` + setting + ` address=(\S+)\n`)[1]
}

func (p *process) get(setting, path string) (status int, body string) {
	p.t.Helper()
	request, err := http.NewRequestWithContext(p.t.Context(), http.MethodGet, p.origin(setting)+path, nil)
	must(p.t, err)
	return send(p.t, request)
}

func send(t testing.TB, request *http.Request) (status int, body string) {
	t.Helper()
	request.Close = true
	response, err := http.DefaultClient.Do(request)
	must(t, err)
	defer response.Body.Close()
	data, err := io.ReadAll(response.Body)
	must(t, err)
	return response.StatusCode, string(data)
}

// awaitReady waits for the database and every platform.
func (p *process) awaitReady() {
	p.t.Helper()
	eventually(p.t, "readiness", func() bool {
		status, body := p.get("HTTP_ADDR", "/readyz")
		return status == http.StatusOK && !strings.Contains(body, "not ready")
	})
}

// kill is kill -9.
func (p *process) kill() {
	p.t.Helper()
	must(p.t, p.cmd.Process.Kill())
	<-p.exited
}

// terminate sends SIGTERM, and does not wait.
func (p *process) terminate() {
	p.t.Helper()
	if runtime.GOOS == "windows" {
		p.t.Skip("Windows has no SIGTERM")
	}
	must(p.t, p.cmd.Process.Signal(syscall.SIGTERM))
}

// wantExit waits for the process to end, and returns its output.
func (p *process) wantExit(status int) string {
	p.t.Helper()
	eventually(p.t, "the process to exit", func() bool { return !p.running() })
	if got := p.cmd.ProcessState.ExitCode(); got != status {
		p.t.Fatalf("exit status %d, want %d", got, status)
	}
	return p.log()
}
