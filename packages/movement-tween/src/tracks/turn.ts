// One track's tick, with all that can happen in it: orders begin, laps end, and something else may have moved the field.
import type { Entity, World } from '@kinema/ecs-core';
import {
  blendOut,
  ease as eased,
  easeSlope,
  noteJump,
  TIME_EPSILON,
  undoneOf,
  wrapAngle,
} from '@kinema/movement-core';
import { Channels, type Channel } from './channels';
import * as Order from './orders';
import { Oscillator } from './oscillator';
import {
  CUT,
  IDLE,
  NOW,
  ON_WORLD,
  RELATIVE,
  SHORTEST,
  SPRING,
  SWINGING,
  type Tracks,
  TweenEnded,
  YOYO,
} from './track';

/** A spring with no `tolerance` is at rest when it has this share left of the most that it could have swung. */
const AT_REST = 1e-5;

export class Turn {
  /** Set these before `take`: the seconds of the entity's clock, and of the world's. */
  seconds = 0.5;
  worldSeconds = 0.5;
  /** After it: the field's value. */
  value = 0.5;

  private channel!: Channel;
  private own!: Tracks;
  private row = 0;
  private entity: Entity = 0;
  /** The field when the tick began and after the other motions, and the share of the tick that has been played. */
  private before = 0.5;
  private after = 0.5;
  private done = 0.5;
  private hasWritten = false;
  private readonly channels;
  private readonly oscillator = new Oscillator();

  constructor(private readonly world: World) {
    this.channels = world.cache(Channels);
  }

  /** It returns true if the field is to get `value`. */
  take(channel: Channel, row: number, subjectRow: number): boolean {
    const own = (this.own = channel.tracks.columns);
    const queue = own.queue[row];
    this.channel = channel;
    this.row = row;
    this.entity = channel.tracks.entityAt(row);
    this.value = this.after = channel.column[subjectRow];
    this.before = own.before[row] < Infinity ? own.before[row] : this.after;
    this.done = 0;
    this.hasWritten = false;
    for (let at = 0; at < queue.length; at += Order.SIZE)
      queue[at + Order.WAIT] -= own.age[row] - own.mark[row];
    if (own.ease[row] !== IDLE) this.resume();
    else if (own.flags[row] & CUT) this.letGo();
    for (let at; queue.length > 0 && (at = this.firstDue()) >= 0;) {
      const order = queue.splice(at, Order.SIZE);
      this.playTo(Math.min(Math.max(order[Order.WAIT] / this.secondsFor(order[Order.FLAGS]), this.done), 1));
      this.begin(order);
    }
    this.playTo(1);
    this.schedule();
    if (this.hasWritten) own.value[row] = this.value;
    return this.hasWritten;
  }

  private secondsFor(flags: number): number {
    return flags & ON_WORLD ? this.worldSeconds : this.seconds;
  }

  private firstDue(): number {
    const queue = this.own.queue[this.row];
    let [first, least] = [-1, Infinity];
    for (let at = 0; at < queue.length; at += Order.SIZE) {
      const seconds = this.secondsFor(queue[at + Order.FLAGS]);
      const wait = queue[at + Order.WAIT];
      if (seconds === 0 || wait > seconds + TIME_EPSILON) continue;
      if (wait / seconds < least - TIME_EPSILON) [first, least] = [at, wait / seconds];
    }
    return first;
  }

  /** Takes up what others have done to the field since the last tick. */
  private resume(): void {
    const { own, row, channel, before, after } = this;
    const shown = channel.stored(own.value[row]);
    this.value = own.value[row];
    if (after === shown && before === shown) return;
    const isRelative = channel.isPosition && (own.flags[row] & RELATIVE) !== 0;
    if (isRelative) {
      // A motion that fixes the place has taken the whole amount off again, unless it stands still.
      const by = after !== before && this.undone(1) ? after - own.from[row] : after - shown;
      own.from[row] += by;
      own.to[row] += by;
      own.goal[row] += by;
      this.value += by;
    } else if (own.ease[row] === SPRING && Math.abs(before) < Infinity) {
      own.offset[row] += own.flags[row] & SHORTEST ? wrapAngle(before - shown) : before - shown;
    } else if (channel.isPosition) own.slip[row] += before - shown;
  }

  private letGo(): void {
    const { own, row, before, after } = this;
    own.flags[row] &= ~CUT;
    if (!this.channel.isPosition || before === after) return;
    this.blendBack(this.undone(own.value[row] - after), 0);
  }

  private blendBack(by: number, seconds: number): void {
    const { before, after, channel } = this;
    const isX = channel.name === 'x';
    // An orbit or a trail has the last word, so what the tween wrote was never shown.
    if (before !== channel.stored(this.own.value[this.row]) && Math.abs(before - after) < Math.abs(by))
      by = before - after;
    if (by !== 0) blendOut(this.world, this.entity, { x: isX ? by : 0, y: isX ? 0 : by }, seconds);
  }

  /** The part of a move along this axis that the entity's motion would undo. */
  private undone(by: number): number {
    const axis = this.channel.name as 'x' | 'y';
    return undoneOf(this.world, this.entity, { x: by, y: by })[axis];
  }

  private begin(order: readonly number[]): void {
    const { own, row, channel, before, after } = this;
    const flags = order[Order.FLAGS];
    const [was, former] = [own.ease[row], own.id[row]];
    if (flags & Order.IMPULSE && was === SPRING) {
      own.speed[row] += order[Order.TO];
      return this.setRest(order);
    }
    const isAdded = channel.isPosition && flags & (RELATIVE | Order.LATE);
    if (was === IDLE && !this.hasWritten && !isAdded && before !== after)
      this.value = before + (after - before) * this.done;
    const speed = this.speed();
    const last = this.value;
    const given = order[Order.FROM] < Infinity ? order[Order.FROM] : last;
    const start = Math.abs(given) < Infinity ? given : order[Order.TO];
    const goal = flags & Order.IMPULSE ? start : flags & RELATIVE ? start + order[Order.TO] : order[Order.TO];
    const way = flags & SHORTEST && !(flags & RELATIVE) ? wrapAngle(goal - start) : goal - start;
    own.id[row] = order[Order.ID];
    own.ease[row] = order[Order.EASE];
    own.flags[row] = flags;
    own.min[row] = order[Order.MIN];
    own.max[row] = order[Order.MAX];
    own.from[row] = this.value = start;
    own.goal[row] = goal;
    own.to[row] = way === goal - start ? goal : start + way;
    own.age[row] = own.origin[row] = own.slip[row] = own.tolerance[row] = 0;
    if (order[Order.EASE] === SPRING) {
      own.offset[row] = -way;
      own.speed[row] = speed + (flags & Order.IMPULSE ? order[Order.TO] : 0);
      own.frequency[row] = order[Order.FREQUENCY];
      own.damping[row] = order[Order.DAMPING];
      this.setRest(order);
    } else {
      own.duration[row] = order[Order.DURATION];
      own.repeat[row] = order[Order.REPEAT];
      own.pace[row] = order[Order.DURATION] && 1 / order[Order.DURATION];
    }
    if (start !== last || (order[Order.EASE] !== SPRING && order[Order.DURATION] === 0)) this.jump();
    if (was !== IDLE && former !== order[Order.AFTER] && !this.channels.has(this.entity, former))
      this.channels.dropHeirs(this.entity, former, order[Order.ID]);
  }

  private setRest(order: readonly number[]): void {
    const { own, row } = this;
    const swing = Math.abs(own.offset[row]) + Math.abs(own.speed[row] / own.frequency[row]);
    own.tolerance[row] = order[Order.TOLERANCE] || Math.max(own.tolerance[row], AT_REST * swing, 1e-12);
  }

  /** How fast the track moves its field, for a spring that takes over. */
  private speed(): number {
    const { ease, speed, from, to, origin, age, pace } = this.own;
    const { row } = this;
    if (ease[row] >= IDLE) return ease[row] === SPRING ? speed[row] : 0;
    return (to[row] - from[row]) * easeSlope(ease[row], origin[row] + age[row] * pace[row]) * pace[row];
  }

  private jump(): void {
    if (!this.channel.isPosition) return;
    noteJump(this.world, this.entity);
    this.own.before[this.row] = Infinity;
  }

  private playTo(share: number): void {
    const { own, row } = this;
    const whole = this.secondsFor(own.flags[row]);
    const seconds = whole * (share - this.done);
    this.done = share;
    if (own.ease[row] === IDLE) return;
    const left = own.ease[row] === SPRING ? this.swing(seconds) : this.ease(seconds);
    if (this.value < own.min[row]) this.value = own.min[row];
    else if (this.value > own.max[row]) this.value = own.max[row];
    this.hasWritten = true;
    if (left < 0) return;
    own.ease[row] = IDLE;
    if (this.channel.isPosition && this.after !== this.before) this.handBack(left / whole + 1 - share);
    if (!this.channels.has(this.entity, own.id[row]))
      this.world.emit(TweenEnded, {
        entity: this.entity,
        id: -own.id[row],
        component: this.channel.component,
      });
  }

  /** This and `ease` return the seconds that are left over at the end, or -1 before it. */
  private swing(seconds: number): number {
    const { own, row, oscillator } = this;
    oscillator.frequency = own.frequency[row];
    oscillator.damping = own.damping[row];
    oscillator.seconds = seconds;
    oscillator.offset = own.offset[row];
    oscillator.speed = own.speed[row];
    oscillator.run();
    own.known[row] = seconds;
    own.even[row] = oscillator.even;
    own.odd[row] = oscillator.odd;
    const offset = (own.offset[row] = oscillator.offset);
    const rush = (own.speed[row] = oscillator.speed) / oscillator.frequency;
    const isOver = offset * offset + rush * rush <= own.tolerance[row] * own.tolerance[row];
    this.value = isOver ? own.goal[row] : own.to[row] + offset;
    return isOver ? 0 : -1;
  }

  private ease(seconds: number): number {
    const { own, row } = this;
    const { age, duration, repeat, origin, pace, from, to, slip } = own;
    const rest = duration[row] - age[row];
    const passed =
      duration[row] === 0 ? Infinity : Math.floor((age[row] + seconds + TIME_EPSILON) / duration[row]);
    const laps = Math.min(passed, repeat[row]);
    slip[row] *= passed > 0 ? 0 : 1 - seconds / rest;
    age[row] += seconds - laps * duration[row];
    repeat[row] -= laps;
    if (own.flags[row] & YOYO && laps % 2 === 1) {
      origin[row] = 1 - origin[row];
      pace[row] = -pace[row];
    } else if (laps > 0 && !(own.flags[row] & YOYO) && from[row] !== to[row]) this.jump();
    if (passed > laps) {
      this.value = origin[row] === 0 ? own.goal[row] : from[row];
      return Math.max(age[row] - duration[row], 0);
    }
    this.value =
      from[row] +
      (to[row] - from[row]) * eased(own.ease[row], origin[row] + age[row] * pace[row]) +
      slip[row];
    return -1;
  }

  /** Gives a position back to the entity's other motions, which have this share of the tick to themselves. */
  private handBack(share: number): void {
    const { before, after } = this;
    const undone = this.undone(this.value - after);
    if (undone !== 0) {
      this.blendBack(undone, this.seconds * (1 - share));
      this.value = after;
    } else if (
      !(this.own.flags[this.row] & RELATIVE) &&
      share * this.seconds > TIME_EPSILON &&
      this.done === 1
    )
      this.value += (after - before) * (this.own.flags[this.row] & Order.AWAITED ? 1 : share);
  }

  /** Counts the waits down, and says how long the kernel can go on alone. */
  private schedule(): void {
    const { own, row } = this;
    const queue = own.queue[row];
    const isIdle = own.ease[row] === IDLE;
    const clock = (isIdle && queue.length > 0 ? queue[Order.FLAGS] : own.flags[row]) & ON_WORLD;
    if (isIdle) own.age[row] = 0;
    let until =
      isIdle && queue.length > 0
        ? Infinity
        : own.ease[row] < IDLE && own.slip[row] === 0
          ? own.duration[row]
          : 0;
    for (let at = 0; at < queue.length; at += Order.SIZE) {
      const wait = (queue[at + Order.WAIT] -= this.secondsFor(queue[at + Order.FLAGS]));
      queue[at + Order.FLAGS] &= ~Order.LATE;
      until = Math.min(until, (queue[at + Order.FLAGS] & ON_WORLD) === clock ? own.age[row] + wait : 0);
    }
    own.until[row] =
      until > 0 ? until - 2 * TIME_EPSILON : own.ease[row] === SPRING && queue.length === 0 ? SWINGING : NOW;
    own.mark[row] = own.age[row];
    own.onWorld[row] = clock;
  }
}
