package store

import (
	"crypto/rand"
	"crypto/sha256"
	"encoding/base32"
	"strings"

	"github.com/rollbot/rollbot/bot/chat"
)

// Keys carry their platform, so that ids from two platforms never meet.
type (
	// Channel is "platform/server/channel".
	Channel string
	// Server is "platform/server".
	Server string
	// Player is "platform/user".
	Player string
)

// NewChannel returns a channel's key. The server may be empty.
func NewChannel(platform, server, channel string) Channel {
	return Channel(platform + "/" + server + "/" + channel)
}

// ChannelAt returns the key of a place.
func ChannelAt(place chat.Place) Channel {
	return NewChannel(string(place.Platform), string(place.Server), string(place.Channel))
}

// Place is the inverse of [ChannelAt].
func (c Channel) Place() chat.Place {
	platform, server, id := c.parts()
	return chat.Place{Platform: chat.PlatformID(platform), Server: chat.ServerID(server), Channel: chat.ChannelID(id)}
}

// NewPlayer returns a player's key.
func NewPlayer(platform, user string) Player { return Player(platform + "/" + user) }

// User returns the user that [NewPlayer] was given.
func (p Player) User() string {
	_, user, _ := strings.Cut(string(p), "/")
	return user
}

// parts returns what [NewChannel] was given.
func (c Channel) parts() (platform, server, channel string) {
	platform, rest, _ := strings.Cut(string(c), "/")
	server, channel, _ = strings.Cut(rest, "/")
	return platform, server, channel
}

// inAnyServer is a pattern for LIKE.
func (c Channel) inAnyServer() Channel {
	platform, _, id := c.parts()
	return NewChannel(platform, "%", id)
}

func (c Channel) platform() string {
	platform, _, _ := c.parts()
	return platform
}

// Server returns the channel's server. A channel outside any is its own.
func (c Channel) Server() Server {
	platform, server, _ := c.parts()
	if server == "" {
		return Server(c)
	}
	return Server(platform + "/" + server)
}

// idLength gives 100 bits, and leaves room in a button's id and a post's key.
const idLength = 20

func randomID() string { return rand.Text()[:idLength] }

// derivedID is the same for the same parts, so saving a thing twice keeps one row.
func derivedID(parts ...string) string {
	sum := sha256.Sum256([]byte(strings.Join(parts, "\x00")))
	return base32.StdEncoding.EncodeToString(sum[:])[:idLength]
}
