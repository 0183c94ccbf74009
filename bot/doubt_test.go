package bot

import (
	"context"
	"errors"
	"fmt"
	"testing"
	"time"

	"github.com/rollbot/rollbot/bot/bottest"
	"github.com/rollbot/rollbot/bot/chat"
)

const unconfirmedNotice = "I could not check that puzzle #1 arrived"

var errHiddenHistory = &chat.PostError{Failure: chat.Denied, Cause: "I may not read the history."}

func (w *world) waitMinutes(minutes int) {
	w.t.Helper()
	for range minutes {
		w.wait(time.Minute)
	}
}

func (w *world) wantCount(start string, want int) {
	w.t.Helper()
	if got := len(w.posts(start)); got != want {
		w.t.Fatalf("%d posts start with %q, want %d, of %s", got, start, want, w.headings())
	}
}

// newHiddenWorld has no history to read, so a post's first line may change.
func newHiddenWorld(t *testing.T) *world {
	t.Parallel()
	w := newWorld(t, bottest.SQLite(t))
	w.findErr, w.restored = errHiddenHistory, true
	return w
}

func TestADoubtfulDailyIsNeitherDoubledNorLostWhereHistoryIsHidden(t *testing.T) {
	t.Parallel()
	for arrivals := range 2 {
		t.Run(fmt.Sprint(arrivals, " arrived"), func(t *testing.T) {
			w := newHiddenWorld(t)
			ana := w.member("ana")
			if w.beforePost = once(context.DeadlineExceeded); arrivals > 0 {
				w.beforePost, w.afterPost = nil, w.beforePost
			}
			ana.types(easyDaily).says("will follow")
			w.waitMinutes(2)
			w.wantCount(unconfirmedNotice, 0) // a refusal may be a slip
			w.beforePost = once(&chat.PostError{Failure: chat.RateLimited})
			w.waitMinutes(5)
			w.wantCount(firstDaily, arrivals)
			w.wantCount(unconfirmedNotice, 1)

			ana.types("daily status").says("is on", "Last post: #1", "could not check that #1 arrived")
			ana.types("play puzzle:#1").says("Daily puzzle #1")
			ana.makesPar().says("3 points")
			w.wait(day)
			w.wantCount(firstRecap, 1)
			w.wantCount(secondDaily, 1)
		})
	}
}

func TestADoubtfulNoticeIsNotRepeatedAndTheOwnerIsTold(t *testing.T) {
	w := newHiddenWorld(t)
	ana := w.member("ana")
	w.afterPost = func(post chat.Post) error {
		if post.To != "" {
			return nil
		}
		return context.DeadlineExceeded
	}
	ana.types(easyDaily)
	w.waitMinutes(20)
	w.wantCount(firstDaily, 1)
	w.wantCount(unconfirmedNotice, 1)
	ana.types("daily status").says("It paused itself", errHiddenHistory.Cause)

	w.findErr = nil
	w.waitMinutes(10)
	w.wantCount(firstDaily, 1)
	ana.types("daily status").says("is on", "Last post: #1").hides("could not check")
}

func TestADoubtfulRecapWaitsForTheHistoryAndHoldsNothingUp(t *testing.T) {
	w := newHiddenWorld(t)
	w.member("ana").types(easyDaily)
	w.beforePost = once(context.DeadlineExceeded)
	w.wait(day)
	w.waitMinutes(5)
	w.wantHeadings(firstDaily, secondDaily)
	w.findErr = nil
	w.waitMinutes(30)
	w.wantCount(firstRecap, 1)
}

func TestADoubtfulDailyOutlastsALongOutage(t *testing.T) {
	w := newHiddenWorld(t)
	w.findErr = errors.New("502")
	w.beforePost = func(chat.Post) error { return w.findErr }
	w.member("ana").types(easyDaily)
	w.waitMinutes(60)
	w.findErr = nil
	w.waitMinutes(5)
	w.wantHeadings(firstDaily)
}
