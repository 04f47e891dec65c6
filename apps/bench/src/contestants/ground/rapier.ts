import type { Contestant } from '../../work';
import { DT } from '../../work';
import { GRAVITY, HEIGHT, onGround, rowsOf, TILE, walkers, WIDTH } from './course';

/** Terrain is in the first group, and a walker looks only at that. */
const [TERRAIN, WALKER] = [0x00010002, 0x00020001];

/** Each run of tiles, with the slopes at its ends, is one convex shape, so there are no seams along a floor. */
export async function rapierWalkers(): Promise<Contestant> {
  const { default: RAPIER } = await import('@dimforge/rapier2d-simd-compat');
  await RAPIER.init();
  return {
    walkers(count) {
      const world = new RAPIER.World({ x: 0, y: 0 });
      rowsOf(256).forEach((tiles, row) => {
        for (const { 0: run, index } of tiles.matchAll(/\/?#+\\?/g)) {
          const [left, right] = [run.startsWith('/') ? 1 : 0, run.length - (run.endsWith('\\') ? 1 : 0)];
          const corners = Float32Array.from(
            [left, 0, right, 0, run.length, 1, 0, 1],
            (value) => value * TILE,
          );
          const shape = run.includes('/')
            ? RAPIER.ColliderDesc.convexHull(corners)!.setTranslation(index * TILE, row * TILE)
            : RAPIER.ColliderDesc.cuboid((run.length * TILE) / 2, TILE / 2).setTranslation(
                (index + run.length / 2) * TILE,
                (row + 0.5) * TILE,
              );
          world.createCollider(shape.setCollisionGroups(TERRAIN));
        }
      });
      world.step();
      // The walkers are made after the one step, so that the broad phase holds only terrain and needs no upkeep.
      const all = walkers(count, 256).map(({ x, y, dx }) => {
        const box = RAPIER.ColliderDesc.cuboid(WIDTH / 2, HEIGHT / 2)
          .setTranslation(x, y - 0.2)
          .setCollisionGroups(WALKER);
        return { collider: world.createCollider(box), x, y: y - 0.2, dx, dy: 0 };
      });
      const controller = world.createCharacterController(0.1);
      controller.setUp({ x: 0, y: -1 });
      controller.setMaxSlopeClimbAngle(1.1);
      controller.setMinSlopeSlideAngle(1.1);
      controller.enableSnapToGround(4);
      function step(): void {
        for (const walker of all) {
          walker.dy += GRAVITY * DT;
          controller.computeColliderMovement(
            walker.collider,
            { x: walker.dx * DT, y: walker.dy * DT },
            undefined,
            WALKER,
          );
          const moved = controller.computedMovement();
          walker.x += moved.x;
          walker.y += moved.y;
          walker.collider.setTranslation(walker);
          if (controller.computedGrounded()) walker.dy = 0;
          if (Math.abs(moved.x) < 0.01) walker.dx = -walker.dx;
        }
      }
      return onGround(step, (index) => all[index]);
    },
  };
}
