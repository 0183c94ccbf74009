// Package help tells people what the bot does.
package help

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/rollbot/rollbot/bot/chat"
	"github.com/rollbot/rollbot/bot/internal/button"
	"github.com/rollbot/rollbot/bot/internal/route"
	"github.com/rollbot/rollbot/bot/internal/view"
	"github.com/rollbot/rollbot/solver/english"
	"github.com/rollbot/rollbot/solver/games"
)

const optCommand chat.OptionName = "command"

// Feature is /help.
type Feature struct{}

// Register adds the feature to a registry, after the commands that it is to explain.
func (Feature) Register(r *route.Registry) {
	names := []string{"help", "/help"}
	for _, command := range r.Catalog().Commands {
		names = append(names, command.Name, "/"+command.Name)
	}
	r.Add(route.Command{
		Name: "help", Summary: "See what I do, or what a command's options mean",
		Options: []chat.Option{{Name: optCommand, Summary: "The command to explain, such as play or daily setup", Words: names}},
		Run: func(ctx context.Context, c *route.Call, args route.Args) error {
			path := strings.ToLower(strings.TrimPrefix(english.OneLine(args.Text(optCommand)), "/"))
			if path == "" {
				return c.Send(ctx, chat.Private, overview(r.Catalog(), c.Surface))
			}
			command, ok := find(r.Catalog().Commands, path)
			if !ok {
				return route.Refuse("I have no command "+english.Quote(path)+".", "See "+c.Spell("help")+".")
			}
			return c.Tell(ctx, chat.Private, explain(command, path, c.Surface)...)
		},
	})
}

func find(commands []chat.Command, path string) (chat.Command, bool) {
	name, rest, _ := strings.Cut(path, " ")
	i := slices.IndexFunc(commands, func(c chat.Command) bool { return c.Name == name })
	switch {
	case i < 0:
		return chat.Command{}, false
	case rest == "":
		return commands[i], true
	}
	sub, ok := find(commands[i].Subcommands, rest)
	sub.NeedsMembership = sub.NeedsMembership || commands[i].NeedsMembership
	return sub, ok
}

func entry(name, meaning string) chat.Line {
	return chat.Line{{Text: name, Style: chat.Code}, {Text: " " + meaning}}
}

func overview(catalog chat.Catalog, on chat.Surface) chat.Message {
	// Every platform takes a puzzle that is spelt this way.
	example := func(command, puzzle string) string {
		return fmt.Sprintf("%s %s:%s", on.Spell(command), route.OptPuzzle, puzzle)
	}
	deals := on.Spell("play") + " deals you one"
	if !on.IsGuest() {
		deals += ", and " + on.Spell("daily setup") + " gives this channel one a day"
	}
	body := []chat.Block{
		view.Lead("Play rolling-ball mazes and chess puzzles", ". "+deals+"."),
		view.Lead("I solve them too", ", from text, a file or a photograph. Try one of these, where # is a wall, S the ball and G the goal:"),
		chat.Listing(example("maze", strings.ReplaceAll(games.ByID("maze").Example, "\n", "/")) + "\n" + example("queen", games.ByID("queen").Example)),
	}
	var refused []string
	for _, command := range catalog.Commands {
		if command.NeedsMembership && on.IsGuest() {
			refused = append(refused, on.Spell(command.Name))
		} else {
			body = append(body, entry(on.Spell(command.Name), command.Summary))
		}
	}
	var actions []string
	for _, action := range catalog.Actions {
		actions = append(actions, action.Label)
	}
	body = append(body, view.Say("For options, name a command: %s. In a message's menu: %s.", on.Spell("help")+" maze", english.List(actions, "and")))
	if len(refused) > 0 {
		body = append(body, view.Say("%s", view.NeedsMembership(english.List(refused, "and")+" need", on)))
	}
	return view.Offer(body, []chat.Button{button.Primary("Play one", &button.Practise{}), view.HowToPlayButton("")})
}

// explain lists a group's commands, or a command's options.
func explain(command chat.Command, path string, on chat.Surface) []chat.Block {
	body := []chat.Block{view.Lead(on.Spell(path), ": "+command.Summary+".")}
	for _, sub := range command.Subcommands {
		body = append(body, entry(on.Spell(path+" "+sub.Name), sub.Summary))
	}
	if i := slices.IndexFunc(command.Subcommands, func(sub chat.Command) bool { return len(sub.Options) > 0 }); i >= 0 {
		body = append(body, view.Say("For options, name one: %s %s %s.", on.Spell("help"), path, command.Subcommands[i].Name))
	}
	options := command.Options
	if slices.ContainsFunc(options, func(o chat.Option) bool { return o.Name == route.OptWalls }) {
		options = slices.Concat(options, route.TileOptions)
	}
	for _, option := range options {
		name, meaning := string(option.Name), option.Summary
		if option.Type != chat.SwitchOption && option.Type != chat.FileOption {
			name += ":"
		}
		if len(option.Choices) > 0 {
			meaning += " (" + english.List(option.Choices, "or") + ")"
		}
		body = append(body, entry(name, meaning))
	}
	if command.NeedsMembership && on.IsGuest() {
		body = append(body, view.Say("%s", view.NeedsMembership("It needs", on)))
	}
	return body
}
