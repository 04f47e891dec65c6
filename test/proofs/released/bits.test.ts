// Tuning changes no bit: each mixture must give the checksums that it gave at the first release. They were recorded by
// running this file at that release's commit with KINEMA_RECORD=1. A mixture that meets a result which simulation version 2
// corrects has that version's checksums in a second file, which the same variable writes if it is missing.
import { existsSync, readFileSync, writeFileSync } from 'node:fs';
import { describe, expect, it } from 'vitest';
import { kinds } from './kinds';
import { advanceMixture, mixture, mixtures } from './mixtures';
import { thorough } from '../../support/sizes';

const FILE = new URL('checksums.json', import.meta.url);
const CORRECTED = new URL('corrected.json', import.meta.url);
const all = [
  ...mixtures(40),
  ...mixtures(0).map((which) => ({ ...which, name: `calm ${which.name}`, calm: true })),
];

/** The checksum after every 60 ticks. With `forgetful`, the game moves to a new world now and then, with cold caches. */
function checksums(which, backend, forgetful) {
  const found = [];
  let world = mixture(which, backend);
  while (world.tick < 180) {
    advanceMixture(world, which);
    if (world.tick % 60 === 0) found.push(world.checksum());
    if (!forgetful || world.tick % 47 > 0) continue;
    const bytes = world.snapshot();
    world.dispose();
    world = mixture(which, backend);
    world.restore(bytes);
  }
  world.dispose();
  return found.join(' ');
}

/** A file's checksums. A new file holds those that differ from `earlier`. */
function recordIn(file, earlier = {}) {
  if (process.env.KINEMA_RECORD && !existsSync(file)) {
    const found = all.map((which) => [which.name, checksums(which, 'simd', false)]);
    const changed = found.filter(([name, sums]) => sums !== earlier[name]);
    writeFileSync(file, `${JSON.stringify(Object.fromEntries(changed), null, 2)}\n`);
  }
  return JSON.parse(readFileSync(file, 'utf8'));
}

const released = recordIn(FILE);
const corrected = recordIn(CORRECTED, released);

it("holds every kind of motion to the first release's bits in some mixture", () => {
  const held = all.filter(({ name }) => !corrected[name]).flatMap(({ list }) => list);
  expect(Object.keys(kinds).filter((kind) => !held.includes(kind))).toEqual([]);
});

describe.each(['simd', 'js'])('on %s', (backend) => {
  // A quick run takes a sample, and gives each to one of the backends.
  it.each(all.filter((_, i) => thorough || i % 12 === (backend === 'js' ? 0 : 7)))(
    'gives the recorded bits for mixture $name',
    (which) => {
      const forgetful = (which.seed % 2 === 0) === (backend === 'js');
      expect(checksums(which, backend, forgetful)).toBe(corrected[which.name] ?? released[which.name]);
    },
  );
});
