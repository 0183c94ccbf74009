package bot

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"time"

	"github.com/rollbot/rollbot/bot/chat"
	"github.com/rollbot/rollbot/bot/internal/store"
	"github.com/rollbot/rollbot/solver/english"
)

// Diagnose checks a store without changing it. It also returns the channels
// that have a daily, for each platform to check.
func Diagnose(ctx context.Context, databaseURL string) (findings []chat.Finding, dailies []chat.Place) {
	all, err := store.Inspect(ctx, databaseURL)
	switch unusable, hopeless := errors.AsType[*store.UnusableError](err); {
	case hopeless:
		return []chat.Finding{{Subject: "Store", Detail: unusable.Cause, Advice: unusable.Advice}}, nil
	case errors.Is(err, store.ErrNoStore):
		return []chat.Finding{{Subject: "Store", Detail: "there is none yet; the first start makes it"}}, nil
	case errors.Is(err, store.ErrDamaged):
		return []chat.Finding{{Subject: "Store", Detail: err.Error(), Advice: `Stop the bot, and run "rollbot restore" with the newest backup.`}}, nil
	case err != nil:
		return []chat.Finding{{
			Subject: "Store", Detail: err.Error(),
			Advice: "Check DATABASE_URL, that the database is running and has disk space, and that this user may write to it.",
		}}, nil
	}
	findings = []chat.Finding{{Subject: "Store", Detail: "can be read and written; " + english.Count(len(all), "daily channel")}}
	waiting := 0
	for _, d := range all {
		if d.Failure == store.RemovedFromServer { // which is that server's choice, and no fault
			waiting++
			continue
		}
		place := d.Channel.Place()
		if d.State == store.On {
			dailies = append(dailies, place)
		}
		if d.Failure.Cause != "" {
			findings = append(findings, chat.Finding{
				Subject: fmt.Sprintf("Daily in %s channel %s", place.Platform, place.Channel),
				Detail:  "cannot be posted: " + d.Failure.Cause,
				Advice:  cmp.Or(d.Failure.Advice, "Let the bot post there."),
			})
		}
	}
	if waiting > 0 {
		findings[0].Detail += fmt.Sprintf(", %d of them paused until their server or workspace adds the bot again", waiting)
	}
	return findings, dailies
}

// InspectInstallations lends a platform its installations for a diagnosis, until
// done is called. What goes wrong is for [Diagnose] and the platform to report.
func InspectInstallations(ctx context.Context, databaseURL string, platform chat.Platform) (done func()) {
	if platform.UseInstallations == nil {
		return func() {}
	}
	db, err := store.OpenUnchanged(ctx, databaseURL)
	if err != nil {
		return func() {}
	}
	_ = platform.UseInstallations(ctx, store.Installations{Store: db, Platform: platform.ID, Now: time.Now})
	return func() { _ = db.Close() } // nothing was written
}

// Backup writes a consistent copy of a SQLite store, even one in use, to a new file.
func Backup(ctx context.Context, databaseURL, out string) error {
	return store.Backup(ctx, databaseURL, out)
}

// Restore checks a backup, and puts it in place of a SQLite store that is not in use.
func Restore(ctx context.Context, backup, databaseURL string) error {
	return store.Restore(ctx, backup, databaseURL)
}

// Copy copies a store into an empty one, whole or not at all. Neither may be in use.
func Copy(ctx context.Context, from, to string) error { return store.Copy(ctx, from, to) }
