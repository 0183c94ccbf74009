package discord

import (
	"encoding/json"
	"slices"
	"strings"

	"github.com/bwmarrin/discordgo"

	"github.com/rollbot/rollbot/bot/chat"
)

// command is a slash command or a message action, as Discord registers it.
type command struct {
	Type        discordgo.ApplicationCommandType `json:"type"`
	Name        string                           `json:"name"`
	Description string                           `json:"description,omitempty"`
	Options     []parameter                      `json:"options,omitempty"`
	Contexts    []interactionContext             `json:"contexts,omitempty"`
	Installs    []installType                    `json:"integration_types,omitempty"`
}

// isCoveredBy reports whether a registered command offers c to everybody it is meant for.
func (c command) isCoveredBy(registered command) bool {
	lacks := func(kind installType) bool { return !slices.Contains(registered.Installs, kind) }
	return registered.Name == c.Name && !slices.ContainsFunc(c.Installs, lacks)
}

// parameter is an option or a subcommand.
type parameter struct {
	Type         discordgo.ApplicationCommandOptionType `json:"type"`
	Name         string                                 `json:"name"`
	Description  string                                 `json:"description"`
	Required     bool                                   `json:"required,omitempty"`
	Autocomplete bool                                   `json:"autocomplete,omitempty"`
	Choices      []choice                               `json:"choices,omitempty"`
	Options      []parameter                            `json:"options,omitempty"`
}

type choice struct {
	Name  string `json:"name"`
	Value any    `json:"value"` // a string or a number, as the option is
}

func newChoice(kind chat.OptionType, value string) choice {
	if kind == chat.NumberOption {
		return choice{Name: value, Value: json.Number(value)}
	}
	return choice{Name: value, Value: value}
}

var optionTypes = map[chat.OptionType]discordgo.ApplicationCommandOptionType{
	chat.TextOption:   discordgo.ApplicationCommandOptionString,
	chat.SwitchOption: discordgo.ApplicationCommandOptionBoolean,
	chat.NumberOption: discordgo.ApplicationCommandOptionInteger,
	chat.FileOption:   discordgo.ApplicationCommandOptionAttachment,
	chat.UserOption:   discordgo.ApplicationCommandOptionUser,
	chat.RoleOption:   discordgo.ApplicationCommandOptionRole,
}

// registration translates the bot's tables.
func (a *Adapter) registration(self *identity) []command {
	var commands []command
	for _, c := range a.catalog.Commands {
		commands = append(commands, command{Type: discordgo.ChatApplicationCommand, Name: c.Name, Description: c.Summary, Options: parameters(c)})
	}
	for _, action := range a.catalog.Actions {
		commands = append(commands, command{Type: discordgo.MessageApplicationCommand, Name: action.Label})
	}
	if a.guildID == "" { // only global commands take these
		for i := range commands {
			commands[i].Installs, commands[i].Contexts = self.reach()
		}
	}
	return commands
}

func parameters(c chat.Command) []parameter {
	var first, others []parameter
	for _, sub := range c.Subcommands {
		kind := discordgo.ApplicationCommandOptionSubCommand
		if len(sub.Subcommands) > 0 {
			kind = discordgo.ApplicationCommandOptionSubCommandGroup
		}
		others = append(others, parameter{Type: kind, Name: sub.Name, Description: sub.Summary, Options: parameters(sub)})
	}
	for _, option := range c.Options {
		p := parameter{
			Type: optionTypes[option.Type], Name: string(option.Name), Description: option.Summary,
			Required: option.Required, Autocomplete: option.Suggest != nil && len(option.Choices) == 0,
		}
		for _, value := range option.Choices {
			p.Choices = append(p.Choices, newChoice(option.Type, value))
		}
		if p.Required { // Discord wants these before the others
			first = append(first, p)
		} else {
			others = append(others, p)
		}
	}
	return append(first, others...)
}

// optionsOf returns the options of a command such as "daily setup".
func optionsOf(commands []chat.Command, path string) []chat.Option {
	name, rest, nested := strings.Cut(path, " ")
	for _, c := range commands {
		switch {
		case c.Name != name:
		case nested:
			return optionsOf(c.Subcommands, rest)
		default:
			return c.Options
		}
	}
	return nil
}
