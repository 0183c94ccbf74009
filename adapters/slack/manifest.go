package slack

import (
	"bytes"
	"encoding/json"
	"errors"
	"net/url"
	"strings"

	sdk "github.com/slack-go/slack"

	"github.com/rollbot/rollbot/bot/chat"
)

const (
	appName = "Rollbot"
	// rootCommand reaches every command. Names are shared with other apps and with
	// Slack's own, such as /help, so only headline commands get theirs.
	rootCommand = "/puzzle"
)

// scopes are those in use; docs/slack.md gives the reason for each.
var scopes = []string{
	"app_mentions:read", "channels:history", "channels:read", "chat:write", "commands", "files:read", "files:write",
	"groups:history", "groups:read", "im:history", "im:write", "mpim:history", "mpim:read", "users:read",
}

var events = []string{"app_mention", "app_uninstalled", "channel_id_changed", "message.im", "tokens_revoked", "user_change"}

// Manifest returns the JSON from which Slack creates the app. The request URL is
// where [Adapter.HTTPHandler] is served, or empty for Socket Mode. One that ends
// in [EventsPath] also lets other workspaces install the app.
func Manifest(catalog chat.Catalog, requestURL string) ([]byte, error) {
	switch u, err := url.Parse(requestURL); {
	case requestURL == "":
	case err != nil || u.Scheme != "https" || u.Host == "":
		return nil, errors.New("the request URL must be https, such as https://example.com/slack/events")
	case u.Path == "" || u.Path == "/": // nothing is served there
		requestURL = u.JoinPath(EventsPath).String()
	}
	manifest := sdk.Manifest{
		Metadata: sdk.ManifestMetadata{MajorVersion: 1},
		Display:  sdk.Display{Name: appName, Description: "Solves rolling-ball mazes and queen captures, and sets a daily puzzle"},
		Features: sdk.Features{
			AppHome:       sdk.AppHome{MessagesTabEnabled: true},
			BotUser:       sdk.BotUser{DisplayName: appName, AlwaysOnline: true},
			SlashCommands: slashCommands(catalog.Commands, requestURL),
		},
		OAuthConfig: sdk.OAuthConfig{Scopes: sdk.OAuthScopes{Bot: scopes}},
		Settings: sdk.Settings{
			SocketModeEnabled:  requestURL == "",
			Interactivity:      &sdk.Interactivity{IsEnabled: true, RequestUrl: requestURL},
			EventSubscriptions: &sdk.EventSubscriptions{RequestUrl: requestURL, BotEvents: events},
		},
	}
	if publicURL, ok := strings.CutSuffix(requestURL, EventsPath); ok {
		manifest.OAuthConfig.RedirectUrls = []string{publicURL + callbackPath}
	}
	for _, action := range catalog.Actions {
		manifest.Features.Shortcuts = append(manifest.Features.Shortcuts, sdk.Shortcut{
			Type: sdk.MessageShortcut, CallbackID: string(action.ID), Name: action.Label, Description: action.Summary,
		})
	}

	// The SDK leaves this setting out when it is false, and people could then not
	// write to the bot.
	type appHome struct {
		sdk.AppHome
		ReadOnly bool `json:"messages_tab_read_only_enabled"`
	}
	type features struct {
		sdk.Features
		AppHome appHome `json:"app_home"`
	}
	var text bytes.Buffer
	encoder := json.NewEncoder(&text)
	encoder.SetIndent("", "  ")
	encoder.SetEscapeHTML(false)
	err := encoder.Encode(struct {
		sdk.Manifest
		Features features `json:"features"`
	}{manifest, features{manifest.Features, appHome{AppHome: manifest.Features.AppHome}}})
	return text.Bytes(), err
}

func slashCommands(commands []chat.Command, requestURL string) []sdk.ManifestSlashCommand {
	var slash []sdk.ManifestSlashCommand
	add := func(name, summary, hint string) {
		// Escaping is what turns a mention into an id.
		slash = append(slash, sdk.ManifestSlashCommand{
			Command: name, Description: summary, UsageHint: hint, ShouldEscape: true, Url: requestURL,
		})
	}
	var names []string
	for _, command := range commands {
		names = append(names, command.Name)
		if command.Headline {
			add("/"+command.Name, command.Summary, usage(command))
		}
	}
	add(rootCommand, "Solve, check and play puzzles", strings.Join(names, " | "))
	return slash
}

// usage lists a command's options as they are typed, with the one that needs no
// name last.
func usage(command chat.Command) string {
	var named, bare []string
	for _, option := range command.Options {
		name := string(option.Name)
		switch {
		case option.Type == chat.FileOption: // A slash command carries no file.
		case option.Type == chat.SwitchOption:
			named = append(named, "["+name+"]")
		case len(option.Choices) > 0:
			named = append(named, "["+name+":"+strings.Join(option.Choices, "|")+"]")
		case bare == nil:
			bare = []string{"[" + name + "]"}
		}
	}
	return strings.Join(append(named, bare...), " ")
}

// speller returns a [chat.Surface.Spell] for the commands.
func speller(commands []chat.Command) func(string) string {
	headline := map[string]bool{}
	for _, command := range commands {
		headline[command.Name] = command.Headline
	}
	return func(command string) string {
		if name, _, _ := strings.Cut(command, " "); headline[name] {
			return "/" + command
		}
		return strings.TrimSpace(rootCommand + " " + command)
	}
}
