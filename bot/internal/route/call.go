package route

import (
	"context"
	"errors"
	"time"

	"github.com/rollbot/rollbot/bot/chat"
	"github.com/rollbot/rollbot/bot/internal/lanes"
	"github.com/rollbot/rollbot/bot/internal/store"
	"github.com/rollbot/rollbot/bot/internal/view"
	"github.com/rollbot/rollbot/solver/english"
)

// Call is one request being answered.
type Call struct {
	chat.Request
	Channel store.Channel
	Player  store.Player
	// Memory is what the request holds for a file or a large board, until its reply has gone.
	Memory *lanes.Reservation

	router   *Router
	reply    *replier
	audience chat.Audience
	visitor  store.Visitor // zero until it is read
	// topic names the command or button in metrics and logs.
	topic      string
	unrecorded bool
}

// Now returns the bot's time.
func (c *Call) Now() time.Time { return c.router.Now() }

// Spell gives a command as the asker would type it.
func (c *Call) Spell(command string) string { return c.Surface.Spell(command) }

// Args returns arguments for a command that a button or a message action stands for.
func (c *Call) Args(command string, values Values, files []chat.Attachment) Args {
	return c.router.Registry.Args(command, values, files)
}

// Run answers the request as a command.
func (c *Call) Run(ctx context.Context, args Args) error {
	if args.command.Run == nil {
		return ErrOutdated
	}
	return run(ctx, c, args)
}

// Person is the asker, as the store knows people.
func (c *Call) Person() store.Person {
	return store.Person{Player: c.Player, Name: TidyName(c.User.Name)}
}

// PersonOf is somebody whom the asker mentioned, or nobody.
func (c *Call) PersonOf(m chat.Mention) store.Person {
	if m.ID == "" {
		return store.Person{}
	}
	return store.Person{Player: store.NewPlayer(string(c.Place.Platform), m.ID), Name: TidyName(m.Name)}
}

// TidyName makes a user's name one short line.
func TidyName(name string) string {
	const longestName = 80 // Slack's limit; Discord's is lower
	return english.Clip(english.OneLine(name), longestName)
}

// RememberName stores a friend's name, since a form or button holds only their id.
func (c *Call) RememberName(ctx context.Context, friend chat.Mention) error {
	if friend.Name == "" {
		return nil
	}
	return c.router.Store.SaveName(ctx, c.Channel.Server(), c.PersonOf(friend))
}

// LeaveNoTrace keeps the request from being recorded as a visit to its server.
func (c *Call) LeaveNoTrace() { c.unrecorded = true }

// MayStore takes some bytes from the asker's daily allowance, if they are left.
func (c *Call) MayStore(bytes int) bool {
	return c.router.Throttle.allowsStoring(c.Player, bytes, c.Now())
}

// Audience is who is expected to see the reply: the command's audience, or the button's.
func (c *Call) Audience() chat.Audience { return c.audience }

// Expect changes who is expected to see the reply.
func (c *Call) Expect(audience chat.Audience) {
	c.audience = audience
	c.reply.expect(audience)
}

// Acknowledge defers the reply ahead of slow work.
func (c *Call) Acknowledge(ctx context.Context) { c.reply.acknowledge(ctx) }

// Progress shows a line until the reply replaces it.
func (c *Call) Progress(ctx context.Context, text string) { c.reply.progress(ctx, text) }

// Send replies, shortening the message if the surface needs that.
func (c *Call) Send(ctx context.Context, audience chat.Audience, message chat.Message) error {
	return c.reply.send(ctx, audience, view.Fit(message, c.Surface))
}

// Tell sends a reply that is only words.
func (c *Call) Tell(ctx context.Context, audience chat.Audience, body ...chat.Block) error {
	return c.Send(ctx, audience, chat.Message{Body: body})
}

// LogFailure logs an error, if there is one, that the asker need not hear of.
func (c *Call) LogFailure(err error) {
	if err == nil {
		return
	}
	if errors.Is(err, errNotSent) {
		c.router.Observer.ReplyFailed(c.Place.Platform)
	}
	c.router.Log.Error("a request failed", "platform", c.Place.Platform, "topic", c.topic, "error", err)
}
