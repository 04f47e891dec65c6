import { definePrefab } from '@kinema/ecs-core';
import { Formation } from '@kinema/emitter';
import { BezierPath, splinePath } from '@kinema/movement-bezier';
import { Facing } from '@kinema/movement-core';
import { Look, type Scene } from '../scene';
import { onScreen, plugins } from './setting';

const path = splinePath([
  { x: 1000, y: 40 },
  { x: 560, y: 90 },
  { x: 330, y: 220 },
  { x: 480, y: 275 },
  { x: 540, y: 170 },
  { x: 200, y: 100 },
]);

export const swoop: Scene = {
  title: 'Swoop',
  about: 'Five ships swoop in along one path, staggered, with five more mirrored from below.',
  plugins,
  guides: [path],
  length: 7,
  populate(world) {
    for (const mirrorY of [false, true]) {
      const prefab = definePrefab(
        'swooper',
        BezierPath({ path, speed: 300, mirrorY, pivotY: 300, end: 'continue' }),
        Facing({ toward: 'velocity' }),
        Look({ shape: 'ship', color: mirrorY ? 'violet' : 'amber', size: 17 }),
        onScreen,
      );
      world.spawn(Formation({ prefab, count: 5, interval: 0.25, destroyWhenDone: true }));
    }
  },
};
