// What earlier releases saved. These files are never changed: `KINEMA_FIXTURE=name` adds a set, from today's code.
import { createPlayback, createRecorder } from '@kinema/ecs-core';
import { existsSync, mkdirSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { describe, expect, it } from 'vitest';
import { SIMULATION_VERSION, SNAPSHOT } from '../../packages/ecs-core/src/snapshot/format';
import { checkInvariants, expectNoNaN } from '../support/invariants';
import { sized, thorough } from '../support/sizes';
import { backends } from '../support/worlds';
import { advance, emptyGauntlet, gauntlet, Heard, inputAt, play } from './gauntlet';

const ROOT = 'test/fixtures';
const typesOf = (world) => world.plugins.flatMap(({ components = [] }) => components);

/** All that a game can read of a world: its clock, a resource, and each component's public values by entity. */
function readable(world) {
  const valuesOf = (type) => Object.fromEntries([...world.view(type)].map((e) => [e, world.get(e, type)]));
  const components = Object.fromEntries(
    typesOf(world)
      .filter((type) => world.view(type).size > 0)
      .map((type) => [type.name, valuesOf(type)]),
  );
  const plain = (_, value) =>
    value?.isAsset
      ? `${value.kind} ${value.name ?? ''}`
      : Math.abs(value) === Infinity
        ? String(value)
        : value;
  return JSON.parse(
    JSON.stringify(
      {
        tick: world.tick,
        time: world.time,
        heard: world.resource(Heard),
        entities: [...world.view()],
        components,
      },
      plain,
    ),
  );
}

/** Saves at the ticks that bring a component which no earlier snapshot has, until every one has been saved. */
function write(folder) {
  const world = play(gauntlet(), 1500);
  const missing = new Set(typesOf(world));
  const snapshots = [];
  mkdirSync(folder);
  for (; missing.size > 0; play(world, 1)) {
    if ([...missing].filter((type) => world.view(type).size > 0 && missing.delete(type)).length === 0)
      continue;
    const file = `${world.tick}.snapshot`;
    const copy = emptyGauntlet();
    writeFileSync(`${folder}/${file}`, world.snapshot());
    copy.restore(world.snapshot());
    snapshots.push({ file, holds: readable(world), later: play(copy, 120).checksum() });
  }
  const recorder = createRecorder(world, { advance });
  while (recorder.length < 600) recorder.step(inputAt(world.tick));
  writeFileSync(`${folder}/game.replay`, recorder.save());
  writeFileSync(
    `${folder}/expected.json`,
    JSON.stringify({ format: SNAPSHOT.version, simulation: SIMULATION_VERSION, snapshots }),
  );
}

const wanted = process.env.KINEMA_FIXTURE;
if (wanted && !existsSync(`${ROOT}/${wanted}`)) write(`${ROOT}/${wanted}`);

const sets = readdirSync(ROOT).map((name) => ({
  name,
  ...JSON.parse(readFileSync(`${ROOT}/${name}/expected.json`, 'utf8')),
}));

it("has a set in today's format and simulation version", () => {
  expect(sets.map(({ format, simulation }) => [format, simulation])).toContainEqual([
    SNAPSHOT.version,
    SIMULATION_VERSION,
  ]);
});

describe.each(sets.flatMap((set) => sized(['simd'], backends).map((backend) => ({ ...set, backend }))))(
  '$name on $backend',
  ({ name, simulation, snapshots, backend }) => {
    it.each(snapshots)('opens $file whole, and carries on', ({ file, holds, later }) => {
      const world = emptyGauntlet({ backend });
      expect(world.restore(readFileSync(`${ROOT}/${name}/${file}`)).simulationVersion).toBe(simulation);
      expect(readable(world)).toMatchObject(holds);
      play(world, 120);
      checkInvariants(world);
      expectNoNaN(world);
      if (simulation === SIMULATION_VERSION) expect(world.checksum()).toBe(later);
    });

    it.runIf(thorough)('plays its replay to the end', () => {
      const player = createPlayback(emptyGauntlet({ backend }), readFileSync(`${ROOT}/${name}/game.replay`), {
        advance,
      });
      player.seek(player.length);
      expect(player.position).toBe(600);
      if (simulation === SIMULATION_VERSION) expect(player.divergedAt).toBeUndefined();
    });
  },
);
