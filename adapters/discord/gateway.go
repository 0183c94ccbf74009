package discord

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"time"

	"github.com/bwmarrin/discordgo"
	"github.com/gorilla/websocket"

	"github.com/rollbot/rollbot/adapters/internal/delay"
	"github.com/rollbot/rollbot/bot"
)

const (
	intents = discordgo.IntentGuilds | discordgo.IntentGuildMessages | discordgo.IntentDirectMessages

	// spareIdentifies is the part of the day's allowance that is never spent.
	spareIdentifies = 50
)

var (
	errSharding = errors.New("the bot is in too many servers for one gateway connection. Set DISCORD_PUBLIC_KEY to take interactions over HTTP")
	errIntents  = errors.New("the gateway refused the bot's intents, none of which is privileged. Check the Bot page of the Developer Portal, or upgrade Rollbot")

	// fatalCloses are the close codes after which Discord forbids reconnecting.
	fatalCloses = map[int]error{
		4004: errBadToken,
		4010: errSharding,
		4011: errSharding,
		4012: errors.New("the gateway no longer speaks this version. Upgrade Rollbot"),
		4013: errIntents,
		4014: errIntents,
	}
)

// stayConnected keeps a gateway connection until ctx ends. It does the
// reconnecting itself, because discordgo would go on after a fatal close code.
func (a *Adapter) stayConnected(ctx context.Context, handle bot.Handler) error {
	var current *session
	waits := backoff{timing: a.timing}
	for ctx.Err() == nil {
		if current == nil {
			if !a.awaitAllowance(ctx) {
				break
			}
			current = newSession(a.api, func(event *discordgo.Event) { a.dispatch(ctx, event, handle) })
		}
		err := current.open(ctx)
		if closed, ok := errors.AsType[*websocket.CloseError](err); ok && fatalCloses[closed.Code] != nil {
			return fmt.Errorf("the gateway closed with code %d: %w", closed.Code, fatalCloses[closed.Code])
		}
		if err == nil {
			began := time.Now()
			a.connected.Store(true)
			a.log.Info("connected to the gateway")
			err = current.wait(ctx)
			a.connected.Store(false)
			// Only a connection that lasted resets the waits: a flapping one
			// spends identifies too.
			if time.Since(began) > a.timing.maxBackoff {
				waits.last = 0
			}
		} else {
			// A session that failed to open may hold its own lock for ever, or be
			// past resuming. A new one also sees the close code of an identify.
			current = nil
		}
		if ctx.Err() == nil {
			wait := waits.next()
			a.log.Warn("not connected to the gateway", "error", err, "retry_in", wait)
			delay.Sleep(ctx, wait)
		}
	}
	return nil
}

// awaitAllowance waits, if the day's identifies are nearly spent, until Discord
// renews them. Back-off cannot see a process that is restarted in a loop, and
// spending them all resets the token. It reports whether ctx is still alive.
func (a *Adapter) awaitAllowance(ctx context.Context) bool {
	var gateway discordgo.GatewayBotResponse
	err := a.api.get(ctx, "/gateway/bot", &gateway)
	if limit := gateway.SessionStartLimit; err == nil && limit.Total > 0 && limit.Remaining <= spareIdentifies {
		wait := time.Duration(limit.ResetAfter) * time.Millisecond
		a.log.Error("the bot has connected too often today; waiting so that its token is not reset", "retry_in", wait)
		return delay.Sleep(ctx, wait)
	}
	return ctx.Err() == nil
}

// dispatch runs on the socket's reader, in order, so it never waits.
func (a *Adapter) dispatch(ctx context.Context, event *discordgo.Event, handle bot.Handler) {
	start := func(work func(context.Context)) { a.inFlight.Start(func() { a.protect(ctx, work) }) }
	switch event.Type {
	case "INTERACTION_CREATE":
		start(func(ctx context.Context) {
			if in, ok := decode[interaction](a, event); ok {
				a.interact(ctx, &responder{api: a.api, in: &in}, handle)
			}
		})
	case "MESSAGE_CREATE":
		start(func(ctx context.Context) {
			if m, ok := decode[message](a, event); ok {
				a.hear(ctx, m, handle)
			}
		})
	case "READY":
		if hello, ok := decode[ready](a, event); ok {
			a.self.CompareAndSwap(nil, &hello.identity)
			a.servers.replace(hello.Servers)
		}
	case "GUILD_CREATE":
		if joined, ok := decode[server](a, event); ok {
			a.servers.join(joined.ID)
		}
	case "GUILD_DELETE":
		if left, ok := decode[server](a, event); ok && !left.Unavailable {
			a.servers.leave(left.ID)
		}
	}
}

type ready struct {
	identity
	Servers []server `json:"guilds"`
}

func decode[T any](a *Adapter, event *discordgo.Event) (decoded T, ok bool) {
	err := json.Unmarshal(event.RawData, &decoded)
	if err != nil {
		a.log.Warn("cannot read an event", "event", event.Type, "error", err)
	}
	return decoded, err == nil
}
