package rounds

import (
	"cmp"
	"context"
	"errors"
	"fmt"

	"github.com/rollbot/rollbot/bot/chat"
	"github.com/rollbot/rollbot/bot/internal/route"
	"github.com/rollbot/rollbot/bot/internal/store"
	"github.com/rollbot/rollbot/bot/internal/view"
	"github.com/rollbot/rollbot/solver/english"
)

// announce tells the channel who changed its daily.
func (f Dailies) announce(ctx context.Context, c *route.Call, d store.Daily, did string) error {
	return c.Tell(ctx, chat.Public, append([]chat.Block{view.Lead(view.Someone(c.Person().Name)+" "+did, ".")}, f.describe(ctx, c, d)...)...)
}

func (f Dailies) describe(ctx context.Context, c *route.Call, d store.Daily) []chat.Block {
	switch d.State {
	case store.Off:
		return []chat.Block{view.Say("%s starts it again.", c.Spell("daily setup"))}
	case store.Paused:
		return []chat.Block{setUpLine(d), view.Say("It is paused until %s.", c.Spell("daily resume"))}
	default:
		if d.AwaitsServer() {
			return []chat.Block{setUpLine(d)}
		}
		if number, err := f.Store.Undelivered(ctx, d.Channel); err == nil {
			return []chat.Block{setUpLine(d), view.Say("Next post: #%d, as soon as I can.", number)}
		}
		if !d.NextAt.After(c.Now()) {
			return []chat.Block{setUpLine(d), view.Say("Next post: any moment now.")}
		}
		return []chat.Block{setUpLine(d), view.SayWhen("Next post:", d.NextAt, d.Zone)}
	}
}

func setUpLine(d store.Daily) chat.Line {
	line := view.Say("%s at %s %s. Kind: %s. Level: %s.", english.Capitalise(d.Days.String()), d.Time, d.Zone,
		describeGenres(d.Genres), cmp.Or(d.Level, "rising through the week"))
	if d.Display == store.PictureDisplay {
		line = append(line, chat.Span{Text: " Boards are pictures."})
	}
	if d.Role != "" {
		line = append(line, chat.Span{Text: " Each post pings a role."})
	}
	return line
}

func (f Dailies) status(ctx context.Context, c *route.Call, _ route.Args) error {
	d, err := f.existingDaily(ctx, c)
	if err != nil {
		return err
	}
	body := []chat.Block{view.Lead("The daily puzzle is "+string(d.State), ".")}
	if d.State == store.On && d.Failure.Cause != "" {
		body = []chat.Block{
			view.Lead("The daily puzzle is paused", "."),
			view.Say("It paused itself. %s %s It resumes by itself once that is done.", d.Failure.Cause, d.Failure.Advice),
		}
	}
	last, err := f.Store.LatestDaily(ctx, c.Channel)
	switch {
	case errors.Is(err, store.ErrNotFound):
	case err != nil:
		return err
	case !last.PostedAt.IsZero():
		body = append(body, view.SayWhen(fmt.Sprintf("Last post: #%d,", last.Number), last.PostedAt, d.Zone))
	}
	if !last.UnconfirmedAt.IsZero() {
		body = append(body, view.Say("I could not check that #%d arrived. Let me read this channel's history.", last.Number))
	}
	return c.Tell(ctx, chat.Private, append(body, f.describe(ctx, c, d)...)...)
}
