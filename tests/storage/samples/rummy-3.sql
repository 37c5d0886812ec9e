BEGIN TRANSACTION;
CREATE TABLE about (version INTEGER NOT NULL, checked REAL);
INSERT INTO "about" VALUES(3,NULL);
CREATE TABLE attempts (
    owner TEXT, puzzle TEXT, at REAL, won INTEGER, themes TEXT,
    rating REAL, deviation REAL, volatility REAL, PRIMARY KEY (owner, puzzle)
);
INSERT INTO "attempts" VALUES('ada','c877facb08a1b834',100.0,0,'split a run',9.82242555658760579679e+02,2.86544661423505772294e+02,6.00001874706073481946e-02);
CREATE TABLE commands (room TEXT, id TEXT, expires INTEGER, PRIMARY KEY (room, id)) WITHOUT ROWID;
INSERT INTO "commands" VALUES('K7QF2M','0123',NULL);
CREATE TABLE dailies (owner TEXT, day TEXT, PRIMARY KEY (owner, day));
INSERT INTO "dailies" VALUES('ada','2027-01-01');
CREATE TABLE deals (room TEXT, round INTEGER, deal TEXT NOT NULL, PRIMARY KEY (room, round));
INSERT INTO "deals" VALUES('K7QF2M',0,'{"first": 0, "picks": "", "table": "4h 5h 6h", "order": "7h 2c 9d Ks Kd 3h Ac 3c 4c 5c 6c 7c 8c 9c 10c Jc Qc Kc Ad 2d 3d 4d 5d 6d 7d 8d 10d Jd Qd Ah 2h 8h 9h 10h Jh Qh Kh As 2s 3s 4s 5s 6s 7s 8s 9s 10s Js Qs Ac 2c 3c 4c 5c 6c 7c 8c 9c 10c Jc Qc Kc Ad 2d 3d 4d 5d 6d 7d 8d 9d 10d Jd Qd Kd Ah 2h 3h 4h 5h 6h 7h 8h 9h 10h Jh Qh Kh As 2s 3s 4s 5s 6s 7s 8s 9s 10s Js Qs Ks"}');
CREATE TABLE evenings (id TEXT PRIMARY KEY, owner TEXT NOT NULL, sheet TEXT NOT NULL);
INSERT INTO "evenings" VALUES('monday','ada','{"id":"monday","started":100.0,"names":["Ada","Ben","Cy"],"rules":"rummikub","house":"ace_value=15","rounds":[{"id":"first","went_out":0,"racks":[{"points":0,"cards":""},{"points":35,"cards":"r5 j"},{"points":7,"cards":""}]},{"id":"blocked","went_out":null,"racks":[{"points":12,"cards":""},{"points":3,"cards":""},{"points":20,"cards":""}]}]}');
CREATE TABLE games (
    id TEXT PRIMARY KEY,
    record TEXT NOT NULL,
    desk TEXT NOT NULL,
    title TEXT NOT NULL,
    finished INTEGER NOT NULL,
    updated REAL NOT NULL
);
CREATE TABLE hints (owner TEXT, puzzle TEXT, at REAL, PRIMARY KEY (owner, puzzle));
INSERT INTO "hints" VALUES('ada','c877facb08a1b834',NULL);
CREATE TABLE keys (
    room TEXT, hash TEXT, seat INTEGER NOT NULL, is_link INTEGER NOT NULL, PRIMARY KEY (room, hash)
) WITHOUT ROWID;
INSERT INTO "keys" VALUES('K7QF2M','0',0,0);
INSERT INTO "keys" VALUES('K7QF2M','1',1,0);
CREATE TABLE misses (
    owner TEXT, puzzle TEXT, keys TEXT, step INTEGER, due REAL, PRIMARY KEY (owner, puzzle)
);
INSERT INTO "misses" VALUES('ada','c877facb08a1b834','{"format": 1, "name": "puzzle", "rules": "manipulation", "table": ["4h 5h 6h 7h 8h", "8c 8d 8s"], "hand": "Kc 6h", "opened": true, "objective": "cards", "themes": ["split a run"]}',0,700.0);
CREATE TABLE moves (
    room TEXT, round INTEGER, number INTEGER, move TEXT NOT NULL, PRIMARY KEY (room, round, number)
) WITHOUT ROWID;
INSERT INTO "moves" VALUES('K7QF2M',0,0,'play 4h 5h 6h 7h');
CREATE TABLE places (room TEXT, seat INTEGER, place TEXT NOT NULL, PRIMARY KEY (room, seat));
INSERT INTO "places" VALUES('K7QF2M',0,'{"cards": "4h 5h 6h 2c 9d 7h", "home": [[0, 1, 2, 5]], "layout": [[0, 1, 2, 5]], "order": [], "drawn": [], "played": [], "moved": [], "down": [], "picked": true, "timed_out": false}');
INSERT INTO "places" VALUES('K7QF2M',1,'{"cards": "4h 5h 6h Kd 3h Ks 7h", "home": [[0, 1, 2, 6]], "layout": [[4, 0, 1, 2, 6]], "order": [], "drawn": [], "played": [6], "moved": [], "down": [4], "picked": false, "timed_out": false}');
INSERT INTO "places" VALUES('K7QF2M',-1,'{"cards": "4h 5h 6h 7h", "home": [[0, 1, 2, 3]], "layout": [[0, 1, 2, 3]], "order": [], "drawn": [], "played": [3], "moved": [], "down": [], "picked": false, "timed_out": false}');
CREATE TABLE puzzle_ratings (puzzle TEXT PRIMARY KEY, rating REAL, deviation REAL, volatility REAL);
INSERT INTO "puzzle_ratings" VALUES('c877facb08a1b834',1.23154290540613351367e+03,2.61983097223690435833e+02,6.00002975908191099607e-02);
CREATE TABLE results (
    owner TEXT, puzzle TEXT, result INTEGER NOT NULL, PRIMARY KEY (owner, puzzle)
);
INSERT INTO "results" VALUES('ada','c877facb08a1b834',1);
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
INSERT INTO "rooms" VALUES('K7QF2M',1,'{"rules": "manipulation", "house": {"starter_table": true}, "chairs": [["Ada", "human", null], ["Ben", "human", null]], "host": 0, "hints": true, "seed": 1, "secret": "a secret", "one_device": false, "holder": null, "ownerless": false, "rematch": null}',0.0,'Manipulation · Ada and Ben · 95 in the stock','playing',1,0,0,1.79819917727660465245e+09);
CREATE TABLE rule_sets (
    owner TEXT, name TEXT, rules TEXT NOT NULL, house TEXT NOT NULL, PRIMARY KEY (owner, name)
);
INSERT INTO "rule_sets" VALUES('','Ours','rummikub-classic','{"opening_points": 50, "max_play": 6}');
CREATE TABLE rushes (
    owner TEXT, started REAL, game TEXT, solved INTEGER, failed INTEGER,
    PRIMARY KEY (owner, started)
);
INSERT INTO "rushes" VALUES('ada',200.0,'rummikub',0,0);
CREATE INDEX keys_by_hash ON keys (hash);
CREATE INDEX evenings_by_owner ON evenings (owner);
COMMIT;
