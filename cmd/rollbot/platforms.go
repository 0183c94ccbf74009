package main

import (
	"context"
	"log/slog"
	"net/http"

	"github.com/rollbot/rollbot/adapters/discord"
	"github.com/rollbot/rollbot/adapters/slack"
	"github.com/rollbot/rollbot/bot"
	"github.com/rollbot/rollbot/bot/chat"
)

const howToSetTokens = "Set DISCORD_TOKEN for Discord, or SLACK_BOT_TOKEN and SLACK_APP_TOKEN for Slack, in the environment or in .env."

// adapter is what Discord's and Slack's have in common.
type adapter interface {
	Platform() chat.Platform
	Run(context.Context, chat.Handler) error
	HTTPHandler(chat.Handler) http.Handler
	Ready() bool
	Diagnose(context.Context, []chat.Place) []chat.Finding
}

// platform is one that the settings ask for.
type platform struct {
	adapter
	name  string
	route string                      // where it takes requests in HTTP mode
	pages map[string]http.HandlerFunc // for browsers, by path
	// fault says what is wrong with its settings, in which case the adapter
	// must not be used.
	fault error
}

// platforms returns each platform that has any setting at all, so that one
// which is half set up is reported and not ignored.
func (s settings) platforms(logger *slog.Logger) (platforms []platform) {
	if c := s.discord; c.Token != "" || c.PublicKey != "" || c.GuildID != "" {
		p := platform{name: "Discord", route: "/discord/interactions"}
		c.Catalog, c.Logger = bot.Catalog(), logger
		p.adapter, p.fault = discord.New(c)
		platforms = append(platforms, p)
	}
	if c := s.slack; c.BotToken != "" || c.AppToken != "" || c.SigningSecret != "" || c.UsesOAuth() {
		p := platform{name: "Slack", route: slack.EventsPath}
		c.Catalog, c.Logger = bot.Catalog(), logger
		if app, err := slack.New(c); err != nil {
			p.fault = err
		} else {
			p.adapter, p.pages = app, app.Pages()
		}
		platforms = append(platforms, p)
	}
	return platforms
}
