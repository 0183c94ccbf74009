package e2e

import (
	"testing"
	"time"

	"github.com/rollbot/rollbot/adapters/adaptertest"
	"github.com/rollbot/rollbot/adapters/discord/discordtest"
	"github.com/rollbot/rollbot/adapters/slack/slacktest"
	"github.com/rollbot/rollbot/bot"
)

// platform is a fake, with one name for what each fake does in its own way.
type platform interface {
	adaptertest.Driver
	name() string
	APIURL() string
	// settings turn the platform on, and point it at the fake.
	settings(overHTTP bool) []string
	deliverTo(origins []string)
	place(channel string) bot.Place

	// postAttempts counts the bot's tries at posting in a channel, failed or not.
	postAttempts() int
	failNextPost(mishap)
	hideHistory(channel string)
	// socketsOpened counts the bot's tries at a session, new or resumed.
	socketsOpened() int
	dropSocket()
	stallSocket()
}

// mishap is what a post gets in place of its answer.
type mishap struct {
	happened bool // the post arrives all the same
	status   int
	wait     time.Duration // with a 429
	hang     bool
}

type discordFake struct{ *discordtest.Server }

// newDiscord has no deadline that a busy machine could miss.
func newDiscord(t testing.TB) discordFake {
	d := discordFake{discordtest.New(t)}
	d.SetAnswerDeadline(patience)
	return d
}

func (discordFake) name() string { return "discord" }

func (d discordFake) settings(overHTTP bool) []string {
	settings := []string{"DISCORD_API_URL=" + d.APIURL(), "DISCORD_TOKEN=" + discordtest.Token}
	if overHTTP {
		return append(settings, "DISCORD_PUBLIC_KEY="+d.PublicKey())
	}
	return settings
}

const discordRoute = "/discord/interactions"

func (d discordFake) deliverTo(origins []string) { d.DeliverTo(withPath(origins, discordRoute)...) }

func (d discordFake) place(channel string) bot.Place {
	return d.Place(adaptertest.Seat{Channel: channel})
}

func (d discordFake) postAttempts() int { return d.Stats().Calls[discordtest.Posts] }

func (d discordFake) failNextPost(m mishap) {
	d.Fail(discordtest.Posts, discordtest.Fault{Happened: m.happened, Status: m.status, Wait: m.wait, Hang: m.hang})
}

func (d discordFake) hideHistory(channel string) {
	d.Deny(adaptertest.Seat{Channel: channel}, discordtest.ReadMessageHistory)
}

func (d discordFake) socketsOpened() int { return d.Stats().Identifies + d.Stats().Resumes }
func (d discordFake) dropSocket()        { d.DropSocket() }
func (d discordFake) stallSocket()       { d.StallSocket() }

type slackFake struct{ *slacktest.Server }

// newSlack has no deadline that a busy machine could miss, and room for many
// days' posts in a minute.
func newSlack(t testing.TB) slackFake {
	return slackFake{slacktest.New(t, slacktest.Config{AckDeadline: patience, RateScale: 100})}
}

func (slackFake) name() string { return "slack" }

func (s slackFake) settings(overHTTP bool) []string {
	settings := []string{"SLACK_API_URL=" + s.APIURL(), "SLACK_BOT_TOKEN=" + slacktest.BotToken}
	if overHTTP {
		return append(settings, "SLACK_SIGNING_SECRET="+slacktest.SigningSecret)
	}
	return append(settings, "SLACK_APP_TOKEN="+slacktest.AppToken)
}

const slackRoute = "/slack/events"

func (s slackFake) deliverTo(origins []string)     { s.DeliverTo(withPath(origins, slackRoute)...) }
func (s slackFake) place(channel string) bot.Place { return s.Place(channel) }
func (s slackFake) postAttempts() int              { return s.Calls("chat.postMessage") }

func (s slackFake) failNextPost(m mishap) {
	s.Inject(slacktest.Fault{Method: "chat.postMessage", Happened: m.happened, Status: m.status, RetryAfter: m.wait, Hang: m.hang})
}

func (s slackFake) hideHistory(string) { s.RevokeScope("channels:history") }
func (s slackFake) socketsOpened() int { return s.Calls("apps.connections.open") }
func (s slackFake) dropSocket()        { s.DropSockets() }
func (s slackFake) stallSocket()       { s.StallSockets() }

func withPath(origins []string, path string) (urls []string) {
	for _, origin := range origins {
		urls = append(urls, origin+path)
	}
	return urls
}

// onEachPlatform runs a test in parallel in a world of each platform alone.
func onEachPlatform(t *testing.T, test func(t *testing.T, w *world, p platform)) {
	t.Parallel()
	for name, open := range map[string]func(testing.TB) platform{
		"discord": func(t testing.TB) platform { return newDiscord(t) },
		"slack":   func(t testing.TB) platform { return newSlack(t) },
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			p := open(t)
			test(t, newWorld(t, p), p)
		})
	}
}
