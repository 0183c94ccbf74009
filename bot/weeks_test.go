package bot

import (
	"errors"
	"log/slog"
	"os"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/rollbot/rollbot/bot/bottest"
	"github.com/rollbot/rollbot/bot/chat"
)

// wantPosts fails unless the posts that start with some text are those given.
func (w *world) wantPosts(start string, want ...string) {
	w.t.Helper()
	var got []string
	for _, post := range w.posts(start) {
		got = append(got, post.String())
	}
	if !slices.Equal(got, want) {
		w.t.Fatalf("the posts are %q, want %q", got, want)
	}
}

// wantEnding fails unless the channel's last posts start as given.
func (w *world) wantEnding(starts ...string) {
	w.t.Helper()
	posts := w.posts("")
	for i, post := range posts[len(posts)-len(starts):] {
		if !strings.HasPrefix(post.String(), starts[i]) {
			w.t.Fatalf("%q stands in place of %q", post.Body[0], starts[i])
		}
	}
}

func TestWinnersPrecedeANewWeekAndMonthOnce(t *testing.T) {
	bottest.OnEachDatabase(t, func(t *testing.T, url string) {
		w := newWorld(t, url)
		w.setClock(monday.AddDate(0, 0, 27)) // Sunday 31 January
		ana, cy, di := w.member("ana"), w.member("cy"), w.member("di")
		ana.types(easyDaily)
		cy.types("check U")
		for _, m := range []*member{ana, w.member("bob"), cy, di} {
			m.makesPar()
		}
		di.act(chat.AccountChanged{Deactivated: true}, nil)
		w.wait(0)
		w.afterPost = func(chat.Post) error { return errors.New("timed out") }
		w.wait(24 * time.Hour)
		for range 4 {
			w.wait(time.Minute)
		}
		w.afterPost = nil
		w.wantEnding("Recap", "Winners of the week", "Winners of January", "Daily puzzle #2")
		ana.types("leaderboard last-week").says("last week", "1st bob: 3 points from 1 puzzle, 1 💎", "3rd cy").hides("di:")
		ana.presses("Last month").says("last month", "1st ana")
		ana.types("leaderboard").says("Nobody")

		w.wait(24 * time.Hour)
		var warnings strings.Builder
		w.config.Logger = slog.New(slog.NewTextHandler(&warnings, &slog.HandlerOptions{Level: slog.LevelWarn}))
		w.restart()
		w.wait(30 * 24 * time.Hour) // past a week and a month in which nobody scored
		if warnings.Len() > 0 {
			t.Errorf("periods with no winners logged %s", &warnings)
		}
		const podium = "\n🥇 ana and bob: 3 points, 1 💎\n🥉 cy: 3 points"
		w.wantPosts("Winners", "Winners of the week of 25 Jan"+podium, "Winners of January 2027"+podium)
		w.wantEnding("Recap", "Daily puzzle #4")
	})
}

func TestWinnersSurviveARefusingChannelAndARestart(t *testing.T) {
	bottest.OnEachDatabase(t, func(t *testing.T, url string) {
		w := newWorld(t, url)
		ana := w.member("ana")
		ana.types(easyDaily)
		ana.makesPar()
		w.wait(0)
		w.beforePost = func(chat.Post) error { return &chat.PostError{Failure: chat.Denied, Cause: "No."} }
		w.wait(7 * 24 * time.Hour)
		w.wait(24 * time.Hour)
		w.beforePost = nil
		w.wait(7 * time.Hour)
		w.wantEnding("Recap", "Winners of the week of 4 Jan", "Daily puzzle #2")

		ana.makesPar()
		w.wait(0)
		ana.types("daily off")
		w.wait(14 * 24 * time.Hour)
		ana.types("daily setup")
		w.wantEnding("Recap", "Winners of the week of 11 Jan", "Daily puzzle #3")
	})
}

func TestARestoredBackupDoesNotRepeatTheWinners(t *testing.T) {
	path := bottest.SQLite(t)
	w := newWorld(t, path)
	w.restored = true
	w.member("ana").types(easyDaily)
	w.member("ana").makesPar()
	w.wait(0)
	must(t, w.bot.Close())
	backup, err := os.ReadFile(path)
	must(t, err)
	w.restart()
	w.wait(6 * 24 * time.Hour)
	w.wait(24 * time.Hour)
	must(t, w.bot.Close())
	must(t, os.WriteFile(path, backup, 0o600))
	w.restart()
	w.wait(24 * time.Hour)
	w.wantPosts("Winners", "Winners of the week of 4 Jan\n🥇 ana: 3 points, 1 💎")
}

func TestOnlyAFirstTryIsClean(t *testing.T) {
	bottest.OnEachDatabase(t, func(t *testing.T, url string) {
		w := newWorld(t, url)
		w.member("ana").types("challenge " + mazeExample)
		for name, first := range map[string]func(*member){
			"missed":    func(m *member) { m.types("check D") },
			"undid":     func(m *member) { m.presses("Play"); m.presses("Left"); m.presses("Undo") },
			"restarted": func(m *member) { m.presses("Play"); m.presses("Left"); m.presses("Restart") },
			"strayed":   func(m *member) { m.presses("Play"); m.presses("Down") },
			"deleted":   func(m *member) { m.types("check D"); m.types("mydata delete"); m.presses("delete it all") },
		} {
			first(w.member(name))
			w.member(name).types("check " + parRoute).says("3 points").hides("💎")
		}
		bob := w.member("bob")
		bob.presses("Play")
		bob.presses("Left")
		bob.types("check " + parRoute).says("💎")
		w.member("cy").presses("Play")
		w.member("cy").presses("Left")
		w.wait(25 * time.Hour)
		if recap := w.posts("Results")[0].String(); !strings.Contains(recap, "7 played, 6 solved, 1 clean") || strings.Contains(recap, "bob") {
			t.Errorf("the recap is:\n%s", recap)
		}
	})
}

func TestARecapMarksAStreakOfSeven(t *testing.T) {
	w := newWorld(t, bottest.SQLite(t))
	ana, bob := w.member("ana"), w.member("bob")
	ana.types(easyDaily)
	for range 7 {
		ana.makesPar()
		bob.types("check U")
		w.wait(24 * time.Hour)
	}
	w.wait(24 * time.Hour)
	ana.makesPar().says("8 in a row")
	w.wait(24 * time.Hour)
	for i, recap := range w.posts("Recap") {
		if strings.Contains(recap.String(), "🔥 7 in a row: ana.") != (i == 6) {
			t.Errorf("recap %d is:\n%s", i+1, recap)
		}
	}
	bob.types("stats").says("Tried 7 daily puzzles, and solved none yet.")
}

func TestAStruckScoreStaysGone(t *testing.T) {
	bottest.OnEachDatabase(t, func(t *testing.T, url string) {
		w := newWorld(t, url)
		ana, bob := w.member("ana"), w.member("bob")
		bob.authority = chat.MemberAuthority
		ana.types(easyDaily)
		for range 3 {
			w.wait(24 * time.Hour)
			bob.makesPar()
		}
		w.wait(0)
		bob.types("daily strike @bob").says("You may not")
		ana.types("daily strike").says("whose score")
		ana.types("daily strike @bob #1").to(chat.Private).says("bob has no score in daily puzzle #1")
		ana.types("daily strike @bob #3").to(chat.Public).says("ana removed bob's score in daily puzzle #3.")
		bob.types("stats").says("6 points", "Streak: 1.")
		bob.types("leaderboard").says("6 points from 2 puzzles, 2 💎")
		ana.types("daily strike @bob").says("2 scores in this channel")
		bob.makesPar().says("a manager removed your score")
		w.wait(time.Minute)
		w.wantPosts("Solvers of daily puzzle #4", "Solvers of daily puzzle #4\nNobody yet.")
		bob.types("leaderboard all").says("Nobody")
		bob.types("mydata delete")
		bob.presses("delete it all")
		bob.makesPar().says("not scored")
	})
}

func TestAReminderComesOnceToThoseWhoHaveNotSolved(t *testing.T) {
	bottest.OnEachDatabase(t, func(t *testing.T, url string) {
		w := newWorld(t, url)
		ana, bob, cy := w.member("ana"), w.member("bob"), w.member("cy")
		bob.authority = chat.NoAuthority
		var sent []string
		var stop chat.Pressed
		w.beforePost = func(post chat.Post) error {
			if post.To != "" {
				sent, stop.Button = append(sent, string(post.To)+": "+post.Message.Body[0].String()[:15]), post.Message.Buttons[0][0].ID
			}
			return nil
		}
		after := func(d time.Duration, want ...string) {
			t.Helper()
			sent = nil
			if w.wait(d); !slices.Equal(sent, want) {
				t.Fatalf("sent %q, want %q", sent, want)
			}
		}
		ana.types(easyDaily)
		bob.types("daily remind").says("no reminder")
		bob.types("daily remind time:teatime").says("not a time")
		bob.types("daily remind time:7pm zone:Berlin").says("19:00 Europe/Berlin")
		ana.types("daily remind time:18:00").says("18:00 UTC")
		ana.makesPar()
		after(7 * time.Hour)
		after(time.Hour, "bob: Daily puzzle #1")
		bob.types("daily remind time:20:00").says("20:00 Europe/Berlin")
		after(time.Hour)
		bob.in("", "direct").act(stop, nil).says("Reminders are off")
		ana.types("daily remind off").says("Reminders are off")

		cy.types("daily remind time:09:00")
		after(14*time.Hour, "cy: Daily puzzle #2")
		after(12 * time.Hour)
		ana.types("daily pause")
		after(12 * time.Hour)
		ana.types("daily resume")
		if export := string(cy.types("mydata export").Files[0].Data); !strings.Contains(export, `"time": "09:00"`) {
			t.Errorf("no reminder is in:\n%s", export)
		}
		cy.types("mydata delete")
		cy.presses("delete it all")
		after(24 * time.Hour)
	})
}

func TestAChannelMayChoosePictures(t *testing.T) {
	w := newWorld(t, bottest.SQLite(t))
	w.config.Platforms[0].Surface = w.surface
	w.restart()
	w.member("ana").types(easyDaily + " display:picture").says("Boards are pictures")
	w.member("ana").types("daily setup display:emoji").hides("pictures")
	w.wait(24 * time.Hour)
	if posts := w.posts("Daily"); posts[0].Picture == nil || posts[1].Picture != nil {
		t.Errorf("the posts are %v", posts)
	}
	if recap := w.posts("Recap")[0]; recap.Picture == nil || strings.Contains(recap.String(), "🧱") {
		t.Errorf("the recap does not draw its route once:\n%s", recap)
	}
}

func TestDeadlinesAreMoments(t *testing.T) {
	w := newWorld(t, bottest.SQLite(t))
	setUp := w.member("ana").types(easyDaily)
	isNextPost := func(s chat.Span) bool { return s.Time.Equal(monday.Add(23 * time.Hour)) }
	for _, message := range []chat.Message{setUp.Message, w.posts("Daily")[0].Message} {
		if !slices.ContainsFunc(message.Body, func(b chat.Block) bool {
			line, _ := b.(chat.Line)
			return slices.ContainsFunc(line, isNextPost)
		}) {
			t.Errorf("no time for the reader's zone is in:\n%s", message)
		}
	}
}
