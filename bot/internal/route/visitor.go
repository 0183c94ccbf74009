package route

import (
	"context"

	"github.com/rollbot/rollbot/bot/internal/store"
)

// readVisitor asks the store once for each request.
func (c *Call) readVisitor(ctx context.Context) (err error) {
	if c.visitor == (store.Visitor{}) {
		c.visitor, err = c.router.Store.Visitor(ctx, c.Player, c.Channel.Server())
	}
	return err
}

// Display returns the asker's display. Emoji will do if the store cannot say.
func (c *Call) Display(ctx context.Context) store.Display {
	if c.readVisitor(ctx) != nil {
		return store.EmojiDisplay
	}
	return c.visitor.Display
}

// recordVisit has the server's open puzzles guarded wherever the asker is outside one.
func (c *Call) recordVisit(ctx context.Context) error {
	if err := c.readVisitor(ctx); err != nil || c.visitor.Known {
		return err
	}
	return c.router.Store.RecordVisit(ctx, c.Player, c.Channel.Server())
}
