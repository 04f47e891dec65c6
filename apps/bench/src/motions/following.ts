// Features that place an entity by its leader.
import { Facing, Parent, Position } from '@kinema/movement-core';
import { Contacts } from '@kinema/movement-envelope';
import { Orbit, Trail } from '@kinema/movement-steering';
import { GroupMember, PatrolGroup } from '@kinema/movement-waypoint';
import { DT } from '../work';
import type { Feature, Recruit, RivalSystem, Shared } from './feature';

/** A child that moves in its parent's frame. With `rotate`, the parents spin at one radian a second. */
export const child = (rotate: boolean): Feature => ({
  when: 'instead',
  leader: () => (rotate ? [Facing({ spin: 1 })] : []),
  ours: ({ leader, amplitude, phase }) => [Parent({ entity: leader, x: amplitude, y: phase, rotate })],
  rival({ x, y, dx, dy, angle, column }) {
    const [parent, localX, localY] = [new Uint32Array(x.length), column(), column()];
    const parents = new Set<number>();
    function carry(ids: ArrayLike<number>): void {
      for (let i = 0; i < ids.length; i++) {
        const id = ids[i];
        x[id] = x[parent[id]] + (localX[id] += dx[id] * DT);
        y[id] = y[parent[id]] + (localY[id] += dy[id] * DT);
      }
    }
    function swing(ids: ArrayLike<number>): void {
      for (const id of parents) angle[id] += DT;
      for (let i = 0; i < ids.length; i++) {
        const id = ids[i];
        const c = Math.cos(angle[parent[id]]);
        const s = Math.sin(angle[parent[id]]);
        localX[id] += dx[id] * DT;
        localY[id] += dy[id] * DT;
        x[id] = x[parent[id]] + localX[id] * c - localY[id] * s;
        y[id] = y[parent[id]] + localX[id] * s + localY[id] * c;
      }
    }
    return {
      add(id, { leader, amplitude, phase }) {
        [parent[id], localX[id], localY[id]] = [leader, amplitude, phase];
        parents.add(leader);
      },
      run: rotate ? swing : carry,
    };
  },
});

export const orbit: Feature = {
  when: 'instead',
  ours: ({ leader, amplitude, angle, frequency }) => [
    Orbit({ center: leader, radius: amplitude, angle, turnRate: frequency }),
  ],
  rival({ x, y, column }) {
    const [center, radius, turned, turnRate] = [new Uint32Array(x.length), column(), column(), column()];
    return {
      add(id, { leader, amplitude, angle, frequency }) {
        [center[id], radius[id], turned[id], turnRate[id]] = [leader, amplitude, angle, frequency];
      },
      run(ids) {
        for (let i = 0; i < ids.length; i++) {
          const id = ids[i];
          turned[id] += turnRate[id] * DT;
          x[id] = x[center[id]] + radius[id] * Math.cos(turned[id]);
          y[id] = y[center[id]] + radius[id] * Math.sin(turned[id]);
        }
      },
    };
  },
};

/** Pixels between the links of a line. A thousand of them then fit on what a leader covers in a second. */
const SPACING = 0.01;

/** Each leader keeps the points that it has passed, and its links stand along those, one behind another. */
function inLine({ x, y }: Shared, firstGap: number): RivalSystem {
  const lines = new Map<number, { points: number[]; links: number[] }>();
  return {
    add(id, { leader }) {
      if (!lines.has(leader)) lines.set(leader, { points: [x[leader], y[leader], 0], links: [] });
      lines.get(leader)!.links.push(id);
    },
    run() {
      for (const [leader, { points, links }] of lines) {
        let at = points.length - 3;
        const gained = Math.hypot(x[leader] - points[at], y[leader] - points[at + 1]);
        let goal = points[at + 2] + gained - firstGap;
        points.push(x[leader], y[leader], points[at + 2] + gained);
        for (let i = 0; i < links.length; i++, goal -= SPACING) {
          while (at > 0 && points[at + 2] > goal) at -= 3;
          const share = Math.max(goal - points[at + 2], 0) / (points[at + 5] - points[at + 2]);
          x[links[i]] = points[at] + (points[at + 3] - points[at]) * share;
          y[links[i]] = points[at + 1] + (points[at + 4] - points[at + 1]) * share;
        }
        if (at > 300) points.splice(0, at);
      }
    },
  };
}

const onLeader = ({ leaderStart: { x, y } }: Recruit): ReturnType<typeof Position> => Position({ x, y });

export const trail: Feature = {
  when: 'instead',
  ours: (recruit) => [onLeader(recruit), Trail({ leader: recruit.leader, spacing: SPACING })],
  rival: (shared) => inLine(shared, SPACING),
};

/** Members in formation about their group. */
export const member: Feature = {
  when: 'instead',
  leader: () => [PatrolGroup()],
  ours: (recruit) => [
    onLeader(recruit),
    GroupMember({ group: recruit.leader, offsetX: recruit.amplitude, offsetY: recruit.phase }),
  ],
  rival({ x, y, dx, dy, column }) {
    const [group, offsetX, offsetY] = [new Uint32Array(x.length), column(), column()];
    return {
      add(id, { leader, amplitude, phase }) {
        [group[id], offsetX[id], offsetY[id]] = [leader, amplitude, phase];
      },
      run(ids) {
        for (let i = 0; i < ids.length; i++) {
          const id = ids[i];
          x[id] = x[group[id]] + offsetX[id];
          y[id] = y[group[id]] + offsetY[id];
          dx[id] = dx[group[id]];
          dy[id] = dy[group[id]];
        }
      },
    };
  },
};

/** The platform beneath each row of `Contacts`. */
const standsOn: number[] = [];

/** Each side's game reports the platform in every tick, by one plain loop, and the rider is carried in the next. */
export const rider: Feature = {
  when: 'after',
  ours({ leader }, world) {
    standsOn[world.storage(Contacts).size] = leader;
    return [Contacts({ ground: true, platform: leader })];
  },
  resolve(world) {
    const view = world.view(Contacts);
    const { ground, platform } = view.columns(Contacts);
    for (let i = 0, { size } = view; i < size; i++) {
      ground[i] = 1;
      platform[i] = standsOn[i];
    }
  },
  rival({ x, y, dx, dy }) {
    const [ground, platform, under] = [1, 2, 3].map(() => new Uint32Array(x.length));
    return {
      add: (id, { leader }) => void (platform[id] = under[id] = leader),
      run(ids) {
        for (let i = 0; i < ids.length; i++) {
          const id = ids[i];
          if (platform[id] === 0) continue;
          x[id] += dx[platform[id]] * DT;
          y[id] += dy[platform[id]] * DT;
          ground[id] = platform[id] = 0;
        }
        for (let i = 0; i < ids.length; i++) {
          ground[ids[i]] = 1;
          platform[ids[i]] = under[ids[i]];
        }
      },
    };
  },
};
