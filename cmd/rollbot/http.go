package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"log/slog"
	"net"
	"net/http"
	"strings"
	"time"

	"github.com/prometheus/client_golang/prometheus"
	"github.com/prometheus/client_golang/prometheus/promhttp"
	"golang.org/x/sync/errgroup"
	"golang.org/x/sync/singleflight"

	"github.com/rollbot/rollbot/bot"
)

const (
	defaultHTTPAddr = ":8080"
	pingTimeout     = 2 * time.Second
)

// site is what one address serves.
type site struct {
	setting string // the name that sets its address
	addr    string
	handler http.Handler
}

// sites keeps the metrics apart from the routes, which face the internet.
func sites(s settings, rollbot *bot.Bot, platforms []platform, metrics prometheus.Gatherer) (sites []site) {
	routes := http.NewServeMux()
	routes.HandleFunc("GET /healthz", func(w http.ResponseWriter, _ *http.Request) { fmt.Fprintln(w, "ok") })
	routes.Handle("GET /readyz", readiness(rollbot.Ping, platforms))
	for _, p := range platforms {
		if handler := p.HTTPHandler(rollbot.Handle); handler != nil {
			routes.Handle("POST "+p.route, handler)
			s.httpAddr = cmp.Or(s.httpAddr, defaultHTTPAddr)
		}
		for path, page := range p.pages {
			routes.Handle("GET "+path, page)
		}
	}
	if s.httpAddr != "" {
		sites = append(sites, site{"HTTP_ADDR", s.httpAddr, routes})
	}
	if s.metricsAddr != "" {
		page := http.NewServeMux()
		page.Handle("GET /metrics", promhttp.HandlerFor(metrics, promhttp.HandlerOpts{}))
		sites = append(sites, site{"METRICS_ADDR", s.metricsAddr, page})
	}
	return sites
}

// readiness needs the database and any one platform. If it needed both
// platforms, a proxy would stop one during the other's outage.
func readiness(ping func(context.Context) error, platforms []platform) http.HandlerFunc {
	var pings singleflight.Group // a ping writes, and anybody may ask for one
	return func(w http.ResponseWriter, r *http.Request) {
		var report strings.Builder
		note := func(name string, ready bool) bool {
			state := "ready"
			if !ready {
				state = "not ready"
			}
			fmt.Fprintf(&report, "%s: %s\n", strings.ToLower(name), state)
			return ready
		}
		_, err, _ := pings.Do("", func() (any, error) {
			ctx, cancel := context.WithTimeout(context.WithoutCancel(r.Context()), pingTimeout)
			defer cancel()
			return nil, ping(ctx)
		})
		stored, connected := note("database", err == nil), false
		for _, p := range platforms {
			connected = note(p.name, p.Ready()) || connected
		}
		if !stored || !connected {
			w.WriteHeader(http.StatusServiceUnavailable)
		}
		fmt.Fprint(w, report.String())
	}
}

// listeners are sites whose ports are open.
type listeners map[net.Listener]*http.Server

func listen(ctx context.Context, logger *slog.Logger, sites []site) (listeners, error) {
	open := listeners{}
	for _, site := range sites {
		listener, err := new(net.ListenConfig).Listen(ctx, "tcp", site.addr)
		if err != nil {
			for listener := range open {
				listener.Close()
			}
			return nil, fmt.Errorf("%s: %w", site.setting, err)
		}
		logger.Info("listening", "setting", site.setting, "address", listener.Addr().String())
		server := &http.Server{
			Handler:           site.handler,
			ReadHeaderTimeout: 5 * time.Second,
			ReadTimeout:       10 * time.Second,
			WriteTimeout:      15 * time.Second,
			IdleTimeout:       2 * time.Minute,
			MaxHeaderBytes:    64 << 10,
			ErrorLog:          slog.NewLogLogger(logger.Handler(), slog.LevelWarn),
		}
		open[limitUnread(server, listener, unreadBudget)] = server
	}
	return open, nil
}

// serve answers until the context ends, and then finishes what it has begun.
func (l listeners) serve(ctx context.Context) error {
	group, ctx := errgroup.WithContext(ctx)
	for listener, server := range l {
		group.Go(func() error {
			if err := server.Serve(listener); !errors.Is(err, http.ErrServerClosed) {
				return err
			}
			return nil
		})
	}
	<-ctx.Done()
	for _, server := range l {
		group.Go(func() error { return server.Shutdown(context.WithoutCancel(ctx)) })
	}
	return group.Wait()
}
