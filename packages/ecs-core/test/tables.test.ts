import { createWorld, defineTable } from '@kinema/ecs-core';
import { expect, it } from 'vitest';
import { expectError } from '../../../test/support/errors';

const [Scores, Times] = [defineTable('scores'), defineTable('times')];

function fill(world, type, numbers) {
  world.table(type).resize(numbers.length);
  world.table(type).values.set(numbers);
  return world;
}

const numbersOf = ({ values, length }) => [...values.subarray(0, length)];

it('keeps the numbers that fit when it is resized', () => {
  const table = fill(createWorld(), Scores, [1.5, 2, 3]).table(Scores);
  for (const length of [100_000, 2]) table.resize(length);
  expect(numbersOf(table)).toEqual([1.5, 2]);
  expect(table.values.length).toBeLessThan(100);
});

it('is restored in place, and emptied by a snapshot that lacks it', () => {
  const saved = fill(createWorld(), Scores, [0.1, -0, 2 ** 53]).snapshot();
  const world = fill(fill(createWorld(), Times, [7]), Scores, [9]);
  const tables = [world.table(Scores), world.table(Times)];
  world.restore(saved);
  expect(tables.map(numbersOf)).toEqual([[0.1, -0, 2 ** 53], []]);
});

it('is in the checksum, unless it is empty, whatever the order of use', () => {
  const checksumOf = (...tables) =>
    tables.reduce((world, each) => fill(world, ...each), createWorld()).checksum();
  expect(checksumOf([Scores, []])).toBe(checksumOf());
  expect(checksumOf([Scores, [1]])).not.toBe(checksumOf([Scores, [2]]));
  expect(checksumOf([Scores, [1]], [Times, [2]])).toBe(checksumOf([Times, [2]], [Scores, [1]]));
});

it('needs a name', () => void expectError('INVALID_DEFINITION', () => defineTable('')));
