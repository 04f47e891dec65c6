// A whole frame of each of the three games among the examples, without drawing, and where its time goes.
import { createRandom, type World } from '@kinema/ecs-core';
import { Position } from '@kinema/movement-core';
import { createAutopilot } from '../../../../examples/horde/autopilot.js';
import { createClient } from '../../../../examples/horde/client.js';
import { createServer } from '../../../../examples/horde/game.js';
import { autopilot as runner } from '../../../../examples/platformer/autopilot.js';
import { createGame } from '../../../../examples/platformer/game.js';
import { autopilot as pilot } from '../../../../examples/shooter/autopilot.js';
import { Bullet } from '../../../../examples/shooter/content.js';
import { createMatch } from '../../../../examples/shooter/match.js';
import { DT } from '../work';

/** Adds up milliseconds by name. The time of an inner part does not count for the outer one. */
class Watch {
  readonly sums = new Map<string, number>();
  frames = 0;
  private inner = 0;

  constructor(private readonly splitsPlugins: boolean) {}

  time(name: string, action: () => unknown): void {
    const [outer, start] = [this.inner, performance.now()];
    this.inner = 0;
    action();
    const spent = performance.now() - start;
    this.sums.set(name, (this.sums.get(name) ?? 0) + spent - this.inner);
    this.inner = outer + spent;
  }

  /** Times a world's systems by their plugins. */
  attach(world: World): void {
    if (!this.splitsPlugins) return;
    world.use({
      name: 'bench/watch',
      aroundSystem:
        (system, { name }) =>
        (own, dt) =>
          this.time(name.replace('kinema/', ''), () => system.run(own, dt)),
    });
  }
}

/** Each plays a game and returns how many entities it had. The autopilots are not timed. */
const games: Record<string, (watch: Watch) => number> = {
  // The boss's last phase, on each of two machines.
  shooter(watch) {
    const dice = createRandom(1);
    const { machines, exchange } = createMatch({ random: () => dice.next() });
    const [{ world }] = machines;
    function frame(own: Watch): void {
      const inputs = machines.map((machine, player) => pilot(machine.world, player));
      own.time('session and rules', () => {
        exchange();
        machines.forEach(({ session }, player) => session.step(inputs[player]));
      });
      own.frames += 2;
    }
    while (world.view(Bullet).size < 1500 && world.time < 120) frame(new Watch(false));
    for (const machine of machines) watch.attach(machine.world);
    for (let i = 0; i < 300; i++) frame(watch);
    return world.view().size;
  },
  platformer(watch) {
    let entities = 0;
    for (let round = 0; round < 8; round++) {
      const game = createGame();
      watch.attach(game.world);
      entities = game.world.view().size;
      for (; game.progress().state === 'playing'; watch.frames++) {
        const input = runner(game);
        watch.time('rules and the rest', () => game.tick(input));
      }
    }
    return entities;
  },
  // The server and its one client together.
  horde(watch) {
    const [server, { world, replica }] = [createServer(), createClient()];
    const [autopilot, point] = [createAutopilot(replica), { x: 0, y: 0 }];
    watch.attach(server.world);
    for (; watch.frames < 1800; watch.frames++) {
      const input = autopilot();
      let bytes: Uint8Array | undefined;
      watch.time('client', () => replica.step(input));
      watch.time('link', () => server.link.receive(replica.packet()));
      watch.time('rules and the rest', server.step);
      watch.time('link', () => (bytes = watch.frames % 3 === 0 ? server.link.packet() : undefined));
      watch.time('client', () => {
        if (bytes) replica.receive(bytes);
        replica.advance(DT);
        for (const entity of world.view(Position)) replica.positionOf(entity, point);
      });
    }
    return server.world.view().size;
  },
};

export interface GameFrame {
  name: string;
  entities: number;
  /** The mean of a frame. */
  milliseconds: number;
  /** The parts' shares of it, the largest first. */
  shares: [string, number][];
}

const totalOf = ({ sums }: Watch): number => [...sums.values()].reduce((a, b) => a + b);

/** Each game is played three times: to warm up, for its time, and for the shares, since timing each system takes time too. */
export const gameFrames = (): GameFrame[] =>
  Object.entries(games).map(([name, play]) => {
    const [whole, split] = [new Watch(false), new Watch(true)];
    const [entities] = [new Watch(false), whole, split].map(play);
    const shares = [...split.sums].map(([part, sum]): [string, number] => [part, sum / totalOf(split)]);
    return {
      name,
      entities,
      milliseconds: totalOf(whole) / whole.frames,
      shares: shares.sort((a, b) => b[1] - a[1]),
    };
  });
