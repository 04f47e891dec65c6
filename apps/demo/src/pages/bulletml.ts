import {
  bulletML,
  BulletMLBullet,
  BulletMLEmitter,
  parseBulletML,
  type BulletMLPattern,
} from '@kinema/bulletml';
import { createWorld, definePrefab, KinemaError, type Fault, type Prefab } from '@kinema/ecs-core';
import { Bounds, bounds, createLoop, Facing, MotionStopped, Position } from '@kinema/movement-core';
import { viewport } from '../draw/viewport';
import { faultLines } from '../editor/view/report';
import { readFile } from '../editor/view/transfer';
import { HEIGHT, Look, WIDTH, type Color } from '../scenes/scene';
import { choice, element, layout, slider, status } from '../ui/controls';
import { everyFrame } from '../ui/frames';
import { Keeper } from '../ui/keeper';
import { Transport } from '../ui/transport';
import { expose, type Page } from './page';

const files = import.meta.glob<string>('../patterns/*.xml', {
  query: '?raw',
  import: 'default',
  eager: true,
});
const patterns = Object.fromEntries(
  Object.entries(files).map(([path, text]) => [/(\w+)\.xml/.exec(path)![1], text]),
);
/** In the list of patterns: the first text that was typed or opened. Later ones are numbered, and none takes another's place. */
const OWN = 'your own';
const nameOfOwn = (index: number): string => (index === 0 ? OWN : `${OWN} ${index + 1}`);
/** A pattern whose bullets multiply is cleared away at this many, before it can stall the page. */
const MOST_BULLETS = 20_000;
const HOME = { x: WIDTH / 2, y: 190 };
const onScreen = Bounds({ left: -60, top: -60, right: WIDTH + 60, bottom: HEIGHT + 60 });

const bulletOf = (color: Color): Prefab =>
  definePrefab('bullet', Look({ shape: 'dart', color, size: 6 }), Facing({ toward: 'velocity' }), onScreen);

/** Each label gets a colour of its own. */
function load(text: string, file: string, onWarning: (warning: Fault) => void): BulletMLPattern {
  const palette: Color[] = ['amber', 'cyan', 'violet', 'lime'];
  const { labels } = parseBulletML(text, { file, onWarning });
  return parseBulletML(text, {
    prefabs: Object.fromEntries(labels.map((label, i) => [label, bulletOf(palette[i % palette.length])])),
  });
}

export const bulletMLPage: Page = async (signal) => {
  const view = await viewport();
  const world = createWorld().use(bulletML()).use(bounds());
  const target = world.spawn(
    Position({ x: WIDTH / 2, y: 520 }),
    Facing({ angle: -Math.PI / 2 }),
    Look({ shape: 'ship', color: 'cyan', size: 16 }),
  );
  const emitter = world.spawn(
    Position(HOME),
    Bounds({ left: 0, top: 0, right: WIDTH, bottom: HEIGHT, mode: 'wrap' }),
    Look({ shape: 'saucer', color: 'rose', size: 22 }),
  );
  const [problems, count] = [Object.assign(status(), { role: 'alert' }), status()];
  const editor = element('textarea', {
    rows: 12,
    spellcheck: false,
    className: 'status',
    ariaLabel: 'BulletML: edit, paste or drop a file',
    oninput: () => playOwn(editor.value, 'text', editing),
  });
  const keeper = new Keeper<{ text: string; texts?: string[] }>('kinema-bulletml');
  const kept = keeper.kept();
  const own = kept?.texts ?? (kept ? [kept.text] : []);
  /** Which of those is in the box, or -1 for a built-in one. */
  let editing = kept ? own.indexOf(kept.text) : -1;
  let rank = 0.5;

  function clear(): void {
    world.remove(emitter, BulletMLEmitter);
    world.destroyMany(world.view(BulletMLBullet));
    world.set(emitter, Position, HOME);
  }

  /** A text with faults leaves the last good pattern playing. */
  function play(text: string, file: string): void {
    if (editor.value !== text) editor.value = text;
    try {
      const warnings: Fault[] = [];
      const pattern = load(text, file, (warning) => warnings.push(warning));
      clear();
      world.add(
        emitter,
        BulletMLEmitter({ pattern, target, rank, repeat: true, moves: true, prefab: bulletOf('rose') }),
      );
      problems.textContent = faultLines(warnings).join('\n');
    } catch (error) {
      if (!(error instanceof KinemaError)) throw error;
      problems.textContent = error.message;
    }
  }

  /** With an `index` of -1 it is one more of the visitor's own. */
  function playOwn(text: string, file: string, index: number): void {
    const select = chooser.querySelector('select')!;
    editing = index < 0 ? own.length : index;
    if (editing === own.length) select.append(element('option', {}, nameOfOwn(editing)));
    own[editing] = text;
    select.value = nameOfOwn(editing);
    play(text, file);
    if (!keeper.keep({ text, texts: own }, true))
      problems.append('\nThe browser cannot keep this text over a reload.');
  }

  async function open(file: File | undefined): Promise<void> {
    try {
      const read = file && (await readFile(file));
      if (read) playOwn(read.text, read.name, own.indexOf(read.text));
    } catch (error) {
      problems.textContent = (error as Error).message;
    }
    picker.value = '';
  }

  const rankSlider = slider('Rank', [0, 1, 0.05], (value) => {
    rank = value;
    if (world.has(emitter, BulletMLEmitter)) world.set(emitter, BulletMLEmitter, { rank });
  });
  const picker = element('input', { type: 'file', accept: '.xml', onchange: () => open(picker.files?.[0]) });
  rankSlider.set(rank);
  world.on(MotionStopped, ({ message }) => (problems.textContent = message));
  view.picture.addEventListener(
    'pointermove',
    ({ offsetX, offsetY }) => {
      const scale = WIDTH / view.picture.clientWidth;
      world.set(target, Position, { x: offsetX * scale, y: offsetY * scale });
    },
    { signal },
  );
  addEventListener('dragover', (event) => event.preventDefault(), { signal });
  addEventListener(
    'drop',
    (event) => {
      if (event.dataTransfer?.files.length) event.preventDefault();
      void open(event.dataTransfer?.files[0]);
    },
    { signal },
  );

  const loop = createLoop(world, {
    beforeStep() {
      if (world.view(BulletMLBullet).size <= MOST_BULLETS) return;
      clear();
      problems.textContent = `The pattern was stopped: this page draws at most ${MOST_BULLETS} bullets.`;
    },
  });
  function choose(name: string): void {
    editing = own.findIndex((_, index) => nameOfOwn(index) === name);
    play(own[editing] ?? patterns[name], editing < 0 ? `${name}.xml` : 'text');
  }
  const first = editing < 0 ? 'pinwheel' : nameOfOwn(editing);
  const chooser = choice(
    'Pattern',
    [...Object.keys(patterns), ...own.map((_, index) => nameOfOwn(index))],
    first,
    choose,
  );
  const transport = new Transport(() => play(editor.value, 'text'));
  choose(first);
  view.showSpace();
  expose(world);
  everyFrame(signal, (elapsed) => {
    loop.advance(transport.seconds(elapsed));
    view.draw(world, loop);
    count.textContent = `bullets: ${world.view(BulletMLBullet).size}`;
  });
  signal.addEventListener('abort', () => world.dispose());

  const about = 'Patterns aim at your pointer. Edit the text, or paste or drop any BulletML file.';
  return layout(
    'BulletML',
    about,
    [view.picture, problems, editor],
    [transport.element, chooser, rankSlider, element('label', {}, 'Open a file', picker), count],
  );
};
