package discord

import (
	"cmp"
	"context"
	"encoding/json"
	"net/url"
	"regexp"
	"slices"
	"strings"
	"time"

	"github.com/bwmarrin/discordgo"

	"github.com/rollbot/rollbot/adapters/internal/httpx"
	"github.com/rollbot/rollbot/bot/chat"
)

// Events are decoded from their raw JSON into the types below. discordgo's own
// types give up at any component newer than the library, such as those in
// another bot's message, and are then handed over half filled.

type interaction struct {
	ID          string                    `json:"id"`
	Application string                    `json:"application_id"`
	Type        discordgo.InteractionType `json:"type"`
	Token       string                    `json:"token"`
	Server      chat.ServerID             `json:"guild_id"`
	Channel     chat.ChannelID            `json:"channel_id"`
	Member      member                    `json:"member"` // in a server
	User        user                      `json:"user"`   // outside one
	Message     *message                  `json:"message"`
	Permissions string                    `json:"app_permissions"` // the bot's
	UploadLimit int                       `json:"attachment_size_limit"`
	Context     interactionContext        `json:"context"`
	// Installers are those whose installs let the interaction through.
	Installers struct {
		Server chat.ServerID `json:"0"`
		User   chat.UserID   `json:"1"`
	} `json:"authorizing_integration_owners"`
	ChannelInfo struct {
		Type discordgo.ChannelType `json:"type"`
	} `json:"channel"`
	Data struct {
		Name       string                           `json:"name"`
		Type       discordgo.ApplicationCommandType `json:"type"`
		Options    []option                         `json:"options"`
		Target     string                           `json:"target_id"`
		Control    chat.ButtonID                    `json:"custom_id"`
		Chosen     []chat.ButtonID                  `json:"values"`
		Components []component                      `json:"components"`
		Resolved   resolved                         `json:"resolved"`
	} `json:"data"`
}

type option struct {
	Name    string                                 `json:"name"`
	Type    discordgo.ApplicationCommandOptionType `json:"type"`
	Value   json.RawMessage                        `json:"value"`
	Focused bool                                   `json:"focused"`
	Options []option                               `json:"options"`
}

// text returns the option's value as it would be typed.
func (o option) text() string {
	var text string
	if json.Unmarshal(o.Value, &text) != nil {
		return string(o.Value) // a number, true or false
	}
	return text
}

type resolved struct {
	Users       map[string]user       `json:"users"`
	Members     map[string]member     `json:"members"`
	Messages    map[string]message    `json:"messages"`
	Attachments map[string]attachment `json:"attachments"`
	Roles       map[string]role       `json:"roles"`
}

type role struct {
	ID          string `json:"id"`
	Name        string `json:"name"`
	Mentionable bool   `json:"mentionable"`
}

// mention names the role, and says if the bot's ping of it would be silent.
func (r role) mention(server chat.ServerID, mayPingAny bool) chat.Mention {
	mention := chat.Mention{ID: r.ID, Name: r.Name, Role: true}
	switch {
	case mayPingAny:
	case r.ID == string(server): // the role that everyone has
		mention.CannotPing = "I can ping everyone only if I am given Mention @everyone here."
	case !r.Mentionable:
		mention.CannotPing = "I can ping that role only if its settings let anyone mention it, or I am given Mention @everyone here."
	}
	return mention
}

type user struct {
	ID          string `json:"id"`
	Username    string `json:"username"`
	DisplayName string `json:"global_name"`
	Bot         bool   `json:"bot"`
}

// known returns the user under the name that a server sees.
func (u user) known(as member) chat.User {
	return chat.User{ID: chat.UserID(u.ID), Name: cmp.Or(as.Nick, u.DisplayName, u.Username)}
}

type member struct {
	User user   `json:"user"`
	Nick string `json:"nick"`
	// Permissions are those in the interaction's channel, as a decimal number
	// of any length.
	Permissions string `json:"permissions"`
}

type message struct {
	ID          string                 `json:"id"`
	Type        discordgo.MessageType  `json:"type"`
	Server      chat.ServerID          `json:"guild_id"`
	Channel     chat.ChannelID         `json:"channel_id"`
	Author      user                   `json:"author"`
	Member      member                 `json:"member"`
	Webhook     string                 `json:"webhook_id"`
	Content     string                 `json:"content"`
	Flags       discordgo.MessageFlags `json:"flags"`
	Mentions    []user                 `json:"mentions"`
	Attachments []attachment           `json:"attachments"`
	Rows        []struct {
		Controls []struct {
			Type discordgo.ComponentType `json:"type"`
			ID   chat.ButtonID           `json:"custom_id"`
		} `json:"components"`
	} `json:"components"`
	Forwarded []struct {
		Message message `json:"message"`
	} `json:"message_snapshots"`
}

// mentionTag matches a user's tag or, with "&", a role's.
var mentionTag = regexp.MustCompile(`<@([!&]?)([0-9]+)>( ?)`)

// read returns a message's text without the bot's name, and its files. Each other
// tag becomes "@" and what spell gives. A forwarded message reads as the one that it carries.
func (a *Adapter) read(m message, spell func(chat.Mention) string) (text string, files []chat.Attachment) {
	if len(m.Forwarded) > 0 {
		return a.read(m.Forwarded[0].Message, spell)
	}
	text = mentionTag.ReplaceAllStringFunc(m.Content, func(tag string) string {
		parts := mentionTag.FindStringSubmatch(tag)
		mention, space := chat.Mention{ID: parts[2], Name: "someone", Role: parts[1] == "&"}, parts[3]
		if a.account.isSelf(mention.ID) {
			return ""
		}
		if mention.Role {
			mention.Name = "role" // a message does not name its roles
		} else if i := slices.IndexFunc(m.Mentions, func(u user) bool { return u.ID == mention.ID }); i >= 0 {
			mention.Name = m.Mentions[i].known(member{}).Name
		}
		return "@" + spell(mention) + space
	})
	for _, file := range m.Attachments {
		files = append(files, a.attach(file))
	}
	// Spaces at the start of a line may be a grid's first cells.
	return strings.TrimRight(strings.TrimLeft(text, "\n"), " \n"), files
}

// byName spells a mention without digits, which would read as a puzzle's.
func byName(mention chat.Mention) string { return mention.Name }

type attachment struct {
	Name string `json:"filename"`
	Size int64  `json:"size"`
	URL  string `json:"url"`
}

const downloadTime = time.Minute

func (a *Adapter) attach(file attachment) chat.Attachment {
	return chat.Attachment{Name: file.Name, Size: file.Size, Fetch: func(ctx context.Context) ([]byte, error) {
		if file.Size > chat.MaxInput {
			return nil, chat.ErrTooLarge
		}
		ctx, cancel := context.WithTimeout(ctx, downloadTime)
		defer cancel()
		return httpx.Download(ctx, a.api.HTTP, file.URL, nil, a.trusts)
	}}
}

// trusts reports whether a link leads to one of Discord's own files.
func (a *Adapter) trusts(link *url.URL) bool {
	if link.Host == "cdn.discordapp.com" || link.Host == "media.discordapp.net" {
		return link.Scheme == "https"
	}
	return link.Scheme == a.api.Base.Scheme && link.Host == a.api.Base.Host
}
