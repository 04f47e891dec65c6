// Finds the entry or the prefab that made an entity, by a mark that the editor's copy of the scene gives to each.
import { BulletMLBullet } from '@kinema/bulletml';
import { defineComponent, defineTag, u32, type Entity, type World } from '@kinema/ecs-core';
import { Position } from '@kinema/movement-core';
import type { Data, Path } from '../model/document';

export const Origin = defineComponent('editor/Origin', { index: u32() });
/** On what has played BulletML. */
const Patterned = defineTag('editor/Patterned');
export const marks = [Origin, Patterned];

/** A BulletML bullet needs no prefab, and keeps no word of its emitter. The nearest at its birth is taken for that. */
function nearestEmitter(world: World, bullet: Entity): Entity {
  const at = world.get(bullet, Position)!;
  let [nearest, least] = [0, Infinity];
  for (const emitter of world.view(Patterned, Position)) {
    const { x, y } = world.get(emitter, Position)!;
    const distance = Math.hypot(x - at.x, y - at.y);
    if (distance < least) [nearest, least] = [emitter, distance];
  }
  return nearest;
}

export class Origins {
  /** The scene's data, with the marks. */
  readonly data: Data;
  private readonly sources: string[] = [];
  /** The first that plays BulletML, for bullets whose emitter is gone. */
  private patterned = '';

  constructor(data: Readonly<Data>) {
    const mark = (path: Path, components: Data = {}): Data => {
      const index = this.sources.push(JSON.stringify(path)) - 1;
      const plays = 'BulletMLEmitter' in components;
      if (plays) this.patterned ||= this.sources[index];
      return { ...components, [Origin.name]: { index }, ...(plays && { [Patterned.name]: true }) };
    };
    const entities = ((data.entities ?? []) as Data[]).map((entry, i) => ({
      ...entry,
      components: mark(['entities', i], (entry.components ?? {}) as Data),
    }));
    const prefabs = Object.entries(data.prefabs ?? {}).map(([name, parts]) => [
      name,
      mark(['prefabs', name], parts),
    ]);
    this.data = { ...data, entities, prefabs: Object.fromEntries(prefabs) };
  }

  /** The path, as JSON, or '' if it is not known. */
  of(world: World, entity: Entity): string {
    const isBullet = !world.has(entity, Origin) && world.has(entity, BulletMLBullet);
    const index = world.get(isBullet ? nearestEmitter(world, entity) : entity, Origin)?.index;
    return index === undefined ? (isBullet ? this.patterned : '') : this.sources[index];
  }
}
