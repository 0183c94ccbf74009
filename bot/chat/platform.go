package chat

import (
	"context"
	"time"
)

// Platform is what the bot needs to speak unprompted on one platform.
type Platform struct {
	ID      PlatformID
	Surface Surface
	Poster  Poster
	// Census, which may be nil, makes up for news that was missed. It is called
	// at the start and then hourly, and fails rather than give part of a list.
	Census func(context.Context) (Census, error)
	// HasLeft is for a platform whose census cannot list its people, and may be
	// nil. It reports whether somebody is known to have left a server.
	HasLeft func(context.Context, ServerID, UserID) bool
	// UseInstallations, which may be nil, is called once, before anything else. It
	// fails if the adapter cannot read them.
	UseInstallations func(context.Context, Installations) error
	// SeparateLimits is set where the bot is in many servers, each with rate limits
	// of its own. More posts are then sent at once, and only a few to any one.
	SeparateLimits bool
}

// Census is what a platform knows now.
type Census struct {
	// Servers are all those that the bot is in.
	Servers []ServerID
	// Deactivated are the people whose accounts are closed, in each server whose
	// people could be listed.
	Deactivated map[ServerID][]UserID
}

// A Poster sends what nobody asked for just now: dailies, recaps and results.
// It is safe for concurrent use, keeps to the platform's rate limits, and never
// repeats a send that may have happened. Any error but a [*PostError] means
// that it may have.
type Poster interface {
	Post(context.Context, Post) (MessageID, error)
	// Edit replaces a message with the post's.
	Edit(context.Context, MessageID, Post) error
	// Find looks in the channel's history for a post sent after a time. It
	// returns no id if the post is not there, and an error if it cannot look.
	// A look that must pause fails as [RateLimited], and may leave a bookmark.
	Find(context.Context, Post, time.Time) (MessageID, error)
}

// Post is a message to a channel. Three things stay the same on every attempt
// to send it and differ from every other post's there, so that any can find it
// again: its key, the first line of its body, and its first button's id.
type Post struct {
	Place Place
	// To, if set, gets the post as a direct message, in place of the channel.
	// The adapter ends the message with a link to the channel, which it is about.
	To UserID
	// Key is at most 25 ASCII characters, and gives no answer away.
	Key     string
	Message Message
	// Bookmark is where [Poster.Find] is to go on, if its last call left one.
	Bookmark string
}

// Failure is why a post certainly did not happen.
type Failure uint8

// The failures.
const (
	// TryLater is whatever is not known to be one of the others: an outage, a
	// token that the operator must fix, or an unknown code.
	TryLater Failure = iota
	// RateLimited is a limit or a ban that passes by waiting.
	RateLimited
	// Denied is a permission that the channel must fix.
	Denied
	// ChannelGone is a deleted or archived channel.
	ChannelGone
	// ServerGone means that the bot has been removed from the server.
	ServerGone
	// MessageGone is an edit of a deleted message.
	MessageGone
	// Rejected is a message whose text or file the platform will not take.
	Rejected
)

// PostError is a post or an edit that certainly did not happen.
type PostError struct {
	Failure Failure
	// Cause and Advice are sentences for the channel's members.
	Cause, Advice string
	// Wait is how long the platform asked for, with [RateLimited].
	Wait time.Duration
	// Bookmark is how far [Poster.Find] had come, with [RateLimited].
	Bookmark string
}

func (e *PostError) Error() string { return e.Cause }

// Finding is the result of one check of a set-up.
type Finding struct {
	Subject string // "Discord token"
	Detail  string // what was seen
	Advice  string // what to do; empty when all is well
}
