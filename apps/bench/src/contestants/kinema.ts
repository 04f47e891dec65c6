import {
  createWorld,
  type ComponentValue,
  type Plugin,
  type World,
  type WorldOptions,
} from '@kinema/ecs-core';
import { bulletML, BulletMLBullet, BulletMLEmitter, parseBulletML } from '@kinema/bulletml';
import { bezierMovement, BezierPath, cubicPath } from '@kinema/movement-bezier';
import { Position, Velocity } from '@kinema/movement-core';
import { linearMovement } from '@kinema/movement-linear';
import { defineScript, MovementScript, scriptedMovement } from '@kinema/movement-script';
import { sineMovement, SineWave, Wave } from '@kinema/movement-sine';
import { envelopeMovement, MoveInput } from '@kinema/movement-envelope';
import {
  defineMachine,
  inState,
  machinePresets,
  send,
  StateMachine,
  stateMachines,
} from '@kinema/movement-states';
import { defineRoute, Patrol, setZoneInterval, waypointMovement } from '@kinema/movement-waypoint';
import { chart, codeOf, eventFor } from '../statechart';
import { curves, DT, mover, movers, round, type Contestant, type Mover, type Trial } from '../work';

export const moving = ({ x, y, dx, dy }: Mover): ComponentValue[] => [
  Position({ x, y }),
  Velocity({ dx, dy }),
];

export const swaying = ({ x, y, dx, dy, frequency, amplitude, phase }: Mover): ComponentValue[] => [
  Position({ x, y }),
  Velocity({ dx, dy }),
  SineWave({ centerY: y, frequency, amplitude, phase }),
];

type Maker = (data: Mover, index: number) => ComponentValue[];

export function following(constantSpeed: boolean): Maker {
  const paths = curves.map((curve) => cubicPath(...curve));
  return ({ duration }, index) => [
    BezierPath({ path: paths[index % paths.length], duration, constantSpeed, end: 'loop' }),
  ];
}

export function scripted(): Maker {
  const scripts = Array.from({ length: 16 }, (_, index) => {
    const commands = round.corners.flatMap((corner) => [
      { type: 'moveTo', ...corner, speed: round.speedOf(index) },
      { type: 'wait', duration: round.pause },
    ]);
    return defineScript({ commands: [{ type: 'loop', commands }] });
  });
  return (_, index) => [Position(round.corners.at(-1)), MovementScript({ script: scripts[index % 16] })];
}

export function trialOf(world: World, entities: ArrayLike<number>): Trial {
  return { step: () => world.step(DT), positionOf: (index) => world.get(entities[index], Position)! };
}

export function kinemaOn(backend: WorldOptions['backend']): Contestant {
  const trial = (count: number, plugins: Plugin[], valuesOf: Maker): Trial => {
    const world = createWorld({ backend });
    for (const plugin of plugins) world.use(plugin);
    return trialOf(
      world,
      Array.from({ length: count }, (_, index) => world.spawn(...valuesOf(mover(index), index))),
    );
  };
  // Legs are as long whatever their count, so that NPCs arrive as often, and only the routes' size differs.
  const patrolling = (corners: number) => (count: number) => {
    const radius = 25 / Math.sin(Math.PI / corners);
    const routes = Array.from({ length: 1000 }, (_, route) => {
      const pointAt = (turn: number): { x: number; y: number } => ({
        x: route + radius * Math.cos(turn),
        y: radius * Math.sin(turn),
      });
      return defineRoute({
        points: Array.from({ length: corners }, (_, i) => pointAt((2 * Math.PI * i) / corners)),
      });
    });
    return trial(count, [waypointMovement()], ({ amplitude: speed }, index) => {
      const [route, lastStep] = [routes[index % 1000], Math.floor(index / 1000) % corners];
      return [
        Position({ x: route.points[lastStep].x, y: route.points[lastStep].y }),
        Patrol({ route, speed, lastStep }),
      ];
    });
  };
  // `count` NPCs are due in every tick. Each further zone has as many, and is off or not due for an hour.
  const inZones = (resting: number) => (count: number) => {
    const world = createWorld({ backend }).use(waypointMovement());
    const entities = Array.from({ length: resting + 1 }, (_, zone) => {
      const route = defineRoute({ zone: `zone ${zone}`, points: round.corners });
      setZoneInterval(world, `zone ${zone}`, zone === 0 ? 0 : zone % 2 ? -1 : 3600);
      return movers(count).map(({ x, y, amplitude: speed }) =>
        world.spawn(Position({ x, y }), Patrol({ route, speed })),
      );
    });
    return trialOf(world, entities[0]);
  };
  return {
    linear: (count) => trial(count, [linearMovement()], moving),
    sine: (count) => trial(count, [linearMovement(), sineMovement()], swaying),
    wave: (count) =>
      trial(count, [linearMovement(), sineMovement()], (data) => {
        const { frequency, amplitude, phase, angle } = data;
        return [...moving(data), Wave({ frequency, amplitude, phase, angle })];
      }),
    events(count) {
      const world = createWorld({ backend }).use(stateMachines());
      const machine = defineMachine(chart);
      const entities = Array.from({ length: count }, () => world.spawn(StateMachine({ machine })));
      let steps = 0;
      return {
        step() {
          for (let i = 0; i < count; i++) send(world, entities[i], eventFor(i, steps));
          steps++;
          world.step(DT);
        },
        positionOf: (index) => codeOf((path) => inState(world, entities[index], path)),
      };
    },
    characters(count) {
      const plugins = [envelopeMovement(), stateMachines()];
      const machines = [machinePresets.topDown, machinePresets.platformer].map((data) =>
        defineMachine(data, { plugins }),
      );
      return trial(count, plugins, ({ angle }, index) => [
        Position(),
        MoveInput({ x: Math.cos(angle), y: Math.sin(angle) }),
        StateMachine({ machine: machines[index < count / 2 ? 0 : 1] }),
      ]);
    },
    // Every bullet is always in the middle of a turn, so each runs its task in every frame.
    bulletml(count) {
      const turning =
        '<changeDirection><direction type="sequence">1</direction><term>30</term></changeDirection><wait>30</wait>';
      const bullet = `<bullet><action><repeat><times>9999</times><action>${turning}</action></repeat></action></bullet>`;
      const volley = `<repeat><times>1000</times><action><fire><direction type="sequence">7</direction>${bullet}</fire></action></repeat>`;
      const pattern = parseBulletML(
        `<bulletml><action label="top"><repeat><times>${count / 1000}</times><action>${volley}<wait>1</wait></action></repeat></action></bulletml>`,
      );
      const world = createWorld({ backend }).use(bulletML());
      world.spawn(BulletMLEmitter({ pattern }));
      while (world.view(BulletMLBullet).size < count) world.step(DT);
      return trialOf(world, [...world.view(BulletMLBullet)]);
    },
    dueAlone: inZones(0),
    dueAmongResting: inZones(100),
    patrolsOf20: patrolling(20),
    patrolsOf200: patrolling(200),
    paths: (count) => trial(count, [bezierMovement()], following(true)),
    rawPaths: (count) => trial(count, [bezierMovement()], following(false)),
    scripts: (count) => trial(count, [scriptedMovement()], scripted()),
  };
}
