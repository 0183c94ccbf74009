package discordtest

import "github.com/rollbot/rollbot/bot/chat"

// object is JSON on its way to the bot. What every request carries has a type
// below instead, which is far quicker to encode.
type object = map[string]any

type interactionPayload struct {
	ID          string          `json:"id"`
	Application string          `json:"application_id"`
	Type        int             `json:"type"`
	Token       string          `json:"token"`
	Version     int             `json:"version"`
	Data        any             `json:"data"`
	Server      string          `json:"guild_id,omitempty"`
	ChannelID   string          `json:"channel_id"`
	Channel     partialChannel  `json:"channel"`
	Permissions Permission      `json:"app_permissions,string"`
	UploadLimit int             `json:"attachment_size_limit"`
	Context     int             `json:"context"`
	Installers  installers      `json:"authorizing_integration_owners"`
	User        userPayload     `json:"user,omitzero"`   // outside a server
	Member      memberPayload   `json:"member,omitzero"` // in one
	Message     *messagePayload `json:"message,omitempty"`
}

type partialChannel struct {
	ID   string      `json:"id"`
	Type ChannelType `json:"type"`
}

type userPayload struct {
	ID          chat.UserID `json:"id"`
	Username    string      `json:"username"`
	DisplayName string      `json:"global_name,omitempty"`
	Bot         bool        `json:"bot,omitempty"`
}

type memberPayload struct {
	User        userPayload `json:"user"`
	Nick        *string     `json:"nick"`
	Permissions Permission  `json:"permissions,string"`
}

type messagePayload struct {
	ID          string        `json:"id"`
	Type        int           `json:"type"`
	Server      string        `json:"guild_id,omitempty"`
	Channel     string        `json:"channel_id"`
	Author      userPayload   `json:"author"`
	Webhook     string        `json:"webhook_id,omitempty"`
	Flags       int           `json:"flags"`
	Content     string        `json:"content"`
	Mentions    []userPayload `json:"mentions"`
	Attachments []object      `json:"attachments"`
	Components  []component   `json:"components,omitempty"`
}

var botUser = userPayload{ID: BotID, Username: "Rollbot", Bot: true}

func person(name string) userPayload {
	id := UserID(name)
	return userPayload{ID: id, Username: "user" + string(id), DisplayName: name}
}

// describe returns a message as the API gives it. Without the privileged intent,
// people's messages are blank unless they are addressed to the bot.
func (s *state) describe(c *channel, m *message, addressed bool) *messagePayload {
	described := &messagePayload{ID: m.id, Server: c.serverID(), Channel: c.id, Author: botUser, Mentions: []userPayload{}, Attachments: []object{}}
	if m.author != "" {
		described.Author = person(m.author)
	}
	if m.onlyFor != "" {
		described.Flags = ephemeral
	}
	if m.reply {
		described.Type = 19
	}
	if m.answers != nil {
		described.Webhook = ApplicationID
	}
	for _, id := range m.pinged {
		if id == BotID {
			described.Mentions = append(described.Mentions, botUser)
		} else if name, known := s.people[chat.UserID(id)]; known {
			described.Mentions = append(described.Mentions, person(name))
		}
	}
	if m.author == "" || addressed || c.isDirect() {
		described.Content, described.Components = m.content, m.rows
		for _, f := range m.files {
			described.Attachments = append(described.Attachments, s.describeFile(f))
		}
	}
	return described
}

func (s *state) describeFile(f file) object {
	return object{"id": f.id, "filename": f.Name, "size": len(f.Data), "url": s.http.URL + "/attachments/" + f.id + "?hm=" + idOf("link", f.id)}
}
