import { ChangeSet, Text } from '@codemirror/state';
import { definePath } from '@kinema/movement-bezier';
import fc from 'fast-check';
import { parse } from 'jsonc-parser';
import { expect, it } from 'vitest';
import { expectNear } from '../../../test/support/worlds';
import { choicesAt } from '../src/editor/model/choices';
import { addPoint, deletePoint, moveHandle } from '../src/editor/model/point-edits';
import { SceneDocument } from '../src/editor/model/document';
import { handlesOf as handlesIn } from '../src/editor/model/handles';
import starter from '../src/editor/starter.json?raw';

const apply = (text, changes) =>
  ChangeSet.of(changes, text.length)
    .apply(Text.of(text.split('\n')))
    .toString();
const handlesOf = (text) => SceneDocument.of(text) && handlesIn(SceneDocument.of(text));
const handle = (text, key) => handlesOf(text).all.find((each) => each.key === key);
const commentsIn = (text) => text.match(/\/\/.*|\/\*.*?\*\//g);

it('moves an anchor with its controls, and changes nothing but their numbers', () => {
  const moved = apply(starter, moveHandle(handle(starter, 'paths.swoop.points[0]'), { x: 70.5, y: -1 }));
  expect(moved).toBe(
    starter
      .replace('"x": 60, "y": 80', '"x": 70.5, "y": -1')
      .replace('"x": 420, "y": 20', '"x": 430.5, "y": -61'),
  );
});

it('cuts a curve in two without changing its shape', () => {
  const cut = apply(starter, addPoint(starter, handle(starter, 'paths.swoop.points[4]'), 0.3).changes);
  const [before, after] = [starter, cut].map((text) => definePath(parse(text).paths.swoop));
  expect(after.cubics).toHaveLength(3);
  for (let along = 0; along < before.length; along += 50)
    expectNear(after.pointAt(along), before.pointAt(along), 0.02);
});

it('retracts a control to its anchor, and keeps the points', () => {
  const retracted = (key) =>
    apply(starter, deletePoint(starter, handle(starter, `paths.swoop.points[${key}]`)));
  expect([retracted(1), retracted(2)]).toEqual([
    starter.replace('"x": 420, "y": 20', '"x": 60, "y": 80'),
    starter.replace('"x": 620, "y": 300', '"x": 400, "y": 300'),
  ]);
});

it("gives a new moveTo its neighbour's pace, on a line of its own", () => {
  const { changes } = addPoint(starter, handle(starter, 'scripts.prowl.commands[0].commands[2]'));
  expect(apply(starter, changes)).toContain(
    '"y": 520, "speed": 160 },\n            { "type": "moveTo", "x": 695, "y": 485, "speed": 160 },\n',
  );
});

it('keeps a valid path and every comment through any adding and deleting, in any layout', () => {
  const layouts = [
    (items) => `[${items.join(',')}]`,
    (items) => `[ ${items.join(' /* a */ , ')}, ]`,
    (items) => `[\n  ${items.join(', // b\n  ')} // c\n]`,
    (items) => `[\n\t${items.join('\n\t// d\n\t, ')},\n]`,
  ];
  const acts = fc.array(fc.tuple(fc.boolean(), fc.nat()), { maxLength: 8 });
  const property = fc.property(
    fc.constantFrom(...layouts),
    fc.constantFrom(['cubic', 3], ['quadratic', 2], ['lines', 1], ['spline', 1]),
    acts,
    (layout, [curve, stride], steps) => {
      const items = Array.from({ length: 7 }, (_, i) => `{ "x": ${i * 10}, "y": ${(i * i) % 5} }`);
      const first = `{ "paths": { "p": { "curve": "${curve}", "points": ${layout(items)} } } }`;
      let [text, count] = [first, 7];
      for (const [adding, pick] of steps) {
        const chosen = handlesOf(text).all[pick % count];
        text = apply(text, adding ? addPoint(text, chosen).changes : deletePoint(text, chosen));
        count = adding ? count + stride : chosen.role === 'control' ? count : Math.max(count - stride, 1);
        expect(handlesOf(text)?.all, text).toHaveLength(count);
        expect(commentsIn(text)).toEqual(commentsIn(first));
      }
    },
  );
  fc.assert(property, { numRuns: 600, seed: 1 });
});

it('finds no handles in a text that is not JSON, however deep', () => {
  expect([handlesOf('{ "paths": '), handlesOf('['.repeat(100_000))]).toEqual([undefined, undefined]);
});

it.each([
  ['{ "|" }', ['paths', 'entities'], []],
  [
    '{ "entities": [{ "components": { "Position": {}, "|" } }] }',
    ['Velocity', 'BezierPath', 'Look'],
    ['Position', 'kinema/Beneath'],
  ],
  ['{ "scripts": { "s": { "commands": [{ "type": "|" }] } } }', ['moveTo', 'followPath', 'fire'], []],
  ['{ "scripts": { "s": { "commands": [{ "type": "wait", "|" }] } } }', ['duration'], ['x', 'type']],
  ['{ "paths": { "a": {} }, "prefabs": { "b": { "BezierPath": { "path": "|" } } } }', ['a'], ['b']],
  ['{ "entities": [{ "id": "hero" }, { "components": { "Homing": { "target": "|" } } }] }', ['hero'], []],
])('completes %s', (marked, wanted, unwanted) => {
  const labels = choicesAt(marked.replace('|', ''), marked.indexOf('|')).choices.map(({ label }) => label);
  expect([...wanted, ...unwanted].filter((label) => labels.includes(label))).toEqual(wanted);
});
