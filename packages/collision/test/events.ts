import { Parted, Touched } from '@kinema/collision';

/** Collects `Touched` and `Parted` in one list, as they are delivered. */
export function listen(world) {
  const events = [];
  world.on(Touched, (touch) => events.push({ type: 'touched', ...touch }));
  world.on(Parted, (touch) => events.push({ type: 'parted', ...touch }));
  return events;
}

export const briefly = (events) => events.splice(0).map(({ type, entity, other }) => [type, entity, other]);
