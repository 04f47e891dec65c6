import { Collider, Targeting, Touched } from '@kinema/collision';
import { defineComponent, definePlugin, definePrefab, entity, f32 } from '@kinema/ecs-core';
import { emitters, Shootable, Shot } from '@kinema/emitter';
import { readScene, spawnScene } from '@kinema/formats';
import { Facing, Frozen, Parent, Position, provideGuard, Velocity } from '@kinema/movement-core';
import { activeStatesOf, defineMachine, StateMachine, stateMachines } from '@kinema/movement-states';
import { Homing, steeringMovement } from '@kinema/movement-steering';
import { defineTileMap, setTile, terrain, TileMap } from '@kinema/terrain';
import { describe, expect, it } from 'vitest';
import { expectError, faultPaths } from '../../../test/support/errors';
import { record, run } from '../../../test/support/worlds';
import { hitWorld } from './reference';

function scene(...plugins) {
  const world = hitWorld({}, emitters(), steeringMovement(), stateMachines(), ...plugins);
  const enemy = (x, y, ...more) => world.spawn(Position({ x, y }), Collider({ layer: 'enemy' }), ...more);
  const picker = (values, ...more) =>
    world.spawn(Position(), Targeting({ layer: 'enemy', ...values }), ...more);
  return {
    world,
    enemy,
    picker,
    targetOf: (e, type = Targeting) => (world.step(1 / 60), world.get(e, type).target),
  };
}

describe('Targeting', () => {
  it('passes over what terrain hides, if it is asked to', () => {
    const { world, enemy, picker, targetOf } = scene(terrain());
    const wall = world.spawn(
      Position({ x: 20, y: -50 }),
      TileMap({ map: defineTileMap({ tileSize: 100, rows: ['#'] }) }),
    );
    const [hidden] = [130, 131, 132, 133, 134].map((x) => enemy(x, 0));
    const open = enemy(0, 300);
    const [blind, sighted] = [false, true].map((inSight) => picker({ inSight }));
    expect([targetOf(blind), targetOf(sighted)]).toEqual([hidden, open]);
    setTile(world, wall, 0, 0, '.');
    expect(targetOf(sighted)).toBe(hidden);
    setTile(world, wall, 0, 0, '#');
    world.destroy(open);
    expect(targetOf(sighted)).toBe(0);
  });

  it('keeps the nearest within range, through deaths and changes of layer', () => {
    const { world, enemy, picker, targetOf } = scene();
    const turret = picker({ within: 300 }, Facing({ toward: 'target' }));
    const [, second, first, third] = [enemy(301, 0), enemy(0, 200), enemy(-100, 0), enemy(0, -250)];
    expect(targetOf(turret, Facing)).toBe(first);
    world.destroy(first);
    expect(targetOf(turret, Facing)).toBe(second);
    expect(world.get(turret, Facing).angle).toBeCloseTo(Math.PI / 2);
    world.set(second, Collider, { layer: 'friend' });
    expect(targetOf(turret, Facing)).toBe(third);
    world.set(third, Position, { y: -301 });
    expect(targetOf(turret, Facing)).toBe(0);
  });

  it('does not flicker between two, but takes one that is clearly nearer', () => {
    const { world, enemy, picker, targetOf } = scene();
    const [turret, loyal] = [picker(), picker({ switchAt: 0 })];
    const [first, second] = [enemy(100, 0), enemy(-101, 0)];
    const chosen = [101, 99, 101, 81, 79, 99].map(
      (x) => (world.set(second, Position, { x: -x }), targetOf(turret)),
    );
    expect([chosen, targetOf(loyal)]).toEqual([[first, first, first, first, second, second], first]);
  });

  it("aims a gun's first shot, and steers a missile from its first tick", () => {
    const { world, enemy, picker } = scene();
    const target = enemy(0, 400);
    const missile = definePrefab(
      'missile',
      Velocity({ dx: 100 }),
      Homing({ turnRate: 3 }),
      Targeting({ layer: 'enemy' }),
    );
    picker({}, Shootable({ prefab: missile, interval: 9, aim: 'target' }));
    run(world, 0.1);
    const [shot] = world.view(Shot);
    expect([world.get(shot, Homing).target, world.get(shot, Velocity).dy]).toEqual([
      target,
      expect.closeTo(100),
    ]);
  });

  it("sets only the components that it is told to, the game's own too", () => {
    const Grudge = defineComponent('Grudge', { target: entity() });
    const { world, enemy, picker, targetOf } = scene(definePlugin({ name: 'game', components: [Grudge] }));
    const [target, e] = [enemy(9, 9), picker({ sets: 'Grudge' }, Grudge(), Facing())];
    expect([targetOf(e, Grudge), world.get(e, Facing).target]).toEqual([target, 0]);
  });

  it('can hold the fire of a gun that has no target, and refuses a misspelt component', () => {
    const { world, enemy, picker } = scene();
    picker({ activates: true }, Shootable({ prefab: definePrefab('shot'), interval: 0.21 }));
    const shotsAfter = () => (run(world, 1), world.view(Shot).size);
    expect(shotsAfter()).toBe(0);
    const target = enemy(9, 9);
    expect(shotsAfter()).toBe(5);
    world.destroy(target);
    expect(shotsAfter()).toBe(5);
    expectError('INVALID_VALUE', () => picker({ sets: 'Homming' }), /"Homing"/);
  });

  it('never picks itself or its child, and keeps its target while it is frozen', () => {
    const { world, enemy, picker, targetOf } = scene();
    const [e, first] = [picker({}, Collider({ layer: 'enemy' })), enemy(90, 0)];
    enemy(0, 0, Parent({ entity: e }));
    expect(targetOf(e)).toBe(first);
    world.add(e, Frozen());
    enemy(9, 0);
    expect(targetOf(e)).toBe(first);
  });
});

const stateOf = (world, e) => activeStatesOf(world, e).join();
const machineIn = (world, guard) =>
  defineMachine(
    { initial: 'calm', states: { calm: { always: { target: 'alert', guard } }, alert: {} } },
    { plugins: world.plugins },
  );

describe('guards', () => {
  it.each([
    ['touching', 10],
    [{ type: 'touching', params: { layer: 'enemy' } }, 10],
    [{ type: 'within', params: { layer: 'enemy', distance: 40 } }, 40],
    ['hasTarget', 70],
  ])('%j holds from %i px', (guard, distance) => {
    const { world, enemy, picker } = scene();
    const e = picker(
      { within: 70 },
      Collider({ radius: 10, hits: 'enemy' }),
      StateMachine({ machine: machineIn(world, guard) }),
    );
    const other = enemy(distance + 1, 0);
    run(world, 0.1);
    expect(stateOf(world, e)).toBe('calm');
    world.set(other, Position, { x: distance });
    world.step(1 / 60);
    expect(stateOf(world, e)).toBe('alert');
  });

  it('has its parameters checked', () => {
    const { world } = scene();
    expect(
      faultPaths(() => machineIn(world, { type: 'within', params: { layer: 'enemy', distance: -1 } })),
    ).toEqual(['states.calm.always.guard.params.distance']);
  });
});

describe("a game's own names", () => {
  const Own = defineComponent('Collider', { size: f32() });
  const game = definePlugin({
    name: 'game',
    components: [Own],
    provides: [provideGuard('touching', () => true)],
  });
  const load = (world, components) =>
    spawnScene(
      world,
      readScene(JSON.stringify({ entities: [{ count: 2, components: { Position: {}, ...components } }] }), {
        plugins: world.plugins,
      }),
    );

  it('win in a scene, where the whole name still gives the new one', () => {
    const { world } = scene(game);
    const touches = record(world, Touched);
    load(world, { Collider: { size: 3 }, 'kinema/Collider': { hits: 'default' } });
    world.step(1 / 60);
    expect([[...world.view(Own)].map((e) => world.get(e, Own).size), touches.length]).toEqual([[3, 3], 2]);
  });

  it('are not passed over in a scene that was read without them', () => {
    const { world } = scene(game);
    const read = readScene(
      JSON.stringify({ entities: [{ id: 'a', components: { Position: {}, Collider: {} } }] }),
    );
    expectError('COMPONENT_CONFLICT', () => spawnScene(world, read), /Give yours to readScene/);
    expect(world.view(Position).size).toBe(0);
  });

  it('leave the short name to Kinema where the game has none', () => {
    const { world } = scene();
    load(world, { Collider: { radius: 3 } });
    expect(world.view(Collider).size).toBe(2);
  });

  it("win among guards, and a saved machine keeps Kinema's when the game later takes the name", () => {
    const [{ world: before }, { world }] = [scene(), scene(game)];
    const old = before.spawn(Position(), StateMachine({ machine: machineIn(before, 'touching') }));
    world.restore(before.snapshot());
    const own = world.spawn(Position(), StateMachine({ machine: machineIn(world, 'touching') }));
    world.step(1 / 60);
    expect([stateOf(world, old), stateOf(world, own)]).toEqual(['calm', 'alert']);
  });
});
