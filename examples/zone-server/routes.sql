CREATE TABLE path_points (
  id integer PRIMARY KEY, spawnID int NOT NULL, zone varchar(16) NOT NULL,
  x float NOT NULL, y float NOT NULL, z float NOT NULL, step int NOT NULL, pause float
);

INSERT INTO path_points (id, spawnID, zone, x, y, z, step, pause) VALUES
  (1, 1, 'harbour',   0,   0,  0, 10, NULL),
  (2, 1, 'harbour',  60,   0,  0, 20, 1.5),
  (3, 1, 'harbour',  60,  40, 10, 30, NULL),
  (4, 1, 'harbour',   0,  40, 10, 40, NULL),
  (5, 2, 'harbour', 200, 100,  0,  1, 2),
  (6, 2, 'harbour', 140, 180,  0,  2, 2),
  (7, 3, 'market',   10,  10,  0,  1, NULL),
  (8, 3, 'market',   90,  10,  0,  2, NULL);
