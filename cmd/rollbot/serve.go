package main

import (
	"context"
	"errors"
	"fmt"
	"log/slog"
	"runtime/debug"
	"slices"
	"sync"
	"time"

	"github.com/prometheus/client_golang/prometheus"
	"github.com/prometheus/client_golang/prometheus/collectors"

	"github.com/rollbot/rollbot/adapters/slack"
	"github.com/rollbot/rollbot/bot"
	"github.com/rollbot/rollbot/bot/chat"
)

const (
	// botMemory leaves room under 1 GiB for SQLite and the program itself,
	// which the collector does not count.
	botMemory = 800 << 20
	// heapGrowth halves the collector's work, a tenth of a request's, for
	// some tens of megabytes under load. The limit above bounds it when the heap is large.
	heapGrowth = 200
	// shutdownGrace is longer than any search, and shorter than the 30 s that
	// Kubernetes allows.
	shutdownGrace = 25 * time.Second
)

type serveCommand struct{}

func (serveCommand) Run(ctx context.Context, s settings) (err error) {
	// A crash then ends by SIGABRT. Go's usual status 2 would tell systemd that
	// the settings are at fault, and that a restart is no use.
	debug.SetTraceback("crash")
	limitMemory(botMemory)
	if !heapGrowthGiven {
		debug.SetGCPercent(heapGrowth)
	}
	logger := s.logger()
	slog.SetDefault(logger) // Some libraries write to the standard log.

	platforms, err := usable(s.platforms(logger), logger)
	if err != nil {
		return err
	}
	metrics := prometheus.NewRegistry()
	metrics.MustRegister(collectors.NewGoCollector(), collectors.NewProcessCollector(collectors.ProcessCollectorOpts{}))
	config := bot.Config{DatabaseURL: s.databaseURL, Logger: logger, Metrics: metrics}
	for _, p := range platforms {
		config.Platforms = append(config.Platforms, p.Platform())
	}
	rollbot, err := bot.Open(ctx, config)
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, rollbot.Close()) }()

	listeners, err := listen(ctx, logger, sites(s, rollbot, platforms, metrics))
	if err != nil {
		return err
	}
	logger.Info("started", "version", buildVersion())
	// Requests stop arriving first, then those in flight finish, and then so
	// do the posts that they queued.
	return runStages(ctx, logger,
		listeners.serve,
		func(ctx context.Context) error { return runPlatforms(ctx, logger, platforms, rollbot.Handle) },
		rollbot.Run,
	)
}

// usable leaves out the platforms whose settings are faulty, and fails only if
// that leaves none.
func usable(platforms []platform, logger *slog.Logger) ([]platform, error) {
	var faults []error
	platforms = slices.DeleteFunc(platforms, func(p platform) bool {
		if p.fault != nil {
			faults = append(faults, fmt.Errorf("%s is off: %w", p.name, p.fault))
		}
		return p.fault != nil
	})
	switch {
	case len(platforms) == 0 && len(faults) == 0:
		return nil, usageError{fmt.Errorf("no platform has a token. %s With none, \"rollbot chat\" runs the bot here", howToSetTokens)}
	case len(platforms) == 0, errors.Is(errors.Join(faults...), slack.ErrKeyForm): // a replica must not run without its key
		return nil, usageError{errors.Join(faults...)}
	}
	for _, fault := range faults {
		logger.Error("settings are faulty", "error", fault)
	}
	return platforms, nil
}

// runPlatforms returns when the context ends or every platform has failed.
func runPlatforms(ctx context.Context, logger *slog.Logger, platforms []platform, handle chat.Handler) error {
	var running sync.WaitGroup
	for _, p := range platforms {
		running.Go(func() {
			if err := p.Run(ctx, handle); err != nil {
				logger.Error("platform stopped", "platform", p.Platform().ID, "error", err)
			}
		})
	}
	running.Wait()
	if ctx.Err() == nil {
		return errors.New("no platform is left running; \"rollbot doctor\" says what to fix")
	}
	return nil
}

// runStages runs all the stages until the context ends or one of them returns.
// It then stops them in order, each after the one before has finished.
func runStages(ctx context.Context, logger *slog.Logger, stages ...func(context.Context) error) error {
	ctx, end := context.WithCancel(ctx)
	defer end()

	stops := make([]context.CancelFunc, len(stages))
	results := make([]chan error, len(stages))
	for i, stage := range stages {
		stageCtx, stop := context.WithCancel(context.WithoutCancel(ctx))
		defer stop()
		stops[i], results[i] = stop, make(chan error, 1)
		go func() {
			results[i] <- stage(stageCtx)
			end()
		}()
	}

	<-ctx.Done()
	logger.Info("stopping")
	deadline := time.After(shutdownGrace)
	var failures error
	for i, stop := range stops {
		stop()
		select {
		case err := <-results[i]:
			failures = errors.Join(failures, err)
		case <-deadline:
			return errors.Join(failures, fmt.Errorf("work was still in flight after %v", shutdownGrace))
		}
	}
	return failures
}
