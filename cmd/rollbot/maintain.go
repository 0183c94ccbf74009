package main

import (
	"context"
	"fmt"
	"io"
	"log/slog"
	"os/signal"
	"syscall"

	"github.com/rollbot/rollbot/bot"
	"github.com/rollbot/rollbot/bot/chat"
)

type doctorCommand struct{}

func (doctorCommand) Run(ctx context.Context, s settings, out io.Writer) error {
	findings, dailies := bot.Diagnose(ctx, s.databaseURL)

	platforms := s.platforms(slog.New(slog.DiscardHandler))
	if len(platforms) == 0 {
		findings = append(findings, chat.Finding{Subject: "Platforms", Detail: "none has a token", Advice: howToSetTokens})
	}
	for _, p := range platforms {
		if p.fault != nil {
			fix := "Put that right in the environment or in .env; docs/settings.md lists the settings."
			findings = append(findings, chat.Finding{Subject: p.name + " settings", Detail: p.fault.Error(), Advice: fix})
			continue
		}
		done := bot.InspectInstallations(ctx, s.databaseURL, p.Platform())
		findings = append(findings, p.Diagnose(ctx, dailies)...)
		done()
	}
	return printFindings(s.redact(out), findings)
}

func printFindings(out io.Writer, findings []chat.Finding) error {
	failed := 0
	for _, f := range findings {
		if f.Advice == "" {
			fmt.Fprintf(out, "ok    %s: %s\n", f.Subject, f.Detail)
			continue
		}
		fmt.Fprintf(out, "FAIL  %s: %s\n      %s\n", f.Subject, f.Detail, f.Advice)
		failed++
	}
	if failed > 0 {
		return fmt.Errorf("%d of %d checks failed", failed, len(findings))
	}
	return nil
}

type backupCommand struct {
	Out string `arg:"" help:"The file to write, which must not exist yet."`
}

func (c backupCommand) Run(ctx context.Context, s settings, out io.Writer) error {
	// A closed terminal must leave no partial file, nor end a run under nohup.
	if !signal.Ignored(syscall.SIGHUP) {
		var stop context.CancelFunc
		ctx, stop = signal.NotifyContext(ctx, syscall.SIGHUP)
		defer stop()
	}
	if err := bot.Backup(ctx, s.databaseURL, c.Out); err != nil {
		return err
	}
	_, err := fmt.Fprintln(out, "Saved", c.Out)
	return err
}

type restoreCommand struct {
	File string `arg:"" help:"A file that backup wrote."`
}

func (c restoreCommand) Run(ctx context.Context, s settings, out io.Writer) error {
	if err := bot.Restore(ctx, c.File, s.databaseURL); err != nil {
		return err
	}
	_, err := fmt.Fprintln(out, "Restored", s.databaseURL, "from", c.File)
	return err
}

type copyCommand struct {
	From string `arg:"" help:"A SQLite file or a postgres:// URL."`
	To   string `arg:"" help:"An empty database, of either kind."`
}

// Run asks for the settings so that a PGPASSWORD in .env is obeyed.
func (c copyCommand) Run(ctx context.Context, _ settings, out io.Writer) error {
	if err := bot.Copy(ctx, c.From, c.To); err != nil {
		return err
	}
	_, err := fmt.Fprintln(out, "Copied. Set DATABASE_URL to the new database.")
	return err
}
