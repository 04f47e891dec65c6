import { definePrefab, defineTag } from '@kinema/ecs-core';
import { Frozen, MotionStopped, Position, TimeScale, Velocity } from '@kinema/movement-core';
import { describe, expect, it } from 'vitest';
import { expectError } from '../../../test/support/errors';
import { expectAt, expectNear, record, run, worldWith } from '../../../test/support/worlds';
import {
  bulletML,
  BulletMLBullet,
  BulletMLEmitter,
  BulletMLFinished,
  BulletMLLabel,
  parseBulletML,
} from '../src';

const tag =
  (name) =>
  (inside = '', type) =>
    `<${name}${type ? ` type="${type}"` : ''}>${inside}</${name}>`;
const [dir, speed, wait, action, term] = ['direction', 'speed', 'wait', 'action', 'term'].map(tag);
const fire = (own = '', bullet = '') => `<fire>${own}<bullet>${bullet}</bullet></fire>`;
const repeat = (times, body) => `<repeat><times>${times}</times>${body}</repeat>`;
const turn = (value, type, frames = 1) =>
  `<changeDirection>${dir(value, type)}${term(frames)}</changeDirection>`;
const pace = (value, type, frames = 1) => `<changeSpeed>${speed(value, type)}${term(frames)}</changeSpeed>`;
const ref = (kind, label, ...params) =>
  `<${kind}Ref label="${label}">${params.map((param) => `<param>${param}</param>`).join('')}</${kind}Ref>`;
const doc = (top, rest = '', type = 'none') =>
  `<bulletml type="${type}"><action label="top">${top}</action>${rest}</bulletml>`;

/** The target is to the right, so `aim` is 90. */
function start(text, values = {}, { options, prefabs, seed } = {}) {
  const world = worldWith([bulletML(options)], { seed });
  const bullets = [];
  world.onAdd(BulletMLBullet, (e) => bullets.push(e));
  const target = world.spawn(Position({ x: 1e6 }));
  const e = world.spawn(
    Position(),
    BulletMLEmitter({ pattern: parseBulletML(text, { prefabs }), target, ...values }),
  );
  /** Each living bullet's direction and speed, in the pattern's units. */
  const shots = () =>
    bullets
      .filter((each) => world.isAlive(each))
      .map((each) => world.get(each, Velocity))
      .map(
        ({ dx, dy }) =>
          `${(Math.round((Math.atan2(dx, -dy) * 180) / Math.PI) + 360) % 360}@${Math.round(Math.hypot(dx, dy) / 0.6) / 100}`,
      )
      .join(' ');
  return { world, e, target, bullets, shots };
}

it.each([
  ['defaults', doc(fire()), '90@1'],
  [
    'direction types',
    doc(fire(dir(10)) + fire(dir(-10, 'absolute')) + fire(dir(30, 'sequence')) + fire(dir(725, 'relative'))),
    '100@1 350@1 20@1 5@1',
  ],
  ['arithmetic', doc(fire(speed('-(-2) + 7 % 4 * .5 - 1/4 + $rank*2'))), '90@4.25'],
  [
    'Q1: a repeat below 1 runs once',
    doc(repeat(0, action(fire())) + repeat(2.9, action(fire()))),
    '90@1 90@1 90@1',
  ],
  [
    'Q2, Q3: a first sequence drops its value',
    doc(fire(dir(5, 'sequence') + speed(5, 'sequence')).repeat(2)),
    '90@1 95@6',
  ],
  ['Q4: changeSpeed sets the last speed', doc(pace(3) + fire(speed(1, 'sequence'))), '90@4'],
  ['Q5: commands after vanish run that frame', doc(`<vanish/>${fire()}${wait(1)}${fire()}`), '90@1'],
  [
    'Q7: the bullet beats the fire',
    doc(fire(dir(10, 'absolute') + speed(2), dir(5, 'sequence') + speed(3))),
    '15@3',
  ],
  [
    'Q8: later children join a repeat',
    doc(repeat(2, action(fire()) + fire(speed(2)))),
    '90@1 90@2 90@1 90@2',
  ],
  [
    'Q10: a missing parameter is 1',
    doc(
      ref('action', 'a', 2),
      `<action label="a">${fire(speed('$1+$2'))}${ref('fire', 'f')}</action><fire label="f">${speed('$1')}<bullet/></fire>`,
    ),
    '90@3 90@1',
  ],
  [
    'Q11: a horizontal document is turned',
    doc(
      fire(dir(0, 'absolute') + speed(0), action(`<accel><horizontal>2</horizontal>${term(1)}</accel>`)) +
        fire(dir(0, 'absolute')),
      '',
      'horizontal',
    ),
    '0@2 270@1',
  ],
  [
    'Q12: changeDirection leaves the last direction',
    doc(fire() + turn(200, 'absolute') + fire(dir(1, 'sequence'))),
    '90@1 91@1',
  ],
  [
    'a call to an entry point comes back',
    doc(ref('action', 'top2') + fire(speed(2)), `<action label="top2">${fire()}</action>`),
    '90@1 90@2 90@1',
  ],
  [
    "a bullet's parameters",
    doc(
      `<fire>${ref('bullet', 'b', 4)}</fire>`,
      `<bullet label="b">${action(wait(2) + pace('$1', 'relative', 3) + turn(10, 'sequence', 3))}</bullet>`,
    ),
    '120@5',
  ],
])('plays %s', (_, text, expected) => {
  const { world, shots } = start(text);
  run(world, 0.2);
  expect(shots()).toBe(expected);
});

it('Q6: runs actions in turn, with a lost frame that the clock ignores; Q9: unwinds with one correction', () => {
  const lost = start(doc(fire('', action(wait(2)) + action(wait(2) + fire()))));
  const wound = start(
    doc(fire(dir(0, 'absolute'), action(turn(720, 'sequence') + wait(1) + turn(0, 'absolute', 4)))),
  );
  for (const { world } of [lost, wound]) run(world, 4 / 60);
  expect(wound.shots()).toBe('270@1');
  run(lost.world, 1 / 60);
  expect(lost.bullets).toHaveLength(1);
  run(lost.world, 1 / 60);
  expect(lost.bullets).toHaveLength(2);
});

const busy = doc(
  repeat(
    99,
    action(
      fire(
        dir('$rand*20+7', 'sequence') + speed(2),
        action(turn(90, 'relative', 20) + wait(25) + fire() + wait(3) + '<vanish/>'),
      ) +
        fire() +
        wait(4),
    ),
  ),
);
const picture = ({ world, bullets }) =>
  bullets.filter((e) => world.isAlive(e)).map((e) => world.get(e, Position));

describe('in time', () => {
  it('rests a newborn until the next frame, and moves it between frames', () => {
    const { world, bullets } = start(doc(fire(speed(3))));
    run(world, 0.1, 240, (t) => expectAt(world, bullets[0], 180 * Math.max(t - 1 / 60, 0), 0));
  });

  it.each([20, 50, 144])('is in the same place at %d Hz, slowed down or frozen', (hz) => {
    const [plain, other] = [0, 1].map(() => start(busy));
    other.world.onAdd(BulletMLBullet, (e) => other.world.add(e, TimeScale({ factor: 0.5 })));
    other.world.add(other.e, TimeScale({ factor: 0.5 }), Frozen({ duration: 0.33 }));
    run(plain.world, 1);
    run(other.world, 2.33, hz);
    const sorted = (each) =>
      picture(each).sort((a, b) => Math.round(a.x * 7 + a.y) - Math.round(b.x * 7 + b.y) || a.x - b.x);
    expect(sorted(other)).toHaveLength(sorted(plain).length);
    sorted(other).forEach((point, i) => expectNear(point, sorted(plain)[i]));
  });

  it('rolls back into a new world, on the other backend, and draws by the seed', () => {
    const { world } = start(busy);
    run(world, 0.71, 144);
    const copy = worldWith([bulletML()], { backend: 'js' });
    copy.restore(world.snapshot());
    for (const each of [world, copy]) run(each, 1, 144);
    expect(copy.checksum()).toBe(world.checksum());
    const [a, b] = [1, 2].map((seed) => start(busy, {}, { seed }));
    for (const each of [a, b]) run(each.world, 0.5);
    expect(picture(a)).not.toEqual(picture(b));
  });
});

describe('an emitter', () => {
  const moving = doc(pace(2) + wait(10) + fire(dir(0, 'relative')));

  it('stays put unless it is asked to move, and has a direction, a rotation and a scale', () => {
    const [still, mover] = [false, true].map((moves) =>
      start(moving, { moves, angle: 0, rotation: Math.PI / 2, scale: 3 }),
    );
    for (const { world } of [still, mover]) run(world, 1);
    expectAt(still.world, still.e, 0, 0, 0);
    expectAt(mover.world, mover.e, 0, 59 * 6);
    expect([still.shots(), mover.world.has(mover.e, BulletMLEmitter)]).toEqual(['180@3', false]);
  });

  it('repeats after its last wait, tells of each end, and aims where a dead target last was', () => {
    const { world, target, shots } = start(doc(fire() + wait(30)), { repeat: true });
    const ends = record(world, BulletMLFinished);
    run(world, 0.25);
    world.set(target, Position, { x: -50, y: 50 });
    world.destroy(target);
    run(world, 1);
    expect([shots(), ends.map(({ time }) => Math.round(time * 60))]).toEqual(['90@1 225@1 225@1', [31, 61]]);
  });

  it("gives a bullet its label, and the label's prefab", () => {
    const [Big, Small] = [defineTag('Big'), defineTag('Small')];
    const text = doc(`<fire><bullet label="big"/></fire>${fire()}`);
    const { world, bullets } = start(
      text,
      { prefab: definePrefab('small', Small) },
      { prefabs: { big: definePrefab('big', Big) } },
    );
    world.step(1 / 60);
    expect(
      bullets.map((e) => [world.get(e, BulletMLLabel)?.label, world.has(e, Big), world.has(e, Small)]),
    ).toEqual([
      ['big', true, false],
      [undefined, false, true],
    ]);
    expectError('INVALID_VALUE', () => parseBulletML(text, { prefabs: { bgi: definePrefab('p') } }), /"big"/);
  });
});

describe('a bad document', () => {
  it.each([
    [doc('\n <fier/>'), /p.xml:2:2 <fier> is not an element.*"fire"/],
    [doc(ref('action', 'tpo')), /names no <action>.*"top"/],
    [doc(fire(dir(1, 'aimed'))), /cannot have type "aimed"/],
    [doc('<fire/><repeat/>'), /needs a <bullet>[^]*needs a <action>/],
    ...['', '1 2', '1 +', 'alert(1)', '$rnk', '2 ** 3', '"1"', '1 < 2'].map((text) => [
      doc(wait(text.replace('<', '&lt;'))),
      /bad expression/,
    ]),
    ['<svg/>', /not BulletML/],
  ])('%s is refused at load', (text, message) => {
    expectError('INVALID_DATA', () => parseBulletML(text, { file: 'p.xml' }), message);
  });

  it.each([
    ['endless recursion', doc(ref('action', 'top'))],
    ['recursion that must come back', doc(ref('action', 'top') + wait(1))],
    ['a billion with no wait', doc(repeat(1e9, action(fire())))],
    ['a division by zero', doc(wait('1/0'))],
  ])('with %s is stopped and reported, and the world goes on', (_, text) => {
    const { world, e, bullets } = start(text);
    const stopped = record(world, MotionStopped);
    run(world, 0.1);
    expect([stopped.length, bullets.length, world.has(e, BulletMLEmitter)]).toEqual([1, 0, false]);
  });

  it('is not one that calls itself after a wait, or has a DOCTYPE and a byte order mark', () => {
    const { world, e } = start(
      `\uFEFF<!DOCTYPE bulletml SYSTEM "absent.dtd">${doc(wait(1) + ref('action', 'top'))}`,
    );
    world.step(200);
    expect(world.has(e, BulletMLEmitter)).toBe(true);
  });
});
