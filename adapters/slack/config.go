package slack

import (
	"errors"
	"fmt"
	"log/slog"
	"net/netip"
	"net/url"
	"strings"
	"time"

	"github.com/rollbot/rollbot/bot/chat"
)

// Config holds an app's settings. A bot token serves one workspace. With none,
// ClientID, ClientSecret, PublicURL, TokenKey and SigningSecret serve any number.
type Config struct {
	// Catalog is the commands and message actions in the app's [Manifest].
	Catalog chat.Catalog
	// BotToken starts with "xoxb-".
	BotToken string
	// AppToken starts with "xapp-", and chooses Socket Mode.
	AppToken string
	// SigningSecret chooses HTTP mode, where there is no AppToken.
	SigningSecret string

	ClientID, ClientSecret string
	// PublicURL is where browsers reach [Adapter.Pages], without the pages' own paths.
	PublicURL string
	// TokenKey is 64 hexadecimal digits, and encrypts the workspaces' tokens.
	TokenKey string

	// APIURL replaces https://slack.com/api. Its host is then trusted for files
	// and response URLs too, and is where installers are sent.
	APIURL string
	// Logger may be nil.
	Logger *slog.Logger
	// Now, if set, is a simulated clock for rate limits and installs. Since it cannot
	// be waited for, a call whose turn has not come fails as rate-limited.
	Now func() time.Time
}

// UsesOAuth reports whether the settings ask for many workspaces. PublicURL does not
// count, nor does the client beside a bot token, since other programs read those too.
func (c Config) UsesOAuth() bool {
	if c.BotToken != "" {
		return c.ClientID != "" && c.TokenKey != ""
	}
	return c.ClientID != "" || c.ClientSecret != "" || c.TokenKey != ""
}

func (c Config) socketMode() bool { return c.AppToken != "" }

func (c Config) check() error {
	switch {
	case c.UsesOAuth():
		return c.checkOAuth()
	case c.BotToken == "":
		return errors.New("set SLACK_BOT_TOKEN to the app's bot token, which starts with xoxb-, or SLACK_CLIENT_ID for many workspaces")
	case strings.HasPrefix(c.BotToken, "xapp-"):
		return errors.New("SLACK_BOT_TOKEN holds an app-level token; the bot token starts with xoxb-")
	case strings.HasPrefix(c.AppToken, "xoxb-"):
		return errors.New("SLACK_APP_TOKEN holds a bot token; the app-level token starts with xapp-")
	case c.AppToken == "" && c.SigningSecret == "":
		return errors.New("set SLACK_APP_TOKEN for Socket Mode, or SLACK_SIGNING_SECRET for HTTP mode")
	}
	return nil
}

func (c Config) checkOAuth() error {
	var missing []string
	for _, setting := range []struct{ name, value string }{
		{"SLACK_CLIENT_ID", c.ClientID}, {"SLACK_CLIENT_SECRET", c.ClientSecret}, {"SLACK_SIGNING_SECRET", c.SigningSecret},
		{"PUBLIC_URL", c.PublicURL}, {"TOKEN_KEY", c.TokenKey},
	} {
		if setting.value == "" {
			missing = append(missing, setting.name)
		}
	}
	switch {
	case c.BotToken != "":
		return errors.New("SLACK_BOT_TOKEN is for one workspace, and SLACK_CLIENT_ID and TOKEN_KEY are for many: unset one or the others")
	case c.AppToken != "":
		return errors.New("unset SLACK_APP_TOKEN: many workspaces are served over HTTP, not in Socket Mode")
	case len(missing) == 1 && c.TokenKey == "":
		return ErrKeyForm
	case len(missing) > 0:
		return fmt.Errorf("to serve many workspaces, also set %s", strings.Join(missing, ", "))
	}
	return nil
}

// The routes.
const (
	EventsPath   = "/slack/events"
	installPath  = "/slack/install"
	callbackPath = "/slack/oauth"
)

// RequestURL returns where Slack reaches [Adapter.HTTPHandler] under PublicURL.
func (c Config) RequestURL() (string, error) {
	u, err := parsePublicURL(c.PublicURL)
	if err != nil {
		return "", err
	}
	return u.String() + EventsPath, nil
}

// parsePublicURL takes plain HTTP only on this machine, for a test server.
func parsePublicURL(text string) (*url.URL, error) {
	u, err := url.Parse(strings.TrimRight(text, "/"))
	if err != nil || u.Host == "" || (u.Scheme != "https" && !isLocalHTTP(u)) {
		return nil, errors.New("PUBLIC_URL must be an https address, such as https://rollbot.example.com")
	}
	for _, route := range []string{EventsPath, installPath, callbackPath} {
		if strings.HasSuffix(u.Path, route) {
			return nil, fmt.Errorf("leave %s out of PUBLIC_URL", route)
		}
	}
	if u.User != nil || strings.ContainsAny(text, "?#") {
		return nil, errors.New("PUBLIC_URL must have no user, ? or #")
	}
	return u, nil
}

func isLocalHTTP(u *url.URL) bool {
	address, _ := netip.ParseAddr(u.Hostname())
	return u.Scheme == "http" && (address.IsLoopback() || u.Hostname() == "localhost")
}
