package bot

import (
	"context"
	"maps"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/rollbot/rollbot/bot/bottest"
	"github.com/rollbot/rollbot/bot/chat"
	"github.com/rollbot/rollbot/bot/internal/button"
	"github.com/rollbot/rollbot/bot/internal/puzzles"
	"github.com/rollbot/rollbot/bot/internal/store"
	"github.com/rollbot/rollbot/bot/internal/view"
	"github.com/rollbot/rollbot/solver"
)

// leg is a race's round as only a test may see it.
type leg struct {
	start        solver.Puzzle
	best, longer string
}

// leg returns the round that is on. Its longer route wanders off before it takes a best way home.
func (m *member) leg() leg {
	m.t.Helper()
	round, err := m.bot.store.LastRaceRound(m.t.Context(), store.ChannelAt(m.place), time.Time{})
	must(m.t, err)
	p, err := puzzles.OfRound(round)
	must(m.t, err)
	return leg{p.Position, round.Puzzle.Moves, detour(m.t.Context(), p.Position, round.Puzzle.Cost)}
}

func detour(ctx context.Context, start solver.Puzzle, par int) string {
	for routes := [][]solver.Move{nil}; len(routes) > 0; routes = routes[1:] {
		at, cost := solver.Apply(start, routes[0]...)
		rest := at.Solve(ctx, solver.Budget{})
		if rest.Outcome != solver.Solved {
			continue
		}
		if cost+rest.Cost > par {
			return view.EncodeMoves(start, slices.Concat(routes[0], rest.Moves))
		}
		for _, move := range at.Moves() {
			routes = append(routes, append(slices.Clone(routes[0]), move))
		}
	}
	return ""
}

// shows fails unless exactly one post starts with some text, and returns all of its words.
func (w *world) shows(start string, pieces ...string) string {
	w.t.Helper()
	posts := w.posts(start)
	if len(posts) != 1 {
		w.t.Fatalf("%d posts start with %q", len(posts), start)
	}
	text := posts[0].String()
	for _, piece := range pieces {
		if !strings.Contains(text, piece) {
			w.t.Errorf("no %q in:\n%s", piece, text)
		}
	}
	return text
}

func (w *world) lacks(start string) {
	w.t.Helper()
	if posts := w.posts(start); len(posts) > 0 {
		w.t.Fatalf("too soon:\n%s", posts[0])
	}
}

func TestARaceFromStartToRematch(t *testing.T) {
	bottest.OnEachDatabase(t, func(t *testing.T, url string) {
		w := newWorld(t, url)
		ana, bob, cy := w.member("ana"), w.member("bob"), w.member("cy")
		ana.types("race start balls easy 2").to(chat.Public).says("ana started a race")
		bob.types("race start").to(chat.Private).says("A race is on here already")

		first := ana.leg()
		w.wait(4*time.Minute + 30*time.Second)
		bob.types("check "+first.longer).to(chat.Private).says("You lead", "60 seconds left")
		w.wait(20 * time.Second)
		ana.types("check "+first.longer).says("bob had", "first", "40 seconds left")
		if post := w.shows("Race 1 · round 1 of 2", "bob leads with"); strings.Contains(post, first.longer) {
			t.Errorf("the post has the leader's moves:\n%s", post)
		}
		w.restart()
		w.wait(39 * time.Second)
		w.lacks("bob wins")
		w.wait(time.Second)
		w.shows("bob wins round 1 of race 1", first.longer, "Best route", first.best)
		w.shows("Race 1 · round 1 of 2", "bob won with")
		cy.types("check " + first.best).says("not scored")
		w.lacks("Race 1 · round 2")
		w.wait(10 * time.Second)
		w.shows("Race 1 · round 2 of 2")

		second := ana.leg()
		bob.types("check " + second.longer).says("You lead")
		ana.types("check " + second.best).says("You win the round")
		w.wait(0)
		if result := w.shows("ana wins round 2", second.best, "the best possible"); strings.Contains(result, "Best route") {
			t.Errorf("the best route is given twice:\n%s", result)
		}
		w.shows("Race 1 is over", "🏆 ana: 1 won, 2 solved", "🏆 bob: 1 won, 2 solved")
		ana.types("stats").says("Won 1 of 2 rounds in 1 race.")

		cy.presses("Rematch").to(chat.Public).says("cy started a race")
		w.shows("Race 2 · round 1 of 2 · easy")
	})
}

func TestARaceHidesPar(t *testing.T) {
	w := newWorld(t, bottest.SQLite(t))
	ana, bob := w.member("ana"), w.member("bob")
	ana.types("race start balls easy")
	round := ana.leg()
	tells := []string{"par ", "Par", "par!", "par.", "best", "Best", "Optimal", "Longer", "Hint", "point"}
	for _, tell := range tells {
		if post := w.shows("Race 1"); strings.Contains(post, tell) {
			t.Errorf("%q is in:\n%s", tell, post)
		}
	}
	ana.types("check 4").says("takes moves").hides(tells...)
	ana.types("check -1").says("takes moves")
	ana.types("check " + strings.Fields(round.best)[0]).says("Unfinished").hides(tells...)
	ana.types("hint").says("no hints")
	ana.presses("Play").says("Round 1 of race 1").hides(tells...)
	var solved *reply
	for code := range strings.FieldsSeq(round.longer) {
		saved, err := w.bot.store.LastPlaythrough(t.Context(), store.ChannelAt(ana.place), store.NewPlayer(string(ana.place.Platform), "ana"))
		must(t, err)
		move := &button.Move{Position: button.Position{Playthrough: saved.ID, Revision: saved.Revision}, Code: code}
		solved = ana.act(chat.Pressed{Button: button.ID(move)}, nil).hides(tells...)
	}
	solved.says("Solved in", "You lead").hides("Share", "Another")
	bob.types("check " + round.longer).says("Solved in").hides(tells...)
	bob.types("compare @ana").hides(round.longer)
	bob.types("check puzzle:#-1 " + round.best).says("no puzzle")
	bob.types("maze "+round.start.Spec().Board.Text()).says("No spoilers", "round 1 of race 1")
}

func TestARaceEndsWhenNobodyPlays(t *testing.T) {
	w := newWorld(t, bottest.SQLite(t))
	ana := w.member("ana")
	ana.types("race start level:easy")
	best := ana.leg().best
	w.wait(5*time.Minute - time.Second)
	w.lacks("Nobody solved")
	w.wait(time.Second)
	w.shows("Nobody solved round 1", best)
	w.shows("Race 1 · round 1", "Nobody solved it.")
	w.wait(10 * time.Second)
	w.shows("Race 1 · round 2 of 5")
	w.wait(5 * time.Minute)
	w.shows("Race 1 is over", "two rounds in a row")
	w.wait(time.Minute)
	w.lacks("Race 1 · round 3")
}

func TestStoppingARace(t *testing.T) {
	bottest.OnEachDatabase(t, func(t *testing.T, url string) {
		w := newWorld(t, url)
		ana, bob, manager := w.member("ana"), w.member("bob"), w.member("cy")
		ana.authority, bob.authority = chat.NoAuthority, chat.MemberAuthority
		ana.types("race stop").says("No race is on")
		ana.types("race start rounds:0").says("from 1 to 20")
		ana.types("race start balls easy")
		bob.types("race stop").says("may not")
		bob.types("check " + bob.leg().best)
		w.wait(0)
		ana.types("race stop").says("stopped")
		w.wait(time.Minute)
		w.shows("Race 1 is over", "stopped", "🏆 bob")
		w.lacks("Race 1 · round 2")

		ana.presses("Rematch")
		bob.types("check " + bob.leg().longer)
		manager.types("race stop").to(chat.Public).says("cy stopped the race")
		w.wait(0)
		w.shows("bob wins round 1 of race 2")
		w.shows("Race 2 is over")
	})
}

func TestARaceEndsInAChannelThatRefusesPosts(t *testing.T) {
	w := newWorld(t, bottest.SQLite(t))
	ana := w.member("ana")
	refuse := func(chat.Post) error { return &chat.PostError{Failure: chat.Denied, Cause: "I may not post."} }
	w.beforePost = refuse
	ana.types("race start level:easy").says("I may not post.")
	w.beforePost = nil
	ana.types("race start level:easy").says("started a race")
	w.beforePost = refuse
	ana.types("check " + ana.leg().best)
	w.wait(0)
	w.wait(10 * time.Second)
	if waiting, err := w.bot.store.Backlog(t.Context(), w.now().Add(24*time.Hour)); err != nil || waiting > 0 {
		t.Errorf("%d posts are still queued: %v", waiting, err)
	}
	w.beforePost = nil
	ana.types("race start level:easy").says("started a race")
	w.shows("Race 2 · round 1")
}

func TestARaceLeavesTheDailyAlone(t *testing.T) {
	bottest.OnEachDatabase(t, func(t *testing.T, url string) {
		w := newWorld(t, url)
		ana := w.member("ana")
		ana.types("daily setup kind:maze level:easy")
		ana.types("race start level:easy rounds:1")
		ana.types("check " + ana.leg().best).says("You win")
		w.wait(0)
		ana.types("leaderboard").hides("ana")
		ana.types("stats").says("No daily puzzle solved yet.", "Won 1 of 1 round")
		w.wait(24 * time.Hour)
		w.shows("Daily puzzle #2")

		player := store.NewPlayer(string(ana.place.Platform), "ana")
		data, err := w.bot.store.Export(t.Context(), player)
		if err != nil || len(data.Races) != 1 || len(data.Scores) != 1 || data.Scores[0].Race != 1 || data.Scores[0].Number != 1 {
			t.Errorf("the export is %+v, %v", data, err)
		}
		must(t, w.bot.store.Forget(t.Context(), player, w.now()))
		if data, err = w.bot.store.Export(t.Context(), player); err != nil || len(data.Races)+len(data.Scores) > 0 {
			t.Errorf("deleting leaves %+v, %v", data, err)
		}
	})
}

func TestRobotsStayWhereTheWinnerLeftThem(t *testing.T) {
	robots := func(p solver.Puzzle) map[string]solver.Cell {
		places := map[string]solver.Cell{}
		for _, robot := range p.Spec().Board.Pieces() {
			places[p.Spec().Legend.Piece(robot.Piece).Phrase] = robot.At
		}
		return places
	}
	w := newWorld(t, bottest.SQLite(t))
	ana := w.member("ana")
	ana.types("race start ricochet easy")
	first := ana.leg()
	w.shows("Race 1 · round 1", "robot (S)")
	ana.types("check " + first.longer).says("You lead")
	w.wait(time.Minute)
	w.shows("ana wins round 1")
	w.wait(10 * time.Second)
	moves, err := solver.DecodeRoute(first.start, first.longer)
	must(t, err)
	left, _ := solver.Apply(first.start, moves...)
	if got := robots(ana.leg().start); !maps.Equal(got, robots(left)) {
		t.Errorf("the robots are at %v, and were left at %v", got, robots(left))
	}
}

func TestReplicasDealEachRoundOnce(t *testing.T) {
	w := newWorld(t, bottest.Postgres(t))
	ana := w.member("ana")
	ana.types("race start level:easy")
	other, err := Open(t.Context(), w.config)
	must(t, err)
	defer other.Close()
	ana.types("check " + ana.leg().best)
	for range 2 {
		var ticks sync.WaitGroup
		for _, replica := range []*Bot{w.bot, other, w.bot, other} {
			ticks.Go(func() {
				if err := replica.Tick(t.Context()); err != nil {
					t.Error(err)
				}
			})
		}
		ticks.Wait()
		w.setClock(w.now().Add(10 * time.Second))
	}
	w.wait(0)
	w.shows("ana wins round 1")
	w.shows("Race 1 · round 2")
	w.lacks("Race 1 · round 3")
}

func TestARacePostIsEditedEveryFiveSecondsAtMost(t *testing.T) {
	w := newWorld(t, bottest.SQLite(t))
	w.config.NoRateLimits = false
	w.restart()
	ana, bob := w.member("ana"), w.member("bob")
	ana.types("race start balls easy")
	round := ana.leg()
	ana.types("check " + round.longer)
	w.wait(0)
	bob.types("check " + round.best)
	w.wait(4 * time.Second)
	w.shows("Race 1 · round 1", "ana leads")
	w.wait(time.Second)
	w.shows("Race 1 · round 1", "bob won")
}

func TestAnAnswerTooLateForARaceIsNoAttemptAtTheDaily(t *testing.T) {
	bottest.OnEachDatabase(t, func(t *testing.T, url string) {
		w := newWorld(t, url)
		ana, bob, cy := w.member("ana"), w.member("bob"), w.member("cy")
		ana.types("daily setup kind:maze level:easy")
		ana.types("race start level:easy rounds:1")
		best := ana.leg().best
		ana.types("check " + best)
		w.wait(5 * time.Second)
		w.shows("Race 1 is over")

		bob.types("check " + best).says("That round is over")
		bob.makesPar().says("A clean solve")
		cy.types("play")
		cy.types("check " + cy.dealt().Moves).says("your practice puzzle")
		w.wait(time.Minute)
		ana.types("check 1").says("daily puzzle #1")
	})
}

func TestARacePostSaysHowLongIsLeft(t *testing.T) {
	w := newWorld(t, bottest.SQLite(t))
	ana := w.member("ana")
	ana.types("race start balls easy")
	w.shows("Race 1", "Open until "+chat.Moment(w.now().UTC().Add(5*time.Minute)).Text)
	ana.types("check " + ana.leg().longer)
	w.wait(5 * time.Second)
	w.shows("Race 1", "ana leads with", "At most 55 seconds left.")
}

func TestComparingRoutesInARace(t *testing.T) {
	for _, genre := range []string{"balls", "ricochet"} {
		w := newWorld(t, bottest.SQLite(t))
		ana, bob := w.member("ana"), w.member("bob")
		ana.types("race start level:easy rounds:2 kind:" + genre)
		first := ana.leg()
		bob.types("check " + first.longer)
		bob.types("compare @ana").says("hidden until round 1 of race 1 ends")
		ana.types("check " + first.best)
		bob.types("compare @ana").says("round 1 of race 1", first.longer, first.best)
		w.wait(0)
		w.wait(10 * time.Second)

		second := ana.leg()
		ana.types("check " + second.longer)
		bob.types("compare @ana").says("round 1 of race 1", first.longer, first.best)
		w.wait(time.Hour)
		bob.types("compare @ana").says("round 2 of race 1", "Best route", second.longer)
		ana.types("daily setup kind:maze level:easy")
		bob.types("compare @ana").says("daily puzzle #1")
	}
}

func TestComparingARaceSpoilsNoChallenge(t *testing.T) {
	w := newWorld(t, bottest.SQLite(t))
	ana, bob := w.member("ana"), w.member("bob")
	ana.types("race start maze easy 1")
	round := ana.leg()
	ana.types("check " + round.best)
	w.wait(0)
	ana.types("challenge by:rolls\n" + round.start.Spec().Board.Text())
	w.shows("Challenge #1")
	bob.types("compare @ana").says("No spoilers").hides(round.best)
}

func TestARoundsFormAsksOnlyForMoves(t *testing.T) {
	w := newWorld(t, bottest.SQLite(t))
	ana := w.member("ana")
	ana.types("race start level:easy")
	if hint := ana.presses("Answer").form.Fields[0].Placeholder; !strings.HasPrefix(hint, "Moves") || strings.Contains(hint, "number") {
		t.Errorf("the form says %q", hint)
	}
}
