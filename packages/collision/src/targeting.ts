import {
  bool,
  type Component,
  defineCache,
  defineComponent,
  entity,
  type Entity,
  f64,
  KinemaError,
  type Plugin,
  required,
  slotOf,
  suggest,
  text,
  type World,
} from '@kinema/ecs-core';
import { deltaOf, Position, scratchPoint, Sights, worldPositionOf } from '@kinema/movement-core';
import { Collider, faultInNames, namesIn } from './collider';
import { plugin } from './plugin-name';
import { askFrom } from './queries/asking';

/** Keeps the `target` of an entity's other components, such as a gun, `Homing` or `Facing`, on the nearest collider of a layer. */
export const Targeting = defineComponent(
  'kinema/Targeting',
  {
    /** The layers to pick from, parted by spaces. */
    layer: required(text()),
    /** The most pixels to a target's outline. */
    within: f64(Infinity, { min: 0 }),
    /** Whether it picks only what no terrain hides from it. It looks among the 64 nearest. */
    inSight: bool(),
    /** A rival becomes the target once its distance is under this share of the target's. At 0, none does. */
    switchAt: f64(0.8, { min: 0, max: 1 }),
    /** The names of the components whose `target` it sets, parted by spaces. Left out, all that have one. */
    sets: text(),
    /** Whether it also switches the `active` of those components, so that a gun holds its fire while there is no target. */
    activates: bool(),
    /** The present target, or 0 for none. */
    target: entity(),
  },
  { plugin, validate: ({ layer, sets }) => faultInNames('layer', layer) ?? faultInNames('sets', sets) },
);

// Working space, filled before each use.
const here = scratchPoint();
const there = scratchPoint();

/** How many of the nearest are looked at for one that is in sight: at first, and at most. */
const LOOKS = [4, 64];

class WorldTargets {
  private readonly pickers;
  private readonly colliders;
  private plugins: readonly Plugin[] | undefined;
  /** By `sets`: the components that take the target. */
  private readonly takers = new Map<string, Component[]>();

  constructor(private readonly world: World) {
    this.pickers = world.storage(Targeting);
    this.colliders = world.storage(Collider);
  }

  pick(picker: Entity): void {
    const { world, pickers } = this;
    const row = pickers.rowOf(picker);
    if (row < 0 || !world.has(picker, Position)) return;
    const { layer, within, inSight, switchAt, target, sets, activates } = pickers.columns;
    const asking = askFrom(world, worldPositionOf(world, picker, here), layer[row], picker);
    const distance =
      this.isOn(target[row], layer[row]) &&
      target[row] !== picker &&
      (!inSight[row] || this.sees(target[row]))
        ? asking.distanceTo(slotOf(target[row]))
        : NaN;
    let chosen = target[row];
    if (!(distance <= within[row])) chosen = this.nearest(asking, within[row], inSight[row]);
    else if (distance * switchAt[row] > 0) {
      const rival = this.nearest(asking, distance * switchAt[row], inSight[row]);
      if (rival && asking.distanceTo(slotOf(rival)) < distance * switchAt[row]) chosen = rival;
    }
    target[row] = chosen;
    const switches = activates[row] === 1;
    for (const type of this.takersOf(sets[row])) {
      const storage = world.storage(type);
      const own = storage.size > 0 ? storage.rowOf(picker) : -1;
      if (own < 0) continue;
      const { target: present, active } = storage.columns as Record<string, Float64Array | undefined>;
      const isSwitched = switches && type.fields.active?.type === 'bool' && active![own] !== (chosen ? 1 : 0);
      if (isSwitched) world.set(picker, type, { target: chosen, active: chosen !== 0 });
      else if (present![own] !== chosen) world.set(picker, type, { target: chosen });
    }
  }

  private nearest(asking: ReturnType<typeof askFrom>, within: number, inSight: number): Entity {
    if (!inSight) return asking.nearest(1, within)[0] ?? 0;
    for (const count of LOOKS) {
      const near = asking.nearest(count, within);
      const seen = near.find((other) => this.sees(other));
      if (seen || near.length < count) return seen ?? 0;
    }
    return 0;
  }

  /** Whether the line from `here` to another's position is clear. */
  private sees(other: Entity): boolean {
    const { world } = this;
    worldPositionOf(world, other, there);
    return (
      Number.isFinite(here.x + here.y + there.x + there.y) &&
      world.contributions(Sights).every((isClear) => isClear(world, here, there))
    );
  }

  private isOn(target: Entity, layers: string): boolean {
    const row = this.colliders.rowOf(target);
    const layer = row < 0 ? '' : this.colliders.columns.layer[row];
    return row >= 0 && (layer === layers || namesIn(layers).includes(layer));
  }

  takersOf(sets: string): Component[] {
    const { plugins } = this.world;
    if (plugins !== this.plugins) this.takers.clear();
    this.plugins = plugins;
    let takers = this.takers.get(sets);
    if (takers) return takers;
    const names = namesIn(sets).flatMap((name) => [name, `kinema/${name}`]);
    takers = plugins
      .flatMap(({ components = [] }) => components as Component[])
      .filter(
        ({ name, fields: { target } }) =>
          target?.type === 'entity' &&
          ['public', 'required'].includes(target.access) &&
          name !== Targeting.name,
      )
      .filter(({ name }) => names.length === 0 || names.includes(name));
    this.takers.set(sets, takers);
    return takers;
  }
}

const Targets = defineCache('kinema/targeting', (world) => new WorldTargets(world));

export function checkTakers(world: World, _entity: Entity, { sets }: Record<string, unknown>): void {
  const targets = world.cache(Targets);
  const unknown = namesIn(sets as string).find((name) => targets.takersOf(name).length === 0);
  if (unknown === undefined) return;
  const known = targets.takersOf('').map(({ name }) => name.replace('kinema/', ''));
  throw new KinemaError(
    'INVALID_VALUE',
    `Targeting.sets names no installed component with a target (got "${unknown}"). ${suggest(unknown, known)}`,
  );
}

export const pickTarget = (world: World, picker: Entity): void => world.cache(Targets).pick(picker);

/** A frozen entity keeps its target. */
export function pickTargets(world: World): void {
  for (const picker of world.view(Targeting)) if (deltaOf(world, picker) > 0) pickTarget(world, picker);
}
