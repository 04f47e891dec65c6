import { expect, it } from 'vitest';
import { expectError } from '../../../test/support/errors';
import { readSvg } from '../src';
import { withWarnings } from './warnings';

const circle = '<g class="layer"><circle id="c" class="a b" r="10"/></g><text class="label">x</text>';
const sheet = (css) => `<svg><style>${css}</style>\n${circle}</svg>`;
const namesOf = (...attributes) =>
  readSvg(
    `<svg>${attributes.map((each) => `<path ${each.includes(' d=') ? each : `${each} d="M0 0h5"`}/>`).join('')}</svg>`,
  ).map(({ name }) => name);

it.each([
  `<svg style="transform:scale(2)">${circle}</svg>`,
  '<svg><line x2="1" style="fill:red;/* ; */ TRANSFORM : scale(2)"/></svg>',
  ...[
    '.b{transform:scale(2)}',
    ':root{scale:2}',
    'a:hover, g > circle{fill:red;rotate:3deg}',
    '@media screen{#c{translate:1px}}',
    'circle:not(:hover){scale:2}',
    '.layer [r]{scale:2}',
    '.layer{.a{scale:2}}',
  ].map(sheet),
])('refuses the CSS transform in %s', (text) => {
  expectError('INVALID_DATA', () => readSvg(text), /transformed through CSS/);
});

it.each(
  [
    '.a:hover{transform:scale(2)}',
    '.absent circle, .label{transform:scale(2)}',
    '@keyframes spin{50%{rotate:1deg}to{rotate:2deg}}',
    '/* .a{scale:2} */ .a{content:"};scale:2";transform:none;text-transform:uppercase;stroke-width:2}',
    '.a{r:10px;width:5px} svg{width:100%}',
    `.a${' '.repeat(200_000)}`,
  ].map((css) => [css.slice(0, 60), css]),
)('passes over %s', (_, css) => {
  expect(withWarnings(readSvg, sheet(css))).toEqual([[expect.objectContaining({ name: 'c' })], []]);
});

it.each([
  [`<svg viewBox="0 0 9 9" style="width:400px">${circle}</svg>`, /^1:1 <svg> has its width set through CSS/],
  ['<svg><circle id="c" r="1" style="r:30px"/><use href="#c"/></svg>', /^1:6 <circle> has its r/],
  [sheet('.a{cx:5px}'), /^2:18 <circle> has its cx/],
])('warns once of the CSS geometry in %s', (text, message) => {
  expect(withWarnings(readSvg, text)[1]).toEqual([expect.stringMatching(message)]);
});

it("decodes Illustrator's ids, and prefers a label to one that it made up", () => {
  expect(
    namesOf(
      'id="enemy_x5F_path"',
      'id="_x31_st"',
      'id="XMLID_12_" data-name="lane"',
      'id="tile_x40_y8"',
      'id="a_x5F_b"',
      'id="a_b"',
    ),
  ).toEqual(['enemy_path', '1st', 'lane', 'tile_x40_y8', 'a_x5F_b', 'a_b']);
  expect(readSvg('<!-- Generator: Adobe Illustrator --><svg><line id="a_x26_b" x2="1"/></svg>')[0].name).toBe(
    'a&b',
  );
});

it("never makes up a name that is an element's own", () => {
  expect(namesOf('', 'id="path1"', 'id="a" d="M0 0h1m1 1h1"', 'id="a.2"')).toEqual([
    'path1-2',
    'path1',
    'a',
    'a.2-2',
    'a.2',
  ]);
});

it.each(['aaaaaaaaaa', '😀'.repeat(10)])('places a syntax error after %s', (title) => {
  expectError(
    'INVALID_DATA',
    () => readSvg(`<svg><title>${title}</title>\n<g></h></svg>`),
    /:2:4 is not well-formed/,
  );
});
