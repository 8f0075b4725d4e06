-- Times are Unix time, and 0 stands for none.
CREATE TABLE contests (
    name TEXT PRIMARY KEY,
    created BIGINT NOT NULL,
    -- The contest.toml that the next columns were read from
    file TEXT NOT NULL,
    title TEXT NOT NULL,
    description TEXT NOT NULL,
    conditions TEXT NOT NULL,
    opens BIGINT NOT NULL,
    deadline BIGINT NOT NULL,
    final_games BIGINT NOT NULL,
    -- These two are the arena's own if they are 0
    max_bots BIGINT NOT NULL,
    budget_millis BIGINT NOT NULL,
    -- Empty if it is open to all
    join_code TEXT NOT NULL,
    -- When its final was frozen
    ended BIGINT NOT NULL
);

CREATE TABLE entrants (
    contest TEXT NOT NULL REFERENCES contests ON DELETE CASCADE,
    account_id BIGINT NOT NULL REFERENCES accounts ON DELETE CASCADE,
    joined BIGINT NOT NULL,
    extended_to BIGINT NOT NULL,
    PRIMARY KEY (contest, account_id)
);
CREATE INDEX entrants_by_account ON entrants (account_id);

-- A ladder is a game's name, or @ and a contest's. The renamed column keeps a bot's name unique on each.
ALTER TABLE bots RENAME COLUMN game TO ladder;
ALTER TABLE bots ADD COLUMN game TEXT NOT NULL DEFAULT '';
UPDATE bots SET game = ladder;
CREATE INDEX bots_by_ladder ON bots (ladder);

-- The file that the arena built it from, if it did
ALTER TABLE versions ADD COLUMN source_sha256 TEXT NOT NULL DEFAULT '';
-- JSON: its rank and rating in a frozen final. Empty if it is in none.
ALTER TABLE versions ADD COLUMN final_placing TEXT NOT NULL DEFAULT '';

-- entrant or organiser
ALTER TABLE accounts ADD COLUMN role TEXT NOT NULL DEFAULT 'entrant';

CREATE TABLE failed_builds (
    id BIGINT PRIMARY KEY,
    account_id BIGINT NOT NULL REFERENCES accounts ON DELETE CASCADE,
    ladder TEXT NOT NULL,
    bot_name TEXT NOT NULL,
    file_name TEXT NOT NULL,
    received BIGINT NOT NULL,
    messages TEXT NOT NULL
);
CREATE INDEX failed_builds_by_account ON failed_builds (account_id);

-- Submissions that have yet to be built, so that a restart loses none that was in time.
CREATE TABLE waiting_sources (
    id BIGINT PRIMARY KEY,
    account_id BIGINT NOT NULL REFERENCES accounts ON DELETE CASCADE,
    ladder TEXT NOT NULL,
    bot_name TEXT NOT NULL,
    -- The only version that it may replace, or -1 for any
    replaces BIGINT NOT NULL,
    received BIGINT NOT NULL,
    file_name TEXT NOT NULL,
    bytes BYTEA NOT NULL
);
