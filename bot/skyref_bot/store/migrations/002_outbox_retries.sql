ALTER TABLE outbox ADD COLUMN small_print INTEGER NOT NULL DEFAULT 0;
ALTER TABLE outbox ADD COLUMN was_parked INTEGER NOT NULL DEFAULT 0;
UPDATE outbox SET was_parked = 1 WHERE due_at IS NULL;

-- Parked posts are looked up by channel too.
DROP INDEX outbox_by_channel;
CREATE INDEX outbox_by_channel ON outbox (channel);
