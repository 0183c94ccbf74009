package slack

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"time"

	sdk "github.com/slack-go/slack"

	"github.com/rollbot/rollbot/bot/chat"
)

// grant is an installation with its token in the clear. A bot token from the
// settings is one that is never stored, and has no time.
type grant struct {
	chat.Installation
	token string
	api   *sdk.Client
}

func (a *app) newGrant(installation chat.Installation, token string) *grant {
	return &grant{installation, token, sdk.New(token, sdk.OptionAPIURL(a.apiURL.String()), sdk.OptionHTTPClient(a.client))}
}

// errNoToken marks a call that was not made, for want of the workspace's token.
var errNoToken = errors.New("the workspace's token cannot be read")

// cachedGrant returns the grant that was last read, which another replica may have replaced.
func (w *workspace) cachedGrant(ctx context.Context) (*grant, error) {
	if g := w.grant.Load(); g != nil {
		return g, nil
	}
	return w.freshGrant(ctx)
}

// freshGrant reads the grant from the store. It may fail with [chat.ErrNotInstalled].
func (w *workspace) freshGrant(ctx context.Context) (*grant, error) {
	if w.oauth == nil {
		return w.grant.Load(), nil
	}
	if w.installations == nil {
		return nil, chat.ErrNotInstalled
	}
	var token string
	installation, err := w.installations.Get(ctx, w.id)
	if err == nil {
		token, err = w.oauth.key.decrypt(installation)
	}
	if errors.Is(err, chat.ErrNotInstalled) {
		w.grant.Store(nil)
	}
	if err != nil {
		return nil, fmt.Errorf("%w: %w", errNoToken, err)
	}
	g := w.newGrant(installation, token)
	w.grant.Store(g)
	return g, nil
}

// withGrant makes a call, and makes it again if its token was refused and has been replaced.
func (w *workspace) withGrant(ctx context.Context, do func(*grant) error) error {
	cached, err := w.cachedGrant(ctx)
	if err != nil {
		return err
	}
	refusal := do(cached)
	if !refusesToken(refusal) {
		return refusal
	}
	fresh, err := w.freshGrant(ctx)
	if err != nil || fresh.token == cached.token {
		return cmp.Or(err, refusal)
	}
	return do(fresh)
}

// confirmations is how often Slack must repeat that the app is gone, before the
// bot forgets a token that it cannot get back.
const confirmations = 2

// confirmRemoval reports whether an error says that the app is gone from its
// workspace, and Slack keeps saying so when asked. It then forgets the token.
func (w *workspace) confirmRemoval(ctx context.Context, err error) bool {
	g := w.grant.Load()
	if notInstalled := errors.Is(err, chat.ErrNotInstalled); notInstalled || g == nil {
		return notInstalled
	}
	for asked := 0; asked < confirmations && w.saysRemoved(err); asked++ {
		_, err = g.api.AuthTestContext(ctx)
	}
	return w.saysRemoved(err) && w.forget(ctx, g) == nil
}

// saysRemoved does not count a revoked token from the settings, which the operator can replace.
func (w *workspace) saysRemoved(err error) bool {
	code := errorCode(err)
	return code == "account_inactive" || (code == "token_revoked" && w.oauth != nil)
}

// hasEnded reports whether news of a removal is of this grant, and not of an
// earlier one. Slack's clock is not ours, so only a token that it refuses can tell.
func (g *grant) hasEnded(ctx context.Context) bool {
	if g.At.IsZero() {
		return true
	}
	_, err := g.api.AuthTestContext(ctx)
	return refusesToken(err)
}

// forget deletes a grant from the store, unless it has been replaced. For a bot
// token, that is any that the workspace has left from a time with OAuth.
func (w *workspace) forget(ctx context.Context, g *grant) error {
	if w.installations == nil || g.Server == "" {
		return nil
	}
	if err := w.installations.Remove(ctx, g.Server, cmp.Or(g.At, time.Now())); err != nil {
		return err
	}
	if w.oauth != nil {
		w.grant.CompareAndSwap(g, nil)
	}
	return nil
}
