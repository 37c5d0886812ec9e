"""The tables. docs/records.md says what their rows are.

To change them, append a version to `VERSIONS`: statements with ";" between them. Each version runs
once, in one transaction with those before it. Never edit a version that has been released.
"""

_GAMES = """
CREATE TABLE rooms (
    id TEXT PRIMARY KEY,
    version INTEGER NOT NULL,
    setup TEXT NOT NULL,
    seconds_used REAL NOT NULL,
    title TEXT NOT NULL,
    status TEXT NOT NULL,
    shared INTEGER NOT NULL,
    exportable INTEGER NOT NULL,
    ownerless INTEGER NOT NULL,
    updated REAL NOT NULL
);
CREATE TABLE keys (
    room TEXT, hash TEXT, seat INTEGER NOT NULL, is_link INTEGER NOT NULL, PRIMARY KEY (room, hash)
) WITHOUT ROWID;
CREATE INDEX keys_by_hash ON keys (hash);
CREATE TABLE deals (room TEXT, round INTEGER, deal TEXT NOT NULL, PRIMARY KEY (room, round));
CREATE TABLE moves (
    room TEXT, round INTEGER, number INTEGER, move TEXT NOT NULL, PRIMARY KEY (room, round, number)
) WITHOUT ROWID;
CREATE TABLE places (room TEXT, seat INTEGER, place TEXT NOT NULL, PRIMARY KEY (room, seat));
CREATE TABLE commands (room TEXT, id TEXT, expires INTEGER, PRIMARY KEY (room, id)) WITHOUT ROWID;
CREATE TABLE games (
    id TEXT PRIMARY KEY,
    record TEXT NOT NULL,
    desk TEXT NOT NULL,
    title TEXT NOT NULL,
    finished INTEGER NOT NULL,
    updated REAL NOT NULL
);
"""
_PUZZLES = """
CREATE TABLE results (
    owner TEXT, puzzle TEXT, result INTEGER NOT NULL, PRIMARY KEY (owner, puzzle)
);
CREATE TABLE attempts (
    owner TEXT, puzzle TEXT, at REAL, won INTEGER, themes TEXT,
    rating REAL, deviation REAL, volatility REAL, PRIMARY KEY (owner, puzzle)
);
CREATE TABLE puzzle_ratings (puzzle TEXT PRIMARY KEY, rating REAL, deviation REAL, volatility REAL);
CREATE TABLE hints (owner TEXT, puzzle TEXT, PRIMARY KEY (owner, puzzle));
CREATE TABLE misses (
    owner TEXT, puzzle TEXT, keys TEXT, step INTEGER, due REAL, PRIMARY KEY (owner, puzzle)
);
CREATE TABLE dailies (owner TEXT, day TEXT, PRIMARY KEY (owner, day));
CREATE TABLE rushes (
    owner TEXT, started REAL, game TEXT, solved INTEGER, failed INTEGER,
    PRIMARY KEY (owner, started)
);
"""
_RULE_SETS = """
CREATE TABLE rule_sets (
    owner TEXT, name TEXT, rules TEXT NOT NULL, house TEXT NOT NULL, PRIMARY KEY (owner, name)
);
"""
# An SQL dump loses `PRAGMA user_version`, so the version is in a row as well.
_ABOUT = """
CREATE TABLE about (version INTEGER NOT NULL, checked REAL);
INSERT INTO about VALUES (1, NULL);
"""
_SCORE_PAD = """
CREATE TABLE evenings (id TEXT PRIMARY KEY, owner TEXT NOT NULL, sheet TEXT NOT NULL);
CREATE INDEX evenings_by_owner ON evenings (owner);
"""

# The files of the earlier releases are copied in after the first version, and before the second.
VERSIONS = (
    _ABOUT + _GAMES + _PUZZLES + _RULE_SETS,
    "ALTER TABLE hints ADD COLUMN at REAL",
    _SCORE_PAD,
)
