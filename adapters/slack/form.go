package slack

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"

	sdk "github.com/slack-go/slack"

	"github.com/rollbot/rollbot/adapters/internal/httpx"
	"github.com/rollbot/rollbot/bot/chat"
)

const (
	// inputID is the action id of every input; its block has the field's name.
	inputID = "input"
	// fileBlockID cannot be an option's name.
	fileBlockID = "#file"
)

// metadata is what a modal carries to its submission, which names no channel,
// brings no response URL, and may reach another process.
type metadata struct {
	route
	// Shortcut is set in a confirmation.
	Shortcut *shortcut `json:"shortcut,omitempty"`
}

func (r *responder) OpenForm(ctx context.Context, form chat.Form) error {
	return r.openModal(ctx, sdk.ModalViewRequest{
		CallbackID: string(form.ID),
		Title:      plainText(form.Title),
		Submit:     plainText("Send"),
		Blocks:     sdk.Blocks{BlockSet: inputBlocks(form)},
	}, nil)
}

func (r *responder) openModal(ctx context.Context, modal sdk.ModalViewRequest, toConfirm *shortcut) error {
	if r.route.trigger == "" {
		return errors.New("this request cannot open a form")
	}
	carried, err := json.Marshal(metadata{r.route, toConfirm})
	if err != nil {
		return err
	}
	modal.Type, modal.Close, modal.PrivateMetadata = sdk.VTModal, plainText("Cancel"), string(carried)
	err = r.withGrant(ctx, func(g *grant) error {
		view, err := g.api.OpenViewContext(ctx, r.route.trigger, modal)
		return confirmed(err == nil && view.Ok, err)
	})
	if err == nil {
		return nil
	}
	// The request has been acknowledged, so Slack itself would show no error.
	sorry := chat.Message{Body: []chat.Block{note("Slack did not open the form. Please try again.")}}
	return errors.Join(fmt.Errorf("opening a form: %w", httpx.Redact(err)), r.Send(ctx, chat.Private, sorry))
}

func inputBlocks(form chat.Form) []sdk.Block {
	var blocks []sdk.Block
	for _, field := range form.Fields {
		blocks = append(blocks, inputBlock(field))
	}
	if form.TakesFile {
		input := sdk.NewFileInputBlockElement(inputID).WithMaxFiles(1)
		blocks = append(blocks, sdk.NewInputBlock(fileBlockID, plainText("Or a file or picture"), nil, input).WithOptional(true))
	}
	return blocks
}

func inputBlock(field chat.Field) sdk.Block {
	input := sdk.NewPlainTextInputBlockElement(plainText(field.Placeholder), inputID)
	input.InitialValue = field.Value
	input.Multiline = field.Multiline
	return sdk.NewInputBlock(string(field.Name), plainText(field.Label), nil, input).WithOptional(field.Optional)
}

type submittedView struct {
	CallbackID      string        `json:"callback_id"`
	PrivateMetadata string        `json:"private_metadata"`
	InstalledIn     chat.ServerID `json:"app_installed_team_id"`
	State           struct {
		// Values is keyed by block id, then by action id.
		Values map[string]map[string]struct {
			Value string `json:"value"`
			Files []file `json:"files"`
		} `json:"values"`
	} `json:"state"`
}

// translate leaves values as they are: unlike messages, inputs are not escaped.
func (v submittedView) translate(w *workspace) (chat.Action, route) {
	var carried metadata
	if err := json.Unmarshal([]byte(v.PrivateMetadata), &carried); err != nil {
		w.log.Warn("ignoring a form that has lost its route")
		return nil, route{}
	}
	if confirmed := carried.Shortcut; confirmed != nil {
		confirmed.text = v.puzzleText()
		return confirmed.picked(w), carried.route
	}
	submitted := chat.Submitted{Form: chat.ButtonID(v.CallbackID), Values: map[chat.OptionName]string{}}
	for block, inputs := range v.State.Values {
		if block == fileBlockID {
			submitted.Files = w.attachments(inputs[inputID].Files)
		} else {
			submitted.Values[chat.OptionName(block)] = inputs[inputID].Value
		}
	}
	return submitted, carried.route
}
