package e2e

import (
	"testing"

	"github.com/rollbot/rollbot/adapters/adaptertest"
)

func TestButtonsOutliveTheProcess(t *testing.T) {
	onEachPlatform(t, func(t *testing.T, w *world, p platform) {
		first := w.serve()
		ana := adaptertest.NewUser(t, p, adaptertest.Seat{User: "ana", Channel: "general"})
		ana.Run("maze", adaptertest.Options{"puzzle": "..#.S/...../...#./##.##/....G"})
		ana.Await("12 cells in 7 rolls")
		first.kill()
		w.serve()
		ana.Press("Step")
		ana.Await("Move 1 of 7")
	})
}
