package slacktest

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"net/http"
	"net/url"
	"slices"
	"time"
)

const (
	responseURLUses = 5
	responseURLLife = 30 * time.Minute
)

// grant is what one command, press or shortcut lets the bot do: post to its
// response URL, and open a form with its trigger.
type grant struct {
	issued    time.Time
	workspace *state
	channel   *channel
	userID    string
	pressed   *message // nil unless the request was a press
	shortcut  bool
	uses      int
	triggered bool
}

// issue adds a response URL and a trigger to a payload.
func (s *state) issue(payload object, g *grant) object {
	id := s.newID("secret")
	g.issued, g.workspace = time.Now(), s
	s.grants.Add(id, g)
	payload["trigger_id"], payload["response_url"] = id, s.http.URL+"/respond/"+id
	return payload
}

type response struct {
	Text            string `json:"text"`
	Blocks          []node `json:"blocks"`
	ResponseType    string `json:"response_type"`
	ReplaceOriginal *bool  `json:"replace_original"`
	ThreadTS        string `json:"thread_ts"`
	Mrkdwn          bool   `json:"mrkdwn"`
}

func (s *apiServer) serveResponseURL(w http.ResponseWriter, r *http.Request) {
	var posted response
	body, err := io.ReadAll(r.Body)
	if err != nil {
		return
	}
	err = decodeStrictly(body, &posted)
	if g, ok := s.grants.Peek(r.PathValue("grant")); ok {
		s = &apiServer{g.workspace}
	}
	s.withFaults(w, r, ResponseURL, func(w http.ResponseWriter) {
		s.mu.Lock()
		refused := s.respond(r.PathValue("grant"), posted, err)
		s.record(ResponseURL, refused)
		s.mu.Unlock()
		if refused != nil {
			http.Error(w, refused.code, http.StatusNotFound)
			return
		}
		fmt.Fprint(w, "ok")
	})
}

func (s *apiServer) respond(id string, posted response, unreadable error) *refusal {
	g, _ := s.grants.Peek(id)
	if g == nil || time.Since(g.issued) > responseURLLife {
		return refuse("expired_url")
	}
	if g.uses++; g.uses > responseURLUses {
		return refuse("used_url")
	}
	if unreadable != nil {
		return malformed("invalid_payload", unreadable)
	}
	content, refused := s.show(posted.Text, posted.Blocks)
	if refused != nil {
		return refused
	}
	// After a press the default is to replace. A replaced message keeps its
	// audience, and a command has no message to replace.
	if g.pressed != nil && (posted.ReplaceOriginal == nil || *posted.ReplaceOriginal) {
		g.pressed.shown = content
		g.channel.notify()
		return nil
	}
	m, onlyTo := &message{fromBot: true, shown: content}, g.userID
	if !g.shortcut {
		m.thread = posted.ThreadTS
	}
	if posted.ResponseType == "in_channel" {
		if g.shortcut && !g.triggered {
			s.record(ResponseURL, &refusal{"in_channel", "a shortcut must be confirmed in a modal before it posts"})
		}
		onlyTo = ""
	}
	s.add(g.channel, onlyTo, m)
	return nil
}

// view is a modal.
type view struct {
	Type            string `json:"type"`
	Title           *node  `json:"title"`
	Submit          *node  `json:"submit"`
	Close           *node  `json:"close"`
	Blocks          []node `json:"blocks"`
	PrivateMetadata string `json:"private_metadata"`
	CallbackID      string `json:"callback_id"`
}

func (s *apiServer) openView(args url.Values) (object, *refusal) {
	g, _ := s.grants.Peek(args.Get("trigger_id"))
	switch {
	case g == nil || g.workspace != s.state:
		return nil, refuse("invalid_trigger_id")
	case g.triggered:
		return nil, &refusal{"exchanged_trigger_id", "a trigger opens one form"}
	case time.Since(g.issued) > s.config.AckDeadline:
		return nil, refuse("expired_trigger_id")
	}
	var v view
	err := cmp.Or(count("bytes in a view", len(args.Get("view")), 1, 250_000), decodeStrictly([]byte(args.Get("view")), &v))
	if err = cmp.Or(err, s.checkView(v)); err != nil {
		return nil, malformed("invalid_arguments", err)
	}
	g.triggered = true
	v.Blocks = slices.DeleteFunc(v.Blocks, func(b node) bool { return b.Element == nil })
	g.channel.seat(g.userID).form = &v
	g.channel.notify()
	return object{"view": object{"id": s.newID("V"), "type": "modal"}}, nil
}

func (s *apiServer) checkView(v view) error {
	if v.Type != "modal" {
		return fmt.Errorf("a view of type %q", v.Type)
	}
	err := cmp.Or(plain("the title", v.Title, 24), plain("submit", v.Submit, 24), plain("close", v.Close, 24),
		within("private_metadata", v.PrivateMetadata, 0, 3000), within("callback_id", v.CallbackID, 0, 255),
		count("blocks", len(v.Blocks), 1, 100))
	ids := unique{}
	for _, b := range v.Blocks {
		if b.Type == "section" {
			err = cmp.Or(err, plain("a section", b.Text.object, 3000))
			continue
		}
		if b.Type != "input" || b.Element == nil {
			return errors.New("a form's block is no input")
		}
		err = cmp.Or(err, ids.claim("block_id", b.BlockID), plain("a label", b.Label, 2000), s.checkInput(*b.Element))
	}
	return err
}

func (s *apiServer) checkInput(e node) error {
	switch {
	case e.Type == "plain_text_input":
		return cmp.Or(placeholder(e.Placeholder), within("initial_value", e.InitialValue, 0, maxInput))
	case e.Type == "file_input" && slices.Contains(s.scopes, "files:read"):
		return count("files", cmp.Or(e.MaxFiles, 10), 1, 10)
	}
	return fmt.Errorf("an input of type %q is unknown, or needs a scope", e.Type)
}
