package slack_test

import (
	"errors"
	"fmt"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"
	"time"

	"github.com/rollbot/rollbot/adapters/adaptertest"
	"github.com/rollbot/rollbot/adapters/slack"
	"github.com/rollbot/rollbot/adapters/slack/slacktest"
	"github.com/rollbot/rollbot/bot"
	"github.com/rollbot/rollbot/bot/chat"
)

const postMessage = "chat.postMessage"

func (r *rig) poster() chat.Poster { return r.adapter.Platform().Poster }

func (r *rig) daily(number int) chat.Post {
	return chat.Post{Place: r.fake.Place(general), Key: fmt.Sprint("daily-", number), Message: saying(fmt.Sprint("Daily #", number))}
}

func (r *rig) post(post chat.Post) chat.MessageID {
	r.Helper()
	id, err := r.poster().Post(r.Context(), post)
	r.must(err)
	return id
}

func wantFailure(t *testing.T, err error, want chat.Failure) *chat.PostError {
	t.Helper()
	failure, ok := errors.AsType[*chat.PostError](err)
	if !ok || failure.Failure != want || failure.Cause == "" {
		t.Fatalf("got %#v, want the failure %d", err, want)
	}
	return failure
}

func TestCertainFailures(t *testing.T) {
	t.Parallel()
	failing := func(fault slacktest.Fault) func(*slacktest.Server) {
		fault.Method = postMessage
		return func(s *slacktest.Server) { s.Inject(fault) }
	}
	for name, test := range map[string]struct {
		cause func(*slacktest.Server)
		want  chat.Failure
		fix   string
	}{
		"not a member": {func(s *slacktest.Server) { s.Kick(general) }, chat.Denied, "/invite @Rollbot"},
		"deleted":      {func(s *slacktest.Server) { s.DeleteChannel(general) }, chat.ChannelGone, "/invite @Rollbot"},
		"archived":     {func(s *slacktest.Server) { s.Archive(general) }, chat.ChannelGone, "Unarchive"},
		"no scope":     {func(s *slacktest.Server) { s.RevokeScope("chat:write") }, chat.TryLater, "rollbot doctor"},
		"revoked":      {(*slacktest.Server).RevokeBotToken, chat.TryLater, "rollbot doctor"},
		"uninstalled":  {(*slacktest.Server).Uninstall, chat.ServerGone, "Install"},
		"read-only":    {failing(slacktest.Fault{Code: "restricted_action_read_only_channel"}), chat.Denied, "posting permissions"},
		"migrating":    {failing(slacktest.Fault{Code: "team_added_to_org"}), chat.TryLater, "try again"},
		"unknown code": {failing(slacktest.Fault{Code: "novel"}), chat.TryLater, "try again"},
		"unconfirmed":  {failing(slacktest.Fault{Code: "account_inactive"}), chat.TryLater, "rollbot doctor"},
		"too long":     {failing(slacktest.Fault{Code: "msg_blocks_too_long"}), chat.Rejected, ""},
		"bare 429":     {failing(slacktest.Fault{Status: http.StatusTooManyRequests}), chat.RateLimited, "try again"},
	} {
		t.Run(name, func(t *testing.T) {
			r := build(t, setup{})
			test.cause(r.fake)
			_, err := r.poster().Post(t.Context(), r.daily(1))
			if got := wantFailure(t, err, test.want); !strings.Contains(got.Advice, test.fix) {
				t.Errorf("the fix is %q, want one with %q", got.Advice, test.fix)
			}
			r.wantChannelEmpty()
		})
	}
}

func TestUnreachableSlackIsTriedLater(t *testing.T) {
	gone := httptest.NewServer(nil)
	adapter, err := slack.New(slack.Config{BotToken: slacktest.BotToken, AppToken: slacktest.AppToken, APIURL: gone.URL})
	if err != nil {
		t.Fatal(err)
	}
	gone.Close()
	_, err = adapter.Platform().Poster.Post(t.Context(), chat.Post{Key: "key", Message: saying("Daily")})
	_ = wantFailure(t, err, chat.TryLater)
}

func TestDoubtfulPostIsFoundAndNotRepeated(t *testing.T) {
	t.Parallel()
	for name, fault := range map[string]slacktest.Fault{
		"5xx":            {Status: http.StatusServiceUnavailable},
		"time-out":       {Hang: true},
		"internal error": {Code: "internal_error"},
		"no reason":      {},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			r := build(t, setup{pace: impatientIf(fault.Hang)})
			fault.Method, fault.Happened = postMessage, true
			r.fake.Inject(fault)
			before := time.Now()
			_, err := r.poster().Post(t.Context(), r.daily(1))
			if _, certain := errors.AsType[*chat.PostError](err); err == nil || certain {
				t.Fatalf("got %#v, want an error that leaves it in doubt", err)
			}
			want := r.bystander.Await("Daily #1").ID
			if got, err := r.poster().Find(t.Context(), r.daily(1), before); got != want {
				t.Errorf("Find gave %q, %v; want %q", got, err, want)
			}
			r.wantCalls(postMessage, 1)
		})
	}
}

func TestFind(t *testing.T) {
	t.Parallel()
	r := build(t, setup{})
	before := time.Now()
	id := r.post(r.daily(1))
	r.must(r.poster().Edit(t.Context(), id, r.daily(1)))
	r.fake.Kick(general) // So that the chatter is delivered to nobody.
	for range 250 {
		r.must(r.fake.Do(bystanderSeat, adaptertest.Say{Text: "Good morning"}))
	}
	r.fake.Invite(general)

	if got, err := r.poster().Find(t.Context(), r.daily(1), before); got != id {
		t.Errorf("past a page of chatter, Find gave %q, %v; want %q", got, err, id)
	}
	r.fake.Inject(slacktest.Fault{Method: "conversations.history"})
	if _, err := r.poster().Find(t.Context(), r.daily(1), before); err == nil {
		t.Error("a failure with no reason was taken for an empty history")
	}
	r.fake.RevokeScope("channels:history")
	_, err := r.poster().Find(t.Context(), r.daily(1), before)
	_ = wantFailure(t, err, chat.Denied)
}

func TestBotTokenPostsInNoOtherWorkspace(t *testing.T) {
	t.Parallel()
	r := start(t, setup{})
	post := r.daily(1)
	post.Place.Server = "T0OTHER"
	_, err := r.poster().Post(t.Context(), post)
	_ = wantFailure(t, err, chat.ServerGone)
	r.wantChannelEmpty()
}

func TestRateLimitHoldsTheMethod(t *testing.T) {
	t.Parallel()
	r := build(t, setup{})
	r.fake.Inject(slacktest.Fault{Method: postMessage, RetryAfter: time.Hour})
	for range 2 {
		_, err := r.poster().Post(t.Context(), r.daily(1))
		if wait := wantFailure(t, err, chat.RateLimited).Wait; wait < 59*time.Minute || wait > time.Hour {
			t.Errorf("the wait is %v, want about an hour", wait)
		}
	}
	r.wantCalls(postMessage, 1)
}

// The fake has Slack's own limits here, and answers a call past them with a 429.
func TestPacingStaysWithinTheLimits(t *testing.T) {
	t.Parallel()
	pace := slack.Pace{PerChannel: time.Minute, PerMethod: time.Minute}
	r := build(t, setup{fake: slacktest.Config{Catalog: bot.Catalog(), RateScale: 1}, pace: pace})
	id, posts, edits := r.post(r.daily(0)), 1, 0
	tally := func(done *int, err error) {
		if err == nil {
			*done++
		} else if wantFailure(t, err, chat.RateLimited).Wait <= 0 {
			t.Error("a post that was held back has no wait")
		}
	}
	for i := range 60 {
		_, err := r.poster().Post(t.Context(), r.daily(i+1))
		tally(&posts, err)
		tally(&edits, r.poster().Edit(t.Context(), id, r.daily(0)))
	}
	r.wantCalls(postMessage, posts)
	r.wantCalls("chat.update", edits)

	elsewhere := r.daily(1)
	elsewhere.Place = r.fake.Place("other")
	r.post(elsewhere)
}

func TestEditOfADeletedPost(t *testing.T) {
	t.Parallel()
	r := build(t, setup{})
	id := r.post(r.daily(1))
	r.fake.DeleteMessage(general, id)
	_ = wantFailure(t, r.poster().Edit(t.Context(), id, r.daily(1)), chat.MessageGone)
}

func TestPostToAPerson(t *testing.T) {
	t.Parallel()
	r := build(t, setup{})
	owner := adaptertest.NewUser(t, r.fake, directSeat)
	owner.View()
	r.fake.Kick(general)
	notice, before := r.daily(1), time.Now()
	notice.To = slacktest.UserID("asker")
	id := r.post(notice)
	if got := owner.Await("Daily #1"); !strings.HasSuffix(got.Text, "#"+string(notice.Place.Channel)) {
		t.Errorf("%q does not end with the channel", got.Text)
	}
	if got, err := r.poster().Find(t.Context(), notice, before); got != id {
		t.Errorf("Find gave %q, %v; want %q", got, err, id)
	}
	r.wantChannelEmpty()

	r.fake.Inject(slacktest.Fault{Method: "conversations.open", Status: http.StatusBadGateway})
	_, err := r.poster().Post(t.Context(), notice)
	_ = wantFailure(t, err, chat.TryLater)
	r.fake.SetDeactivated("asker", true)
	_, err = r.poster().Post(t.Context(), notice)
	_ = wantFailure(t, err, chat.Denied)
}

func TestPostInAGroupConversationIsFound(t *testing.T) {
	t.Parallel()
	r := build(t, setup{})
	r.fake.MakeGroupConversation(general)
	before := time.Now()
	id := r.post(r.daily(1))
	if got, err := r.poster().Find(t.Context(), r.daily(1), before); got != id {
		t.Errorf("Find gave %q, %v; want %q", got, err, id)
	}
}

func TestPostWaitsForItsPicture(t *testing.T) {
	t.Parallel()
	for name, test := range map[string]struct {
		fault slacktest.Fault
		delay time.Duration
		want  chat.Failure
	}{
		"rate limit":      {fault: slacktest.Fault{Method: "files.getUploadURLExternal", RetryAfter: time.Hour}, want: chat.RateLimited},
		"outage":          {fault: slacktest.Fault{Method: "files.completeUploadExternal", Status: http.StatusBadGateway}, want: chat.TryLater},
		"slow processing": {delay: time.Hour, want: chat.TryLater},
	} {
		t.Run(name, func(t *testing.T) {
			r := build(t, setup{fake: slacktest.Config{Catalog: bot.Catalog(), FileDelay: test.delay}, pace: slack.Pace{FileReady: 20 * time.Millisecond}})
			r.fake.Inject(test.fault)
			recap := r.daily(1)
			recap.Message = pictured(t, "A recap")
			_, err := r.poster().Post(t.Context(), recap)
			_ = wantFailure(t, err, test.want)
			r.wantChannelEmpty()
		})
	}
}

func TestPostWithUploads(t *testing.T) {
	t.Parallel()
	r := build(t, setup{})
	recap := r.daily(1)
	recap.Message = pictured(t, "A recap")
	recap.Message.Files = []chat.File{mazeFile}
	id := r.post(recap)
	r.awaitFile(bystanderSeat, *recap.Message.Picture)
	if got := r.fake.Thread(bystanderSeat, r.awaitFile(bystanderSeat, mazeFile).ID); got != id {
		t.Errorf("the file is in the thread %q, want %q", got, id)
	}

	r.fake.DisableUploads()
	r.post(recap)
	if got := r.bystander.Await("I could not attach maze.txt"); !strings.Contains(got.Text, "I could not attach the picture") {
		t.Errorf("got %q", got.Text)
	}
}
