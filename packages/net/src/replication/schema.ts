// What the two ends of a link agree on, and how a field's value is written.
import {
  checkArgument,
  describeValue,
  KinemaError,
  text,
  type Asset,
  type ComponentType,
  type Field,
} from '@kinema/ecs-core';
import { Position, Velocity } from '@kinema/movement-core';
import { TileMap } from '@kinema/terrain';
import { gameOf, refuse } from '../wire/envelope';
import type { Reader } from '../wire/reader';
import type { Writer } from '../wire/writer';
import { TILES, writeTiles } from './tiles';

export const MOST_TEXT_BYTES = 65_536;

/** A record begins with its entity's slot times two, plus this if it is whole. Each part's tag is 1 more than twice its index, plus this if it is gone. */
export const [WHOLE, GONE] = [1, 1];
/** The bits of a motion: it has a `Position`, a `Velocity`, and one that is not 0; it stands still all the same. The rest count its jumps. */
export const [PLACED, HAS_VELOCITY, MOVING, STILL, JUMP] = [1, 2, 4, 8, 16];
export const MOST_JUMPS = 8;

/** A listed component, with its public fields in the order of their names. */
export interface Part {
  readonly type: ComponentType;
  readonly fields: readonly (readonly [string, Field])[];
}

export class Schema {
  readonly game: number;
  /** `Position`, and with it `Velocity`, travel as a motion, whose index is that after the parts'. */
  readonly parts: readonly Part[];
  readonly hasMotion: boolean;
  readonly hasVelocity: boolean;
  readonly hasMaps: boolean;

  constructor(components: readonly ComponentType[], key = '') {
    if (!Array.isArray(components) || components.length === 0)
      throw new KinemaError(
        'INVALID_VALUE',
        `components must list the components to send, as in [Position, Velocity] (got ${Array.isArray(components) ? 'an empty list' : describeValue(components)}).`,
      );
    for (const type of components as ComponentType[]) {
      if (type?.kind !== 'component' && type?.kind !== 'tag')
        throw new KinemaError(
          'INVALID_VALUE',
          `components takes components and tags, not called, and no attachment (got ${type?.name ?? describeValue(type)}).`,
        );
    }
    checkArgument('key', text(), key);
    const named = new Map((components as ComponentType[]).map((type) => [type.name, type]));
    const all = [...named.keys()].sort().map((name): Part => {
      const { fields } = named.get(name)!;
      const shown = Object.keys(fields).filter((each) =>
        ['public', 'required'].includes(fields[each].access),
      );
      const own = shown.sort().map((each) => [each, fields[each]] as const);
      return { type: named.get(name)!, fields: name === TileMap.name ? [...own, TILES] : own };
    });
    this.game = gameOf(
      key,
      all.map(({ type, fields }) => [
        type.name,
        fields.map(([name, field]) => [name, field.type, field.optional, field.choices]),
      ]),
    );
    this.hasMaps = named.has(TileMap.name);
    this.hasMotion = named.has(Position.name);
    this.hasVelocity = this.hasMotion && named.has(Velocity.name);
    this.parts = all.filter(
      ({ type }) => !this.hasMotion || (type.name !== Position.name && type.name !== Velocity.name),
    );
  }
}

/** Writes a value as its column holds it. */
export function writeCell(writer: Writer, { type, optional }: Field, cell: unknown): void {
  if (optional) writer.count(cell === undefined || cell === Infinity ? 0 : 1);
  if (optional && (cell === undefined || cell === Infinity)) return;
  if (type === 'f32') writer.float(cell as number);
  else if (type === 'f64') writer.double(cell as number);
  else if (type === 'i32') writer.signed(cell as number);
  else if (type === 'text') writer.text(cell as string);
  else if (type === 'list') writeTiles(writer, cell as number[]);
  else if (type === 'asset') writer.text((cell as Asset).id);
  else writer.count(cell as number);
}

/** Reads a value as a game gives it, but for an entity, which is still the server's. */
export function readValue(
  reader: Reader,
  name: string,
  field: Field,
  assetOf: (id: string) => Asset | undefined,
): unknown {
  const { type, choices } = field;
  if (field.optional && reader.count(name, 1) === 0) return undefined;
  if (type === 'f32') return reader.float();
  if (type === 'f64') return reader.double();
  if (type === 'i32') return reader.signed(name, 0x7fffffff);
  if (type === 'text') return reader.text(name, MOST_TEXT_BYTES);
  if (type === 'bool') return reader.count(name, 1) === 1;
  if (choices) return choices[reader.count(name, choices.length - 1)];
  if (type !== 'asset') return reader.count(name);
  return (
    assetOf(reader.text(name, 16)) ??
    refuse(
      `its "${name}" is a ${field.kind ?? 'asset'} that this world does not know. Give the server's to world.register here`,
    )
  );
}
