-- A batch that fails is tried again for as long as it takes, so none is `failed` any more.
UPDATE batches SET state = 'waiting', attempts = 0 WHERE state = 'failed';
ALTER TABLE batches ADD COLUMN failures BIGINT NOT NULL DEFAULT 0;
ALTER TABLE batches ADD COLUMN first_failed_on TEXT NOT NULL DEFAULT '';
ALTER TABLE batches ADD COLUMN last_error TEXT NOT NULL DEFAULT '';
-- How many members it had. The rows of those that have been removed are gone.
ALTER TABLE batches ADD COLUMN seats BIGINT NOT NULL DEFAULT 0;
UPDATE batches SET seats = (SELECT COUNT(*) FROM members WHERE batch_id = batches.id);
CREATE INDEX batches_by_state ON batches (state);

-- This member's CPU time in the batch. While that waits: what it took before the batch was deferred.
ALTER TABLE members ADD COLUMN micros BIGINT NOT NULL DEFAULT 0;

-- Why it was withdrawn, if not for void games
ALTER TABLE versions ADD COLUMN complaint TEXT NOT NULL DEFAULT '';
-- Batches up to this id say nothing of its CPU time: it was reinstated, or they were not measured
ALTER TABLE versions ADD COLUMN timed_after BIGINT NOT NULL DEFAULT 0;
UPDATE versions SET timed_after = (SELECT value FROM revision);

CREATE TABLE workers (
    name TEXT PRIMARY KEY,
    jobs BIGINT NOT NULL,
    -- Unix time, by the worker's own clock
    seen BIGINT NOT NULL,
    -- Why it stopped itself, if it did
    error TEXT NOT NULL
);
