import { readFileSync } from 'node:fs';
import { expect, it } from 'vitest';
import { expectError } from '../../../test/support/errors';
import { findShared } from '../../../test/support/shared';
import { expectNear } from '../../../test/support/worlds';
import { readTiled, routeToPath } from '../src';

const tmx = `<map orientation="orthogonal">
 <tileset><tile><objectgroup><object><polygon points="0,0 1,1"/></object></objectgroup></tile></tileset>
 <group offsetx="100"><objectgroup offsetx="10" offsety="5">
  <object id="1" name="garde é" x="1" y="2" rotation="90"><properties><property name="speed" type="float" value="2.5"/><property name="armed" type="bool" value="true"/></properties>
   <polygon points="0,0 30,0 30,40"/></object>
  <object id="2" template="lane.tx" x="50" y="0"><properties><property name="mode" value="pingPong"/></properties></object>
 </objectgroup></group></map>`;
const template =
  '<template><object name="lane"><properties><property name="mode" value="loop"/><property name="n" type="int" value="3"/></properties><polyline points="0,0 9,0"/></object></template>';
const points = [
  { x: 0, y: 0 },
  { x: 30, y: 0 },
  { x: 30, y: 40 },
];
const tmj = (properties) =>
  JSON.stringify({
    layers: [
      {
        offsetx: 100,
        layers: [
          {
            offsetx: 10,
            offsety: 5,
            objects: [{ id: 1, name: 'garde é', x: 1, y: 2, rotation: 90, polygon: points, ...properties }],
          },
        ],
      },
    ],
  });

it('applies rotation, groups, offsets, properties and templates', () => {
  const [guard, lane] = readTiled(tmx, { loadTemplate: () => template });
  expect([guard.name, guard.mode, guard.properties]).toEqual([
    'garde é',
    'loop',
    { speed: 2.5, armed: true },
  ]);
  expect(guard.points).toEqual([
    { x: 111, y: 7, z: 0 },
    { x: 111, y: 37, z: 0 },
    { x: 71, y: 37, z: 0 },
  ]);
  expect([lane.name, lane.mode, lane.properties.n, lane.points[1]]).toEqual([
    'lane',
    'pingPong',
    3,
    { x: 169, y: 5, z: 0 },
  ]);
  expect(routeToPath(guard).length).toBeCloseTo(120, 6);
  const smooth = routeToPath(guard, { smooth: true });
  expect(smooth.cubics.map(([start]) => ({ ...start, z: 0 }))).toEqual(guard.points);
  expectNear(smooth.tangentAt(0), smooth.tangentAt(smooth.length), 1e-6);
});

it('reads JSON alike, with properties in the old and the new form', () => {
  const [{ id }] = readTiled(tmx);
  expect(
    readTiled(
      tmj({ properties: { speed: '2.5', armed: 'true' }, propertytypes: { speed: 'float', armed: 'bool' } }),
    )[0].id,
  ).toBe(id);
  expect(
    readTiled(
      tmj({
        properties: [
          { name: 'speed', type: 'float', value: 2.5 },
          { name: 'armed', type: 'bool', value: true },
        ],
      }),
    )[0].id,
  ).toBe(id);
});

it('warns of a template that cannot be loaded, and refuses what it cannot read', () => {
  for (const loadTemplate of [undefined, () => undefined, () => '<oops', () => JSON.parse('{')]) {
    const warnings = [];
    expect(readTiled(tmx, { loadTemplate, onWarning: (warning) => warnings.push(warning) })).toHaveLength(1);
    expect(warnings).toMatchObject([{ line: 6, message: expect.stringContaining('lane.tx') }]);
  }
  expectError('INVALID_DATA', () => readTiled(tmx.replace('orthogonal', 'isometric')), /:1:6 .*isometric/);
  expectError('INVALID_DATA', () => readTiled(tmx.replace('30,40', '30;40')), /:5:4 <polygon>/);
  expectError('INVALID_DATA', () => readTiled('{}'), /not a Tiled map/);
});

const folder = findShared('samples/tiled');

it.skipIf(!folder)('agrees with the public maps within 0.05 px', () => {
  for (const [name, expected] of Object.entries(
    JSON.parse(readFileSync(`${folder}/expected.json`, 'utf8')),
  )) {
    const routes = readTiled(readFileSync(`${folder}/${name}`, 'utf8'));
    expect(routes.map(({ name, mode, points }) => [name, mode === 'loop', points.length])).toEqual(
      expected.map(({ id, name, closed, points }) => [name || `object${id}`, closed, points.length]),
    );
    expected.forEach(({ points }, i) =>
      points.forEach(([x, y], k) => expectNear(routes[i].points[k], { x, y }, 0.05)),
    );
  }
});
