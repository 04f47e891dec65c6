import { bulletML, BulletMLEmitter, parseBulletML } from '@kinema/bulletml';
import { Collider, Touched } from '@kinema/collision';
import { definePlugin, definePrefab } from '@kinema/ecs-core';
import { emitters, Shootable } from '@kinema/emitter';
import {
  Bounds,
  bounds,
  Facing,
  Lifetime,
  Parent,
  Position,
  push,
  Stage,
  teleport,
  Velocity,
} from '@kinema/movement-core';
import { describe, expect, it } from 'vitest';
import { backends, rates, run } from '../../../test/support/worlds';
import { briefly, listen } from './events';
import { hitWorld, touchesIn } from './reference';

const bullet = { radius: 2, layer: 'shot', hits: 'enemy', swept: true };

describe.each(backends)('on %s', (backend) => {
  function scene(...plugins) {
    const world = hitWorld({ backend }, bounds(), emitters(), ...plugins);
    const enemy = (x, y, ...more) =>
      world.spawn(Position({ x, y }), Collider({ radius: 8, layer: 'enemy' }), ...more);
    const shoot = (dx, values, ...more) =>
      world.spawn(Position(), Velocity({ dx }), Collider({ ...bullet, ...values }), ...more);
    return { world, enemy, shoot, events: listen(world) };
  }

  it('reports what it passed through, in order of the moments', () => {
    const { world, enemy, shoot, events } = scene();
    const [far, near] = [enemy(700, 0), enemy(300, 6)];
    const shot = shoot(1000);
    shoot(1000, { swept: false });
    world.step(1);
    const at = (type, other, x) => ({ type, entity: shot, other, moment: expect.closeTo(x / 1000, 6) });
    expect(events).toMatchObject([
      at('touched', near, 292),
      at('parted', near, 308),
      at('touched', far, 690),
      at('parted', far, 710),
    ]);
    expect(events[0]).toMatchObject({
      x: expect.closeTo(293.6),
      y: expect.closeTo(1.2),
      normalX: expect.closeTo(-0.8),
      normalY: expect.closeTo(-0.6),
    });
    expect(touchesIn(world)).toEqual([]);
  });

  it('stops at its first hit, which is the nearest', () => {
    const { world, enemy, shoot, events } = scene();
    const [, near] = [enemy(700, 0), enemy(300, 0)];
    const shot = shoot(1000, { hitsLeft: 1 });
    world.step(1);
    expect(briefly(events)).toEqual([
      ['touched', shot, near],
      ['parted', shot, near],
    ]);
  });

  it("goes by both entities' travel", () => {
    const { world, enemy, shoot, events } = scene();
    const crossing = enemy(500, -500, Velocity({ dy: 1000 }));
    // These two are on the shot's line at the start or the end, but never with it.
    enemy(500, 0, Velocity({ dy: 1000 }));
    enemy(500, -1000, Velocity({ dy: 1000 }));
    const shot = shoot(1000);
    world.step(1);
    expect(briefly(events)).toEqual([
      ['touched', shot, crossing],
      ['parted', shot, crossing],
    ]);
  });

  it('is met by one that is not swept itself', () => {
    const { world, shoot, events } = scene();
    const sensor = world.spawn(
      Position({ x: 400 }),
      Collider({ shape: 'box', width: 1, height: 50, hits: 'shot' }),
    );
    const shot = shoot(1000, { hits: '' });
    world.step(1);
    expect(events[0]).toMatchObject({ entity: sensor, other: shot, moment: expect.closeTo(0.3975, 5) });
  });

  it.each([...rates, 7])('hits at the same time at %i Hz', (hz) => {
    const { world, enemy, shoot } = scene();
    enemy(1000, 0, Velocity({ dx: -300 }));
    shoot(1700);
    const times = [];
    world.on(Touched, ({ moment }) => times.push(world.time - (1 - moment) / hz));
    run(world, 1, hz);
    expect(times).toEqual([expect.closeTo(990 / 2000, 5)]);
  });

  it.each(rates)('hits at point blank, from the muzzle, at %i Hz', (hz) => {
    const { world, enemy, events } = scene();
    const target = enemy(15, 0);
    enemy(-15, 0);
    const prefab = definePrefab('shot', Velocity({ dx: 9000 }), Collider(bullet));
    world.spawn(Position(), Shootable({ prefab, interval: 0.113, aim: 'fixed', volleys: 8 }));
    run(world, 1.2, hz);
    expect(events.map(({ type, other }) => [type, other])).toEqual(
      Array(8)
        .fill([
          ['touched', target],
          ['parted', target],
        ])
        .flat(),
    );
    for (const { x } of events.filter(({ type }) => type === 'touched')) expect(x).toBeCloseTo(7, 2);
  });

  it('reports a new shot that ends its first tick in an enemy only once', () => {
    const { world, enemy, events } = scene();
    enemy(0, 0);
    const prefab = definePrefab('shot', Velocity({ dx: 1 }), Collider(bullet));
    world.spawn(Position(), Shootable({ prefab, interval: 0.01, aim: 'fixed', volleys: 3 }));
    run(world, 0.5);
    expect([events.map(({ type }) => type), touchesIn(world).length]).toEqual([Array(3).fill('touched'), 3]);
  });

  it.each(['itself', 'its parent'])('takes a laser through its arc when %s turns', (who) => {
    const { world, enemy, events } = scene();
    const beam = { ...bullet, shape: 'capsule', width: 400 };
    const turning = [Position(), Facing({ spin: 4 })];
    if (who === 'itself') world.spawn(...turning, Collider({ ...beam, offsetX: 200 }));
    else world.spawn(Parent({ entity: world.spawn(...turning), x: 200, rotate: true }), Collider(beam));
    world.step(0);
    const at = (angle, radius) => enemy(radius * Math.cos(angle), radius * Math.sin(angle));
    const [late, early] = [at(3.5, 390), at(1, 100), at(2, 415), at(5, 200)];
    world.step(1);
    expect(events.filter(({ type }) => type === 'touched')).toMatchObject([
      { other: early, moment: expect.closeTo((1 - Math.asin(10 / 100)) / 4, 4) },
      { other: late, moment: expect.closeTo((3.5 - Math.asin(10 / 390)) / 4, 4) },
    ]);
  });

  const within = (stage, run) => definePlugin({ name: 'game', systems: [{ name: 'meddle', stage, run }] });
  const shotIn = (world) => [...world.view(Velocity)][0];

  it.each([
    ['a teleport between steps', undefined, (world) => teleport(world, shotIn(world), { x: 400, y: 0 })],
    ['a set between steps', undefined, (world) => world.set(shotIn(world), Position, { x: 400 })],
    ['an early teleport', Stage.control - 1, (world) => teleport(world, shotIn(world), { x: 400, y: 0 })],
    ['a portal', Stage.resolve, (world) => world.set(shotIn(world), Position, { x: 400 })],
  ])('sweeps nothing across %s', (_, stage, jump) => {
    const { world, enemy, shoot, events } = scene(...(stage ? [within(stage, jump)] : []));
    enemy(200, 0);
    const there = enemy(405, 0);
    const shot = shoot(60);
    if (!stage) world.step(1 / 60);
    if (!stage) jump(world);
    world.step(1 / 60);
    expect(briefly(events)).toEqual([['touched', shot, there]]);
  });

  it.each([Stage.control - 1, Stage.resolve])('sweeps along a push at %i', (stage) => {
    const { world, enemy, shoot, events } = scene(
      within(stage, (world) => push(world, shotIn(world), 400, 0)),
    );
    const [passed, shot] = [enemy(200, 0), shoot(0)];
    world.step(1 / 60);
    expect(briefly(events)).toEqual([
      ['touched', shot, passed],
      ['parted', shot, passed],
    ]);
  });

  it('sweeps nothing across a wrap, and all that comes before and after', () => {
    const { world, enemy, shoot, events } = scene();
    enemy(-200, 0);
    const [before, after] = [enemy(380, 0), enemy(-330, 0)];
    shoot(3000, {}, Bounds({ left: -400, right: 400, top: -9, bottom: 9, mode: 'wrap' }));
    run(world, 0.17, 100);
    expect(events.filter(({ type }) => type === 'touched').map(({ other }) => other)).toEqual([
      before,
      after,
    ]);
  });

  const touched = (events) => events.filter(({ type }) => type === 'touched').map(({ other }) => other);

  it('hits what lies just inside the edge where a wrap brings it in', () => {
    const { world, enemy, shoot, events } = scene();
    const [inside] = [enemy(-385, 0), enemy(-200, 0)];
    shoot(500, {}, Bounds({ left: -400, right: 400, top: -9, bottom: 9, mode: 'wrap' }));
    world.step(1);
    expect(touched(events)).toEqual([inside]);
  });

  it('follows a bounce', () => {
    const { world, enemy, shoot, events } = scene();
    const [out, back] = [enemy(150, 150), enemy(150, 250), enemy(0, 200), enemy(250, 250)];
    const shot = shoot(400, {}, Bounds({ left: -900, right: 200, top: -900, bottom: 900, mode: 'bounce' }));
    world.set(shot, Velocity, { dy: 400 });
    world.step(1);
    expect(touched(events)).toEqual([out, back]);
    expect(events[2].moment).toBeCloseTo((250 - 10 / Math.SQRT2) / 400, 5);
  });

  it.each([...rates, 7])('has the range that its Lifetime gives it at %i Hz', (hz) => {
    const { world, enemy, shoot, events } = scene();
    const [near] = [enemy(118, 0), enemy(122, 0)];
    shoot(6000, {}, Lifetime({ duration: 110 / 6000 }));
    run(world, 0.5, hz);
    expect(touched(events)).toEqual([near]);
  });

  it.each(rates)('hits until its BulletML vanishes, at %i Hz', (hz) => {
    const { world, enemy, events } = scene(bulletML());
    const [near] = [enemy(0, 68), enemy(0, 115)];
    const pattern =
      parseBulletML(`<bulletml><action label="top"><fire><direction type="absolute">180</direction><speed>20</speed>
      <bullet><action><wait>4</wait><vanish/></action></bullet></fire></action></bulletml>`);
    world.spawn(Position(), BulletMLEmitter({ pattern, prefab: definePrefab('shot', Collider(bullet)) }));
    run(world, 0.5, hz);
    expect([touched(events), world.view(Collider).size]).toEqual([[near], 2]);
  });

  it('hits what it passes in the tick in which it leaves its bounds', () => {
    const { world, enemy, shoot, events } = scene();
    const last = enemy(380, 0);
    const shot = shoot(1000, {}, Bounds({ left: -400, right: 400, top: -9, bottom: 9, mode: 'destroy' }));
    world.step(1);
    expect([events[0].other, world.isAlive(shot)]).toEqual([last, false]);
  });
});
