-- A tree of version 1, which every later Plumb must open. It never changes.
PRAGMA application_id = 1349283156;
PRAGMA user_version = 1;
CREATE TABLE facts (
    id INTEGER PRIMARY KEY, time INTEGER NOT NULL, kind TEXT NOT NULL, position TEXT NOT NULL, moves BLOB NOT NULL,
    history TEXT, excluded BLOB, value INTEGER, wins INTEGER, losses INTEGER, depth INTEGER, verified_depth INTEGER,
    nodes INTEGER, net INTEGER
) STRICT;
INSERT INTO facts VALUES (1, 1000, 'root', 'rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w HAha - 0 1', x'0c07', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL);
INSERT INTO facts VALUES (2, 2000, 'search', 'rnbqkbnr/pppppppp/8/8/4P3/8/PPPP1PPP/RNBQKBNR b HAha - 0 1', x'b2084605', '', x'', -30, 20, 90, 12, 5, 100, 42);
INSERT INTO facts VALUES (3, 3000, 'search', 'rnbqkbnr/pppppppp/8/8/4P3/8/PPPP1PPP/RNBQKBNR b HAha - 0 1', x'3409', '', x'b208', -35, 20, 95, 12, 0, 200, 42);
INSERT INTO facts VALUES (4, 3000, 'search', 'rnbqkbnr/pp1ppppp/8/2p5/4P3/8/PPPP1PPP/RNBQKBNR w HAha - 0 2', x'4605', '', x'', 60, 200, 10, 12, 0, 400, 42);
INSERT INTO facts VALUES (5, 4000, 'pinned', 'rnbqkbnr/pppppppp/8/8/4P3/8/PPPP1PPP/RNBQKBNR b HAha - 0 1', x'b208', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL);
INSERT INTO facts VALUES (6, 4000, 'banned', 'rnbqkbnr/pppppppp/8/8/4P3/8/PPPP1PPP/RNBQKBNR b HAha - 0 1', x'750b', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL);
INSERT INTO facts VALUES (7, 4000, 'added', 'rnbqkbnr/pppppppp/8/8/4P3/8/PPPP1PPP/RNBQKBNR b HAha - 0 1', x'300a', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL);
INSERT INTO facts VALUES (8, 4000, 'branch', 'rnbqkbnr/pppppppp/8/8/4P3/8/PPPP1PPP/RNBQKBNR b HAha - 0 1', x'710a', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL);
