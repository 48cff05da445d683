-- `convert.rs` fills the new tables from the old, which `3-cleanup.sql` then drops.
DROP VIEW shelves;
ALTER TABLE games RENAME TO old_games;
ALTER TABLE reviews RENAME TO old_reviews;

-- Each blob but a review's course starts with a checksum.
CREATE TABLE games (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    identity INTEGER NOT NULL,
    -- For an imported game: its identity then, and a hash of all that it said.
    origin INTEGER,
    source INTEGER,
    record BLOB NOT NULL
) STRICT;
CREATE INDEX games_by_identity ON games (identity);
CREATE INDEX games_by_origin ON games (origin) WHERE origin != identity;
INSERT INTO sqlite_sequence SELECT 'games', seq FROM sqlite_sequence WHERE name = 'old_games';

CREATE TABLE lines (game INTEGER PRIMARY KEY, line BLOB NOT NULL) STRICT;
CREATE TABLE cards (game INTEGER PRIMARY KEY, card BLOB NOT NULL) STRICT;
CREATE TABLE shelves (shelf INTEGER PRIMARY KEY, version INTEGER NOT NULL) STRICT;

CREATE TABLE names (id INTEGER PRIMARY KEY, text TEXT NOT NULL) STRICT;
CREATE INDEX names_by_text ON names (text);

CREATE TABLE reviews (
    game INTEGER NOT NULL,
    course BLOB NOT NULL,
    review BLOB NOT NULL,
    UNIQUE (game, course)
) STRICT;

CREATE TABLE jobs (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    name TEXT NOT NULL,
    task TEXT NOT NULL,
    file TEXT NOT NULL,
    state INTEGER NOT NULL,
    problem TEXT,
    progress TEXT NOT NULL
) STRICT;

ALTER TABLE settings ADD COLUMN last_change INTEGER NOT NULL DEFAULT 0;
UPDATE settings SET last_change = coalesce((SELECT max(updated) FROM old_games), 0);
