// A new shot is moved on from its muzzle after the tick's touches have been found, so a swept one is tested by itself. So is one that wraps.
import { defineCache, slotOf, type Entity, type World } from '@kinema/ecs-core';
import { askTravel, deltaOf, travelRowsOf } from '@kinema/movement-core';
import { Collider } from '../collider';
import { cover, DiscList } from '../search/discs';
import { Kinds, type Kind } from '../search/kinds';
import { Lookup } from '../search/lookup';
import { Poses } from '../shapes/poses';
import { Way } from '../shapes/way';
import { Ledger } from './ledger';
import { Pair, reversed } from './meeting';
import { HIGH, LOW } from './pair-list';
import { areListed } from './touches';

// Working space, filled before each use.
const way = new Way();
const discs = new DiscList();

class WorldShots {
  private readonly lookup;
  private readonly kinds;
  private readonly ledger;
  private readonly pair;
  /** The kinds that a kind hits or is hit by. */
  private readonly partners = new Map<Kind, Kind[]>();
  private partnersAmong: readonly Kind[] | undefined;

  constructor(private readonly world: World) {
    this.lookup = world.cache(Lookup);
    this.kinds = world.cache(Kinds);
    this.ledger = world.cache(Ledger);
    this.pair = new Pair(world);
  }

  /** The others stand where they are. */
  sweep(shot: Entity, seconds: number): void {
    const { world, lookup, ledger } = this;
    const slot = slotOf(shot);
    const partners = this.partnersOf(lookup.kindsOn(undefined), this.kindAt(slot));
    if (partners.length === 0 || !world.cache(Poses).wayOf(slot, way, true)) return;
    discs.clear();
    cover(way, slot, discs);
    lookup.find(partners, discs);
    const share = ledger.moment === 'idle' ? 1 : Math.min(seconds / deltaOf(world, shot), 1);
    if (lookup.count === 0) return;
    for (const other of lookup.slots.slice(0, lookup.count).sort((a, b) => a - b))
      if (other !== slot) this.meet(shot, other, share);
    ledger.admit();
    if (ledger.moment === 'idle') ledger.news.report(world);
  }

  private meet(shot: Entity, slot: number, share: number): void {
    const { pair, ledger } = this;
    const { colliders } = this.kinds;
    const row = colliders.rowOfSlot(slot);
    if (!pair.load(slotOf(shot), slot, 'alone') || !pair.seek(1)) return;
    const other = colliders.entityAt(row);
    const touch = pair.describe(shot, other, share);
    const end = pair.endOf(touch, share);
    const isLow = slotOf(shot) < slot;
    const [low, high] = isLow ? [shot, other] : [other, shot];
    if (areListed(ledger.table, low, high) || ledger.isSpent(low, high)) return;
    const [own, theirs] = [this.kindAt(slotOf(low)), this.kindAt(slotOf(high))];
    const sides = (own.hits.has(theirs.layer) ? LOW : 0) | (theirs.hits.has(own.layer) ? HIGH : 0);
    ledger.begin(isLow ? touch : reversed(touch), sides, isLow ? end : end && reversed(end));
  }

  private kindAt(slot: number): Kind {
    const { colliders, buckets } = this.kinds;
    return buckets[colliders.columns.bucket[colliders.rowOfSlot(slot)] - 1].kind;
  }

  private partnersOf(all: readonly Kind[], kind: Kind): Kind[] {
    if (this.partnersAmong !== all) this.partners.clear();
    this.partnersAmong = all;
    let partners = this.partners.get(kind);
    partners ??= all.filter((each) => kind.hits.has(each.layer) || each.hits.has(kind.layer));
    this.partners.set(kind, partners);
    return partners;
  }
}

const Shots = defineCache('kinema/swept-shots', (world) => new WorldShots(world));

export function isSwept(world: World, entity: Entity): boolean {
  const colliders = world.storage(Collider);
  return colliders.columns.swept[colliders.rowOf(entity)] === 1;
}

/** An entity that has wrapped has also come in from the other side, after the touches were found. */
export function sweepWrapped(world: World): void {
  const poses = world.cache(Poses);
  for (const wrap of travelRowsOf(world).wraps) {
    poses.wrap = wrap;
    if (isSwept(world, wrap.entity)) world.cache(Shots).sweep(wrap.entity, Infinity);
  }
  poses.wrap = undefined;
}

export function departAlone(world: World, entity: Entity): void {
  if (isSwept(world, entity)) askTravel(world, entity);
}

/** Before the tick's touches are found there is nothing to do: they take in this travel too. */
export function sweepAlone(world: World, entity: Entity, seconds: number): void {
  if (isSwept(world, entity) && world.cache(Ledger).moment !== 'before')
    world.cache(Shots).sweep(entity, seconds);
}
