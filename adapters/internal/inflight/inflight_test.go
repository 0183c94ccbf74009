package inflight

import (
	"testing"
	"testing/synctest"
	"time"
)

func TestDrainFinishesOldWorkAndRefusesNew(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		var group Group
		var finished, startedLate bool
		group.Start(func() {
			time.Sleep(time.Second)
			startedLate = group.Start(func() { t.Error("refused work ran") })
			finished = true
		})
		group.Drain()
		if !finished || startedLate {
			t.Errorf("finished: %t; started late: %t", finished, startedLate)
		}
	})
}
