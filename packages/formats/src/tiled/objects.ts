import type { Point, SourceText } from '@kinema/movement-core';
import type { Data } from '../json/json-file';
import type { TiledNode } from './nodes';
import { numberOf } from './values';

/** Only what the file states, so that a template can fill in the rest. */
export interface TiledObject {
  id?: number;
  name?: string;
  x?: number;
  y?: number;
  rotation?: number;
  template?: string;
  shape?: { closed: boolean; points: Point[] };
  properties: Data;
  node: TiledNode;
}

export const numberIn = ({ fields, complain }: TiledNode, name: string): number | undefined =>
  numberOf(fields[name], name, complain);

export const textIn = ({ fields }: TiledNode, name: string): string | undefined =>
  fields[name] === undefined || fields[name] === null ? undefined : String(fields[name]);

/** Tiled 1.9 calls it `class`, and the versions before and after call it `type`. */
export const typeOf = (node: TiledNode): string | undefined =>
  textIn(node, 'type') || textIn(node, 'class') || undefined;

export function objectOf(node: TiledNode): TiledObject {
  const numbers = ['id', 'x', 'y', 'rotation'].map((name) => [name, numberIn(node, name)]);
  const texts = ['name', 'template'].map((name) => [name, textIn(node, name)]);
  const stated = [...numbers, ...texts, ['shape', node.line()]].filter(([, value]) => value !== undefined);
  return { ...(Object.fromEntries(stated) as object), properties: node.properties(), node };
}

/** A layer, with what its groups hand down. */
export interface PlacedLayer {
  node: TiledNode;
  /** The sum of the offsets. */
  origin: Point;
  visible: boolean;
}

/** A node and all the layers in it, in the file's order. */
export function layersOf(
  source: SourceText,
  node: TiledNode,
  origin = { x: 0, y: 0 },
  visible = true,
  depth = 0,
): PlacedLayer[] {
  if (depth > 64) source.stop(node.offset(), 'nests deeper than the limit of 64 levels', 'LIMIT_EXCEEDED');
  const inner = node.parts('layers').flatMap((layer) => {
    const shifted = {
      x: origin.x + (numberIn(layer, 'offsetx') ?? 0),
      y: origin.y + (numberIn(layer, 'offsety') ?? 0),
    };
    return layersOf(
      source,
      layer,
      shifted,
      visible && ![false, '0'].includes(layer.fields.visible as string),
      depth + 1,
    );
  });
  return [{ node, origin, visible }, ...inner];
}
