// Searches on Moving AI's public maps, whose files are not a part of this repository.
import { readFileSync } from 'node:fs';
import { createWorld } from '@kinema/ecs-core';
import { findPath } from '@kinema/navigation';
import { defineTileMap, gridOf, setTile, terrain, TileMap } from '@kinema/terrain';
import EasyStar from 'easystarjs';
import PF from 'pathfinding';

const [PROBLEMS, ROUNDS] = [60, 5];

/** Is given a problem, and returns a run of it that gives the tiles on the way. What comes before that is not timed. */
type Finder = (problem: number[]) => () => { x: number; y: number }[];

function timed(work: () => unknown): number {
  const start = performance.now();
  work();
  return 1000 * (performance.now() - start);
}

function rivalsOn(walls: number[][]): Record<string, Finder> {
  const easy = new EasyStar.js();
  easy.setGrid(walls);
  easy.setAcceptableTiles([0]);
  easy.enableDiagonals();
  easy.disableCornerCutting();
  easy.enableSync();
  const finder = new PF.AStarFinder({ diagonalMovement: PF.DiagonalMovement.OnlyWhenNoObstacles });
  const grid = new PF.Grid(walls);
  return {
    // It spoils its grid, so it needs a copy for each search.
    'PathFinding.js'([x, y, toX, toY]) {
      const copy = grid.clone();
      return () => finder.findPath(x, y, toX, toY, copy).map(([x, y]) => ({ x, y }));
    },
    EasyStar:
      ([x, y, toX, toY]) =>
      () => {
        let found: { x: number; y: number }[] = [];
        easy.findPath(x, y, toX, toY, (path) => (found = path));
        easy.calculate();
        return found;
      },
  };
}

/** Microseconds: each finder's mean search, with the most by which its paths are too long; our preparation; and one changed tile. */
export function searchesOn(file: string): {
  finders: [string, number, number][];
  preparation: number;
  change: number;
} {
  const linesOf = (name: string): string[] => readFileSync(name, 'utf8').trim().split(/\r?\n/);
  const rows = linesOf(file)
    .slice(4)
    .map((row) => row.replace(/[^.]/g, '#'));
  const all = linesOf(`${file}.scen`)
    .slice(1)
    .map((line) => line.split('\t').slice(4).map(Number));
  const problems = Array.from(
    { length: PROBLEMS },
    (_, i) => all[Math.floor(((i + 0.5) * all.length) / PROBLEMS)],
  );
  const world = createWorld().use(terrain());
  const level = world.spawn(TileMap({ map: defineTileMap({ tileSize: 1, rows }) }));
  const ours: Finder =
    ([x, y, toX, toY]) =>
    () =>
      findPath(
        gridOf(world, level),
        { x: x + 0.5, y: y + 0.5 },
        { x: toX + 0.5, y: toY + 0.5 },
        { smooth: false },
      )!;
  const [x, y] = all[0];
  const nowhere = ours([x, y, x, y]);
  const preparation = timed(nowhere);
  for (let round = 0; round < 20; round++) for (const problem of problems) ours(problem)();
  const entries = Object.entries({
    Kinema: ours,
    ...rivalsOn(rows.map((row) => [...row].map((tile) => +(tile === '#')))),
  });
  const median = (values: number[]): number => values.sort((a, b) => a - b)[values.length >> 1];
  const times = entries.map((): number[] => []);
  for (let round = 0; round < ROUNDS; round++)
    entries.forEach(([, finder], i) =>
      times[i].push(problems.reduce((sum, problem) => sum + timed(finder(problem)), 0) / PROBLEMS),
    );
  const excessOf = (finder: Finder, problem: number[]): number =>
    finder(problem)().reduce(
      (sum, { x, y }, k, path) => sum + (k && Math.hypot(x - path[k - 1].x, y - path[k - 1].y)),
      0,
    ) /
      problem[4] -
    1;
  const changes = problems.flatMap(([, , column, row]) =>
    [...'#.'].map((tile) => timed(() => (setTile(world, level, column, row, tile), nowhere()))),
  );
  return {
    finders: entries.map(([name, finder], i) => [
      name,
      median(times[i]),
      Math.max(...problems.map((problem) => excessOf(finder, problem))),
    ]),
    preparation,
    change: changes.reduce((sum, time) => sum + time) / changes.length,
  };
}
