import { defineCache, defineExtension, type Entity, type Prefab, type World } from '@kinema/ecs-core';
import {
  atan2,
  clocksOf,
  cos,
  Dice,
  findDirection,
  fromFrameOf,
  Halt,
  haltFor,
  MotionStopped,
  parentOf,
  Position,
  scratchPoint,
  seedFrom,
  sin,
  TIME_EPSILON,
  worldPositionOf,
  worldVelocityOf,
  type Point,
} from '@kinema/movement-core';
import { BulletMLEmitter, BulletMLFinished, type Bodies } from './components';
import type { BulletMLPattern } from './pattern';
import type { Bullet } from './program';
import { addTask, DIRECTION, DRIFT_X, DRIFT_Y, Interpreter, SPEED, type Host } from './task';
import { ChainHalt, checkChain } from './chains';

export const BEAT_RATE = 60;
/** Keeps a repeating pattern from hanging on a step of days. */
const MOST_BEATS_IN_A_STEP = 1_000_000;

export const RandomSource = defineExtension<(() => number) | undefined>('kinema/bulletml-random');

/** A bullet that was fired in this tick, to be spawned at its end. */
export interface Birth extends Point {
  firer: Entity;
  bullet: Bullet;
  direction: number;
  speed: number;
  params: number[];
  /** The world's seconds from its firing to the end of the tick. */
  early: number;
  from: {
    pattern: BulletMLPattern;
    prefab: Prefab | undefined;
    target: Entity;
    targetX: number;
    targetY: number;
    rank: number;
    rotation: number;
    scale: number;
    seed: number;
  };
}

/** A place that moves in a straight line between beats. `dt` is the time still to go. */
export interface Course extends Point {
  dx: number;
  dy: number;
  dt: number;
}

// Working space, filled before each use.
const way = scratchPoint();

/** Writes the velocity, in the world's pixels a second, of a direction, speed and drift in the pattern's. */
export function velocityOf(
  out: { dx: number; dy: number },
  direction: number,
  speed: number,
  driftX: number,
  driftY: number,
  rotation: number,
  scale: number,
): void {
  way.angle = (direction * Math.PI) / 180;
  findDirection(way);
  const x = (way.y * speed + driftX) * scale * BEAT_RATE;
  const y = (-way.x * speed + driftY) * scale * BEAT_RATE;
  out.dx = rotation ? x * cos(rotation) - y * sin(rotation) : x;
  out.dy = rotation ? x * sin(rotation) + y * cos(rotation) : y;
}

export function startTasks(columns: Bodies['columns'], row: number): void {
  columns.tasks[row].length = 0;
  for (const entry of columns.pattern[row].program.entries)
    addTask(columns.tasks[row], entry, [], columns.frame[row]);
}

/**
 * Runs the beats that begin within a body's time. A beat is worked out when it begins, and the body then moves
 * through it in a straight line, so it is on the reference's position at every sixtieth of a second.
 */
class Player implements Host {
  /** Empty between steps. */
  readonly births: Birth[] = [];
  delivering = false;
  /** Whether a chain has been reported since bullets were last spawned. One event stands for all its bullets. */
  chainReported = false;
  private readonly interpreter = new Interpreter(this);
  private readonly dice = new Dice();
  private columns!: Bodies['columns'];
  private row = 0;
  private entity: Entity = 0;
  private course!: Course;
  private moves = false;
  private readonly point: Point = scratchPoint();
  private readonly goal: Point = scratchPoint();
  private readonly drift: Point = scratchPoint();

  constructor(private readonly world: World) {}

  /** Returns `coasts` when a body has no commands left, and `gone` when it has vanished or was stopped. */
  run(bodies: Bodies, row: number, course: Course, moves: boolean): 'running' | 'coasts' | 'gone' {
    const { columns } = bodies;
    const { until } = columns;
    this.columns = columns;
    this.row = row;
    this.entity = bodies.entityAt(row);
    this.course = course;
    this.moves = moves;
    const born = this.births.length;
    try {
      // A beat that begins at the very end of a tick belongs to the next.
      for (let beats = 0; until[row] < course.dt - TIME_EPSILON; beats++) {
        if (beats > MOST_BEATS_IN_A_STEP)
          throw new Halt(
            'LIMIT_EXCEEDED',
            `ran past the limit of ${MOST_BEATS_IN_A_STEP} frames in one step`,
          );
        this.fly(Math.max(until[row], 0));
        const outcome = this.runBeat();
        if (outcome !== 'running') return outcome;
      }
    } catch (error) {
      this.births.length = born;
      return this.stop(haltFor(this.world, error));
    }
    this.fly(course.dt);
    return 'running';
  }

  random(): number {
    return this.world.contributions(RandomSource)[0]?.() ?? this.dice.next();
  }

  aim(): number {
    const { world, columns, row, goal, drift } = this;
    const target = columns.target[row];
    const alive = world.has(target, Position);
    if (!alive && columns.targetX[row] === Infinity) return 180;
    if (alive) {
      // Linear movement has already taken the target to the end of the tick.
      worldPositionOf(world, target, goal);
      worldVelocityOf(world, target, drift);
    }
    const { x, y } = this.here();
    const towardX = (alive ? goal.x - drift.x * this.early() : columns.targetX[row]) - x;
    const towardY = (alive ? goal.y - drift.y * this.early() : columns.targetY[row]) - y;
    const degrees = ((atan2(towardX, -towardY) - columns.rotation[row]) * 180) / Math.PI;
    return degrees % 360 < 0 ? (degrees % 360) + 360 : degrees % 360;
  }

  fire(bullet: Bullet, direction: number, speed: number, params: number[]): void {
    const { pattern, prefab, target, targetX, targetY, rank, rotation, scale } = this.columns;
    const { row } = this;
    const { x, y } = this.here();
    const from = {
      pattern: pattern[row],
      prefab: prefab[row],
      target: target[row],
      targetX: targetX[row],
      targetY: targetY[row],
      rank: rank[row],
      rotation: rotation[row],
      scale: scale[row],
      seed: seedFrom(this.dice),
    };
    if (!this.columns.isEmitter[row]) checkChain(this.world, bullet, this.births.length);
    if (this.births.length >= 4 * MOST_BEATS_IN_A_STEP)
      throw new Halt('LIMIT_EXCEEDED', "would pass the world's limit of entities");
    this.births.push({
      firer: this.entity,
      x,
      y,
      bullet,
      direction,
      speed,
      params,
      early: this.early(),
      from,
    });
  }

  private stop(halt: Halt): 'coasts' | 'gone' {
    const { columns, row, entity } = this;
    const chain = halt instanceof ChainHalt;
    const { name } = columns.pattern[row];
    const message = `The pattern ${name ? `"${name}" ` : ''}of entity ${entity} was stopped: it ${halt.message}.`;
    if (!chain || !this.chainReported) this.world.emit(MotionStopped, { entity, code: halt.code, message });
    if (!chain) return 'gone';
    this.chainReported = true;
    const { direction, speed, driftX, driftY, rotation, scale } = columns;
    velocityOf(this.course, direction[row], speed[row], driftX[row], driftY[row], rotation[row], scale[row]);
    return 'coasts';
  }

  private early(): number {
    return this.course.dt / (clocksOf(this.world).scaleOf(this.entity) || 1);
  }

  private here(): Point {
    const { point, world, entity } = this;
    point.x = this.course.x;
    point.y = this.course.y;
    return this.moves && parentOf(world, entity) ? fromFrameOf(world, entity, point, point) : point;
  }

  private fly(seconds: number): void {
    const { course } = this;
    course.x += course.dx * seconds;
    course.y += course.dy * seconds;
    course.dt -= seconds;
    this.columns.until[this.row] -= seconds;
  }

  private runBeat(): 'running' | 'coasts' | 'gone' {
    const { interpreter, columns, row, entity } = this;
    const { body } = interpreter;
    const pattern = columns.pattern[row];
    const now = columns.frame[row];
    if (columns.ended[row]) {
      this.world.emit(BulletMLFinished, { entity, pattern });
      if (!this.world.get(entity, BulletMLEmitter)?.repeat) return 'coasts';
      columns.ended[row] = 0;
      startTasks(columns, row);
    }
    interpreter.program = pattern.program;
    interpreter.rank = columns.rank[row];
    body[DIRECTION] = columns.direction[row];
    body[SPEED] = columns.speed[row];
    body[DRIFT_X] = columns.driftX[row];
    body[DRIFT_Y] = columns.driftY[row];
    this.dice.seed = columns.seed[row];
    interpreter.step(columns.tasks[row], now);
    columns.seed[row] = this.dice.seed;
    columns.direction[row] = body[DIRECTION];
    columns.speed[row] = body[SPEED];
    columns.driftX[row] = body[DRIFT_X];
    columns.driftY[row] = body[DRIFT_Y];
    columns.launched[row] = 1;
    if (interpreter.vanished) {
      if (columns.isEmitter[row]) this.world.emit(BulletMLFinished, { entity, pattern });
      return 'gone';
    }
    if (this.moves)
      velocityOf(
        this.course,
        body[DIRECTION],
        body[SPEED],
        body[DRIFT_X],
        body[DRIFT_Y],
        columns.rotation[row],
        columns.scale[row],
      );
    if (interpreter.next === Infinity && !columns.isEmitter[row]) return 'coasts';
    // An emitter's last wait still counts, as the pause before it ends or repeats.
    columns.ended[row] = interpreter.next === Infinity ? 1 : 0;
    columns.frame[row] = columns.ended[row] ? interpreter.end : interpreter.next;
    columns.until[row] += (columns.frame[row] - now) / BEAT_RATE;
    return 'running';
  }
}

export const Playing = defineCache('kinema/bulletml-player', (world) => new Player(world));
