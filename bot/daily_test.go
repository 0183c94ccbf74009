package bot

import (
	"context"
	"errors"
	"fmt"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/rollbot/rollbot/bot/bottest"
	"github.com/rollbot/rollbot/bot/internal/store"
)

const (
	day       = 24 * time.Hour
	easyDaily = "daily setup kind:maze level:easy"
)

// headings returns the first line of each post, up to its first dot.
func (w *world) headings() string {
	var all []string
	for _, post := range w.posts("") {
		heading, _, _ := strings.Cut(post.Body[0].String(), " ·")
		all = append(all, heading)
	}
	return strings.Join(all, "; ")
}

func (w *world) wantHeadings(want ...string) {
	w.t.Helper()
	if got := w.headings(); got != strings.Join(want, "; ") {
		w.t.Fatalf("the posts are %q, want %q", got, want)
	}
}

const (
	firstDaily, secondDaily, thirdDaily = "Daily puzzle #1", "Daily puzzle #2", "Daily puzzle #3"
	firstRecap, firstSolvers            = "Recap of daily puzzle #1", "Solvers of daily puzzle #1"
)

func TestSetUpPostsAtOnceAndAgainOnlyChanges(t *testing.T) {
	bottest.OnEachDatabase(t, func(t *testing.T, url string) {
		w := newWorld(t, url)
		ana := w.member("ana")
		ana.visitor = true
		ana.types("daily setup").to(Private).says("Manage Channels")
		ana.visitor = false
		ana.types("daily setup zone:europe/berlin role:@@solvers").to(Public).
			says("ana started", "Every day at 09:00 Europe/Berlin", "Next post: Tue 5 Jan, 09:00 Europe/Berlin")
		ana.types("daily setup time:6:30pm days:mon, wed").says("Mon, Wed at 18:30 Europe/Berlin", "Wed 6 Jan, 18:30", "pings a role")
		w.wait(12 * time.Hour)
		w.wantHeadings(firstDaily)
		if post := w.posts("")[0]; post.Ping != "solvers" || !strings.Contains(post.String(), "Mon 4 Jan · easy") {
			t.Errorf("the post pings %q and says:\n%s", post.Ping, post)
		}
		ana.types("daily status").says("is on", "Last post: #1, Mon 4 Jan, 11:00")
		ana.types("daily").to(Private).says(firstDaily, "open until Wed 6 Jan, 18:30")
	})
}

func TestSetUpSavesNothingIfItCannotPost(t *testing.T) {
	bottest.OnEachDatabase(t, func(t *testing.T, url string) {
		w := newWorld(t, url)
		ana := w.member("ana")
		w.beforePost = func(Post) error { return &PostError{Failure: Denied, Cause: "I am not here.", Mend: "Invite me."} }
		ana.types(easyDaily).to(Private).says("nothing is saved", "Invite me.")
		ana.types("challenge S..G").says("nothing is saved")
		ana.types("daily status").says("no daily puzzle")

		w.beforePost = nil
		w.wait(2 * day)
		ana.types(easyDaily)
		w.wantHeadings(firstDaily)
	})
}

func TestKindsRotateAndLevelsRise(t *testing.T) {
	t.Parallel()
	w := newWorld(t, bottest.SQLite(t))
	w.member("ana").types("daily setup")
	for range 3 {
		if err := w.bot.prepareAll(t.Context()); err != nil {
			t.Fatal(err)
		}
		w.wait(day)
	}
	for i, want := range [][2]string{{"easy", "fewest rolls."}, {"medium", "shortest distance"}, {"medium", "black queen"}, {"hard", "any ball may roll"}} {
		if post := w.posts("Daily")[i].String(); !strings.Contains(post, want[0]) || !strings.Contains(post, want[1]) {
			t.Errorf("day %d is not %q:\n%s", i+1, want, post)
		}
	}
}

func TestThePreparedPuzzleIsTheOnePosted(t *testing.T) {
	bottest.OnEachDatabase(t, func(t *testing.T, url string) {
		w := newWorld(t, url)
		ana, bob := w.member("ana"), w.member("bob").in("home", "random")
		ana.types(easyDaily)
		bob.types(easyDaily)
		if err := w.bot.prepareAll(t.Context()); err != nil {
			t.Fatal(err)
		}
		d, err := w.bot.store.Daily(t.Context(), channelAt(ana.place))
		w.wait(day)
		mine, _ := ana.latest()
		theirs, _ := bob.latest()
		if err != nil || d.Upcoming != mine.Puzzle.ID || mine.Number != 2 || mine.Fingerprint == theirs.Fingerprint {
			t.Errorf("prepared %s (%v), posted %+v beside %+v", d.Upcoming, err, mine, theirs)
		}
	})
}

func TestAfterAnOutageThePuzzleHasItsOwnDaysLevel(t *testing.T) {
	t.Parallel()
	w := newWorld(t, bottest.SQLite(t))
	ana := w.member("ana")
	ana.types("daily setup kind:maze")
	must(t, w.bot.prepareAll(t.Context()))
	w.wait(5 * day)
	if round, s := ana.latest(); round.Level != "expert" || s.best.Cost < 16 {
		t.Errorf("Saturday's puzzle is %s, with a par of %d", round.Level, s.best.Cost)
	}
}

// TestAYearOfDailies goes from one instant to the next at which a bug would
// show: just before and after each post is due, and on either side of outages.
func TestAYearOfDailies(t *testing.T) {
	t.Parallel()
	outages := [][2]time.Time{
		{monday.Add(40 * day), monday.Add(43*day + 5*time.Hour)},
		{monday.Add(200*day + 3*time.Hour), monday.Add(200*day + 17*time.Hour)},
	}
	for _, c := range []struct{ zone, time, days string }{
		{"Europe/Berlin", "02:30", "all"}, // skipped in March, repeated in October
		{"America/St_Johns", "01:30", "all"},
		{"Australia/Lord_Howe", "02:15", "sat-sun"}, // the clocks move by half an hour
		{"Asia/Kathmandu", "23:00", "mon-fri"},
	} {
		t.Run(c.zone, func(t *testing.T) {
			t.Parallel()
			w := newWorld(t, bottest.SQLite(t))
			w.member("ana").types(fmt.Sprintf("%s zone:%s time:%s days:%s", easyDaily, c.zone, c.time, c.days))
			want := expectedPosts(zoneNamed(c.zone), c.time, c.days, outages)
			for _, at := range want {
				for _, probe := range []time.Time{at.Add(-time.Minute), at, at.Add(time.Hour)} {
					if !within(outages, probe) {
						w.setClock(probe)
						w.post()
					}
				}
			}

			posts, boards := w.posts("Daily")[1:], map[string]bool{}
			if len(posts) != len(want) || len(w.posts("Recap")) != len(want) {
				t.Fatalf("%d posts and %d recaps, want %d of each", len(posts), len(w.posts("Recap")), len(want))
			}
			for i, post := range posts {
				heading := fmt.Sprintf("Daily puzzle #%d · %s", i+2, want[i].In(zoneNamed(c.zone)).Format(dateLayout))
				if !post.at.Truncate(time.Minute).Equal(want[i]) || !strings.HasPrefix(post.String(), heading) || boards[post.Body[3].String()] {
					t.Fatalf("at %v, want a new %q at %v:\n%s", post.at, heading, want[i], post)
				}
				boards[post.Body[3].String()] = true
			}
		})
	}
}

func within(spans [][2]time.Time, t time.Time) bool {
	for _, span := range spans {
		if !t.Before(span[0]) && t.Before(span[1]) {
			return true
		}
	}
	return false
}

// expectedPosts watches a wall clock for a year, and notes the first quarter of
// an hour on each later day at which it has reached the time and the bot is up.
func expectedPosts(zone *time.Location, wallTime, days string, outages [][2]time.Time) (posts []time.Time) {
	last := monday.In(zone).Format(time.DateOnly)
	for now := monday; now.Before(monday.AddDate(1, 0, 0)); now = now.Add(15 * time.Minute) {
		wall := now.In(zone)
		weekend := wall.Weekday() == time.Saturday || wall.Weekday() == time.Sunday
		wanted := days == "all" || weekend == (days == "sat-sun")
		if date := wall.Format(time.DateOnly); wanted && date > last && wall.Format("15:04") >= wallTime && !within(outages, now) {
			posts, last = append(posts, now), date
		}
	}
	return posts
}

// TestACrashAtAnyStepOfPostingPostsOnce kills the process by closing its store,
// before and after each of a day's three posts.
func TestACrashAtAnyStepOfPostingPostsOnce(t *testing.T) {
	t.Parallel()
	for _, victim := range []string{firstSolvers, firstRecap, secondDaily} {
		for _, sent := range []bool{false, true} {
			t.Run(fmt.Sprintf("%s, sent %t", victim, sent), func(t *testing.T) {
				bottest.OnEachDatabase(t, func(t *testing.T, url string) { crashWhilePosting(t, url, victim, sent) })
			})
		}
	}
}

func crashWhilePosting(t *testing.T, url, victim string, sent bool) {
	w := newWorld(t, url)
	ana := w.member("ana")
	ana.types(easyDaily)
	ana.makesPar().says("3 points")
	crashed := false
	crash := func(post Post) error {
		if crashed || !strings.HasPrefix(post.Message.String(), victim) {
			return nil
		}
		crashed = true
		return errors.Join(w.bot.Close(), context.Canceled)
	}
	if w.beforePost = crash; sent {
		w.beforePost, w.afterPost = nil, crash
	}
	for _, pause := range []time.Duration{0, store.Lease, day, store.Lease, time.Minute} {
		w.setClock(w.now().Add(pause))
		if w.bot.Tick(t.Context()) != nil {
			w.restart()
		}
	}
	w.wantHeadings(firstDaily, firstSolvers, firstRecap, secondDaily)
	if recap := w.posts("Recap")[0].String(); !crashed || !strings.Contains(recap, "Made par: ana.") {
		t.Errorf("crashed: %t; recap:\n%s", crashed, recap)
	}
}

func TestACrashDuringSetUpStillPostsOnce(t *testing.T) {
	t.Parallel()
	w := newWorld(t, bottest.SQLite(t))
	w.afterPost = func(Post) error { return w.bot.Close() }
	w.member("ana").types(easyDaily)
	w.afterPost = nil
	w.restart()
	w.wait(store.Lease)
	w.wantHeadings(firstDaily)
	w.member("ana").types("daily status").says("Last post: #1")
}

func once(err error) func(Post) error {
	return func(Post) error {
		result := err
		err = nil
		return result
	}
}

func TestUnreadableHistorySendsAgainAndSaysSo(t *testing.T) {
	t.Parallel()
	w := newWorld(t, bottest.SQLite(t))
	ana := w.member("ana")
	w.afterPost, w.findErr = once(context.DeadlineExceeded), errors.New("502")
	ana.types(easyDaily).says("will follow")
	w.wait(time.Minute)
	w.wantHeadings(firstDaily) // history that fails once may load later

	w.findErr = &PostError{Failure: Denied}
	w.wait(time.Minute)
	w.wantHeadings(firstDaily, firstDaily)
	ana.types("daily status").says("may be here twice")
}

func TestARateLimitIsWaitedOutInOrder(t *testing.T) {
	t.Parallel()
	w := newWorld(t, bottest.SQLite(t))
	w.member("ana").types(easyDaily)
	w.beforePost, w.findErr = once(&PostError{Failure: TryLater, Wait: time.Minute}), errors.New("no doubt, so no look")
	w.wait(day)
	w.wait(50 * time.Second)
	w.wantHeadings(firstDaily)
	w.wait(10 * time.Second)
	w.wantHeadings(firstDaily, firstRecap, secondDaily)
}

func TestAfterAPlatformOutageOnlyTheCurrentDayIsPosted(t *testing.T) {
	bottest.OnEachDatabase(t, func(t *testing.T, url string) {
		w := newWorld(t, url)
		ana := w.member("ana")
		ana.types(easyDaily)
		ana.makesPar()
		w.wait(0)
		w.beforePost = func(Post) error { return errors.New("503") }
		w.wait(day)
		w.wait(day)
		w.beforePost = nil
		w.wait(time.Hour)
		w.wantHeadings(firstDaily, firstSolvers, firstRecap, thirdDaily)
		ana.makesPar().says("2 in a row")
	})
}

func TestALostPermissionPausesUntilResumed(t *testing.T) {
	bottest.OnEachDatabase(t, func(t *testing.T, url string) {
		w := newWorld(t, url)
		ana := w.member("ana")
		ana.types(easyDaily)
		w.beforePost = once(&PostError{Failure: Denied, Cause: "I may not post.", Mend: "Let me."})
		w.wait(day)
		w.wait(time.Hour)
		w.wantHeadings(firstDaily)
		ana.types("daily status").says("is paused", "I may not post. Let me.", "/daily resume")
		if findings, _ := Diagnose(t.Context(), url); len(findings) != 2 || !strings.HasPrefix(findings[1].Mend, "Let me.") {
			t.Errorf("the doctor finds %+v", findings)
		}

		ana.types("daily resume").says("any moment")
		w.wait(0)
		w.wantHeadings(firstDaily, firstRecap, thirdDaily)
		ana.types("daily status").hides("I may not post")
	})
}

func TestPauseAndOffCloseThePuzzleAndBreakNoStreak(t *testing.T) {
	t.Parallel()
	w := newWorld(t, bottest.SQLite(t))
	ana, bob := w.member("ana"), w.member("bob")
	ana.types(easyDaily)
	ana.makesPar()
	w.wait(day)
	ana.types("daily pause").to(Public).says("ana paused")
	bob.makesPar().says("has closed, so this is not scored")
	w.wait(3 * day)
	ana.types("daily resume")
	w.wait(0)
	ana.makesPar().says("2 in a row")

	ana.types("daily off")
	ana.types("daily setup").says("posted already", "Kind: maze")
	ana.types("daily off")
	w.wait(day)
	ana.types("daily setup")
	w.wait(0)
	if recap := w.posts("Recap of daily puzzle #3"); len(recap) != 1 || !strings.Contains(recap[0].String(), "streak: 2 puzzles") {
		t.Errorf("the posts are %s", w.headings())
	}
	w.setClock(w.now().Add(7 * day))
	bob.makesPar().says("has closed")
}

func TestStartingAgainPostsTheOwedRecapFirst(t *testing.T) {
	bottest.OnEachDatabase(t, func(t *testing.T, url string) {
		w := newWorld(t, url)
		ana := w.member("ana")
		ana.types(easyDaily)
		ana.types("daily off")
		w.wait(3 * day)
		w.beforePost = func(Post) error { return &PostError{Failure: Denied} }
		ana.types("daily setup").says("nothing is saved")
		ana.types("daily status").says("is off")

		w.beforePost = nil
		w.wait(time.Hour)
		w.wantHeadings(firstDaily)
		ana.types("daily setup")
		w.wait(time.Hour)
		w.wantHeadings(firstDaily, firstRecap, secondDaily)
	})
}

func TestARateLimitKeepsTheOwedRecapFirst(t *testing.T) {
	t.Parallel()
	w := newWorld(t, bottest.SQLite(t))
	ana := w.member("ana")
	ana.types(easyDaily)
	ana.types("daily off")
	w.wait(day)
	w.beforePost, w.findErr = once(&PostError{Failure: TryLater, Wait: time.Minute}), &PostError{Failure: Denied}
	ana.types("daily setup").says("will follow")
	w.wait(time.Second)
	w.wait(time.Minute)
	w.wantHeadings(firstDaily, firstRecap, secondDaily)
	ana.types("daily status").hides("twice")
}

// interrupted is a reply during whose deferral something else happens.
type interrupted struct {
	*reply
	meanwhile func()
}

func (r interrupted) Defer(ctx context.Context, audience Audience) error {
	r.meanwhile()
	return r.reply.Defer(ctx, audience)
}

func TestOfTwoSetUpsAtOnceTheLoserPostsNothing(t *testing.T) {
	bottest.OnEachDatabase(t, func(t *testing.T, url string) {
		w := newWorld(t, url)
		ana, bob := w.member("ana"), w.member("bob")
		loser := &reply{t: t, from: bob}
		w.bot.Handle(t.Context(), bob.request(Typed{Line: easyDaily}), interrupted{loser, func() { ana.types(easyDaily) }})
		loser.says("at the same moment")
		w.wait(time.Hour)
		w.wantHeadings(firstDaily)
		w.wait(day)
		w.wantHeadings(firstDaily, firstRecap, secondDaily)
	})
}

func TestRemovalStopsTheDailyAndDeletesItsDataAfter30Days(t *testing.T) {
	bottest.OnEachDatabase(t, func(t *testing.T, url string) {
		w := newWorld(t, url)
		gone, back := w.member("ana"), w.member("ana").in("other", "general")
		for _, m := range []*member{gone, back} {
			m.types(easyDaily)
			m.makesPar()
			m.act(Removed{}, nil)
		}
		w.wait(29 * day)
		back.act(Installed{}, nil)
		gone.types("leaderboard all").says("ana: 3 points")
		w.wait(2 * day)
		w.wantHeadings(firstDaily, firstDaily)
		gone.types("leaderboard all").says("no daily puzzle")
		back.types("leaderboard all").says("ana: 3 points")
	})
}

func TestReplicasPostEachDailyOnce(t *testing.T) {
	bottest.OnEachDatabase(t, func(t *testing.T, url string) {
		const channels = 12
		w := newWorld(t, url)
		for i := range channels {
			w.member("ana").in("home", ChannelID(fmt.Sprint(i))).types(easyDaily)
		}
		w.setClock(monday.Add(day))
		ctx, stop := context.WithCancel(t.Context())
		var posted, replicas sync.WaitGroup
		posted.Add(2 * channels)
		w.afterPost = func(Post) error { posted.Done(); return nil } // one too many panics, and is counted below
		for range 3 {
			replica, err := Open(ctx, w.config)
			if err != nil {
				t.Fatal(err)
			}
			replicas.Go(func() {
				if err := errors.Join(replica.Run(ctx), replica.Close()); err != nil {
					t.Error(err)
				}
			})
		}
		posted.Wait()
		stop()
		replicas.Wait()
		w.wait(time.Hour)
		if recaps, dailies := len(w.posts(firstRecap)), len(w.posts(secondDaily)); recaps != channels || dailies != channels {
			t.Errorf("%d recaps and %d dailies in %d channels", recaps, dailies, channels)
		}
	})
}

func TestARecapIsAnimatedHoweverLate(t *testing.T) {
	t.Parallel()
	w := newWorld(t, bottest.SQLite(t))
	w.config.Platforms[0].Surface = w.surface
	w.restart()
	w.member("ana").types(easyDaily)
	w.beforePost = once(&PostError{Failure: TryLater, Wait: time.Hour})
	w.wait(day)
	w.wait(time.Hour)
	if picture := w.posts("Recap")[0].Picture; picture == nil || !strings.HasPrefix(string(picture.Data), "GIF89a") {
		t.Error("the recap has no GIF")
	}
}
