package store

import (
	"context"
	"database/sql"
	"fmt"
	"strings"
	"time"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/stdlib"
	"github.com/pressly/goose/v3"
)

const (
	postgresConnections = 10
	// postgresTimeout turns a server that hangs into one that is unavailable.
	postgresTimeout = 20 * time.Second
	// migrationLock names the advisory lock under which replicas take turns to migrate.
	migrationLock = 0x726f6c6c
)

// postgres runs at READ COMMITTED. Use cases that read before they write lock
// their channel's row first; see [session.lockChannel].
type postgres struct{ db *sql.DB }

func isPostgres(url string) bool {
	return strings.HasPrefix(url, "postgres://") || strings.HasPrefix(url, "postgresql://")
}

func openPostgres(url string) (*postgres, error) {
	config, err := pgx.ParseConfig(url)
	if err != nil {
		return nil, errBadAddress // the parser's own error may quote the password
	}
	db := stdlib.OpenDB(*config)
	db.SetMaxOpenConns(postgresConnections)
	db.SetMaxIdleConns(postgresConnections)
	return &postgres{db}, nil
}

func (p *postgres) pool() *sql.DB { return p.db }
func (p *postgres) close() error  { return p.db.Close() }

func (p *postgres) version(ctx context.Context) (int64, error) {
	ctx, cancel := context.WithTimeout(ctx, postgresTimeout)
	defer cancel()
	version, err := readVersion(ctx, p.db, `SELECT count(to_regclass('schema_versions'))`)
	if err != nil {
		return 0, fmt.Errorf("reach PostgreSQL: %w", err)
	}
	return version, nil
}

// migrate takes a lock of its own, because goose creates its version table
// before it takes the one that it offers.
func (p *postgres) migrate(ctx context.Context) error {
	return p.transact(ctx, func(q *session) error {
		if q.exec(`SELECT pg_advisory_xact_lock($1)`, migrationLock); q.err != nil {
			return q.err
		}
		return applyMigrations(ctx, goose.DialectPostgres, p.db)
	})
}

func (p *postgres) read(ctx context.Context, useCase func(*session) error) error {
	ctx, cancel := context.WithTimeout(ctx, postgresTimeout)
	defer cancel()
	return run(ctx, p.db, useCase)
}

func (p *postgres) write(ctx context.Context, useCase func(*session) error) error {
	ctx, cancel := context.WithTimeout(ctx, postgresTimeout)
	defer cancel()
	return p.transact(ctx, useCase)
}

func (p *postgres) transact(ctx context.Context, useCase func(*session) error) error {
	tx, err := p.db.BeginTx(ctx, nil)
	if err != nil {
		return unavailable(err)
	}
	defer tx.Rollback() //nolint:errcheck // does nothing after a commit
	if err := run(ctx, tx, useCase); err != nil {
		return err
	}
	return unavailable(tx.Commit())
}
