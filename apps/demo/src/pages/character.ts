import { createLoop, Velocity } from '@kinema/movement-core';
import { describeEnvelope, envelopePresets, type EnvelopeValues } from '@kinema/movement-envelope';
import { activeStatesOf, machinePresets } from '@kinema/movement-states';
import { SpeedGraph } from '../draw/speed-graph';
import { drawTerrain } from '../draw/tiles';
import { viewport } from '../draw/viewport';
import { Characters, LANES } from '../scenes/characters';
import sceneText from '../scenes/characters.ts?raw';
import { WIDTH } from '../scenes/scene';
import { buttons, choice, element, group, layout, slider, sourceView, status } from '../ui/controls';
import { everyFrame } from '../ui/frames';
import { createController } from '../ui/input';
import { expose, type Page } from './page';

const presets: Record<string, EnvelopeValues> = envelopePresets;
const ranges = {
  attackInitial: [1, 500, 1],
  attackRate: [0, 3000, 2],
  attackPeak: [10, 500, 5],
  releaseRate: [0, 3000, 2],
  reverseRate: [0, 5000, 2],
} as const;

export const characterPage: Page = async (signal) => {
  const view = await viewport();
  const envelopes = [presets.walk, presets.ice];
  const scene = new Characters(envelopes);
  const { world } = scene;
  const [graph, figures, states] = [new SpeedGraph(['#58d6ff', '#ffc14d']), status(), status()];
  const controller = createController(
    { jump: [0, 'Space', 'KeyZ'], attack: [1, 'KeyX'], run: [2, 'ShiftLeft', 'ShiftRight'] },
    signal,
  );
  const screen = element('div', { className: 'screen' }, view.canvas);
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
    // The sliders must not be able to make an envelope that is refused.
    const { attackInitial, attackRate, attackPeak, sustain } = values;
    envelopes[runner] = {
      ...values,
      attackInitial: attackRate ? attackInitial : attackInitial || 1,
      sustain: sustain && Math.min(sustain, attackPeak),
    };
    scene.tune(runner, envelopes[runner]);
    const { warmUpTime, topSpeed, stoppingTime } = describeEnvelope(envelopes[0]);
    figures.textContent = `${topSpeed.toFixed(0)} px/s in ${warmUpTime.toFixed(2)} s\nstops in ${stoppingTime.toFixed(2)} s`;
    for (const [name, control] of sliders) control.set(envelopes[0][name] ?? envelopes[0].attackRate ?? 0);
  }
  const sliders = (Object.keys(ranges) as (keyof typeof ranges)[]).map(
    (name) =>
      [
        name,
        slider(name, [...ranges[name]], (value) => tune(0, { ...envelopes[0], [name]: value })),
      ] as const,
  );
  const picker = (label: string, runner: number, chosen: string): HTMLElement =>
    choice(label, Object.keys(presets), chosen, (name) => {
      tune(runner, presets[name]);
      (document.activeElement as HTMLElement).blur();
    });
  tune(0, envelopes[0]);

  expose(world);
  everyFrame(signal, (elapsed) => {
    loop.advance(elapsed);
    drawTerrain(view.backdrop.clear(), world, loop);
    for (const y of LANES) view.backdrop.rect(0, y + 14, WIDTH, 2).fill(0x263050);
    view.draw(world, loop);
    graph.draw();
    states.textContent = `Platformer: ${activeStatesOf(world, scene.jumper).join('  ')}\nTop-down: ${activeStatesOf(world, scene.hero).join('  ')}`;
  });
  signal.addEventListener('abort', () => world.dispose());

  const about =
    'Arrows, a stick or a drag move all four. Space (A) jumps, Shift (X) runs, and X (B) attacks or revives.';
  const blue = group(
    'Blue runner and platformer',
    picker('Blue preset', 0, 'walk'),
    ...sliders.map(([, control]) => control),
    figures,
  );
  return [
    ...layout(
      'Character feel',
      about,
      [screen, pad, states, graph.canvas],
      [blue, group('Amber runner', picker('Amber preset', 1, 'ice'))],
    ),
    sourceView('The two machines', JSON.stringify(machinePresets, null, 2)),
    sourceView("The scene's code", sceneText),
  ];
};
