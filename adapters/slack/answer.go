package slack

import (
	"cmp"
	"context"
	"errors"
	"sync"

	"github.com/rollbot/rollbot/adapters/internal/inflight"
	"github.com/rollbot/rollbot/bot/chat"
)

// answer reads a payload, acknowledges it and hands it to the bot. The delivery
// names its copies, unless the payload has an id of its own.
func (a *Adapter) answer(ctx context.Context, handle chat.Handler, delivery string, read func() (payload, error), acknowledge func()) {
	defer inflight.Recover(a.log)
	received, err := read()
	if err != nil {
		acknowledge()
		a.log.Warn("ignoring an unreadable payload", "error", err)
		return
	}
	ctx, w := context.WithoutCancel(ctx), a.workspace(received.team())
	if event, ok := received.(callback); ok {
		w.answerEvent(ctx, handle, event, acknowledge)
		return
	}
	acknowledge()
	// After any other error, the response URL still takes a reply.
	_, err = w.cachedGrant(ctx)
	request, route := received.translate(w)
	request.Delivery = cmp.Or(request.Delivery, delivery)
	switch {
	case request.Action == nil:
	case errors.Is(err, chat.ErrNotInstalled):
		w.askToInstall(ctx, route)
	default:
		w.answerUser(ctx, handle, request, route)
	}
}

// answerEvent leaves an event unacknowledged for as long as Slack's retry may do better.
func (w *workspace) answerEvent(ctx context.Context, handle chat.Handler, event callback, acknowledge func()) {
	g, err := w.cachedGrant(ctx)
	if err == nil && (event.isRemoval() || event.authorization().UserID != g.Bot) {
		g, err = w.freshGrant(ctx)
	}
	if errors.Is(err, chat.ErrNotInstalled) {
		acknowledge()
		return
	} else if err != nil {
		w.log.Error("cannot take an event", "workspace", w.id, "error", err)
		return
	}
	request, route := event.translate(w)
	switch request.Action.(type) {
	case nil:
		acknowledge()
		return
	case chat.Said:
		acknowledge()
		w.answerUser(ctx, handle, request, route)
		return
	case chat.Removed:
		if !g.hasEnded(ctx) {
			acknowledge()
			return
		}
		w.log.Warn("removed from the workspace", "workspace", w.id)
		err = w.forget(ctx, g)
	}
	// News has no delivery, so that Slack's retry is not dropped as a copy.
	if request.Delivery = ""; err == nil {
		request.Stored = sync.OnceFunc(acknowledge)
	}
	handle(ctx, request, nil)
}

func (w *workspace) answerUser(ctx context.Context, handle chat.Handler, request chat.Request, route route) {
	reply := &responder{workspace: w, route: route, user: string(request.User.ID)}
	if route.unconfirmed != nil {
		if err := reply.confirm(ctx, *route.unconfirmed); err != nil {
			w.log.Warn("cannot confirm a shortcut", "error", err)
		}
		return
	}
	maxWait := w.waits.name
	if route.trigger != "" {
		maxWait = w.waits.triggerName
	}
	w.fillNames(ctx, &request, maxWait)
	handle(ctx, request, reply)
}

// askToInstall answers a workspace that has the commands, but whose token was never stored.
func (w *workspace) askToInstall(ctx context.Context, route route) {
	reply := &responder{workspace: w, route: route}
	advice := note("I am not installed in this workspace. Add me at " + w.oauth.installURL())
	if err := reply.respond(ctx, chat.Private, compose(chat.Message{Body: []chat.Block{advice}}, "")); err != nil {
		w.log.Warn("cannot ask for an install", "error", err)
	}
}
