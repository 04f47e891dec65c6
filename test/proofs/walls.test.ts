// Every motion against a wall, and under a rider.
import { Contacts, Position, Velocity } from '@kinema/movement-core';
import { Acceleration } from '@kinema/movement-linear';
import { defineTileMap, Platform, Solid, TileMap } from '@kinema/terrain';
import { describe, expect, it } from 'vitest';
import { backends, expectNear, run, worldWith } from '../support/worlds';
import { motions, plugins } from './motions';

const cell = defineTileMap({ tileSize: 12, rows: ['###', '#.#', '###'] });

describe.each(motions.flatMap((motion) => backends.map((backend) => ({ ...motion, backend }))))(
  '$name on $backend',
  ({ values, backend }) => {
    function start() {
      const world = worldWith(plugins, { backend });
      const helper = (...more) => world.spawn(Position(), ...more);
      return { world, e: helper(...values(helper)) };
    }

    it('cannot take a solid out of a cell', () => {
      const { world, e } = start();
      world.add(e, Solid({ width: 8, height: 8 }));
      world.spawn(Position({ x: -18, y: -18 }), TileMap({ map: cell }));
      let furthest = 0;
      run(
        world,
        3,
        60,
        () => (furthest = Math.max(furthest, ...Object.values(world.get(e, Position)).map(Math.abs))),
      );
      expect(furthest).toBeCloseTo(2, 4);
    });

    it('carries the rider of a platform', () => {
      const { world, e } = start();
      world.add(e, Platform({ width: 40, height: 10 }));
      const rider = world.spawn(
        Position({ x: 7, y: -9 }),
        Velocity(),
        Acceleration({ ay: 500 }),
        Solid({ width: 8, height: 8 }),
      );
      run(world, 3, 60, () => {
        const { x, y } = world.get(e, Position);
        expectNear(world.get(rider, Position), { x: x + 7, y: y - 9 });
        expect(world.get(rider, Contacts).platform).toBe(e);
      });
    });
  },
);
