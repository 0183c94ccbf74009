package route

import (
	"context"
	"log/slog"
	"sync/atomic"
	"time"

	"github.com/rollbot/rollbot/bot/chat"
	"github.com/rollbot/rollbot/bot/internal/button"
	"github.com/rollbot/rollbot/bot/internal/lanes"
	"github.com/rollbot/rollbot/bot/internal/store"
)

// maxInFlight bounds the memory that waiting requests can take.
const maxInFlight = 2048

// Router admits requests, and answers each through its registry.
type Router struct {
	Registry *Registry
	Store    *store.Store
	Lanes    *lanes.Lanes
	Throttle *Throttle
	Observer Observer
	Log      *slog.Logger
	Now      func() time.Time

	inFlight atomic.Int64
}

// An Observer keeps a router's metrics.
type Observer interface {
	// Finished is told of each request. Acknowledged is zero if it never was.
	Finished(platform chat.PlatformID, topic string, outcome Outcome, start, acknowledged time.Time)
	ReplyFailed(chat.PlatformID)
}

// InFlight counts the requests that are being answered.
func (r *Router) InFlight() int { return int(r.inFlight.Load()) }

// Handle answers a request. It acknowledges in time however busy the bot is, and
// a panic costs only this reply.
func (r *Router) Handle(ctx context.Context, request chat.Request, responder chat.Responder) {
	start := time.Now()
	player := store.NewPlayer(string(request.Place.Platform), string(request.User.ID))
	c := &Call{
		Request: request, Channel: store.ChannelAt(request.Place), Player: player, Memory: r.Lanes.NewReservation(string(player)),
		router: r, reply: newReplier(ctx, responder, request.Age), topic: "unknown",
	}
	outcome := Answered
	if err := Recover(func() error { return r.admit(ctx, c) }); err != nil {
		var apology chat.Message
		if apology, outcome = explainError(err); outcome == Failed {
			c.LogFailure(err)
		}
		c.LogFailure(Recover(func() error { return c.Send(ctx, chat.Private, apology) }))
	}
	c.Memory.Release()
	r.Observer.Finished(c.Place.Platform, c.topic, outcome, start, c.reply.stop())
	r.Log.Debug("request", "platform", c.Place.Platform, "topic", c.topic, "result", outcome, "took", time.Since(start))

	if served := outcome == Answered || outcome == Refused; served && c.InJoinedServer() && !c.unrecorded {
		c.LogFailure(c.recordVisit(ctx))
	}
}

// admit dispatches a request unless it is a copy, or one too many.
func (r *Router) admit(ctx context.Context, c *Call) error {
	r.Lanes.Arrive()
	defer r.inFlight.Add(-1)
	if r.inFlight.Add(1) > maxInFlight {
		return lanes.ErrBusy
	}
	if c.Delivery != "" {
		first, err := r.Store.FirstDelivery(ctx, string(c.Place.Platform)+"/"+c.Delivery, r.Now())
		if err == nil && !first {
			c.topic, c.unrecorded = "duplicate", true
			return nil
		}
		// If the store cannot say, answering twice is better than never.
	}
	_, pressed := c.Action.(chat.Pressed)
	if !r.Throttle.allows(c.Player, pressed, r.Now()) {
		return Refuse("Slow down a little.", "Try again in a few seconds.")
	}
	return r.Registry.dispatch(ctx, c)
}

func (r *Registry) dispatch(ctx context.Context, c *Call) error {
	switch action := c.Action.(type) {
	case chat.Invoked:
		if _, ok := findCommand(r.commands, action.Command); !ok {
			return r.unknownCommand(action.Command, c.Spell)
		}
		args := r.Args(action.Command, action.Options, action.Files)
		args.mentions = action.Mentions
		return run(ctx, c, args)
	case chat.Typed:
		return r.runTyped(ctx, c, action)
	case chat.Said:
		return r.runTyped(ctx, c, chat.Typed{Line: r.AsLine(action.Text), Mentions: action.Mentions, Files: action.Files})
	case chat.Pressed:
		return r.press(ctx, c, action.Button)
	case chat.Submitted:
		return r.press(ctx, c, action.Form)
	case chat.Picked:
		for _, offered := range r.actions {
			if offered.ID == action.Action {
				c.topic = offered.Label
				c.Expect(offered.Audience)
				return offered.Run(ctx, c, action)
			}
		}
	}
	return ErrOutdated
}

func (r *Registry) runTyped(ctx context.Context, c *Call, typed chat.Typed) error {
	args, err := r.ReadLine(typed.Line, c.Spell)
	if err != nil {
		return err
	}
	args.mentions, args.Files = typed.Mentions, typed.Files
	return run(ctx, c, args)
}

func run(ctx context.Context, c *Call, args Args) (err error) {
	c.topic = args.Command()
	if args.command.NeedsMembership && c.Surface.IsGuest() {
		return c.RefuseGuest()
	}
	c.Expect(args.command.Audience)
	if hasOption(args.command.Options, OptFile) {
		if args, err = args.liftAll(ctx); err != nil {
			return err
		}
	}
	return args.command.Run(ctx, c, args)
}

func (r *Registry) press(ctx context.Context, c *Call, id chat.ButtonID) error {
	pressed, ok := button.Parse(id)
	handle, known := r.buttons[pressed.Verb]
	if !ok || !known {
		return ErrOutdated
	}
	c.topic = "button " + pressed.Verb
	if pressed.InPlace {
		c.Expect(chat.InPlace)
	}
	return handle(ctx, c, pressed)
}
