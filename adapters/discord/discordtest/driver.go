package discordtest

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"
	"time"
	"unicode/utf8"

	"github.com/rollbot/rollbot/adapters/adaptertest"
	"github.com/rollbot/rollbot/bot/chat"
)

// The most characters that a client lets somebody type.
const (
	maxInput  = 4000
	maxOption = 6000
	maxSaid   = 2000
)

// Do performs an act, or fails where Discord's client would not allow it.
func (s *Server) Do(seat adaptertest.Seat, act adaptertest.Act) error {
	s.mu.Lock()
	defer s.mu.Unlock()
	c := s.channelOf(seat)
	if c.deleted {
		return errors.New("the channel is gone")
	}
	s.people[UserID(seat.User)] = seat.User
	if c.server != nil {
		cmp.Or(c.parent, c).managers[UserID(seat.User)] = seat.Manager
	}
	switch act := act.(type) {
	case adaptertest.Command:
		return s.run(seat, c, act)
	case adaptertest.Say:
		return s.say(seat, c, act)
	case adaptertest.Press:
		return s.press(seat, c, act)
	case adaptertest.Submit:
		return s.submit(seat, c, act)
	case adaptertest.Pick:
		return s.pick(seat, c, act)
	}
	return errors.ErrUnsupported
}

// resolved holds what the ids in an interaction stand for, by kind.
type resolved map[string]object

func (r resolved) add(kind, id string, value any) string {
	if r[kind] == nil {
		r[kind] = object{}
	}
	r[kind][id] = value
	return id
}

func (s *Server) run(seat adaptertest.Seat, c *channel, act adaptertest.Command) error {
	path, err := s.offered(c, slashCommand, act.Name)
	if err != nil {
		return err
	}
	known, options, files := resolved{}, []object{}, s.host(act.Files)
	for _, option := range path[len(path)-1].Options {
		var value any
		name := chat.OptionName(option.Name)
		switch text, typed := act.Options[name]; {
		case option.Type == fileOption && len(files) > 0:
			value, files = known.add("attachments", files[0].id, s.describeFile(files[0])), files[1:]
		case option.Type == userOption && act.Users[name] != "":
			value = known.add("users", string(UserID(act.Users[name])), person(act.Users[name]))
		case option.Type == roleOption && act.Roles[name] != "":
			id := string(RoleID(act.Roles[name]))
			value = known.add("roles", id, s.describeRole(act.Roles[name]))
		case typed:
			if value, err = option.parse(text); err != nil {
				return fmt.Errorf("option %s: %w", name, err)
			}
		case option.Required:
			return fmt.Errorf("option %s is required", name)
		default:
			continue
		}
		options = append(options, object{"name": name, "type": option.Type, "value": value})
	}
	if len(options) != len(act.Options)+len(act.Users)+len(act.Roles)+len(act.Files) {
		return fmt.Errorf("/%s lacks one of the options given", act.Name)
	}
	data := commandData(path, options)
	data["resolved"] = known
	return s.interact(seat, &interaction{kind: invoking}, data)
}

// commandData nests options within their subcommands.
func commandData(path []command, options []object) (data object) {
	for _, c := range slices.Backward(path) {
		data = object{"name": c.Name, "type": c.Type, "options": options}
		options = []object{data}
	}
	data["id"] = idOf("command", path[0].Name)
	return data
}

func (c command) parse(text string) (any, error) {
	if c.Choices != nil && !slices.ContainsFunc(c.Choices, func(c choice) bool { return c.Name == text }) {
		return nil, fmt.Errorf("%q is not a choice", text)
	}
	switch {
	case c.Type == switchOption:
		return strconv.ParseBool(text)
	case c.Type == integerOption:
		return strconv.Atoi(text)
	case c.Type != textOption || utf8.RuneCountInString(text) > maxOption:
		return nil, errors.New("it does not take this text")
	}
	return text, nil
}

// Suggest types into a command's option, and returns the completions.
func (s *Server) Suggest(seat adaptertest.Seat, name string, option chat.OptionName, typed string) ([]string, error) {
	in := &interaction{kind: typing, suggested: make(chan []choice, 1)}
	var err error
	s.change(func() { err = s.typeInto(seat, in, name, string(option), typed) })
	if err != nil {
		return nil, err
	}
	select {
	case choices := <-in.suggested:
		var names []string
		for _, choice := range choices {
			names = append(names, choice.Name)
		}
		return names, nil
	case <-time.After(time.Until(in.due)):
		return nil, errors.New("no completions came in time")
	}
}

func (s *Server) typeInto(seat adaptertest.Seat, in *interaction, name, option, typed string) error {
	path, err := s.offered(s.channelOf(seat), slashCommand, name)
	if err != nil {
		return err
	}
	for _, o := range path[len(path)-1].Options {
		if o.Name == option && o.Autocomplete {
			return s.interact(seat, in, commandData(path, []object{{"name": option, "type": o.Type, "value": typed, "focused": true}}))
		}
	}
	return fmt.Errorf("option %s has no autocomplete", option)
}

// Interact sends a command interaction with any JSON for its data, whether
// registered or not.
func (s *Server) Interact(seat adaptertest.Seat, data string) error {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.interact(seat, &interaction{kind: invoking}, json.RawMessage(data))
}

// Chat writes a message that does not mention the bot.
func (s *Server) Chat(seat adaptertest.Seat, text string) {
	s.change(func() { s.add(s.channelOf(seat), s.written(seat.User, "", text, nil), false) })
}

// written makes somebody's message. A client turns a long paste into a file.
func (s *Server) written(author, prefix, text string, files []chat.File) *message {
	if utf8.RuneCountInString(prefix+text) > maxSaid {
		text, files = "", append([]chat.File{{Name: "message.txt", Data: []byte(text)}}, files...)
	}
	content := strings.TrimSpace(prefix + text)
	return &message{author: author, content: content, files: s.host(files), pinged: pings(content, nil)}
}

func (s *Server) say(seat adaptertest.Seat, c *channel, act adaptertest.Say) error {
	if len(s.endpoints) > 0 {
		return fmt.Errorf("messages come only by the gateway: %w", errors.ErrUnsupported)
	}
	if !c.hasBot() {
		return errors.New("the bot is not here")
	}
	prefix := ""
	if c.server != nil {
		prefix = "<@" + BotID + "> "
	}
	s.add(c, s.written(seat.User, prefix, act.Text, act.Files), true)
	return nil
}

func (s *Server) pick(seat adaptertest.Seat, c *channel, act adaptertest.Pick) error {
	if _, err := s.offered(c, messageCommand, act.Label); err != nil {
		return err
	}
	target := s.written(act.Author, "", act.Text, act.Files)
	s.add(c, target, false)
	return s.interact(seat, &interaction{kind: invoking}, object{
		"id": idOf("command", act.Label), "name": act.Label, "type": messageCommand, "target_id": target.id,
		"resolved": resolved{"messages": {target.id: s.describe(c, target, true)}},
	})
}

func (s *Server) press(seat adaptertest.Seat, c *channel, act adaptertest.Press) error {
	m := c.find(string(act.Message))
	if m == nil || !m.visibleTo(seat.User) {
		return fmt.Errorf("%s sees no message %s", seat.User, act.Message)
	}
	for _, row := range m.rows {
		for _, control := range row.Components {
			data := object{"custom_id": control.CustomID, "component_type": control.Type}
			for _, choice := range control.Options {
				if choice.Label == act.Label {
					data["values"] = []string{choice.Value}
				}
			}
			if data["values"] != nil || control.Type == buttonType && control.Label == act.Label {
				return s.interact(seat, &interaction{kind: pressing, source: m}, data)
			}
		}
	}
	return fmt.Errorf("message %s has no button %q", m.id, act.Label)
}

func (s *Server) submit(seat adaptertest.Seat, c *channel, act adaptertest.Submit) error {
	form, open := c.forms[seat.User]
	if !open {
		return errors.New("no form is open")
	}
	known, parts, values, files := resolved{}, []object{}, maps.Clone(act.Values), s.host(act.Files)
	for _, label := range form.Components {
		input, name := label.Component, chat.OptionName(label.Component.CustomID)
		part := object{"type": input.Type, "custom_id": name}
		parts = append(parts, object{"type": labelType, "component": part})
		if input.Type == pickerType {
			ids := []string{}
			if len(files) > 0 {
				ids, files = append(ids, known.add("attachments", files[0].id, s.describeFile(files[0]))), files[1:]
			}
			part["values"] = ids
			continue
		}
		value, typed := values[name]
		if delete(values, name); !typed {
			value = input.Value
		}
		if err := input.accept(value); err != nil {
			return fmt.Errorf("field %s: %w", name, err)
		}
		part["value"] = value
	}
	if len(values) > 0 || len(files) > 0 {
		return errors.New("the form has no room for all that was given")
	}
	delete(c.forms, seat.User)
	c.touch()
	return s.interact(seat, &interaction{kind: submitting, source: form.source}, object{"custom_id": form.CustomID, "components": parts, "resolved": known})
}

func (c *component) accept(value string) error {
	const singleLine = 1
	var r rules
	r.length("characters", value, 0, maxInput)
	r.require(value != "" || c.Required != nil && !*c.Required, "it is required")
	r.require(c.Style != singleLine || !strings.Contains(value, "\n"), "it takes one line")
	return r.err()
}
