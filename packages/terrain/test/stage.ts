import { Contacts, Position, Velocity } from '@kinema/movement-core';
import { Envelope, envelopeMovement, Jump, MoveInput } from '@kinema/movement-envelope';
import { Acceleration } from '@kinema/movement-linear';
import { defineTileMap, Impact, Solid, terrain, TileMap } from '@kinema/terrain';
import { record, run, worldWith } from '../../../test/support/worlds';

export const TILE = 16;

/** A world with one map. Its bodies are 12 by 20 pixels, and are placed by their feet, from the map's corner. */
export function stage(rows, { tiles, origin = { x: 0, y: 0 }, plugins = [], backend } = {}) {
  const world = worldWith([envelopeMovement(), terrain(), ...plugins], { backend });
  const level = world.spawn(
    Position(origin),
    TileMap({ map: defineTileMap({ tileSize: TILE, rows, tiles }) }),
  );
  const box = (x, feet, solid, ...more) =>
    world.spawn(
      Position({ x: origin.x + x, y: origin.y + feet - (solid?.height ?? 20) / 2 }),
      Solid({ width: 12, height: 20, ...solid }),
      ...more,
    );
  return {
    world,
    level,
    box,
    impacts: record(world, Impact),
    walker: (x, feet, dx, solid) => box(x, feet, solid, Velocity({ dx }), Acceleration({ ay: 1200 })),
    hero: (x, feet, ...more) =>
      box(
        x,
        feet,
        {},
        Jump({ height: 96, timeToApex: 0.4 }),
        Envelope({ attackInitial: 120, attackPeak: 120 }),
        ...more,
      ),
    feetOf(entity) {
      const { x, y } = world.get(entity, Position);
      return { x: x - origin.x, y: y - origin.y + world.get(entity, Solid).height / 2 };
    },
    sidesOf: (entity) =>
      Object.keys(world.get(entity, Contacts))
        .filter((side) => world.get(entity, Contacts)[side] === true)
        .join(' '),
    /** Holds an input for some seconds. */
    hold(entity, input, seconds, afterStep, hz = 60) {
      world.set(entity, MoveInput, { x: 0, y: 0, jump: false, dash: false, ...input });
      run(world, seconds, hz, afterStep);
    },
  };
}

/** How deep a box is in a map of the usual tiles, by a look at each tile: the least move that would part it from the worst. */
export function depthIn(rows, { x, y }, { width, height }) {
  const [left, right, top, bottom] = [x - width / 2, x + width / 2, y - height / 2, y + height / 2];
  let deepest = 0;
  for (let row = Math.floor(top / TILE); row <= bottom / TILE; row++) {
    for (let column = Math.floor(left / TILE); column <= right / TILE; column++) {
      const [tile, tx, ty] = [rows[row]?.[column], column * TILE, row * TILE];
      const depths = [right - tx, tx + TILE - left, bottom - ty, ty + TILE - top];
      if (tile === '/') depths.push((right - tx + bottom - ty - TILE) / Math.SQRT2);
      if (tile === '\\') depths.push((tx - left + bottom - ty) / Math.SQRT2);
      if (tile && '#/\\'.includes(tile)) deepest = Math.max(deepest, Math.min(...depths));
    }
  }
  return deepest;
}

/** Rows from a drawing, in which L stands for the slope that falls. */
export const drawn = ([text]) => text.trim().replaceAll('L', '\\').split(/\s+/);
