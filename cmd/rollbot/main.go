// Rollbot solves rolling-ball mazes and queen captures: on Discord, on Slack,
// in a terminal chat and on the command line. Run "rollbot --help" for its
// commands.
package main

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"os/signal"
	"runtime"
	"runtime/debug"
	"strings"
	"syscall"
	_ "time/tzdata" // Dailies keep local time on machines that have no zone files.

	"github.com/alecthomas/kong"

	"github.com/rollbot/rollbot/adapters/slack"
	"github.com/rollbot/rollbot/bot"
)

// version is set by the linker in a release.
var version string

const (
	exitFailure     = 1
	exitBadInput    = 2
	exitOutOfBudget = 3
)

type commandLine struct {
	Default defaultCommand `cmd:"" default:"1" hidden:""`

	Serve serveCommand `cmd:"" help:"Run on every platform that has tokens."`
	Chat  chatCommand  `cmd:"" help:"Talk to the bot in this terminal."`

	Solve solveCommand `cmd:"" help:"Solve a maze or a queen capture."`
	Next  nextCommand  `cmd:"" help:"Give only a maze's next roll."`
	Check checkCommand `cmd:"" help:"Judge an answer."`
	New   newCommand   `cmd:"" help:"Make a puzzle."`
	Tests testsCommand `cmd:"" help:"Print test cases for a LeetCode problem."`

	Doctor   doctorCommand   `cmd:"" help:"Check the tokens, the database and each daily channel."`
	Manifest manifestCommand `cmd:"" help:"Print the Slack app's manifest."`
	Backup   backupCommand   `cmd:"" help:"Save a consistent copy of the SQLite store, even while it is in use."`
	Restore  restoreCommand  `cmd:"" help:"Check a backup, and replace the SQLite store with it."`
	Copy     copyCommand     `cmd:"" help:"Copy a store that is not in use into an empty database."`
	Version  versionCommand  `cmd:"" help:"Name this build."`

	ShowVersion kong.VersionFlag `name:"version" hidden:""`
}

func main() {
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	// The first signal lets work finish, and a second one kills.
	context.AfterFunc(ctx, stop)

	if err := run(ctx, os.Args[1:]); err != nil {
		fmt.Fprintln(os.Stderr, "rollbot:", err)
		os.Exit(exitStatus(err))
	}
}

func run(ctx context.Context, args []string) error {
	var line commandLine
	line.Solve.ruleFlags, line.Next.ruleFlags, line.Check.ruleFlags = newRuleFlags(), newRuleFlags(), newRuleFlags()
	parser := kong.Must(&line,
		kong.Name("rollbot"),
		kong.Description("Solves rolling-ball mazes and queen captures. With no command, it serves if a platform's token is set and otherwise chats."),
		kong.ConfigureHelp(kong.HelpOptions{Compact: true}),
		kong.WithHyphenPrefixedParameters(true), // --answer -1
		kong.Vars{"kinds": genreNames(), "problems": problemNames(), "version": buildName(), "chat_database": chatDatabase, "chat_files": chatFiles},
		kong.BindTo(ctx, (*context.Context)(nil)),
		kong.BindTo(os.Stdout, (*io.Writer)(nil)),
		// Only a command that asks for the settings reads .env.
		kong.BindSingletonProvider(loadSettings),
	)
	if len(args) > 0 && args[0] == "help" {
		args = append(args[1:], "--help")
	}
	command, err := parser.Parse(args)
	if err != nil {
		return badArguments(err)
	}
	return command.Run()
}

func badArguments(err error) error {
	return usageError{fmt.Errorf("%w\nRun \"rollbot --help\" for the commands, or add --help to one", err)}
}

// usageError is an error in what the user gave: an argument, a file or a setting.
type usageError struct{ error }

func (e usageError) Unwrap() error { return e.error }

func exitStatus(err error) int {
	switch {
	case errors.As(err, new(usageError)), errors.As(err, new(*bot.InputError)):
		return exitBadInput
	case errors.As(err, new(*bot.BudgetError)):
		return exitOutOfBudget
	}
	return exitFailure
}

// These are read before .env is, as the runtime reads them. In that file they
// set nothing, so they must not lift our own settings.
var (
	memoryLimitGiven = os.Getenv("GOMEMLIMIT") != ""
	heapGrowthGiven  = os.Getenv("GOGC") != ""
)

// limitMemory has the collector work harder near a limit, where it would
// otherwise let the heap grow to twice what is in use. GOMEMLIMIT overrides it.
func limitMemory(bytes int64) {
	if !memoryLimitGiven {
		debug.SetMemoryLimit(bytes)
	}
}

type defaultCommand struct{}

func (defaultCommand) Run(ctx context.Context, s settings, out io.Writer) error {
	if s.hasToken() {
		return serveCommand{}.Run(ctx, s)
	}
	return chatCommand{Database: chatDatabase, Files: chatFiles}.Run(ctx, out)
}

type manifestCommand struct {
	URL string `help:"Where Slack can reach POST /slack/events. Without it, the app uses Socket Mode, unless the settings are for many workspaces."`
}

func (c manifestCommand) Run(out io.Writer) error {
	if c.URL == "" {
		switch s, err := loadSettings(); {
		case err != nil:
			fmt.Fprintln(os.Stderr, "rollbot: ignoring the settings:", err)
		case s.slack.UsesOAuth():
			if c.URL, err = s.slack.RequestURL(); err != nil {
				return usageError{err}
			}
		}
	}
	manifest, err := slack.Manifest(bot.Catalog(), c.URL)
	if err != nil {
		return usageError{err}
	}
	_, err = fmt.Fprintf(out, "%s\n", bytes.TrimSpace(manifest))
	return err
}

type versionCommand struct{}

func (versionCommand) Run(out io.Writer) error {
	_, err := fmt.Fprintln(out, buildName())
	return err
}

func buildName() string {
	return fmt.Sprintf("rollbot %s (%s, %s/%s)", buildVersion(), runtime.Version(), runtime.GOOS, runtime.GOARCH)
}

func buildVersion() string {
	var stamped string
	if info, ok := debug.ReadBuildInfo(); ok {
		stamped = strings.Trim(info.Main.Version, "()")
	}
	return cmp.Or(version, stamped, "devel")
}
