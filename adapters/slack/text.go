package slack

import (
	"cmp"
	"encoding/json"
	"regexp"
	"strconv"
	"strings"

	"github.com/rollbot/rollbot/bot"
)

// message is somebody's message, as an event or a shortcut carries it.
type message struct {
	Subtype  string    `json:"subtype"`
	User     string    `json:"user"`
	Username string    `json:"username"`
	BotID    string    `json:"bot_id"`
	Edited   *struct{} `json:"edited"`
	TS       string    `json:"ts"`
	ThreadTS string    `json:"thread_ts"`
	Text     string    `json:"text"`
	Blocks   []element `json:"blocks"`
	Files    []file    `json:"files"`
}

// freshFromPerson rules out edits, which were answered when first sent, and
// bots, which might answer back for ever.
func (m message) freshFromPerson(self string) bool {
	spoken := m.Subtype == "" || m.Subtype == "file_share" || m.Subtype == "thread_broadcast"
	return spoken && m.Edited == nil && m.BotID == "" && m.User != "" && m.User != self
}

// thread returns the thread that the message is a reply in, if any.
func (m message) thread() string {
	if m.ThreadTS == m.TS {
		return ""
	}
	return m.ThreadTS
}

// plain returns the message as it was typed, without mentions of the bot. Blocks
// come first, since text is only a summary in an app's message, and mixes markup
// with a maze's own symbols in a person's.
func (m message) plain(self string) string {
	var text strings.Builder
	for _, block := range m.Blocks {
		block.write(&text, self)
	}
	if typed := strings.TrimSpace(text.String()); typed != "" {
		return typed
	}
	typed, _ := unescape(m.Text, self)
	return strings.TrimSpace(typed)
}

// element is a block, or any part of one.
type element struct {
	Type     string      `json:"type"`
	Text     elementText `json:"text"`
	Elements []element   `json:"elements"`
	Name     string      `json:"name"`
	Unicode  string      `json:"unicode"`
	URL      string      `json:"url"`
	UserID   string      `json:"user_id"`
}

// elementText is a string in rich text, and an object in a section.
type elementText string

func (t *elementText) UnmarshalJSON(data []byte) error {
	var object struct {
		Text string `json:"text"`
	}
	if json.Unmarshal(data, &object.Text) != nil {
		_ = json.Unmarshal(data, &object) // Any third shape holds no text.
	}
	*t = elementText(object.Text)
	return nil
}

func (e element) write(text *strings.Builder, self string) {
	writeParts := func() {
		for _, part := range e.Elements {
			part.write(text, self)
		}
	}
	endLine := func() {
		if !strings.HasSuffix(text.String(), "\n") {
			text.WriteByte('\n')
		}
	}
	switch e.Type {
	case "rich_text", "rich_text_list", "rich_text_section", "rich_text_quote":
		writeParts()
		endLine()
	case "rich_text_preformatted":
		// The fence tells the parser where prose ends and the grid begins.
		text.WriteString("```\n")
		writeParts()
		endLine()
		text.WriteString("```\n")
	case "section":
		typed, _ := unescape(string(e.Text), self)
		text.WriteString(typed)
		endLine()
	case "text":
		text.WriteString(string(e.Text))
	case "emoji":
		text.WriteString(e.emoji())
	case "link":
		text.WriteString(linkText(e.URL, string(e.Text)))
	case "user":
		if e.UserID != self {
			text.WriteString("@" + e.UserID)
		}
	}
}

// emoji spells out code points such as "0031-fe0f-20e3", or else the short name.
func (e element) emoji() string {
	var points []rune
	for digits := range strings.SplitSeq(e.Unicode, "-") {
		point, err := strconv.ParseInt(digits, 16, 32)
		if err != nil {
			return ":" + e.Name + ":"
		}
		points = append(points, rune(point))
	}
	return string(points)
}

// linkText undoes Slack's linking of anything like a host name, which a row of a
// maze can be, and otherwise keeps the address, which can hold a chess position.
func linkText(address, label string) string {
	if label != "" && strings.HasSuffix(address, label) {
		return label
	}
	return address
}

var (
	// reference matches only Slack's own forms, since moves may be typed as <>^v
	// and are not certain to arrive as entities.
	reference = regexp.MustCompile(
		`<(@[UW][A-Z0-9]+|#[CGD][A-Z0-9]+|!subteam\^[A-Z0-9]+|!here|!channel|!everyone|(?:https?|mailto|tel):[^|<>\s]+)(?:\|([^<>]*))?>`)
	decodeEntities = strings.NewReplacer("&amp;", "&", "&lt;", "<", "&gt;", ">")
	encodeEntities = strings.NewReplacer("&", "&amp;", "<", "&lt;", ">", "&gt;")
)

// unescape turns Slack's form of a text back into what was typed, and lists the
// users and groups in it. Mentions of the user to omit are dropped.
func unescape(escaped, omit string) (string, []bot.Mention) {
	var mentions []bot.Mention
	text := reference.ReplaceAllStringFunc(escaped, func(match string) string {
		target, label, _ := strings.Cut(match[1:len(match)-1], "|")
		name := strings.TrimPrefix(decodeEntities.Replace(label), "@")
		group, isGroup := strings.CutPrefix(target, "!subteam^")
		switch {
		case target == "@"+omit:
			return ""
		case target[0] == '@':
			mentions = append(mentions, bot.Mention{ID: target[1:], Name: name})
			return target
		case isGroup:
			mentions = append(mentions, bot.Mention{ID: group, Name: cmp.Or(name, group), Role: true})
			return "@" + group
		case target[0] == '!':
			return "@" + target[1:]
		case target[0] == '#':
			return "#" + cmp.Or(label, target[1:])
		}
		return linkText(target, label)
	})
	return decodeEntities.Replace(text), mentions
}
