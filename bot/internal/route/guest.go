package route

import (
	"context"

	"github.com/rollbot/rollbot/bot/chat"
	"github.com/rollbot/rollbot/bot/internal/view"
)

// InJoinedServer reports whether the request comes from a server that has the bot.
func (c *Call) InJoinedServer() bool { return c.Place.Server != "" && !c.Surface.IsGuest() }

// SeenByChannel reports whether others than the asker will see the reply.
func (c *Call) SeenByChannel() bool { return c.audience == chat.Public && !c.Surface.AlwaysPrivate }

// RefuseGuest is the refusal of what a guest cannot do.
func (c *Call) RefuseGuest() error { return Refuse(view.NeedsMembership("That needs", c.Surface), "") }

// NeedingMembership is [Command.NeedsMembership] for a button, whose message may
// outlast the bot's stay in a server.
func NeedingMembership[T any](handle func(context.Context, *Call, T) error) func(context.Context, *Call, T) error {
	return func(ctx context.Context, c *Call, pressed T) error {
		if c.Surface.IsGuest() {
			return c.RefuseGuest()
		}
		return handle(ctx, c, pressed)
	}
}
