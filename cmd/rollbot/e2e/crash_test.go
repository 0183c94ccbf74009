package e2e

import (
	"flag"
	"math/rand/v2"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/rollbot/rollbot/bot/bottest"
)

var (
	benchmarkKills = flag.Int("kills", 1000, "how many times BenchmarkKills kills a replica")
	killSeed       = flag.Uint64("seed", 7, "the seed of the moments at which replicas are killed")
)

// killsPerRestart is how often a database of the test's own is stopped too.
const killsPerRestart = 25

func TestKillsLoseNoScoreAndDoubleNoPost(t *testing.T) {
	bottest.OnEachDatabase(t, func(t *testing.T, databaseURL string) {
		t.Log(runKills(t, restartable{url: databaseURL}, 10))
	})
}

// BenchmarkKills runs once; docs/performance.md has the command.
func BenchmarkKills(b *testing.B) {
	for name, count := range runKills(b, newRestartable(b), *benchmarkKills) {
		b.ReportMetric(float64(count), name)
	}
}

// runKills kills replicas while a crowd plays, checks that nothing was lost,
// missed or doubled, and returns what it counted. PostgreSQL has two replicas.
func runKills(t testing.TB, database restartable, kills int) (counts map[string]int) {
	w := newWorld(t, newDiscord(t), newSlack(t))
	w.databaseURL = database.url
	k := killer{dice: rand.New(rand.NewPCG(*killSeed, 0)), replicas: 1, counts: map[string]int{}, cut: map[int]bool{}}
	if strings.HasPrefix(database.url, "postgres") {
		k.replicas, w.overHTTP = 2, true
	}
	first := w.serve()
	k.crowd = newCrowd(w, min(3+kills/25, 28)) // one host may run 30 commands a minute
	k.running = []*process{first}
	k.kill(first)

	moments := []func() *process{k.beforeAPostArrives, k.afterAPostArrives, k.whileDealing, k.afterAnswers, k.afterAnswers}
	moments = slices.Repeat(moments, kills)[:kills]
	k.dice.Shuffle(kills, func(i, j int) { moments[i], moments[j] = moments[j], moments[i] })
	for _, await := range moments {
		if k.kills++; database.stop != nil && k.kills%killsPerRestart == 0 {
			k.restartDatabase(database)
		}
		k.moveOn()
		k.kill(await())
	}
	for len(k.running) > 0 { // so that no lease is left to wait for
		k.kill(k.running[0])
	}
	k.sending.Wait()
	k.startAll()
	k.finish()

	k.wantEachPostOnce(k.counts)
	for _, e := range k.wantScoresKept(k.counts) {
		k.counts["answers-cut"]++
		k.cut[e.nextKill] = true
	}
	k.wantWorkCut()
	return k.counts
}

// killer kills replicas at seeded moments. Each moment is a method that waits for
// it and returns the replica to kill.
type killer struct {
	*crowd
	dice     *rand.Rand
	replicas int
	running  []*process
	counts   map[string]int
	cut      map[int]bool // the kills that cut something short, by number
	// dealing is set while a kill is aimed at the dailies and races that were due by then.
	dealing time.Time
}

// launch starts the replicas that are down, and waits for nothing.
func (k *killer) launch() {
	for len(k.running) < k.replicas {
		k.running = append(k.running, k.start("serve"))
	}
}

func (k *killer) startAll() {
	k.launch()
	k.sendRequestsTo(k.running...)
}

// startOne returns the replica that the last kill spared, or else a new one.
func (k *killer) startOne() *process {
	if len(k.running) == 0 {
		k.running = append(k.running, k.start("serve"))
	}
	k.sendRequestsTo(k.running...)
	return k.running[0]
}

func (k *killer) beforeAPostArrives() *process { return k.whilePosting(false) }
func (k *killer) afterAPostArrives() *process  { return k.whilePosting(true) }

// whilePosting leaves a post unanswered. One replica runs meanwhile, so it is the
// sender. Half the time the other is back before the kill.
func (k *killer) whilePosting(arrives bool) *process {
	sender := k.startOne()
	p := k.platforms[k.dice.IntN(len(k.platforms))]
	p.failNextPost(fault{hang: true, happened: arrives})
	before := p.postAttempts()
	k.playUntil("a post on "+p.name(), func() bool { return p.postAttempts() > before })
	k.cut[k.kills] = true
	if k.dice.IntN(2) == 0 {
		k.launch()
	}
	return sender
}

// whileDealing waits until a replica, which deals as it starts, has opened the
// first of the dailies and races' rounds that are due.
func (k *killer) whileDealing() *process {
	k.dealing = time.Now()
	due := k.due()
	k.launch()
	for deadline := time.Now().Add(maxWait); due > 0 && k.due() == due; time.Sleep(time.Millisecond) {
		if time.Now().After(deadline) {
			k.t.Fatal("waited in vain for a round to be dealt")
		}
	}
	return k.running[len(k.running)-1]
}

func (k *killer) due() int {
	return lookUp[int](k.world, `SELECT (SELECT count(*) FROM dailies WHERE next_at <= $1)
		+ (SELECT count(*) FROM races WHERE ending = '' AND next_at <= $1)`, k.dealing.UnixMilli())
}

// afterAnswers waits for less than some answers take.
func (k *killer) afterAnswers() *process {
	k.startAll()
	for range 1 + k.dice.IntN(6) {
		time.Sleep(answerGap)
		k.answer()
	}
	for range 2 * k.replicas { // so that each replica has some
		k.answer()
	}
	time.Sleep(time.Duration(k.dice.Int64N(int64(answerGap))))
	return k.running[k.dice.IntN(k.replicas)]
}

func (k *killer) kill(victim *process) {
	if k.replicas == 1 {
		k.disconnect() // SQLite is to recover from its files alone.
	}
	victim.kill()
	k.running = slices.DeleteFunc(k.running, func(p *process) bool { return p == victim })
	k.endDeadLeases()
	if !k.dealing.IsZero() && k.due() > 0 {
		k.counts["deals-cut"]++
		k.cut[k.kills] = true
	}
	k.dealing = time.Time{}
}

// endDeadLeases skips the time in which nonces are forgotten and leases run out. It
// ends those last renewed before any running replica started, and counts their posts.
func (k *killer) endDeadLeases() {
	const lease = 10 * time.Second
	oldest := time.Now()
	if len(k.running) > 0 {
		oldest = k.running[0].started
	}
	for _, p := range k.platforms {
		p.forgetPosts()
	}
	for _, kind := range lookUpAll(k.world, func(kind *string) []any { return []any{kind} },
		`UPDATE outbox SET due_at = 1 WHERE lease <> '' AND due_at > 1 AND due_at < $1
		RETURNING CASE WHEN subject = 'results' THEN 'score' ELSE (SELECT kind FROM rounds WHERE id = round) END`, oldest.Add(lease).UnixMilli()) {
		k.counts[kind+"-posts-cut"]++
	}
}

// restartDatabase stops it while answers are arriving. The replica runs on.
func (k *killer) restartDatabase(database restartable) {
	k.startOne()
	k.moveOn()
	k.disconnect()
	var stopped atomic.Bool
	var answering sync.WaitGroup
	answering.Go(func() {
		for ; !stopped.Load() && k.t.Context().Err() == nil; time.Sleep(answerGap / 4) {
			k.answer()
		}
	})
	time.Sleep(answerGap + time.Duration(k.dice.Int64N(int64(answerGap))))
	database.stop()
	stopped.Store(true)
	answering.Wait()
	database.start()
	k.counts["database-restarts"]++
}

// wantWorkCut fails a run whose kills found too little in flight to prove anything.
func (k *killer) wantWorkCut() {
	k.counts["kills"], k.counts["kills-that-cut"] = k.kills, len(k.cut)
	if len(k.cut) < k.kills/3 {
		k.t.Errorf("only %d of %d kills cut something short", len(k.cut), k.kills)
	}
	for _, name := range []string{"answers-cut", "deals-cut", "daily-posts-cut", "race-posts-cut", "score-posts-cut"} {
		if least := k.kills / 100; k.counts[name] < least {
			k.t.Errorf("%s is %d, want at least %d", name, k.counts[name], least)
		}
	}
}
