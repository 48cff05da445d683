-- A dump of a library of version 1. Every later release must open it, so it never changes.
PRAGMA application_id = 1349283170;
PRAGMA user_version = 1;
PRAGMA foreign_keys = false;
BEGIN TRANSACTION;
CREATE TABLE analyses (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    file TEXT NOT NULL,
    description TEXT NOT NULL
) STRICT;
INSERT INTO "analyses" VALUES(1,'1798192580302-e67814bc.analysis','{"name":"Start","position":{"fen":"rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 0 1","variant":"standard","moves":[]},"lines":1,"exclude":[],"depth":2,"score":{"cp":46},"uci":["d2d4","a7a6"],"san":["d4","a6"],"created":1798192580302,"bytes":33022}');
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
INSERT INTO "games" VALUES(1,1,1798192580167,1798192580167,'fool ','','a00 barnes opening: fool''s mate  ',3208530344,'{"white":"Fool","black":"","event":"","date":"","result":"0-1","variant":"standard","plies":4,"opening":{"eco":"A00","name":"Barnes Opening: Fool''s Mate"}}');
CREATE TABLE positions (
    shelf INTEGER NOT NULL,
    key INTEGER NOT NULL,
    game INTEGER NOT NULL,
    next_move TEXT,
    white_half_points INTEGER,
    PRIMARY KEY (shelf, key, game)
) STRICT, WITHOUT ROWID;
INSERT INTO "positions" VALUES(0,-6705164527970882597,1,'g2g4',0);
INSERT INTO "positions" VALUES(0,-20022920252387784,1,NULL,0);
INSERT INTO "positions" VALUES(0,125953136338339526,1,'d8h4',0);
INSERT INTO "positions" VALUES(0,2921270632758580205,1,'e7e5',0);
INSERT INTO "positions" VALUES(0,5060803636482931868,1,'f2f3',0);
CREATE TABLE reviews (
    game INTEGER NOT NULL UNIQUE REFERENCES games ON DELETE CASCADE,
    accuracy TEXT NOT NULL,
    review TEXT NOT NULL
) STRICT;
INSERT INTO "reviews" VALUES(1,'{"white":23.9,"black":100.0}','{"nodes":100,"accuracy":{"white":23.9,"black":100.0},"moves":[{"uci":"f2f3","san":"f3","before":{"cp":15},"score":{"cp":-38},"judgement":null,"best":{"uci":["d2d4","e7e6","e2e3"],"san":["d4","e6","e3"]}},{"uci":"e7e5","san":"e5","before":{"cp":-38},"score":{"cp":-44},"judgement":null,"best":{"uci":["d7d5","e2e3","a7a6"],"san":["d5","e3","a6"]}},{"uci":"g2g4","san":"g4","before":{"cp":-44},"score":{"mate":-1},"judgement":"blunder","best":{"uci":["b1c3","a7a6","a2a3"],"san":["Nc3","a6","a3"]}},{"uci":"d8h4","san":"Qh4#","before":{"mate":-1},"score":{"mate":0},"judgement":null,"best":{"uci":["d8h4"],"san":["Qh4#"]}}]}');
CREATE TABLE settings (
    preferences TEXT NOT NULL,
    last_proof INTEGER NOT NULL
) STRICT;
INSERT INTO "settings" VALUES('{"version":1}',0);
CREATE TABLE texts (
    game INTEGER PRIMARY KEY REFERENCES games ON DELETE CASCADE,
    state TEXT NOT NULL,
    pgn TEXT NOT NULL
) STRICT;
INSERT INTO "texts" VALUES(1,'{"version":1}','[White "Fool"]
[Result "0-1"]

1. f3 e5 2. g4 Qh4# 0-1

');
CREATE INDEX games_by_change ON games (updated);
CREATE INDEX games_by_checksum ON games (checksum);
CREATE VIEW shelves AS
    WITH RECURSIVE counted (shelf) AS (
        SELECT 0 UNION ALL SELECT shelf + 1 FROM counted WHERE shelf < (SELECT max(shelf) FROM positions)
    )
    SELECT shelf FROM counted;
DELETE FROM "sqlite_sequence";
INSERT INTO "sqlite_sequence" VALUES('games',1);
INSERT INTO "sqlite_sequence" VALUES('analyses',1);
COMMIT;
