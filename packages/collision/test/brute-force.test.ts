// Worlds of every shape, changed at random, against a test of every pair.
import { Collider, kNearest, nearest, overlapping, raycast, shapeCast } from '@kinema/collision';
import { createWorld } from '@kinema/ecs-core';
import { Facing, Parent, Position, push, teleport, Velocity } from '@kinema/movement-core';
import { describe, expect, it } from 'vitest';
import { seeds } from '../../../test/support/sizes';
import { backends } from '../../../test/support/worlds';
import { listen } from './events';
import { anyShape, between, dot, figure, figureOf, hitWorld, touchesIn } from './reference';

/** Pixels. A pair that is closer than this to touching may go either way. */
const DOUBT = 1e-3;
const LAYERS = ['a', 'b', 'c'];

const pick = (r, list) => list[r.integer(0, list.length - 1)];
const anywhere = (r) => ({ x: r.range(-200, 200), y: r.range(-200, 200) });
const anyKind = (r) => ({ layer: pick(r, LAYERS), hits: LAYERS.filter(() => r.next() < 0.4).join(' ') });
const everyone = (world) => [...world.view(Collider, Position)].sort((a, b) => a - b);

function spawn(world, r, more = {}) {
  const values = [Position(anywhere(r)), Collider({ ...anyShape(r), ...anyKind(r), ...more })];
  if (r.next() < 0.7) values.push(Velocity({ dx: r.range(-400, 400), dy: r.range(-400, 400) }));
  if (r.next() < 0.5) values.push(Facing({ angle: r.range(-3, 3), spin: r.range(-4, 4) }));
  return world.spawn(...values);
}

function meddle(world, r, more) {
  const entity = pick(r, everyone(world));
  pick(r, [
    () => spawn(world, r, more),
    () => world.add(spawn(world, r, more), Parent({ entity, x: r.range(-40, 40), rotate: r.next() < 0.5 })),
    () => world.destroy(entity),
    () => world.remove(entity, Collider),
    () => teleport(world, entity, anywhere(r)),
    () => push(world, entity, r.range(-30, 30), r.range(-30, 30)),
    () => world.set(entity, Position, anywhere(r)),
    () => world.add(entity, Facing({ angle: r.range(-3, 3) })),
    () => world.set(entity, Collider, anyKind(r)),
    () => world.set(entity, Collider, { offsetX: 0, offsetY: 0, width: 0, height: 0, ...anyShape(r) }),
  ])();
}

function start(seed, backend, more = () => ({})) {
  const [world, r] = [hitWorld({ backend }), createWorld({ seed }).random('test')];
  for (let i = 0; i < 40 + 20 * (seed % 4); i++) spawn(world, r, more(r));
  return { world, r };
}

function expectRightTouches(world) {
  const found = new Set(touchesIn(world).map(String));
  const all = everyone(world).map((entity) => ({
    entity,
    ...world.get(entity, Collider),
    figure: figureOf(world, entity),
  }));
  const wrong = [];
  for (const a of all)
    for (const b of all) {
      const distance = a !== b && a.hits.includes(b.layer) ? between(a.figure, b.figure) : Infinity;
      if (found.delete(`${a.entity},${b.entity}`) ? distance > DOUBT : distance < -DOUBT)
        wrong.push([a, b, distance]);
    }
  expect(wrong).toEqual([]);
  expect([...found]).toEqual([]);
}

describe.each(backends)('on %s', (backend) => {
  it.each(seeds(4, 12, 200))(
    'finds the touches that every pair gives, and reports each once (%i)',
    (seed) => {
      const more = (r) => ({ swept: seed % 2 === 0 && r.next() < 0.4 });
      const { world, r } = start(seed, backend, more);
      const events = listen(world);
      const open = new Set();
      for (let tick = 0; tick < 25; tick++) {
        for (let i = 0; i < 4; i++) meddle(world, r, more(r));
        world.step(1 / 60);
        expectRightTouches(world);
        const order = (a, b) => a.moment - b.moment || a.entity - b.entity || a.other - b.other;
        expect(events).toEqual(events.toSorted(order));
        for (const { type, entity, other } of events.splice(0)) {
          const key = `${entity},${other}`;
          expect(open.has(key), `${type} ${key}`).toBe(type === 'parted');
          if (!open.delete(key)) open.add(key);
        }
        expect([...open].sort()).toEqual(touchesIn(world).map(String).sort());
      }
      expect(open.size).toBeGreaterThan(0);
    },
  );

  it.each(seeds(4, 12, 200))(
    'reports what swept shapes passed through, as fine steps find it (%i)',
    (seed) => {
      const [{ world }, { world: fine }] = [0, 1].map(() =>
        start(4 * seed, backend, () => ({ swept: true })),
      );
      const events = listen(world);
      const all = everyone(world);
      const asks = (a, b) => a !== b && world.get(a, Collider).hits.includes(world.get(b, Collider).layer);
      const pairs = all.flatMap((a) => all.filter((b) => asks(a, b)).map((b) => [a, b]));
      const [parts, first] = [30, new Map()];
      for (let part = 1; part <= parts; part++) {
        fine.step(0.25 / parts);
        const figures = new Map(all.map((entity) => [entity, figureOf(fine, entity)]));
        for (const [a, b] of pairs)
          if (!first.has(`${a},${b}`) && between(figures.get(a), figures.get(b)) < -0.5)
            first.set(`${a},${b}`, part / parts);
      }
      world.step(0.25);
      const touched = new Map(
        events.filter(({ type }) => type === 'touched').map((e) => [`${e.entity},${e.other}`, e]),
      );
      expect(first.size).toBeGreaterThan(0);
      for (const [key, moment] of first) expect(touched.get(key)?.moment, key).toBeLessThanOrEqual(moment);
      for (const { entity, other, moment, x, y } of [...touched.values()].slice(0, 25)) {
        const { world: then } = start(4 * seed, backend);
        then.step(0.25 * moment);
        for (const each of [entity, other])
          expect(between(figureOf(then, each), dot({ x, y }))).toBeLessThan(0.01);
      }
    },
  );

  it.each(seeds(4, 12, 200))(
    'answers queries as a look at every collider does, straight after each change (%i)',
    (seed) => {
      const { world, r } = start(seed, backend);
      const saved = world.snapshot();
      for (let round = 0; round < 60; round++) {
        if (round % 25 === 24) world.restore(saved);
        else if (round % 12 === 11) world.step(1 / 30);
        else meddle(world, r);
        const layer = pick(r, [undefined, 'a', 'b c']);
        const all = everyone(world).filter(
          (entity) => layer?.includes(world.get(entity, Collider).layer) ?? true,
        );
        const figures = new Map(all.map((entity) => [entity, figureOf(world, entity)]));
        const [from, to] = [anywhere(r), anywhere(r)];
        const { shape, radius, width, height } = anyShape(r);
        const size = { shape, radius, width, height, angle: r.range(-3, 3) };
        const gapAt = (entity, form, t) =>
          between(
            figures.get(entity),
            figure(form, { x: from.x + t * (to.x - from.x), y: from.y + t * (to.y - from.y), ...form }),
          );

        const found = overlapping(world, { ...from, ...size, layer });
        expect(found).toEqual(all.filter((e) => gapAt(e, size, 0) < (found.includes(e) ? DOUBT : -DOUBT)));

        const within = pick(r, [Infinity, 15, 60]);
        const away = (entity) => Math.max(gapAt(entity, {}, 0), 0);
        const near = kNearest(world, { ...from, layer, within, count: 5 });
        const distances = all
          .map(away)
          .filter((each) => each <= within)
          .sort((a, b) => a - b);
        expect(near.map(away)).toEqual(distances.slice(0, 5).map((each) => expect.closeTo(each, 3)));
        expect(nearest(world, { ...from, layer, within })).toBe(near[0] ?? 0);

        for (const [form, hit] of [
          [{}, raycast(world, from, to, { layer })],
          [size, shapeCast(world, from, to, { ...size, layer })],
        ]) {
          if (hit) expect(gapAt(hit.entity, form, hit.fraction + 1e-7)).toBeLessThan(DOUBT);
          if (hit) expect(between(figures.get(hit.entity), dot(hit))).toBeLessThan(DOUBT);
          for (let t = 0; t < (hit?.fraction ?? 1) - 1e-4; t += 1 / 16)
            expect(all.filter((entity) => gapAt(entity, form, t) < -DOUBT)).toEqual([]);
        }
      }
    },
  );
});

it.each(seeds(3, 10, 100))('gives the same events on either backend, and after any restore (%i)', (seed) => {
  const more = (r) => ({ swept: r.next() < 0.3, hitsLeft: pick(r, [Infinity, Infinity, 1, 4]) });
  const { world } = start(seed, 'simd', more);
  const [events, copy] = [listen(world), hitWorld({ backend: 'js' })];
  const copied = listen(copy);
  for (let tick = 0; tick < 30; tick++) {
    if (tick % 7 === 0) copy.restore(world.snapshot());
    if (tick % 3 === 0) nearest(copy, { x: 0, y: 0 });
    for (const each of [world, copy]) {
      meddle(each, each.random('meddling'), more(each.random('meddling')));
      each.step(1 / 30);
    }
    expect(copied).toEqual(events);
    expect(copy.checksum()).toBe(world.checksum());
  }
  expect(events.length).toBeGreaterThan(20);
});
