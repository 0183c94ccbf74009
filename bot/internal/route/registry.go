// Package route admits requests, reads their commands, options, buttons and
// forms, and hands each to the feature that registered for it.
package route

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/rollbot/rollbot/bot/chat"
	"github.com/rollbot/rollbot/bot/internal/button"
	"github.com/rollbot/rollbot/solver/english"
)

// A Handler answers a command. A [*UserError] that it returns is shown to the asker.
type Handler func(context.Context, *Call, Args) error

// Command is a chat command, or a group of them.
type Command struct {
	Name    string
	Summary string
	// Headline asks for a name of its own where names are shared with other apps.
	Headline bool
	// NeedsMembership refuses the command, or a group's commands, where the bot is a guest.
	NeedsMembership bool
	Options         []chat.Option
	Subcommands     []Command
	// Audience is who sees the reply, should it have to be deferred.
	Audience chat.Audience
	Run      Handler

	path string // with its group: "daily setup"; set by findCommand
}

// Action is an entry in a message's menu.
type Action struct {
	chat.MessageAction
	Run func(context.Context, *Call, chat.Picked) error
}

// Registry holds all that the features offer. It drives dispatch, typed options,
// help, and what each platform registers.
type Registry struct {
	commands []Command
	actions  []Action
	buttons  map[string]func(context.Context, *Call, button.Pressed) error
}

// NewRegistry returns a registry that knows only its own forms.
func NewRegistry() *Registry {
	r := &Registry{buttons: map[string]func(context.Context, *Call, button.Pressed) error{}}
	OnButton(r, runForm)
	return r
}

// Add adds commands, in the order of /help.
func (r *Registry) Add(commands ...Command) { r.commands = append(r.commands, commands...) }

// AddAction adds an entry to a message's menu.
func (r *Registry) AddAction(action Action) { r.actions = append(r.actions, action) }

// OnButton registers the handler of a type of button. If that opens a form, the
// form comes back to it too.
func OnButton[T any, P interface {
	*T
	button.Value
}](r *Registry, handle func(context.Context, *Call, T) error) {
	r.buttons[button.Verb(P(new(T)))] = func(ctx context.Context, c *Call, pressed button.Pressed) error {
		var value T
		pressed.Fill(P(&value))
		return handle(ctx, c, value)
	}
}

// Catalog describes the commands and actions.
func (r *Registry) Catalog() chat.Catalog {
	catalog := chat.Catalog{Commands: describe(r.commands)}
	for _, action := range r.actions {
		catalog.Actions = append(catalog.Actions, action.MessageAction)
	}
	return catalog
}

func describe(commands []Command) (described []chat.Command) {
	for _, c := range commands {
		described = append(described, chat.Command{
			Name: c.Name, Summary: c.Summary, Headline: c.Headline, NeedsMembership: c.NeedsMembership,
			Options: c.Options, Subcommands: describe(c.Subcommands),
		})
	}
	return described
}

// ReadLine reads a typed line: a command, its options, and then its text.
func (r *Registry) ReadLine(line string, spell func(string) string) (Args, error) {
	command, rest, ok := cutCommand(r.commands, line)
	if !ok {
		return Args{}, r.unknownCommand(line, spell)
	}
	values, err := readTyped(command, rest)
	return Args{commands: r.commands, command: command, values: values}, err
}

// Args returns arguments for a command, or for none outside a chat.
func (r *Registry) Args(path string, values Values, files []chat.Attachment) Args {
	command, _ := findCommand(r.commands, path)
	return Args{commands: r.commands, command: command, values: values, Files: files}
}

func (r *Registry) unknownCommand(line string, spell func(string) string) error {
	names := func(commands []Command) string {
		var all []string
		for _, command := range commands {
			all = append(all, command.Name)
		}
		return english.List(all, "and")
	}
	name, rest := cutWord(line)
	name = strings.TrimPrefix(name, "/")
	for _, group := range r.commands {
		if strings.EqualFold(group.Name, name) {
			sub, _ := cutWord(rest)
			return Refuse(fmt.Sprintf("%s has no %s.", spell(group.Name), english.Quote(sub)), "It has "+names(group.Subcommands)+".")
		}
	}
	return Refuse("I have no command "+english.Quote(name)+".", "I have "+names(r.commands)+"; see "+spell("help")+".")
}

// findCommand returns the command with a path such as "daily setup". A group's
// name alone means its first command.
func findCommand(commands []Command, path string) (Command, bool) {
	name, rest, _ := strings.Cut(path, " ")
	i := slices.IndexFunc(commands, func(c Command) bool { return c.Name == name })
	if i < 0 {
		return Command{}, false
	}
	command := commands[i]
	if len(command.Subcommands) == 0 {
		command.path = name
		return command, rest == ""
	}
	if rest == "" {
		rest = command.Subcommands[0].Name
	}
	sub, ok := findCommand(command.Subcommands, rest)
	sub.path, sub.NeedsMembership = name+" "+sub.path, sub.NeedsMembership || command.NeedsMembership
	return sub, ok
}

// leafCommands lists every command that can be run, with its path.
func leafCommands(commands []Command) (leaves []Command) {
	for _, command := range commands {
		if command.path = command.Name; len(command.Subcommands) == 0 {
			leaves = append(leaves, command)
		}
		for _, sub := range command.Subcommands {
			sub.path = command.Name + " " + sub.Name
			leaves = append(leaves, sub)
		}
	}
	return leaves
}
