package e2e

import (
	"flag"
	"fmt"
	"strings"
	"testing"
	"time"

	"github.com/rollbot/rollbot/adapters/adaptertest"
	"github.com/rollbot/rollbot/adapters/slack/slacktest"
	"github.com/rollbot/rollbot/bot"
	"github.com/rollbot/rollbot/bot/bottest"
)

var rushWorkspaces = flag.Int("workspaces", 1000, "how many Slack workspaces WorkspaceRush has")

// BenchmarkWorkspaceRush has ten dailies in each workspace fall due together, on
// two replicas, under Slack's limits for a distributed app. Each is owed an
// animated recap and a puzzle, and every kind and level has its share.
func BenchmarkWorkspaceRush(b *testing.B) {
	const dailiesEach = 10
	fake := slackFake{slacktest.New(b, slacktest.Config{Catalog: bot.Catalog(), Distributed: true, FileDelay: time.Second})}
	w := newWorld(b, fake)
	w.databaseURL, w.settings = bottest.Postgres(b), []string{"LOG_LEVEL=info"}
	w.useOAuth()
	replicas := []*process{w.start("serve"), w.start("serve")}
	w.sendRequestsTo(replicas...)

	home := fake.install(replicas[0], "home")
	models := w.modelDailies(home)
	var workspaces []slackFake
	var sources, channels []string
	for i := range *rushWorkspaces {
		workspaces = append(workspaces, fake.install(replicas[i%2], fmt.Sprint("workspace", i)))
		for j := range dailiesEach {
			place := workspaces[i].place(fmt.Sprint("rush", j))
			channels = append(channels, fmt.Sprintf("slack/%s/%s", place.Server, place.Channel))
			sources = append(sources, models[len(sources)%len(models)])
		}
	}
	w.copyDailies(sources, channels)

	warmUp, start := len(acknowledgements(fake)), time.Now()
	w.edit(`UPDATE dailies SET last_day = last_day - 1, next_at = $1 WHERE channel = ANY($2)`, start.UnixMilli(), channels)
	for second, posts := 0, 0; posts < 2*len(channels) && time.Since(start) < 15*time.Minute; second++ {
		asker := adaptertest.Seat{User: fmt.Sprint("asker", second), Channel: general}
		must(b, workspaces[second%len(workspaces)].Do(asker, adaptertest.Command{Name: "maze", Options: options{"puzzle": maze}}))
		time.Sleep(time.Second)
		posts = 0
		for _, workspace := range workspaces {
			posts += workspace.postAttempts()
		}
	}
	eventually(b, "the outbox to empty", func() bool { return lookUp[int](w, `SELECT count(*) FROM outbox`) == 0 })
	b.ReportMetric(time.Since(start).Seconds(), "seconds")
	b.ReportMetric((processorTime(b, replicas[0].cmd.Process.Pid) + processorTime(b, replicas[1].cmd.Process.Pid)).Seconds(), "bot-cpu-seconds")
	b.ReportMetric(float64(fake.RateLimited()), "rate-limited")
	b.ReportMetric(max(replicas[0].memory("VmHWM"), replicas[1].memory("VmHWM")), "peak-MiB")
	reportAcknowledgements(b, fake, warmUp)
	for i := range channels {
		view, _ := workspaces[i/dailiesEach].Look(adaptertest.Seat{User: "reader", Channel: fmt.Sprint("rush", i%dailiesEach)})
		if !isRecapThenPuzzle(view.Messages) {
			b.Fatalf("%s has %d posts, want an animated recap and a puzzle", channels[i], len(view.Messages))
		}
	}
}

func isRecapThenPuzzle(posts []message) bool {
	return len(posts) == 2 && strings.HasPrefix(posts[0].Text, "Recap") && len(posts[0].Files) == 1 && strings.HasPrefix(posts[1].Text, "Daily puzzle #2")
}

// modelDailies sets up a daily of each kind and level, and returns their channels.
func (w *world) modelDailies(p platform) (channels []string) {
	for kind := range strings.FieldsSeq("maze distance queen balls ice tilt solo ricochet") {
		for level := range strings.FieldsSeq("easy medium hard expert") {
			given, name := easyDaily(), kind+level
			given["kind"], given["level"] = kind, level
			w.person(p, name, name).run("daily setup", given, "started a daily puzzle.")
			place := p.place(name)
			channels = append(channels, fmt.Sprintf("slack/%s/%s", place.Server, place.Channel))
		}
	}
	eventually(w.t, "the next puzzles to be made", func() bool { return lookUp[int](w, `SELECT count(*) FROM dailies WHERE upcoming = ''`) == 0 })
	return channels
}

// copyDailies gives each channel a copy of its source's daily, with the open round
// as yesterday's and the next puzzle made. It needs PostgreSQL.
func (w *world) copyDailies(sources, channels []string) {
	const each = ` FROM unnest($1::text[], $2::text[]) WITH ORDINALITY clone (source, place, key), `
	for _, statement := range []string{
		`INSERT INTO channels (id, server, last_number) SELECT place, 'slack/' || split_part(place, '/', 2), 1` + each + `channels c WHERE c.id = source`,
		`INSERT INTO puzzles (id, channel, game, board, rules, notation, cost, moves, expires_at, genre)
			SELECT p.id || key, place, game, board, rules, notation, cost, moves, expires_at, genre` + each + `puzzles p WHERE channel = source`,
		`INSERT INTO rounds (id, channel, server, number, kind, puzzle, fingerprint, layout, level, day, author, invited, closes_at, posted_at)
			SELECT r.id || key, place, 'slack/' || split_part(place, '/', 2), 1, kind, puzzle || key, key, key, level, day - 1, '', '',
			closes_at, posted_at` + each + `rounds r WHERE channel = source`,
		`INSERT INTO dailies (channel, platform, revision, state, minute, zone, days, genre, level, role, opened, last_day, next_at,
			failure, mend, upcoming, upcoming_level)
			SELECT place, platform, revision, state, minute, zone, days, genre, level, role, opened, last_day, next_at, '', '',
			upcoming || key, upcoming_level` + each + `dailies WHERE channel = source`,
	} {
		w.edit(statement, sources, channels)
	}
	w.edit(`ANALYZE channels, puzzles, rounds, dailies, outbox`) // as autovacuum has, by an ordinary day
}
