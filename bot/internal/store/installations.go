package store

import (
	"context"
	"errors"
	"time"

	"github.com/rollbot/rollbot/bot/chat"
)

// Installations implements [chat.Installations].
type Installations struct {
	Store    *Store
	Platform chat.PlatformID
	Now      func() time.Time
}

// selectInstallation leaves the platform, $1, out of the server's key.
const selectInstallation = `SELECT substr(server, length($1) + 2), bot_user, token, installed_at FROM installations `

func installationFields(i *chat.Installation) []any {
	return []any{&i.Server, &i.Bot, &i.EncryptedToken, (*instant)(&i.At)}
}

// stateKey files a used state among the deliveries, which outlast it.
func (in Installations) stateKey(state string) string {
	return string(in.Platform) + "/state/" + derivedID(state)
}

// Get returns a server's installation.
func (in Installations) Get(ctx context.Context, server chat.ServerID) (chat.Installation, error) {
	found, err := readOne(ctx, in.Store, installationFields, selectInstallation+`WHERE server = $2`, in.Platform, NewServer(in.Platform, server))
	if errors.Is(err, ErrNotFound) {
		err = chat.ErrNotInstalled
	}
	return found, err
}

// All returns the platform's installations.
func (in Installations) All(ctx context.Context) ([]chat.Installation, error) {
	return readAll(ctx, in.Store, installationFields, selectInstallation+`WHERE server LIKE $1 || '/%' ORDER BY server`, in.Platform)
}

// CheckState fails if a state has been used.
func (in Installations) CheckState(ctx context.Context, state string) error {
	uses, err := readOne(ctx, in.Store, column[int], `SELECT count(*) FROM deliveries WHERE id = $1`, in.stateKey(state))
	if uses > 0 {
		return chat.ErrStateUsed
	}
	return err
}

// Add stores an installation, and restores its server.
func (in Installations) Add(ctx context.Context, i chat.Installation, state string) error {
	server, now := NewServer(in.Platform, i.Server), in.Now()
	return in.Store.write(ctx, func(q *session) error {
		if !q.changes(`INSERT INTO deliveries (id, seen_at) VALUES ($1, $2) ON CONFLICT DO NOTHING`, in.stateKey(state), now) {
			return chat.ErrStateUsed
		}
		q.lockServer(server)
		q.exec(`INSERT INTO installations (server, bot_user, token, installed_at) VALUES ($1, $2, $3, $4)
			ON CONFLICT (server) DO UPDATE SET bot_user = $2, token = $3, installed_at = $4`, server, i.Bot, i.EncryptedToken, i.At)
		q.restoreServer(server, now)
		return nil
	})
}

// Remove deletes an installation and removes its server, unless it was installed after a time.
func (in Installations) Remove(ctx context.Context, server chat.ServerID, installedBy time.Time) error {
	return in.Store.removeServer(ctx, NewServer(in.Platform, server), installedBy, RemovedFromServer, in.Now())
}

// OpenUnchanged opens a store as it is, to read its installations. It fails with
// [ErrNoStore] if the store is still to be made or migrated.
func OpenUnchanged(ctx context.Context, url string) (*Store, error) {
	const firstWithInstallations = 4
	db, version, err := existing(ctx, url)
	if err != nil {
		return nil, err
	}
	if version < firstWithInstallations {
		return nil, errors.Join(ErrNoStore, db.close())
	}
	return &Store{engine: db}, nil
}
