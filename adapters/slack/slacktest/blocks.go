package slacktest

import (
	"bytes"
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/rollbot/rollbot/adapters/adaptertest"
	"github.com/rollbot/rollbot/bot/chat"
)

// maxBlocksText is under the 13,200 characters at which Slack has been seen to
// refuse a message.
const maxBlocksText = 12_000

// node is a block, an element or a text object.
type node struct {
	Type        string   `json:"type"`
	Text        nodeText `json:"text"`
	Elements    []node   `json:"elements"`
	BlockID     string   `json:"block_id"`
	ActionID    string   `json:"action_id"`
	Value       string   `json:"value"`
	Options     []node   `json:"options"`
	Placeholder *node    `json:"placeholder"`
	Expand      bool     `json:"expand"`
	Verbatim    bool     `json:"verbatim"`
	ChannelID   string   `json:"channel_id"`
	UserID      string   `json:"user_id"`
	UsergroupID string   `json:"usergroup_id"`
	Timestamp   int64    `json:"timestamp"`
	Format      string   `json:"format"`
	Fallback    string   `json:"fallback"`
	AltText     string   `json:"alt_text"`
	SlackFile   struct {
		ID  string `json:"id"`
		URL string `json:"url"`
	} `json:"slack_file"`

	Label        *node  `json:"label"`
	Element      *node  `json:"element"`
	Optional     bool   `json:"optional"`
	Multiline    bool   `json:"multiline"`
	InitialValue string `json:"initial_value"`
	MaxFiles     int    `json:"max_files"`

	// These change nothing that a test can see.
	Style  json.RawMessage `json:"style"`
	Emoji  bool            `json:"emoji"`
	Border int             `json:"border"`
}

// nodeText is a string in a text object or a rich-text run, and an object elsewhere.
type nodeText struct {
	run    string
	object *node
}

func (t *nodeText) UnmarshalJSON(data []byte) error {
	if data[0] == '"' {
		return json.Unmarshal(data, &t.run)
	}
	return decodeStrictly(data, &t.object)
}

func decodeStrictly[T any](data []byte, into *T) error {
	decoder := json.NewDecoder(bytes.NewReader(data))
	decoder.DisallowUnknownFields()
	return decoder.Decode(into)
}

func within(what, text string, least, most int) error {
	if n := utf8.RuneCountInString(text); n < least || n > most {
		return fmt.Errorf("%s has %d characters, not %d to %d", what, n, least, most)
	}
	return nil
}

func count(what string, n, least, most int) error {
	if n < least || n > most {
		return fmt.Errorf("%d %s, not %d to %d", n, what, least, most)
	}
	return nil
}

// plain checks a plain-text object.
func plain(what string, object *node, most int) error {
	if object == nil || object.Type != "plain_text" {
		return fmt.Errorf("%s is not a plain_text object", what)
	}
	return within(what, object.Text.run, 1, most)
}

func placeholder(object *node) error {
	if object == nil {
		return nil
	}
	return plain("a placeholder", object, 150)
}

// unique holds the ids used so far in a block or a message.
type unique map[string]bool

func (u unique) claim(what, id string) error {
	if id != "" && u[id] {
		return fmt.Errorf("%s %q is used twice", what, id)
	}
	u[id] = true
	return within(what, id, 0, 255)
}

// shown is a message as a client draws it.
type shown struct {
	text     string
	topLevel string
	controls []control
	files    []chat.File
	pinged   []string
}

type control struct {
	label, actionID, value string
	choice                 bool
}

var errFileNotReady = errors.New("invalid slack file")

// show checks a message's content and draws it.
func (s *state) show(text string, blocks []node) (shown, *refusal) {
	// An edit with more is refused, and a post is divided.
	if err := within("text", shortNames().Replace(text), 0, 4000); err != nil {
		return shown{}, malformed("msg_too_long", err)
	}
	d := drawing{server: s, shown: shown{topLevel: unescape.Replace(text)}}
	// The top-level text notifies people even when blocks hide it.
	if fallback := d.mrkdwn(text, true); len(blocks) == 0 {
		d.lines = []string{fallback}
	}
	err, ids := count("blocks", len(blocks), 0, 50), unique{}
	for _, block := range blocks {
		err = cmp.Or(err, ids.claim("block_id", block.BlockID), d.block(block))
	}
	d.text = strings.Join(d.lines, "\n")
	switch {
	case errors.Is(err, errFileNotReady):
		return shown{}, refuse("invalid_blocks")
	case err != nil:
		return shown{}, malformed("invalid_blocks", err)
	case text == "" && len(blocks) == 0:
		return shown{}, &refusal{"no_text", "an empty message"}
	}
	if err := within("the message", shortNames().Replace(d.text), 0, maxBlocksText); err != nil {
		return shown{}, malformed("msg_blocks_too_long", err)
	}
	return d.shown, nil
}

type drawing struct {
	shown
	server *state
	lines  []string
}

func (d *drawing) block(b node) error {
	switch b.Type {
	case "section":
		return d.section(b)
	case "rich_text":
		err := count("rich-text elements", len(b.Elements), 1, maxBlocksText)
		for _, paragraph := range b.Elements {
			err = cmp.Or(err, d.paragraph(paragraph))
		}
		return err
	case "image":
		return d.image(b)
	case "actions":
		err, ids := count("elements", len(b.Elements), 1, 25), unique{}
		for _, element := range b.Elements {
			err = cmp.Or(err, ids.claim("action_id", element.ActionID), d.control(element))
		}
		return err
	}
	return fmt.Errorf("unknown block type %q", b.Type)
}

// foldedLines is about where a section is cut short behind "Show more".
const foldedLines = 5

func (d *drawing) section(b node) error {
	object := b.Text.object
	if object == nil || (object.Type != "mrkdwn" && object.Type != "plain_text") {
		return errors.New("a section has no text object")
	}
	text := object.Text.run
	if object.Type == "mrkdwn" {
		text = d.mrkdwn(text, object.Verbatim)
	}
	if rows := strings.Split(text, "\n"); len(rows) > foldedLines && !b.Expand {
		text = strings.Join(rows[:foldedLines], "\n") + "\nShow more"
	}
	d.lines = append(d.lines, text)
	return within("a section", shortNames().Replace(object.Text.run), 1, 3000)
}

func (d *drawing) paragraph(p node) error {
	if p.Type != "rich_text_section" && p.Type != "rich_text_preformatted" {
		return fmt.Errorf("unknown rich-text element %q", p.Type)
	}
	var line strings.Builder
	for _, run := range p.Elements {
		switch id := cmp.Or(run.UserID, run.UsergroupID); {
		case run.Type == "text" && run.Text.run != "":
			line.WriteString(run.Text.run)
		case run.Type == "channel" && run.ChannelID != "":
			line.WriteString("#" + run.ChannelID)
		case run.Type == "date" && run.Timestamp > 0 && run.Format != "":
			line.WriteString(adaptertest.ShownTime(run.Timestamp))
		case run.Type == "broadcast":
			d.ping("everyone")
		case (run.Type == "user" || run.Type == "usergroup") && id != "":
			line.WriteString("@" + id)
			d.ping(id)
		default:
			return fmt.Errorf("an empty or unknown run of type %q", run.Type)
		}
	}
	d.lines = append(d.lines, line.String())
	return count("runs", len(p.Elements), 1, maxBlocksText)
}

func (d *drawing) image(b node) error {
	f := d.server.file(b.SlackFile.ID)
	switch {
	case f == nil || b.SlackFile.URL != "":
		return errors.New("slack_file must name an upload, by id alone")
	case !slices.Contains([]string{"image/png", "image/jpeg", "image/gif"}, f.mimetype()):
		return fmt.Errorf("an image of type %s", f.mimetype())
	case !f.processed():
		return errFileNotReady
	}
	d.files = append(d.files, chat.File{Name: f.Name, Data: f.Data, Alt: b.AltText})
	return within("alt_text", b.AltText, 1, 2000)
}

func (d *drawing) control(e node) error {
	switch e.Type {
	case "button":
		if err := cmp.Or(plain("a button's label", e.Text.object, 75), within("a button's value", e.Value, 0, 2000)); err != nil {
			return err
		}
		d.controls = append(d.controls, control{e.Text.object.Text.run, e.ActionID, e.Value, false})
		return nil
	case "static_select":
		for _, option := range e.Options {
			if err := cmp.Or(plain("an option", option.Text.object, 75), within("an option's value", option.Value, 1, 150)); err != nil {
				return err
			}
			d.controls = append(d.controls, control{option.Text.object.Text.run, e.ActionID, option.Value, true})
		}
		return cmp.Or(count("options", len(e.Options), 1, 100), placeholder(e.Placeholder))
	}
	return fmt.Errorf("unknown element type %q", e.Type)
}

var (
	escape    = strings.NewReplacer("&", "&amp;", "<", "&lt;", ">", "&gt;")
	unescape  = strings.NewReplacer("&amp;", "&", "&lt;", "<", "&gt;", ">")
	bracketed = regexp.MustCompile(`<([^<>|]*)(?:\|[^<>]*)?>`)
	styled    = regexp.MustCompile("(?m)\\*([^*\n]+)\\*|\\b_([^_\n]+)_\\b|~([^~\n]+)~|`([^`\n]+)`|^&gt; ?")
	broadcast = regexp.MustCompile(`@(here|channel|everyone)\b`)
)

// mrkdwn obeys markup, so that text which should have been escaped is changed.
func (d *drawing) mrkdwn(text string, verbatim bool) string {
	if !verbatim && broadcast.MatchString(text) {
		d.ping("everyone")
	}
	text = bracketed.ReplaceAllStringFunc(text, func(match string) string {
		target := bracketed.FindStringSubmatch(match)[1]
		switch {
		case strings.HasPrefix(target, "!subteam^"):
			d.ping(strings.TrimPrefix(target, "!subteam^"))
		case strings.HasPrefix(target, "!"):
			d.ping("everyone")
		case strings.HasPrefix(target, "@"):
			d.ping(target[1:])
		}
		return target
	})
	if strings.ContainsAny(text, "*_~`&") {
		text = styled.ReplaceAllString(text, "$1$2$3$4")
	}
	return unescape.Replace(text)
}

func (d *drawing) ping(id string) {
	if !slices.Contains(d.pinged, id) {
		d.pinged = append(d.pinged, id)
	}
}
