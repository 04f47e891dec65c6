import { readFileSync } from 'node:fs';
import { createWorld } from '@kinema/ecs-core';
import { readScene, spawnScene } from '@kinema/formats';
import fc from 'fast-check';
import { parse } from 'jsonc-parser';
import { describe, expect, it } from 'vitest';
import { readFieldHelp } from '../field-help';
import { choicesAt } from '../src/editor/model/choices';
import { SceneDocument } from '../src/editor/model/document';
import { Draft } from '../src/editor/model/draft';
import { Forms, readControl } from '../src/editor/model/form';
import { deleteThing, setField } from '../src/editor/model/references';
import { addStandIns } from '../src/editor/model/stand-ins';
import { addComponent, EMPTY_SCENE, palette } from '../src/editor/model/templates';
import { grammar, vocabulary } from '../src/editor/model/vocabulary';
import { Run } from '../src/editor/run/run';
import starter from '../src/editor/starter.json?raw';

const stage = readFileSync('apps/demo/src/scenes/stage/stage.json', 'utf8');
const draftOf = (text) => new Draft(SceneDocument.of(text));
const at = { x: 400, y: 300 };

function runTo(text, tick, earlier) {
  const warnings = [];
  const run = new Run(text, (fault) => warnings.push(fault), earlier);
  const resumedAt = run.frontier;
  while (run.frontier < Math.min(tick, run.end)) run.extend();
  const worldAt = (goal) => {
    for (let world; ;) if ((world = run.approach(goal))) return world;
  };
  return { run, resumedAt, warnings, worldAt, moversAt: (goal) => run.frameOf(worldAt(goal), 0).movers };
}

it('sets and removes any value, and keeps every comment', () => {
  const layouts = ['{}', '{ // a\n}', '{"b":{"a":1,/* b */},}', '{\n\t"a": { // c\n\t},\n\t"b": 2 // d\n}'];
  const path = fc.array(fc.constantFrom('a', 'b', 'c "d"'), { minLength: 1, maxLength: 3 });
  const value = fc.constantFrom(undefined, 1, 'x', [], { x: 1, list: Array(40).fill(100) });
  const property = fc.property(
    fc.constantFrom(...layouts),
    fc.array(fc.tuple(path, value), { maxLength: 5 }),
    (text, steps) => {
      const [draft, expected] = [draftOf(text), parse(text)];
      for (const [keys, given] of steps) {
        const isObject = (each) => each?.constructor === Object;
        const make = (owner, key) => (isObject(owner?.[key]) ? owner[key] : given && (owner[key] = {}));
        const owner = keys.slice(0, -1).reduce(make, expected);
        const inside = SceneDocument.of(draft.document.text).nodeAt(keys);
        const before = draft.document.text;
        const kept = inside
          ? before.slice(0, inside.offset) + before.slice(inside.offset + inside.length)
          : before;
        if (given) owner[keys.at(-1)] = structuredClone(given);
        else delete owner?.[keys.at(-1)];
        expect(parse(draft.set(keys, given).document.text)).toEqual(expected);
        expect(draft.document.text.match(/\/[/*] ./g)).toEqual(kept.match(/\/[/*] ./g));
      }
    },
  );
  fc.assert(property, { numRuns: 400, seed: 1 });
});

it.each(Object.keys(palette))('inserts %s, twice, as something that runs with no warning', (name) => {
  const draft = draftOf(EMPTY_SCENE);
  const sources = [0, 1].map(() => JSON.stringify(palette[name](draft, at, 0.5)));
  const { run, warnings, moversAt } = runTo(draft.document.text, 90);
  expect([warnings, run.notice, draft.document.ids.length]).toEqual([[], '', 2]);
  expect(moversAt(31).map(({ source }) => source)).toEqual(expect.arrayContaining(sources));
  expect(run.tracks.list().length > 0).toBe(name !== 'Tile map');
});

it('adds every component with values that a scene takes', () => {
  const refused = [...grammar.components.keys()].flatMap((name) => {
    const draft = draftOf('{ "entities": [{ "id": "other", "components": { "Position": {} } }, {}] }');
    addComponent(draft, ['entities', 0], 'PatrolGroup', at);
    addComponent(draft, ['entities', 1], name, at);
    try {
      return readScene(draft.document.text, vocabulary) && [];
    } catch ({ message }) {
      return message;
    }
  });
  expect(refused).toEqual([]);
});

it('completes every command as a whole that a scene takes', () => {
  const assets = draftOf('{ "entities": [{ "id": "a" }] }');
  for (const name of ['BezierPath', 'Shootable']) addComponent(assets, ['entities', 0], name, at);
  const { text } = assets.set(['scripts', 's', 'commands'], []).document;
  const { choices } = choicesAt(text, text.indexOf('[]', text.indexOf('"commands"')) + 1);
  const templates = new Map(choices.map(({ label, template }) => [label, template]));
  for (const type of ['moveTo', 'moveBy', 'wait', 'fire', 'followPath', 'stop'])
    expect(() =>
      readScene(assets.set(['scripts', 's', 'commands'], [templates.get(type)]).document.text, vocabulary),
    ).not.toThrow();
});

it("gives each field its unit, limits and help, and a prefab's value", async () => {
  const forms = new Forms(SceneDocument.of(stage), await readFieldHelp());
  const controlOf = (source, title, field) =>
    forms
      .of(source)
      .sections.find((each) => each.title === title)
      .controls.find(({ name }) => name === field);
  const draft = draftOf(
    '{ "prefabs": { "p": { "Polar": { "speed": 7 } } }, "entities": [{ "prefab": "p" }] }',
  );
  const polar = new Forms(draft.document, await readFieldHelp()).of(['entities', 0]).sections[1].controls;
  expect(Object.fromEntries(polar.map(({ name, unit }) => [name, unit]))).toMatchObject({
    speed: 'px/s',
    angle: 'rad',
    acceleration: 'px/s²',
    turnRate: 'rad/s',
  });
  expect(polar.find(({ name }) => name === 'speed')).toMatchObject({ value: undefined, fallback: 7 });
  const angle = polar.find(({ name }) => name === 'angle');
  expect(['90 °', '1,5', ''].map((typed) => readControl(angle, typed))).toEqual([
    { value: '90deg' },
    { problem: expect.stringContaining('a point') },
    {},
  ]);
  const wave = [
    'entities',
    SceneDocument.of(stage).entries.findIndex(({ components }) => components?.Formation),
  ];
  const interval = controlOf(wave, 'Formation', 'interval');
  expect(interval).toMatchObject({ unit: 's', help: 'Seconds from one member to the next. (at least 0)' });
  expect(readControl(interval, '-1').problem).toMatch(/0.*got -1/);
});

it.each([starter, stage])('writes stand-ins with which a scene plays anywhere (%#)', (text) => {
  const draft = draftOf(text);
  expect(() => readScene(text)).toThrow('Look');
  expect(addStandIns(draft)).toContain('Look');
  expect(addStandIns(draft)).toEqual([]);
  const world = createWorld();
  spawnScene(world, readScene(draft.document.text));
  for (let tick = 0; tick < 300; tick++) world.step(1 / 60);
  expect(world.view().size).toBe(runTo(text, 300).worldAt(300).view().size);
});

it('leads from a shot to its prefab, from a BulletML bullet to its emitter, and from a stack to Formation', () => {
  const draft = draftOf(starter);
  addComponent(draft, draft.addEntry({ components: { Position: at } }), 'BulletMLEmitter', at);
  draft.addEntry({ at: 3, count: 5, components: { Position: at } });
  const { moversAt, warnings } = runTo(draft.document.text, 90);
  const sources = moversAt(90).map(({ source }) => source);
  const countOf = (...path) => sources.filter((each) => each === JSON.stringify(path)).length;
  expect([
    countOf('prefabs', 'orb'),
    countOf('entities', 1),
    countOf('entities', 4),
    sources.includes(''),
  ]).toEqual([5, 4, 2, false]);
  expect(warnings).toMatchObject([
    { path: 'entities[5].count', message: expect.stringContaining('Formation') },
  ]);
});

it('keeps a scene whole through a renaming, a late time and any deleting', () => {
  const renamed = draftOf(starter).set(['length'], 30);
  setField(renamed, ['entities', 0, 'id'], 'big boss');
  setField(renamed, ['entities', 2, 'at'], 50);
  expect(parse(renamed.document.text)).toMatchObject({
    length: 60,
    entities: [{}, { components: { Trail: { leader: 'big boss' } } }, {}, {}],
  });
  const things = [0, 1, 2, 3]
    .map((i) => ['entities', i])
    .concat([
      ['paths', 'swoop', 'points', 0],
      ['routes', 'beat'],
    ]);
  const left = things.map((path) => {
    const draft = draftOf(starter);
    deleteThing(draft, path);
    const { paths, routes, scripts } = readScene(draft.document.text, vocabulary).data;
    return Object.keys({ ...paths, ...routes, ...scripts }).join(' ');
  });
  expect(left).toEqual([
    'beat prowl',
    'swoop beat prowl',
    'swoop prowl',
    'swoop beat',
    'beat prowl',
    'swoop prowl',
  ]);
});

describe('a run of an edited text', () => {
  const draft = draftOf(starter);
  for (const seconds of [5, 9.3]) palette.Wave(draft, at, seconds);
  const { text } = draft.document;
  const edited = (from, path, value) => draftOf(from).set(path, value).document.text;
  const late = ['entities', 5];

  it.each([
    ['a late time', [...late, 'at'], 8.1, 480],
    ['a late place', [...late, 'components', 'Position', 'y'], 9, 480],
    ['a prefab that is used late', ['prefabs', 'flyer', 'Velocity', 'dx'], -9, 240],
    ['the length', ['length'], 20, 720],
    ['a path that is used at once', ['paths', 'swoop', 'points', 1, 'x'], 9, 0],
    ['a new entry', ['entities', 6], { at: 11 }, 0],
  ])('with %s goes on from where it can, with the bits of a fresh one', (_, path, value, tick) => {
    const once = edited(text, path, value);
    const twice = edited(once, [...late, 'at'], 10.7);
    const resumed = runTo(once, 720, runTo(text, 720).run);
    expect(resumed.resumedAt).toBe(tick);
    for (const [source, { worldAt, run }] of [
      [once, resumed],
      [twice, runTo(twice, 720, resumed.run)],
    ]) {
      const fresh = runTo(source, 720);
      for (const goal of [720, 130, 599, 250])
        expect(worldAt(goal).checksum()).toBe(fresh.worldAt(goal).checksum());
      const spans = ({ tracks }) =>
        tracks.list().map(({ entity, from, to, points }) => [entity, from, to, ...points.slice(-3)]);
      expect(spans(run)).toEqual(spans(fresh.run));
    }
  });
});
