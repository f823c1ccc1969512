CREATE TABLE player (
    only_row INTEGER PRIMARY KEY CHECK (only_row = 1),
    seed TEXT NOT NULL,
    coins INTEGER NOT NULL CHECK (coins >= 0),
    mastery INTEGER NOT NULL CHECK (mastery >= 0),
    lead INTEGER NOT NULL,
    ally INTEGER,
    pairs INTEGER NOT NULL,
    last_id INTEGER NOT NULL,
    trail INTEGER NOT NULL,
    day TEXT NOT NULL
) STRICT;

-- `creature` is JSON, as in an export.
CREATE TABLE creatures (id INTEGER PRIMARY KEY, creature TEXT NOT NULL) STRICT;

-- `kind` is `bag`, `deeds`, `deeds_today`, `claimed` or `claimed_today`.
CREATE TABLE counts (
    kind TEXT NOT NULL,
    id TEXT NOT NULL,
    count INTEGER NOT NULL CHECK (count > 0),
    PRIMARY KEY (kind, id)
) STRICT, WITHOUT ROWID;
