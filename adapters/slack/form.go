package slack

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"

	sdk "github.com/slack-go/slack"

	"github.com/rollbot/rollbot/adapters/internal/redact"
	"github.com/rollbot/rollbot/bot"
)

const (
	// inputID is the action id of every input; its block has the field's name.
	inputID = "input"
	// fileBlockID cannot be an option's name.
	fileBlockID = "#file"
)

// OpenForm puts the route in the form, because a submission names no channel
// and brings no response URL, and may reach another process.
func (r *responder) OpenForm(ctx context.Context, form bot.Form) error {
	if r.route.trigger == "" {
		return errors.New("this request cannot open a form")
	}
	back, err := json.Marshal(r.route)
	if err != nil {
		return err
	}
	view, err := r.api.OpenViewContext(ctx, r.route.trigger, sdk.ModalViewRequest{
		Type:            sdk.VTModal,
		CallbackID:      string(form.ID),
		Title:           plainText(form.Title),
		Submit:          plainText("Send"),
		Close:           plainText("Cancel"),
		Blocks:          sdk.Blocks{BlockSet: inputBlocks(form)},
		PrivateMetadata: string(back),
	})
	if err == nil && view.Ok {
		return nil
	}
	// The request has been acknowledged, so Slack itself would show no error.
	sorry := bot.Message{Body: []bot.Block{note("Slack did not open the form. Please try again.")}}
	return errors.Join(fmt.Errorf("opening a form: %w", orUnconfirmed(redact.URL(err))), r.Send(ctx, bot.Private, sorry))
}

func inputBlocks(form bot.Form) []sdk.Block {
	var blocks []sdk.Block
	for _, field := range form.Fields {
		input := sdk.NewPlainTextInputBlockElement(plainText(field.Placeholder), inputID)
		input.InitialValue = field.Value
		input.Multiline = field.Multiline
		blocks = append(blocks, sdk.NewInputBlock(string(field.Name), plainText(field.Label), nil, input).WithOptional(field.Optional))
	}
	if form.TakesFile {
		input := sdk.NewFileInputBlockElement(inputID).WithMaxFiles(1)
		blocks = append(blocks, sdk.NewInputBlock(fileBlockID, plainText("Or a file or picture"), nil, input).WithOptional(true))
	}
	return blocks
}

type submittedView struct {
	CallbackID      string `json:"callback_id"`
	PrivateMetadata string `json:"private_metadata"`
	State           struct {
		// Values is keyed by block id, then by action id.
		Values map[string]map[string]struct {
			Value string `json:"value"`
			Files []file `json:"files"`
		} `json:"values"`
	} `json:"state"`
}

// translate leaves values as they are: unlike messages, inputs are not escaped.
func (v submittedView) translate(a *Adapter) (bot.Action, route) {
	var back route
	if err := json.Unmarshal([]byte(v.PrivateMetadata), &back); err != nil {
		a.log.Warn("ignoring a form that has lost its route")
		return nil, back
	}
	submitted := bot.Submitted{Form: bot.ControlID(v.CallbackID), Values: map[bot.OptionName]string{}}
	for block, inputs := range v.State.Values {
		if block == fileBlockID {
			submitted.Files = a.attachments(inputs[inputID].Files)
		} else {
			submitted.Values[bot.OptionName(block)] = inputs[inputID].Value
		}
	}
	return submitted, back
}
