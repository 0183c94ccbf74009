package discord

import (
	"context"
	"fmt"
	"testing"
	"time"

	"github.com/rollbot/rollbot/adapters/adaptertest"
	"github.com/rollbot/rollbot/bot"
)

// watchServers starts the adapter, and returns a check of its next news.
func (r *rig) watchServers() (want func(action bot.Action, server string)) {
	news := make(chan bot.Request, 1000)
	r.start(func(_ context.Context, request bot.Request, _ bot.Responder) { news <- request })
	return func(action bot.Action, server string) {
		r.Helper()
		id := r.discord.Place(adaptertest.Seat{Server: server, Channel: "any"}).Server
		if got := receive(r, news); got.Action != action || got.Place != (bot.Place{Platform: platformID, Server: id}) {
			r.Fatalf("got %T in %+v, want %T in %s", got.Action, got.Place, action, id)
		}
	}
}

func TestServersComeAndGo(t *testing.T) {
	onBoth(t, func(t *testing.T, via transport) {
		r := newRig(t, via)
		r.timing.poll = 5 * time.Millisecond
		want := r.watchServers()
		want(bot.Installed{}, "")

		r.discord.Outage("")
		r.discord.InviteBot("club")
		want(bot.Installed{}, "club")
		r.discord.RemoveBot("club")
		want(bot.Removed{}, "club")
		r.discord.InviteBot("club")
		want(bot.Installed{}, "club")
	})
}

func TestRemovalBetweenSessionsIsNoticed(t *testing.T) {
	t.Parallel()
	r := newRig(t, byGateway)
	want := r.watchServers()
	want(bot.Installed{}, "")
	r.discord.CloseSocket(4009)
	r.discord.RemoveBot("")
	want(bot.Removed{}, "")
}

func TestReturnIsReportedAfterAFailedPost(t *testing.T) {
	r := newRig(t, byHTTP)
	r.must(r.listServers(t.Context()))
	r.servers.takeNews()
	r.discord.RemoveBot(lobby.Server)
	if _, err := r.post(r.daily()); err == nil {
		t.Fatal("posted to a server that the bot has left")
	}
	r.discord.InviteBot(lobby.Server)
	r.must(r.listServers(t.Context()))
	if news := r.servers.takeNews(); news[r.daily().Place.Server] != (bot.Installed{}) {
		t.Errorf("got %v", news)
	}
}

func TestEveryPageOfServersIsListed(t *testing.T) {
	r := newRig(t, byHTTP)
	for i := 1; i < 2*serversPerPage; i++ {
		r.discord.InviteBot(fmt.Sprint(i))
	}
	r.must(r.listServers(t.Context()))
	if got := len(r.servers.takeNews()); got != 2*serversPerPage {
		t.Errorf("got %d servers", got)
	}
}
