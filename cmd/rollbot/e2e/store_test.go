package e2e

import (
	"database/sql"
	"net/url"
	"strings"
)

// connect opens the world's store behind the bot's back.
func (w *world) connect() *sql.DB {
	w.t.Helper()
	driver, source := "sqlite", "file:"+url.PathEscape(w.databaseURL)+"?_pragma=busy_timeout(60000)&_txlock=immediate"
	if strings.HasPrefix(w.databaseURL, "postgres") {
		driver, source = "pgx", w.databaseURL
	}
	db, err := sql.Open(driver, source)
	must(w.t, err)
	w.t.Cleanup(func() { db.Close() })
	return db
}

// store is a connection that lasts until [world.disconnect].
func (w *world) store() *sql.DB {
	if w.db == nil {
		w.db = w.connect()
	}
	return w.db
}

// disconnect is for a store that is about to stop or move, or to be recovered
// from its files alone.
func (w *world) disconnect() {
	must(w.t, w.store().Close())
	w.db = nil
}

func (w *world) edit(statement string, args ...any) {
	w.t.Helper()
	_, err := w.store().ExecContext(w.t.Context(), statement, args...)
	must(w.t, err)
}

// lookUp returns the one value that a query selects.
func lookUp[T any](w *world, query string, args ...any) (value T) {
	w.t.Helper()
	must(w.t, w.store().QueryRowContext(w.t.Context(), query, args...).Scan(&value))
	return value
}
