// The two ways in which data starts a tween: a component, and a script command.
import {
  asset,
  bool,
  type ComponentHooks,
  defineComponent,
  type Entity,
  f64,
  hidden,
  KinemaError,
  list,
  type World,
} from '@kinema/ecs-core';
import { clocksOf, defineCommand, Halt, Position, type CommandOf } from '@kinema/movement-core';
import { give, lastId, nextId } from '../ordering';
import { plugin } from '../plugin-name';
import { Channels } from '../tracks/channels';
import { AWAITED, LATE } from '../tracks/orders';
import { shelve, unshelve } from './shelving';
import { tweenKind, type TweenAsset } from './tween-asset';

/** Plays a tween that was defined as data, from the moment that it is added. Removing it stops that. */
export const Tween = defineComponent(
  'kinema/Tween',
  {
    /** What to play. */
    tween: asset(tweenKind),
    /** Seconds before it begins. */
    delay: f64(0, { min: 0 }),
    /** The ids of its first step and its last. */
    first: hidden(f64()),
    last: hidden(f64()),
    /** Its progress, while it is suspended. */
    shelf: list(),
  },
  { plugin },
);

/** It returns the id of the last step. `wait` is in seconds of the entity's clock. */
function play(world: World, entity: Entity, { steps }: TweenAsset, wait: number, flags: number): number {
  let id = 0;
  for (const { plan, at } of steps) {
    const scale = flags && plan.settings.clock === 'world' ? clocksOf(world).scaleOf(entity) : 1;
    give(world, entity, plan, (id = nextId(world)), 0, wait / scale + at, flags);
  }
  return id;
}

const lackOf = (world: World, entity: Entity, { components }: TweenAsset): string | undefined =>
  components.find((component) => !world.has(entity, component))?.name;

function begin(world: World, entity: Entity): void {
  const { tween, delay } = world.get(entity, Tween)!;
  if (tween.components.some(({ name }) => name === Position.name) && !world.has(entity, Position))
    world.add(entity, Position());
  const lack = lackOf(world, entity, tween);
  if (lack)
    throw new KinemaError(
      'MISSING_COMPONENT',
      `Entity ${entity} has no ${lack} for its Tween to change. Add one.`,
    );
  const last = play(world, entity, tween, delay, 0);
  const own = world.storage(Tween);
  own.columns.first[own.rowOf(entity)] = last - tween.steps.length + 1;
  own.columns.last[own.rowOf(entity)] = last;
}

function stop(world: World, entity: Entity): void {
  const own = world.storage(Tween);
  const { first, last } = own.columns;
  for (let row = own.rowOf(entity), id = first[row]; id <= last[row]; id++)
    world.cache(Channels).cancel(entity, id);
}

export const tweenHooks: ComponentHooks = {
  component: Tween,
  onAdd: begin,
  onSuspend(world, entity) {
    const own = world.storage(Tween);
    const [row, { tween, first, last, shelf }] = [own.rowOf(entity), own.columns];
    shelf[row] = shelve(world, entity, tween[row], (id) => id >= first[row] && id <= last[row]);
  },
  onResume(world, entity) {
    const own = world.storage(Tween);
    const [row, { tween, shelf }] = [own.rowOf(entity), own.columns];
    // Being added has just begun it anew.
    tween[row].steps.forEach((_, k) => world.cache(Channels).cancel(entity, lastId(world) - k));
    unshelve(world, entity, tween[row], shelf[row].splice(0));
  },
  onSet(world, entity) {
    stop(world, entity);
    begin(world, entity);
  },
  onRemove: (world, entity, cause) => void (cause !== 'destroyed' && stop(world, entity)),
};

/** The script command that plays a tween on the script's entity. */
export const playTween = defineCommand({
  type: 'kinema/tween',
  fields: {
    /** What to play. */
    tween: asset(tweenKind),
    /** Whether the script waits for the tween's `duration`. */
    wait: bool(true),
  },
  takesTime: ({ tween, wait }) => wait && tween.duration > 0,
  isAbsolute: ({ tween }) =>
    tween.steps.some(({ plan }) => plan.component.name === Position.name && !plan.settings.relative),
  start({ world, body }, { tween, wait }) {
    const lack = lackOf(world, body.entity, tween);
    if (lack) throw new Halt('INVALID_VALUE', `tweens ${lack}, which its entity does not have`);
    play(world, body.entity, tween, Math.max(body.span - body.dt, 0), wait ? LATE | AWAITED : LATE);
    return wait ? tween.duration : 0;
  },
});

/** The data of the command `tween`, for `TypedScript`. */
export type TweenCommand = CommandOf<typeof playTween>;
