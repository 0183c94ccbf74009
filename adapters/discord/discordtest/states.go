package discordtest

import (
	"time"

	"github.com/rollbot/rollbot/adapters/adaptertest"
	"github.com/rollbot/rollbot/bot/chat"
)

// Deny sets the permissions that the bot lacks in a seat's channel. Zero gives
// them all back.
func (s *scenario) Deny(seat adaptertest.Seat, denied Permission) {
	s.change(func() { s.channelOf(seat).denied = denied })
}

// Allow sets the permissions that the bot has in a seat's channel beyond those of its invite.
func (s *scenario) Allow(seat adaptertest.Seat, allowed Permission) {
	s.change(func() { s.channelOf(seat).allowed = allowed })
}

// DenyMembers sets the permissions that people lack in a seat's channel.
func (s *scenario) DenyMembers(seat adaptertest.Seat, denied Permission) {
	s.change(func() { s.channelOf(seat).deniedToMembers = denied })
}

// DeleteChannel deletes a seat's channel.
func (s *scenario) DeleteChannel(seat adaptertest.Seat) {
	s.change(func() { s.channelOf(seat).deleted = true })
}

// ChannelType is Discord's number for a kind of channel.
type ChannelType int

// The types that differ from a text channel.
const (
	VoiceChannel ChannelType = 2
	ForumChannel ChannelType = 15

	directChannel ChannelType = 1
	groupChannel  ChannelType = 3
	threadChannel ChannelType = 11
)

// SetType changes the type of a seat's channel.
func (s *scenario) SetType(seat adaptertest.Seat, kind ChannelType) {
	s.change(func() { s.channelOf(seat).kind = kind })
}

// Archive archives a seat's thread. It refuses edits until a post reopens it.
func (s *scenario) Archive(seat adaptertest.Seat) {
	s.change(func() { s.channelOf(seat).archived = true })
}

// Lock locks a seat's thread.
func (s *scenario) Lock(seat adaptertest.Seat) {
	s.change(func() { s.channelOf(seat).locked = true })
}

// TimeOut keeps the bot from writing in a server for a while.
func (s *scenario) TimeOut(server string, length time.Duration) {
	s.change(func() { s.serverNamed(server).timeoutEnd = s.now().Add(length) })
}

// SetOwner makes a seat's user the owner of its server.
func (s *scenario) SetOwner(seat adaptertest.Seat) {
	s.change(func() { s.serverNamed(seat.Server).owner = UserID(seat.User) })
}

// Leave takes a user out of a server.
func (s *scenario) Leave(server chat.ServerID, user chat.UserID) {
	s.change(func() { s.departed[string(server)+"/"+string(user)] = true })
}

// AddRole makes a role in every server. Until then, a role is not mentionable.
func (s *scenario) AddRole(name string, mentionable bool) {
	s.change(func() { s.roles[name] = mentionable })
}

// SetInstallation sets the application's integration_types_config, as JSON.
func (s *scenario) SetInstallation(config string) { s.change(func() { s.installation = config }) }

// SetShards puts the bot under large-bot sharding, which divides its list of servers.
func (s *scenario) SetShards(shards int) { s.change(func() { s.gateway.shards = shards }) }
