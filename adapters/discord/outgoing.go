package discord

import (
	"bytes"
	"mime"
	"path"
	"strconv"

	"github.com/bwmarrin/discordgo"

	"github.com/rollbot/rollbot/bot/chat"
)

const (
	maxUpload     = 10 << 20
	maxFormInputs = 5

	// Component types that are newer than discordgo.
	labelComponent discordgo.ComponentType = 18
	fileComponent  discordgo.ComponentType = 19

	// filePickerID cannot be an option's name, which has no spaces.
	filePickerID = "attached file"
)

// payload is a message on its way out. Its lists are never null, so that an
// edit clears the buttons and files that it does not name, and pings nobody.
type payload struct {
	Content         string                           `json:"content"`
	Components      []component                      `json:"components"`
	Attachments     []upload                         `json:"attachments"`
	AllowedMentions discordgo.MessageAllowedMentions `json:"allowed_mentions"`
	Flags           discordgo.MessageFlags           `json:"flags,omitempty"`
	Nonce           string                           `json:"nonce,omitempty"`
	EnforceNonce    bool                             `json:"enforce_nonce,omitempty"`
	ReplyTo         *reference                       `json:"message_reference,omitempty"`

	files []chat.File
}

type upload struct {
	ID   string `json:"id"`
	Name string `json:"filename"`
	Alt  string `json:"description,omitempty"`
}

type reference struct {
	MessageID string `json:"message_id"`
	MustExist bool   `json:"fail_if_not_exists"`
}

// component is a row, a button, a menu or a part of a form, sent or received.
type component struct {
	Type        discordgo.ComponentType `json:"type"`
	ID          string                  `json:"custom_id,omitempty"`
	Label       string                  `json:"label,omitempty"`
	Style       int                     `json:"style,omitempty"`
	Placeholder string                  `json:"placeholder,omitempty"`
	Required    *bool                   `json:"required,omitempty"`
	Value       string                  `json:"value,omitempty"`
	Values      []string                `json:"values,omitempty"`
	Choices     []menuChoice            `json:"options,omitempty"`
	Child       *component              `json:"component,omitempty"`
	Children    []component             `json:"components,omitempty"`
}

type menuChoice struct {
	Label string `json:"label"`
	Value string `json:"value"`
}

// newPayload translates a message for a channel of the given server.
func newPayload(m chat.Message, server chat.ServerID) *payload {
	p := &payload{Components: controls(m), Attachments: []upload{}}
	p.AllowedMentions.Parse = []discordgo.AllowedMentionType{}
	ping := roleTag(m.Ping)
	switch m.Ping {
	case "":
	case chat.RoleID(server): // the role that everyone has is not pinged by its id
		ping = "@everyone"
		p.AllowedMentions.Parse = []discordgo.AllowedMentionType{discordgo.AllowedMentionTypeEveryone}
	default:
		p.AllowedMentions.Roles = []string{string(m.Ping)}
	}
	p.Content = content(m.Body, ping)

	if m.Picture != nil {
		p.files = append(p.files, *m.Picture)
	}
	p.files = append(p.files, m.Files...)
	for i, file := range p.files {
		p.Attachments = append(p.Attachments, upload{ID: strconv.Itoa(i), Name: file.Name, Alt: file.Alt})
	}
	return p
}

// plainPayload is one line of text.
func plainPayload(text string) *payload {
	return newPayload(chat.Message{Body: []chat.Block{chat.Line{{Text: text}}}}, "")
}

// uploads returns the files, each to be read once.
func (p *payload) uploads() []*discordgo.File {
	var files []*discordgo.File
	for _, file := range p.files {
		files = append(files, &discordgo.File{
			Name:        file.Name,
			ContentType: mime.TypeByExtension(path.Ext(file.Name)),
			Reader:      bytes.NewReader(file.Data),
		})
	}
	return files
}

func (p *payload) uploadSize() (size int) {
	for _, file := range p.files {
		size += len(file.Data)
	}
	return size
}

func controls(m chat.Message) []component {
	rows := []component{}
	for i, menu := range m.Menus {
		// A choice carries its own id. The menu's is only there to be unique,
		// and is not ASCII so that no button can share it.
		list := component{Type: discordgo.SelectMenuComponent, ID: "☰" + strconv.Itoa(i), Placeholder: menu.Prompt}
		for _, choice := range menu.Choices {
			list.Choices = append(list.Choices, menuChoice{Label: choice.Label, Value: string(choice.ID)})
		}
		if len(list.Choices) > 0 {
			rows = append(rows, component{Type: discordgo.ActionsRowComponent, Children: []component{list}})
		}
	}
	for _, buttons := range m.Buttons {
		row := component{Type: discordgo.ActionsRowComponent, Children: make([]component, 0, len(buttons))}
		for _, button := range buttons {
			style := discordgo.SecondaryButton
			if button.Primary {
				style = discordgo.PrimaryButton
			}
			row.Children = append(row.Children, component{Type: discordgo.ButtonComponent, ID: string(button.ID), Label: button.Label, Style: int(style)})
		}
		if len(row.Children) > 0 {
			rows = append(rows, row)
		}
	}
	return rows
}

// modal is a form on its way out.
type modal struct {
	ID         string      `json:"custom_id"`
	Title      string      `json:"title"`
	Components []component `json:"components"`
}

func newModal(form chat.Form) modal {
	m := modal{ID: string(form.ID), Title: form.Title}
	add := func(label string, input component) {
		m.Components = append(m.Components, component{Type: labelComponent, Label: label, Child: &input})
	}
	for _, field := range form.Fields {
		style := discordgo.TextInputShort
		if field.Multiline {
			style = discordgo.TextInputParagraph
		}
		add(field.Label, component{
			Type: discordgo.TextInputComponent, ID: string(field.Name), Style: int(style),
			Placeholder: field.Placeholder, Value: field.Value, Required: new(!field.Optional),
		})
	}
	if form.TakesFile && len(m.Components) < maxFormInputs {
		add("Or a file or picture", component{Type: fileComponent, ID: filePickerID, Required: new(false)})
	}
	return m
}
