-- A post's picture can show what happened after an earlier entry.
ALTER TABLE outbox ADD COLUMN board_since INTEGER;
