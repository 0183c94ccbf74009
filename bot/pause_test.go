package bot

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/rollbot/rollbot/bot/bottest"
	"github.com/rollbot/rollbot/bot/chat"
)

// shutOut has the channel, but no direct message, refuse every post.
func (w *world) shutOut(failure chat.Failure) {
	w.beforePost = func(post chat.Post) error {
		if post.To != "" {
			return nil
		}
		return &chat.PostError{Failure: failure, Cause: "I may not post.", Advice: "Let me."}
	}
}

// notices returns the direct messages that the bot sent unasked.
func (m *member) notices() []*shown {
	return slices.DeleteFunc(slices.Clone(m.messages), func(s *shown) bool { return s.key == "" || s.only != m.name })
}

func TestALostPermissionPausesTheDailyUntilItIsMended(t *testing.T) {
	bottest.OnEachDatabase(t, func(t *testing.T, url string) {
		w := newWorld(t, url)
		ana, bob := w.member("ana"), w.member("bob")
		ana.types(easyDaily)
		w.shutOut(chat.Denied)
		for range 3 {
			w.wait(day)
			w.wait(time.Hour)
		}
		w.wantHeadings(firstDaily)
		if told := ana.notices(); len(told) != 1 || !strings.Contains(told[0].String(), "I may not post. Let me.") || len(bob.notices()) > 0 {
			t.Fatalf("the owner was told %v", told)
		}
		ana.types("daily status").says("is paused", "I may not post. Let me.", "resumes by itself")
		if findings, _ := Diagnose(t.Context(), url); len(findings) != 2 || !strings.HasPrefix(findings[1].Advice, "Let me.") {
			t.Errorf("the doctor finds %+v", findings)
		}
		bob.makesPar().says("3 points on daily puzzle #1").hides("To share")

		w.beforePost = nil
		w.wait(day)
		w.wantHeadings(firstDaily, firstSolvers, firstRecap, secondDaily)
		ana.types("daily status").says("is on").hides("I may not post")
		bob.makesPar().says("2 in a row")
	})
}

func TestAChannelMendedTheSameDayLosesNoDaily(t *testing.T) {
	t.Parallel()
	for name, mend := range map[string]func(*member){
		"by itself": func(ana *member) { ana.wait(time.Minute) },
		"at 18:00": func(ana *member) {
			ana.shutOut(chat.Denied)
			for range 16 {
				ana.wait(30 * time.Minute)
			}
			ana.beforePost = nil
			ana.wait(90 * time.Minute)
		},
		"resumed": func(ana *member) { ana.types("daily resume").says("#2, as soon as I can").from.wait(0) },
	} {
		t.Run(name, func(t *testing.T) {
			w := newWorld(t, bottest.SQLite(t))
			w.member("ana").types(easyDaily)
			w.shutOut(chat.ChannelGone)
			w.wait(day)
			w.beforePost = nil
			mend(w.member("ana"))
			w.wantHeadings(firstDaily, firstRecap, secondDaily)
		})
	}
}

func TestOnlyTheChannelsOwnRefusalOfTheDailyPausesIt(t *testing.T) {
	t.Parallel()
	for _, failure := range []chat.Failure{chat.TryLater, chat.RateLimited, chat.Rejected, chat.MessageGone} {
		w := newWorld(t, bottest.SQLite(t))
		ana := w.member("ana")
		ana.types(easyDaily)
		w.shutOut(failure)
		w.wait(day)
		for range 20 {
			w.wait(5 * time.Minute)
		}
		ana.types("daily status").says("is on")
		w.beforePost = nil
		w.wait(5 * time.Minute)
		if w.wantHeadings(firstDaily, firstRecap, secondDaily); len(ana.notices()) > 0 {
			t.Errorf("failure %d was reported as a pause", failure)
		}
	}
}

// A filter may refuse the posts that hold a player's name.
func TestARecapThatIsAlwaysRefusedHoldsNoDailyUp(t *testing.T) {
	t.Parallel()
	for _, failure := range []chat.Failure{chat.Denied, chat.Rejected, chat.RateLimited} {
		w := newWorld(t, bottest.SQLite(t))
		ana := w.member("ana")
		ana.types(easyDaily)
		ana.makesPar()
		w.beforePost = func(post chat.Post) error {
			if strings.Contains(post.Message.String(), "ana") {
				return &chat.PostError{Failure: failure}
			}
			return nil
		}
		w.wait(day)
		w.wait(11 * time.Minute)
		w.wantHeadings(firstDaily, secondDaily)
		ana.types("daily status").says("is on")
	}
}

func TestARateLimitIsNotAnAttempt(t *testing.T) {
	t.Parallel()
	w := newWorld(t, bottest.SQLite(t))
	w.beforePost = func(chat.Post) error { return &chat.PostError{Failure: chat.RateLimited, Wait: time.Second} }
	w.member("ana").types(easyDaily)
	for range 15 {
		w.wait(time.Second)
	}
	w.beforePost, w.afterPost, w.findErr = nil, once(errors.New("502")), errors.New("500")
	w.wait(time.Second)
	w.wait(4 * time.Second)
	w.findErr = nil
	w.wait(7 * time.Second)
	w.wantHeadings(firstDaily)
	w.member("ana").types("daily status").says("Last post: #1")
}

func TestResumingBringsTheDaysPuzzleBackUnspoilt(t *testing.T) {
	t.Parallel()
	for stop, start := range map[string]string{"pause": "resume", "off": "setup"} {
		t.Run(stop, func(t *testing.T) {
			bottest.OnEachDatabase(t, func(t *testing.T, url string) {
				w := newWorld(t, url)
				ana, bob := w.member("ana"), w.member("bob")
				ana.types(easyDaily)
				round, _ := ana.latest()
				ana.types("daily " + stop)
				bob.types("maze " + round.Puzzle.Board).says("No spoilers")
				bob.makesPar().says("is paused, so this is not scored")
				w.wait(time.Hour)
				ana.types("daily " + start)
				bob.makesPar().says("3 points")
				w.wait(day)
				w.wantHeadings(firstDaily, firstSolvers, firstRecap, secondDaily)
			})
		})
	}
}

func TestPausingWhileAPostIsHeldUpLosesNoDay(t *testing.T) {
	t.Parallel()
	w := newWorld(t, bottest.SQLite(t))
	ana := w.member("ana")
	ana.types(easyDaily)
	w.shutOut(chat.TryLater)
	w.wait(day)
	ana.types("daily pause")
	w.beforePost = nil
	w.wait(time.Hour)
	w.wantHeadings(firstDaily)
	ana.types("daily resume")
	w.wait(0)
	w.wantHeadings(firstDaily, firstRecap, secondDaily)
}

func TestMovingTheTimeSkipsNoDay(t *testing.T) {
	t.Parallel()
	w := newWorld(t, bottest.SQLite(t))
	ana := w.member("ana")
	ana.types(easyDaily + " time:23:00")
	w.wait(day)
	ana.types("daily setup time:09:00").says("any moment")
	w.wait(0)
	ana.types("daily setup time:22:00").says("Wed 6 Jan, 22:00")
	w.wait(13 * time.Hour)
	w.wantHeadings(firstDaily, firstRecap, secondDaily)
}

func TestARestoredBackupPostsNoDayTwice(t *testing.T) {
	t.Parallel()
	for _, days := range []int{1, 4} {
		t.Run(fmt.Sprint(days, " days old"), func(t *testing.T) {
			t.Parallel()
			url, backup := bottest.SQLite(t), bottest.SQLite(t)
			w := newWorld(t, url)
			ana := w.member("ana")
			ana.types("daily setup level:easy")
			must(t, w.bot.prepareAll(t.Context()))
			must(t, Backup(t.Context(), url, backup))
			for range days {
				w.wait(day)
			}
			posted, board := w.headings(), boardOf(w.posts("Daily")[days])

			w.config.DatabaseURL, w.restored = backup, true
			w.restart()
			w.wait(time.Minute)
			w.wantHeadings(posted)
			ana.presses("Play").says(board)
		})
	}
}

func TestOnlyItsStarterAndManagersChangeADaily(t *testing.T) {
	bottest.OnEachDatabase(t, func(t *testing.T, url string) {
		w := newWorld(t, url)
		ana, bob, guest, admin := w.member("ana"), w.member("bob"), w.member("cy"), w.member("di")
		ana.authority, bob.authority, guest.authority = chat.MemberAuthority, chat.MemberAuthority, chat.NoAuthority
		guest.types(easyDaily).says("may not")
		ana.types(easyDaily).says("ana started")
		for _, change := range []string{"setup time:10:00", "pause", "resume", "off", "setup"} {
			bob.types("daily "+change).to(chat.Private).says("may not", "whoever set it up, or a manager")
			guest.types("daily " + change).says("may not")
			ana.types("daily " + change).to(chat.Public)
		}
		admin.types("daily pause").says("di paused")
		ana.authority = chat.NoAuthority
		ana.types("daily resume").says("may not")
	})
}

func TestARoleThatCannotBePingedIsRefused(t *testing.T) {
	t.Parallel()
	w := newWorld(t, bottest.SQLite(t))
	role := chat.Mention{ID: "team", Role: true, CannotPing: "Make it mentionable."}
	w.member("ana").act(chat.Typed{Line: easyDaily + " role:@team", Mentions: []chat.Mention{role}}, nil).says("cannot ping", role.CannotPing)
	w.wantHeadings("")
}

func TestAHintedRouteDoesNotMakePar(t *testing.T) {
	t.Parallel()
	w := newWorld(t, bottest.SQLite(t))
	ana, bob := w.member("ana"), w.member("bob")
	ana.types(easyDaily)
	bob.presses("Hint")
	bob.presses("Take the hint")
	ana.makesPar()
	bob.makesPar()
	bob.types("stats").says("0 at par")
	w.wait(day)
	w.wait(day)
	solved, unsolved := w.posts("Recap")[0].String(), w.posts("Recap")[1].String()
	if !strings.Contains(solved, "2 played, 2 solved, 1 clean 💎\nMade par: ana.") || strings.Contains(unsolved, "streak") {
		t.Errorf("the recaps are:\n%s\n%s", solved, unsolved)
	}
}

func TestADeletedSolversMessageComesBackOnceUnderANewKey(t *testing.T) {
	t.Parallel()
	w := newWorld(t, bottest.SQLite(t))
	ana := w.member("ana")
	ana.types(easyDaily)
	ana.makesPar()
	w.wait(0)
	deleted := w.posts(firstSolvers)[0]
	oldKey := deleted.key
	deleted.key = ""
	w.afterPost = once(errors.New("502"))
	w.member("bob").makesPar()
	w.wait(time.Second)
	w.wait(time.Minute)
	if posts := w.posts(firstSolvers); len(posts) != 1 || posts[0].key == oldKey || len(posts[0].key) > 25 {
		t.Errorf("after %q: %+v", oldKey, posts)
	}
}

func TestAFailingDailyGivesNeitherPuzzleAway(t *testing.T) {
	bottest.OnEachDatabase(t, func(t *testing.T, url string) {
		w := newWorld(t, url)
		ana, bob := w.member("ana"), w.member("bob")
		ana.types(easyDaily)
		first, _ := ana.latest()
		for _, failure := range []chat.Failure{chat.RateLimited, chat.TryLater, chat.Denied} {
			w.shutOut(failure)
			w.setClock(w.now().Add(day))
			must(t, w.bot.scheduler.AdvanceDue(t.Context(), "test"))
			for range 2 {
				bob.types("maze " + first.Puzzle.Board).says("No spoilers")
				bob.types("daily show").says(firstDaily, "open until")
				bob.types("hint #2").says("no puzzle #2")
				w.wait(11 * time.Minute)
			}
		}
		ana.types("daily pause")
		ana.types("daily resume")
		bob.makesPar().says("3 points")
	})
}

func TestARecapThatMayHaveArrivedEndsTheScoring(t *testing.T) {
	t.Parallel()
	w := newWorld(t, bottest.SQLite(t))
	w.member("ana").types(easyDaily)
	w.afterPost = once(errors.New("502"))
	w.wait(day)
	w.member("bob").makesPar().says("has closed")
}

func TestTurningADailyOffStopsItsWaitingPosts(t *testing.T) {
	t.Parallel()
	w := newWorld(t, bottest.SQLite(t))
	w.member("ana").types(easyDaily)
	w.beforePost = func(chat.Post) error { return errors.New("502") }
	w.wait(day)
	w.member("ana").types("daily off")
	w.beforePost = nil
	w.wait(time.Hour)
	w.wantHeadings(firstDaily)
}

func TestMovingTheZoneEastSkipsNoDay(t *testing.T) {
	t.Parallel()
	w := newWorld(t, bottest.SQLite(t))
	w.member("ana").types(easyDaily + " time:23:00")
	w.wait(day + 10*time.Hour)
	w.member("ana").types("daily setup zone:Asia/Tokyo time:09:00")
	w.wait(0)
	w.wait(5 * time.Hour)
	if posts := w.posts("Daily"); len(posts) != 3 || !strings.Contains(posts[1].String(), "#2 · Tue") || !strings.Contains(posts[2].String(), "#3 · Wed") {
		t.Errorf("the posts are %s", w.headings())
	}
}

func TestAPausedPuzzleLastsUntilTheNewTime(t *testing.T) {
	t.Parallel()
	w := newWorld(t, bottest.SQLite(t))
	ana := w.member("ana")
	ana.types(easyDaily)
	ana.types("daily pause")
	ana.types("daily setup time:20:00")
	w.wait(day)
	ana.types("daily resume")
	ana.makesPar().says("3 points")
}
