import { expect, it } from 'vitest';
import { executablePath, inChromium } from '../../../test/support/chromium';
import { expectError } from '../../../test/support/errors';
import { expectNear } from '../../../test/support/worlds';
import { readSvg } from '../src';
import { withWarnings } from './warnings';

const NS = 'http://www.w3.org/2000/svg';
const svg = (inside) => `<svg xmlns="${NS}" width="200" height="100">${inside}</svg>`;
const line = (more = '') => `<line x1="5" y1="2" x2="15" y2="2" ${more}/>`;

/** Each draws one shape: its start, and its length. */
const drawings = [
  [svg('<circle font-size="40" r="1em"/>'), 40, 0, 80 * Math.PI],
  [svg('<g style="font:bold 20px serif"><line font-size="150%" x2="2em"/></g>'), 0, 0, 60],
  [
    svg('<style>svg{font-size:10px}.a{font-size:30px}</style><line class="a" x1="1rem" x2="1em"/>'),
    10,
    0,
    20,
  ],
  [svg(line('transform="scale(2)" style="transform:none"')), 5, 2, 10],
  [svg(`<style>line{transform:none}</style>${line('transform="scale(2)"')}`), 5, 2, 10],
  [svg(line('transform="scale(2)" transform-origin="0 0"')), 10, 4, 20],
  [svg(line('transform="rotate(90)" transform-origin="center"')), 148, -45, 10],
  [svg(line('transform="scale(2)" style="transform-origin:5px top"')), 5, 4, 20],
  [svg(`<switch><line systemLanguage="tlh" x2="99"/>${line()}<line x2="7"/></switch>`), 5, 2, 10],
  [svg(`<s:path xmlns:s="${NS}" d="M1 2h3"/>`), 1, 2, 3],
  [
    `<ns0:svg xmlns:ns0="${NS}"><ns0:path d="M1 2h3"/><x:path xmlns:x="other" d="M0 0h9"/></ns0:svg>`,
    1,
    2,
    3,
  ],
  [`<!DOCTYPE svg [<!ENTITY d 'M1 2h3'>]>${svg('<path d="&d;"/>')}`, 1, 2, 3],
];

it.each(drawings)('reads %s', (text, x, y, length) => {
  const paths = readSvg(text);
  expect(paths).toHaveLength(1);
  expectNear(paths[0].pointAt(0), { x, y });
  expect(paths[0].length).toBeCloseTo(length, 1);
});

it.skipIf(!executablePath)('expects of those what Chromium draws', async () => {
  const drawn = await inChromium(`window.result = new Promise((done) => addEventListener('load', () => done(
    ${JSON.stringify(drawings.map(([text]) => text))}.map((text) => {
      document.documentElement.replaceWith(new DOMParser().parseFromString(text, 'image/svg+xml').documentElement);
      const shapes = [...document.querySelectorAll('*')].filter((each) => each.getTotalLength && each.getBoundingClientRect().width + each.getBoundingClientRect().height);
      const [shape] = shapes;
      const [from, matrix] = [shape.getPointAtLength(0), shape.getScreenCTM()];
      const { x, y } = from.matrixTransform(matrix);
      return [shapes.length, x, y, shape.getTotalLength() * Math.hypot(matrix.a, matrix.b)];
    }))));`);
  drawings.forEach(([text, x, y, length], i) => {
    expect(drawn[i][0], text).toBe(1);
    expectNear({ x: drawn[i][1], y: drawn[i][2] }, { x, y });
    // Chromium measures a circle by chords.
    expect(Math.abs(drawn[i][3] / length - 1), text).toBeLessThan(0.01);
  });
});

it.each([
  [line('transform="scale(2)" style="transform-box:fill-box"'), /transform-box/],
  [line('style="offset-path:path(\'M0 0h50\')"'), /offset-path/],
  [`<style>g > line{font-size:9px}</style><g><line x2="1em"/></g>`, /font size that cannot be told/],
  [`<style>g > line{transform:none}</style><g>${line('transform="scale(2)"')}</g>`, /switched off/],
  [line('transform="scale(2)" transform-origin="calc(1px) 0"'), /transform-origin/],
])('names why it cannot place %s', (inside, message) => {
  expectError('INVALID_DATA', () => readSvg(svg(inside)), message);
});

it('warns that a switch goes by a language', () => {
  const text = svg(`<switch>${line('systemLanguage="de"')}${line('id="rest"')}</switch>`);
  expect(withWarnings(readSvg, text)).toMatchObject([[{ name: 'rest' }], [expect.stringMatching(/English/)]]);
});

it.each(['g', 'symbol'])('names the copies of a %s after their uses, and keeps the plain name', (tag) => {
  const text = svg(
    `<defs><${tag} id="bird">${line('id="wing"')}</${tag}></defs><use id="left" href="#bird"/><use id="right" href="#bird" x="50"/>`,
  );
  const startsOf = (paths) => paths.map((path) => [path.name, path.pointAt(0).x]);
  const copies = [
    ['left/wing', 5],
    ['right/wing', 55],
  ];
  expect(startsOf(readSvg(text))).toEqual([...copies, ['wing', 5]]);
  expect(startsOf(readSvg(text, { formerNames: false }))).toEqual(copies);
});

it('refuses nested uses that multiply, before it draws any', () => {
  const levels = Array.from(
    { length: 9 },
    (_, i) => `<g id="g${i + 1}">${`<use href="#g${i}"/>`.repeat(10)}</g>`,
  );
  const text = svg(`<defs><circle id="g0" r="1"/>${levels.join('')}</defs>\n<use href="#g9"/>`);
  // A refusal that came while drawing would point at some <use>, not at the root.
  expect(expectError('LIMIT_EXCEEDED', () => readSvg(text), /<use>/).faults).toMatchObject([
    { line: 1, column: 1 },
  ]);
});
