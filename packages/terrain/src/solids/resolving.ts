// Takes one solid from where its travel began to where terrain lets it end, and writes down what came of that.
import { defineCache, type World } from '@kinema/ecs-core';
import {
  clocksOf,
  Contacts,
  cos,
  frameAngleOf,
  holdAt,
  LONGEST_PUSH,
  noteBend,
  noteTravel,
  Parent,
  Position,
  scratchPoint,
  sin,
  Velocity,
} from '@kinema/movement-core';
import { Crushed, Impact } from '../events';
import { Blocks, type Block } from '../geometry/blocks';
import { escape } from '../geometry/escape';
import { CEILING, GROUND, LEFT, RIGHT, SIDES, SLANT } from '../geometry/touch';
import { hasFooting } from './footing';
import { Mover } from './mover';
import { carry, pushAll } from './pushing';
import { BOUNCE, CRUSHED, DESTROY, LEDGES, Solid, SPENT, STOP } from './solid';

// Working space, filled before each use.
const point = scratchPoint();

export class WorldResolving {
  readonly solids;
  readonly blocks;
  readonly mover;
  private readonly positions;
  private readonly velocities;
  private readonly contacts;
  private readonly links;
  /** The solid at hand, by its rows in `Solid`, `Position` and `Contacts`, and whether a driver or an offset may have a say in its place. */
  private row = 0;
  position = 0;
  contact = 0;
  isPlain = false;
  /** The seconds that its move has taken, or NaN for those of the tick. */
  seconds = 0.5;
  /** The whole move at hand, and the cosine and sine of its frame's angle. */
  private wayX = 0.5;
  private wayY = 0.5;
  private cos = 0.5;
  private sin = 0.5;

  constructor(private readonly world: World) {
    this.solids = world.storage(Solid);
    this.positions = world.storage(Position);
    this.velocities = world.storage(Velocity);
    this.contacts = world.storage(Contacts);
    this.links = world.storage(Parent);
    this.blocks = world.cache(Blocks);
    this.mover = new Mover(this.blocks, (isImpact) => this.hit(isImpact));
  }

  /** Outside the main pass: reads the terrain, and takes a row in hand where it is. It returns false if that has no place. */
  take(row: number): boolean {
    const { solids, positions, blocks } = this;
    if (row < 0 || (this.position = positions.rowOfSlot(solids.slots[row])) < 0) return false;
    this.contact = this.contacts.rowOfSlot(solids.slots[row]);
    this.isPlain = false;
    this.seconds = 0;
    blocks.load(false);
    const own = blocks.of(solids.entityAt(row));
    if (own) own.isHidden = true;
    this.mover.probe.x = positions.columns.x[this.position];
    this.mover.probe.y = positions.columns.y[this.position];
    this.begin(row);
    return true;
  }

  /** Call it when the probe is where the solid's travel began. */
  begin(row: number): void {
    const { mover } = this;
    const { probe } = mover;
    const { width, height, landsOnOneWay } = this.solids.columns;
    this.row = row;
    probe.pieces.halfX = width[row] / 2;
    probe.pieces.halfY = height[row] / 2;
    probe.pieces.meetsOneWay = landsOnOneWay[row] === 1;
    probe.begin();
  }

  /** Reads what the mover needs beyond its box. */
  equip(): void {
    const { mover, row, position, solids } = this;
    const { width, height, mode, topDown, maxSlope, stepHeight, slip, turnsAt, state } = solids.columns;
    const { dx, dy } = this.velocities.columns;
    const third = height[row] < 12 ? height[row] / 3 : 4;
    mover.mode = mode[row];
    mover.touch.maxSlope = topDown[row] ? -1 : maxSlope[row];
    mover.stepHeight = stepHeight[row] < Infinity ? stepHeight[row] : third;
    mover.slipX = slip[row] < Infinity ? slip[row] : width[row] < 12 ? width[row] / 3 : 4;
    mover.slipY = slip[row] < Infinity ? slip[row] : third;
    mover.turns = turnsAt[row] !== 0;
    mover.known = state[row] & (SIDES | SLANT);
    mover.ownX = mover.probe.wayX;
    mover.ownY = mover.probe.wayY;
    mover.driftX = mover.driftY = 0;
    mover.isHalted = (state[row] & SPENT) !== 0;
    mover.dx = position < this.positions.grouped ? dx[position] : 0;
    mover.dy = position < this.positions.grouped ? dy[position] : 0;
    this.cos = 1;
    this.sin = 0;
    if (this.links.size > 0 || mode[row] === BOUNCE) this.equipRarely();
  }

  /** A solid's whole tick: the terrain's travel, and then its own, which the probe has as its way. */
  move(carrier: Block | undefined): void {
    const { mover, blocks, row } = this;
    const { touch } = mover;
    const { state, turnsAt } = this.solids.columns;
    this.equip();
    const isCarried = carrier !== undefined && (carrier.byX !== 0 || carrier.byY !== 0);
    this.wayX = this.wayY = 0;
    if (isCarried) carry(mover, carrier);
    const isPushed = blocks.isMoving && pushAll(mover, carrier);
    touch.find();
    if (touch.inside) this.free(isCarried || isPushed);
    if (mover.mode === STOP && this.isStuck) mover.ownX = mover.ownY = mover.dx = mover.dy = 0;
    mover.wayX = this.wayX = mover.ownX;
    mover.wayY = this.wayY = mover.ownY;
    mover.walk();
    if (!touch.inside) state[row] &= ~CRUSHED;
    this.finish();
    if (turnsAt[row] === LEDGES && state[row] & GROUND) this.turnAtLedge();
  }

  /** A push along the probe's way. */
  shove(): void {
    const { mover } = this;
    this.equip();
    mover.wayX = this.wayX = mover.probe.wayX;
    mover.wayY = this.wayY = mover.probe.wayY;
    mover.slide(false);
    mover.touch.find();
    this.finish();
  }

  /** Writes the sides that it touches, and keeps any that the game has reported. */
  report(sides: number, ground: Block | undefined): void {
    const { row, contact } = this;
    const { state, dropped } = this.solids.columns;
    const before = state[row];
    state[row] = (before & (SPENT | CRUSHED)) | sides;
    if (sides & GROUND) dropped[row] = 0;
    if (contact < 0) return;
    const { columns } = this.contacts;
    columns.isSolid[contact] = 1;
    const changed = before | sides;
    if (changed & CEILING) columns.ceiling[contact] = sides & CEILING ? 1 : 0;
    if (changed & LEFT) columns.left[contact] = sides & LEFT ? 1 : 0;
    if (changed & RIGHT) columns.right[contact] = sides & RIGHT ? 1 : 0;
    if (!(changed & GROUND)) return;
    columns.ground[contact] = sides & GROUND;
    columns.platform[contact] = ground?.carries && !this.solids.columns.topDown[row] ? ground.entity : 0;
  }

  /** Call it when `touch` is fresh. */
  finish(): void {
    const { world, mover, row, position, solids } = this;
    const { probe, touch } = mover;
    const { fromX, fromY, state } = solids.columns;
    const { x, y } = this.positions.columns;
    touch.round();
    const change = Math.abs(probe.x - x[position]) + Math.abs(probe.y - y[position]);
    fromX[row] = probe.x;
    fromY[row] = probe.y;
    if (change > LONGEST_PUSH / 4) {
      noteTravel(world, solids.entityAt(row), change);
      solids.columns.held[row] = change;
    }
    if (this.isPlain) {
      x[position] = probe.x;
      y[position] = probe.y;
    } else if (change > 0) {
      point.x = probe.x;
      point.y = probe.y;
      holdAt(world, solids.entityAt(row), point);
    }
    if (mover.isHalted && mover.mode === DESTROY) state[row] |= SPENT;
    this.report(touch.sides, touch.ground);
    this.writeVelocity();
  }

  private writeVelocity(): void {
    const { mover, position, cos, sin } = this;
    const { dx, dy } = this.velocities.columns;
    if (position >= this.positions.grouped) return;
    const ownX = mover.dx * cos + mover.dy * sin + 0;
    const ownY = mover.dy * cos - mover.dx * sin + 0;
    // Turning there and back would wear a velocity that nothing has changed.
    if (sin !== 0 && Math.abs(ownX - dx[position]) + Math.abs(ownY - dy[position]) < 1e-6) return;
    dx[position] = ownX;
    dy[position] = ownY;
  }

  /** What has stopped dead stays there against gravity, until it is pushed or given a velocity. */
  private get isStuck(): boolean {
    const { row, mover } = this;
    const { startDx, startDy, pushed } = this.solids.columns;
    return (
      this.isPlain && mover.touch.sides !== 0 && startDx[row] === 0 && startDy[row] === 0 && pushed[row] === 0
    );
  }

  private get dt(): number {
    return Number.isNaN(this.seconds) ? clocksOf(this.world).deltaAt(this.solids, this.row) : this.seconds;
  }

  /** For a bounce, and for a child, whose velocity is in its parent's frame. */
  private equipRarely(): void {
    const { mover, row, solids, dt } = this;
    const { dx, dy } = mover;
    const { restitution, startDx, startDy } = solids.columns;
    const angle =
      this.links.rowOfSlot(solids.slots[row]) < 0 ? 0 : frameAngleOf(this.world, solids.entityAt(row));
    const ax = dt > 0 ? (dx - startDx[row]) / dt : 0;
    const ay = dt > 0 ? (dy - startDy[row]) / dt : 0;
    if (angle !== 0) [this.cos, this.sin] = [cos(angle), sin(angle)];
    mover.restitution = restitution[row];
    mover.dx = dx * this.cos - dy * this.sin;
    mover.dy = dx * this.sin + dy * this.cos;
    mover.ax = ax * this.cos - ay * this.sin;
    mover.ay = ax * this.sin + ay * this.cos;
  }

  private hit(isImpact: boolean): void {
    const { world, mover } = this;
    const { probe } = mover;
    const entity = this.solids.entityAt(this.row);
    if (mover.mode !== DESTROY && (this.wayX !== 0 || this.wayY !== 0)) noteBend(world, entity, probe);
    if (!isImpact) return;
    const { byX, byY } = probe.met.block;
    const rate = (x: number, y: number): number =>
      this.dt > 0 ? (x * probe.normalX + y * probe.normalY) / this.dt : 0;
    const own = mover.speed || -rate(mover.ownX, mover.ownY);
    const speed = Math.max(own + rate(byX - mover.driftX, byY - mover.driftY), 0);
    world.emit(Impact, { entity, ...probe.describe(), speed });
  }

  /** For a solid that is inside terrain. One that has been pressed there may only slip out. */
  private free(isPressed: boolean): void {
    const { mover, row } = this;
    const { probe, touch } = mover;
    const { state } = this.solids.columns;
    const block = touch.inside!;
    const isInWall = block.grid !== undefined && !isPressed && block.byX === 0 && block.byY === 0;
    if (mover.isHalted || (state[row] & CRUSHED && !isInWall)) return;
    const { x, y } = probe;
    const isOut = escape(probe, isPressed ? Math.min(mover.slipX, mover.slipY) : Infinity, !block.grid);
    if (isOut && mover.mode === DESTROY) {
      // It ends on the outline that is nearest.
      mover.wayX = x - probe.x;
      mover.wayY = y - probe.y;
      mover.slide(false);
    } else if (!isOut) {
      state[row] |= CRUSHED;
      mover.isHalted = mover.mode === DESTROY;
      this.world.emit(Crushed, { entity: this.solids.entityAt(row), platform: block.entity });
    }
    touch.find();
  }

  private turnAtLedge(): void {
    const { mover } = this;
    if (mover.dx === 0 || hasFooting(mover, Math.sign(mover.dx), 0)) return;
    mover.dx = -mover.dx;
    this.writeVelocity();
  }
}

export const Resolving = defineCache('kinema/terrain-resolving', (world) => new WorldResolving(world));
