package slacktest

import (
	"cmp"
	"net/http"
	"net/http/httptest"
	"slices"
	"time"

	"github.com/rollbot/rollbot/bot/chat"
)

// Where a method is named, these stand for every response URL and for every
// address that takes an upload's bytes.
const (
	ResponseURL = "response_url"
	UploadURL   = "upload_url"
)

// Always is the [Fault.Times] of a fault that never ends.
const Always = -1

// Fault makes calls of one method go wrong. With no way to go wrong given, the
// answer is "ok" false and no error.
type Fault struct {
	Method string // "chat.postMessage", or [ResponseURL]
	Times  int    // zero is once
	// Happened has the call take effect before it goes wrong.
	Happened bool

	RetryAfter time.Duration // a 429, with a wait rounded up to seconds
	Status     int           // any other HTTP status
	Code       string        // an error such as "internal_error"
	Hang       bool          // no answer, until the client gives up
	Drop       bool          // the connection is cut
}

// Inject adds a fault, which applies after any that the method already has.
func (s *scenario) Inject(fault Fault) {
	defer s.lock()()
	fault.Times = cmp.Or(fault.Times, 1)
	s.faults = append(s.faults, &fault)
}

func (s *state) nextFault(method string) *Fault {
	defer s.lock()()
	s.calls[method]++
	i := slices.IndexFunc(s.faults, func(f *Fault) bool { return f.Method == method })
	if i < 0 {
		return s.drawFault(method)
	}
	fault := s.faults[i]
	if fault.Times--; fault.Times == 0 {
		s.faults = slices.Delete(s.faults, i, i+1)
	}
	return fault
}

func (s *state) withFaults(w http.ResponseWriter, r *http.Request, method string, serve func(http.ResponseWriter)) {
	fault := s.nextFault(method)
	if fault == nil {
		serve(w)
		return
	}
	if fault.Happened {
		serve(httptest.NewRecorder())
	}
	switch {
	case fault.Hang:
		select {
		case <-r.Context().Done():
		case <-s.closed:
		}
		fallthrough
	case fault.Drop:
		panic(http.ErrAbortHandler)
	case fault.RetryAfter > 0:
		writeRateLimit(w, fault.RetryAfter)
	case fault.Status != 0:
		http.Error(w, http.StatusText(fault.Status), fault.Status)
	case method == ResponseURL:
		writeJSON(w, http.StatusNotFound, object{"ok": false, "error": fault.Code})
	default:
		writeJSON(w, http.StatusOK, object{"ok": false, "error": fault.Code})
	}
}

// Kick takes the bot out of a channel. Commands and buttons still work there.
func (s *scenario) Kick(channel string) {
	defer s.lock()()
	s.channel(channel).outside = true
}

// Invite undoes [Server.Kick].
func (s *scenario) Invite(channel string) {
	defer s.lock()()
	s.channel(channel).outside = false
}

// Archive archives a channel.
func (s *scenario) Archive(channel string) {
	defer s.lock()()
	s.channel(channel).archived = true
}

// DeleteChannel deletes a channel.
func (s *scenario) DeleteChannel(channel string) {
	defer s.lock()()
	s.channel(channel).deleted = true
}

// ChangeChannelID gives a channel the id of another name, as sharing a private
// one does, and tells the bot.
func (s *scenario) ChangeChannelID(from, to string) {
	s.mu.Lock()
	old, moved := s.channel(from), s.channel(to)
	old.deleted, moved.public = true, slices.Clone(old.public)
	r := s.event("channel_id_changed", object{"type": "channel_id_changed", "old_channel_id": old.id, "new_channel_id": moved.id})
	s.mu.Unlock()
	_ = s.deliver(r) // An event is retried, and never fails.
}

// DeleteMessage deletes a public message.
func (s *scenario) DeleteMessage(channel string, id chat.MessageID) {
	defer s.lock()()
	c := s.channel(channel)
	c.public = slices.DeleteFunc(c.public, func(m *message) bool { return m.ts == string(id) })
	c.notify()
}

// RevokeScope takes a scope from the bot token. Without "channels:history", a
// channel's history cannot be read.
func (s *scenario) RevokeScope(scope string) {
	defer s.lock()()
	s.scopes = slices.DeleteFunc(s.scopes, func(held string) bool { return held == scope })
}

// DisableUploads turns uploads off, as a workspace's owner can.
func (s *scenario) DisableUploads() {
	defer s.lock()()
	s.noUploads = true
}

// ExpireResponseURLs ages every response URL and trigger by half an hour.
func (s *scenario) ExpireResponseURLs() {
	defer s.lock()()
	for _, g := range s.grants.Values() {
		g.issued = g.issued.Add(-responseURLLife)
	}
}

// HideScopes leaves the token's scopes out of replies, as a proxy might.
func (s *scenario) HideScopes() {
	defer s.lock()()
	s.scopesHidden = true
}

// RevokeAppToken revokes the app-level token, and cuts its sockets.
func (s *scenario) RevokeAppToken() {
	s.mu.Lock()
	s.tokenFaults[AppToken] = "token_revoked"
	s.mu.Unlock()
	s.DropSockets()
}
