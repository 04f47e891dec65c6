// A suspended component waits on its entity under another name, its shelf, which no system or hook knows. The shelf is an
// ordinary component, so it is in snapshots, is migrated, and goes with its entity.
import { checkValue } from '../assets/prefab';
import {
  type Component,
  type ComponentType,
  type ComponentValue,
  defineComponent,
} from '../components/component';
import { hidden, isPublic, text } from '../components/field';
import { slotOf, type Entity } from '../entity';
import { describeValue, fail, KinemaError } from '../errors';
import type { World } from '../world';
import { hooksOn } from './hooks';

const shelves = new WeakMap<ComponentType, ComponentType>();

function shelfOf(type: ComponentType): ComponentType {
  if (!type?.layout || type.kind === 'attachment')
    fail(
      'INVALID_VALUE',
      `Only a component or a tag can be suspended (got ${type?.name ?? describeValue(type)}).`,
    );
  if (!shelves.has(type)) {
    const { stored, later, version, migrate } = type.layout;
    const fields = Object.fromEntries([...stored, ...later].map(({ name, field }) => [name, hidden(field)]));
    shelves.set(type, defineComponent(`kinema/Suspended ${type.name}`, fields, { version, migrate }));
  }
  return shelves.get(type)!;
}

const claims = new WeakMap<ComponentType, Component<{ holders: ReturnType<typeof text> }>>();

/** Stands beside a shelf, and names those who have suspended the component, one to a line. */
function claimsOn(type: ComponentType): Component<{ holders: ReturnType<typeof text> }> {
  if (!claims.has(type))
    claims.set(type, defineComponent(`kinema/Holders of ${type.name}`, { holders: text() }));
  return claims.get(type)!;
}

/** Adds a holder to those of a suspended component, or takes it out, and returns how many there are then. */
function noteHolder(
  world: World,
  entity: Entity,
  type: ComponentType,
  holder: string,
  holds: boolean,
): number {
  const Claims = claimsOn(type);
  const others = (world.get(entity, Claims)?.holders.split('\n') ?? []).filter((each) => each !== holder);
  const all = holds ? [...others, holder].sort() : others;
  if (all.length > 0) world.add(entity, Claims({ holders: all.join('\n') }));
  else world.remove(entity, Claims);
  return all.length;
}

function checkHolder(holder: unknown): void {
  if (typeof holder !== 'string' || holder.includes('\n'))
    fail('INVALID_VALUE', `A holder must be a name on one line (got ${describeValue(holder)}).`);
}

/** Whether an entity has a component that waits for `resume`. */
export const isSuspended = (world: World, entity: Entity, type: ComponentType): boolean =>
  world.has(entity, shelfOf(type));

/**
 * Takes a component off an entity, and keeps it with its progress until `resume`. A `standIn` is another value of that
 * component, which the entity has meanwhile. If the entity has one suspended already, that one stays the one to come back.
 * It does so once each `holder` that has suspended it has resumed it.
 */
export function suspend(
  world: World,
  entity: Entity,
  type: ComponentType,
  standIn?: ComponentValue,
  holder = 'game',
): void {
  const { stores, edits } = world.parts;
  const [shelf, store] = [stores.of(shelfOf(type)), stores.of(type)];
  edits.needAlive(entity, 'suspend a component of');
  checkHolder(holder);
  if (standIn !== undefined) {
    checkValue(standIn);
    if (standIn.component.name !== type.name)
      fail(
        'INVALID_VALUE',
        `${standIn.component.name} cannot stand in for ${type.name}. Give a value of that.`,
      );
    edits.checkCells(entity, stores.forWriting(type), standIn.cells);
  }
  const errors = edits.hooks.collector();
  if (store.rowOf(entity) >= 0 && shelf.rowOf(entity) < 0) {
    edits.hooks.suspension('onSuspend', entity, store, errors);
    if (store.rowOf(entity) < 0) return edits.hooks.report(errors);
    const cells = store.read(store.rowOf(entity));
    const kept = type.layout.columns.filter(({ field }) => field.access !== 'cached');
    shelf.reserve(slotOf(entity));
    shelf.put(
      slotOf(entity),
      kept.map(({ field, index }) =>
        field.type === 'list' ? [...(cells[index] as number[])] : cells[index],
      ),
    );
  }
  if (shelf.rowOf(entity) >= 0) noteHolder(world, entity, type, holder, true);
  if (standIn) world.add(entity, standIn);
  else world.remove(entity, type);
  edits.hooks.report(errors);
}

/**
 * Gives an entity back a component that was suspended, in place of any that it has now. Returns false if none was, or if another
 * `holder` still has it suspended. One that can no longer be added, as when the parent that it names has died, is forgotten, and gives false too.
 */
export function resume(world: World, entity: Entity, type: ComponentType, holder = 'game'): boolean {
  const { stores, edits } = world.parts;
  const [shelf, store] = [stores.of(shelfOf(type)), stores.of(type)];
  edits.needAlive(entity, 'resume a component of');
  checkHolder(holder);
  if (shelf.rowOf(entity) < 0 || noteHolder(world, entity, type, holder, false) > 0) return false;
  const { columns, defaults } = type.layout;
  const shelved = shelf.read(shelf.rowOf(entity));
  const kept = columns.filter(({ field }) => field.access !== 'cached');
  const cells = defaults.slice();
  kept.forEach(({ field, index }, k) => isPublic(field) && (cells[index] = shelved[k]));
  shelf.drop(slotOf(entity));
  try {
    edits.checkCells(entity, store, cells);
  } catch (error) {
    if (error instanceof KinemaError) return false;
    throw error;
  }
  const errors = edits.hooks.collector();
  try {
    world.add(entity, { component: type, cells });
  } catch (error) {
    errors.keep(error);
  }
  const row = store.rowOf(entity);
  if (row >= 0 && !hooksOn(store, slotOf(entity)).some(({ restarts }) => restarts)) {
    store.read(row, cells);
    kept.forEach(({ field, index }, k) => isPublic(field) || (cells[index] = shelved[k]));
    store.write(row, edits.internAssets(type, cells));
    edits.hooks.suspension('onResume', entity, store, errors);
  }
  edits.hooks.report(errors);
  return true;
}
