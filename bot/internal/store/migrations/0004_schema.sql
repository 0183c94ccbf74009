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

-- The spoiler guard lists a server's open rounds for every solve, from this index alone.
ALTER TABLE rounds ADD COLUMN server TEXT NOT NULL DEFAULT '';
UPDATE rounds SET server = (SELECT server FROM channels WHERE id = rounds.channel);
CREATE INDEX rounds_by_server ON rounds (server, closes_at, (id || ':' || substr(fingerprint, 1, 16)));
