import { Position } from '@kinema/movement-core';
import { Arrived, navigation, Unreachable } from '@kinema/navigation';
import { defineTileMap, TileMap } from '@kinema/terrain';
import { gap, record, worldWith } from '../../../test/support/worlds';

export const drawn = ([text]) => text.trim().split(/\s+/);
export const centre = (column, row) => ({ x: column * 16 + 8, y: row * 16 + 8 });
export const lengthOf = (path) => path.slice(1).reduce((sum, point, k) => sum + gap(point, path[k]), 0);

/** The half side of the largest square that can go along a path, by a look at each quarter of a pixel. The map's edge is a wall. */
export function clearanceOf(rows, path) {
  let least = 32;
  path.slice(1).forEach((to, k) => {
    for (let step = 0, steps = Math.ceil(4 * gap(to, path[k])) || 1; step <= steps; step++) {
      const [x, y] = ['x', 'y'].map((axis) => path[k][axis] + ((to[axis] - path[k][axis]) * step) / steps);
      for (let row = Math.floor(y / 16) - 2; row <= y / 16 + 2; row++) {
        for (let column = Math.floor(x / 16) - 2; column <= x / 16 + 2; column++)
          if ((rows[row]?.[column] ?? '#') === '#')
            least = Math.min(least, Math.max(Math.abs(x - column * 16 - 8), Math.abs(y - row * 16 - 8)) - 8);
      }
    }
  });
  return least;
}

/** A world with navigation and, given rows, one map of 16 px tiles. */
export function stage(rows, { plugins = [], options = {}, origin = { x: 0, y: 0 }, backend } = {}) {
  const world = worldWith([navigation(options), ...plugins], { backend });
  const level =
    rows && world.spawn(Position(origin), TileMap({ map: defineTileMap({ tileSize: 16, rows }) }));
  const at = (entity) => world.get(entity, Position);
  return { world, level, at, arrivals: record(world, Arrived), failures: record(world, Unreachable) };
}
