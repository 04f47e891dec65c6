import { checkCallback } from '@kinema/ecs-core';

/** Throws unless each is a function, or is left out. */
export function checkFunctions(given: Record<string, unknown>): void {
  for (const [name, value] of Object.entries(given)) if (value !== undefined) checkCallback(name, value);
}

/** Lets work finish although the game's code throws. The first error comes out afterwards. */
export class Errors {
  private kept: unknown[] = [];

  keep(error: unknown): void {
    if (this.kept.length === 0) this.kept = [error];
  }

  attempt(action: () => void): void {
    try {
      action();
    } catch (error) {
      this.keep(error);
    }
  }

  rethrow(): void {
    if (this.kept.length > 0) throw this.kept.pop();
  }
}

export class Handlers<Arguments extends unknown[]> {
  private all: readonly ((...values: Arguments) => void)[] = [];

  get isEmpty(): boolean {
    return this.all.length === 0;
  }

  /** Returns the way to unsubscribe. */
  add(handler: (...values: Arguments) => void): () => void {
    checkCallback('The handler', handler);
    const own = (...values: Arguments): void => handler(...values);
    this.all = [...this.all, own];
    return () => void (this.all = this.all.filter((each) => each !== own));
  }

  call(errors: Errors, ...values: Arguments): void {
    for (const handler of this.all) errors.attempt(() => handler(...values));
  }
}
