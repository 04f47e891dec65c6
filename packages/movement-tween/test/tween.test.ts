import { defineComponent, f32 } from '@kinema/ecs-core';
import { Bounds, bounds, easingNames, Facing, Frozen, TimeScale } from '@kinema/movement-core';
import { cancelTween, isTweening, tween } from '@kinema/movement-tween';
import { gsap } from 'gsap';
import { describe, expect, it } from 'vitest';
import { backends, rates, run, worldWith } from '../../../test/support/worlds';
import { Look, stage } from './stage';

// GSAP bends its expo by over half a percent to meet 0 and 1, so that one is held to the usual formula.
const expo = {
  easeInExpo: (t) => 2 ** (10 * t - 10),
  easeOutExpo: (t) => 1 - 2 ** (-10 * t),
  easeInOutExpo: (t) => (t < 0.5 ? 2 ** (20 * t - 11) : 1 - 2 ** (9 - 20 * t)),
};

describe.each(backends)('on %s', (backend) => {
  it('gives each easing as GSAP does', () => {
    const { world, look } = stage([], backend);
    const all = easingNames.map(() => world.spawn(Look({ size: 10 })));
    const theirs = easingNames.map((ease, i) => {
      tween(world, all[i], Look, { size: 110 }, { duration: 1, ease });
      const [, form, family] = /^ease(InOut|In|Out)(.*)/.exec(ease) ?? [];
      const more = { InOutBack: `(${1.70158 * 1.525})` }[form + family] ?? '';
      return gsap.parseEase(
        form ? `${family.toLowerCase()}.${form[0].toLowerCase()}${form.slice(1)}${more}` : 'none',
      );
    });
    run(world, 48 / 49, 49, (time) =>
      easingNames.forEach((ease, i) => {
        expect(look(all[i]).size, ease).toBeCloseTo(10 + 100 * (expo[ease] ?? theirs[i])(time), 9);
      }),
    );
    world.step(1 / 49);
    expect(all.map((each) => look(each).size)).toEqual(all.map(() => 110));
  });

  it.each([...rates, 3])('delays, repeats and comes back alike at %i Hz', (hz) => {
    const { world, e, look, ends } = stage([], backend);
    const id = tween(
      world,
      e,
      Look,
      { size: 100 },
      { duration: 0.13, delay: 0.21, repeat: 6, yoyo: true, ease: 'easeInQuad' },
    );
    run(world, 1.4, hz, (time) => {
      const laps = Math.min(Math.max(time - 0.21, 0) / 0.13, 7);
      expect(look().size).toBeCloseTo(100 * (1 - Math.abs((laps % 2) - 1)) ** 2, 8);
    });
    expect(ends).toMatchObject([{ entity: e, id, component: 'Look' }]);
    expect(ends[0].time).toBeCloseTo(Math.ceil(1.12 * hz) / hz, 9);
  });

  it('goes on from a snapshot in a fresh world, which has never met the component', () => {
    const { world, e } = stage([], backend);
    const first = tween(world, e, Look, { size: 9, alpha: 0 }, { duration: 1, ease: 'easeOutElastic' });
    tween(world, e, Look, { score: 50 }, { duration: 1, after: first });
    run(world, 0.3);
    const other = worldWith(world.plugins, { backend: backends.find((each) => each !== backend) });
    other.restore(world.snapshot());
    for (const each of [world, other]) run(each, 1.2);
    expect(other.checksum()).toBe(world.checksum());
    expect(other.get(e, Look)).toMatchObject({ size: 9, alpha: 0, score: 25 });
  });
});

it.each(rates)('loses no time in a sequence or a stagger at %i Hz', (hz) => {
  const { world, e, look } = stage();
  const row = [0, 1, 2].map(() => world.spawn(Look()));
  let after = tween(world, e, Look, { size: 10 }, { duration: 0.123 });
  after = tween(world, e, Look, { size: 30 }, { duration: 0.011, after });
  after = tween(world, row, Look, { size: 100 }, { duration: 1, after, stagger: 0.07 });
  tween(world, e, Look, { size: 100 }, { duration: 1, after, relative: true });
  run(world, 1, hz);
  row.forEach((each, i) => expect(look(each).size).toBeCloseTo(100 * (1 - 0.134 - 0.07 * i), 8));
  run(world, 0.5, hz);
  expect(look().size).toBeCloseTo(30 + 100 * (1.5 - 1.274), 8);
});

it('lets a later tween take over one field with no jump, and drops what was to follow', () => {
  const { world, e, look, ends } = stage();
  const first = tween(world, e, Look, { size: 100, score: 100 }, { duration: 1 });
  const second = tween(world, e, Look, { size: 0 }, { duration: 1, delay: 0.505 });
  tween(world, e, Look, { size: 500 }, { duration: 1, after: second });
  run(world, 1.005);
  expect(look()).toMatchObject({ size: expect.closeTo(25.25, 8), score: 100 });
  const third = tween(world, e, Look, { size: 7 }, { duration: 0.1 });
  run(world, 3);
  expect([look().size, ends.map(({ id }) => id)]).toEqual([7, [first, third]]);
});

it('gives a whole stagger its first values at once, and turns all the way from a `from`', () => {
  const { world, e, look } = stage();
  const other = world.spawn(Look());
  const id = tween(
    world,
    [e, other],
    Look,
    { alpha: 1, turn: 6 },
    { duration: 1, stagger: 1, from: { alpha: 0, turn: 0 } },
  );
  run(world, 0.5);
  expect([look().turn, look(other).alpha]).toEqual([expect.closeTo(3, 9), 0]);
  expect(() => cancelTween(world, id)).toThrow('Expected one entity');
});

it('can be cancelled, by id, by component or all at once', () => {
  const { world, e, look, ends } = stage();
  const id = tween(world, e, Look, { size: 100 }, { duration: 1 });
  tween(world, e, Look, { turn: 1 }, { duration: 1, after: id });
  tween(world, e, Look, { score: 100 }, { duration: 1 });
  run(world, 0.5);
  expect([cancelTween(world, e, id), cancelTween(world, e, id), cancelTween(world, e, Facing)]).toEqual([
    true,
    false,
    false,
  ]);
  run(world, 0.25);
  expect([isTweening(world, e, Look), cancelTween(world, e), isTweening(world, e)]).toEqual([
    true,
    true,
    false,
  ]);
  run(world, 2);
  expect([look(), ends]).toMatchObject([{ size: expect.closeTo(50, 9), score: 75, turn: 0 }, []]);
  expect(world.components().filter((type) => world.has(e, type))).toEqual([Look]);
});

it('turns a direction the short way round, but not a rate or an amount', () => {
  const { world, e, look } = stage();
  world.add(e, Look({ turn: 3 }), Facing());
  tween(world, e, Look, { turn: -3 }, { duration: 1 });
  tween(world, e, Facing, { spin: 10 }, { duration: 1 });
  run(world, 0.5);
  expect([look().turn, world.get(e, Facing).spin]).toEqual([
    expect.closeTo(Math.PI, 9),
    expect.closeTo(5, 9),
  ]);
  run(world, 0.5);
  expect(look().turn).toBe(-3);
  tween(world, e, Look, { turn: 8 }, { duration: 1, relative: true });
  run(world, 0.5);
  expect(look().turn).toBeCloseTo(1, 9);
});

it.each(backends)("runs on the entity's clock, or on the world's if asked, on %s", (backend) => {
  const { world, e, look } = stage([], backend);
  world.add(e, Frozen({ duration: 0.31 }), TimeScale({ factor: 0.5 }));
  tween(world, e, Look, { size: 100 }, { duration: 1 });
  tween(world, e, Look, { alpha: 0 }, { duration: 1, clock: 'world', delay: 0.1 });
  run(world, 0.6);
  expect(look()).toMatchObject({ size: expect.closeTo(14.5, 8), alpha: expect.closeTo(0.5, 6) });
});

it.each(backends)("clamps an overshoot to the field's limits, on %s", (backend) => {
  const { world, e, look } = stage([], backend);
  const seen = [];
  tween(world, e, Look, { alpha: 1 }, { duration: 1, from: { alpha: 0 }, ease: 'easeInOutBack' });
  run(world, 1, 60, () => seen.push(look().alpha));
  expect([Math.min(...seen), seen[10], Math.max(...seen), seen[50]]).toEqual([0, 0, 1, 1]);
});

it('ends with its entity, and with its component even if that is put back at once', () => {
  const { world, e, look, ends } = stage();
  const [dead, replaced] = [world.spawn(Look()), world.spawn(Look())];
  tween(world, [e, dead, replaced], Look, { size: 100 }, { duration: 1 });
  run(world, 0.5);
  world.destroy(dead);
  const heir = world.spawn(Look());
  world.remove(e, Look);
  for (const each of [e, replaced]) world.add(each, Look());
  run(world, 1);
  expect([[e, heir, replaced].map((each) => look(each).size), ends]).toEqual([[0, 0, 0], []]);
});

it("writes through a component's hooks, and stops at one that refuses", () => {
  const Volume = defineComponent('Volume', { level: f32() });
  const heard = [];
  const check = (_, __, { level }) => expect(level, 'too loud').toBeLessThan(7);
  const hooks = [{ component: Volume, check, onSet: (_, __, ___, given) => heard.push(given) }];
  const { world } = stage([{ name: 'audio', hooks }]);
  const speaker = world.spawn(Volume());
  tween(world, speaker, Volume, { level: 8 }, { duration: 1 });
  run(world, 0.75, 4);
  expect(() => world.step(0.25)).toThrow('too loud');
  world.step(0.25);
  expect(heard).toEqual([{ level: 2 }, { level: 4 }, { level: 6 }]);
});

it('sets the fields of a component with a rule across them together', () => {
  const { world } = stage([bounds()]);
  const box = world.spawn(Bounds({ left: 0, right: 1 }));
  tween(world, box, Bounds, { left: 100, right: 101 }, { duration: 1 });
  run(world, 0.5, 4);
  expect(world.get(box, Bounds)).toMatchObject({ left: 50, right: 51 });
});

it.each([
  [{ alpah: 0 }, { duration: 1 }, /no number field "alpah".*"alpha"/],
  [{ label: 0 }, { duration: 1 }, /no number field "label"/],
  [{ alpha: 2 }, { duration: 1 }, /Look.alpha must be at most 1/],
  [{}, { duration: 1 }, /some of its number fields/],
  [{ size: 1 }, undefined, /duration is required/],
  [{ size: 1 }, { duration: 1, ease: 'easeOutBak' }, /"easeOutBack"/],
  [{ size: 1 }, { duration: 1, dealy: 1 }, /"delay"/],
  [{ size: 1 }, { duration: 0, repeat: Infinity }, /above 0 in a tween that repeats for ever/],
  [{ size: 1 }, { duration: 1, after: 0.5 }, /after takes the id/],
  [{ size: 1 }, { duration: 1, repeat: 0.5 }, /whole number/],
  [{ size: 1 }, { duration: 1, from: { alpha: 0 } }, /"alpha" in from/],
])('refuses %j with %j, and starts nothing', (values, options, message) => {
  const { world, e } = stage();
  const before = world.checksum();
  expect(() => tween(world, e, Look, values, options)).toThrow(message);
  expect(world.checksum()).toBe(before);
});

it('says what is missing: the plugin, the entity, the component or a value', () => {
  const { world, e } = stage();
  const bare = worldWith([]);
  const once = { duration: 1 };
  expect(() => tween(bare, bare.spawn(Look()), Look, { size: 1 }, once)).toThrow('world.use(tweens())');
  expect(() => tween(world, 99, Look, { size: 1 }, once)).toThrow('not alive');
  expect(() => tween(world, e, Facing, { angle: 1 }, once)).toThrow('has no Facing');
  expect(() => tween(world, world.spawn(Facing()), Facing, { turnRate: 1 }, once)).toThrow('no finite value');
  expect(() => tween(world, e, Look(), { size: 1 }, once)).toThrow('not called');
});
