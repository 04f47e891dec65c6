// What the editor writes when it is asked for something new, with values that show at once what the thing does.
import type { Field } from '@kinema/ecs-core';
import type { Point } from '@kinema/movement-core';
import { isData, type Data, type Path } from './document';
import type { Draft } from './draft';
import { grammar, sectionOf } from './vocabulary';

export const EMPTY_SCENE = `{
  // Draw a curve or a route, or insert something.
  "length": 30,
  "entities": []
}
`;

/** The fields with which a component begins, where its defaults would do nothing or be refused. */
export const usualFields: Record<string, Data | undefined> = {
  Position: { x: 0, y: 0 },
  Velocity: { dx: -100, dy: 0 },
  Acceleration: { ax: 0, ay: 200 },
  Polar: { speed: 100, turnRate: 1 },
  Wave: { amplitude: 30, frequency: 4 },
  BezierPath: { speed: 120 },
  Patrol: { speed: 80 },
  Orbit: { radius: 80, turnRate: 1 },
  Envelope: { attackRate: 900, attackPeak: 180, releaseRate: 1200 },
  Facing: { toward: 'velocity' },
  Lifetime: { duration: 5 },
  Bounds: { left: 0, top: 0, right: 960, bottom: 600 },
  Shootable: { pattern: 'fan', count: 5, interval: 1, speed: 160 },
  Formation: { count: 5, interval: 0.5 },
  Collider: { radius: 12 },
  Solid: { width: 24, height: 32 },
  Platform: { width: 128, height: 16 },
};

/** The same, for a script's commands. */
export const usualCommand: Record<string, Data | undefined> = {
  moveTo: { x: 0, y: 0, speed: 100 },
  moveBy: { x: 100, y: 0, duration: 1 },
  followPath: { speed: 120 },
};

const shifted = ({ x, y }: Point, offsets: number[][]): Point[] =>
  offsets.map(([across, down]) => ({ x: x + across, y: y + down }));

const shot = { Lifetime: { duration: 3 }, Look: { color: 'rose', size: 5 } };
const ROOM = [
  ...new Array<string>(7).fill('#..............#'),
  '#......---.....#',
  '#..............#',
  '################',
];

/** By kind: a name and the data of an asset that is made because a component needs one. */
const newAssets: Record<string, ((at: Point) => [string, unknown]) | undefined> = {
  path: (at) => [
    'curve',
    {
      points: shifted(at, [
        [0, 0],
        [-100, -120],
        [-200, 120],
        [-300, 0],
      ]),
    },
  ],
  route: (at) => [
    'route',
    {
      points: shifted(at, [
        [0, 0],
        [160, 0],
        [160, 100],
        [0, 100],
      ]),
    },
  ],
  prefab: () => ['shot', shot],
  script: ({ x, y }) => ['script', { commands: [{ type: 'moveTo', x: x - 200, y, speed: 100 }] }],
  machine: () => ['machine', { initial: 'idle', states: { idle: {} } }],
  bulletml: () => [
    'pattern',
    { text: '<bulletml>\n  <action label="top">\n    <fire><bullet/></fire>\n  </action>\n</bulletml>\n' },
  ],
  [grammar.sections.maps]: () => ['room', { tileSize: 32, rows: ROOM }],
  [grammar.sections.tweens]: ({ x }) => ['slide', { component: 'Position', to: { x: x + 100 }, duration: 1 }],
};

function addAsset(draft: Draft, kind: string, at: Point): string {
  const [stem, data] = newAssets[kind]?.(at) ?? [];
  return stem ? draft.addAsset(sectionOf(kind), stem, data) : '';
}

/** A value for a field that must have one: the scene's latest of the kind, or else something new. */
function neededValue(draft: Draft, key: string, field: Field, owner: Path, at: Point): unknown {
  const { document } = draft;
  if (field.type === 'asset') {
    const names = Object.keys(document.dataAt(sectionOf(field.kind))).filter((name) => name !== owner[1]);
    return names.at(-1) ?? addAsset(draft, field.kind ?? '', at);
  }
  if (field.type === 'entity') {
    const others = document.entries.filter(
      ({ id }) => typeof id === 'string' && id !== document.get([...owner, 'id']),
    );
    const isGroup = ({ components }: Data): boolean => isData(components) && 'PatrolGroup' in components;
    return ((key === 'group' && others.find(isGroup)) || others[0])?.id ?? 0;
  }
  if (field.type === 'text' || field.choices) return field.choices?.[0] ?? 'name';
  return Math.min(Math.max(field.angle ? 1 : 100, field.min ?? 0), field.max ?? Infinity);
}

/** Gives an entry or a prefab a component. `at` is where any asset that it needs is drawn. */
export function addComponent(draft: Draft, owner: Path, name: string, at: Point): void {
  const { kind, fields } = grammar.components.get(name)!;
  const values: Data = { ...usualFields[name], ...(name === 'Position' && at) };
  for (const [key, field] of Object.entries<Field>(fields))
    if (field.access === 'required') values[key] ??= neededValue(draft, key, field, owner, at);
  draft.set(
    [...owner, ...(owner[0] === 'entities' ? ['components'] : []), name],
    kind === 'tag' ? true : values,
  );
}

const addEntry = (draft: Draft, stem: string, components: Data, at?: number): Path =>
  draft.addEntry({ id: draft.document.freshName(stem), at, components });

const enemyLook = { Facing: { toward: 'velocity' }, Look: { shape: 'dart', color: 'amber', size: 14 } };

/** An entity that follows a path, or patrols a route. */
export const addFollower = {
  paths: (draft: Draft, path: string, _start?: Point, seconds?: number): Path =>
    addEntry(draft, 'enemy', { BezierPath: { path, speed: 120, end: 'pingPong' }, ...enemyLook }, seconds),
  routes: (draft: Draft, route: string, start: Point): Path =>
    addEntry(draft, 'guard', {
      Position: start,
      Patrol: { route, speed: 80 },
      Look: { shape: 'saucer', color: 'lime', size: 16 },
    }),
};

/** Each adds something round a point and, if it is a foe, at a second. It returns the path of its entry. */
export const palette: Record<string, (draft: Draft, at: Point, seconds: number) => Path> = {
  Enemy: (draft, { x, y }, seconds) =>
    addFollower.paths(draft, addAsset(draft, 'path', { x: x + 150, y }), undefined, seconds || undefined),
  Wave(draft, at, seconds) {
    const member = {
      Velocity: { dx: -120 },
      Wave: usualFields.Wave,
      Lifetime: { duration: 8 },
      ...enemyLook,
    };
    const prefab = draft.addAsset(['prefabs'], 'flyer', member);
    return addEntry(
      draft,
      'wave',
      { Position: at, Formation: { prefab, ...usualFields.Formation } },
      seconds,
    );
  },
  Gun: (draft, at, seconds) =>
    addEntry(
      draft,
      'gun',
      {
        Position: at,
        Shootable: { prefab: addAsset(draft, 'prefab', at), ...usualFields.Shootable },
        Look: { shape: 'turret', color: 'violet', size: 16 },
      },
      seconds || undefined,
    ),
  Patrol: (draft, at) => addFollower.routes(draft, addAsset(draft, 'route', at), at),
  Platform(draft, at) {
    const points = shifted(at, [
      [0, 0],
      [160, 0],
    ]);
    const route = draft.addAsset(['routes'], 'track', { mode: 'pingPong', points });
    return addEntry(draft, 'platform', {
      Position: at,
      Platform: usualFields.Platform,
      Patrol: { route, speed: 60 },
    });
  },
  'Tile map': (draft, { x, y }) =>
    addEntry(draft, 'ground', {
      Position: { x: x - 256, y: y - 160 },
      TileMap: { map: addAsset(draft, grammar.sections.maps, { x, y }) },
    }),
};
