package bot

import (
	"context"
	"fmt"
	"sync"
	"testing"

	"github.com/rollbot/rollbot/bot/bottest"
	"github.com/rollbot/rollbot/bot/chat"
)

func TestAServerThatHangsHoldsUpNoOther(t *testing.T) {
	bottest.OnEachDatabase(t, func(t *testing.T, url string) {
		const dailies, share = 8, 4
		w := newWorld(t, url)
		w.config.Platforms[0].SeparateLimits = true
		w.restart()
		for i := range dailies {
			w.member("ana").in("slow", chat.ChannelID(fmt.Sprint(i))).types(easyDaily)
		}
		w.member("ana").in("quick", "general").types(easyDaily)

		ctx, stop := context.WithCancel(t.Context())
		hanging, posted := make(chan struct{}, 2*dailies), make(chan struct{}, 2)
		w.beforePost = func(post chat.Post) error {
			if post.Place.Server == "quick" {
				posted <- struct{}{}
				return nil
			}
			hanging <- struct{}{}
			<-ctx.Done()
			return nil
		}
		w.setClock(monday.Add(day))
		must(t, w.bot.scheduler.AdvanceDue(ctx, "test"))
		var running sync.WaitGroup
		running.Go(func() { w.bot.outboxes["test"].Run(ctx) })
		for range share {
			<-hanging
		}
		<-posted
		<-posted
		if len(hanging) > 0 {
			t.Errorf("one server holds %d senders, want %d", share+len(hanging), share)
		}
		stop()
		running.Wait()
	})
}
