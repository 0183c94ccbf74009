package players

import (
	"context"
	"slices"

	"github.com/rollbot/rollbot/bot/chat"
	"github.com/rollbot/rollbot/bot/internal/button"
	"github.com/rollbot/rollbot/bot/internal/route"
	"github.com/rollbot/rollbot/bot/internal/store"
	"github.com/rollbot/rollbot/bot/internal/view"
	"github.com/rollbot/rollbot/solver/english"
)

const optDisplay chat.OptionName = "display"

var displays = []store.Display{store.EmojiDisplay, store.PictureDisplay, store.TextDisplay}

var displayMeanings = map[store.Display]string{
	store.EmojiDisplay:   "emoji, or a picture where they do not fit",
	store.PictureDisplay: "pictures",
	store.TextDisplay:    "plain text, with coordinates and narrated moves",
}

// Settings is /settings.
type Settings struct{ Store *store.Store }

// Register adds the feature to a registry.
func (f Settings) Register(r *route.Registry) {
	option := chat.Option{Name: optDisplay, Summary: "How boards are shown to you"}
	for _, display := range displays {
		option.Choices = append(option.Choices, string(display))
	}
	r.Add(route.Command{
		Name: "settings", Summary: "Choose emoji, pictures, or plain text for screen readers", Options: []chat.Option{option}, Run: f.settings,
	})
	route.OnButton(r, f.choose)
}

func (f Settings) settings(ctx context.Context, c *route.Call, args route.Args) error {
	if chosen := args.Text(optDisplay); chosen != "" {
		return f.choose(ctx, c, button.Display{Display: store.Display(chosen)})
	}
	visitor, err := f.Store.Visitor(ctx, c.Player, c.Channel.Server())
	if err != nil {
		return err
	}
	return c.Send(ctx, chat.Private, settingsMessage(visitor.Display, c.Surface))
}

func (f Settings) choose(ctx context.Context, c *route.Call, b button.Display) error {
	if !slices.Contains(displays, b.Display) {
		return route.ErrOutdated
	}
	server := c.Channel.Server()
	if c.Surface.IsGuest() {
		server = "" // the setting goes with the account, and must not go with this server's data
	}
	if err := f.Store.SetDisplay(ctx, server, c.Player, b.Display); err != nil {
		return err
	}
	return c.Send(ctx, c.Audience(), settingsMessage(b.Display, c.Surface))
}

func settingsMessage(current store.Display, on chat.Surface) chat.Message {
	var buttons []chat.Button
	for _, display := range displays {
		choice := button.New(english.Capitalise(string(display)), button.Replacing(&button.Display{Display: display}, on))
		choice.Primary = display == current
		buttons = append(buttons, choice)
	}
	body := []chat.Block{view.Lead("Your boards are shown as "+displayMeanings[current], ".")}
	if !on.IsGuest() {
		body = append(body, view.Say("%s shows the daily puzzle that way too.", on.Spell("daily show")))
	}
	return chat.Message{Body: body, Buttons: [][]chat.Button{buttons}}
}
