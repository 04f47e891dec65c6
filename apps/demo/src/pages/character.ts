import { createLoop, Velocity } from '@kinema/movement-core';
import { describeEnvelope, envelopePresets, type EnvelopeValues } from '@kinema/movement-envelope';
import { activeStatesOf, machinePresets } from '@kinema/movement-states';
import { fileListing, Listing } from '../code/listing';
import { sourcesOf } from '../code/sources';
import { SpeedGraph } from '../draw/speed-graph';
import { drawTerrain } from '../draw/tiles';
import { viewport } from '../draw/viewport';
import { Characters, LANES } from '../scenes/characters';
import { WIDTH } from '../scenes/scene';
import { addressOf, codeOf, fromAddress, ranges, retriggers, tunable, usable } from '../scenes/tuning';
import { buttons, choice, element, group, keyTable, layout, slider, status } from '../ui/controls';
import { everyFrame } from '../ui/frames';
import { createController } from '../ui/input';
import { Transport } from '../ui/transport';
import { expose, type Page } from './page';

const presets: Record<string, EnvelopeValues> = envelopePresets;
const secondsOf = (seconds: number): string => (seconds < Infinity ? `in ${seconds.toFixed(2)} s` : 'never');

/** What a slider shows for a field that is left out. */
const shownOf = (values: EnvelopeValues, name: (typeof tunable)[number]): number =>
  values[name] ??
  { sustain: values.attackPeak, reverseRate: values.attackRate, decayRate: Infinity, releaseRate: Infinity }[
    name as string
  ] ??
  0;

export const characterPage: Page = async (signal, rest) => {
  const view = await viewport();
  const envelopes = [fromAddress(rest) ?? presets.walk, presets.ice];
  const scene = new Characters(envelopes.map(usable));
  const { world } = scene;
  const start = world.snapshot();
  const code = new Listing('The blue envelope, as code', 'js');
  const [graph, figures, states] = [new SpeedGraph(['#58d6ff', '#ffc14d']), status(), status()];
  const controller = createController(
    { jump: [0, 'Space', 'KeyZ'], attack: [1, 'KeyX'], run: [2, 'ShiftLeft', 'ShiftRight'] },
    signal,
  );
  const screen = element('div', { className: 'screen' }, view.picture);
  const pad = buttons(
    controller.button('jump', 'Jump'),
    controller.button('run', 'Run'),
    controller.button('attack', 'Attack'),
  );
  controller.steerOn(screen);
  const loop = createLoop(world, {
    evenSteps: true,
    beforeStep() {
      scene.control(controller.read());
      graph.add(scene.runners.map((runner) => world.get(runner, Velocity)!.dx));
    },
  });

  function tune(runner: number, values: EnvelopeValues): void {
    scene.tune(runner, usable((envelopes[runner] = values)));
    const [blue] = envelopes;
    const { warmUpTime, topSpeed, stoppingTime } = describeEnvelope(usable(blue));
    figures.textContent = `${topSpeed.toFixed(0)} px/s ${secondsOf(warmUpTime)}\nstops ${secondsOf(stoppingTime)}`;
    code.show(codeOf(blue));
    retrigger.querySelector('select')!.value = blue.retrigger ?? retriggers[0];
    for (const [name, control] of sliders) control.set(shownOf(blue, name));
  }
  const sliders = tunable.map((name) => {
    const change = (value: number): void => tune(0, { ...envelopes[0], [name]: value });
    return [
      name,
      slider(name, [...ranges[name]], change, (value) => (value < Infinity ? String(value) : 'at once')),
    ] as const;
  });
  const retrigger = choice('retrigger', retriggers, '', (name) =>
    tune(0, { ...envelopes[0], retrigger: name as never }),
  );
  const picker = (label: string, runner: number, chosen: string): HTMLElement =>
    choice(label, Object.keys(presets), chosen, (name) => tune(runner, presets[name]));
  const transport = new Transport(() => {
    world.restore(start);
    envelopes.forEach((values, runner) => tune(runner, values));
  });
  tune(0, envelopes[0]);

  expose(world);
  everyFrame(signal, (elapsed) => {
    loop.advance(transport.seconds(elapsed));
    drawTerrain(view.backdrop.clear(), world, loop);
    for (const y of LANES) view.backdrop.rect(0, y + 14, WIDTH, 2).fill(0x263050);
    view.draw(world, loop);
    graph.draw();
    states.textContent = `Platformer: ${activeStatesOf(world, scene.jumper).join('  ')}\nTop-down: ${activeStatesOf(world, scene.hero).join('  ')}`;
  });
  signal.addEventListener('abort', () => world.dispose());

  const about =
    'Arrows, a stick or a drag move all four. The address holds the blue values, so a link shares them.';
  const blue = group(
    'Blue runner and platformer',
    picker('Blue preset', 0, 'walk'),
    ...sliders.map(([, control]) => control),
    retrigger,
    figures,
    code.element,
  );
  blue.onchange = () => history.replaceState(null, '', `#/character/${addressOf(envelopes[0])}`);
  const keys = keyTable([
    ['Jump', 'Space', 'A'],
    ['Run', 'Shift', 'X'],
    ['Attack or revive', 'X', 'B'],
  ]);
  return [
    ...layout(
      'Character feel',
      about,
      [screen, pad, states, graph.canvas],
      [transport.element, blue, group('Amber runner', picker('Amber preset', 1, 'ice')), keys],
    ),
    sourcesOf(['characters.ts'], fileListing('machinePresets.json', JSON.stringify(machinePresets, null, 2))),
  ];
};
