import { afterEach, describe, expect, it, vi } from 'vitest';
import { expectError, expectRefused } from '../../../test/support/errors';
import { checkInvariants } from '../../../test/support/invariants';
import {
  bool,
  createRandom,
  createWorld,
  defineAttachment,
  defineComponent,
  defineEvent,
  defineKernel,
  definePlugin,
  defineResource,
  defineTag,
  entity,
  enumOf,
  f32,
  f64,
  hidden,
  i32,
  optional,
  required,
  slotOf,
  text,
  u32,
} from '../src';

const Health = defineComponent('Health', { points: f32(100, { min: 0 }), secret: hidden(f64(1)) });
const Enemy = defineTag('Enemy');
const Every = defineComponent('Every', {
  a: f32(1),
  b: f64(2),
  c: i32(-3),
  d: u32(4),
  e: bool(true),
  f: enumOf(['x', 'y'], 'y'),
  g: entity(),
  h: text('hi'),
  i: optional(f32()),
  j: optional(i32()),
  k: optional(bool()),
  l: optional(enumOf(['p', 'q'])),
  m: optional(text()),
});
const system = (run) => definePlugin({ name: 'test', systems: [{ name: 'test', run }] });

describe('entities', () => {
  it('never lets a stale handle name a live entity, past 32 bits too', () => {
    const world = createWorld();
    const stale = [];
    for (let i = 0; i < 3000; i++) {
      stale.push(world.spawn(Health()));
      world.destroy(stale.at(-1));
    }
    const live = world.spawn(Health());
    expect(live).toBeGreaterThan(2 ** 32);
    for (const handle of stale) world.destroy(handle);
    expect(stale.some((handle) => world.isAlive(handle) || world.has(handle, Health))).toBe(false);
    expect(world.isAlive(live)).toBe(true);
    expect([0, -1, NaN, 0.5, live + 0.5, undefined, `${live}`].some((bad) => world.isAlive(bad))).toBe(false);
  });

  it('retires a slot that has used up its generations', () => {
    const world = createWorld();
    const slot = slotOf(world.spawn());
    world.parts.entities.generations[slot] = 2 ** 31 - 1;
    const [last] = world.view();
    expect(Number.isSafeInteger(last)).toBe(true);
    world.destroy(last);
    expect(slotOf(world.spawn())).not.toBe(slot);
  });

  it('holds 4,000,000, and refuses one past its limit', () => {
    const world = createWorld();
    for (let i = 0; i < 2 ** 22 - 1; i++) world.spawn();
    expectError('LIMIT_EXCEEDED', () => world.spawn(Enemy), /4194303/);
    expect(world.view().size).toBe(2 ** 22 - 1);
    expect(world.view(Enemy).size).toBe(0);
  });

  it('tracks more than 32 components', () => {
    const world = createWorld();
    const many = Array.from({ length: 70 }, (_, i) => defineComponent(`C${i}`, { v: i32(i) }));
    const [a, b] = [0, 1].map(() => world.spawn(...many.map((type) => type())));
    world.destroy(a);
    checkInvariants(world);
    expect(many.map((type) => world.get(b, type).v)).toEqual(many.map((_, i) => i));
  });
});

describe('components', () => {
  it('stores every type of field, with defaults', () => {
    const world = createWorld();
    const e = world.spawn(Every());
    expect(world.get(e, Every)).toEqual({ a: 1, b: 2, c: -3, d: 4, e: true, f: 'y', g: 0, h: 'hi' });
    const values = {
      a: 0.5,
      b: 0.1,
      c: -(2 ** 31),
      d: 2 ** 32 - 1,
      e: false,
      f: 'x',
      g: 2 ** 40,
      h: 'é',
      i: 0,
      j: 0,
      k: false,
      l: 'q',
      m: '',
    };
    world.set(e, Every, values);
    expect(world.get(e, Every)).toEqual(values);
    world.set(e, Every, { a: undefined, i: undefined });
    expect(world.get(e, Every)).toEqual({ ...values, i: undefined });
    world.add(e, Every({ c: 9 }));
    expect(world.get(e, Every)).toMatchObject({ a: 1, c: 9 });
  });

  it('gives copies, and keeps hidden fields out of get and set', () => {
    const world = createWorld();
    const e = world.spawn(Health());
    world.get(e, Health).points = 1;
    expect(world.get(e, Health)).toStrictEqual({ points: 100 });
    expectRefused(world, 'UNKNOWN_FIELD', () => world.set(e, Health, { secret: 2 }));
  });

  it.each([
    [{ a: NaN }, /Every\.a must be a finite number \(got NaN\)/],
    [{ a: Infinity }, /finite/],
    [{ a: 1e39 }, /at most/],
    [{ b: '3' }, /must be a number \(got "3"\)/],
    [{ b: null }, /must be a number/],
    [{ c: 1.5 }, /whole number/],
    [{ d: -1 }, /at least 0/],
    [{ e: 1 }, /true or false/],
    [{ f: 'z' }, /x, y/],
    [{ g: -4 }, /an entity/],
    [{ h: 5 }, /a string/],
    [{ i: Infinity }, /finite/],
  ])('refuses %o and changes nothing', (bad, message) => {
    const world = createWorld();
    const e = world.spawn(Every());
    expectRefused(world, 'INVALID_VALUE', () => world.set(e, Every, { m: 'first', ...bad }), message);
    expectRefused(world, 'INVALID_VALUE', () => world.spawn(Enemy, Every(bad)), message);
  });

  it('refuses other mistakes, and changes nothing', () => {
    const world = createWorld();
    const [e, dead] = [world.spawn(Enemy), world.spawn()];
    const Needy = defineComponent('Needy', { n: required(f32()) }, { plugin: 'acme/needy' });
    world.destroy(dead);
    expectRefused(world, 'UNKNOWN_FIELD', () => Health({ piotns: 1 }), /Did you mean "points"/);
    expectRefused(world, 'INVALID_VALUE', () => Needy(), /Needy\.n is required/);
    expectRefused(world, 'INVALID_VALUE', () => Health(5), /object of fields/);
    expectRefused(world, 'INVALID_VALUE', () => world.add(e, Health), /call it/);
    expectRefused(world, 'INVALID_VALUE', () => world.add(e, Health(), undefined));
    expectRefused(world, 'INVALID_VALUE', () => world.has(e, undefined));
    expectRefused(world, 'MISSING_PLUGIN', () => world.add(e, Health(), Needy({ n: 1 })), /acme\/needy/);
    expectRefused(world, 'MISSING_COMPONENT', () => world.set(e, Health, { points: 1 }));
    expectRefused(world, 'DEAD_ENTITY', () => world.add(dead, Enemy));
    expectRefused(world, 'DEAD_ENTITY', () => world.set(dead, Health, {}));
    expectError('INVALID_DEFINITION', () => defineComponent('', {}));
    expectError('INVALID_DEFINITION', () => defineComponent('X', { x: 0 }), /such as f32/);
    expectError('INVALID_DEFINITION', () => defineComponent('X', { x: f32(NaN) }));
    expectError('INVALID_DEFINITION', () => defineComponent('X', { $x: f32() }));
  });

  it('knows a component by its name', () => {
    const world = createWorld();
    const e = world.spawn(Health({ points: 5 }));
    expect(world.get(e, defineComponent('Health', { secret: hidden(f64()), points: f32() }))).toEqual({
      points: 5,
    });
    expectRefused(
      world,
      'COMPONENT_CONFLICT',
      () => world.get(e, defineComponent('Health', { points: f64() })),
      /Health/,
    );
  });
});

describe.each(['simd', 'js'])('views on %s', (backend) => {
  it('loses no write when storage grows inside a loop', () => {
    const world = createWorld({ backend, capacity: 2 });
    const first = [world.spawn(Health(), Enemy), world.spawn(Health(), Enemy)];
    world.view(Enemy, Health).each((_, health) => {
      for (let i = 0; i < 30_000; i++) world.spawn(Health(), Enemy, Every());
      health.points = 7;
    });
    expect(first.map((e) => world.get(e, Health).points)).toEqual([7, 7]);
    expect(world.view(Health).size).toBe(60_002);
  });

  it('keeps a destroyed entity readable in its turn, and guards its rows', () => {
    const world = createWorld({ backend });
    world.spawn(Health({ points: 3 }), Every());
    let kept;
    world.view(Health, Every).each((e, health, every) => {
      expectError('INVALID_VALUE', () => (health.points = NaN));
      expectError('INVALID_VALUE', () => (every.b = undefined));
      expectError('INVALID_VALUE', () => (every.f = 'z'));
      expect(() => (health.pionts = 1)).toThrow(TypeError);
      every.f = 'x';
      world.destroy(e);
      expect([health.points, every.f]).toEqual([3, 'x']);
      expectError('DEAD_ENTITY', () => (health.points = 1));
      kept = health;
    });
    expectError('STALE_ACCESS', () => kept.points);
  });

  it('gives raw columns, with the rows to index them by', () => {
    const world = createWorld({ backend });
    const entities = [1, 2, 3].map((points) => world.spawn(Health({ points })));
    world.add(entities[2], Enemy);
    const view = world.view(Health, Enemy);
    view.columns(Health).points[view.rows(Health)[0]] *= 10;
    expect(entities.map((e) => world.get(e, Health).points)).toEqual([1, 2, 30]);
    expect([view.packed, world.view(Health).packed]).toEqual([false, true]);
    expectError('MISSING_COMPONENT', () => view.columns(Every));
    expectError('INVALID_VALUE', () => world.view(Health, Health));
  });

  it('gives an attachment itself', () => {
    const world = createWorld({ backend });
    const Sprite = defineAttachment('Sprite');
    const sprite = { x: 0 };
    const e = world.spawn(Sprite(sprite), Health());
    world.view(Sprite, Health).each((_, object, health) => (object.x = health.points));
    expect(world.get(e, Sprite)).toBe(sprite);
    expect(sprite.x).toBe(100);
  });
});

describe('steps, events and hooks', () => {
  const Ping = defineEvent('Ping');

  it('ignores a dt of 0, and refuses a bad one', () => {
    const run = vi.fn();
    const world = createWorld().use(system(run));
    const before = world.checksum();
    world.step(0);
    for (const dt of [-1, NaN, Infinity, '1', undefined]) expectError('INVALID_VALUE', () => world.step(dt));
    expect([run.mock.calls.length, world.checksum()]).toEqual([0, before]);
  });

  it('delivers events in order once the systems have run', () => {
    const log = [];
    const world = createWorld().use(system((w) => [w.emit(Ping, 1), w.emit(Ping, 2), log.push('ran')]));
    const off = world.on(Ping, (n) => [log.push(n), n === 1 && world.emit(Ping, 3)]);
    world.step(1);
    off();
    world.step(1);
    expect(log).toEqual(['ran', 1, 2, 3, 'ran']);
    expectError('INVALID_VALUE', () => world.on('Ping', () => {}));
    expectError('INVALID_VALUE', () => world.on(Ping));
  });

  it('finishes a step or a change when a callback throws', () => {
    const log = [];
    const boom = () => {
      throw new Error('boom');
    };
    const world = createWorld().use(
      definePlugin({
        name: 'p',
        systems: [
          { name: 'a', run: boom },
          { name: 'b', run: (w) => w.emit(Ping, 1) },
        ],
      }),
    );
    world.on(Ping, boom);
    world.on(Ping, (n) => log.push(n));
    expect(() => world.step(1)).toThrow('boom');
    expect([log, world.tick]).toEqual([[1], 1]);
    world.onAdd(Health, boom);
    world.onRemove(Health, boom);
    expect(() => world.spawn(Health(), Enemy)).toThrow('boom');
    const [e] = world.view(Health, Enemy);
    expect(() => world.destroy(e)).toThrow('boom');
    expect(world.view().size).toBe(0);
    checkInvariants(world);
  });

  it.each(['step', 'restore', 'snapshot', 'use'])('refuses %s from inside a step', (call) => {
    const world = createWorld().use(system((w) => w[call](1)));
    expectError('INSIDE_STEP', () => world.step(1));
  });

  it('tells a remove hook the cause, once, while the value can be read', () => {
    const world = createWorld();
    const log = [];
    const off = world.onRemove(Health, (e, cause) => {
      log.push([cause, world.get(e, Health).points]);
      if (cause === 'removed') world.remove(e, Health);
      if (cause === 'destroyed') world.destroy(e);
    });
    const e = world.spawn(Health({ points: 1 }));
    world.add(e, Health({ points: 2 }));
    world.remove(e, Health);
    world.add(e, Health({ points: 3 }));
    world.destroy(e);
    off();
    world.destroy(world.spawn(Health()));
    expect(log).toEqual([
      ['replaced', 1],
      ['removed', 2],
      ['destroyed', 3],
    ]);
  });
});

describe('worlds', () => {
  afterEach(() => vi.unstubAllGlobals());

  it('share nothing, and can be disposed', () => {
    const Score = defineResource('Score', { points: 0 });
    const [a, b] = [createWorld(), createWorld()];
    a.resource(Score).points++;
    a.spawn(Health());
    a.dispose();
    a.dispose();
    expect([b.resource(Score).points, b.view(Health).size]).toEqual([0, 0]);
    expectError('DISPOSED', () => a.spawn());
  });

  it("refuse two resources of one name, but take a copy, and an older version's snapshot", () => {
    const world = createWorld();
    world.resource(defineResource('Score', { points: 0 })).points = 7;
    expect(world.resource(defineResource('Score', { points: 0 }))).toEqual({ points: 7 });
    expectRefused(world, 'RESOURCE_CONFLICT', () => world.resource(defineResource('Score', { goals: 0 })));

    const newer = createWorld();
    const Score = defineResource('Score', { points: 100 });
    newer.resource(Score);
    newer.restore(world.snapshot());
    expect(newer.resource(Score)).toEqual({ points: 7 });
  });

  it('fall back to js only when asked to choose', () => {
    expect(createWorld().backend).toBe('simd');
    vi.stubGlobal('WebAssembly', undefined);
    expect(createWorld().backend).toBe('js');
    expectError('BACKEND_UNAVAILABLE', () => createWorld({ backend: 'simd' }));
  });

  it('refuse bad options', () => {
    for (const options of [{ backend: 'gpu' }, { seed: NaN }, { capacity: -1 }])
      expectError('INVALID_VALUE', () => createWorld(options));
    expectError('UNKNOWN_FIELD', () => createWorld({ sead: 1 }), /"seed"/);
  });

  it('refuse a kernel whose two forms do not match', () => {
    const empty = () => new Uint8Array([0, 97, 115, 109, 1, 0, 0, 0]);
    expectError('INVALID_DEFINITION', () =>
      createWorld().kernel(defineKernel({ wasm: empty, twin: { run() {} } })),
    );
  });

  it('stay whole when memory runs out', () => {
    const world = createWorld();
    world.parts.stores.heap.memory.grow = () => {
      throw new RangeError('full');
    };
    let spawned = 0;
    expectError(
      'LIMIT_EXCEEDED',
      () => {
        for (; ; spawned++) world.spawn(Health(), Every());
      },
      /out of memory/,
    );
    expect([world.view().size, world.view(Health).size, world.view(Every).size]).toEqual([
      spawned,
      spawned,
      spawned,
    ]);
    checkInvariants(world);
  });
});

describe('random', () => {
  const draw = (random, count = 5) => Array.from({ length: count }, () => random.next());

  it('depends on the seed and the stream alone', () => {
    const [a, b] = [createWorld({ seed: 1 }), createWorld({ seed: 1 })];
    draw(a.random('other'));
    expect(draw(a.random('x'))).toEqual(draw(b.random('x')));
    expect(draw(a.random('y'))).not.toEqual(draw(createWorld({ seed: 2 }).random('y')));
    expect(draw(a.random('p'))).not.toEqual(draw(a.random('q')));
  });

  it('refuses a bad name or bounds, and draws nothing', () => {
    const world = createWorld();
    expectRefused(world, 'INVALID_VALUE', () => world.random(3));
    expectRefused(world, 'INVALID_VALUE', () => world.random().range(5));
    for (const bounds of [[6], [5, 1], [0, 1.5]])
      expectRefused(world, 'INVALID_VALUE', () => world.random().integer(...bounds));
  });

  it('is uniform, by a chi-squared test on pairs', () => {
    const random = createRandom(5);
    const cells = new Array(100).fill(0);
    for (let i = 0; i < 100_000; i++) cells[random.integer(0, 9) * 10 + Math.floor(random.range(0, 10))]++;
    // With 99 degrees of freedom, 149 is the 0.1% point.
    expect(cells.reduce((sum, count) => sum + (count - 1000) ** 2 / 1000, 0)).toBeLessThan(149);
  });
});
