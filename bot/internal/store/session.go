package store

import (
	"context"
	"database/sql/driver"
	"fmt"
	"time"
)

// A runner takes statements to a database.
type runner interface {
	// send may hold a statement back, to travel with the next that is waited for.
	send(ctx context.Context, statement string, args []any) error
	exec(ctx context.Context, statement string, args []any) (changed int64, err error)
	query(ctx context.Context, query string, args []any, each func(row) error) error
	// lock has the transactions that name a key run in turn.
	lock(key string)
}

type row interface{ Scan(into ...any) error }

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

// exec runs a statement, without waiting for it where that saves a round trip.
func (q *session) exec(statement string, args ...any) {
	if q.bind(args); q.err == nil {
		q.err = q.db.send(q.ctx, statement, args)
	}
}

// changes runs a statement, and reports whether it changed any row.
func (q *session) changes(statement string, args ...any) bool {
	var changed int64
	if q.bind(args); q.err == nil {
		changed, q.err = q.db.exec(q.ctx, statement, args)
	}
	return changed > 0
}

func (q *session) bind(args []any) {
	if q.err == nil {
		q.err = bind(args)
	}
}

// bind reduces arguments to integers and strings, which both drivers treat alike.
func bind(args []any) (err error) {
	for i := 0; i < len(args) && err == nil; i++ {
		if t, ok := args[i].(time.Time); ok {
			args[i] = instant(t)
		}
		args[i], err = driver.DefaultParameterConverter.ConvertValue(args[i])
	}
	return err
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
	var found []T
	if q.err = q.db.query(q.ctx, query, args, func(r row) error {
		found = append(found, *new(T))
		return r.Scan(into(&found[len(found)-1])...)
	}); q.err != nil {
		return nil
	}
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

// A lookup is a quick query that travels with other requests'.
type lookup struct {
	query string
	args  []any
	each  func(row) error
	err   error
}

// readOne is a use case that is a quick query for one row.
func readOne[T any](ctx context.Context, db engine, into fields[T], query string, args ...any) (value T, err error) {
	found := false
	if err = unavailable(bind(args)); err == nil {
		err = db.lookUp(ctx, &lookup{query: query, args: args, each: func(r row) error {
			if found {
				return nil
			}
			err := r.Scan(into(&value)...)
			found = err == nil
			return err
		}})
	}
	if err == nil && !found {
		err = ErrNotFound
	}
	if err != nil {
		return *new(T), err
	}
	return value, nil
}

// change is a use case that is a single statement. It fails with ifNone, which
// may be nil, when no row changes.
func change(ctx context.Context, db engine, ifNone error, statement string, args ...any) error {
	return db.writeOne(ctx, func(q *session) error {
		if !q.changes(statement, args...) {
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
