// What each engine runs. Arguments and results are plain JSON.
import { emptyGauntlet, gauntlet, play } from './gauntlet';

/** Plays some ticks, from the start or from a snapshot. Gives a checksum for every 250, and a snapshot from half-way. */
export function run({ backend, ticks, from }) {
  const world = from ? emptyGauntlet({ backend }) : gauntlet({ backend, seed: 7 });
  if (from) world.restore(Uint8Array.from(from));
  const checksums = {};
  const note = () => world.tick % 250 === 0 && (checksums[world.tick] = world.checksum());
  const halfWay = [...play(world, ticks / 2, note).snapshot()];
  play(world, ticks / 2, note);
  return { backend: world.backend, checksums, halfWay };
}
