import { createRandom, definePrefab } from '@kinema/ecs-core';
import {
  advanceEntity,
  Bounds,
  Frozen,
  Parent,
  Position,
  push,
  teleport,
  Velocity,
} from '@kinema/movement-core';
import { Acceleration } from '@kinema/movement-linear';
import { defineTileMap, setTile, terrain, tileAt, TileMap } from '@kinema/terrain';
import { describe, expect, it } from 'vitest';
import { gap, run } from '../../../test/support/worlds';
import { network } from './match';
import { components, Marked, Npc, Secret, zone } from './zone';

/** A packet that says nothing is no longer than this. */
const EMPTY = 28;

it('sends every kind of field, and nothing that was not listed', () => {
  const { server, client, replica, seen, connect } = zone();
  const loot = definePrefab('gem', Position());
  const values = {
    name: '\uFEFFBjörk 🦊',
    mood: 'angry',
    health: 0.5,
    gold: -(2 ** 31),
    isBoss: true,
    rank: 0.1,
    loot,
  };
  const [foe, hiddenOne] = [server.spawn(Marked), server.spawn(Secret({ word: 'xyzzy' }))];
  const npc = server.spawn(Npc({ ...values, foe }), Secret({ word: 'xyzzy' }));
  const { link, sync } = connect();
  expect(() => replica.receive(link.packet())).toThrow('world.register');
  client.register(loot);
  expect(Buffer.from(link.packet()).includes('xyzzy')).toBe(false);
  sync();
  expect(seen(npc, Npc)).toEqual({ ...values, foe: replica.entityOf(foe) });
  expect([client.view().size, seen(npc, Secret), replica.entityOf(hiddenOne), seen(foe, Marked)]).toEqual([
    2,
    undefined,
    0,
    {},
  ]);
  expect(replica.serverEntityOf(replica.entityOf(npc))).toBe(npc);
  expect(sync()).toBeLessThan(EMPTY);
  server.destroy(foe);
  sync();
  expect([seen(npc, Npc).foe, client.view().size]).toEqual([0, 1]);
});

it.each([1, 2, 3, 4])(
  'ends as the server is, over a link that loses, repeats and reorders (seed %i)',
  (seed) => {
    const { server, client, replica, seen, connect } = zone();
    const [random, net] = [createRandom(seed), network({ least: 0, most: 6, loss: 0.3, seed })];
    const { link } = connect({
      center: { x: 0, y: 0 },
      range: 300,
      margin: 0,
      budget: seed % 2 ? 200 : undefined,
    });
    const place = () => ({ x: random.range(-400, 400), y: random.range(-99, 99) });
    const any = () => [...server.view()][random.integer(0, server.view().size - 1)];
    const deeds = [
      () => server.spawn(Position(place()), Npc({ foe: any() })),
      () => server.spawn(Position(place()), Velocity({ dx: random.range(-200, 200) })),
      () => server.view().size > 20 && server.destroy(any()),
      () => server.add(any(), Npc({ gold: random.integer(0, 1), foe: any() }), Marked),
      () => server.remove(any(), [Npc, Marked, Velocity, Position][random.integer(0, 3)]),
      () => server.add(any(), Position(place())),
    ];
    server.spawn(Marked);
    for (let frame = 0; frame < 500; frame++) {
      for (let i = 0; i < 3 && frame < 300; i++) deeds[random.integer(0, 5)]();
      if (frame === 300) server.view(Velocity).each((_, velocity) => void (velocity.dx = 0));
      server.step(1 / 20);
      const [packet, answer] = [link.packet(), replica.packet()];
      expect(packet.length).toBeLessThanOrEqual(seed % 2 ? 200 : 1e6);
      net.send(() => replica.receive(packet));
      net.send(() => link.receive(answer));
      net.frame();
    }
    const isShown = (e) =>
      server.has(e, Position)
        ? gap(server.get(e, Position), { x: 0, y: 0 }) <= 300
        : server.has(e, Npc) || server.has(e, Marked);
    const shown = [...server.view()].filter(isShown);
    expect(shown.length).toBeGreaterThan(20);
    expect(client.view().size).toBe(shown.length);
    for (const e of shown) {
      const npc = server.get(e, Npc);
      expect([Position, Marked].map((type) => seen(e, type))).toEqual(
        [Position, Marked].map((type) => server.get(e, type)),
      );
      expect(seen(e, Npc)).toEqual(npc && { ...npc, foe: replica.entityOf(npc.foe) });
    }
    expect(link.packet().length).toBeLessThan(EMPTY);
  },
);

it('does not send again what moves as its velocity says, or is frozen, and keeps the rest within the tolerance', () => {
  const { server, seen, connect } = zone({ server: { tolerance: 1 } });
  const steady = [[], [Frozen()]].map((more) =>
    server.spawn(Position(), Velocity({ dx: 70, dy: -9 }), ...more),
  );
  const { sync } = connect();
  const sizes = [];
  run(server, 3, 20, () => sizes.push(sync()));
  expect(Math.max(...sizes.slice(2))).toBeLessThan(EMPTY);
  const falling = server.spawn(Position(), Velocity(), Acceleration({ ay: 8 }));
  run(server, 3, 20, () => {
    sizes.push(sync());
    for (const e of [...steady, falling])
      expect(gap(seen(e, Position), server.get(e, Position))).toBeLessThan(1.001);
  });
  expect(sizes.slice(60).filter((size) => size > EMPTY).length).toBeLessThan(12);
});

it('shows what is near, does not flicker at the edge, and hides what the game says', () => {
  const { server, client, replica, connect } = zone();
  const [player, walker, ghost] = [0, 101, 5].map((x) => server.spawn(Position({ x })));
  const { link, sync } = connect({ player, range: 100, shows: (e) => e !== ghost });
  const known = [101, 99, 105, 99, 109, 111, 101].map((x) => {
    server.set(walker, Position, { x });
    sync();
    return replica.entityOf(walker) !== 0;
  });
  expect(known).toEqual([false, true, true, true, true, false, false]);
  expect([...client.view()]).toEqual([replica.player]);
  link.set({ center: walker, range: 1 });
  sync();
  expect(client.view().size).toBe(2);
});

it('sends the nearest first within a budget, and starves none', () => {
  const { server, replica, connect } = zone();
  const all = Array.from({ length: 100 }, (_, i) =>
    server.spawn(Position({ x: 1000 - 10 * i }), Npc()),
  ).reverse();
  const { sync } = connect({ center: { x: 0, y: 0 }, budget: 200 });
  const known = () => all.map((e) => replica.entityOf(e) !== 0);
  sync();
  expect(known().lastIndexOf(true) + 1).toBe(known().indexOf(false));
  expect(known()[0]).toBe(true);
  for (let i = 0; i < 150; i++) {
    for (const e of all.slice(0, 20)) server.set(e, Npc, { gold: i });
    expect(sync()).toBeLessThanOrEqual(200);
  }
  expect(known()).not.toContain(false);
});

it('keeps a child whose parent goes out of range, and is not poisoned by a bad value', () => {
  const { server, replica, seen, connect } = zone({ listed: [...components, Parent] });
  const parent = server.spawn(Position({ x: 90 }));
  const child = server.spawn(Parent({ entity: parent, x: -80, y: 0 }), Npc());
  const { sync } = connect({ center: { x: 0, y: 0 }, range: 100 });
  sync();
  expect(seen(child, Parent).entity).toBe(replica.entityOf(parent));
  teleport(server, parent, { x: 150 });
  server.storage(Npc).columns.health[0] = -3;
  server.step(0.1);
  sync();
  expect([seen(child, Parent), seen(child, Position).x, seen(child, Npc).health]).toEqual([undefined, 70, 0]);
});

it('joins late, and takes a new link after a reset', () => {
  const { server, client, replica, seen, connect } = zone();
  const e = server.spawn(Position(), Velocity({ dx: 10 }));
  connect().sync();
  run(server, 2);
  const { sync } = connect();
  expect(sync).toThrow('call reset first');
  replica.reset();
  sync();
  expect([client.view().size, seen(e, Position).x]).toEqual([1, expect.closeTo(20, 3)]);
});

describe('drawing', () => {
  /** Where a runner is drawn in each of 240 frames, with a packet for every third. */
  function film(each, ...more) {
    const { server, replica, connect } = zone();
    const net = network({ least: 2, most: 4, loss: 0.1 });
    const e = server.spawn(Position(), Velocity({ dx: 120 }), ...more);
    const { link } = connect();
    return Array.from({ length: 240 }, (_, frame) => {
      each(server, e, frame);
      server.step(1 / 60);
      const [packet, answer] = frame % 3 === 0 ? [link.packet(), replica.packet()] : [];
      if (packet)
        for (const deliver of [() => replica.receive(packet), () => link.receive(answer)]) net.send(deliver);
      net.frame();
      replica.advance(1 / 60);
      return replica.positionOf(replica.entityOf(e))?.x;
    }).slice(20);
  }
  const stepsOf = (xs) => xs.slice(1).map((x, i) => x - xs[i]);

  it('is smooth and a little in the past, through turns', () => {
    const xs = film((server, e, frame) => server.set(e, Velocity, { dx: 120 + 60 * Math.sin(frame / 20) }));
    expect(Math.min(...stepsOf(xs))).toBeGreaterThan(0.8);
    expect(Math.max(...stepsOf(xs))).toBeLessThan(3.4);
    expect(xs.at(-1)).toBeCloseTo(480 + 20 * (1 - Math.cos(11.55)) - 18, -1);
  });

  it.each([
    ['a short teleport', (server, e) => teleport(server, e, { x: 180 })],
    ['a far set', (server, e) => server.set(e, Position, { x: 0 })],
    ['a wrap', (server, e) => server.add(e, Bounds({ left: -900, right: 201, mode: 'wrap' }))],
  ])('jumps with %s', (_, jump) => {
    const steps = stepsOf(film((server, e, frame) => frame === 100 && jump(server, e)));
    expect(steps.filter((step) => Math.abs(step - 2) > 0.3)).toHaveLength(1);
  });
});

describe('a predicted player', () => {
  const steer = (world, player, { x }) => world.set(player, Velocity, { dx: 120 * x });

  function playing() {
    const predict = (world, player, input) =>
      void (steer(world, player, input), advanceEntity(world, player, 1 / 60));
    const staged = zone({ client: { predict }, listed: [...components, Parent] });
    const { server, replica } = staged;
    const player = server.spawn(Position(), Velocity());
    const { link, sync } = staged.connect({ player, accepts: ({ x }) => Math.abs(x) <= 1 });
    const net = network({ least: 5 });
    sync();
    const frame = (x) => {
      replica.step({ x });
      steer(server, player, link.input() ?? { x: 0 });
      server.step(1 / 60);
      const [packet, answer] = [link.packet(), replica.packet()];
      for (const deliver of [() => replica.receive(packet), () => link.receive(answer)]) net.send(deliver);
      net.frame();
      replica.advance(1 / 60);
      return replica.positionOf(replica.player).x;
    };
    return { ...staged, player, link, frame };
  }

  it('is drawn with what it carries', () => {
    const { server, replica, player, frame } = playing();
    const sword = server.spawn(Position(), Parent({ entity: player, x: 10, y: 0 }));
    for (let i = 0; i < 40; i++) frame(1);
    expect(-frame(1) + replica.positionOf(replica.entityOf(sword)).x).toBeCloseTo(10, 0);
  });

  it('answers at once, and is eased to where the server has it', () => {
    const { server, player, frame } = playing();
    for (let i = 1; i <= 30; i++) expect(frame(1)).toBeCloseTo(2 * i, 4);
    push(server, player, -20, 0);
    const xs = Array.from({ length: 60 }, () => frame(0));
    expect(Math.max(...xs.slice(1).map((x, i) => xs[i] - x))).toBeLessThan(6);
    expect([xs.at(-1), server.get(player, Position).x]).toEqual([expect.closeTo(40, 3), 40]);
  });

  it('cannot go faster by sending more, or by sending what the game does not accept', () => {
    const { server, replica, player, link, frame } = playing();
    for (let i = 0; i < 60; i++) {
      for (let more = 0; more < 9; more++) replica.step({ x: 1 });
      frame(1);
    }
    expect(server.get(player, Position).x).toBeLessThanOrEqual(120);
    for (let i = 0; i < 30; i++) frame(0);
    replica.step({ x: 50 });
    expect(() => link.receive(replica.packet())).toThrow('does not accept');
  });
});

it('passes over the late packets of the link before a reset, and says so if that link is kept', () => {
  const { server, client, replica, connect } = zone();
  server.spawn(Position());
  const old = connect();
  old.sync();
  replica.reset();
  replica.receive(old.link.packet());
  expect(() => Array.from({ length: 99 }, () => replica.receive(old.link.packet()))).toThrow(
    'needs a new link',
  );
  replica.reset();
  connect().sync();
  replica.receive(old.link.packet());
  expect(client.view().size).toBe(1);
});

it('is drawn in the past again at once after a hidden tab', () => {
  const { server, replica, connect } = zone();
  const runner = server.spawn(Position(), Velocity({ dx: 100 }));
  const { sync } = connect();
  for (let packet = 0; packet < 100; packet++) {
    server.step(0.05);
    sync();
  }
  replica.advance(5);
  const { x } = replica.positionOf(replica.entityOf(runner));
  expect(x).toBeGreaterThan(440);
  expect(x).toBeLessThan(491);
});

it('sends the tiles that have changed, to whoever is near any part of their map', () => {
  const { server, client, replica, connect } = zone({ listed: [Position, TileMap] });
  const map = defineTileMap({ tileSize: 100, rows: ['####', '....'] });
  for (const world of [server, client]) world.use(terrain()).register(map);
  const [level, player] = [server.spawn(TileMap({ map })), server.spawn(Position({ x: 420, y: 150 }))];
  const { sync } = connect({ player, range: 50 });
  const tilesIn = (world) =>
    [0, 1, 2, 3].map((column) => tileAt(world, { x: 100 * column, y: 0 })?.symbol).join('');
  for (const [column, symbol, expected] of [
    [3, '.', '###.'],
    [0, '/', '/##.'],
    [3, '#', '/###'],
  ]) {
    setTile(server, level, column, 0, symbol);
    sync();
    expect(tilesIn(client)).toBe(expected);
  }
  teleport(server, player, { x: 460 });
  sync();
  expect(replica.entityOf(level)).toBe(0);
});

it('draws what is undelayed in the present, and says how many a packet has left out', () => {
  const { server, replica, connect } = zone({ client: { undelayed: [Marked] } });
  const { link, sync } = connect();
  const [shot, plain] = [[Marked], []].map((tags) =>
    server.spawn(Position(), Velocity({ dx: 600 }), ...tags),
  );
  for (let tick = 0; tick < 30; tick++) {
    if (tick % 3 === 0) sync();
    server.step(1 / 60);
    replica.advance(1 / 60);
  }
  expect([shot, plain].map((e) => replica.positionOf(replica.entityOf(e)).x)).toEqual([
    expect.closeTo(300, 0),
    expect.closeTo(240, 0),
  ]);
  expect(link.leftOut).toBe(0);
  link.set({ budget: 64 });
  for (let i = 0; i < 50; i++) server.spawn(Position());
  sync();
  expect(link.leftOut).toBeGreaterThan(40);
  expect(() => zone({ client: { undelayed: [Secret] } })).toThrow('undelayed');
});
