// The fields that a world has tweens of, and what concerns all the tracks of one entity.
import {
  defineCache,
  type Component,
  type ComponentType,
  type Entity,
  type Field,
  type Storage,
  type World,
} from '@kinema/ecs-core';
import { createRowMap, Position, type RowMap } from '@kinema/movement-core';
import { AFTER, DURATION, EASE, ID, REPEAT, SIZE, WAIT } from './orders';
import { CUT, IDLE, NOW, RELATIVE, SPRING, subjectIn, type TrackFields, trackFor, Tweening } from './track';

/** One field of one component, the subject, with its tracks. */
export class Channel {
  readonly track: Component<TrackFields>;
  readonly tracks: Storage<TrackFields>;
  readonly isPosition: boolean;
  subject!: ComponentType;
  subjects!: Storage;
  subjectRows!: RowMap;
  /** A later version of the component may lack it. */
  field: Field | undefined;

  constructor(
    private readonly world: World,
    readonly component: string,
    readonly name: string,
  ) {
    this.track = trackFor(component, name);
    this.tracks = world.storage(this.track);
    this.isPosition = component === Position.name;
  }

  get column(): Float32Array | Float64Array {
    return this.subjects.columns[this.name] as Float64Array;
  }

  /** Finds the subject, whose definition may have come after a restore. It returns false if there is no such field. */
  bind(): boolean {
    const { world } = this;
    const subject = world.componentNamed(this.component);
    if (subject && subject !== this.subject) {
      this.subject = subject;
      this.subjects = world.storage(subject);
      this.subjectRows = createRowMap(world, this.track, 'subjectRow', subject);
      this.field = subject.fields[this.name];
    }
    return this.field !== undefined;
  }

  /** A value as the field's column would hold it. */
  stored(value: number): number {
    const { type } = this.field!;
    return type === 'f64' ? value : type === 'f32' ? Math.fround(value) : Math.round(value) + 0;
  }
}

class WorldChannels {
  /** In the order of their names. The list is replaced, never changed. */
  all: readonly Channel[] = [];
  private readonly named = new Map<string, Map<string, Channel>>();
  private readonly hooked = new Map<string, { subject: ComponentType; stop(): void }>();

  constructor(private readonly world: World) {}

  of(component: string, field: string): Channel {
    const fields = this.named.get(component) ?? this.named.set(component, new Map()).get(component)!;
    let channel = fields.get(field);
    if (!channel) {
      fields.set(field, (channel = new Channel(this.world, component, field)));
      this.all = [...this.all, channel].sort((a, b) => (a.track.name < b.track.name ? -1 : 1));
    }
    this.bind(channel);
    return channel;
  }

  /** `Channel.bind`, after which the subject's tweens end when it goes. */
  bind(channel: Channel): boolean {
    const known = channel.subject;
    if (!channel.bind()) return false;
    const { subject, component } = channel;
    if (known === subject || this.hooked.get(component)?.subject === subject) return true;
    this.hooked.get(component)?.stop();
    const stop = this.world.hook({
      component: subject,
      only: Tweening,
      onRemove: (_, entity, cause) => void (cause !== 'destroyed' && this.cancel(entity, component)),
    });
    this.hooked.set(component, { subject, stop });
    return true;
  }

  /** After a restore. */
  discover(): void {
    for (const { name } of this.world.components()) {
      const subject = subjectIn(name);
      if (subject) this.of(...subject);
    }
  }

  /** Whether any tween of an entity runs or waits: of an id, of the component of a name, or of any. */
  has(entity: Entity, which?: number | string): boolean {
    for (const { tracks, component } of this.all) {
      const row = tracks.size > 0 ? tracks.rowOf(entity) : -1;
      if (row < 0 || (typeof which === 'string' && which !== component)) continue;
      const { id, ease, queue } = tracks.columns;
      const isAny = typeof which !== 'number';
      if (ease[row] !== IDLE && (isAny || id[row] === which)) return true;
      for (let at = 0; at < queue[row].length; at += SIZE)
        if (isAny || queue[row][at + ID] === which) return true;
    }
    return false;
  }

  /** The axes on which a tween is taking an entity to a place: 1 for x, and 2 for y. */
  axesOf(entity: Entity): number {
    let axes = 0;
    for (const { isPosition, tracks, name } of this.all) {
      const row = isPosition ? tracks.rowOf(entity) : -1;
      if (row >= 0 && tracks.columns.ease[row] !== IDLE && !(tracks.columns.flags[row] & RELATIVE))
        axes |= name === 'x' ? 1 : 2;
    }
    return axes;
  }

  /** Stops those where they are, and those that were to come after them. It returns false if there were none. */
  cancel(entity: Entity, which?: number | string): boolean {
    const ids = new Set<number>();
    for (const channel of this.all) {
      if (typeof which === 'string' && which !== channel.component) continue;
      this.strike(channel, entity, ids, (id) => typeof which !== 'number' || id === which);
    }
    for (const id of ids) this.dropHeirs(entity, id, Infinity);
    return ids.size > 0;
  }

  /** Forgets the orders that were to come after a tween, of those that were given before the id `end`. */
  dropHeirs(entity: Entity, first: number, end: number): void {
    const ids = new Set([first]);
    for (const gone of ids) {
      for (const channel of this.all)
        this.strike(channel, entity, ids, (id, after) => after === gone && id < end);
    }
  }

  /** The seconds until a tween ends, NaN for a spring, or `undefined` if it has. It looks at `likely` first. */
  secondsLeft(wanted: number, likely: Entity): number | undefined {
    const leftAt = ({ columns }: Channel['tracks'], row: number): number | undefined => {
      const { id, ease, duration, repeat, age, mark, queue } = columns;
      if (ease[row] !== IDLE && id[row] === wanted)
        return ease[row] === SPRING ? NaN : duration[row] * (repeat[row] + 1) - age[row];
      for (let at = 0, orders = queue[row]; at < orders.length; at += SIZE) {
        if (orders[at + ID] !== wanted) continue;
        const length = orders[at + EASE] === SPRING ? NaN : orders[at + DURATION] * (orders[at + REPEAT] + 1);
        return orders[at + WAIT] - (age[row] - mark[row]) + length;
      }
      return undefined;
    };
    for (const { tracks } of this.all) {
      const left = tracks.rowOf(likely) < 0 ? undefined : leftAt(tracks, tracks.rowOf(likely));
      if (left !== undefined) return left;
    }
    for (const { tracks } of this.all) {
      // The tween that another comes after is mostly the latest.
      for (let row = tracks.size - 1; row >= 0; row--)
        if (leftAt(tracks, row) !== undefined) return leftAt(tracks, row);
    }
    return undefined;
  }

  /** Takes what passes a test off an entity's track, and adds its ids to `ids`. The empty track goes at its next turn. */
  private strike(
    { tracks }: Channel,
    entity: Entity,
    ids: Set<number>,
    test: (id: number, after: number) => boolean,
  ): void {
    const row = tracks.size > 0 ? tracks.rowOf(entity) : -1;
    if (row < 0) return;
    const { id, ease, until, queue } = tracks.columns;
    if (ease[row] !== IDLE && test(id[row], 0)) {
      ids.add(id[row]);
      ease[row] = IDLE;
      tracks.columns.flags[row] |= CUT;
      until[row] = NOW;
    }
    for (let orders = queue[row], at = orders.length - SIZE; at >= 0; at -= SIZE) {
      if (!test(orders[at + ID], orders[at + AFTER])) continue;
      ids.add(orders[at + ID]);
      orders.splice(at, SIZE);
      until[row] = NOW;
    }
  }
}

export const Channels = defineCache('kinema/tween-channels', (world) => new WorldChannels(world));
