import type { Contestant } from '../work';

const kinemaOn = async (backend: 'simd' | 'js'): Promise<Contestant> => ({
  ...(await import('./kinema')).kinemaOn(backend),
  ...(await import('./kinema-games')).gamesOn(backend),
});

/** Each is loaded only in its own process. */
export const contestants = {
  Kinema: async () => ({ ...(await kinemaOn('simd')), ...(await import('./ecs-cases/kinema')).kinemaCases }),
  'Kinema (js)': () => kinemaOn('js'),
  'Bare SIMD': async () => (await import('./bare')).bare,
  bitECS: async () => ({
    ...(await import('./bitecs')).bitecs,
    ...(await import('./ecs-cases/bitecs')).bitecsCases,
  }),
  Koota: async () => ({
    ...(await import('./koota')).koota,
    ...(await import('./ecs-cases/koota')).kootaCases,
  }),
  Classes: async () => (await import('./classes')).classes,
  Miniplex: async () => (await import('./miniplex')).miniplex,
  piecs: async () => (await import('./piecs')).piecs,
  'bezier-js': async () => (await import('./bezier-js')).bezierJs,
  Rollback: async () => (await import('./rollback')).rollback,
  XState: async () => (await import('./xstate')).xstate,
  GSAP: async () => (await import('./gsap')).gsapTweens,
} satisfies Record<string, () => Promise<Contestant>>;

export type ContestantName = keyof typeof contestants;
