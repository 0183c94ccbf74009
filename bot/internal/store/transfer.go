package store

import (
	"context"
	"database/sql"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
)

// tables is every table, each after those that it refers to.
var tables = []string{
	"secrets", "channels", "removals", "names", "settings", "puzzles", "verdicts", "runs", "games",
	"dailies", "rounds", "scores", "forfeits", "totals", "outbox", "deliveries", "visits", "reminders", "practice", "races",
	"installations",
}

// copyBatch is the rows in one insert; PostgreSQL takes 65,535 values at most.
const copyBatch = 500

// ErrNoStore means that nothing has been stored at an address yet.
var ErrNoStore = errors.New("there is no store there yet")

// existing reaches a store that has a schema, without changing or creating it.
func existing(ctx context.Context, url string) (db engine, version int64, err error) {
	if !notAPath.MatchString(url) {
		if _, err := os.Stat(filepath.Dir(url)); err != nil {
			return nil, 0, fmt.Errorf("find the store's folder: %w", err)
		}
		if _, err := os.Stat(url); errors.Is(err, fs.ErrNotExist) {
			return nil, 0, fmt.Errorf("%s: %w", url, ErrNoStore)
		}
	}
	if db, version, err = connect(ctx, url); err == nil && version == 0 {
		return nil, 0, errors.Join(ErrNoStore, db.close())
	}
	return db, version, err
}

// lock returns a single connection that keeps every bot out of a store until it
// is closed, or [ErrInUse].
func lock(ctx context.Context, url string) (*sql.DB, error) {
	switch {
	case isPostgres(url):
		return lockPostgres(ctx, url)
	case notAPath.MatchString(url):
		return nil, errBadAddress
	}
	return lockSQLite(ctx, url)
}

// Copy copies one store into an empty one, whole or not at all. Neither may be in use.
func Copy(ctx context.Context, from, to string) error {
	source, err := lockSource(ctx, from)
	if err != nil {
		return fmt.Errorf("the source: %w", err)
	}
	defer source.Close()
	target, err := lockTarget(ctx, to)
	if err != nil {
		return fmt.Errorf("the target: %w", err)
	}
	return errors.Join(copyTables(ctx, source, target), target.Close())
}

func lockSource(ctx context.Context, url string) (*sql.DB, error) {
	db, version, err := existing(ctx, url)
	if err != nil {
		return nil, err
	}
	if err := db.close(); err != nil {
		return nil, err
	}
	if version != schemaVersion {
		return nil, errors.New("the store is from an older Rollbot: run this one on it once, then copy it")
	}
	return lock(ctx, url)
}

// lockTarget locks twice, so that a store in use is not even migrated.
func lockTarget(ctx context.Context, url string) (*sql.DB, error) {
	unused, err := lock(ctx, url)
	if err != nil {
		return nil, err
	}
	if err := unused.Close(); err != nil {
		return nil, err
	}
	migrated, err := Open(ctx, url)
	if err != nil {
		return nil, err
	}
	if err := migrated.Close(); err != nil {
		return nil, err
	}
	return lock(ctx, url)
}

func copyTables(ctx context.Context, from, to *sql.DB) error {
	snapshot, err := from.BeginTx(ctx, &sql.TxOptions{Isolation: sql.LevelRepeatableRead, ReadOnly: true})
	if err != nil {
		return err
	}
	defer snapshot.Rollback() //nolint:errcheck // nothing was written
	target, err := to.BeginTx(ctx, nil)
	if err != nil {
		return err
	}
	defer target.Rollback() //nolint:errcheck // does nothing after a commit

	// Opening the target gave it a secret of its own.
	if _, err := target.ExecContext(ctx, `DELETE FROM secrets`); err != nil {
		return err
	}
	for _, table := range tables {
		var rows int
		if err := target.QueryRowContext(ctx, `SELECT count(*) FROM `+table).Scan(&rows); err != nil {
			return err
		}
		if rows > 0 {
			return errors.New("the target store is not empty, so nothing was copied")
		}
		if err := copyTable(ctx, snapshot, target, table); err != nil {
			return fmt.Errorf("copy %s: %w", table, err)
		}
	}
	return target.Commit()
}

func copyTable(ctx context.Context, from, to *sql.Tx, table string) error {
	rows, err := from.QueryContext(ctx, `SELECT * FROM `+table)
	if err != nil {
		return err
	}
	defer rows.Close()
	columns, err := rows.Columns()
	if err != nil {
		return err
	}
	row, into := make([]any, len(columns)), make([]any, len(columns))
	for i := range row {
		into[i] = &row[i]
	}
	var batch []any
	for rows.Next() {
		if err := rows.Scan(into...); err != nil {
			return err
		}
		if batch = append(batch, row...); len(batch) == copyBatch*len(columns) {
			if err := insert(ctx, to, table, columns, batch); err != nil {
				return err
			}
			batch = batch[:0]
		}
	}
	if err := rows.Err(); err != nil || len(batch) == 0 {
		return err
	}
	return insert(ctx, to, table, columns, batch)
}

func insert(ctx context.Context, to *sql.Tx, table string, columns []string, values []any) error {
	marks := make([]string, len(values))
	for i := range marks {
		marks[i] = "$" + strconv.Itoa(i+1)
	}
	var rows []string
	for row := range slices.Chunk(marks, len(columns)) {
		rows = append(rows, "("+strings.Join(row, ", ")+")")
	}
	_, err := to.ExecContext(ctx, `INSERT INTO `+table+` (`+strings.Join(columns, ", ")+`) VALUES `+strings.Join(rows, ", "), values...)
	return err
}
