import { Phase, Stage } from '@kinema/movement-core';
import { expect, it } from 'vitest';
import { fullWorld } from '../apps/bench/src/motions/plugins';

const { base, drive, offset, resolve, settle } = Stage;

/** Each place, the number that it was released with, and Kinema's systems there in the order in which they run. */
const tick = [
  ['clocks', Number.MIN_SAFE_INTEGER, 'clocks'],
  ['depart', Number.MIN_SAFE_INTEGER + 1, 'colliders-depart solids-depart'],
  ['targets', 99, 'targeting'],
  [
    'control',
    100,
    'grip homing jump-moves jump patrol-ways states envelope envelope-moves climb zone-timers',
  ],
  ['urges', 101, 'navigation-urges seek'],
  ['childrenStart', base - 2, 'refresh-1'],
  [
    'record',
    base - 1,
    'bounds-record bulletml-record colliders-record emitter-record follow-record platforms solids-record steering-prepare',
  ],
  ['rest', base - 0.75, 'zone-rests'],
  ['lower', base - 0.5, 'lower'],
  ['lowered', 199.75, 'follow-driven tween-starts'],
  ['base', 200, 'linear'],
  ['modify', 300, 'sine-wave'],
  ['patterns', drive - 1, 'bulletml-guns'],
  ['drive', 400, 'drive'],
  ['tweens', 450, 'tweens'],
  ['offset', 500, 'place'],
  ['riders', offset + 0.25, 'platforms-placed'],
  ['separation', 599, 'separation'],
  ['terrain', 599.25, 'terrain'],
  ['timers', resolve - 0.5, 'state-timers'],
  ['resolve', 600, ''],
  ['recordPlatforms', settle - 1.1, 'platforms-resolved'],
  ['walls', settle - 1, 'bounds-walls'],
  ['ridersHeld', settle - 0.9, 'platforms-walled'],
  ['childrenHeld', settle - 0.75, 'refresh-2'],
  ['followersHeld', settle - 0.7, 'orbit-held trail-held'],
  ['terrainHeld', 699.35, 'solids-held'],
  ['touches', 699.4, 'touches'],
  ['hits', 699.45, ''],
  ['aim', settle - 0.5, 'emitter-plan'],
  ['settle', 700, 'bounds knockbacks lifetimes solids-spent thaw'],
  ['followersWrapped', settle + 0.2, 'orbit-correct'],
  ['childrenWrapped', settle + 0.25, 'refresh-3'],
  ['launch', settle + 0.5, 'bulletml-births emitter-launch'],
  ['arrive', settle + 0.75, 'scenes'],
  ['report', 700.9, 'touches-report'],
  ['cameras', 700.95, 'follow shake'],
];

it('names every place, in order and at its released number', () => {
  expect(Object.entries(Phase)).toEqual(tick.map(([name, number]) => [name, number]));
  expect(Object.values(Phase)).toEqual(Object.values(Phase).sort((a, b) => a - b));
  expect(Phase).toMatchObject(Stage);
});

it("runs every plugin's systems in this order", () => {
  const { systems } = fullWorld('js').parts.plugins;
  const expected = tick.flatMap(([, number, names]) =>
    (names.match(/\S+/g) ?? []).map((name) => [number, `kinema/${name}`]),
  );
  expect(systems.map(({ stage, name }) => [stage, name])).toEqual(expected);
});
