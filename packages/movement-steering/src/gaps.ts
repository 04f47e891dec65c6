// What a teleport does to a trail. The leader leaves a gap in its footprints, which each link jumps when it comes to it.
import type { Entity, World } from '@kinema/ecs-core';
import { fromFrameOf, hypot, noteDriven, noteJump, toFrameOf, type Point } from '@kinema/movement-core';
import { endsGap, headDistance, hopTo, pointAt, retract } from './footprints';
import { ROUNDING } from './joining';
import { forLink, Trail } from './trail';

/** One leader's links, from the front, and its footprints. */
export interface Party {
  readonly leader: Entity;
  readonly rows: readonly number[];
}

/** Pixels along the trail that put a link before a gap, and that nobody can see. */
const JUST_BEFORE = 1e-6;

const apart = (a: Point, b: Point): number => hypot(a.x - b.x, a.y - b.y);

/** Where a link was last left, in its leader's frame. */
function placeOf(world: World, { leader }: Party, row: number): Point {
  const trails = world.storage(Trail);
  const at = { x: trails.columns.exactX[row], y: trails.columns.exactY[row] };
  return toFrameOf(world, leader, fromFrameOf(world, trails.entityAt(row), at, at), at);
}

/** Has a link be at a point of the leader's frame from the start of this tick, with no velocity from the move. */
function putLink(world: World, { leader }: Party, row: number, at: Point): void {
  const trails = world.storage(Trail);
  noteDriven(trails.columns, row, forLink(world, leader, trails.entityAt(row), { x: at.x, y: at.y }));
  noteJump(world, trails.entityAt(row));
}

export function leaveGap(world: World, { rows }: Party, points: number[], to: Point): void {
  if (hopTo(points, to) <= ROUNDING) return;
  const { along } = world.storage(Trail).columns;
  const head = headDistance(points);
  for (const row of rows) along[row] = Math.min(along[row], head - JUST_BEFORE);
  points.push(to.x, to.y, head);
}

/** For a leader that its motion has put somewhere else. If that is its first move, the links that wait on it go too. */
export function followJump(world: World, party: Party, points: number[], to: Point): void {
  const { turnTime } = world.storage(Trail).columns;
  const from = { x: points[0], y: points[1] };
  const waits = (row: number): boolean =>
    turnTime[row] >= 0 && apart(placeOf(world, party, row), from) <= ROUNDING;
  if (points.length > 3 || !party.rows.every(waits)) return leaveGap(world, party, points, to);
  [points[0], points[1]] = [to.x, to.y];
  for (const row of party.rows) putLink(world, party, row, to);
}

/**
 * A link that has been set down beyond a gap stays there: the footprints are laid anew, from the leader back through it.
 * Any link ahead of it that has yet to jump does so now.
 */
export function regroup(world: World, party: Party, points: number[]): void {
  const { rows } = party;
  const { along, adrift, turnTime, spacing } = world.storage(Trail).columns;
  let end = points.length - 3;
  while (end > 0 && !endsGap(points, end)) end -= 3;
  if (end === 0) return;
  const gap = points[end + 2];
  const head = { x: points[points.length - 3], y: points[points.length - 2] };
  const isSetDown = (row: number): boolean => {
    if (!adrift[row] || turnTime[row] < 0 || along[row] >= gap) return false;
    const at = placeOf(world, party, row);
    return apart(at, head) < apart(at, pointAt(points, along[row], { x: 0, y: 0 }));
  };
  const setDown = rows.map(isSetDown);
  const last = setDown.lastIndexOf(true);
  if (last < 0) return;
  retract(points, along[rows[last]]);
  let [behind, distance] = [head, headDistance(points)];
  for (let k = last; k >= -1; k--) {
    const stays = k >= 0 && (setDown[k] || along[rows[k]] >= gap);
    const at = k < 0 ? head : stays ? placeOf(world, party, rows[k]) : behind;
    // A stretch counts as no shorter than the spacing, or the link would back away to make room.
    if (k < last) distance += Math.max(apart(at, behind), spacing[rows[k + 1]]);
    points.push(at.x, at.y, distance);
    behind = at;
    if (k < 0) continue;
    along[rows[k]] = distance;
    if (!stays) putLink(world, party, rows[k], at);
  }
}
