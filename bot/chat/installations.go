package chat

import (
	"context"
	"errors"
	"time"
)

// Installation is a server's grant of a token, on a platform that has one for each.
type Installation struct {
	Server ServerID
	// Bot is the bot's own user there.
	Bot UserID
	// EncryptedToken can be read only by the adapter, which has the key.
	EncryptedToken string
	At             time.Time
}

// The errors of [Installations].
var (
	ErrNotInstalled = errors.New("the bot is not installed there")
	ErrStateUsed    = errors.New("the state has been used")
)

// Installations keeps one platform's installations, for every process to share.
// A server that has one does not count as removed, whatever news comes.
type Installations interface {
	// Get fails with [ErrNotInstalled] if the server has none.
	Get(context.Context, ServerID) (Installation, error)
	All(context.Context) ([]Installation, error)
	// Add stores or replaces an installation, and resumes its server's dailies.
	// It uses up an OAuth state, or fails with [ErrStateUsed].
	Add(ctx context.Context, installation Installation, state string) error
	// CheckState fails with [ErrStateUsed] if Add took the state in the last half hour.
	CheckState(ctx context.Context, state string) error
	// Remove deletes a server's installation and records its removal, unless it
	// was installed after a time.
	Remove(ctx context.Context, server ServerID, installedBy time.Time) error
}
