package discord

import (
	"context"
	"encoding/hex"
	"fmt"
	"net/http"
	"slices"
	"strings"

	"github.com/bwmarrin/discordgo"

	"github.com/rollbot/rollbot/adapters/discord/internal/rest"
	"github.com/rollbot/rollbot/bot/chat"
)

const (
	networkAdvice      = "Check the network and DISCORD_API_URL, then try again."
	onInstallationPage = "On the Installation page of the Developer Portal, "
)

// Diagnose checks the token, the transport, the commands, Add App, and the bot's
// permissions in each of the given channels that is on Discord. It posts nothing.
func (a *Adapter) Diagnose(ctx context.Context, dailies []chat.Place) []chat.Finding {
	token := chat.Finding{Subject: "Discord token"}
	self, err := a.account.fetchIdentity(ctx)
	if err != nil {
		token.Detail, token.Advice = err.Error(), networkAdvice
		if status, _ := rest.Status(err); status == http.StatusUnauthorized {
			token.Detail, token.Advice = "Discord refused it", rest.TokenAdvice+"."
		}
		return []chat.Finding{token}
	}
	token.Detail = "signed in as " + self.User.Username
	findings := []chat.Finding{token, a.checkTransport(self), a.checkCommands(ctx, self), checkServerInstall(self), a.checkUserInstall(self)}
	for _, place := range dailies {
		if place.Platform == platformID {
			findings = append(findings, a.checkChannel(ctx, place))
		}
	}
	return findings
}

// checkTransport compares the settings with the portal's. Discord delivers by
// one transport only, and the other receives nothing and gets no error.
func (a *Adapter) checkTransport(self *identity) chat.Finding {
	finding := chat.Finding{Subject: "Discord interactions", Detail: "they come over the gateway"}
	switch app := self.Application; {
	case !a.overHTTP() && app.Endpoint != "":
		finding.Detail = "Discord posts them to an Interactions Endpoint URL, not to the gateway"
		finding.Advice = "Clear that URL on the General Information page of the Developer Portal, or set DISCORD_PUBLIC_KEY."
	case !a.overHTTP():
	case !strings.EqualFold(app.PublicKey, hex.EncodeToString(a.publicKey)):
		finding.Detail = "DISCORD_PUBLIC_KEY is not this application's key"
		finding.Advice = "Copy the Public Key from the General Information page of the Developer Portal."
	case app.Endpoint == "":
		finding.Detail = "the application has no Interactions Endpoint URL"
		finding.Advice = "While the bot runs, set it to https://YOUR-HOST/discord/interactions on the General Information page of the Developer Portal."
	default:
		finding.Detail = "they come over HTTP"
	}
	return finding
}

func (a *Adapter) checkCommands(ctx context.Context, self *identity) chat.Finding {
	finding := chat.Finding{Subject: "Discord commands"}
	var registered []command
	err := a.api.Get(ctx, a.commandsPath(self), &registered)
	wanted := a.registration(self)
	missing := slices.DeleteFunc(slices.Clone(wanted), func(want command) bool {
		return slices.ContainsFunc(registered, want.isCoveredBy)
	})
	switch {
	case isNotMember(err):
		finding.Detail = "the server in DISCORD_GUILD_ID has not granted the applications.commands scope"
		finding.Advice = "Invite the bot with " + self.inviteLink()
	case err != nil:
		finding.Detail, finding.Advice = err.Error(), networkAdvice
	default:
		// Missing commands are no fault, as a set-up is checked before its first start.
		finding.Detail = fmt.Sprintf("%d of %d are registered", len(wanted)-len(missing), len(wanted))
		if len(missing) > 0 {
			finding.Detail += "; the next start registers the rest"
		}
	}
	return finding
}

// checkServerInstall looks at what Add App does for a server. By default it adds
// the commands without the bot, which then cannot post.
func checkServerInstall(self *identity) chat.Finding {
	finding := chat.Finding{Subject: "Discord installation"}
	switch defaults := self.Application.Installs[serverInstall].Defaults; {
	case !self.supports(serverInstall):
		finding.Detail = "the bot cannot be added to a server"
	case defaults == nil:
		finding.Detail = "the bot is added by its invite link"
		return finding
	case !slices.Contains(defaults.Scopes, "bot") || !grants(defaults.Permissions, discordgo.PermissionSendMessages|discordgo.PermissionAdministrator):
		finding.Detail = "Add App does not add a bot that may post"
	default:
		finding.Detail = "Add App adds the bot to a server"
		return finding
	}
	finding.Advice = onInstallationPage + "tick Guild Install, and give it the bot scope with " + namesOf(invitePermissions) + "."
	return finding
}

// checkUserInstall looks at what Add App does for an account. To offer none is no fault.
func (a *Adapter) checkUserInstall(self *identity) chat.Finding {
	finding := chat.Finding{Subject: "Discord user installs"}
	switch defaults := self.Application.Installs[userInstall].Defaults; {
	case !self.supports(userInstall):
		finding.Detail = "they are off; to offer them, tick User Install on the Installation page and restart"
	case defaults != nil && !slices.Contains(defaults.Scopes, "applications.commands"):
		finding.Detail = "Add App adds no commands to an account"
		finding.Advice = onInstallationPage + "give User Install the applications.commands scope."
	case a.guildID != "":
		finding.Detail = "they get no commands while DISCORD_GUILD_ID is set"
	default:
		finding.Detail = "people add the bot to their account with " + self.userInstallLink()
	}
	return finding
}

func (a *Adapter) checkChannel(ctx context.Context, place chat.Place) chat.Finding {
	finding := chat.Finding{Subject: "Discord channel " + string(place.Channel)}
	if found, blocker := a.account.inspect(ctx, place, toPost|toAttach|toReadHistory); blocker != nil {
		finding.Detail, finding.Advice = blocker.Cause, blocker.Advice
	} else {
		finding.Detail = "the bot can post in #" + found.channel.Name
	}
	return finding
}
