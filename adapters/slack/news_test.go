package slack_test

import (
	"context"
	"fmt"
	"slices"
	"testing"
	"time"

	"github.com/rollbot/rollbot/adapters/slack"
	"github.com/rollbot/rollbot/adapters/slack/slacktest"
	"github.com/rollbot/rollbot/bot"
	"github.com/rollbot/rollbot/bot/chat"
)

func TestNewsComesAgainUntilItIsStored(t *testing.T) {
	onBothTransports(t, func(t *testing.T, s setup) {
		heard := make(chan call, 10)
		s.fake = slacktest.Config{Catalog: bot.Catalog(), AckDeadline: 200 * time.Millisecond, RetryPause: 500 * time.Millisecond}
		s.handle = func(_ context.Context, request chat.Request, _ chat.Responder) {
			if _, moved := request.Action.(chat.Moved); moved {
				heard <- call{Request: request}
			}
		}
		r := start(t, s)
		r.calls = heard
		r.fake.ChangeChannelID(general, "shared")
		r.next()
		retried := r.next()
		if acks, _ := r.fake.Acks(); len(acks) > 0 || retried.Delivery != "" {
			t.Fatalf("news that was not stored has %d acknowledgements, and the delivery %q", len(acks), retried.Delivery)
		}
		r.eventually("stored news is acknowledged", func() bool {
			if retried.Stored(); len(heard) > 0 {
				retried = r.next()
			}
			acks, _ := r.fake.Acks()
			return len(acks) > 0
		})
	})
}

func TestNewsThatIsNotStoredIsRefusedInTime(t *testing.T) {
	t.Parallel()
	r := start(t, setup{http: true, pace: slack.Pace{News: time.Millisecond}, handle: func(context.Context, chat.Request, chat.Responder) {}})
	reply := r.serve(r.signed(jsonType, `{"event":{"type":"user_change","user":{"id":"U1","deleted":true}}}`, 0))
	if reply.Code != 503 {
		t.Errorf("got the status %d", reply.Code)
	}
}

func TestAccountChanges(t *testing.T) {
	onBothTransports(t, func(t *testing.T, s setup) {
		r := start(t, s)
		for _, deactivated := range []bool{true, false} {
			r.fake.SetDeactivated("ana", deactivated)
			got := r.next()
			if got.Action != (chat.AccountChanged{Deactivated: deactivated}) || got.User.ID != slacktest.UserID("ana") || got.Place.Server != slacktest.WorkspaceID {
				t.Errorf("got %+v", got.Request)
			}
		}
		r.wantCalls("users.info", 0)
	})
}

func TestCensus(t *testing.T) {
	t.Parallel()
	r := build(t, setup{})
	census := r.adapter.Platform().Census
	if census == nil {
		t.Fatal("there is no census")
	}
	var want []chat.UserID
	for i := range 250 {
		name := fmt.Sprint("user", i)
		if r.fake.SetFlags(name); i%25 == 0 {
			r.fake.SetDeactivated(name, true)
			want = append(want, slacktest.UserID(name))
		}
	}
	slices.Sort(want)
	got, err := census(t.Context())
	if err != nil || !slices.Equal(got.Servers, []chat.ServerID{slacktest.WorkspaceID}) || !slices.Equal(got.Deactivated[slacktest.WorkspaceID], want) {
		t.Errorf("got %+v, %v; want %v deactivated", got, err, want)
	}

	for _, fault := range []slacktest.Fault{
		{Method: "auth.test", Code: "account_inactive"},
		{Method: "auth.test", Code: "token_revoked"},
		{Method: "users.list", Code: "internal_error"},
		{Method: "users.list"},
	} {
		r.fake.Inject(fault)
		if got, err := census(t.Context()); err == nil {
			t.Errorf("after %+v, got %+v", fault, got)
		}
	}

	r.fake.Uninstall()
	if got, err := census(t.Context()); err != nil || len(got.Servers) > 0 {
		t.Errorf("without the app, got %+v, %v", got, err)
	}
}
