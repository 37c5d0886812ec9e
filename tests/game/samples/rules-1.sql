CREATE TABLE rule_sets (
    owner TEXT, name TEXT, rules TEXT NOT NULL, house TEXT NOT NULL, PRIMARY KEY (owner, name)
);
INSERT INTO rule_sets VALUES ('', 'Ours', 'rummikub-classic', '{"opening_points": 50, "max_play": 6}');
PRAGMA user_version = 1;
