package store

import (
	"context"
	"database/sql"
	"embed"
	"io/fs"

	"github.com/pressly/goose/v3"
)

// schemaVersion is the number of the last migration. A released migration is
// never edited: add another.
const schemaVersion = 4

//go:embed migrations/*.sql
var migrations embed.FS

func applyMigrations(ctx context.Context, dialect goose.Dialect, db *sql.DB) error {
	files, err := fs.Sub(migrations, "migrations")
	if err != nil {
		return err
	}
	provider, err := goose.NewProvider(dialect, db, files, goose.WithTableName("schema_versions"))
	if err != nil {
		return err
	}
	_, err = provider.Up(ctx)
	return err
}

// readVersion returns the schema's version. It takes the query that counts
// tables named schema_versions, since goose would create a missing one.
func readVersion(ctx context.Context, db *sql.DB, countTables string) (version int64, err error) {
	var tables int
	if err := db.QueryRowContext(ctx, countTables).Scan(&tables); err != nil || tables == 0 {
		return 0, err
	}
	err = db.QueryRowContext(ctx, `SELECT coalesce(max(version_id), 0) FROM schema_versions`).Scan(&version)
	return version, err
}
