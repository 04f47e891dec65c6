// Keeps the progress of a suspended `Tween` as a list of numbers, and puts it back on the tracks.
import type { Entity, World } from '@kinema/ecs-core';
import { Channels, type Channel } from '../tracks/channels';
import { ID, SIZE, WAIT } from '../tracks/orders';
import { IDLE, NOW, Tweening } from '../tracks/track';
import type { TweenAsset } from './tween-asset';

const KEPT = [
  'id',
  'ease',
  'flags',
  'age',
  'from',
  'to',
  'goal',
  'origin',
  'pace',
  'duration',
  'repeat',
  'slip',
  'offset',
  'speed',
  'frequency',
  'damping',
  'tolerance',
  'min',
  'max',
  'value',
] as const;

const channelsOf = (world: World, { steps }: TweenAsset): Channel[] => [
  ...new Set(
    steps.flatMap(({ plan }) =>
      Object.keys(plan.to)
        .sort()
        .map((name) => world.cache(Channels).of(plan.component.name, name)),
    ),
  ),
];

/** For each field in turn: how many numbers of a running track follow, those, how many of waiting orders, and those. */
export function shelve(
  world: World,
  entity: Entity,
  tween: TweenAsset,
  isOwn: (id: number) => boolean,
): number[] {
  return channelsOf(world, tween).flatMap(({ tracks }) => {
    const [row, own] = [tracks.rowOf(entity), tracks.columns];
    if (row < 0) return [0, 0];
    const running = own.ease[row] !== IDLE && isOwn(own.id[row]) ? KEPT.map((name) => own[name][row]) : [];
    const orders = own.queue[row].flatMap((number, at, queue) =>
      isOwn(queue[at - (at % SIZE) + ID])
        ? number - (at % SIZE === WAIT ? own.age[row] - own.mark[row] : 0)
        : [],
    );
    return [running.length, ...running, orders.length, ...orders];
  });
}

export function unshelve(world: World, entity: Entity, tween: TweenAsset, shelf: number[]): void {
  for (const { tracks, track } of channelsOf(world, tween)) {
    const [running, orders] = [0, 1].map(() => shelf.splice(0, shelf.shift()));
    if (running.length + orders.length === 0) continue;
    if (tracks.rowOf(entity) < 0) world.add(entity, track(), Tweening);
    const [row, own] = [tracks.rowOf(entity), tracks.columns];
    for (let at = WAIT; at < own.queue[row].length; at += SIZE)
      own.queue[row][at] -= own.age[row] - own.mark[row];
    running.forEach((number, k) => (own[KEPT[k]][row] = number));
    own.queue[row].push(...orders);
    own.mark[row] = own.age[row];
    own.until[row] = NOW;
  }
}
