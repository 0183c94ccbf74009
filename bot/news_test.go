package bot

import (
	"context"
	"errors"
	"slices"
	"strings"
	"testing"

	"github.com/rollbot/rollbot/bot/bottest"
	"github.com/rollbot/rollbot/bot/chat"
	"github.com/rollbot/rollbot/bot/internal/store"
)

func TestNewsWaitsInOrderForTheStore(t *testing.T) {
	t.Parallel()
	w := newWorld(t, bottest.SQLite(t))
	w.member("ana").types(easyDaily)
	outage := store.ErrUnavailable
	if err := w.bot.news.Flush(t.Context(), func(context.Context) error { return outage }); !errors.Is(err, outage) {
		t.Fatal(err)
	}
	for _, move := range [][2]chat.ChannelID{{"general", "shared"}, {"shared", "last"}} {
		news := w.member("ana").in("home", move[1]).request(chat.Moved{From: move[0]})
		news.Stored = func() { t.Error("news was acknowledged before it was stored") }
		w.bot.Handle(t.Context(), news, nil)
	}
	outage = nil
	w.wait(day)
	if posts := w.posts(secondDaily); len(posts) != 1 || posts[0].place.Channel != "last" {
		t.Errorf("the posts are %s", w.headings())
	}
}

func TestACensusMakesUpForMissedNews(t *testing.T) {
	bottest.OnEachDatabase(t, func(t *testing.T, url string) {
		w := newWorld(t, url)
		census := chat.Census{Servers: []chat.ServerID{"home"}, Deactivated: map[chat.ServerID][]chat.UserID{"home": {"bob"}}}
		w.config.Platforms[0].Census = func(context.Context) (chat.Census, error) { return census, nil }
		ana, bob := w.member("ana"), w.member("bob")
		gone, back, direct := ana.in("gone", "general"), ana.in("back", "general"), ana.in("", "ana")
		for _, m := range []*member{ana, gone, back, direct} {
			m.types(easyDaily)
			m.makesPar()
		}
		bob.makesPar()

		w.wait(0)
		ana.types("leaderboard all").says("1st ana").hides("bob")
		ana.types("stats @bob").says("3 points, not ranked")
		back.types("daily status").says("is paused", "removed")

		census = chat.Census{Servers: []chat.ServerID{"home", "back"}, Deactivated: map[chat.ServerID][]chat.UserID{"back": {"ana"}}}
		w.wait(0)
		ana.types("leaderboard all").says("1st ana").hides("bob") // home's people could not be listed
		back.types("leaderboard all").hides("ana")

		census.Deactivated["home"] = nil
		w.wait(day)
		ana.types("leaderboard all").says("1st bob")
		back.types("daily status").says("is on", "Last post: #2")
		w.wait(30 * day)
		gone.types("leaderboard all").says("no daily puzzle")
		direct.types("leaderboard all").says("ana: 3 points")
	})
}

func TestAServerThatNeverHadARoundIsForgottenToo(t *testing.T) {
	bottest.OnEachDatabase(t, func(t *testing.T, url string) {
		w := newWorld(t, url)
		w.config.Platforms[0].Census = func(context.Context) (chat.Census, error) {
			return chat.Census{Servers: []chat.ServerID{"home"}}, nil
		}
		ana := w.member("ana")
		ana.types("maze S.G")
		ana.in("gone", "general").types("maze S.G")
		player := store.NewPlayer("test", "ana")
		must(t, w.bot.store.RecordVisit(t.Context(), player, "test//ana")) // as the migration of a direct conversation does
		for month, want := range [][]store.Server{{"test//ana", "test/gone", "test/home"}, {"test//ana", "test/home"}} {
			w.wait(31 * day)
			w.wait(0)
			data, err := w.bot.store.Export(t.Context(), player)
			if must(t, err); !slices.Equal(data.Servers, want) {
				t.Errorf("after month %d her servers are %v, want %v", month+1, data.Servers, want)
			}
		}
	})
}

func TestAServerWithOnlyTheCommandsKeepsItsDataWhileItPlays(t *testing.T) {
	bottest.OnEachDatabase(t, func(t *testing.T, url string) {
		w := newWorld(t, url)
		w.config.Platforms[0].Census = func(context.Context) (chat.Census, error) { return chat.Census{}, nil }
		ana := w.member("ana")
		ana.types("settings text")
		w.wait(0)
		w.wait(29 * day)
		ana.types("play")
		w.wait(2 * day)
		ana.presses("Hint").says("Hint:", "Row ")
	})
}

func TestADeactivatedPlayerIsNotRanked(t *testing.T) {
	t.Parallel()
	w := newWorld(t, bottest.SQLite(t))
	ana, bob := w.member("ana"), w.member("bob")
	ana.types(easyDaily)
	bob.makesPar()
	bob.act(chat.AccountChanged{Deactivated: true}, nil)
	ana.types("leaderboard").hides("bob")
	bob.act(chat.AccountChanged{}, nil)
	ana.types("leaderboard").says("1st bob")
}

func TestSomebodyWhoHasLeftOneServerIsNotRankedThere(t *testing.T) {
	bottest.OnEachDatabase(t, func(t *testing.T, url string) {
		w := newWorld(t, url)
		w.config.Platforms[0].HasLeft = func(_ context.Context, server chat.ServerID, user chat.UserID) bool {
			return server == "home" && user == "bob"
		}
		w.restart()
		for _, server := range []chat.ServerID{"home", "club"} {
			ana, bob := w.member("ana").in(server, "general"), w.member("bob").in(server, "general")
			ana.types(easyDaily)
			bob.makesPar()
			ana.makesPar()
		}
		w.wait(7 * day)
		for _, post := range w.posts("Winners") {
			if strings.Contains(post.String(), "bob") != (post.place.Server == "club") {
				t.Errorf("in %s:\n%s", post.place.Server, post)
			}
		}
		if len(w.posts("Winners")) != 2 {
			t.Errorf("the posts are %s", w.headings())
		}
		w.member("ana").types("leaderboard all").says("1st ana").hides("bob")
		w.member("ana").in("club", "general").types("leaderboard all").says("1st bob")
	})
}
