package discordtest

import (
	"encoding/json"
	"net/http"
	"slices"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/rollbot/rollbot/adapters/adaptertest"
)

var lobby = adaptertest.Seat{User: "ada", Channel: "lobby"}

// call makes a request as a bot would, and returns its status and error code.
func call(t *testing.T, s *Server, method, path, body string) (status, code int) {
	t.Helper()
	request, err := http.NewRequestWithContext(t.Context(), method, s.APIURL()+"/v10"+path, strings.NewReader(body))
	if err != nil {
		t.Fatal(err)
	}
	request.Header = http.Header{"Authorization": {"Bot " + Token}, "User-Agent": {"DiscordBot (test, 1)"}, "Content-Type": {"application/json"}}
	response, err := s.http.Client().Do(request)
	if err != nil {
		t.Fatal(err)
	}
	defer response.Body.Close()
	var refused refusal
	_ = json.NewDecoder(response.Body).Decode(&refused) // success has no code
	return response.StatusCode, refused.Code
}

func list(n int, item func(id string) string) string {
	var items []string
	for i := range n {
		items = append(items, item(strconv.Itoa(i)))
	}
	return "[" + strings.Join(items, ",") + "]"
}

func button(id string) string { return `{"type":2,"style":1,"label":"Go","custom_id":"` + id + `"}` }
func row(id string) string    { return `{"type":1,"components":[` + button(id) + `]}` }

func TestMalformedRequestsAreRefused(t *testing.T) {
	s := New(t)
	messages, commands := "/channels/"+string(s.Place(lobby).Channel)+"/messages", "/applications/"+ApplicationID+"/commands"
	content := func(n int) string { return `{"content":"` + strings.Repeat("🧱", n) + `"}` }
	buttons := func(n int) string { return `{"components":[{"type":1,"components":` + list(n, button) + `}]}` }
	options := func(first, second string) string {
		return `[{"type":1,"name":"a","description":"a","options":[{"type":3,"name":"b","description":"b"` + first + `},{"type":3,"name":"c","description":"c"` + second + `}]}]`
	}
	for _, test := range []struct{ method, path, good, bad string }{
		{"POST", messages, content(2000), content(2001)},
		{"POST", messages, content(1), `{"content":" "}`},
		{"POST", messages, content(1), `{"content":"a","allowed_mention":{}}`},
		{"POST", messages, content(1), `{"content":"a","flags":64}`},
		{"POST", messages, content(1), `{"content":"a","nonce":"` + strings.Repeat("n", 26) + `"}`},
		{"POST", messages, content(1), `{"attachments":[{"id":"0"}]}`},
		{"POST", messages, buttons(5), buttons(6)},
		{"POST", messages, `{"components":` + list(5, row) + `}`, `{"components":` + list(6, row) + `}`},
		{"POST", messages, `{"components":[` + row("a") + `]}`, `{"components":[` + row("a") + "," + row("a") + `]}`},
		{"POST", messages, `{"components":[` + row("a") + `]}`, `{"components":[` + row("") + `]}`},
		{"PUT", commands, `[{"type":1,"name":"maze","description":"a"}]`, `[{"type":1,"name":"Maze","description":"a"}]`},
		{"PUT", commands, `[{"type":3,"name":"Solve this"}]`, `[{"type":3,"name":"Solve this","description":"a"}]`},
		{"PUT", commands, options(`,"required":true`, ""), options("", `,"required":true`)},
	} {
		if status, _ := call(t, s, test.method, test.path, test.good); status != http.StatusOK {
			t.Errorf("%.80s: got %d %q", test.good, status, s.TakeRejections())
		}
		if status, _ := call(t, s, test.method, test.path, test.bad); status != http.StatusBadRequest || len(s.TakeRejections()) != 1 {
			t.Errorf("%.80s: got %d, want a rejection", test.bad, status)
		}
	}
}

func TestOpenAPIFileIsObeyed(t *testing.T) {
	s := New(t)
	if s.schemas == nil {
		t.Skip("ROLLBOT_DISCORD_OPENAPI is not set")
	}
	// Only the schema knows what may be parsed.
	_, code := call(t, s, "POST", "/channels/"+string(s.Place(lobby).Channel)+"/messages", `{"content":"a","allowed_mentions":{"parse":["nobody"]}}`)
	if code != 50035 || len(s.TakeRejections()) != 1 {
		t.Errorf("got code %d", code)
	}
}

// pending returns the routes of an interaction that began some time ago.
func pending(s *Server, age time.Duration) (callback, webhook string) {
	s.change(func() {
		in := &interaction{id: s.newID(), kind: invoking, user: lobby.User, channel: s.channelOf(lobby), began: time.Now().Add(-age)}
		s.interactions["t"+in.id] = in
		callback, webhook = "/interactions/"+in.id+"/t"+in.id+"/callback", "/webhooks/"+ApplicationID+"/t"+in.id
	})
	return callback, webhook
}

func TestRulesOfAnswering(t *testing.T) {
	s := New(t)
	late, _ := pending(s, answerDeadline+time.Millisecond)
	callback, webhook := pending(s, 0)
	for i, step := range []struct {
		path, body string
		want       int
	}{
		{late, `{"type":5}`, 10062},
		{webhook, `{"content":"early"}`, 10015},
		{callback, `{"type":6}`, 50035},
		{callback, `{"type":5}`, 0},
		{callback, `{"type":5}`, 40060},
		{webhook, `{"content":"<@1> meant to be private","flags":64}`, 0},
	} {
		if _, code := call(t, s, "POST", step.path, step.body); code != step.want {
			t.Errorf("step %d: got code %d, want %d", i, code, step.want)
		}
	}
	view, _ := s.Look(adaptertest.Seat{User: "onlooker", Channel: lobby.Channel})
	if len(view.Messages) != 1 || !slices.Equal(view.Messages[0].Pinged, []string{"1"}) {
		t.Errorf("a careless follow-up should be public and ping; others see %+v", view)
	}
	if acks := s.Stats().Acknowledgements; len(acks) != 1 || len(s.TakeRejections()) != 1 {
		t.Errorf("got acknowledgements %v", acks)
	}
}

func TestBucketRefusesPastItsLimit(t *testing.T) {
	s := New(t)
	s.LimitPosts(1, time.Hour)
	for _, want := range []int{http.StatusOK, http.StatusTooManyRequests} {
		if status, _ := call(t, s, "POST", "/channels/"+string(s.Place(lobby).Channel)+"/messages", `{"content":"a"}`); status != want {
			t.Errorf("got %d, want %d", status, want)
		}
	}
}

func TestMarkupIsObeyed(t *testing.T) {
	for content, want := range map[string]string{
		"**a** *b* __c__ ~~d~~ ||e|| `*f*`": "a b c d e *f*",
		"# a\n> b\n- c\n1. d # e":           "a\nb\nc\nd # e",
		`\*a\* \\ \a [b](c) <@1> 2*3`:       `*a* \ \a b @1 2*3`,
		"```\n*a*\n```":                     "*a*",
		`https://a.b/c\_d`:                  `https://a.b/c\_d`,
	} {
		if got := render(content); got != want {
			t.Errorf("%q is shown as %q, want %q", content, got, want)
		}
	}
}
