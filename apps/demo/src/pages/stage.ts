import type { Entity } from '@kinema/ecs-core';
import { createLoop, type Loop } from '@kinema/movement-core';
import { shakeOf } from '@kinema/movement-tween';
import { sourcesOf } from '../code/sources';
import type { Figure } from '../draw/figures';
import { Scenery } from '../draw/scenery';
import { viewport } from '../draw/viewport';
import { HEIGHT } from '../scenes/scene';
import { autopilot } from '../scenes/stage/autopilot';
import { Game, HZ } from '../scenes/stage/game';
import { Rewind } from '../scenes/stage/rewind';
import { Health } from '../scenes/stage/rules/health';
import { Score } from '../scenes/stage/rules/score';
import { Shield } from '../scenes/stage/rules/shields';
import { buttons, element, keyTable } from '../ui/controls';
import { everyFrame } from '../ui/frames';
import { Hud, type Banner } from '../ui/hud';
import { createController } from '../ui/input';
import { Transport } from '../ui/transport';
import { frontPage } from './front';
import { expose, type Page } from './page';

const bindings = {
  fire: [0, 'Space', 'KeyZ'],
  launchPod: [1, 'KeyX'],
  rewind: [2, 'KeyR'],
  pause: [9, 'KeyP', 'Escape'],
  start: [3, 'Enter'],
} as const;

const keys = [
  ['Fly', 'Arrows or WASD', 'Stick'],
  ['Fire', 'Space', 'A'],
  ['Launch the pod', 'X', 'B'],
  ['Rewind', 'Hold R', 'X'],
  ['Pause', 'P', 'Start'],
];

const resumeHints = {
  keys: 'Press P to go on',
  touch: 'Tap Resume to go on',
  gamepad: 'Press Start to go on',
};

/** Seconds from the end of a game to its banner, and to the autopilot's taking over. */
const [BANNER_DELAY, IDLE_DELAY] = [1.2, 14];

/** One game, flown by a person or by the autopilot. */
class Flight {
  readonly game = new Game();
  readonly rewind = new Rewind(this.game.world);
  readonly loop: Loop;

  constructor(
    readonly pilot: 'person' | 'autopilot',
    read: () => ReturnType<typeof autopilot>,
  ) {
    const beforeStep = (): void => {
      // The ring keeps the seconds before the end, however long its banner has stood.
      if (this.over < 0) this.rewind.remember();
      this.game.control(pilot === 'person' ? read() : autopilot(this.game));
    };
    this.loop = createLoop(this.game.world, { hz: HZ, maxSteps: 12, evenSteps: true, beforeStep });
    expose(this.game.world);
  }

  /** The seconds since it was won or lost, or -1. */
  get over(): number {
    const { outcome, endedAt } = this.game.world.resource(Score);
    return outcome === 'open' ? -1 : this.game.world.time - endedAt;
  }

  get banner(): Banner | undefined {
    const { outcome, points } = this.game.world.resource(Score);
    if (this.pilot === 'autopilot')
      return { title: 'Kinema', hint: 'The autopilot is flying', action: 'Play' };
    if (this.over < BANNER_DELAY) return undefined;
    return outcome === 'victory'
      ? { title: 'Victory', hint: `${points.toLocaleString('en')} points`, action: 'Play again' }
      : { title: 'Game over', hint: 'Hold Rewind to undo it', action: 'Play again' };
  }

  readonly dress = (entity: Entity, figure: Figure): Figure[] => {
    const { world } = this.game;
    const struck = world.time - (world.get(entity, Health)?.struckAt ?? -1) < 0.07;
    const shield = world.get(entity, Shield)?.duration ?? 0;
    const bubble: Figure = {
      ...figure,
      shape: 'bubble',
      size: figure.size * 1.55,
      alpha: shield < 1.5 && world.tick % 12 < 6 ? 0.25 : 0.8,
    };
    return [
      figure,
      ...(struck ? [{ ...figure, color: 'white', alpha: figure.size > 40 ? 0.3 : 0.8 } as const] : []),
      ...(shield > 0 ? [bubble] : []),
    ];
  };
}

let scenery: Scenery | undefined;

export const stagePage: Page = async (signal) => {
  const view = await viewport();
  const controller = createController(bindings, signal);
  let controls = controller.read();
  // A frame can have no step, and a tap in it must wait for one.
  let unused = controls;
  const read = (): typeof controls => {
    const input = {
      ...controls,
      fire: controls.fire || unused.fire,
      launchPod: controls.launchPod || unused.launchPod,
    };
    unused = { ...controls, fire: false, launchPod: false };
    return input;
  };
  let flight = new Flight('autopilot', read);
  let rewound = 0;
  const begin = (pilot: Flight['pilot']): void => {
    flight.game.world.dispose();
    flight = new Flight(pilot, read);
    transport.paused = false;
  };
  const transport = new Transport(() => begin(flight.pilot));
  const hud = new Hud(() => begin('person'));
  const screen = element('div', { className: 'screen' }, view.picture, hud.element);
  controller.steerOn(screen, 'fire');
  view.scenery.addChild((scenery ??= new Scenery()));

  everyFrame(signal, (elapsed) => {
    const before = controls;
    controls = controller.read();
    unused = {
      ...controls,
      fire: unused.fire || controls.fire,
      launchPod: unused.launchPod || controls.launchPod,
    };
    const pressed = (name: keyof typeof bindings): boolean => controls[name] && !before[name];
    if (
      flight.pilot === 'autopilot'
        ? pressed('start') || pressed('fire')
        : flight.over >= BANNER_DELAY && pressed('start')
    )
      begin('person');
    else if (pressed('pause')) transport.paused = !transport.paused;
    else if (flight.over > (flight.pilot === 'person' ? IDLE_DELAY : 4)) begin('autopilot');
    const { game, loop, rewind } = flight;
    rewound = controls.rewind ? rewound + Math.min(elapsed, 0.2) * HZ : 0;
    if (controls.rewind) rewind.back(Math.floor(rewound));
    else loop.advance(transport.seconds(elapsed));
    rewound %= 1;
    scenery!.scrollTo(loop.positionOf(game.ground)!.x, loop.positionOf(game.camera)!.y - HEIGHT / 2);
    view.lookFrom(shakeOf(game.world, game.camera));
    view.draw(game.world, loop, flight.dress);
    hud.show(
      game,
      controls.rewind
        ? { title: 'Rewind', hint: `${Math.round(rewind.share * 100)}% left` }
        : transport.paused
          ? { title: 'Paused', hint: resumeHints[controller.device] }
          : flight.banner,
    );
  });
  addEventListener('blur', () => (transport.paused ||= flight.pilot === 'person' && flight.over < 0), {
    signal,
  });
  signal.addEventListener('abort', () => flight.game.world.dispose());

  const about =
    'Every enemy moves by scene data, and the rules are nine small plugins. Rewinding restores snapshots. On a touch screen, drag to fly and fire.';
  const pad = buttons(
    controller.button('launchPod', 'Launch the pod'),
    controller.button('rewind', 'Rewind'),
    ...transport.element.children,
  );
  const panel = element(
    'section',
    { className: 'panel' },
    element('h2', {}, 'The stage'),
    element('p', {}, about),
    keyTable(keys),
    element('a', { href: '#/editor/stage' }, 'Open this stage in the editor'),
  );
  return [
    frontPage(element('div', { className: 'stage' }, screen, pad), panel),
    sourcesOf(['stage/stage.json', 'stage/game.ts', 'stage/autopilot.ts', 'stage/rewind.ts']),
  ];
};
