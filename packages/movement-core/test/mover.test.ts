import { definePrefab } from '@kinema/ecs-core';
import { linearMovement } from '@kinema/movement-linear';
import { sineMovement, Wave } from '@kinema/movement-sine';
import { beforeAll, expect, it, vi } from 'vitest';
import { expectError } from '../../../test/support/errors';
import { expectNear } from '../../../test/support/worlds';
import { createMover, Facing, Lifetime, lifetimes, Velocity } from '../src';
import { Object3D, Vector3 } from 'three';

let Container, Sprite;
beforeAll(async () => {
  // PixiJS reads this when it loads, and Node 20 has none.
  vi.stubGlobal('navigator', { userAgent: '' });
  ({ Container, Sprite } = await import('pixi.js'));
});

const plugins = [linearMovement(), sineMovement(), lifetimes()];

it('moves and turns a real Pixi sprite, and takes up a position that the game sets', () => {
  const mover = createMover({ plugins });
  const layer = new Container({ x: 1000 });
  const sprite = layer.addChild(new Sprite({ x: 10, y: 20 }));
  mover.move(
    sprite,
    Velocity({ dy: 100 }),
    Wave({ amplitude: 5, frequency: Math.PI / 2 }),
    Facing({ toward: 'velocity' }),
  );
  mover.advance(1);
  expectNear(sprite.getGlobalPosition(), { x: 1005, y: 120 });
  expect(sprite.rotation).toBeCloseTo(Math.PI / 2);
  sprite.y = 0;
  mover.move(sprite, Velocity({ dy: 50 }));
  mover.advance(1);
  expectNear(sprite, { x: 10, y: 50 });
});

it('lets go of a sprite that is destroyed, released or out of life', () => {
  const gone = [];
  const mover = createMover({ plugins, onGone: (sprite) => [gone.push(sprite), sprite.destroy()] });
  const [destroyed, released, mortal] = [0, 1, 2].map(() => new Sprite());
  for (const sprite of [destroyed, released, mortal])
    mover.move(sprite, Velocity({ dx: 1 }), Lifetime({ duration: 1 }));
  destroyed.destroy();
  mover.release(released);
  mover.advance(2);
  expect([gone.length, gone[0] === mortal, released.x, mover.world.view().size]).toEqual([1, true, 0, 0]);
  expectError('INVALID_VALUE', () => mover.move(destroyed));
  expectError('INVALID_VALUE', () => mover.move({ x: NaN, y: 0 }), /Position\.x/);
});

it("takes a prefab's motions", () => {
  const sprite = { x: 5, y: 0 };
  const mover = createMover({ plugins: [linearMovement()] });
  mover.move(sprite, definePrefab('dart', Velocity({ dx: 10 })));
  mover.advance(1);
  expect(sprite.x).toBe(15);
});

it('moves a slow object that rounds its own position', () => {
  let x = 0;
  const sprite = {
    y: 0,
    get x() {
      return x;
    },
    set x(value) {
      x = Math.round(value);
    },
  };
  const mover = createMover({ plugins: [linearMovement()] });
  mover.move(sprite, Velocity({ dx: 20 }));
  for (let frame = 0; frame < 60; frame++) mover.advance(1 / 60);
  expect(sprite.x).toBe(20);
});

it('moves an object after its world has been restored', () => {
  const mover = createMover({ plugins: [linearMovement()] });
  const [early, sprite] = [mover.world.snapshot(), { x: 0, y: 0 }];
  mover.move(sprite, Velocity({ dx: 10 }));
  mover.world.restore(early);
  mover.move(sprite, Velocity({ dx: 60 }));
  mover.advance(0.05);
  expect(sprite.x).toBeCloseTo(3);
});

it('moves a real Three.js object in its plane, and turns it about z', () => {
  const mover = createMover({ plugins });
  const mesh = new Object3D();
  mesh.position.set(1, 2, 3);
  mover.move(mesh, Velocity({ dy: 10 }), Facing({ toward: 'velocity' }));
  mover.advance(1);
  expect(mesh.position.toArray()).toEqual([1, 12, 3]);
  expectNear(new Vector3(1, 0, 0).applyQuaternion(mesh.quaternion), { x: 0, y: 1 });
});

it('keeps an object whose own scene is 0', () => {
  const mover = createMover({ plugins });
  const actor = { x: 0, y: 0, scene: 0 };
  mover.move(actor, Velocity({ dx: 10 }));
  mover.advance(1);
  expect(actor.x).toBe(10);
});

it('spins a sprite from the rotation that it has, and from one that the game sets', () => {
  const mover = createMover({ plugins });
  const sprite = new Sprite({ rotation: 1 });
  mover.move(sprite, Facing({ spin: 0.5 }));
  mover.advance(1);
  expect(sprite.rotation).toBeCloseTo(1.5);
  sprite.rotation = -1;
  mover.advance(1);
  expect(sprite.rotation).toBeCloseTo(-0.5);
});
