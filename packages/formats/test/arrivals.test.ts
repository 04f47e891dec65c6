import { createWorld, definePlugin, prefabKind } from '@kinema/ecs-core';
import { pathKind } from '@kinema/movement-bezier';
import { Position } from '@kinema/movement-core';
import { scriptKind } from '@kinema/movement-script';
import { Orbit, Trail } from '@kinema/movement-steering';
import { expect, it } from 'vitest';
import { expectError } from '../../../test/support/errors';
import { thorough } from '../../../test/support/sizes';
import { expectAt, run, worldWith } from '../../../test/support/worlds';
import { readScene, spawnScene } from '../src';

const sceneOf = (data) => readScene(JSON.stringify(data));
function spawned(data) {
  const world = createWorld();
  return { world, ids: spawnScene(world, sceneOf(data)) };
}

it.each([
  [Orbit, { center: 'ship', radius: 30, angle: '180deg', turnRate: 0 }],
  [Trail, { leader: 'ship', spacing: 30 }],
])('lets a pod wait for the ship that it is to follow (%#)', (type, fields) => {
  const { world, ids } = spawned({
    entities: [
      { id: 'pod', components: { Position: {}, [type.name]: fields } },
      { id: 'ship', at: 1, components: { Position: { x: 50 }, Velocity: { dx: 50 } } },
    ],
  });
  run(world, 4);
  expect(world.has(ids.get('pod'), type)).toBe(true);
  expectAt(world, ids.get('pod'), 170, 0);
});

it('lets an entity arrive after what its Bounds is relative to has died', () => {
  const { world, ids } = spawned({
    entities: [
      { id: 'camera', components: { Position: {}, Lifetime: { duration: 0.5 } } },
      {
        id: 'late',
        at: 1,
        components: { Position: { x: 5 }, Bounds: { left: -9, right: 9, relativeTo: 'camera' } },
      },
    ],
  });
  run(world, 2);
  expect(world.get(ids.get('late'), Position)).toEqual({ x: 5, y: 0 });
});

it('spawns a scene from a system, and names a plugin that would have had to be installed', () => {
  const scene = sceneOf({ entities: [{ at: 1, components: { Position: {}, Polar: { speed: 5 } } }] });
  const waves = definePlugin({
    name: 'waves',
    systems: [{ name: 'wave', run: (world) => void (world.tick || spawnScene(world, scene)) }],
  });
  const world = worldWith([...scene.plugins, waves]);
  run(world, 2);
  expect(world.view(Position).size).toBe(1);
  expectError('INSIDE_STEP', () => worldWith([waves]).step(1), /scene\.plugins before the step/);
});

it('finds each of the assets that share a name by its kind', () => {
  const { world } = spawned({
    scripts: { boss: { commands: [{ type: 'wait', duration: 1 }] } },
    prefabs: { boss: { Position: { x: 1 }, MovementScript: { script: 'boss' } } },
    entities: [{ id: 'boss', at: 1, prefab: 'boss', components: { Position: { x: 2 } } }],
  });
  expect(world.asset('boss', scriptKind).kind).toBe(scriptKind.name);
  expect(world.get(world.spawn(world.asset('boss', prefabKind)), Position).x).toBe(1);
});

it.runIf(thorough)("frees a level's assets when it is spawned and destroyed again and again", () => {
  const scene = sceneOf({
    prefabs: { missile: { Velocity: {}, Homing: { target: 'hero', turnRate: 1 } } },
    entities: [{ id: 'hero', components: { Position: {} } }, { prefab: 'missile' }],
  });
  const world = createWorld();
  for (let i = 0; i < 2000; i++) {
    spawnScene(world, scene);
    world.destroyMany(world.view());
  }
  expect(world.assets.length).toBeLessThan(5);
});

it('reverses a path by name', () => {
  const points = [0, 30].map((x) => ({ x, y: 7 }));
  const { world } = spawned({ paths: { back: { reverse: 'out' }, out: { curve: 'lines', points } } });
  expect(world.asset('back', pathKind).pointAt(10).x).toBeCloseTo(20);
});
