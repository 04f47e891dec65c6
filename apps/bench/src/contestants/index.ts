import type { Contestant } from '../work';

const kinemaOn = async (backend: 'simd' | 'js'): Promise<Contestant> => ({
  ...(await import('./kinema')).kinemaOn(backend),
  ...(await import('./kinema-games')).gamesOn(backend),
  ...(await import('./hits/kinema')).hitsOn(backend),
  ...(await import('./ground/kinema')).groundOn(backend),
  ...(await import('./crowds/kinema')).crowdsOn(backend),
  ...(await import('./tweens')).tweensOn(backend),
});

/** The rows of `../motions`, in a world that has every plugin. */
async function motionsOn(backend: 'simd' | 'js'): Promise<Contestant> {
  const [{ rows }, { fullWorld }] = [await import('../motions/rows'), await import('../motions/plugins')];
  return Object.fromEntries(rows.map((row) => [row.name, (count) => row.ours(count, fullWorld(backend))]));
}

/** Each is loaded only in its own process. */
export const contestants = {
  Kinema: async () => ({ ...(await kinemaOn('simd')), ...(await import('./ecs-cases/kinema')).kinemaCases }),
  'Kinema (js)': () => kinemaOn('js'),
  'Kinema, every plugin': () => motionsOn('simd'),
  'Kinema (js), every plugin': () => motionsOn('js'),
  'bitECS by hand': async () =>
    Object.fromEntries((await import('../motions/rows')).rows.map(({ name, rival }) => [name, rival])),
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
  Rapier: async () => (await import('./hits/peers')).rapier(),
  "Rapier's controller": async () => (await import('./ground/rapier')).rapierWalkers(),
  DetourCrowd: async () => (await import('./crowds/peers')).detour(),
  Yuka: async () => (await import('./crowds/peers')).yuka(),
  Flatbush: async () => (await import('./hits/peers')).flatbush(),
  'box-intersect': async () => (await import('./hits/peers')).boxIntersect,
  check2d: async () => (await import('./hits/peers')).check2d(),
  'Grid by hand': async () => (await import('./hits/peers')).gridByHand,
  GSAP: async () => ({
    ...(await import('./gsap')).gsapTweens,
    ...(await (await import('./tweens')).gsapEasing()),
  }),
  'anime.js': async () => (await import('./tweens')).anime(),
  'tween.js': async () => (await import('./tweens')).tweenJs(),
} satisfies Record<string, () => Promise<Contestant>>;

export type ContestantName = keyof typeof contestants;
