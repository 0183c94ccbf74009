package slacktest

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"net/http"
	"net/url"
	"slices"
	"strings"
	"time"
)

const (
	oauthAccess = "oauth.v2.access"
	codeLife    = 10 * time.Minute
	// uninstalled is what a bot token gets once the app has been removed.
	uninstalled = "account_inactive"
)

// Consent is how an installer answers Slack's page.
type Consent uint8

// The answers.
const (
	Allow Consent = iota
	Cancel
	// AllowOrganisation installs the app in a whole Enterprise organisation.
	AllowOrganisation
	// AllowRotating installs an app that has token rotation on.
	AllowRotating
)

// consent is what a code stands for.
type consent struct {
	Consent
	workspace   *state
	scopes      []string
	redirectURI string
	given       time.Time
	used        bool
}

// Callback is a browser that Slack has sent back to the app.
type Callback struct {
	// URL is under the app's public address.
	URL     *url.URL
	Cookies []*http.Cookie
}

// Install has somebody add the app that listens at an origin.
func (s *Server) Install(ctx context.Context, origin string) error {
	callback, err := s.Authorize(ctx, origin, Allow)
	if err != nil {
		return err
	}
	status, page, err := callback.Follow(ctx, origin)
	if err == nil && status != http.StatusOK {
		err = fmt.Errorf("the app answered %d: %s", status, page)
	}
	return err
}

// Authorize has somebody open /slack/install at an origin, and answer Slack's page.
func (s *Server) Authorize(ctx context.Context, origin string, answer Consent) (Callback, error) {
	reply, _, err := browse(ctx, origin+"/slack/install", nil) //nolint:bodyclose // browse has closed it
	if err != nil {
		return Callback{}, err
	}
	page, err := reply.Location()
	if err != nil {
		return Callback{}, err
	}
	asked := page.Query()
	back, err := url.Parse(asked.Get("redirect_uri"))
	switch {
	case !strings.HasPrefix(page.String(), s.http.URL+"/oauth/v2/authorize?"):
		return Callback{}, fmt.Errorf("the installer was sent to %s", page)
	case asked.Get("client_id") != ClientID || asked.Get("scope") == "":
		return Callback{}, errors.New("the client id is wrong, or no scope is asked for")
	case err != nil || back.Scheme != "https":
		return Callback{}, errors.New("the redirect_uri is not https")
	}
	query := url.Values{"state": {asked.Get("state")}, "error": {"access_denied"}}
	if answer != Cancel {
		defer s.lock()()
		code := s.newID("secret")
		s.codes[code] = &consent{answer, s.state, strings.Split(asked.Get("scope"), ","), back.String(), s.config.Now(), false}
		query = url.Values{"state": query["state"], "code": {code}}
	}
	back.RawQuery = query.Encode()
	return Callback{back, reply.Cookies()}, nil
}

// Follow opens the callback at an origin, as a proxy at the public address would.
func (c Callback) Follow(ctx context.Context, origin string) (status int, page string, err error) {
	reply, page, err := browse(ctx, origin+c.URL.RequestURI(), c.Cookies) //nolint:bodyclose // browse has closed it
	if err != nil {
		return 0, "", err
	}
	return reply.StatusCode, page, nil
}

// browse follows no redirect.
func browse(ctx context.Context, address string, cookies []*http.Cookie) (*http.Response, string, error) {
	request, err := http.NewRequestWithContext(ctx, http.MethodGet, address, nil)
	if err != nil {
		return nil, "", err
	}
	for _, cookie := range cookies {
		request.AddCookie(cookie)
	}
	reply, err := (&http.Transport{DisableKeepAlives: true}).RoundTrip(request)
	if err != nil {
		return nil, "", err
	}
	defer reply.Body.Close()
	page, err := io.ReadAll(reply.Body)
	return reply, string(page), err
}

// serveAccess takes its faults from the first workspace, since it has no token.
func (s *apiServer) serveAccess(w http.ResponseWriter, r *http.Request) {
	id, secret, _ := r.BasicAuth()
	id, secret = cmp.Or(id, r.PostFormValue("client_id")), cmp.Or(secret, r.PostFormValue("client_secret"))
	s.withFaults(w, r, oauthAccess, func(w http.ResponseWriter) {
		defer s.lock()()
		given, reply := s.codes[r.PostFormValue("code")], object{"ok": false}
		switch {
		case id != ClientID:
			reply["error"] = "invalid_client_id"
		case secret != ClientSecret:
			reply["error"] = "bad_client_secret"
		case given == nil || s.config.Now().Sub(given.given) > codeLife:
			reply["error"] = "invalid_code"
		case given.used:
			reply["error"] = "code_already_used"
		case r.PostFormValue("redirect_uri") != given.redirectURI:
			reply["error"] = "bad_redirect_uri"
		default:
			reply = given.redeem()
		}
		writeJSON(w, http.StatusOK, reply)
	})
}

// redeem keeps a token that is still good, and only adds to its scopes.
func (c *consent) redeem() object {
	s := c.workspace
	if c.used = true; s.token == "" || s.tokenFaults[s.token] != "" {
		s.token, s.botUser, s.scopes = s.newID(BotToken+"-"), s.newID("UBOT"), nil
		s.tokens[s.token] = s
	}
	s.scopes = slices.Compact(slices.Sorted(slices.Values(append(s.scopes, c.scopes...))))
	reply := object{
		"ok": true, "access_token": s.token, "token_type": "bot", "scope": strings.Join(s.scopes, ","), "bot_user_id": s.botUser,
		"app_id": "A0ROLLBOT", "team": object{"id": s.teamID, "name": s.teamName}, "enterprise": nil, "is_enterprise_install": false,
		"authed_user": object{"id": UserID("installer")},
	}
	switch c.Consent {
	case AllowOrganisation:
		reply["team"], reply["enterprise"], reply["is_enterprise_install"] = nil, object{"id": "E0ORG", "name": s.teamName}, true
	case AllowRotating:
		reply["access_token"], reply["refresh_token"], reply["expires_in"] = "xoxe."+s.token, s.newID("xoxe-secret"), 43200
	default:
	}
	return reply
}

// RevokeBotToken revokes the bot token, and tells the bot.
func (s *scenario) RevokeBotToken() {
	revoked, _ := s.endInstallation("token_revoked")
	revoked()
}

// Uninstall removes the app from the workspace, and tells the bot with one event.
func (s *scenario) Uninstall() {
	_, removed := s.UninstallQuietly()
	removed()
}

// UninstallQuietly removes the app. It returns the sending of tokens_revoked and
// of app_uninstalled, which may come late, twice, in either order or never.
func (s *scenario) UninstallQuietly() (revoked, removed func()) {
	return s.endInstallation(uninstalled)
}

func (s *scenario) endInstallation(code string) (revoked, removed func()) {
	defer s.lock()()
	s.tokenFaults[s.token] = code
	send := func(eventType string, event object) func() {
		event["type"] = eventType
		r := s.event(eventType, event)
		delete(r.payload, "authorizations")
		return func() { _ = s.deliver(r) } // An event is retried, and never fails.
	}
	return send("tokens_revoked", object{"tokens": object{"bot": []string{s.botUser}}}), send("app_uninstalled", object{})
}
