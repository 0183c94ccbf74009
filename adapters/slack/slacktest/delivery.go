package slacktest

import (
	"bytes"
	"context"
	"crypto/hmac"
	"crypto/sha256"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net/http"
	"net/url"
	"slices"
	"strconv"
	"time"
)

// kind is an envelope's type.
type kind string

const (
	slashCommands kind = "slash_commands"
	interactive   kind = "interactive"
	eventsAPI     kind = "events_api"
)

// request is something to tell the bot.
type request struct {
	kind    kind
	payload object
}

const eventRetries = 3

// DeliverTo turns Socket Mode off, and sends requests to each URL in turn.
func (s *sender) DeliverTo(requestURLs ...string) {
	defer s.lock()()
	s.requestURLs = slices.Clone(requestURLs)
}

// Acks returns how long each acknowledgement took, and how many requests got none
// within the deadline.
func (s *sender) Acks() (latencies []time.Duration, missed int) {
	defer s.lock()()
	return slices.Clone(s.latencies), s.missed
}

// SendEvent delivers an event of the caller's own making, as JSON.
func (s *sender) SendEvent(event string) error {
	s.mu.Lock()
	id := s.newID("Ev")
	s.mu.Unlock()
	return s.deliver(request{eventsAPI, object{
		"type": "event_callback", "team_id": s.teamID, "event_id": id, "event": json.RawMessage(event),
	}})
}

// Redeliver sends the last request again: an event as a retry, as when its
// acknowledgement was lost, and anything else as a proxy might repeat it.
func (s *sender) Redeliver() error {
	s.mu.Lock()
	last := s.lastRequest
	s.mu.Unlock()
	return s.attempt(last, 1)
}

// deliver fails only for a command or an interaction: an event is tried again.
func (s *sender) deliver(r request) error {
	if r.payload == nil {
		return nil
	}
	if err := s.attempt(r, 0); r.kind != eventsAPI {
		return err
	}
	return nil
}

func (s *sender) attempt(r request, retry int) error {
	s.mu.Lock()
	s.lastRequest = r
	s.turn++
	turn, requestURLs := s.turn, s.requestURLs
	s.mu.Unlock()
	var err error
	if len(requestURLs) > 0 {
		err = s.post(requestURLs[turn%len(requestURLs)], r, retry)
	} else {
		err = s.push(turn, r, retry)
	}
	if err != nil {
		s.miss(r, retry)
	}
	return err
}

// miss counts an attempt that was not acknowledged, and retries an event.
func (s *sender) miss(r request, retry int) {
	defer s.lock()()
	s.missed++
	if r.kind != eventsAPI || retry == eventRetries {
		return
	}
	pauses := [eventRetries]time.Duration{0, s.config.RetryPause, 5 * s.config.RetryPause}
	time.AfterFunc(pauses[retry], func() {
		select {
		case <-s.closed:
		default:
			_ = s.attempt(r, retry+1) // A failure leads to the next retry.
		}
	})
}

// acknowledge records an acknowledgement. One with a public reply would show
// everybody what the user typed.
func (s *sender) acknowledge(sent time.Time, payload []byte) {
	s.latencies = append(s.latencies, time.Since(sent))
	if bytes.Contains(payload, []byte("in_channel")) {
		s.record("acknowledgement", &refusal{"in_channel", "it publishes the command"})
	}
}

func (s *sender) post(requestURL string, r request, retry int) error {
	contentType, body, err := r.body()
	if err != nil {
		return err
	}
	signed, err := SignedRequest(context.Background(), requestURL, contentType, body, time.Now())
	if err != nil {
		return err
	}
	if retry > 0 && r.kind == eventsAPI {
		signed.Header.Set("X-Slack-Retry-Num", strconv.Itoa(retry))
		signed.Header.Set("X-Slack-Retry-Reason", "http_timeout")
	}
	sent := time.Now()
	reply, err := s.client.Do(signed)
	if err != nil {
		return err
	}
	defer reply.Body.Close()
	payload, err := io.ReadAll(reply.Body)
	if err != nil || reply.StatusCode != http.StatusOK {
		return errors.Join(fmt.Errorf("the app answered %s", reply.Status), err)
	}
	defer s.lock()()
	s.acknowledge(sent, payload)
	return nil
}

func (r request) body() (contentType, body string, err error) {
	const formType = "application/x-www-form-urlencoded"
	form := url.Values{}
	if r.kind == slashCommands {
		for name, value := range r.payload {
			form.Set(name, fmt.Sprint(value))
		}
		return formType, form.Encode(), nil
	}
	payload, err := json.Marshal(r.payload)
	if r.kind == eventsAPI {
		return "application/json", string(payload), err
	}
	form.Set("payload", string(payload))
	return formType, form.Encode(), err
}

// SignedRequest is a request as Slack would have signed it at a time.
func SignedRequest(ctx context.Context, requestURL, contentType, body string, at time.Time) (*http.Request, error) {
	signed, err := http.NewRequestWithContext(ctx, http.MethodPost, requestURL, bytes.NewBufferString(body))
	if err != nil {
		return nil, err
	}
	timestamp := strconv.FormatInt(at.Unix(), 10)
	signature := hmac.New(sha256.New, []byte(SigningSecret))
	fmt.Fprintf(signature, "v0:%s:%s", timestamp, body)
	signed.Header.Set("Content-Type", contentType)
	signed.Header.Set("X-Slack-Request-Timestamp", timestamp)
	signed.Header.Set("X-Slack-Signature", fmt.Sprintf("v0=%x", signature.Sum(nil)))
	return signed, nil
}
