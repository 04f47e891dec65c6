import { KinemaError } from '@kinema/ecs-core';
import type { Problem } from './protocol';

/** Runs something that reads a file, and gathers its faults and warnings. */
export function attempt<T>(read: (onWarning: (fault: Omit<Problem, 'severity'>) => void) => T): {
  result?: T;
  problems: Problem[];
} {
  const problems: Problem[] = [];
  try {
    return {
      result: read(
        (fault) => void (problems.length < 100 && problems.push({ severity: 'warning', ...fault })),
      ),
      problems,
    };
  } catch (error) {
    const faults =
      error instanceof KinemaError && error.faults.length > 0
        ? error.faults
        : [{ path: '', message: (error as Error).message }];
    return { problems: [...faults.map((fault) => ({ severity: 'error', ...fault }) as const), ...problems] };
  }
}
