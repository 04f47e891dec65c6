import { definePrefab, resume, suspend } from '@kinema/ecs-core';
import { emitters, Shootable, Shot } from '@kinema/emitter';
import { readScene, spawnScene } from '@kinema/formats';
import { createMover, Facing, MotionStopped, Position } from '@kinema/movement-core';
import { defineScript, MovementScript, scriptedMovement } from '@kinema/movement-script';
import { defineTween, springObject, Tween, TweenEnded, tweenObject, tweens } from '@kinema/movement-tween';
import { describe, expect, it } from 'vitest';
import { expectAt, rates, record, run, worldWith } from '../../../test/support/worlds';
import { Look, stage } from './stage';

const context = { plugins: [tweens()], components: [Look] };
const grow = defineTween({ component: 'Look', to: { size: 100 }, duration: 1 }, context);

it.each(rates)("a scene's tweens and a script's lose no time at %i Hz, and go on after a restore", (hz) => {
  const text = JSON.stringify({
    tweens: {
      enter: {
        steps: [
          { component: 'Position', to: { y: 50 }, duration: 0.111 },
          { component: 'Look', to: { turn: '90deg' }, spring: true, frequency: 90, together: true },
          { component: 'Look', to: { size: 100 }, duration: 2 },
        ],
      },
      hop: { component: 'Position', to: { x: 100 }, duration: 0.207 },
    },
    scripts: {
      act: {
        commands: [
          { type: 'moveBy', x: 10, duration: 0.103 },
          { type: 'tween', tween: 'hop' },
          { type: 'moveBy', x: 100, duration: 1 },
        ],
      },
    },
    entities: [
      { id: 'late', at: 0.013, components: { Look: {}, Tween: { tween: 'enter' } } },
      { id: 'actor', components: { Position: {}, MovementScript: { script: 'act' } } },
    ],
  });
  const first = worldWith([]);
  const ids = spawnScene(first, readScene(text, { components: [Look] }));
  const world = worldWith(first.plugins);
  world.restore(first.snapshot());
  run(world, 0.2, hz);
  expectAt(world, ids.get('actor'), 10 + (90 * 0.097) / 0.207, 0, 1e-3);
  run(world, 0.8, hz);
  expectAt(world, ids.get('actor'), 169, 0, 1e-3);
  expectAt(world, ids.get('late'), 0, 50, 0);
  expect(world.get(ids.get('late'), Look)).toMatchObject({
    size: expect.closeTo(43.8, 8),
    turn: Math.PI / 2,
  });
});

it("a shot's tween catches up with the moment that it was fired", () => {
  const { world, look } = stage([emitters()]);
  const prefab = definePrefab('shot', Look(), Tween({ tween: grow }));
  world.spawn(Position(), Shootable({ prefab, interval: 0.07, aim: 'fixed' }));
  run(world, 0.5, 20);
  const sizes = [...world.view(Shot)].map((each) => look(each).size).sort((a, b) => a - b);
  expect(sizes.length).toBeGreaterThan(5);
  sizes.slice(1).forEach((size, i) => expect(size - sizes[i]).toBeCloseTo(7, 6));
});

it('removing a Tween stops it, and setting one starts it anew', () => {
  const { world, e, look } = stage();
  world.add(e, Tween({ tween: grow }));
  run(world, 0.5);
  world.set(e, Tween, { delay: 0.25 });
  run(world, 0.75);
  world.remove(e, Tween);
  run(world, 1);
  expect(look().size).toBeCloseTo(75, 8);
});

it('a suspended Tween goes on where it was, and a finished one stays so', () => {
  const { world } = stage();
  const step = { component: 'Position', relative: true, duration: 1 };
  const tween = defineTween({
    steps: [
      { ...step, to: { x: 100 } },
      { ...step, to: { x: 10, y: 50 } },
    ],
  });
  const e = world.spawn(Tween({ tween }));
  for (const [x, y] of [
    [75, 0],
    [105, 25],
    [110, 50],
    [110, 50],
  ]) {
    run(world, 0.75);
    suspend(world, e, Tween);
    run(world, 1);
    expectAt(world, e, x, y, 1e-4);
    resume(world, e, Tween);
  }
});

it('names a component that the entity lacks', () => {
  const { world } = stage([scriptedMovement()]);
  const stops = record(world, MotionStopped);
  expect(() => world.spawn(Tween({ tween: grow }))).toThrow('has no Look');
  world.spawn(
    MovementScript({ script: defineScript({ commands: [{ type: 'tween', tween: grow }] }, context) }),
  );
  world.step(0.1);
  expect(stops[0].message).toContain('tweens Look');
});

it.each([
  [{ component: 'Lok', to: {}, duration: 1 }, /component names no known component.*"Look"/],
  [{ component: 'Look', to: { alpah: 1 }, duration: 1 }, /to.alpah is not a known key.*"alpha"/],
  [{ component: 'Look', to: { alpha: 3 }, duration: 1 }, /to.alpha must be at most 1/],
  [{ steps: [{ component: 'Look', to: { size: 3 } }] }, /steps\[0\].duration is required/],
  [
    { steps: [-1, 0].map((repeat) => ({ component: 'Look', to: { size: 3 }, duration: 1, repeat })) },
    /steps\[1\] would never begin/,
  ],
])('reports the fault in %j', (data, message) => expect(() => defineTween(data, context)).toThrow(message));

describe("a mover's sprite", () => {
  const staged = () => ({
    mover: createMover({ plugins: [tweens()] }),
    sprite: { x: 0, y: 0, rotation: 0, alpha: 1, scale: { x: 1, y: 1 } },
  });

  it('has its own properties tweened, from what the game last set, and rolled back', () => {
    const { mover, sprite } = staged();
    tweenObject(mover, sprite, { alpha: 0, 'scale.x': 3, x: 10, rotation: 8 }, { duration: 1 });
    mover.advance(0.5);
    const saved = mover.world.snapshot();
    mover.advance(0.5);
    mover.world.restore(saved);
    expect(sprite).toEqual({ x: 5, y: 0, rotation: 4, alpha: 0.5, scale: { x: 2, y: 1 } });
    for (const seconds of [0.5, 0.1]) mover.advance(seconds);
    sprite.alpha = 0.8;
    tweenObject(mover, sprite, { alpha: 0 }, { duration: 1 });
    mover.advance(0.5);
    expect(sprite.alpha).toBe(0.4);
  });

  it('turns by its Facing, and is left alone once it is destroyed', () => {
    const { mover, sprite } = staged();
    mover.move(sprite, Facing());
    springObject(mover, sprite, { rotation: 1, alpha: 0 });
    mover.advance(0.1);
    expect(sprite.rotation).toBeCloseTo(1 - 2.5 * Math.exp(-1.5), 9);
    Object.assign(sprite, { destroyed: true, scale: null, alpha: 9 });
    mover.advance(0.1);
    expect(sprite.alpha).toBe(9);
  });

  it('is at its goal when the end is heard, and keeps what a handler then gives it', () => {
    const { mover, sprite } = staged();
    const seen = [];
    mover.world.on(TweenEnded, () => (sprite.x = -seen.push(sprite.x)));
    tweenObject(mover, sprite, { x: 300, alpha: 0 }, { duration: 0.5 });
    for (let i = 0; i < 4; i++) mover.advance(0.25);
    expect([seen, sprite.x]).toEqual([[300], -1]);
  });

  it('must have the property', () => {
    const { mover, sprite } = staged();
    expect(() => tweenObject(mover, sprite, { 'skew.x': 1 }, { duration: 1 })).toThrow(
      'skew.x must be a number',
    );
  });
});
