PRAGMA user_version = 1;
BEGIN TRANSACTION;
CREATE TABLE games (
        id TEXT PRIMARY KEY,
        revision INTEGER NOT NULL,
        record TEXT NOT NULL,
        desk TEXT NOT NULL,
        client TEXT NOT NULL,
        seq INTEGER NOT NULL,
        title TEXT NOT NULL,
        finished INTEGER NOT NULL,
        updated REAL NOT NULL
    );
INSERT INTO "games" VALUES('sample',1,'{
 "kind": "rummy-analyzer game",
 "format": 1,
 "rules": "manipulation",
 "house": {
  "starter_table": true
 },
 "seed": 1,
 "seats": [
  {
   "name": "You",
   "player": "human"
  },
  {
   "name": "Computer",
   "player": "strong"
  }
 ],
 "rounds": [
  {
   "first": 0,
   "picks": "",
   "table": "4h 5h 6h",
   "order": "7h 2c 9d Ks Kd 3c Ac 4c 5c 6c 7c 8c 9c 10c Jc Qc Kc Ad 2d 3d 4d 5d 6d 7d 8d 10d Jd Qd Ah 2h 3h 8h 9h 10h Jh Qh Kh As 2s 3s 4s 5s 6s 7s 8s 9s 10s Js Qs Ac 2c 3c 4c 5c 6c 7c 8c 9c 10c Jc Qc Kc Ad 2d 3d 4d 5d 6d 7d 8d 9d 10d Jd Qd Kd Ah 2h 3h 4h 5h 6h 7h 8h 9h 10h Jh Qh Kh As 2s 3s 4s 5s 6s 7s 8s 9s 10s Js Qs Ks",
   "moves": []
  }
 ]
}
','{"cards": "4h 5h 6h 2c 9d 7h", "home": [[0, 1, 2]], "layout": [[0, 1, 2, 5]], "order": [5, 4, 3], "drawn": [], "played": [], "moved": [], "seconds_used": 0, "picked": false}','tab',4,'Manipulation · You and Computer · 95 in the stock',0,1.79817901423926067346e+09);
COMMIT;
