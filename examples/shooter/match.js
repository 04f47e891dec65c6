// Two machines in one process, each with its own world, and a bad connection between them.
import { createRollback } from '@kinema/net';
import { advance, createGame, IDLE } from './game.js';

/** `delay` and `jitter` are in ticks, and `loss` is a share of the packets. */
export function createMatch({ delay = 4, jitter = 3, loss = 0.1, random = Math.random } = {}) {
  let now = 0;
  const machines = [0, 1].map((local) => {
    const world = createGame();
    const session = createRollback(world, { advance, players: 2, local, idle: IDLE, inputDelay: 1 });
    return { world, session, inbox: /** @type {{ due: number, bytes: Uint8Array }[]} */ ([]) };
  });

  /** Delivers what is due and sends anew. Call it in every tick, also while a session waits. */
  function exchange() {
    now++;
    machines.forEach((machine, local) => {
      const { session, inbox } = machine,
        remote = 1 - local;
      session.batch(() => inbox.forEach(({ due, bytes }) => due <= now && session.receive(bytes, remote)));
      machine.inbox = inbox.filter(({ due }) => due > now);
      if (random() < loss) return;
      machines[remote].inbox.push({ due: now + delay + random() * jitter, bytes: session.packet(remote) });
    });
  }
  return { machines, exchange };
}
