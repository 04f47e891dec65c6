import { describeValue, f64, KinemaError, required, text, u32, type Field } from '@kinema/ecs-core';
import { DataReader, pathTo, type Point } from '@kinema/movement-core';
import { isData, JsonFile, type Data } from '../json/json-file';
import { loadLinked, type TiledOptions } from '../tiled/linked';
import { excessOf, type Level, type LevelLayer, type LevelObject, type LevelTile } from './level';

const [number, count, word] = [f64(), required(u32()), text()];
const side = required(f64(1, { min: 0.01, max: 1e6 }));

export const isLdtk = (data: unknown): boolean =>
  isData(data) &&
  (('jsonVersion' in data && ('levels' in data || 'worlds' in data)) ||
    'layerInstances' in data ||
    (isData(data.defs) && 'levels' in data));

/** One object of the file. It reads only the keys that it is asked for, and takes null for a key that is left out. */
class Part {
  readonly data: Data;

  constructor(
    readonly reader: DataReader,
    given: unknown,
    readonly path: string,
  ) {
    this.data = reader.object(given, path) ?? {};
  }

  get<Value>(key: string, field: Field<Value>): Value {
    return this.reader.field(field, this.data[key] ?? undefined, pathTo(this.path, key));
  }

  pair(key: string): Point {
    const path = pathTo(this.path, key);
    const list = this.reader.list(this.data[key] ?? [0, 0], path);
    return {
      x: this.reader.field(number, list[0], pathTo(path, 0)),
      y: this.reader.field(number, list[1], pathTo(path, 1)),
    };
  }

  parts(key: string): Part[] {
    const path = pathTo(this.path, key);
    return this.reader
      .list(this.data[key] ?? [], path)
      .map((each, i) => new Part(this.reader, each, pathTo(path, i)));
  }
}

/** `placeOf` gives the pixels of a cell. */
function fieldsOf(
  owner: Part,
  placeOf: (cell: Data) => unknown,
): Pick<LevelObject, 'properties' | 'references'> {
  const fields = owner.parts('fieldInstances').map((field) => {
    const type = field.get('__type', word).replace(/^Array<(.*)>$/, '$1');
    const convert = (value: unknown): unknown =>
      !isData(value)
        ? value
        : type === 'Point'
          ? placeOf(value)
          : type === 'EntityRef'
            ? value.entityIid
            : value;
    const { __value: value = null } = field.data;
    return {
      name: field.get('__identifier', word),
      type,
      value: Array.isArray(value) ? value.map(convert) : convert(value),
    };
  });
  const references = fields.filter(({ type }) => type === 'EntityRef');
  return {
    properties: Object.fromEntries(fields.map(({ name, value }) => [name, value])),
    references: Object.fromEntries(
      references.map(({ name, value }) => [name, [value].flat().filter(Boolean) as string[]]),
    ),
  };
}

const cornerOf = (layer: Part): Point => ({
  x: layer.get('__pxTotalOffsetX', number),
  y: layer.get('__pxTotalOffsetY', number),
});

function objectsIn(layer: Part): LevelObject[] {
  const [corner, size] = [cornerOf(layer), layer.get('__gridSize', side)];
  const placeOf = ({ cx, cy }: Data): Point => ({
    x: corner.x + (Number(cx) + 0.5) * size,
    y: corner.y + (Number(cy) + 0.5) * size,
  });
  return layer.parts('entityInstances').map((entity) => {
    const [at, pivot, width, height] = [
      entity.pair('px'),
      entity.pair('__pivot'),
      entity.get('width', number),
      entity.get('height', number),
    ];
    return {
      id: entity.get('iid', word) || entity.path,
      name: '',
      type: entity.get('__identifier', word),
      layer: layer.get('__identifier', word),
      x: corner.x + at.x + (0.5 - pivot.x) * width,
      y: corner.y + at.y + (0.5 - pivot.y) * height,
      width,
      height,
      angle: 0,
      shape: 'rectangle',
      points: [],
      ...fieldsOf(entity, placeOf),
    };
  });
}

class Project {
  /** By a layer's definition. */
  private readonly legends = new Map<unknown, Map<number, LevelTile>>();
  private tiles = 0;

  constructor(root: Part) {
    for (const layer of root.data.defs ? new Part(root.reader, root.data.defs, 'defs').parts('layers') : []) {
      const values = layer.parts('intGridValues');
      const tileOf = (value: Part): LevelTile => ({
        type: value.get('identifier', word),
        properties: {},
        shapes: [],
      });
      this.legends.set(
        layer.data.uid,
        new Map(values.map((value, i) => [value.get('value', u32(i + 1)), tileOf(value)])),
      );
    }
  }

  contentOf(level: Part): Pick<Level, 'layers' | 'objects' | 'properties'> {
    const layers = level.parts('layerInstances');
    const size = layers[0]?.get('__gridSize', side) ?? 1;
    return {
      properties: fieldsOf(level, ({ cx, cy }) => ({
        x: (Number(cx) + 0.5) * size,
        y: (Number(cy) + 0.5) * size,
      })).properties,
      layers: layers.filter(({ data }) => data.__type === 'IntGrid').map((layer) => this.layerOf(layer)),
      objects: layers.flatMap(objectsIn),
    };
  }

  private layerOf(layer: Part): LevelLayer {
    const { reader, data, path } = layer;
    const [columns, rows, size] = [
      layer.get('__cWid', count),
      layer.get('__cHei', count),
      layer.get('__gridSize', side),
    ];
    const excess = excessOf(columns, rows, this.tiles);
    if (excess) throw new KinemaError('LIMIT_EXCEEDED', excess, [{ path, message: excess }]);
    this.tiles += columns * rows;
    const at = pathTo(path, 'intGridCsv');
    const isOld = data.intGridCsv === undefined && data.intGrid !== undefined;
    if (isOld)
      reader.fault(
        pathTo(path, 'intGrid'),
        'is from before LDtk 0.8, which is not supported. Save the project with a later LDtk',
      );
    const tiles = isOld ? [] : (reader.list(data.intGridCsv, at) as number[]);
    const odd = tiles.findIndex((id) => id !== id >>> 0);
    if (odd >= 0) reader.field(count, tiles[odd], pathTo(at, odd));
    if (Array.isArray(data.intGridCsv) && tiles.length !== columns * rows)
      reader.fault(at, `has ${tiles.length} tiles, and __cWid and __cHei make ${columns * rows}`);
    return {
      name: layer.get('__identifier', word),
      ...cornerOf(layer),
      columns,
      rows,
      tileWidth: size,
      tileHeight: size,
      tiles,
      visible: data.visible !== false,
      properties: {},
      legend: this.legends.get(data.layerDefUid) ?? new Map(),
    };
  }
}

/** Runs `read` on a file's data, and throws every fault with its line. */
function readFile<T>(file: JsonFile, read: (root: Part) => T): T {
  const result = file.attempt('', () => {
    const reader = new DataReader('The project');
    const made = read(new Part(reader, file.data, ''));
    reader.finish();
    return made;
  });
  file.source.finish();
  return result!;
}

export const levelsOfLdtk = (file: JsonFile, options: TiledOptions): Level[] =>
  readFile(file, (root) => {
    const project = new Project(root);
    function contentOf(level: Part): ReturnType<Project['contentOf']> {
      const path = level.get('externalRelPath', word);
      if (level.data.layerInstances || !path) return project.contentOf(level);
      const loaded = loadLinked(path, options, (content) => ({ content }));
      if (typeof loaded === 'object')
        return readFile(new JsonFile(loaded.content, { file: path }), (own) => project.contentOf(own));
      level.reader.fault(
        pathTo(level.path, 'externalRelPath'),
        `names the level ${describeValue(path)}, which cannot be loaded: ${loaded}`,
      );
      return { layers: [], objects: [], properties: {} };
    }
    const worlds = root.parts('worlds');
    return [root, ...worlds].flatMap((world) => {
      const layout = world.data.worldLayout;
      // In a linear world LDtk gives the levels no places, so they follow one another.
      const next = { x: 0, y: 0 };
      return ('layerInstances' in world.data ? [world] : world.parts('levels')).map((level): Level => {
        const [width, height] = [level.get('pxWid', number), level.get('pxHei', number)];
        const place = String(layout).startsWith('Linear')
          ? { ...next }
          : { x: level.get('worldX', number), y: level.get('worldY', number) };
        if (layout === 'LinearHorizontal') next.x += width;
        else next.y += height;
        const name = level.get('identifier', word);
        const within = world === root ? {} : { world: world.get('identifier', word) };
        return { name, format: 'ldtk', ...within, ...place, width, height, ...contentOf(level), missing: [] };
      });
    });
  });
