/** What storage knows of a set of hooks: which of them there are, to choose its fast paths. `edits/hooks.ts` runs them. */
export interface Listener {
  readonly only?: unknown;
  readonly check?: unknown;
  readonly onAdd?: unknown;
  readonly onSet?: unknown;
  readonly onRemove?: unknown;
}
