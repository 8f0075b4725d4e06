-- What a game is rebuilt from if it cannot be played again. Games from before this table have none.
-- It stands apart from `games`, so that rating a ladder does not read it.
CREATE TABLE moves (
    batch_id BIGINT NOT NULL REFERENCES batches ON DELETE CASCADE,
    number BIGINT NOT NULL,
    bytes BYTEA NOT NULL,
    PRIMARY KEY (batch_id, number)
);
