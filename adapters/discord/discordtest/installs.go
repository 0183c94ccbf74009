package discordtest

import (
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"strconv"
)

// Groups is the Server of a seat in a group, or in a direct conversation between
// two people. The bot is never in one.
const Groups = "(groups)"

// The types of install.
const (
	serverInstall = 0
	userInstall   = 1
)

// The contexts of an interaction.
const (
	inServer = 0
	inDirect = 1
	inGroup  = 2
)

// maxGuestFollowUps is the limit on an interaction that only a user's install let through.
const maxGuestFollowUps = 5

// installers is an interaction's authorizing_integration_owners.
type installers struct {
	Server string `json:"0,omitempty"`
	User   string `json:"1,omitempty"`
}

// InstallFor adds the application to a user's account.
func (s *scenario) InstallFor(user string) { s.change(func() { s.installed[user] = true }) }

// AddServerWithoutBot makes a server that has never invited the bot.
func (s *scenario) AddServerWithoutBot(name string) {
	id := idOf("server", name)
	s.change(func() { s.servers[id] = &server{id: id, removed: true, neverJoined: true} })
}

// supports reports whether the application has a type of install ticked.
func (s *state) supports(install int) bool {
	var config map[string]json.RawMessage
	return json.Unmarshal([]byte(s.installation), &config) == nil && config[strconv.Itoa(install)] != nil
}

// checkInstalls holds commands to the types of install that the application supports.
func (s *state) checkInstalls(list commandList) error {
	for _, c := range list {
		if slices.ContainsFunc(c.Installs, func(install int) bool { return !s.supports(install) }) {
			return fmt.Errorf("%s: a type of install that the application does not support", c.Name)
		}
	}
	return nil
}

func (c *channel) hasBot() bool { return !c.group && (c.server == nil || !c.server.removed) }

// neverHadBot reports whether the bot can know that it has no access.
func (c *channel) neverHadBot() bool { return c.group || c.server != nil && c.server.neverJoined }

func (c *channel) isDirect() bool { return c.server == nil && !c.group }

func (c *channel) context() int {
	switch {
	case c.group:
		return inGroup
	case c.server == nil:
		return inDirect
	}
	return inServer
}

// channelType is Discord's number for the channel's kind.
func (c *channel) channelType() ChannelType {
	switch {
	case c.group:
		return groupChannel
	case c.server == nil:
		return directChannel
	case c.parent != nil:
		return threadChannel
	}
	return c.kind
}

// offeredIn reports whether a global command can be chosen in a channel.
func (c command) offeredIn(channel *channel) bool {
	return slices.Contains(c.Contexts, channel.context()) && (channel.hasBot() || slices.Contains(c.Installs, userInstall))
}

// authorise finds the installs that let an interaction through. Anybody may press
// a button on a message that somebody else's install has brought.
func (s *state) authorise(in *interaction) error {
	switch {
	case in.source != nil && in.source.answers != nil && in.source.answers.installers.User != "":
		in.installers.User = in.source.answers.installers.User
	case s.installed[in.user]:
		in.installers.User = string(UserID(in.user))
	}
	switch c := in.channel; {
	case c.isDirect():
		in.installers.Server = "0"
	case c.hasBot():
		in.installers.Server = c.server.id
	case in.installers.User == "":
		return errors.New("the application is neither in this place nor on the user's account")
	}
	return nil
}

func (in *interaction) isGuest() bool { return in.installers.Server == "" }

// repliesTurnPrivate reports whether the user may not have an application speak for them here.
func (in *interaction) repliesTurnPrivate() bool {
	toSend := SendMessages
	if in.channel.parent != nil {
		toSend = SendMessagesInThreads
	}
	return in.isGuest() && in.channel.deniedToMembers&(toSend|UseExternalApps) != 0
}
