// The common case: a short move among the tiles of one map, far from any other terrain, in which nothing new is hit. It goes
// across and then up or down, and lists every other row for the mover.
import { defineKernel, type Columns } from '@kinema/ecs-core';
import type { Contacts, Position, Velocity } from '@kinema/movement-core';
import { columns, wasm } from '../generated/stride';
import { CEILING, GROUND, LEFT, RIGHT, SIDES, STEP } from '../geometry/touch';
import { NOTHING, ONE_WAY, OUTLINE } from '../maps/tiles';
import { LEDGES, SLIDE, type Solid } from './solid';

type Own = Columns<typeof Solid.fields>;
type At = Columns<typeof Position.fields>;
type Speed = Columns<typeof Velocity.fields>;

/** `marks` is a square of this many cells to a side, each of this many pixels, which repeats over the world. */
export const MARKS = 128;
export const MARK_SIZE = 64;

/**
 * `cells` holds the map in upright strips of 16 columns, so that the tiles round a solid lie together in memory. Each row of a strip
 * ends with a copy of the next four tiles, so that four can be read at once from any column.
 */
export const STRIP_BYTES = 20;

export const cellAt = (rows: number, column: number, row: number): number =>
  ((column >> 4) * rows + row) * STRIP_BYTES + (column & 15);

/** Pixels: the longest move across that is taken among tiles, and the longest on any axis. */
const STRIDE = 8;
const LEAP = 64;

/** The map, and the solid at hand from the map's corner. The numbers begin as fractions, so that the engine keeps them as doubles. */
class Scene {
  cells: Uint8Array = new Uint8Array(0);
  outlines: Float64Array = new Float64Array(0);
  columns = 0;
  rows = 0;
  width = 0.5;
  height = 0.5;
  halfX = 0.5;
  halfY = 0.5;
  /** What `survey` has found under and over the box, the steepest slope there, and whether each of the two is a level row of its whole width. */
  x = 0.5;
  y = 0.5;
  skin = 0.5;
  floor = 0.5;
  roof = 0.5;
  steepest = 0.5;
  isFloorWhole = false;
  isRoofWhole = false;
}

// Working space, filled before each use.
const scene = new Scene();

/** How many tiles of a block of them are not empty. If all of those are whole and solid it is that number, and otherwise -1. */
function countIn(left: number, top: number, right: number, bottom: number, skipsOneWay: boolean): number {
  const { cells, outlines, columns, rows, height } = scene;
  let count = 0;
  for (let row = top < 0 ? 0 : top; row <= bottom && row < rows; row++) {
    for (let column = left < 0 ? 0 : left; column <= right && column < columns; column++) {
      const at = cells[cellAt(rows, column, row)] * OUTLINE;
      if (outlines[at] === NOTHING || (skipsOneWay && outlines[at] === ONE_WAY)) continue;
      if (
        outlines[at] === ONE_WAY ||
        outlines[at + 4] !== 0 ||
        outlines[at + 2] - outlines[at + 1] !== height
      )
        return -1;
      count++;
    }
  }
  return count;
}

/** It returns false for a tile that only the mover knows what to do with. */
function survey(left: number, top: number, right: number, bottom: number, meetsOneWay: boolean): boolean {
  const { cells, outlines, columns, rows, width, height, halfX, halfY, x, y, skin } = scene;
  let floors = 0;
  let roofs = 0;
  scene.floor = Infinity;
  scene.roof = -Infinity;
  scene.steepest = 0;
  for (let row = top < 0 ? 0 : top; row <= bottom && row < rows; row++) {
    for (let column = left < 0 ? 0 : left; column <= right && column < columns; column++) {
      const at = cells[cellAt(rows, column, row)] * OUTLINE;
      const form = outlines[at];
      if (form === NOTHING || (form === ONE_WAY && !meetsOneWay)) continue;
      const normalX = outlines[at + 3];
      const normalY = outlines[at + 4];
      if (normalY > 0 || (normalY < 0 && form === ONE_WAY)) return false;
      let floor = row * height + outlines[at + 1] - halfY;
      const roof = row * height + outlines[at + 2] + halfY;
      if (form === ONE_WAY && floor < y - skin) continue;
      if (roof <= y + skin) {
        roofs = roof > scene.roof ? 1 : roof === scene.roof ? roofs + 1 : roofs;
        if (roof > scene.roof) scene.roof = roof;
        continue;
      }
      if (normalY < 0) {
        const corner = (normalX < 0 ? x + halfX : x - halfX) - column * width;
        const onSlope = row * height + (outlines[at + 5] - normalX * corner) / normalY - halfY;
        const gradient = Math.abs(normalX / normalY);
        if (onSlope > floor) floor = onSlope;
        if (gradient > scene.steepest) scene.steepest = gradient;
      }
      floors = floor < scene.floor ? 1 : floor === scene.floor ? floors + 1 : floors;
      if (floor < scene.floor) scene.floor = floor;
    }
  }
  scene.isFloorWhole = floors === right - left + 1;
  scene.isRoofWhole = roofs === right - left + 1;
  return true;
}

function isMarked(marks: Uint8Array, left: number, top: number, right: number, bottom: number): boolean {
  if (right - left > 3 || bottom - top > 3) return true;
  for (let row = top; row <= bottom; row++)
    for (let column = left; column <= right; column++)
      if (marks[(row & (MARKS - 1)) * MARKS + (column & (MARKS - 1))]) return true;
  return false;
}

/**
 * It lists in `todo` the rows that it leaves, and returns how many those are. A row that it has stopped but whose `Position` is not
 * plain is listed as its complement, with its place in `fromX` and `fromY`.
 */
// prettier-ignore
function stride(
  count: number, grouped: number, own: Own, at: At, speed: Speed, contacts: Columns<typeof Contacts.fields>,
  hasMarks: boolean, marks: Uint8Array, cells: Uint8Array, outlines: Float64Array,
  mapX: number, mapY: number, columns: number, rows: number, width: number, height: number,
): number {
  const { positionRow, contactRow, plainRow, fromX, fromY, state, todo } = own;
  const [perX, perY] = [1 / width, 1 / height];
  Object.assign(scene, { cells, outlines, columns, rows, width, height });
  let left = 0;
  for (let i = 0; i < count; i++) {
    const row = positionRow[i];
    if (row < 0) continue;
    todo[left++] = i;
    const contact = contactRow[i];
    const known = state[i];
    const wayX = at.x[row] - fromX[i];
    const wayY = at.y[row] - fromY[i];
    const x = fromX[i] - mapX;
    const y = fromY[i] - mapY;
    if (!(Math.abs(wayX) <= LEAP && Math.abs(wayY) <= LEAP && Math.abs(x) * perX < 1e8 && Math.abs(y) * perY < 1e8)) continue;
    if (known > SIDES || own.dropped[i] !== 0 || (contact >= 0 && contacts.carrier[contact] !== 0)) continue;
    const far = Math.max(Math.abs(fromX[i]), Math.abs(fromY[i]), 4096);
    const skin = far / 4_194_304;
    const halfX = own.width[i] / 2;
    const halfY = own.height[i] / 2;
    if (halfX < 2 * skin || halfY < 2 * skin || far > 1e9) continue;
    const step = own.stepHeight[i] < Infinity ? own.stepHeight[i] : halfY < 6 ? own.height[i] / 3 : 4;
    if (hasMarks) {
      const reachX = halfX + Math.abs(wayX) + 2 * skin;
      const reachY = halfY + Math.abs(wayY) + 2 * Math.abs(wayX) + step + 2 * skin;
      if (isMarked(
        marks, Math.floor((fromX[i] - reachX) / MARK_SIZE), Math.floor((fromY[i] - reachY) / MARK_SIZE),
        Math.floor((fromX[i] + reachX) / MARK_SIZE), Math.floor((fromY[i] + reachY) / MARK_SIZE),
      )) continue;
    }
    let toX = x + wayX;
    let toY = y + wayY;
    const leftmost = Math.floor(((wayX < 0 ? toX : x) - halfX - skin) * perX);
    const rightmost = Math.floor(((wayX < 0 ? x : toX) + halfX + skin) * perX);
    const highest = wayY < 0 ? toY : y;
    const lowest = wayY < 0 ? y : toY;
    if (known === 0 && countIn(leftmost, Math.floor((highest - halfY - skin) * perY), rightmost, Math.floor((lowest + halfY + skin) * perY), false) === 0) {
      fromX[i] = at.x[row];
      fromY[i] = at.y[row];
      left--;
      continue;
    }
    if (own.mode[i] !== SLIDE || Math.abs(wayX) > STRIDE || Math.abs(wayX) + 2 * skin >= width || Math.abs(wayY) > 2 * STRIDE) continue;
    // A child's velocity is in its parent's frame.
    if (plainRow[i] < 0 && own.linkRow[i] >= 0) continue;
    let dx = row < grouped ? speed.dx[row] : 0;
    let dy = row < grouped ? speed.dy[row] : 0;
    const sticks = (known & GROUND) !== 0 && own.topDown[i] === 0 && (wayY > skin || (wayY > -skin && dy > 0));

    // Across. A column that the box enters or touches is a plain wall, or open, or must be ground that it can walk onto.
    const top = Math.floor(((sticks ? y : highest) - halfY + skin) * perY);
    const bottom = Math.floor(((sticks ? y : lowest) + halfY - skin) * perY);
    const first = Math.floor((x - halfX + skin) * perX);
    const last = Math.floor((x + halfX - skin) * perX);
    const before = leftmost < first && toX - halfX - skin <= first * width ? countIn(first - 1, top, first - 1, bottom, true) : 0;
    const after = rightmost > last && toX + halfX + skin >= (last + 1) * width ? countIn(last + 1, top, last + 1, bottom, true) : 0;
    let sides = (before > bottom - top ? LEFT : 0) | (after > bottom - top ? RIGHT : 0);
    if (sides & (wayX < 0 ? LEFT : wayX > 0 ? RIGHT : 0)) {
      if (!(known & (wayX < 0 ? LEFT : RIGHT)) || own.turnsAt[i] !== 0) continue;
      toX = wayX < 0 ? first * width + halfX : (last + 1) * width - halfX;
      if (Math.fround(toX + mapX) !== toX + mapX) continue;
      if (dx * wayX > 0) dx = 0;
    }
    const from = Math.floor((toX - halfX + skin) * perX);
    const to = Math.floor((toX + halfX - skin) * perX);
    if (before !== 0 && !(sides & LEFT) && (!sticks || from >= first)) continue;
    if (after !== 0 && !(sides & RIGHT) && (!sticks || to <= last)) continue;

    // Up or down.
    const reach = sticks ? step + 2 * Math.abs(wayX) : 0;
    scene.x = toX;
    scene.y = y;
    scene.halfX = halfX;
    scene.halfY = halfY;
    scene.skin = skin;
    const above = Math.floor(((sticks ? y - 2 * Math.abs(wayX) : highest) - halfY - skin) * perY);
    if (!survey(from, above, to, Math.floor(((sticks ? y : lowest) + halfY + reach + skin) * perY), own.landsOnOneWay[i] === 1)) continue;
    const { floor, roof, steepest } = scene;
    if (steepest > 0 && (!sticks || steepest > own.maxSlope[i] || steepest > 2 || sides !== 0)) continue;
    const climb = Math.abs(wayX) * steepest + skin;
    if (floor < y - climb || (sticks && floor > y + step + climb)) continue;
    if (sticks || toY >= floor - skin) {
      if (!(known & GROUND) || (!sticks && wayY > 0 && !scene.isFloorWhole)) continue;
      if (sticks || wayY > 0) toY = floor;
      if ((sticks || wayY > 0) && dy > 0) dy = 0;
      sides |= GROUND;
    }
    if (toY <= roof + skin) {
      if (toY < y && (sticks || !(known & CEILING) || !scene.isRoofWhole)) continue;
      if (toY < y && dy < 0) dy = 0;
      if (toY < y) toY = roof;
      sides |= CEILING;
    }
    // One that turns at ledges needs the mover wherever the ground under its front may end.
    if (own.turnsAt[i] === LEDGES && sides & GROUND && dx !== 0) {
      const front = Math.floor((toX + (dx < 0 ? -halfX - 4 * skin : halfX + 4 * skin)) * perX);
      const under = Math.floor((toY + halfY + 2 * skin) * perY);
      if (countIn(front, under, front, under, false) !== 1) continue;
    }
    const endX = Math.fround(toX + mapX);
    let endY = Math.fround(toY + mapY);
    if (sides & GROUND && endY > toY + mapY + skin * 1e-5) endY = Math.fround(endY - Math.abs(endY) * STEP);
    else if (sides & CEILING && endY < toY + mapY - skin * 1e-5) continue;

    left--;
    fromX[i] = endX;
    fromY[i] = endY;
    if (plainRow[i] >= 0) {
      at.x[row] = endX;
      at.y[row] = endY;
    } else if (endX !== at.x[row] || endY !== at.y[row]) todo[left++] = ~i;
    if (row < grouped) {
      speed.dx[row] = dx;
      speed.dy[row] = dy;
    }
    state[i] = sides;
    const changed = contact < 0 ? 0 : known | sides;
    if (changed & CEILING) contacts.ceiling[contact] = sides & CEILING ? 1 : 0;
    if (changed & LEFT) contacts.left[contact] = sides & LEFT ? 1 : 0;
    if (changed & RIGHT) contacts.right[contact] = sides & RIGHT ? 1 : 0;
    if (changed & GROUND) {
      contacts.ground[contact] = sides & GROUND;
      contacts.platform[contact] = 0;
    }
  }
  return left;
}

export const strideKernel = defineKernel({ wasm, columns, twin: { stride } });
