package store

import (
	"errors"
	"fmt"
	"sync"
	"testing"
	"time"

	"github.com/rollbot/rollbot/bot/bottest"
	"github.com/rollbot/rollbot/bot/chat"
)

func installationsIn(s *Store, platform chat.PlatformID) Installations {
	return Installations{Store: s, Platform: platform, Now: func() time.Time { return now }}
}

func TestAStateInstallsOnce(t *testing.T) {
	bottest.OnEachDatabase(t, func(t *testing.T, url string) {
		s, ctx := open(t, url), t.Context()
		in, first := installationsIn(s, "test"), chat.Installation{Server: "home", Bot: "bot", EncryptedToken: "first", At: now}
		check(t, in.CheckState(ctx, "state"))
		check(t, in.Add(ctx, first, "state"))
		check(t, installationsIn(s, "other").Add(ctx, chat.Installation{Server: "home", At: now}, "state"))
		for _, err := range []error{in.CheckState(ctx, "state"), in.Add(ctx, chat.Installation{Server: "club", At: now}, "state")} {
			if !errors.Is(err, chat.ErrStateUsed) {
				t.Errorf("a second use gave %v", err)
			}
		}
		if got, err := in.All(ctx); err != nil || len(got) != 1 || got[0] != first {
			t.Errorf("got %+v, %v", got, err)
		}
	})
}

func TestAReinstallationOutlivesNewsOfTheLastRemoval(t *testing.T) {
	bottest.OnEachDatabase(t, func(t *testing.T, url string) {
		s, ctx := open(t, url), t.Context()
		in := installationsIn(s, "test")
		for i := range 10 {
			at := now.Add(time.Duration(i) * time.Minute)
			var together sync.WaitGroup
			var errs [3]error
			together.Go(func() { errs[0] = in.Add(ctx, chat.Installation{Server: "home", At: at}, fmt.Sprint(i)) })
			together.Go(func() { errs[1] = in.Remove(ctx, "home", at.Add(-time.Minute)) })
			together.Go(func() { errs[2] = s.RemoveServer(ctx, "test/home", RemovedFromServer, at) })
			together.Wait()
			check(t, errors.Join(errs[:]...))
			if got, err := in.Get(ctx, "home"); err != nil || !got.At.Equal(at) || rowsIn(t, s, "removals") > 0 {
				t.Fatalf("got %+v, %v, and %d removals", got, err, rowsIn(t, s, "removals"))
			}
		}
		check(t, in.Remove(ctx, "home", now.Add(time.Hour)))
		if _, err := in.Get(ctx, "home"); !errors.Is(err, chat.ErrNotInstalled) || rowsIn(t, s, "removals") != 1 {
			t.Errorf("after its removal, got %v", err)
		}
	})
}
