package discordtest

import (
	"fmt"
	"regexp"
	"slices"
	"strings"
	"unicode/utf8"
)

// The types of command, and of option.
const (
	slashCommand   = 1
	messageCommand = 3

	subcommandOption = 1
	groupOption      = 2
	textOption       = 3
	integerOption    = 4
	switchOption     = 5
	userOption       = 6
	roleOption       = 8
	fileOption       = 11
)

var namePattern = regexp.MustCompile(`^[-_\p{Ll}\p{Lo}\p{N}]{1,32}$`)

// command is a command, a subcommand or an option.
type command struct {
	Type         int       `json:"type"`
	Name         string    `json:"name"`
	Description  string    `json:"description"`
	Required     bool      `json:"required,omitempty"`
	Autocomplete bool      `json:"autocomplete,omitempty"`
	Choices      []choice  `json:"choices,omitempty"`
	Options      []command `json:"options,omitempty"`
	Contexts     []int     `json:"contexts,omitempty"`
	Installs     []int     `json:"integration_types,omitempty"`
}

type choice struct {
	Name  string `json:"name"`
	Value any    `json:"value"`
}

type commandList []command

func (list *commandList) check() error {
	var r rules
	counts := map[int]int{}
	for _, c := range *list {
		counts[c.Type]++
		r.unique(fmt.Sprint("command of type ", c.Type), c.Name)
		if c.Type == messageCommand {
			r.length("action name", c.Name, 1, 32)
			r.require(c.Description == "" && c.Options == nil, "a message action with a description or options")
			continue
		}
		r.require(c.Type == slashCommand, "an unknown type of command")
		r.count("characters in "+c.Name, r.command("/"+c.Name, c), 1, 8000)
	}
	r.count("slash commands", counts[slashCommand], 0, 100)
	r.count("message actions", counts[messageCommand], 0, 15)
	return r.err()
}

// command checks a command or an option, and returns its size in characters.
func (r *rules) command(path string, c command) (size int) {
	r.require(namePattern.MatchString(c.Name), path+": an illegal name")
	r.length(path+": description", c.Description, 1, 100)
	r.count(path+": options", len(c.Options), 0, 25)
	r.require(!c.Autocomplete || c.Choices == nil, path+": both choices and autocomplete")
	size = utf8.RuneCountInString(c.Name+c.Description) + r.choices(c.Choices)
	for _, choice := range c.Choices {
		_, text := choice.Value.(string)
		r.require(text == (c.Type == textOption), path+": a choice of the wrong type")
	}
	for i, option := range c.Options {
		r.unique("option of "+path, option.Name)
		r.require(i == 0 || !option.Required || c.Options[i-1].Required, path+": a required option after an optional one")
		r.require(option.nests() == c.Options[0].nests(), path+": options beside subcommands")
		r.require(option.nests() || option.Options == nil, path+": options within an option")
		size += r.command(path+" "+option.Name, option)
	}
	return size
}

func (r *rules) choices(choices []choice) (size int) {
	r.count("choices", len(choices), 0, 25)
	for _, choice := range choices {
		value := fmt.Sprint(choice.Value)
		r.length("choice name", choice.Name, 1, 100)
		r.length("choice value", value, 1, 100)
		size += utf8.RuneCountInString(choice.Name + value)
	}
	return size
}

func (c command) nests() bool { return c.Type == subcommandOption || c.Type == groupOption }

func (s *apiServer) commandScope(r *request) (string, *refusal) {
	id := r.PathValue("guild_id")
	if r.PathValue("application_id") != ApplicationID || id != "" && (s.servers[id] == nil || s.servers[id].removed) {
		return "", noAccess
	}
	return id, nil
}

func (s *apiServer) register(r *request) (any, *refusal) {
	scope, refused := s.commandScope(r)
	if refused != nil {
		return nil, refused
	}
	var list commandList
	if refused := decode(r.body, &list); refused != nil {
		return nil, refused
	}
	if err := s.checkInstalls(list); err != nil {
		return nil, invalid(err)
	}
	s.commands[scope] = list
	return list, nil
}

func (s *apiServer) getCommands(r *request) (any, *refusal) {
	scope, refused := s.commandScope(r)
	return append([]command{}, s.commands[scope]...), refused
}

// offered returns a command that a channel's users can choose, followed by each
// subcommand that its name goes on to.
func (s *state) offered(c *channel, kind int, name string) ([]command, error) {
	words := []string{name}
	if kind == slashCommand {
		words = strings.Fields(name)
	}
	var path []command
	choices, local := s.commands[""], c.server != nil && c.hasBot() && len(s.commands[c.server.id]) > 0
	if local {
		choices = slices.Concat(s.commands[c.server.id], choices)
	}
	for _, word := range words {
		i := slices.IndexFunc(choices, func(c command) bool { return c.Name == word && (c.Type == kind || path != nil && c.nests()) })
		if i < 0 || path == nil && !local && !choices[i].offeredIn(c) {
			return nil, fmt.Errorf("%q is not registered here", name)
		}
		path, choices = append(path, choices[i]), choices[i].Options
	}
	if len(path) == 0 || len(choices) > 0 && choices[0].nests() {
		return nil, fmt.Errorf("%q needs a subcommand", name)
	}
	return path, nil
}
