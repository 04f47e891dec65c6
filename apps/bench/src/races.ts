import type { ContestantName } from './contestants';
import { ecsCases, type EcsCase } from './contestants/ecs-cases/cases';
import type { Row } from './motions/rows';

/** One contestant on one kind of work. */
export interface Entry {
  contestant: ContestantName;
  work: string;
  /** Overrides the race's count of entities. */
  count?: number;
  /** The least ratio of its time to ours that is wanted. */
  target?: number;
  /** Whose positions its own must match, if not the race's reference. */
  like?: Entry;
}

export interface Race {
  name: string;
  count: number;
  /** Steps in each timed batch. */
  batch: number;
  /** How many batches are timed. Default 21. */
  rounds?: number;
  ours: Entry;
  /** The ratio is that of the fastest of these to ours. */
  rivals: Entry[];
  /** Timed and checked too, but no part of the ratio. */
  others?: Entry[];
  /** The least ratio wanted. */
  target?: number;
  /** Whose positions the rivals' must match, if not ours; or `null` where they do different work by design. */
  reference?: Entry | null;
  /** Pixels by which positions may differ. Default 0.1, for 32-bit rounding. */
  tolerance?: number;
}

export const kinema = (work: string): Entry => ({ contestant: 'Kinema', work });
const onJs = (work: string): Entry => ({ contestant: 'Kinema (js)', work });
const peers = (work: string): Entry[] =>
  (['bitECS', 'Koota', 'Miniplex', 'piecs'] as const).map((contestant) => ({ contestant, work }));
const againstPeers = (work: string, target: number, batch: number): Race => ({
  name: work,
  count: 100_000,
  batch,
  ours: kinema(work),
  rivals: peers(work),
  others: [onJs(work)],
  target,
});

/** A tenth frozen or slowed, after heavy churn, against a fresh world. Plain classes show that the results are right. */
function worn(work: string, fresh: string, slowdown: number): Race {
  const ours = kinema(work);
  return {
    name: `worn-${fresh}`,
    count: 100_000,
    batch: 20,
    ours,
    rivals: [kinema(fresh)],
    others: [{ contestant: 'Classes', work, like: ours }],
    reference: null,
    target: 1 / slowdown,
  };
}

/**
 * The fixed cost of a step, in batches long enough to warm the processor's caches. Those gather more rounding than the
 * check of positions allows, so the race `small` makes that check. The target is in microseconds on a machine where piecs
 * takes 0.4, and is held as that ratio.
 */
const fixedCost = (name: string, work: string, microseconds: number): Race => ({
  name,
  count: 100,
  batch: 5000,
  ours: kinema(work),
  rivals: [{ contestant: 'piecs', work: 'linear' }],
  reference: null,
  target: 0.4 / microseconds,
});

const ecsCase = (work: EcsCase): Race => ({
  name: `ecs-${work}`,
  // These two keep their usual size. At 100,000, one of Koota's cycles takes more than half a minute.
  count: work === 'cycle' || work === 'addRemove' ? 1000 : 100_000,
  batch: 10,
  rounds: 11,
  ours: kinema(work),
  rivals: [
    { contestant: 'bitECS', work },
    { contestant: 'Koota', work },
  ],
  target: 1,
  tolerance: 0,
});

/** A motion against the loop that a user would write. The easings are many and alike, so they leave out the `js` backend. */
export const motionRace = ({ name, part, target, tolerance }: Row): Race => ({
  name,
  count: 100_000,
  batch: part === 'easings' ? 4 : 8,
  rounds: 11,
  ours: { contestant: 'Kinema, every plugin', work: name },
  rivals: [{ contestant: 'bitECS by hand', work: name }],
  others: part === 'easings' ? [] : [{ contestant: 'Kinema (js), every plugin', work: name }],
  target,
  tolerance,
});

export const races: Race[] = [
  againstPeers('linear', 6, 30),
  againstPeers('sine', 9, 10),
  againstPeers('wave', 9, 10),
  {
    name: 'bare',
    count: 2_000_000,
    batch: 10,
    ours: kinema('linear'),
    rivals: [{ contestant: 'Bare SIMD', work: 'linear' }],
    target: 1 / 1.15,
    tolerance: 0,
  },
  worn('wornLinear', 'linear', 1.5),
  worn('wornSine', 'sine', 2),
  {
    name: 'churn',
    count: 100_000,
    batch: 10,
    ours: kinema('churn'),
    rivals: [
      { contestant: 'piecs', work: 'churn', target: 2 },
      { contestant: 'bitECS', work: 'churn', target: 6 },
    ],
    others: [kinema('singleChurn')],
  },
  // Plugins that have nothing to do may add a tenth to the time of `spawn` and `destroy`.
  {
    name: 'idle-churn',
    count: 100_000,
    batch: 10,
    ours: kinema('singleChurnAmongPlugins'),
    rivals: [kinema('singleChurn')],
    target: 1 / 1.1,
    tolerance: 0,
  },
  { name: 'sine-churn', count: 100_000, batch: 10, ours: kinema('sineChurn'), rivals: [] },
  // The rivals' paths are straight between 256 points.
  {
    name: 'mixed',
    count: 1_000_000,
    batch: 3,
    ours: kinema('mixed'),
    rivals: [
      { contestant: 'bitECS', work: 'mixed', target: 6 },
      { contestant: 'Classes', work: 'mixed' },
    ],
    tolerance: 0.2,
  },
  ...ecsCases.map(ecsCase),
  {
    name: 'each',
    count: 100_000,
    batch: 5,
    ours: kinema('each'),
    rivals: [{ contestant: 'Koota', work: 'each' }],
    target: 3,
  },
  {
    name: 'small',
    count: 100,
    // More steps would gather more 32-bit rounding than the check allows.
    batch: 30,
    ours: kinema('linear'),
    rivals: peers('linear'),
    others: [onJs('linear'), kinema('linearAmongPlugins')],
  },
  fixedCost('one-plugin', 'linear', 0.5),
  fixedCost('every-plugin', 'linearAmongPlugins', 0.8),
  {
    name: 'events',
    count: 2000,
    batch: 4,
    ours: kinema('events'),
    rivals: [{ contestant: 'XState', work: 'events' }],
    target: 20,
    tolerance: 0,
  },
  { name: 'characters', count: 100_000, batch: 3, ours: kinema('characters'), rivals: [] },
  { name: 'bulletml', count: 100_000, batch: 2, ours: kinema('bulletml'), rivals: [] },
  {
    name: 'rollback',
    count: 100_000,
    batch: 3,
    ours: { contestant: 'Rollback', work: 'Kinema' },
    rivals: [{ contestant: 'Rollback', work: 'bitECS snapshot serializer' }],
    others: ['bitECS SoA serializer', 'Kinema, sealed', 'plain copy'].map((work) => ({
      contestant: 'Rollback',
      work,
    })),
    target: 20,
    tolerance: 0.001,
  },
  // Ten times the points may take at most 1.5 times as long.
  {
    name: 'patrols',
    count: 100_000,
    batch: 8,
    ours: kinema('patrolsOf200'),
    rivals: [kinema('patrolsOf20')],
    reference: null,
    target: 1 / 1.5,
  },
  // A hundred resting NPCs for each one that is due may take at most 1.5 times as long.
  {
    name: 'zones',
    count: 1000,
    batch: 200,
    ours: kinema('dueAmongResting'),
    rivals: [kinema('dueAlone')],
    target: 1 / 1.5,
    tolerance: 0,
  },
  // The tolerance is in pairs for each hundred circles, of which there are about 16.
  {
    name: 'circles',
    count: 100_000,
    batch: 10,
    rounds: 11,
    ours: kinema('circles'),
    rivals: [{ contestant: 'Rapier', work: 'circles' }],
    others: [{ contestant: 'Grid by hand', work: 'circles', target: 1 }, onJs('circles')],
    target: 15,
    tolerance: 0.2,
  },
  // These race apart, since their turns leave the others idle for seconds. A process that has been idle for so long runs its next few steps slower.
  {
    name: 'circles-slower',
    count: 100_000,
    batch: 5,
    rounds: 7,
    ours: kinema('circles'),
    rivals: (['Flatbush', 'box-intersect', 'check2d'] as const).map((contestant) => ({
      contestant,
      work: 'circles',
    })),
    target: 15,
    tolerance: 0.2,
  },
  // A hundred times the circles may take at most twice as long for each.
  {
    name: 'circles-scale',
    count: 1_000_000,
    batch: 3,
    rounds: 11,
    ours: kinema('circles'),
    rivals: [{ ...kinema('circles'), count: 10_000 }],
    others: [{ ...kinema('circles'), count: 100_000 }],
    reference: null,
    target: 1 / 2,
  },
  // The tolerance is in pixels above the ground. Rapier's walkers keep a gap, and hop a little downhill.
  ...[1000, 10_000].map((count): Race => ({
    name: `walkers-${count}`,
    count,
    batch: 100_000 / count,
    rounds: 7,
    ours: kinema('walkers'),
    rivals: [{ contestant: "Rapier's controller", work: 'walkers' }],
    others: [kinema('walkersOnLargeMap'), onJs('walkers')],
    target: 50,
    tolerance: 4,
  })),
  // Crowds are chaotic, so no two libraries put an agent in the same place.
  ...(
    [
      ['horde', 'DetourCrowd', 15],
      ['flock', 'Yuka', 50],
    ] as const
  ).map(([name, contestant, target]): Race => ({
    name,
    count: 10_000,
    batch: 12,
    rounds: 7,
    ours: kinema(name),
    rivals: [{ contestant, work: name }],
    others: [
      ...[1000, 100_000].map((count) => ({ ...kinema(name), count })),
      ...(name === 'flock' ? [kinema('wanderers')] : []),
    ],
    reference: null,
    target,
  })),
  {
    name: 'tweens',
    count: 10_000,
    batch: 50,
    ours: kinema('tweens'),
    rivals: (['anime.js', 'tween.js', 'GSAP'] as const).map((contestant) => ({ contestant, work: 'tweens' })),
    others: [onJs('tweens')],
    target: 3,
  },
  {
    name: 'save-with-map',
    count: 10_000,
    batch: 200,
    ours: kinema('saveWithMap'),
    rivals: [kinema('saveWithoutMap')],
    target: 1 / 1.2,
  },
  // bezier-js cannot hold a constant speed, so its positions are checked against ours by the raw parameter.
  {
    name: 'paths',
    count: 100_000,
    batch: 8,
    ours: kinema('paths'),
    rivals: [{ contestant: 'bezier-js', work: 'rawPaths' }],
    reference: kinema('rawPaths'),
  },
  // GSAP evens its speed from 12 samples a curve, and is this far from the true point.
  {
    name: 'paths-gsap',
    count: 10_000,
    batch: 10,
    ours: kinema('paths'),
    rivals: [{ contestant: 'GSAP', work: 'paths' }],
    target: 100,
    tolerance: 10,
  },
  {
    name: 'scripts',
    count: 10_000,
    batch: 20,
    ours: kinema('scripts'),
    rivals: [{ contestant: 'GSAP', work: 'scripts' }],
    target: 40,
  },
];
