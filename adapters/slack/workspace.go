package slack

import (
	"context"
	"sync/atomic"
	"time"

	sdk "github.com/slack-go/slack"

	"github.com/rollbot/rollbot/bot/chat"
)

// cachedWorkspaces bounds memory. One that is forgotten starts with its rate limits unspent.
const cachedWorkspaces = 10_000

// workspace is one installation of the app, with its own token and rate limits.
type workspace struct {
	*app
	// id is set at sign-in where the bot token is fixed, before any request is taken.
	id    chat.ServerID
	pacer *pacer
	grant atomic.Pointer[grant] // nil until it has been read from the store
}

func newWorkspace(app *app, id chat.ServerID) *workspace {
	return &workspace{app: app, id: id, pacer: newPacer(app.waits, app.now)}
}

// workspace returns a workspace, installed or not. A bot token's own stands for every id.
func (a *Adapter) workspace(id chat.ServerID) *workspace {
	if a.fixed != nil {
		return a.fixed
	}
	if w, ok := a.workspaces.Get(id); ok {
		return w
	}
	w := newWorkspace(a.app, id)
	if earlier, raced, _ := a.workspaces.PeekOrAdd(id, w); raced {
		return earlier
	}
	return w
}

// self returns the bot's user.
func (w *workspace) self() string {
	if g := w.grant.Load(); g != nil {
		return string(g.Bot)
	}
	return ""
}

// once is [pacer.once] with the workspace's token.
func (w *workspace) once(ctx context.Context, c call, do func(*grant) error) error {
	return w.pacer.once(ctx, c, func() error { return w.withGrant(ctx, do) })
}

// retry is [pacer.retry] with the workspace's token.
func (w *workspace) retry(ctx context.Context, c call, do func(*grant) error) error {
	return w.pacer.retry(ctx, c, func() error { return w.withGrant(ctx, do) })
}

func (w *workspace) authTest(ctx context.Context) (auth *sdk.AuthTestResponse, err error) {
	err = w.withGrant(ctx, func(g *grant) error {
		auth, err = g.api.AuthTestContext(ctx)
		return confirmed(err == nil && auth.UserID != "", err)
	})
	return auth, err
}

func (w *workspace) userInfo(ctx context.Context, id string, maxWait time.Duration) (user *sdk.User, err error) {
	err = w.retry(ctx, call{method: usersInfo, maxWait: maxWait}, func(g *grant) error {
		user, err = g.api.GetUserInfoContext(ctx, id)
		return confirmed(err == nil && user.ID != "", err)
	})
	return user, err
}

func (w *workspace) channelInfo(ctx context.Context, id string) (info *sdk.Channel, err error) {
	err = w.retry(ctx, call{method: conversationsInfo, maxWait: w.waits.replyMaxWait}, func(g *grant) error {
		info, err = g.api.GetConversationInfoContext(ctx, &sdk.GetConversationInfoInput{ChannelID: id})
		return confirmed(err == nil && info.ID != "", err)
	})
	return info, err
}

// openDirect returns the id of the bot's direct conversation with a user.
func (w *workspace) openDirect(ctx context.Context, user string, maxWait time.Duration) (id string, err error) {
	err = w.retry(ctx, call{method: conversationsOpen, maxWait: maxWait}, func(g *grant) error {
		channel, _, _, err := g.api.OpenConversationContext(ctx, &sdk.OpenConversationParameters{Users: []string{user}})
		if err == nil && channel != nil {
			id = channel.ID
		}
		return confirmed(id != "", err)
	})
	return id, err
}
