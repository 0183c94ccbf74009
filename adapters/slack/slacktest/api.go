package slacktest

import (
	"cmp"
	"encoding/json"
	"fmt"
	"math"
	"net/http"
	"net/url"
	"slices"
	"strconv"
	"strings"
	"time"

	"golang.org/x/time/rate"
)

// object is a JSON object on its way out.
type object = map[string]any

// refusal is an ordinary failure: HTTP 200, with "ok" false.
type refusal struct {
	code string
	// detail is set where only a faulty client could be refused so.
	detail string
}

func refuse(code string) *refusal { return &refusal{code: code} }

func malformed(code string, cause error) *refusal { return &refusal{code, cause.Error()} }

type method struct {
	scope     string
	perMinute float64 // zero where no workspace-wide limit is stated; posts get "several hundred"
	serve     func(*apiServer, url.Values) (object, *refusal)
}

const openConnection = "apps.connections.open"

var methods = map[string]method{
	openConnection:                 {"", 0, (*apiServer).openConnection},
	"auth.test":                    {"", 0, (*apiServer).authTest},
	"chat.postEphemeral":           {"chat:write", 100, (*apiServer).postEphemeral},
	"chat.postMessage":             {"chat:write", 300, (*apiServer).postMessage},
	"chat.update":                  {"chat:write", 50, (*apiServer).update},
	"conversations.history":        {"", 50, (*apiServer).history},
	"conversations.info":           {"", 50, (*apiServer).channelInfo},
	"conversations.open":           {"im:write", 50, (*apiServer).openDirect},
	"files.completeUploadExternal": {"files:write", 100, (*apiServer).completeUpload},
	"files.getUploadURLExternal":   {"files:write", 100, (*apiServer).startUpload},
	"files.info":                   {"files:read", 100, (*apiServer).fileInfo},
	"users.info":                   {"users:read", 100, (*apiServer).userInfo},
	"users.list":                   {"users:read", 20, (*apiServer).listUsers},
	"views.open":                   {"", 100, (*apiServer).openView},
}

func (s *apiServer) serveAPI(w http.ResponseWriter, r *http.Request) {
	name := r.PathValue("method")
	args, err := arguments(r)
	if err != nil {
		writeJSON(w, http.StatusOK, object{"ok": false, "error": "invalid_form_data"})
		return
	}
	s = s.in(func() *state { return s.tokens[args.Get("token")] })
	s.withFaults(w, r, name, func(w http.ResponseWriter) {
		s.mu.Lock()
		if !s.scopesHidden {
			w.Header().Set("X-OAuth-Scopes", strings.Join(s.scopes, ","))
		}
		result, wait, refused := s.call(name, args)
		s.record(name, refused)
		s.mu.Unlock()
		switch {
		case wait > 0:
			writeRateLimit(w, wait)
		case refused != nil:
			writeJSON(w, http.StatusOK, object{"ok": false, "error": refused.code})
		default:
			result["ok"] = true
			writeJSON(w, http.StatusOK, result)
		}
	})
}

// arguments reads a form, a query or a JSON body, with the token from either place.
func arguments(r *http.Request) (url.Values, error) {
	if err := r.ParseForm(); err != nil {
		return nil, err
	}
	if strings.HasPrefix(r.Header.Get("Content-Type"), "application/json") && r.ContentLength != 0 {
		var fields map[string]json.RawMessage
		if err := json.NewDecoder(r.Body).Decode(&fields); err != nil {
			return nil, err
		}
		for name, value := range fields {
			var text string
			if json.Unmarshal(value, &text) != nil {
				text = string(value)
			}
			r.Form.Set(name, text)
		}
	}
	r.Form.Set("token", cmp.Or(bearer(r), r.PostForm.Get("token")))
	return r.Form, nil
}

func bearer(r *http.Request) string {
	return strings.TrimPrefix(r.Header.Get("Authorization"), "Bearer ")
}

func (s *apiServer) call(name string, args url.Values) (object, time.Duration, *refusal) {
	m, known := methods[name]
	token := args.Get("token")
	switch {
	case !known:
		return nil, 0, &refusal{"unknown_method", "no such method"}
	case token == "":
		return nil, 0, refuse("not_authed")
	case s.tokens[token] == nil && token != AppToken:
		return nil, 0, refuse("invalid_auth")
	case s.tokenFaults[token] != "":
		return nil, 0, refuse(s.tokenFaults[token])
	case (token == AppToken) != (name == openConnection):
		return nil, 0, refuse("not_allowed_token_type")
	case m.scope != "" && !slices.Contains(s.scopes, m.scope):
		return nil, 0, refuse("missing_scope")
	}
	if wait := s.overLimit(name, m, args.Get("channel")); wait > 0 {
		s.limited++
		return nil, wait, nil
	}
	result, refused := m.serve(s, args)
	return result, 0, refused
}

func (s *state) record(name string, refused *refusal) {
	if refused != nil && refused.detail != "" {
		s.violations = append(s.violations, fmt.Sprintf("%s: %s: %s", name, refused.code, refused.detail))
	}
}

const (
	// channelBurst is the short burst that Slack tolerates above a post a second.
	channelBurst = 4
	// distributedPage is the most history in a call, where there is one a minute.
	distributedPage = 15
)

func (s *apiServer) overLimit(name string, m method, channel string) time.Duration {
	switch {
	case name == "chat.postMessage":
		if wait := s.spend(channel, 1, channelBurst); wait > 0 {
			return wait
		}
	case name == "conversations.history" && s.config.Distributed:
		m.perMinute = 1
	case m.perMinute == 0:
		return 0
	}
	return s.spend(name, m.perMinute/60, m.perMinute)
}

// spend counts a call against one of the workspace's limits, or says how long to wait.
func (s *apiServer) spend(key string, perSecond, burst float64) time.Duration {
	if s.limits[key] == nil {
		s.limits[key] = rate.NewLimiter(rate.Limit(perSecond*s.config.RateScale), int(max(burst*s.config.RateScale, 1)))
	}
	if s.limits[key].AllowN(s.config.Now(), 1) {
		return 0
	}
	return time.Duration(float64(time.Second) / float64(s.limits[key].Limit()))
}

func writeJSON(w http.ResponseWriter, status int, body object) {
	w.Header().Set("Content-Type", "application/json")
	w.WriteHeader(status)
	_ = json.NewEncoder(w).Encode(body) // The client may have gone.
}

func writeRateLimit(w http.ResponseWriter, wait time.Duration) {
	w.Header().Set("Retry-After", strconv.Itoa(int(math.Ceil(wait.Seconds()))))
	writeJSON(w, http.StatusTooManyRequests, object{"ok": false, "error": "ratelimited"})
}

func (s *apiServer) authTest(url.Values) (object, *refusal) {
	return object{"team": s.teamName, "team_id": s.teamID, "user": "rollbot", "user_id": s.botUser, "bot_id": botID}, nil
}

func (s *apiServer) channelInfo(args url.Values) (object, *refusal) {
	c := s.channels[args.Get("channel")]
	switch {
	case c == nil || c.deleted:
		return nil, refuse("channel_not_found")
	case !slices.Contains(s.scopes, c.scope("read")):
		return nil, refuse("missing_scope")
	}
	return object{"channel": object{"id": c.id, "creator": c.creator, "is_member": !c.outside, "is_archived": c.archived, "is_mpim": c.group}}, nil
}

// joined returns a channel that the bot is in.
func (s *apiServer) joined(id string) (*channel, *refusal) {
	switch c := s.channels[id]; {
	case c == nil || c.deleted:
		return nil, refuse("channel_not_found")
	case c.outside:
		return nil, refuse("not_in_channel")
	default:
		return c, nil
	}
}

func (s *apiServer) writable(id string) (*channel, *refusal) {
	c, refused := s.joined(id)
	if refused == nil && c.archived {
		return nil, refuse("is_archived")
	}
	return c, refused
}

// compose checks a chat method's channel and content.
func (s *apiServer) compose(args url.Values) (*channel, *message, *refusal) {
	c, refused := s.writable(args.Get("channel"))
	if refused != nil {
		return nil, nil, refused
	}
	m := &message{fromBot: true, thread: args.Get("thread_ts")}
	if metadata := args.Get("metadata"); metadata != "" {
		var fields struct {
			Type    string `json:"event_type"`
			Payload object `json:"event_payload"`
		}
		if json.Unmarshal([]byte(metadata), &fields) != nil || fields.Type == "" || fields.Payload == nil {
			return nil, nil, &refusal{"invalid_metadata_format", metadata}
		}
		m.metadata = json.RawMessage(metadata)
	}
	var blocks []node
	if err := decodeStrictly([]byte(cmp.Or(args.Get("blocks"), "[]")), &blocks); err != nil {
		return nil, nil, malformed("invalid_blocks", err)
	}
	m.shown, refused = s.show(args.Get("text"), blocks)
	return c, m, refused
}

func (s *apiServer) postMessage(args url.Values) (object, *refusal) {
	if u := s.users[args.Get("channel")]; u != nil {
		args.Set("channel", s.directChannel(u.id).id)
	}
	c, m, refused := s.compose(args)
	if refused != nil {
		return nil, refused
	}
	return object{"channel": c.id, "ts": s.add(c, "", m).ts}, nil
}

func (s *apiServer) postEphemeral(args url.Values) (object, *refusal) {
	c, m, refused := s.compose(args)
	if refused != nil {
		return nil, refused
	}
	if c.seats[args.Get("user")] == nil {
		return nil, refuse("user_not_in_channel")
	}
	return object{"message_ts": s.add(c, args.Get("user"), m).ts}, nil
}

func (s *apiServer) update(args url.Values) (object, *refusal) {
	c, edit, refused := s.compose(args)
	if refused != nil {
		return nil, refused
	}
	m := findMessage(c.public, args.Get("ts"))
	switch {
	case m == nil:
		return nil, refuse("message_not_found")
	case !m.fromBot:
		return nil, refuse("cant_update_message")
	}
	m.shown = edit.shown
	if edit.metadata != nil {
		m.metadata = edit.metadata
	}
	c.notify()
	return object{"channel": c.id, "ts": m.ts}, nil
}

func (s *apiServer) history(args url.Values) (object, *refusal) {
	c, refused := s.joined(args.Get("channel"))
	if refused != nil {
		return nil, refused
	}
	if !slices.Contains(s.scopes, c.scope("history")) {
		return nil, refuse("missing_scope")
	}
	oldest, err := strconv.ParseFloat(cmp.Or(args.Get("oldest"), "0"), 64)
	if err != nil || oldest < 0 {
		return nil, &refusal{"invalid_ts_oldest", args.Get("oldest")}
	}
	limit, _ := strconv.Atoi(args.Get("limit"))
	if limit = cmp.Or(limit, 100); s.config.Distributed {
		limit = min(limit, distributedPage)
	}
	withMetadata, _ := strconv.ParseBool(args.Get("include_all_metadata"))
	page, cursor := []object{}, args.Get("cursor")
	for _, m := range slices.Backward(c.public) {
		if at, _ := strconv.ParseFloat(m.ts, 64); at <= oldest || m.thread != "" || (cursor != "" && m.ts > cursor) {
			continue
		}
		if len(page) == limit {
			return object{"messages": page, "has_more": true, "response_metadata": object{"next_cursor": m.ts}}, nil
		}
		entry := object{"type": "message", "ts": m.ts, "text": escape.Replace(m.shown.text)}
		if withMetadata && m.metadata != nil {
			entry["metadata"] = m.metadata
		}
		page = append(page, entry)
	}
	return object{"messages": page}, nil
}
