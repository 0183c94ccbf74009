package store

import (
	"context"
	"slices"
	"time"

	"github.com/rollbot/rollbot/bot/chat"
)

const inServer = `channel IN (SELECT id FROM channels WHERE server = $1)`

// RemovedFromServer is why a removed server's dailies are paused.
var RemovedFromServer = Failure{Cause: "I was removed from this server.", Advice: "Invite me again."}

// NewServer returns a server's key.
func NewServer(platform chat.PlatformID, server chat.ServerID) Server {
	return ChannelAt(chat.Place{Platform: platform, Server: server}).Server()
}

// lockServer makes installing and removing run in turn.
func (q *session) lockServer(server Server) { q.db.lock("server " + string(server)) }

// RemoveServer pauses a server's dailies until it is restored, and starts the
// wait after which its data is deleted. It spares one that has an installation.
func (s *Store) RemoveServer(ctx context.Context, server Server, why Failure, now time.Time) error {
	return s.removeServer(ctx, server, time.Time{}, why, now)
}

// removeServer spares a server that was installed after a time.
func (s *Store) removeServer(ctx context.Context, server Server, installedBy time.Time, why Failure, now time.Time) error {
	return s.write(ctx, func(q *session) error {
		q.lockServer(server)
		q.exec(`DELETE FROM installations WHERE server = $1 AND installed_at <= $2`, server, installedBy)
		if _, err := one(q, column[Server], `SELECT server FROM installations WHERE server = $1`, server); err == nil {
			return nil
		}
		q.exec(`INSERT INTO removals (server, removed_at) VALUES ($1, $2) ON CONFLICT DO NOTHING`, server, now)
		q.exec(`UPDATE dailies SET failure = $2, mend = $3, next_at = $4, upcoming = '', revision = revision + 1
			WHERE state = 'on' AND `+inServer, server, why.Cause, why.Advice, forever)
		return nil
	})
}

// RestoreServer undoes [Store.RemoveServer], if the server was removed.
func (s *Store) RestoreServer(ctx context.Context, server Server, now time.Time) error {
	// Look before taking the write lock: every server is announced at each connection.
	if waiting, err := readOne(ctx, s, column[int], `SELECT count(*) FROM removals WHERE server = $1`, server); waiting == 0 {
		return err
	}
	return s.write(ctx, func(q *session) error {
		q.restoreServer(server, now)
		return nil
	})
}

func (q *session) restoreServer(server Server, now time.Time) {
	q.exec(`DELETE FROM removals WHERE server = $1`, server)
	q.exec(`UPDATE dailies SET failure = '', mend = '', failing_since = 0, next_at = $2, revision = revision + 1
		WHERE next_at = $3 AND `+inServer, server, now, forever)
	for _, channel := range all(q, column[Channel], `SELECT channel FROM dailies WHERE `+inServer, server) {
		q.wake(channel, now)
	}
}

// AwaitsServer reports whether a daily is paused until its server is restored.
func (d Daily) AwaitsServer() bool { return d.NextAt.Equal(forever) }

// Membership is what the store believes of a server.
type Membership struct {
	Server  Server
	Removed bool
}

// Memberships returns a platform's servers that were removed, have an installation
// or have had a round. Any other may have the commands without the bot, so it is
// listed only while it has no puzzle to lose.
func (s *Store) Memberships(ctx context.Context, platform string) ([]Membership, error) {
	servers, err := readAll(withLongTimeout(ctx), s, func(m *Membership) []any { return []any{&m.Server, &m.Removed} },
		`SELECT server, server IN (SELECT server FROM removals)
		FROM (SELECT server FROM visits WHERE server NOT LIKE '%//%' -- a direct conversation
			EXCEPT SELECT server FROM channels c WHERE EXISTS (SELECT 1 FROM puzzles WHERE channel = c.id)
			UNION SELECT server FROM channels WHERE last_number > 0 AND server <> id
			UNION SELECT server FROM removals UNION SELECT server FROM installations) known`)
	return slices.DeleteFunc(servers, func(m Membership) bool { return Channel(m.Server).platform() != platform }), err
}

// SetDeactivated records whether a player's account in a server is closed.
func (s *Store) SetDeactivated(ctx context.Context, server Server, player Player, deactivated bool) error {
	// Look before writing: every edit of anybody's profile is reported.
	const differs = ` WHERE server = $1 AND player = $2 AND deactivated <> $3`
	if rows, err := readOne(ctx, s, column[int], `SELECT count(*) FROM names`+differs, server, player, boolToInt(deactivated)); rows == 0 {
		return err
	}
	return change(ctx, s, nil, `UPDATE names SET deactivated = $3`+differs, server, player, boolToInt(deactivated))
}

// Account is what the store believes of a player who has a name in a server.
type Account struct {
	Server      Server
	Player      Player
	Deactivated bool
}

// Accounts returns a platform's players.
func (s *Store) Accounts(ctx context.Context, platform string) ([]Account, error) {
	return readAll(withLongTimeout(ctx), s, func(a *Account) []any { return []any{&a.Server, &a.Player, &a.Deactivated} },
		`SELECT server, player, deactivated > 0 FROM names WHERE player LIKE $1`, platform+"/%")
}
