package bot

import (
	"context"
	"time"
)

// Platform is what the bot needs to speak unprompted on one platform.
type Platform struct {
	ID      PlatformID
	Surface Surface
	Poster  Poster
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
	Find(context.Context, Post, time.Time) (MessageID, error)
}

// Post is a message to a channel. Two things stay the same on every attempt
// to send it and differ from every other post's there, so that either can
// find it again: its key, and the first line of its body.
type Post struct {
	Place Place
	// Key is at most 25 ASCII characters, and gives no answer away.
	Key     string
	Message Message
}

// Failure is why a post certainly did not happen.
type Failure uint8

// The failures.
const (
	// TryLater is a rate limit, a platform that could not be reached, or a
	// token that the operator must mend.
	TryLater Failure = iota
	// Denied is a permission that the channel must mend.
	Denied
	// ChannelGone is a deleted or archived channel.
	ChannelGone
	// ServerGone means that the bot has been removed from the server.
	ServerGone
	// MessageGone is an edit of a deleted message.
	MessageGone
	// Rejected is a message that the platform will never take.
	Rejected
)

// PostError is a post or an edit that certainly did not happen.
type PostError struct {
	Failure Failure
	// Cause and Mend are sentences for the channel's members.
	Cause, Mend string
	// Wait is how long the platform asked for, with [TryLater].
	Wait time.Duration
}

func (e *PostError) Error() string { return e.Cause }

// Finding is the result of one check of a set-up.
type Finding struct {
	Subject string // "Discord token"
	Detail  string // what was seen
	Mend    string // what to do; empty when all is well
}
