// A forger can work out the seal too, so nothing behind it may be trusted.
import { createRandom, KinemaError } from '@kinema/ecs-core';
import { expect, it } from 'vitest';
import { pack } from '../../packages/ecs-core/src/snapshot/container';
import { SNAPSHOT } from '../../packages/ecs-core/src/snapshot/format';
import { expectRefused } from '../support/errors';
import { checkInvariants } from '../support/invariants';
import { gauntlet, play } from './gauntlet';
import { sized } from '../support/sizes';

const world = play(gauntlet(), 300);
const bytes = world.snapshot();
const headerBytes = new Uint32Array(bytes.buffer)[3];
const bodyAt = 24 + Math.ceil(headerBytes / 8) * 8;

function forged(change) {
  const header = JSON.parse(new TextDecoder().decode(bytes.subarray(24, 24 + headerBytes)));
  const body = new Int32Array(bytes.buffer.slice(bodyAt));
  change(header, body);
  return pack(
    SNAPSHOT,
    JSON.stringify(header, (_, value) => (Math.abs(value) === Infinity ? `<${value}>` : value)).replace(
      /"<(-?)Infinity>"/g,
      '$11e999',
    ),
    [body],
  );
}

function withinMemory(action) {
  const before = process.memoryUsage();
  action();
  const after = process.memoryUsage();
  expect(after.external + after.heapUsed - before.external - before.heapUsed).toBeLessThan(30e6);
}

it('forges what opens, if it changes nothing', () => {
  const before = world.checksum();
  world.restore(forged(() => {}));
  expect(world.checksum()).toBe(before);
});

it.each([2 ** 22, 2 ** 28, 2 ** 31 - 1, 2 ** 32 + 1, 1e15, -1, 0.5, '9', null])(
  'refuses %j for any length, without allocating for it',
  (length) => {
    const changes = [
      (header) => (header.slots = length),
      (header) => (header.freeSlots = length),
      (header) => (header.components[0].count = length),
      (header) =>
        header.components.push({
          name: 'Unknown',
          version: 1,
          count: length,
          fields: [{ name: 'a', type: 'list' }],
        }),
    ];
    for (const change of changes)
      withinMemory(() => expectRefused(world, 'BAD_SNAPSHOT', () => world.restore(forged(change))));
  },
);

it('refuses a component that is listed twice', () => {
  const twice = forged((header) =>
    header.components.push(...[0, 1].map(() => ({ name: 'Twin', version: 1, count: 0, fields: [] }))),
  );
  expectRefused(world, 'BAD_SNAPSHOT', () => world.restore(twice), /twice/);
});

it('either refuses a forgery and is untouched, or has sound storage', () => {
  const random = createRandom(1);
  const pick = (list) => list[random.integer(0, list.length - 1)];
  const outcomes = { refused: 0, opened: 0 };
  const scramble = (data) => {
    const key = pick(Object.keys(data));
    if (
      data[key] &&
      typeof data[key] === 'object' &&
      Object.keys(data[key]).length > 0 &&
      random.next() < 0.85
    )
      scramble(data[key]);
    else data[key] = pick([undefined, null, -1, 0, 1.5, 1e9, 'text', '__proto__', [], {}, true]);
  };
  for (let i = 0; i < sized(400, 400, 20_000); i++) {
    world.restore(bytes);
    const before = world.checksum();
    const forgery = forged((header, body) =>
      i % 2
        ? scramble(header)
        : (body[random.integer(0, i % 4 ? 300 : body.length)] = pick([-1, 0, 1, 2 ** 31 - 1, 2 ** 21])),
    );
    withinMemory(() => {
      try {
        world.restore(forgery);
        outcomes.opened++;
      } catch (error) {
        expect(error).toBeInstanceOf(KinemaError);
        expect(world.checksum()).toBe(before);
        outcomes.refused++;
      }
    });
    checkInvariants(world);
    expect(world.snapshot().length).toBeGreaterThan(0);
  }
  expect(Math.min(outcomes.refused, outcomes.opened)).toBeGreaterThan(50);
});
