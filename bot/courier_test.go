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
	"github.com/rollbot/rollbot/bot/chat"
	"github.com/rollbot/rollbot/bot/internal/store"
)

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
	crash := func(post chat.Post) error {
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
	w.afterPost = func(chat.Post) error { return w.bot.Close() }
	w.member("ana").types(easyDaily)
	w.afterPost = nil
	w.restart()
	w.wait(store.Lease)
	w.wantHeadings(firstDaily)
	w.member("ana").types("daily status").says("Last post: #1")
}

func once(err error) func(chat.Post) error {
	return func(chat.Post) error {
		result := err
		err = nil
		return result
	}
}

func TestARateLimitIsWaitedOutInOrder(t *testing.T) {
	t.Parallel()
	w := newWorld(t, bottest.SQLite(t))
	w.member("ana").types(easyDaily)
	w.beforePost, w.findErr = once(&chat.PostError{Failure: chat.RateLimited, Wait: time.Minute}), errors.New("no doubt, so no look")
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
		w.beforePost = func(chat.Post) error { return errors.New("503") }
		w.wait(day)
		w.wait(day)
		w.beforePost = nil
		w.wait(time.Hour)
		w.wantHeadings(firstDaily, firstSolvers, firstRecap, secondDaily)
		ana.makesPar().says("2 in a row")
	})
}

func TestReplicasPostEachDailyOnce(t *testing.T) {
	bottest.OnEachDatabase(t, func(t *testing.T, url string) {
		const channels = 12
		w := newWorld(t, url)
		for i := range channels {
			w.member("ana").in("home", chat.ChannelID(fmt.Sprint(i))).types(easyDaily)
		}
		w.setClock(monday.Add(day))
		ctx, stop := context.WithCancel(t.Context())
		var posted, replicas sync.WaitGroup
		posted.Add(2 * channels)
		w.afterPost = func(chat.Post) error { posted.Done(); return nil } // one too many panics, and is counted below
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
	w.beforePost = once(&chat.PostError{Failure: chat.RateLimited, Wait: time.Hour})
	w.wait(day)
	w.wait(time.Hour)
	if picture := w.posts("Recap")[0].Picture; picture == nil || !strings.HasPrefix(string(picture.Data), "GIF89a") {
		t.Error("the recap has no GIF")
	}
}
