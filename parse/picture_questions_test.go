package parse

import "testing"

func TestAChoiceNamesTheWallsOnce(t *testing.T) {
	for want, options := range map[string][2]string{
		"walls:#?":           {"walls:#", "walls:?"},
		"walls:.? start:1,2": {"walls:.", "walls:? start:1,2"},
		"walls:# floor:?":    {"walls:#", "floor:?"},
		"start:1,2 walls:?":  {"start:1,2", "walls:?"},
	} {
		if got := joinOptions(options[0], options[1]); got != want {
			t.Errorf("%q gave %q, want %q", options, got, want)
		}
	}
}
