// The passes over all solids: where each one's travel begins, and in what order they meet terrain.
import { defineCache, type World } from '@kinema/ecs-core';
import {
  askTravel,
  Beneath,
  clocksOf,
  Contacts,
  createRowMap,
  createUndrivenRowMap,
  hasJumped,
  holdAt,
  hypot,
  jumpingDrivers,
  LONGEST_PUSH,
  Parent,
  Position,
  positionRows,
  reachOf,
  type RowMap,
  rowsNaming,
  scratchPoint,
  travelRowsOf,
  Velocity,
} from '@kinema/movement-core';
import type { Block } from '../geometry/blocks';
import { TileMap } from '../maps/tile-map';
import { Platform } from '../platform';
import { Resolving } from './resolving';
import { FRESH, Solid, SPENT } from './solid';
import { SLOW, startsKernel } from './starts-kernel';
import { Striding } from './striding';

// Working space, filled before each use.
const point = scratchPoint();

class WorldPasses {
  /** Whether a tick has begun whose solids are still to meet terrain. */
  isPending = false;
  private readonly resolving;
  private readonly solids;
  private readonly positions;
  private readonly velocities;
  private readonly contacts;
  private readonly platforms;
  private readonly plainRows;
  private readonly contactRows;
  private readonly linkRows;
  private striding: Striding | undefined;
  /** Leaves out the solids that a motion could make jump. It is made anew when the plugins change. */
  private smoothRows: { plugins: unknown; map: RowMap } | undefined;

  constructor(private readonly world: World) {
    this.resolving = world.cache(Resolving);
    this.solids = world.storage(Solid);
    this.positions = world.storage(Position);
    this.velocities = world.storage(Velocity);
    this.contacts = world.storage(Contacts);
    this.platforms = world.storage(Platform);
    this.plainRows = createUndrivenRowMap(world, Solid, 'plainRow', Position, { without: [Beneath] });
    this.contactRows = createRowMap(world, Solid, 'contactRow', Contacts);
    this.linkRows = createRowMap(world, Solid, 'linkRow', Parent);
  }

  /** A solid that is new finds its contacts now, so that it can jump or ride in its first tick. */
  depart(): void {
    const { world, solids, resolving } = this;
    this.isPending = true;
    if (solids.size === 0) return;
    this.askOfTerrain();
    positionRows(world, solids);
    const kernel = world.kernel(startsKernel);
    kernel.depart(solids.size, solids.columns, this.positions.columns);
    const fresh = kernel.findFlagged(solids.size, FRESH, solids.columns);
    if (fresh === 0) return;
    const contactRows = this.contactRows.update();
    const { probe, touch } = resolving.mover;
    resolving.blocks.load(true);
    for (const i of solids.columns.todo.subarray(0, fresh)) {
      this.select(i);
      resolving.begin(i);
      if (contactRows[i] < 0 || !Number.isFinite(probe.x + probe.y)) resolving.report(0, undefined);
      else {
        resolving.equip();
        touch.find();
        resolving.report(touch.sides, touch.ground);
      }
    }
  }

  /** Just before the motions. */
  record(dt: number): void {
    const { world, solids, positions } = this;
    const { size, columns } = solids;
    this.askOfTerrain();
    const rows = positionRows(world, solids);
    if (this.smoothRows?.plugins !== world.plugins) {
      const without = [Beneath, ...jumpingDrivers(world)];
      this.smoothRows = {
        plugins: world.plugins,
        map: createRowMap(world, Solid, 'smoothRow', Position, { without }),
      };
    }
    this.smoothRows.map.update();
    const count = world
      .kernel(startsKernel)
      .record(size, positions.grouped, dt, columns, positions.columns, this.velocities.columns);
    if (count > 0) travelRowsOf(world).askAll(rows, columns.todo, 0, count);
  }

  resolve(): void {
    const { world, solids, resolving, platforms } = this;
    this.isPending = false;
    if (solids.size === 0) return;
    const striding = (this.striding ??= new Striding(world, resolving.blocks));
    resolving.blocks.load(true);
    striding.prepare();
    positionRows(world, solids);
    this.plainRows.update();
    this.contactRows.update();
    const hasCrates = platforms.size > 0 && this.resolveCrates();
    this.linkRows.update();
    const left = striding.run();
    const { todo, fromX, fromY } = solids.columns;
    for (let k = 0; k < left; k++) {
      const i = todo[k];
      if (i < 0) {
        point.x = fromX[~i];
        point.y = fromY[~i];
        holdAt(world, solids.entityAt(~i), point);
      } else if (!hasCrates || platforms.rowOfSlot(solids.slots[i]) < 0) this.resolveOne(i);
    }
  }

  /** Stops the solids that the game, a wall or a leader has moved since. A long way is a teleport. */
  hold(): void {
    const { world, solids, resolving } = this;
    const rows = positionRows(world, solids);
    const moved = world.kernel(startsKernel).findMoved(solids.size, solids.columns, this.positions.columns);
    if (moved === 0) return;
    const { x, y } = this.positions.columns;
    const { fromX, fromY, todo } = solids.columns;
    const { probe } = resolving.mover;
    resolving.blocks.load(false);
    this.plainRows.update();
    this.contactRows.update();
    for (const i of todo.subarray(0, moved)) {
      probe.wayX = x[rows[i]] - fromX[i];
      probe.wayY = y[rows[i]] - fromY[i];
      if (!(hypot(probe.wayX, probe.wayY) <= LONGEST_PUSH)) continue;
      const own = resolving.blocks.of(solids.entityAt(i));
      if (own) own.isHidden = true;
      this.select(i);
      resolving.begin(i);
      resolving.shove();
      if (own) own.isHidden = false;
    }
  }

  destroySpent(): void {
    const { world, solids } = this;
    const spent = world.kernel(startsKernel).findFlagged(solids.size, SPENT, solids.columns);
    if (spent > 0)
      world.destroyMany(Array.from(solids.columns.todo.subarray(0, spent), (i) => solids.entityAt(i)));
  }

  private askOfTerrain(): void {
    const { world, platforms } = this;
    const maps = world.storage(TileMap);
    for (let row = 0; row < maps.size; row++) askTravel(world, maps.entityAt(row));
    for (let row = 0; row < platforms.size; row++) askTravel(world, platforms.entityAt(row));
  }

  private select(i: number): void {
    const { resolving } = this;
    const { positionRow, plainRow, contactRow, fromX, fromY } = this.solids.columns;
    resolving.position = positionRow[i];
    resolving.contact = contactRow[i];
    resolving.isPlain = plainRow[i] >= 0;
    resolving.seconds = NaN;
    resolving.mover.probe.x = fromX[i];
    resolving.mover.probe.y = fromY[i];
  }

  /**
   * A crate is a solid that is a platform too. Crates go first and from the bottom up, so that each moves with what it stands on.
   * Until its turn, a crate is where it began. It returns false if there are none.
   */
  private resolveCrates(): boolean {
    const { solids, platforms, contacts } = this;
    const { blocks } = this.resolving;
    const { fromX, fromY, positionRow } = solids.columns;
    let crates: number[] | undefined;
    for (let row = 0; row < platforms.size; row++) {
      const i = solids.rowOfSlot(platforms.slots[row]);
      if (i >= 0 && positionRow[i] >= 0) (crates ??= []).push(i);
    }
    if (!crates) return false;
    const settle = (i: number): void => {
      [point.x, point.y] = [fromX[i], fromY[i]];
      if (point.x < Infinity) blocks.of(solids.entityAt(i))!.moveTo(point);
    };
    crates.forEach(settle);
    for (const i of crates.sort((a, b) => fromY[b] - fromY[a] || a - b)) {
      const crate = solids.entityAt(i);
      const riders = rowsNaming(contacts.columns.carrier, contacts.size, crate).map((row) =>
        contacts.entityAt(row),
      );
      const hidden = [crate, ...riders].flatMap((entity) => blocks.of(entity) ?? []);
      for (const block of hidden) block.isHidden = true;
      const isTravel = this.resolveOne(i);
      for (const block of hidden) block.isHidden = false;
      settle(i);
      if (!isTravel) hidden[0].byX = hidden[0].byY = 0;
      blocks.isMoving ||= hidden[0].byX !== 0 || hidden[0].byY !== 0;
    }
    return true;
  }

  /** It returns false if the solid has jumped. */
  private resolveOne(i: number): boolean {
    const { resolving, solids } = this;
    const { blocks, mover } = resolving;
    const { probe } = mover;
    const { positionRow, contactRow, fromX, fromY, dropped, watched } = solids.columns;
    const { x, y } = this.positions.columns;
    const row = positionRow[i];
    if (row < 0 || !Number.isFinite(x[row] + y[row])) return false;
    this.select(i);
    probe.wayX = x[row] - fromX[i];
    probe.wayY = y[row] - fromY[i];
    let carrier: Block | undefined;
    if (contactRow[i] >= 0 && this.contacts.columns.carrier[contactRow[i]] !== 0)
      carrier = this.takeOffRide(contactRow[i]);
    const isFar = !(Math.abs(probe.wayX) + Math.abs(probe.wayY) <= LONGEST_PUSH);
    const isJump = (watched[i] === 1 || isFar) && this.hasJumped(i);
    if (isJump) {
      probe.x = x[row];
      probe.y = y[row];
      probe.wayX = probe.wayY = 0;
      carrier = undefined;
    }
    resolving.begin(i);
    if (probe.wayY < 0) dropped[i] = 0;
    const passed = dropped[i] === 0 ? undefined : blocks.of(dropped[i]);
    if (passed) passed.isHidden = true;
    if (probe.isShort) {
      probe.want(0, 1, 2);
      probe.pieces.cover();
    }
    resolving.move(carrier);
    if (passed) passed.isHidden = false;
    return !isJump;
  }

  /** Takes out of the probe's way what a platform has carried the solid by, and returns that platform. */
  private takeOffRide(contact: number): Block | undefined {
    const { blocks, mover } = this.resolving;
    const { carrier, platformX, platformY } = this.contacts.columns;
    const block = blocks.of(carrier[contact]);
    if (!block) return undefined;
    mover.probe.wayX -= platformX[contact] - (block.x - block.byX);
    mover.probe.wayY -= platformY[contact] - (block.y - block.byY);
    return block;
  }

  private hasJumped(i: number): boolean {
    const { world, solids, positions } = this;
    const { positionRow, fromX, watched, pushed } = solids.columns;
    if (!(fromX[i] < Infinity)) return true;
    if (watched[i]) return hasJumped(world, solids.entityAt(i));
    const { dx, dy } = this.velocities.columns;
    const { wayX, wayY } = this.resolving.mover.probe;
    const speed = positionRow[i] < positions.grouped ? hypot(dx[positionRow[i]], dy[positionRow[i]]) : 0;
    const seconds = clocksOf(world).deltaAt(solids, i);
    const unexplained = hypot(wayX, wayY) - LONGEST_PUSH - pushed[i];
    return unexplained > Math.max(speed * seconds, SLOW) + reachOf(world, solids.entityAt(i), seconds);
  }
}

export const Passes = defineCache('kinema/terrain-passes', (world) => new WorldPasses(world));
