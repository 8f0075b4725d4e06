-- Each version that a contest has had of its plug-in game. The latest is named in its conditions.
CREATE TABLE contest_games (
    contest TEXT NOT NULL REFERENCES contests ON DELETE CASCADE,
    -- The package in `files`
    sha256 TEXT NOT NULL,
    -- In how many games the referee has failed, and the latest message
    failures BIGINT NOT NULL,
    latest_failure TEXT NOT NULL,
    PRIMARY KEY (contest, sha256)
);
