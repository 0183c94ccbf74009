package slacktest

import (
	"crypto/sha256"
	"encoding/json"
	"fmt"
	"slices"

	"github.com/rollbot/rollbot/adapters/adaptertest"
	"github.com/rollbot/rollbot/bot/chat"
)

// A channel forgets its oldest messages, so that a soak test's memory is flat.
const (
	keptPublic    = 2000
	keptEphemeral = 100
)

func idOf(prefix, name string) string {
	hash := sha256.Sum256([]byte(name))
	return fmt.Sprintf("%s%X", prefix, hash[:5])
}

// UserID is the id of the user with a display name.
func UserID(name string) chat.UserID { return chat.UserID(idOf("U", name)) }

// GroupID is the id of the user group with a name.
func GroupID(name string) chat.RoleID { return chat.RoleID(idOf("S", name)) }

// Place is the channel with a name, which from now on exists and has the bot in it.
func (s *Server) Place(name string) chat.Place {
	defer s.lock()()
	return chat.Place{Platform: "slack", Server: chat.ServerID(s.teamID), Channel: chat.ChannelID(s.channel(name).id)}
}

type channel struct {
	id                         string
	creator                    string
	direct, group              bool // group: a direct conversation of several
	outside, archived, deleted bool // outside: the bot is not a member
	public                     []*message
	seats                      map[string]*seat // by user id
	changed                    chan struct{}    // nil until somebody waits
}

// seat is what one member alone sees in a channel.
type seat struct {
	ephemeral []*message
	form      *view
}

type message struct {
	ts, thread string
	fromBot    bool
	ephemeral  bool
	metadata   json.RawMessage
	shown      shown
}

func (s *state) channel(name string) *channel { return s.channelWithID(idOf("C", name)) }

func (s *state) directChannel(userID string) *channel {
	c := s.channelWithID(idOf("D", userID))
	c.direct = true
	c.seat(userID)
	return c
}

func (s *state) channelWithID(id string) *channel {
	if s.channels[id] == nil {
		s.channels[id] = &channel{id: id, seats: map[string]*seat{}}
	}
	return s.channels[id]
}

// locate makes the seat's user a member of its channel.
func (s *state) locate(at adaptertest.Seat) (*user, *channel) {
	u := s.user(at.User)
	if at.Channel == "" {
		return u, s.directChannel(u.id)
	}
	c := s.channel(at.Channel)
	c.seat(u.id)
	return u, c
}

// scope returns the scope with which to "read" the channel or its "history".
func (c *channel) scope(use string) string {
	switch {
	case c.direct:
		return "im:" + use
	case c.group:
		return "mpim:" + use
	}
	return "channels:" + use
}

// MakeGroupConversation turns a channel into a direct conversation of several.
func (s *Server) MakeGroupConversation(channel string) {
	defer s.lock()()
	s.channel(channel).group = true
}

func (c *channel) seat(userID string) *seat {
	if c.seats[userID] == nil {
		c.seats[userID] = &seat{}
	}
	return c.seats[userID]
}

// stamp returns a message id: the time, made unique.
func (s *state) stamp() string {
	s.lastStamp = max(s.lastStamp+1, s.config.Now().UnixMicro())
	return fmt.Sprintf("%d.%06d", s.lastStamp/1e6, s.lastStamp%1e6)
}

// add shows a message to one user, or with none to the whole channel.
func (s *state) add(c *channel, onlyTo string, m *message) *message {
	m.ts, m.ephemeral = s.stamp(), onlyTo != ""
	list, kept := &c.public, keptPublic
	if m.ephemeral {
		list, kept = &c.seat(onlyTo).ephemeral, keptEphemeral
	}
	*list = append((*list)[max(len(*list)+1-kept, 0):], m)
	c.notify()
	return m
}

func (c *channel) notify() {
	if c.changed != nil {
		close(c.changed)
		c.changed = nil
	}
}

func findMessage(messages []*message, ts string) *message {
	for _, m := range slices.Backward(messages) {
		if m.ts == ts {
			return m
		}
	}
	return nil
}
