// Each pair of shapes, against Rapier's answers.
import Rapier from '@dimforge/rapier2d-simd-compat';
import { Collider, shapeCast } from '@kinema/collision';
import { Facing, Position } from '@kinema/movement-core';
import { beforeAll, describe, expect, it } from 'vitest';
import { sized } from '../../../test/support/sizes';
import { listen } from './events';
import { between, dot, figureOf, hitWorld } from './reference';

const SHAPES = ['circle', 'box', 'capsule'];

beforeAll(() => Rapier.init());

function draw(r, shape, spread) {
  const [a, b] = [r.range(2, 20), r.range(2, 20)];
  const [size, theirs] = {
    circle: () => [{ radius: a }, new Rapier.Ball(a)],
    box: () => [{ width: 2 * a, height: 2 * b }, new Rapier.Cuboid(a, b)],
    // Rapier's capsules stand upright.
    capsule: () => [{ radius: b, height: 2 * (a + b) }, new Rapier.Capsule(a, b)],
  }[shape]();
  const at = { x: Math.fround(r.range(-spread, spread)), y: Math.fround(r.range(-spread, spread)) };
  return { size: { shape, ...size }, theirs, at, angle: Math.fround(r.range(-3, 3)) };
}

const spawn = (world, { size, at, angle }, more) =>
  world.spawn(Position(at), Facing({ angle }), Collider({ ...size, ...more }));

describe.each(SHAPES.flatMap((first) => SHAPES.map((second) => [first, second])))(
  'a %s and a %s',
  (first, second) => {
    it('touch when Rapier says so, with its normal, at a point in both', () => {
      const world = hitWorld();
      const [r, events] = [world.random('test'), listen(world)];
      let compared = 0;
      for (let round = 0; round < sized(400, 3000); round++) {
        const [a, b] = [draw(r, first, 30), draw(r, second, 30)];
        const both = [spawn(world, a, { hits: 'b' }), spawn(world, b, { layer: 'b' })];
        world.step(1 / 60);
        const touch = events.splice(0).find(({ type }) => type === 'touched');
        const contact = a.theirs.contactShape(a.at, a.angle, b.theirs, b.at, b.angle, 1000);
        if (Math.abs(contact.distance) > 0.01) expect(touch !== undefined).toBe(contact.distance < 0);
        for (const each of touch ? both : [])
          expect(between(figureOf(world, each), dot(touch))).toBeLessThan(1e-3);
        if (touch && contact.distance > -2) {
          // Rapier refines a curved outline's normal by rounds, so it is a little off.
          expect(touch.normalX * contact.normal2.x + touch.normalY * contact.normal2.y).toBeGreaterThan(0.99);
          compared++;
        }
        world.destroyMany(both);
      }
      expect(compared).toBeGreaterThan(3);
    });

    it("meet in a cast where Rapier's distance first comes to 0", () => {
      const world = hitWorld();
      const r = world.random('test');
      let compared = 0;
      for (let round = 0; round < sized(200, 2000); round++) {
        const [a, b] = [draw(r, first, 40), draw(r, second, 40)];
        const target = spawn(world, b);
        const [from, way] = [
          { x: a.at.x - 200, y: a.at.y },
          { x: 400, y: r.range(-80, 80) },
        ];
        const hit = shapeCast(
          world,
          from,
          { x: from.x + way.x, y: from.y + way.y },
          { ...a.size, angle: a.angle },
        );
        // Rapier's own cast now and then misses a plain hit, so this asks for its distances along the way.
        const contactAt = (t) =>
          a.theirs.contactShape(
            { x: from.x + way.x * t, y: from.y + way.y * t },
            a.angle,
            b.theirs,
            b.at,
            b.angle,
            1000,
          );
        for (let t = 0; t < (hit?.fraction ?? 1) - 0.001; t += 0.02)
          expect(contactAt(t)?.distance ?? 0).toBeGreaterThan(-0.02);
        const contact = hit && contactAt(hit.fraction - 0.0001);
        if (contact && ++compared) expect(Math.abs(contact.distance)).toBeLessThan(0.06);
        world.destroy(target);
      }
      expect(compared).toBeGreaterThan(20);
    });
  },
);
