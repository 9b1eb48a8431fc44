-- What signs the touch table's links. Seat -1 is the watchers'. Deleting a key withdraws every link that it signed.
CREATE TABLE link_keys (
    game INTEGER NOT NULL REFERENCES games (id),
    seat INTEGER NOT NULL,
    secret BLOB NOT NULL,
    PRIMARY KEY (game, seat)
) WITHOUT ROWID;
