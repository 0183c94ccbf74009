-- +goose Up
-- The servers that have added the bot and given it a token of their own.
CREATE TABLE installations (
    server       TEXT PRIMARY KEY,
    bot_user     TEXT NOT NULL,
    token        TEXT NOT NULL, -- encrypted
    installed_at BIGINT NOT NULL
);

-- Where a look at history goes on, after a rate limit has cut it short.
ALTER TABLE outbox ADD COLUMN bookmark TEXT NOT NULL DEFAULT '';
