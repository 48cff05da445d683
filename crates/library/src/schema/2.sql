-- Reviews of main lines that a game has had, or has grown out of. `line` is the start's FEN and the moves.
CREATE TABLE past_reviews (
    game INTEGER NOT NULL REFERENCES games ON DELETE CASCADE,
    line TEXT NOT NULL,
    accuracy TEXT NOT NULL,
    review TEXT NOT NULL,
    UNIQUE (game, line)
) STRICT;
