// A small game, and a network that is as bad as a test wants.
import { createRandom, defineComponent, defineEvent, u32 } from '@kinema/ecs-core';
import { Lifetime, lifetimes, Position, Velocity } from '@kinema/movement-core';
import { linearMovement } from '@kinema/movement-linear';
import { createRollback } from '@kinema/net';
import { worldWith } from '../../../test/support/worlds';

export const Ship = defineComponent('Ship', { player: u32() });
export const Fired = defineEvent('Fired');
export const idle = { x: 0, fire: false };

export function gameFor(players, backend) {
  const world = worldWith([linearMovement(), lifetimes()], { backend });
  for (let player = 0; player < players; player++)
    world.spawn(Ship({ player }), Position({ y: 50 * player }), Velocity());
  return world;
}

export function advance(world, inputs) {
  world.view(Ship, Position, Velocity).each((_, { player }, { x, y }, velocity) => {
    velocity.dx = 120 * inputs[player].x;
    if (!inputs[player].fire) return;
    world.spawn(
      Position({ x, y }),
      Velocity({ dy: world.random().range(50, 90) }),
      Lifetime({ duration: 0.2 }),
    );
    world.emit(Fired, { player, tick: world.tick });
  });
  world.step(1 / 60);
}

export const inputAt = (player, tick) => ({
  x: (Math.floor(tick / (7 + player)) % 3) - 1,
  fire: (tick * 7 + player) % 23 === 0,
});

/** Delivers packets after `least` to `most` frames. It loses a share of them, and repeats as many. */
export function network({ least = 0, most = least, loss = 0, seed = 1 } = {}) {
  const random = createRandom(seed);
  let [now, flying] = [0, []];
  return {
    send(deliver) {
      const copies = random.next() < loss ? 0 : random.next() < loss ? 2 : 1;
      for (let i = 0; i < copies; i++) flying.push({ deliver, due: now + random.integer(least, most) });
    },
    frame() {
      const due = flying.filter((each) => each.due <= now);
      flying = flying.filter((each) => each.due > now);
      now++;
      for (const { deliver } of due) deliver();
    },
  };
}

export function match(players, conditions, optionsFor = () => ({})) {
  const net = network(conditions);
  const sides = Array.from({ length: players }, (_, local) => {
    const world = gameFor(players, local % 2 ? 'js' : 'simd');
    return {
      world,
      local,
      session: createRollback(world, { advance, players, local, idle, ...optionsFor(local) }),
    };
  });
  const exchange = (passes = () => true) => {
    for (const from of sides) {
      for (const to of sides.filter((each) => each !== from && passes(from.local, each.local))) {
        const bytes = from.session.packet(to.local);
        net.send(() => to.session.receive(bytes, from.local));
      }
    }
    net.frame();
  };
  /** Plays until each of some sides has confirmed a tick. */
  function play(ticks, playing = sides, passes = undefined) {
    for (let frame = 0; playing.some(({ session }) => session.confirmedTick < ticks); frame++) {
      if (frame > 20 * ticks + 200) throw new Error('The match is stuck');
      for (const { world, session, local } of playing)
        if (world.tick < ticks) session.step(inputAt(local, world.tick));
      exchange(passes);
    }
  }
  return { sides, exchange, play };
}

/** The same match with no network, and its events. */
export function alone(players, ticks, inputOf = inputAt) {
  const [world, events] = [gameFor(players), []];
  world.on(Fired, (event) => events.push({ ...event, tick: world.tick }));
  while (world.tick < ticks)
    advance(
      world,
      Array.from({ length: players }, (_, player) => inputOf(player, world.tick)),
    );
  return { checksum: world.checksum(), events };
}
