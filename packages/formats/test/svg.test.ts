import { readFileSync } from 'node:fs';
import { describe, expect, it } from 'vitest';
import { expectError } from '../../../test/support/errors';
import { findShared } from '../../../test/support/shared';
import { expectNear } from '../../../test/support/worlds';
import { executablePath, launchChromium } from '../../../test/support/chromium';
import { readSvg } from '../src';
import { thorough } from '../../../test/support/sizes';

const svg = (inside, attributes = 'width="200" height="100"') =>
  `<svg xmlns="http://www.w3.org/2000/svg" xmlns:xlink="http://www.w3.org/1999/xlink" ${attributes}>${inside}</svg>`;
const line = '<line x2="10"/>';
const endsOf = (text) =>
  readSvg(text).map((path) =>
    [0, path.length].flatMap((at) =>
      Object.values(path.pointAt(at)).map((value) => Math.round(value * 100) / 100 + 0),
    ),
  );

/** A shape's subpaths, together. */
function shapesOf(paths) {
  const shapes = [];
  for (const path of paths) {
    if (path.name.startsWith(`${shapes.at(-1)?.name}.`)) shapes.at(-1).length += path.length;
    else shapes.push({ name: path.name, start: path.pointAt(0), length: path.length });
  }
  return shapes;
}

it('names paths by id or label, one for each subpath, keeps hidden ones and leaves out the rest', () => {
  const inside = `<defs><path id="def" d="M0 0h5"/></defs><clipPath>${line}</clipPath><path d="M1 1z"/><rect width="0" height="5"/><text>x</text>
    <path id="é&amp;" display="none" d="M0 0h5zv3m1 1h1"/><path id="path7" inkscape:label="guide" d="M0 0h5"/><use id="copy" xlink:href="#def"/>${line}`;
  expect(readSvg(svg(inside)).map(({ name }) => name)).toEqual([
    'é&',
    'é&.2',
    'é&.3',
    'guide',
    'copy',
    'line6',
  ]);
});

it.each([
  ['width="1in" height="1in" viewBox="0 0 10 10"', [0, 0, 96, 0]],
  ['viewBox="-5 -5 10 10"', [5, 5, 15, 5]],
  ['width="100%" height="100%" viewBox="0 0 10 10"', [0, 0, 10, 0]],
  ['height="25.4mm" viewBox="0 0 20 10"', [0, 0, 96, 0]],
  ['width="200" height="100" viewBox="0 0 10 10"', [50, 0, 150, 0]],
  ['width="200" height="100" viewBox="0 0 10 10" preserveAspectRatio="xMinYMax slice"', [0, -100, 200, -100]],
  ['', [0, 0, 10, 0]],
])('sizes <svg %s> as a browser does', (attributes, ends) => {
  expect(endsOf(`\uFEFF\r\n<?xml version="1.0"?>${svg(line, attributes)}`)).toEqual([ends]);
});

it('applies use and symbol, and takes the entities that Illustrator declares', () => {
  const inside = `<symbol id="s" viewBox="0 0 10 10">${line}</symbol><g transform="scale(2)"><use href="#s" x="5" width="30" height="30" transform="rotate(90)"/></g>`;
  expect(endsOf(`<!DOCTYPE svg SYSTEM "absent.dtd" [<!ENTITY ns "x">]>${svg(inside, 'a="&ns;"')}`)).toEqual([
    [0, 10, 0, 70],
  ]);
});

it.each([
  ['<path d="M0 0L"/>', /:2:1 <path> has bad path data/],
  ['<g transform="spin(3)"/>', /transform that cannot be read/],
  ['<line x2="1" style="transform:rotate(3deg)"/>', /CSS/],
  ['<circle r="3furlongs"/>', /not a length/],
  ['<polygon points="1,2 3"/>', /pairs/],
  ['<g id="a"><use href="#a"/></g>', /never end/],
  ['<g>', /:2:4 is not well-formed/],
])('refuses %s with its cause', (inside, message) => {
  expectError('INVALID_DATA', () => readSvg(svg(`\n${inside}`)), message);
});

it('refuses deep nesting and a bomb of use', () => {
  for (const depth of [70, 100_000])
    expectError('LIMIT_EXCEEDED', () => readSvg(svg('<g>'.repeat(depth) + '</g>'.repeat(depth))), /64/);
  const levels = Array.from(
    { length: 20 },
    (_, i) => `<g id="g${i + 1}">${`<use href="#g${i}"/>`.repeat(9)}</g>`,
  );
  expectError(
    'LIMIT_EXCEEDED',
    () => readSvg(svg(`<defs><g id="g0"/>${levels.join('')}</defs><use href="#g20"/>`)),
    /<use>/,
  );
});

it.runIf(thorough && executablePath)(
  'puts every shape, command and transform where Chromium does',
  async () => {
    const shapes = [
      '<path d="M10 10h20v20H5V8l3 4L9 9c1 20 30 4 5 6s7 8 9 1C1 2 30 40 5 6S9 9 20 1q5 20 9 0t9 0Q3 30 8 8T40 40z"/>',
      '<path d="M10 10a30 12 25 1 0 20 15a3 3 0 0 1 40 0A20 30-40 1 1 50 60a20 20 0 0020 20a0 5 0 0 0 9 9"/>',
      '<rect x="5%" y="4" width="2cm" height="30" rx="8"/><rect width="20" height="30" rx="50" ry="4"/><rect x="3" width="9" height="9"/>',
      '<circle cx="20" cy="30" r="10%"/><ellipse cx="9" rx="30" ry="12"/><line x1="1" y1="2" x2="30" y2="9"/>',
      '<polyline points="1,1 20,5 3-9"/><polygon points="1 1 20 5 3 30"/>',
      '<svg x="10" width="50" height="80" viewBox="2 2 10 10"><circle r="5"/></svg>',
    ].join('');
    const text = svg(
      `${shapes}<g transform="translate(5) rotate(33 4,9),skewX(20)"><g transform="matrix(1 .2 -.3 2 4 5)scale(-1,.5) skewY(5)">${shapes}</g></g>`,
      'width="120mm" height="90mm" viewBox="-20 -20 200 100"',
    );
    const browser = await launchChromium();
    const page = await browser.newPage();
    await page.setContent(`<body style="margin:0">${text}`);
    const drawn = await page.evaluate(() =>
      [...document.querySelectorAll('path,rect,circle,ellipse,line,polyline,polygon')].map((shape) =>
        Array.from({ length: 4001 }, (_, i) =>
          shape.getPointAtLength((shape.getTotalLength() * i) / 4000).matrixTransform(shape.getScreenCTM()),
        ).map(({ x, y }) => ({ x, y })),
      ),
    );
    await browser.close();
    const paths = readSvg(text);
    expect(paths).toHaveLength(drawn.length);
    drawn.forEach((points, i) => {
      const along = points.map(
        (point, k) => k && Math.hypot(point.x - points[k - 1].x, point.y - points[k - 1].y),
      );
      const total = (count) => along.slice(0, count + 1).reduce((a, b) => a + b);
      expectNear(paths[i].pointAt(0), points[0], 0.05);
      expect(Math.abs(paths[i].length / total(4000) - 1)).toBeLessThan(0.002);
      // A third of the way shows that it also runs in the same direction.
      expectNear(paths[i].pointAt(total(1333)), points[1333], 0.002 * paths[i].length);
    });
  },
);

const folder = findShared('samples/svg');

describe.skipIf(!folder)('public files', () => {
  const read = (name) => readFileSync(`${folder}/${name}`, 'utf8');

  it('agree with Chromium within 0.2% and 0.05 px', () => {
    for (const [name, expected] of Object.entries(JSON.parse(read('expected.json')))) {
      const [file, index] = name.split('#');
      const shapes = shapesOf(
        readSvg(index ? svg(`<path d="${JSON.parse(read(file))[index].d}"/>`) : read(file)),
      );
      expect(shapes, name).toHaveLength(expected.length);
      expected.forEach(({ start: [x, y], length }, i) => {
        expectNear(shapes[i].start, { x, y }, 0.05);
        expect(Math.abs(shapes[i].length / length - 1), name).toBeLessThan(0.002);
      });
    }
  });
});
