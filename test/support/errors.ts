import { KinemaError } from '@kinema/ecs-core';
import { expect } from 'vitest';

/** Runs something that must throw a `KinemaError` of a code, and returns that. */
export function expectError(code, action, message = /./) {
  let error;
  try {
    action();
  } catch (thrown) {
    error = thrown;
  }
  expect(error).toBeInstanceOf(KinemaError);
  expect(error.message).toMatch(message);
  expect(error.code).toBe(code);
  return error;
}

/** The same, and the world must be as it was. */
export function expectRefused(world, code, action, message) {
  const before = world.checksum();
  const error = expectError(code, action, message);
  expect(world.checksum()).toBe(before);
  return error;
}

export const faultPaths = (action) => expectError('INVALID_DATA', action).faults.map(({ path }) => path);
