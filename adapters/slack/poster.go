package slack

import (
	"context"
	"fmt"
	"strings"
	"time"

	sdk "github.com/slack-go/slack"

	"github.com/rollbot/rollbot/bot"
)

const (
	// A post's key is in its metadata, which the whole workspace can read.
	postEventType = "rollbot_post"
	keyField      = "key"

	historyPage  = 200
	historyPages = 10
	// clockSkew is how far Slack's clock may be behind ours.
	clockSkew = time.Minute
)

type poster struct{ *Adapter }

func (p poster) Post(ctx context.Context, post bot.Post) (bot.MessageID, error) {
	var ts string
	channel := string(post.Place.Channel)
	err := p.sendWithPicture(ctx, post.Message, always, func(c content) error {
		return p.pacer.once(ctx, call{chatPostMessage, channel, p.waits.postTurn}, func() (err error) {
			_, ts, err = p.api.PostMessageContext(ctx, channel, c.options(), keyed(post.Key))
			return confirmed(ts, err)
		})
	})
	if err != nil {
		return "", postFailure(err)
	}
	// Files follow the post, so that trying a refused post again repeats none.
	if noted, shared := p.shareFiles(ctx, ts, post); !shared {
		if err := p.update(ctx, ts, noted); err != nil {
			p.log.Warn("cannot note a missing file", "error", err)
		}
	}
	return bot.MessageID(ts), nil
}

func (p poster) Edit(ctx context.Context, id bot.MessageID, post bot.Post) error {
	err := p.update(ctx, string(id), post)
	if err == nil {
		if noted, shared := p.shareFiles(ctx, string(id), post); !shared {
			err = p.update(ctx, string(id), noted)
		}
	}
	if err != nil {
		return postFailure(err)
	}
	return nil
}

func (p poster) update(ctx context.Context, ts string, post bot.Post) error {
	return p.sendWithPicture(ctx, post.Message, always, func(c content) error {
		return p.pacer.once(ctx, call{method: chatUpdate, patience: p.waits.postTurn}, func() error {
			_, edited, _, err := p.api.UpdateMessageContext(ctx, string(post.Place.Channel), ts, c.options(), keyed(post.Key))
			return confirmed(edited, err)
		})
	})
}

// shareFiles puts a post's files in its thread. It returns the post with a note
// for each that it could not.
func (p poster) shareFiles(ctx context.Context, ts string, post bot.Post) (noted bot.Post, shared bool) {
	shared = true
	for _, f := range post.Message.Files {
		if _, err := p.upload(ctx, f, string(post.Place.Channel), ts); err != nil {
			post.Message, shared = p.withoutFile(post.Message, f, err), false
		}
	}
	return post, shared
}

func always() bool { return true }

func keyed(key string) sdk.MsgOption {
	return sdk.MsgOptionMetadata(sdk.SlackMetadata{EventType: postEventType, EventPayload: map[string]any{keyField: key}})
}

func (p poster) Find(ctx context.Context, post bot.Post, after time.Time) (bot.MessageID, error) {
	query := sdk.GetConversationHistoryParameters{
		ChannelID:          string(post.Place.Channel),
		Oldest:             fmt.Sprintf("%d.000000", max(after.Add(-clockSkew).Unix(), 0)),
		Limit:              historyPage,
		IncludeAllMetadata: true,
	}
	for range historyPages {
		page, err := p.history(ctx, query)
		if err != nil {
			return "", postFailure(err)
		}
		for _, m := range page.Messages {
			if m.Metadata.EventType == postEventType && m.Metadata.EventPayload[keyField] == post.Key {
				return bot.MessageID(m.Timestamp), nil
			}
		}
		if query.Cursor = page.ResponseMetaData.NextCursor; query.Cursor == "" {
			return "", nil
		}
	}
	return "", fmt.Errorf("the post is not in the %d pages of history that were read", historyPages)
}

// history waits out a rate limit, because giving up costs a doubled post.
func (a *Adapter) history(ctx context.Context, query sdk.GetConversationHistoryParameters) (page *sdk.GetConversationHistoryResponse, err error) {
	err = a.pacer.insist(ctx, call{method: conversationsHistory, patience: a.waits.replyTurn}, func() error {
		page, err = a.api.GetConversationHistoryContext(ctx, &query)
		if err != nil || !page.Ok {
			return orUnconfirmed(err)
		}
		return nil
	})
	return page, err
}

const (
	mendInvite    = "Type /invite @" + appName + " in the channel."
	mendBotToken  = "Copy the Bot User OAuth Token from the app's OAuth & Permissions page into SLACK_BOT_TOKEN."
	mendAppToken  = "Under Basic Information, make an app-level token with the scope connections:write, and put it in SLACK_APP_TOKEN."
	mendScopes    = "Paste the output of rollbot manifest into the app's App Manifest page, then reinstall the app."
	mendByOwner   = "Ask whoever runs the bot to run rollbot doctor."
	mendByWaiting = "I will try again shortly."
)

// postFailure returns a [*bot.PostError] if the call certainly had no effect.
func postFailure(err error) error {
	if wait := retryAfter(err); wait > 0 {
		return &bot.PostError{Failure: bot.TryLater, Cause: "Slack asked me to slow down.", Mend: mendByWaiting, Wait: wait}
	}
	if neverConnected(err) {
		return &bot.PostError{Failure: bot.TryLater, Cause: "I could not reach Slack.", Mend: mendByWaiting}
	}
	failure := func(kind bot.Failure, cause, mend string) error {
		return &bot.PostError{Failure: kind, Cause: cause, Mend: mend}
	}
	code := errorCode(err)
	switch code {
	case "", "internal_error", "fatal_error", "service_unavailable", "request_timeout":
		return fmt.Errorf("no clear answer from Slack: %w", err)
	case "not_in_channel":
		return failure(bot.Denied, "I am not in this channel.", mendInvite)
	case "channel_not_found":
		return failure(bot.ChannelGone, "I cannot see this channel: it is private or has been deleted.", mendInvite)
	case "is_archived", "is_inactive":
		return failure(bot.ChannelGone, "This channel is archived.", "Unarchive it, or use another channel.")
	case "message_not_found", "cant_update_message", "edit_window_closed":
		return failure(bot.MessageGone, "The message has been deleted, or can no longer be edited.", "")
	case "account_inactive":
		return failure(bot.ServerGone, "I have been removed from this workspace.", "Install the app again.")
	case "missing_scope":
		return failure(bot.Denied, "The app lacks a permission that I need.", mendByOwner)
	}
	switch {
	case refusesToken(err):
		// That is no channel's fault, so their dailies wait for it to be mended.
		return failure(bot.TryLater, "Slack no longer accepts my token.", mendByOwner)
	case strings.HasPrefix(code, "restricted_action"), strings.HasSuffix(code, "access_denied"), code == "no_permission":
		return failure(bot.Denied, "I am not allowed to post in this channel.",
			"Ask a channel manager to add "+appName+" under its posting permissions.")
	}
	return failure(bot.Rejected, "Slack refused the message ("+code+").", "")
}
