// Whatever bytes come, a decoder either takes them or throws a KinemaError and changes nothing.
import { createRandom, KinemaError } from '@kinema/ecs-core';
import { Position, Velocity } from '@kinema/movement-core';
import { createReplica, createRollback } from '@kinema/net';
import { describe, expect, it } from 'vitest';
import { sized } from '../../../test/support/sizes';
import { worldWith } from '../../../test/support/worlds';
import { hashOf } from '../src/wire/envelope';
import { advance, gameFor, idle, inputAt, match } from './match';
import { Marked, Npc, zone } from './zone';

/** As a forger would. */
function resealed(bytes) {
  if (bytes.length >= 12)
    new DataView(bytes.buffer).setUint32(bytes.length - 4, hashOf(bytes, bytes.length - 4), true);
  return bytes;
}

/** Each gives an honest packet, its receiver, and all that can be seen of that. */
const ends = {
  session() {
    const accepts = ({ x, fire }) => Math.abs(x) <= 1 && typeof fire === 'boolean';
    const { sides, play } = match(3, {}, () => ({ accepts }));
    const [{ session, world }, other] = sides;
    play(12);
    for (let i = 0; i < 9; i++)
      for (const side of sides) side.session.step(inputAt(side.local, side.world.tick));
    session.onDesync(() => {});
    return {
      bytes: other.session.packet(0),
      receiver: session,
      state: () => [world.checksum(), session.confirmedTick, session.waitingFor],
    };
  },
  replica() {
    const { server, client, replica, connect } = zone();
    const all = [1, 2, 3].map((x) =>
      server.spawn(Position({ x }), Velocity({ dx: x }), Npc({ name: 'abc', foe: 1 })),
    );
    const { link, sync } = connect({ player: all[0] });
    sync();
    server.destroy(all[1]);
    server.remove(all[2], Npc);
    server.spawn(Npc({ rank: 3, name: 'new' }), Marked, Position());
    return { bytes: link.packet(), receiver: replica, state: () => [client.checksum(), replica.packet()] };
  },
  link() {
    const { server, replica, connect } = zone();
    server.spawn(Position());
    const { link } = connect();
    replica.receive(link.packet());
    for (const x of [1, 1, 2]) replica.step({ x });
    return { bytes: replica.packet(), receiver: link, state: () => link.packet().slice(12, -4) };
  },
};

describe.each(Object.entries(ends))('a %s', (name, make) => {
  it('refuses every cut and every flipped bit, and then takes the honest packet', () => {
    const { bytes, receiver, state } = make();
    const before = state();
    for (let i = 0; i < bytes.length; i++) {
      for (const bad of [bytes.slice(0, i), bytes.map((byte, k) => (k === i ? byte ^ (1 << (i % 8)) : byte))])
        expect(() => receiver.receive(bad)).toThrow(expect.objectContaining({ code: 'BAD_PACKET' }));
    }
    expect(state()).toEqual(before);
    receiver.receive(Buffer.concat([Buffer.alloc(3), bytes]).subarray(3));
    expect(state()).not.toEqual(before);
  });

  it('names what is wrong with a foreign packet', () => {
    const { bytes, receiver } = make();
    const other = ends[name === 'link' ? 'replica' : 'link']().bytes;
    expect(() => receiver.receive(other)).toThrow(/this is a .*, not a/);
    expect(() => receiver.receive(resealed(bytes.with(3, 9)))).toThrow('has version 9');
    expect(() => receiver.receive(resealed(bytes.with(4, bytes[4] ^ 1)))).toThrow('another game');
    expect(() => receiver.receive(gameFor(0).snapshot())).toThrow("not one of Kinema's");
    expect(() => receiver.receive('text')).toThrow('must be a Uint8Array');
    expect(() => receiver.receive(new Uint8Array(2 ** 21))).toThrow(
      expect.objectContaining({ code: 'LIMIT_EXCEEDED' }),
    );
  });

  it('survives forged packets', () => {
    const random = createRandom(5);
    const counts = { taken: 0, refused: 0 };
    let end = make();
    for (let i = 0; i < sized(800, 6000); i++) {
      const forged = [...end.bytes];
      for (let edits = random.integer(1, 3); edits > 0; edits--) {
        const byte = () => [0, 1, 127, 128, 255, random.integer(0, 255)][random.integer(0, 5)];
        forged.splice(
          random.integer(8, forged.length - 4),
          random.integer(0, 2),
          ...Array.from({ length: random.integer(0, 2) }, byte),
        );
      }
      const before = end.state();
      try {
        end.receiver.receive(resealed(Uint8Array.from(forged)));
      } catch (error) {
        expect(error).toBeInstanceOf(KinemaError);
        expect([error.code, end.state()]).toEqual(['BAD_PACKET', before]);
        counts.refused++;
        continue;
      }
      end.state();
      end = make();
      counts.taken++;
    }
    expect(Math.min(counts.taken, counts.refused)).toBeGreaterThan(10);
  });
});

it("a session refuses another match's packet, its own, and one in another's name", () => {
  const sessionOf = (local, key) => createRollback(gameFor(3), { advance, players: 3, local, idle, key });
  const own = sessionOf(0, 'final');
  expect(() => own.receive(sessionOf(1, 'semi').packet(0))).toThrow(
    'the same players, checkInterval, key and absent',
  );
  expect(() => own.receive(own.packet(1))).toThrow("this player's own");
  expect(() => own.receive(sessionOf(1, 'final').packet(2))).toThrow('for player 2');
  expect(() => own.receive(sessionOf(1, 'final').packet(0), 2)).toThrow('in the name of player 1');
});

it('a replica refuses other components, and more entities than it allows', () => {
  const { server, client, replica, connect } = zone({ client: { maxEntities: 2 } });
  for (let i = 0; i < 3; i++) server.spawn(Marked);
  const bytes = connect().link.packet();
  expect(() => replica.receive(bytes)).toThrow('limit of 2 entities');
  expect(client.view().size).toBe(0);
  expect(() => createReplica(worldWith([]), { components: [Position] }).receive(bytes)).toThrow(
    'the same components',
  );
});
