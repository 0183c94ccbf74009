-- One schema for SQLite and PostgreSQL, so only TEXT and BIGINT are used.
-- Names ending in _at hold Unix milliseconds, with 0 for "not yet".
-- Days are counted from 1 January 1970, in the channel's zone.

-- +goose Up
CREATE TABLE secrets (
    name  TEXT PRIMARY KEY,
    value TEXT NOT NULL
);

CREATE TABLE channels (
    id            TEXT PRIMARY KEY,
    server        TEXT NOT NULL,
    last_number   BIGINT NOT NULL DEFAULT 0,
    newest_puzzle TEXT NOT NULL DEFAULT ''
);
CREATE INDEX channels_by_server ON channels (server);

CREATE TABLE removals (
    server     TEXT PRIMARY KEY,
    removed_at BIGINT NOT NULL
);

CREATE TABLE names (
    server TEXT NOT NULL,
    player TEXT NOT NULL,
    name   TEXT NOT NULL,
    PRIMARY KEY (player, server)
);

CREATE TABLE settings (
    player  TEXT PRIMARY KEY,
    server  TEXT NOT NULL, -- where they were last changed
    display TEXT NOT NULL
);

CREATE TABLE puzzles (
    id         TEXT PRIMARY KEY,
    channel    TEXT NOT NULL REFERENCES channels ON DELETE CASCADE,
    board      TEXT NOT NULL, -- canonical text
    rules      TEXT NOT NULL, -- as typed options: "by:rolls hole"
    notation   TEXT NOT NULL,
    cost       BIGINT NOT NULL, -- the optimum, or -1
    moves      TEXT NOT NULL, -- a best route, as in the command line's JSON
    expires_at BIGINT NOT NULL
);
CREATE INDEX puzzles_by_channel ON puzzles (channel);
CREATE INDEX puzzles_by_expiry ON puzzles (expires_at);

CREATE TABLE verdicts (
    id       TEXT PRIMARY KEY,
    puzzle   TEXT NOT NULL REFERENCES puzzles ON DELETE CASCADE,
    player   TEXT NOT NULL,
    answer   TEXT NOT NULL,
    saved_at BIGINT NOT NULL,
    shown_at BIGINT NOT NULL DEFAULT 0
);
CREATE INDEX verdicts_by_puzzle ON verdicts (puzzle);
CREATE INDEX verdicts_by_player ON verdicts (player);

CREATE TABLE runs (
    player   TEXT NOT NULL,
    channel  TEXT NOT NULL,
    puzzle   TEXT NOT NULL REFERENCES puzzles ON DELETE CASCADE,
    step     BIGINT NOT NULL,
    saved_at BIGINT NOT NULL,
    PRIMARY KEY (player, channel)
);
CREATE INDEX runs_by_puzzle ON runs (puzzle);

CREATE TABLE games (
    id       TEXT PRIMARY KEY,
    player   TEXT NOT NULL,
    channel  TEXT NOT NULL,
    puzzle   TEXT NOT NULL REFERENCES puzzles ON DELETE CASCADE,
    round    TEXT NOT NULL, -- empty for practice
    moves    TEXT NOT NULL DEFAULT '',
    revision BIGINT NOT NULL DEFAULT 0,
    saved_at BIGINT NOT NULL
);
CREATE INDEX games_by_player ON games (player, channel);
CREATE INDEX games_by_puzzle ON games (puzzle);

CREATE TABLE dailies (
    channel        TEXT PRIMARY KEY REFERENCES channels ON DELETE CASCADE,
    platform       TEXT NOT NULL,
    revision       BIGINT NOT NULL,
    state          TEXT NOT NULL,
    minute         BIGINT NOT NULL,
    zone           TEXT NOT NULL,
    days           BIGINT NOT NULL, -- a bit each, Monday lowest
    genre          TEXT NOT NULL, -- empty for kinds in turn
    level          TEXT NOT NULL, -- empty for a rising level
    role           TEXT NOT NULL,
    opened         BIGINT NOT NULL,
    last_day       BIGINT NOT NULL,
    next_at        BIGINT NOT NULL,
    failure        TEXT NOT NULL,
    mend           TEXT NOT NULL,
    upcoming       TEXT NOT NULL, -- the next puzzle, once it is made
    upcoming_level TEXT NOT NULL
);
CREATE INDEX dailies_due ON dailies (platform, next_at) WHERE state = 'on';
CREATE INDEX dailies_unprepared ON dailies (platform, next_at) WHERE state = 'on' AND upcoming = '';

-- A round is a numbered puzzle that a channel plays: a daily or a challenge.
CREATE TABLE rounds (
    id              TEXT PRIMARY KEY,
    channel         TEXT NOT NULL REFERENCES channels ON DELETE CASCADE,
    number          BIGINT NOT NULL,
    kind            TEXT NOT NULL,
    puzzle          TEXT NOT NULL REFERENCES puzzles ON DELETE CASCADE,
    fingerprint     TEXT NOT NULL,
    level           TEXT NOT NULL,
    day             BIGINT NOT NULL,
    author          TEXT NOT NULL,
    invited         TEXT NOT NULL,
    closes_at       BIGINT NOT NULL,
    posted_at       BIGINT NOT NULL DEFAULT 0,
    cut_short_at    BIGINT NOT NULL DEFAULT 0, -- by a pause or a failure
    resent_at       BIGINT NOT NULL DEFAULT 0,
    recapped_at     BIGINT NOT NULL DEFAULT 0,
    results_at      BIGINT NOT NULL DEFAULT 0,
    results_message TEXT NOT NULL DEFAULT '',
    UNIQUE (channel, number)
);
CREATE INDEX rounds_by_day ON rounds (channel, kind, day, number);
CREATE INDEX rounds_by_fingerprint ON rounds (fingerprint);
CREATE INDEX rounds_by_puzzle ON rounds (puzzle);
CREATE INDEX challenges_by_people ON rounds (author, invited) WHERE kind = 'challenge';

CREATE TABLE scores (
    round     TEXT NOT NULL REFERENCES rounds ON DELETE CASCADE,
    player    TEXT NOT NULL,
    points    BIGINT NOT NULL, -- 0 until solved
    cost      BIGINT NOT NULL,
    moves     TEXT NOT NULL,
    hints     TEXT NOT NULL, -- a word for each position hinted at
    locked_at BIGINT NOT NULL,
    PRIMARY KEY (round, player)
);
CREATE INDEX scores_by_player ON scores (player);

-- Bars a player who deleted their data from scoring afresh in a round that is
-- still open. The mark is a hash, and goes when the round has closed.
CREATE TABLE forfeits (
    round TEXT NOT NULL REFERENCES rounds ON DELETE CASCADE,
    mark  TEXT NOT NULL,
    PRIMARY KEY (round, mark)
);

-- The sums of daily scores for each week, month and all time, which would take
-- too long to add up on demand.
CREATE TABLE totals (
    channel   TEXT NOT NULL REFERENCES channels ON DELETE CASCADE,
    period    TEXT NOT NULL,
    first_day BIGINT NOT NULL,
    player    TEXT NOT NULL,
    points    BIGINT NOT NULL,
    solved    BIGINT NOT NULL,
    PRIMARY KEY (channel, period, first_day, player)
);
CREATE INDEX totals_by_player ON totals (player);

CREATE TABLE outbox (
    id           TEXT PRIMARY KEY,
    platform     TEXT NOT NULL,
    round        TEXT NOT NULL REFERENCES rounds ON DELETE CASCADE,
    subject      TEXT NOT NULL,
    follows      TEXT NOT NULL, -- a row that must be gone first
    queued_at    BIGINT NOT NULL,
    due_at       BIGINT NOT NULL, -- while leased, the end of the lease
    stale_at     BIGINT NOT NULL,
    lease        TEXT NOT NULL DEFAULT '',
    attempts     BIGINT NOT NULL DEFAULT 0,
    doubts       BIGINT NOT NULL DEFAULT 0, -- attempts that may have been sent
    revision     BIGINT NOT NULL DEFAULT 0
);
CREATE INDEX outbox_due ON outbox (platform, due_at);
CREATE INDEX outbox_by_round ON outbox (round);

CREATE TABLE deliveries (
    id      TEXT PRIMARY KEY,
    seen_at BIGINT NOT NULL
);
CREATE INDEX deliveries_by_age ON deliveries (seen_at);
