// Only Rapier tells which touches have begun and ended. The others just count the pairs.
import { createRequire } from 'node:module';
import type { Contestant } from '../../work';
import { areTouching, circles, counting, RADIUS } from './circles';

export async function rapier(): Promise<Contestant> {
  const { default: RAPIER } = await import('@dimforge/rapier2d-simd-compat');
  await RAPIER.init();
  return {
    circles(count) {
      const { x, y, dx, dy } = circles(count);
      const [world, events] = [new RAPIER.World({ x: 0, y: 0 }), new RAPIER.EventQueue(true)];
      for (let i = 0; i < count; i++) {
        const body = RAPIER.RigidBodyDesc.kinematicVelocityBased()
          .setTranslation(x[i], y[i])
          .setLinvel(dx[i], dy[i]);
        const ball = RAPIER.ColliderDesc.ball(RADIUS)
          .setSensor(true)
          .setActiveCollisionTypes(RAPIER.ActiveCollisionTypes.ALL)
          .setActiveEvents(RAPIER.ActiveEvents.COLLISION_EVENTS);
        world.createCollider(ball, world.createRigidBody(body));
      }
      let pairs = 0;
      return counting(count, () => {
        world.step(events);
        events.drainCollisionEvents((_a, _b, began) => void (pairs += began ? 1 : -1));
        return pairs;
      });
    },
  };
}

export async function flatbush(): Promise<Contestant> {
  const { default: Flatbush } = await import('flatbush');
  return {
    circles(count) {
      const all = circles(count);
      const { x, y } = all;
      return counting(count, () => {
        all.move();
        const index = new Flatbush(count);
        for (let i = 0; i < count; i++) index.add(x[i], y[i]);
        index.finish();
        let pairs = 0;
        const reach = 2 * RADIUS;
        for (let i = 0; i < count; i++)
          pairs += index.search(
            x[i] - reach,
            y[i] - reach,
            x[i] + reach,
            y[i] + reach,
            (j) => j > i && areTouching(all, i, j),
          ).length;
        return pairs;
      });
    },
  };
}

type BoxIntersect = (boxes: number[][], visit: (a: number, b: number) => void) => void;

export const boxIntersect: Contestant = {
  circles(count) {
    const intersect = createRequire(import.meta.url)('box-intersect') as BoxIntersect;
    const all = circles(count);
    const boxes = Array.from({ length: count }, () => [0.5, 0.5, 0.5, 0.5]);
    return counting(count, () => {
      all.move();
      boxes.forEach((box, i) => {
        box[2] = (box[0] = all.x[i] - RADIUS) + 2 * RADIUS;
        box[3] = (box[1] = all.y[i] - RADIUS) + 2 * RADIUS;
      });
      let pairs = 0;
      intersect(boxes, (a, b) => void (areTouching(all, a, b) && pairs++));
      return pairs;
    });
  },
};

export async function check2d(): Promise<Contestant> {
  const { System } = await import('check2d');
  return {
    circles(count) {
      const [all, system] = [circles(count), new System()];
      const bodies = Array.from({ length: count }, (_, i) =>
        system.createCircle({ x: all.x[i], y: all.y[i] }, RADIUS, { padding: RADIUS }),
      );
      return counting(count, () => {
        all.move();
        bodies.forEach((body, i) => body.setPosition(all.x[i], all.y[i]));
        let touches = 0;
        system.checkAll(() => void touches++);
        return touches / 2;
      });
    },
  };
}

/** A grid of linked lists over a known area. */
export const gridByHand: Contestant = {
  circles(count) {
    const all = circles(count);
    const { x, y } = all;
    const [cell, margin] = [16, 1000];
    const columns = Math.ceil((all.side + 2 * margin) / cell) + 2;
    const [heads, next] = [new Int32Array(columns * columns), new Int32Array(count)];
    const lineOf = (value: number): number =>
      Math.min(Math.max(Math.floor((value + margin) / cell), 1), columns - 2);
    return counting(count, () => {
      all.move();
      heads.fill(-1);
      let pairs = 0;
      for (let i = 0; i < count; i++) {
        const [left, right] = [lineOf(x[i] - 2 * RADIUS), lineOf(x[i] + 2 * RADIUS)];
        for (let row = lineOf(y[i] - 2 * RADIUS), last = lineOf(y[i] + 2 * RADIUS); row <= last; row++)
          for (let at = row * columns + left; at <= row * columns + right; at++)
            for (let j = heads[at]; j >= 0; j = next[j]) if (areTouching(all, i, j)) pairs++;
        const own = lineOf(y[i]) * columns + lineOf(x[i]);
        next[i] = heads[own];
        heads[own] = i;
      }
      return pairs;
    });
  },
};
