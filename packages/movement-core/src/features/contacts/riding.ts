import { defineCache, type Entity, type World } from '@kinema/ecs-core';
import { clocksOf } from '../../clocks/clocks';
import { carryFollower } from '../../following/followers';
import { rowsNaming, type ShiftRules } from '../../following/shifts';
import { Beneath } from '../../hierarchy/frames';
import { parentOf } from '../../hierarchy/parent';
import { worldPositionOf } from '../../hierarchy/places';
import { scratchPoint } from '../../maths/scratch';
import { hypot } from '../../maths/trig';
import { Position } from '../../rows/position';
import { createRowMap } from '../../rows/position-rows';
import { createReferences } from '../../rows/references';
import { LONGEST_PUSH } from '../../travel/reach';
import { askTravel, hasJumped, noteTravel } from '../../travel/travel';
import { Contacts } from './contacts';
import { contactsKernel } from './contacts-kernel';

/** Pixels. A rider that is carried further than this in one go says so, or it could be taken to have been teleported. */
const FAR = LONGEST_PUSH / 4;

// Working space, filled before each use.
const point = scratchPoint();

/** Moves entities with the platforms that they stand on. */
class WorldRiding {
  private readonly contacts;
  private readonly positions;
  private readonly plainRows;
  private readonly platforms;
  /** How many referents the last `board` found, and the storage's version then, for which its references hold. */
  private known = 0;
  private boardedAt = -1;
  /** The tick in which the riders' platforms are their carriers, since the game has yet to report them afresh. Else -1. */
  carriedIn = -1;

  constructor(private readonly world: World) {
    this.contacts = world.storage(Contacts);
    this.positions = world.storage(Position);
    this.plainRows = createRowMap(world, Contacts, 'plainRow', Position, { without: [Beneath] });
    this.platforms = createReferences(world, Contacts, 'platform');
  }

  /** `first` is true when the tick begins, and false when the game has reported its contacts. */
  board(first: boolean): void {
    const { positions } = this;
    const { size, version, columns } = this.contacts;
    const known = this.platforms.update();
    for (let k = 0; k < known; k++) {
      const row = positions.rowOf(columns.referent[k]);
      if (first) askTravel(this.world, columns.referent[k]);
      columns.referentX[k] = row < 0 ? Infinity : positions.columns.x[row];
      columns.referentY[k] = row < 0 ? 0 : positions.columns.y[row];
    }
    if (known + this.known > 0) this.world.kernel(contactsKernel).board(size, known > 0, columns);
    this.known = known;
    this.boardedAt = version;
    this.carriedIn = first ? this.world.tick : -1;
  }

  /** In the followers' pass: moves riders with their platforms, and clears the contacts for the game to report afresh. */
  carryAndClear(): void {
    const { world, contacts } = this;
    const clocks = clocksOf(world);
    this.carry(true);
    const scaled = clocks.fillRates(contacts, contacts.columns.rate);
    world.kernel(contactsKernel).clear(contacts.size, clocks.dt, scaled, contacts.columns);
  }

  /** `following` is false once positions are final, for riders whose platform has moved again, as a follower or by a wall. */
  carry(following: boolean): void {
    if (this.known === 0) return;
    const { world, contacts } = this;
    const { size, columns } = contacts;
    let inOrder = contacts.version !== this.boardedAt;
    let moved = false;
    for (let k = 0; k < this.known && !inOrder; k++) {
      const platform = columns.referent[k];
      const found = this.positions.rowOf(platform) >= 0;
      worldPositionOf(world, platform, point);
      point.x = found ? Math.fround(point.x) : Infinity;
      point.y = Math.fround(point.y);
      const way = found ? hypot(point.x - columns.referentX[k], point.y - columns.referentY[k]) : 0;
      moved ||= point.x !== columns.referentX[k] || point.y !== columns.referentY[k];
      columns.referentX[k] = point.x;
      columns.referentY[k] = point.y;
      inOrder = this.isCarried(platform) || way > FAR - 1 || (way > 0 && this.hasJustJumped(platform));
    }
    if (inOrder) {
      // The references are of no use until the next `board`.
      this.boardedAt = -1;
      for (let row = 0; row < size; row++) this.carryOne(row, following);
    } else if (moved) {
      this.plainRows.update();
      const left = world.kernel(contactsKernel).carry(size, columns, this.positions.columns);
      for (let k = 0; k < left; k++) this.carryOne(columns.todo[k], following);
    }
  }

  /** A platform that is carried itself is in one place for the riders before its own row, and in another for those after. */
  private isCarried(platform: Entity): boolean {
    const { contacts } = this;
    for (let at = platform; at !== 0; at = parentOf(this.world, at))
      if (contacts.rowOf(at) >= 0 && contacts.columns.carrier[contacts.rowOf(at)] !== 0) return true;
    return false;
  }

  /** The record covers the whole tick, and what a wall does later is no jump. */
  private hasJustJumped(platform: Entity): boolean {
    return this.carriedIn === this.world.tick && hasJumped(this.world, platform);
  }

  private carryOne(row: number, following: boolean): void {
    const { world, contacts, positions } = this;
    const { carrier, platformX, platformY } = contacts.columns;
    if (carrier[row] === 0 || positions.rowOf(carrier[row]) < 0) return;
    worldPositionOf(world, carrier[row], point);
    platformX[row] += point.x = Math.fround(point.x) - platformX[row];
    platformY[row] += point.y = Math.fround(point.y) - platformY[row];
    const own = positions.rowOfSlot(contacts.slots[row]);
    if (own < 0 || (point.x === 0 && point.y === 0)) return;
    if (this.hasJustJumped(carrier[row])) return;
    if (hypot(point.x, point.y) > FAR) noteTravel(world, contacts.entityAt(row), hypot(point.x, point.y));
    if (following) return carryFollower(world, contacts.entityAt(row), point);
    positions.columns.x[own] += point.x;
    positions.columns.y[own] += point.y;
  }
}

export const Riding = defineCache('kinema/riding', (world) => new WorldRiding(world));

/** Riders go along with a push, and with a teleport that takes followers. */
export const riderShifts: ShiftRules = {
  companions(world, entity, { kind, followers }, take) {
    const contacts = world.storage(Contacts);
    const { size, columns } = contacts;
    if (size === 0 || (kind === 'teleport' && !followers)) return;
    const carried = world.cache(Riding).carriedIn === world.tick;
    for (const column of carried ? [columns.platform, columns.carrier] : [columns.platform])
      for (const row of rowsNaming(column, size, entity)) take(contacts.entityAt(row));
  },
  // Whether they have gone along or not, this move is not to carry them again.
  moved(world, entity, { x, y }) {
    const { size, columns } = world.storage(Contacts);
    for (const row of rowsNaming(columns.carrier, size, entity)) {
      columns.platformX[row] += x;
      columns.platformY[row] += y;
    }
  },
};
