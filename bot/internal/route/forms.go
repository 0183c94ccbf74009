package route

import (
	"cmp"
	"context"
	"unicode/utf8"

	"github.com/rollbot/rollbot/bot/chat"
	"github.com/rollbot/rollbot/bot/internal/button"
	"github.com/rollbot/rollbot/solver/english"
)

// MaxFormText is the most that every platform lets a field be filled with.
const MaxFormText = 3000

// formOptions are those that a command's form carries over, as typed text.
func formOptions(command Command) []chat.Option {
	return Without(typedOptions(command), OptPuzzle, OptAnswer, OptFile, OptFriend)
}

// MayOpenForm reports whether the request is one that a form can answer.
func (c *Call) MayOpenForm() bool {
	switch c.Action.(type) {
	case chat.Said, chat.Submitted:
		return false
	}
	return true
}

// AskForPuzzle opens the form of a command that was given no puzzle. What it
// was given travels in the form, so that any process can take the reply.
func (c *Call) AskForPuzzle(ctx context.Context, args Args) error {
	if args.command.Run == nil {
		return ErrOutdated
	}
	example := args.Game().Example
	if !c.MayOpenForm() {
		return &UserError{Cause: "I need a puzzle.", Advice: "Send one as text, a file or a photograph.", Example: example}
	}

	friend, err := args.Mention(OptFriend)
	if err == nil {
		err = c.RememberName(ctx, friend)
	}
	if err != nil {
		return err
	}
	id := button.ID(&button.CommandForm{Command: args.Command(), Correcting: args.Corrected, Friend: friend.ID})
	form := chat.Form{ID: id, Title: "Paste a puzzle", TakesFile: !args.Corrected}
	if args.TakesAnswer() {
		form.Title = "Check an answer"
		form.Fields = append(form.Fields, answerField(args.Text(OptAnswer)))
	}
	form.Fields = append(form.Fields,
		chat.Field{Name: OptPuzzle, Label: "Puzzle", Placeholder: example, Value: args.Text(OptPuzzle), Multiline: true, Optional: true},
		chat.Field{
			Name: optTyped, Label: "Options", Placeholder: "Such as by:rolls, hole, all or safe", Optional: true,
			Value: english.Clip(writeOptions(formOptions(args.command), args.values), MaxFormText),
		},
	)
	return c.reply.openForm(ctx, form)
}

const movesPlaceholder = "Moves such as LDLDRDR or Rc1 Rxc2"

func answerField(value string) chat.Field {
	if utf8.RuneCountInString(value) > MaxFormText {
		value = ""
	}
	return chat.Field{Name: OptAnswer, Label: "Answer", Placeholder: movesPlaceholder + ", or a number", Value: value}
}

// runForm runs the command whose form has come back.
func runForm(ctx context.Context, c *Call, b button.CommandForm) error {
	form, submitted := c.Action.(chat.Submitted)
	args := c.Args(b.Command, form.Values, form.Files)
	if !submitted || args.command.Run == nil {
		return ErrOutdated
	}
	typed, err := readOptions(formOptions(args.command), form.Values[optTyped])
	if err != nil {
		return err
	}
	args.Corrected = b.Correcting
	return run(ctx, c, args.With(typed).WithFriend(b.Friend))
}

// AskFor opens a form of one field, or returns that field once it is submitted.
// The form comes back to the handler of its value.
func (c *Call) AskFor(ctx context.Context, form button.Value, title string, field chat.Field) (value string, submitted bool, err error) {
	if filled, ok := c.Action.(chat.Submitted); ok {
		return filled.Values[field.Name], true, nil
	}
	return "", false, c.reply.openForm(ctx, chat.Form{ID: button.ID(form), Title: title, Fields: []chat.Field{field}})
}

// AskForAnswer is [Call.AskFor] for an answer to a puzzle that has its rules already.
func (c *Call) AskForAnswer(ctx context.Context, form button.Value, title string) (answer string, submitted bool, err error) {
	field := answerField("")
	if _, forRound := form.(*button.Answer); forRound { // a number never scores
		field.Placeholder = movesPlaceholder
	}
	if answer, submitted, err = c.AskFor(ctx, form, title, field); !submitted {
		return "", false, err
	}
	args, answer, err := c.Args("", nil, nil).Lift(ctx, answer)
	err = cmp.Or(err, args.RefuseUnused())
	return answer, err == nil, err
}
