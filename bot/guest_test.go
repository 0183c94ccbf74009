package bot

import (
	"context"
	"strings"
	"testing"

	"github.com/rollbot/rollbot/bot/bottest"
	"github.com/rollbot/rollbot/bot/chat"
	"github.com/rollbot/rollbot/bot/internal/store"
)

const testInvite = "https://chat.example/invite"

// asGuest returns the same person in a server that the bot is not in.
func (m *member) asGuest(server chat.ServerID) *member {
	guest, elsewhere := m.in(server, "general"), m.surface
	elsewhere.Invite = testInvite
	guest.ownSurface = &elsewhere
	return guest
}

func TestAGuestRefusesWhatNeedsMembership(t *testing.T) {
	t.Parallel()
	w := newWorld(t, bottest.SQLite(t))
	ana := w.member("ana").asGuest("elsewhere")
	for _, line := range []string{
		"daily", "daily setup", "daily remind 18:00", "daily strike @bob", "race", "race stop", "challenge", "challenge " + roomyMaze,
		"compare @bob", "leaderboard", "stats", "play puzzle:#1", "hint #1", "check 1 puzzle:#1",
	} {
		if r := ana.types(line).says(testInvite).to(chat.Private); len(r.Body) != 1 {
			t.Errorf("%s: a long refusal:\n%s", line, r)
		}
	}
	ana.types("help").says("/play deals you one.", "/daily, /race, /challenge, /compare, /leaderboard and /stats need", testInvite).hides("daily setup")
	ana.types("help daily setup").says(testInvite)
	ana.types("help maze").hides(testInvite)
	ana.types("settings").hides("daily")
	if w.wait(day); len(w.posts("")) > 0 {
		t.Errorf("posted %v", w.posts(""))
	}
}

func TestAGuestGuardsTheAskersServers(t *testing.T) {
	t.Parallel()
	w := newWorld(t, bottest.SQLite(t))
	bob := w.member("bob")
	bob.types("help")
	w.member("ana").types("challenge hole " + roomyMaze).says("is posted")
	for _, command := range []string{"maze ", "next ", "check 1 puzzle:"} {
		bob.asGuest("elsewhere").types(command + nearCopy).says(noSpoilers)
	}
	stranger := w.member("cy").asGuest("elsewhere")
	stranger.types("maze " + nearCopy).hides(noSpoilers)
	bob.asGuest("elsewhere").presses("Explain").says(noSpoilers)

	w.member("ana").types(easyDaily)
	daily, _ := bob.latest()
	stranger.types("maze " + daily.Puzzle.Board).says(noSpoilers)
}

func TestAGuestCannotPlayTheRoundsOfAServerThatRemovedTheBot(t *testing.T) {
	t.Parallel()
	w := newWorld(t, bottest.SQLite(t))
	w.member("ana").types(easyDaily)
	w.member("bob").presses("Play")
	round, _ := w.member("ana").latest()
	bob := w.member("bob").asGuest("home")
	bob.act(chat.Removed{}, nil)

	bob.presses("Left").says(testInvite)
	bob.presses("Play").says(testInvite)
	bob.types("hint").says("no puzzle here yet")
	bob.types("check " + round.Puzzle.Moves + " puzzle:" + round.Puzzle.Board).says(noSpoilers)
	bob.types("play")
	bob.types("check 1").says("your practice puzzle")
}

func TestAReplyThatTurnsPrivateIsNotTheChannels(t *testing.T) {
	t.Parallel()
	w := newWorld(t, bottest.SQLite(t))
	ana, bob := w.member("ana").asGuest("elsewhere"), w.member("bob").asGuest("elsewhere")
	ana.types("check 1 puzzle:" + roomyMaze)
	ana.ownSurface.AlwaysPrivate = true
	ana.presses("Show the channel").says("only you")
	ana.types("check 2 puzzle:" + roomyMaze).hides("Show the channel")
	ana.types("maze " + secretMaze)
	ana.types("next " + secretMaze)
	bob.types("hint").says("no puzzle here yet")

	bob.types("maze " + secretMaze)
	ana.types("check 1").says("the newest puzzle here")
}

func TestAGuestsDataExpires(t *testing.T) {
	bottest.OnEachDatabase(t, func(t *testing.T, url string) {
		w := newWorld(t, url)
		ana := w.member("ana")
		guest := ana.asGuest("elsewhere")
		for _, m := range []*member{ana, ana.in("", "direct"), guest} {
			m.types("play")
			game, err := w.bot.store.LastPlaythrough(t.Context(), store.ChannelAt(m.place), "test/ana")
			must(t, err)
			m.types("check " + game.Puzzle.Moves).says("Optimal")
		}
		guest.types("settings text")
		exported := func() string { return string(guest.types("mydata export").Files[0].Data) }
		w.wait(29 * day)
		if data := exported(); strings.Count(data, `"solved": 1`) != 3 || strings.Contains(data, `"test/elsewhere"`) {
			t.Errorf("after 29 days:\n%s", data)
		}
		w.wait(2 * day)
		if data := exported(); strings.Count(data, `"solved": 1`) != 2 || strings.Contains(data, "elsewhere") || !strings.Contains(data, `"text"`) {
			t.Errorf("after 31 days:\n%s", data)
		}
	})
}

func TestAGameOutlastsTheInvitationAndTheCensus(t *testing.T) {
	t.Parallel()
	w := newWorld(t, bottest.SQLite(t))
	ana := w.member("ana")
	ana.types(easyDaily)
	ana.asGuest("elsewhere").types("play")
	must(t, w.bot.news.TakeCensus(t.Context(), chat.Platform{ID: "test", Census: func(context.Context) (chat.Census, error) {
		return chat.Census{Servers: []chat.ServerID{"home"}}, nil
	}}))
	if servers, err := w.bot.store.Memberships(t.Context(), "test"); len(servers) != 1 {
		t.Errorf("the servers are %v, %v", servers, err)
	}
	ana.in("elsewhere", "general").presses("Hint").says("Hint:")
}
