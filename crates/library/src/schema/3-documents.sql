CREATE TABLE documents (
    name TEXT PRIMARY KEY,
    json TEXT NOT NULL
) STRICT;
