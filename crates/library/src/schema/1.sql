-- What lists and searches read. The rows are kept short, since a search reads them all.
CREATE TABLE games (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    revision INTEGER NOT NULL,
    created INTEGER NOT NULL,
    updated INTEGER NOT NULL,
    -- In lower case, which SQLite itself knows only for ASCII.
    player_words TEXT NOT NULL,
    event_words TEXT NOT NULL,
    opening_words TEXT NOT NULL,
    checksum INTEGER NOT NULL,
    summary TEXT NOT NULL
) STRICT;
CREATE INDEX games_by_change ON games (updated);
CREATE INDEX games_by_checksum ON games (checksum);

CREATE TABLE texts (
    game INTEGER PRIMARY KEY REFERENCES games ON DELETE CASCADE,
    state TEXT NOT NULL,
    pgn TEXT NOT NULL
) STRICT;

CREATE TABLE reviews (
    game INTEGER NOT NULL UNIQUE REFERENCES games ON DELETE CASCADE,
    accuracy TEXT NOT NULL,
    review TEXT NOT NULL
) STRICT;

-- Keys are random, so in one order of keys each batch of an import would rewrite the whole table. With the
-- games on shelves of 2,048, it rewrites the last shelf, and a look-up costs one seek a shelf.
CREATE TABLE positions (
    shelf INTEGER NOT NULL,
    key INTEGER NOT NULL,
    game INTEGER NOT NULL,
    next_move TEXT,
    white_half_points INTEGER,
    PRIMARY KEY (shelf, key, game)
) STRICT, WITHOUT ROWID;

CREATE VIEW shelves AS
    WITH RECURSIVE counted (shelf) AS (
        SELECT 0 UNION ALL SELECT shelf + 1 FROM counted WHERE shelf < (SELECT max(shelf) FROM positions)
    )
    SELECT shelf FROM counted;

CREATE TABLE analyses (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    file TEXT NOT NULL,
    description TEXT NOT NULL
) STRICT;

CREATE TABLE settings (
    preferences TEXT NOT NULL,
    last_proof INTEGER NOT NULL
) STRICT;
INSERT INTO settings VALUES ('{}', 0);
