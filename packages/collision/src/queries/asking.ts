// The searches behind the queries, without their checks. Each result is in an order of its own, whatever the index has given.
import { defineCache, type Entity, type World } from '@kinema/ecs-core';
import { parentOf } from '@kinema/movement-core';
import { cover, DiscList } from '../search/discs';
import { Lookup } from '../search/lookup';
import { measure } from '../shapes/gap';
import { Poses } from '../shapes/poses';
import { locateAt, Meeting, sweep } from '../shapes/sweep';
import { Way } from '../shapes/way';

/** What a ray or a moving shape has met first. */
export interface Hit {
  readonly entity: Entity;
  /** The point of its outline that was met, in pixels. */
  readonly x: number;
  readonly y: number;
  /** A direction of length 1, out of that outline. */
  readonly normalX: number;
  readonly normalY: number;
  /** How far the ray or shape had come: in pixels, and as a share of its way from 0 to 1. */
  readonly distance: number;
  readonly fraction: number;
}

interface Near {
  entity: Entity;
  /** To its outline, or 0 inside it; and the square of that to its centre. */
  distance: number;
  square: number;
}

/** A search narrows its disc while that holds many more than this. */
const HANDFUL = 48;

const byDistance = (a: Near, b: Near): number =>
  a.distance - b.distance || a.square - b.square || a.entity - b.entity;

class WorldAsking {
  /** The caller sets its `end`, and what the results are chosen by, before each search. */
  readonly way = new Way();
  layers: string | undefined;
  except: Entity = 0;
  private readonly lookup;
  private readonly poses;
  private readonly other = new Way();
  private readonly piece = new Way();
  private readonly meeting = new Meeting();
  private readonly discs = new DiscList();
  /** How far the last search for the nearest had to look. It only saves rounds. */
  private guess = 64.5;

  constructor(private readonly world: World) {
    this.lookup = world.cache(Lookup);
    this.poses = world.cache(Poses);
  }

  /** By handle. */
  overlapping(): Entity[] {
    const { lookup, way, meeting } = this;
    const found: Entity[] = [];
    way.stand();
    this.find(way, Infinity);
    for (let i = 0; i < lookup.count; i++) {
      const entity = this.load(i);
      if (!entity) continue;
      measure(way.end, this.other.end, meeting);
      if (meeting.distance <= 0) found.push(entity);
    }
    return found.length > 1 ? found.sort((a, b) => a - b) : found;
  }

  /** The distance from a point, which is the way's end, to an entity's outline. It is NaN for one that has none. */
  distanceTo(slot: number): number {
    if (!this.poses.shapeOf(slot, this.other.end)) return NaN;
    measure(this.way.end, this.other.end, this.meeting);
    return Math.max(this.meeting.distance, 0);
  }

  /** Those nearest to that point, the nearest first. It widens a disc until that holds enough, and narrows one that holds far too many. */
  nearest(count: number, within: number): Entity[] {
    const { piece } = this;
    piece.end.copy(this.way.end);
    let tooSmall = 0;
    let tooLarge = Infinity;
    let radius = Math.min(this.guess, within);
    for (let round = 0; ; round++) {
      piece.end.radius = radius;
      piece.stand();
      const mayNarrow = round < 32 && radius - tooSmall > 1;
      if (!this.find(piece, mayNarrow ? HANDFUL + 4 * count : Infinity)) {
        tooLarge = radius;
        radius = radius === Infinity ? 4 * tooSmall + 64 : (tooSmall + radius) / 2;
        continue;
      }
      const near = this.within(radius, count);
      if (near.length >= count || radius >= within) {
        if (near.length >= count) this.guess = 1.5 * near[count - 1].distance + 8;
        return near.map(({ entity }) => entity);
      }
      if (!mayNarrow) tooLarge = Infinity;
      tooSmall = radius;
      const wider =
        tooLarge - radius > 1 && tooLarge < Infinity
          ? (radius + tooLarge) / 2
          : radius * (3 + round * round) + 1;
      radius = Math.min(radius > 1e12 ? Infinity : wider, within);
    }
  }

  /** The first that the way meets. It goes by pieces, which are short where colliders are dense. */
  cast(): Hit | undefined {
    const { way, piece, lookup, meeting, other } = this;
    const length = Math.sqrt(way.byX * way.byX + way.byY * way.byY);
    let [first, earliest, slot] = [0, Infinity, 0];
    piece.end.copy(way.end);
    for (let done = 0, share = 1; done < 1 && earliest >= done;) {
      const next = Math.min(done + share, 1);
      piece.stand();
      piece.fromX = way.fromX + way.byX * done;
      piece.fromY = way.fromY + way.byY * done;
      piece.byX = way.byX * (next - done);
      piece.byY = way.byY * (next - done);
      const mayShorten = (next - done) * length > 256 && next - done > 1e-9;
      if (!this.find(piece, mayShorten ? HANDFUL : Infinity)) {
        share = (next - done) / 4;
        continue;
      }
      for (let i = 0; i < lookup.count; i++) {
        const entity = this.load(i);
        if (!entity) continue;
        other.stand();
        if (!sweep(way, other, 1, true, meeting) || (meeting.moment - earliest || entity - first) > 0)
          continue;
        [first, earliest, slot] = [entity, meeting.moment, lookup.slots[i]];
      }
      done = next;
      share *= 2;
    }
    if (!first) return undefined;
    this.poses.standingWayOf(slot, other);
    meeting.moment = earliest;
    locateAt(way, other, meeting);
    const { x, y, normalX, normalY } = meeting;
    return {
      entity: first,
      x,
      y,
      normalX: normalX + 0,
      normalY: normalY + 0,
      distance: earliest * length,
      fraction: earliest,
    };
  }

  private find(way: Way, most: number): boolean {
    const kinds = this.lookup.kindsOn(this.layers);
    this.discs.clear();
    cover(way, 0, this.discs);
    return this.lookup.find(kinds, this.discs, most);
  }

  /** Reads the shape of one that the index has found, and returns its entity, or 0 to pass it over. */
  private load(index: number): Entity {
    const slot = this.lookup.slots[index];
    const { colliders } = this.poses;
    const entity = colliders.entityAt(colliders.rowOfSlot(slot));
    for (let at = this.except && entity; at; at = parentOf(this.world, at)) if (at === this.except) return 0;
    return this.poses.shapeOf(slot, this.other.end) ? entity : 0;
  }

  /** Of those that the index has found, the nearest few within a radius. */
  private within(radius: number, count: number): Near[] {
    const { lookup, meeting } = this;
    const [from, to] = [this.way.end, this.other.end];
    const near: Near[] = [];
    for (let i = 0; i < lookup.count; i++) {
      const entity = this.load(i);
      if (!entity) continue;
      measure(from, to, meeting);
      if (meeting.distance > radius) continue;
      const square = (from.x - to.x) * (from.x - to.x) + (from.y - to.y) * (from.y - to.y);
      const each = { entity, distance: Math.max(meeting.distance, 0), square };
      if (count > 1 || near.length === 0) near.push(each);
      else if (byDistance(each, near[0]) < 0) near[0] = each;
    }
    return near.length > 1 ? near.sort(byDistance).slice(0, count) : near;
  }
}

const Asking = defineCache('kinema/collider-asking', (world) => new WorldAsking(world));

/** Readies a search from a point. The caller may then give that a size. */
export function askFrom(
  world: World,
  at: { readonly x: number; readonly y: number },
  layers: string | undefined,
  except: Entity,
): WorldAsking {
  const asking = world.cache(Asking);
  const { end } = asking.way;
  end.x = at.x;
  end.y = at.y;
  end.cos = 1;
  end.sin = end.halfX = end.halfY = end.radius = 0;
  asking.layers = layers;
  asking.except = except;
  return asking;
}
