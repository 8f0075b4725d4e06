-- A batch that fails is tried again for as long as it takes, so none is `failed` any more.
UPDATE batches SET state = 'waiting', attempts = 0 WHERE state = 'failed';
ALTER TABLE batches ADD COLUMN failures BIGINT NOT NULL DEFAULT 0;
ALTER TABLE batches ADD COLUMN first_failed_on TEXT NOT NULL DEFAULT '';
ALTER TABLE batches ADD COLUMN last_error TEXT NOT NULL DEFAULT '';
CREATE INDEX batches_by_state ON batches (state);

-- This member's CPU time in the batch
ALTER TABLE members ADD COLUMN micros BIGINT NOT NULL DEFAULT 0;

-- Why it was withdrawn, if not for void games
ALTER TABLE versions ADD COLUMN complaint TEXT NOT NULL DEFAULT '';
-- Batches up to this id do not count against its budget
ALTER TABLE versions ADD COLUMN reinstated BIGINT NOT NULL DEFAULT 0;

CREATE TABLE workers (
    name TEXT PRIMARY KEY,
    jobs BIGINT NOT NULL,
    -- Unix time, by the worker's own clock
    seen BIGINT NOT NULL,
    -- Why it stopped itself, if it did
    error TEXT NOT NULL
);
