// Before the navigators' turns: who needs a new way, which of them go by a flow field, and who gets this tick's searches. All of it
// is decided by the components, and none by what is cached.
import type { World } from '@kinema/ecs-core';
import { DriverStatus } from '@kinema/movement-core';
import { ASKING, goalKeyOf, Navigate, RESTING, SHARES } from './navigate';
import { Planner } from './planner';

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
      if (!party && flags[row] & SHARES) parties.set(last, (party = { count: 0, shares: true }));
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

export function serveAskers(world: World, searches: number): void {
  const planner = world.cache(Planner);
  const { size, columns } = planner.navigators;
  const { status, state, site, stamp, steady, waited, flags, startX, startY, positionRow } = columns;
  const sites = planner.sites.load();
  let askers: number[] | undefined;
  planner.searches = searches;
  planner.scents.age();
  for (let row = 0, last = -1, wanted = 0; row < size; row++) {
    if (site[row] !== last) wanted = planner.stampOf(sites.of((last = site[row])));
    if (state[row] !== ASKING && (stamp[row] === wanted || state[row] === RESTING)) continue;
    if (status[row] > DriverStatus.running || positionRow[row] < 0) continue;
    state[row] = ASKING;
    steady[row] = 0;
    (askers ??= []).push(row);
  }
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
