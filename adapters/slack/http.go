package slack

import (
	"bytes"
	"crypto/sha256"
	"encoding/hex"
	"errors"
	"io"
	"net/http"
	"net/url"
	"strings"
	"time"

	sdk "github.com/slack-go/slack"

	"github.com/rollbot/rollbot/adapters/internal/httpx"
	"github.com/rollbot/rollbot/bot/chat"
)

// HTTPHandler takes commands, interactions and events at one route. It is nil in
// Socket Mode. It keeps nothing between requests, so any replica can take any.
func (a *Adapter) HTTPHandler(handle chat.Handler) http.Handler {
	if a.config.socketMode() {
		return nil
	}
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) { a.serveHTTP(w, r, handle) })
}

func (a *Adapter) serveHTTP(w http.ResponseWriter, r *http.Request, handle chat.Handler) {
	body, status := a.verify(w, r)
	if status != http.StatusOK {
		http.Error(w, http.StatusText(status), status)
		return
	}
	received, err := decodeBody(r.Header.Get("Content-Type"), body)
	if err != nil {
		http.Error(w, "unreadable payload", http.StatusBadRequest)
		return
	}
	switch p := received.(type) {
	case nil:
		return
	case callback:
		if p.Type == "url_verification" {
			w.Header().Set("Content-Type", "text/plain")
			_, _ = io.WriteString(w, p.Challenge)
			return
		}
	}

	// A copy of a request verifies for five minutes. Each body holds a fresh
	// trigger id, so its hash tells a copy from a second press.
	hash := sha256.Sum256(body)
	ctx := r.Context()
	acknowledged := make(chan struct{})
	answer := func() {
		read := func() (payload, error) { return received, nil }
		a.answer(ctx, handle, hex.EncodeToString(hash[:16]), read, func() { close(acknowledged) })
	}
	if !a.awaitIdentity() || !a.inFlight.Start(answer) {
		http.Error(w, "starting or stopping", http.StatusServiceUnavailable)
		return
	}
	select {
	case <-acknowledged:
	case <-ctx.Done():
		http.Error(w, "cancelled", http.StatusServiceUnavailable)
	case <-time.After(a.waits.news):
		http.Error(w, "not stored yet", http.StatusServiceUnavailable)
	}
}

// verify returns the body of a request that Slack signed in the last five minutes.
func (a *Adapter) verify(w http.ResponseWriter, r *http.Request) (body []byte, status int) {
	if body, status = httpx.ReadPost(w, r); status != http.StatusOK {
		return nil, status
	}
	if verifier, err := sdk.NewSecretsVerifier(r.Header, a.config.SigningSecret); err == nil {
		_, _ = verifier.Write(body) // A hash takes any bytes.
		if verifier.Ensure() == nil {
			return body, http.StatusOK
		}
	}
	// Slack does not promise to sign a check of the certificate, and a plain 200
	// with nothing done gives nothing away.
	if bytes.HasPrefix(body, sslCheck) || bytes.HasSuffix(body, sslCheck) {
		return sslCheck, http.StatusOK
	}
	return nil, http.StatusUnauthorized
}

var sslCheck = []byte("ssl_check=1")

// awaitIdentity holds a request that arrives just as the process starts.
func (a *Adapter) awaitIdentity() bool {
	select {
	case <-a.identified:
		return true
	case <-time.After(a.waits.signIn):
		return false
	}
}

// decodeBody returns no payload for a check of the server's certificate.
func decodeBody(contentType string, body []byte) (payload, error) {
	if strings.HasPrefix(contentType, "application/json") {
		return decode[callback](body)
	}
	form, err := url.ParseQuery(string(body))
	switch {
	case err != nil:
		return nil, err
	case form.Has("ssl_check"):
		return nil, nil
	case form.Has("payload"):
		return decode[interaction]([]byte(form.Get("payload")))
	case !form.Has("command"):
		return nil, errors.New("neither a command nor an interaction")
	}
	return command{
		Command:     form.Get("command"),
		Text:        form.Get("text"),
		TeamID:      chat.ServerID(form.Get("team_id")),
		ChannelID:   form.Get("channel_id"),
		UserID:      form.Get("user_id"),
		UserName:    form.Get("user_name"),
		ResponseURL: form.Get("response_url"),
		TriggerID:   form.Get("trigger_id"),
	}, nil
}
