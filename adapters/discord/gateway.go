package discord

import (
	"context"
	"net/http"

	"github.com/bwmarrin/discordgo"

	"github.com/rollbot/rollbot/adapters/discord/internal/gateway"
	"github.com/rollbot/rollbot/adapters/discord/internal/rest"
	"github.com/rollbot/rollbot/bot/chat"
)

// runGateway takes events from the gateway until ctx ends.
func (a *Adapter) runGateway(ctx context.Context, handle chat.Handler) error {
	var found discordgo.GatewayBotResponse
	err := a.retry(ctx, "not connected to the gateway", func() error {
		return a.api.Do(ctx, rest.Call{Method: http.MethodGet, Path: "/gateway", Result: &found, Priority: rest.Exempt})
	})
	if err != nil {
		return err
	}
	return a.gateway.Run(ctx, found.URL, func(event gateway.Event) { a.dispatch(ctx, event, handle) })
}

// dispatch runs on the socket's reader, in order, so it never waits.
func (a *Adapter) dispatch(ctx context.Context, event gateway.Event, handle chat.Handler) {
	start := func(work func(context.Context)) { a.inFlight.Start(func() { a.protect(ctx, work) }) }
	switch event.Name {
	case "INTERACTION_CREATE":
		start(func(ctx context.Context) {
			if in, ok := decode[interaction](a, event); ok && a.isNew(in.ID) {
				a.handleInteraction(ctx, &responder{api: a.api, in: &in}, handle)
			}
		})
	case "MESSAGE_CREATE":
		start(func(ctx context.Context) {
			if m, ok := decode[message](a, event); ok && a.isAddressed(m) && a.isNew(m.ID) {
				a.handleMessage(ctx, m, handle)
			}
		})
	case "READY":
		if self, ok := decode[identity](a, event); ok {
			a.account.self.CompareAndSwap(nil, &self)
		}
	case "GUILD_CREATE":
		if joined, ok := decode[server](a, event); ok {
			a.news.note(joined.ID, chat.Installed{})
		}
	case "GUILD_DELETE":
		if left, ok := decode[server](a, event); ok && !left.Unavailable {
			a.news.note(left.ID, chat.Removed{})
		}
	}
}

func decode[T any](a *Adapter, event gateway.Event) (T, bool) {
	decoded, err := gateway.DataOf[T](event)
	if err != nil {
		a.log.Warn("cannot read an event", "event", event.Name, "error", err)
	}
	return decoded, err == nil
}
