import type { Entity } from '../entity';

/** Where a loop's row points. Its store keeps it true through every structural change. */
export class Place {
  /** -1 once the entity has lost the component, and outside a loop. */
  row = -1;
  /** The entity that lost the component during its turn, and the cells that it had. */
  lostBy: Entity = 0;
  readonly last: unknown[] = [];
  /** The object that the callback is given. */
  cursor: object | undefined;
}
