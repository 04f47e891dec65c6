// Which kinds of collider are tested against which. Only what someone has asked for is.
import type { Kind } from '../search/kinds';

export interface Job {
  /** Those that report. */
  readonly seekers: readonly Kind[];
  /** Those that they are tested against, or none to test the seekers against one another. */
  readonly targets: readonly Kind[] | undefined;
  /** Whether the targets report the seekers too. */
  isMutual: boolean;
}

export function planFor(all: readonly Kind[]): Job[] {
  const numbers = new Map(all.map((kind, i) => [kind, i]));
  const nameOf = (...sides: (readonly Kind[])[]): string =>
    sides.map((kinds) => kinds.map((kind) => numbers.get(kind))).join(';');
  const [on, hitting] = [new Map<string, Kind[]>(), new Map<string, Kind[]>()];
  const file = (map: Map<string, Kind[]>, layer: string, kind: Kind): void =>
    void (map.get(layer)?.push(kind) ?? map.set(layer, [kind]));
  for (const kind of all) {
    file(on, kind.layer, kind);
    for (const layer of kind.hits) file(hitting, layer, kind);
  }
  const jobs = new Map<string, Job>();
  function plan(seekers: Kind[], targets: Kind[]): void {
    if (seekers.length === 0 || targets.length === 0) return;
    const opposite = jobs.get(nameOf(targets, seekers));
    if (opposite) opposite.isMutual = true;
    else jobs.set(nameOf(seekers, targets), { seekers, targets, isMutual: false });
  }
  for (const [layer, targets] of on) {
    const both = targets.filter(({ hits }) => hits.has(layer));
    if (both.length > 0) jobs.set(nameOf(both), { seekers: both, targets: undefined, isMutual: true });
    plan(
      both,
      targets.filter(({ hits }) => !hits.has(layer)),
    );
    plan(
      (hitting.get(layer) ?? []).filter((kind) => kind.layer !== layer),
      targets,
    );
  }
  return [...jobs.values()];
}

const hasSwept = (kinds: readonly Kind[]): boolean =>
  kinds.some(({ isSwept, count }) => isSwept && count > 0);
const hasAny = (kinds: readonly Kind[]): boolean => kinds.some(({ count }) => count > 0);

export const isIdle = ({ seekers, targets = seekers }: Job): boolean => !hasAny(seekers) || !hasAny(targets);

/** The kinds whose travel counts: those that are swept, and those that one of them can meet. */
export function findTravellers(jobs: readonly Job[], out: Set<Kind>): void {
  out.clear();
  for (const job of jobs) {
    const { seekers, targets = seekers } = job;
    if (isIdle(job)) continue;
    const [sweepsSeekers, sweepsTargets] = [hasSwept(targets), hasSwept(seekers)];
    for (const kind of seekers) if (sweepsSeekers || kind.isSwept) out.add(kind);
    for (const kind of targets) if (sweepsTargets || kind.isSwept) out.add(kind);
  }
}
