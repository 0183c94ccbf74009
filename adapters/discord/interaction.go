package discord

import (
	"cmp"
	"context"
	"math/big"
	"slices"
	"time"
	"unicode/utf8"

	"github.com/bwmarrin/discordgo"

	"github.com/rollbot/rollbot/bot/chat"
)

const (
	maxSuggestions      = 25
	maxSuggestionLength = 100

	outOfDate = "I don't know that command any more. Reload Discord to get the current ones."
)

// handleInteraction answers one interaction, by either transport.
func (a *Adapter) handleInteraction(ctx context.Context, r *responder, handle chat.Handler) {
	in := r.in
	age := a.delays.age(in.ID, a.account.now())
	var err error
	if in.Type == discordgo.InteractionApplicationCommandAutocomplete {
		err = r.answer(ctx, answer{Type: discordgo.InteractionApplicationCommandAutocompleteResult, Data: a.suggest(in)}, nil)
	} else if action := a.action(in); action != nil {
		handle(ctx, a.request(in, action, age), r)
	} else {
		err = r.send(ctx, chat.Private, plainPayload(outOfDate))
	}
	if err != nil {
		a.log.Warn("cannot answer an interaction", "type", int(in.Type), "error", err)
	}
}

func (a *Adapter) request(in *interaction, action chat.Action, age time.Duration) chat.Request {
	request := chat.Request{
		Place:     in.place(),
		User:      cmp.Or(in.Member.User, in.User).known(in.Member),
		Authority: authorityOf(in.isDirect() || grants(in.Member.Permissions, toManage)).Known(),
		Surface:   surface(),
		Action:    action,
		Age:       age,
	}
	if in.UploadLimit > 0 {
		request.Surface.MaxUpload = min(in.UploadLimit, maxUpload)
	}
	if in.isGuest() {
		request.Surface.Invite, request.Surface.AlwaysPrivate = inviteLink(in.Application), in.repliesTurnPrivate()
	}
	if a.overHTTP() {
		request.Delivery = in.ID
	}
	return request
}

// grants reports whether a decimal set of permissions has any of some.
func grants(permissions string, anyOf int64) bool {
	held, ok := new(big.Int).SetString(permissions, 10)
	return ok && held.And(held, big.NewInt(anyOf)).Sign() != 0
}

// action returns what an interaction asks for, or nil if it is nothing of ours.
func (a *Adapter) action(in *interaction) chat.Action {
	switch data := &in.Data; {
	case in.Type == discordgo.InteractionMessageComponent && len(data.Chosen) > 0:
		return chat.Pressed{Button: data.Chosen[0]}
	case in.Type == discordgo.InteractionMessageComponent:
		return chat.Pressed{Button: data.Control}
	case in.Type == discordgo.InteractionModalSubmit:
		submitted := chat.Submitted{Form: data.Control, Values: map[chat.OptionName]string{}}
		a.collect(&submitted, data.Components, data.Resolved)
		return submitted
	case in.Type != discordgo.InteractionApplicationCommand:
		return nil
	case data.Type == discordgo.MessageApplicationCommand:
		return a.picked(in)
	default:
		return a.invoked(in)
	}
}

func (a *Adapter) invoked(in *interaction) chat.Invoked {
	path, options := in.command()
	invoked := chat.Invoked{Command: path, Options: map[chat.OptionName]string{}}
	known := in.Data.Resolved
	for _, option := range options {
		value := option.text()
		switch option.Type {
		case discordgo.ApplicationCommandOptionAttachment:
			invoked.Files = append(invoked.Files, a.attach(known.Attachments[value]))
			continue
		case discordgo.ApplicationCommandOptionUser:
			invoked.Mentions = append(invoked.Mentions, chat.Mention{ID: value, Name: known.Users[value].known(known.Members[value]).Name})
			value = "@" + value
		case discordgo.ApplicationCommandOptionRole:
			invoked.Mentions = append(invoked.Mentions, known.Roles[value].mention(in.Server, grants(in.Permissions, toPingAnyRole)))
			value = "@" + value
		default:
		}
		invoked.Options[chat.OptionName(option.Name)] = value
	}
	return invoked
}

// command returns a command's name with its subcommands', and the options given.
func (in *interaction) command() (path string, options []option) {
	path, options = in.Data.Name, in.Data.Options
	for len(options) == 1 && (options[0].Type == discordgo.ApplicationCommandOptionSubCommand ||
		options[0].Type == discordgo.ApplicationCommandOptionSubCommandGroup) {
		path, options = path+" "+options[0].Name, options[0].Options
	}
	return path, options
}

func (a *Adapter) picked(in *interaction) chat.Action {
	i := slices.IndexFunc(a.catalog.Actions, func(action chat.MessageAction) bool { return action.Label == in.Data.Name })
	if i < 0 {
		return nil
	}
	target := in.Data.Resolved.Messages[in.Data.Target]
	picked := chat.Picked{Action: a.catalog.Actions[i].ID, Author: target.Author.known(in.Data.Resolved.Members[target.Author.ID])}
	picked.Text, picked.Files = a.read(target, byName)
	return picked
}

// collect adds a form's inputs, however they are nested, to what was submitted.
func (a *Adapter) collect(submitted *chat.Submitted, parts []component, known resolved) {
	for _, part := range parts {
		switch {
		case part.Type == discordgo.TextInputComponent:
			submitted.Values[chat.OptionName(part.ID)] = part.Value
		case part.Type == fileComponent:
			for _, id := range part.Values {
				submitted.Files = append(submitted.Files, a.attach(known.Attachments[id]))
			}
		case part.Child != nil:
			a.collect(submitted, []component{*part.Child}, known)
		default:
			a.collect(submitted, part.Children, known)
		}
	}
}

type suggestions struct {
	Choices []choice `json:"choices"`
}

// suggest completes the option that is being typed.
func (a *Adapter) suggest(in *interaction) suggestions {
	found := suggestions{Choices: []choice{}}
	path, given := in.command()
	focused := slices.IndexFunc(given, func(o option) bool { return o.Focused })
	if focused < 0 {
		return found
	}
	for _, option := range optionsOf(a.catalog.Commands, path) {
		if string(option.Name) != given[focused].Name || option.Suggest == nil {
			continue
		}
		for _, value := range option.Suggest(given[focused].text()) {
			if len(found.Choices) < maxSuggestions && value != "" && utf8.RuneCountInString(value) <= maxSuggestionLength {
				found.Choices = append(found.Choices, newChoice(option.Type, value))
			}
		}
	}
	return found
}

func authorityOf(manages bool) chat.Authority {
	if manages {
		return chat.ManagerAuthority
	}
	return chat.NoAuthority
}
