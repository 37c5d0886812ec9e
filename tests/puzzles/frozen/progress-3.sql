BEGIN TRANSACTION;
CREATE TABLE attempts (
        visitor TEXT, puzzle TEXT, at REAL, won INTEGER, themes TEXT,
        rating REAL, deviation REAL, volatility REAL, PRIMARY KEY (visitor, puzzle)
    );
INSERT INTO "attempts" VALUES('ada','c877facb08a1b834',100.0,0,'split a run',9.82242555658760579679e+02,2.86544661423505772294e+02,6.00001874706073481946e-02);
CREATE TABLE dailies (visitor TEXT, day TEXT, PRIMARY KEY (visitor, day));
INSERT INTO "dailies" VALUES('ada','2027-01-01');
CREATE TABLE hints (visitor TEXT, puzzle TEXT, PRIMARY KEY (visitor, puzzle));
INSERT INTO "hints" VALUES('ada','c877facb08a1b834');
CREATE TABLE misses (
        visitor TEXT, puzzle TEXT, keys TEXT, step INTEGER, due REAL, PRIMARY KEY (visitor, puzzle)
    );
INSERT INTO "misses" VALUES('ada','c877facb08a1b834','{"format": 1, "name": "puzzle", "rules": "manipulation", "table": ["4h 5h 6h 7h 8h", "8c 8d 8s"], "hand": "Kc 6h", "opened": true, "objective": "cards", "themes": ["split a run"]}',0,700.0);
CREATE TABLE progress (puzzle TEXT PRIMARY KEY, result INTEGER NOT NULL);
CREATE TABLE puzzle_ratings (
        puzzle TEXT PRIMARY KEY, rating REAL, deviation REAL, volatility REAL
    );
INSERT INTO "puzzle_ratings" VALUES('c877facb08a1b834',1.23154290540613351367e+03,2.61983097223690435833e+02,6.00002975908191099607e-02);
CREATE TABLE results (
        visitor TEXT, puzzle TEXT, result INTEGER NOT NULL, PRIMARY KEY (visitor, puzzle)
    );
INSERT INTO "results" VALUES('ada','c877facb08a1b834',1);
CREATE TABLE rushes (
        visitor TEXT, started REAL, game TEXT, solved INTEGER, failed INTEGER,
        PRIMARY KEY (visitor, started)
    );
INSERT INTO "rushes" VALUES('ada',200.0,'rummikub',0,0);
COMMIT;
PRAGMA user_version = 3;
