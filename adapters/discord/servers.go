package discord

import (
	"context"
	"maps"
	"strconv"
	"sync"

	"github.com/rollbot/rollbot/adapters/internal/delay"
	"github.com/rollbot/rollbot/bot"
)

const serversPerPage = 200

// server is one entry of a list of servers, or an event about one.
type server struct {
	ID bot.ServerID `json:"id"`
	// Unavailable marks an outage, in which the bot is still a member.
	Unavailable bool `json:"unavailable"`
}

// roster knows which servers the bot is in, and what the bot has yet to be told.
type roster struct {
	mu      sync.Mutex
	joined  map[bot.ServerID]bool
	untold  map[bot.ServerID]bot.Action // only the latest news of each matters
	changed chan struct{}
}

func newRoster() *roster {
	return &roster{joined: map[bot.ServerID]bool{}, untold: map[bot.ServerID]bot.Action{}, changed: make(chan struct{}, 1)}
}

func (r *roster) join(id bot.ServerID) {
	r.mu.Lock()
	defer r.mu.Unlock()
	if !r.joined[id] {
		r.joined[id] = true
		r.note(id, bot.Installed{})
	}
}

func (r *roster) leave(id bot.ServerID) {
	r.mu.Lock()
	defer r.mu.Unlock()
	delete(r.joined, id)
	r.note(id, bot.Removed{})
}

// forget is for a removal that the bot knows of already. It will be told of a return.
func (r *roster) forget(id bot.ServerID) {
	r.mu.Lock()
	defer r.mu.Unlock()
	delete(r.joined, id)
}

// replace takes a whole list, which shows the removals that no event told of.
func (r *roster) replace(servers []server) {
	r.mu.Lock()
	missing := maps.Clone(r.joined)
	r.mu.Unlock()
	for _, server := range servers {
		delete(missing, server.ID)
		r.join(server.ID)
	}
	for id := range missing {
		r.leave(id)
	}
}

func (r *roster) note(id bot.ServerID, news bot.Action) {
	r.untold[id] = news
	select {
	case r.changed <- struct{}{}:
	default:
	}
}

func (r *roster) takeNews() map[bot.ServerID]bot.Action {
	r.mu.Lock()
	defer r.mu.Unlock()
	news := r.untold
	r.untold = map[bot.ServerID]bot.Action{}
	return news
}

// reportServers tells the bot of one change at a time, so that a removal cannot
// overtake a return, nor thousands of servers at start crowd out commands.
func (a *Adapter) reportServers(ctx context.Context, handle bot.Handler) {
	for ctx.Err() == nil {
		select {
		case <-a.servers.changed:
		case <-ctx.Done():
		}
		for id, news := range a.servers.takeNews() {
			if _, installed := news.(bot.Installed); installed && ctx.Err() != nil {
				continue // the next start lists it again, which a removal cannot count on
			}
			a.protect(ctx, func(ctx context.Context) {
				handle(ctx, bot.Request{Place: bot.Place{Platform: platformID, Server: id}, Surface: surface(), Action: news}, nil)
			})
		}
	}
}

// pollServers stands in for the gateway's events in HTTP mode.
func (a *Adapter) pollServers(ctx context.Context) error {
	for {
		if err := a.persist(ctx, "cannot list the servers", func() error { return a.listServers(ctx) }); err != nil {
			return err
		}
		if !delay.Sleep(ctx, a.timing.poll) {
			return nil
		}
	}
}

func (a *Adapter) listServers(ctx context.Context) error {
	var servers []server
	for after := bot.ServerID("0"); ; after = servers[len(servers)-1].ID {
		var page []server
		if err := a.api.get(ctx, "/users/@me/guilds?limit="+strconv.Itoa(serversPerPage)+"&after="+string(after), &page); err != nil {
			return err
		}
		servers = append(servers, page...)
		if len(page) < serversPerPage {
			a.servers.replace(servers)
			return nil
		}
	}
}
