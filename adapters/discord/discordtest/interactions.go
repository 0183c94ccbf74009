package discordtest

import (
	"bytes"
	"cmp"
	"context"
	"crypto/ed25519"
	"encoding/hex"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net/http"
	"slices"
	"strconv"
	"time"

	"github.com/rollbot/rollbot/adapters/adaptertest"
)

const (
	answerDeadline = 3 * time.Second
	tokenLife      = 15 * time.Minute
)

// The types of interaction.
const (
	invoking   = 2
	pressing   = 3
	typing     = 4
	submitting = 5
)

// The types of first answer.
const (
	newMessage  = 4
	thinking    = 5
	silence     = 6
	rewrite     = 7
	suggestions = 8
	modal       = 9
)

// ErrOffline is the error of an interaction that has no way to reach the bot.
var ErrOffline = errors.New("the bot is not connected")

type interaction struct {
	id      string
	kind    int
	user    string
	channel *channel
	source  *message // the one that was pressed
	began   time.Time
	due     time.Time // for its first answer

	installers installers
	followUps  int

	answered  bool
	original  string        // the id that @original stands for
	suggested chan []choice // while typing
}

// openForm is a form on somebody's screen.
type openForm struct {
	modalBody
	source *message
}

// interact sends an interaction to the bot.
func (s *Server) interact(seat adaptertest.Seat, in *interaction, data any) error {
	if len(s.endpoints) == 0 && s.gateway.session == nil {
		return ErrOffline
	}
	c := s.channelOf(seat)
	in.id, in.user, in.channel, in.began = s.newID(), seat.User, c, time.Now()
	in.due = in.began.Add(s.deadline)
	if err := s.authorise(in); err != nil {
		return err
	}
	token := InteractionTokenPrefix + in.id
	event := &interactionPayload{
		ID: in.id, Application: ApplicationID, Type: in.kind, Token: token, Version: 1, Data: data,
		Server: c.serverID(), ChannelID: c.id, Channel: partialChannel{c.id, c.channelType()},
		Permissions: usual&^c.denied | c.allowed, UploadLimit: maxFile, Context: c.context(), Installers: in.installers,
	}
	if c.server == nil {
		event.User = person(seat.User)
	} else {
		permissions := (usual | UseExternalApps) &^ c.deniedToMembers
		if seat.Manager {
			permissions |= manageChannels
		}
		event.Member = memberPayload{User: person(seat.User), Permissions: permissions}
	}
	if in.source != nil {
		event.Message = s.describe(c, in.source, false)
	}
	s.interactions[token] = in
	s.stats.Interactions++

	for i := range 1 + s.faults.duplicates {
		if len(s.endpoints) == 0 {
			s.gateway.dispatch("INTERACTION_CREATE", event)
			continue
		}
		url := s.endpoints[(s.stats.Interactions+i)%len(s.endpoints)]
		s.workers.Go(func() { s.deliver(url, in, encode(event)) })
	}
	return nil
}

// Sign adds the headers with which Discord would sign a body at a time.
func (s *Server) Sign(header http.Header, body []byte, at time.Time) {
	timestamp := strconv.FormatInt(at.Unix(), 10)
	header.Set("Content-Type", "application/json")
	header.Set("X-Signature-Timestamp", timestamp)
	header.Set("X-Signature-Ed25519", hex.EncodeToString(ed25519.Sign(s.key, append([]byte(timestamp), body...))))
}

// deliver posts an interaction once. If that fails, it goes unanswered.
func (s *Server) deliver(url string, in *interaction, event []byte) {
	ctx, cancel := context.WithDeadline(s.ctx, in.due)
	defer cancel()
	request, err := http.NewRequestWithContext(ctx, http.MethodPost, url, bytes.NewReader(event))
	if err != nil {
		s.change(func() { s.reject("the endpoint is no URL: %v", err) })
		return
	}
	s.Sign(request.Header, event, time.Now())
	response, err := s.client.Do(request)
	if err != nil {
		return
	}
	defer response.Body.Close()
	body, err := io.ReadAll(response.Body)
	if err != nil || response.StatusCode != http.StatusOK {
		return
	}

	refused := s.validate(callbackOperation, body)
	if kind := response.Header.Get("Content-Type"); kind != "application/json" {
		refused = invalid(fmt.Errorf("content type %q", kind))
	}
	s.mu.Lock()
	defer s.mu.Unlock()
	if refused == nil {
		refused = s.answer(in, body, nil)
	}
	if refused == nil {
		s.stats.Inline++
	} else if refused.blame {
		s.reject("an inline answer: %s %v", refused.Message, refused.Errors)
	}
}

func (s *apiServer) callback(r *request) (any, *refusal) {
	in := s.interactions[r.PathValue("interaction_token")]
	if in == nil || in.id != r.PathValue("interaction_id") {
		return nil, tooLate
	}
	return nil, s.answer(in, r.body, r.files)
}

type answerBody struct {
	Type int `json:"type"`
	// Data has the fields of a message, a form and a list, so that it is read in one pass.
	Data struct {
		messageBody
		suggestionsBody
		CustomID string `json:"custom_id"`
		Title    string `json:"title"`
	} `json:"data"`
	to *interaction
}

func (b *answerBody) form() *modalBody {
	return &modalBody{b.Data.CustomID, b.Data.Title, *cmp.Or(b.Data.Components, new([]component))}
}

func (b *answerBody) check() error {
	allowed := []int{newMessage, thinking, modal}
	switch b.to.kind {
	case typing:
		allowed = []int{suggestions}
	case submitting:
		allowed = []int{newMessage, thinking}
	}
	if b.to.source != nil {
		allowed = append(allowed, silence, rewrite)
	}
	if !slices.Contains(allowed, b.Type) {
		return fmt.Errorf("answer type %d to interaction type %d", b.Type, b.to.kind)
	}
	message := b.Data.messageBody
	if b.Type == modal {
		message.Components = nil
	}
	isForm, isList := b.Data.CustomID+b.Data.Title != "", b.Data.Choices != nil
	switch isMessage := message != (messageBody{}); {
	case b.Type == modal && !isMessage && !isList:
		return b.form().check()
	case b.Type == suggestions && !isMessage && !isForm:
		return b.Data.suggestionsBody.check()
	case b.Type != modal && !isForm && !isList:
		return message.check()
	}
	return fmt.Errorf("answer type %d has the fields of another", b.Type)
}

// answer takes an interaction's one first answer.
func (s *apiServer) answer(in *interaction, data []byte, uploads map[string][]byte) *refusal {
	took := time.Since(in.began)
	switch {
	case in.answered:
		return answeredTwice
	case took > s.deadline:
		return tooLate
	}
	body := answerBody{to: in}
	refused := decode(data, &body)
	if refused == nil {
		refused = s.applyAnswer(in, &body, uploads)
	}
	if refused == nil {
		in.answered = true
		s.stats.Acknowledgements = append(s.stats.Acknowledgements, took)
	}
	return refused
}

func (s *apiServer) applyAnswer(in *interaction, body *answerBody, uploads map[string][]byte) (refused *refusal) {
	switch body.Type {
	case newMessage, thinking:
		var m *message
		if m, refused = s.reply(in, &body.Data.messageBody, uploads, body.Type == thinking); refused == nil {
			in.original = m.id
		}
	case silence:
		in.original = in.source.id
	case rewrite:
		in.original = in.source.id
		if refused = s.write(in.source, &body.Data.messageBody, uploads); refused == nil {
			in.channel.touch()
		}
	case suggestions:
		in.suggested <- body.Data.Choices
	case modal:
		in.channel.forms[in.user] = openForm{*body.form(), in.source}
		in.channel.touch()
	}
	return refused
}

// reply adds a message that answers an interaction.
func (s *apiServer) reply(in *interaction, body *messageBody, uploads map[string][]byte, thinking bool) (*message, *refusal) {
	m := &message{answers: in, thinking: thinking}
	if body.Flags&ephemeral != 0 || in.repliesTurnPrivate() {
		m.onlyFor = in.user
	}
	if !thinking {
		if refused := s.write(m, body, uploads); refused != nil {
			return nil, refused
		}
	}
	s.add(in.channel, m, false)
	return m, nil
}

// webhook returns the interaction whose route a request is on. The route does
// not exist until the first answer has arrived.
func (s *apiServer) webhook(r *request) (*interaction, *refusal) {
	switch in := s.interactions[r.PathValue("webhook_token")]; {
	case in == nil || !in.answered || r.PathValue("webhook_id") != ApplicationID:
		return nil, unknownWebhook
	case time.Since(in.began) > tokenLife:
		return nil, expiredToken
	default:
		return in, nil
	}
}

func (s *apiServer) followUp(r *request) (any, *refusal) {
	in, refused := s.webhook(r)
	if refused != nil {
		return nil, refused
	}
	// The first follow-up after a deferral is an edit, and its flags are ignored.
	if m := in.channel.find(in.original); m != nil && m.thinking {
		return s.edit(in.channel, m, r.body, r.files)
	}
	if in.followUps++; in.isGuest() && in.followUps > maxGuestFollowUps {
		return nil, tooManyReplies
	}
	var body messageBody
	if refused := decode(r.body, &body); refused != nil {
		return nil, refused
	}
	m, refused := s.reply(in, &body, r.files, false)
	if refused != nil {
		return nil, refused
	}
	return s.describe(in.channel, m, false), nil
}

// replyFor returns the message that a request names, which must be the
// interaction's original or one of its follow-ups.
func (s *apiServer) replyFor(r *request) (*channel, *message, *refusal) {
	in, refused := s.webhook(r)
	if refused != nil {
		return nil, nil, refused
	}
	id := r.PathValue("message_id")
	if id == "@original" {
		id = in.original
	}
	m := in.channel.find(id)
	if m == nil || m.answers != in && id != in.original {
		return nil, nil, unknownMessage
	}
	return in.channel, m, nil
}

func (s *apiServer) editReply(r *request) (any, *refusal) {
	c, m, refused := s.replyFor(r)
	if refused != nil {
		return nil, refused
	}
	return s.edit(c, m, r.body, r.files)
}

func (s *apiServer) deleteReply(r *request) (any, *refusal) {
	c, m, refused := s.replyFor(r)
	if refused == nil {
		c.remove(m.id)
	}
	return nil, refused
}

func encode(value any) []byte {
	data, err := json.Marshal(value)
	if err != nil {
		panic(err) // only a test's own raw JSON can be malformed
	}
	return data
}
