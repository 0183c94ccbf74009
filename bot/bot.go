// Package bot is Rollbot without a platform: it turns requests into replies,
// and keeps the daily puzzles, games and scores in a store.
//
// An adapter hands [Bot.Handle] each [chat.Request] with a [chat.Responder], and gives
// the bot a [chat.Platform] for the posts that nobody asked for. Nothing that matters
// lives in memory, so any process on the same store can answer any request.
package bot

import (
	"cmp"
	"context"
	"errors"
	"log/slog"
	"sync"
	"time"

	"github.com/prometheus/client_golang/prometheus"

	"github.com/rollbot/rollbot/bot/chat"
	"github.com/rollbot/rollbot/bot/internal/help"
	"github.com/rollbot/rollbot/bot/internal/lanes"
	"github.com/rollbot/rollbot/bot/internal/outbox"
	"github.com/rollbot/rollbot/bot/internal/play"
	"github.com/rollbot/rollbot/bot/internal/players"
	"github.com/rollbot/rollbot/bot/internal/puzzles"
	"github.com/rollbot/rollbot/bot/internal/ranking"
	"github.com/rollbot/rollbot/bot/internal/rounds"
	"github.com/rollbot/rollbot/bot/internal/route"
	"github.com/rollbot/rollbot/bot/internal/solve"
	"github.com/rollbot/rollbot/bot/internal/store"
	"github.com/rollbot/rollbot/bot/internal/tests"
)

const (
	// requestTimeout ends a request well within the life of its reply token.
	requestTimeout = 3 * time.Minute
	// resultsPace keeps the edits of a busy results message within every platform's limits.
	resultsPace = 15 * time.Second
)

// Config is what a bot is made from.
type Config struct {
	// DatabaseURL is a SQLite file's path or a postgres:// URL.
	DatabaseURL string
	// Platforms are those on which this process posts.
	Platforms []chat.Platform
	// Logger may be nil, for no log.
	Logger *slog.Logger
	// Metrics may be nil, for none.
	Metrics prometheus.Registerer
	// Now is the clock; nil means [time.Now].
	Now func() time.Time
	// NoRateLimits lifts the limits on how fast a user may act and results be
	// edited, for a single person at a terminal.
	NoRateLimits bool
}

// Bot answers requests and posts dailies. It is safe for concurrent use.
type Bot struct {
	store     *store.Store
	puzzles   puzzles.Service
	router    *route.Router
	scheduler rounds.Scheduler
	outboxes  rounds.Outboxes
	news      *rounds.News
	platforms []chat.Platform
	metrics   *metrics
	log       *slog.Logger
	now       func() time.Time
}

// features returns a registry of every feature, in the order of /help.
func (b *Bot) features() *route.Registry {
	r := route.NewRegistry()
	solve.Feature{Store: b.store, Puzzles: b.puzzles}.Register(r)
	tests.Feature{Puzzles: b.puzzles}.Register(r)
	rounds.Dailies{Store: b.store, Puzzles: b.puzzles, Scheduler: b.scheduler, Outboxes: b.outboxes}.Register(r)
	play.Feature{Store: b.store, Puzzles: b.puzzles}.Register(r)
	rounds.Races{Store: b.store, Puzzles: b.puzzles, Outboxes: b.outboxes}.Register(r)
	rounds.Challenges{Store: b.store, Puzzles: b.puzzles, Outboxes: b.outboxes}.Register(r)
	players.Standings{Store: b.store, Ranking: ranking.Ranking{Store: b.store, Platforms: b.platforms}}.Register(r)
	players.Settings{Store: b.store}.Register(r)
	players.Data{Store: b.store}.Register(r)
	help.Feature{}.Register(r)
	return r
}

// unwired has every command's description, and can run none.
var unwired = sync.OnceValue(new(Bot).features)

// Catalog returns the commands and message actions, for a platform to register.
func Catalog() chat.Catalog { return unwired().Catalog() }

// Open opens the store, migrating it if need be, and returns a bot. An address
// that cannot be read, a store from a newer version, or installations that their
// platform cannot read, is an [*InputError].
func Open(ctx context.Context, config Config) (*Bot, error) {
	db, err := store.Open(ctx, config.DatabaseURL)
	if unusable, ok := errors.AsType[*store.UnusableError](err); ok {
		return nil, &InputError{unusable}
	} else if err != nil {
		return nil, err
	}
	now := config.Now
	if now == nil {
		now = time.Now
	}
	b := &Bot{
		store:     db,
		puzzles:   puzzles.Service{Store: db, Lanes: lanes.New()},
		scheduler: rounds.Scheduler{Store: db, Now: now},
		outboxes:  rounds.Outboxes{},
		news:      &rounds.News{Store: db, Now: now},
		platforms: config.Platforms,
		log:       cmp.Or(config.Logger, slog.New(slog.DiscardHandler)),
		now:       now,
	}
	if err := cmp.Or(b.lendInstallations(ctx), b.puzzles.FillLayouts(ctx, now())); err != nil {
		return nil, errors.Join(err, db.Close())
	}
	b.router = &route.Router{Registry: b.features(), Store: db, Lanes: b.puzzles.Lanes, Log: b.log, Now: now}
	b.metrics = newMetrics(b, config.Metrics)
	b.router.Observer = b.metrics
	var pace time.Duration
	if !config.NoRateLimits {
		b.router.Throttle, pace = route.NewThrottle(), resultsPace
	}
	for _, platform := range config.Platforms {
		sender := &rounds.Sender{
			Store: db, Puzzles: b.puzzles, Platform: platform, Now: now, Log: b.log,
			Lag: b.metrics.dailyLag, Errors: b.metrics.platformErrors.WithLabelValues(string(platform.ID), "post"),
		}
		b.outboxes[platform.ID] = &outbox.Outbox{
			Platform: string(platform.ID), Store: db, Sender: sender, Now: now, Log: b.log, Pace: pace, Started: now(),
			SeparateLimits: platform.SeparateLimits,
		}
	}
	return b, nil
}

func (b *Bot) lendInstallations(ctx context.Context) error {
	for _, platform := range b.platforms {
		if platform.UseInstallations == nil {
			continue
		}
		err := platform.UseInstallations(ctx, store.Installations{Store: b.store, Platform: platform.ID, Now: b.now})
		if errors.Is(err, store.ErrUnavailable) {
			return err
		} else if err != nil {
			return &InputError{err}
		}
	}
	return nil
}

// Handle answers a request, or records news. It is a [chat.Handler].
func (b *Bot) Handle(ctx context.Context, request chat.Request, responder chat.Responder) {
	ctx, cancel := context.WithTimeout(ctx, requestTimeout)
	defer cancel()
	if isNews, err := b.news.Record(ctx, request); !isNews {
		b.router.Handle(ctx, request, responder)
	} else if err != nil {
		b.log.Error("cannot store news", "platform", request.Place.Platform, "error", err)
	}
}

// Ping checks that the store answers.
func (b *Bot) Ping(ctx context.Context) error { return b.store.Ping(ctx) }

// Close closes the store. Call it once [Bot.Run] and every [Bot.Handle] have returned.
func (b *Bot) Close() error { return b.store.Close() }
