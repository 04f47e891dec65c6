import { Position } from '@kinema/movement-core';
import { readdirSync, readFileSync } from 'node:fs';
import { describe, expect, it } from 'vitest';
import { findShared } from '../../../test/support/shared';
import { worldWith } from '../../../test/support/worlds';
import { bulletML, BulletMLBullet, BulletMLEmitter, parseBulletML } from '../src';

const folder = findShared('bulletml');
const chaotic = '[G_DARIUS]_homing_laser.xml';
const sets = {
  traces: { rand: 0.5, emitter: { rank: 0.5 } },
  'traces-moving': {
    rand: 0.3,
    emitter: { rank: 0.8, angle: ((160 - 90) * Math.PI) / 180, speed: 0.7 * 60, moves: true },
  },
};

/** The first way in which a pattern differs from its trace. */
function differenceFrom(frames, text, { rand, emitter }) {
  const world = worldWith([bulletML({ random: () => rand })]);
  const fired = [];
  world.onAdd(BulletMLBullet, (entity) => fired.push(entity));
  const e = world.spawn(
    Position(),
    BulletMLEmitter({
      pattern: parseBulletML(text),
      target: world.spawn(Position({ x: 30, y: 200 })),
      ...emitter,
    }),
  );
  const near = (point, expected) =>
    point && expected
      ? Math.abs(point.x - expected[0]) <= 0.1 && Math.abs(point.y - expected[1]) <= 0.1
      : !point && !expected;
  for (const { frame, ...expected } of frames) {
    while (world.tick < frame) world.step(1 / 60);
    const alive = [...world.view(BulletMLBullet)].map((bullet) => world.get(bullet, Position));
    const sum = (of) => alive.reduce((total, point) => total + of(point), 0);
    const sums = {
      sumX: sum(({ x }) => x),
      sumY: sum(({ y }) => y),
      sumDist: sum(({ x, y }) => Math.hypot(x, y)),
    };
    if (fired.length !== expected.fired || alive.length !== expected.alive)
      return `frame ${frame}: ${fired.length} fired and ${alive.length} alive, not ${expected.fired} and ${expected.alive}`;
    const first = expected.first.findIndex((point, i) => !near(world.get(fired[i], Position), point));
    if (first >= 0)
      return `frame ${frame}: bullet ${first} is at ${JSON.stringify(world.get(fired[first], Position))}, not ${expected.first[first]}`;
    for (const name in sums)
      if (!(Math.abs(sums[name] - expected[name]) <= 0.1 * alive.length))
        return `frame ${frame}: ${name} is ${sums[name]}, not ${expected[name]}`;
    if (expected.emitter && !near(world.get(e, Position), expected.emitter))
      return `frame ${frame}: the emitter is off`;
  }
  return undefined;
}

describe.skipIf(!folder)('the public corpus', () => {
  it.each(Object.keys(sets))(
    'matches the reference runner in %s',
    (set) => {
      const differences = [];
      let compared = 0;
      for (const file of readdirSync(`${folder}/${set}`)) {
        for (const [path, { status, frames }] of Object.entries(
          JSON.parse(readFileSync(`${folder}/${set}/${file}`, 'utf8')),
        )) {
          if (!['ok', 'capped'].includes(status) || path.endsWith(chaotic)) continue;
          compared++;
          try {
            const difference = differenceFrom(
              frames,
              readFileSync(`${folder}/corpus/${file.replace('.json', '')}/${path}`, 'utf8'),
              sets[set],
            );
            if (difference) differences.push(`${path}: ${difference}`);
          } catch (error) {
            differences.push(`${path}: ${error.message}`);
          }
        }
      }
      expect(differences).toEqual([]);
      expect(compared).toBeGreaterThan(290);
    },
    300_000,
  );
});
