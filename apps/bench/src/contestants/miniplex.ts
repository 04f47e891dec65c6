// Miniplex's docs recommend `for…of` over a query that is made once.
import { World } from 'miniplex';
import { DT, movers, type Contestant, type Trial } from '../work';

interface Thing {
  position: { x: number; y: number };
  velocity: { dx: number; dy: number };
  wave?: Record<
    'baseX' | 'baseY' | 'frequency' | 'amplitude' | 'phase' | 'time' | 'normalX' | 'normalY',
    number
  >;
}

function trial(count: number, work: 'linear' | 'sine' | 'wave'): Trial {
  const world = new World<Thing>();
  const things = movers(count).map(({ x, y, dx, dy, frequency, amplitude, phase, angle }) => {
    const thing: Thing = { position: { x, y }, velocity: { dx, dy } };
    if (work !== 'linear')
      thing.wave = {
        baseX: x,
        baseY: y,
        frequency,
        amplitude,
        phase,
        time: 0,
        normalX: -Math.sin(angle),
        normalY: Math.cos(angle),
      };
    return world.add(thing);
  });
  const [moving, waving] = [world.with('position', 'velocity'), world.with('position', 'velocity', 'wave')];
  const linear = (): void => {
    const dt = DT;
    for (const { position, velocity } of moving) {
      position.x += velocity.dx * dt;
      position.y += velocity.dy * dt;
    }
  };
  const sine = (): void => {
    const dt = DT;
    linear();
    for (const { position, wave } of waving)
      position.y = wave.baseY + wave.amplitude * Math.sin(wave.frequency * (wave.time += dt) + wave.phase);
  };
  const wave = (): void => {
    const dt = DT;
    for (const { position, velocity, wave } of waving) {
      const height = wave.amplitude * Math.sin(wave.frequency * (wave.time += dt) + wave.phase);
      position.x = (wave.baseX += velocity.dx * dt) + height * wave.normalX;
      position.y = (wave.baseY += velocity.dy * dt) + height * wave.normalY;
    }
  };
  return { step: { linear, sine, wave }[work], positionOf: (index) => things[index].position };
}

export const miniplex: Contestant = {
  linear: (count) => trial(count, 'linear'),
  sine: (count) => trial(count, 'sine'),
  wave: (count) => trial(count, 'wave'),
};
