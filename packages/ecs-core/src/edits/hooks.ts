import { FirstError, KinemaError } from '../errors';
import type { ComponentHooks, RemovalCause } from '../plugins/plugin';
import { slotOf, type Entity } from '../entity';
import type { Store } from '../storage/store';
import type { Stores } from '../storage/stores';
import type { World } from '../world';

/** The hooks that apply to one entity's component. */
export const hooksOn = (store: Store, slot: number): readonly ComponentHooks[] =>
  store.hooksOf(slot) as readonly ComponentHooks[];

/**
 * Runs the hooks of a change. A hook's own changes finish too, whatever their hooks throw: the first error comes out of
 * the outermost call, or out of the step.
 */
export class Hooks {
  /** While systems or hooks run: where a hook's error waits for their end, so that it cannot cut them short. */
  deferred: FirstError | undefined = undefined;
  /** How many hooks are running. */
  running = 0;
  /** Entities whose remove hooks are running because they are being destroyed. */
  readonly dying: Entity[] = [];
  /** Components whose remove hooks have begun, so that a hook which removes again does not run twice. */
  private readonly leaving: { entity: Entity; store: Store }[] = [];

  constructor(
    private readonly world: World,
    private readonly stores: Stores,
  ) {}

  /** Where the errors of a change's hooks go. Give it to `report` when the change is finished. */
  collector(): FirstError {
    return this.deferred ?? new FirstError();
  }

  report(errors: FirstError | undefined): void {
    if (!this.deferred) errors?.rethrow();
  }

  /** Returns the error of a hook that ran into a limit, such as of memory. */
  added(entity: Entity, store: Store, errors: FirstError): KinemaError | undefined {
    return this.run('onAdd', entity, store, errors, undefined, undefined);
  }

  changed(entity: Entity, store: Store, before: object, given: unknown, errors: FirstError): void {
    this.run('onSet', entity, store, errors, before, given);
  }

  removing(entity: Entity, store: Store, cause: RemovalCause, errors: FirstError): void {
    this.leaving.push({ entity, store });
    this.run('onRemove', entity, store, errors, cause, undefined);
    this.leaving.pop();
  }

  suspension(kind: 'onSuspend' | 'onResume', entity: Entity, store: Store, errors: FirstError): void {
    this.run(kind, entity, store, errors, undefined, undefined);
  }

  isLeaving(entity: Entity, store: Store): boolean {
    for (const each of this.leaving) if (each.entity === entity && each.store === store) return true;
    return false;
  }

  /** False if no hook can have to hear of this entity's death. */
  mayHearDeath(slot: number): boolean {
    const { masks } = this.stores.entities;
    for (let word = 0; word < masks.length; word++)
      if (masks[word][slot] & this.stores.mourned[word]) return true;
    return false;
  }

  /** Runs the remove hooks while the entity is still whole, and those of any component that they add. */
  destroying(entity: Entity, errors: FirstError): void {
    const { leaving } = this;
    const depth = leaving.length;
    this.dying.push(entity);
    for (let store; (store = this.nextToAnnounce(entity));) {
      leaving.push({ entity, store });
      this.run('onRemove', entity, store, errors, 'destroyed', undefined);
    }
    this.dying.pop();
    while (leaving.length > depth) leaving.pop();
  }

  private run(
    kind: 'onAdd' | 'onSet' | 'onRemove' | 'onSuspend' | 'onResume',
    entity: Entity,
    store: Store,
    errors: FirstError,
    first: unknown,
    second: unknown,
  ): KinemaError | undefined {
    const { deferred, world } = this;
    const all = hooksOn(store, slotOf(entity));
    let limit: KinemaError | undefined;
    this.deferred = errors;
    this.running++;
    for (let i = 0; i < all.length; i++) {
      if (store.rowOf(entity) < 0) continue;
      try {
        if (kind === 'onAdd') all[i].onAdd?.(world, entity);
        else if (kind === 'onRemove') all[i].onRemove?.(world, entity, first as RemovalCause);
        else if (kind === 'onSet') all[i].onSet?.(world, entity, first as never, second as never);
        else all[i][kind]?.(world, entity);
      } catch (error) {
        errors.keep(error);
        if (error instanceof KinemaError && error.code === 'LIMIT_EXCEEDED') limit = error;
      }
    }
    this.running--;
    const { watchers } = this.stores.entities;
    for (let i = 0; i < watchers.length; i++) watchers[i].add(slotOf(entity));
    this.deferred = deferred;
    return limit;
  }

  /** The first by name of the entity's components whose hooks have yet to run. */
  private nextToAnnounce(entity: Entity): Store | undefined {
    const { stores } = this;
    const { masks } = stores.entities;
    let first: Store | undefined;
    for (let word = 0; word < masks.length; word++) {
      for (let bits = masks[word][slotOf(entity)] & stores.hooked[word]; bits !== 0; bits &= bits - 1) {
        const store = stores.atBit(word, bits);
        if (store.hooksOf(slotOf(entity)).length === 0 || (first && first.name < store.name)) continue;
        if (!this.isLeaving(entity, store)) first = store;
      }
    }
    return first;
  }
}
