// Tuning changes no bit: each mixture must give the checksums that it gave at the first release. They were recorded by
// running this file at that release's commit with KINEMA_RECORD=1.
import { existsSync, readFileSync, writeFileSync } from 'node:fs';
import { describe, expect, it } from 'vitest';
import { advanceMixture, mixture, mixtures } from './mixtures';
import { thorough } from '../../support/sizes';

const FILE = new URL('checksums.json', import.meta.url);
const all = mixtures(40);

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

if (process.env.KINEMA_RECORD && !existsSync(FILE)) {
  const recorded = Object.fromEntries(all.map((which) => [which.name, checksums(which, 'simd', false)]));
  writeFileSync(FILE, `${JSON.stringify(recorded, null, 2)}\n`);
}

const released = JSON.parse(readFileSync(FILE, 'utf8'));

describe.each(['simd', 'js'])('on %s', (backend) => {
  // A quick run gives each mixture to one of the backends.
  it.each(all.filter((_, i) => thorough || i % 4 < 2 === (backend === 'js')))(
    'gives the released bits for mixture $name',
    (which) => {
      const forgetful = (which.seed % 2 === 0) === (backend === 'js');
      expect(checksums(which, backend, forgetful)).toBe(released[which.name]);
    },
  );
});
