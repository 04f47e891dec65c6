import {
  asset,
  bool,
  defineComponent,
  defineTag,
  entity,
  enumOf,
  f32,
  f64,
  hidden,
  i32,
  optional,
  prefabKind,
  text,
} from '@kinema/ecs-core';
import { bounds, Position, Velocity } from '@kinema/movement-core';
import { linearMovement } from '@kinema/movement-linear';
import { createReplica, createReplicator } from '@kinema/net';
import { worldWith } from '../../../test/support/worlds';

export const Npc = defineComponent('Npc', {
  name: text(),
  mood: enumOf(['calm', 'angry']),
  health: f32(1, { min: 0 }),
  gold: i32(),
  isBoss: bool(),
  rank: optional(f64()),
  foe: entity(),
  loot: optional(asset(prefabKind)),
  plan: hidden(f64()),
});
export const Marked = defineTag('Marked');
export const Secret = defineComponent('Secret', { word: text() });
export const components = [Position, Velocity, Npc, Marked];

export function zone({ listed = components, server: serverOptions, client: clientOptions } = {}) {
  const [server, client] = [0, 1].map(() => worldWith([linearMovement(), bounds()]));
  const replicator = createReplicator(server, { components: listed, ...serverOptions });
  const replica = createReplica(client, { components: listed.toReversed(), ...clientOptions });
  const seen = (entity, type) => client.get(replica.entityOf(entity), type);
  const connect = (options) => {
    const link = replicator.connect(options);
    /** One packet each way. It returns the bytes of the server's. */
    const sync = () => {
      const bytes = link.packet();
      replica.receive(bytes);
      link.receive(replica.packet());
      return bytes.length;
    };
    return { link, sync };
  };
  return { server, client, replicator, replica, seen, connect };
}
