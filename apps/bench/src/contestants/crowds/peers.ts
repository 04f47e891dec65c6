import { DT, type Contestant } from '../../work';
import { birdsOf, isWall, RADIUS, sideFor, SIGHT, SPEED, startsOf, targetAt, TILE } from './field';

/** In tiles, with the library's default steering. Each agent is told where the target is once a second. */
export async function detour(): Promise<Contestant> {
  const [{ Crowd, init, NavMeshQuery }, { generateSoloNavMesh }] = [
    await import('recast-navigation'),
    await import('recast-navigation/generators'),
  ];
  await init();
  const placed = ({ x, y }: { x: number; y: number }) => ({ x: x / TILE, y: 0, z: y / TILE });
  return {
    horde(count) {
      const [corners, indexes]: number[][] = [[], []];
      for (let cell = 0, side = sideFor(count); cell < side * side; cell++) {
        const [x, z, first] = [cell % side, Math.floor(cell / side), corners.length / 3];
        if (isWall(x, z)) continue;
        corners.push(x, 0, z, x, 0, z + 1, x + 1, 0, z + 1, x + 1, 0, z);
        indexes.push(first, first + 1, first + 2, first, first + 2, first + 3);
      }
      const { navMesh } = generateSoloNavMesh(corners, indexes, { cs: 0.25, ch: 0.25, walkableRadius: 1 });
      const radius = RADIUS / TILE;
      const [crowd, query] = [
        new Crowd(navMesh!, { maxAgents: count, maxAgentRadius: radius }),
        new NavMeshQuery(navMesh!),
      ];
      const agents = startsOf(count).map((start) =>
        crowd.addAgent(placed(start), { radius, maxSpeed: SPEED / TILE, collisionQueryRange: 4 * radius }),
      );
      let tick = 0;
      return {
        step() {
          const { nearestRef, nearestPoint } = query.findNearestPoly(placed(targetAt(count, tick)));
          for (let i = tick++ % 60; i < count; i += 60)
            crowd.raw.requestMoveTarget(agents[i].agentIndex, nearestRef, [
              nearestPoint.x,
              nearestPoint.y,
              nearestPoint.z,
            ]);
          crowd.update(DT);
        },
      };
    },
  };
}

/** With its grid of cells, at about the size that suits it best: it tests every cell for every bird. */
export async function yuka(): Promise<Contestant> {
  const lib = await import('yuka');
  return {
    flock(count) {
      const manager = new lib.EntityManager();
      const size = 25 * Math.sqrt(count);
      const cells = Math.ceil(size / (5 * SIGHT));
      manager.spatialIndex = new lib.CellSpacePartitioning(1.5 * size, 1, 1.5 * size, cells, 1, cells);
      const behaviours = [
        new lib.AlignmentBehavior(),
        new lib.CohesionBehavior(),
        new lib.SeparationBehavior(),
      ];
      for (const { x, y, dx, dy } of birdsOf(count)) {
        const bird = Object.assign(new lib.Vehicle(), {
          maxSpeed: SPEED,
          updateNeighborhood: true,
          neighborhoodRadius: SIGHT,
        });
        bird.position.set(x - size / 2, 0, y - size / 2);
        bird.velocity.set(dx, 0, dy);
        for (const behaviour of behaviours) bird.steering.add(behaviour);
        manager.add(bird);
      }
      return { step: () => void manager.update(DT) };
    },
  };
}
