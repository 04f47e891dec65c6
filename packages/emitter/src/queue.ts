import { defineCache, KinemaError, type Entity, type World } from '@kinema/ecs-core';
import { MotionStopped } from '@kinema/movement-core';
import { Chained, Fired, Formation, Shootable, Shot } from './components';
import { launch, type Order } from './launch';

/** What is to be spawned at the end of this tick. It is empty between steps, so it is no part of the state. */
class Queue {
  orders: Order[] = [];
  /** Volleys that a script asked for while positions were not final, to be turned into orders when they are. */
  requests: { emitter: Entity; plan(): Order | undefined }[] = [];
  /** While a new emitter is put in place, just before its tick: the seconds of that tick, all still to come. */
  ahead = 0;
  /** Emitters that end with their last volley. */
  spent: Entity[] = [];
  draining = false;

  constructor(private readonly world: World) {}

  planRequests(): void {
    if (this.requests.length === 0) return;
    for (const { emitter, plan } of this.requests.splice(0)) {
      const order = this.world.isAlive(emitter) && plan();
      if (order) this.orders.push(order);
    }
  }

  stop(emitter: Entity, code: 'LIMIT_EXCEEDED' | 'INVALID_VALUE', reason: string): void {
    this.disarm(emitter);
    this.world.emit(MotionStopped, {
      entity: emitter,
      code,
      message: `The emitter ${emitter} was stopped: ${reason}`,
    });
  }

  /** Launches the orders from an index on, and those that the new shots place while they catch up. */
  drain(maxChained: number, from = 0): void {
    const { world } = this;
    if (this.draining || this.orders.length + this.spent.length === from) return;
    const chained = world.storage(Chained);
    // Shots that die as they catch up still count for this step, or a chain of those could go on for ever.
    let room = maxChained - chained.size;
    let reported = false;
    this.draining = true;
    try {
      for (let i = from; i < this.orders.length; i++) {
        const order = this.orders[i];
        if (!order.lineage || (room -= order.volley?.count ?? 1) >= 0) this.launch(order);
        else if (reported) this.disarm(order.emitter);
        else {
          reported = true;
          const reason = `shots fired by shots ("${order.prefab.name}") would pass the limit of ${maxChained}. End the chain, cull its shots, or raise emitters({ maxChained }).`;
          this.stop(order.emitter, 'LIMIT_EXCEEDED', reason);
        }
      }
    } finally {
      this.draining = false;
      this.orders.length = from;
    }
    if (this.spent.length > 0) world.destroyMany(this.spent.splice(0));
  }

  private launch(order: Order): void {
    try {
      this.world.emit(Fired, { entity: order.emitter, shots: launch(this.world, order) });
    } catch (error) {
      // A prefab that names a dead parent, say, is the data's fault and no reason to break the step.
      if (!(error instanceof KinemaError)) return this.world.deferError(error);
      this.stop(
        order.emitter,
        error.code === 'LIMIT_EXCEEDED' ? error.code : 'INVALID_VALUE',
        `it could not spawn "${order.prefab.name}". ${error.message}`,
      );
    }
  }

  private disarm(emitter: Entity): void {
    for (const type of [Shootable, Formation])
      if (this.world.has(emitter, type)) this.world.remove(emitter, type);
  }
}

export const Queued = defineCache('kinema/emitter-queue', (world) => new Queue(world));

/** Destroys every shot of an emitter, even of one that has died, and every shot of those shots. Returns how many there were. Members of a formation and BulletML's bullets are not shots. */
export function cancelShots(world: World, emitter: Entity): number {
  const queue = world.cache(Queued);
  const shots = world.storage(Shot);
  const chained = world.storage(Chained);
  const doomed: Entity[] = [];
  for (let row = 0; row < shots.size; row++) {
    const link = chained.rowOfSlot(shots.slots[row]);
    if (
      shots.columns.emitter[row] === emitter ||
      (link >= 0 && chained.columns.lineage[link].includes(emitter))
    )
      doomed.push(shots.entityAt(row));
  }
  queue.requests = queue.requests.filter((request) => request.emitter !== emitter);
  if (!queue.draining)
    queue.orders = queue.orders.filter(
      (order) => order.emitter !== emitter && !order.lineage?.includes(emitter),
    );
  world.destroyMany(doomed);
  return doomed.length;
}
