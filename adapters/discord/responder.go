package discord

import (
	"cmp"
	"context"
	"errors"
	"net/http"
	"time"

	"github.com/bwmarrin/discordgo"

	"github.com/rollbot/rollbot/adapters/discord/internal/rest"
	"github.com/rollbot/rollbot/adapters/internal/delay"
	"github.com/rollbot/rollbot/bot/chat"
)

const (
	original = "@original"

	// Files past this size follow a deferral, or their upload could outlast
	// the three seconds that a first answer has.
	maxFirstUpload = 256 << 10

	// The longest rate limits to wait for.
	maxAnswerWait = time.Second
	maxReplyWait  = 30 * time.Second
)

var errNoForm = errors.New("a form can only be the first answer to a command or a press")

// answer is an interaction's first answer. There is only ever one.
type answer struct {
	Type discordgo.InteractionResponseType `json:"type"`
	Data any                               `json:"data,omitempty"`
}

// responder carries the replies to an interaction, by its token alone. A progress
// line and three replies stay within the five follow-ups that a guest is allowed.
type responder struct {
	api *rest.Client
	in  *interaction
	// inline, in HTTP mode, is the request that waits for the first answer.
	inline *pendingRequest
	settle time.Duration // for Discord to read an inline answer

	answered bool
	// deferral is the audience of the first deferral tried. One that seemed to
	// fail may have arrived, so no other first answer may follow it.
	deferral *chat.Audience
	// inlinedAt is set while Discord may not have read an inline answer yet.
	inlinedAt time.Time
	waiting   *placeholder
}

// placeholder is a "thinking" or progress message that the next reply replaces.
type placeholder struct {
	id       string
	audience chat.Audience
	thinking bool
}

// onPrivateMessage reports whether the interaction came from a message that only
// its user sees. No other message is ever rewritten.
func (r *responder) onPrivateMessage() bool {
	return r.in.Message != nil && (r.in.Message.Flags&discordgo.MessageFlagsEphemeral != 0 || r.in.isDirect())
}

func (r *responder) possible(audience chat.Audience) chat.Audience {
	if audience == chat.InPlace && !r.onPrivateMessage() {
		return chat.Private
	}
	return audience
}

func flagsFor(audience chat.Audience) discordgo.MessageFlags {
	if audience == chat.Private {
		return discordgo.MessageFlagsEphemeral
	}
	return 0
}

func (r *responder) Defer(ctx context.Context, audience chat.Audience) error {
	if r.answered {
		return nil
	}
	r.deferral = cmp.Or(r.deferral, &audience)
	if r.onPrivateMessage() {
		// Only this answer leaves the pressed message open to a later rewrite.
		return r.answer(ctx, answer{Type: discordgo.InteractionResponseDeferredMessageUpdate}, nil)
	}
	audience = r.possible(*r.deferral)
	err := r.answer(ctx, answer{
		Type: discordgo.InteractionResponseDeferredChannelMessageWithSource,
		Data: map[string]discordgo.MessageFlags{"flags": flagsFor(audience)},
	}, nil)
	if err == nil {
		r.waiting = &placeholder{id: original, audience: audience, thinking: true}
	}
	return err
}

func (r *responder) Progress(ctx context.Context, text string) error {
	if err := r.Defer(ctx, chat.Private); err != nil {
		return err
	}
	if r.waiting != nil {
		return r.fill(ctx, plainPayload(text))
	}
	var sent message
	err := r.followUp(ctx, chat.Private, plainPayload(text), &sent)
	if err == nil {
		r.waiting = &placeholder{id: sent.ID, audience: chat.Private}
	}
	return err
}

func (r *responder) OpenForm(ctx context.Context, form chat.Form) error {
	if r.answered || r.in.Type == discordgo.InteractionModalSubmit {
		return errNoForm
	}
	return r.answer(ctx, answer{Type: discordgo.InteractionResponseModal, Data: newModal(form)}, nil)
}

func (r *responder) Send(ctx context.Context, audience chat.Audience, m chat.Message) error {
	return r.send(ctx, r.possible(audience), newPayload(m, r.in.Server))
}

func (r *responder) send(ctx context.Context, audience chat.Audience, p *payload) error {
	if !r.answered && r.deferral == nil && p.uploadSize() <= maxFirstUpload {
		switch {
		case audience == chat.InPlace:
			return r.answer(ctx, answer{Type: discordgo.InteractionResponseUpdateMessage, Data: p}, p.uploads())
		case !r.onPrivateMessage():
			p.Flags = flagsFor(audience)
			return r.answer(ctx, answer{Type: discordgo.InteractionResponseChannelMessageWithSource, Data: p}, p.uploads())
		}
	}
	if err := r.Defer(ctx, audience); err != nil {
		return err
	}
	if r.waiting != nil && r.waiting.audience == audience {
		err := r.fill(ctx, p)
		if _, code := rest.Status(err); code != discordgo.ErrCodeUnknownMessage {
			if err == nil {
				r.waiting = nil
			}
			return err
		}
		r.waiting = nil // somebody deleted it
	}
	return r.sendSeparately(ctx, audience, p)
}

// sendSeparately replies elsewhere than in the placeholder, which is then deleted.
func (r *responder) sendSeparately(ctx context.Context, audience chat.Audience, p *payload) (err error) {
	if r.waiting != nil && r.waiting.thinking {
		// A follow-up would land in a message that is still thinking, whatever
		// its own flags say: a private error would become public.
		if err := r.fill(ctx, plainPayload("…")); err != nil {
			return err
		}
	}
	if audience == chat.InPlace {
		err = r.edit(ctx, original, p)
	} else {
		err = r.followUp(ctx, audience, p, nil)
	}
	if err == nil && r.waiting != nil {
		// The reply has arrived, so a placeholder left behind is no failure of it.
		_ = r.webhook(ctx, rest.Call{Method: http.MethodDelete, Path: "/messages/" + r.waiting.id, Idempotent: true}, nil)
		r.waiting = nil
	}
	return err
}

// answer gives the first answer, inline if it can.
func (r *responder) answer(ctx context.Context, first answer, files []*discordgo.File) error {
	if r.inline != nil {
		defer r.inline.release()
		if len(files) == 0 && r.inline.respond(first) {
			r.answered, r.inlinedAt = true, time.Now()
			return nil
		}
	}
	err := r.api.Do(ctx, rest.Call{
		Method: http.MethodPost, Path: "/interactions/" + r.in.ID + "/" + r.in.Token + "/callback",
		Body: first, Files: files, Priority: rest.Exempt, MaxWait: maxAnswerWait, Idempotent: true,
	})
	if _, code := rest.Status(err); code == discordgo.ErrCodeInteractionHasAlreadyBeenAcknowledged {
		err = nil // an attempt that seemed to fail had arrived
	}
	r.answered = err == nil
	return err
}

func (r *responder) fill(ctx context.Context, p *payload) error {
	err := r.edit(ctx, r.waiting.id, p)
	if err == nil {
		r.waiting.thinking = false
	}
	return err
}

func (r *responder) edit(ctx context.Context, id string, p *payload) error {
	return r.webhook(ctx, rest.Call{Method: http.MethodPatch, Path: "/messages/" + id, Idempotent: true}, p)
}

func (r *responder) followUp(ctx context.Context, audience chat.Audience, p *payload, sent any) error {
	p.Flags = flagsFor(audience)
	return r.webhook(ctx, rest.Call{Method: http.MethodPost, Result: sent}, p)
}

// webhook makes a call on the interaction's own route. Nothing confirms that an
// inline answer has been read, and until then the route is unknown to Discord,
// so the first call after one waits, and may try twice more.
func (r *responder) webhook(ctx context.Context, c rest.Call, p *payload) error {
	c.Path = "/webhooks/" + r.in.Application + "/" + r.in.Token + c.Path
	c.Priority, c.MaxWait = rest.Exempt, maxReplyWait
	inlinedAt := r.inlinedAt
	r.inlinedAt = time.Time{}
	var err error
	for _, wait := range []time.Duration{r.settle, 5 * r.settle, 20 * r.settle} {
		delay.Sleep(ctx, time.Until(inlinedAt.Add(wait)))
		if p != nil {
			c.Body, c.Files = p, p.uploads()
		}
		err = r.api.Do(ctx, c)
		if _, code := rest.Status(err); inlinedAt.IsZero() || code != discordgo.ErrCodeUnknownWebhook {
			break
		}
	}
	return err
}
