import { createWorld, defineComponent, definePrefab, entity, f32 } from '@kinema/ecs-core';
import {
  asSceneData,
  fileKindOf,
  readLevels,
  readScene,
  spawnLevel,
  spawnScene,
  tileMapsOf,
} from '@kinema/formats';
import { Position, Velocity } from '@kinema/movement-core';
import { tileAt, TileMap } from '@kinema/terrain';
import { readdirSync, readFileSync } from 'node:fs';
import { deflateSync, gzipSync } from 'node:zlib';
import { describe, expect, it } from 'vitest';
import { expectError } from '../../../test/support/errors';
import { findShared } from '../../../test/support/shared';
import { withWarnings } from './warnings';

const tmx = (inside, more = '') =>
  `<map orientation="orthogonal" width="3" height="2" tilewidth="16" tileheight="8" ${more}>${inside}</map>`;
const layer = (data, name = 'Solid', size = 'width="3" height="2"') =>
  `<layer name="${name}" ${size}>${data}</layer>`;
const csv = (ids) => `<data encoding="csv">${ids}</data>`;
const packed = (bytes, compression = '') =>
  `<data encoding="base64" compression="${compression}">\n  ${Buffer.from(bytes).toString('base64')}\n</data>`;
const tmj = (layers, more) =>
  JSON.stringify({
    orientation: 'orthogonal',
    width: 3,
    height: 2,
    tilewidth: 16,
    tileheight: 8,
    layers,
    ...more,
  });
const [ACROSS, DOWN, DIAGONAL] = [2 ** 31, 2 ** 30, 2 ** 29];

/** A zstd frame of one block that is not compressed. */
const zstd = (bytes) => [0x28, 0xb5, 0x2f, 0xfd, 0x20, bytes.length, (bytes.length << 3) | 1, 0, 0, ...bytes];

describe('a Tiled layer', () => {
  const ids = [0, 1, ACROSS + 2, DOWN + DIAGONAL + 3, 0, 70_000];
  const bytes = new Uint8Array(Uint32Array.from(ids).buffer);

  it.each([
    ['XML', tmx(layer(`<data>${ids.map((id) => (id ? `<tile gid="${id}"/>` : '<tile/>')).join('')}</data>`))],
    ['CSV', tmx(layer(csv(`\r\n${ids.slice(0, 3)},\r\n${ids.slice(3)}\r\n`)))],
    ['base64', tmx(layer(packed(bytes)))],
    ['zlib', tmx(layer(packed(deflateSync(bytes), 'zlib')))],
    ['gzip', tmx(layer(packed(gzipSync(bytes), 'gzip')))],
    ['zstd', tmx(layer(packed(zstd(bytes), 'zstd')))],
    ['JSON', `\uFEFF${tmj([{ type: 'tilelayer', name: 'Solid', width: 3, height: 2, data: ids }])}`],
    [
      'zlib in JSON',
      tmj([
        {
          type: 'tilelayer',
          name: 'Solid',
          width: 3,
          height: 2,
          encoding: 'base64',
          compression: 'zlib',
          data: deflateSync(bytes).toString('base64'),
        },
      ]),
    ],
  ])('is read from %s', (_, text) => {
    const [level] = readLevels(text, { file: 'maps/cave.tmx' });
    expect(level).toMatchObject({ name: 'cave', width: 48, height: 16, objects: [] });
    expect(level.layers).toMatchObject([
      {
        name: 'Solid',
        x: 0,
        y: 0,
        columns: 3,
        rows: 2,
        tileWidth: 16,
        tileHeight: 8,
        tiles: [0, 1, 2, 3, 0, 70_000],
      },
    ]);
    expect([...level.layers[0].flips]).toEqual([0, 0, 8, 6, 0, 0]);
  });

  it("is the box round its chunks, moved by its groups' offsets", () => {
    const chunks =
      '<data encoding="csv"><chunk x="-2" y="1" width="2" height="1">1,2</chunk><chunk x="1" y="2" width="1" height="1">3</chunk></data>';
    const inside = `<group offsetx="100" visible="0"><group offsety="0.5">${layer(chunks, 'a', 'offsetx="1"')}</group></group>${layer('<data encoding="csv"/>', 'empty')}`;
    expect(readLevels(tmx(inside, 'infinite="1"'))[0].layers).toMatchObject([
      { x: 69, y: 8.5, columns: 4, rows: 2, tiles: [1, 2, 0, 0, 0, 0, 0, 3], visible: false },
      { name: 'empty', columns: 0, tiles: [], visible: true },
    ]);
  });

  it.each([
    [tmx(layer(csv('1,2,3'))), /1:\d+ <layer> has 3 tiles, and its width and height make 6/],
    [tmx(layer(csv('1,2,3,x,5,6'))), /"x" as tile 3/],
    [tmx(layer('<data encoding="hex">00</data>')), /encoding "hex", which is not supported/],
    [tmx(layer(packed(bytes, 'lzma'))), /compression "lzma", which is not supported/],
    [tmx(layer('<data encoding="base64">%%%</data>')), /not valid base64/],
    [tmx(layer(packed(bytes, 'zlib'))), /not valid zlib/],
    [tmx(layer(packed(bytes, 'zstd'))), /not valid zstd/],
    [tmx(layer(packed(deflateSync(bytes).subarray(0, 12), 'zlib'))), /not valid zlib/],
    [tmx(layer(packed(deflateSync(Buffer.alloc(1e8)), 'zlib'))), /unpacks to more than its 6 tiles/],
    [tmx(layer(packed([0x28, 0xb5, 0x2f, 0xfd, 0, 20 << 3, 2, 0, 16, 0], 'zstd'))), /unpacks to more/],
    [tmx(layer(csv(''), 'a', 'width="-3" height="1.5"')), /width -3[^]*height 1.5/],
    [tmx('').replace('orthogonal', 'hexagonal'), /"hexagonal", which is not supported/],
    [tmx('').replace('tilewidth="16"', ''), /has no tilewidth/],
    ['<template><object/></template>', /template, not a map/],
    ['{ "type": "world", "maps": [] }', /Tiled world/],
    ['[]', /neither a Tiled map/],
  ])(
    'is refused with its cause (%#)',
    (text, message) => void expectError('INVALID_DATA', () => readLevels(text), message),
  );

  it.each([
    layer(csv('1'), 'a', 'width="100000" height="100000"'),
    layer(csv('1'), 'a', 'width="4000" height="4000"').repeat(3),
    layer(
      '<data encoding="csv"><chunk x="0" y="0" width="1" height="1">1</chunk><chunk x="9000" y="9000" width="1" height="1">1</chunk></data>',
    ),
  ])(
    'past the limit is refused before anything is unpacked (%#)',
    (inside) => void expectError('LIMIT_EXCEEDED', () => readLevels(tmx(inside)), /limit/),
  );
});

describe("Tiled's objects", () => {
  const files = {
    'sets/things.tsx': `<tileset tilewidth="16" tileheight="32"><tile id="1" class="coin"><properties><property name="worth" type="int" value="5"/></properties></tile></tileset>`,
    'sets/middle.tsj': JSON.stringify({
      type: 'tileset',
      tilewidth: 8,
      tileheight: 8,
      objectalignment: 'center',
    }),
    'kinds/gem.tx': `<template><tileset firstgid="1" source="../sets/things.tsx"/><object name="gem" gid="2" width="10" height="20"><properties><property name="shiny" type="bool" value="true"/></properties></object></template>`,
  };
  const text =
    tmx(`<tileset firstgid="1" source="sets/middle.tsj"/><tileset firstgid="11" source="./sets/things.tsx"/>
    <objectgroup name="Things" offsetx="100">
      <object id="1" type="door" x="10" y="20" width="8" height="4" rotation="90"><properties>
        <property name="key" type="object" value="2"/><property name="none" type="object" value="0"/>
        <property name="ai" type="class"><properties><property name="route" type="object" value="4"/></properties></property>
      </properties></object>
      <object id="2" template="kinds/gem.tx" x="0" y="40"><properties><property name="worth" type="int" value="9"/></properties></object>
      <object id="3" gid="${ACROSS + 1}" x="5" y="5"/>
      <object id="4" name="round" x="1" y="2"><polyline points="0,0 10,5"/></object>
    </objectgroup>`);

  it('have their type, box, properties and references, through templates and tiles', () => {
    const [{ objects, missing }] = readLevels(text, { loadFile: (path) => files[path] });
    expect(missing).toEqual([]);
    expect(objects).toMatchObject([
      {
        id: 1,
        type: 'door',
        layer: 'Things',
        x: expect.closeTo(108),
        y: expect.closeTo(24),
        width: 8,
        angle: Math.PI / 2,
        references: { key: [2], none: [], 'ai.route': [4] },
      },
      {
        name: 'gem',
        type: 'coin',
        shape: 'tile',
        tile: 12,
        x: 105,
        y: 30,
        properties: { worth: 9, shiny: true },
      },
      { tile: 1, x: 105, y: 5, width: 8, height: 8 },
      {
        shape: 'polyline',
        points: [
          { x: 101, y: 2 },
          { x: 111, y: 7 },
        ],
      },
    ]);
  });

  it('are read without the files that they name, with a warning, but are not spawned so', () => {
    const [[level], warnings] = withWarnings(readLevels, text);
    expect([level.objects.length, level.missing, warnings.length]).toEqual([
      4,
      ['sets/middle.tsj', 'sets/things.tsx', 'kinds/gem.tx'],
      3,
    ]);
    expectError(
      'INVALID_DATA',
      () => spawnLevel(createWorld(), level),
      /needs "sets.middle.tsj". Give readLevels a loadFile/,
    );
  });

  it('are spawned as prefabs at their centres, and can name one another', () => {
    const [level] = readLevels(text, { loadFile: (path) => files[path] });
    const Lock = defineComponent('Lock', { key: entity(), x: f32() });
    const moving = definePrefab('moving', Position({ x: 999 }), Velocity({ dx: 1 }), Lock());
    const door = ({ references, x }, entityOf) => [moving, Lock({ key: entityOf(references.key[0]), x })];
    const world = createWorld();
    const { byType, byId, all } = spawnLevel(world, level, {
      at: { x: 1000, y: 0 },
      prefabs: { door, coin: moving, round: () => [], bat: moving },
    });
    expect(byType).toEqual({ door: [byId[1]], coin: [byId[2]], round: [byId[4]], bat: [] });
    expect([world.get(byId[1], Lock), world.get(byId[2], Position)]).toEqual([
      { key: byId[2], x: 1108 },
      { x: 1105, y: 30 },
    ]);
    world.destroyMany(all);
    expect(() =>
      spawnLevel(world, level, { prefabs: { coin: moving, door: () => [Lock({ x: NaN })] } }),
    ).toThrow(/x must be/);
    expectError('INVALID_VALUE', () => spawnLevel(world, [level]), /Take one from the list/);
    expect(world.view().size).toBe(0);
  });
});

describe('the rule for tiles', () => {
  const shaped = (object) => `<objectgroup>${object}</objectgroup>`;
  const property = (name, value) => `<properties><property name="${name}" value="${value}"/></properties>`;
  const ramp = shaped('<object x="0" y="8"><polygon points="0,0 16.3,-4 16,0"/></object>');
  const levelOf = (inside, type, id, name) =>
    readLevels(
      tmx(
        `<tileset firstgid="1" tilewidth="16" tileheight="8"><tile id="0" type="${type}">${inside}</tile></tileset>${layer(csv(`${id},0,0,0,0,0`), name)}`,
      ),
    )[0];
  function tileOf(level, rule) {
    const { tiles, cells } = tileMapsOf(level, rule)[0]?.map ?? {};
    const { shape = 'none', left, right, hangs, kind } = tiles?.[cells[0]] ?? {};
    return [shape, left + right < 2 && `${left}-${right}`, hangs && 'hangs', kind].filter(Boolean).join(' ');
  }

  it.each([
    ['', '', 1, 'Collisions', 'solid'],
    ['', '', 2, 'walls', 'solid'],
    ['', '', 1, 'Sky', 'none'],
    ['', 'brick', 1, 'Solid', 'solid brick'],
    ['', 'Ladder', 1, 'Solid', 'empty Ladder'],
    ['', 'one-way', 1, 'Sky', 'oneWay one-way'],
    [property('collides', 'true'), '', 1, 'Sky', 'solid'],
    [property('solid', 'false'), '', 1, 'Solid', 'none'],
    [property('terrain', '/'), '', ACROSS + 1, 'Sky', 'solid 1-0'],
    [ramp, '', 1, 'Sky', 'solid 0-0.5'],
    [ramp, '', ACROSS + 1, 'Sky', 'solid 0.5-0'],
    [ramp, '', DOWN + 1, 'Sky', 'solid 0-0.5 hangs'],
    [
      shaped('<object x="0" y="8"><polygon points="0,0 16,-8 16,0"/></object>'),
      '',
      DIAGONAL + ACROSS + 1,
      'Sky',
      'solid 1-0',
    ],
    [shaped('<object x="0" y="4" width="16" height="4"/>'), '', 1, 'Sky', 'solid 0.5-0.5'],
    [
      shaped('<object x="0" y="0" width="16" height="3"/>') + property('oneWay', 'true'),
      '',
      1,
      'Sky',
      'oneWay',
    ],
  ])('holds (%#)', (inside, type, id, name, expected) =>
    expect(tileOf(levelOf(inside, type, id, name))).toBe(expected),
  );

  it('gives way to the options, and refuses a shape that no tile can have', () => {
    const level = levelOf(
      shaped('<object x="2" y="2" width="5" height="5"><ellipse/></object>'),
      'bush',
      1,
      'Sky',
    );
    expectError(
      'INVALID_DATA',
      () => tileMapsOf(level),
      /tile 1 in the layer "Sky", whose collision shape \(ellipse\)/,
    );
    const rules = [
      { otherShapes: 'solid' },
      { tiles: { bush: '-' } },
      { tiles: { 1: { shape: 'empty', kind: 'cover' } } },
      { layers: [] },
    ];
    expect(rules.map((rule) => tileOf(level, rule))).toEqual([
      'solid bush',
      'oneWay bush',
      'empty cover',
      'none',
    ]);
    expect(tileOf(levelOf('', '', 1, 'Sky'), { solid: ['Sky'] })).toBe('solid');
    expectError(
      'INVALID_DATA',
      () => tileMapsOf(level, { solid: ['sky'], tiles: { 1: 'X' } }),
      /solid.0. names no layer[^]*"Sky"[^]*tiles.*is "X"/,
    );
  });
});

describe('an LDtk project', () => {
  const grid = {
    __identifier: 'Ground',
    __type: 'IntGrid',
    __cWid: 2,
    __cHei: 1,
    __gridSize: 8,
    __pxTotalOffsetX: 3,
    layerDefUid: 7,
    intGridCsv: [1, 2],
  };
  const field = (name, type, value) => ({ __identifier: name, __type: type, __value: value });
  const fieldInstances = [
    field('way', 'Array<Point>', [{ cx: 1, cy: 2 }]),
    field('friend', 'EntityRef', { entityIid: 'b' }),
    field('none', 'EntityRef', null),
  ];
  const bat = {
    __identifier: 'Bat',
    iid: 'a',
    px: [20, 30],
    __pivot: [0.5, 1],
    width: 8,
    height: 12,
    fieldInstances,
  };
  const layerInstances = [
    {
      __identifier: 'Things',
      __type: 'Entities',
      __gridSize: 16,
      __pxTotalOffsetY: 5,
      entityInstances: [bat],
    },
    grid,
  ];
  const level = (identifier, more) => ({
    identifier,
    pxWid: 64,
    pxHei: 32,
    worldX: 500,
    worldY: -1,
    layerInstances,
    ...more,
  });
  const defs = {
    layers: [
      {
        uid: 7,
        intGridValues: [
          { value: 1, identifier: null },
          { value: 2, identifier: 'water' },
        ],
      },
    ],
  };
  const project = (more) => JSON.stringify({ jsonVersion: '1.5.3', defs, levels: [], ...more });

  it('has worlds, levels in files of their own, and entities with fields', () => {
    const outside = level('B', { layerInstances: null, externalRelPath: 'game/B.ldtkl' });
    const text = project({
      worlds: [
        { identifier: 'Up', worldLayout: 'LinearHorizontal', levels: [level('A'), outside] },
        { identifier: 'Down', worldLayout: 'Free', levels: [level('C')] },
      ],
    });
    const levels = readLevels(text, {
      loadFile: (path) => ({ 'game/B.ldtkl': JSON.stringify(level('B')) })[path],
    });
    expect(levels.map(({ name, world, x }) => [name, world, x])).toEqual([
      ['A', 'Up', 0],
      ['B', 'Up', 64],
      ['C', 'Down', 500],
    ]);
    expect(levels[1].layers).toMatchObject([
      { name: 'Ground', x: 3, y: 0, columns: 2, rows: 1, tileWidth: 8, tiles: [1, 2] },
    ]);
    expect(levels[1].objects).toMatchObject([
      {
        id: 'a',
        type: 'Bat',
        x: 20,
        y: 29,
        properties: { way: [{ x: 24, y: 45 }] },
        references: { friend: ['b'], none: [] },
      },
    ]);
    expectError(
      'INVALID_DATA',
      () => readLevels(text),
      /levels.1..externalRelPath names the level "game.B.ldtkl".*no loadFile/,
    );
  });

  it('is spawned at its place in its world, and is a scene', () => {
    const text = project({ levels: [level('A')] });
    const [[first], world, other] = [readLevels(text), createWorld(), createWorld()];
    const ways = [];
    spawnLevel(world, first, {
      at: first,
      prefabs: { Bat: ({ properties }) => (ways.push(properties.way), []) },
    });
    spawnScene(other, readScene(JSON.stringify(asSceneData(text))));
    expect([fileKindOf(text), ways, other.view(TileMap).size]).toEqual(['ldtk', [[{ x: 524, y: 44 }]], 1]);
    for (const each of [world, other])
      expect([504, 512].map((x) => tileAt(each, { x, y: 0 }))).toMatchObject([
        { shape: 'solid' },
        { shape: 'empty', kind: 'water' },
      ]);
  });

  it.each([
    [{ intGridCsv: [1] }, 'INVALID_DATA', /intGridCsv has 1 tiles/],
    [{ intGridCsv: [1, -2] }, 'INVALID_DATA', /intGridCsv.1. must be/],
    [{ intGridCsv: undefined, intGrid: [] }, 'INVALID_DATA', /before LDtk 0.8/],
    [{ __cWid: 1e6, __cHei: 1e6 }, 'LIMIT_EXCEEDED', /limit/],
  ])('is refused with %j', (change, code, message) => {
    expectError(
      code,
      () => readLevels(project({ levels: [level('A', { layerInstances: [{ ...grid, ...change }] })] })),
      message,
    );
  });
});

it('gives the faults of a map in a scene their lines', () => {
  expectError(
    'INVALID_DATA',
    () => readScene('{ "maps": { "cave": { "tileSize": 8, "rows": [\n"##",\n"#?"] } } }'),
    /3:1 maps.cave.rows.1. has "\?"/,
  );
});

const samples = findShared('samples/levels');

describe.skipIf(!samples)('public levels', () => {
  const textOf = (path) => readFileSync(`${samples}/${path}`, 'utf8');
  const sum = (numbers) => numbers.reduce((total, each) => total + each, 0);
  function figuresOf({ name, x, y, columns, tileWidth, tileHeight, tiles }) {
    const cells = tiles.flatMap((id, cell) => (id ? cell : []));
    const [sumX, sumY] = [
      sum(cells.map((cell) => x + (cell % columns) * tileWidth)),
      sum(cells.map((cell) => y + Math.floor(cell / columns) * tileHeight)),
    ];
    return { name, tiles: cells.length, sumIds: sum(tiles), sumX, sumY };
  }

  it.each(samples ? Object.entries(JSON.parse(textOf('expected.json'))) : [['']])(
    '%s has its published figures',
    (file, expected) => {
      const levels = readLevels(textOf(file));
      expect(
        levels.map(({ name, layers, objects }) => ({
          name,
          layers: layers.map(figuresOf),
          objects: objects.length,
        })),
      ).toMatchObject(expected);
      expect(readScene(JSON.stringify(asSceneData(textOf(file)))).data.entities.length).toBeGreaterThan(0);
    },
  );

  it('the maps with routes are levels too', () => {
    const files = readdirSync(`${samples}/../tiled`).filter(
      (name) => /\.(tm[xj]|json)$/.test(name) && !/iso|expected/.test(name),
    );
    for (const file of files)
      expect(readLevels(textOf(`../tiled/${file}`))[0].objects.length, file).toBeGreaterThan(0);
  });
});

it('warns of a level with no terrain, and of a misspelt type', () => {
  const objects = '<objectgroup><object id="1" type="Hero"/><object id="2" type="coin"/></objectgroup>';
  const [level] = readLevels(tmx(layer(csv('0,0,0,1,1,1'), 'Tile Layer 1') + objects));
  const warningsOf = (options) => {
    const warnings = [];
    spawnLevel(createWorld(), level, {
      ...options,
      onWarning: ({ path, message }) => warnings.push(`${path} ${message}`),
    });
    return warnings;
  };
  const any = definePrefab('any');
  expect(warningsOf({ prefabs: { heor: any, coin: any, boss: any } })).toEqual([
    'solid names no layer, so no tile is terrain. The layers are "Tile Layer 1"',
    'prefabs.heor is no type in this level. Did you mean "hero"?',
  ]);
  expect(warningsOf({ solid: ['Tile Layer 1'], prefabs: { hero: any, coins: any, coin: any } })).toEqual([]);
});

describe('a slip in the options of spawnLevel', () => {
  const tiles =
    '<tileset firstgid="1" name="t" tilewidth="16" tileheight="8"><tile id="0" type="stone"/></tileset>';
  const objects = '<objectgroup><object id="4" type="hero"/></objectgroup>';
  const [level] = readLevels(tmx(tiles + layer(csv('0,0,0,1,1,1')) + objects));

  it('is not a tile that is given only a kind: it keeps its shape', () => {
    const world = createWorld();
    spawnLevel(world, level, { tiles: { stone: { kind: 'ice' } } });
    expect(tileAt(world, { x: 4, y: 12 })).toMatchObject({ shape: 'solid', kind: 'ice' });
  });

  it('gets a warning if it is a misspelt type of tile', () => {
    const warnings = [];
    spawnLevel(createWorld(), level, {
      tiles: { stoen: '-', 9: '-' },
      onWarning: (each) => warnings.push(each),
    });
    expect(warnings).toEqual([
      { path: 'tiles.stoen', message: 'is no type in this level. Did you mean "stone"?' },
    ]);
  });

  it.each([
    [[definePrefab('any')], /as in \{ hero/],
    [{ hero: Velocity }, /got a component/],
    [{ hero: () => {} }, /returned nothing for the object/],
  ])('is refused, and spawns nothing: %#', (prefabs, message) => {
    const world = createWorld();
    expectError('INVALID_VALUE', () => spawnLevel(world, level, { prefabs }), message);
    expect(world.view(Position).size).toBe(0);
  });
});
