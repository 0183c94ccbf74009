// Package slack puts the bot in Slack, over Socket Mode or signed HTTP requests:
// in one workspace with a bot token, or in every one that installs it by OAuth.
//
// A user's request is acknowledged at once and emptily, since an acknowledgement
// with a public reply would publish what the user typed. Replies follow by the
// request's response URL, which works in channels that the bot has not joined.
// News is acknowledged only once it is stored, so that Slack repeats it until then.
package slack

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"log/slog"
	"net/http"
	"net/url"
	"strings"
	"sync/atomic"
	"time"

	lru "github.com/hashicorp/golang-lru/v2"
	sdk "github.com/slack-go/slack"

	"github.com/rollbot/rollbot/adapters/internal/delay"
	"github.com/rollbot/rollbot/adapters/internal/httpx"
	"github.com/rollbot/rollbot/adapters/internal/inflight"
	"github.com/rollbot/rollbot/bot/chat"
)

const platformID chat.PlatformID = "slack"

// Adapter translates between Slack and the bot.
type Adapter struct {
	*app
	config Config
	// fixed is the bot token's workspace. With OAuth it is nil, and workspaces has those in use.
	fixed      *workspace
	workspaces *lru.Cache[chat.ServerID, *workspace]

	identified chan struct{} // closed once any fixed workspace knows its identity
	ready      atomic.Bool
	inFlight   inflight.Group
}

// app is what every installation shares.
type app struct {
	log     *slog.Logger
	waits   waits
	now     func() time.Time
	apiURL  *url.URL
	client  *http.Client
	surface chat.Surface
	actions []chat.MessageAction
	names   *directory

	oauth         *oauth             // nil with a bot token
	installations chat.Installations // nil for a doctor, if the store has none yet
}

// New checks the configuration, and makes no call to Slack.
func New(config Config) (*Adapter, error) { return newAdapter(config, defaultWaits()) }

func newAdapter(config Config, waits waits) (*Adapter, error) {
	if err := config.check(); err != nil {
		return nil, err
	}
	// The SDK appends a method's name to the URL as it is.
	apiURL, err := url.Parse(strings.TrimRight(cmp.Or(config.APIURL, sdk.APIURL), "/") + "/")
	if err != nil || apiURL.Host == "" || (apiURL.Scheme != "http" && apiURL.Scheme != "https") {
		return nil, errors.New("SLACK_API_URL must be an http or https URL, such as https://slack.com/api")
	}
	now := time.Now
	if config.Now != nil {
		now = config.Now
		waits.filePoll, waits.fileMaxWait, waits.censusMaxWait, waits.replyMaxWait, waits.postMaxWait = 0, 0, 0, 0, 0
	}
	shared := &app{
		log:     cmp.Or(config.Logger, slog.New(slog.DiscardHandler)).With("platform", platformID),
		waits:   waits,
		now:     now,
		names:   newDirectory(),
		apiURL:  apiURL,
		client:  newHTTPClient(waits.call),
		surface: chat.Surface{Fits: fits, Spell: speller(config.Catalog.Commands), MaxUpload: maxUpload, Managers: managers},
		actions: config.Catalog.Actions,
	}
	a := &Adapter{app: shared, config: config, identified: make(chan struct{})}
	if !config.UsesOAuth() {
		a.fixed = newWorkspace(shared, "")
		a.fixed.grant.Store(a.newGrant(chat.Installation{}, config.BotToken))
		return a, nil
	}
	if a.oauth, err = newOAuth(config); err != nil {
		return nil, err
	}
	a.workspaces, _ = lru.New[chat.ServerID, *workspace](cachedWorkspaces) // Fails only for a size below one.
	close(a.identified)
	return a, nil
}

// Platform returns what the bot needs to post unprompted. With OAuth, nothing
// else works until its UseInstallations has been called.
func (a *Adapter) Platform() chat.Platform {
	return chat.Platform{
		ID: platformID, Surface: a.surface, Poster: poster{a}, Census: a.census,
		UseInstallations: a.useInstallations, SeparateLimits: a.oauth != nil,
	}
}

// Ready reports whether requests can arrive and be answered.
func (a *Adapter) Ready() bool { return a.ready.Load() }

// Run serves until the context ends, and returns nil once the requests in flight
// have finished. It reconnects by itself, and fails only when Slack refuses a
// token. In HTTP mode it must run beside [Adapter.HTTPHandler]. Call it once.
func (a *Adapter) Run(ctx context.Context, handle chat.Handler) error {
	err := a.serve(ctx, handle)
	a.ready.Store(false)
	a.inFlight.Drain()
	a.client.CloseIdleConnections()
	if ctx.Err() != nil {
		return nil //nolint:nilerr // Being asked to stop is no failure.
	}
	return err
}

func (a *Adapter) serve(ctx context.Context, handle chat.Handler) error {
	if a.fixed != nil {
		if err := a.identify(ctx); err != nil {
			return err
		}
		handle(context.WithoutCancel(ctx), a.fixed.request("", chat.User{}, chat.Installed{}), nil)
	}
	if a.config.socketMode() {
		return a.listen(ctx, handle)
	}
	a.ready.Store(true)
	<-ctx.Done()
	return nil
}

func (a *Adapter) identify(ctx context.Context) error {
	for backoff := (delay.Backoff{Min: a.waits.redial, Max: a.waits.redialMax}); ; {
		auth, err := a.fixed.authTest(ctx)
		switch {
		case err == nil:
			a.fixed.id = chat.ServerID(auth.TeamID)
			a.fixed.grant.Store(a.newGrant(chat.Installation{Server: a.fixed.id, Bot: chat.UserID(auth.UserID)}, a.config.BotToken))
			close(a.identified)
			a.log.Info("signed in", "workspace", auth.TeamID, "socket_mode", a.config.socketMode())
			return nil
		case refusesToken(err):
			return fmt.Errorf("SLACK_BOT_TOKEN was refused (%w). %s", err, botTokenAdvice)
		case ctx.Err() == nil:
			a.log.Warn("cannot reach Slack; trying again", "error", httpx.Redact(err))
		}
		if !delay.Sleep(ctx, max(backoff.Next(), retryAfter(err))) {
			return ctx.Err()
		}
	}
}
