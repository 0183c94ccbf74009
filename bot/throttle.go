package bot

import (
	"time"

	lru "github.com/hashicorp/golang-lru/v2"
	"golang.org/x/time/rate"

	"github.com/rollbot/rollbot/bot/internal/store"
)

const (
	commandsPerMinute = 30
	pressesPerSecond  = 5
	// throttledUsers bounds memory; a forgotten user starts with a full allowance.
	throttledUsers = 10_000
)

// throttle limits how fast each user may act. A nil one allows everything.
type throttle struct {
	users *lru.Cache[store.Player, *allowance]
}

type allowance struct{ commands, presses *rate.Limiter }

func newThrottle() *throttle {
	users, _ := lru.New[store.Player, *allowance](throttledUsers) // fails only for a size below 1
	return &throttle{users}
}

func (t *throttle) allows(player store.Player, press bool, now time.Time) bool {
	if t == nil {
		return true
	}
	user, ok := t.users.Get(player)
	if !ok {
		user = &allowance{
			commands: rate.NewLimiter(rate.Every(time.Minute/commandsPerMinute), commandsPerMinute),
			presses:  rate.NewLimiter(pressesPerSecond, pressesPerSecond),
		}
		if earlier, raced, _ := t.users.PeekOrAdd(player, user); raced {
			user = earlier
		}
	}
	if press {
		return user.presses.AllowN(now, 1)
	}
	return user.commands.AllowN(now, 1)
}
