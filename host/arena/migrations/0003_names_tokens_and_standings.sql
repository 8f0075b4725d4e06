-- Equal for names that look alike. SQL cannot work it out, so the server fills it in as it opens.
-- It is not unique, because such names could once both be registered.
ALTER TABLE accounts ADD COLUMN name_key TEXT NOT NULL DEFAULT '';
CREATE INDEX accounts_by_name_key ON accounts (name_key);

-- Unix time, or 0 if it was not noted
ALTER TABLE tokens ADD COLUMN created BIGINT NOT NULL DEFAULT 0;
ALTER TABLE tokens ADD COLUMN label TEXT NOT NULL DEFAULT '';

-- JSON: its rank and rating when it was replaced. Empty if it had none.
ALTER TABLE versions ADD COLUMN last_standing TEXT NOT NULL DEFAULT '';
