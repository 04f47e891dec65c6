import { defineCache, type Entity, type World } from '@kinema/ecs-core';
import {
  askTravel,
  atan2,
  Beneath,
  clocksOf,
  correctFollower,
  cos,
  createReferences,
  createRowMap,
  frameAngleOf,
  hasJumped,
  hypot,
  listedRows,
  noteJump,
  Parent,
  parentOf,
  Position,
  positionRows,
  rowsNaming,
  settleFollower,
  sin,
  toFrameOf,
  Velocity,
  worldPositionOf,
  worldVelocityOf,
  wrapAngle,
  type Body,
  type Point,
} from '@kinema/movement-core';
import { TargetLost } from './events';
import { addMiss, beginJoining, isDisturbed, ROUNDING } from './joining';
import { Orbit } from './orbit';
import { middle, onCircle, orbitKernel, point, velocity } from './orbit-kernel';
import { Trail } from './trail';

/** Moves a world's orbiters. Kernels take most rows, and the methods here take the rest one by one. */
class WorldOrbiting {
  readonly orbits;
  /** Numbers the passes in which followers are placed, for the `placedIn` column. */
  pass = 0;
  private readonly positions;
  private readonly velocities;
  private readonly links;
  private readonly trails;
  private readonly beneath;
  private readonly plainRows;
  private readonly beneathRows;
  private readonly centers;

  constructor(private readonly world: World) {
    this.orbits = world.storage(Orbit);
    this.positions = world.storage(Position);
    this.velocities = world.storage(Velocity);
    this.links = world.storage(Parent);
    this.trails = world.storage(Trail);
    this.beneath = world.storage(Beneath);
    this.plainRows = createRowMap(world, Orbit, 'plainRow', Position, { without: [Parent, Trail] });
    this.beneathRows = createRowMap(world, Orbit, 'beneathRow', Beneath);
    this.centers = createReferences(world, Orbit, 'center');
  }

  beginPass(): number {
    return (this.pass = (this.pass + 1) | 0);
  }

  recordMiddles(): void {
    const { size, columns } = this.orbits;
    this.plainRows.update();
    const known = this.findCenters();
    for (let k = 0; k < known; k++) askTravel(this.world, columns.referent[k]);
    const left = this.world.kernel(orbitKernel).recordMiddles(size, known > 0, columns);
    for (let k = 0; k < left; k++) {
      this.recordMiddle(columns.todo[k]);
      askTravel(this.world, parentOf(this.world, this.orbits.entityAt(columns.todo[k])));
    }
  }

  recordMiddle(row: number): void {
    if (!this.findMiddle(row)) return;
    this.orbits.columns.middleX[row] = middle.x;
    this.orbits.columns.middleY[row] = middle.y;
  }

  advanceAll(dt: number): Int32Array {
    const { world, orbits, positions } = this;
    const { size, columns } = orbits;
    const scaled = clocksOf(world).fillRates(orbits, columns.rate);
    positionRows(world, orbits);
    const centered = this.findCenters() > 0;
    const left = world
      .kernel(orbitKernel)
      .circle(
        size,
        dt,
        scaled,
        centered,
        positions.grouped,
        columns,
        positions.columns,
        this.velocities.columns,
      );
    return listedRows(world, orbits, left);
  }

  advance(body: Body): boolean {
    const { columns } = this.orbits;
    const { center, radius, angle, adrift } = columns;
    const { row } = body;
    if (center[row] !== 0 && this.positions.rowOf(center[row]) < 0) {
      this.world.emit(TargetLost, { entity: body.entity, target: center[row] });
      return true;
    }
    middle.x = columns.middleX[row];
    middle.y = columns.middleY[row];
    if (isDisturbed(body) || adrift[row]) {
      const placed = body.turn === 'start' && angle[row] !== Infinity;
      const retuned = adrift[row] && !isDisturbed(body) && angle[row] !== Infinity;
      if (radius[row] === Infinity) radius[row] = hypot(body.x - middle.x, body.y - middle.y);
      if (!placed && !retuned) angle[row] = atan2(body.y - middle.y, body.x - middle.x);
      onCircle(columns, row);
      if (placed && hypot(point.x - body.x, point.y - body.y) > ROUNDING) noteJump(this.world, body.entity);
      beginJoining(columns, row, placed ? point : body, point);
      adrift[row] = 0;
    }
    angle[row] = wrapAngle(angle[row] + columns.turnRate[row] * body.dt);
    columns.joined[row] += columns.turnTime[row] = body.dt;
    onCircle(columns, row);
    addMiss(columns, row, point, velocity);
    body.x = point.x;
    body.y = point.y;
    body.dx = velocity.x;
    body.dy = velocity.y;
    return false;
  }

  /**
   * Calls `place`, in order of row, for the orbiters that have to wait for another follower: each with a parent or a
   * trail, the first about each centre that follows something, and all about one that has jumped. Then it moves all the others.
   */
  followCenters(place: (entity: Entity) => void): void {
    const { orbits, positions, links, trails } = this;
    const { size, columns } = orbits;
    const { plainRow, reference, referent, referentX: waits, todo } = columns;
    const known = this.centers.update();
    let waiting = links.size + trails.size > 0;
    this.plainRows.update();
    for (let k = 0; k < known; k++) {
      waits[k] = Number(
        orbits.rowOf(referent[k]) >= 0 || links.rowOf(referent[k]) >= 0 || trails.rowOf(referent[k]) >= 0,
      );
      waiting ||= waits[k] === 1;
    }
    for (let row = 0; waiting && row < size; row++) {
      if (plainRow[row] >= -1 && (known === 0 || waits[reference[row]] === 0)) continue;
      if (known > 0) waits[reference[row]] = 0;
      place(orbits.entityAt(row));
    }
    for (let k = 0; k < known; k++) {
      if (!hasJumped(this.world, referent[k])) continue;
      for (const row of rowsNaming(columns.center, size, referent[k])) place(orbits.entityAt(row));
    }
    const displaced = this.beneath.size > 0;
    if (displaced) this.beneathRows.update();
    this.locate(known);
    const left = this.world
      .kernel(orbitKernel)
      .recenter(
        size,
        this.pass,
        known > 0,
        displaced,
        positions.grouped,
        columns,
        positions.columns,
        this.velocities.columns,
        this.beneath.columns,
      );
    for (let k = 0; k < left; k++) this.followCenter(todo[k]);
  }

  /** Moves one circle to where its middle has ended up. */
  followCenter(row: number): void {
    const { columns } = this.orbits;
    const dt = columns.turnTime[row];
    if (!this.findMiddle(row)) return;
    const movedX = middle.x - columns.middleX[row];
    const movedY = middle.y - columns.middleY[row];
    if (dt < 0) {
      if (hypot(movedX, movedY) > ROUNDING) columns.adrift[row] = 1;
      return;
    }
    onCircle(columns, row);
    addMiss(columns, row, point, velocity);
    const carried = this.followJump(row);
    velocity.x += carried ? carried.x : dt && movedX / dt;
    velocity.y += carried ? carried.y : dt && movedY / dt;
    settleFollower(this.world, this.orbits.entityAt(row), columns, row, point, velocity);
    columns.middleX[row] = middle.x;
    columns.middleY[row] = middle.y;
  }

  /** If a row's middle has jumped in its frame, so does its entity. Returns the velocity that the middle then has there. */
  private followJump(row: number): Point | undefined {
    const { world } = this;
    const [entity, center] = [this.orbits.entityAt(row), this.orbits.columns.center[row]];
    const parent = parentOf(world, entity);
    if (center === 0 || hasJumped(world, center) === hasJumped(world, parent)) return undefined;
    noteJump(world, entity);
    const [own, frame] = [worldVelocityOf(world, center), worldVelocityOf(world, parent)];
    const [angle, scale] = [-frameAngleOf(world, entity), clocksOf(world).scaleOf(entity) || 1];
    const [x, y] = [(own.x - frame.x) / scale, (own.y - frame.y) / scale];
    return { x: x * cos(angle) - y * sin(angle), y: x * sin(angle) + y * cos(angle) };
  }

  /** Moves orbiters along with a centre that a collision or a bound has moved since they were placed. */
  followCorrections(): void {
    const { orbits } = this;
    const { size, columns } = orbits;
    const known = this.findCenters();
    this.plainRows.update();
    const left = this.world.kernel(orbitKernel).findShifted(size, known > 0, columns);
    if (left === 0) return;
    const isCenter = this.beginPass();
    for (let k = 0; k < known; k++)
      if (orbits.rowOf(columns.referent[k]) >= 0)
        columns.placedIn[orbits.rowOf(columns.referent[k])] = isCenter;
    for (let k = 0; k < left; k++) {
      let row = columns.todo[k];
      if (!this.followCorrection(row) || columns.placedIn[row] !== isCenter) continue;
      // The kernel did not know that this centre would move.
      while (++row < size) this.followCorrection(row);
      return;
    }
  }

  private followCorrection(row: number): boolean {
    const { columns } = this.orbits;
    const { turnTime, middleX, middleY, exactX, exactY } = columns;
    if (turnTime[row] < 0 || !this.findMiddle(row)) return false;
    if (hypot(middle.x - middleX[row], middle.y - middleY[row]) <= ROUNDING) return false;
    point.x = exactX[row] + (middle.x - middleX[row]);
    point.y = exactY[row] + (middle.y - middleY[row]);
    middleX[row] = middle.x;
    middleY[row] = middle.y;
    const [entity, jumped] = [this.orbits.entityAt(row), hasJumped(this.world, columns.center[row])];
    if (jumped) noteJump(this.world, entity);
    correctFollower(this.world, entity, columns, row, point, jumped ? Infinity : turnTime[row]);
    return true;
  }

  private findCenters(): number {
    const known = this.centers.update();
    this.locate(known);
    return known;
  }

  private locate(known: number): void {
    const { referent, referentX, referentY } = this.orbits.columns;
    for (let k = 0; k < known; k++) {
      const found = this.findCenter(referent[k]);
      referentX[k] = found ? middle.x : Infinity;
      referentY[k] = middle.y;
    }
  }

  /** Leaves a centre's world position in `middle`. Returns false if it is gone. */
  private findCenter(center: Entity): boolean {
    const row = this.positions.rowOf(center);
    if (row >= 0 && this.links.size > 0 && this.links.rowOf(center) >= 0) {
      worldPositionOf(this.world, center, middle);
    } else {
      middle.x = row < 0 ? 0 : this.positions.columns.x[row] + 0;
      middle.y = row < 0 ? 0 : this.positions.columns.y[row] + 0;
    }
    return row >= 0 || center === 0;
  }

  private findMiddle(row: number): boolean {
    const { world, orbits } = this;
    const { center, centerX, centerY } = orbits.columns;
    middle.x = middle.y = 0;
    if (center[row] !== 0) {
      if (this.positions.rowOf(center[row]) < 0) return false;
      toFrameOf(world, orbits.entityAt(row), worldPositionOf(world, center[row], middle), middle);
    }
    middle.x += centerX[row];
    middle.y += centerY[row];
    return true;
  }
}

export const Orbiting = defineCache('kinema/orbiting', (world) => new WorldOrbiting(world));
