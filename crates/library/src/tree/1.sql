-- A log that only grows. Each move in a blob is two bytes, the low one first.
-- A `root` is a game: its start and its moves. A `search` has its line in `moves`, and fills the columns after
-- it. The other kinds have one move.
CREATE TABLE facts (
    id INTEGER PRIMARY KEY,
    time INTEGER NOT NULL,
    kind TEXT NOT NULL,
    position BLOB NOT NULL,
    moves BLOB NOT NULL,
    history TEXT,
    excluded BLOB,
    value INTEGER,
    wins INTEGER,
    losses INTEGER,
    depth INTEGER,
    verified_depth INTEGER,
    nodes INTEGER,
    net INTEGER
) STRICT;
