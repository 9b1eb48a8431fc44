-- A player's own army lists. The key is the name without its case.
CREATE TABLE saved_lists (
    user   TEXT NOT NULL,
    key    TEXT NOT NULL,
    name   TEXT NOT NULL,
    system TEXT NOT NULL,
    text   TEXT NOT NULL,
    UNIQUE (user, key)
);
