CREATE TABLE path_points (
  id integer PRIMARY KEY, spawnID int NOT NULL, zone varchar(16) NOT NULL,
  x float NOT NULL, y float NOT NULL, z float NOT NULL, step int NOT NULL, pause float
);

INSERT INTO path_points (id, spawnID, zone, x, y, z, step, pause) VALUES
  (1,  1, 'harbour',  100, 100, 0, 1, 2),
  (2,  1, 'harbour', 1500, 100, 0, 2, NULL),
  (3,  1, 'harbour', 1500, 800, 0, 3, 2),
  (4,  1, 'harbour',  100, 800, 0, 4, NULL),
  (5,  2, 'harbour',  500, 450, 0, 1, 1),
  (6,  2, 'harbour', 1100, 250, 0, 2, NULL),
  (7,  2, 'harbour', 1400, 600, 0, 3, 1),
  (8,  3, 'market',   200, 200, 0, 1, 3),
  (9,  3, 'market',  1400, 700, 0, 2, 3),
  (10, 4, 'market',   200, 700, 0, 1, NULL),
  (11, 4, 'market',   800, 100, 0, 2, NULL),
  (12, 4, 'market',  1400, 400, 0, 3, NULL);
