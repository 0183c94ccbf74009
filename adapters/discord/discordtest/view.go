package discordtest

import (
	"regexp"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"github.com/rollbot/rollbot/adapters/adaptertest"
	"github.com/rollbot/rollbot/bot/chat"
)

// Look returns what a seat's user sees, and a channel that is closed when that
// may have changed. A message that is still thinking is left out.
func (s *Server) Look(seat adaptertest.Seat) (adaptertest.View, <-chan struct{}) {
	s.mu.Lock()
	defer s.mu.Unlock()
	c := s.channelOf(seat)
	var view adaptertest.View
	for _, m := range c.messages {
		if m.author == "" && !m.thinking && m.visibleTo(seat.User) {
			view.Messages = append(view.Messages, m.show(c))
		}
	}
	if form, open := c.forms[seat.User]; open {
		view.Form = &adaptertest.Form{Title: form.Title, Fields: adaptertest.Options{}}
		for _, label := range form.Components {
			if input := label.Component; input.Type == inputType {
				view.Form.Fields[chat.OptionName(input.CustomID)] = input.Value
			}
		}
	}
	if c.changed == nil {
		c.changed = make(chan struct{})
	}
	return view, c.changed
}

// Thinking counts the deferrals that a seat's user still sees.
func (s *Server) Thinking(seat adaptertest.Seat) (count int) {
	s.mu.Lock()
	defer s.mu.Unlock()
	for _, m := range s.channelOf(seat).messages {
		if m.thinking && m.visibleTo(seat.User) {
			count++
		}
	}
	return count
}

func (m *message) visibleTo(user string) bool { return m.onlyFor == "" || m.onlyFor == user }

func (m *message) show(c *channel) adaptertest.Message {
	if m.shown == nil {
		m.shown = &adaptertest.Message{ID: chat.MessageID(m.id), Text: render(m.content), Private: m.onlyFor != "" || c.isDirect(), Pinged: m.pinged}
		for _, row := range m.rows {
			for _, control := range row.Components {
				if control.Type == buttonType {
					m.shown.Buttons = append(m.shown.Buttons, control.Label)
				}
				for _, choice := range control.Options {
					m.shown.Buttons = append(m.shown.Buttons, choice.Label)
				}
			}
		}
		for _, f := range m.files {
			m.shown.Files = append(m.shown.Files, f.File)
		}
	}
	shown := *m.shown
	shown.Buttons, shown.Files, shown.Pinged = slices.Clone(shown.Buttons), slices.Clone(shown.Files), slices.Clone(shown.Pinged)
	return shown
}

// markup is one rule of Discord's markdown, tried where its first character is.
type markup struct {
	starts  string
	pattern *regexp.Regexp
	// show gives what is seen, from the pattern's one group.
	show func(inner string) string
}

var lineStart = regexp.MustCompile(`^ *(?:#{1,3}|-#|[-*]|>|>>>|[0-9]+\.) `)

// markups is filled at start-up because its rules and render refer to each other.
var markups []markup

func init() {
	// A zero-width space takes no room in code, where nothing could fuse.
	code := func(inner string) string { return strings.ReplaceAll(inner, "\u200b", "") }
	same := func(inner string) string { return inner }
	rule := func(starts, pattern string, show func(string) string) {
		markups = append(markups, markup{starts, regexp.MustCompile(`(?s)^` + pattern), show})
	}
	rule("`", "```(?:[a-z]*\n)?(.+?)\n?```", code)
	rule("`", "``(.+?)``", code)
	rule("`", "`([^`]+)`", code)
	for _, marker := range []string{"**", "__", "~~", "||", "*", "_"} {
		quoted := regexp.QuoteMeta(marker)
		rule(marker[:1], quoted+`((?:\\.|[^\\])+?)`+quoted, func(inner string) string { return renderFrom(inner, false) })
	}
	rule("[", `\[([^\]]*)\]\([^)]*\)`, same)
	rule("<", `<(https?://[^ >]+)>`, same)
	rule("<", `<t:([0-9]+)(?::[tTdDfFsSR])?>`, func(digits string) string {
		seconds, _ := strconv.ParseInt(digits, 10, 64)
		return adaptertest.ShownTime(seconds)
	})
	rule("<", `<(?:@[!&]?|#|a?:\w+:)([0-9]+)>`, func(id string) string { return "@" + id })
	rule("h", `(https?://[^\s<]+)`, same) // a backslash in a link is shown
	rule(":", `:([a-z_]+):`, func(string) string { return "\ufffd" })
}

// render returns content as a client shows it, with its markup obeyed.
func render(content string) string { return renderFrom(content, true) }

func renderFrom(rest string, newLine bool) string {
	var shown strings.Builder
	for rest != "" {
		if newLine {
			rest = rest[len(lineStart.FindString(rest)):]
		}
		if rest == "" {
			break
		}
		text, used := renderNext(rest)
		shown.WriteString(text)
		newLine, rest = rest[used-1] == '\n', rest[used:]
	}
	return shown.String()
}

func renderNext(rest string) (text string, used int) {
	if len(rest) > 1 && rest[0] == '\\' {
		if next := rune(rest[1]); next > unicode.MaxASCII || unicode.IsPunct(next) || unicode.IsSymbol(next) {
			return rest[1:2], 2
		}
	}
	for _, rule := range markups {
		if rule.starts == rest[:1] {
			if match := rule.pattern.FindStringSubmatch(rest); match != nil {
				return rule.show(match[1]), len(match[0])
			}
		}
	}
	return rest[:1], 1
}
