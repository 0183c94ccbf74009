package slack

import (
	"cmp"
	"context"
	"time"

	lru "github.com/hashicorp/golang-lru/v2"
	"golang.org/x/sync/singleflight"

	"github.com/rollbot/rollbot/bot/chat"
)

const (
	cachedNames = 100_000
	nameLife    = time.Hour
	// failureLife saves a call on every press while look-ups fail.
	failureLife = time.Minute
	// maxNamed bounds the calls that one command can cause.
	maxNamed = 4
)

// directory caches display names, which no payload carries.
type directory struct {
	// The keys are of a workspace and a user, who may have another name in each.
	cache   *lru.Cache[string, cachedName]
	lookups singleflight.Group
}

type cachedName struct {
	name    string
	expires time.Time
}

func newDirectory() *directory {
	cache, _ := lru.New[string, cachedName](cachedNames) // Fails only for a size below one.
	return &directory{cache: cache}
}

// fillNames gives everybody in the request their display name. Whoever's is not known
// within maxWait keeps the payload's user name, or else their id.
func (w *workspace) fillNames(ctx context.Context, request *chat.Request, maxWait time.Duration) {
	ctx, cancel := context.WithTimeout(ctx, maxWait)
	defer cancel()
	rename := func(id string, name *string) {
		if id != "" {
			*name = cmp.Or(w.name(ctx, id), *name, id)
		}
	}
	rename(string(request.User.ID), &request.User.Name)
	var mentions []chat.Mention
	switch action := request.Action.(type) {
	case chat.Picked:
		rename(string(action.Author.ID), &action.Author.Name)
		request.Action = action
	case chat.Typed:
		mentions = action.Mentions
	case chat.Said:
		mentions = action.Mentions
	}
	for i, mention := range mentions {
		if !mention.Role && i < maxNamed {
			rename(mention.ID, &mentions[i].Name)
		}
	}
}

// name waits only for a user never seen before. A look-up outlives the wait, to
// serve the next request.
func (w *workspace) name(ctx context.Context, user string) string {
	d, key := w.names, string(w.id)+"/"+user
	cached, seen := d.cache.Get(key)
	if seen && time.Now().Before(cached.expires) {
		return cached.name
	}
	done := d.lookups.DoChan(key, func() (any, error) {
		fresh := cachedName{cached.name, time.Now().Add(failureLife)}
		if name, err := w.displayName(context.WithoutCancel(ctx), user); err == nil {
			fresh = cachedName{name, time.Now().Add(nameLife)}
		}
		d.cache.Add(key, fresh)
		return nil, nil
	})
	if !seen {
		select {
		case <-done:
			cached, _ = d.cache.Get(key)
		case <-ctx.Done():
		}
	}
	return cached.name
}

func (w *workspace) displayName(ctx context.Context, id string) (string, error) {
	user, err := w.userInfo(ctx, id, 0)
	if err != nil {
		w.log.Debug("cannot look up a display name", "error", err)
		return "", err
	}
	return cmp.Or(user.Profile.DisplayName, user.Profile.RealName, user.Name), nil
}
