package slack

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net/http"
	"regexp"
	"strconv"
	"time"

	sdk "github.com/slack-go/slack"

	"github.com/rollbot/rollbot/adapters/internal/delay"
	"github.com/rollbot/rollbot/adapters/internal/httpx"
	"github.com/rollbot/rollbot/bot/chat"
)

// responseURLUses is how many posts one response URL takes, in half an hour.
const responseURLUses = 5

// route says where the replies to a request go. Its exported fields travel in
// a form, so their JSON names must not change.
type route struct {
	Channel string `json:"channel"`
	Thread  string `json:"thread,omitempty"`
	URL     string `json:"url,omitempty"`
	// Replaceable is set when URL came from a press on a private message.
	Replaceable bool `json:"replaceable,omitempty"`

	trigger string
	// direct is set in a direct conversation with the bot, where a private reply
	// need not vanish as an ephemeral one does.
	direct bool
	// unconfirmed is set for a shortcut that must be confirmed before it is answered.
	unconfirmed *shortcut
}

type responder struct {
	*workspace
	route      route
	user       string
	uses       int // of route.URL
	progressed bool
}

// Defer has nothing to do: the request was acknowledged when it arrived.
func (r *responder) Defer(context.Context, chat.Audience) error { return nil }

// Progress shows only its first line, since a reply to a command cannot be edited.
func (r *responder) Progress(ctx context.Context, line string) error {
	if r.progressed {
		return nil
	}
	r.progressed = true
	// A note must not hold up the search that it is about.
	ctx, cancel := context.WithTimeout(ctx, ackDeadline)
	defer cancel()
	c := compose(chat.Message{Body: []chat.Block{note(line)}}, "")
	if r.route.direct {
		return r.postEphemeral(ctx, c)
	}
	return r.deliver(ctx, chat.Private, c)
}

func (r *responder) Send(ctx context.Context, audience chat.Audience, m chat.Message) error {
	for _, f := range m.Files {
		m = r.attach(ctx, audience, m, f)
	}
	// A refused picture may cost a use of the URL, and the last is kept for sending without it.
	mayRetry := func() bool { return r.route.URL == "" || r.uses < responseURLUses-1 }
	send := func(c content) error { return r.deliver(ctx, audience, c) }
	err := r.sendWithPicture(ctx, m, mayRetry, send)
	if errors.Is(err, errNotSent) { // Unlike a post, a reply is not tried again later.
		err = send(compose(r.withoutPicture(m, err), ""))
	}
	if err != nil {
		return fmt.Errorf("replying: %w", err)
	}
	return nil
}

// attach shares a file, and notes in the message if it went elsewhere or nowhere.
// No file can be ephemeral, so a private one goes by direct message.
func (r *responder) attach(ctx context.Context, audience chat.Audience, m chat.Message, f chat.File) chat.Message {
	where := f.Name + " is in your direct messages with me."
	if audience == chat.Public || r.route.direct {
		_, err := r.upload(ctx, f, r.route.Channel, r.route.Thread)
		if err == nil {
			return m
		}
		if !isChannelRefusal(err) {
			return r.withoutFile(m, f, err)
		}
		where = "I cannot share files here, so I sent " + f.Name + " to the asker in a direct message."
	}
	channel, err := r.openDirect(ctx, r.user, r.waits.replyMaxWait)
	if err == nil {
		_, err = r.upload(ctx, f, channel, "")
	}
	switch {
	case err != nil:
		return r.withoutFile(m, f, err)
	case channel == r.route.Channel:
		return m
	}
	return with(m, note(where))
}

// deliver tries in order the response URL, the channel, or a
// direct message. It moves on only when one has certainly failed.
func (r *responder) deliver(ctx context.Context, audience chat.Audience, c content) error {
	// Only public replies to a response URL are documented to stay in a thread.
	if audience == chat.Private && r.route.URL != "" && r.route.Thread != "" && !r.route.direct {
		if err := r.postEphemeral(ctx, c); !isChannelRefusal(err) {
			return err
		}
	}
	if r.route.URL != "" && r.uses < responseURLUses {
		if err := r.respond(ctx, audience, c); !isURLExpired(err) && !isChannelRefusal(err) {
			return err
		}
		r.uses = responseURLUses
	}
	var err error
	if audience == chat.Public || r.route.direct {
		err = r.postMessage(ctx, r.route.Channel, r.route.Thread, c)
	} else {
		err = r.postEphemeral(ctx, c)
	}
	if isChannelRefusal(err) {
		return r.postMessage(ctx, r.user, "", c)
	}
	return err
}

func (r *responder) postMessage(ctx context.Context, channel, thread string, c content) error {
	return r.retry(ctx, call{chatPostMessage, channel, r.waits.replyMaxWait}, func(g *grant) error {
		_, ts, err := g.api.PostMessageContext(ctx, channel, c.options(), inThread(thread))
		return confirmed(ts != "", err)
	})
}

func (r *responder) postEphemeral(ctx context.Context, c content) error {
	return r.retry(ctx, call{method: chatPostEphemeral, maxWait: r.waits.replyMaxWait}, func(g *grant) error {
		ts, err := g.api.PostEphemeralContext(ctx, r.route.Channel, r.user, c.options(), inThread(r.route.Thread))
		return confirmed(ts != "", err)
	})
}

func inThread(thread string) sdk.MsgOption {
	if thread == "" {
		return sdk.MsgOptionCompose()
	}
	return sdk.MsgOptionTS(thread)
}

var errUntrustedURL = errors.New("the response URL is not Slack's")

// isURLExpired reports whether a response URL took nothing and never will.
func isURLExpired(err error) bool {
	status, _ := errors.AsType[sdk.StatusCodeError](err)
	code := errorCode(err)
	return code == "used_url" || code == "expired_url" || errors.Is(err, errUntrustedURL) ||
		status.Code == http.StatusNotFound || status.Code == http.StatusGone
}

// response is the body of a post to a response URL.
type response struct {
	content
	ResponseType string `json:"response_type,omitempty"`
	// ReplaceOriginal is never left out: after a press, Slack takes that as true.
	ReplaceOriginal bool   `json:"replace_original"`
	ThreadTS        string `json:"thread_ts,omitempty"`
	Mrkdwn          bool   `json:"mrkdwn"`
}

func (r *responder) respond(ctx context.Context, audience chat.Audience, c content) error {
	reply := response{content: c, ResponseType: sdk.ResponseTypeEphemeral, ThreadTS: r.route.Thread}
	switch {
	case audience == chat.Public:
		reply.ResponseType = sdk.ResponseTypeInChannel
	case audience == chat.InPlace && r.route.Replaceable:
		reply = response{content: c, ReplaceOriginal: true}
	}
	body, err := json.Marshal(reply)
	if err != nil {
		return err
	}
	for {
		r.uses++
		err := r.postResponse(ctx, body)
		wait := retryAfter(err)
		if wait == 0 || wait > r.waits.replyMaxWait || r.uses == responseURLUses || !delay.Sleep(ctx, wait) {
			return err
		}
	}
}

// postResponse does without the SDK, which checks no host and hides the reason
// for a refusal. Its errors are of the SDK's types.
func (r *responder) postResponse(ctx context.Context, body []byte) error {
	request, err := http.NewRequestWithContext(ctx, http.MethodPost, r.route.URL, bytes.NewReader(body))
	if err != nil || !r.trusts(request.URL) {
		return errUntrustedURL
	}
	request.Header.Set("Content-Type", "application/json")
	reply, err := r.client.Do(request)
	if err != nil {
		return httpx.Redact(err)
	}
	defer reply.Body.Close()
	text, _ := io.ReadAll(io.LimitReader(reply.Body, 4<<10)) // The status is enough to go on.

	// A refusal's code comes in JSON or bare.
	var refusal sdk.SlackResponse
	if json.Unmarshal(text, &refusal) != nil && reply.StatusCode != http.StatusOK {
		refusal.Error = string(bareCode.Find(bytes.TrimSpace(text)))
	}
	seconds, noWait := strconv.Atoi(reply.Header.Get("Retry-After"))
	switch {
	case reply.StatusCode == http.StatusTooManyRequests && noWait == nil:
		return &sdk.RateLimitedError{RetryAfter: time.Duration(seconds) * time.Second}
	case reply.StatusCode == http.StatusOK || refusal.Error != "":
		return refusal.Err()
	}
	return sdk.StatusCodeError{Code: reply.StatusCode, Status: reply.Status}
}

var bareCode = regexp.MustCompile(`^[a-z_]+$`)
