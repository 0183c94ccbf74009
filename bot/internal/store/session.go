package store

import (
	"context"
	"database/sql"
	"database/sql/driver"
	"fmt"
	"time"
)

// runner is a database, a connection or a transaction.
type runner interface {
	ExecContext(ctx context.Context, query string, args ...any) (sql.Result, error)
	QueryContext(ctx context.Context, query string, args ...any) (*sql.Rows, error)
}

// session runs the statements of one use case. The first failure sticks and
// turns the rest into no-ops, so a use case reads as its statements alone.
type session struct {
	ctx context.Context
	db  runner
	err error
}

// run runs a use case. A database failure wins over whatever the use case made
// of the empty results that followed it.
func run(ctx context.Context, db runner, useCase func(*session) error) error {
	q := &session{ctx: ctx, db: db}
	if err := useCase(q); q.err == nil {
		return err
	}
	return unavailable(q.err)
}

func unavailable(err error) error {
	if err == nil {
		return nil
	}
	return fmt.Errorf("%w: %w", ErrUnavailable, err)
}

// exec runs a statement, and reports whether it changed any row.
func (q *session) exec(statement string, args ...any) bool {
	if q.bind(args); q.err != nil {
		return false
	}
	var result sql.Result
	if result, q.err = q.db.ExecContext(q.ctx, statement, args...); q.err != nil {
		return false
	}
	var changed int64
	changed, q.err = result.RowsAffected()
	return changed > 0
}

// bind reduces arguments to integers and strings, which both drivers treat alike.
func (q *session) bind(args []any) {
	for i := 0; i < len(args) && q.err == nil; i++ {
		if t, ok := args[i].(time.Time); ok {
			args[i] = instant(t)
		}
		args[i], q.err = driver.DefaultParameterConverter.ConvertValue(args[i])
	}
}

// fields gives the places in a T where a row's columns go.
type fields[T any] func(*T) []any

// column is the fields of a row with one column.
func column[T any](value *T) []any { return []any{value} }

// all returns every row of a query.
func all[T any](q *session, into fields[T], query string, args ...any) []T {
	if q.bind(args); q.err != nil {
		return nil
	}
	rows, err := q.db.QueryContext(q.ctx, query, args...)
	if err != nil {
		q.err = err
		return nil
	}
	defer rows.Close()
	var found []T
	for rows.Next() {
		var value T
		if q.err = rows.Scan(into(&value)...); q.err != nil {
			return nil
		}
		found = append(found, value)
	}
	q.err = rows.Err()
	return found
}

// one returns a query's first row, or [ErrNotFound].
func one[T any](q *session, into fields[T], query string, args ...any) (value T, err error) {
	found := all(q, into, query, args...)
	if len(found) == 0 {
		return value, ErrNotFound
	}
	return found[0], nil
}

// readAll is a use case that is a single query.
func readAll[T any](ctx context.Context, db engine, into fields[T], query string, args ...any) (found []T, err error) {
	err = db.read(ctx, func(q *session) error {
		found = all(q, into, query, args...)
		return nil
	})
	return found, err
}

// readOne is a use case that is a single query for one row.
func readOne[T any](ctx context.Context, db engine, into fields[T], query string, args ...any) (value T, err error) {
	err = db.read(ctx, func(q *session) error {
		value, err = one(q, into, query, args...)
		return err
	})
	return value, err
}

// change is a use case that is a single statement. It fails with ifNone, which
// may be nil, when no row changes.
func change(ctx context.Context, db engine, ifNone error, statement string, args ...any) error {
	return db.write(ctx, func(q *session) error {
		if !q.exec(statement, args...) {
			return ifNone
		}
		return nil
	})
}

// instant is a time kept as Unix milliseconds, with 0 for the zero time.
type instant time.Time

func (t instant) Value() (driver.Value, error) {
	if time.Time(t).IsZero() {
		return int64(0), nil
	}
	return time.Time(t).UnixMilli(), nil
}

func (t *instant) Scan(column any) error {
	millis, ok := column.(int64)
	if !ok {
		return fmt.Errorf("a time is stored as %T", column)
	}
	*t = instant{}
	if millis != 0 {
		*t = instant(time.UnixMilli(millis).UTC())
	}
	return nil
}
