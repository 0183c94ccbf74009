package discord

import (
	"context"

	"github.com/bwmarrin/discordgo"

	"github.com/rollbot/rollbot/bot"
)

// access is what the bot may do in a channel.
type access struct {
	channel     *discordgo.Channel
	permissions int64
}

func (a access) has(permission int64) bool {
	return a.permissions&(permission|discordgo.PermissionAdministrator) != 0
}

// missing names the permissions that a daily needs and the bot lacks.
func (a access) missing() (names []string) {
	type need struct {
		permission int64
		name       string
	}
	send := need{discordgo.PermissionSendMessages, "Send Messages"}
	if a.channel.IsThread() {
		send = need{discordgo.PermissionSendMessagesInThreads, "Send Messages in Threads"}
	}
	for _, need := range []need{
		{discordgo.PermissionViewChannel, "View Channel"},
		send,
		{discordgo.PermissionAttachFiles, "Attach Files"},
		{discordgo.PermissionReadMessageHistory, "Read Message History"},
	} {
		if !a.has(need.permission) {
			names = append(names, need.name)
		}
	}
	return names
}

// accessTo works out the bot's permissions from its roles and the channel's
// overwrites. Discord states them only with an interaction.
func (a *Adapter) accessTo(ctx context.Context, self *identity, place bot.Place) (access, error) {
	var channel discordgo.Channel
	if err := a.api.get(ctx, channelPath(place.Channel), &channel); err != nil {
		return access{}, err
	}
	if channel.GuildID == "" {
		return access{channel: &channel, permissions: invitePermissions}, nil
	}
	ruling := &channel
	if channel.IsThread() {
		ruling = new(discordgo.Channel)
		if err := a.api.get(ctx, channelPath(bot.ChannelID(channel.ParentID)), ruling); err != nil {
			return access{}, err
		}
	}
	membership := discordgo.Member{User: &discordgo.User{ID: self.User.ID}}
	guild := discordgo.Guild{ID: channel.GuildID, Channels: []*discordgo.Channel{ruling}, Members: []*discordgo.Member{&membership}}
	if err := a.api.get(ctx, "/guilds/"+guild.ID+"/roles", &guild.Roles); err != nil {
		return access{}, err
	}
	if err := a.api.get(ctx, "/guilds/"+guild.ID+"/members/"+self.User.ID, &membership); err != nil {
		return access{}, err
	}
	state := discordgo.NewState()
	if err := state.GuildAdd(&guild); err != nil {
		return access{}, err
	}
	permissions, err := state.UserChannelPermissions(self.User.ID, ruling.ID)
	return access{channel: &channel, permissions: permissions}, err
}
