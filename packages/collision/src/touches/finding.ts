// Finds every pair that touches in this tick.
import { defineCache, type World } from '@kinema/ecs-core';
import { Parent, travelRowsOf } from '@kinema/movement-core';
import { cover, SIZE_CLASSES, type Discs } from '../search/discs';
import { SURE } from '../search/grid-kernel';
import { Joiner } from '../search/join';
import { Kinds, LONG, type Kind } from '../search/kinds';
import type { Room } from '../search/room';
import { Poses } from '../shapes/poses';
import { Way } from '../shapes/way';
import { Pair } from './meeting';
import { TouchList } from './pair-list';
import { findTravellers, isIdle, planFor, type Job } from './plan';

/** The most touches that a step reports. */
export const MOST_TOUCHES = 1 << 20;

/** Pixels. */
const WIDEST_MARGIN = 24;

/** Discs by size class. */
type Side = Discs[][];

const emptySide = (): Side => Array.from({ length: SIZE_CLASSES }, () => []);

// Working space, filled before each use.
const way = new Way();

class WorldFinding {
  readonly found = new TouchList();
  private readonly kinds;
  private readonly poses;
  private readonly pair;
  private joiner: Joiner | undefined;
  private jobs: Job[] = [];
  private planned: readonly Kind[] | undefined;
  private isMutual = false;
  private readonly travellers = new Set<Kind>();
  private readonly covered = new Set<Kind>();
  private readonly sides = [emptySide(), emptySide()];
  /** The colliders' version when their travel was last asked for. */
  private asked = -1;

  constructor(private readonly world: World) {
    this.kinds = world.cache(Kinds);
    this.poses = world.cache(Poses);
    this.pair = new Pair(world);
  }

  get hasSwept(): boolean {
    return this.travellers.size > 0;
  }

  /** Working space that is idle from one `run` to the next. */
  get spare(): Room | undefined {
    return this.joiner?.grid.sorted;
  }

  /** With `again`, it is for colliders that have come since this tick's first call. */
  askForTravel(again: boolean): void {
    const { kinds, world } = this;
    const { colliders } = kinds;
    kinds.classify();
    if (!kinds.hasSwept) return;
    this.prepare();
    if (again && this.asked === kinds.sortings) return;
    this.asked = kinds.sortings;
    const { members, positionRow } = colliders.columns;
    for (const { buckets } of this.travellers)
      for (const { start, count } of buckets)
        travelRowsOf(world).askAll(positionRow, members, start, start + count);
  }

  /** Fills `found`, in order. It returns false if there are too many. */
  run(): boolean {
    const { found } = this;
    found.clear();
    if (this.kinds.colliders.size === 0) return true;
    this.prepare();
    if (this.covered.size > 0) this.covered.clear();
    const isFull = this.jobs.some((job) => !isIdle(job) && this.do(job));
    for (const bucket of this.travellers.size > 0 ? this.kinds.buckets : []) bucket.margin = 0;
    found.settle(this.spare?.ints);
    return !isFull && !found.exceeds(MOST_TOUCHES);
  }

  private prepare(): void {
    const { kinds } = this;
    kinds.sort(true);
    if (this.planned !== kinds.all) this.jobs = planFor((this.planned = kinds.all));
    if (kinds.hasSwept || this.travellers.size > 0) findTravellers(this.jobs, this.travellers);
  }

  /** It returns true if there are too many. */
  private do({ seekers, targets, isMutual }: Job): boolean {
    const joiner = (this.joiner ??= new Joiner(this.world, (...found) => this.take(...found)));
    const first = this.sideOf(seekers, this.sides[0]);
    const second = targets ? this.sideOf(targets, this.sides[1]) : first;
    this.isMutual = isMutual;
    for (let a = 0; a < SIZE_CLASSES; a++) {
      for (let b = targets ? 0 : a; b < SIZE_CLASSES && first[a].length > 0; b++) {
        if (second[b].length === 0) continue;
        if (first[a] === second[b] ? joiner.within(first[a]) : joiner.between(first[a], second[b]))
          return true;
      }
    }
    return false;
  }

  private sideOf(kinds: readonly Kind[], side: Side): Side {
    for (const sources of side) if (sources.length > 0) sources.length = 0;
    for (const kind of kinds) {
      if (kind.count === 0) continue;
      const travels = this.travellers.has(kind);
      let isLoose = travels;
      for (const bucket of kind.buckets) {
        if (bucket.count > 0 && bucket.form !== LONG) side[bucket.sizeClass].push(bucket);
        else isLoose ||= bucket.count > 0;
      }
      if (!isLoose) continue;
      if (!this.covered.has(kind)) this.cover(kind, travels);
      kind.loose.forEach((list, sizeClass) => list.count > 0 && side[sizeClass].push(list));
    }
    return side;
  }

  /** A short move only widens its bucket's discs. A long shape, a long move and a child's arc get discs of their own. */
  private cover(kind: Kind, travels: boolean): void {
    const { poses, world } = this;
    const { slots, columns } = this.kinds.colliders;
    const { members, positionRow } = columns;
    const links = world.storage(Parent);
    this.covered.add(kind);
    kind.loose.forEach((list) => list.clear());
    for (const bucket of kind.buckets) {
      const { start, count, form } = bucket;
      const own: number[] = [];
      if (travels && form !== LONG)
        bucket.margin =
          1.001 *
          travelRowsOf(world).measureAll(positionRow, members, start, start + count, WIDEST_MARGIN, own);
      for (let i = start; i < start + count && (form === LONG || (travels && links.size > 0)); i++)
        if (form === LONG || links.rowOfSlot(slots[members[i]]) >= 0) own.push(i);
      for (const i of own) {
        const slot = slots[members[i]];
        if (travels ? poses.wayOf(slot, way) : poses.standingWayOf(slot, way)) cover(way, slot, kind.loose);
      }
    }
  }

  private take(pairs: Int32Array, swapped: boolean, areExact: boolean): boolean {
    const { found, pair, isMutual } = this;
    for (let at = 1, end = 2 * pairs[0]; at < end; at += 2) {
      if (areExact && (at = found.noteSure(pairs, at, swapped, isMutual)) >= end) break;
      const first = pairs[at];
      const second = pairs[at + 1] & (SURE - 1);
      if (first === second || !pair.load(first, second) || !pair.touchesAtAll()) continue;
      found.note(swapped ? second : first, swapped ? first : second, isMutual);
    }
    // A long shape is found once for each of its discs, so the count is only known after sorting.
    if (found.count < 1.25 * MOST_TOUCHES) return false;
    found.settle();
    return found.exceeds(MOST_TOUCHES);
  }
}

export const Finding = defineCache('kinema/touch-finding', (world) => new WorldFinding(world));
