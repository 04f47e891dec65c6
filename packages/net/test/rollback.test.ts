import { createPlayback, createRecorder, createWorld } from '@kinema/ecs-core';
import { createLoop, Position } from '@kinema/movement-core';
import { createRollback } from '@kinema/net';
import { describe, expect, it } from 'vitest';
import { advance, alone, Fired, gameFor, idle, inputAt, match, Ship } from './match';

const rough = { least: 2, most: 9, loss: 0.2 };

describe.each([
  [2, rough, {}],
  [2, { least: 3 }, { window: 0 }],
  [3, { least: 10, most: 40, loss: 0.5 }, { window: 5, checkInterval: 1 }],
  [4, rough, { guess: (last) => ({ ...last, fire: false }) }],
  [8, rough, {}],
])('%i players on a link of %j, with %j', (players, conditions, options) => {
  it('end as a match with no network does, hear each event once, and save a replay', () => {
    const { sides, play } = match(players, conditions, () => options);
    const heard = sides.map(({ session }) => {
      const events = [];
      session.onConfirmed(Fired, (event, tick) => events.push({ ...event, tick }));
      return events;
    });
    play(120);
    const delay = options.window === 0 ? 1 : 0;
    const expected = alone(players, 120, (player, tick) =>
      tick < delay ? idle : inputAt(player, tick - delay),
    );
    expect(sides.map(({ world }) => world.checksum())).toEqual(sides.map(() => expected.checksum));
    expect(heard).toEqual(sides.map(() => expected.events));
    expect(sides.every(({ session }) => session.rollbacks > 0)).toBe(options.window !== 0);

    const world = gameFor(0);
    const playback = createPlayback(world, sides[1].session.save(), { advance });
    playback.seek(120);
    expect([world.checksum(), playback.length, playback.divergedAt]).toEqual([
      expected.checksum,
      120,
      undefined,
    ]);
  });
});

it('holds inputs back, and so rolls back no more on a short link', () => {
  const { sides, play } = match(2, { least: 2 }, (local) => ({ inputDelay: 3 + local }));
  play(90);
  const late = (player, tick) => (tick < 3 + player ? idle : inputAt(player, tick - 3 - player));
  expect(sides.map(({ world, session }) => [world.checksum(), session.rollbacks])).toEqual(
    sides.map(() => [alone(2, 90, late).checksum, 0]),
  );
});

it('does not repeat a button that the game says is pressed once', () => {
  const { sides, exchange } = match(2, {}, () => ({ guess: (last) => ({ ...last, fire: false }) }));
  let shots = 0;
  sides[0].world.on(Fired, () => shots++);
  sides[1].session.step({ x: 1, fire: true });
  exchange();
  for (let i = 0; i < 6; i++) sides[0].session.step(idle);
  expect([shots, sides[0].world.get([...sides[0].world.view(Ship)][1], Position).x]).toEqual([1, 12]);
});

it('waits at the end of its window, and says for whom', () => {
  const {
    sides: [{ session, world }],
  } = match(3, {}, () => ({ window: 4 }));
  expect(Array.from({ length: 6 }, () => session.step(idle))).toEqual([true, true, true, true, false, false]);
  expect([world.tick, session.confirmedTick, session.waitingFor]).toEqual([4, 0, [1, 2]]);
});

it('slows the player who is ahead, and no other', () => {
  const { sides, exchange } = match(2, { least: 3 });
  const rests = [0, 0];
  for (let i = 0; i < 10; i++) sides[0].session.step(idle);
  for (let frame = 0; frame < 300; frame++) {
    for (const { session, local } of sides) if (!session.step(idle)) rests[local]++;
    exchange();
  }
  expect(Math.abs(sides[0].world.tick - sides[1].world.tick)).toBeLessThanOrEqual(2);
  expect(rests[1]).toBe(0);
});

it.each([1, 2, 3])(
  'agrees on the last input of players who leave, though each has had other packets (seed %i)',
  (seed) => {
    const { sides, exchange, play } = match(4, { ...rough, seed });
    const left = sides.slice(0, 2).map(({ session }) => {
      const ticks = {};
      session.onLeft((player, tick) => (ticks[player] = tick));
      return ticks;
    });
    play(30);
    // For their last ticks, player 3 reaches only player 2, and that one only player 1.
    for (let frame = 0; frame < 24; frame++) {
      for (const { session, world, local } of sides) session.step(inputAt(local, world.tick));
      if (frame === 12) sides[2].session.drop(3);
      exchange((from, to) => from < 2 || to === from - 1);
    }
    sides[0].session.drop(3);
    sides[0].session.drop(2);
    play(120, sides.slice(0, 2), (from) => from < 2);
    expect(left[1]).toEqual(left[0]);
    expect(Math.min(left[0][2], left[0][3])).toBeGreaterThan(30);
    const { checksum } = alone(4, 120, (player, tick) =>
      tick >= left[0][player] ? idle : inputAt(player, tick),
    );
    expect(sides.slice(0, 2).map(({ world }) => world.checksum())).toEqual([checksum, checksum]);
  },
);

it('lets a player say goodbye, and tells one who has been dropped', () => {
  const { sides, exchange, play } = match(3, {}, () => ({ absent: { x: 1, fire: false } }));
  const heard = [];
  for (const { session, local } of sides) session.onLeft((player, tick) => heard.push([local, player, tick]));
  play(10);
  sides[2].session.drop(2);
  for (let i = 0; i < 3; i++) exchange();
  sides[0].session.drop(1);
  play(50, [sides[0]]);
  expect(heard.sort()).toEqual([
    [0, 1, 10],
    [0, 2, 10],
    [1, 1, 10],
    [1, 2, 10],
  ]);
  expect(sides[1].session.step(idle)).toBe(false);
  expect(sides[0].world.checksum()).toBe(
    alone(3, 50, (player, tick) => (player && tick >= 10 ? { x: 1 } : inputAt(player, tick))).checksum,
  );
});

it.each([
  [1, 43],
  [10, 50],
])('with a check every %i ticks, reports a desync at tick %i', (checkInterval, tick) => {
  const faulty = (world, inputs) => {
    if (world.tick === 42) world.spawn();
    advance(world, inputs);
  };
  const { sides, play } = match(2, rough, (local) => ({ checkInterval, ...(local && { advance: faulty }) }));
  const found = [];
  for (const { session } of sides) session.onDesync((desync) => found.push(desync));
  play(100);
  expect(found.sort((a, b) => a.player - b.player)).toEqual([
    { tick, player: 0 },
    { tick, player: 1 },
  ]);
});

it('throws a desync that no handler hears, and says if the worlds began apart', () => {
  const [a, b] = [2, 3].map((ships, local) =>
    createRollback(gameFor(ships), { advance, players: 2, local, idle }),
  );
  expect(() => a.receive(b.packet(0))).toThrow(/at tick 0. They did not begin alike/);
});

it('reports what a rollback takes away and brings back, so that sprites can follow', () => {
  const { sides, exchange } = match(2, rough);
  const [{ world, session }] = sides;
  const sprites = new Set(world.view());
  let reported = 0;
  world.onAdd(Position, (entity) => session.replaying || sprites.add(entity));
  world.onRemove(Position, (entity) => session.replaying || sprites.delete(entity));
  session.onVanished((entity) => expect(sprites.delete(entity), `${++reported}`).toBe(true));
  session.onAppeared((entity) => expect(sprites.size < sprites.add(entity).size).toBe(true));
  for (let frame = 0; frame < 200; frame++) {
    for (const side of sides) side.session.step(inputAt(side.local, side.world.tick));
    exchange();
    expect([...sprites].sort()).toEqual([...world.view()].sort());
  }
  expect(reported).toBeGreaterThan(10);
});

it('rolls back once for a batch', () => {
  const {
    sides: [own, ...others],
  } = match(4);
  for (const { session, local } of [own, ...others]) session.step({ x: local });
  own.session.batch(() => others.forEach(({ session }) => own.session.receive(session.packet(0))));
  expect([own.session.rollbacks, own.session.confirmedTick]).toEqual([1, 1]);
});

it.each([
  [undefined, 0, 5],
  [0, 15, 99],
])('a loop with a correctionHalfLife of %s draws steps of %i to %i px', (correctionHalfLife, least, most) => {
  const { sides, exchange } = match(2, { least: 6 });
  const [{ world, session }, other] = sides;
  const loop = createLoop(world, { correctionHalfLife, step: () => session.step(idle) });
  const ship = [...world.view(Ship)][1];
  let [last, longest] = [0, 0];
  for (let frame = 0; frame < 400; frame++) {
    if (frame % 2) other.session.step({ x: frame % 100 < 50 ? 1 : -1 });
    loop.advance(1 / 120);
    if (frame % 2) exchange();
    longest = Math.max(longest, Math.abs(last - (last = loop.positionOf(ship).x)));
  }
  expect(longest).toBeGreaterThan(least);
  expect(longest).toBeLessThan(most);
});

it('a loop drives a recorder, and counts no step that waited', () => {
  const world = gameFor(1);
  const recorder = createRecorder(world, { advance });
  expect([createLoop(world, { step: () => recorder.step([idle]) }).advance(3 / 60), recorder.length]).toEqual(
    [3, 3],
  );
  expect(createLoop(world, { step: () => false }).advance(3 / 60)).toBe(0);
});

it('goes on after a handler throws, and refuses to be stepped around', () => {
  const {
    sides: [{ session, world }],
  } = match(1);
  session.onConfirmed(Fired, () => session.step(idle));
  expect(() => session.step({ x: 0, fire: true })).toThrow('from inside its own');
  expect([session.step(idle), session.confirmedTick]).toEqual([true, 2]);
  world.step(1);
  expect(() => session.step(idle)).toThrow('Step it only through the session');
});

it.each([
  [{ players: 17 }, /at most 16 players/],
  [{ local: 2 }, /local must be at most 1/],
  [{ advance: undefined }, /advance must be a function/],
  [{ idle: NaN }, /plain JSON data/],
  [{ idle: 'x'.repeat(2000) }, /limit of 1024 bytes/],
  [{ inputDelya: 1 }, /"inputDelay"/],
])('refuses the options %j', (options, message) =>
  expect(() => createRollback(gameFor(2), { advance, players: 2, local: 0, idle, ...options })).toThrow(
    message,
  ),
);

it('uses every input for which step returns true, also in lockstep, and refuses one that the others would', () => {
  const ran = [];
  const options = { players: 2, idle: 0, window: 0, accepts: (input) => input >= 0 };
  const [own, other] = [0, 1].map((local) =>
    createRollback(createWorld(), {
      ...options,
      local,
      advance: (world, inputs) => world.step(1 / 60) ?? (local === 0 && ran.push(inputs[0])),
    }),
  );
  expect(() => own.step(-1)).toThrow('accepts refuses the input -1');
  const used = [];
  for (let frame = 1; frame <= 40; frame++) {
    if (own.step(frame)) used.push(frame);
    other.step(0);
    if (frame % 3 !== 0) continue;
    own.receive(other.packet(0));
    other.receive(own.packet(1));
  }
  expect(used.length).toBeGreaterThan(10);
  expect(ran).toEqual([0, ...used.slice(0, -1)]);
  expect(() => createRollback(createWorld(), { ...options, local: 0, advance() {}, inputDelay: 0 })).toThrow(
    '1 or more',
  );
});

it('confirms what an event held when it was emitted', () => {
  const payload = { tick: 0 };
  const advance = (world) =>
    world.emit(Fired, Object.assign(payload, { tick: world.tick })) ?? world.step(1 / 60);
  const session = createRollback(createWorld(), { players: 2, local: 0, idle: 0, advance });
  const heard = [];
  session.onConfirmed(Fired, ({ tick }) => heard.push(tick));
  for (let i = 0; i < 3; i++) session.step(0);
  session.drop(1);
  expect(heard).toEqual([0, 1, 2]);
});
