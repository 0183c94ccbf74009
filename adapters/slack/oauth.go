package slack

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"net/http"
	"net/url"
	"strings"
	"time"

	sdk "github.com/slack-go/slack"

	"github.com/rollbot/rollbot/adapters/internal/httpx"
	"github.com/rollbot/rollbot/bot/chat"
)

// oauth is what lets workspaces install the app.
type oauth struct {
	clientID, clientSecret string
	publicURL              *url.URL
	key                    tokenKey
}

func newOAuth(config Config) (*oauth, error) {
	publicURL, urlErr := parsePublicURL(config.PublicURL)
	key, keyErr := parseTokenKey(config.TokenKey)
	return &oauth{config.ClientID, config.ClientSecret, publicURL, key}, errors.Join(urlErr, keyErr)
}

func (o *oauth) installURL() string  { return o.publicURL.String() + installPath }
func (o *oauth) callbackURL() string { return o.publicURL.String() + callbackPath }

func (a *Adapter) useInstallations(ctx context.Context, installations chat.Installations) error {
	a.installations = installations
	if a.oauth == nil {
		return nil
	}
	stored, err := installations.All(ctx)
	if err == nil && !a.oauth.key.fits(stored) {
		return fmt.Errorf("%w. %s", errWrongKey, wrongKeyAdvice)
	}
	return err
}

// Pages returns what installs the app, by path. It is empty with a bot token.
func (a *Adapter) Pages() map[string]http.HandlerFunc {
	if a.oauth == nil {
		return nil
	}
	return map[string]http.HandlerFunc{installPath: a.serveInstall, callbackPath: a.serveCallback}
}

func (a *Adapter) serveInstall(w http.ResponseWriter, r *http.Request) {
	state := a.oauth.newState(a.now())
	authorize := a.apiURL.JoinPath("../oauth/v2/authorize")
	authorize.RawQuery = url.Values{
		"client_id": {a.oauth.clientID}, "scope": {strings.Join(scopes, ",")}, "state": {state}, "redirect_uri": {a.oauth.callbackURL()},
	}.Encode()
	a.oauth.setCookie(w, state, stateLife)
	w.Header().Set("Cache-Control", "no-store")
	http.Redirect(w, r, authorize.String(), http.StatusFound)
}

func (a *Adapter) serveCallback(w http.ResponseWriter, r *http.Request) {
	state, ok := a.oauth.stateOf(r, a.now())
	if !ok {
		a.showPage(w, wrongStatePage)
		return
	}
	a.oauth.setCookie(w, "", -stateLife)
	code := r.URL.Query().Get("code")
	if code == "" || r.URL.Query().Has("error") {
		a.showPage(w, cancelledPage)
		return
	}
	// A code serves once, so a browser that leaves must not lose its token.
	name, err := a.install(context.WithoutCancel(r.Context()), code, state)
	if err != nil {
		a.log.Warn("an install failed", "error", httpx.Redact(err))
		a.showPage(w, failurePage(err))
		return
	}
	a.showPage(w, installedPage(name, a.surface.Spell))
}

var (
	errOrganisation = errors.New("it is for a whole organisation: turn off org_deploy_enabled in the app's manifest")
	errRotation     = errors.New("the app has token rotation on, which cannot be turned off: make another app")
)

// install trades a code for a token and stores that. It returns the workspace's name.
func (a *Adapter) install(ctx context.Context, code, state string) (string, error) {
	if err := a.installations.CheckState(ctx, state); err != nil {
		return "", err
	}
	reply, err := a.exchange(ctx, code)
	switch {
	case err != nil:
		return "", err
	case reply.IsEnterpriseInstall:
		return "", errOrganisation
	case reply.ExpiresIn > 0:
		return "", errRotation
	case reply.Team.ID == "" || reply.AccessToken == "":
		return "", errUnconfirmed
	}
	id := chat.ServerID(reply.Team.ID)
	installation := chat.Installation{
		Server: id, Bot: chat.UserID(reply.BotUserID), EncryptedToken: a.oauth.key.encrypt(id, reply.AccessToken), At: a.now(),
	}
	if err := a.installations.Add(ctx, installation, state); err != nil {
		return "", err
	}
	a.workspace(id).grant.Store(nil)
	a.log.Info("installed", "workspace", id)
	return cmp.Or(reply.Team.Name, "your workspace"), nil
}

// exchangeTimeout leaves time for the page, before the listener gives up on it.
const exchangeTimeout = 10 * time.Second

func (a *Adapter) exchange(ctx context.Context, code string) (*sdk.OAuthV2Response, error) {
	ctx, cancel := context.WithTimeout(ctx, exchangeTimeout)
	defer cancel()
	o := a.oauth
	return sdk.GetOAuthV2ResponseContext(ctx, a.client, o.clientID, o.clientSecret, code, o.callbackURL(), sdk.OAuthOptionAPIURL(a.apiURL.String()))
}

// refusesClient reports whether an exchange failed for the app's own settings.
func refusesClient(err error) bool {
	code := errorCode(err)
	return code == "invalid_client_id" || code == "bad_client_secret"
}
