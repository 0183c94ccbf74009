// Package store keeps puzzles, games, schedules and scores in SQLite or
// PostgreSQL. Each method is one use case and one transaction, and all of them
// run the same queries on both.
package store

import (
	"context"
	"crypto/rand"
	"database/sql"
	"errors"
	"fmt"
	"regexp"
)

// What a use case can find in its way.
var (
	ErrNotFound = errors.New("not in the store")
	// ErrStale means that somebody else changed the thing first.
	ErrStale = errors.New("changed since it was read")
	// ErrUnavailable wraps every failure of the database itself.
	ErrUnavailable = errors.New("the store is unavailable")
	// ErrUnconfirmed comes with [ErrUnavailable] when a commit got no answer, and
	// so may have taken effect.
	ErrUnconfirmed = errors.New("the commit was not confirmed")
	// ErrInUse means that another process has the store open.
	ErrInUse = errors.New("the store is in use: stop every bot that runs on it first")
)

// UnusableError is a store that no retry will open.
type UnusableError struct{ Failure }

func (e *UnusableError) Error() string { return e.Cause + " " + e.Advice }

// notAPath matches the addresses of other drivers, which must not become the
// name of a file: they may hold a password.
var notAPath = regexp.MustCompile(`://|^file:|^:memory:|\b(host|dbname|user|password)=`)

var errBadAddress = &UnusableError{Failure{
	"The store's address cannot be read.",
	"Give a SQLite file's path, or postgres://user:password@host/database with the password percent-encoded.",
}}

// engine is what differs between the two databases.
type engine interface {
	// read runs queries that change nothing.
	read(context.Context, func(*session) error) error
	// lookUp runs a quick query, with any others that are waiting.
	lookUp(context.Context, *lookup) error
	// write runs a transaction, and returns once it is on disk.
	write(context.Context, func(*session) error) error
	// writeOne is write for a single statement, which is a transaction by itself.
	writeOne(context.Context, func(*session) error) error
	// version returns the schema's version, or 0 for an empty database.
	version(context.Context) (int64, error)
	migrate(context.Context) error
	// verify reads the whole store, to find damage.
	verify(context.Context) error
	// fault returns what is known to be wrong that a small write would not show.
	fault() error
	pool() *sql.DB
	close() error
}

// Store is an open database. It is safe for concurrent use.
type Store struct {
	engine
	secret string
}

// Open opens a SQLite file or a postgres:// URL, and brings its schema up to
// date. A store from a newer version is refused untouched.
func Open(ctx context.Context, url string) (*Store, error) {
	db, _, err := connect(ctx, url)
	if err != nil {
		return nil, err
	}
	s := &Store{engine: db}
	if err := s.prepare(ctx); err != nil {
		return nil, errors.Join(err, db.close())
	}
	return s, nil
}

// connect reaches a database and checks its version, without changing it.
func connect(ctx context.Context, url string) (db engine, version int64, err error) {
	switch {
	case isPostgres(url):
		db, err = openPostgres(url)
	case notAPath.MatchString(url):
		err = errBadAddress
	default:
		db, err = openSQLite(url)
	}
	if err != nil {
		return nil, 0, err
	}
	version, err = db.version(ctx)
	if err == nil && version > schemaVersion {
		err = &UnusableError{Failure{
			fmt.Sprintf("The store was written by a newer Rollbot: its schema is %d, and this one knows %d.", version, schemaVersion),
			"Upgrade Rollbot, or restore a backup.",
		}}
	}
	if err != nil {
		return nil, 0, errors.Join(err, db.close())
	}
	return db, version, nil
}

func (s *Store) prepare(ctx context.Context) error {
	if err := s.migrate(ctx); err != nil {
		return fmt.Errorf("migrate the store: %w", err)
	}
	return s.write(ctx, func(q *session) (err error) {
		q.exec(`INSERT INTO secrets (name, value) VALUES ('seed', $1) ON CONFLICT DO NOTHING`, rand.Text())
		s.secret, err = one(q, column[string], `SELECT value FROM secrets WHERE name = 'seed'`)
		return err
	})
}

// Secret returns the random text made at first start, which seeds the dailies.
func (s *Store) Secret() string { return s.secret }

// Close closes the database.
func (s *Store) Close() error { return s.close() }
