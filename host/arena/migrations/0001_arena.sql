-- Runs on SQLite and on PostgreSQL. A released migration never changes.

-- Every write starts by raising this, which puts writers in a line and gives each an id.
CREATE TABLE revision (value BIGINT NOT NULL);
INSERT INTO revision VALUES (0);

CREATE TABLE settings (
    name TEXT PRIMARY KEY,
    value TEXT NOT NULL
);

CREATE TABLE accounts (
    id BIGINT PRIMARY KEY,
    name TEXT NOT NULL,
    lower_name TEXT NOT NULL UNIQUE,
    password_hash TEXT NOT NULL
);

CREATE TABLE tokens (
    id BIGINT PRIMARY KEY,
    hash TEXT NOT NULL UNIQUE,
    account_id BIGINT NOT NULL REFERENCES accounts ON DELETE CASCADE,
    kind TEXT NOT NULL,
    expires BIGINT NOT NULL
);
CREATE INDEX tokens_by_account ON tokens (account_id);

CREATE TABLE files (
    sha256 TEXT PRIMARY KEY,
    size BIGINT NOT NULL,
    bytes BYTEA NOT NULL
);

CREATE TABLE bots (
    id BIGINT PRIMARY KEY,
    account_id BIGINT NOT NULL REFERENCES accounts ON DELETE CASCADE,
    game TEXT NOT NULL,
    name TEXT NOT NULL,
    UNIQUE (account_id, game, name)
);

CREATE TABLE versions (
    id BIGINT PRIMARY KEY,
    bot_id BIGINT NOT NULL REFERENCES bots ON DELETE CASCADE,
    number BIGINT NOT NULL,
    file_name TEXT NOT NULL,
    sha256 TEXT NOT NULL REFERENCES files,
    submitted BIGINT NOT NULL,
    -- active, replaced or withdrawn
    state TEXT NOT NULL,
    voids BIGINT NOT NULL,
    UNIQUE (bot_id, number)
);

-- Games among the same versions, which one worker plays in one go.
CREATE TABLE batches (
    id BIGINT PRIMARY KEY,
    -- Names the game, its settings and limits, and the ladder or final that the games count for.
    board TEXT NOT NULL,
    conditions TEXT NOT NULL,
    seed TEXT NOT NULL,
    size BIGINT NOT NULL,
    attempts BIGINT NOT NULL,
    -- waiting, done or failed
    state TEXT NOT NULL,
    millis BIGINT NOT NULL
);
CREATE INDEX batches_by_board ON batches (board);

CREATE TABLE members (
    batch_id BIGINT NOT NULL REFERENCES batches ON DELETE CASCADE,
    -- 1, 2, 4 and so on, in the order of the first game's seats
    place_bit BIGINT NOT NULL,
    version_id BIGINT NOT NULL REFERENCES versions ON DELETE CASCADE,
    PRIMARY KEY (batch_id, place_bit)
);
CREATE INDEX members_by_version ON members (version_id);

-- The truth. Ratings are derived from it, and its key lets no game count twice.
CREATE TABLE games (
    batch_id BIGINT NOT NULL REFERENCES batches ON DELETE CASCADE,
    number BIGINT NOT NULL,
    result TEXT NOT NULL,
    -- The place_bit of each member with a fault, added up
    faulted BIGINT NOT NULL,
    PRIMARY KEY (batch_id, number)
);
