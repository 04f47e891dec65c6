import { freezeAll, type Scene } from '../scene';
import { boss } from './boss';
import { missiles } from './missiles';
import { pod } from './pod';
import { after, plugins } from './setting';
import { snake } from './snake';
import { spellCard } from './spell-card';
import { swoop } from './swoop';

export const everything = [swoop, snake, pod, missiles, boss, spellCard];

export const freeze: Scene = {
  title: 'Freeze',
  about: 'All six at once. A freeze stops them for 3 s, and each then carries on as if nothing had happened.',
  plugins,
  length: 14,
  populate(world) {
    for (const scene of everything) scene.populate(world);
    after(world, 3, () => freezeAll(world, 3));
  },
};
