export { createReplica } from './replication/replica';
export type {
  Link,
  LinkOptions,
  LinkSettings,
  Replica,
  ReplicaOptions,
  Replicator,
  ReplicatorOptions,
} from './replication/replication';
export { createReplicator } from './replication/replicator';
export type { Desync, Rollback, RollbackOptions } from './rollback/rollback';
export { createRollback } from './rollback/session';
