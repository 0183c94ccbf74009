package discord

import (
	"context"
	"crypto/sha256"
	"encoding/base32"
	"errors"
	"fmt"
	"net/http"
	"strconv"
	"time"

	"github.com/bwmarrin/discordgo"

	"github.com/rollbot/rollbot/bot"
)

const (
	messagesPerPage = 100
	maxHistoryPages = 20
	// clockSkew is how far our clock may run ahead of Discord's.
	clockSkew = 30 * time.Second

	// Error codes that are newer than discordgo.
	codeForumChannel = 40058
	codeAutoMod      = 200000
)

var (
	errNoHistory   = &bot.PostError{Failure: bot.Denied, Cause: "I may not read this channel's history.", Mend: "Give me Read Message History here."}
	errLongHistory = errors.New("the channel has too many messages to look through")
)

func channelPath(id bot.ChannelID) string  { return "/channels/" + string(id) }
func messagesPath(id bot.ChannelID) string { return channelPath(id) + "/messages" }

// poster is the adapter's [bot.Poster].
type poster struct{ *Adapter }

func (p poster) Post(ctx context.Context, post bot.Post) (bot.MessageID, error) {
	body := newPayload(post.Message, post.Place.Server)
	body.Nonce, body.EnforceNonce = nonce(post), true
	var sent message
	err := p.api.do(ctx, call{
		method: http.MethodPost, path: messagesPath(post.Place.Channel), body: body, files: body.uploads(),
		result: &sent, lane: background, patience: p.timing.patience,
	})
	return bot.MessageID(sent.ID), p.explain(ctx, post.Place, err)
}

// nonce names a post among all of the bot's: Discord matches nonces by author,
// while a key is unique only within its channel.
func nonce(post bot.Post) string {
	sum := sha256.Sum256([]byte(string(post.Place.Channel) + "/" + post.Key))
	return base32.StdEncoding.EncodeToString(sum[:15]) // 24 of the 25 characters allowed
}

func (p poster) Edit(ctx context.Context, id bot.MessageID, post bot.Post) error {
	body := newPayload(post.Message, post.Place.Server)
	return p.explain(ctx, post.Place, p.api.do(ctx, call{
		method: http.MethodPatch, path: messagesPath(post.Place.Channel) + "/" + string(id), body: body, files: body.uploads(),
		lane: background, patience: p.timing.patience,
	}))
}

func (p poster) Find(ctx context.Context, post bot.Post, since time.Time) (bot.MessageID, error) {
	id, err := p.search(ctx, post, since)
	return id, p.explain(ctx, post.Place, err)
}

func (p poster) search(ctx context.Context, post bot.Post, since time.Time) (bot.MessageID, error) {
	self, err := p.identify(ctx)
	if err != nil {
		return "", err
	}
	wanted := firstLine(content(post.Message.Body, ""))
	after := idAt(since.Add(-clockSkew))
	for range maxHistoryPages {
		var page []message
		err := p.api.do(ctx, call{
			method: http.MethodGet, path: fmt.Sprintf("%s?limit=%d&after=%d", messagesPath(post.Place.Channel), messagesPerPage, after),
			result: &page, lane: background, patience: p.timing.patience,
		})
		if err != nil {
			return "", fmt.Errorf("reading the channel's history: %w", err)
		}
		if len(page) == 0 {
			return "", p.checkHistory(ctx, self, post.Place)
		}
		for _, m := range page {
			// A reply, such as a daily shown on request, may start as the post does.
			posted := m.Author.ID == self.User.ID && m.Type == discordgo.MessageTypeDefault && m.Webhook == ""
			if posted && firstLine(m.Content) == wanted {
				return bot.MessageID(m.ID), nil
			}
			id, _ := strconv.ParseUint(m.ID, 10, 64)
			after = max(after, id)
		}
		if len(page) < messagesPerPage {
			return "", nil
		}
	}
	return "", errLongHistory
}

// checkHistory tells a quiet channel from one that the bot may not read: for
// both, Discord returns an empty list.
func (p poster) checkHistory(ctx context.Context, self *identity, place bot.Place) error {
	access, err := p.accessTo(ctx, self, place)
	if err == nil && !access.has(discordgo.PermissionReadMessageHistory) {
		return errNoHistory
	}
	return err
}

// idAt returns the least id that Discord could give out at a time.
func idAt(t time.Time) uint64 {
	const epoch, sequenceBits = 1420070400000, 22
	return uint64(max(t.UnixMilli()-epoch, 0)) << sequenceBits
}

// explain turns a failure that is certain into a [*bot.PostError]. A time-out or
// a server's error stays as it is, because the post may have happened.
func (a *Adapter) explain(ctx context.Context, place bot.Place, err error) error {
	if notSent, ok := errors.AsType[*notSentError](err); ok {
		cause := "Discord could not be reached."
		if errors.Is(err, errRateLimited) {
			cause = "Discord asked me to slow down."
		}
		return &bot.PostError{Failure: bot.TryLater, Cause: cause, Mend: "Try again in a little while.", Wait: notSent.wait}
	}
	status, code := refusal(err)
	if status < http.StatusBadRequest || status >= http.StatusInternalServerError || status == http.StatusRequestTimeout {
		return err
	}
	if code == discordgo.ErrCodeUnknownGuild ||
		(code == discordgo.ErrCodeMissingAccess || code == discordgo.ErrCodeUnknownChannel) && a.wasRemoved(ctx, place.Server) {
		a.servers.forget(place.Server)
		return &bot.PostError{Failure: bot.ServerGone, Cause: "I am not a member of this server.", Mend: a.howToInvite(ctx)}
	}
	if known, ok := postErrors[code]; ok {
		return &known
	}
	switch {
	case status == http.StatusUnauthorized:
		// That is no channel's fault, so their dailies wait for it to be mended.
		return &bot.PostError{Failure: bot.TryLater, Cause: "Discord no longer accepts my token.", Mend: "Ask whoever runs me to set a new DISCORD_TOKEN."}
	case code == 0 && status != http.StatusRequestEntityTooLarge:
		// Without a code it is a proxy speaking, which says nothing of the channel.
		return &bot.PostError{Failure: bot.TryLater, Cause: "Discord could not be reached.", Mend: "Try again in a little while."}
	case status == http.StatusForbidden:
		return &bot.PostError{
			Failure: bot.Denied, Cause: "I am not allowed to post in this channel.",
			Mend: "Give me View Channel, Send Messages (in Threads, for a thread) and Attach Files here. " + a.howToInvite(ctx),
		}
	}
	a.log.Error("a post was rejected", "error", err)
	return &bot.PostError{Failure: bot.Rejected, Cause: "Discord would not take the message.", Mend: "Ask whoever runs me to look in my log."}
}

// postErrors holds the error codes that need no further look.
var postErrors = map[int]bot.PostError{
	discordgo.ErrCodeUnknownChannel:                     {Failure: bot.ChannelGone, Cause: "The channel has been deleted.", Mend: "Use another channel."},
	discordgo.ErrCodeCannotSendMessagesInVoiceChannel:   {Failure: bot.ChannelGone, Cause: "This is not a text channel.", Mend: "Use a text channel."},
	codeForumChannel:                                    {Failure: bot.ChannelGone, Cause: "A forum takes no messages of its own.", Mend: "Use a text channel, or one of the forum's posts."},
	discordgo.ErrCodePerformedOperationOnArchivedThread: {Failure: bot.ChannelGone, Cause: "The thread is archived.", Mend: "Reopen it, or use a text channel."},
	discordgo.ErrCodeThreadIsLocked:                     {Failure: bot.ChannelGone, Cause: "The thread is locked.", Mend: "Unlock it, or use a text channel."},
	discordgo.ErrCodeUnknownMessage:                     {Failure: bot.MessageGone, Cause: "The message has been deleted."},
	discordgo.ErrCodeCannotSendMessagesToThisUser:       {Failure: bot.Denied, Cause: "I am not allowed to send you direct messages.", Mend: "Allow them in your privacy settings."},
	codeAutoMod: {Failure: bot.Denied, Cause: "This server's AutoMod blocked my message.", Mend: "Exempt my role from the rule in the server's settings."},
	discordgo.ErrCodeMaximumNumberOfEditsToMessagesOlderThanOneHourReached: {
		Failure: bot.TryLater, Cause: "Discord limits edits of older messages.", Mend: "Try again in a little while.", Wait: time.Minute,
	},
}

// wasRemoved asks about the server, since its channels answer a bot that was
// removed just as they do one that may not see them.
func (a *Adapter) wasRemoved(ctx context.Context, id bot.ServerID) bool {
	return id != "" && isOutsider(a.api.get(ctx, "/guilds/"+string(id), nil))
}

func (a *Adapter) howToInvite(ctx context.Context) string {
	self, err := a.identify(ctx)
	if err != nil {
		return "Somebody who manages the server can invite me with Add App on my profile."
	}
	return "Somebody who manages the server can invite me with " + self.inviteLink()
}
