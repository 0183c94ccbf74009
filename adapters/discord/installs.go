package discord

import (
	"cmp"
	"slices"

	"github.com/bwmarrin/discordgo"

	"github.com/rollbot/rollbot/bot/chat"
)

// installType is what an application is added to.
type installType int

const (
	serverInstall installType = iota
	userInstall
)

// interactionContext is the kind of place where a command is used.
type interactionContext int

const (
	serverContext interactionContext = iota
	directContext                    // with the bot
	groupContext                     // a group, or a direct conversation between two people
)

// useExternalApps is a permission that is newer than discordgo.
const useExternalApps = 1 << 50

// installation is the Installation page's settings for servers, or for users.
type installation struct {
	// Defaults are nil unless Add App uses Discord's own link.
	Defaults *struct {
		Scopes      []string `json:"scopes"`
		Permissions string   `json:"permissions"`
	} `json:"oauth2_install_params"`
}

func (id *identity) supports(kind installType) bool {
	_, ticked := id.Application.Installs[kind]
	return ticked || kind == serverInstall && len(id.Application.Installs) == 0
}

// reach returns where commands can be offered. Discord allows a command only the
// types of install that its application supports.
func (id *identity) reach() ([]installType, []interactionContext) {
	installs := slices.DeleteFunc([]installType{serverInstall, userInstall}, func(kind installType) bool { return !id.supports(kind) })
	if id.supports(userInstall) {
		return installs, []interactionContext{serverContext, directContext, groupContext}
	}
	return installs, []interactionContext{serverContext, directContext}
}

func (id *identity) userInstallLink() string {
	return invitePrefix + id.Application.ID + "&integration_type=1&scope=applications.commands"
}

// isGuest reports whether an interaction comes from a place that the bot is not
// in, through somebody's account. That need not be whoever acted.
func (in *interaction) isGuest() bool {
	byUserAlone := in.Installers.User != "" && in.Installers.Server == ""
	return in.Context == groupContext || byUserAlone && in.Context != directContext
}

// isDirect reports whether an interaction comes from its user's own conversation with the bot.
func (in *interaction) isDirect() bool { return in.Server == "" && !in.isGuest() }

func (in *interaction) place() chat.Place {
	place := chat.Place{Platform: platformID, Server: in.Server, Channel: in.Channel}
	if !in.isDirect() {
		place.Server = cmp.Or(in.Server, chat.ServerID(in.Channel))
	}
	return place
}

// repliesTurnPrivate reports whether Discord will hide public replies from the
// channel: a guest speaks only with the permissions of whoever called it.
func (in *interaction) repliesTurnPrivate() bool {
	if in.Server == "" || !in.isGuest() {
		return false
	}
	toSend := int64(discordgo.PermissionSendMessages)
	if (&discordgo.Channel{Type: in.ChannelInfo.Type}).IsThread() {
		toSend = discordgo.PermissionSendMessagesInThreads
	}
	may := func(permission int64) bool {
		return grants(in.Member.Permissions, permission|discordgo.PermissionAdministrator)
	}
	return !may(toSend) || !may(useExternalApps)
}
