package bot

import (
	"slices"
	"strings"
	"testing"

	"github.com/rollbot/rollbot/bot/bottest"
	"github.com/rollbot/rollbot/bot/chat"
)

const (
	secretMaze = "S..#.\n.....\n.#...\n....#\n#..G."
	noSpoilers = "No spoilers"
)

func mirrored(grid string) string {
	rows := strings.Split(grid, "\n")
	slices.Reverse(rows)
	return strings.Join(rows, "\n")
}

func TestEveryWayInRefusesAnOpenChallenge(t *testing.T) {
	t.Parallel()
	w := newWorld(t, bottest.SQLite(t))
	ana, bob := w.member("ana"), w.member("bob")
	bob.types("check DRD puzzle:" + secretMaze)
	bob.types("next " + secretMaze)
	bob.types("maze " + secretMaze)
	ana.types("challenge " + secretMaze)

	movedBall := "...#S\n.....\n.#...\n....#\n#..G."
	asArray := "[[0,0,0,1,0],[0,0,0,0,0],[0,1,0,0,0],[0,0,0,0,1],[1,0,0,0,0]] start = [0,0], destination = [4,3]"
	for _, line := range []string{
		"maze " + secretMaze, "maze by:rolls hole " + mirrored(secretMaze), "queen " + movedBall, "maze " + asArray,
		"next at:1,1 " + secretMaze, "check 7 puzzle:" + movedBall, "challenge " + mirrored(secretMaze),
	} {
		bob.in("home", "random").types(line).to(chat.Private).says(noSpoilers, "challenge #1 of another channel", "Tue 5 Jan, 10:00 UTC")
	}
	bob.act(chat.Said{Text: secretMaze}, nil).says(noSpoilers)
	bob.act(chat.Picked{Action: "solve", Text: secretMaze}, nil).says(noSpoilers)
	bob.types("maze", photograph(secretMaze)).says(noSpoilers)
	for _, earlier := range []string{"Step", "Explain", "Replay", "Done", "Best route", "Show the channel"} {
		bob.presses(earlier).to(chat.Private).says(noSpoilers)
	}
	bob.types("check DRD puzzle:"+asArray).says("challenge #1", "3 points").hides("Best route")

	ana.types("maze " + secretMaze).to(chat.Private).says("7 cells")
	bob.in("other", "lobby").types("maze " + secretMaze).to(chat.Public).says("7 cells")
	w.wait(day)
	bob.types("maze " + secretMaze).to(chat.Public).says("7 cells")
}

func TestAnOpenDailyIsRefusedInEveryServer(t *testing.T) {
	bottest.OnEachDatabase(t, func(t *testing.T, url string) {
		w := newWorld(t, url)
		ana, stranger := w.member("ana"), w.member("bob").in("other", "general")
		ana.types("daily setup kind:queen level:easy zone:Asia/Tokyo")
		round, _ := ana.latest()
		copied := w.posts("Daily")[0].String()
		ana.types("queen "+copied).says("daily puzzle #1,", "Tue 5 Jan, 09:00 Asia/Tokyo")
		stranger.types("queen "+round.Puzzle.Board).says(noSpoilers, "Tue 5 Jan, 00:00 UTC").hides("Tokyo")
		w.wait(day)
		stranger.types("queen " + round.Puzzle.Board).says("3 moves")
	})
}

func TestTheHelpExamplesAlwaysWork(t *testing.T) {
	t.Parallel()
	w := newChallenge(t, bottest.SQLite(t))
	bob := w.member("bob")
	w.member("ana").types("challenge " + queenExample).says("is posted")
	examples := strings.Split(bob.types("help").Body[2].String(), "\n")
	bob.types(examples[0]).to(chat.Public).says("12 cells")
	bob.types(examples[1]).to(chat.Public).says("2 moves")
}

func TestNothingOfAnOpenPuzzleIsSaidWhereRepliesArePublic(t *testing.T) {
	t.Parallel()
	w := newWorld(t, bottest.SQLite(t))
	ana, bob := w.member("ana"), w.member("bob")
	ana.types("challenge " + secretMaze)
	ana.presses("Play")
	bob.makesPar()
	ana.alwaysPublic = true
	for _, said := range []string{secretMaze, "check DRD", "hint", "/compare @bob", "mydata export"} {
		if r := ana.types(w.bot.router.Registry.AsLine(said)).says("Use /").hides("🧱", "D R D"); len(r.Files) > 0 {
			t.Errorf("%q sends a file", said)
		}
	}
}

func TestARecapDoesNotSpoilAChallengeOfTheSameBoard(t *testing.T) {
	t.Parallel()
	w := newWorld(t, bottest.SQLite(t))
	ana := w.member("ana")
	ana.types(easyDaily)
	round, _ := ana.latest()
	ana.types("daily off")
	w.wait(day)
	ana.types("challenge by:rolls " + round.Puzzle.Board).says("is posted")
	ana.types("daily setup")
	w.wait(0)
	w.wantHeadings(firstDaily, "Challenge #2", "Daily puzzle #3")
}

func TestAnOpenPuzzleIsRefusedAsAnotherGame(t *testing.T) {
	t.Parallel()
	for kind, command := range map[string]string{"maze": "maze game:tilt ", "queen": "queen game:solo "} {
		w := newWorld(t, bottest.SQLite(t))
		ana := w.member("ana")
		ana.types("daily setup level:easy kind:" + kind)
		round, _ := ana.latest()
		w.member("bob").types(command + round.Puzzle.Board).says(noSpoilers)
	}
}

func TestAChallengeIsGuardedAtOnceBesideOnesThatAreCached(t *testing.T) {
	bottest.OnEachDatabase(t, func(t *testing.T, url string) {
		w := newWorld(t, url)
		ana, bob := w.member("ana"), w.member("bob")
		ana.types("challenge S.#\n..G")
		bob.types("maze " + secretMaze).says("7 cells")
		ana.types("challenge " + secretMaze)
		for range 2 {
			bob.types("maze " + secretMaze).says(noSpoilers)
		}
	})
}
