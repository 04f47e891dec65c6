// In a zone that is timed or off, an NPC that nothing else can move rests: it stands behind the awake ones in its
// driver's storage, where no step looks at it. Anything that is done to it rouses it for a tick.
import {
  defineCache,
  defineComponent,
  defineTag,
  f64,
  hidden,
  type ComponentHooks,
  type Entity,
  type Storage,
  type World,
} from '@kinema/ecs-core';
import {
  DriverStatus,
  noteStart,
  Position,
  rivalsOf,
  scratchPoint,
  Velocity,
  type CoastingFields,
} from '@kinema/movement-core';
import { GroupMember } from './group-components';
import { groupIndex } from './indexes';
import { Patrol } from './patrol';
import { plugin } from './plugin-name';

/** Each forms an owning group with its driver's component. */
export const PatrolAwake = defineTag('kinema/PatrolAwake', { plugin });
export const MemberAwake = defineTag('kinema/GroupMemberAwake', { plugin });

/** `since` is the world's time up to which the driver's `owed` has been counted. */
export const Resting = defineComponent('kinema/PatrolResting', { since: hidden(f64()) }, { plugin });

type Coasting = Storage<CoastingFields>;

const Rests = defineCache('kinema/rests', () => ({
  /** The end of the last tick in which the patrols have had their turn. */
  drivenUntil: 0,
  plugins: undefined as unknown,
  rivals: [] as Storage[],
}));

export const noteDrivenUntil = (world: World, time: number): void =>
  void (world.cache(Rests).drivenUntil = time);

const now = (world: World): number => Math.max(world.time, world.cache(Rests).drivenUntil);

/** The seconds that a row has rested and that `owed` does not hold yet. */
export function restedFor(world: World, storage: Coasting, row: number): number {
  const resting = world.storage(Resting);
  const rest = resting.rowOfSlot(storage.slots[row]);
  return rest < 0 ? 0 : now(world) - resting.columns.since[rest];
}

/** Moves those seconds into `owed`. */
export function settleRest(world: World, storage: Coasting, row: number): void {
  if (row < storage.grouped) return;
  const resting = world.storage(Resting);
  storage.columns.owed[row] += restedFor(world, storage, row);
  resting.columns.since[resting.rowOfSlot(storage.slots[row])] = now(world);
}

const AT_REST = { x: 0, y: 0 };

// Working space, filled before each use.
const place = scratchPoint();

/** Readies a resting patrol for its turn in this tick, after which it rests on. */
export function beginTurn(world: World, row: number, dt: number): void {
  const [patrols, positions, resting] = [
    world.storage(Patrol),
    world.storage(Position),
    world.storage(Resting),
  ];
  const position = positions.rowOfSlot(patrols.slots[row]);
  settleRest(world, patrols, row);
  resting.columns.since[resting.rowOfSlot(patrols.slots[row])] += dt;
  place.x = positions.columns.x[position];
  place.y = positions.columns.y[position];
  noteStart(patrols.columns, row, place, AT_REST);
}

/** Puts an entity back among those that every step looks at, and if it is a group, its members. */
export function rouse(world: World, entity: Entity): void {
  if (!world.has(entity, Resting)) return;
  const isPatrol = world.has(entity, Patrol) && !world.has(entity, PatrolAwake);
  const storage: Coasting = isPatrol ? world.storage(Patrol) : world.storage(GroupMember);
  const row = storage.rowOf(entity);
  settleRest(world, storage, row);
  // The start of this tick may have been recorded already, without it.
  noteStart(
    storage.columns,
    row,
    { x: storage.columns.exactX[row], y: storage.columns.exactY[row] },
    AT_REST,
  );
  world.remove(entity, Resting);
  world.add(entity, isPatrol ? PatrolAwake : MemberAwake);
  for (const member of [...groupIndex(world).get(entity)]) rouse(world, member);
}

function rivals(world: World): readonly Storage[] {
  const cache = world.cache(Rests);
  if (cache.plugins !== world.plugins) {
    cache.plugins = world.plugins;
    cache.rivals = rivalsOf(world)
      .filter(({ name }) => name !== Patrol.name && name !== GroupMember.name)
      .map((component) => world.storage(component));
  }
  return cache.rivals;
}

/** Rouses those that have gained a motion or a clock. It reads only entities that cost a step something anyway. */
export function rouseRivalled(world: World): void {
  const resting = world.storage(Resting);
  if (resting.size === 0) return;
  for (const rival of rivals(world)) {
    const [few, many] = rival.size < resting.size ? [rival, resting] : [resting, rival];
    const found: Entity[] = [];
    for (let row = 0; row < few.size; row++)
      if (many.rowOfSlot(few.slots[row]) >= 0) found.push(few.entityAt(row));
    for (const entity of found) rouse(world, entity);
  }
}

/** True if a row stands just where its driver left it, and nothing else has a say in where it goes. */
function isUndisturbed(world: World, storage: Coasting, row: number): boolean {
  const { status, exactX, exactY } = storage.columns;
  const slot = storage.slots[row];
  const [positions, velocities] = [world.storage(Position), world.storage(Velocity)];
  const at = positions.rowOfSlot(slot);
  return (
    status[row] === DriverStatus.running &&
    at >= 0 &&
    at < positions.grouped &&
    positions.columns.x[at] === Math.fround(exactX[row]) &&
    positions.columns.y[at] === Math.fround(exactY[row]) &&
    velocities.columns.dx[at] === 0 &&
    velocities.columns.dy[at] === 0 &&
    (world.storage(Patrol).rowOfSlot(slot) < 0 || world.storage(GroupMember).rowOfSlot(slot) < 0) &&
    rivals(world).every((rival) => rival.rowOfSlot(slot) < 0)
  );
}

/** Lets the awake rows rest that can. `isTimed` says whether a row of `Patrol` is in a zone that is timed or off. */
export function restIdle(world: World, isTimed: (row: number) => boolean): void {
  const [patrols, members, resting] = [
    world.storage(Patrol),
    world.storage(GroupMember),
    world.storage(Resting),
  ];
  const rest = (storage: Coasting, awake: typeof PatrolAwake, may: (row: number) => boolean): void => {
    for (let row = storage.grouped - 1; row >= 0; row--) {
      if (storage.columns.steady[row] < Infinity || !may(row) || !isUndisturbed(world, storage, row))
        continue;
      const entity = storage.entityAt(row);
      world.add(entity, Resting());
      resting.columns.since[resting.rowOf(entity)] = world.time;
      world.remove(entity, awake);
    }
  };
  rest(patrols, PatrolAwake, isTimed);
  rest(members, MemberAwake, (row) => resting.rowOf(members.columns.group[row]) >= 0);
}

export const restHooks: ComponentHooks[] = [Position, Velocity].map((component) => ({
  component,
  only: Resting,
  onSet: rouse,
  onRemove: (world, entity, cause) => void (cause === 'destroyed' || rouse(world, entity)),
}));
