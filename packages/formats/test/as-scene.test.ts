import { expect, it } from 'vitest';
import { expectError } from '../../../test/support/errors';
import { asSceneData, fileKindOf, readSvg, readTiled, readWaypoints } from '../src';

const at = { x: 1, y: 2 };

it.each([
  ['script', [{ type: 'wait', duration: 1 }]],
  ['script', [{ type: 'moveTo', ...at, speed: 9 }]],
  ['script', { Commands: [{ Type: 'wait' }] }],
  ['script', { comands: [{ type: 'moveTo', ...at }] }],
  ['script', { steps: [{ type: 'wait' }] }],
  ['machine', { Initial: 'a', States: { a: {} } }],
  ['tiled', { Layers: [{ type: 'objectgroup' }] }],
  ['scene', { Entities: [{ id: 'a' }] }],
  ['scene', [{ components: {} }]],
  ['scene', { routes: { a: { points: [at] } } }],
  ['waypoints', { rows: [{ type: 'wp', ...at }] }],
  ['waypoints', [{ type: 'stop', ...at }]],
  ['waypoints', { route: [at] }],
  ['waypoints', { routes: [{ name: 'a', points: [at] }] }],
  ['waypoints', [{ type: 'header' }, { type: 'table', data: [at] }]],
])('finds a %s in %j', (kind, data) => {
  expect(fileKindOf(JSON.stringify(data))).toBe(kind);
});

const svg = '<svg><line x2="1"/></svg>';
const tmx = '<map><objectgroup><object><polyline points="0,0"/></object></objectgroup></map>';
const csv = 'x,y\n1,2';

it.each([
  [readSvg, svg],
  [readTiled, tmx],
  [readWaypoints, csv],
  [asSceneData, csv],
])('%o refuses a mistyped option', (read, text) => {
  expectError('UNKNOWN_FIELD', () => read(text, { onwarning() {} }), /Did you mean "onWarning"/);
});

it.each([
  svg,
  tmx,
  csv,
  '{"commands":[]}',
  '{"initial":"a","states":{"a":{}}}',
  '{"entities":[{}]}',
  '<bulletml/>',
])('asSceneData takes all of its options for %s', (text) => {
  const options = { file: 'f', onWarning() {}, loadTemplate() {}, plugins: [], assets: [], components: [] };
  expect(asSceneData(text, { ...options, from: at, speed: 5 })).toHaveProperty('entities');
});

it('lets every reader take the same options', () => {
  const options = { file: 'f', plugins: [], assets: [], components: [], loadTemplate() {} };
  expect(readSvg('<svg><line x2="5"/></svg>', options)[0].length).toBe(5);
  expect(readWaypoints('x,y\n1,2', options)[0].points).toMatchObject([{ x: 1, y: 2 }]);
});
