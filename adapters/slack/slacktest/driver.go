package slacktest

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"

	sdk "github.com/slack-go/slack"

	"github.com/rollbot/rollbot/adapters/adaptertest"
	"github.com/rollbot/rollbot/bot/chat"
)

// maxInput is the most characters in a form's field.
const maxInput = 3000

// Do implements [adaptertest.Driver]. A command that has no name of its own is
// typed after /puzzle. It fails where a user would be shown an error: when the
// request reaches no socket, or an HTTP request gets no 200 in time. Whoever picks
// "Solve this" also confirms it.
func (s *Server) Do(at adaptertest.Seat, act adaptertest.Act) error {
	pick, _ := act.(adaptertest.Pick)
	if err := s.Begin(at, act); err != nil || pick.Label != "Solve this" {
		return err
	}
	for overdue := time.After(s.config.AckDeadline); ; {
		view, changed := s.Look(at)
		if view.Form != nil && view.Form.Title == pick.Label {
			return s.Begin(at, adaptertest.Submit{})
		}
		select {
		case <-changed:
		case <-overdue:
			return errors.New("the shortcut asked for no confirmation")
		}
	}
}

// Begin is [Server.Do], but leaves a confirmation open.
func (s *Server) Begin(at adaptertest.Seat, act adaptertest.Act) error {
	if at.Server != "" {
		return fmt.Errorf("another workspace has a Server of its own: %w", errors.ErrUnsupported)
	}
	r, err := s.prepare(at, act)
	if err != nil {
		return err
	}
	return s.deliver(r)
}

// prepare returns a request with no payload for an act that the bot is not told of.
func (s *Server) prepare(at adaptertest.Seat, act adaptertest.Act) (request, error) {
	defer s.lock()()
	u, c := s.locate(at)
	if c.archived || c.deleted || s.tokenFaults[s.token] == uninstalled {
		return request{}, errors.New("the channel is closed, or the app has been removed")
	}
	u.admin = at.Manager
	switch act := act.(type) {
	case adaptertest.Command:
		return s.command(u, c, act)
	case adaptertest.Say:
		return s.say(u, c, "", act), nil
	case adaptertest.Press:
		return s.press(u, c, act)
	case adaptertest.Submit:
		return s.submit(u, c, act)
	case adaptertest.Pick:
		return s.pick(u, c, act)
	}
	return request{}, fmt.Errorf("%T: %w", act, errors.ErrUnsupported)
}

func (s *Server) command(u *user, c *channel, act adaptertest.Command) (request, error) {
	if len(act.Files) > 0 {
		return request{}, fmt.Errorf("a slash command carries no file: %w", errors.ErrUnsupported)
	}
	commands := s.manifest.Features.SlashCommands
	registered := func(name string) int {
		return slices.IndexFunc(commands, func(c sdk.ManifestSlashCommand) bool { return c.Command == "/"+name })
	}
	// Mentions are bracketed only after the rest has been escaped.
	line := act.Line(
		func(name string) string { return "\x02@" + s.user(name).id + "|" + s.user(name).handle() + "\x03" },
		func(name string) string { return "\x02!subteam^" + string(GroupID(name)) + "|@" + name + "\x03" })
	name, text, _ := strings.Cut(bracket.Replace(escape.Replace(line)), " ")
	if registered(name) < 0 {
		name, text = "puzzle", strings.TrimSpace(name+" "+text)
	}
	if i := registered(name); i < 0 || !commands[i].ShouldEscape {
		return request{}, fmt.Errorf("the manifest has no /%s that escapes mentions", name)
	}
	return request{slashCommands, s.issue(object{
		"command": "/" + name, "text": text, "team_id": u.team, "channel_id": c.id,
		"user_id": u.id, "user_name": u.handle(), "is_enterprise_install": "false",
	}, &grant{channel: c, userID: u.id})}, nil
}

var bracket = strings.NewReplacer("\x02", "<", "\x03", ">")

// write adds a person's message to a channel, and returns it as apps get it.
func (s *Server) write(u *user, c *channel, thread string, said adaptertest.Say, mentionsBot bool) object {
	m := typed(said.Text, s.botUser, mentionsBot)
	m["user"], m["team"] = u.id, u.team
	m["ts"] = s.add(c, "", &message{thread: thread, shown: shown{text: said.Text}}).ts
	if thread != "" {
		m["thread_ts"] = thread
	}
	if len(said.Files) > 0 {
		m["files"] = s.attach(said.Files, c)
	}
	return m
}

func (s *Server) say(u *user, c *channel, thread string, act adaptertest.Say) request {
	event := s.write(u, c, thread, act, !c.direct)
	event["channel"] = c.id
	subscription := "message.im"
	switch {
	case c.outside:
		return request{}
	case !c.direct:
		event["type"], subscription = "app_mention", "app_mention"
	case len(act.Files) > 0:
		event["subtype"] = "file_share"
		fallthrough
	default:
		event["channel_type"] = "im"
	}
	r := s.event(subscription, event)
	if r.payload != nil {
		r.payload["team_id"] = u.team // In a shared channel, only the authorization names the installation.
	}
	return r
}

func (s *state) event(subscription string, event object) request {
	scope := eventScopes[subscription]
	if !slices.Contains(s.manifest.Settings.EventSubscriptions.BotEvents, subscription) || (scope != "" && !slices.Contains(s.scopes, scope)) {
		return request{}
	}
	return request{eventsAPI, object{
		"type": "event_callback", "team_id": s.teamID, "event_id": s.newID("Ev"), "event_time": s.config.Now().Unix(), "event": event,
		"authorizations": []object{{"team_id": s.teamID, "user_id": s.botUser, "is_bot": true}},
	}}
}

func interaction(kind string, u *user) object {
	return object{"type": kind, "team": object{"id": u.team}, "user": object{"id": u.id, "username": u.handle(), "team_id": u.team}}
}

func (s *Server) press(u *user, c *channel, act adaptertest.Press) (request, error) {
	m := cmp.Or(findMessage(c.seat(u.id).ephemeral, string(act.Message)), findMessage(c.public, string(act.Message)), &message{})
	i := slices.IndexFunc(m.shown.controls, func(c control) bool { return c.label == act.Label })
	if i < 0 {
		return request{}, fmt.Errorf("%s sees no %q on message %s", u.name, act.Label, act.Message)
	}
	return s.pressControl(u, c, m, m.shown.controls[i]), nil
}

// ButtonValue returns what the newest public button with a label holds.
func (s *Server) ButtonValue(channel, label string) (value string) {
	defer s.lock()()
	for _, m := range s.channel(channel).public {
		for _, c := range m.shown.controls {
			if c.label == label {
				value = c.value
			}
		}
	}
	return value
}

// PressValue presses a button that the bot never posted here, as on a forwarded message.
func (s *Server) PressValue(at adaptertest.Seat, value string) error {
	s.mu.Lock()
	u, c := s.locate(at)
	r := s.pressControl(u, c, &message{ts: s.stamp()}, control{value: value})
	s.mu.Unlock()
	return s.deliver(r)
}

func (s *Server) pressControl(u *user, c *channel, m *message, control control) request {
	action := object{"type": "button", "block_id": "made-up", "action_id": control.actionID, "value": control.value}
	if control.choice {
		action["type"], action["selected_option"] = "static_select", object{"value": control.value}
		delete(action, "value")
	}
	container := object{"type": "message", "message_ts": m.ts, "channel_id": c.id, "is_ephemeral": m.ephemeral}
	if m.thread != "" {
		container["thread_ts"] = m.thread
	}
	payload := interaction("block_actions", u)
	payload["actions"], payload["container"], payload["channel"] = []object{action}, container, object{"id": c.id}
	payload["team"] = object{"id": s.teamID} // A button belongs to the installation that posted it.
	if !m.ephemeral {
		payload["message"] = object{"type": "message", "ts": m.ts, "user": s.botUser, "bot_id": botID}
	}
	return request{interactive, s.issue(payload, &grant{channel: c, userID: u.id, pressed: m})}
}

func (s *Server) submit(u *user, c *channel, act adaptertest.Submit) (request, error) {
	form := c.seat(u.id).form
	if form == nil {
		return request{}, fmt.Errorf("%s has no form open", u.name)
	}
	values, taken, filesTaken := object{}, 0, 0
	for _, b := range form.Blocks {
		state := object{"type": b.Element.Type, "value": nil}
		text, given := act.Values[chat.OptionName(b.BlockID)]
		if given {
			taken++
		} else {
			text = b.Element.InitialValue
		}
		switch {
		case b.Element.Type == "file_input":
			filesTaken = min(len(act.Files), cmp.Or(b.Element.MaxFiles, 10))
			state["files"] = s.attach(act.Files, nil)
		case text == "" && b.Optional:
		case within("", text, 1, maxInput) != nil, strings.Contains(text, "\n") && !b.Element.Multiline:
			return request{}, fmt.Errorf("the field %s does not take %.40q", b.BlockID, text)
		default:
			state["value"] = text
		}
		values[b.BlockID] = object{b.Element.ActionID: state}
	}
	if taken < len(act.Values) || filesTaken < len(act.Files) {
		return request{}, errors.New("the form has no place for some of the values or files")
	}
	c.seat(u.id).form = nil
	c.notify()
	payload := interaction("view_submission", u)
	delete(s.issue(payload, &grant{channel: c, userID: u.id}), "response_url")
	payload["view"] = object{
		"type": "modal", "callback_id": form.CallbackID, "private_metadata": form.PrivateMetadata,
		"app_installed_team_id": s.teamID, "state": object{"values": values},
	}
	return request{interactive, payload}, nil
}

func (s *Server) pick(u *user, c *channel, act adaptertest.Pick) (request, error) {
	shortcuts := s.manifest.Features.Shortcuts
	i := slices.IndexFunc(shortcuts, func(s sdk.Shortcut) bool { return s.Name == act.Label })
	if i < 0 {
		return request{}, fmt.Errorf("the manifest has no shortcut %q", act.Label)
	}
	payload := interaction("message_action", u)
	payload["callback_id"], payload["channel"] = shortcuts[i].CallbackID, object{"id": c.id}
	payload["message"] = s.write(s.user(act.Author), c, "", adaptertest.Say{Text: act.Text, Files: act.Files}, false)
	return request{interactive, s.issue(payload, &grant{channel: c, userID: u.id, shortcut: true})}, nil
}

// SayInThread is an [adaptertest.Say] in reply to a message.
func (s *Server) SayInThread(at adaptertest.Seat, thread chat.MessageID, act adaptertest.Say) error {
	s.mu.Lock()
	u, c := s.locate(at)
	r := s.say(u, c, string(thread), act)
	s.mu.Unlock()
	return s.deliver(r)
}

// Thread returns the message that the seat's message is a reply to, if any.
func (s *Server) Thread(at adaptertest.Seat, id chat.MessageID) chat.MessageID {
	defer s.lock()()
	return chat.MessageID(s.seenBy(at, id).thread)
}

// ReadAloud returns a message's top-level text, which is all that a screen reader gets.
func (s *Server) ReadAloud(at adaptertest.Seat, id chat.MessageID) string {
	defer s.lock()()
	return s.seenBy(at, id).shown.topLevel
}

// seenBy returns an empty message if the seat sees none with the id.
func (s *Server) seenBy(at adaptertest.Seat, id chat.MessageID) *message {
	u, c := s.locate(at)
	return cmp.Or(findMessage(c.seat(u.id).ephemeral, string(id)), findMessage(c.public, string(id)), &message{})
}

// Look implements [adaptertest.Driver]. Replies in threads are listed with the rest.
func (s *Server) Look(at adaptertest.Seat) (adaptertest.View, <-chan struct{}) {
	defer s.lock()()
	u, c := s.locate(at)
	own := c.seat(u.id)
	var view adaptertest.View
	for _, m := range slices.Concat(c.public, own.ephemeral) {
		if m.fromBot {
			view.Messages = append(view.Messages, m.seen(c.direct))
		}
	}
	slices.SortFunc(view.Messages, func(a, b adaptertest.Message) int { return cmp.Compare(a.ID, b.ID) })
	if own.form != nil {
		view.Form = &adaptertest.Form{Title: own.form.Title.Text.run, Fields: adaptertest.Options{}}
		for _, b := range own.form.Blocks {
			if b.Element.Type != "file_input" {
				view.Form.Fields[chat.OptionName(b.BlockID)] = b.Element.InitialValue
			}
		}
	}
	if c.changed == nil {
		c.changed = make(chan struct{})
	}
	return view, c.changed
}

func (m *message) seen(direct bool) adaptertest.Message {
	seen := adaptertest.Message{
		ID: chat.MessageID(m.ts), Text: m.shown.text, Private: m.ephemeral || direct,
		Files: slices.Clone(m.shown.files), Pinged: slices.Clone(m.shown.pinged),
	}
	for _, c := range m.shown.controls {
		seen.Buttons = append(seen.Buttons, c.label)
	}
	return seen
}
