package main

import (
	"context"
	"errors"
	"log/slog"
	"net/http"
	"net/http/httptest"
	"slices"
	"testing"
	"testing/synctest"
	"time"
)

func TestNotReadyWithoutTheDatabase(t *testing.T) {
	down := func(context.Context) error { return errors.New("down") }
	response := httptest.NewRecorder()
	readiness(down, []platform{{adapter: readyAdapter{}, name: "Slack"}})(response, httptest.NewRequestWithContext(t.Context(), http.MethodGet, "/readyz", nil))
	if body := response.Body.String(); response.Code != http.StatusServiceUnavailable || body != "database: not ready\nslack: ready\n" {
		t.Errorf("got %d and %q", response.Code, body)
	}
}

type readyAdapter struct{ adapter }

func (readyAdapter) Ready() bool { return true }

func TestStagesStopInOrder(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		var stopped []string
		slowToStop := func(name string, delay time.Duration) func(context.Context) error {
			return func(ctx context.Context) error {
				<-ctx.Done()
				time.Sleep(delay)
				stopped = append(stopped, name)
				return nil
			}
		}
		failure := errors.New("failed")
		failing := func(context.Context) error { return failure }

		err := runStages(t.Context(), slog.New(slog.DiscardHandler), slowToStop("slow", time.Second), failing, slowToStop("quick", 0))
		if !errors.Is(err, failure) || !slices.Equal(stopped, []string{"slow", "quick"}) {
			t.Errorf("stopped %q with %v", stopped, err)
		}
	})
}

func TestShutdownGivesUpOnAStuckStage(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		ctx, cancel := context.WithCancel(t.Context())
		cancel()
		stuck := func(context.Context) error { <-t.Context().Done(); return nil }
		if err := runStages(ctx, slog.New(slog.DiscardHandler), stuck); err == nil {
			t.Error("a stuck stage went unreported")
		}
	})
}
