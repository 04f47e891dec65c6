// Tiled's two formats, read into one shape.
import { describeValue } from '@kinema/ecs-core';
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
  /** The sum of its layers' offsets. */
  origin: Point;
  offset(): number;
}

/** A map, or a template with its one object. */
export interface TiledFile {
  source: SourceText;
  kind: 'map' | 'template';
  orientation: unknown;
  objects: TiledObject[];
}

type Complain = (message: string) => undefined;

function numberOf(value: unknown, name: string, complain: Complain): number | undefined {
  const number =
    typeof value === 'string' && /^\s*[+-]?[\d.]+(e[+-]?\d+)?\s*$/i.test(value) ? Number(value) : value;
  if (value === undefined || (typeof number === 'number' && Math.abs(number) < 1e30))
    return number as number | undefined;
  return complain(`has ${name} ${describeValue(value)}, which is not a usable number`);
}

/** A property's value. Tiled leaves out one that is its type's default. */
function typed(value: unknown, type: unknown, name: string, complain: Complain): unknown {
  if (type === 'bool') return value === true || value === 'true';
  if (type !== 'int' && type !== 'float' && type !== 'object') return value;
  return String(value ?? '').trim() === '' ? 0 : numberOf(value, `the property "${name}" as`, complain);
}

const isItem = (item: unknown): item is Data =>
  isData(item) && Object.keys(item).every((key) => ['type', 'propertytype', 'value'].includes(key));

/** In JSON a list's items have their types beside them, and a class's members do not. */
function typedJson(value: unknown, type: unknown, name: string, complain: Complain): unknown {
  const isList = type === 'list' || (type === 'member' && Array.isArray(value));
  if (isList)
    return [value ?? []]
      .flat()
      .map((item) => (isItem(item) ? typedJson(item.value, item.type, name, complain) : item));
  if ((type === 'class' || type === 'member') && isData(value ?? {}))
    return Object.fromEntries(
      Object.entries(value ?? {}).map(([key, member]) => [
        key,
        member === null ? null : typedJson(member, 'member', key, complain),
      ]),
    );
  return typed(value ?? '', type, name, complain);
}

function objectOf(fields: Data, complain: Complain): Omit<TiledObject, 'properties' | 'origin' | 'offset'> {
  const numbers = ['id', 'x', 'y', 'rotation'].map((name) => [name, numberOf(fields[name], name, complain)]);
  const texts = ['name', 'template'].map((name) => [
    name,
    fields[name] === undefined || fields[name] === null ? undefined : String(fields[name]),
  ]);
  return Object.fromEntries([...numbers, ...texts].filter(([, value]) => value !== undefined)) as object;
}

const shifted = (origin: Point, layer: Data, complain: Complain): Point => ({
  x: origin.x + (numberOf(layer.offsetx, 'offsetx', complain) ?? 0),
  y: origin.y + (numberOf(layer.offsety, 'offsety', complain) ?? 0),
});

const pointOf = (x: unknown, y: unknown, complain: Complain): Point => ({
  x: numberOf(x ?? '', 'an x of', complain) ?? 0,
  y: numberOf(y ?? '', 'a y of', complain) ?? 0,
});

function fromXml(source: SourceText): TiledFile {
  const root = readXml(source, parseXml);
  if (root.name !== 'map' && root.name !== 'template')
    source.stop(root.offset, `is not a Tiled map: its root is <${root.name}>, not <map>`);
  const complainAt =
    (node: XmlNode): Complain =>
    (message) =>
      source.fault(node.offset, `<${node.name}> ${message}`);
  const valueOf = (node: XmlNode, name: string): unknown => {
    const { type, value = node.text } = node.attributes;
    if (type === 'list')
      return node.children.filter((item) => item.name === 'item').map((item) => valueOf(item, name));
    return type === 'class' ? propertiesOf(node) : typed(value, type, name, complainAt(node));
  };
  const propertiesOf = (node: XmlNode): Data => {
    const all = node.children.filter(({ name }) => name === 'properties').flatMap(({ children }) => children);
    return Object.fromEntries(
      all.map((each) => [each.attributes.name ?? '', valueOf(each, each.attributes.name ?? '')]),
    );
  };
  const objects: TiledObject[] = [];
  const walk = (parent: XmlNode, origin: Point): void => {
    for (const node of parent.children) {
      if (node.name === 'group' || node.name === 'objectgroup')
        walk(node, shifted(origin, node.attributes, complainAt(node)));
      if (node.name !== 'object') continue;
      const object: TiledObject = {
        ...objectOf(node.attributes, complainAt(node)),
        properties: propertiesOf(node),
        origin,
        offset: () => node.offset,
      };
      const line = node.children.find(({ name }) => name === 'polyline' || name === 'polygon');
      const pairs = (line?.attributes.points ?? '')
        .split(/\s+/)
        .filter(Boolean)
        .map((pair) => pair.split(/,(.*)/));
      if (line)
        object.shape = {
          closed: line.name === 'polygon',
          points: pairs.map(([x, y]) => pointOf(x, y, complainAt(line))),
        };
      objects.push(object);
    }
  };
  walk(root, { x: 0, y: 0 });
  return { source, kind: root.name, orientation: root.attributes.orientation, objects };
}

function fromJson(file: JsonFile): TiledFile {
  const { data, source } = file;
  if (!isData(data) || !(Array.isArray(data.layers) || isData(data.object)))
    return source.stop(file.offsetOf(''), 'is not a Tiled map: it has no "layers"');
  const complainAt =
    (path: string): Complain =>
    (message) =>
      file.fault({ path, message });
  const items = (parent: Data, key: string, path: string): [Data, string][] => {
    const list = parent[key] ?? [];
    if (Array.isArray(list) && list.every(isData))
      return list.map((item, i) => [item, pathTo(pathTo(path, key), i)]);
    return complainAt(pathTo(path, key))('must be a list of objects') ?? [];
  };
  const objects: TiledObject[] = [];
  const add = (fields: Data, path: string, origin: Point): void => {
    const complain = complainAt(path);
    // Before Tiled 1.2, properties were an object, with their types in another.
    const listed = isData(fields.properties)
      ? Object.entries(fields.properties).map(([name, value]) => ({
          name,
          value,
          type: (fields.propertytypes as Data | undefined)?.[name],
        }))
      : items(fields, 'properties', path).map(([property]) => property);
    const properties = Object.fromEntries(
      listed.map(({ name, value, type }) => [String(name), typedJson(value, type, String(name), complain)]),
    );
    const object: TiledObject = {
      ...objectOf(fields, complain),
      properties,
      origin,
      offset: () => file.offsetOf(path),
    };
    const key = ['polyline', 'polygon'].find((each) => fields[each] !== undefined);
    if (key)
      object.shape = {
        closed: key === 'polygon',
        points: items(fields, key, path).map(([{ x, y }, at]) => pointOf(x, y, complainAt(at))),
      };
    objects.push(object);
  };
  const walk = (parent: Data, path: string, origin: Point, depth: number): void => {
    if (depth > 64)
      source.stop(file.offsetOf(path), 'nests deeper than the limit of 64 levels', 'LIMIT_EXCEEDED');
    for (const [object, at] of items(parent, 'objects', path)) add(object, at, origin);
    for (const [layer, at] of items(parent, 'layers', path))
      walk(layer, at, shifted(origin, layer, complainAt(at)), depth + 1);
  };
  if (isData(data.object)) add(data.object, 'object', { x: 0, y: 0 });
  else walk(data, '', { x: 0, y: 0 }, 0);
  return { source, kind: isData(data.object) ? 'template' : 'map', orientation: data.orientation, objects };
}

export const parseTiled = (text: string, options: TextOptions): TiledFile =>
  typeof text === 'string' && /^\s*</.test(text)
    ? fromXml(new SourceText(text, options))
    : fromJson(new JsonFile(text, options));
