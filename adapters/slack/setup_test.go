package slack_test

import (
	"encoding/json"
	"fmt"
	"net/http"
	"os"
	"regexp"
	"slices"
	"strings"
	"testing"

	sdk "github.com/slack-go/slack"

	"github.com/rollbot/rollbot/adapters/slack"
	"github.com/rollbot/rollbot/adapters/slack/slacktest"
	"github.com/rollbot/rollbot/bot"
	"github.com/rollbot/rollbot/bot/chat"
)

func TestNewNamesTheWrongSetting(t *testing.T) {
	const loopback = "http://127.0.0.1:1/api"
	for want, config := range map[string]slack.Config{
		"set SLACK_BOT_TOKEN":   {AppToken: slacktest.AppToken, APIURL: loopback},
		"SLACK_SIGNING_SECRET":  {BotToken: slacktest.BotToken, APIURL: loopback},
		"SLACK_BOT_TOKEN holds": {BotToken: slacktest.AppToken, AppToken: slacktest.BotToken, APIURL: loopback},
		"SLACK_APP_TOKEN holds": {BotToken: slacktest.BotToken, AppToken: slacktest.BotToken, APIURL: loopback},
		"SLACK_API_URL":         {BotToken: slacktest.BotToken, AppToken: slacktest.AppToken, APIURL: "127.0.0.1/api"},
	} {
		_, err := slack.New(config)
		if err == nil || !strings.Contains(err.Error(), want) {
			t.Fatalf("got %v, want an error with %q", err, want)
		}
		wantNoSecret(t, err.Error())
	}
}

func readManifest(t *testing.T, requestURL string) (manifest sdk.Manifest, text string) {
	t.Helper()
	data, err := slack.Manifest(bot.Catalog(), requestURL)
	if err == nil {
		err = json.Unmarshal(data, &manifest)
	}
	if err != nil {
		t.Fatal(err)
	}
	return manifest, string(data)
}

func TestManifest(t *testing.T) {
	spell := build(t, setup{}).adapter.Platform().Surface.Spell
	for _, requestURL := range []string{"", "https://example.com/slack/events"} {
		m, text := readManifest(t, requestURL)
		urls := []string{m.Settings.Interactivity.RequestUrl, m.Settings.EventSubscriptions.RequestUrl}
		var names []string
		for _, command := range m.Features.SlashCommands {
			names, urls = append(names, command.Command), append(urls, command.Url)
		}
		if !slices.Equal(slices.Compact(urls), []string{requestURL}) || m.Settings.SocketModeEnabled != (requestURL == "") {
			t.Errorf("for %q, Socket Mode is %t and the URLs are %q", requestURL, m.Settings.SocketModeEnabled, urls)
		}
		for _, command := range bot.Catalog().Commands {
			spelt := spell(command.Name)
			if !slices.Contains(names, strings.Fields(spelt)[0]) || command.Headline != (spelt == "/"+command.Name) {
				t.Errorf("%s is spelt %q, and the manifest has %q", command.Name, spelt, names)
			}
		}
		if !m.Features.AppHome.MessagesTabEnabled || !strings.Contains(text, `"messages_tab_read_only_enabled": false`) {
			t.Error("nobody could write to the bot")
		}
	}
	if _, err := slack.Manifest(bot.Catalog(), "example.com/slack/events"); err == nil {
		t.Error("a URL that Slack would refuse gave no error")
	}
}

func TestEveryScopeIsExplained(t *testing.T) {
	page, err := os.ReadFile("../../docs/slack.md")
	if err != nil {
		t.Fatal(err)
	}
	m, _ := readManifest(t, "")
	for _, scope := range m.OAuthConfig.Scopes.Bot {
		if !strings.Contains(string(page), "`"+scope+"`") {
			t.Errorf("docs/slack.md does not explain %s", scope)
		}
	}
}

func TestDiagnose(t *testing.T) {
	t.Parallel()
	for name, test := range map[string]struct {
		cause func(*slacktest.Server)
		want  []string // in each finding that has a fix
	}{
		"all is well":            {func(*slacktest.Server) {}, nil},
		"scopes hidden":          {(*slacktest.Server).HideScopes, nil},
		"no group conversations": {func(s *slacktest.Server) { s.RevokeScope("mpim:history"); s.RevokeScope("mpim:read") }, nil},
		"bot token":              {(*slacktest.Server).RevokeBotToken, []string{"token_revoked.*SLACK_BOT_TOKEN"}},
		"app token":              {(*slacktest.Server).RevokeAppToken, []string{"token_revoked.*SLACK_APP_TOKEN"}},
		"not a member":           {func(s *slacktest.Server) { s.Kick(general) }, []string{"channel C.*/invite @Rollbot"}},
		"archived":               {func(s *slacktest.Server) { s.Archive(general) }, []string{"channel C.*archived"}},
		"no history": {
			func(s *slacktest.Server) { s.RevokeScope("channels:history") },
			[]string{"missing channels:history.*reinstall"},
		},
		"outage": {
			func(s *slacktest.Server) {
				s.Inject(slacktest.Fault{Method: "auth.test", Status: http.StatusBadGateway})
			},
			[]string{"not checked.*network"},
		},
	} {
		t.Run(name, func(t *testing.T) {
			r := build(t, setup{})
			dailies := []chat.Place{r.fake.Place(general), {Platform: "discord", Channel: "1"}}
			test.cause(r.fake)
			var faults []string
			for _, finding := range r.adapter.Diagnose(t.Context(), dailies) {
				wantNoSecret(t, fmt.Sprint(finding))
				if finding.Advice != "" {
					faults = append(faults, fmt.Sprint(finding))
				}
			}
			matches := func(fault, pattern string) bool { return regexp.MustCompile(pattern).MatchString(fault) }
			if !slices.EqualFunc(faults, test.want, matches) {
				t.Errorf("got %q, want %q", faults, test.want)
			}
			r.wantChannelEmpty()
			if r.fake.Sockets() > 0 {
				t.Error("a socket was opened, which would take a running bot's requests")
			}
		})
	}
}
