-- Times are whole seconds since 1970, UTC. Discord's ids are text.

CREATE TABLE games (
    id          INTEGER PRIMARY KEY,
    server      TEXT NOT NULL,
    channel     TEXT NOT NULL,
    live        INTEGER NOT NULL,
    league      INTEGER NOT NULL,
    entries     INTEGER NOT NULL DEFAULT 0,
    position_at INTEGER NOT NULL DEFAULT 0,
    notes       TEXT NOT NULL DEFAULT '{}',
    wake_at     INTEGER
);
CREATE INDEX games_by_channel ON games (channel, server);
CREATE UNIQUE INDEX one_live_game_a_channel ON games (channel, server) WHERE live;
CREATE INDEX live_league_games ON games (server) WHERE live AND league;
CREATE INDEX games_to_wake ON games (wake_at) WHERE wake_at IS NOT NULL;

-- The only place that ties a game to people, so erasing someone breaks no hash.
CREATE TABLE seats (
    game      INTEGER NOT NULL REFERENCES games,
    seat      INTEGER NOT NULL,
    user      TEXT NOT NULL,
    name      TEXT NOT NULL,
    handle    TEXT NOT NULL,
    forgotten INTEGER NOT NULL,
    PRIMARY KEY (game, seat)
) WITHOUT ROWID;
CREATE INDEX seats_by_user ON seats (user);

CREATE TABLE entries (
    game     INTEGER NOT NULL REFERENCES games,
    n        INTEGER NOT NULL,
    body     BLOB NOT NULL,
    hash     TEXT NOT NULL,
    position BLOB, -- Deflated JSON, when the entry changed it.
    PRIMARY KEY (game, n)
);

-- A seal with no game is a channel's. Its chain is erased once it is retired.
CREATE TABLE seals (
    id      INTEGER PRIMARY KEY,
    server  TEXT NOT NULL,
    channel TEXT NOT NULL,
    game    INTEGER REFERENCES games,
    anchor  TEXT NOT NULL,
    earlier INTEGER NOT NULL,
    salt    TEXT,
    chain   BLOB
);
CREATE INDEX seals_by_channel ON seals (channel, server, game);

CREATE TABLE rolls (
    seal   INTEGER NOT NULL REFERENCES seals,
    n      INTEGER NOT NULL,
    seat   INTEGER,
    secret TEXT NOT NULL,
    dice   TEXT NOT NULL,
    PRIMARY KEY (seal, n)
) WITHOUT ROWID;

-- Interactions that changed something, so that one delivered twice acts once.
CREATE TABLE interactions (
    id TEXT PRIMARY KEY,
    at INTEGER NOT NULL
) WITHOUT ROWID;

CREATE TABLE buttons (
    id      TEXT PRIMARY KEY,
    channel TEXT NOT NULL,
    game    INTEGER,
    label   TEXT NOT NULL,
    command TEXT NOT NULL,
    acts    INTEGER NOT NULL,
    only    TEXT,
    asks    TEXT,
    at      INTEGER NOT NULL
);
CREATE INDEX buttons_by_age ON buttons (at);

-- AUTOINCREMENT, because an id is part of a message's nonce and must never come twice.
CREATE TABLE outbox (
    id       INTEGER PRIMARY KEY AUTOINCREMENT,
    server   TEXT NOT NULL,
    channel  TEXT NOT NULL,
    kind     TEXT NOT NULL,
    text     TEXT NOT NULL,
    pings    TEXT NOT NULL,
    buttons  TEXT NOT NULL,
    game     INTEGER,
    board_at INTEGER,
    attempts INTEGER NOT NULL DEFAULT 0,
    due_at   INTEGER -- NULL when it is parked.
);
CREATE INDEX outbox_by_channel ON outbox (channel) WHERE due_at IS NOT NULL;

-- What to tell someone at their next command.
CREATE TABLE notices (
    user   TEXT NOT NULL,
    server TEXT NOT NULL,
    text   TEXT NOT NULL,
    PRIMARY KEY (user, server, text)
) WITHOUT ROWID;

CREATE TABLE reminders (
    user     TEXT PRIMARY KEY,
    settings TEXT NOT NULL
) WITHOUT ROWID;

CREATE TABLE leagues (
    server  TEXT PRIMARY KEY,
    records TEXT NOT NULL,
    wake_at INTEGER
);
CREATE INDEX leagues_to_wake ON leagues (wake_at) WHERE wake_at IS NOT NULL;

CREATE TABLE downtime (
    down INTEGER PRIMARY KEY,
    up   INTEGER NOT NULL
);

CREATE TABLE heartbeat (
    only     INTEGER PRIMARY KEY CHECK (only = 1),
    alive_at INTEGER NOT NULL
);
