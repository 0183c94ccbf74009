package slack_test

import (
	"errors"
	"fmt"
	"net/http"
	"net/http/httptest"
	"os"
	"regexp"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/rollbot/rollbot/adapters/adaptertest"
	"github.com/rollbot/rollbot/adapters/slack"
	"github.com/rollbot/rollbot/adapters/slack/slacktest"
	"github.com/rollbot/rollbot/bot"
	"github.com/rollbot/rollbot/bot/bottest"
	"github.com/rollbot/rollbot/bot/chat"
)

const oauthAccess = "oauth.v2.access"

func (h *host) authorize(workspace *slacktest.Server, answer slacktest.Consent) slacktest.Callback {
	h.Helper()
	callback, err := workspace.Authorize(h.Context(), h.first.origin, answer)
	h.must(err)
	return callback
}

// wantPage has the replica that did not begin the install finish it.
func (h *host) wantPage(callback slacktest.Callback, wantStatus int, parts ...string) {
	h.Helper()
	status, page, err := callback.Follow(h.Context(), h.second.origin)
	h.must(err)
	wantNoSecret(h, page)
	if status != wantStatus || slices.ContainsFunc(parts, func(part string) bool { return !strings.Contains(page, part) }) {
		h.Errorf("got %d, want %d and %q, in:\n%s", status, wantStatus, parts, page)
	}
}

func withState(callback slacktest.Callback, state string) slacktest.Callback {
	changed, query := *callback.URL, callback.URL.Query()
	query.Set("state", state)
	changed.RawQuery = query.Encode()
	return slacktest.Callback{URL: &changed, Cookies: []*http.Cookie{{Name: callback.Cookies[0].Name, Value: state}}}
}

func TestInstall(t *testing.T) {
	h := newHost(t)
	workspace := h.fake.NewWorkspace(`<b>Tom & "Jo"</b>`)
	callback := h.authorize(workspace, slacktest.Allow)
	m, _ := readManifest(t, publicURL+slack.EventsPath)
	if address, _, _ := strings.Cut(callback.URL.String(), "?"); !slices.Equal(m.OAuthConfig.RedirectUrls, []string{address}) {
		t.Errorf("the installer returns to %s, and the manifest allows %q", address, m.OAuthConfig.RedirectUrls)
	}
	if c := callback.Cookies[0]; !c.Secure || !c.HttpOnly || c.SameSite != http.SameSiteLaxMode || c.MaxAge != 600 {
		t.Errorf("the cookie is %s", c)
	}
	h.pass(9 * time.Minute)
	h.wantPage(callback, http.StatusOK, "Rollbot is in &lt;b&gt;Tom &amp; &#34;Jo&#34;&lt;/b&gt;", "/puzzle play", "/puzzle daily setup")

	var stored string
	h.must(h.db.QueryRowContext(t.Context(), `SELECT token FROM installations`).Scan(&stored))
	wantNoSecret(t, stored)
	ana := h.person(workspace, "ana")
	ana.Run("stats", nil)
	ana.Await("ana's record")
}

func TestAWrongStateStoresNothing(t *testing.T) {
	h := newHost(t)
	expired := h.authorize(h.fake, slacktest.Allow)
	h.pass(10 * time.Minute)
	good, other := h.authorize(h.fake, slacktest.Allow), h.authorize(h.fake, slacktest.Allow)
	_, oldSignature, _ := strings.Cut(expired.URL.Query().Get("state"), ".")
	for _, callback := range []slacktest.Callback{
		expired,
		{URL: good.URL},
		{URL: good.URL, Cookies: other.Cookies},
		withState(good, ""),
		withState(good, "made-up"),
		withState(good, "9999999999."+oldSignature),
	} {
		h.wantPage(callback, http.StatusBadRequest, "no longer good", publicURL+"/slack/install")
	}
	if calls := h.fake.Calls(oauthAccess); calls > 0 {
		t.Errorf("%d codes were traded", calls)
	}
	h.wantRows("installations", 0)
	h.wantRows("deliveries", 0)

	_, _, err := good.Follow(t.Context(), h.first.origin)
	h.must(err)
	replayed := withState(h.authorize(h.fake.NewWorkspace("club"), slacktest.Allow), good.URL.Query().Get("state"))
	h.wantPage(replayed, http.StatusBadRequest, "no longer good")
	h.wantRows("installations", 1)
	if calls := h.fake.Calls(oauthAccess); calls != 1 {
		t.Errorf("%d codes were traded with one state", calls)
	}
}

func TestAnInstallThatFailsSaysWhyAndStoresNothing(t *testing.T) {
	h := newHost(t)
	h.wantPage(h.authorize(h.fake, slacktest.Cancel), http.StatusOK, "was not installed", "cancelled", "Add to Slack")
	h.wantPage(h.authorize(h.fake, slacktest.AllowOrganisation), http.StatusBadRequest, "whole organisation")
	h.wantPage(h.authorize(h.fake, slacktest.AllowRotating), http.StatusInternalServerError, "token rotation")
	for _, test := range []struct {
		fault  slacktest.Fault
		status int
		text   string
	}{
		{slacktest.Fault{Code: "invalid_code"}, http.StatusBadRequest, "no longer good"},
		{slacktest.Fault{Code: "bad_client_secret"}, http.StatusInternalServerError, "rollbot doctor"},
		{slacktest.Fault{Status: http.StatusBadGateway, Happened: true}, http.StatusServiceUnavailable, "try again"},
		{slacktest.Fault{}, http.StatusServiceUnavailable, "try again"},
	} {
		test.fault.Method = oauthAccess
		h.fake.Inject(test.fault)
		h.wantPage(h.authorize(h.fake, slacktest.Allow), test.status, test.text)
	}
	h.wantRows("installations", 0)
	h.wantRows("deliveries", 0)
}

func TestAWrongKeyStopsTheStart(t *testing.T) {
	h := newHost(t)
	h.install("club")
	config := h.config()
	config.TokenKey = strings.Repeat("ab", 32)
	adapter, err := slack.New(config)
	h.must(err)
	_, err = bot.Open(t.Context(), bot.Config{DatabaseURL: h.databaseURL, Platforms: []chat.Platform{adapter.Platform()}})
	if _, ok := errors.AsType[*bot.InputError](err); !ok || !strings.Contains(err.Error(), "TOKEN_KEY") {
		t.Errorf("got %v", err)
	}
	h.wantRows("installations", 1)
}

func TestATokenInAnothersRowIsNotUsed(t *testing.T) {
	h := newHost(t)
	club, home := h.withDaily("club"), h.withDaily("home")
	_, err := h.db.ExecContext(t.Context(), `UPDATE installations SET token = (SELECT token FROM installations WHERE server = $1)`,
		"slack/"+club.Place(general).Server)
	h.must(err)
	h.tick(h.newReplica(), 0)
	h.tick(h.second, day)
	h.wantPosts(club, "Daily puzzle #2", 1)
	h.wantPosts(home, "Daily puzzle #2", 0)
	h.wantRows("removals", 0)
	h.wantFaults(h.config(), "TOKEN_KEY does not decrypt it.*/slack/install")
}

func TestOAuthSettingsAreChecked(t *testing.T) {
	whole := slack.Config{
		ClientID: slacktest.ClientID, ClientSecret: slacktest.ClientSecret, SigningSecret: slacktest.SigningSecret,
		PublicURL: publicURL, TokenKey: strings.ToUpper(tokenKey), APIURL: "http://127.0.0.1:1/api",
	}
	for want, change := range map[string]func(*slack.Config){
		"also set SLACK_CLIENT_ID":             func(c *slack.Config) { c.ClientID = "" },
		"also set PUBLIC_URL, TOKEN_KEY":       func(c *slack.Config) { c.PublicURL, c.TokenKey = "", "" },
		"also set SLACK_SIGNING_SECRET":        func(c *slack.Config) { c.SigningSecret = "" },
		"SLACK_BOT_TOKEN is for one workspace": func(c *slack.Config) { c.BotToken = slacktest.BotToken },
		"unset SLACK_APP_TOKEN":                func(c *slack.Config) { c.AppToken = slacktest.AppToken },
		"TOKEN_KEY must be 64":                 func(c *slack.Config) { c.TokenKey = tokenKey[:32] },
		"64 hexadecimal digits":                func(c *slack.Config) { c.TokenKey = tokenKey + "zz" },
		"PUBLIC_URL must be an https":          func(c *slack.Config) { c.PublicURL = "http://rollbot.example.com" },
		"such as https://":                     func(c *slack.Config) { c.PublicURL = "rollbot.example.com" },
		"leave /slack/oauth out":               func(c *slack.Config) { c.PublicURL += "/slack/oauth/" },
		"no user, ? or #":                      func(c *slack.Config) { c.PublicURL += "?a=b" },
	} {
		config := whole
		change(&config)
		_, err := slack.New(config)
		if err == nil || !strings.Contains(err.Error(), want) {
			t.Fatalf("got %v, want an error with %q", err, want)
		}
		wantNoSecret(t, err.Error())
	}

	whole.BotToken = slacktest.BotToken
	strayKey, strayClient := whole, whole
	strayKey.ClientID, strayKey.ClientSecret, strayClient.TokenKey = "", "", ""
	for _, config := range []slack.Config{strayKey, strayClient} {
		if adapter, err := slack.New(config); err != nil || len(adapter.Pages()) > 0 {
			t.Errorf("stray settings beside a bot token gave %v, or pages", err)
		}
	}
}

func TestInstallersAreSentToSlack(t *testing.T) {
	adapter, err := slack.New(slack.Config{ClientID: "1", ClientSecret: "2", SigningSecret: "3", PublicURL: publicURL + "/bot", TokenKey: tokenKey})
	if err != nil {
		t.Fatal(err)
	}
	reply := httptest.NewRecorder() // The page makes no call, and nothing follows it.
	adapter.Pages()["/slack/install"](reply, httptest.NewRequestWithContext(t.Context(), http.MethodGet, "/slack/install", nil))
	const want = "https://slack.com/oauth/v2/authorize?client_id=1&redirect_uri=https%3A%2F%2Frollbot.example.com%2Fbot%2Fslack%2Foauth&scope="
	if got := reply.Header().Get("Location"); reply.Code != http.StatusFound || !strings.HasPrefix(got, want) {
		t.Errorf("got %d and %s", reply.Code, got)
	}
}

// wantFaults runs the doctor, and matches each finding that has a fix.
func (h *host) wantFaults(config slack.Config, patterns ...string) {
	h.Helper()
	adapter, err := slack.New(config)
	h.must(err)
	_, dailies := bot.Diagnose(h.Context(), h.databaseURL)
	defer bot.InspectInstallations(h.Context(), h.databaseURL, adapter.Platform())()
	var faults []string
	for _, finding := range adapter.Diagnose(h.Context(), dailies) {
		if wantNoSecret(h, fmt.Sprint(finding)); finding.Advice != "" {
			faults = append(faults, fmt.Sprint(finding))
		}
	}
	for _, pattern := range patterns {
		if !slices.ContainsFunc(faults, regexp.MustCompile(pattern).MatchString) {
			h.Errorf("nothing is like %q", pattern)
		}
	}
	if len(faults) != len(patterns) {
		h.Errorf("got %q, want %q", faults, patterns)
	}
}

func TestDiagnoseManyWorkspaces(t *testing.T) {
	h := newHost(t)
	h.wantFaults(h.config())
	kicked, short, gone, left := h.withDaily("kicked"), h.install("short"), h.install("gone"), h.withDaily("left")
	h.wantFaults(h.config())

	wrong := h.config()
	wrong.ClientSecret, wrong.TokenKey = "wrong", strings.Repeat("ab", 32)
	h.wantFaults(wrong, "bad_client_secret.*SLACK_CLIENT_SECRET", "TOKEN_KEY is not the key")

	kicked.Kick(general)
	short.RevokeScope("files:write")
	gone.UninstallQuietly()
	left.Uninstall()
	h.wantFaults(h.config(), "not in this channel", "missing files:write.*/slack/install", "account_inactive") // one that is known to have left is no fault
	h.wantRows("installations", 3)
}

func TestAReleasedStoresTokenStillSignsIn(t *testing.T) {
	h := newHost(t)
	data, err := os.ReadFile("../../bot/testdata/stores/schema4.sqlite")
	h.must(err)
	h.databaseURL = bottest.SQLite(t)
	h.must(os.WriteFile(h.databaseURL, data, 0o600))
	h.deliverTo(h.newReplica())
	ana := h.person(h.fake, "ana")
	ana.Do(adaptertest.Say{Text: "S.G"})
	ana.Await("2 cells")
}

// The doctor does not migrate, so a store from before the move has no installations to lend.
func TestDiagnoseADailyBeforeTheFirstStartWithOAuth(t *testing.T) {
	h := newHost(t)
	adapter, err := slack.New(h.config())
	h.must(err)
	findings := adapter.Diagnose(t.Context(), []chat.Place{h.fake.Place(general)})
	if last := findings[len(findings)-1]; !strings.Contains(last.Subject, slacktest.WorkspaceID) || !strings.Contains(last.Advice, "/slack/install") {
		t.Errorf("got %v", findings)
	}
}
