// Tiled's two formats, behind one face.
import {
  pathTo,
  readXml,
  SourceText,
  type Point,
  type TextOptions,
  type XmlNode,
} from '@kinema/movement-core';
import { parseXml } from '@rgrove/parse-xml';
import { isData, JsonFile, type Data } from '../json/json-file';
import { numberOf, typed, typedJson, type Complain } from './values';

/** The parts of a node, by their names in JSON. */
type Parts = 'layers' | 'objects' | 'tilesets' | 'tiles' | 'chunks';

/** A map, a layer, an object, a tileset or any other part of a file. */
export interface TiledNode {
  /** What it is, as JSON's `type` says of a file or a layer. */
  readonly kind: unknown;
  /** Its attributes or keys. */
  readonly fields: Data;
  readonly complain: Complain;
  offset(): number;
  parts(name: Parts): TiledNode[];
  /** Its one part of a name that both formats share. */
  part(name: string): TiledNode | undefined;
  has(name: string): boolean;
  properties(): Data;
  /** The names of its properties that hold objects' ids. A class's members come as `outer.inner`. */
  references(): string[][];
  line(): { closed: boolean; points: Point[] } | undefined;
  /** A tile layer's or a chunk's ids, as text or as a list, and the node that tells their encoding. */
  content(): { data: unknown; encoded: Data };
}

const pointOf = (x: unknown, y: unknown, complain: Complain): Point => ({
  x: numberOf(x ?? '', 'an x of', complain) ?? 0,
  y: numberOf(y ?? '', 'a y of', complain) ?? 0,
});

const ELEMENTS: Record<Parts, string[]> = {
  layers: ['layer', 'objectgroup', 'group'],
  objects: ['object'],
  tilesets: ['tileset'],
  tiles: ['tile'],
  chunks: ['chunk'],
};

function fromXml(source: SourceText, node: XmlNode): TiledNode {
  const complainAt =
    ({ offset, name }: XmlNode): Complain =>
    (message) =>
      source.fault(offset, `<${name}> ${message}`);
  const named = (parent: XmlNode, ...names: string[]): XmlNode[] =>
    parent.children.filter(({ name }) => names.includes(name));
  const listed = (parent: XmlNode): XmlNode[] =>
    named(parent, 'properties').flatMap(({ children }) => children);
  const valueOf = (each: XmlNode, name: string): unknown => {
    const { type, value = each.text } = each.attributes;
    if (type === 'list') return named(each, 'item').map((item) => valueOf(item, name));
    return type === 'class' ? propertiesOf(each) : typed(value, type, name, complainAt(each));
  };
  const propertiesOf = (parent: XmlNode): Data =>
    Object.fromEntries(
      listed(parent).map((each) => [each.attributes.name ?? '', valueOf(each, each.attributes.name ?? '')]),
    );
  const referencesIn = (parent: XmlNode): string[][] =>
    listed(parent).flatMap((each) => {
      const { name = '', type } = each.attributes;
      const isReference = (type === 'list' ? named(each, 'item')[0]?.attributes.type : type) === 'object';
      return isReference ? [[name]] : referencesIn(each).map((inner) => [name, ...inner]);
    });
  const data = (): XmlNode => named(node, 'data')[0] ?? node;
  return {
    kind: node.name === 'layer' ? 'tilelayer' : node.name,
    fields: node.attributes,
    complain: complainAt(node),
    offset: () => node.offset,
    parts: (name) =>
      named(name === 'chunks' ? data() : node, ...ELEMENTS[name]).map((each) => fromXml(source, each)),
    part: (name) => named(node, name).map((each) => fromXml(source, each))[0],
    has: (name) => named(node, name).length > 0,
    properties: () => propertiesOf(node),
    references: () => referencesIn(node),
    line() {
      const [line] = named(node, 'polyline', 'polygon');
      const pairs = (line?.attributes.points ?? '')
        .split(/\s+/)
        .filter(Boolean)
        .map((pair) => pair.split(/,(.*)/));
      return (
        line && {
          closed: line.name === 'polygon',
          points: pairs.map(([x, y]) => pointOf(x, y, complainAt(line))),
        }
      );
    },
    content() {
      const tiles = named(data(), 'tile');
      return {
        data: tiles.length > 0 ? tiles.map(({ attributes }) => Number(attributes.gid ?? 0)) : data().text,
        encoded: data().attributes,
      };
    },
  };
}

function fromJson(file: JsonFile, fields: Data, path: string, kind = fields.type): TiledNode {
  const complainAt =
    (at: string): Complain =>
    (message) =>
      file.fault({ path: at, message });
  const complain = complainAt(path);
  const items = (key: string): [Data, string][] => {
    const list = fields[key] ?? [];
    if (Array.isArray(list) && list.every(isData))
      return list.map((item, i) => [item, pathTo(pathTo(path, key), i)]);
    return complainAt(pathTo(path, key))('must be a list of objects') ?? [];
  };
  // Before Tiled 1.2, properties were an object, with their types in another. So were a tileset's tiles, with their properties in others.
  const listed = (): Data[] =>
    isData(fields.properties)
      ? Object.entries(fields.properties).map(([name, value]) => ({
          name,
          value,
          type: (fields.propertytypes as Data | undefined)?.[name],
        }))
      : items('properties').map(([property]) => property);
  const oldTiles = (): [Data, string][] => {
    const [tiles, properties, types] = [fields.tiles, fields.tileproperties, fields.tilepropertytypes].map(
      (each) => (isData(each) ? each : {}),
    );
    return Object.keys({ ...tiles, ...properties }).map((id) => [
      { ...(tiles[id] as Data), id, properties: properties[id], propertytypes: types[id] },
      pathTo(pathTo(path, 'tiles'), id),
    ]);
  };
  return {
    kind,
    fields,
    complain,
    offset: () => file.offsetOf(path),
    parts: (name) =>
      (name === 'tiles' && !Array.isArray(fields.tiles) ? oldTiles() : items(name)).map(([each, at]) =>
        fromJson(file, each, at),
      ),
    part: (name) => (isData(fields[name]) ? fromJson(file, fields[name], pathTo(path, name)) : undefined),
    has: (name) => Boolean(fields[name]),
    properties: () =>
      Object.fromEntries(
        listed().map(({ name, value, type }) => [
          String(name),
          typedJson(value, type, String(name), complain),
        ]),
      ),
    references: () =>
      listed().flatMap(({ name, type, value }) =>
        (type === 'list' ? (value as Data[] | undefined)?.[0]?.type : type) === 'object'
          ? [[String(name)]]
          : [],
      ),
    line() {
      const key = ['polyline', 'polygon'].find((each) => fields[each] !== undefined);
      return key
        ? {
            closed: key === 'polygon',
            points: items(key).map(([{ x, y }, at]) => pointOf(x, y, complainAt(at))),
          }
        : undefined;
    },
    content: () => ({ data: fields.data, encoded: fields }),
  };
}

export interface TiledFile {
  readonly source: SourceText;
  /** Its `kind` is `map`, `template` or `tileset`. */
  readonly root: TiledNode;
}

export function tiledFromJson(file: JsonFile, wanted = 'map'): TiledFile {
  const { data, source } = file;
  const kind = !isData(data)
    ? undefined
    : isData(data.object)
      ? 'template'
      : Array.isArray(data.layers)
        ? 'map'
        : wanted === 'tileset' && wanted;
  if (!kind)
    return source.stop(
      file.offsetOf(''),
      `is not a Tiled ${wanted}${wanted === 'map' ? ': it has no "layers"' : ''}`,
    );
  return { source, root: fromJson(file, data as Data, '', kind) };
}

export const isXml = (text: unknown): boolean => typeof text === 'string' && /^\s*</.test(text);

export function parseTiled(text: string, options: TextOptions, wanted = 'map'): TiledFile {
  if (!isXml(text)) return tiledFromJson(new JsonFile(text, options), wanted);
  const source = new SourceText(text, options);
  const root = readXml(source, parseXml);
  if (!['map', 'template', wanted].includes(root.name))
    source.stop(root.offset, `is not a Tiled ${wanted}: its root is <${root.name}>, not <${wanted}>`);
  return { source, root: fromXml(source, root) };
}
