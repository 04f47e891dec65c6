import type { Outline } from '@kinema/collision';
import type { Point } from '@kinema/movement-core';
import { shapesOf } from './plot-maps';
import { roundStep, type Picture } from './tracks';

const [WIDTH, HEIGHT] = [900, 600];
const AREA = { left: 64, top: 44, width: 630, height: 510 };
const COLORS = [
  '#1f6fd6',
  '#d9480f',
  '#2b8a3e',
  '#9c36b5',
  '#c2255c',
  '#0b8793',
  '#a87900',
  '#5f3dc4',
  '#5c940d',
  '#862e2e',
  '#364fc7',
  '#495057',
];
const OTHERS = '#9aa5b8';
/** With more tracks than this, time marks have no numbers, which would hide the picture. */
const MOST_LABELLED = 3;

/** A name as XML text, without the characters that XML cannot hold. */
const escape = (text: string): string =>
  text
    .replace(/[\p{Cc}\p{Cs}\ufffe\uffff]/gu, '\ufffd')
    .replace(/[<>&"']/g, (each) => `&#${each.charCodeAt(0)};`);
const shorten = (text: string, length: number): string =>
  [...text].length > length ? `${[...text].slice(0, length - 1).join('')}…` : text;
const number = (value: number): string => String(Number(value.toPrecision(10)));
const label = (x: number, y: number, text: string, more = ''): string =>
  `<text x="${x.toFixed(1)}" y="${y.toFixed(1)}" ${more}>${escape(text)}</text>`;

/** Two corners of the upright box round an outline. */
const cornersOf = ({ x, y, width, height, angle }: Outline): Point[] => {
  const [cos, sin] = [Math.abs(Math.cos(angle)), Math.abs(Math.sin(angle))];
  return [-0.5, 0.5].map((half) => ({
    x: x + half * (width * cos + height * sin),
    y: y + half * (width * sin + height * cos),
  }));
};

function shapeOf({ width, height, radius, angle }: Outline, at: Point, scale: number, color: string): string {
  const [x, y, w, h, r] = [-width / 2, -height / 2, width, height, radius].map((size) =>
    (size * scale).toFixed(1),
  );
  const transform = `translate(${at.x.toFixed(1)} ${at.y.toFixed(1)}) rotate(${((angle * 180) / Math.PI).toFixed(2)})`;
  return `<rect x="${x}" y="${y}" width="${w}" height="${h}" rx="${r}" transform="${transform}" fill="${color}" fill-opacity="0.07" stroke="${color}" stroke-width="0.7"/>`;
}

/** One scale for both axes, so that shapes are true. y grows down, as on screen. */
function fitView({ tracks, maps }: Picture): { scale: number; left: number; top: number } {
  let [left, top, right, bottom] = [Infinity, Infinity, -Infinity, -Infinity];
  const areas = maps.map(({ x, y, grid: { map } }) => ({
    points: [
      { x, y },
      { x: x + map.columns * map.tileWidth, y: y + map.rows * map.tileHeight },
    ],
    marks: [],
  }));
  for (const { points, marks } of [...tracks, ...areas]) {
    for (const { x, y } of [
      ...points,
      ...marks.flatMap(({ outline }) => (outline ? cornersOf(outline) : [])),
    ])
      [left, top, right, bottom] = [
        Math.min(left, x),
        Math.min(top, y),
        Math.max(right, x),
        Math.max(bottom, y),
      ];
  }
  if (left > right) [left, top, right, bottom] = [0, 0, 0, 0];
  const least = Math.max(1, 1e-6 * Math.abs(left), 1e-6 * Math.abs(top));
  const scale =
    Math.min(AREA.width / Math.max(right - left, least), AREA.height / Math.max(bottom - top, least)) / 1.12;
  return {
    scale,
    left: (left + right - AREA.width / scale) / 2,
    top: (top + bottom - AREA.height / scale) / 2,
  };
}

/** An SVG picture of trajectories, with axes, time marks and a legend. */
export function plotOf(title: string, picture: Picture): string {
  const { tracks, markEvery, omitted, maps } = picture;
  const { scale, left, top } = fitView(picture);
  const place = ({ x, y }: Point): Point => ({
    x: AREA.left + (x - left) * scale,
    y: AREA.top + (y - top) * scale,
  });
  const [right, bottom] = [AREA.left + AREA.width, AREA.top + AREA.height];
  const parts = [
    `<rect width="${WIDTH}" height="${HEIGHT}" fill="#fff"/>`,
    label(AREA.left, 28, shorten(title, 70), 'font-size="16" font-weight="bold"'),
  ];

  const step = roundStep(AREA.width / scale, 9);
  for (let i = Math.ceil(left / step); i * step <= left + AREA.width / scale; i++) {
    const { x } = place({ x: i * step, y: 0 });
    parts.push(
      `<path d="M${x.toFixed(1)} ${AREA.top}V${bottom}" stroke="#e6e9ef"/>`,
      label(x, bottom + 16, number(i * step), 'text-anchor="middle"'),
    );
  }
  for (let i = Math.ceil(top / step); i * step <= top + AREA.height / scale; i++) {
    const { y } = place({ x: 0, y: i * step });
    parts.push(
      `<path d="M${AREA.left} ${y.toFixed(1)}H${right}" stroke="#e6e9ef"/>`,
      label(AREA.left - 6, y + 4, number(i * step), 'text-anchor="end"'),
    );
  }
  parts.push(
    `<rect x="${AREA.left}" y="${AREA.top}" width="${AREA.width}" height="${AREA.height}" fill="none" stroke="#6b7488"/>`,
  );
  parts.push(
    label((AREA.left + right) / 2, bottom + 36, 'x (px)', 'text-anchor="middle"'),
    label(-(AREA.top + bottom) / 2, 16, 'y (px)', 'transform="rotate(-90)" text-anchor="middle"'),
  );

  parts.push(...maps.flatMap((map) => shapesOf(map, place(map), scale)));
  const listed = tracks.filter(({ named }) => named).slice(0, COLORS.length);
  for (const track of [...tracks.filter((each) => !listed.includes(each)), ...listed]) {
    const color = COLORS[listed.indexOf(track)];
    // A point on the straight line between its neighbours adds nothing, and most of a bullet's are.
    const points = track.points.map(place).reduce<Point[]>((kept, point) => {
      const [a, b] = [kept.at(-2), kept.at(-1)];
      const straight =
        a &&
        b &&
        Math.abs((b.x - a.x) * (point.y - b.y) - (b.y - a.y) * (point.x - b.x)) <=
          1e-4 * ((b.x - a.x) * (point.x - b.x) + (b.y - a.y) * (point.y - b.y));
      kept[kept.length - (straight ? 1 : 0)] = point;
      return kept;
    }, []);
    parts.push(
      `<polyline points="${points.map(({ x, y }) => `${x.toFixed(1)},${y.toFixed(1)}`).join(' ')}" fill="none" stroke="${color ?? OTHERS}" stroke-width="${color ? 1.8 : 0.7}" stroke-linejoin="round"/>`,
    );
    const numbered: Point[] = [];
    for (const mark of track.marks) {
      const at = place(mark);
      if (mark.outline) parts.push(shapeOf(mark.outline, place(mark.outline), scale, color ?? OTHERS));
      parts.push(
        `<circle cx="${at.x.toFixed(1)}" cy="${at.y.toFixed(1)}" r="${color ? 3 : 1.2}" fill="${color ?? OTHERS}"/>`,
      );
      if (
        !color ||
        listed.length > MOST_LABELLED ||
        numbered.some(({ x, y }) => Math.abs(x - at.x) < 26 && Math.abs(y - at.y) < 12)
      )
        continue;
      numbered.push(at);
      parts.push(label(at.x + 6, at.y - 6, `${Number(mark.time.toFixed(3))} s`, `fill="${color}"`));
    }
  }

  const others = tracks.length - listed.length;
  const legend = [
    ...listed.map((track, i) => [shorten(track.label, 22), COLORS[i]]),
    ...(others > 0 ? [[`${omitted ? 'the first ' : ''}${others} more`, OTHERS]] : []),
  ];
  legend.forEach(([text, color], i) =>
    parts.push(
      `<path d="M${right + 18} ${AREA.top + 8 + i * 20}h20" stroke="${color}" stroke-width="3"/>`,
      label(right + 44, AREA.top + 12 + i * 20, text),
    ),
  );
  parts.push(label(right + 18, AREA.top + 22 + legend.length * 20, `● every ${number(markEvery)} s`));
  return `<svg xmlns="http://www.w3.org/2000/svg" width="${WIDTH}" height="${HEIGHT}" viewBox="0 0 ${WIDTH} ${HEIGHT}" font-family="sans-serif" font-size="12" fill="#222b3a">\n${parts.join('\n')}\n</svg>\n`;
}
