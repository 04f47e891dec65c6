import { defineCache, slotOf, type Entity, type Storage, type World } from '@kinema/ecs-core';
import { ClockCache, clocksOf } from '../clocks/clocks';
import { heirsOf, runMotions } from '../tick/motions';
import { Position, Velocity } from '../rows/position';
import { positionRows } from '../rows/position-rows';
import { Phase } from '../tick/phase';
import { DriverStatus, type Body, type Driver, type DriverFields } from './driver';
import { Drivers, Undriven, type Driving } from './driving';
import { startsKernel } from './starts-kernel';

interface Entry {
  driver: Driver;
  storage: Storage<DriverFields>;
  /** By the rank of a higher driver: the versions of both storages when they were last seen to share no entity. */
  apartAt: number[];
}

/** After a structural change, the rows that `advanceSome` is given are looked up again. This many at first, and then twice as many each time. */
const FIRST_LOOK_AHEAD = 16;

type OwnBody = { -readonly [K in keyof Body]: Body[K] };

const newBody = (): OwnBody => ({
  entity: 0,
  row: 0,
  x: 0.5,
  y: 0.5,
  dx: 0.5,
  dy: 0.5,
  dt: 0.5,
  span: 0.5,
  turn: 'start',
  shiftX: 0.5,
  shiftY: 0.5,
  interrupts: false,
});

/** Gives each driven entity's tick to its highest driver, and what that leaves to the next. */
class Drive implements Driving {
  /** True from the moment that the start of the tick is recorded until the drivers have run. */
  private underWay = false;
  readonly late: { storage: Storage<DriverFields>; entity: Entity; status: number }[] = [];
  /** The entity whose driver is being removed because it has finished. */
  finishing: Entity = 0;
  private plugins: unknown;
  /** Lowest priority first. A driver that finishes can then hand over to one whose own loop is already done. */
  private sorted: Entry[] = [];
  private slots = new Int32Array(0);
  private readonly body = newBody();
  private readonly positions;
  private readonly velocities;
  private readonly undriven;

  constructor(private readonly world: World) {
    this.positions = world.storage(Position);
    this.velocities = world.storage(Velocity);
    this.undriven = world.storage(Undriven);
  }

  get entries(): readonly Entry[] {
    const { world } = this;
    if (world.plugins !== this.plugins) {
      this.plugins = world.plugins;
      this.sorted = this.list();
    }
    return this.sorted;
  }

  private list(): Entry[] {
    return this.world
      .contributions(Drivers)
      .map(({ driver }) => ({ driver, storage: this.world.storage(driver.component), apartAt: [] }))
      .sort((a, b) => a.driver.priority - b.driver.priority);
  }

  /** Gives a row that was just added its status, now or, if the motions have begun, when the drivers have run. */
  admit(storage: Storage<DriverFields>, entity: Entity, status: number): void {
    const row = storage.rowOf(entity);
    if (row < 0) return;
    storage.columns.status[row] = this.underWay ? DriverStatus.late : status;
    if (this.underWay) this.late.push({ storage, entity, status });
  }

  recordStarts(): void {
    const { world, positions, velocities } = this;
    while (this.undriven.size > 0) this.letGo(this.undriven.entityAt(0));
    this.underWay = true;
    for (const entry of this.entries) {
      const { storage } = entry;
      const count = storage.size && this.awake(entry);
      if (count === 0) continue;
      const { status, startX, startY, startDx, startDy } = storage.columns;
      // An entity whose clock stands still is put back on its start, whatever its driver.
      const wanted = world.cache(ClockCache).inStep ? entry.driver.relative?.(world) : undefined;
      // prettier-ignore
      world.kernel(startsKernel).recordStarts(
        count, wanted !== undefined, status, wanted ?? status,
        positionRows(world, storage, count), positions.size, positions.grouped,
        positions.columns.x, positions.columns.y, velocities.columns.dx, velocities.columns.dy,
        startX, startY, startDx, startDy,
      );
    }
  }

  run(dt: number): void {
    for (let rank = 0, { entries } = this; rank < entries.length; rank++) {
      try {
        if (entries[rank].storage.size > 0) this.runDriver(rank, dt);
      } catch (error) {
        this.world.deferError(error);
      }
    }
    this.underWay = false;
    if (this.late.length > 0)
      for (const { storage, entity, status } of this.late.splice(0)) this.admit(storage, entity, status);
  }

  runOne(entity: Entity, dt: number): boolean {
    const rank = this.highestBelow(this.entries.length, slotOf(entity));
    const position = this.positions.rowOf(entity);
    if (this.undriven.size > 0 && this.undriven.rowOf(entity) >= 0) this.letGo(entity);
    if (rank < 0 || position < 0) return false;
    const moving = position < this.positions.grouped;
    const { x, y } = this.positions.columns;
    const { dx, dy } = this.velocities.columns;
    const [startX, startY] = [x[position], y[position]];
    const [startDx, startDy] = [moving ? dx[position] : 0, moving ? dy[position] : 0];
    const { body } = this;
    runMotions(this.world, entity, Phase.modify, dt);
    body.entity = entity;
    body.x = startX;
    body.y = startY;
    body.dx = startDx;
    body.dy = startDy;
    body.span = body.dt = dt;
    this.drive(rank, body);
    return true;
  }

  drives(slot: number): boolean {
    return this.underWay && this.highestBelow(this.entries.length, slot) >= 0;
  }

  /** Tells an entity's other motions that the game has removed its last driver. */
  private letGo(entity: Entity): void {
    this.world.remove(entity, Undriven);
    if (this.highestBelow(this.entries.length, slotOf(entity)) < 0) this.handOver(entity, 0, 0);
  }

  private handOver(entity: Entity, before: number, left: number): void {
    for (const motion of heirsOf(this.world, entity)) {
      try {
        motion.takeOver!(this.world, entity, before, left);
      } catch (error) {
        this.world.deferError(error);
      }
    }
  }

  private runDriver(rank: number, dt: number): void {
    const { world, sorted } = this;
    const { driver, storage } = sorted[rank];
    for (let above = rank + 1; above < sorted.length; above++) this.override(sorted[rank], above);
    const rows = driver.advanceAll?.(world, dt);
    const count = rows ? rows.length : this.awake(sorted[rank]);
    const quick = rows !== undefined && driver.advanceSome !== undefined;
    let i = quick && count > 0 ? driver.advanceSome!(world, dt, 0, count) : 0;
    // Slots, unlike rows, stay true when a driver finishes or a command spawns something.
    if (this.slots.length < count) this.slots = new Int32Array(count * 2);
    const { slots } = this;
    for (let k = i, own = storage.slots; k < count; k++) slots[k] = own[rows ? rows[k] : k];
    if (quick) return this.runMixed(rank, dt, i, count);
    for (; i < count; i++) this.giveTurn(rank, slots[i]);
  }

  /** Gives turns in order, by `advanceSome` where it can. It has just left the one at index `i`. */
  private runMixed(rank: number, dt: number, i: number, count: number): void {
    const { world, slots } = this;
    const { driver, storage } = this.sorted[rank];
    const columns = storage.columns as unknown as { todo: Int32Array };
    let { version } = storage;
    /** The list holds true rows up to here. */
    let sound = count;
    let ahead = FIRST_LOOK_AHEAD;
    /** Where rows mostly need `advance`, asking for each would only add to their cost. */
    let refusals = 0;
    while (i < count) {
      for (let turns = 1 + (refusals >> 1); turns > 0 && i < count; turns--) this.giveTurn(rank, slots[i++]);
      if (version !== storage.version) [version, sound, ahead] = [storage.version, i, FIRST_LOOK_AHEAD];
      const from = i;
      do {
        if (sound <= i) {
          const end = Math.min(i + (ahead *= 2), count);
          for (sound = i; sound < end && (columns.todo[sound] = storage.rowOfSlot(slots[sound])) >= 0;)
            sound++;
        }
        if (sound > i) i = driver.advanceSome!(world, dt, i, sound);
        else break;
      } while (i === sound);
      refusals = i > from ? 0 : Math.min(refusals + 1, 16);
    }
  }

  private giveTurn(rank: number, slot: number): void {
    const { body } = this;
    const { storage } = this.sorted[rank];
    if (this.highestBelow(this.sorted.length, slot) !== rank || this.positions.rowOfSlot(slot) < 0) return;
    const row = storage.rowOfSlot(slot);
    const { startX, startY, startDx, startDy } = storage.columns;
    body.entity = storage.entityAt(row);
    body.x = startX[row];
    body.y = startY[row];
    body.dx = startDx[row];
    body.dy = startDy[row];
    body.span = body.dt = clocksOf(this.world).deltaAt(storage, row);
    try {
      if (body.dt > 0) this.drive(rank, body);
      else this.place(body);
    } catch (error) {
      this.world.deferError(error);
    }
  }

  private awake({ driver, storage }: Entry): number {
    return driver.awake?.(this.world) ?? storage.size;
  }

  private override(below: Entry, rank: number): void {
    const above = this.sorted[rank];
    const lower = below.storage;
    const higher = above.storage;
    const versions = lower.version + higher.version;
    if (higher.size === 0 || below.apartAt[rank] === versions) return;
    below.apartAt[rank] = versions;
    const { status } = lower.columns;
    const count = Math.min(this.awake(below), this.awake(above));
    const few = count === this.awake(below) ? lower : higher;
    for (let i = 0; i < count; i++) {
      const row = lower.rowOfSlot(few.slots[i]);
      const over = higher.rowOfSlot(few.slots[i]);
      if (row < 0 || over < 0) continue;
      below.apartAt[rank] = -1;
      if (status[row] === DriverStatus.running && higher.columns.status[over] !== DriverStatus.late)
        status[row] = DriverStatus.waiting;
    }
  }

  /** The rank of the slot's highest driver under `rank`, or -1. */
  private highestBelow(rank: number, slot: number): number {
    while (--rank >= 0) {
      const { storage } = this.sorted[rank];
      const row = storage.size > 0 ? storage.rowOfSlot(slot) : -1;
      if (row >= 0 && storage.columns.status[row] !== DriverStatus.late) break;
    }
    return rank;
  }

  private drive(rank: number, body: OwnBody): void {
    const { world } = this;
    const { entity } = body;
    for (; rank >= 0; rank = this.highestBelow(rank, slotOf(entity))) {
      const { driver, storage } = this.sorted[rank];
      this.load(rank, body);
      const finished = this.advance(driver, body);
      if (!world.isAlive(entity)) return;
      this.place(body);
      const row = storage.rowOf(entity);
      if (!finished) {
        if (row < 0) return;
        const { exactX, exactY, exactDx, exactDy } = storage.columns;
        exactX[row] = body.x;
        exactY[row] = body.y;
        exactDx[row] = body.dx;
        exactDy[row] = body.dy;
        return;
      }
      this.finishing = entity;
      try {
        world.remove(entity, driver.component);
      } finally {
        this.finishing = 0;
      }
      if (!world.isAlive(entity)) return;
    }
    this.handOver(entity, body.span - body.dt, body.dt);
    runMotions(world, entity, Phase.base, body.dt);
    // These have already had the whole tick, and only need to apply their result again.
    runMotions(world, entity, Phase.modify, 0);
  }

  /** A driver that throws leaves its entity standing, and has the same kind of turn again in the next tick. */
  private advance(driver: Driver, body: OwnBody): boolean {
    const { x, y, turn } = body;
    try {
      return driver.advance(this.world, body);
    } catch (error) {
      const storage = this.world.storage(driver.component);
      const row = storage.rowOf(body.entity);
      if (row >= 0 && turn !== 'continue')
        storage.columns.status[row] = turn === 'start' ? DriverStatus.fresh : DriverStatus.waiting;
      Object.assign(body, { x, y, dx: 0, dy: 0 });
      this.world.deferError(error);
      return false;
    }
  }

  /** Gives the body the driver's 64-bit state wherever the 32-bit columns show that nothing else has changed it. */
  private load(rank: number, body: OwnBody): void {
    const { storage } = this.sorted[rank];
    const slot = slotOf(body.entity);
    const row = (body.row = storage.rowOfSlot(slot));
    const { status, exactX, exactY, exactDx, exactDy } = storage.columns;
    const fresh = status[row] === DriverStatus.fresh;
    body.turn = fresh ? 'start' : status[row] === DriverStatus.waiting ? 'resume' : 'continue';
    body.interrupts = fresh && this.highestBelow(rank, slot) >= 0;
    status[row] = DriverStatus.running;
    if (!fresh) {
      if (Math.fround(exactX[row]) === body.x) body.x = exactX[row];
      if (Math.fround(exactY[row]) === body.y) body.y = exactY[row];
      if (Math.fround(exactDx[row]) === body.dx) body.dx = exactDx[row];
      if (Math.fround(exactDy[row]) === body.dy) body.dy = exactDy[row];
    }
    body.shiftX = fresh ? 0 : body.x - exactX[row];
    body.shiftY = fresh ? 0 : body.y - exactY[row];
  }

  private place(body: Body): void {
    const { positions, velocities } = this;
    const slot = slotOf(body.entity);
    if (velocities.rowOfSlot(slot) < 0) this.world.add(body.entity, Velocity());
    const row = positions.rowOf(body.entity);
    if (row < 0 || row >= positions.grouped) return;
    positions.columns.x[row] = body.x;
    positions.columns.y[row] = body.y;
    // Adding zero turns -0 into 0, so that an entity at rest reads as plainly at rest.
    velocities.columns.dx[row] = body.dx + 0;
    velocities.columns.dy[row] = body.dy + 0;
  }
}

export const Turns = defineCache('kinema/drive', (world) => new Drive(world));
