package discordtest

import (
	"cmp"
	"hash/fnv"
	"maps"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/rollbot/rollbot/adapters/adaptertest"
	"github.com/rollbot/rollbot/bot/chat"
)

// Permission is a set of permissions in a channel.
type Permission int64

// The permissions that a server enforces.
const (
	ViewChannel           Permission = 1 << 10
	SendMessages          Permission = 1 << 11
	AttachFiles           Permission = 1 << 15
	ReadMessageHistory    Permission = 1 << 16
	MentionEveryone       Permission = 1 << 17
	Connect               Permission = 1 << 20
	SendMessagesInThreads Permission = 1 << 38
	UseExternalApps       Permission = 1 << 50 // a member's

	manageChannels Permission = 1 << 4
	usual                     = ViewChannel | SendMessages | AttachFiles | ReadMessageHistory | Connect | SendMessagesInThreads
)

func (p Permission) String() string { return strconv.FormatInt(int64(p), 10) }

const ephemeral = 1 << 6

type server struct {
	id          string
	removed     bool
	neverJoined bool
	owner       chat.UserID
	timeoutEnd  time.Time // of the bot
}

type channel struct {
	id, name        string
	server          *server // nil for a direct conversation or a group
	group           bool
	parent          *channel // of a thread
	kind            ChannelType
	denied          Permission
	allowed         Permission
	deniedToMembers Permission
	managers        map[chat.UserID]bool
	archived        bool
	locked          bool
	deleted         bool
	posts           bucket

	messages []*message          // oldest first
	forms    map[string]openForm // by user name
	changed  chan struct{}       // nil while nobody looks
}

type message struct {
	id      string
	author  string // a user's name, or empty for the bot
	onlyFor string // the name of the one user who sees it
	// answers is the interaction that it is a reply to, if any.
	answers *interaction
	reply   bool // to another message
	// thinking is set from a deferral until the first edit.
	thinking bool

	content string
	rows    []component
	files   []file
	pinged  []string
	shown   *adaptertest.Message // as a client shows it; nil until somebody looks
}

type file struct {
	id string
	chat.File
}

// idOf makes up an id that is the same for the same names.
func idOf(names ...string) string {
	hash := fnv.New64a()
	for _, name := range names {
		hash.Write([]byte(name + "\x00"))
	}
	return strconv.FormatUint(1e17+hash.Sum64()%7e17, 10)
}

// newID returns a snowflake: the time, and a count.
func (s *state) newID() string {
	const epoch = 1420070400000
	s.lastID = max(s.lastID+1, uint64(s.now().UnixMilli()-epoch)<<22)
	return strconv.FormatUint(s.lastID, 10)
}

// compareIDs orders decimal ids by value.
func compareIDs(a, b string) int { return cmp.Or(cmp.Compare(len(a), len(b)), cmp.Compare(a, b)) }

func (s *state) serverNamed(name string) *server {
	id := idOf("server", name)
	if s.servers[id] == nil {
		s.servers[id] = &server{id: id}
		s.gateway.dispatch("GUILD_CREATE", object{"id": id})
	}
	return s.servers[id]
}

// joinedServers returns the ids of the servers that the bot is in, in order.
func (s *state) joinedServers() []string {
	return slices.DeleteFunc(slices.Sorted(maps.Keys(s.servers)), func(id string) bool { return s.servers[id].removed })
}

func (s *state) channelOf(seat adaptertest.Seat) *channel {
	if seat.Channel == "" {
		return s.directChannel(UserID(seat.User))
	}
	id := idOf("channel", seat.Server, seat.Channel)
	if s.channels[id] == nil && seat.Server == Groups {
		s.channels[id] = &channel{id: id, group: true, forms: map[string]openForm{}}
	}
	if s.channels[id] == nil {
		s.channels[id] = &channel{
			id: id, name: seat.Channel, server: s.serverNamed(seat.Server),
			forms: map[string]openForm{}, managers: map[chat.UserID]bool{},
		}
		if parent, _, isThread := strings.Cut(seat.Channel, "/"); isThread {
			s.channels[id].parent = s.channelOf(adaptertest.Seat{Server: seat.Server, Channel: parent})
		}
	}
	return s.channels[id]
}

func (s *state) directChannel(user chat.UserID) *channel {
	id := idOf("direct", string(user))
	if s.channels[id] == nil {
		s.channels[id] = &channel{id: id, forms: map[string]openForm{}}
	}
	return s.channels[id]
}

func (c *channel) serverID() string {
	if c.server == nil {
		return ""
	}
	return c.server.id
}

// lacks reports whether the bot is denied any of some permissions. A thread
// takes them from its channel, and has one of its own for sending.
func (c *channel) lacks(needed Permission) bool {
	if c.kind == VoiceChannel && needed&ReadMessageHistory != 0 {
		needed |= Connect
	}
	if c.parent == nil {
		return c.denied&needed != 0
	}
	if needed&SendMessages != 0 {
		needed = needed&^SendMessages | SendMessagesInThreads
	}
	return c.parent.lacks(needed)
}

func (c *channel) touch() {
	if c.changed != nil {
		close(c.changed)
		c.changed = nil
	}
}

func (c *channel) search(id string) (index int, found bool) {
	return slices.BinarySearchFunc(c.messages, id, func(m *message, id string) int { return compareIDs(m.id, id) })
}

func (c *channel) find(id string) *message {
	if i, found := c.search(id); found {
		return c.messages[i]
	}
	return nil
}

func (c *channel) remove(id string) {
	if i, found := c.search(id); found {
		c.messages = slices.Delete(c.messages, i, i+1)
		c.touch()
	}
}

// add gives a message its id and shows it. The gateway tells the bot of every
// public message where it is, its own included.
func (s *state) add(c *channel, m *message, addressed bool) {
	m.id = s.newID()
	c.messages = append(c.messages, m)
	c.touch()
	intent := intentGuildMessages
	if c.server == nil {
		intent = intentDirectMessages
	}
	if m.onlyFor == "" && c.hasBot() && s.gateway.wants(intent) {
		s.gateway.dispatch("MESSAGE_CREATE", s.describe(c, m, addressed))
	}
}

// host keeps people's files for the bot to download.
func (s *state) host(files []chat.File) (hosted []file) {
	for _, f := range files {
		id := s.newID()
		s.uploads[id] = f.Data
		hosted = append(hosted, file{id, f})
	}
	return hosted
}
