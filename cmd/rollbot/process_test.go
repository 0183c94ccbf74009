package main

import (
	"bytes"
	"io"
	"net/http"
	"os/exec"
	"regexp"
	"slices"
	"strings"
	"sync"
	"syscall"
	"testing"
	"time"

	"github.com/rollbot/rollbot/adapters/adaptertest"
	"github.com/rollbot/rollbot/adapters/discord/discordtest"
	"github.com/rollbot/rollbot/adapters/slack/slacktest"
)

// Settings that turn a platform on, beside a world's own.
var (
	discordGateway = []string{"DISCORD_TOKEN=" + discordtest.Token}
	slackSocket    = []string{"SLACK_BOT_TOKEN=" + slacktest.BotToken, "SLACK_APP_TOKEN=" + slacktest.AppToken}
	slackHTTP      = []string{"SLACK_BOT_TOKEN=" + slacktest.BotToken, "SLACK_SIGNING_SECRET=" + slacktest.SigningSecret}
)

// world is a fake of each platform and a working folder. The program gets none
// of the real environment, so it can reach nothing else.
type world struct {
	t       testing.TB
	folder  string
	discord *discordtest.Server
	slack   *slacktest.Server
}

func newWorld(t testing.TB) *world {
	return &world{t: t, folder: t.TempDir(), discord: discordtest.New(t), slack: slacktest.New(t, slacktest.Config{})}
}

func (w *world) discordHTTP() []string {
	return slices.Concat(discordGateway, []string{"DISCORD_PUBLIC_KEY=" + w.discord.PublicKey()})
}

func (w *world) drivers() map[string]adaptertest.Driver {
	return map[string]adaptertest.Driver{"discord": w.discord, "slack": w.slack}
}

// process is the program, running.
type process struct {
	t      testing.TB
	cmd    *exec.Cmd
	exited chan struct{}

	mu     sync.Mutex
	output bytes.Buffer
}

// start runs a command until it exits or the test ends.
func (w *world) start(command string, settings ...[]string) *process {
	w.t.Helper()
	p := &process{t: w.t, cmd: exec.CommandContext(w.t.Context(), "rollbot", command), exited: make(chan struct{})}
	p.cmd.Dir, p.cmd.Stdout, p.cmd.Stderr = w.folder, p, p
	p.cmd.Env = append([]string{
		noRaceDelay, "HTTP_ADDR=127.0.0.1:0", "LOG_LEVEL=debug",
		"DISCORD_API_URL=" + w.discord.APIURL(), "SLACK_API_URL=" + w.slack.APIURL(),
	}, slices.Concat(settings...)...)
	if err := p.cmd.Start(); err != nil {
		w.t.Fatal(err)
	}
	go func() {
		_ = p.cmd.Wait() // The status is in ProcessState.
		close(p.exited)
	}()
	w.t.Cleanup(p.audit)
	return p
}

// audit fails a test whose process raced or gave a secret away.
func (p *process) audit() {
	<-p.exited
	forbidden := []string{
		"DATA RACE", "[secret]", discordtest.Token, discordtest.InteractionTokenPrefix,
		slacktest.BotToken, slacktest.AppToken, slacktest.SigningSecret,
	}
	for _, text := range forbidden {
		if strings.Contains(p.log(), text) {
			p.t.Errorf("the output holds %q", text)
		}
	}
	if p.t.Failed() {
		p.t.Logf("output:\n%s", p.log())
	}
}

func (p *process) Write(data []byte) (int, error) {
	p.mu.Lock()
	defer p.mu.Unlock()
	return p.output.Write(data)
}

func (p *process) log() string {
	p.mu.Lock()
	defer p.mu.Unlock()
	return p.output.String()
}

// awaitLog returns the pattern's first match in the output, with its groups.
func (p *process) awaitLog(pattern string) (match []string) {
	p.t.Helper()
	expression := regexp.MustCompile(pattern)
	eventually(p.t, "output like "+pattern, func() bool {
		match = expression.FindStringSubmatch(p.log())
		return match != nil
	})
	return match
}

// url is a path at the address that a setting opened.
func (p *process) url(setting, path string) string {
	p.t.Helper()
	return "http://" + p.awaitLog(`msg=listening setting=` + setting + ` address=(\S+)\n`)[1] + path
}

func (p *process) get(setting, path string) (status int, body string) {
	p.t.Helper()
	request, err := http.NewRequestWithContext(p.t.Context(), http.MethodGet, p.url(setting, path), nil)
	if err != nil {
		p.t.Fatal(err)
	}
	response, err := http.DefaultClient.Do(request)
	if err != nil {
		p.t.Fatal(err)
	}
	defer response.Body.Close()
	data, err := io.ReadAll(response.Body)
	if err != nil {
		p.t.Fatal(err)
	}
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

func (p *process) terminate() {
	p.t.Helper()
	if err := p.cmd.Process.Signal(syscall.SIGTERM); err != nil {
		p.t.Skipf("no SIGTERM here: %v", err)
	}
}

func (p *process) wantExit(status int) {
	p.t.Helper()
	select {
	case <-p.exited:
	case <-time.After(2 * shutdownGrace):
		p.t.Fatal("the process did not exit")
	}
	if got := p.cmd.ProcessState.ExitCode(); got != status {
		p.t.Errorf("exit status %d, want %d", got, status)
	}
}

// eventually polls for what another process gives no signal of.
func eventually(t testing.TB, what string, holds func() bool) {
	t.Helper()
	for deadline := time.Now().Add(30 * time.Second); !holds(); time.Sleep(10 * time.Millisecond) {
		if time.Now().After(deadline) {
			t.Fatalf("waited in vain for %s", what)
		}
	}
}
