// Package chat is the contract between the bot and a platform's adapter:
// requests, messages, responders and posters. It is all that an adapter imports.
package chat

import (
	"context"
	"errors"
	"time"
)

// MaxInput is the most bytes a puzzle's text, file or picture may have.
const MaxInput = 32 << 20

// Ids are a platform's own, and mean nothing on another platform.
type (
	// PlatformID tells platforms apart in the store and in metrics.
	PlatformID string
	// ServerID names a Discord server or a Slack workspace. A group outside any
	// server is a server of its own.
	ServerID string
	// ChannelID names a channel or a direct conversation.
	ChannelID string
	// UserID names a person.
	UserID string
	// RoleID names a group of people that can be pinged together.
	RoleID string
	// MessageID names a message within its channel.
	MessageID string
)

// Place is where a conversation happens.
type Place struct {
	Platform PlatformID
	Server   ServerID // empty for a direct conversation with the bot, outside any server
	Channel  ChannelID
}

// User is a person and the name that others see, unescaped.
type User struct {
	ID   UserID
	Name string
}

// A Handler answers a request, and returns when it has no more to send.
// Adapters call it on a goroutine for each request, with a context that
// outlives shutdown so that work in flight can finish.
type Handler func(context.Context, Request, Responder)

// Request is one thing that somebody did.
type Request struct {
	// Delivery is set where the platform may deliver a request twice. Copies
	// share it, and only the first is answered, by whichever process gets it.
	Delivery string
	Place    Place
	User     User
	// Authority looks up the user's say over the channel's daily puzzle. It is
	// called only for a command that changes the daily.
	Authority func(context.Context) (Authority, error)
	Surface   Surface
	Action    Action
	// Age is how long ago the user acted, if the request was held up on its way.
	Age time.Duration
	// Stored, which may be nil, is called once news is safe in the store. Where
	// the platform delivers news until it is acknowledged, acknowledge it then.
	Stored func()
}

// Authority is somebody's say over a channel's daily puzzle.
type Authority uint8

// The authorities.
const (
	// NoAuthority may change nothing.
	NoAuthority Authority = iota
	// MemberAuthority may start a channel's first daily, and change one that they started.
	MemberAuthority
	// ManagerAuthority may change anything.
	ManagerAuthority
)

// Known returns a look-up that has its answer already.
func (a Authority) Known() func(context.Context) (Authority, error) {
	return func(context.Context) (Authority, error) { return a, nil }
}

// Action is one of [Invoked], [Typed], [Said], [Pressed], [Submitted],
// [Picked], or news: [Installed], [Removed], [Moved] and [AccountChanged].
type Action interface{ action() }

// Invoked is a command whose options the platform has already told apart.
type Invoked struct {
	Command string // with its subcommand: "daily setup"
	// Options holds each value as it would be typed: "true" or "false" for a
	// switch, and "@" and an id for a user or role, who is then in Mentions.
	Options  map[OptionName]string
	Mentions []Mention
	Files    []Attachment
}

// Typed is a command as one piece of text, without its slash:
// "maze by:rolls hole ..#.S".
type Typed struct {
	Line     string // a mention stands in it as "@" and its id
	Mentions []Mention
	Files    []Attachment
}

// Said is a direct message, or a mention with the bot's name taken out.
type Said struct {
	Text     string // a mention stands in it as "@" and its id
	Mentions []Mention
	Files    []Attachment
}

// Pressed is a press on a button, or a choice from a menu.
type Pressed struct{ Button ButtonID }

// Submitted is a filled-in form.
type Submitted struct {
	Form   ButtonID
	Values map[OptionName]string
	Files  []Attachment
}

// Picked is a message action used on somebody's message.
type Picked struct {
	Action MessageActionID
	Author User
	Text   string
	Files  []Attachment
}

// Installed says that the bot is in Place.Server. It gets no reply, and needs
// no responder.
type Installed struct{}

// Removed says that the bot was taken out of Place.Server. It gets no reply,
// and needs no responder.
type Removed struct{}

// Moved says that the platform has given a channel a new id, Place.Channel. It
// gets no reply, and needs no responder.
type Moved struct{ From ChannelID }

// AccountChanged says that User's account in Place.Server was deactivated or
// brought back. It gets no reply, and needs no responder.
type AccountChanged struct{ Deactivated bool }

func (Invoked) action()        {}
func (Typed) action()          {}
func (Said) action()           {}
func (Pressed) action()        {}
func (Submitted) action()      {}
func (Picked) action()         {}
func (Installed) action()      {}
func (Removed) action()        {}
func (Moved) action()          {}
func (AccountChanged) action() {}

// Mention is a user or a role named in a command.
type Mention struct {
	ID   string
	Name string
	Role bool
	// CannotPing says why the bot's ping of a role would notify nobody, and how
	// to allow it, in a sentence. It is empty if a ping works.
	CannotPing string
}

// ErrTooLarge is the error of an attachment past [MaxInput].
var ErrTooLarge = errors.New("the file is larger than 32 MiB")

// DownloadError is a file that sending again would not help with.
type DownloadError struct {
	// Advice is a sentence for the user.
	Advice string
}

func (e *DownloadError) Error() string { return "the platform withholds the file" }

// Attachment is a file that is downloaded only when the bot wants it.
type Attachment struct {
	Name string
	Size int64 // as the platform states it; 0 if it does not
	// Fetch reads the file, or fails, perhaps with [ErrTooLarge] or a [*DownloadError].
	Fetch func(context.Context) ([]byte, error)
}

// Surface is what a platform can show on one route, and how commands are
// spelt there.
type Surface struct {
	// Fits reports whether a message's body can be sent whole. The bot moves
	// text into a file until it does, so adapters never cut anything.
	Fits func(Message) bool
	// Spell gives a command as it is typed here: "/next" or "/puzzle next".
	Spell func(command string) string
	// MaxUpload is the most bytes in one file.
	MaxUpload int
	// Managers names those with [ManagerAuthority]: "somebody with Manage Channels".
	Managers string
	// AlwaysPublic is set where even a private reply is seen by the channel.
	AlwaysPublic bool
	// AlwaysPrivate is set where the platform shows even a public reply to the asker alone.
	AlwaysPrivate bool
	// Invite is the link that adds the bot to a server. It is set only where the
	// bot is a guest.
	Invite string
}

// IsGuest reports whether the bot is no member here, and was brought by somebody
// who added it to their account. It can then reply, and do nothing else.
func (s Surface) IsGuest() bool { return s.Invite != "" }

// A Responder carries the replies to one request. The bot never calls it from
// two goroutines at once, and makes its first call within two seconds.
type Responder interface {
	// Defer acknowledges the request ahead of slow work. It is called once at
	// most, before any reply.
	Defer(context.Context, Audience) error
	// Progress shows a line of plain text after Defer, until a reply replaces
	// it. Where a reply cannot be edited, only the first is shown.
	Progress(context.Context, string) error
	// Send replies, up to three times. The audience given here wins over the
	// deferred one: an error after a public Defer stays private.
	Send(context.Context, Audience, Message) error
	// OpenForm is the first and only call, and answers only an [Invoked],
	// [Typed], [Pressed] or [Picked] action.
	OpenForm(context.Context, Form) error
}
