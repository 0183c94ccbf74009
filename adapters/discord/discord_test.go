package discord

import (
	"testing"

	"github.com/rollbot/rollbot/adapters/adaptertest"
	"github.com/rollbot/rollbot/adapters/discord/discordtest"
	"github.com/rollbot/rollbot/bot"
)

func TestContract(t *testing.T) {
	onBoth(t, func(t *testing.T, via transport) {
		adaptertest.Contract(t, func(t *testing.T, handle bot.Handler) adaptertest.Subject {
			r := newRig(t, via).start(handle)
			return adaptertest.Subject{Driver: r.discord, Platform: r.Platform(), Role: discordtest.RoleID("players")}
		})
	})
}
