// Before the navigators' turns: who needs a new way, which of them go by a flow field, and who gets this tick's searches. All of it
// is decided by the components, and none by what is cached.
import type { World } from '@kinema/ecs-core';
import { DriverStatus } from '@kinema/movement-core';
import { ASKING, goalKeyOf, hasGoal, Navigate, RESTING, SHARES } from './navigate';
import { Planner, type WorldPlanner } from './planner';

/** This many with one goal are a horde, and there are at most this many hordes. */
const [LEAST_HORDE, MOST_HORDES] = [8, 8];

interface Party {
  count: number;
  /** Whether it was a horde, and then whether it is. */
  shares: boolean;
}

/** Counts those that have the goal of an asker or of a horde. */
function muster(world: World, askers: number[]): void {
  const { size, columns } = world.storage(Navigate);
  const { flags, company, state, steady, status } = columns;
  const keyOf = (row: number): number => goalKeyOf(columns, row);
  const parties = new Map<number, Party>();
  for (const row of askers)
    if (!parties.has(keyOf(row))) parties.set(keyOf(row), { count: 0, shares: false });
  const eachMember = (visit: (party: Party, row: number) => void): void => {
    let party: Party | undefined;
    for (let row = 0, last = NaN; row < size; row++) {
      if (keyOf(row) !== last) party = parties.get((last = keyOf(row)));
      if (!party && last !== 0 && flags[row] & SHARES)
        parties.set(last, (party = { count: 0, shares: true }));
      if (party) visit(party, row);
    }
  };
  eachMember((party, row) => {
    party.count++;
    party.shares ||= (flags[row] & SHARES) !== 0;
  });
  const hordes = [...parties.values()]
    .filter(({ count, shares }) => count >= (shares ? LEAST_HORDE / 2 : LEAST_HORDE))
    .sort((a, b) => b.count - a.count)
    .slice(0, MOST_HORDES);
  for (const party of parties.values()) party.shares = hordes.includes(party);
  eachMember(({ count, shares }, row) => {
    company[row] = Math.max(company[row], count);
    if (shares === ((flags[row] & SHARES) !== 0)) return;
    flags[row] ^= SHARES;
    if (state[row] === ASKING || state[row] === RESTING || status[row] !== DriverStatus.running) return;
    state[row] = ASKING;
    steady[row] = 0;
    askers.push(row);
  });
}

/** The rows of those that ask for a way, or whose map has changed since their last. */
function findAskers(planner: WorldPlanner): number[] | undefined {
  const { size, columns } = planner.navigators;
  const { status, state, site, stamp, steady, positionRow } = columns;
  const sites = planner.sites.load();
  let askers: number[] | undefined;
  for (let from = 0, to; from < size; from = to) {
    const own = site[from];
    const wanted = planner.stampOf(sites.of(own));
    for (to = from; to < size && site[to] === own; to++) {
      if (state[to] !== ASKING && (stamp[to] === wanted || state[to] === RESTING)) continue;
      if (status[to] > DriverStatus.running || positionRow[to] < 0 || !hasGoal(columns, to)) continue;
      state[to] = ASKING;
      steady[to] = 0;
      (askers ??= []).push(to);
    }
  }
  return askers;
}

export function serveAskers(world: World, searches: number): void {
  const planner = world.cache(Planner);
  const askers = findAskers(planner);
  const { state, waited, flags, startX, startY } = planner.navigators.columns;
  planner.searches = searches;
  planner.scents.age();
  if (!askers) return;
  muster(world, askers);
  // Those that have waited longest come first.
  for (const row of askers.sort((a, b) => waited[b] - waited[a] || a - b)) {
    planner.here.x = startX[row];
    planner.here.y = startY[row];
    if ((planner.searches > 0 || waited[row] === 0 || flags[row] & SHARES) && planner.select(row))
      planner.plan(true);
    if (state[row] === ASKING) waited[row]++;
  }
}
