// Crowded worlds of a few kinds of motion each, which a game changes in every way that it may, in every stage.
import { createRandom, definePlugin, KinemaError } from '@kinema/ecs-core';
import { Frozen, Position, Stage, TimeScale, Velocity } from '@kinema/movement-core';
import { Contacts, Jump, MoveInput } from '@kinema/movement-envelope';
import { MovementScript, signal } from '@kinema/movement-script';
import { setZoneInterval } from '@kinema/movement-waypoint';
import { emptyGauntlet } from '../gauntlet';
import { motions, pick } from '../gauntlet-gifts';
import { calmKinds } from './calm';
import { flip, kinds, signed } from './kinds';

const POPULATION = 70;
const names = Object.keys(kinds);

/** The kinds in each mixture, by its name: every kind alone, those that work together, and random draws. */
export function mixtures(draws) {
  const together = [
    'acceleration speedLimit',
    'acceleration drag speedLimit polar',
    'acceleration bounds',
    'parent facing',
    'parent facing wave bounds',
    'orbit bounds wave',
    'orbit trail parent bounds',
    'patrol group member',
    'envelope jump rider locked',
    'rider parent orbit bounds knockback',
    'script path bulletML',
    'gun parent facing',
  ].map((list) => list.split(' '));
  const drawn = Array.from({ length: draws }, (_, seed) => {
    const r = createRandom(seed);
    return Array.from({ length: r.integer(2, 7) }, () => pick(r, names));
  });
  return [...names.map((name) => [name]), ...together, ...drawn].map((list, seed) => ({
    name: `${seed}: ${list.join(' ')}`,
    seed,
    list,
  }));
}

/** Some draws are mistakes, such as a cycle of parents. Being refused is part of the game. */
function attempt(change) {
  try {
    change();
  } catch (error) {
    if (!(error instanceof KinemaError)) throw error;
  }
}

function changes(world, { list, calm }) {
  const r = world.random('mixture');
  const living = [...world.view()];
  // A few entities are named far more often than the rest, as a player or a boss is.
  const other = () => pick(r, flip(r, 0.7) ? living.slice(0, 4) : living) ?? 0;
  const draw = (name) => (calm ? calmKinds : kinds)[name](r, other(), world);
  const give = () => draw(pick(r, list));
  const clock = () => pick(r, [Frozen({ duration: r.range(0, 0.5) }), TimeScale({ factor: r.range(0, 2) })]);
  const velocity = () => ({ dx: signed(r, 200), dy: signed(r, 200) });

  function spawn() {
    const values = list.filter(() => flip(r, 0.7)).map(draw);
    if (calm || flip(r, 0.95)) values.unshift(Position({ x: Math.abs(signed(r, 900)), y: signed(r, 600) }));
    if (flip(r, 0.9)) values.unshift(Velocity(velocity()));
    living.push(world.spawn(...values));
  }

  /** Copies a field from one row to another, behind the hooks' backs. */
  function writeRaw() {
    const { component } = pick(r, [give(), give(), Position(), Velocity()]);
    const free = ['Position', 'Velocity', 'Acceleration', 'Drag', 'SpeedLimit', 'Bounds', 'Facing', 'Homing'];
    const name = free.includes(component.name) && pick(r, Object.keys(world.get(other(), component) ?? {}));
    const tuning = { Orbit: 'centerX', Polar: 'turnRate', Jump: 'height', Shootable: 'delay' }[
      component.name
    ];
    const { size, columns } = world.storage(component);
    const column = !(calm && component === Position) && columns[name || tuning];
    if (column && size > 0) column[r.integer(0, size - 1)] = column[r.integer(0, size - 1)];
  }

  function setField(e) {
    const { component } = give();
    const values = world.get(pick(r, living), component);
    const name = values && pick(r, Object.keys(values));
    if (name) world.set(e, component, { [name]: values[name] });
  }

  // Replacing or freezing a Jump while its button is down is a corrected case.
  const spared = (e) => calm && world.has(e, Jump);
  const edits = [
    (e) => spared(e) || world.add(e, give()),
    (e) => spared(e) || world.remove(e, flip(r, 0.8) ? give().component : pick(r, [Velocity, TimeScale])),
    (e) =>
      world.set(e, Position, {
        x: !calm && flip(r) ? r.range(0, 900) : (world.get(e, Position)?.x ?? 0) + 3,
      }),
    (e) => world.set(e, Velocity, velocity()),
    (e) => world.destroy(e),
    (e) => world.tick % 120 > 60 && !spared(e) && world.add(e, clock()),
    (e) => world.has(e, MovementScript) && signal(world, e, 'go'),
    () => flip(r, 0.1) && setZoneInterval(world, `zone ${r.integer(0, 1)}`, pick(r, [0, 0, 0, -1, 0.15])),
    setField,
    writeRaw,
  ];
  return {
    fill() {
      for (let i = living.length; i < POPULATION; i++) attempt(spawn);
    },
    edit: () => attempt(() => pick(r, edits)(flip(r, 0.2) ? other() : pick(r, living))),
  };
}

function land(world) {
  const platforms = [...world.view(Position)].slice(0, 5);
  world.view(Position, Contacts).each((entity, position) => {
    if (position.y < 300 && entity % 3) return;
    if (entity % 3) position.y = 300;
    const platform = platforms[entity % 7] ?? 0;
    world.set(entity, Contacts, { ground: true, platform: platform === entity ? 0 : platform });
  });
}

/** A world with a mixture's rules, and no entities yet. */
export function mixture(which, backend) {
  const stages = [Stage.control - 1, Stage.base - 1.5, Stage.resolve, Stage.settle + 0.1];
  const meddle = (world) => flip(world.random('mixture'), 0.15) && changes(world, which).edit();
  const rules = definePlugin({
    name: 'mixture',
    systems: [
      { name: 'land', stage: Stage.resolve, run: land },
      ...stages.map((stage) => ({ name: `meddle at ${stage}`, stage, run: meddle })),
    ],
  });
  return emptyGauntlet({ seed: which.seed, backend }, [...motions, rules]);
}

/** One tick. Most are of a sixtieth of a second, and a few are long or very short. */
export function advanceMixture(world, which) {
  const r = world.random('mixture');
  const { fill, edit } = changes(world, which);
  if (world.tick % 10 === 0) fill();
  if (flip(r)) edit();
  for (const entity of world.view(MoveInput))
    if (flip(r, 0.1)) world.set(entity, MoveInput, { x: signed(r, 1), y: signed(r, 1), jump: flip(r) });
  world.step(flip(r, 0.95) ? 1 / 60 : pick(r, [0.21, 1 / 144, 1e-7]));
}
