package slack

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"slices"
	"strings"

	"github.com/rollbot/rollbot/bot/chat"
)

// payload is what Slack sends, by either transport. The types behind it hold only
// what the bot reads, so that no change to the rest can lose a request.
type payload interface {
	// team names the workspace whose installation the payload came through.
	team() chat.ServerID
	// translate returns a request with no action if there is nothing to answer.
	translate(*workspace) (chat.Request, route)
}

func decode[P payload](data []byte) (payload, error) {
	var p P
	err := json.Unmarshal(data, &p)
	// A field of an unforeseen type is left empty, and the rest is still read.
	if mismatch, ok := errors.AsType[*json.UnmarshalTypeError](err); ok && mismatch.Field != "" {
		return p, nil
	}
	return p, err
}

// request starts a request. Its server is the installation's workspace, whatever
// team the payload names: in a shared channel that can be the user's own.
func (w *workspace) request(channel string, user chat.User, action chat.Action) chat.Request {
	return chat.Request{
		Place:     chat.Place{Platform: platformID, Server: w.id, Channel: chat.ChannelID(channel)},
		User:      user,
		Authority: func(ctx context.Context) (chat.Authority, error) { return w.authority(ctx, string(user.ID), channel) },
		Surface:   w.surface,
		Action:    action,
	}
}

// command is a slash command.
type command struct {
	Command     string        `json:"command"`
	Text        string        `json:"text"`
	TeamID      chat.ServerID `json:"team_id"`
	ChannelID   string        `json:"channel_id"`
	UserID      string        `json:"user_id"`
	UserName    string        `json:"user_name"`
	ResponseURL string        `json:"response_url"`
	TriggerID   string        `json:"trigger_id"`
}

func (c command) team() chat.ServerID { return c.TeamID }

func (c command) translate(w *workspace) (chat.Request, route) {
	line, mentions := unescape(c.Text, "")
	if c.Command != rootCommand {
		line = strings.TrimPrefix(c.Command, "/") + " " + line
	}
	user := chat.User{ID: chat.UserID(c.UserID), Name: c.UserName}
	request := w.request(c.ChannelID, user, chat.Typed{Line: strings.TrimSpace(line), Mentions: mentions})
	return request, route{Channel: c.ChannelID, URL: c.ResponseURL, trigger: c.TriggerID}
}

// interaction is a press, a submitted form or a message shortcut.
type interaction struct {
	Type        string `json:"type"`
	CallbackID  string `json:"callback_id"`
	ResponseURL string `json:"response_url"`
	TriggerID   string `json:"trigger_id"`
	Team        struct {
		ID chat.ServerID `json:"id"`
	} `json:"team"`
	User struct {
		ID       string `json:"id"`
		Username string `json:"username"`
		Name     string `json:"name"`
	} `json:"user"`
	Channel struct {
		ID string `json:"id"`
	} `json:"channel"`
	Container struct {
		ChannelID   string `json:"channel_id"`
		MessageTS   string `json:"message_ts"`
		ThreadTS    string `json:"thread_ts"`
		IsEphemeral bool   `json:"is_ephemeral"`
	} `json:"container"`
	Actions []struct {
		Value          string `json:"value"`
		SelectedOption struct {
			Value string `json:"value"`
		} `json:"selected_option"`
	} `json:"actions"`
	Message message       `json:"message"`
	View    submittedView `json:"view"`
}

// team prefers the form's, since an outsider's submission names their own.
func (i interaction) team() chat.ServerID { return cmp.Or(i.View.InstalledIn, i.Team.ID) }

func (i interaction) translate(w *workspace) (chat.Request, route) {
	var action chat.Action
	back := route{Channel: cmp.Or(i.Channel.ID, i.Container.ChannelID), URL: i.ResponseURL, trigger: i.TriggerID}
	switch {
	case i.Type == "block_actions" && len(i.Actions) > 0:
		action = chat.Pressed{Button: chat.ButtonID(cmp.Or(i.Actions[0].SelectedOption.Value, i.Actions[0].Value))}
		if i.Container.ThreadTS != i.Container.MessageTS { // A thread's parent is in the channel.
			back.Thread = cmp.Or(i.Container.ThreadTS, i.Message.thread())
		}
		back.Replaceable = i.Container.IsEphemeral || isDirect(back.Channel)
	case i.Type == "message_action":
		// A shortcut cannot answer into a thread, so the route names none.
		s := shortcut{Action: chat.MessageActionID(i.CallbackID), Author: i.Message.User.ID, AuthorName: i.Message.Username, Files: i.Message.Files}
		s.text, _ = i.Message.plain(w.self())
		if action = s.picked(w); w.isPublic(s.Action) {
			back.unconfirmed = &s
		}
	case i.Type == "view_submission":
		action, back = i.View.translate(w)
		if _, confirmed := action.(chat.Picked); confirmed {
			back.trigger = i.TriggerID // The shortcut's own was spent on the confirmation.
		}
	}
	user := chat.User{ID: chat.UserID(i.User.ID), Name: cmp.Or(i.User.Username, i.User.Name)}
	return w.request(back.Channel, user, action), back
}

// callback is an event, or the challenge that proves a request URL.
type callback struct {
	Type           string          `json:"type"`
	Challenge      string          `json:"challenge"`
	TeamID         string          `json:"team_id"`
	EnterpriseID   string          `json:"enterprise_id"`
	Authorizations []authorization `json:"authorizations"`
	Event          struct {
		message
		Type        string `json:"type"`
		Channel     string `json:"channel"`
		ChannelType string `json:"channel_type"`
		OldChannel  string `json:"old_channel_id"`
		NewChannel  string `json:"new_channel_id"`
		Tokens      struct {
			Bot []string `json:"bot"`
		} `json:"tokens"`
	} `json:"event"`
}

// authorization is an installation that can see an event.
type authorization struct {
	TeamID chat.ServerID `json:"team_id"`
	UserID chat.UserID   `json:"user_id"`
}

// authorization is empty for a removal.
func (c callback) authorization() authorization { return cmp.Or(c.Authorizations...) }

// team prefers the authorization, since in a shared channel TeamID may be the sender's.
func (c callback) team() chat.ServerID {
	return cmp.Or(c.authorization().TeamID, chat.ServerID(c.TeamID))
}

func (c callback) isRemoval() bool {
	return c.Event.Type == "app_uninstalled" || c.Event.Type == "tokens_revoked"
}

func (c callback) translate(w *workspace) (chat.Request, route) {
	var action chat.Action
	event := c.Event
	direct := event.Type == "message" && event.ChannelType == "im"
	switch {
	case (direct || event.Type == "app_mention") && event.fromPerson(w.self()):
		text, mentions := event.plain(w.self())
		action = chat.Said{Text: text, Mentions: mentions, Files: w.attachments(event.Files)}
	case event.Type == "user_change" && event.User.ID != "":
		action = chat.AccountChanged{Deactivated: event.User.Deleted}
	case event.Type == "channel_id_changed" && event.OldChannel != "" && event.NewChannel != "":
		action, event.Channel = chat.Moved{From: chat.ChannelID(event.OldChannel)}, event.NewChannel
	case event.Type == "app_uninstalled" && slices.Contains([]string{c.TeamID, c.EnterpriseID}, string(w.id)),
		event.Type == "tokens_revoked" && slices.Contains(event.Tokens.Bot, w.self()):
		action = chat.Removed{}
	}
	request := w.request(event.Channel, chat.User{ID: chat.UserID(event.User.ID)}, action)
	// An edit that adds a mention is a new event, and so is a later edit. Naming the
	// message makes copies of all but the first.
	request.Delivery = event.Channel + "/" + event.TS
	return request, route{Channel: event.Channel, Thread: event.thread(), direct: direct}
}

func isDirect(channel string) bool { return strings.HasPrefix(channel, "D") }
