import { checkArgument, checkOptions, f64, type World } from '@kinema/ecs-core';
import { STATE } from '../wire/envelope';
import { Writer } from '../wire/writer';
import { ServerLink } from './link';
import type { Replicator, ReplicatorOptions } from './replication';
import { Schema } from './schema';
import { Shadow } from './shadow';

/** Makes the server's side of replication. It changes no entity. */
export function createReplicator(world: World, options: ReplicatorOptions): Replicator {
  checkOptions('A replicator', options, ['components', 'tolerance', 'key'], '{ components: [Position] }');
  const { components, key, tolerance = 0.1 } = options;
  checkArgument('tolerance', f64(0, { min: 0 }), tolerance);
  const schema = new Schema(components, key);
  const shadow = new Shadow(world, schema, tolerance);
  const writer = new Writer(STATE, schema.game);
  let links = 0;
  return {
    connect: (given = {}) => new ServerLink(world, schema, shadow, writer, ++links, given),
    dispose: shadow.stopWatching,
  };
}
