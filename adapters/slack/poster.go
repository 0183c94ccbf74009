package slack

import (
	"context"
	"fmt"
	"time"

	sdk "github.com/slack-go/slack"

	"github.com/rollbot/rollbot/bot/chat"
)

const (
	// A post's key is in its metadata, which the whole workspace can read.
	postEventType = "rollbot_post"
	keyField      = "key"

	historyPage = 200
	// clockSkew is how far Slack's clock may be behind ours.
	clockSkew = time.Minute
)

// poster sends each post through its own workspace.
type poster struct{ *Adapter }

// destination returns the workspace and the conversation that a post goes to.
func (p poster) destination(ctx context.Context, post chat.Post) (w *workspace, channel string, err error) {
	w = p.workspace(post.Place.Server)
	g, err := w.cachedGrant(ctx)
	switch {
	case err != nil:
		return w, "", err
	case g.Server != "" && g.Server != post.Place.Server: // The bot token is another workspace's.
		return w, "", chat.ErrNotInstalled
	case post.To == "":
		return w, string(post.Place.Channel), nil
	}
	direct, err := w.openDirect(ctx, string(post.To), w.waits.postMaxWait)
	if err != nil {
		return w, "", notSent(err)
	}
	return w, direct, nil
}

func (p poster) Post(ctx context.Context, post chat.Post) (chat.MessageID, error) {
	w, channel, err := p.destination(ctx, post)
	if err != nil {
		return "", w.failure(ctx, err)
	}
	var ts string
	err = w.sendWithPicture(ctx, post.Message, always, func(c content) error {
		return w.once(ctx, call{chatPostMessage, channel, w.waits.postMaxWait}, func(g *grant) (err error) {
			_, ts, err = g.api.PostMessageContext(ctx, channel, postOptions(post, c))
			return confirmed(ts != "", err)
		})
	})
	if err != nil {
		return "", w.failure(ctx, err)
	}
	// Files follow the post, so that trying a refused post again repeats none.
	if err := w.shareFiles(ctx, channel, ts, post); err != nil {
		w.log.Warn("cannot note a missing file", "error", err)
	}
	return chat.MessageID(ts), nil
}

func (p poster) Edit(ctx context.Context, id chat.MessageID, post chat.Post) error {
	w, channel, err := p.destination(ctx, post)
	if err == nil {
		err = w.update(ctx, channel, string(id), post)
	}
	if err == nil {
		err = w.shareFiles(ctx, channel, string(id), post)
	}
	if err != nil {
		return w.failure(ctx, err)
	}
	return nil
}

func (w *workspace) failure(ctx context.Context, err error) error {
	if w.confirmRemoval(ctx, err) {
		return &chat.PostError{Failure: chat.ServerGone, Cause: "I have been removed from this workspace.", Advice: "Install the app again."}
	}
	return postFailure(err)
}

func (w *workspace) update(ctx context.Context, channel, ts string, post chat.Post) error {
	return w.sendWithPicture(ctx, post.Message, always, func(c content) error {
		return w.once(ctx, call{method: chatUpdate, maxWait: w.waits.postMaxWait}, func(g *grant) error {
			_, edited, _, err := g.api.UpdateMessageContext(ctx, channel, ts, postOptions(post, c))
			return confirmed(edited != "", err)
		})
	})
}

// shareFiles puts a post's files in its thread, and adds a note to the post for
// each that it cannot. It fails only if the note does.
func (w *workspace) shareFiles(ctx context.Context, channel, ts string, post chat.Post) error {
	shared := true
	for _, f := range post.Message.Files {
		if _, err := w.upload(ctx, f, channel, ts); err != nil {
			post.Message, shared = w.withoutFile(post.Message, f, err), false
		}
	}
	if shared {
		return nil
	}
	return w.update(ctx, channel, ts, post)
}

func always() bool { return true }

func postOptions(post chat.Post, c content) sdk.MsgOption {
	if post.To != "" {
		c = c.withLink(post.Place.Channel)
	}
	key := sdk.SlackMetadata{EventType: postEventType, EventPayload: map[string]any{keyField: post.Key}}
	return sdk.MsgOptionCompose(c.options(), sdk.MsgOptionMetadata(key))
}

// Find may be allowed one page of 15 messages a minute, so it leaves a bookmark
// rather than wait or start again.
func (p poster) Find(ctx context.Context, post chat.Post, after time.Time) (chat.MessageID, error) {
	w, channel, err := p.destination(ctx, post)
	if err != nil {
		return "", w.failure(ctx, err)
	}
	query := sdk.GetConversationHistoryParameters{
		ChannelID:          channel,
		Oldest:             fmt.Sprintf("%d.000000", max(after.Add(-clockSkew).Unix(), 0)),
		Limit:              historyPage,
		Cursor:             post.Bookmark,
		IncludeAllMetadata: true,
	}
	for {
		page, err := w.history(ctx, query)
		switch wait := retryAfter(err); {
		case wait > 0:
			return "", &chat.PostError{Failure: chat.RateLimited, Cause: slowDown, Advice: waitAdvice, Wait: wait, Bookmark: query.Cursor}
		case errorCode(err) == "missing_scope":
			// Posting may still work, and must not wait for a search that cannot.
			return "", &chat.PostError{Failure: chat.Denied, Cause: "I may not read this channel's history.", Advice: doctorAdvice}
		case err != nil:
			return "", w.failure(ctx, err)
		}
		for _, m := range page.Messages {
			if m.Metadata.EventType == postEventType && m.Metadata.EventPayload[keyField] == post.Key {
				return chat.MessageID(m.Timestamp), nil
			}
		}
		if query.Cursor = page.ResponseMetaData.NextCursor; query.Cursor == "" {
			return "", nil
		}
	}
}

// history does not wait for its turn, which may be a minute off.
func (w *workspace) history(ctx context.Context, query sdk.GetConversationHistoryParameters) (page *sdk.GetConversationHistoryResponse, err error) {
	err = w.once(ctx, call{method: conversationsHistory}, func(g *grant) error {
		page, err = g.api.GetConversationHistoryContext(ctx, &query)
		return confirmed(err == nil && page.Ok, err)
	})
	return page, err
}
