package store

import (
	"context"
	"database/sql"
	"errors"
	"fmt"
	"slices"
	"strings"
	"sync/atomic"
	"time"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgconn"
	"github.com/jackc/pgx/v5/stdlib"
	"github.com/pressly/goose/v3"
)

const (
	postgresConnections = 10
	// connectTimeout is longer than a call's, for a server that sleeps when idle.
	connectTimeout = 15 * time.Second
	// takeMigrationLock has replicas take turns to migrate, however long that takes.
	takeMigrationLock = `SET LOCAL idle_in_transaction_session_timeout = 0; SET LOCAL lock_timeout = 0;
		SELECT pg_advisory_xact_lock(1919904876)`
	// useLock is the keys of the advisory lock that every connection to a store
	// shares, and that a copy holds alone.
	useLock = `(1919904876, hashtext(coalesce(current_schema(), '')))`
	// sessionLimits has the server end the transaction of a frozen replica,
	// and those that the replica has queued behind it, within [callTimeout].
	sessionLimits = `SET idle_in_transaction_session_timeout = '2s'; SET lock_timeout = '3s'`
	// planOnce spares each connection five more plans of every statement. Ours go by
	// keys, so their values hardly matter, and a join takes longer to plan than to run.
	// A plan made for an empty table must still use its index in a rush. Where
	// there is none, the price put on a scan would turn the compiler on.
	planOnce = `SET plan_cache_mode = force_generic_plan; SET enable_seqscan = off; SET jit = off`
	// batchTimeout leaves the look-ups of a stuck batch the time to ask again alone.
	batchTimeout = callTimeout / 4
	// faultMemory is how long a full disk or a damaged page counts against readiness.
	faultMemory = 30 * time.Second
)

// storageFaults are the codes disk_full, io_error, data_corrupted and index_corrupted.
var storageFaults = []string{"53100", "58030", "XX001", "XX002"}

// postgres runs at READ COMMITTED. Use cases that read before they write lock
// their channel's row first; see [session.lockChannel].
type postgres struct {
	db        *sql.DB
	lookups   *batcher[*lookup]
	breaker   breaker
	lastFault atomic.Pointer[storageFault]
}

type storageFault struct {
	err error
	at  time.Time
}

func isPostgres(url string) bool {
	return strings.HasPrefix(url, "postgres://") || strings.HasPrefix(url, "postgresql://")
}

// postgresPool runs a function on each new connection.
func postgresPool(url string, size int, afterConnect func(context.Context, *pgx.Conn) error) (*sql.DB, error) {
	config, err := pgx.ParseConfig(url)
	if err != nil {
		return nil, errBadAddress // the parser's own error may quote the password
	}
	db := stdlib.OpenDB(*config, stdlib.OptionAfterConnect(func(ctx context.Context, conn *pgx.Conn) error {
		if err := afterConnect(ctx, conn); err != nil {
			return errors.Join(err, conn.Close(ctx))
		}
		return nil
	}))
	db.SetMaxOpenConns(size)
	db.SetMaxIdleConns(size)
	return db, nil
}

func openPostgres(url string) (*postgres, error) {
	db, err := postgresPool(url, postgresConnections, func(ctx context.Context, conn *pgx.Conn) error {
		_, err := conn.Exec(ctx, `SELECT pg_advisory_lock_shared`+useLock+`; `+sessionLimits+`; `+planOnce)
		return err
	})
	if err != nil {
		return nil, err
	}
	probe := func(ctx context.Context) error { return unavailable(db.PingContext(ctx)) }
	p := &postgres{db: db, breaker: breaker{timeout: callTimeout, probe: probe}}
	p.lookups = newBatcher(lookupGap, p.findTogether)
	return p, nil
}

// lockPostgres tries for a second, since a connection's locks outlive its
// closing by a moment. Queueing for the lock would hold up a running bot.
func lockPostgres(ctx context.Context, url string) (*sql.DB, error) {
	db, err := postgresPool(url, 1, func(ctx context.Context, conn *pgx.Conn) error {
		for range 20 {
			var locked bool
			if err := conn.QueryRow(ctx, `SELECT pg_try_advisory_lock`+useLock).Scan(&locked); err != nil || locked {
				return err
			}
			time.Sleep(50 * time.Millisecond)
		}
		return ErrInUse
	})
	if err != nil {
		return nil, err
	}
	ctx, cancel := context.WithTimeout(ctx, connectTimeout)
	defer cancel()
	if err := db.PingContext(ctx); err != nil {
		return nil, errors.Join(err, db.Close())
	}
	return db, nil
}

func (p *postgres) pool() *sql.DB { return p.db }

func (p *postgres) close() error {
	p.breaker.closed.Store(true)
	return p.db.Close()
}

func (p *postgres) version(ctx context.Context) (int64, error) {
	ctx, cancel := context.WithTimeout(ctx, connectTimeout)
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
	// An ordinary start must not wait for a replica that froze with the lock.
	if version, err := p.version(ctx); err != nil || version == schemaVersion {
		return err
	}
	turn, err := p.db.BeginTx(ctx, nil)
	if err != nil {
		return err
	}
	defer turn.Rollback() //nolint:errcheck // it holds only the lock
	if _, err := turn.ExecContext(ctx, takeMigrationLock); err != nil {
		return err
	}
	return applyMigrations(ctx, goose.DialectPostgres, p.db)
}

func (p *postgres) checkCreatable(ctx context.Context) error {
	err := p.write(ctx, func(q *session) error {
		table := "test_" + randomID()
		q.exec(`CREATE TABLE ` + table + ` (id BIGINT)`)
		q.exec(`DROP TABLE ` + table)
		return nil
	})
	if refusal, ok := errors.AsType[*pgconn.PgError](err); ok {
		return &UnusableError{Failure{
			"Tables cannot be made in the database: " + refusal.Message + ".",
			"Use a writable database that this user owns: ALTER DATABASE name OWNER TO user.",
		}}
	}
	return err
}

// verify finds the pages that PostgreSQL itself knows to be bad.
func (p *postgres) verify(ctx context.Context) error {
	return p.read(ctx, func(q *session) error {
		for _, table := range all(q, column[string], `SELECT tablename FROM pg_tables WHERE schemaname = current_schema()`) {
			if slices.Contains(tables, table) {
				all(q, column[int], `SELECT count(t.*) FROM `+table+` t`)
			}
		}
		return nil
	})
}

func (p *postgres) fault() error {
	if last := p.lastFault.Load(); last != nil && time.Since(last.at) < faultMemory {
		return last.err
	}
	return nil
}

// guard notes a storage fault, which may spare the table that a probe writes to.
func (p *postgres) guard(ctx context.Context, call func(context.Context) error) error {
	err := p.breaker.do(ctx, call)
	if failure, ok := errors.AsType[*pgconn.PgError](err); ok && slices.Contains(storageFaults, failure.Code) {
		p.lastFault.Store(&storageFault{err, time.Now()})
	}
	return err
}

func (p *postgres) lend(ctx context.Context, work func(context.Context, *pipeline) error) error {
	conn, err := p.db.Conn(ctx)
	if err != nil {
		return unavailable(err)
	}
	defer conn.Close()
	return conn.Raw(func(raw any) error { return work(ctx, &pipeline{conn: raw.(*stdlib.Conn).Conn()}) })
}

func (p *postgres) call(ctx context.Context, work func(context.Context, *pipeline) error) error {
	return p.guard(ctx, func(ctx context.Context) error { return p.lend(ctx, work) })
}

func (p *postgres) read(ctx context.Context, useCase func(*session) error) error {
	return p.call(ctx, func(ctx context.Context, db *pipeline) error { return run(ctx, db, useCase) })
}

// lookUp asks again alone if its batch fails, since one query or connection fails them all.
func (p *postgres) lookUp(ctx context.Context, l *lookup) error {
	return p.guard(ctx, func(ctx context.Context) error {
		if p.lookups.do(ctx, l) == nil {
			return nil
		}
		return p.find(ctx, l)
	})
}

func (p *postgres) findTogether(batch []*lookup) error {
	ctx, cancel := context.WithTimeout(context.Background(), batchTimeout)
	defer cancel()
	return p.find(ctx, batch...)
}

func (p *postgres) find(ctx context.Context, lookups ...*lookup) error {
	return p.lend(ctx, func(ctx context.Context, db *pipeline) error {
		for _, l := range lookups {
			db.ask(l.query, l.args, l.each)
		}
		return unavailable(db.flush(ctx))
	})
}

func (p *postgres) write(ctx context.Context, useCase func(*session) error) error {
	return p.call(ctx, func(ctx context.Context, db *pipeline) error { return db.transact(ctx, useCase) })
}

func (p *postgres) writeOne(ctx context.Context, useCase func(*session) error) error {
	return p.call(ctx, func(ctx context.Context, db *pipeline) error {
		err := run(ctx, db, useCase)
		if err == nil && db.waiting.Len() > 0 {
			err = unavailable(db.flush(ctx))
		}
		return orUnconfirmed(err)
	})
}
