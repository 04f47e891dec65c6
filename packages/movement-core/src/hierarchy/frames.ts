import {
  defineCache,
  defineComponent,
  f32,
  hidden,
  i32,
  scratch,
  slotOf,
  type Columns,
  type Entity,
  type World,
} from '@kinema/ecs-core';
import { cos, sin } from '../maths/trig';
import { Position, Velocity, type Point } from '../rows/position';
import { plugin } from '../plugin-name';
import { Facing } from './facing';
import { Parent } from './parent';
import { scratchPoint } from '../maths/scratch';
import { beneathOf } from '../rows/pairs-kernel';

/** For a follower's kernel, which must keep it true. Kinema puts it on every entity with an offset or a parent. */
export const Beneath = defineComponent(
  'kinema/Beneath',
  {
    /** @public The x of the position beneath, in pixels. */
    x: hidden(f32()),
    /** @public Its y. */
    y: hidden(f32()),
    /** @public The x that `Position` was last given with the offsets, in pixels. */
    shownX: hidden(f32()),
    /** @public Its y. */
    shownY: hidden(f32()),
    positionRow: scratch(i32()),
  },
  { plugin },
);

export type BeneathColumns = Columns<typeof Beneath.fields>;

export function turn(point: Point, angle: number): void {
  if (angle === 0) return;
  const { x, y } = point;
  const c = cos(angle);
  const s = sin(angle);
  point.x = x * c - y * s;
  point.y = x * s + y * c;
}

/** Ancestors further up than this wait for the next step to catch up, so that building a long chain stays quick. */
const MOST_LEVELS = 16;
/** Likewise for `settledPosition`, which changes nothing and so costs less. */
const MOST_LEVELS_READ = 64;

/**
 * What `Position` holds:
 * - `world`: the world position, as between ticks.
 * - `beneath`: the position beneath, from `Phase.lower` to `Phase.offset`.
 * - `displaced`: that with its offsets, still in the parent's frame, while followers are placed.
 * - `oneBeneath`: the position beneath for one entity, while it is advanced alone, and the world position for the rest.
 */
type Holding = 'world' | 'beneath' | 'displaced' | 'oneBeneath';

/** Converts between the world and the frames that entities move in, at any moment of a tick. */
export class WorldFrames {
  private holding: Holding = 'world';
  private alone: Entity = 0;
  /** Set whenever one child is placed by itself, so that the next pass over the children looks at all of them. */
  disturbed = false;
  readonly positions;
  readonly velocities;
  readonly beneath;
  readonly links;
  readonly facings;
  private readonly origin: Point = scratchPoint();
  private readonly arm: Point = scratchPoint();
  private readonly foreseen = scratchPoint();

  constructor(readonly world: World) {
    this.positions = world.storage(Position);
    this.velocities = world.storage(Velocity);
    this.beneath = world.storage(Beneath);
    this.links = world.storage(Parent);
    this.facings = world.storage(Facing);
  }

  get holds(): Holding {
    return this.holding;
  }

  /** For `Placement` alone, which is what changes the positions. */
  hold(holding: Holding, alone: Entity = 0): void {
    this.holding = holding;
    this.alone = alone;
  }

  isLowered(entity: Entity): boolean {
    return this.holding === 'oneBeneath' ? this.alone === entity : this.holding !== 'world';
  }

  /** The angle that an entity hands to children that turn with it. */
  angleOf(entity: Entity): number {
    return this.world.isAlive(entity) ? this.angleInSlot(slotOf(entity)) : 0;
  }

  angleInSlot(slot: number): number {
    const facing = this.facings.rowOfSlot(slot);
    if (facing >= 0) return this.facings.columns.angle[facing];
    const link = this.links.rowOfSlot(slot);
    return link < 0 ? 0 : this.links.columns.frameAngle[link];
  }

  /** The angle of a child's frame, by its row in `Parent`. */
  frameAngleAt(link: number): number {
    const { rotate, linked } = this.links.columns;
    return rotate[link] ? this.angleOf(linked[link]) : 0;
  }

  /** The sum of an entity's offsets when it was last placed. */
  offsetOf(entity: Entity, out: Point): Point {
    const link = this.links.rowOf(entity);
    const row = this.beneath.rowOf(entity);
    const { x, y, shownX, shownY } = this.beneath.columns;
    const child = link >= 0 && this.links.columns.linked[link] !== 0;
    out.x = child ? this.links.columns.offsetX[link] : row < 0 ? 0 : shownX[row] - x[row];
    out.y = child ? this.links.columns.offsetY[link] : row < 0 ? 0 : shownY[row] - y[row];
    return out;
  }

  worldPosition(entity: Entity, out: Point): Point {
    let x = 0;
    let y = 0;
    for (let at = entity; ;) {
      const row = this.positions.rowOf(at);
      const lowered = this.isLowered(at);
      if (lowered && this.holding !== 'displaced') this.offsetOf(at, out);
      else out.x = out.y = 0;
      if (row >= 0) {
        out.x += this.positions.columns.x[row];
        out.y += this.positions.columns.y[row];
      }
      // Every frame's angle is a world angle, so the steps up the chain simply add.
      const link = lowered ? this.links.rowOf(at) : -1;
      if (link >= 0) turn(out, this.frameAngleAt(link));
      out.x = x += out.x;
      out.y = y += out.y;
      if (link < 0 || !(at = this.links.columns.linked[link])) return out;
    }
  }

  /** `worldPosition`, but outside the motions a child is where it will be once it has followed ancestors that were moved. */
  settledPosition(entity: Entity, out: Point): Point {
    if (this.holding !== 'world' || this.links.size === 0) return this.worldPosition(entity, out);
    this.foresee(entity, MOST_LEVELS_READ);
    out.x = this.foreseen.x + 0;
    out.y = this.foreseen.y + 0;
    return out;
  }

  /** `angleOf`, likewise. */
  settledAngle(entity: Entity): number {
    if (this.holding !== 'world' || this.links.rowOf(entity) < 0) return this.angleOf(entity);
    this.foresee(entity, MOST_LEVELS_READ);
    return this.angleOf(entity) + this.foreseen.angle;
  }

  /** Leaves in `foreseen` the position that `catchUp` would give an entity, and the angle by which it would turn it. */
  private foresee(entity: Entity, levels: number): void {
    const { beneath, positions, links, foreseen, arm } = this;
    const [position, link] = [positions.rowOf(entity), links.rowOf(entity)];
    const { x, y } = positions.columns;
    const { linked, rotate, originX, originY, frameAngle } = links.columns;
    const row = link < 0 || position < 0 || levels === 0 ? -1 : beneath.rowOf(entity);
    let stale = false;
    if (row >= 0 && positions.rowOf(linked[link]) >= 0) {
      this.foresee(linked[link], levels - 1);
      foreseen.angle = (rotate[link] ? this.frameAngleAt(link) + foreseen.angle : 0) - frameAngle[link];
      stale = foreseen.angle !== 0 || foreseen.x !== originX[link] || foreseen.y !== originY[link];
    }
    if (!stale) {
      foreseen.x = position < 0 ? 0 : x[position];
      foreseen.y = position < 0 ? 0 : y[position];
      foreseen.angle = 0;
      return;
    }
    const { shownX, shownY } = beneath.columns;
    arm.x = shownX[row] - originX[link];
    arm.y = shownY[row] - originY[link];
    turn(arm, foreseen.angle);
    foreseen.x = x[position] === shownX[row] ? Math.fround(arm.x + foreseen.x) : x[position];
    foreseen.y = y[position] === shownY[row] ? Math.fround(arm.y + foreseen.y) : y[position];
  }

  /** The position beneath of the entity in a row of `Position`, in any stage. A child must have followed its parent. */
  positionBeneath(position: number, out: Point): Point {
    const { beneath, positions } = this;
    const { x, y } = positions.columns;
    const own =
      this.holding === 'beneath' ||
      (this.holding === 'oneBeneath' && this.alone === positions.entityAt(position));
    const row = own ? -1 : beneath.rowOfSlot(positions.slots[position]);
    out.x =
      row < 0 ? x[position] : beneathOf(x[position], beneath.columns.x[row], beneath.columns.shownX[row]);
    out.y =
      row < 0 ? y[position] : beneathOf(y[position], beneath.columns.y[row], beneath.columns.shownY[row]);
    if (row >= 0 && this.holding === 'displaced') {
      out.x = beneath.columns.x[row];
      out.y = beneath.columns.y[row];
    }
    return out;
  }

  /** Turns a world point into one in the frame that an entity moves in. */
  toFrame(entity: Entity, point: Point): Point {
    const link = this.links.rowOf(entity);
    if (link < 0 || !this.links.columns.linked[link]) return point;
    this.worldPosition(this.links.columns.linked[link], this.origin);
    point.x -= this.origin.x;
    point.y -= this.origin.y;
    turn(point, -this.frameAngleAt(link));
    return point;
  }

  /** Turns a point in the frame that an entity moves in into a world point. */
  toWorld(entity: Entity, point: Point): Point {
    const link = this.links.rowOf(entity);
    if (link < 0 || !this.links.columns.linked[link]) return point;
    turn(point, this.frameAngleAt(link));
    this.worldPosition(this.links.columns.linked[link], this.origin);
    point.x += this.origin.x;
    point.y += this.origin.y;
    return point;
  }

  /** Gives an entity the position beneath, if it has none yet. */
  keepBeneath(entity: Entity): void {
    if (this.positions.rowOf(entity) < 0) this.world.add(entity, Position());
    if (this.beneath.rowOf(entity) >= 0) return;
    this.world.add(entity, Beneath());
    const { x, y, shownX, shownY } = this.beneath.columns;
    const [row, position] = [this.beneath.rowOf(entity), this.positions.rowOf(entity)];
    x[row] = shownX[row] = this.positions.columns.x[position];
    y[row] = shownY[row] = this.positions.columns.y[position];
  }

  /** Brings a child's frame, and its `Facing` with it, to the parent's present angle. */
  turnFrame(link: number): void {
    const { slots, columns } = this.links;
    const angle = this.frameAngleAt(link);
    const facing = this.facings.rowOfSlot(slots[link]);
    if (facing >= 0) this.facings.columns.angle[facing] += angle - columns.frameAngle[link];
    columns.frameAngle[link] = angle;
    this.disturbed = true;
  }

  /** Takes a child from its parent's frame to the world. */
  placeChild(link: number): void {
    const { beneath, positions, links, arm } = this;
    const { columns } = links;
    const row = beneath.rowOfSlot(links.slots[link]);
    const position = positions.rowOfSlot(links.slots[link]);
    if (row < 0 || position < 0) return;
    const { x, y } = positions.columns;
    const parent = positions.rowOf(columns.linked[link]);
    columns.offsetX[link] = (arm.x = x[position]) - (columns.x[link] = beneath.columns.x[row]);
    columns.offsetY[link] = (arm.y = y[position]) - (columns.y[link] = beneath.columns.y[row]);
    turn(arm, this.frameAngleAt(link));
    x[position] = beneath.columns.shownX[row] = arm.x + (columns.originX[link] = parent < 0 ? 0 : x[parent]);
    y[position] = beneath.columns.shownY[row] = arm.y + (columns.originY[link] = parent < 0 ? 0 : y[parent]);
    this.disturbed = true;
  }

  /**
   * Moves a child along with whatever has been done to its parent since it was placed. An axis on which the child is
   * not where it was last shown has been teleported, and needs its place in the frame afresh.
   */
  refreshChild(link: number): void {
    const { beneath, positions, links, arm } = this;
    const row = beneath.rowOfSlot(links.slots[link]);
    const position = positions.rowOfSlot(links.slots[link]);
    if (row < 0 || position < 0) return;
    const { x, y } = positions.columns;
    const { shownX, shownY } = beneath.columns;
    const { linked, originX, originY, frameAngle } = links.columns;
    this.disturbed = true;
    const keptX = x[position] === shownX[row];
    const keptY = y[position] === shownY[row];
    const parent = positions.rowOf(linked[link]);
    if (parent >= 0) {
      const turned = this.frameAngleAt(link) - frameAngle[link];
      arm.x = shownX[row] - originX[link];
      arm.y = shownY[row] - originY[link];
      if (turned !== 0) {
        turn(arm, turned);
        this.turnFrame(link);
      }
      shownX[row] = arm.x + (originX[link] = x[parent]);
      shownY[row] = arm.y + (originY[link] = y[parent]);
    }
    if (keptX) x[position] = shownX[row];
    if (keptY) y[position] = shownY[row];
    if (keptX && keptY) return;
    const child = links.entityAt(link);
    this.settleAt(child, { x: x[position], y: y[position] }, this.offsetOf(child, arm));
  }

  /** Makes a child and its ancestors follow their parents now, so that their positions can be gone on from. */
  catchUp(entity: Entity, levels = MOST_LEVELS): void {
    const link = this.links.rowOf(entity);
    const parent = link < 0 ? 0 : this.links.columns.linked[link];
    if (!parent || levels === 0 || this.isLowered(entity) || this.isLowered(parent)) return;
    this.catchUp(parent, levels - 1);
    this.refreshChild(link);
  }

  /** Records that an entity is at a world point, of which `offset` is owed to its offsets. */
  settleAt(entity: Entity, at: Point, offset: Point): void {
    const place = this.toFrame(entity, { x: at.x, y: at.y });
    place.x -= offset.x;
    place.y -= offset.y;
    const [row, position, link] = [
      this.beneath.rowOf(entity),
      this.positions.rowOf(entity),
      this.links.rowOf(entity),
    ];
    if (row < 0 || position < 0) return;
    const { x, y, shownX, shownY } = this.beneath.columns;
    [x[row], y[row], shownX[row], shownY[row]] = [place.x, place.y, at.x, at.y];
    const now = this.isLowered(entity) ? place : at;
    this.positions.columns.x[position] = now.x;
    this.positions.columns.y[position] = now.y;
    this.positions.noteWrite(slotOf(entity));
    if (link >= 0) {
      const { columns } = this.links;
      this.disturbed = true;
      const parent = this.positions.rowOf(columns.linked[link]);
      columns.originX[link] = parent < 0 ? 0 : this.positions.columns.x[parent];
      columns.originY[link] = parent < 0 ? 0 : this.positions.columns.y[parent];
      [columns.x[link], columns.y[link], columns.offsetX[link], columns.offsetY[link]] = [
        place.x,
        place.y,
        offset.x,
        offset.y,
      ];
    }
  }
}

export const Frames = defineCache('kinema/frames', (world) => new WorldFrames(world));
