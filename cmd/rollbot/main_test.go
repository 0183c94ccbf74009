package main

import (
	"errors"
	"flag"
	"os/exec"
	"path/filepath"
	"strconv"
	"testing"

	"github.com/rogpeppe/go-internal/testscript"
)

var update = flag.Bool("update", false, "rewrite the golden transcripts")

// noRaceDelay stops the race detector from sleeping a second at each exit.
const noRaceDelay = "GORACE=atexit_sleep_ms=0"

// TestMain puts the program on the path, so that tests can run it as a process.
func TestMain(m *testing.M) {
	testscript.Main(m, map[string]func(){"rollbot": main})
}

func TestCommandLine(t *testing.T) { runScripts(t, "testdata/script") }

// TestConversations compares whole chats with their transcripts. After a change
// to the wording, run it with -update and read the difference.
func TestConversations(t *testing.T) { runScripts(t, "testdata/chat") }

func runScripts(t *testing.T, folder string) {
	t.Parallel()
	example, err := filepath.Abs("../../.env.example")
	if err != nil {
		t.Fatal(err)
	}
	testscript.Run(t, testscript.Params{
		Dir:           folder,
		UpdateScripts: *update,
		Cmds:          map[string]func(*testscript.TestScript, bool, []string){"exits": exits},
		Setup: func(env *testscript.Env) error {
			env.Vars = append(env.Vars, noRaceDelay, "ENV_EXAMPLE="+example)
			return nil
		},
	})
}

// exits is "exits STATUS PROGRAM ARG...": exec, for one exit status above zero.
func exits(ts *testscript.TestScript, _ bool, args []string) {
	err := ts.Exec(args[1], args[2:]...)
	if exit, ok := errors.AsType[*exec.ExitError](err); !ok || strconv.Itoa(exit.ExitCode()) != args[0] {
		ts.Fatalf("got %v, want exit status %s", err, args[0])
	}
}
