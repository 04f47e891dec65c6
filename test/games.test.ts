// The three whole games among the examples, played by their autopilots with no renderer.
import { createRandom } from '@kinema/ecs-core';
import { Position } from '@kinema/movement-core';
import { tileAt } from '@kinema/terrain';
import { expect, it } from 'vitest';
import { createAutopilot } from '../examples/horde/autopilot.js';
import { createClient } from '../examples/horde/client.js';
import { createServer, Look } from '../examples/horde/game.js';
import { block } from '../examples/horde/level.js';
import { autopilot as runner } from '../examples/platformer/autopilot.js';
import { createGame } from '../examples/platformer/game.js';
import { autopilot as pilot } from '../examples/shooter/autopilot.js';
import { Cue, Game } from '../examples/shooter/game.js';
import { createMatch } from '../examples/shooter/match.js';
import { sized } from './support/sizes';
import { gap } from './support/worlds';

it('the shooter stays in step over a bad link, and both players hear the same', () => {
  const [dice, ticks] = [createRandom(1), sized(300, 1500)];
  const { machines, exchange } = createMatch({ random: () => dice.next() });
  const heard = machines.map(({ session }) => {
    const cues = [];
    session.onConfirmed(Cue, ({ name }, tick) => tick <= ticks && cues.push(`${name} ${tick}`));
    return cues;
  });
  while (machines.some(({ session }) => session.confirmedTick < ticks)) {
    exchange();
    machines.forEach(
      ({ world, session }, player) => world.tick < ticks && session.step(pilot(world, player)),
    );
  }
  const [left, right] = machines;
  expect([left.world.checksum(), heard[0]]).toEqual([right.world.checksum(), heard[1]]);
  expect([left.world.resource(Game).score >= 300, left.session.rollbacks > 5]).toEqual([true, true]);
});

it('the platformer is played to its goal without a death', () => {
  const game = createGame();
  while (game.progress().state === 'playing' && game.world.time < 60) game.tick(runner(game));
  expect(game.progress()).toMatchObject({ state: 'won', deaths: 0 });
});

it("the zone's client sees what is near and the door, and predicts its player", () => {
  const [server, { world, replica }] = [createServer({ horde: 200 }), createClient()];
  const autopilot = createAutopilot(replica);
  const doors = new Set();
  for (let tick = 0; tick < 420; tick++) {
    replica.step(autopilot());
    const predicted = world.get(replica.player, Position);
    server.link.receive(replica.packet());
    server.step();
    if (predicted) expect(gap(predicted, server.world.get(server.player, Position))).toBeLessThan(2);
    if (tick % 3 === 0) replica.receive(server.link.packet());
    replica.advance(1 / 60);
    doors.add(tileAt(world, block(14, 5)).kind);
  }
  expect([...doors]).toEqual(['door', '']);
  expect([world.view(Look).size > 10, world.view(Look).size < server.world.view(Look).size]).toEqual([
    true,
    true,
  ]);
});
