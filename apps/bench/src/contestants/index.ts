import type { Contestant } from '../work';

/** Each is loaded only in its own process. */
export const contestants = {
  Kinema: async () => (await import('./kinema')).kinemaOn('simd'),
  'Kinema (js)': async () => (await import('./kinema')).kinemaOn('js'),
  bitECS: async () => (await import('./bitecs')).bitecs,
  Koota: async () => (await import('./koota')).koota,
  Miniplex: async () => (await import('./miniplex')).miniplex,
  piecs: async () => (await import('./piecs')).piecs,
  'bezier-js': async () => (await import('./bezier-js')).bezierJs,
  Rollback: async () => (await import('./rollback')).rollback,
  XState: async () => (await import('./xstate')).xstate,
  GSAP: async () => (await import('./gsap')).gsapTweens,
} satisfies Record<string, () => Promise<Contestant>>;

export type ContestantName = keyof typeof contestants;
