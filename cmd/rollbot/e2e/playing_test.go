package e2e

import (
	"slices"
	"strings"
	"testing"

	"github.com/rollbot/rollbot/adapters/adaptertest"
)

// challenge has a par of 7 cells, by D R D.
const challenge = "S..#./...../.#.../....#/#..G."

func TestDailyFromSetUpToRecap(t *testing.T) {
	onEachPlatform(t, func(t *testing.T, w *world, p platform) {
		w.serve()
		daily := w.startDaily(p, general)
		daily.wantEachPostOnce()
		route := daily.bestRoute(1)

		ana := w.acquaintance(p, "Ana", general)
		board := ana.press("Play", "Daily puzzle #1 · par")
		won := ana.playRoute(route)
		wantPrivate(t, won)
		wantText(t, won.Text, scoredAtPar, "on daily puzzle #1. A clean solve")
		if won.ID != board.ID {
			t.Error("the moves did not redraw one board")
		}
		eventually(t, "the results", func() bool { return len(holding(daily.view(), "⭐⭐⭐💎 Ana")) > 0 })

		bob := w.acquaintance(p, "Bob", general)
		bob.press("Hint", "A hint costs a point")
		bob.press("Take the hint", "Hint: the ball rolls")
		bob.openForm(func() { bob.Press("Answer") })
		bob.Submit(options{"answer": route})
		wantPrivate(t, bob.Await("You have 2 points"))
		eventually(t, "the results to be edited", func() bool { return len(holding(daily.view(), "⭐⭐ Bob")) > 0 })
		if results := holding(daily.view(), "Solvers of"); len(results) != 1 {
			t.Errorf("%d results messages, want one", len(results))
		}
		if spoilers := holding(daily.view(), route); len(spoilers) > 0 {
			t.Errorf("the route is public while the daily is open:\n%s", spoilers[0].Text)
		}
		wantText(t, bob.run("leaderboard", nil, "Leaderboard").Text, "1st Ana: 3 points", "2nd Bob: 2 points")

		daily.nextDay()
		daily.wantEachPostOnce()
		recap := bob.Await("Recap of daily puzzle #1")
		wantText(t, recap.Text, route, "Ana", "Channel streak: 1 puzzle")
	})
}

func TestChallengeAndCompare(t *testing.T) {
	onEachPlatform(t, func(t *testing.T, w *world, p platform) {
		w.serve()
		ana, bob, cy := w.person(p, "ana", general), w.person(p, "bob", general), w.person(p, "cy", general)
		wantPrivate(t, ana.run("challenge", options{"puzzle": challenge}, "Your challenge is posted"))
		wantPublic(t, bob.Await("Par: 7 cells"))
		wantPrivate(t, bob.run("maze", options{"puzzle": challenge}, "No spoilers: that is challenge #1"))

		withBob := adaptertest.Command{Name: "compare", Users: options{"friend": "bob"}}
		bob.run("check", options{"answer": "D R D"}, scoredAtPar)
		cy.Do(withBob)
		cy.Await("Solve challenge #1 yourself first")

		cy.run("check", options{"answer": "R L D R D"}, "You have 1 point")
		cy.Do(withBob)
		cy.Await("This locks your score")
		both := cy.press("Lock it and compare", "The routes part at move 1")
		wantPrivate(t, both)
		wantPicture(t, both, "png", "5 rows and 5 columns")
		cy.run("check", options{"answer": "D R D"}, "Your score stays at 1 point")
	})
}

func TestQueenWithMoreSquaresThanOneMenuHolds(t *testing.T) {
	onEachPlatform(t, func(t *testing.T, w *world, p platform) {
		w.serve()
		w.person(p, "ana", general).run("challenge", options{"puzzle": "8/8/8/3Q4/8/8/8/1q5N"}, "Your challenge is posted")
		bob := w.person(p, "bob", general)
		bob.press("Play", "Choose a piece")
		choices := bob.press("Queen d5", "Choose its square").Buttons
		// Its own knight takes one of the 27.
		if squares := slices.DeleteFunc(choices, func(label string) bool { return !strings.HasPrefix(label, "Q") }); len(squares) != 26 {
			t.Errorf("%d squares are offered, want 26: %q", len(squares), squares)
		}
		bob.press("Qd1", "1 move so far")
		bob.press("Queen d1", "Choose its square")
		bob.press("Qxb1", scoredAtPar)
	})
}
