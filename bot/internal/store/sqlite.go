package store

import (
	"cmp"
	"context"
	"database/sql"
	"errors"
	"fmt"
	"io/fs"
	"net/url"
	"os"
	"time"

	"github.com/pressly/goose/v3"
	sqlitedriver "modernc.org/sqlite"
	sqlitecodes "modernc.org/sqlite/lib"
)

const (
	// The pragmas are in the address so that every connection gets them.
	sqlitePragmas = "?_pragma=busy_timeout(4000)&_pragma=foreign_keys(1)&_pragma=synchronous(FULL)&_pragma=secure_delete(FAST)"
	// writerPragmas lets the writer look at its callers' deadlines while another process
	// holds the lock, and keeps its savepoints and the indexes' busy pages off the disk.
	writerPragmas = `PRAGMA busy_timeout = 100; PRAGMA temp_store = MEMORY; PRAGMA cache_size = -8192; PRAGMA wal_autocheckpoint = 4000`
	// sqliteConnections is the writer's, the look-ups' and two for longer reads.
	sqliteConnections = 4
	// commitGap spaces commits once transactions overlap. Each commit flushes
	// the disk and empties every reader's cache, so fewer are cheaper.
	commitGap = 16 * time.Millisecond
)

// sqlite has one writer. Transactions that arrive while it waits for the disk
// are committed together, so that a flush serves many of them.
type sqlite struct {
	path    string
	db      *sql.DB
	readers *prepared
	writer  *connection
	finder  *connection
	commits *batcher[*transaction]
	lookups *batcher[*lookup]
	breaker breaker // for writes only, since a lock does not stop readers
	damage  scanner
}

// A connection is kept out of the pool, so that a transaction can span use cases.
type connection struct {
	prepared
	conn *sql.Conn
}

func (c *connection) close() error { return errors.Join(c.prepared.close(), c.conn.Close()) }

// transact runs statements in a transaction, which ends even if they panic.
func (c *connection) transact(begin string, statements func(*session)) (err error) {
	committed := false
	defer func() {
		if !committed {
			_ = c.send(context.Background(), `ROLLBACK`, nil) // fails if SQLite rolled back by itself
		}
	}()
	err = run(context.Background(), c, func(q *session) error {
		q.exec(begin)
		statements(q)
		q.exec(`COMMIT`)
		return nil
	})
	committed = err == nil
	return err
}

type transaction struct {
	useCase func(*session) error
	err     error
}

func sqliteAddress(path, options string) string { return "file:" + url.PathEscape(path) + options }

// createPrivate makes a store's file if there is none. It holds the secret, and
// tomorrow's puzzles.
func createPrivate(path string) error {
	file, err := os.OpenFile(path, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o600)
	if errors.Is(err, fs.ErrExist) {
		return nil
	} else if err != nil {
		return fmt.Errorf("make the store: %w", err)
	}
	return file.Close()
}

// hasCode reports whether an error has one of SQLite's primary result codes.
func hasCode(err error, code int) bool {
	failure, ok := errors.AsType[*sqlitedriver.Error](err)
	return ok && failure.Code()&0xff == code
}

func orDamaged(err error) error {
	if hasCode(err, sqlitecodes.SQLITE_CORRUPT) || hasCode(err, sqlitecodes.SQLITE_NOTADB) {
		return fmt.Errorf("%w: %w", ErrDamaged, err)
	}
	return err
}

// lockSQLite relies on every connection to a file in WAL mode holding a shared
// lock for as long as it is open.
func lockSQLite(ctx context.Context, path string) (*sql.DB, error) {
	if err := createPrivate(path); err != nil {
		return nil, err
	}
	db, err := sql.Open("sqlite", sqliteAddress(path, "?_pragma=locking_mode(EXCLUSIVE)&_pragma=foreign_keys(1)"))
	if err != nil {
		return nil, err
	}
	db.SetMaxOpenConns(1)
	if _, err = db.ExecContext(ctx, `BEGIN EXCLUSIVE; COMMIT`); hasCode(err, sqlitecodes.SQLITE_BUSY) {
		err = ErrInUse
	}
	if err != nil {
		return nil, errors.Join(orDamaged(err), db.Close())
	}
	return db, nil
}

func reserve(db *sql.DB, pragmas string) (*connection, error) {
	conn, err := db.Conn(context.Background())
	if err != nil {
		return nil, err
	}
	if _, err := conn.ExecContext(context.Background(), pragmas); err != nil {
		return nil, errors.Join(err, conn.Close())
	}
	return &connection{prepared{prepare: conn.PrepareContext}, conn}, nil
}

func openSQLite(path string) (*sqlite, error) {
	if err := createPrivate(path); err != nil {
		return nil, err
	}
	db, err := sql.Open("sqlite", sqliteAddress(path, sqlitePragmas))
	if err != nil {
		return nil, err
	}
	db.SetMaxOpenConns(sqliteConnections)
	db.SetMaxIdleConns(sqliteConnections)
	s := &sqlite{path: path, db: db, readers: &prepared{prepare: db.PrepareContext}}
	if s.writer, err = reserve(db, writerPragmas); err != nil {
		return nil, errors.Join(fmt.Errorf("open the store %s: %w", path, orDamaged(err)), db.Close())
	}
	if s.finder, err = reserve(db, `PRAGMA query_only = 1`); err != nil {
		return nil, errors.Join(err, s.writer.close(), db.Close())
	}
	s.commits, s.lookups = newBatcher(commitGap, s.commit), newBatcher(lookupGap, s.find)
	s.breaker.timeout = callTimeout
	s.breaker.probe = func(ctx context.Context) error { return s.writeWhenFree(ctx, func(*session) error { return nil }) }
	s.damage.scan = func(ctx context.Context) error {
		if err := checkFile(ctx, path, "quick_check"); !hasCode(err, sqlitecodes.SQLITE_BUSY) {
			return err
		}
		return nil // A lock passes, and a write shows it anyway.
	}
	return s, nil
}

func (s *sqlite) verify(ctx context.Context) error { return checkFile(ctx, s.path, "integrity_check") }

func (s *sqlite) fault() error { return s.damage.result() }

func (s *sqlite) pool() *sql.DB { return s.db }

func (s *sqlite) close() error {
	s.breaker.closed.Store(true)
	s.damage.stop()
	defer s.commits.hold()()
	defer s.lookups.hold()()
	return errors.Join(s.writer.close(), s.finder.close(), s.readers.close(), s.db.Close())
}

func (s *sqlite) version(ctx context.Context) (int64, error) {
	version, err := readVersion(ctx, s.db, `SELECT count(*) FROM sqlite_master WHERE name = 'schema_versions'`)
	if err != nil {
		return 0, fmt.Errorf("read the store %s: %w", s.path, orDamaged(err))
	}
	return version, nil
}

func (s *sqlite) migrate(ctx context.Context) error {
	// The journal mode is kept in the file, so it waits for the version check.
	if _, err := s.db.ExecContext(ctx, `PRAGMA journal_mode = WAL`); err != nil {
		return err
	}
	return applyMigrations(ctx, goose.DialectSQLite3, s.db)
}

// read is not cancelled: its queries are short, and the driver would start a
// goroutine to watch each.
func (s *sqlite) read(ctx context.Context, useCase func(*session) error) error {
	return run(context.WithoutCancel(ctx), s.readers, useCase)
}

func (s *sqlite) lookUp(ctx context.Context, l *lookup) error {
	return cmp.Or(s.lookups.do(ctx, l), l.err)
}

// find takes the file's read lock once for a batch, which began after each was asked for.
func (s *sqlite) find(batch []*lookup) error {
	return s.finder.transact(`BEGIN`, func(q *session) {
		for _, l := range batch {
			l.err = unavailable(s.finder.query(q.ctx, l.query, l.args, l.each))
		}
	})
}

func (s *sqlite) write(ctx context.Context, useCase func(*session) error) error {
	return s.breaker.do(ctx, func(ctx context.Context) error { return s.writeWhenFree(ctx, useCase) })
}

func (s *sqlite) writeOne(ctx context.Context, useCase func(*session) error) error {
	return s.write(ctx, useCase)
}

// writeWhenFree waits for another process's lock. Only BEGIN can find the store
// busy, so no use case runs twice.
func (s *sqlite) writeWhenFree(ctx context.Context, useCase func(*session) error) error {
	for {
		t := &transaction{useCase: useCase}
		if err := cmp.Or(s.commits.do(ctx, t), t.err); !hasCode(err, sqlitecodes.SQLITE_BUSY) || ctx.Err() != nil {
			return err
		}
	}
}

// commit runs each use case under a savepoint, so that it fails alone.
func (s *sqlite) commit(batch []*transaction) error {
	return s.writer.transact(`BEGIN IMMEDIATE`, func(q *session) {
		for _, t := range batch {
			q.exec(`SAVEPOINT use_case`)
			if q.err == nil {
				t.err = run(q.ctx, s.writer, t.useCase)
			}
			if t.err != nil {
				// A full disk ends the whole transaction, and is the better thing to report.
				if q.exec(`ROLLBACK TO use_case`); q.err != nil {
					q.err = errors.Join(t.err, q.err)
				}
			}
			q.exec(`RELEASE use_case`)
		}
	})
}
