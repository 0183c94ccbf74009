package e2e

import (
	"bytes"
	"cmp"
	"flag"
	"fmt"
	"image"
	"image/png"
	"os"
	"runtime"
	"runtime/debug"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/rollbot/rollbot/adapters/adaptertest"
	"github.com/rollbot/rollbot/adapters/discord/discordtest"
	"github.com/rollbot/rollbot/adapters/slack/slacktest"
	"github.com/rollbot/rollbot/bot"
	"github.com/rollbot/rollbot/bot/bottest"
	"github.com/rollbot/rollbot/bot/chat"
	"github.com/rollbot/rollbot/parse/phototest"
)

// Each benchmark here runs once, for a set time; docs/performance.md has the commands.

var (
	loadRate = flag.Int("load-rate", 0, "requests a second in MixedLoad, in place of each database's target")
	loadHTTP = flag.Bool("load-http", false, "send the load as signed requests, as to a replica")
	loadTime = flag.Duration("load-time", time.Minute, "how long MixedLoad lasts")
)

func BenchmarkMixedLoad(b *testing.B) {
	for _, name := range []string{"discord", "slack"} {
		b.Run(name+"/sqlite", func(b *testing.B) { mixedLoad(b, name, bottest.SQLite(b), cmp.Or(*loadRate, 2500)) })
		b.Run(name+"/postgres", func(b *testing.B) { mixedLoad(b, name, bottest.Postgres(b), cmp.Or(*loadRate, 1000)) })
	}
}

func mixedLoad(b *testing.B, platformName, databaseURL string, perSecond int) {
	// The fake shares the cores, so it is kept from collecting often and from spinning on both.
	defer debug.SetGCPercent(debug.SetGCPercent(400))
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(1))
	p := timedPlatform(b, platformName)
	w, serving := serveQuietly(b, p, databaseURL)
	people := gather(w, p, 100, 1000)
	defer keepSolverFull(b, p)()
	warmUp := len(acknowledgements(p))
	botBefore, fakeBefore := processorTime(b, serving.cmd.Process.Pid), processorTime(b, os.Getpid())
	start := time.Now()
	people.act(perSecond, *loadTime)
	requests := float64(perSecond) * loadTime.Seconds()
	b.ReportMetric(requests/time.Since(start).Seconds(), "requests/s")
	b.ReportMetric(float64((processorTime(b, serving.cmd.Process.Pid)-botBefore).Microseconds())/requests, "bot-µs/request")
	b.ReportMetric(float64((processorTime(b, os.Getpid())-fakeBefore).Microseconds())/requests, "fake-µs/request")
	reportAcknowledgements(b, p, warmUp)
	b.ReportMetric(smallRequests(serving, platformName, "busy")+smallRequests(serving, platformName, "failed"), "apologies")
	b.ReportMetric(smallRequests(serving, platformName, "refused"), "refused")
	b.ReportMetric(serving.memory("VmHWM"), "peak-MiB")
}

// smallRequests counts those with a result. Deep searches are sent as /next, so
// that their polite refusals are not among them.
func smallRequests(serving *process, platform, result string) (requests float64) {
	for _, command := range []string{"maze", "check", "button move"} {
		requests += serving.metric(fmt.Sprintf(`rollbot_commands_total{command=%q,platform=%q,result=%q}`, command, platform, result))
	}
	return requests
}

func BenchmarkSoak(b *testing.B) {
	p := timedPlatform(b, "discord")
	w, serving := serveQuietly(b, p, bottest.SQLite(b))
	b.ReportMetric(serving.memory("VmRSS"), "idle-MiB")
	people := gather(w, p, 100, 200)
	for minute := 2; minute <= 10; minute += 2 {
		people.act(200, 2*time.Minute)
		b.ReportMetric(serving.memory("VmRSS"), fmt.Sprintf("minute-%02d-MiB", minute))
	}
	time.Sleep(6 * time.Minute) // an idle Go program collects every two
	b.ReportMetric(serving.memory("VmRSS"), "rested-MiB")
}

func BenchmarkLargestInputs(b *testing.B) {
	var blank bytes.Buffer
	must(b, png.Encode(&blank, image.NewRGBA(image.Rect(0, 0, 8000, 8000))))
	photograph := phototest.Ordinary(1)
	photograph.Width, photograph.Height = 4000, 3000
	grid := seededMaze(3000, 1)
	files := []chat.File{
		{Name: "largest.txt", Data: []byte(grid)},
		{Name: "longest.txt", Data: []byte(strings.NewReplacer(".", ".  ", "#", "#  ", "S", "S  ", "G", "G  ").Replace(grid))},
		{Name: "zigzag.txt", Data: []byte(zigzagMaze(2997))},
		{Name: "largest.png", Data: blank.Bytes()},
		{Name: "photograph.jpg", Data: photograph.JPEG(phototest.Grid(1))},
	}

	p := timedPlatform(b, "discord")
	_, serving := serveQuietly(b, p, bottest.SQLite(b))
	defer keepSolverFull(b, p)()
	eventually(b, "a deep search to take its memory", func() bool { return serving.memory("VmRSS") > 200 })
	var senders []*adaptertest.User
	for i := range 16 {
		sender := adaptertest.NewUser(b, p, adaptertest.Seat{User: fmt.Sprint("sender", i), Channel: fmt.Sprint("large", i)})
		sender.Do(adaptertest.Command{Name: "maze", Files: files[i%len(files):][:1]})
		senders = append(senders, sender)
	}
	busy := 0
	for _, sender := range senders {
		var view adaptertest.View
		eventually(b, "a reply", func() bool { view = sender.View(); return len(view.Messages) > 0 })
		busy += strings.Count(view.Messages[0].Text, "I am busy")
	}
	b.ReportMetric(float64(busy), "busy-of-16")
	b.ReportMetric(serving.memory("VmHWM"), "peak-MiB")
	reportAcknowledgements(b, p, 0)
}

// BenchmarkDailyRush has 10,000 channels fall due together, each with a recap
// and a puzzle to post, under Discord's limit of 50 requests a second.
func BenchmarkDailyRush(b *testing.B) {
	const channels, channelsPerServer = 10_000, 100
	p := discordFake{discordtest.New(b)}
	w, serving := serveQuietly(b, p, bottest.SQLite(b))
	people := gather(w, p, 1, 100)
	p.EnforceGlobalLimit()
	seats := make([]adaptertest.Seat, channels)
	places := make([]chat.Place, channels)
	for i := range seats {
		seats[i] = adaptertest.Seat{User: "reader", Channel: fmt.Sprint("rush", i), Server: fmt.Sprint("server", i/channelsPerServer)}
		places[i] = p.Place(seats[i])
	}
	before, warmUp := p.postAttempts(), len(acknowledgements(p))
	cloneDaily(w, places)

	start := time.Now()
	for p.postAttempts()-before < 2*channels+p.Stats().RateLimited && time.Since(start) < 15*time.Minute {
		people.scoring = false // its announcements would be counted as posts
		people.act(20, time.Second)
	}
	b.ReportMetric(2*channels/time.Since(start).Seconds(), "posts/s")
	b.ReportMetric(float64(p.Stats().RateLimited), "rate-limited")
	reportAcknowledgements(b, p, warmUp)
	for _, seat := range seats {
		view, _ := p.Look(seat)
		if len(view.Messages) != 2 || !strings.HasPrefix(view.Messages[0].Text, "Recap") || !strings.HasPrefix(view.Messages[1].Text, "Daily puzzle #2") {
			b.Fatalf("%s has %d posts, want a recap and a puzzle", seat.Channel, len(view.Messages))
		}
	}
	b.ReportMetric(serving.memory("VmHWM"), "peak-MiB")
}

// timedPlatform returns a fake that keeps to the real three seconds.
func timedPlatform(b *testing.B, name string) platform {
	if name == "discord" {
		return discordFake{discordtest.New(b)}
	}
	return slackFake{slacktest.New(b, slacktest.Config{Catalog: bot.Catalog(), RateScale: 10_000})}
}

func serveQuietly(b *testing.B, p platform, databaseURL string) (*world, *process) {
	w := newWorld(b, p)
	w.databaseURL, w.overHTTP, w.settings = databaseURL, *loadHTTP, []string{"LOG_LEVEL=info"}
	return w, w.serve()
}

// acknowledgements returns how long each request has waited for its first answer.
func acknowledgements(p platform) []time.Duration {
	if slack, ok := p.(slackFake); ok {
		latencies, _ := slack.Acks()
		return latencies
	}
	return p.(discordFake).Stats().Acknowledgements
}

// reportAcknowledgements counts the set-up's requests as the quickest of all,
// which can only make the percentile worse.
func reportAcknowledgements(b *testing.B, p platform, warmUp int) {
	time.Sleep(3 * time.Second) // for the last requests to be answered, or miss
	missed := 0
	if slack, ok := p.(slackFake); ok {
		_, missed = slack.Acks()
	} else {
		stats := p.(discordFake).Stats()
		missed = stats.Interactions - len(stats.Acknowledgements)
	}
	waits := slices.Sorted(slices.Values(acknowledgements(p)))[warmUp:]
	b.ReportMetric(float64(len(waits)), "requests")
	b.ReportMetric(float64(missed), "missed")
	for name, wait := range map[string]time.Duration{"p50": waits[len(waits)/2], "p99": waits[len(waits)*99/100], "worst": waits[len(waits)-1]} {
		b.ReportMetric(wait.Seconds()*1000, name+"-ms")
	}
	b.ReportMetric(0, "ns/op")
}
