package discord

import (
	"context"
	"errors"
	"fmt"
	"log/slog"
	"net/http"
	"strconv"
	"sync/atomic"
	"time"

	"github.com/bwmarrin/discordgo"

	"github.com/rollbot/rollbot/adapters/discord/internal/rest"
	"github.com/rollbot/rollbot/adapters/internal/delay"
)

const (
	invitePermissions = discordgo.PermissionViewChannel | discordgo.PermissionSendMessages |
		discordgo.PermissionSendMessagesInThreads | discordgo.PermissionAttachFiles | discordgo.PermissionReadMessageHistory |
		discordgo.PermissionVoiceConnect

	invitePrefix = "https://discord.com/oauth2/authorize?client_id="
)

var inviteSuffix = "&scope=bot+applications.commands&permissions=" + strconv.FormatInt(invitePermissions, 10)

// account is the bot's user: who it is, and what it may do in a channel.
type account struct {
	api  *rest.Client
	log  *slog.Logger
	now  func() time.Time
	self atomic.Pointer[identity]
}

// identity is who the bot is on Discord.
type identity struct {
	Application struct {
		ID        string `json:"id"`
		PublicKey string `json:"verify_key"`
		Endpoint  string `json:"interactions_endpoint_url"`
		// Installs has the types of install that are ticked, and what Add App does for each.
		Installs map[installType]installation `json:"integration_types_config"`
	} `json:"application"`
	User user `json:"user"`
}

func inviteLink(application string) string { return invitePrefix + application + inviteSuffix }

func (id *identity) inviteLink() string { return inviteLink(id.Application.ID) }

// identify returns who the bot is, and asks Discord if it does not know yet.
func (a *account) identify(ctx context.Context) (*identity, error) {
	if self := a.self.Load(); self != nil {
		return self, nil
	}
	return a.fetchIdentity(ctx)
}

func (a *account) fetchIdentity(ctx context.Context) (*identity, error) {
	var self identity
	if err := a.api.Get(ctx, "/applications/@me", &self.Application); err != nil {
		return nil, err
	}
	if err := a.api.Get(ctx, "/users/@me", &self.User); err != nil {
		return nil, err
	}
	a.self.Store(&self)
	return &self, nil
}

func (a *account) isSelf(userID string) bool {
	self := a.self.Load()
	return self != nil && self.User.ID == userID
}

// setUp logs the invite link and registers the commands, waiting out an outage
// or a server that has yet to invite the bot.
func (a *Adapter) setUp(ctx context.Context) error {
	var self *identity
	err := a.retry(ctx, "cannot sign in", func() (err error) {
		self, err = a.account.fetchIdentity(ctx) // the gateway tells only a part of it
		return err
	})
	if self == nil {
		return err
	}
	a.log.Info("invite the bot to a server", "link", self.inviteLink())
	if self.supports(userInstall) && a.guildID == "" {
		a.log.Info("add the bot to an account", "link", self.userInstallLink())
	}
	if finding := a.checkTransport(self); finding.Advice != "" {
		a.log.Error("commands will not arrive", "cause", finding.Detail, "fix", finding.Advice)
	}
	return a.retry(ctx, "cannot register the commands", func() error { return a.register(ctx, self) })
}

func (a *Adapter) register(ctx context.Context, self *identity) error {
	commands := a.registration(self)
	for warned := false; ; warned = true {
		err := a.api.Do(ctx, rest.Call{Method: http.MethodPut, Path: a.commandsPath(self), Body: commands})
		if err == nil {
			a.registered.Store(true)
			a.log.Info("registered the commands", "count", len(commands))
		}
		if a.guildID == "" || !isNotMember(err) {
			return err
		}
		if !warned {
			a.log.Warn("waiting to be invited to the server in DISCORD_GUILD_ID", "link", self.inviteLink())
		}
		if !delay.Sleep(ctx, a.invitePoll) {
			return nil
		}
	}
}

func (a *Adapter) commandsPath(self *identity) string {
	if a.guildID != "" {
		return "/applications/" + self.Application.ID + "/guilds/" + a.guildID + "/commands"
	}
	return "/applications/" + self.Application.ID + "/commands"
}

// isNotMember reports whether a call about a server failed because the bot is not in it.
func isNotMember(err error) bool {
	_, code := rest.Status(err)
	return code == discordgo.ErrCodeUnknownGuild || code == discordgo.ErrCodeMissingAccess
}

// retry repeats a step until it works or ctx ends, and fails only where
// repeating cannot help.
func (a *Adapter) retry(ctx context.Context, failure string, step func() error) error {
	for backoff := a.gateway.Backoff; ; {
		err := step()
		switch status, code := rest.Status(err); {
		case status == http.StatusUnauthorized:
			return rest.ErrBadToken
		case code == discordgo.ErrCodeInvalidFormBody:
			return fmt.Errorf("%s: %w", failure, err)
		case err == nil || ctx.Err() != nil:
			return nil //nolint:nilerr // being told to stop is no failure
		}
		wait := backoff.Next()
		if notSent, ok := errors.AsType[*rest.NotSentError](err); ok {
			wait = max(wait, notSent.Wait)
		}
		a.log.Warn(failure, "error", err, "retry_in", wait)
		if !delay.Sleep(ctx, wait) {
			return nil
		}
	}
}
