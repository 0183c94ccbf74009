package puzzles

import (
	"context"

	"github.com/rollbot/rollbot/bot/chat"
	"github.com/rollbot/rollbot/bot/internal/route"
	"github.com/rollbot/rollbot/bot/internal/store"
	"github.com/rollbot/rollbot/bot/internal/view"
)

// Show draws a view in the asker's display, and sends it.
func (s Service) Show(ctx context.Context, c *route.Call, audience chat.Audience, v view.View) error {
	display := c.Display(ctx)
	var message chat.Message
	if err := s.work(ctx, c, v.Scene.Puzzle.Spec().Board, func() (err error) {
		message, err = v.Draw(display, c.Surface)
		return err
	}); err != nil {
		return err
	}
	return c.Send(ctx, audience, message)
}

// Animate sends a view with its route as a GIF, unless the asker has chosen text.
func (s Service) Animate(ctx context.Context, c *route.Call, audience chat.Audience, v view.View) error {
	if c.Display(ctx) == store.TextDisplay {
		return s.Show(ctx, c, audience, v)
	}
	message := v.WithoutBoard()
	if err := s.InHeavyLane(ctx, c, func() (err error) {
		message.Picture, err = view.Animation(v.Scene, c.Surface)
		return err
	}); err != nil {
		return err
	}
	return c.Send(ctx, audience, message)
}
