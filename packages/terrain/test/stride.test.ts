// The kernel, against its twin and against the mover that it stands in for.
import { createRandom } from '@kinema/ecs-core';
import { Contacts, Position, Velocity } from '@kinema/movement-core';
import { Acceleration } from '@kinema/movement-linear';
import { Platform, setTile } from '@kinema/terrain';
import { expect, it } from 'vitest';
import { seeds } from '../../../test/support/sizes';
import { gap } from '../../../test/support/worlds';
import { stage } from './stage';

const tiles = {
  _: { shape: 'solid', left: 0.2, right: 0.2 },
  a: { shape: 'solid', left: 0, right: 0.5 },
  v: { shape: 'solid', left: 0, hangs: true },
};

/** Storeys with hills, walls, ledges and holes, and all kinds of solid on them. */
function building(seed, backend) {
  const r = createRandom(seed);
  const pick = (list) => list[r.integer(0, list.length - 1)];
  const storey = () => {
    const parts = Array.from({ length: 20 }, () =>
      pick([
        ['...', '...', '###'],
        ['...', '/#\\', '###'],
        ['.#.', '.#.', '###'],
        ['v..', '_.a', '###'],
        ['--.', '...', '#.-'],
      ]),
    );
    return ['.'.repeat(60), ...[0, 1, 2].map((row) => parts.map((part) => part[row]).join(''))];
  };
  const made = stage(Array.from({ length: 8 }, storey).flat(), {
    tiles,
    backend,
    origin: { x: seed % 2 ? 0 : 9000.3, y: -7 },
  });
  const all = Array.from({ length: 150 }, (_, i) => {
    const solid = {
      width: r.range(4, 22),
      height: r.range(4, 22),
      topDown: i % 4 === 0,
      turnsAt: pick(['nothing', 'walls', 'ledges']),
    };
    return made.box(
      r.range(0, 960),
      r.range(0, 500),
      solid,
      Velocity(),
      Acceleration({ ay: i % 4 ? 900 : 0 }),
    );
  });
  function play() {
    const dice = made.world.random('test');
    all.forEach((e, i) => {
      const own = createRandom(i + 1000 * Math.floor((made.world.tick + i) / 40));
      made.world.set(e, Velocity, {
        dx: own.range(-200, 200),
        ...((i % 4 === 0 || dice.next() < 0.01) && { dy: own.range(-200, 200) }),
      });
    });
    setTile(made.world, made.level, dice.integer(0, 59), dice.integer(0, 31), dice.next() < 0.5 ? '.' : '#');
    made.world.step(1 / 60);
  }
  return { ...made, all, play };
}

it.each(seeds(2, 6, 50))('gives the same bits on either backend, and after a restore (%i)', (seed) => {
  const [fast, twin] = ['simd', 'js'].map((backend) => building(seed, backend));
  for (let tick = 0; tick < 200; tick++) {
    const saved = fast.world.snapshot();
    fast.play();
    if (tick % 9 === 0) fast.world.restore(saved);
    if (tick % 9 === 0) fast.play();
    twin.play();
    expect(fast.world.checksum()).toBe(twin.world.checksum());
  }
});

it.each(seeds(2, 6, 50))('does what the mover does, but for a few corners (%i)', (seed) => {
  const [fast, slow] = [0, 1].map(() => building(seed));
  let differences = 0;
  for (let tick = 0; tick < 200; tick++) {
    slow.world.restore(fast.world.snapshot());
    // A platform as large as the square of marks leaves every solid to the mover.
    slow.world.spawn(Position({ y: 1e5 }), Platform({ width: 9000, height: 9000 }));
    for (const each of [fast, slow]) each.play();
    for (const e of fast.all) {
      const [a, b] = [fast, slow].map(({ world }) =>
        JSON.stringify([world.get(e, Contacts), world.get(e, Velocity)]),
      );
      const apart = gap(fast.feetOf(e), slow.feetOf(e));
      if (a !== b || apart > 0.02) differences++;
      expect(apart).toBeLessThan(8);
    }
  }
  expect(differences / (200 * 150)).toBeLessThan(0.002);
});
