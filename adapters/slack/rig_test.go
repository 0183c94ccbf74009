package slack_test

import (
	"bytes"
	"cmp"
	"context"
	"image"
	"image/png"
	"log/slog"
	"net/http/httptest"
	"strings"
	"testing"
	"time"

	"github.com/rollbot/rollbot/adapters/adaptertest"
	"github.com/rollbot/rollbot/adapters/slack"
	"github.com/rollbot/rollbot/adapters/slack/slacktest"
	"github.com/rollbot/rollbot/bot"
	"github.com/rollbot/rollbot/bot/chat"
)

const (
	maxWait = 20 * time.Second
	general = "general"
)

var (
	askerSeat     = adaptertest.Seat{User: "asker", Channel: general}
	bystanderSeat = adaptertest.Seat{User: "bystander", Channel: general}
	directSeat    = adaptertest.Seat{User: "asker"}
)

type setup struct {
	http   bool
	fake   slacktest.Config
	pace   slack.Pace
	handle chat.Handler // by default, requests wait in rig.calls
}

// rig is an adapter and a fake, with the test in the place of the bot.
type rig struct {
	testing.TB
	setup
	fake             *slacktest.Server
	adapter          *slack.Adapter
	asker, bystander *adaptertest.User
	calls            chan call
	requestURL       string
	stop             context.CancelFunc
	stopped          chan struct{}
	runErr           error
}

// call is a request whose handler has returned; its responder still works.
type call struct {
	chat.Request
	chat.Responder
}

func onBothTransports(t *testing.T, test func(*testing.T, setup)) {
	t.Parallel()
	for name, http := range map[string]bool{"socket": false, "http": true} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			test(t, setup{http: http})
		})
	}
}

// start returns a rig that is ready, and has said that the bot is installed.
func start(t testing.TB, s setup) *rig {
	r := build(t, s)
	r.run()
	r.awaitReady()
	return r
}

// build returns a rig that is not yet running.
func build(t testing.TB, s setup) *rig {
	s.fake.RateScale = cmp.Or(s.fake.RateScale, 1000)
	s.fake.FileDelay = cmp.Or(s.fake.FileDelay, 10*time.Millisecond)
	s.fake.AckDeadline = cmp.Or(s.fake.AckDeadline, maxWait)
	s.fake.Catalog = bot.Catalog()
	return join(t, s, slacktest.New(t, s.fake))
}

// join adds an adapter to a fake, and fails the test if it ever logs a secret.
func join(t testing.TB, s setup, fake *slacktest.Server) *rig {
	r := &rig{TB: t, setup: s, fake: fake, calls: make(chan call, 100), stopped: make(chan struct{})}
	r.asker, r.bystander = adaptertest.NewUser(t, fake, askerSeat), adaptertest.NewUser(t, fake, bystanderSeat)
	if r.handle == nil {
		r.handle = func(_ context.Context, request chat.Request, responder chat.Responder) {
			if request.Stored != nil {
				request.Stored()
			}
			r.calls <- call{request, responder}
		}
	}
	logs := &adaptertest.Log{}
	t.Cleanup(func() { wantNoSecret(t, logs.String()) })
	config := slack.Config{
		Catalog:  bot.Catalog(),
		BotToken: slacktest.BotToken, AppToken: slacktest.AppToken, APIURL: fake.APIURL(),
		Logger: slog.New(slog.NewTextHandler(logs, &slog.HandlerOptions{Level: slog.LevelDebug})),
	}
	if s.http {
		config.AppToken, config.SigningSecret = "", slacktest.SigningSecret
	}
	var err error
	r.adapter, err = slack.NewPaced(config, s.pace)
	r.must(err)
	if s.http {
		server := httptest.NewServer(r.adapter.HTTPHandler(r.handle))
		t.Cleanup(server.Close)
		r.requestURL = server.URL
		fake.DeliverTo(server.URL)
	}
	return r
}

func (r *rig) run() {
	var ctx context.Context
	ctx, r.stop = context.WithCancel(r.Context())
	go func() {
		defer close(r.stopped)
		r.runErr = r.adapter.Run(ctx, r.handle)
	}()
	r.Cleanup(func() { <-r.stopped })
}

func (r *rig) awaitReady() {
	r.Helper()
	r.eventually("the adapter is ready", r.adapter.Ready)
	if len(r.calls) > 0 {
		if got := r.next(); got.Action != (chat.Installed{}) || got.Place.Server != slacktest.WorkspaceID {
			r.Fatalf("the first request is %+v", got.Request)
		}
	}
}

func (r *rig) awaitStop() error {
	r.Helper()
	select {
	case <-r.stopped:
	case <-time.After(maxWait):
		r.Fatal("Run did not return")
	}
	return r.runErr
}

func (r *rig) next() call {
	r.Helper()
	select {
	case c := <-r.calls:
		return c
	case <-time.After(maxWait):
		r.Fatal("no request reached the handler")
		return call{}
	}
}

// ask runs a command, and returns its request.
func (r *rig) ask() call {
	r.Helper()
	r.asker.Run("help", nil)
	return r.next()
}

func (r *rig) send(c call, audience chat.Audience, m chat.Message) {
	r.Helper()
	r.must(c.Send(r.Context(), audience, m))
}

func (r *rig) must(err error) {
	r.Helper()
	if err != nil {
		r.Fatal(err)
	}
}

func (r *rig) eventually(what string, holds func() bool) {
	r.Helper()
	for deadline := time.Now().Add(maxWait); !holds(); time.Sleep(2 * time.Millisecond) {
		if time.Now().After(deadline) {
			r.Fatalf("it never came about that %s", what)
		}
	}
}

func (r *rig) wantCalls(method string, want int) {
	r.Helper()
	if got := r.fake.Calls(method); got != want {
		r.Errorf("%s was called %d times, want %d", method, got, want)
	}
}

func (r *rig) wantChannelEmpty() {
	r.Helper()
	if seen := r.bystander.View().Messages; len(seen) > 0 {
		r.Errorf("a bystander sees %+v", seen)
	}
}

// wantNoSecret relies on "secret" being in each response URL and socket ticket.
func wantNoSecret(t testing.TB, text string) {
	t.Helper()
	for _, secret := range []string{slacktest.BotToken, slacktest.AppToken, slacktest.SigningSecret, slacktest.ClientSecret, tokenKey, "secret0", "/upload/"} {
		if strings.Contains(text, secret) {
			t.Errorf("%q is in %q", secret, text)
		}
	}
}

func saying(text string, buttons ...chat.Button) chat.Message {
	return chat.Message{Body: []chat.Block{chat.Line{{Text: text}}}, Buttons: [][]chat.Button{buttons}}
}

func pictured(t testing.TB, text string) chat.Message {
	var data bytes.Buffer
	if err := png.Encode(&data, image.NewGray(image.Rect(0, 0, 2, 2))); err != nil {
		t.Fatal(err)
	}
	m := saying(text)
	m.Picture = &chat.File{Name: "board.png", Data: data.Bytes(), Alt: "A maze of two by two."}
	return m
}

func TestContract(t *testing.T) {
	onBothTransports(t, func(t *testing.T, s setup) {
		adaptertest.Contract(t, func(t *testing.T, handle chat.Handler) adaptertest.Subject {
			s.handle = handle
			r := start(t, s)
			return adaptertest.Subject{Catalog: bot.Catalog(), Driver: r.fake, Platform: r.adapter.Platform(), Role: slacktest.GroupID("puzzlers")}
		})
	})
}
