import {
  defineCache,
  defineComponent,
  entity,
  f64,
  required,
  slotOf,
  text,
  type Component,
  type Entity,
  type Plugin,
  type World,
} from '@kinema/ecs-core';
import { deltaOf, Position, scratchPoint, worldPositionOf } from '@kinema/movement-core';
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
    /** Another takes the target's place once it is nearer than this share of the target's distance. At 0, none does. */
    switchAt: f64(0.8, { min: 0, max: 1 }),
    /** The names of the components whose `target` it sets, parted by spaces. Left out, all that have one. */
    sets: text(),
    /** The present target, or 0 for none. */
    target: entity(),
  },
  { plugin, validate: ({ layer, sets }) => faultInNames('layer', layer) ?? faultInNames('sets', sets) },
);

// Working space, filled before each use.
const here = scratchPoint();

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
    const { layer, within, switchAt, target, sets } = pickers.columns;
    const asking = askFrom(world, worldPositionOf(world, picker, here), layer[row], picker);
    const distance =
      this.isOn(target[row], layer[row]) && target[row] !== picker
        ? asking.distanceTo(slotOf(target[row]))
        : NaN;
    let chosen = target[row];
    if (!(distance <= within[row])) chosen = asking.nearest(1, within[row])[0] ?? 0;
    else if (distance * switchAt[row] > 0) {
      const [rival] = asking.nearest(1, distance * switchAt[row]);
      if (rival && asking.distanceTo(slotOf(rival)) < distance * switchAt[row]) chosen = rival;
    }
    target[row] = chosen;
    for (const type of this.takersOf(sets[row])) {
      const storage = world.storage(type);
      const own = storage.size > 0 ? storage.rowOf(picker) : -1;
      if (own >= 0 && (storage.columns.target as Float64Array)[own] !== chosen)
        world.set(picker, type, { target: chosen });
    }
  }

  private isOn(target: Entity, layers: string): boolean {
    const row = this.colliders.rowOf(target);
    const layer = row < 0 ? '' : this.colliders.columns.layer[row];
    return row >= 0 && (layer === layers || namesIn(layers).includes(layer));
  }

  private takersOf(sets: string): Component[] {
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

export const pickTarget = (world: World, picker: Entity): void => world.cache(Targets).pick(picker);

/** A frozen entity keeps its target. */
export function pickTargets(world: World): void {
  for (const picker of world.view(Targeting)) if (deltaOf(world, picker) > 0) pickTarget(world, picker);
}
