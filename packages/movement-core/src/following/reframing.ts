// When a child is released, the numbers that its motions hold are still those of its parent's frame. They are carried over
// to the world here, so that it goes on as if the parent had stopped where it was.
import {
  defineExtension,
  type ComponentType,
  type Contribution,
  type Entity,
  type World,
} from '@kinema/ecs-core';
import { Drivers } from '../drivers/driving';
import { Frames, turn } from '../hierarchy/frames';
import type { Point } from '../rows/position';

/** Numbers by index, such as a column or a list. */
type Numbers = { [index: number]: number };

/** Takes numbers from the frame that an entity has left to the one that it is now in. */
export class FrameChange {
  constructor(
    /** Where the old frame's origin is in the new one, in pixels, and the radians by which the old one is turned there. */
    readonly x: number,
    readonly y: number,
    readonly angle: number,
    /** By how much the entity's own position beneath has changed. */
    readonly shift: Readonly<Point>,
  ) {}

  /** Converts the place in `xs[i]` and `ys[k]`. */
  movePlace(xs: Numbers, ys: Numbers, i: number, k = i): void {
    this.turnWay(xs, ys, i, k);
    xs[i] += this.x;
    ys[k] += this.y;
  }

  /** Converts the displacement or velocity in `xs[i]` and `ys[k]`. */
  turnWay(xs: Numbers, ys: Numbers, i: number, k = i): void {
    const way = { x: xs[i], y: ys[k] };
    turn(way, this.angle);
    xs[i] = way.x;
    ys[k] = way.y;
  }
}

/** How one component's numbers go over to another frame. */
export interface Reframing {
  readonly component: ComponentType;
  /** True for a record of the past, which is converted when its entity is given a parent too. A plan takes on that parent's frame as it stands. */
  readonly isPast?: boolean;
  /** Converts a row. A driver returns false if it has no need, since it carries on from any shift. */
  convert(world: World, row: number, change: FrameChange): boolean | void;
}

const Reframings = defineExtension<Reframing>('kinema/reframings');

/** For a plugin's `provides`: lets a motion that holds places carry on where it is when its entity leaves its parent. */
export const provideReframing = (reframing: Reframing): Contribution => Reframings.provide(reframing);

/** Where an entity's frame and its position beneath are. */
export interface Framing {
  origin: Point;
  angle: number;
  own: Point;
}

export function framingOf(world: World, entity: Entity): Framing {
  const frames = world.cache(Frames);
  const link = frames.links.rowOf(entity);
  return {
    origin: frames.toWorld(entity, { x: 0, y: 0 }),
    angle: frames.frameAngleAt(link),
    own: frames.positionBeneath(frames.positions.rowOf(entity), { x: 0, y: 0 }),
  };
}

export const keepsPast = (world: World, entity: Entity): boolean =>
  world.contributions(Reframings).some(({ component, isPast }) => isPast && world.has(entity, component));

/** Converts an entity's records of the past and, with `plans`, all else. Returns true if it has a plan that knows how. */
export function reframe(world: World, entity: Entity, was: Framing, plans: boolean): boolean {
  const is = framingOf(world, entity);
  const origin = { x: was.origin.x - is.origin.x, y: was.origin.y - is.origin.y };
  turn(origin, -is.angle);
  const shift = { x: is.own.x - was.own.x, y: is.own.y - was.own.y };
  const change = new FrameChange(origin.x, origin.y, was.angle - is.angle, shift);
  if (change.x === 0 && change.y === 0 && change.angle === 0) return false;
  const converted: string[] = [];
  let planned = false;
  for (const reframing of world.contributions(Reframings)) {
    const row = world.storage(reframing.component).rowOf(entity);
    if (row < 0 || !(plans || reframing.isPast)) continue;
    planned ||= !reframing.isPast;
    if (reframing.convert(world, row, change) !== false) converted.push(reframing.component.name);
  }
  for (const { driver } of plans ? world.contributions(Drivers) : []) {
    const row = world.storage(driver.component).rowOf(entity);
    if (row < 0) continue;
    const { columns } = world.storage(driver.component);
    // The motions of this tick may have begun, in the old frame.
    change.movePlace(columns.startX, columns.startY, row);
    change.turnWay(columns.startDx, columns.startDy, row);
    if (!converted.includes(driver.component.name)) continue;
    change.movePlace(columns.exactX, columns.exactY, row);
    change.turnWay(columns.exactDx, columns.exactDy, row);
  }
  return planned;
}
