// The passes over a world's tracks.
import { defineCache, type Component, type Entity, type World } from '@kinema/ecs-core';
import { clocksOf, Position, positionBeneathOf } from '@kinema/movement-core';
import { Channels, type Channel } from './channels';
import { CUT, IDLE, Tweening } from './track';
import { GUARDED, LEAVE, NARROW, tracksKernel, WIDE } from './tracks-kernel';
import { Turn } from './turn';

class WorldPlaying {
  private readonly channels;
  private readonly turn;
  /** What waits until a pass is over, since it may change the rows: by component and entity, the values to `set`; and tracks that are empty. */
  private readonly sets = new Map<Component, Map<Entity, Record<string, number>>>();
  private readonly spent: [Channel, Entity][] = [];

  constructor(private readonly world: World) {
    this.channels = world.cache(Channels);
    this.turn = new Turn(world);
  }

  noteStarts(): void {
    const { all } = this.channels;
    for (let k = 0; k < all.length; k++) {
      const { tracks, isPosition } = all[k];
      if (!isPosition || tracks.size === 0) continue;
      all[k].subjectRows.update();
      this.world.kernel(tracksKernel).noteBefore(tracks.size, tracks.columns, all[k].column as Float32Array);
    }
  }

  noteStartOf(entity: Entity): void {
    for (const { tracks, isPosition, name } of this.channels.all) {
      if (isPosition && tracks.rowOf(entity) >= 0 && this.world.has(entity, Position))
        tracks.columns.before[tracks.rowOf(entity)] = positionBeneathOf(this.world, entity)[
          name as 'x' | 'y'
        ];
    }
  }

  playAll(dt: number): void {
    const { all } = this.channels;
    for (let k = 0; k < all.length; k++) if (all[k].tracks.size > 0) this.play(all[k], dt);
    this.finish();
  }

  playOne(entity: Entity, seconds: number): void {
    this.turn.seconds = seconds;
    this.turn.worldSeconds = seconds / (clocksOf(this.world).scaleOf(entity) || 1);
    for (const channel of this.channels.all) {
      const row = channel.tracks.rowOf(entity);
      if (row >= 0)
        this.giveTurn(channel, row, this.channels.bind(channel) ? channel.subjects.rowOf(entity) : -1);
    }
    this.finish();
  }

  /** How far its tweens have moved an entity in this tick. */
  reachOf(entity: Entity): number {
    let reach = 0;
    for (const { tracks, isPosition } of this.channels.all) {
      const row = isPosition ? tracks.rowOf(entity) : -1;
      if (row >= 0 && tracks.columns.before[row] < Infinity)
        reach += Math.abs(tracks.columns.value[row] - tracks.columns.before[row]);
    }
    return reach;
  }

  private play(channel: Channel, dt: number): void {
    const { world, turn } = this;
    const { tracks } = channel;
    const { size, columns } = tracks;
    if (!this.channels.bind(channel)) {
      for (let row = 0; row < size; row++) this.giveTurn(channel, row, -1);
      return;
    }
    const { type } = channel.field!;
    const needs = channel.subjects.writeNeeds;
    const plain = needs !== 'nothing' ? LEAVE : type === 'f32' ? NARROW : type === 'f64' ? WIDE : LEAVE;
    const mode = channel.isPosition ? GUARDED : plain;
    const scaled = clocksOf(world).fillRates(tracks, columns.rate);
    channel.subjectRows.update();
    const kernel = world.kernel(tracksKernel);
    let left = kernel.advance(size, dt, scaled, mode, columns, channel.column);
    if (mode !== LEAVE && needs !== 'set')
      left = left && kernel.swing(left, dt, scaled, mode, columns, channel.column);
    else {
      for (let row = 0, k = 0; row < size; row++) {
        if (k < left && columns.todo[k] === row) k++;
        else if (columns.ease[row] < IDLE) this.write(channel, row, columns.subjectRow[row]);
      }
    }
    turn.worldSeconds = dt;
    for (let k = 0; k < left; k++) {
      const row = columns.todo[k];
      turn.seconds = scaled ? dt * columns.rate[row] : dt;
      this.giveTurn(channel, row, columns.subjectRow[row]);
    }
  }

  private giveTurn(channel: Channel, row: number, subjectRow: number): void {
    const { tracks } = channel;
    const { ease, queue, flags } = tracks.columns;
    if (subjectRow < 0) [ease[row], flags[row], queue[row].length] = [IDLE, 0, 0];
    // A track outlasts its end by a tick, to tell that its last move was travel.
    if (ease[row] === IDLE && queue[row].length === 0 && !(flags[row] & CUT))
      this.spent.push([channel, tracks.entityAt(row)]);
    else if (this.turn.take(channel, row, subjectRow))
      return this.write(channel, row, channel.subjects.rowOfSlot(tracks.slots[row]));
    tracks.columns.before[row] = Infinity;
  }

  private write(channel: Channel, row: number, subjectRow: number): void {
    const { tracks, subjects, column } = channel;
    const value = channel.stored(tracks.columns.value[row]);
    if (subjects.writeNeeds !== 'set') {
      column[subjectRow] = value;
      if (!channel.isPosition) subjects.noteWrite(tracks.slots[row]);
    } else if (value !== column[subjectRow] || channel.isPosition) {
      const [subject, entity] = [channel.subject as Component, tracks.entityAt(row)];
      const entities = this.sets.get(subject) ?? this.sets.set(subject, new Map()).get(subject)!;
      (entities.get(entity) ?? entities.set(entity, {}).get(entity)!)[channel.name] = value;
    }
  }

  private finish(): void {
    const { world, sets, spent, channels } = this;
    if (sets.size + spent.length === 0) return;
    for (const [{ tracks, track }, entity] of spent.splice(0)) {
      if (tracks.columns.queue[tracks.rowOf(entity)]?.length !== 0) continue;
      world.remove(entity, track);
      if (channels.all.every((each) => each.tracks.rowOf(entity) < 0)) world.remove(entity, Tweening);
    }
    const all = [...sets];
    sets.clear();
    for (const [subject, entities] of all) {
      for (const [entity, values] of entities) {
        try {
          if (world.has(entity, subject)) world.set(entity, subject, values);
        } catch (error) {
          // A value that is refused would be again in every tick.
          channels.cancel(entity, subject.name);
          world.deferError(error);
        }
      }
    }
  }
}

export const Playing = defineCache('kinema/tween-playing', (world) => new WorldPlaying(world));
