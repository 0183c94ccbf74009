package rounds

import (
	"context"
	"errors"
	"sync"
	"time"

	"github.com/rollbot/rollbot/bot/chat"
	"github.com/rollbot/rollbot/bot/internal/store"
)

// maxWaitingNews bounds memory during an outage. A census makes up for most of the rest.
const maxWaitingNews = 100_000

// News stores what platforms report unasked, and keeps it in order while the store is down.
type News struct {
	Store *store.Store
	Now   func() time.Time

	mu      sync.Mutex
	waiting []func(context.Context) error
}

// Record stores a request, if it is news.
func (n *News) Record(ctx context.Context, request chat.Request) (isNews bool, err error) {
	db, place, now := n.Store, request.Place, n.Now()
	channel, player := store.ChannelAt(place), store.NewPlayer(string(place.Platform), string(request.User.ID))
	var record func(context.Context) error
	switch action := request.Action.(type) {
	case chat.Installed:
		record = func(ctx context.Context) error { return db.RestoreServer(ctx, channel.Server(), now) }
	case chat.Removed:
		record = func(ctx context.Context) error {
			return db.RemoveServer(ctx, channel.Server(), store.RemovedFromServer, now)
		}
	case chat.Moved:
		from := store.ChannelAt(chat.Place{Platform: place.Platform, Server: place.Server, Channel: action.From})
		record = func(ctx context.Context) error { return db.MoveChannel(ctx, from, channel) }
	case chat.AccountChanged:
		record = func(ctx context.Context) error {
			return db.SetDeactivated(ctx, channel.Server(), player, action.Deactivated)
		}
	default:
		return false, nil
	}
	if err = n.Flush(ctx, record); request.Stored != nil && !errors.Is(err, store.ErrUnavailable) {
		request.Stored()
	}
	return true, err
}

// Flush runs the waiting writes, then those given. What an unavailable store
// does not take waits for the next call.
func (n *News) Flush(ctx context.Context, more ...func(context.Context) error) (err error) {
	n.mu.Lock()
	defer n.mu.Unlock()
	for n.waiting = append(n.waiting, more...); len(n.waiting) > 0; n.waiting = n.waiting[1:] {
		if err = errors.Join(err, n.waiting[0](ctx)); errors.Is(err, store.ErrUnavailable) {
			n.waiting = n.waiting[:min(len(n.waiting), maxWaitingNews)]
			break
		}
	}
	return err
}

// TakeCensus records the news that was missed. It reads the store first, so that
// a server which joins meanwhile is not taken for one that has left.
func (n *News) TakeCensus(ctx context.Context, platform chat.Platform) error {
	if platform.Census == nil {
		return nil
	}
	id := string(platform.ID)
	servers, err := n.Store.Memberships(ctx, id)
	if len(servers) == 0 {
		return err
	}
	accounts, err := n.Store.Accounts(ctx, id)
	if err != nil {
		return err
	}
	census, err := platform.Census(ctx)
	if err != nil {
		return err
	}

	present := map[store.Server]bool{}
	for _, server := range census.Servers {
		present[store.NewServer(platform.ID, server)] = true
	}
	for _, known := range servers {
		switch {
		case known.Removed && present[known.Server]:
			err = errors.Join(err, n.Store.RestoreServer(ctx, known.Server, n.Now()))
		case !known.Removed && !present[known.Server]:
			err = errors.Join(err, n.Store.RemoveServer(ctx, known.Server, store.RemovedFromServer, n.Now()))
		}
	}
	return errors.Join(err, n.correctAccounts(ctx, platform.ID, accounts, census))
}

func (n *News) correctAccounts(ctx context.Context, platform chat.PlatformID, accounts []store.Account, census chat.Census) (err error) {
	deactivated := map[store.Server]map[store.Player]bool{}
	for server, users := range census.Deactivated {
		players := map[store.Player]bool{}
		for _, user := range users {
			players[store.NewPlayer(string(platform), string(user))] = true
		}
		deactivated[store.NewServer(platform, server)] = players
	}
	for _, known := range accounts {
		if players, listed := deactivated[known.Server]; listed && known.Deactivated != players[known.Player] {
			err = errors.Join(err, n.Store.SetDeactivated(ctx, known.Server, known.Player, !known.Deactivated))
		}
	}
	return err
}
