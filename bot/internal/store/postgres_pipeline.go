package store

import (
	"context"
	"errors"
	"fmt"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgconn"
)

// A pipeline sends statements to PostgreSQL together until an answer is needed.
// A round trip costs both ends more than one of our statements does.
type pipeline struct {
	conn    *pgx.Conn
	waiting pgx.Batch
}

func (p *pipeline) send(_ context.Context, statement string, args []any) error {
	p.waiting.Queue(statement, args...)
	return nil
}

func (p *pipeline) exec(ctx context.Context, statement string, args []any) (changed int64, err error) {
	p.waiting.Queue(statement, args...).Exec(func(tag pgconn.CommandTag) error {
		changed = tag.RowsAffected()
		return nil
	})
	err = p.flush(ctx)
	return changed, err
}

func (p *pipeline) query(ctx context.Context, query string, args []any, each func(row) error) error {
	p.ask(query, args, each)
	return p.flush(ctx)
}

// ask holds a query back until the next flush.
func (p *pipeline) ask(query string, args []any, each func(row) error) {
	p.waiting.Queue(query, args...).Query(func(rows pgx.Rows) error {
		for rows.Next() {
			if err := each(rows); err != nil {
				return err
			}
		}
		return rows.Err()
	})
}

func (p *pipeline) lock(key string) {
	p.waiting.Queue(`SELECT pg_advisory_xact_lock(hashtextextended(current_schema() || $1::text, 0))`, key)
}

func (p *pipeline) flush(ctx context.Context) error {
	batch := p.waiting
	p.waiting = pgx.Batch{}
	return p.conn.SendBatch(ctx, &batch).Close()
}

// transact runs a use case between BEGIN and COMMIT.
func (p *pipeline) transact(ctx context.Context, useCase func(*session) error) error {
	defer p.rollBack(ctx)
	p.waiting.Queue(`BEGIN`)
	if err := run(ctx, p, useCase); err != nil {
		return err
	}
	p.waiting.Queue(`COMMIT`)
	return orUnconfirmed(unavailable(p.flush(ctx)))
}

// rollBack ends a transaction that is still open, or else its connection.
func (p *pipeline) rollBack(ctx context.Context) {
	const idle = 'I'
	if p.conn.PgConn().TxStatus() == idle {
		return
	}
	if _, err := p.conn.Exec(ctx, `ROLLBACK`); err != nil {
		_ = p.conn.Close(ctx) // The server rolls back either way.
	}
}

// orUnconfirmed marks a failed commit, unless it was never sent or was refused.
func orUnconfirmed(err error) error {
	refusal, answered := errors.AsType[*pgconn.PgError](err)
	if !errors.Is(err, ErrUnavailable) || pgconn.SafeToRetry(err) || answered && refusal.SeverityUnlocalized == "ERROR" {
		return err
	}
	return fmt.Errorf("%w: %w", ErrUnconfirmed, err)
}
